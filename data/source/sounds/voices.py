"""Source-filter voices: glottal pulses and breath through moving formants."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from dsp import RATE, Keys, Signal, band, curve, flutter, mix, normalised, resonate, reverberate, saturate
from movement import body_fall

Vowel = tuple[float, float, float]

AH = (730, 1090, 2440)
AE = (690, 1660, 2410)
AW = (570, 840, 2410)
ER = (490, 1350, 1690)
OO = (330, 870, 2240)
UH = (620, 1190, 2390)
BANDWIDTHS = (90, 110, 160)
FIXED_FORMANTS = ((3300, 250), (4200, 320))
OPEN_QUOTIENT = 0.6


class Throat(NamedTuple):
    # Below 1 is a longer vocal tract.
    formant_scale: float
    # Irregularity of the pulses: 0 is sung, 1 is a growl.
    roughness: float
    breath: float


HUMAN = Throat(1.0, 0.3, 0.25)
GROANING = Throat(0.86, 0.7, 0.22)
SNARLING = Throat(0.93, 1.0, 0.55)


def glottis(rng: Generator, pitch: Signal, throat: Throat) -> Signal:
    length = len(pitch)
    jitter = 0.025 * flutter(rng, length, 9) + 0.06 * throat.roughness * flutter(rng, length, 110)
    cycles = np.cumsum(pitch * np.exp(jitter)) / RATE
    pulse = cycles.astype(int)
    opening = np.minimum(cycles % 1 / OPEN_QUOTIENT, 1)
    # The derivative of a Rosenberg pulse; its abrupt closure is what excites the formants.
    flow = (2 * opening - 3 * opening**2) * (opening < 1)
    shimmer = np.exp(0.3 * throat.roughness * rng.normal(size=pulse[-1] + 1))[pulse]
    # Weakening every other pulse adds the subharmonic of a growl.
    doubling = 1 - throat.roughness * (pulse % 2) * np.clip(0.4 + 0.3 * flutter(rng, length, 5), 0, 0.9)
    aspiration = band(rng.normal(size=length), 500, 7000) * (0.35 + np.sin(np.pi * opening))
    return flow * shimmer * doubling + 0.5 * throat.breath * aspiration


def utter(rng: Generator, throat: Throat, level: Keys, pitch: Keys, vowels: dict[float, Vowel]) -> Signal:
    source = sound = glottis(rng, curve(pitch), throat)
    for index, bandwidth in enumerate(BANDWIDTHS):
        formant = curve({time: vowel[index] for time, vowel in vowels.items()})
        sound = resonate(sound, formant * throat.formant_scale, bandwidth)
    for formant, bandwidth in FIXED_FORMANTS:
        sound = resonate(sound, np.full(len(sound), formant * throat.formant_scale), bandwidth)
    # Five resonators fall off far faster than a throat does, which would sound muffled.
    rasp = normalised(band(source, 3000, 7000))
    sound = normalised(sound) + 0.45 * normalised(band(sound, 1800, 5000)) + 0.3 * throat.breath * rasp
    gurgle = np.exp(0.25 * throat.roughness * flutter(rng, len(sound), 32))
    voiced = saturate(sound * gurgle, 1 + 1.5 * throat.roughness)
    return reverberate(rng, voiced * curve(level), 0.04, 0.07)


def hurt(rng: Generator) -> Signal:
    level = {0: 0, 0.02: 1, 0.1: 0.85, 0.19: 0.25, 0.3: 0}
    grunt = utter(rng, HUMAN, level, {0: 150, 0.04: 178, 0.16: 122, 0.3: 82}, {0: UH, 0.07: AH, 0.18: UH, 0.3: OO})
    return mix((0, 0.45, body_fall(rng)), (0.015, 1, grunt))


def zombie_groan_1(rng: Generator) -> Signal:
    level = {0: 0, 0.18: 0.55, 0.6: 1, 1.15: 0.65, 1.6: 0}
    return utter(
        rng, GROANING, level, {0: 68, 0.5: 102, 1.1: 84, 1.6: 52}, {0: OO, 0.35: UH, 0.7: AH, 1.2: AW, 1.6: OO}
    )


def zombie_groan_2(rng: Generator) -> Signal:
    level = {0: 0, 0.14: 0.8, 0.4: 0.65, 0.58: 0.15, 0.8: 1, 1.3: 0.6, 1.8: 0}
    pitch = {0: 82, 0.2: 96, 0.56: 62, 0.85: 120, 1.3: 90, 1.8: 50}
    return utter(rng, GROANING, level, pitch, {0: ER, 0.3: UH, 0.58: OO, 0.9: AE, 1.35: UH, 1.8: ER})


def zombie_groan_3(rng: Generator) -> Signal:
    level = {0: 0, 0.25: 0.6, 0.85: 1, 1.1: 0.6, 1.35: 0}
    return utter(rng, SNARLING, level, {0: 44, 0.45: 58, 0.9: 86, 1.35: 48}, {0: OO, 0.45: ER, 0.95: AH, 1.35: UH})


def zombie_attack(rng: Generator) -> Signal:
    level = {0: 0, 0.05: 0.55, 0.18: 1, 0.42: 0.8, 0.72: 0}
    return utter(rng, SNARLING, level, {0: 95, 0.18: 205, 0.42: 168, 0.72: 80}, {0: ER, 0.16: AE, 0.45: AH, 0.72: UH})


def zombie_death(rng: Generator) -> Signal:
    level = {0: 0, 0.04: 1, 0.4: 0.85, 0.8: 0.45, 0.95: 0.2, 1.1: 0.35, 1.7: 0}
    pitch = {0: 135, 0.12: 185, 0.5: 112, 1.0: 48, 1.7: 20}
    return utter(rng, SNARLING, level, pitch, {0: AE, 0.35: AH, 0.8: AW, 1.2: UH, 1.7: OO})
