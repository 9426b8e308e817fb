"""The mannequin: off-white plates over a dark suit, with one accent colour."""

from anatomy import (
    FOOT_FORM, FOOT_FRAME, FOREARM_FORM, HEAD, KNEECAP, KNUCKLES, NECK, PALM_FORM, SHIN_FORM, THIGH_FORM,
    TOES_FORM, TOES_FRAME, TRUNK, UPPER_ARM_FORM, WRIST,
)
from model import Model, Paint
from shapes import between, puck, symmetric, tube
from skeleton import place

PLATE = Paint("Plate", 0xE9E7E1, 0.45)
SUIT = Paint("Suit", 0x33373E, 0.75)
JOINT = Paint("Joint", 0x5E646E, 0.5)
ACCENT = Paint("Accent", 0xFF7A1A, 0.45)
VISOR = Paint("Visor", 0x12151B, 0.2)
LIGHT = Paint("Light", 0xFF9A3C, 0.4, glow=1)

PECTORAL = [(3, 1.285, 1.44), (22, 1.268, 1.462), (48, 1.285, 1.468), (66, 1.3, 1.41), (86, 1.29, 1.35)]
SHOULDER_BLADE = [(95, 1.28, 1.35), (116, 1.25, 1.42), (134, 1.235, 1.485), (163, 1.26, 1.495)]
PELVIS = symmetric([(0, 0.875, 1.01), (17, 0.89, 1.014), (45, 0.975, 1.036), (90, 1.008, 1.052), (135, 0.965, 1.048), (162, 0.91, 1.04), (180, 0.9, 1.036)])
PAULDRON = symmetric([(90, -0.085, 0.054), (135, -0.064, 0.054), (180, -0.018, 0.054), (215, 0.02, 0.054)])
BICEPS = symmetric([(90, -0.258, -0.108), (180, -0.236, -0.07), (270, -0.245, -0.1)])
GAUNTLET = symmetric([(0, -0.212, -0.075), (90, -0.212, -0.045), (180, -0.212, -0.014)])
CUFF = [(0, -0.244, -0.226), (360, -0.244, -0.226)]
CUISSE = [(-75, -0.35, -0.16), (-35, -0.365, -0.115), (0, -0.345, -0.075), (40, -0.365, -0.03), (90, -0.375, -0.005), (135, -0.34, -0.07), (180, -0.31, -0.12), (235, -0.32, -0.15), (285, -0.35, -0.16)]
GREAVE = symmetric([(0, -0.375, -0.085), (45, -0.385, -0.062), (90, -0.372, -0.05), (135, -0.38, -0.085), (180, -0.385, -0.105)])
HAND_PLATE = symmetric([(0, -0.094, -0.018), (58, -0.088, -0.03)])
PALM_FRAME = between(WRIST, KNUCKLES, front=(1, 0, 0))


def build_mannequin() -> Model:
    model = Model("Mannequin")
    for add_parts in _head, _trunk, _arms, _hands, _legs, _feet:
        add_parts(model)
    return model


def _head(model: Model) -> None:
    model.add(SUIT, NECK.solid(10, 2), "Neck")
    model.add(SUIT, HEAD.solid(10, 5), "Head")
    helmet = symmetric([(0, 1.728, 1.79), (40, 1.731, 1.79), (80, 1.716, 1.79), (108, 1.65, 1.79), (140, 1.628, 1.79), (180, 1.624, 1.79)])
    model.add(PLATE, HEAD.plate(helmet, 6, step=20), "Head")
    jaw = symmetric([(0, 1.563, 1.618), (20, 1.563, 1.624), (50, 1.57, 1.65), (80, 1.588, 1.664), (104, 1.606, 1.64)])
    model.add(PLATE, HEAD.plate(jaw, 3, step=20, thickness=0.008), "Head")
    model.add(VISOR, HEAD.plate(symmetric([(0, 1.612, 1.735), (90, 1.64, 1.735)]), 3, step=15, thickness=0.003), "Head")
    model.add(LIGHT, HEAD.plate(symmetric([(0, 1.682, 1.693), (48, 1.688, 1.701), (60, 1.697, 1.702)]), 1, step=12, thickness=0.005), "Head")
    model.add_pair(JOINT, puck(0.033, 0.011, 12).moved(place((0.081, 1.678, -0.004))), "Head")
    model.add_pair(ACCENT, puck(0.02, 0.005, 10).moved(place((0.092, 1.678, -0.004))), "Head")


