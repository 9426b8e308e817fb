"""Cues that mark the player's progress."""

import numpy as np
from numpy.random import Generator

from dsp import RATE, Signal, curve, flutter, grains, mix, normalised, reverberate, ring, thump, whoosh

C5, E5, G4, G5, C6 = 523.25, 659.26, 392.0, 783.99, 1046.5


def brass(rng: Generator, pitch: float, duration: float, attack: float = 0.025) -> Signal:
    """A blown note. It scoops up to its pitch, and is brighter the louder it is."""
    level = curve({0: 0, attack: 1, 0.65 * duration: 0.8, duration: 0})
    scoop = -0.04 * np.exp(-np.arange(len(level)) / RATE / attack)
    phase = 2 * np.pi * np.cumsum(pitch * (1 + scoop + 0.002 * flutter(rng, len(level), 12))) / RATE
    brightness = 500 + 1500 * level
    partials = (np.sin(n * phase) * np.exp(-n * pitch / brightness) / n**0.5 for n in range(1, int(9000 / pitch)))
    return normalised(sum(partials) * level)


def chime(rng: Generator, pitch: float, decay: float) -> Signal:
    return ring(rng, pitch * np.array([1, 2, 3.01, 4.2]), decay)


def teleport(rng: Generator) -> Signal:
    """A rising shimmer that ends in a pop."""
    swell = {0: 0, 0.1: 0.5, 0.34: 1, 0.6: 0}
    level = curve(swell)
    phase = 2 * np.pi * np.cumsum(curve({0: 200, 0.3: 800, 0.6: 2200})) / RATE
    shimmer = normalised(sum(np.sin(ratio * phase) for ratio in (1, 1.025, 1.5, 2.02)) * level)
    sound = mix(
        (0, 0.8, shimmer),
        (0, 0.5, whoosh(rng, swell, {0: 400, 0.6: 5000}, 3)),
        (0.15, 0.25, grains(rng, level, 90, 2500, 7000, 0.012)),
        (0.36, 0.5, thump(420, 110, 0.04)),
    )
    return reverberate(rng, sound, 0.11, 0.2)


def checkpoint(rng: Generator) -> Signal:
    bells = mix((0, 0.8, chime(rng, G5, 0.09)), (0.12, 1, chime(rng, C6, 0.17)), (0.12, 0.35, chime(rng, C5, 0.17)))
    return reverberate(rng, bells, 0.1, 0.12)


def goal(rng: Generator) -> Signal:
    """A bugle call up to a held C major chord."""
    call = [(0, G4, 0.13), (0.12, C5, 0.13), (0.24, E5, 0.13), (0.36, G5, 0.22), (0.58, E5, 0.13)]
    notes = [(start, 0.8, brass(rng, pitch, duration)) for start, pitch, duration in call]
    chord = [(0.7, gain, brass(rng, pitch, 0.62)) for pitch, gain in ((C5 / 2, 0.4), (C5, 0.35), (E5, 0.35), (G5, 0.7))]
    fanfare = mix(*notes, *chord, (0.7, 0.4, thump(150, 65, 0.07)), (0.7, 0.2, chime(rng, 2 * C6, 0.12)))
    return reverberate(rng, fanfare, 0.08, 0.2)


def wave(rng: Generator) -> Signal:
    """War horns: a short note, then a long one a fifth above."""
    horns = [
        (start, gain, brass(rng, pitch * ratio, duration, 0.08))
        for start, pitch, duration in ((0, 110.0, 0.42), (0.34, 164.8, 0.92))
        for ratio, gain in ((1, 1), (1.006, 0.5), (0.5, 0.45))
    ]
    return reverberate(rng, mix(*horns, (0, 0.6, thump(110, 48, 0.09))), 0.1, 0.25)
