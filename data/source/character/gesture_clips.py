"""Upper-body clips without a weapon. The hips stay at rest."""

from clip import Clip, keyed
from idle import UPPER_BODY
from pose import Arm, Grip, Pose
from skeleton import Triple


def greeting() -> Clip:
    def raised(elbow: float, wrist: float, lean: float) -> Pose:
        return UPPER_BODY.but(
            chest=(-2, -5, -lean),
            head=(-3, -2, 4),
            right_arm=Arm(58, 74 + lean, elbow, -42, 0, wrist),
        )

    lifting = UPPER_BODY.but(chest=(1, -2, -1), right_arm=Arm(34, 30, 96, -18, 20, 15))
    lowering = UPPER_BODY.but(chest=(1, -1, -1), head=(4, 0, 1), right_arm=Arm(22, 26, 78, -8, 20, -10))
    outward, inward = raised(52, -8, 6), raised(102, 6, 4)
    waving = {0.25: inward, 0.39: outward, 0.53: inward, 0.67: outward}
    return keyed(1.2, {0: UPPER_BODY, 0.12: lifting, **waving, 0.84: lowering, 1: UPPER_BODY})


def use() -> Clip:
    """The left hand presses, because the right may hold a weapon."""
    elbow_toward = (0.6, -1, -0.5)

    def reaching(chest: Triple, hand: Triple, pitch: float, roll: float) -> Pose:
        grip = Grip(hand, (pitch, -6, roll), elbow_toward)
        return UPPER_BODY.but(chest=chest, head=(2 + chest[0] / 2, 2, 0), left_hand=grip)

    rest = UPPER_BODY.but(left_hand=Grip((0.27, 0.95, 0.2), (40, -6, 15), elbow_toward, weight=0))
    return keyed(
        0.5,
        {
            0: rest,
            0.24: reaching((3, -6, 0), (0.21, 1.25, 0.4), -22, 55),
            0.42: reaching((7, -17, 0), (0.12, 1.34, 0.62), -38, 80),
            0.54: reaching((8, -19, 0), (0.12, 1.33, 0.645), -48, 80),
            0.76: reaching((4, -7, 0), (0.22, 1.15, 0.42), 0, 45),
            1: rest,
        },
    )


def holding(breath: float) -> Pose:
    """The hands clamp the sides of a 0.5 m box centred 1.1 m up and 0.55 m ahead. They keep still, as it does."""
    leaning = UPPER_BODY.but(chest=(-5 - 1.8 * breath, 0, 0), head=(4 - 1.2 * breath, 0, 0), crane=12)
    return leaning.with_hands(Grip((0.268, 1.11, 0.385), (8, -4, 0), (0.45 + 0.08 * breath, -0.6, -1)))


def toss() -> Clip:
    """There is no wind-up, because the load leaves at once."""

    def pushing(lean: float, hand: Triple, angles: Triple) -> Pose:
        leaning = UPPER_BODY.but(chest=(lean, 0, 0), head=(0.3 * lean, 0, 0))
        return leaning.with_hands(Grip(hand, angles, (0.8, -1, -0.5)))

    return keyed(
        0.45,
        {
            0: holding(0),
            0.15: pushing(-1, (0.255, 1.26, 0.43), (-25, -6, 25)),
            0.34: pushing(11, (0.2, 1.42, 0.66), (-35, 0, 70)),
            0.5: pushing(14, (0.22, 1.38, 0.7), (10, 8, 80)),
            0.74: pushing(8, (0.27, 1.07, 0.47), (38, 0, 45)),
            1: UPPER_BODY.with_hands(Grip((0.28, 0.92, 0.22), (55, 0, 15), (0.6, -0.6, -1), weight=0)),
        },
    )


def gesture_clips() -> dict[str, Clip]:
    haul = keyed(1.5, {0: holding(0), 0.45: holding(1), 1: holding(0)})
    return {"wave": greeting(), "use": use(), "haul": haul, "toss": toss()}
