"""Melee weapons rise along +Y from the middle of the right fist and strike toward +Z."""

from finishes import ACCENT, FRAME, RUBBER, SHELL, STEEL
from prop import Pair, Point, Prop


def ribbed_grip(weapon: Prop, y: Pair, ribs: int) -> None:
    start, end = y
    steps = 2 * ribs
    weapon.lathe(RUBBER, "y", [(start + (end - start) * i / steps, 1.55 + 0.2 * (i % 2)) for i in range(steps + 1)])
    weapon.rod(ACCENT, "y", (end - 0.2, end + 1.4), 2.0, bevel=0.35)
    weapon.lathe(FRAME, "y", [(start - 3.6, 1.4), (start - 2.7, 2.5), (start - 1.4, 2.5), (start + 0.2, 1.7)], sides=8)


def blade_section(y: float, half_width: float, half_thickness: float) -> list[Point]:
    flat = 0.52 * half_width
    right = [(half_thickness, y, flat), (half_thickness, y, -flat), (0, y, -half_width)]
    return right + [(-x, y, -z) for x, _, z in right]


def symmetric(half: list[Pair]) -> list[Pair]:
    return half + [(-z, y) for z, y in reversed(half)]


def sword(weapon: Prop) -> None:
    ribbed_grip(weapon, (-9, 5), 7)
    weapon.plate(FRAME, symmetric([(2.4, 6.2), (8.4, 7.2), (11.4, 11.6), (10.2, 12), (7.4, 9.6), (3, 9.4)]), 2.6, 0.45)
    weapon.plate(SHELL, symmetric([(2, 5.9), (4.3, 8.4), (3.8, 13), (1.2, 17.5)]), 3.4, 0.6)
    weapon.rod(ACCENT, "x", (-2, 2), 1.5, (0, 10.4, 0), 0.3)
    sections = [(10, 2.8, 0.7), (20, 2.8, 0.7), (22.5, 3.9, 0.7), (80, 3.1, 0.55), (89, 2, 0.4), (95, 0, 0)]
    weapon.loft(STEEL, [blade_section(*section) for section in sections])
    weapon.plate(SHELL, symmetric([(1.4, 14), (1.9, 23), (1.5, 79), (0.4, 85)]), 1.7, 0.2)
    weapon.plate(ACCENT, symmetric([(0.55, 16), (0.55, 66), (0.1, 70)]), 1.85)
    weapon.markers.update(BladeBase=(0, 12, 0), BladeTip=(0, 95, 0))


def axe(weapon: Prop) -> None:
    ribbed_grip(weapon, (-9, 10), 8)
    weapon.rod(FRAME, "y", (10, 70), 1.5)
    weapon.plate(SHELL, [(-2, 17), (2, 14), (2, 44), (2.8, 48), (2.8, 55), (-2, 55)], 3.5, 0.7)
    for y in (38, 41.5):
        weapon.plate(ACCENT, [(-2.15, y + 1.4), (2.15, y), (2.15, y + 1.8), (-2.15, y + 3.2)], 3.7, 0.15)
    # The bearded head thins in three bands: cheek, stripe and edge.
    eye = [(2, 68.5), (2.4, 66), (2.5, 63.5), (2.4, 61), (2, 58.5)]
    neck = [(8, 69.2), (8.4, 66), (8.5, 63), (8.2, 60), (7.6, 57.2)]
    cheek = [(14, 72.2), (15.4, 66.5), (15.4, 61), (14, 55.5), (11.2, 50)]
    stripe = [(15.4, 73), (17, 66.7), (17, 60.7), (15.4, 54.7), (12, 48.4)]
    edge = [(18.6, 75), (20.6, 67.2), (20.6, 60), (18.6, 52.8), (13.6, 45)]

    def band(arc: list[Pair], half_thickness: float) -> list[Point]:
        return [(half_thickness, y, z) for z, y in arc] + [(-half_thickness, y, z) for z, y in reversed(arc)]

    weapon.loft(SHELL, [band(eye, 1.8), band(neck, 1.3), band(cheek, 0.9)])
    weapon.loft(ACCENT, [band(cheek, 0.9), band(stripe, 0.75)])
    weapon.loft(STEEL, [band(stripe, 0.75), band(edge, 0)])
    weapon.plate(FRAME, [(-3.2, 57), (-1.6, 54.5), (3.4, 54.5), (4.8, 59), (4.8, 68.5), (3, 71), (-3.2, 71)], 4.8, 0.7)
    weapon.plate(STEEL, [(-3, 60.5), (-7, 61.8), (-12.5, 60.5), (-8, 66), (-3, 67.5)], 2, 0.3)
    for y in (60, 66.5):
        weapon.rod(ACCENT, "x", (-2.7, 2.7), 1.1, (0, y, 0.7), 0.25)
    weapon.markers.update(BladeBase=(0, 45, 13.6), BladeTip=(0, 75, 18.6))


def hammer(weapon: Prop) -> None:
    head = (0, 77, 0)
    ribbed_grip(weapon, (-11, 12), 9)
    weapon.rod(FRAME, "y", (12, 72), 1.55)
    weapon.rod(SHELL, "y", (19, 56), 2.1, bevel=0.5, sides=8)
    for y in (48, 51.5):
        weapon.rod(ACCENT, "y", (y, y + 1.8), 2.25, sides=8)
    weapon.plate(FRAME, symmetric([(2, 59), (2.6, 66), (5.5, 71.5)]), 4.6, 0.7)
    weapon.rod(FRAME, "z", (-11, 11), 5.6, head, sides=8)
    weapon.plate(SHELL, symmetric([(4.5, 69.4), (7.6, 71), (7.6, 83), (4.5, 85)]), 12.4, 1.4)
    weapon.rod(ACCENT, "z", (8.4, 11), 7.2, head, 0.5, sides=8)
    weapon.lathe(STEEL, "z", [(11, 6.4), (12, 7.8), (15, 7.8), (16.4, 6.2)], head, sides=8)
    weapon.rod(ACCENT, "z", (-10.4, -8.4), 6.4, head, 0.5, sides=8)
    weapon.lathe(STEEL, "z", [(-15.5, 3), (-12, 6), (-10.4, 6)], head, sides=8)
    weapon.rod(FRAME, "x", (-6.6, 6.6), 3.7, head, 0.4, sides=16)
    weapon.rod(ACCENT, "x", (-7, 7), 2, head, 0.4, sides=16)
    weapon.markers.update(BladeBase=(0, 62, 0), BladeTip=(0, 77, 16.4))
