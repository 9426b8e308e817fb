"""What appears round the crosshair in a fight."""

import numpy as np

from fields import smoothstep, square
from stencil import Stencil


def diagonals(inner: float, outer: float, width: float) -> np.ndarray:
    marker = Stencil()
    for x in (-1, 1):
        for y in (-1, 1):
            marker.line(width, *((32 + x * out, 32 + y * out) for out in (inner, outer)))
    return marker.outlined()


def hit() -> np.ndarray:
    return diagonals(12, 24, 4)


def kill() -> np.ndarray:
    return diagonals(0, 24, 9)


def lock_on() -> np.ndarray:
    """A dot in a broken diamond. The gaps are where the hit marker's strokes fall."""
    marker = Stencil()
    marker.disc(32, 32, 5.5)
    for x, y in (1, 0), (0, 1), (-1, 0), (0, -1):
        corner = [(17, -9), (26, 0), (17, 9)]
        marker.line(4.5, *((32 + x * out - y * side, 32 + y * out + x * side) for out, side in corner))
    return marker.outlined()


def damage_arc(size: int = 256) -> np.ndarray:
    """It points up. The game turns it about the image's centre."""
    x, y = square(size)
    radius, angle = np.hypot(x, y), np.degrees(np.abs(np.arctan2(x, y)))
    rim = 0.88 + np.clip(0.095 - 1.1 * np.abs(x), 0, 1)
    inward_fade = smoothstep(0.76, 0.85, radius)
    alpha = smoothstep(0.01, -0.01, radius - rim) * inward_fade * smoothstep(28, 20, angle)
    return np.dstack([np.ones((size, size, 3)), alpha])
