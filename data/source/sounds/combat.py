"""Guns, blows and the cues that confirm them."""

import numpy as np
from numpy.random import Generator

from dsp import Signal, burst, curve, envelope, grains, mix, reverberate, ring, saturate, thump, times, whoosh
from movement import cloth, rattle

# Inharmonic, like a small steel part.
LATCH_MODES = np.array([1, 1.47, 2.09, 2.56, 3.42, 4.31])
# Wider apart, like a long flat bar.
BLADE_MODES = np.array([1, 1.65, 2.47, 3.45, 4.59, 5.9])


def latch(rng: Generator, pitch: float, decay: float) -> Signal:
    return mix((0, 0.8, burst(rng, pitch, 9000, 0.25 * decay)), (0, 0.6, ring(rng, pitch * LATCH_MODES, decay)))


def clack(rng: Generator, pitch: float) -> Signal:
    """A heavy part slamming home and bouncing once."""
    return mix(
        (0, 1, latch(rng, pitch, 0.018)),
        (0, 0.8, burst(rng, 250, 1600, 0.011)),
        (0, 0.45, thump(pitch / 4, pitch / 8, 0.014, 0.001)),
        (0.017, 0.4, latch(rng, 1.6 * pitch, 0.012)),
    )


def scrape(rng: Generator, duration: float, start_pitch: float, end_pitch: float) -> Signal:
    level = {0: 0, 0.6 * duration: 1, duration: 0}
    rub = whoosh(rng, level, {0: start_pitch, duration: end_pitch}, 4)
    return mix((0, 0.8, rub), (0, 0.5, grains(rng, curve(level), 900, 1800, 6500, 0.001)))


def gunshot(rng: Generator, pitch: float, decay: float, crack: float, tail: float) -> Signal:
    """The muzzle's pressure wave and gas, overdriven as a microphone would be, then the echo."""
    wave_time = times(0.03) * 5 * pitch
    blast = mix(
        (0, 1.0, (1 - wave_time) * np.exp(-wave_time)),
        (0, crack, burst(rng, 2000, 12000, 0.35 * decay, 0.0001)),
        (0, 1.1, burst(rng, 3.5 * pitch, 22 * pitch, 0.7 * decay)),
        (0, 0.9, burst(rng, pitch, 5 * pitch, decay, 0.001)),
        (0, 0.6, thump(1.5 * pitch, 0.42 * pitch, decay, 0.001)),
    )
    return reverberate(rng, saturate(blast, 4), tail, 0.24)


def shot_rifle(rng: Generator) -> Signal:
    return mix((0, 1, gunshot(rng, 135, 0.025, 1.0, 0.11)), (0.052, 0.13, clack(rng, 1500)))


def shot_pistol(rng: Generator) -> Signal:
    return mix((0, 1, gunshot(rng, 200, 0.017, 0.7, 0.085)), (0.04, 0.14, latch(rng, 2100, 0.02)))


def shot_shotgun(rng: Generator) -> Signal:
    return mix(
        (0, 1, gunshot(rng, 95, 0.052, 0.75, 0.17)),
        # The pump, back and forward.
        (0.34, 0.08, scrape(rng, 0.08, 1100, 2000)),
        (0.41, 0.15, clack(rng, 1150)),
        (0.47, 0.08, scrape(rng, 0.07, 1900, 1100)),
        (0.53, 0.19, clack(rng, 900)),
    )


def reload(rng: Generator) -> Signal:
    handling = curve({0: 0, 0.1: 0.5, 0.36: 1, 0.6: 0.6, 0.8: 0.2, 0.98: 0.8, 1.25: 0.3, 1.4: 0.4, 1.5: 0})
    return mix(
        (0, 0.06, cloth(rng, handling)),
        # Magazine out
        (0.03, 0.45, latch(rng, 2200, 0.01)),
        (0.09, 0.4, clack(rng, 1300)),
        (0.11, 0.26, scrape(rng, 0.18, 2300, 1200)),
        (0.36, 0.1, rattle(rng, 0.04)),
        # Magazine in
        (0.63, 0.3, latch(rng, 1400, 0.01)),
        (0.65, 0.26, scrape(rng, 0.13, 1100, 2200)),
        (0.77, 0.9, clack(rng, 820)),
        # Bolt back and home
        (1.05, 0.33, scrape(rng, 0.11, 1700, 3300)),
        (1.15, 0.55, latch(rng, 1750, 0.018)),
        (1.24, 0.25, scrape(rng, 0.05, 3000, 1800)),
        (1.28, 1.0, clack(rng, 1120)),
    )


def dry_click(rng: Generator) -> Signal:
    return mix(
        (0, 0.3, latch(rng, 2700, 0.004)), (0.02, 1, latch(rng, 1750, 0.011)), (0.02, 0.4, ring(rng, [520, 870], 0.008))
    )


