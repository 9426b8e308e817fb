"""First-person arms: the mannequin's, finely meshed and with jointed fingers, fixed in weapon space."""

from typing import NamedTuple

from mathutils import Matrix, Vector

from anatomy import FOREARM_FORM, PALM_FORM, UPPER_ARM_FORM
from mannequin import ACCENT, BICEPS, CUFF, HAND_PLATE, JOINT, LIGHT, PAULDRON, PLATE, SUIT
from model import Model
from shapes import Hull, between, egg, puck, symmetric
from skeleton import FOREARM, SIDES, UPPER_ARM, Triple


class Digit(NamedTuple):
    joints: list[Triple]
    radius: float


class Hold(NamedTuple):
    wrist: Triple
    knuckles: Triple
    back_of_hand: Triple
    held: Triple  # a point inside what is held; finger plates face away from it
    fingers: list[Digit]
    thumb: Digit
    toward_elbow: Triple
    toward_shoulder: Triple


PISTOL_GRIP = Hold(
    wrist=(-0.016, -0.012, -0.092),
    knuckles=(-0.032, -0.008, 0.008),
    back_of_hand=(-1, 0, 0),
    held=(0, 0, -0.004),
    fingers=[
        Digit([(-0.031, 0.023, 0.008), (-0.026, 0.028, 0.048), (-0.004, 0.026, 0.062), (0.014, 0.024, 0.056)], 0.0098),
        Digit([(-0.033, 0.002, 0.01), (-0.01, -0.008, 0.035), (0.019, -0.009, 0.026), (0.027, -0.008, 0.004)], 0.0102),
        Digit(
            [(-0.032, -0.019, 0.005), (-0.009, -0.028, 0.028), (0.019, -0.029, 0.019), (0.026, -0.028, -0.002)], 0.0098
        ),
        Digit(
            [(-0.03, -0.039, -0.002), (-0.01, -0.047, 0.02), (0.014, -0.048, 0.015), (0.024, -0.047, -0.002)], 0.0088
        ),
    ],
    thumb=Digit([(-0.01, 0.004, -0.072), (0.015, 0.022, -0.044), (0.029, 0.026, -0.013), (0.028, 0.022, 0.016)], 0.012),
    toward_elbow=(-0.36, -0.42, -0.83),
    toward_shoulder=(-0.3, -0.1, -0.95),
)
FORE_GRIP = Hold(
    wrist=(0.04, -0.036, -0.066),
    knuckles=(-0.022, -0.01, 0.012),
    back_of_hand=(-0.15, -1, 0.1),
    held=(0, 0.035, 0.015),
    fingers=[
        Digit([(-0.002, -0.009, 0.034), (-0.035, 0.004, 0.052), (-0.039, 0.032, 0.058), (-0.035, 0.053, 0.06)], 0.0098),
        Digit([(-0.016, -0.011, 0.02), (-0.04, 0.012, 0.032), (-0.039, 0.042, 0.037), (-0.034, 0.064, 0.039)], 0.0102),
        Digit([(-0.028, -0.01, 0.003), (-0.042, 0.018, 0.011), (-0.039, 0.045, 0.016), (-0.034, 0.065, 0.018)], 0.0098),
        Digit(
            [(-0.038, -0.007, -0.015), (-0.043, 0.018, -0.01), (-0.039, 0.038, -0.006), (-0.035, 0.055, -0.003)], 0.0088
        ),
    ],
    thumb=Digit(
        [(0.037, -0.025, -0.046), (0.042, -0.002, -0.008), (0.041, 0.022, 0.018), (0.038, 0.034, 0.046)], 0.012
    ),
    toward_elbow=(0.48, -0.52, -0.7),
    toward_shoulder=(0.45, -0.35, -0.82),
)


def build_arms() -> list[Model]:
    return [_arm("Right", PISTOL_GRIP), _arm("Left", FORE_GRIP)]


