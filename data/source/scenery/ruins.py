"""What is left of a temple: pale stone, with moss where water lies."""

import math

from palette import BRONZE, LIMESTONE, MOSS, WORN_LIMESTONE
from piece import FOOT, Piece, circle
from prop import Pair, Point

FLUTES = 12


def fluted(y: float, radius: float) -> list[Point]:
    return circle(y, [radius, 0.9 * radius] * FLUTES)


def moss(stone: Piece, at: Point, radii: Point) -> None:
    stone.lump(MOSS, at, radii, 14)


def column_base(stone: Piece) -> None:
    stone.block(WORN_LIMESTONE, (-0.66, 0.66), (FOOT, 0.24), (-0.66, 0.66), 0.04)
    stone.lathe(LIMESTONE, "y", [(0.24, 0.57), (0.31, 0.64), (0.39, 0.62), (0.44, 0.54), (0.52, 0.55)])
    moss(stone, (0.44, 0.23, -0.42), (0.28, 0.11, 0.3))
    moss(stone, (-0.5, 0.22, 0.36), (0.21, 0.1, 0.34))


def drum(stone: Piece, y: Pair, mossy: bool = False) -> None:
    """One stone of a tapering shaft. Moss climbs its flutes by different amounts."""
    low, high = y
    wide, narrow = (0.52 - 0.014 * height for height in y)
    rings = [fluted(low, wide - 0.03), fluted(low + 0.03, wide)]
    if mossy:
        climbs = [max(0.0, math.sin(0.52 * i) + stone.rng.uniform(-0.3, 0.5)) for i in range(2 * FLUTES)]
        rings.append([(x, y + 0.02 + 0.3 * climb, z) for (x, y, z), climb in zip(rings[-1], climbs)])
    rings += [fluted(high - 0.03, narrow), fluted(high, narrow - 0.03)]
    stone.banded([WORN_LIMESTONE, *[MOSS] * mossy, LIMESTONE, WORN_LIMESTONE], rings)


def column(stone: Piece) -> None:
    column_base(stone)
    joints = [0.5, 1.7, 2.95, 4.15, 5.35]
    for i, span in enumerate(zip(joints, joints[1:])):
        with stone.placed(turn=stone.rng.uniform(-3, 3)):
            drum(stone, span, mossy=i == 0)
    stone.lathe(WORN_LIMESTONE, "y", [(5.33, 0.47), (5.38, 0.5), (5.44, 0.47)])
    stone.lathe(LIMESTONE, "y", [(5.42, 0.45), (5.55, 0.52), (5.68, 0.65), (5.75, 0.62)])
    stone.block(LIMESTONE, (-0.66, 0.66), (5.74, 6), (-0.66, 0.66), 0.04)
    moss(stone, (-0.42, 5.9, -0.45), (0.3, 0.13, 0.28))


def broken_column(stone: Piece) -> None:
    column_base(stone)
    drum(stone, (0.5, 1.4), mossy=True)
    fracture = [(x, y + 0.42 * x + stone.rng.uniform(-0.07, 0.07), z) for x, y, z in fluted(1.95, 0.49)]
    shaft = [fluted(1.4, 0.47), fluted(1.43, 0.5), fracture, [(0.05, 1.98, 0)] * len(fracture)]
    stone.banded([WORN_LIMESTONE, LIMESTONE, WORN_LIMESTONE], shaft)
    moss(stone, (-0.17, 1.89, 0.05), (0.26, 0.1, 0.3))
    stone.lump(LIMESTONE, (0.72, 0.06, 0.5), (0.22, 0.18, 0.26), 10)


def arch(stone: Piece) -> None:
    """A half circle of radius 2 springs from y = 3. The piers stand between x = 2 and 3 on either side."""
    for side in (-1, 1):
        stone.box(WORN_LIMESTONE, (-0.56, 0.56), (FOOT, 0.45), 1.12, 0.05, 2.5 * side)
        for course, y in enumerate(((0.45, 1.2), (1.2, 1.95), (1.95, 2.7))):
            finish = WORN_LIMESTONE if course == 1 + side else LIMESTONE
            stone.box(finish, (-0.5, 0.5), y, 1, 0.035, 2.5 * side)
        stone.box(WORN_LIMESTONE, (-0.58, 0.58), (2.7, 3), 1.16, 0.05, 2.5 * side)
        moss(stone, (2.7 * side, 0.42, 0.38 * side), (0.42, 0.17, 0.25))
        moss(stone, (2.35 * side, 2.98, -0.45 * side), (0.36, 0.12, 0.18))
    stones = 11
    for i in range(stones):
        key = i == stones // 2
        start, end, outer = math.pi * i / stones, math.pi * (i + 1) / stones, 3.25 if key else 2.85
        corners = ((2.02, start), (outer, start), (outer, end), (2.02, end))
        outline = [(radius * math.cos(angle), 3 + radius * math.sin(angle)) for radius, angle in corners]
        depth = 0.58 if key else 0.5
        stone.panel(WORN_LIMESTONE if key or i in (1, 8) else LIMESTONE, outline, (-depth, depth), 0.035)
    # The wall above has fallen away on one side. It is thinner than the ring, which hides its lower edge.
    courses = [(3, 2.4), (3.8, 2.25), (4.6, 1.6), (5.4, 0), (6.15, 0)]
    for course, ((low, inner), (high, _)) in enumerate(zip(courses, courses[1:])):
        for side, outer in (-1, 2.96), (1, (2.96, 2.96, 2.7, 1.5)[course]):
            stone.block(LIMESTONE, (inner * side, outer * side), (low, high), (-0.42, 0.42), 0.035)
    for x in (-3.1, -1.8), (-1.8, -0.55), (-0.55, 0.8):
        stone.block(WORN_LIMESTONE, x, (6.15, 6.5), (-0.6, 0.6), 0.05)
    stone.rod(BRONZE, "z", (-0.62, 0.62), 0.19, (0, 5.65, 0), 0.03, sides=8)
    moss(stone, (1.95, 5.42, 0), (0.7, 0.2, 0.52))
    moss(stone, (1.05, 6.16, 0), (0.5, 0.14, 0.5))
    moss(stone, (-2.3, 6.44, -0.3), (0.6, 0.13, 0.4))


