"""Undergrowth, creepers and water plants."""

import math

from finishes import Finish
from palette import LEAVES, PINK, PLASTER, RED, YELLOW, YOUNG_LEAVES
from piece import GOLDEN_ANGLE, Piece, circle


def bush(plant: Piece) -> None:
    plant.lump(LEAVES, (0, 0.38, 0), (0.56, 0.65, 0.56), 28, YOUNG_LEAVES)
    for turn, radius in ((10, 0.42), (125, 0.36), (245, 0.4)):
        with plant.placed(turn=turn):
            plant.lump(LEAVES, (0.4, 0.2, 0), (radius, 1.15 * radius, radius), 20, YOUNG_LEAVES)


def blade(patch: Piece, half_width: float, height: float) -> None:
    """Two faces back to back, because Fyrox ignores double-sidedness."""
    outline = [(-half_width, -0.12, 0), (half_width, -0.12, 0), (0, height, 0)]
    patch.face(YOUNG_LEAVES, outline)
    patch.face(YOUNG_LEAVES, outline[::-1])


def flowers(patch: Piece) -> None:
    for x, z in ((0, 0.05), (0.55, 0.2), (-0.5, 0.32), (-0.35, -0.48), (0.36, -0.45), (0.08, 0.58)):
        for i in range(4):
            with patch.placed((x, 0, z), 90 * i + patch.rng.uniform(0, 60), patch.about(30, 0.3)):
                blade(patch, 0.085, patch.about(0.32, 0.25))
    spots = [(0.25, 0.3), (-0.28, 0.1), (0.48, -0.15), (-0.02, -0.33), (-0.6, -0.15), (-0.22, 0.52)]
    for i, (x, z) in enumerate(spots):
        height = patch.about(0.32, 0.2)
        with patch.placed((x, 0, z), 137 * i, 14):
            blade(patch, 0.022, height)
            with patch.placed((0, height - 0.03, 0), tilt=12):
                blossom(patch, (PINK, PLASTER)[i % 2])


def blossom(patch: Piece, petals: Finish) -> None:
    rim = circle(0.04, [0.115, 0.13, 0.115] * 5)
    for i in range(0, 15, 3):
        outline = [(0, 0, 0), *rim[i : i + 3]]
        patch.face(petals, outline)
        patch.face(petals, outline[::-1])
    patch.face(YELLOW, circle(0.025, [0.04] * 5))


def mushroom(cluster: Piece) -> None:
    caps = [((-0.05, 0, -0.05), 200, 6, 1), ((0.2, 0, 0.12), 70, 18, 0.6), ((-0.18, 0, 0.2), -30, 16, 0.42)]
    for at, turn, tilt, scale in caps:
        with cluster.placed(at, turn, tilt, scale=scale):
            profile = [(-0.3, 0.1), (0.39, 0.055), (0.37, 0.26), (0.52, 0.18), (0.6, 0)]
            cluster.banded([PLASTER, PLASTER, RED, RED], [circle(y, [radius] * 8, 0.5) for y, radius in profile])
            # Each spot lies just above a facet of the cap.
            for facet in (0, 2, 4, 6):
                with cluster.placed(turn=45 * facet), cluster.placed((0, 0.447, 0.207), tilt=63.8):
                    cluster.face(PLASTER, circle(0, [0.04] * 6))
            for facet in (1, 3, 6):
                with cluster.placed(turn=45 * facet), cluster.placed((0, 0.553, 0.106), tilt=25.7):
                    cluster.face(PLASTER, circle(0, [0.03] * 5))


def ivy(curtain: Piece) -> None:
    """Hangs from y = 0 against the plane z = 0, on its -Z side."""
    leaf = [(0, 0.55, 0), (0.62, 0.75, 0), (0.92, 0.1, 0), (0, -1.1, 0), (-0.92, 0.1, 0), (-0.62, 0.75, 0)]
    for strand, length in enumerate((1.1, 2.1, 1.6, 2.85, 2.3, 2.7, 1.4, 1.95, 0.9)):
        steps = round(length / 0.13)
        drops = [0.1 + (length - 0.1) * i / steps for i in range(steps + 1)]
        path = [(0.21 * (strand - 4) + 0.05 * math.sin(3.5 * drop + 2 * strand), -drop) for drop in drops]
        for start, end in zip(path[::2], path[2::2]):
            curtain.strut(LEAVES, start, end, 0.02, (-0.025, -0.005))
        for i, (x, y) in enumerate(path):
            side, size = (-1) ** i, curtain.about(0.135 - 0.06 * i / steps, 0.15)
            finish = YOUNG_LEAVES if curtain.rng.random() < 0.2 + 0.6 * i / steps else LEAVES
            at = (x + 0.45 * size * side, y, -curtain.rng.uniform(0.06, 0.12))
            with curtain.placed(at, curtain.rng.uniform(-22, 22), curtain.about(22, 0.4), 28 * side, size):
                curtain.face(finish, leaf)
                curtain.face(finish, leaf[::-1])


def lily_pads(patch: Piece) -> None:
    """The water's surface is y = 0. Each pad has its own height, so that those which touch do not flicker."""
    for i, radius in enumerate((0.3, 0.22, 0.26, 0.18, 0.27, 0.2, 0.24, 0.15, 0.19, 0.14)):
        with patch.placed(turn=math.degrees(i * GOLDEN_ANGLE)):
            out = 0.29 * math.sqrt(i + 1.5) if i else 0
            with patch.placed((0, 0.015 + 0.002 * i, min(out, 1.02 - radius)), patch.rng.uniform(0, 360)):
                notched = [(0, 0, 0), *circle(0, [radius] * 12, 0.5)]
                for outline in notched, notched[::-1]:
                    patch.face((LEAVES, YOUNG_LEAVES)[i % 2], outline)
                if i in (0, 4):
                    water_lily(patch)


def water_lily(patch: Piece) -> None:
    petal = [(0, 0, 0), (0.04, 0.09, 0), (0, 0.17, 0), (-0.04, 0.09, 0)]
    for i in range(14):
        with patch.placed((0, 0.005, 0), 360 * i / 14, (68, 40)[i % 2]):
            patch.face(PINK, petal)
            patch.face(PINK, petal[::-1])
    patch.rod(YELLOW, "y", (0, 0.07), 0.03, sides=6)
