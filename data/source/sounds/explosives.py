"""Rockets and grenades."""

from numpy.random import Generator

from combat import gunshot, latch
from dsp import Signal, burst, curve, envelope, grains, mix, noise, reverberate, ring, saturate, thump, whoosh
from movement import cloth


def shot_rocket_launcher(rng: Generator) -> Signal:
    """The tube's hollow cough, then the motor's roar falling away."""
    motor = {0: 0, 0.06: 1, 0.25: 0.6, 0.55: 0.2, 1.0: 0}
    return mix(
        (0, 1, gunshot(rng, 75, 0.04, 0.3, 0.12)),
        (0, 0.35, ring(rng, [190, 385, 570], 0.05)),
        (0.02, 0.7, whoosh(rng, motor, {0: 900, 0.1: 2100, 1.0: 600}, 1.5)),
        (0.02, 0.5, noise(rng, curve(motor), 110, 700)),
        (0.03, 0.2, grains(rng, curve(motor), 700, 900, 5000, 0.001)),
    )


def explosion(rng: Generator) -> Signal:
    """A crack and a boom, then a rumble with debris pattering down through it."""
    blast = mix(
        (0, 0.8, burst(rng, 1500, 10000, 0.018, 0.0001)),
        (0, 1.0, burst(rng, 250, 2200, 0.075)),
        (0, 1.2, burst(rng, 60, 450, 0.19, 0.003)),
        (0, 0.9, thump(120, 36, 0.15)),
    )
    return mix(
        (0, 1, reverberate(rng, saturate(blast, 4.5), 0.26, 0.3)),
        (0.1, 0.25, burst(rng, 40, 220, 0.33, 0.15)),
        (0.25, 0.1, grains(rng, envelope(0.2, 0.24), 160, 700, 5000, 0.003)),
    )


def bounce(rng: Generator) -> Signal:
    """A full steel shell on stone, which clunks rather than rings."""
    return mix(
        (0, 0.8, burst(rng, 900, 7000, 0.003)),
        (0, 1, ring(rng, [740, 1210, 1930, 2870], 0.02)),
        (0, 0.7, thump(320, 170, 0.012, 0.0005)),
        (0.022, 0.2, latch(rng, 2400, 0.01)),
    )


def throw(rng: Generator) -> Signal:
    """The lever springs off as the arm goes by."""
    level = {0: 0, 0.04: 0.35, 0.1: 1, 0.18: 0.3, 0.3: 0}
    return mix(
        (0, 0.4, latch(rng, 2600, 0.022)),
        (0, 1, whoosh(rng, level, {0: 350, 0.1: 1000, 0.3: 380}, 2.5)),
        (0, 0.25, cloth(rng, curve(level))),
    )