def rubble(heap: Piece) -> None:
    heap.lump(MOSS, (0, -0.02, 0), (0.85, 0.11, 0.8), 24)
    for i, (x, z) in enumerate(((0, 0.05), (0.55, -0.25), (-0.5, -0.35), (-0.4, 0.5))):
        with heap.placed((x, 0.08 - 0.015 * i, z), 50 * i + 15, heap.about(9, 0.4), heap.rng.uniform(-9, 9)):
            heap.box((LIMESTONE, WORN_LIMESTONE)[i % 2], (-0.17, 0.17), (-0.18, 0.14), heap.about(0.52, 0.2), 0.035)
    for i in range(13):
        size = heap.about(0.15, 0.35)
        with heap.placed(turn=137.5 * i):
            at = (0, 0.04, heap.rng.uniform(0.45, 0.9))
            heap.lump((WORN_LIMESTONE, LIMESTONE)[i % 2], at, (1.2 * size, 0.85 * size, size), 9)


def statue(stone: Piece) -> None:
    """A guardian's head with its eyes shut, facing -Z."""

    def section(y: float, half_width: float, front: float, back: float) -> list[Point]:
        half = [(0.6, front), (1, 0.45 * front), (1, -0.5 * back), (0.55, -back)]
        return [(x * half_width, y, z) for x, z in half + [(-x, z) for x, z in reversed(half)]]

    def wedge(*levels: tuple[float, float, float]) -> list[list[Point]]:
        """A feature on the face's centre line, from (y, half width, reach) levels."""
        return [[(-w, y, 0.8), (-0.55 * w, y, z), (0.55 * w, y, z), (w, y, 0.8)] for y, w, z in levels]

    with stone.placed(turn=180):
        stone.block(WORN_LIMESTONE, (-1.35, 1.35), (FOOT, 0.35), (-1.2, 1.2), 0.07)
        head = [(0.35, 0.85, 0.65, 0.85), (0.6, 0.75, 0.55, 0.75), (0.72, 0.82, 0.95, 0.8), (1.5, 1.08, 0.95, 0.95)]
        head += [(2.0, 1.1, 0.95, 1), (2.3, 1.06, 0.82, 1), (2.9, 1.04, 0.92, 0.98)]
        stone.banded([WORN_LIMESTONE, WORN_LIMESTONE, LIMESTONE], [section(*level) for level in head])
        stone.loft(LIMESTONE, wedge((1.55, 0.3, 1.12), (1.66, 0.36, 1.32), (2.55, 0.13, 0.98)))
        stone.loft(WORN_LIMESTONE, wedge((1.2, 0.62, 1.08), (1.27, 0.6, 1.1), (1.38, 0.4, 0.97)))
        stone.loft(WORN_LIMESTONE, wedge((0.98, 0.34, 0.97), (1.09, 0.52, 1.08), (1.16, 0.58, 1.06)))
        for side in (-1, 1):
            brow = [(0.05, 2.42), (0.45, 2.52), (0.82, 2.42), (0.82, 2.6), (0.45, 2.72), (0.05, 2.64)]
            stone.panel(LIMESTONE, [(x * side, y) for x, y in brow], (0.55, 1.04), 0.04)
            lid = [(0.2, 2.24), (0.46, 2.12), (0.74, 2.26), (0.46, 2.34)]
            stone.panel(WORN_LIMESTONE, [(x * side, y) for x, y in lid], (0.6, 0.97), 0.025)
            stone.plate(LIMESTONE, [(-0.12, 1.3), (0.22, 1.3), (0.3, 2.55), (-0.25, 2.65)], 0.3, 0.06, 1.15 * side)
            stone.rod(BRONZE, "z", (-0.05, 0.28), 0.23, (1.2 * side, 1.3, 0), 0.05, sides=8)
        crown = [(2.82, 1.18, 1.08, 1.1), (3.2, 1.22, 1.12, 1.14), (3.26, 1.02, 0.9, 0.94), (3.6, 0.9, 0.78, 0.82)]
        crown += [(3.72, 0.55, 0.45, 0.5)]
        stone.banded([WORN_LIMESTONE, MOSS, LIMESTONE, MOSS], [section(*level) for level in crown])
        # The last of its rays has snapped off.
        for x, top in (-0.52, 3.75), (0, 4), (0.52, 3.42):
            ray = [(x - 0.2, 3.15), (x + 0.2, 3.15), (1.2 * x + 0.25, top - 0.16), (1.2 * x, top)]
            stone.panel(LIMESTONE, ray + [(1.2 * x - 0.25, top - 0.16)], (0.7, 1.05), 0.04)
        stone.rod(BRONZE, "z", (1, 1.2), 0.21, (0, 3.06, 0), 0.05, sides=8)
        moss(stone, (0.92, 3.08, 0.62), (0.36, 0.3, 0.45))
        moss(stone, (-0.85, 0.36, 0.6), (0.55, 0.2, 0.6))
        moss(stone, (0.8, 0.36, -0.6), (0.55, 0.24, 0.6))
