"""Stone that stands in the open."""

from palette import PALE_SANDSTONE, PALE_STONE, RED_SANDSTONE, SANDSTONE, STONE
from piece import FOOT, Piece, circle


def rock(boulder: Piece) -> None:
    profile = [(FOOT, 0.95), (0.25, 1.02), (0.98, 0.8), (1.24, 0.5)]
    level = [circle(y, [boulder.about(r, 0.14) for _ in range(7)], 0.15 * i) for i, (y, r) in enumerate(profile)]
    # Leaning, with a sloping top, so that it does not look turned on a lathe.
    rings = [[(x - 0.12 * y, y * (1 - 0.2 * x), 0.92 * z) for x, y, z in ring] for ring in level]
    boulder.banded([STONE, STONE, PALE_STONE], rings + [[(-0.35, 1.4, 0)] * 7])
    boulder.lump(STONE, (0.68, 0.1, 0.5), (0.42, 0.45, 0.4), 14, PALE_STONE)
    boulder.lump(STONE, (-0.55, 0.02, 0.75), (0.27, 0.28, 0.25), 10, PALE_STONE)


def mesa(pillar: Piece) -> None:
    # Height, radius and the band above: scree, soft layers worn back between ledges, then cap rock.
    strata = [
        (FOOT, 3.05, SANDSTONE),
        (1.3, 2.8, RED_SANDSTONE),
        (2.5, 2.85, PALE_SANDSTONE),
        (2.8, 2.6, SANDSTONE),
        (4.5, 2.5, PALE_SANDSTONE),
        (4.9, 2.7, RED_SANDSTONE),
        (5.8, 2.65, SANDSTONE),
        (6.1, 2.35, SANDSTONE),
        (7.2, 2.3, PALE_SANDSTONE),
        (7.6, 2.75, RED_SANDSTONE),
        (8.7, 2.8, SANDSTONE),
        (9.0, 2.45, SANDSTONE),
    ]
    # Shared by all the layers, so that gullies run down the whole face.
    plan = [1.05, 0.88, 1.04, 1.0, 0.86, 1.05, 1.02, 0.9, 1.06, 0.89, 1.03, 0.97]
    rings = [circle(y, [pillar.about(radius * share, 0.035) for share in plan]) for y, radius, _ in strata]
    pillar.banded([finish for _, _, finish in strata], rings)
