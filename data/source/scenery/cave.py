"""A cave's entrance and what grows inside."""

import math

from palette import CRYSTAL, CRYSTAL_TIP, DARK_STONE, DARKNESS, LEAVES, PALE_STONE, STONE
from piece import FOOT, Piece, circle
from prop import Point

HALF_OPENING = [(1.75, FOOT), (1.75, 1.1), (1.75, 2.2), (1.4, 2.95), (0.75, 3.38)]
OPENING = HALF_OPENING + [(0, 3.5)] + [(-x, y) for x, y in reversed(HALF_OPENING)]


def cave_mouth(mound: Piece) -> None:
    def tunnel(z: float) -> list[Point]:
        return [(x, y, z) for x, y in OPENING]

    def hump(half_width: float, height: float, z: float) -> list[Point]:
        points = []
        for i in range(len(OPENING)):
            angle, size = math.pi * i / (len(OPENING) - 1), mound.about(1, 0.07)
            x, y = size * half_width * math.cos(angle), size * height * math.sin(angle)
            points.append((x, FOOT + y, z + mound.rng.uniform(-0.25, 0.25)))
        return points

    # One skin runs out of the tunnel and back over the mound.
    outside = [hump(3.1, 4.9, 2.7), hump(4.7, 6.2, 1.5), hump(5.6, 7.1, -0.2), hump(5, 6.3, -1.8), hump(3, 3.8, -2.8)]
    outlines = [tunnel(0), tunnel(1.4), tunnel(3), *outside]
    for finish, near, far in zip([DARKNESS, DARK_STONE] + [STONE] * 5, outlines, outlines[1:]):
        for i in range(len(OPENING) - 1):
            mound.face(finish, [near[i], far[i], far[i + 1]])
            mound.face(finish, [near[i], far[i + 1], near[i + 1]])
    mound.face(DARKNESS, outlines[0])
    for near, far in zip(outlines[-1], outlines[-1][1:]):
        mound.face(STONE, [far, near, (0, FOOT, -3)])
    for finish, start, end in ((DARKNESS, 0, 1.4), (DARK_STONE, 1.4, 2.6)):
        mound.block(finish, (-1.8, 1.8), (FOOT, 0.03), (start, end))

    boulders = [
        ((-3, 1, 2), (1.2, 2, 1.15)),
        ((3.05, 0.8, 2), (1.25, 1.8, 1.15)),
        ((-2.3, 3.5, 2.1), (1.05, 1.05, 1)),
        ((2.45, 3.3, 2.1), (1, 1.15, 1)),
        ((0.1, 4.4, 2.2), (1.9, 0.9, 1.05)),
    ]
    for centre, radii in boulders:
        mound.lump(STONE, centre, radii, 16)
    crags = [
        ((-4.6, 0.8, 0.9), (1.5, 2, 1.8)),
        ((4.7, 0.6, 1), (1.4, 1.7, 1.7)),
        ((-3.3, 3.9, -0.2), (1.9, 1.9, 2)),
        ((3.6, 3.1, -0.4), (1.8, 2, 2.1)),
        ((0.5, 5.7, 0), (2.8, 1.4, 2.3)),
    ]
    for centre, radii in crags:
        mound.lump(STONE, centre, radii, 20, LEAVES)


def stalagmite(spire: Piece) -> None:
    profile = [(FOOT, 0.7), (0.2, 0.42), (0.75, 0.27), (0.9, 0.31), (1.5, 0.15), (1.63, 0.19), (2.5, 0.03)]
    for at, scale in (((0, 0, 0), 1), ((0.44, 0, 0.16), 0.52), ((-0.36, 0, 0.34), 0.38)):
        with spire.placed(at, 200 * scale, scale=scale):
            rings = [circle(y, [spire.about(radius, 0.1) for _ in range(6)], 0.2 * y) for y, radius in profile]
            spire.banded([STONE, STONE, PALE_STONE, STONE, PALE_STONE], rings)


def crystal(cluster: Piece) -> None:
    cluster.lump(DARK_STONE, (0, -0.04, 0), (0.52, 0.27, 0.52), 18)
    shards = [(0, 4, 1), (40, 30, 0.7), (115, 36, 0.55), (185, 27, 0.75), (255, 38, 0.58), (325, 46, 0.42)]
    for turn, tilt, scale in shards:
        with cluster.placed(turn=turn), cluster.placed((0, 0, tilt / 260), tilt=tilt, scale=scale):
            profile = [(0, 0.12), (0.92, 0.19), (1.2, 0)]
            cluster.banded([CRYSTAL, CRYSTAL_TIP], [circle(y, [radius] * 6) for y, radius in profile])
