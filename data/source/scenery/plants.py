"""Undergrowth."""

from finishes import Finish
from palette import LEAVES, PINK, PLASTER, RED, YELLOW, YOUNG_LEAVES
from piece import Piece, circle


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
