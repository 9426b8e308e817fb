"""Things to open, press, carry and read. A `Handle` is the part that the game moves."""

import math

from finishes import ACCENT, FRAME, RUBBER, SHELL, STEEL, Finish
from prop import Pair, Point, Prop

# The scenery's woods, and a shade between them that tells planks apart.
WOOD = Finish("Wood", "CFA26A", 0.9)
WORN_WOOD = Finish("WornWood", "B98B56", 0.9)
TIMBER = Finish("Timber", "654530", 0.9)
# Barely metallic, because metal with nothing to reflect draws dark.
GOLD = Finish("Gold", "FFC62E", 0.35, 0.1, glow=0.25)
BOARD = Finish("Board", "23262D", 1)


def square(half: float, y: float, chamfer: float = 0) -> list[Point]:
    """A level section about the Y axis."""
    side = [(half, chamfer - half), (half, half - chamfer)] if chamfer else [(half, half)]
    two_sides = side + [(-z, x) for x, z in side]
    return [(sign * x, y, sign * z) for sign in (1, -1) for x, z in two_sides]


def pillar(prop: Prop, finish: Finish, profile: list[Pair], chamfer: float) -> None:
    """Stacks (height, half width) squares with cut corners."""
    prop.loft(finish, [square(half, y, chamfer) for y, half in profile])


def door(leaf: Prop) -> None:
    """Hinged at -X. The ironwork goes right through, so both faces match."""
    for index, x in enumerate(range(-56, 57, 28)):
        groove = [(-14, -3), (-12.6, -4.5), (12.6, -4.5), (14, -3)]
        outline = groove + [(-across, -z) for across, z in groove]
        leaf.loft((WOOD, WORN_WOOD)[index % 2], [[(x + across, y, z) for across, z in outline] for y in (0, 240)])
    for y in (36, 204):
        strap = [(-69, -8), (44, -6), (50, -10), (64, 0), (50, 10), (44, 6), (-69, 8)]
        leaf.panel(FRAME, [(x, y + up) for x, up in strap], (-5.5, 5.5))
        leaf.rod(FRAME, "y", (y - 14, y + 14), 6, (-64, 0, 0), 1, sides=8)
        for x in (-44, -14, 16, 51):
            leaf.lathe(STEEL, "z", [(-6, 1.8), (-5.5, 2.8), (5.5, 2.8), (6, 1.8)], (x, y, 0), 4)
    leaf.box(FRAME, (-5.6, 5.6), (86, 128), 20, 1, x=55)
    leaf.rod(STEEL, "z", (-5.8, 5.8), 7.4, (55, 98, 0), sides=10)
    keyhole = [(2.6 * math.cos(a), 2 + 2.6 * math.sin(a)) for a in map(math.radians, range(-60, 241, 60))]
    leaf.panel(RUBBER, [(55 + x, 98 + y) for x, y in keyhole + [(-2.4, -4.8), (2.4, -4.8)]], (-6, 6))
    leaf.rod(STEEL, "z", (-11, 11), 2.4, (55, 117, 0), sides=8)
    for z in (-14, -9.6), (9.6, 14):
        leaf.box(ACCENT, z, (114, 120), 24, 1.2, x=47)


def lever(base: Prop) -> None:
    pillar(base, FRAME, [(0, 20), (7, 20), (11, 16.5)], 4)
    pillar(base, SHELL, [(10, 15.5), (72, 14)], 3.5)
    pillar(base, ACCENT, [(60, 14.8), (65, 14.7)], 3.6)
    pillar(base, FRAME, [(70, 15), (75, 20), (80, 20), (82, 18)], 4)
    base.box(RUBBER, (-14, 14), (81, 82.4), 10)
    # The cheeks that carry the axle
    for x in (-8, 8):
        base.plate(SHELL, [(-15, 81), (15, 81), (8, 90), (-8, 90)], 5, 0.8, x)

    handle = base.part("Handle", (0, 90, 0))
    handle.rod(FRAME, "x", (-5, 5), 7, (0, 90, 0), 1)
    handle.rod(STEEL, "x", (-12, 12), 2.8, (0, 90, 0), 0.6, sides=8)
    handle.rod(STEEL, "y", (94, 124), 2.2, sides=8)
    turns = [math.radians(angle) for angle in range(0, 181, 30)]
    handle.lathe(ACCENT, "y", [(128 - 7 * math.cos(a), 7 * math.sin(a)) for a in turns])


