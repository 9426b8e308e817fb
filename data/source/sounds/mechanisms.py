"""Doors, switches, and other things that the player uses."""

import numpy as np
from numpy.random import Generator
from scipy import signal

from combat import clack, latch, scrape
from dsp import RATE, Keys, Signal, burst, curve, envelope, flutter, grains, mix, noise, normalised
from dsp import reverberate, ring, saturate, thump, whoosh
from movement import cloth

PLANK_MODES = np.array([1, 1.62, 2.37, 3.5, 5.1])


def knock(rng: Generator, pitch: float, decay: float) -> Signal:
    return mix((0, 1, ring(rng, pitch * PLANK_MODES, decay)), (0, 0.6, burst(rng, 2 * pitch, 14 * pitch, 0.3 * decay)))


def creak(rng: Generator, level: Keys, slips_per_second: Keys) -> Signal:
    """A hinge that sticks and slips, and rings the planks at each slip."""
    rate = curve(slips_per_second)
    count = np.floor(np.cumsum(rate * (1 + 0.07 * flutter(rng, len(rate), 35))) / RATE)
    slips = np.diff(count, prepend=0) * curve(level) * (1 + 0.25 * flutter(rng, len(rate), 50))
    return normalised(signal.fftconvolve(slips, ring(rng, [480, 790, 1240, 1830, 2710], 0.006)))


def door_open(rng: Generator) -> Signal:
    hinge = creak(rng, {0: 0, 0.08: 0.8, 0.3: 1, 0.48: 0.6, 0.6: 0}, {0: 40, 0.18: 105, 0.4: 175, 0.6: 120})
    sound = mix(
        (0, 0.5, latch(rng, 1500, 0.012)),
        (0.06, 0.8, clack(rng, 880)),
        (0.06, 0.4, knock(rng, 170, 0.025)),
        (0.14, 0.55, hinge),
    )
    return reverberate(rng, sound, 0.05, 0.1)


def door_close(rng: Generator) -> Signal:
    """It starts at the slam, to be played as the leaf meets the frame."""
    slam = mix((0, 1, knock(rng, 135, 0.05)), (0, 0.7, thump(140, 60, 0.04)), (0, 0.5, burst(rng, 200, 1200, 0.025)))
    return reverberate(rng, mix((0, 1, saturate(slam, 1.8)), (0.055, 0.35, clack(rng, 1050))), 0.06, 0.12)


def locked(rng: Generator) -> Signal:
    """The handle is tried twice, and the bolt knocks in its keep."""
    tries = [(0, 1, 920), (0.07, 0.55, 1180), (0.18, 0.9, 870), (0.25, 0.6, 1130), (0.3, 0.2, 1300)]
    bolt = [(start, gain, clack(rng, pitch)) for start, gain, pitch in tries]
    leaf = [(start, 0.7 * gain, knock(rng, pitch / 5, 0.022)) for start, gain, pitch in tries]
    return saturate(mix(*bolt, *leaf), 1.5)


def lever(rng: Generator) -> Signal:
    """A ratchet, then the stop."""
    teeth = [(0.04 * tooth, 0.4, latch(rng, 1250 + 110 * tooth, 0.009)) for tooth in range(5)]
    stop = mix((0, 1, clack(rng, 620)), (0, 0.6, thump(190, 85, 0.03)), (0, 0.4, ring(rng, [310, 523, 870], 0.05)))
    return mix(*teeth, (0, 0.15, scrape(rng, 0.21, 700, 1400)), (0.21, 1, saturate(stop, 1.6)))


def button(rng: Generator) -> Signal:
    return mix(
        (0, 0.6, latch(rng, 1300, 0.007)),
        (0, 1, thump(560, 280, 0.018, 0.001)),
        (0.075, 0.4, latch(rng, 1900, 0.006)),
        (0.075, 0.5, ring(rng, [660, 1320], 0.02)),
    )


def plate(rng: Generator) -> Signal:
    """Stone grinds down a little and lands on stone."""
    grind = curve({0: 0, 0.02: 0.8, 0.07: 1, 0.11: 0})
    clunk = mix(
        (0, 0.8, thump(170, 70, 0.04)),
        (0, 0.9, ring(rng, [205, 340, 515, 790], 0.03)),
        (0, 0.8, burst(rng, 300, 2600, 0.012)),
    )
    sound = mix(
        (0, 0.25, noise(rng, grind, 150, 900)),
        (0, 0.2, grains(rng, grind, 900, 600, 3200, 0.0012)),
        (0.08, 1, saturate(clunk, 2)),
        (0.1, 0.08, grains(rng, envelope(0.01, 0.04), 300, 1200, 5000, 0.0012)),
    )
    return reverberate(rng, sound, 0.06, 0.1)


def lift_up(rng: Generator) -> Signal:
    """Two hands take hold, and the load swings up."""
    level = {0: 0, 0.12: 1, 0.2: 0.5, 0.3: 0}
    return mix(
        (0, 0.7, knock(rng, 230, 0.015)),
        (0.035, 0.5, knock(rng, 275, 0.015)),
        (0.02, 0.6, whoosh(rng, level, {0: 260, 0.3: 950}, 3)),
        (0.02, 0.25, cloth(rng, curve(level))),
    )


def talk(rng: Generator) -> Signal:
    """Round and without a click, because it is heard at every line."""
    level = curve({0: 0, 0.012: 1, 0.05: 0.7, 0.13: 0})
    phase = 2 * np.pi * np.cumsum(curve({0: 440, 0.04: 587, 0.13: 600})) / RATE
    return normalised((np.sin(phase) + 0.25 * level * np.sin(2 * phase) + 0.08 * level * np.sin(3 * phase)) * level)
