"""What stands about inside the stockade."""

from palette import BARK, CANVAS, DARK_SACKING, DARK_STONE, EMBERS, FLAME, PALE_BARK, SACKING, STONE, TILE, TIMBER, WOOD
from piece import FOOT, Piece, circle
from prop import Point


def sack(pile: Piece, centre: Point, length: float, height: float, depth: float) -> None:
    """It lies along X, pinched at the ends."""
    section = [(1, 0.6), (0.35, 1), (-0.35, 1), (-1, 0.6), (-1, -0.6), (-0.35, -1), (0.35, -1), (1, -0.6)]
    outlines = [
        [(along * length / 2, y * tall * height / 2, z * wide * depth / 2) for y, z in section]
        for along, tall, wide in ((-1, 0.5, 0.72), (-0.7, 1, 1), (0.7, 1, 1), (1, 0.5, 0.72))
    ]
    with pile.placed(centre, turn=pile.rng.uniform(-2.5, 2.5)):
        pile.loft(pile.rng.choice((SACKING, SACKING, DARK_SACKING)), outlines)


def sandbags(wall: Piece) -> None:
    # A core closes the gaps between the bags.
    wall.block(DARK_SACKING, (-1.42, 1.42), (FOOT, 1), (-0.17, 0.17))
    for course in range(5):
        joints = [-1.5, -1.125, -0.375, 0.375, 1.125, 1.5] if course % 2 else [-1.5, -0.75, 0, 0.75, 1.5]
        for start, end in zip(joints, joints[1:]):
            sack(wall, ((start + end) / 2, 0.1 + 0.22 * course, 0), end - start, 0.24, 0.58 - 0.015 * course)


def crate(stack: Piece, centre: Point) -> None:
    """A metre cube."""
    with stack.placed(centre, turn=stack.rng.choice((0, 90))):
        stack.block(stack.rng.choice((WOOD, WOOD, SACKING)), (-0.46, 0.46), (-0.48, 0.48), (-0.46, 0.46))
        for turn in (0, 90, 180, 270):
            with stack.placed(turn=turn):
                stack.block(BARK, (0.39, 0.49), (-0.5, 0.5), (0.39, 0.49))
                for y in (-0.495, 0.395):
                    stack.block(PALE_BARK, (-0.39, 0.39), (y, y + 0.1), (0.39, 0.49))
                if turn % 180:
                    stack.strut(PALE_BARK, (-0.4, -0.4), (0.4, 0.4), 0.1, (0.45, 0.48))
                else:
                    stack.block(PALE_BARK, (-0.39, 0.39), (-0.05, 0.05), (0.45, 0.48))


def crates(stack: Piece) -> None:
    stack.block(BARK, (-0.93, 0.93), (0, 1.95), (-0.93, 0.93))
    for x in (-0.5, 0.5):
        for y in (0.5, 1.5):
            for z in (-0.5, 0.5):
                crate(stack, (x, y, z))


def cart(wagon: Piece) -> None:
    wagon.block(TIMBER, (-0.68, 0.68), (0.55, 0.68), (-1.58, 1.58))
    for y in (0.7, 0.94):
        for side in (-1, 1):
            wagon.block(WOOD, (0.64 * side, 0.7 * side), (y, y + 0.2), (-1.6, 1.6))
            wagon.block(WOOD, (-0.64, 0.64), (y, y + 0.2), (1.52 * side, 1.58 * side))
    for side in (-1, 1):
        for z in (-1.5, 0, 1.5):
            wagon.block(TIMBER, (0.69 * side, 0.75 * side), (0.55, 1.22), (z - 0.05, z + 0.05))
    for z in (-0.95, 0.95):
        wagon.rod(TIMBER, "x", (-0.9, 0.9), 0.08, (0, 0.5, z), sides=6)
        for x in (-0.81, 0.81):
            with wagon.placed((x, 0.5, z), turn=90):
                rim = [(-0.05, 0.41), (-0.05, 0.515), (0.05, 0.515), (0.05, 0.41)]
                wagon.lathe(TILE, "z", rim, hollow=True)
                for roll in (0, 60, 120):
                    with wagon.placed(roll=roll):
                        wagon.block(WOOD, (-0.43, 0.43), (-0.03, 0.03), (-0.025, 0.025))
    for course, count in enumerate((5, 4, 3)):
        for i in range(count):
            sack(wagon, (0, 0.8 + 0.235 * course, 0.58 * (i - (count - 1) / 2)), 1.24 - 0.12 * course, 0.26, 0.6)


