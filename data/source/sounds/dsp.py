"""Building blocks for synthesis. Times are seconds, frequencies hertz; sources peak at 1."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from scipy import interpolate, signal

Signal = np.ndarray
Keys = dict[float, float]

RATE = 44_100
# After this many time constants a decay is 60 dB down.
DECAYS_TO_SILENCE = 7


def times(duration: float) -> Signal:
    return np.arange(round(duration * RATE)) / RATE


def normalised(sound: Signal) -> Signal:
    return sound / np.abs(sound).max()


def curve(keys: Keys) -> Signal:
    """Passes smoothly through {time: value} keys and ends at the last."""
    return interpolate.pchip_interpolate(list(keys), list(keys.values()), times(max(keys)))


def envelope(attack: float, decay: float) -> Signal:
    t = times(attack + DECAYS_TO_SILENCE * decay)
    return np.sin(np.minimum(t / attack, 1) * np.pi / 2) ** 2 * np.exp(-np.maximum(t - attack, 0) / decay)


def mix(*layers: tuple[float, float, Signal]) -> Signal:
    """Sums (start, gain, sound) layers."""
    total = np.zeros(max(round(start * RATE) + len(sound) for start, _, sound in layers))
    for start, gain, sound in layers:
        first = round(start * RATE)
        total[first : first + len(sound)] += gain * sound
    return total


def band(sound: Signal, low: float, high: float) -> Signal:
    return signal.sosfilt(signal.butter(2, (low, high), "bandpass", fs=RATE, output="sos"), sound)


def noise(rng: Generator, level: Signal, low: float, high: float) -> Signal:
    return normalised(band(rng.normal(size=len(level)), low, high) * level)


def burst(rng: Generator, low: float, high: float, decay: float, attack: float = 0.0004) -> Signal:
    return noise(rng, envelope(attack, decay), low, high)


def flutter(rng: Generator, length: int, rate: float) -> Signal:
    """A smooth random wander of about unit size that turns `rate` times a second."""
    position = np.arange(length) * rate / RATE
    knots = np.arange(int(position[-1]) + 2)
    return interpolate.pchip_interpolate(knots, rng.normal(size=len(knots)), position)


def thump(start_pitch: float, end_pitch: float, decay: float, attack: float = 0.002) -> Signal:
    """The falling tone of a mass hitting something soft."""
    level = envelope(attack, decay)
    pitch = end_pitch + (start_pitch - end_pitch) * np.exp(-np.arange(len(level)) / RATE / decay)
    return normalised(np.sin(2 * np.pi * np.cumsum(pitch) / RATE) * level)


def ring(rng: Generator, modes: Sequence[float], decay: float) -> Signal:
    """A struck body. Its higher modes are weaker and die sooner."""
    t = times(DECAYS_TO_SILENCE * decay)
    total = np.zeros_like(t)
    for mode in modes:
        damping = np.sqrt(mode / modes[0])
        total += rng.uniform(0.6, 1) / damping * np.sin(2 * np.pi * mode * t) * np.exp(-t * damping / decay)
    return normalised(total)


def grains(rng: Generator, density: Signal, per_second: float, low: float, high: float, decay: float) -> Signal:
    """Tiny collisions, mostly faint and a few loud, as in gravel or leaves."""
    t = times(DECAYS_TO_SILENCE * decay)
    total = np.zeros(len(density) + len(t))
    for start in np.flatnonzero(rng.random(len(density)) < density * per_second / RATE):
        pitch = low * (high / low) ** rng.random()
        strength = rng.choice((-1, 1)) * (0.1 + rng.random() ** 4) * np.sqrt(density[start])
        total[start : start + len(t)] += strength * np.sin(2 * np.pi * pitch * t) * np.exp(-t / decay)
    return normalised(total)


def resonate(sound: Signal, centre: Signal, bandwidth: Signal | float) -> Signal:
    """A two-pole resonator whose centre may move every sample; it has unit gain at 0 Hz."""
    radius = np.broadcast_to(np.exp(-np.pi * bandwidth / RATE), sound.shape)
    feedback = 2 * radius * np.cos(2 * np.pi * centre / RATE)
    output = [0.0, 0.0]
    for sample, first, second in zip(sound.tolist(), feedback.tolist(), (-(radius**2)).tolist()):
        output.append((1 - first - second) * sample + first * output[-1] + second * output[-2])
    return np.array(output[2:])


def whoosh(rng: Generator, level: Keys, pitch: Keys, sharpness: float) -> Signal:
    """Noise through a moving band."""
    centre = curve(pitch)
    air = np.gradient(resonate(rng.normal(size=len(centre)), centre, centre / sharpness))
    return normalised(air / centre**1.5 * curve(level))


def saturate(sound: Signal, drive: float) -> Signal:
    return normalised(np.tanh(drive * normalised(sound)))


def reverberate(rng: Generator, sound: Signal, decay: float, wet: float) -> Signal:
    """Adds a diffuse tail that loses its highs first."""
    response = mix(
        (0.014, 1.0, burst(rng, 90, 700, decay, 0.015)),
        (0.011, 0.8, burst(rng, 700, 2500, 0.65 * decay, 0.008)),
        (0.008, 0.5, burst(rng, 2500, 8000, 0.35 * decay, 0.004)),
    )
    return mix((0, 1, normalised(sound)), (0, wet, normalised(signal.fftconvolve(sound, response))))