def swing(rng: Generator) -> Signal:
    level = {0: 0, 0.06: 0.2, 0.14: 1, 0.22: 0.3, 0.38: 0}
    return mix(
        (0, 1, whoosh(rng, level, {0: 220, 0.14: 720, 0.24: 330, 0.38: 180}, 3.5)),
        (0, 0.35, whoosh(rng, level, {0: 800, 0.14: 2500, 0.24: 1100, 0.38: 650}, 9)),
    )


def swing_heavy(rng: Generator) -> Signal:
    """Lower and longer than `swing`, and slower to gather."""
    level = {0: 0, 0.1: 0.22, 0.21: 1, 0.32: 0.35, 0.56: 0}
    return mix(
        (0, 1, whoosh(rng, level, {0: 130, 0.21: 470, 0.35: 210, 0.56: 110}, 3.5)),
        (0, 0.5, whoosh(rng, level, {0: 80, 0.21: 190, 0.56: 70}, 2.5)),
        (0, 0.28, whoosh(rng, level, {0: 520, 0.21: 1750, 0.35: 760, 0.56: 420}, 9)),
    )


def block(rng: Generator) -> Signal:
    """Blades that stay pressed together, and so damp each other."""
    clash = mix(
        (0, 0.8, burst(rng, 1200, 6000, 0.007)),
        (0, 0.6, burst(rng, 250, 1500, 0.016)),
        (0, 0.4, thump(240, 110, 0.02, 0.001)),
        (0, 1.0, ring(rng, 520 * BLADE_MODES, 0.06)),
        (0.003, 0.7, ring(rng, 617 * BLADE_MODES, 0.045)),
        (0.015, 0.14, scrape(rng, 0.08, 2400, 1500)),
    )
    return reverberate(rng, saturate(clash, 2), 0.06, 0.1)


def parry(rng: Generator) -> Signal:
    """Blades that slide apart and ring on. Two near pitches beat, which makes the shimmer."""
    clash = mix(
        (0, 1.0, burst(rng, 2500, 11000, 0.005)),
        (0, 0.4, ring(rng, 700 * BLADE_MODES, 0.03)),
        (0, 1.0, ring(rng, 1480 * BLADE_MODES, 0.2)),
        (0.002, 0.5, ring(rng, 1489 * BLADE_MODES, 0.17)),
        (0.005, 0.22, scrape(rng, 0.12, 3200, 7000)),
    )
    return reverberate(rng, saturate(clash, 1.4), 0.11, 0.12)


def impact_bullet(rng: Generator) -> Signal:
    strike = mix(
        (0, 1, burst(rng, 1200, 9000, 0.005)),
        (0, 0.9, burst(rng, 300, 1800, 0.013)),
        (0, 0.45, thump(330, 130, 0.012, 0.0005)),
    )
    return mix(
        (0, 1, saturate(strike, 2)),
        (0.005, 0.1, burst(rng, 1500, 7000, 0.04, 0.008)),
        (0.02, 0.3, grains(rng, envelope(0.01, 0.045), 600, 1800, 7500, 0.0013)),
    )


def impact_melee(rng: Generator) -> Signal:
    blow = mix(
        (0, 0.55, thump(190, 62, 0.03)),
        (0, 1.0, burst(rng, 180, 1500, 0.028)),
        (0, 0.7, burst(rng, 1500, 6500, 0.008)),
        (0, 0.45, ring(rng, [410, 687, 1130, 1790, 2630], 0.055)),
        (0.004, 0.45, grains(rng, envelope(0.003, 0.025), 900, 700, 4000, 0.0012)),
    )
    return reverberate(rng, saturate(blow, 2.2), 0.06, 0.08)


def hit_marker(rng: Generator) -> Signal:
    return mix(
        (0, 0.5, burst(rng, 2500, 8000, 0.002)),
        (0, 1, ring(rng, [1760, 2640, 3530], 0.018)),
        (0, 0.35, thump(700, 440, 0.008, 0.0005)),
    )


def kill_marker(rng: Generator) -> Signal:
    """Two notes falling to an octave below the hit marker's, with more weight."""
    return mix(
        (0, 0.4, burst(rng, 1500, 6000, 0.003)),
        (0, 0.7, ring(rng, [1175, 1760, 2350], 0.018)),
        (0.045, 1, ring(rng, [880, 1320, 1765], 0.04)),
        (0.045, 0.6, thump(330, 160, 0.025, 0.001)),
    )


def pickup(rng: Generator) -> Signal:
    """A clink and a rising A major arpeggio."""
    notes = [(0.02, 880.0, 0.05), (0.08, 1108.7, 0.055), (0.14, 1318.5, 0.06), (0.2, 1760.0, 0.1)]
    chimes = [(start, 1.0, ring(rng, pitch * np.array([1, 2, 3.01]), decay)) for start, pitch, decay in notes]
    return reverberate(rng, mix((0, 0.6, latch(rng, 1500, 0.012)), *chimes), 0.09, 0.12)
