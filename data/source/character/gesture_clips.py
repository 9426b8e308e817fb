"""Upper-body clips with empty hands. The hips stay at rest."""

from clip import Clip, keyed
from idle import UPPER_BODY
from pose import Arm, Pose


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


def gesture_clips() -> dict[str, Clip]:
    return {"wave": greeting()}
