"""Things to collect, centred on their origins. Each reads from any side, so it can spin."""

import math

from finishes import ACCENT, FRAME, SHELL, Finish
from prop import Pair, Prop

BRASS = Finish("Brass", "F5BE3C", 0.4, 0.1)
HEALING = Finish("Healing", "2FC85A", 0.45, glow=0.25)
CHARGE = Finish("Charge", "FFD630", 0.45, glow=0.4)
LENS = Finish("Lens", "FFD95A", 0.3, glow=0.8)


def ammunition(clip: Prop) -> None:
    """Three oversized rounds in a clip."""
    for x in (-14, 0, 14):
        axis = (x, 0, 0)
        case = [(-22.5, 6.2), (-20.5, 6.2), (-20, 5), (-18.5, 5), (-18, 6.2), (3, 6), (6.5, 4.4), (9, 4.4)]
        clip.lathe(BRASS, "y", case, axis)
        clip.lathe(ACCENT, "y", [(9, 4), (14, 3.8), (19, 2.4), (22.5, 0.5)], axis)
    clip.box(FRAME, (-7.6, 7.6), (-15, -5), 45, 1.8)
    clip.box(SHELL, (-7.9, 7.9), (-11.4, -8.6), 34, 0.3)


def cross(reach: float, half_width: float) -> list[Pair]:
    arm = [(half_width, -half_width), (reach, -half_width), (reach, half_width)]
    half = arm + [(-y, x) for x, y in arm]
    return half + [(-x, -y) for x, y in half]


def health(kit: Prop) -> None:
    kit.panel(SHELL, cross(22.5, 9), (-4, 4), 1.4)
    kit.panel(HEALING, cross(20, 6.6), (-7, 7), 1.6)


def battery(cell: Prop) -> None:
    cell.box(FRAME, (-8, 8), (-18, 15), 26, 2.5)
    cell.box(ACCENT, (-9, 9), (11, 18), 28, 2)
    cell.box(SHELL, (-9, 9), (-22.5, -17), 28, 2)
    cell.rod(SHELL, "y", (17, 22.5), 5, bevel=0.9)
    bolt = [(4.5, 9.6), (-7.6, -5), (-1.2, -5), (-4.5, -15.8), (7.6, -1), (1.2, -1)]
    # Two plates, so that the bolt is not mirrored from behind.
    for side in (-1, 1):
        cell.panel(CHARGE, [(side * x, y) for x, y in bolt], (side * 7, side * 9))
    for y in (-13, -5.5, 2):
        cell.box(CHARGE, (-3.6, 3.6), (y, y + 5.5), 27, 0.3)


def headlight(lamp: Prop) -> None:
    """A lamp with rays, shining toward +Z, on a head strap."""
    strap = [(-3.4, 12.4), (-3.4, 14.2), (3.4, 14.2), (3.4, 12.4)]
    lamp.lathe(ACCENT, "y", strap, (0, 0, -7), 16, hollow=True)
    lamp.box(FRAME, (-22.5, -18), (-4.6, 4.6), 11, 1)
    lamp.box(FRAME, (4, 8), (-5.5, 5.5), 17, 1.2)
    lamp.lathe(SHELL, "z", [(6, 6), (9, 9.6), (16, 12)], sides=16)
    lamp.rod(FRAME, "z", (15, 20), 13, bevel=1, sides=16)
    lamp.lathe(LENS, "z", [(19, 10.6), (20.6, 10.4), (22, 7), (22.5, 2.5)], sides=16)
    for step in range(8):
        cos, sin = math.cos(step * math.tau / 8), math.sin(step * math.tau / 8)
        ray = [(15.5, -1.1), (22.5, -2), (22.5, 2), (15.5, 1.1)]
        lamp.panel(LENS, [(out * cos - side * sin, out * sin + side * cos) for out, side in ray], (16.5, 19))
