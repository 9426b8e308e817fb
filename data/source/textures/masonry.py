"""Coursed stone, four metres square. Nothing in it is lit from one side, so it serves for floors as well as walls."""

import numpy as np

from fields import fractal_noise, gradient, smoothstep
from ground import blend

SIZE = 512
COURSES = 8
COURSE = SIZE // COURSES


def _joints(rng: np.random.Generator, course: int) -> np.ndarray:
    """Four blocks to a course. Each joint strays too little to line up with one above or below."""
    return (np.arange(4) + 0.25 + 0.5 * (course % 2) + rng.uniform(-0.17, 0.17, 4)) * SIZE / 4


def _blocks(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """A random value for each block, and the distance in pixels from its rounded edge."""
    x, y = np.arange(SIZE) + 0.5, np.arange(COURSE)[:, None] + 0.5
    tones, edges = [], []
    for course in range(COURSES):
        past = (x[:, None] - _joints(rng, course)) % SIZE
        gaps = np.broadcast_arrays(past.min(axis=1), SIZE - past.max(axis=1), y, COURSE - y)
        edges.append(-2 * np.log(np.exp(-np.array(gaps) / 2).sum(axis=0)))
        tones.append(np.tile(rng.uniform(-1, 1, 4)[past.argmin(axis=1)], (COURSE, 1)))
    return np.vstack(tones), np.vstack(edges)


def ashlar() -> np.ndarray:
    rng = np.random.default_rng(26)
    tone, edge = _blocks(rng)
    chips = 3.5 * smoothstep(0.7, 2.4, fractal_noise(rng, SIZE, 5, 2))
    edge = edge - chips + 0.3 * fractal_noise(rng, SIZE, 2, 1)
    pits = smoothstep(2.3, 3.2, fractal_noise(rng, SIZE, 1.4, 1))
    shade = 0.95 * tone + 0.3 * fractal_noise(rng, SIZE, 12, 4) - 0.9 * pits - 0.7 * smoothstep(7, 0, edge)
    stone = gradient(shade, {-3: (196, 178, 146), 0: (226, 212, 182), 2: (240, 230, 206)})
    wall = blend(stone, np.array((166, 150, 122)) / 255, smoothstep(2.2, 0.4, edge))
    # Moss starts in the joints and spreads from them where it is damp, but not far, as a blot would show the repeat.
    damp, tufts = fractal_noise(rng, SIZE, 17, 2), fractal_noise(rng, SIZE, 2.2, 2)
    growth = np.tanh(damp) - 0.4 - 0.11 * np.maximum(edge, 0) + 0.25 * tufts
    moss = gradient(tufts, {-2: (122, 148, 80), 2: (156, 176, 100)})
    return blend(wall, moss, 0.7 * smoothstep(-0.15, 0.4, growth))
