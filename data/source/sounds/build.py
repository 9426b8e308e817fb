"""Regenerates data/sounds/: /usr/bin/python3 data/source/sounds/build.py

Needs python3-numpy and python3-scipy.
"""

import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator
from scipy import ndimage, signal
from scipy.io import wavfile

import combat
import cues
import explosives
import mechanisms
import movement
import voices
import water
from dsp import RATE, Signal

Recipe = Callable[[Generator], Signal]

OUTPUT = Path(__file__).resolve().parents[2] / "sounds"
PEAK_CEILING = 0.89
SILENCE = 0.003

# Levels are in dB below full scale, as `loudness` measures them.
STEP_LEVEL = -27
LEVELS: dict[Recipe, float] = {
    movement.jump: -26,
    movement.land: -22,
    movement.slide: -23,
    movement.roll: -24,
    movement.jetpack: -22,
    movement.grab: -24,
    movement.rung: -27,
    water.splash: -18,
    water.stroke: -27,
    combat.shot_rifle: -14,
    combat.shot_pistol: -15,
    combat.shot_shotgun: -12,
    combat.reload: -24,
    combat.dry_click: -28,
    combat.swing: -20,
    combat.swing_heavy: -18,
    combat.block: -17,
    combat.parry: -16,
    combat.impact_bullet: -22,
    combat.impact_melee: -16,
    combat.hit_marker: -23,
    combat.kill_marker: -20,
    combat.pickup: -20,
    explosives.shot_rocket_launcher: -13,
    explosives.explosion: -11,
    explosives.bounce: -23,
    explosives.throw: -24,
    mechanisms.door_open: -22,
    mechanisms.door_close: -20,
    mechanisms.locked: -23,
    mechanisms.lever: -22,
    mechanisms.button: -24,
    mechanisms.plate: -21,
    mechanisms.lift_up: -24,
    mechanisms.talk: -25,
    cues.teleport: -20,
    cues.checkpoint: -20,
    cues.goal: -18,
    cues.wave: -17,
    voices.hurt: -19,
    voices.zombie_groan_1: -22,
    voices.zombie_groan_2: -22,
    voices.zombie_groan_3: -22,
    voices.zombie_attack: -18,
    voices.zombie_death: -19,
}
LOOPS = {movement.jetpack}
# Padded with silence to match an animation.
DURATIONS = {combat.reload: 1.5}


def high_pass(sound: Signal, cutoff: float) -> Signal:
    return signal.sosfilt(signal.butter(2, cutoff, "highpass", fs=RATE, output="sos"), sound)


def loudness(sound: Signal) -> float:
    """The RMS of the loudest tenth of a second, without the bass that the ear discounts."""
    power = ndimage.uniform_filter1d(high_pass(sound, 120) ** 2, RATE // 10, mode="constant")
    return float(np.sqrt(power.max()))


def trimmed(sound: Signal) -> Signal:
    """Removes DC and the inaudible tail, and brings both ends to zero."""
    sound = high_pass(sound, 30)
    sound = sound[: np.flatnonzero(np.abs(sound) > SILENCE * np.abs(sound).max())[-1]]
    fade_in, fade_out = RATE // 5000, RATE // 50
    sound[:fade_in] *= np.linspace(0, 1, fade_in)
    sound[-fade_out:] *= np.linspace(1, 0, fade_out)
    return sound


def write(name: str, recipe: Recipe, level: float) -> None:
    # Seeding by name keeps each file the same when others are added or edited.
    sound = recipe(np.random.default_rng(zlib.crc32(name.encode())))
    sound = sound - sound.mean() if recipe in LOOPS else trimmed(sound)
    if recipe in DURATIONS:
        sound = np.pad(sound, (0, round(DURATIONS[recipe] * RATE) - len(sound)))
    gain = min(10 ** (level / 20) / loudness(sound), PEAK_CEILING / np.abs(sound).max())
    wavfile.write(OUTPUT / f"{name}.wav", RATE, np.round(sound * gain * 32767).astype(np.int16))


def main() -> None:
    OUTPUT.mkdir(exist_ok=True)
    for recipe, level in LEVELS.items():
        write(recipe.__name__, recipe, level)
    for surface in movement.SURFACES:
        for take in range(len(movement.TAKES)):
            write(f"step_{surface.__name__}_{take + 1}", partial(movement.step, contact=surface, take=take), STEP_LEVEL)


if __name__ == "__main__":
    main()
