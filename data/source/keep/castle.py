"""The walls, the towers and the keep."""

import math

from finishes import ACCENT
from materials import MASONRY, ROOF
from palette import BARK, DARK_STONE, LIMESTONE, STONE
from piece import FOOT, Piece, circle
from prop import Pair
from stage import model, place

# Well above a jump from two crates, or from anything that stands near a wall.
WALL = 4.6
TERRACE = 6.05
# The inner face of the front wall, the middle of the cross wall, and the front of the keep.
GATE_Z, PORTCULLIS_Z, KEEP_Z = -10.0, 6.75, 25.5
LEVER_DOOR_X, LEVER_DOOR_Z = 6.75, 25.65
# Half a gateway's width: a 3 m leaf and a little play.
GATEWAY = 1.52


def battlements(wall: Piece, x: Pair, y: float, z: Pair) -> None:
    """A parapet along X with a merlon at each end."""
    wall.block(LIMESTONE, x, (y, y + 0.4), z)
    gaps = max(1, round((x[1] - x[0] - 0.9) / 1.6))
    for i in range(gaps + 1):
        left = x[0] + i * (x[1] - x[0] - 0.9) / gaps
        wall.block(LIMESTONE, (left, left + 0.9), (y + 0.4, y + 1.05), z)


def curtain(wall: Piece, start: Pair, end: Pair) -> None:
    """A wall 1.5 m thick between two (x, z) points."""
    length = math.dist(start, end)
    with wall.placed((start[0], 0, start[1]), math.degrees(math.atan2(start[1] - end[1], end[0] - start[0]))):
        wall.block(MASONRY, (0, length), (0.6, WALL), (-0.75, 0.75))
        wall.plate(STONE, [(-0.88, FOOT), (0.88, FOOT), (0.75, 0.6), (-0.75, 0.6)], length, x=length / 2)
        wall.block(LIMESTONE, (0, length), (WALL - 0.2, WALL + 0.05), (0.75, 0.85))
        battlements(wall, (0, length), WALL, (-0.9, -0.45))


def walls(ring: Piece) -> None:
    # Each runs so that its battlements are on the outside.
    for start, end in (
        ((-13.75, -10.75), (-3, -10.75)),
        ((3, -10.75), (13.75, -10.75)),
        ((13.75, -10.75), (13.75, PORTCULLIS_Z)),
        ((-13.75, PORTCULLIS_Z), (-13.75, -10.75)),
        ((-13.75, PORTCULLIS_Z), (-3.4, PORTCULLIS_Z)),
        ((3.4, PORTCULLIS_Z), (13.75, PORTCULLIS_Z)),
        ((9.75, 7.5), (9.75, 32)),
        ((-9.75, KEEP_Z), (-9.75, 7.5)),
        ((9.75, 32), (4.5, 32)),
    ):
        curtain(ring, start, end)


def arch(half_width: float, spring: float, foot: float = 0) -> list[Pair]:
    angles = [i * math.pi / 4 for i in range(5)]
    crown = [(half_width * math.cos(a), spring + half_width * math.sin(a)) for a in angles]
    return [(-half_width, foot), (half_width, foot), *crown]


def window(wall: Piece, half_width: float, height: float) -> None:
    """On the plane z = 0, facing +Z, with its sill at y = 0."""
    wall.panel(LIMESTONE, arch(half_width + 0.14, height, -0.14), (-0.1, 0.06))
    wall.face(DARK_STONE, [(x, y, 0.08) for x, y in arch(half_width, height)])


def pennant(pole: Piece, height: float, length: float) -> None:
    pole.rod(BARK, "y", (0, height), 0.03 * length, sides=5)
    ripples = [(0, 0, 0.25), (0.3, 0.07, 0.2), (0.62, -0.06, 0.12), (1, 0.05, 0.01)]
    middle = height - 0.28 * length
    section = ((-1, -0.008), (1, -0.008), (1, 0.008), (-1, 0.008))
    with pole.placed((0, middle, 0), scale=length):
        pole.loft(ACCENT, [[(x, up * half, z + out) for up, out in section] for x, z, half in ripples])


def round_tower(tower: Piece, radius: float, height: float, storeys: tuple[float, ...]) -> None:
    wide = radius + 0.35
    spire = 1.9 * wide
    profile = [
        (FOOT, radius + 0.2, STONE),
        (0.8, radius, MASONRY),
        (height - 1.5, radius, LIMESTONE),
        (height - 1.1, wide, LIMESTONE),
        (height, wide, BARK),
        (height - 0.05, wide + 0.45, ROOF),
        (height + 0.25 * spire, 0.7 * wide, ROOF),
        (height + spire, 0, ROOF),
    ]
    tower.banded([finish for _, _, finish in profile], [circle(y, [r] * 12, 0.5) for y, r, _ in profile])
    flat = math.cos(math.pi / 12)
    for turn in range(0, 360, 30):
        with tower.placed(turn=turn):
            slot = ((-0.16, -0.8), (0.16, -0.8), (0.16, -0.35), (-0.16, -0.35))
            tower.face(DARK_STONE, [(x, height + y, wide * flat + 0.02) for x, y in slot])
            for y in storeys if turn % 90 == 0 else ():
                with tower.placed((0, y, radius * flat)):
                    window(tower, 0.09 * radius, 0.9)
    with tower.placed((0, height + spire - 0.3, 0)):
        pennant(tower, 0.8 + 0.45 * radius, 0.65 * radius)