def _trunk(model: Model) -> None:
    model.add_to_spine(SUIT, TRUNK.solid(16, 11))
    model.add_pair(PLATE, TRUNK.plate(PECTORAL, 4, step=16, thickness=0.014), "Chest")
    model.add_pair(PLATE, TRUNK.plate(SHOULDER_BLADE, 4, step=18, thickness=0.013), "Chest")
    model.add_pair(ACCENT, TRUNK.plate([(8, 1.24, 1.26), (24, 1.228, 1.25), (50, 1.243, 1.267), (80, 1.258, 1.276)], 1, step=16, thickness=0.009), "Chest")
    model.add(JOINT, TRUNK.plate(symmetric([(180, 1.25, 1.48), (192, 1.27, 1.47)]), 4, thickness=0.02), "Chest")
    model.add(LIGHT, TRUNK.plate(symmetric([(180, 1.33, 1.43), (183, 1.335, 1.425)]), 2, thickness=0.0225), "Chest")
    model.add(JOINT, NECK.plate([(0, 1.485, 1.505), (180, 1.51, 1.545), (360, 1.485, 1.505)], 1, step=30, thickness=0.014), "Chest")
    for low, high, span in (1.158, 1.208, 36), (1.098, 1.143, 33), (1.04, 1.083, 28):
        model.add_to_spine(JOINT, TRUNK.plate(symmetric([(0, low - 0.006, high), (span, low + 0.01, high + 0.002)]), 1, step=18, thickness=0.008))
        model.add_to_spine(JOINT, TRUNK.plate(symmetric([(180, low + 0.018, high + 0.02), (196, low + 0.026, high + 0.02)]), 1, thickness=0.009))
    model.add(PLATE, TRUNK.plate(PELVIS, 3, thickness=0.011), "Hips")


def _arms(model: Model) -> None:
    model.add_to_limb(SUIT, UPPER_ARM_FORM.solid(8, 6), "UpperArm")
    model.add_to_limb(ACCENT, UPPER_ARM_FORM.plate(PAULDRON, 4, thickness=0.014), "UpperArm")
    model.add_to_limb(PLATE, UPPER_ARM_FORM.plate(BICEPS, 2, step=30, thickness=0.007), "UpperArm")
    model.add_to_limb(JOINT, puck(0.034, 0.037, 10), "LowerArm")
    model.add_to_limb(SUIT, FOREARM_FORM.solid(8, 3), "LowerArm")
    model.add_to_limb(PLATE, FOREARM_FORM.plate(GAUNTLET, 3, step=30, thickness=0.008), "LowerArm")
    model.add_to_limb(ACCENT, FOREARM_FORM.plate(CUFF, 1, step=40, thickness=0.007), "LowerArm")


def _hands(model: Model) -> None:
    model.add_to_limb(SUIT, PALM_FORM.solid(8, 4).moved(PALM_FRAME), "HandSocket")
    model.add_to_limb(PLATE, PALM_FORM.plate(HAND_PLATE, 2, step=30, thickness=0.006).moved(PALM_FRAME), "HandSocket")
    for y, size in (0.031, 1), (0.0105, 1.04), (-0.0105, 1), (-0.031, 0.88):
        path = [(0.034, y, 0.008), (0.018, y, 0.042 * size), (-0.012 * size, y, 0.041 * size), (-0.025 * size, y, 0.018)]
        model.add_to_limb(JOINT, tube(path, [0.012, 0.0118, 0.011, 0.0095], 5), "HandSocket")
    thumb = [(0.02, 0.014, -0.064), (-0.008, 0.034, -0.042), (-0.026, 0.038, -0.016), (-0.028, 0.036, 0.008)]
    model.add_to_limb(JOINT, tube(thumb, [0.016, 0.015, 0.012, 0.0105], 5), "HandSocket")


def _legs(model: Model) -> None:
    model.add_to_limb(SUIT, THIGH_FORM.solid(10, 6), "UpperLeg")
    model.add_to_limb(PLATE, THIGH_FORM.plate(CUISSE, 3, step=28, thickness=0.009), "UpperLeg")
    model.add_to_limb(ACCENT, THIGH_FORM.plate([(72, -0.25, -0.07), (92, -0.28, -0.05)], 3, thickness=0.012), "UpperLeg")
    model.add_to_limb(JOINT, puck(0.046, 0.051, 12), "LowerLeg")
    kneecap = KNEECAP.plate(symmetric([(0, -0.056, 0.05), (30, -0.046, 0.044), (56, -0.018, 0.022)]), 3, step=30, thickness=0.009)
    model.add_to_limb(ACCENT, kneecap.moved(place((0, -0.008, 0.008))), "LowerLeg")
    model.add_to_limb(SUIT, SHIN_FORM.solid(8, 4), "LowerLeg")
    model.add_to_limb(PLATE, SHIN_FORM.plate(GREAVE, 4, thickness=0.009), "LowerLeg")


def _feet(model: Model) -> None:
    model.add_to_limb(JOINT, puck(0.027, 0.043, 8), "Foot")
    model.add_to_limb(SUIT, FOOT_FORM.solid(8, 6).moved(FOOT_FRAME), "Foot")
    boot = FOOT_FORM.plate(symmetric([(180, 0.025, 0.122), (225, 0.02, 0.122), (250, -0.066, 0.122), (272, -0.07, 0.122)]), 4, thickness=0.006)
    model.add_to_limb(PLATE, boot.moved(FOOT_FRAME), "Foot")
    model.add_to_limb(SUIT, TOES_FORM.solid(8, 4).moved(TOES_FRAME), "Toes")
    model.add_to_limb(PLATE, TOES_FORM.plate(symmetric([(180, 0.006, 0.077), (272, 0.006, 0.077)]), 2, step=31, thickness=0.005).moved(TOES_FRAME), "Toes")
