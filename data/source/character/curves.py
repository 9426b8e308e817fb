"""Interpolation shared by the shapes and the clips."""

from typing import Sequence, TypeVar

import numpy as np

Value = TypeVar("Value", float, np.ndarray)


class Spline:
    """A smooth curve through rows of values that never overshoots them, so equal rows hold still."""

    def __init__(self, knots: Sequence[float], rows: Sequence, ease_ends: bool = False) -> None:
        self.knots = np.array(knots, dtype=float)
        self.rows = np.array(rows, dtype=float).reshape(len(knots), -1)
        chords = np.diff(self.rows, axis=0) / np.diff(self.knots)[:, None]
        self.slopes = np.zeros_like(self.rows)
        product = chords[:-1] * chords[1:]
        np.divide(2 * product, chords[:-1] + chords[1:], out=self.slopes[1:-1], where=product > 0)
        if not ease_ends:
            self.slopes[0], self.slopes[-1] = chords[0], chords[-1]

    def __call__(self, at: float) -> np.ndarray:
        i = min(max(int(np.searchsorted(self.knots, at)) - 1, 0), len(self.knots) - 2)
        span = self.knots[i + 1] - self.knots[i]
        t = clamp((at - self.knots[i]) / span)
        return hermite(self.rows[i], self.slopes[i] * span, self.rows[i + 1], self.slopes[i + 1] * span, t)


def hermite(start: Value, start_slope: Value, end: Value, end_slope: Value, t: float) -> Value:
    return start + (end - start) * t * t * (3 - 2 * t) + t * (1 - t) * (start_slope * (1 - t) - end_slope * t)


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return min(max(value, low), high)


def smoothstep(start: float, end: float, value: float) -> float:
    t = clamp((value - start) / (end - start))
    return t * t * (3 - 2 * t)


def wave(phase: float, peak: float = 0.0, cycles: int = 1) -> float:
    """A cosine over a loop's phase that is 1 at `peak`."""
    return float(np.cos(2 * np.pi * cycles * (phase - peak)))
