"""A daytime sky box.

Along the borders the colour depends on elevation alone, so the side faces join in any order
or mirrored, and the top and bottom join at any rotation.
"""

from typing import NamedTuple

import numpy as np

from fields import fractal_noise, smoothstep, square

SIZE = 512
HAZE = np.array([226, 235, 242]) / 255
ZENITH = np.array([66, 136, 226]) / 255
CLOUD_SHADOW = np.array([208, 220, 238]) / 255


class Cloud(NamedTuple):
    x: float
    base: float
    half_width: float


CLOUDS = {
    "front": [Cloud(-0.42, 0.44, 0.32), Cloud(0.48, 0.24, 0.24), Cloud(-0.05, 0.11, 0.16)],
    "back": [Cloud(0.30, 0.50, 0.36), Cloud(-0.52, 0.19, 0.22)],
    "left": [Cloud(-0.20, 0.29, 0.30), Cloud(0.55, 0.62, 0.20), Cloud(0.58, 0.12, 0.17)],
    "right": [Cloud(-0.50, 0.58, 0.24), Cloud(0.28, 0.22, 0.33), Cloud(-0.60, 0.11, 0.15)],
}


def clear_sky(elevation_sine: np.ndarray) -> np.ndarray:
    height = np.maximum(elevation_sine, 0)
    # The rounded start avoids a visible crease at the horizon.
    blueness = 1 - np.exp(-2.7 * (np.hypot(height, 0.05) - 0.05))
    return HAZE + (ZENITH - HAZE) * blueness[..., None]


def paint_cloud(face: np.ndarray, cloud: Cloud, rng: np.random.Generator) -> np.ndarray:
    """A cumulus: a row of billows on a flat base, frayed by noise and lit from above."""
    x, y = square(SIZE)
    across, up = (x - cloud.x) / cloud.half_width, (y - cloud.base) / cloud.half_width
    density = np.zeros_like(x)
    for centre in np.linspace(-0.8, 0.8, 8):
        radius = rng.uniform(0.18, 0.40) * (1 - 0.6 * abs(centre))
        density += np.exp(-(((across - centre) / 0.26) ** 2) - ((up - 0.3 * radius) / radius) ** 2)
    noise = fractal_noise(rng, SIZE, 22 * cloud.half_width, 4)
    density *= smoothstep(-0.16, 0.08, up) * np.exp(0.26 * noise)

    clear_of_border = smoothstep(0.97, 0.85, np.maximum(abs(x), abs(y)))
    opacity = 0.92 * smoothstep(0.15, 1.1, density) * clear_of_border
    light = smoothstep(-0.12, 0.24, up + 0.04 * noise)
    colour = CLOUD_SHADOW + (1 - CLOUD_SHADOW) * light[..., None]
    return face + (colour - face) * opacity[..., None]


def faces() -> dict[str, np.ndarray]:
    rng = np.random.default_rng(11)
    x, y = square(SIZE)
    distance = np.sqrt(x * x + y * y + 1)
    result = {"top": clear_sky(1 / distance), "bottom": clear_sky(-1 / distance)}
    for name, clouds in CLOUDS.items():
        result[name] = clear_sky(y / distance)
        for cloud in clouds:
            result[name] = paint_cloud(result[name], cloud, rng)
    return result
