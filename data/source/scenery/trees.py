"""Things with trunks."""

from palette import BARK, CACTUS, LEAVES, NEEDLES, PINK, WOOD, YOUNG_LEAVES, YOUNG_NEEDLES
from piece import FOOT, Piece, circle


def pine(tree: Piece) -> None:
    tree.lathe(BARK, "y", [(FOOT, 0.38), (0.35, 0.25), (2.6, 0.22)], sides=6)
    tiers = [(1.7, 2.0, 1.9), (2.7, 1.65, 1.8), (3.7, 1.3, 1.6), (4.65, 0.97, 1.4), (5.55, 0.62, 1.45)]
    for tier, (base, radius, height) in enumerate(tiers):
        # Every other corner is a drooping bough.
        boughs = circle(base - 0.1 * radius, [tree.about(radius, 0.07) for _ in range(14)], tier)
        notches = circle(base + 0.1 * radius, [0.72 * radius] * 14, tier)
        skirt = [notches[i] if i % 2 else boughs[i] for i in range(14)]
        hub, tip = [(0, base + 0.25, 0)] * 14, [(0, base + height, 0)] * 14
        tree.banded([NEEDLES, YOUNG_NEEDLES if tier % 2 == 0 else NEEDLES], [hub, skirt, tip])


def oak(tree: Piece) -> None:
    trunk = [((0, FOOT, 0), 0.46), ((0, 0.4, 0), 0.26), ((0.04, 1.8, 0), 0.23), ((-0.1, 3.4, 0), 0.19)]
    tree.limb(BARK, trunk, 6)
    for turn, fork in ((15, 1.6), (165, 1.9)):
        with tree.placed(turn=turn):
            tree.limb(BARK, [((0, fork, 0), 0.16), ((0.75, fork + 0.65, 0), 0.12), ((1.2, 3.4, 0), 0.09)], 4)
    tree.lump(LEAVES, (0, 4.5, 0), (1.85, 1.55, 1.85), 34, YOUNG_LEAVES)
    for turn, y, radius in ((15, 3.7, 1.25), (100, 3.9, 1.15), (175, 3.65, 1.2), (275, 3.6, 1.25)):
        with tree.placed(turn=turn):
            tree.lump(LEAVES, (1.35, y, 0), (radius, 0.85 * radius, radius), 20, YOUNG_LEAVES)


def log(wood: Piece) -> None:
    # Sunk a little, as a log is that has lain a while.
    with wood.placed((0, 0.3, 0), roll=-90):
        profile = [(-1.5, 0.1), (-1.48, 0.28), (-1.46, 0.36), (-0.5, 0.34), (0.6, 0.35), (1.46, 0.33), (1.48, 0.26)]
        rings = [circle(along, [wood.about(radius, 0.04) for _ in range(9)]) for along, radius in profile]
        wood.banded([WOOD, BARK, BARK, BARK, BARK, BARK, WOOD], rings + [circle(1.5, [0.1] * 9)])
    with wood.placed((0.55, 0.42, 0), tilt=35, roll=-25):
        wood.banded([BARK, WOOD], [circle(y, [radius] * 6) for y, radius in ((0, 0.15), (0.48, 0.1), (0.5, 0.04))])
    wood.lump(LEAVES, (-0.6, 0.5, 0.02), (0.55, 0.2, 0.31), 20)
    wood.lump(LEAVES, (1.0, 0.5, -0.06), (0.3, 0.16, 0.24), 12)


def cactus(plant: Piece) -> None:
    profile = [(FOOT, 0.26), (1.3, 0.31), (2.6, 0.29), (2.88, 0.19), (3, 0)]
    plant.loft(CACTUS, [circle(y, [radius, 0.76 * radius] * 7) for y, radius in profile])
    for turn, y, rise in ((0, 1.1, 1.15), (172, 1.5, 1.0)):
        with plant.placed((0, y, 0), turn):
            elbow = [((0.1, 0, 0), 0.16), ((0.58, 0.03, 0), 0.18), ((0.79, 0.3, 0), 0.19)]
            plant.limb(CACTUS, elbow + [((0.8, rise - 0.14, 0), 0.18), ((0.8, rise, 0), 0.08)], 7)
            with plant.placed((0.8, rise, 0)):
                plant.loft(PINK, [circle(-0.05, [0] * 8), circle(0.1, [0.16, 0.08] * 4)])
