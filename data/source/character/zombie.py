"""The zombie: the mannequin's forms gone green, with most plates lost. Coarse, since hundreds are drawn."""

from anatomy import (
    COLLARBONE,
    FOOT_FORM,
    FOOT_FRAME,
    FOREARM_FORM,
    HEAD,
    NECK,
    PALM_FORM,
    PALM_FRAME,
    SHIN_FORM,
    THIGH_FORM,
    TOES_FORM,
    TOES_FRAME,
    TRUNK,
    UPPER_ARM_FORM,
)
from model import Model, Paint
from shapes import egg, symmetric, tube

FLESH = Paint("Flesh", 0x7A9A4E, 0.7)
ROT = Paint("Rot", 0x28301F, 0.85)
STAINED_PLATE = Paint("StainedPlate", 0xBFC4A0, 0.65)
EYE = Paint("Eye", 0xFF2414, 0.4, glow=1)

LEFT, RIGHT = ("Left",), ("Right",)


def build_zombie() -> Model:
    model = Model("Zombie")
    for add_parts in _head, _trunk, _arms, _legs:
        add_parts(model)
    return model


def _head(model: Model) -> None:
    model.add(ROT, NECK.solid(6, 1), "Neck")
    model.add(FLESH, HEAD.solid(12, 7), "Head")
    cracked_helmet = [
        (-8, 1.762, 1.79),
        (14, 1.728, 1.79),
        (50, 1.734, 1.79),
        (78, 1.7, 1.79),
        (110, 1.64, 1.79),
        (150, 1.63, 1.79),
        (178, 1.71, 1.79),
        (205, 1.665, 1.79),
        (232, 1.765, 1.79),
    ]
    model.add(STAINED_PLATE, HEAD.plate(cracked_helmet, 4, step=24, thickness=0.012), "Head")
    model.add_pair(
        ROT, HEAD.plate([(4, 1.672, 1.692), (26, 1.656, 1.71), (56, 1.676, 1.718)], 1, step=30, thickness=0.003), "Head"
    )
    model.add_pair(
        EYE, HEAD.plate([(12, 1.678, 1.686), (26, 1.671, 1.696), (43, 1.684, 1.702)], 1, thickness=0.0055), "Head"
    )
    model.add(
        ROT,
        HEAD.plate(symmetric([(0, 1.584, 1.634), (24, 1.588, 1.632), (50, 1.604, 1.622)]), 2, step=30, thickness=0.002),
        "Head",
    )
    for angle, root, tip in (
        (-28, 1.634, 1.61),
        (-9, 1.636, 1.618),
        (11, 1.636, 1.614),
        (30, 1.634, 1.612),
        (-14, 1.585, 1.598),
        (22, 1.587, 1.6),
    ):
        path = [HEAD.point(angle, y) + HEAD.normal(angle, y) * 0.002 for y in (root, tip)]
        model.add(STAINED_PLATE, tube(path, [0.008, 0.002], 3), "Head")


def _trunk(model: Model) -> None:
    model.add_to_spine(FLESH, TRUNK.solid(12, 9))
    broken_pectoral = [
        (3, 1.37, 1.43),
        (17, 1.3, 1.455),
        (30, 1.345, 1.465),
        (46, 1.275, 1.466),
        (66, 1.31, 1.41),
        (86, 1.3, 1.35),
    ]
    model.add(STAINED_PLATE, TRUNK.plate(broken_pectoral, 2, thickness=0.014), "Chest")
    broken_back = [(188, 1.38, 1.485), (204, 1.27, 1.48), (220, 1.33, 1.47), (240, 1.26, 1.43), (262, 1.31, 1.36)]
    model.add(STAINED_PLATE, TRUNK.plate(broken_back, 2, thickness=0.014), "Chest")
    model.add_to_spine(
        ROT,
        TRUNK.plate(
            [(-88, 1.27, 1.32), (-62, 1.19, 1.39), (-36, 1.16, 1.42), (-10, 1.21, 1.41), (6, 1.26, 1.31)],
            5,
            step=20,
            thickness=0.007,
        ),
    )
    for y in 1.37, 1.315, 1.26:
        along_rib = [(-88, y + 0.008), (-60, y - 0.008), (-35, y - 0.012), (-10, y + 0.008)]
        path = [
            TRUNK.point(*at) + TRUNK.normal(*at) * lift for at, lift in zip(along_rib, (-0.012, 0.013, 0.015, 0.013))
        ]
        model.add_to_spine(STAINED_PLATE, tube(path, [0.011, 0.011, 0.011, 0.008], 4))
    for y in 1.44, 1.36, 1.28, 1.2, 1.12:
        root = TRUNK.point(178, y)
        model.add_to_spine(
            STAINED_PLATE,
            tube([root - TRUNK.normal(178, y) * 0.006, root + TRUNK.normal(178, y) * 0.016], [0.024, 0.012], 4),
        )
    rags = [
        (0, 0.845, 1.02),
        (40, 0.845, 1.0),
        (75, 0.845, 1.05),
        (120, 0.845, 1.02),
        (160, 0.845, 1.06),
        (215, 0.845, 1.01),
        (265, 0.845, 1.06),
        (315, 0.845, 1.0),
        (360, 0.845, 1.02),
    ]
    model.add(ROT, TRUNK.plate(rags, 4, step=30, thickness=0.01), "Hips")


