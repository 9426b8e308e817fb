"""Footsteps and the other sounds of a moving body."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from dsp import (
    RATE,
    Signal,
    burst,
    curve,
    envelope,
    flutter,
    grains,
    mix,
    noise,
    reverberate,
    ring,
    saturate,
    thump,
    times,
    whoosh,
)

# One touch of a sole, at a relative pitch.
Contact = Callable[[Generator, float], Signal]

# Pitch, the toe's delay and the toe's gain, spread so that no two takes sound alike.
TAKES = [(1.0, 0.070, 0.55), (0.87, 0.092, 0.42), (1.13, 0.058, 0.68), (0.94, 0.080, 0.75)]


def grass(rng: Generator, pitch: float) -> Signal:
    return mix(
        (0, 0.32, thump(115 * pitch, 62, 0.016, 0.005)),
        (0, 0.4, burst(rng, 120, 600 * pitch, 0.018, 0.005)),
        (0, 0.35, burst(rng, 1800 * pitch, 7500 * pitch, 0.036, 0.02)),
        (0, 0.55, grains(rng, envelope(0.015, 0.04), 2200, 2200 * pitch, 9000, 0.0004)),
    )


def forest(rng: Generator, pitch: float) -> Signal:
    twig = mix(
        (0, 1, burst(rng, 900, 6000, 0.0015)),
        (0, 0.7, ring(rng, np.array([930, 1720, 2950]) * rng.uniform(0.7, 1.4), 0.005)),
    )
    return mix(
        (0, 0.32, thump(125 * pitch, 68, 0.017, 0.004)),
        (0, 0.4, burst(rng, 130, 750 * pitch, 0.022, 0.004)),
        (0, 0.8, grains(rng, envelope(0.01, 0.042), 800, 900 * pitch, 6500 * pitch, 0.0007)),
        (0, 0.14, burst(rng, 1200, 5000, 0.04, 0.012)),
        (rng.uniform(0.012, 0.05), rng.uniform(0.25, 0.6), twig),
    )


def sand(rng: Generator, pitch: float) -> Signal:
    return mix(
        (0, 0.3, thump(95 * pitch, 55, 0.02, 0.01)),
        (0, 0.5, burst(rng, 220 * pitch, 1300 * pitch, 0.036, 0.022)),
        (0, 0.5, grains(rng, envelope(0.028, 0.042), 7000, 700 * pitch, 4200 * pitch, 0.0005)),
    )


def stone(rng: Generator, pitch: float) -> Signal:
    knock = mix(
        (0, 0.4, thump(170 * pitch, 95, 0.011, 0.001)),
        (0, 0.8, burst(rng, 900 * pitch, 7000, 0.005)),
        (0, 0.55, ring(rng, np.array([590, 1040, 1630, 2470, 3720]) * pitch, 0.012)),
        (0.004, 0.3, grains(rng, envelope(0.003, 0.03), 450, 2200, 8000, 0.0009)),
    )
    return reverberate(rng, knock, 0.045, 0.09)


def concrete(rng: Generator, pitch: float) -> Signal:
    slap = mix(
        (0, 0.55, thump(150 * pitch, 80, 0.013, 0.0015)),
        (0, 0.9, burst(rng, 220 * pitch, 1700 * pitch, 0.01, 0.001)),
        (0, 0.3, ring(rng, np.array([270, 455, 790]) * pitch, 0.012)),
        (0, 0.3, burst(rng, 1800, 5500, 0.003)),
        (0.005, 0.1, burst(rng, 1500 * pitch, 6000, 0.02, 0.008)),
    )
    return reverberate(rng, slap, 0.035, 0.06)


SURFACES: list[Contact] = [grass, forest, sand, stone, concrete]


def step(rng: Generator, contact: Contact, take: int) -> Signal:
    pitch, toe_delay, toe_gain = TAKES[take]
    return mix((0, 1, contact(rng, pitch)), (toe_delay, toe_gain, contact(rng, 1.25 * pitch)))


def cloth(rng: Generator, level: Signal) -> Signal:
    return noise(rng, level * np.exp(0.5 * flutter(rng, len(level), 55)), 600, 4500)


def rattle(rng: Generator, decay: float) -> Signal:
    """Plates and buckles settling."""
    return grains(rng, envelope(0.01, decay), 260, 1100, 4200, 0.004)


def body_fall(rng: Generator) -> Signal:
    return mix(
        (0, 0.45, thump(125, 52, 0.028, 0.004)),
        (0, 1, burst(rng, 90, 750, 0.036, 0.003)),
        (0.01, 0.17, rattle(rng, 0.045)),
    )


def jump(rng: Generator) -> Signal:
    return mix(
        (0, 0.7, concrete(rng, 0.9)),
        (0.015, 0.4, burst(rng, 900, 4500, 0.02, 0.02)),
        (0.02, 0.5, whoosh(rng, {0: 0, 0.08: 1, 0.18: 0.35, 0.3: 0}, {0: 350, 0.3: 1300}, 1.8)),
        (0.02, 0.2, cloth(rng, envelope(0.04, 0.045))),
        (0.03, 0.1, rattle(rng, 0.04)),
    )


def land(rng: Generator) -> Signal:
    return mix(
        (0, 0.8, concrete(rng, 0.85)),
        (0.024, 0.7, concrete(rng, 0.75)),
        (0.01, 1, body_fall(rng)),
        (0.04, 0.16, cloth(rng, envelope(0.04, 0.06))),
    )


def slide(rng: Generator) -> Signal:
    speed = {0: 0, 0.04: 1, 0.35: 0.7, 0.7: 0.25, 0.95: 0}
    level = curve(speed)
    return mix(
        (0, 0.5, body_fall(rng)),
        (0, 0.8, whoosh(rng, speed, {0: 2100, 0.95: 600}, 1.1) * np.exp(0.22 * flutter(rng, len(level), 70))),
        (0, 0.5, grains(rng, level, 900, 1200, 6500, 0.0006)),
        (0, 0.4, noise(rng, level, 80, 380)),
    )


def roll(rng: Generator) -> Signal:
    return mix(
        (0, 0.4, whoosh(rng, {0: 0, 0.1: 1, 0.3: 0.6, 0.55: 0}, {0: 400, 0.15: 900, 0.55: 350}, 1.5)),
        (0, 0.35, cloth(rng, curve({0: 0, 0.08: 1, 0.35: 0.7, 0.68: 0}))),
        # Shoulder, back and hip, then the feet.
        (0.08, 0.8, body_fall(rng)),
        (0.21, 0.5, body_fall(rng)),
        (0.31, 0.4, body_fall(rng)),
        (0.46, 0.5, step(rng, concrete, 2)),
    )


def grab(rng: Generator) -> Signal:
    def palm(pitch: float) -> Signal:
        return mix(
            (0, 0.35, thump(210 * pitch, 120, 0.01, 0.001)),
            (0, 1, burst(rng, 550 * pitch, 3200 * pitch, 0.008, 0.0008)),
            (0, 0.3, burst(rng, 2500, 8000, 0.003)),
        )

    # One hand, the other, and then the body's weight arriving.
    hands = mix(
        (0, 1, palm(1)),
        (0.042, 0.75, palm(0.85)),
        (0.03, 0.14, grains(rng, envelope(0.01, 0.045), 700, 1800, 7000, 0.0006)),
        (0.07, 0.14, cloth(rng, envelope(0.03, 0.04))),
        (0.11, 0.22, body_fall(rng)),
    )
    return reverberate(rng, hands, 0.04, 0.06)


def rung(rng: Generator) -> Signal:
    return mix(
        (0, 1, ring(rng, [310, 545, 860, 1390, 2150], 0.02)),
        (0, 0.4, thump(190, 120, 0.014, 0.001)),
        (0, 0.5, burst(rng, 500, 3500, 0.004)),
    )


def jetpack(rng: Generator) -> Signal:
    """Every layer is periodic over the clip, so it loops without a seam."""
    t = times(2)
    frequency = np.fft.rfftfreq(len(t), 1 / RATE)[1:]

    def looping_noise(centre: float, octaves: float) -> Signal:
        spectrum = np.exp(-0.5 * (np.log2(frequency / centre) / octaves) ** 2 + 2j * np.pi * rng.random(len(frequency)))
        layer = np.fft.irfft(np.append(0, spectrum))
        return layer / layer.std()

    turbulence = np.exp(0.22 * looping_noise(26, 0.8))
    roar = 0.8 * looping_noise(105, 0.6) + looping_noise(340, 0.9) * turbulence
    hiss = 0.4 * looping_noise(1900, 1.1) * turbulence**2
    wobble = 1.5 * looping_noise(4, 0.6)
    turbine = 0.1 * np.sin(2 * np.pi * 1240 * t + wobble) + 0.05 * np.sin(2 * (2 * np.pi * 1240 * t + wobble))
    return saturate(roar + hiss + turbine, 1.4)
