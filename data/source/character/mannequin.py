"""The mannequin: off-white plates over a dark suit, with one accent colour."""

from anatomy import (
    COLLARBONE,
    FOOT_FORM,
    FOOT_FRAME,
    FOREARM_FORM,
    HEAD,
    KNEECAP,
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
from shapes import egg, puck, symmetric, tube
from skeleton import place

PLATE = Paint("Plate", 0xE9E7E1, 0.45)
SUIT = Paint("Suit", 0x363A42, 0.75)
JOINT = Paint("Joint", 0x5E646E, 0.5)
ACCENT = Paint("Accent", 0xFF7A1A, 0.45)
VISOR = Paint("Visor", 0x12151B, 0.2)
LIGHT = Paint("Light", 0xFF9A3C, 0.4, glow=1)

# Plate outlines, as ribs of (angle, low, high). The first-person arms share these.
PAULDRON = symmetric(
    [(90, -0.088, 0.05), (122, -0.08, 0.05), (155, -0.04, 0.05), (185, -0.014, 0.05), (215, 0.018, 0.05)]
)
BICEPS = symmetric([(90, -0.258, -0.112), (130, -0.25, -0.1), (180, -0.236, -0.072), (270, -0.245, -0.1)])
GAUNTLET = symmetric([(0, -0.212, -0.075), (90, -0.212, -0.045), (180, -0.212, -0.014)])
CUFF = [(0, -0.246, -0.226), (360, -0.246, -0.226)]
HAND_PLATE = symmetric([(0, -0.094, -0.018), (58, -0.088, -0.03)])


def build_mannequin() -> Model:
    model = Model("Mannequin")
    for add_parts in _head, _chest, _waist, _arms, _hands, _legs, _feet:
        add_parts(model)
    return model


def _head(model: Model) -> None:
    model.add(SUIT, NECK.solid(10, 2), "Neck")
    model.add(SUIT, HEAD.solid(10, 5), "Head")
    helmet = symmetric(
        [
            (0, 1.722, 1.79),
            (40, 1.728, 1.79),
            (80, 1.718, 1.79),
            (108, 1.65, 1.79),
            (140, 1.632, 1.79),
            (180, 1.64, 1.79),
        ]
    )
    model.add(PLATE, HEAD.plate(helmet, 6, step=20, thickness=0.008), "Head")
    for crest in [(0, 1.738, 1.79), (13, 1.742, 1.79)], [(180, 1.66, 1.79), (193, 1.668, 1.79)]:
        model.add(ACCENT, HEAD.plate(symmetric(crest), 5, thickness=0.011), "Head")
    cheek = [(13, 1.564, 1.626), (26, 1.565, 1.648), (55, 1.572, 1.657), (80, 1.588, 1.664), (104, 1.606, 1.64)]
    model.add_pair(PLATE, HEAD.plate(cheek, 3, step=20, thickness=0.008), "Head")
    model.add(JOINT, HEAD.plate(symmetric([(0, 1.563, 1.622), (11, 1.563, 1.622)]), 3, thickness=0.006), "Head")
    model.add(VISOR, HEAD.plate(symmetric([(0, 1.612, 1.735), (90, 1.64, 1.735)]), 3, step=15, thickness=0.003), "Head")
    model.add(
        LIGHT,
        HEAD.plate(symmetric([(0, 1.684, 1.698), (44, 1.684, 1.698), (54, 1.692, 1.698)]), 1, step=11, thickness=0.005),
        "Head",
    )
    model.add_pair(JOINT, puck(0.033, 0.011, 12).moved(place((0.081, 1.678, -0.004))), "Head")
    model.add_pair(ACCENT, puck(0.02, 0.005, 10).moved(place((0.092, 1.678, -0.004))), "Head")


def _chest(model: Model) -> None:
    model.add_to_spine(SUIT, TRUNK.solid(20, 12))
    pectoral = [
        (3, 1.3, 1.425),
        (14, 1.28, 1.45),
        (30, 1.282, 1.462),
        (48, 1.298, 1.464),
        (66, 1.315, 1.41),
        (86, 1.305, 1.35),
    ]
    model.add_pair(PLATE, TRUNK.plate(pectoral, 4, step=20, thickness=0.014), "Chest")
    ribs = [(12, 1.238, 1.26), (26, 1.222, 1.262), (52, 1.228, 1.28), (88, 1.24, 1.286), (112, 1.226, 1.25)]
    model.add_pair(PLATE, TRUNK.plate(ribs, 1, step=18, thickness=0.009), "Chest")
    for y in 1.385, 1.408:
        chevron = symmetric([(31, y, y + 0.014), (43, y - 0.014, y)])
        model.add(ACCENT, TRUNK.plate(chevron, 1, thickness=0.0165), "Chest")
    model.add_pair(
        PLATE, TRUNK.plate([(52, 1.482, 1.506), (90, 1.478, 1.506), (122, 1.482, 1.506)], 2, thickness=0.009), "Chest"
    )
    shoulder_blade = [(95, 1.305, 1.35), (116, 1.275, 1.42), (134, 1.25, 1.468), (163, 1.265, 1.492)]
    model.add_pair(PLATE, TRUNK.plate(shoulder_blade, 4, step=18, thickness=0.013), "Chest")
    model.add_pair(
        ACCENT, TRUNK.plate([(130, 1.395, 1.425), (158, 1.365, 1.395)], 1, step=14, thickness=0.0155), "Chest"
    )
    model.add(JOINT, TRUNK.plate(symmetric([(180, 1.25, 1.48), (192, 1.27, 1.47)]), 4, thickness=0.02), "Chest")
    model.add(LIGHT, TRUNK.plate(symmetric([(180, 1.33, 1.43), (183, 1.335, 1.425)]), 2, thickness=0.0225), "Chest")
    model.add(
        JOINT,
        NECK.plate([(0, 1.485, 1.505), (180, 1.51, 1.552), (360, 1.485, 1.505)], 1, step=30, thickness=0.014),
        "Chest",
    )


def _waist(model: Model) -> None:
    for low, high, span in (1.162, 1.208, 36), (1.108, 1.148, 33), (1.056, 1.094, 29):
        model.add_to_spine(
            JOINT,
            TRUNK.plate(
                symmetric([(0, low - 0.006, high), (span, low + 0.01, high + 0.002)]), 1, step=18, thickness=0.008
            ),
        )
        model.add_to_spine(
            JOINT,
            TRUNK.plate(
                symmetric([(180, low + 0.018, high + 0.02), (196, low + 0.026, high + 0.02)]), 1, thickness=0.009
            ),
        )
    model.add(
        JOINT,
        TRUNK.plate([(0, 0.995, 1.028), (180, 1.012, 1.045), (360, 0.995, 1.028)], 1, step=20, thickness=0.007),
        "Hips",
    )
    model.add(ACCENT, TRUNK.plate(symmetric([(0, 0.99, 1.03), (11, 0.998, 1.03)]), 1, thickness=0.013), "Hips")
    model.add(JOINT, TRUNK.plate(symmetric([(0, 0.878, 0.978), (20, 0.89, 0.984, 4)]), 3, thickness=0.009), "Hips")
    hip = [(36, 1.004, 1.036), (58, 0.985, 1.056), (90, 0.985, 1.066), (125, 0.97, 1.062), (152, 0.985, 1.05)]
    model.add_pair(PLATE, TRUNK.plate(hip, 2, step=18, thickness=0.016), "Hips")
    model.add(JOINT, TRUNK.plate(symmetric([(180, 0.915, 0.998), (206, 0.935, 0.992)]), 2, thickness=0.009), "Hips")


def _arms(model: Model) -> None:
    model.add_to_limb(SUIT, COLLARBONE, "Shoulder")
    model.add_to_limb(SUIT, UPPER_ARM_FORM.solid(8, 6), "UpperArm")
    model.add_to_limb(ACCENT, UPPER_ARM_FORM.plate(PAULDRON, 5, step=20, thickness=0.013), "UpperArm")
    model.add_to_limb(PLATE, UPPER_ARM_FORM.plate(BICEPS, 2, step=30, thickness=0.007), "UpperArm")
    model.add_to_limb(JOINT, puck(0.034, 0.037, 10), "LowerArm")
    model.add_to_limb(SUIT, FOREARM_FORM.solid(8, 3), "LowerArm")
    model.add_to_limb(PLATE, FOREARM_FORM.plate(GAUNTLET, 3, step=30, thickness=0.008), "LowerArm")
    model.add_to_limb(
        JOINT,
        FOREARM_FORM.plate(symmetric([(90, -0.185, -0.085), (108, -0.175, -0.092)]), 2, thickness=0.0105),
        "LowerArm",
    )
    model.add_to_limb(ACCENT, FOREARM_FORM.plate(CUFF, 1, step=40, thickness=0.007), "LowerArm")


def _hands(model: Model) -> None:
    model.add_to_limb(JOINT, egg(0.024, 0.024, 0.024).solid(8, 4), "Hand")
    model.add_to_limb(SUIT, PALM_FORM.solid(8, 5).moved(PALM_FRAME), "HandSocket")
    model.add_to_limb(PLATE, PALM_FORM.plate(HAND_PLATE, 2, step=30, thickness=0.006).moved(PALM_FRAME), "HandSocket")
    for y, size in (0.031, 1), (0.0105, 1.04), (-0.0105, 1), (-0.031, 0.88):
        path = [
            (0.032, y, 0.004),
            (0.014, y, 0.034 * size),
            (-0.014 * size, y, 0.028 * size),
            (-0.021 * size, y, 0.002),
        ]
        model.add_to_limb(JOINT, tube(path, [0.013, 0.0125, 0.0118, 0.0105], 5), "HandSocket")
    thumb = [(0.018, 0.008, -0.066), (0.002, 0.03, -0.042), (-0.016, 0.044, -0.018), (-0.022, 0.044, 0.01)]
    model.add_to_limb(JOINT, tube(thumb, [0.017, 0.019, 0.0135, 0.0115], 6), "HandSocket")


def _legs(model: Model) -> None:
    model.add_to_limb(SUIT, THIGH_FORM.solid(10, 6), "UpperLeg")
    front = [
        (-68, -0.34, -0.16),
        (-35, -0.372, -0.1),
        (0, -0.356, -0.062),
        (40, -0.372, -0.025),
        (72, -0.376, -0.004),
        (104, -0.36, -0.004),
    ]
    model.add_to_limb(PLATE, THIGH_FORM.plate(front, 4, step=20, thickness=0.01), "UpperLeg")
    back = [(116, -0.345, -0.035), (150, -0.325, -0.085), (190, -0.31, -0.115), (250, -0.31, -0.165)]
    model.add_to_limb(PLATE, THIGH_FORM.plate(back, 3, thickness=0.008), "UpperLeg")
    model.add_to_limb(
        ACCENT, THIGH_FORM.plate([(66, -0.22, -0.06), (86, -0.25, -0.04)], 3, thickness=0.0125), "UpperLeg"
    )
    model.add_to_limb(JOINT, puck(0.046, 0.051, 12), "LowerLeg")
    kneecap = KNEECAP.plate(
        symmetric([(0, -0.056, 0.052), (28, -0.044, 0.05), (56, -0.014, 0.026)]), 3, step=30, thickness=0.009
    )
    model.add_to_limb(ACCENT, kneecap.moved(place((0, -0.008, 0.008))), "LowerLeg")
    model.add_to_limb(SUIT, SHIN_FORM.solid(10, 5), "LowerLeg")
    greave = symmetric([(0, -0.378, -0.085), (45, -0.388, -0.062), (88, -0.372, -0.052, 8)])
    model.add_to_limb(PLATE, SHIN_FORM.plate(greave, 4, thickness=0.01), "LowerLeg")
    calf = symmetric([(180, -0.31, -0.095), (215, -0.295, -0.082), (250, -0.24, -0.06)])
    model.add_to_limb(PLATE, SHIN_FORM.plate(calf, 3, thickness=0.009), "LowerLeg")


def _feet(model: Model) -> None:
    model.add_to_limb(JOINT, puck(0.027, 0.046, 10), "Foot")
    model.add_to_limb(SUIT, FOOT_FORM.solid(12, 6).moved(FOOT_FRAME), "Foot")
    instep = FOOT_FORM.plate(
        symmetric([(180, 0.025, 0.122), (225, 0.02, 0.122), (268, -0.005, 0.122)]), 3, thickness=0.006
    )
    model.add_to_limb(PLATE, instep.moved(FOOT_FRAME), "Foot")
    heel = FOOT_FORM.plate(
        symmetric([(180, -0.074, -0.046), (225, -0.074, -0.036), (268, -0.074, -0.016)]), 4, step=23, thickness=0.006
    )
    model.add_to_limb(ACCENT, heel.moved(FOOT_FRAME), "Foot")
    model.add_to_limb(SUIT, TOES_FORM.solid(12, 4).moved(TOES_FRAME), "Toes")
    toe_cap = TOES_FORM.plate(symmetric([(180, 0.006, 0.08), (270, 0.006, 0.08)]), 3, step=30, thickness=0.005)
    model.add_to_limb(PLATE, toe_cap.moved(TOES_FRAME), "Toes")