def _arm(side: str, hold: Hold) -> Model:
    model = Model(f"{side}Arm")
    elbow = Vector(hold.wrist) + Vector(hold.toward_elbow).normalized() * FOREARM
    shoulder = elbow + Vector(hold.toward_shoulder).normalized() * UPPER_ARM
    flip = Matrix.Diagonal((SIDES[side], 1, 1, 1))
    _add_upper_arm(model, between(shoulder, elbow, front=(0, 1, 0)) @ flip)
    _add_forearm(model, between(elbow, hold.wrist, front=(0, 1, 0)) @ flip)
    _add_hand(model, hold)
    return model


def _add_upper_arm(model: Model, frame: Matrix) -> None:
    model.add(SUIT, UPPER_ARM_FORM.solid(16, 10).moved(frame))
    model.add(ACCENT, UPPER_ARM_FORM.plate(PAULDRON, 6, step=15, thickness=0.013).moved(frame))
    model.add(PLATE, UPPER_ARM_FORM.plate(BICEPS, 4, step=15, thickness=0.007, bevels=2).moved(frame))


def _add_forearm(model: Model, frame: Matrix) -> None:
    model.add(JOINT, puck(0.034, 0.037, 24).moved(frame))
    model.add(SUIT, FOREARM_FORM.solid(20, 8).moved(frame))
    for paint, outline, thickness in (
        (PLATE, symmetric([(0, -0.212, -0.075), (40, -0.212, -0.066), (78, -0.204, -0.05)]), 0.008),
        (PLATE, symmetric([(180, -0.212, -0.014), (272, -0.204, -0.046)]), 0.008),
        (JOINT, symmetric([(0, -0.188, -0.1), (18, -0.188, -0.1), (28, -0.178, -0.11)]), 0.0105),
        (LIGHT, symmetric([(0, -0.176, -0.112), (5, -0.176, -0.112)]), 0.0115),
        (ACCENT, CUFF, 0.007),
    ):
        model.add(paint, FOREARM_FORM.plate(outline, 1 if outline is CUFF else 6, 10, thickness, bevels=2).moved(frame))


def _add_hand(model: Model, hold: Hold) -> None:
    frame = between(hold.wrist, hold.knuckles, hold.back_of_hand)
    model.add(JOINT, egg(0.024, 0.024, 0.024).solid(16, 8).moved(frame))
    model.add(SUIT, PALM_FORM.solid(20, 12).moved(frame))
    model.add(PLATE, PALM_FORM.plate(HAND_PLATE, 5, step=10, thickness=0.005, bevels=2).moved(frame))
    for digit in *hold.fingers, hold.thumb:
        for index, (start, end) in enumerate(zip(digit.joints, digit.joints[1:])):
            is_ball_of_thumb = digit is hold.thumb and index == 0
            radius = digit.radius * (1.4 if is_ball_of_thumb else 1 - 0.05 * index)
            _add_phalanx(model, Vector(start), Vector(end), radius, Vector(hold.held), plated=not is_ball_of_thumb)


def _add_phalanx(model: Model, start: Vector, end: Vector, radius: float, held: Vector, plated: bool) -> None:
    length, tip = (end - start).length, 0.93 * radius
    form = Hull(
        [
            (radius, 0, 0, 0),
            (0.6 * radius, *[0.8 * radius] * 3),
            (0, *[radius] * 3),
            (-length, *[tip] * 3),
            (-length - 0.6 * tip, *[0.8 * tip] * 3),
            (-length - tip, 0, 0, 0),
        ]
    )
    frame = between(start, end, front=(start + end) / 2 - held)
    model.add(JOINT, form.solid(12, 8).moved(frame))
    if plated:
        outline = symmetric([(0, 0.002 - length, -0.002), (66, 0.005 - length, -0.005)])
        model.add(PLATE, form.plate(outline, 1, step=22, thickness=0.002, bevels=2).moved(frame))
