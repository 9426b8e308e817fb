"""The cottage and the barn, which share one shape so that one collider fits both."""

from collections.abc import Iterator

from finishes import Finish
from palette import BOARDS, DARK_BOARDS, PLASTER, SLATE, TILE, TIMBER
from piece import FOOT, Piece

HALF_LENGTH, HALF_DEPTH, EAVES, RIDGE = 3.0, 2.5, 3.2, 5.2
# The top of the gable wall, which the roof lies on.
PEAK = 5.0
FRONT, RIGHT, BACK, LEFT = 0, 90, 180, 270


def under_roof(offset: float) -> float:
    return PEAK - (PEAK - EAVES) * abs(offset) / HALF_DEPTH


def shell(building: Piece, walls: Finish, roof: Finish, trim: Finish) -> None:
    gable = [(-HALF_DEPTH, 0), (HALF_DEPTH, 0), (HALF_DEPTH, EAVES), (0, PEAK), (-HALF_DEPTH, EAVES)]
    building.plate(walls, gable, 2 * HALF_LENGTH)
    building.block(SLATE, (-3.06, 3.06), (FOOT, 0.3), (-2.56, 2.56), 0.04)
    building.block(trim, (-3.44, 3.44), (RIDGE - 0.22, RIDGE), (-0.15, 0.15), 0.05)
    for turn in (FRONT, BACK):
        with building.placed(turn=turn):
            for course in range(6):
                top, foot = 0.49 * course, 0.49 * course + 0.52
                upper, lower = under_roof(top), under_roof(foot)
                building.plate(roof, [(top, upper), (foot, lower), (foot, lower + 0.18), (top, upper + 0.09)], 6.6)
            low = under_roof(3.02)
            bargeboard = [(0, PEAK - 0.1), (3.02, low - 0.1), (3.02, low + 0.19), (0, PEAK + 0.19)]
            for x in (-3.33, 3.33):
                building.plate(trim, bargeboard, 0.14, x=x)
    for x in (-2.95, 2.95):
        for z in (-2.45, 2.45):
            building.block(trim, (x - 0.12, x + 0.12), (0.25, EAVES), (z - 0.12, z + 0.12))


def each_wall(building: Piece) -> Iterator[tuple[int, float]]:
    """Yields each wall's direction and half width, while that wall is the plane z = 0."""
    for turn in (FRONT, RIGHT, BACK, LEFT):
        half_width, distance = (HALF_DEPTH, HALF_LENGTH) if turn % 180 else (HALF_LENGTH, HALF_DEPTH)
        with building.placed(turn=turn), building.placed((0, 0, distance)):
            yield turn, half_width


def window(wall: Piece, x: float, y: float, half: float, frame: Finish, shutters: Finish | None = None) -> None:
    with wall.placed((x, y, 0)):
        rim = half + 0.09
        wall.block(frame, (-rim, rim), (-rim, rim), (-0.1, 0.06))
        wall.block(frame, (-rim - 0.06, rim + 0.06), (-rim - 0.05, -rim + 0.04), (0, 0.15))
        for roll in (0, 90, 180, 270):
            with wall.placed(roll=roll):
                wall.face(SLATE, [(0.03, 0.03, 0.075), (half, 0.03, 0.075), (half, half, 0.075), (0.03, half, 0.075)])
        if shutters:
            for side in (-1, 1):
                wall.block(shutters, (side * rim, side * (rim + 0.3)), (-half, rim), (0, 0.08))


