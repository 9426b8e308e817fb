"""Scalar fields that the images are painted from."""

import numpy as np
from scipy import ndimage


def square(size: int) -> tuple[np.ndarray, np.ndarray]:
    """Pixel centres from -1 to 1: x to the right, y up."""
    axis = (np.arange(size) + 0.5) / size * 2 - 1
    x, y = np.meshgrid(axis, -axis)
    return x, y


def smoothstep(start: float, end: float, value: np.ndarray) -> np.ndarray:
    t = np.clip((value - start) / (end - start), 0, 1)
    return t * t * (3 - 2 * t)


def fractal_noise(rng: np.random.Generator, size: int, blur: float, octaves: int) -> np.ndarray:
    """Unit-variance noise whose largest features are about `blur` pixels in radius."""
    total = np.zeros((size, size))
    for octave in range(octaves):
        layer = ndimage.gaussian_filter(rng.normal(size=total.shape), blur / 2**octave, mode="wrap")
        total += layer / layer.std() * 0.55**octave
    return (total - total.mean()) / total.std()


def gradient(value: np.ndarray, stops: dict[float, tuple[int, int, int]]) -> np.ndarray:
    """Maps a field to RGB through ascending stops of 8-bit colours."""
    channels = np.array(list(stops.values())).T / 255
    return np.dstack([np.interp(value, list(stops), channel) for channel in channels])
