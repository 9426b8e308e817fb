"""Upper-body melee clips. The weapon is animated and the arms follow it; the hips stay at rest.

A blow lands between 35% and 60% of a clip, so by 35% the wind-up is over, or it would hurt whoever is behind.
"""

from math import degrees

from clip import Clip, keyed
from idle import UPPER_BODY
from pose import Arm, Grip, Pose, solve
from skeleton import Triple

HAFT = Grip((0, -0.088, 0), (0, -20, 0), elbow_toward=(1, -0.7, -0.1))


def _ready() -> Pose:
    """Idle's arms, with the weapon's controls waiting where the right hand hangs."""
    socket = solve(UPPER_BODY).world("RightHandSocket")
    weapon = Grip(
        tuple(socket.translation), tuple(map(degrees, socket.to_euler("ZXY"))), elbow_toward=(-0.25, 0, -1), weight=0
    )
    return UPPER_BODY.but(weapon=weapon, off_hand=HAFT._replace(weight=0))


READY = _ready()


def _stroke(
    chest: Triple, hand: Triple, blade: float, tilt: float, elbow_toward: Triple, left_arm: Arm, two_hands: float = 0
) -> Pose:
    """`blade` is the angle round the swing's plane: 0 is up the plane and 90 is straight ahead."""
    return READY.but(
        chest=chest,
        head=(3 + 0.45 * chest[0], 0.15 * chest[1], 0),
        left_arm=left_arm,
        weapon=Grip(hand, (blade, 0, 0), elbow_toward, tilt),
        off_hand=HAFT._replace(elbow_toward=(-elbow_toward[0], *elbow_toward[1:]), weight=two_hands),
    )


def swing_sword() -> Clip:
    guard, flung = Arm(66, 16, 58, 34, 40, -10), Arm(-44, 42, 44, 0, 10, -10)
    return keyed(
        0.8,
        {
            0: READY,
            0.1: _stroke((2, -28, 2), (-0.43, 1.22, 0.1), 0, 28, (-0.3, -1, -0.8), Arm(30, 18, 50, 20, 20)),
            0.21: _stroke((-6, -64, -5), (-0.38, 1.6, -0.26), -76, 52, (-0.6, -1, -0.5), guard),
            0.28: _stroke((-5, -68, -6), (-0.36, 1.63, -0.27), -86, 56, (-0.6, -1, -0.5), guard),
            0.37: _stroke((7, -28, -2), (-0.57, 1.5, 0.22), -34, 68, (-0.4, -0.6, -1), Arm(44, 28, 64, 25, 25)),
            0.46: _stroke((19, 18, 6), (-0.08, 1.3, 0.75), 54, 72, (-1, -0.5, -0.2), Arm(0, 34, 68, 15)),
            0.55: _stroke((23, 56, 6), (0.52, 1.1, 0.53), 128, 70, (-0.7, -0.6, 0.6), flung),
            0.64: _stroke((22, 70, 4), (0.63, 1.03, 0.25), 166, 66, (-0.3, -0.7, 0.9), flung),
            0.73: _stroke((18, 60, 3), (0.54, 1.01, 0.33), 155, 60, (-0.4, -0.7, 0.8), Arm(-34, 32, 52, 5)),
            0.88: _stroke((7, 18, 0), (-0.02, 1.0, 0.37), 92, 24, (-0.7, -0.4, -0.5), Arm(-14, 18, 40, 12)),
            1: READY,
        },
    )


def swing_axe() -> Clip:
    guard, flung = Arm(84, 14, 34, 30, 40, -10), Arm(-40, 36, 52, 5, 10, -10)
    return keyed(
        0.9,
        {
            0: READY,
            0.1: _stroke((1, -18, 0), (-0.37, 1.3, 0.25), 0, 12, (-0.4, -1, -0.3), Arm(30, 16, 45, 20, 20)),
            0.22: _stroke((-14, -48, -10), (-0.27, 1.83, -0.24), -108, 24, (-1, -0.3, 0.2), guard),
            0.29: _stroke((-17, -52, -12), (-0.22, 1.85, -0.29), -126, 26, (-1, -0.2, 0.2), guard),
            0.385: _stroke((1, -22, -6), (-0.32, 1.86, 0.2), -48, 30, (-0.9, -0.7, 0.2), Arm(56, 24, 52, 25, 25)),
            0.47: _stroke((23, 14, 4), (-0.06, 1.36, 0.78), 48, 32, (-0.7, -1, 0), Arm(8, 30, 66, 15)),
            0.56: _stroke((39, 36, 8), (0.25, 0.86, 0.63), 122, 34, (-0.8, -0.4, -0.3), flung),
            0.65: _stroke((42, 48, 9), (0.42, 0.76, 0.36), 160, 42, (-0.8, -0.3, 0.1), flung),
            0.74: _stroke((34, 41, 6), (0.33, 0.8, 0.4), 148, 38, (-0.8, -0.3, -0.1), Arm(-28, 28, 56, 8)),
            0.89: _stroke((11, 13, 0), (-0.11, 0.95, 0.3), 94, 16, (-0.6, -0.2, -0.8), Arm(-10, 16, 38, 12)),
            1: READY,
        },
    )


def swing_hammer() -> Clip:
    reaching = Arm(30, 5, 60, 45)
    return keyed(
        1.1,
        {
            0: READY,
            0.1: _stroke((12, -20, 3), (-0.12, 1.14, 0.35), 34, 10, (-0.8, -1, -0.3), reaching, 1),
            0.18: _stroke((-9, -28, -3), (-0.14, 1.72, 0.25), -48, 12, (-0.8, -0.6, 0.6), reaching, 1),
            0.255: _stroke((-23, -24, -5), (-0.04, 1.85, -0.17), -102, 8, (-0.8, 0.1, 1), reaching, 1),
            0.3: _stroke((-21, -20, -4), (-0.03, 1.85, -0.16), -108, 6, (-0.8, 0.1, 1), reaching, 1),
            0.42: _stroke((5, -6, 0), (-0.05, 1.87, 0.34), -42, 3, (-1, -0.6, 0.2), reaching, 1),
            0.495: _stroke((30, 2, 0), (-0.02, 1.34, 0.73), 46, 0, (-0.8, -1, 0), reaching, 1),
            0.565: _stroke((52, 6, 0), (0.01, 0.77, 0.61), 116, 0, (-0.6, -0.7, -0.6), reaching, 1),
            0.63: _stroke((48, 6, 0), (0.01, 0.84, 0.62), 104, 0, (-0.6, -0.7, -0.6), reaching, 1),
            0.72: _stroke((46, 4, 0), (0, 0.8, 0.54), 114, 0, (-0.6, -0.7, -0.6), reaching, 1),
            0.88: _stroke((16, -4, 0), (-0.16, 0.94, 0.3), 90, 0, (-0.5, -0.2, -0.9), Arm(12, 10, 38, 25), 0.1),
            1: READY,
        },
    )


def swing_clips() -> dict[str, Clip]:
    return {"swing_sword": swing_sword(), "swing_axe": swing_axe(), "swing_hammer": swing_hammer()}