def house(home: Piece) -> None:
    shell(home, PLASTER, TILE, TIMBER)
    home.block(SLATE, (1.5, 2.2), (3.8, 5.65), (-1.15, -0.45), 0.04)
    home.block(SLATE, (1.42, 2.28), (5.55, 5.75), (-1.23, -0.37), 0.04)
    home.rod(TILE, "y", (5.75, 6.05), 0.18, (1.85, 0, -0.8), sides=8)
    for turn, half in each_wall(home):
        for y in (0.38, 2.55, 3.1):
            home.strut(TIMBER, (-half, y), (half, y), 0.16, (0, 0.05))
        for side in (-1, 1):
            home.strut(TIMBER, (side * 0.95, 0.4), (side * 0.95, 3.1), 0.15, (0, 0.04))
            if turn in (FRONT, BACK):
                window(home, side * 1.93, 1.6, 0.38, TIMBER, TILE)
                for x in (1, 2.85):
                    home.strut(TIMBER, (side * x, 2.55), (side * 1.93, 3.1), 0.11, (0, 0.03))
            else:
                home.strut(TIMBER, (side * 2.35, 0.4), (side * 1, 2.55), 0.14, (0, 0.03))
                home.strut(TIMBER, (side * 0.62, 3.1), (side * 0.62, 4.55), 0.14, (0, 0.04))
                home.strut(TIMBER, (side * 0.62, 3.1), (side * 1.45, 3.95), 0.12, (0, 0.03))
        if turn in (LEFT, RIGHT):
            window(home, 0, 1.6, 0.38, TIMBER, TILE)
            window(home, 0, 3.85, 0.27, TIMBER)
        if turn == FRONT:
            door(home)


def door(wall: Piece) -> None:
    half = [(0.55, 0.1), (0.55, 1.85), (0.44, 2.12), (0.2, 2.27)]
    arch = half + [(-x, y) for x, y in reversed(half)]
    wall.panel(TIMBER, [(1.25 * x, 1.06 * y) for x, y in arch], (-0.2, 0.1))
    wall.panel(TILE, arch, (0, 0.12))
    for y in (0.6, 1.7):
        wall.strut(TIMBER, (-0.55, y), (0.25, y), 0.08, (0.1, 0.14))
    wall.rod(PLASTER, "z", (0.1, 0.19), 0.055, (0.38, 1.15, 0), sides=6)
    wall.block(SLATE, (-0.85, 0.85), (FOOT, 0.12), (-0.2, 0.45), 0.04)


def braced_door(wall: Piece, left: float, right: float, bottom: float, top: float) -> None:
    wall.block(DARK_BOARDS, (left, right), (bottom, top), (0, 0.08))
    for x in (left, right - 0.14):
        wall.block(PLASTER, (x, x + 0.14), (bottom, top), (0, 0.14))
    for y in (bottom, top - 0.14):
        wall.block(PLASTER, (left + 0.14, right - 0.14), (y, y + 0.14), (0, 0.14))
    for start, end, depth in ((bottom + 0.1, top - 0.1, 0.11), (top - 0.1, bottom + 0.1, 0.125)):
        wall.strut(PLASTER, (left + 0.1, start), (right - 0.1, end), 0.12, (0, depth))


def barn(shed: Piece) -> None:
    shell(shed, BOARDS, SLATE, PLASTER)
    for turn, half in each_wall(shed):
        is_gable = turn in (LEFT, RIGHT)
        for batten in range(1, round(half / 0.25)):
            x = 0.5 * batten - half
            shed.strut(DARK_BOARDS, (x, 0.3), (x, under_roof(x) if is_gable else EAVES), 0.06, (0, 0.025))
        shed.strut(PLASTER, (-half, 3.1), (half, 3.1), 0.16, (0, 0.05))
        if is_gable:
            braced_door(shed, -0.55, 0.55, 3.3, 4.4)
        for x in (-2.15, 2.15) if turn == FRONT else (-1.25, 1.25):
            window(shed, x, 1.8, 0.3, PLASTER)
        if turn == FRONT:
            braced_door(shed, -1.35, -0.015, 0, 2.6)
            braced_door(shed, 0.015, 1.35, 0, 2.6)
            shed.block(SLATE, (-1.7, 1.7), (2.6, 2.71), (0, 0.17))
