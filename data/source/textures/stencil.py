"""White shapes with a dark outline, which read on any background. Units are pixels, with y down."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

Pair = tuple[float, float]

HEIGHT = 64
OVERSAMPLE = 4
OUTLINE_WIDTH, OUTLINE_SHADE, OUTLINE_ALPHA = 1.75, 0.07, 0.9


class Stencil:
    def __init__(self, width: int = HEIGHT) -> None:
        self._image = Image.new("1", (width * OVERSAMPLE, HEIGHT * OVERSAMPLE))
        self._draw = ImageDraw.Draw(self._image)

    def polygon(self, *points: Pair, cut: bool = False) -> None:
        self._draw.polygon(_fine(points), fill=not cut)

    def box(self, x: Pair, y: Pair, radius: float = 0, cut: bool = False) -> None:
        self._draw.rounded_rectangle(_fine(list(zip(x, y))), round(radius * OVERSAMPLE), fill=not cut)

    def disc(self, x: float, y: float, radius: float, cut: bool = False) -> None:
        self._draw.ellipse(_fine([(x - radius, y - radius), (x + radius, y + radius)]), fill=not cut)

    def line(self, width: float, *points: Pair, cut: bool = False) -> None:
        self._draw.line(_fine(points), fill=not cut, width=round(width * OVERSAMPLE), joint="curve")

    def outlined(self) -> np.ndarray:
        shape = np.array(self._image)
        fill = _coverage(shape)
        outline = _coverage(ndimage.distance_transform_edt(~shape) <= OUTLINE_WIDTH * OVERSAMPLE) - fill
        alpha = fill + OUTLINE_ALPHA * outline
        # Clear pixels are dark too, so that filtering adds no pale fringe.
        shade = OUTLINE_SHADE + (1 - OUTLINE_SHADE) * fill / np.maximum(alpha, 1e-6)
        return np.dstack([shade] * 3 + [alpha])


def _fine(points: Sequence[Pair]) -> list[Pair]:
    return [(round(x * OVERSAMPLE), round(y * OVERSAMPLE)) for x, y in points]


def _coverage(mask: np.ndarray) -> np.ndarray:
    return mask.reshape(HEIGHT, OVERSAMPLE, -1, OVERSAMPLE).mean(axis=(1, 3))