def tent(shelter: Piece) -> None:
    """A wall tent with its flaps tied back toward +Z."""
    half, eaves, ridge = 1.85, 1.1, 2.5
    gable = [(-half, FOOT), (half, FOOT), (half, eaves), (0, ridge - 0.05), (-half, eaves)]
    shelter.panel(CANVAS, gable, (-half, half))
    shelter.face(TIMBER, [(-0.7, 0, half + 0.01), (0.7, 0, half + 0.01), (0, 2.1, half + 0.01)])
    for side in (-1, 1):
        fly = [(0, ridge - 0.04), (2 * side, eaves - 0.12), (2 * side, eaves - 0.07), (0, ridge + 0.02)]
        seams = (-1.95, -1.6, -1.25, 1.25, 1.6, 1.95)
        shelter.banded([CANVAS, TILE, CANVAS, TILE, CANVAS], [[(x, y, z) for x, y in fly] for z in seams])
        shelter.panel(TILE, [(0, 2.15), (0.7 * side, 0), (0.95 * side, 0.7)], (half, half + 0.05))
        shelter.rod(TIMBER, "y", (FOOT, 2.6), 0.04, (0, 0, 1.95 * side), sides=6)
        for z in (-1.9, 0, 1.9):
            shelter.rod(TIMBER, "y", (FOOT, eaves + 0.1), 0.04, (1.93 * side, 0, z), sides=6)
    shelter.rod(TIMBER, "z", (-2, 2), 0.05, (0, ridge + 0.02, 0), sides=6)


def campfire(fire: Piece) -> None:
    fire.lathe(DARK_STONE, "y", [(-0.1, 0.5), (0.03, 0.48)], sides=10)
    for stone in range(11):
        with fire.placed(turn=stone * 360 / 11):
            fire.lump(STONE, (0, 0.05, 0.49), (0.15, fire.about(0.12, 0.2), 0.11), 12)
    fire.lump(EMBERS, (0, 0.03, 0), (0.35, 0.1, 0.35), 18)
    for log in range(5):
        with fire.placed(turn=72 * log):
            with fire.placed((0, 0.05, 0.36), tilt=-fire.about(42, 0.1)):
                fire.rod(TIMBER, "y", (0, 0.48), 0.05, sides=6)
            fire.lump(FLAME, (0.15, 0.1, 0.2), (0.05, 0.04, 0.05), 8)
    fire.banded([EMBERS, FLAME], [circle(y, [r] * 5, y) for y, r in ((0.05, 0.1), (0.2, 0.16), (0.6, 0))])


def lamp_post(post: Piece) -> None:
    """The lantern sits on top, with its flame at y = 2.65, so that it looks the same from every side."""
    post.lathe(DARK_STONE, "y", [(FOOT, 0.26), (0.25, 0.22), (0.32, 0.14)], sides=4)
    post.lathe(BARK, "y", [(0.3, 0.12), (2.36, 0.09)], sides=4)
    post.lathe(DARK_STONE, "y", [(2.28, 0.1), (2.42, 0.21), (2.46, 0.21)], sides=4)
    post.lathe(FLAME, "y", [(2.46, 0.16), (2.82, 0.21)], sides=4)
    post.lathe(DARK_STONE, "y", [(2.81, 0.32), (2.84, 0.32), (3, 0.02)], sides=4)
    for turn in (45, 135, 225, 315):
        with post.placed(turn=turn):
            post.strut(DARK_STONE, (0.165, 2.45), (0.215, 2.82), 0.035, (-0.018, 0.018))