def button(base: Prop) -> None:
    pillar(base, FRAME, [(0, 15), (6, 15), (10, 11.5)], 3)
    pillar(base, SHELL, [(9, 10.5), (97, 9.5)], 2.5)
    pillar(base, ACCENT, [(84, 10.2), (89, 10.1)], 2.6)
    pillar(base, FRAME, [(94, 10), (100, 15), (107, 15), (108.5, 13.5)], 3)
    base.lathe(SHELL, "y", [(108, 13.2), (110, 12.4)], sides=16)

    handle = base.part("Handle", (0, 110, 0))
    handle.lathe(ACCENT, "y", [(110, 10.6), (115, 10.6), (116.4, 9), (117, 5)], sides=16)


def plate(base: Prop) -> None:
    # Lower than the pressed slab on its inside, so that the slab still shows.
    base.loft(FRAME, [square(half, y) for y, half in ((0, 70), (3, 66), (3, 62), (1, 61))])

    slab = base.part("Handle", (0, 0, 0))
    pillar(slab, SHELL, [(0, 60), (4.6, 60), (5.6, 58)], 2)
    slab.lathe(ACCENT, "y", [(5, 34), (5, 45), (6, 44), (6, 35)], sides=24, hollow=True)
    slab.lathe(ACCENT, "y", [(5, 19), (6, 18)], sides=24)


def key(blank: Prop) -> None:
    # Turned so that a flat of the bow, not a corner, is at the top.
    radius = 10.5 / math.cos(math.pi / 8)
    bow = [(-1.6, 5.4), (-2.8, 6.6), (-2.8, radius - 1.2), (-1.6, radius)]
    blank.lathe(GOLD, "z", bow + [(-z, out) for z, out in bow[::-1]], (0, 12, 0), 8, hollow=True)
    blank.rod(GOLD, "y", (-22.5, 2.5), 2.6, bevel=0.8, sides=8)
    blank.rod(ACCENT, "y", (-3, 0.4), 4, bevel=0.8, sides=8)
    bit = [(1, -20.5), (10.5, -20.5), (10.5, -16.5), (6.5, -16.5), (6.5, -13.5), (10.5, -13.5), (10.5, -9.5), (1, -9.5)]
    blank.panel(GOLD, bit, (-1.7, 1.7), 0.5)


def crate(box: Prop) -> None:
    box.box(TIMBER, (-21.5, 21.5), (-21.5, 21.5), 43)
    # Each slat goes right through, and so shows on two faces.
    for middle in (-12.6, 0, 12.6):
        slat = (middle - 5.9, middle + 5.9)
        box.box(WOOD, (-22.6, 22.6), slat, 38)
        box.box(WOOD, (-19, 19), slat, 45.2)
        box.box(WOOD, slat, (-22.6, 22.6), 38)
    edges = (-24.5, -18), (18, 24.5)
    for first in edges:
        for second in edges:
            box.box(WORN_WOOD, first, second, 38)
            box.box(WORN_WOOD, first, (-19, 19), 6.5, x=sum(second) / 2)
            box.box(WORN_WOOD, (-19, 19), first, 6.5, x=sum(second) / 2)
    brace = [(-19, -19), (-14.5, -19), (19, 14.5), (19, 19), (14.5, 19), (-19, -14.5)]
    box.panel(WORN_WOOD, brace, (-24, 24))
    box.plate(WORN_WOOD, brace, 48)
    corners = (-25, -16), (16, 25)
    for z in corners:
        for y in corners:
            for x in corners:
                box.box(ACCENT, z, y, 9, x=sum(x) / 2)


def sign(board: Prop) -> None:
    """The game writes on the face at z = 4, so the frame lies outside it."""
    board.box(BOARD, (0, 4), (110, 190), 160)
    board.box(WORN_WOOD, (-1, 1), (109, 191), 162)
    for side in (-1, 1):
        middle = 150 + 42 * side
        board.box(WOOD, (-1.5, 5), (middle - 2, middle + 2), 160)
        board.box(WOOD, (-1.5, 5), (110, 190), 4, x=82 * side)
        for y in (105.5, 189.5):
            board.box(ACCENT, (-2, 5.5), (y, y + 5), 5, 0.6, x=82 * side)
        board.box(TIMBER, (-10, -1), (0, 186), 9, 1, x=58 * side)
        board.box(FRAME, (-12, 1), (0, 12), 13, 1, x=58 * side)