def corner_tower(tower: Piece) -> None:
    round_tower(tower, 2.3, 7.6, (4,))


def gate_tower(tower: Piece) -> None:
    round_tower(tower, 1.9, 8.6, (5.2,))


def donjon(tower: Piece) -> None:
    round_tower(tower, 3.7, 16, (8.3, 11.8))


def gateway(wall: Piece, half_width: float, height: float, opening: float, z: Pair) -> None:
    """A block with a square way through, under a blind arch on the -Z side."""
    for side in (-1, 1):
        wall.block(MASONRY, (side * GATEWAY, side * half_width), (FOOT, opening), z)
        wall.block(STONE, (side * (GATEWAY + 0.03), side * 2.05), (FOOT, opening), (z[0] - 0.18, z[0]))
    wall.block(MASONRY, (-half_width, half_width), (opening, height), z)
    for stone in range(9):
        ends = [(stone + share) * math.pi / 9 for share in (0.03, 0.97)]
        outer = 2.35 if stone == 4 else 2.1
        corners = ((ends[0], 1.55), (ends[0], outer), (ends[1], outer), (ends[1], 1.55))
        outline = [(r * math.cos(a), opening + 0.8 * r * math.sin(a)) for a, r in corners]
        wall.panel(STONE, outline, (z[0] - 0.22, z[0]))
    with wall.placed((0, opening + 0.15, 0)):
        shield = [(0, 0), (0.36, 0.35), (0.4, 0.9), (-0.4, 0.9), (-0.36, 0.35)]
        wall.panel(ACCENT, shield, (z[0] - 0.08, z[0]))
    for depth in (z[0] - 0.2, z[0] + 0.25), (z[1] - 0.25, z[1] + 0.2):
        battlements(wall, (-half_width, half_width), height, depth)
    for corbel in range(-3, 4):
        outline = [(z[0], height - 0.4), (z[0], height), (z[0] - 0.2, height), (z[0] - 0.2, height - 0.2)]
        wall.plate(LIMESTONE, outline, 0.3, x=0.8 * corbel)


def gatehouse(house: Piece) -> None:
    # It ends at the hinge, so that the gate swings into the open.
    gateway(house, 3, 6.2, 3.23, (GATE_Z - 1.7, GATE_Z))


def inner_gatehouse(house: Piece) -> None:
    # Tall enough to hide the raised portcullis.
    gateway(house, 3.4, 6.4, 3.05, (PORTCULLIS_Z - 1, PORTCULLIS_Z + 1))


def keep(tower: Piece) -> None:
    left, right, back = -10.7, 4.5, 34.5
    tower.block(MASONRY, (left, right), (FOOT, TERRACE), (KEEP_Z, back))
    # The gap in the front is the lift's landing.
    for span in (left, -1.85), (1.85, right):
        battlements(tower, span, TERRACE, (KEEP_Z - 0.15, KEEP_Z + 0.3))
    battlements(tower, (left, right), TERRACE, (back - 0.3, back + 0.15))
    for x in left + 0.075, right - 0.075:
        with tower.placed((x, 0, 0), turn=-90):
            battlements(tower, (KEEP_Z + 0.3, back - 0.3), TERRACE, (-0.225, 0.225))
    for x in -7.6, -5.6:
        with tower.placed((x, 3.2, KEEP_Z), turn=180):
            window(tower, 0.36, 1.1)
    with tower.placed((2.4, TERRACE, 32.4)):
        tower.lathe(LIMESTONE, "y", [(0, 0.5), (0.3, 0.42)], sides=8)
        pennant(tower, 6, 2.6)


def lever_room(room: Piece) -> None:
    """The front of a roofless yard between the keep and the wall. The door prefab fills its doorway exactly."""
    left, right, depth = LEVER_DOOR_X - 0.7, LEVER_DOOR_X + 0.7, (KEEP_Z, KEEP_Z + 0.3)
    for span in (4.5, left), (right, 9):
        room.block(MASONRY, span, (FOOT, 2.4), depth)
    room.block(MASONRY, (4.5, 9), (2.4, 3.8), depth)
    battlements(room, (4.5, 9), 3.8, (KEEP_Z - 0.1, KEEP_Z + 0.35))
    for span in (left - 0.3, left), (right, right + 0.3):
        room.block(STONE, span, (FOOT, 2.4), (KEEP_Z - 0.1, KEEP_Z))
    room.block(STONE, (left - 0.4, right + 0.4), (2.4, 2.8), (KEEP_Z - 0.14, KEEP_Z))


def build() -> None:
    place("Walls", model(walls))
    place("Gatehouse", model(gatehouse))
    place("InnerGatehouse", model(inner_gatehouse))
    place("KeepTower", model(keep))
    place("LeverRoom", model(lever_room))
    place("Donjon", model(donjon), (-7.4, 0, 31))
    for i, x in enumerate((-4.3, 4.3), 1):
        # Set forward, clear of the open gate.
        place(f"GateTower{i}", model(gate_tower), (x, 0, -11.4))
    corners = [(-13.75, -10.75), (13.75, -10.75), (-13.75, PORTCULLIS_Z), (13.75, PORTCULLIS_Z), (10.9, 33)]
    for i, (x, z) in enumerate(corners, 1):
        place(f"Tower{i}", model(corner_tower), (x, 0, z))
