"""The soldier: dark red and charcoal armour, and a glowing visor. It is coarsely meshed, since soldiers are many."""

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
from shapes import Hull, egg, symmetric, tube
from skeleton import place

ARMOUR = Paint("Armour", 0x9C2226, 0.45)
SUIT = Paint("Suit", 0x25272C, 0.8)
GEAR = Paint("Gear", 0x464A52, 0.55)
VISOR = Paint("Visor", 0xFFC23C, 0.3, glow=1)

HELMET = Hull(
    [
        (1.56, 0, 0, 0, 0, 0.03),
        (1.585, 0.075, 0.095, 0.08, 0, 0.02),
        (1.65, 0.092, 0.112, 0.106, 0, 0.006),
        (1.73, 0.092, 0.11, 0.112),
        (1.785, 0.064, 0.076, 0.082),
        (1.805, 0, 0, 0),
    ],
    squareness=2.7,
)


def build_soldier() -> Model:
    # The mannequin's node names, so that one prefab can wear either.
    model = Model("Mannequin")
    for add_parts in _head, _trunk, _arms, _legs:
        add_parts(model)
    return model


def _head(model: Model) -> None:
    model.add(SUIT, NECK.solid(8, 1), "Neck")
    model.add(SUIT, HELMET.solid(12, 5), "Head")
    dome = symmetric([(0, 1.716, 1.805), (72, 1.722, 1.805), (100, 1.61, 1.805), (180, 1.6, 1.805)])
    model.add(ARMOUR, HELMET.plate(dome, 4, step=36, thickness=0.014), "Head")
    visor = symmetric([(0, 1.655, 1.708), (36, 1.672, 1.71), (72, 1.688, 1.712)])
    model.add(VISOR, HELMET.plate(visor, 1, step=18, thickness=0.007), "Head")
    jaw = symmetric([(0, 1.575, 1.64), (45, 1.585, 1.652), (85, 1.6, 1.664)])
    model.add(GEAR, HELMET.plate(jaw, 2, step=45, thickness=0.014), "Head")


def _trunk(model: Model) -> None:
    model.add_to_spine(SUIT, TRUNK.solid(12, 8))
    cuirass = symmetric([(0, 1.2, 1.45), (40, 1.24, 1.48), (80, 1.26, 1.37), (130, 1.24, 1.48), (180, 1.23, 1.49)])
    model.add(ARMOUR, TRUNK.plate(cuirass, 3, step=27, thickness=0.022), "Chest")
    model.add(VISOR, TRUNK.plate(symmetric([(0, 1.35, 1.39), (14, 1.375, 1.39)]), 1, thickness=0.026), "Chest")
    model.add(GEAR, NECK.plate([(0, 1.48, 1.52), (180, 1.5, 1.57), (360, 1.48, 1.52)], 1, 45, 0.03), "Chest")
    model.add(GEAR, egg(0.115, 0.13, 0.06, 4).solid(8, 4).moved(place((0, 1.34, -0.135))), "Chest")
    model.add(GEAR, TRUNK.plate([(0, 0.99, 1.05), (360, 0.99, 1.05)], 1, step=30, thickness=0.014), "Hips")
    model.add(ARMOUR, TRUNK.plate(symmetric([(0, 0.88, 1), (26, 0.92, 1)]), 2, step=26, thickness=0.016), "Hips")


def _arms(model: Model) -> None:
    model.add_to_limb(SUIT, COLLARBONE, "Shoulder")
    model.add_to_limb(SUIT, UPPER_ARM_FORM.solid(7, 4), "UpperArm")
    model.add_to_limb(ARMOUR, egg(0.08, 0.095, 0.088, 3).solid(8, 5).moved(place((0.018, -0.022, 0))), "UpperArm")
    model.add_to_limb(GEAR, egg(0.044, 0.048, 0.046).solid(6, 3), "LowerArm")
    model.add_to_limb(SUIT, FOREARM_FORM.solid(6, 2), "LowerArm")
    model.add_to_limb(ARMOUR, FOREARM_FORM.plate([(0, -0.23, -0.06), (360, -0.23, -0.06)], 1, 52, 0.014), "LowerArm")
    model.add_to_limb(GEAR, PALM_FORM.solid(6, 4).moved(PALM_FRAME), "HandSocket")
    for y in 0.02, -0.02:
        fingers = [(0.032, y, 0.002), (0.012, y, 0.032), (-0.018, y, 0.018)]
        model.add_to_limb(GEAR, tube(fingers, [0.021, 0.021, 0.018], 5), "HandSocket")
    thumb = [(0.018, 0.008, -0.066), (-0.01, 0.04, -0.028), (-0.022, 0.044, 0.01)]
    model.add_to_limb(GEAR, tube(thumb, [0.019, 0.017, 0.012], 4), "HandSocket")


def _legs(model: Model) -> None:
    model.add_to_limb(SUIT, THIGH_FORM.solid(8, 4), "UpperLeg")
    tasset = [(-35, -0.3, -0.1), (30, -0.33, -0.03), (90, -0.3, 0), (150, -0.24, -0.04)]
    model.add_to_limb(ARMOUR, THIGH_FORM.plate(tasset, 2, step=35, thickness=0.016), "UpperLeg")
    model.add_to_limb(GEAR, egg(0.058, 0.072, 0.062, 3).solid(8, 4).moved(place((0, 0, 0.01))), "LowerLeg")
    model.add_to_limb(SUIT, SHIN_FORM.solid(7, 3), "LowerLeg")
    greave = symmetric([(0, -0.39, -0.08), (180, -0.36, -0.12)])
    model.add_to_limb(ARMOUR, SHIN_FORM.plate(greave, 2, step=45, thickness=0.014), "LowerLeg")
    model.add_to_limb(GEAR, FOOT_FORM.solid(8, 5).moved(FOOT_FRAME), "Foot")
    model.add_to_limb(GEAR, TOES_FORM.solid(8, 3).moved(TOES_FRAME), "Toes")
