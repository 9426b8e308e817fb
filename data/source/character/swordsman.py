"""The swordsman: steel plate, a crested great helm and a blue tabard. It is coarsely meshed, like the soldier."""

from anatomy import (
    COLLARBONE,
    FOOT_FORM,
    FOOT_FRAME,
    FOREARM_FORM,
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
from shapes import Hull, Shape, egg, symmetric, tube
from skeleton import place

STEEL = Paint("Steel", 0xAEB9C6, 0.35)
MAIL = Paint("Mail", 0x434A56, 0.75)
TABARD = Paint("Tabard", 0x1F52D0, 0.85)
GOLD = Paint("Gold", 0xF7C531, 0.45)
LEATHER = Paint("Leather", 0x5A3A22, 0.8)
SLIT = Paint("Slit", 0x0C0E12, 0.9)

HELM = Hull(
    [
        (1.55, 0.1, 0.124, 0.108),
        (1.64, 0.102, 0.13, 0.112),
        (1.73, 0.1, 0.122, 0.11),
        (1.795, 0.084, 0.096, 0.092),
        (1.815, 0, 0, 0),
    ],
    squareness=2.2,
)
# Cloth hangs straighter than the trunk under it.
SURCOAT = Hull(
    [
        (1.0, 0.156, 0.106, 0.118),
        (1.1, 0.14, 0.104, 0.098),
        (1.22, 0.152, 0.12, 0.106),
        (1.33, 0.174, 0.138, 0.122),
        (1.42, 0.18, 0.124, 0.126),
        (1.48, 0.155, 0.084, 0.104),
        (1.52, 0.085, 0.05, 0.074),
    ],
    squareness=2.6,
)
SKIRT = Hull(
    [(0.63, 0.225, 0.13, 0.135), (0.82, 0.205, 0.124, 0.134), (0.95, 0.175, 0.11, 0.128), (1.02, 0.15, 0.1, 0.112)],
    squareness=3.2,
)


def build_swordsman() -> Model:
    # The mannequin's node names, so that one prefab can wear either.
    model = Model("Mannequin")
    for add_parts in _head, _trunk, _arms, _legs:
        add_parts(model)
    return model


def _head(model: Model) -> None:
    model.add(MAIL, NECK.solid(8, 1), "Neck")
    model.add(MAIL, egg(0.094, 0.03, 0.106).solid(8, 2).moved(place((0, 1.565, 0.004))), "Head")
    model.add(STEEL, HELM.solid(12, 5), "Head")
    model.add(GOLD, HELM.plate([(0, 1.712, 1.735), (360, 1.712, 1.735)], 1, step=30, thickness=0.005), "Head")
    model.add(GOLD, HELM.plate(symmetric([(0, 1.552, 1.715), (7, 1.56, 1.715)]), 2, thickness=0.007), "Head")
    model.add_pair(SLIT, HELM.plate([(9, 1.676, 1.704), (30, 1.68, 1.704), (60, 1.688, 1.704)], 1, 30, 0.003), "Head")
    for angle in 20, 36:
        model.add_pair(SLIT, HELM.plate([(angle, 1.59, 1.64), (angle + 5, 1.59, 1.64)], 1, thickness=0.002), "Head")
    plume = [(0, 1.79, 0.05), (0, 1.845, 0.025), (0, 1.86, -0.05), (0, 1.825, -0.13), (0, 1.72, -0.165)]
    model.add(GOLD, tube(plume, [0.018, 0.036, 0.048, 0.042, 0.02], 6), "Head")


def _trunk(model: Model) -> None:
    model.add_to_spine(MAIL, TRUNK.solid(10, 6))
    model.add_to_spine(TABARD, SURCOAT.solid(12, 7))
    for facing in 0, 180:
        for y in 1.37, 1.26:
            for side in -1, 1:
                stripe = sorted([(facing, y, y + 0.06), (facing + 48 * side, y - 0.11, y - 0.05)])
                model.add_to_spine(GOLD, SURCOAT.plate(stripe, 1, step=16, thickness=0.007))
    model.add(STEEL, NECK.plate([(0, 1.47, 1.53), (180, 1.49, 1.56), (360, 1.47, 1.53)], 1, 45, 0.034), "Chest")
    model.add(LEATHER, SURCOAT.plate([(0, 1, 1.05), (360, 1, 1.05)], 1, step=30, thickness=0.01), "Hips")
    model.add(GOLD, SURCOAT.plate(symmetric([(0, 1, 1.052), (12, 1, 1.052)]), 1, thickness=0.016), "Hips")
    model.add_to_thighs(TABARD, SKIRT.plate([(0, 0.67, 1.01), (360, 0.67, 1.01)], 4, step=22.5, thickness=0.002))
    model.add_to_thighs(GOLD, SKIRT.plate([(0, 0.635, 0.67), (360, 0.635, 0.67)], 1, step=22.5, thickness=0.002))
    # Faces are drawn from one side only, so the skirt needs an inside.
    lining = SKIRT.plate([(0, 0.635, 0.9), (360, 0.635, 0.9)], 2, step=22.5, thickness=-0.004)
    inward = Shape(lining.points, [-normal for normal in lining.normals], [face[::-1] for face in lining.faces])
    model.add_to_thighs(MAIL, inward)


def _arms(model: Model) -> None:
    model.add_to_limb(MAIL, COLLARBONE, "Shoulder")
    model.add_to_limb(MAIL, UPPER_ARM_FORM.solid(7, 4), "UpperArm")
    model.add_to_limb(STEEL, egg(0.086, 0.078, 0.092, 2.3).solid(8, 5).moved(place((0.016, -0.005, 0))), "UpperArm")
    model.add_to_limb(STEEL, UPPER_ARM_FORM.plate([(0, -0.2, -0.06), (360, -0.2, -0.06)], 1, 52, 0.014), "UpperArm")
    model.add_to_limb(STEEL, egg(0.05, 0.052, 0.056).solid(6, 3).moved(place((0, 0, -0.006))), "LowerArm")
    model.add_to_limb(MAIL, FOREARM_FORM.solid(6, 2), "LowerArm")
    model.add_to_limb(STEEL, FOREARM_FORM.plate([(0, -0.24, -0.07), (360, -0.24, -0.07)], 1, 52, 0.015), "LowerArm")
    model.add_to_limb(LEATHER, PALM_FORM.solid(6, 4).moved(PALM_FRAME), "HandSocket")
    for y in 0.02, -0.02:
        fingers = [(0.032, y, 0.002), (0.012, y, 0.032), (-0.018, y, 0.018)]
        model.add_to_limb(LEATHER, tube(fingers, [0.021, 0.021, 0.018], 5), "HandSocket")
    thumb = [(0.018, 0.008, -0.066), (-0.01, 0.04, -0.028), (-0.022, 0.044, 0.01)]
    model.add_to_limb(LEATHER, tube(thumb, [0.019, 0.017, 0.012], 4), "HandSocket")


def _legs(model: Model) -> None:
    # The tabard's colour, since a lunge pushes the thigh through the skirt.
    model.add_to_limb(TABARD, THIGH_FORM.solid(8, 4), "UpperLeg")
    model.add_to_limb(STEEL, THIGH_FORM.plate([(0, -0.42, -0.29), (360, -0.42, -0.29)], 1, 45, 0.008), "UpperLeg")
    model.add_to_limb(STEEL, egg(0.06, 0.07, 0.066, 2.3).solid(8, 4).moved(place((0, 0, 0.012))), "LowerLeg")
    model.add_to_limb(MAIL, SHIN_FORM.solid(7, 3), "LowerLeg")
    greave = symmetric([(0, -0.39, -0.07), (180, -0.37, -0.1)])
    model.add_to_limb(STEEL, SHIN_FORM.plate(greave, 2, step=45, thickness=0.014), "LowerLeg")
    model.add_to_limb(STEEL, FOOT_FORM.solid(8, 5).moved(FOOT_FRAME), "Foot")
    model.add_to_limb(STEEL, TOES_FORM.solid(8, 3).moved(TOES_FRAME), "Toes")