def _arms(model: Model) -> None:
    model.add_to_limb(ROT, COLLARBONE, "Shoulder")
    model.add_to_limb(ROT, egg(0.027, 0.027, 0.027).solid(6, 3), "Hand")
    model.add_to_limb(FLESH, UPPER_ARM_FORM.solid(7, 6), "UpperArm")
    chipped_pauldron = [
        (-10, 0, 0.05),
        (35, -0.07, 0.05),
        (70, -0.035, 0.05),
        (105, -0.1, 0.05),
        (150, -0.05, 0.05),
        (195, 0, 0.05),
    ]
    model.add_to_limb(
        STAINED_PLATE, UPPER_ARM_FORM.plate(chipped_pauldron, 3, step=45, thickness=0.014), "UpperArm", LEFT
    )
    model.add_to_limb(ROT, egg(0.04, 0.046, 0.043).solid(6, 4), "LowerArm")
    model.add_to_limb(FLESH, FOREARM_FORM.solid(7, 3), "LowerArm")
    split_gauntlet = [
        (0, -0.21, -0.15),
        (50, -0.21, -0.06),
        (95, -0.21, -0.11),
        (140, -0.21, -0.03),
        (190, -0.21, -0.09),
        (240, -0.21, -0.17),
    ]
    model.add_to_limb(STAINED_PLATE, FOREARM_FORM.plate(split_gauntlet, 2, step=50, thickness=0.009), "LowerArm", RIGHT)
    model.add_to_limb(FLESH, PALM_FORM.solid(6, 4).moved(PALM_FRAME), "HandSocket")
    for y in 0.03, 0.01, -0.01, -0.03:
        claw = [(0.033, y, 0.005), (0.03, y * 1.45, 0.062), (-0.008, y * 1.65, 0.108)]
        model.add_to_limb(FLESH, tube(claw, [0.012, 0.0105, 0.003], 4), "HandSocket")
    model.add_to_limb(
        FLESH,
        tube([(0.02, 0.015, -0.055), (0.002, 0.056, -0.02), (-0.022, 0.066, 0.026)], [0.015, 0.012, 0.003], 4),
        "HandSocket",
    )


def _legs(model: Model) -> None:
    model.add_to_limb(ROT, THIGH_FORM.solid(8, 5), "UpperLeg")
    torn_cuisse = [
        (-50, -0.25, -0.15),
        (-15, -0.35, -0.09),
        (20, -0.24, -0.05),
        (55, -0.33, -0.02),
        (90, -0.2, -0.01),
        (130, -0.14, -0.06),
    ]
    model.add_to_limb(STAINED_PLATE, THIGH_FORM.plate(torn_cuisse, 2, step=40, thickness=0.011), "UpperLeg", RIGHT)
    bare_thigh = [
        (-60, -0.4, -0.33),
        (-20, -0.42, -0.2),
        (15, -0.42, -0.27),
        (55, -0.42, -0.14),
        (100, -0.42, -0.26),
        (150, -0.4, -0.33),
    ]
    model.add_to_limb(FLESH, THIGH_FORM.plate(bare_thigh, 2, step=28, thickness=0.007), "UpperLeg", LEFT)
    model.add_to_limb(ROT, egg(0.053, 0.06, 0.057).solid(8, 4), "LowerLeg")
    model.add_to_limb(FLESH, SHIN_FORM.solid(7, 4), "LowerLeg")
    snapped_greave = [
        (-85, -0.37, -0.24),
        (-45, -0.385, -0.1),
        (-5, -0.375, -0.18),
        (40, -0.385, -0.07),
        (90, -0.37, -0.2),
    ]
    model.add_to_limb(STAINED_PLATE, SHIN_FORM.plate(snapped_greave, 2, step=50, thickness=0.01), "LowerLeg", LEFT)
    model.add_to_limb(ROT, egg(0.04, 0.042, 0.044).solid(6, 4), "Foot")
    for paint, side in (ROT, LEFT), (FLESH, RIGHT):
        model.add_to_limb(paint, FOOT_FORM.solid(8, 5).moved(FOOT_FRAME), "Foot", side)
        model.add_to_limb(paint, TOES_FORM.solid(8, 3).moved(TOES_FRAME), "Toes", side)
