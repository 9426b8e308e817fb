"""A body in water."""

import numpy as np
from numpy.random import Generator

from dsp import RATE, Signal, burst, curve, envelope, flutter, grains, mix, noise, normalised, thump, whoosh


def bubble(pitch: float) -> Signal:
    """It rings for a fixed number of cycles, and its pitch climbs as it nears the surface."""
    level = envelope(0.001, 11 / pitch)
    climb = np.linspace(1, 2.3, len(level))
    return np.sin(2 * np.pi * np.cumsum(pitch * climb) / RATE) * level


def bubbles(rng: Generator, density: Signal, per_second: float, low: float, high: float) -> Signal:
    starts = np.flatnonzero(rng.random(len(density)) < density * per_second / RATE)
    gains = (0.15 + rng.random(len(starts)) ** 3) * np.sqrt(density[starts])
    pitches = low * (high / low) ** rng.random(len(starts))
    return normalised(mix(*zip(starts / RATE, gains, map(bubble, pitches))))


def slosh(rng: Generator, level: Signal, low: float, high: float) -> Signal:
    return noise(rng, level * np.exp(0.45 * flutter(rng, len(level), 38)), low, high)


def splash(rng: Generator) -> Signal:
    spray = curve({0: 0, 0.1: 1, 0.3: 0.6, 0.6: 0.18, 1.05: 0})
    # The slap, the cavity closing, and the spray raining back.
    return mix(
        (0, 0.9, burst(rng, 350, 6000, 0.035, 0.004)),
        (0, 0.45, thump(150, 60, 0.05, 0.006)),
        (0.07, 0.4, bubble(165)),
        (0.02, 0.6, slosh(rng, envelope(0.07, 0.13), 180, 1500)),
        (0.03, 0.5, slosh(rng, spray, 1400, 8000)),
        (0.06, 0.4, bubbles(rng, spray, 150, 380, 2600)),
        (0.2, 0.2, grains(rng, spray, 420, 1800, 7500, 0.0016)),
    )


def stroke(rng: Generator) -> Signal:
    sweep = {0: 0, 0.16: 1, 0.32: 0.55, 0.65: 0}
    return mix(
        (0, 0.7, whoosh(rng, sweep, {0: 320, 0.2: 850, 0.65: 420}, 1.6)),
        (0.03, 0.5, slosh(rng, curve(sweep), 900, 5000)),
        (0.06, 0.55, bubbles(rng, curve(sweep), 85, 340, 1700)),
        (0.25, 0.2, bubbles(rng, curve(sweep), 35, 1400, 3600)),
    )
