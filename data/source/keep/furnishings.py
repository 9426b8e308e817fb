"""Banners, torches, and what stands about."""

import camp
import farm
from castle import GATE_Z, KEEP_Z, PORTCULLIS_Z
from finishes import ACCENT
from palette import BARK, DARK_STONE, FLAME, LIMESTONE, SAND, WOOD
from piece import Piece, circle
from stage import firelight, model, place, stand_in


def banner(cloth: Piece) -> None:
    """Hangs from y = 0, in front of a wall at z = 0."""
    cloth.block(BARK, (-0.72, 0.72), (0, 0.09), (0, 0.14))
    cloth.panel(ACCENT, [(-0.58, 0), (-0.58, -2.6), (0, -2.2), (0.58, -2.6), (0.58, 0)], (0.06, 0.09))
    left = [(-0.3, -0.55), (-0.3, -0.9), (-0.2, -1), (-0.25, -1.65)]
    notches = [(0.17, -0.55), (0.17, -0.7), (0.07, -0.7), (0.07, -0.55)]
    tower = left + [(-x, y) for x, y in reversed(left)] + notches + [(-x, y) for x, y in reversed(notches)]
    cloth.face(LIMESTONE, [(x, y, 0.11) for x, y in tower])


def torch(sconce: Piece) -> None:
    """On a wall at z = 0."""
    sconce.block(DARK_STONE, (-0.05, 0.05), (-0.3, -0.2), (0, 0.3))
    with sconce.placed((0, 0, 0.3)):
        sconce.lathe(BARK, "y", [(-0.6, 0.035), (-0.1, 0.06)], sides=5)
        sconce.lathe(DARK_STONE, "y", [(-0.14, 0.07), (0.04, 0.16)], sides=6)
        sconce.loft(FLAME, [circle(y, [r] * 5, 2 * y) for y, r in ((0.03, 0.09), (0.17, 0.15), (0.55, 0))])


def barrel(cask: Piece) -> None:
    profile = [(0, 0.34), (0.2, 0.4), (0.28, 0.415), (0.67, 0.415), (0.75, 0.4), (0.95, 0.34)]
    cask.banded([WOOD, DARK_STONE, WOOD, DARK_STONE, WOOD], [circle(y, [r] * 9) for y, r in profile])


def hay_cart(wagon: Piece) -> None:
    wagon.block(BARK, (-0.66, 0.66), (0.5, 0.62), (-1.3, 1.3))
    wagon.lump(SAND, (0, 0.9, 0), (0.66, 0.45, 1.3), 24)
    for side in (-1, 1):
        for y in 0.66, 0.9:
            wagon.block(WOOD, (0.62 * side, 0.68 * side), (y, y + 0.18), (-1.3, 1.3))
        for z in -0.8, 0.8:
            wagon.block(BARK, (0.67 * side, 0.73 * side), (0.4, 1.15), (z - 0.05, z + 0.05))
            wagon.rod(WOOD, "x", (0.74 * side, 0.82 * side), 0.45, (0, 0.43, z), sides=10)
            wagon.rod(DARK_STONE, "x", (0.8 * side, 0.87 * side), 0.1, (0, 0.43, z), sides=5)


def build() -> None:
    place("Well", model(farm.well), (-10.4, 0, -18.6), 120)
    stand_in(place("Cart", model(hay_cart), (9.6, 0, -6), 55), (-0.85, 0.85), (0, 1.25), (-1.3, 1.3))
    # Low, and away from the wall, so that it is no way past the portcullis.
    place("Tent-convcol", model(camp.tent), (-8, 0, 0.8), 110, 0.8)
    for i, (x, z, turn) in enumerate(((-3.6, -17, 90), (3.6, -17, -90)), 1):
        place(f"Fence{i}", model(farm.fence), (x, 0, z), turn)
    for i, (x, z) in enumerate(((12.2, -1.6), (12.3, -0.7), (11.5, -1.1), (-8.3, 8.4), (8.3, 8.4)), 1):
        place(f"Barrel{i}-convcol", model(barrel), (x, 0, z), 40 * i)

    front, cross = GATE_Z - 1.5, PORTCULLIS_Z - 0.75
    hangings = [(-8.8, 4.3, front, 180), (8.8, 4.3, front, 180), (-5.6, 4.3, cross, 180), (5.6, 4.3, cross, 180)]
    hangings += [(-3.2, 5.4, KEEP_Z, 180), (3.2, 5.4, KEEP_Z, 180), (-9, 4.2, 16, 90), (9, 4.2, 16, -90)]
    for i, (x, y, z, turn) in enumerate(hangings, 1):
        place(f"Banner{i}-nocol", model(banner), (x, y, z), turn)

    sconces = [(-4.3, -13.23), (4.3, -13.23), (2.7, PORTCULLIS_Z - 1), (6.75, 31.25)]
    for i, (x, z) in enumerate(sconces, 1):
        firelight(f"TorchLight{i}", (0, 0.35, 0.6), place(f"Torch{i}-nocol", model(torch), (x, 2.7, z), 180))
