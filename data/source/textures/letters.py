"""The sign font's atlas: ASCII 32 to 95 in reading order, white on the colour of a board."""

import numpy as np

from glyphs import GLYPHS, Stroke

COLUMNS, ROWS = 16, 4
CELL_WIDTH, CELL_HEIGHT = 64, 128
STROKE_WIDTH = 11
# Opaque, because letters cut out by alpha vanish with distance.
BOARD = np.array([44, 52, 66]) / 255
# Pixel centres as x + iy, placed so that a capital is centred in its cell.
PIXELS = np.add.outer(1j * (np.arange(CELL_HEIGHT) - 28.5), np.arange(CELL_WIDTH) - 14.5)


def cell(strokes: list[Stroke]) -> np.ndarray:
    distance = np.full(PIXELS.shape, np.inf)
    for stroke in strokes:
        points = [complex(*point) for point in stroke]
        for start, end in zip(points, points[1:]):
            if start != end:
                along = np.clip(((PIXELS - start) / (end - start)).real, 0, 1)
                distance = np.minimum(distance, abs(PIXELS - start - along * (end - start)))
    return np.clip((STROKE_WIDTH / 2 - distance) / 1.5 + 0.5, 0, 1)


def atlas() -> np.ndarray:
    alpha = np.block([[cell(GLYPHS[chr(32 + row * COLUMNS + i)]) for i in range(COLUMNS)] for row in range(ROWS)])
    return np.dstack([BOARD + (1 - BOARD) * alpha[..., None], np.ones(alpha.shape)])
