"""Upper-body clips with a grenade in the right hand. The hips stay at rest."""

from clip import Clip, keyed
from gun_clips import breathing
from idle import UPPER_BODY
from pose import Arm, Grip, Pose
from skeleton import Triple

# Palm up, so that the fist does not hide the grenade.
CARRY = UPPER_BODY.but(
    chest=(4, -8, 0), head=(3, 0, 0), weapon=Grip((-0.33, 1.06, 0.18), (4, -14, 65), elbow_toward=(-0.4, -0.3, -1))
)
# The left hand points the way.
AIM = UPPER_BODY.but(
    chest=(-3, -38, -3),
    head=(0, -4, 0),
    left_arm=Arm(66, 36, 34, 20, 50),
    weapon=Grip((-0.29, 1.7, -0.14), (-100, 0, 0), elbow_toward=(-1, -0.7, 0)),
)


def throw() -> Clip:
    """It starts cocked, because the grenade leaves the hand after a tenth of a second."""

    def arm_over(chest: Triple, hand: Triple, pitch: float, elbow_toward: Triple, left_arm: Arm) -> Pose:
        return AIM.but(
            chest=chest,
            head=(0.35 * chest[0], 0.1 * chest[1], 0),
            left_arm=left_arm,
            weapon=Grip(hand, (pitch, 0.6 * max(chest[1], 0), 0), elbow_toward),
        )

    return keyed(
        0.5,
        {
            0: AIM,
            0.1: arm_over((3, -16, -6), (-0.3, 1.85, 0.06), -92, (-1, -0.5, 0.3), Arm(48, 32, 52, 20, 35)),
            0.2: arm_over((14, 12, -6), (-0.23, 1.78, 0.54), -32, (-1, -0.7, 0), Arm(16, 28, 72, 15, 15)),
            0.35: arm_over((26, 32, 0), (0, 1.28, 0.74), 30, (-1, -0.5, -0.2), Arm(-22, 28, 70, 10)),
            0.55: arm_over((28, 38, 3), (0.15, 0.98, 0.52), 66, (-1, -0.3, -0.2), Arm(-30, 28, 58, 10)),
            1: CARRY,
        },
    )


def grenade_clips() -> dict[str, Clip]:
    return {"throw": throw(), "carry_grenade": breathing(CARRY, 1.5), "aim_grenade": breathing(AIM, 1)}
