"""A timber fort's walls and walkways. The game relies on their sizes."""

from palette import BARK, PALE_BARK, TILE, TIMBER, WOOD
from piece import FOOT, Piece, circle
from prop import Pair

SIDES = (0, 90, 180, 270)
STEPS, RISE, TREAD = 12, 0.2, 0.3


def stake(wall: Piece, x: float, z: float, radius: float, y: Pair) -> None:
    """A log sharpened to the pale wood inside."""
    profile = [(y[0], radius), (y[1] - 2.2 * radius, radius), (y[1], 0)]
    with wall.placed((x, 0, z)):
        # With a corner toward each neighbour, so that no light shows between them.
        wall.banded([wall.rng.choice((BARK, PALE_BARK)), WOOD], [circle(y, [r] * 6, 0.5) for y, r in profile])


def deck(floor: Piece, top: float) -> None:
    """Four metres square: planks on a frame."""
    for i in range(10):
        floor.block(WOOD, (0.4 * i - 1.992, 0.4 * i - 1.608), (top - 0.07, top), (-2, 2), 0.012)
    floor.block(TIMBER, (-1.97, 1.97), (top - 0.1, top - 0.06), (-1.97, 1.97))
    for turn in SIDES:
        with floor.placed(turn=turn):
            floor.block(TIMBER, (-1.78, 1.96), (top - 0.3, top - 0.1), (1.78, 1.96))


def knee_braces(frame: Piece, top: float, reach: float) -> None:
    for side in (-1, 1):
        frame.strut(PALE_BARK, (1.8 * side, top - reach), ((1.8 - reach) * side, top), 0.13, (1.79, 1.89))


def palisade(wall: Piece) -> None:
    for i in range(10):
        stake(wall, 0.4 * i - 1.8, 0, 0.225, (FOOT, 3.4 - (i % 2) * wall.rng.uniform(0.08, 0.25)))
    for y in (0.7, 2.3):
        wall.block(TIMBER, (-2, 2), (y, y + 0.18), (-0.25, 0.25))


def gatehouse(gate: Piece) -> None:
    for x in (-2.75, 2.75):
        with gate.placed((x, 0, 0)):
            gate.block(TIMBER, (-0.55, 0.55), (FOOT, 5.4), (-0.55, 0.55))
            for turn in SIDES:
                with gate.placed(turn=turn):
                    # Crossing walls are half a log apart in height, as in a cabin.
                    for course in range(13):
                        y = 0.36 * course + (0.18 if turn % 180 else 0)
                        gate.rod((BARK, PALE_BARK)[course % 2], "x", (-0.75, 0.75), 0.2, (0, y, 0.55), sides=6)
                    gate.block(WOOD, (-0.6, 0.75), (4.55, 4.85), (0.6, 0.75))
                    gate.block(WOOD, (0.55, 0.72), (4.85, 5.45), (0.55, 0.72))
            gate.lathe(TILE, "y", [(5.4, 1.35), (5.5, 1.35), (6.4, 0)], sides=4)
    gate.block(TIMBER, (-2.1, 2.1), (3.6, 3.95), (-0.7, 0.7), 0.04)
    for z in (-0.5, 0.5):
        for i in range(12):
            stake(gate, (i - 5.5) / 3, z, 0.18, (3.9, 5 - 0.12 * (i % 2)))


def watchtower(tower: Piece) -> None:
    floor, eaves = 4.8, 7.5
    deck(tower, floor)
    for turn in SIDES:
        with tower.placed(turn=turn):
            tower.rod(BARK, "y", (FOOT, eaves + 0.1), 0.17, (1.8, 0, 1.8), sides=8)
            # The braces stay above head height, so that only the posts need colliders.
            tower.block(TIMBER, (-1.8, 1.8), (2.3, 2.48), (1.72, 1.88))
            for side, z in (-1, (1.71, 1.8)), (1, (1.8, 1.89)):
                tower.strut(PALE_BARK, (1.75 * side, 2.45), (-1.75 * side, floor - 0.3), 0.16, z)
            knee_braces(tower, eaves + 0.05, 0.55)
            # The side toward -Z is left open for a ladder.
            if turn != 180:
                tower.block(TIMBER, (-1.8, 1.8), (floor + 0.9, floor + 1), (1.72, 1.92))
                for y in (0.12, 0.52):
                    tower.block(WOOD, (-1.8, 1.8), (floor + y, floor + y + 0.27), (1.8, 1.86))
                tower.block(TIMBER, (-0.06, 0.06), (floor, floor + 0.9), (1.74, 1.9))
    roof = [(eaves, 3.3), (eaves + 0.14, 3.4), (8.2, 1.9), (8.3, 2), (9.1, 0)]
    tower.banded([TIMBER, TILE, TIMBER, TILE], [circle(y, [radius] * 4, 0.5) for y, radius in roof])


def scaffold(stage: Piece) -> None:
    floor = STEPS * RISE
    deck(stage, floor)
    for turn in SIDES:
        with stage.placed(turn=turn):
            stage.rod(BARK, "y", (FOOT, floor - 0.1), 0.15, (1.8, 0, 1.8), sides=8)
            knee_braces(stage, floor - 0.2, 0.8)


def wooden_stairs(flight: Piece) -> None:
    for step in range(STEPS):
        top, front = RISE * (step + 1), TREAD * step
        flight.block(WOOD, (-1.5, 1.5), (top - 0.06, top), (front, front + TREAD), 0.012)
        flight.block(PALE_BARK, (-1.46, 1.46), (top - RISE - 0.06, top - 0.06), (front + 0.03, front + TREAD - 0.01))
    run, height = STEPS * TREAD, STEPS * RISE
    stringer = [(0.05, FOOT), (0.05, 0), (run - 0.02, height - 0.07), (run - 0.02, height - 0.5), (0.3, FOOT)]
    for x in (-1.42, 1.42):
        flight.plate(TIMBER, stringer, 0.14, x=x)
        for z in (1.8, run - 0.14):
            flight.rod(BARK, "y", (FOOT, z * RISE / TREAD - 0.2), 0.11, (0.97 * x, 0, z), sides=8)
