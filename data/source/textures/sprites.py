"""RGBA sprites for effects and the on-screen stick."""

import numpy as np

from fields import fractal_noise, gradient, smoothstep, square

SIZE = 128
PIXEL = 2 / SIZE
X, Y = square(SIZE)
RADIUS = np.hypot(X, Y)


def white(alpha: np.ndarray) -> np.ndarray:
    return np.dstack([np.ones((SIZE, SIZE, 3)), alpha])


def inside(radius: float) -> np.ndarray:
    return smoothstep(radius + PIXEL, radius - PIXEL, RADIUS)


def rays(rng: np.random.Generator, count: int, length: float, width: float) -> np.ndarray:
    """Tapering spikes around the centre, brightest along their spines."""
    total = np.zeros_like(RADIUS)
    for angle in (np.arange(count) + rng.uniform(-0.2, 0.2, count) + rng.random()) * 2 * np.pi / count:
        along = X * np.cos(angle) + Y * np.sin(angle)
        across = Y * np.cos(angle) - X * np.sin(angle)
        taper = np.clip(1 - along / (length * rng.uniform(0.72, 1)), 0, 1) * (along > 0)
        total = np.maximum(total, taper**0.6 * np.exp(-((across / (width * taper + 0.008)) ** 2)))
    return total


def flash() -> np.ndarray:
    rng = np.random.default_rng(3)
    star = np.maximum(rays(rng, 6, 1.0, 0.19), 0.8 * rays(rng, 11, 0.68, 0.08))
    heat = 0.75 * star * (1 + 0.1 * fractal_noise(rng, SIZE, 4, 2)) + 0.6 * np.exp(-((RADIUS / 0.33) ** 2))
    colour = gradient(heat, {0.15: (255, 122, 26), 0.5: (255, 200, 80), 0.9: (255, 253, 235)})
    return np.dstack([colour, smoothstep(0.02, 0.5, heat) * smoothstep(0.99, 0.9, RADIUS)])


def impact() -> np.ndarray:
    rng = np.random.default_rng(5)
    noise = fractal_noise(rng, SIZE, 4, 3)
    ragged = RADIUS * (1 + 0.09 * noise)
    crater = smoothstep(0.44, 0.38, ragged)
    cracks = rays(rng, 8, 0.95, 0.035)
    soot = 0.6 * smoothstep(0.9, 0.25, ragged)
    chips = gradient(ragged, {0.19: (12, 12, 14), 0.25: (70, 70, 74), 0.36: (122, 120, 118), 0.44: (46, 46, 50)})
    alpha = 1 - (1 - crater) * (1 - cracks) * (1 - soot)
    return np.dstack([chips * (1 - 0.6 * cracks[..., None]), alpha * smoothstep(0.99, 0.9, RADIUS)])


def scorch() -> np.ndarray:
    rng = np.random.default_rng(11)
    noise = fractal_noise(rng, SIZE, 4, 3)
    core = smoothstep(0.78, 0.25, RADIUS * (1 + 0.13 * noise))
    streaks = np.maximum(rays(rng, 13, 1.15, 0.15), rays(rng, 23, 1.0, 0.06)) * np.clip(0.9 + 0.15 * noise, 0, 1)
    alpha = 0.96 * (1 - (1 - core) * (1 - streaks))
    colour = gradient(RADIUS + 0.08 * noise, {0.1: (8, 8, 9), 0.8: (28, 24, 22)})
    return np.dstack([colour, alpha * smoothstep(0.99, 0.85, RADIUS)])


def puff() -> np.ndarray:
    noise = fractal_noise(np.random.default_rng(7), SIZE, 7, 3)
    alpha = smoothstep(0.98, 0.1, RADIUS) * (1 + 0.12 * noise * smoothstep(0, 0.6, RADIUS))
    # Fyrox's particle shader ignores alpha and takes its mask from red, decoded as sRGB.
    return np.dstack([alpha ** (1 / 2.2)] * 3 + [alpha])


def disc() -> np.ndarray:
    return white(inside(0.96))


def ring() -> np.ndarray:
    return white(inside(0.96) - inside(0.88))
