"""The jetpack and the practice target."""

from finishes import ACCENT, FRAME, RUBBER, SHELL, STEEL
from prop import Pair, Prop


def mirrored(half: list[Pair]) -> list[Pair]:
    return half + [(-x, y) for x, y in reversed(half)]


def thruster(pack: Prop, side: int, marker: str) -> None:
    x, z, mouth = side * 12.2, -9.5, -23.5
    axis = (x, 0, z)
    pack.lathe(SHELL, "y", [(-11, 5.4), (-9.6, 6.6), (11, 6.6), (14.6, 6), (17.6, 4.6)], axis, 16)
    pack.lathe(ACCENT, "y", [(17.5, 4.4), (19.8, 3.2), (21.2, 1.4)], axis, 16)
    pack.rod(ACCENT, "y", (5.6, 9), 6.8, axis, sides=16)
    pack.rod(FRAME, "y", (-7.4, -4.6), 7, axis, 0.4, 16)
    pack.lathe(STEEL, "y", [(-15.5, 2.8), (-13.6, 2.8), (-13, 4.2), (-10.8, 4.6)], axis)
    bell = [(-15, 3.1), (-18, 4.7), (-22.6, 5.7), (mouth, 5.5), (mouth, 4.9), (-18, 3.6)]
    pack.lathe(FRAME, "y", bell, axis, 16)
    pack.rod(ACCENT, "y", (-18.8, -17.9), 3.3, axis)
    fin = [(18, 3), (21, -4), (21, -13), (17.6, -9)]
    pack.panel(FRAME, [(side * across, y) for across, y in fin], (z - 0.7, z + 0.7), 0.35)
    pack.markers[marker] = (x, mouth, z)


def jetpack(pack: Prop) -> None:
    """The origin touches the wearer's back, who faces +Z."""
    pack.panel(RUBBER, mirrored([(7, -17), (11, -10), (13, 12), (9, 18)]), (-2.6, 0), 0.8)
    pack.panel(FRAME, mirrored([(5, -15), (9, -9), (9, 13), (5, 19.5)]), (-13, -2), 1)
    pack.plate(SHELL, [(-11, -12), (-15, -10), (-18, -3), (-18, 9), (-14.5, 17), (-11, 17.5)], 11.4, 1.2)
    pack.rod(FRAME, "z", (-18.7, -17), 3.5, (0, 4.8, 0), 0.4, 16)
    pack.rod(ACCENT, "z", (-19.2, -17), 2.3, (0, 4.8, 0), 0.4, 16)
    for y in (-2, -0.4):
        pack.box(RUBBER, (-18.15, -17), (y, y + 0.8), 6.6)
    pack.box(ACCENT, (-11, -5), (-17, -14), 6, 0.6)
    thruster(pack, 1, "LeftNozzle")
    thruster(pack, -1, "RightNozzle")


def target(disc: Prop) -> None:
    sides = 40
    rim = [(-3, 36.5), (-3, 39), (-2, 40), (2, 40), (3, 39), (3, 36.5), (2.2, 35.7), (-2.2, 35.7)]
    disc.lathe(FRAME, "z", rim, sides=sides, hollow=True)
    rings = [(SHELL, 36, 28), (ACCENT, 28, 21), (SHELL, 21, 14), (FRAME, 14, 12.6), (SHELL, 12.6, 6.5)]
    for finish, outer, inner in rings:
        disc.lathe(finish, "z", [(-2.3, inner), (-2.3, outer), (2.3, outer), (2.3, inner)], sides=sides, hollow=True)
    disc.rod(ACCENT, "z", (-3, 3), 6.6, bevel=0.6, sides=sides)
