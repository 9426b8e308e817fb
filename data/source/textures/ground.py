"""Ground tiles, four metres square. Large features are kept faint, as they are what shows a tile repeating."""

import numpy as np
from scipy import spatial

from fields import fractal_noise, gradient, smoothstep

SIZE = 256
Y, X = np.mgrid[:SIZE, :SIZE] + 0.5

Colour = tuple[int, int, int]


def blend(image: np.ndarray, colour: np.ndarray, opacity: np.ndarray) -> np.ndarray:
    return image + (colour - image) * opacity[..., None]


def scatter(
    rng: np.random.Generator, image: np.ndarray, colours: list[Colour], count: int, length: float, width: float
) -> np.ndarray:
    """Strews pointed leaves, which wrap around the edges."""
    image = image.copy()
    offsets = np.arange(-int(1.3 * length) - 1, int(1.3 * length) + 2)
    x, y = np.meshgrid(offsets, offsets)
    for _ in range(count):
        angle, size = rng.uniform(0, np.pi), rng.uniform(0.7, 1.3)
        along, across = x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)
        opacity = np.clip(width * size * (1 - (along / (length * size)) ** 2) - abs(across) + 0.3, 0, 1)
        area = np.ix_((offsets + rng.integers(SIZE)) % SIZE, (offsets + rng.integers(SIZE)) % SIZE)
        image[area] = blend(image[area], np.array(colours[rng.integers(len(colours))]) / 255, 0.7 * opacity)
    return image


def cells(rng: np.random.Generator, across: int, jitter: float, warp: float) -> tuple[np.ndarray, np.ndarray]:
    """Wrapping Voronoi cells: a random value for each, and the distance in pixels from its rounded edge."""
    rows, columns = np.mgrid[:across, :across]
    seeds = np.dstack([columns + 0.5 * (rows % 2), rows]).reshape(-1, 2)
    seeds = (seeds + rng.uniform(-jitter, jitter, seeds.shape)) * SIZE / across % SIZE
    pixels = np.dstack([axis + warp * fractal_noise(rng, SIZE, 8, 2) for axis in (X, Y)]) % SIZE
    distances, nearest = spatial.cKDTree(seeds, boxsize=SIZE).query(pixels, 4)
    gaps = (distances[..., 1:] - distances[..., :1]) / 2
    return rng.uniform(-1, 1, len(seeds))[nearest[..., 0]], -np.log(np.exp(-gaps).sum(axis=-1))


def grass() -> np.ndarray:
    rng = np.random.default_rng(21)
    turf = gradient(fractal_noise(rng, SIZE, 11, 4), {-3: (98, 154, 66), 0: (111, 167, 71), 3: (127, 178, 77)})
    return scatter(rng, turf, [(94, 151, 63), (104, 162, 67), (130, 183, 82)], 2200, 4, 0.9)


def forest() -> np.ndarray:
    rng = np.random.default_rng(22)
    soil = gradient(fractal_noise(rng, SIZE, 9, 4), {-2.5: (86, 78, 52), 0: (76, 90, 51), 2.5: (70, 104, 54)})
    needles = scatter(rng, soil, [(62, 72, 44), (98, 90, 56)], 900, 6, 0.6)
    return scatter(rng, needles, [(112, 94, 56), (88, 112, 58), (98, 80, 50), (66, 94, 50)], 650, 4.5, 2)


def sand() -> np.ndarray:
    rng = np.random.default_rng(23)
    phase = 2 * np.pi * (11 * Y + 2 * X) / SIZE + 1.5 * fractal_noise(rng, SIZE, 19, 1)
    # The second harmonic steepens each ripple's lee side.
    ripples = (np.sin(phase) + 0.35 * np.sin(2 * phase)) * (1 + 0.25 * fractal_noise(rng, SIZE, 14, 1))
    height = ripples + 0.25 * fractal_noise(rng, SIZE, 14, 2) + 0.22 * rng.normal(size=X.shape)
    return gradient(height, {-2.5: (207, 176, 122), 0: (224, 196, 142), 2.5: (237, 213, 162)})


def stone() -> np.ndarray:
    rng = np.random.default_rng(24)
    slab, edge = cells(rng, 4, 0.45, 2)
    facet, _ = cells(rng, 10, 0.5, 1)
    cracks = smoothstep(1.4, -0.3, edge) * smoothstep(-1.2, 0.8, fractal_noise(rng, SIZE, 12, 2))
    shade = 0.5 * slab + 0.5 * facet + 0.35 * fractal_noise(rng, SIZE, 5, 4) - 2 * cracks
    return gradient(shade, {-3: (108, 111, 119), 0: (137, 140, 146), 3: (164, 165, 167)})


def path() -> np.ndarray:
    rng = np.random.default_rng(25)
    earth = gradient(fractal_noise(rng, SIZE, 7, 4), {-3: (150, 125, 92), 3: (176, 151, 113)})
    earth = scatter(rng, earth, [(144, 122, 92), (182, 164, 134)], 500, 1.8, 1.2)
    tone, edge = cells(rng, 12, 0.33, 0.6)
    # The darkest cells are left as bare earth, and the next darkest are half buried.
    rise = (edge - 1 - 2.5 * smoothstep(0, -0.6, tone)) - 99 * (tone < -0.55)
    cobbles = gradient(tone + 0.15 * fractal_noise(rng, SIZE, 2, 2), {-0.6: (166, 152, 130), 1: (186, 176, 158)})
    bedded = earth * (1 - 0.09 * smoothstep(-2, 0, rise))[..., None]
    return blend(bedded, cobbles, smoothstep(-0.3, 1, rise))
