"""What stands around the village's houses."""

from buildings import door, window
from palette import BARK, PLASTER, SLATE, STONE, TILE, TIMBER, WATER, WOOD
from piece import FOOT, Piece, circle


def well(shaft: Piece) -> None:
    shaft.lathe(STONE, "y", [(FOOT, 0.7), (FOOT, 0.93), (0.7, 0.9), (0.7, 0.7)], sides=10, hollow=True)
    shaft.face(WATER, circle(0.5, [0.78] * 10))
    for course, (low, high, radius) in enumerate(((-0.1, 0.28, 1), (0.28, 0.58, 0.97), (0.58, 0.85, 1))):
        for stone in range(10):
            with shaft.placed(turn=36 * stone + 18 * course):
                plan = [(-0.21, 0.66), (0.21, 0.66), (0.31, 0.96 * radius), (-0.31, 0.96 * radius)]
                shaft.loft(STONE, [[(x, y, z) for x, z in plan] for y in (low, high)], 0.035)
    for turn in (0, 180):
        with shaft.placed(turn=turn):
            shaft.block(BARK, (0.74, 0.88), (0.8, 2.55), (-0.07, 0.07))
            shaft.plate(BARK, [(-0.75, 2.08), (0.75, 2.08), (0, 2.6)], 0.08, x=0.81)
            for course in range(3):
                z, y = 0.3 * course, 2.6 - 0.21 * course
                shaft.plate(TILE, [(z, y), (z + 0.33, y - 0.23), (z + 0.33, y - 0.12), (z, y + 0.05)], 2.1)
    shaft.block(BARK, (-1.1, 1.1), (2.6, 2.72), (-0.07, 0.07))
    shaft.rod(BARK, "x", (-0.95, 1), 0.055, (0, 1.7, 0), sides=6)
    shaft.rod(TILE, "x", (-0.18, 0.18), 0.1, (0, 1.7, 0), sides=8)
    shaft.block(BARK, (0.95, 1), (1.42, 1.72), (-0.03, 0.03))
    shaft.rod(BARK, "x", (1, 1.16), 0.03, (0, 1.45, 0), sides=6)
    shaft.rod(TILE, "y", (1.2, 1.7), 0.018, sides=4)
    shaft.lathe(BARK, "y", [(1.02, 0.13), (1.3, 0.18), (1.3, 0.15), (1.18, 0.13)], sides=8)


def fence(rails: Piece) -> None:
    # The end posts stop short of the ends, so that lengths join without overlapping.
    for x in (-1.42, 0, 1.42):
        with rails.placed((x, 0, 0)):
            rails.lathe(BARK, "y", [(FOOT, 0.11), (0.92, 0.11), (1, 0.04)], sides=4)
    for y, sag in ((0.35, 0.03), (0.72, -0.025)):
        for side in (-1, 1):
            rails.strut(WOOD, (0, y + sag), (side * 1.5, y), 0.15, (0.06, 0.11))


def windmill(mill: Piece) -> None:
    profile = [(FOOT, 2.25), (1, 2.2), (1.1, 2.1), (3.7, 1.86), (3.7, 1.96), (3.95, 1.94), (3.95, 1.83), (7.4, 1.5)]
    finishes = [SLATE, SLATE, PLASTER, TIMBER, TIMBER, TIMBER, PLASTER]
    mill.banded(finishes, [circle(y, [radius] * 8, 0.5) for y, radius in profile])
    mill.rod(TIMBER, "y", (7.2, 7.55), 1.68, sides=8)
    cap = [(7.5, 1.92), (8.3, 1.6), (8.3, 1.68), (9.05, 1.05), (9.05, 1.14), (9.75, 0.1)]
    mill.lathe(TILE, "y", cap, sides=8)
    mill.lump(TIMBER, (0, 9.84, 0), (0.17, 0.17, 0.17), 12)
    with mill.placed((0, 0, 2.02)):
        door(mill)
    for turn, y in ((0, 4.9), (90, 2.6), (90, 5.8), (180, 4.9), (270, 2.6), (270, 5.8)):
        with mill.placed(turn=turn), mill.placed((0, y, 2.04 - 0.087 * y), tilt=-5):
            window(mill, 0, 0, 0.27, TIMBER)
    hub = (0, 7.3, 0)
    mill.rod(TIMBER, "z", (1, 2.3), 0.22, hub, sides=8)
    mill.lathe(TILE, "z", [(2.05, 0.4), (2.4, 0.4), (2.6, 0.12)], hub, sides=8)
    for roll in (45, 135, 225, 315):
        with mill.placed((0, 7.3, 2.2), roll=roll):
            mill.block(TIMBER, (-0.08, 0.08), (0, 3.8), (-0.06, 0.1))
            mill.block(PLASTER, (0.08, 1), (0.95, 3.65), (-0.02, 0.01))
            mill.block(TIMBER, (0.98, 1.05), (0.9, 3.7), (-0.05, 0.05))
            for rib in range(6):
                mill.strut(TIMBER, (-0.25, 0.93 + 0.548 * rib), (1, 0.93 + 0.548 * rib), 0.06, (-0.04, 0.04))
