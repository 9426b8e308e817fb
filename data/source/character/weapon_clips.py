"""Upper-body clips. The weapon is animated and the arms follow it; the hips stay at rest."""

from math import degrees

from body_clips import idle
from clip import Clip, keyed
from pose import Arm, Grip, Pose, solve
from skeleton import Triple

FORE_GRIP = Grip((0, 0.04, 0.26), (-25, -48, -62), elbow_toward=(0.5, -1, 0))
PISTOL_SUPPORT = Grip((0.025, -0.025, 0.01), (0, -18, 0), elbow_toward=(1, -0.9, 0))
HAFT = Grip((0, -0.088, 0), (0, -20, 0), elbow_toward=(1, -0.7, -0.1))

AIM_RIFLE = Pose(
    chest=(9, -31, 0),
    head=(8, -4, 14),
    crane=26,
    weapon=Grip((-0.1, 1.452, 0.325), elbow_toward=(-1, -0.75, -0.3)),
    off_hand=FORE_GRIP,
)
CARRY_RIFLE = Pose(
    chest=(3, -18, 0),
    head=(3, 0, 0),
    crane=4,
    weapon=Grip((-0.09, 1.2, 0.235), (24, 36, -8), elbow_toward=(-0.8, -0.6, -0.6)),
    off_hand=FORE_GRIP,
)
AIM_PISTOL = Pose(
    chest=(9, -8, 0),
    head=(7, 0, 4),
    crane=20,
    weapon=Grip((-0.04, 1.545, 0.605), elbow_toward=(-1, -0.8, 0)),
    off_hand=PISTOL_SUPPORT,
)
CARRY_PISTOL = Pose(
    chest=(3, -6, 0),
    head=(3, 0, 0),
    crane=4,
    weapon=Grip((-0.03, 1.1, 0.39), (34, 6, 0), elbow_toward=(-0.5, -0.7, -0.6)),
    off_hand=PISTOL_SUPPORT,
)


def _plus(a: Triple, b: Triple) -> Triple:
    return (a[0] + b[0], a[1] + b[1], a[2] + b[2])


def _nudged(
    pose: Pose, move: Triple, angles: Triple = (0, 0, 0), chest: Triple = (0, 0, 0), head: Triple = (0, 0, 0)
) -> Pose:
    weapon = pose.weapon._replace(position=_plus(pose.weapon.position, move), angles=_plus(pose.weapon.angles, angles))
    return pose.but(weapon=weapon, chest=_plus(pose.chest, chest), head=_plus(pose.head, head))


def breathing(pose: Pose, depth: float) -> Clip:
    """The weapon rises without turning, so an aim stays true."""
    return keyed(
        2.4, {0: pose, 0.45: _nudged(pose, (0, 0.004 * depth, -0.003 * depth), chest=(-0.8 * depth, 0, 0)), 1: pose}
    )


def fire(aim: Pose, kick: float, climb: float) -> Clip:
    recoil = _nudged(aim, (0, climb * 0.002, -kick), (-climb, 0, 0), chest=(-2.5, -2, 0), head=(-1, 0, 0))
    recover = _nudged(aim, (0, climb * 0.001, -kick * 0.3), (-climb * 0.35, 0, 0), chest=(-1.5, -1, 0), head=(-2, 0, 0))
    return keyed(0.2, {0: aim, 1 / 6: recoil, 0.5: recover, 1: aim})


def reload(aim: Pose, held: Grip, chest_yaw: float, magazine: Grip, action: Grip) -> Clip:
    """The off hand pulls the magazine, fetches one from the belt, seats it and works the action."""
    lowered = aim.but(chest=(7, chest_yaw, 0), head=(24, -6, 0), crane=8, weapon=held)
    at_well = lowered.but(off_hand=magazine)
    below_well = lowered.but(off_hand=magazine._replace(position=_plus(magazine.position, (0.01, -0.13, 0))))
    reaching = _nudged(lowered, (-0.01, -0.01, -0.01), (3, 0, 2), chest=(2, 9, -3), head=(3, 12, 0))
    belt = reaching.weapon.matrix().inverted() @ Grip((0.19, 1.0, 0.1), (62, -25, 0)).matrix()
    angles = belt.to_euler("ZXY")
    at_belt = reaching.but(
        off_hand=Grip(tuple(belt.translation), tuple(map(degrees, angles)), elbow_toward=(0.8, -0.2, -1))
    )
    seated = _nudged(at_well, (0, 0.028, 0), (-6, 0, 0), chest=(-1.5, 0, 0))
    at_action = lowered.but(off_hand=action, head=(16, -4, 3))
    racked = _nudged(at_action, (0, 0, -0.015), (-3, 0, 0)).but(
        off_hand=action._replace(position=_plus(action.position, (0, 0, -0.07)))
    )
    return keyed(
        1.6,
        {
            0: aim,
            0.14: at_well,
            0.23: below_well,
            0.35: at_belt,
            0.41: at_belt,
            0.54: below_well,
            0.62: seated,
            0.67: at_well,
            0.76: at_action,
            0.83: racked,
            1: aim,
        },
    )


def _ready() -> Pose:
    """Idle's arms, with the weapon's controls waiting where the right hand hangs."""
    stand = idle(0)
    pose = Pose(head=(2, 0, 0), crane=stand.crane, left_arm=stand.left_arm, right_arm=stand.right_arm)
    socket = solve(pose).world("RightHandSocket")
    weapon = Grip(
        tuple(socket.translation), tuple(map(degrees, socket.to_euler("ZXY"))), elbow_toward=(-0.25, 0, -1), weight=0
    )
    return pose.but(weapon=weapon, off_hand=HAFT._replace(weight=0))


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
        off_hand=HAFT._replace(weight=two_hands),
    )


def swing_sword() -> Clip:
    guard, tucked = Arm(48, 24, 70, 30, 30), Arm(-28, 26, 70, 10)
    return keyed(
        0.8,
        {
            0: READY,
            0.14: _stroke((0, -24, 0), (-0.43, 1.2, 0.16), 5, 30, (-0.3, -1, -0.8), Arm(24, 18, 50, 20, 20)),
            0.29: _stroke((-3, -50, 2), (-0.47, 1.5, -0.12), -72, 62, (-0.4, -1, -0.3), guard),
            0.37: _stroke((2, -34, 2), (-0.56, 1.46, 0.16), -30, 72, (-0.4, -0.6, -1), guard),
            0.46: _stroke((10, 10, 0), (-0.14, 1.34, 0.69), 48, 76, (-1, -0.5, -0.2), Arm(8, 26, 72, 20)),
            0.56: _stroke((13, 46, -2), (0.42, 1.2, 0.54), 118, 76, (-0.7, -0.6, 0.6), tucked),
            0.68: _stroke((12, 56, -3), (0.52, 1.13, 0.36), 142, 72, (-0.5, -0.7, 0.8), tucked),
            0.85: _stroke((5, 20, 0), (0.0, 1.02, 0.36), 88, 26, (-0.7, -0.4, -0.5), Arm(-12, 16, 40, 10)),
            1: READY,
        },
    )


def swing_axe() -> Clip:
    guard, tucked = Arm(58, 18, 55, 30, 30), Arm(-26, 26, 66, 10)
    return keyed(
        0.9,
        {
            0: READY,
            0.14: _stroke((-3, -16, 0), (-0.35, 1.32, 0.27), -5, 12, (-0.4, -1, -0.3), Arm(26, 16, 45, 20, 20)),
            0.3: _stroke((-11, -38, -5), (-0.33, 1.79, -0.1), -92, 28, (-1, -0.4, 0.4), guard),
            0.38: _stroke((-3, -24, -3), (-0.33, 1.8, 0.18), -40, 32, (-0.9, -0.7, 0.2), guard),
            0.47: _stroke((14, 8, 2), (-0.09, 1.4, 0.71), 44, 34, (-0.7, -1, 0), Arm(10, 24, 66, 20)),
            0.57: _stroke((27, 30, 3), (0.2, 0.97, 0.6), 114, 34, (-0.8, -0.4, -0.3), tucked),
            0.69: _stroke((28, 36, 3), (0.29, 0.86, 0.44), 134, 34, (-0.8, -0.3, -0.3), tucked),
            0.86: _stroke((11, 13, 0), (-0.1, 0.96, 0.3), 90, 16, (-0.6, -0.2, -0.8), Arm(-10, 16, 38, 10)),
            1: READY,
        },
    )


def swing_hammer() -> Clip:
    reaching = Arm(30, 5, 60, 45)
    return keyed(
        1.1,
        {
            0: READY,
            0.14: _stroke((4, -14, 0), (-0.09, 1.25, 0.35), 15, 8, (-0.8, -1, -0.3), reaching, 1),
            0.24: _stroke((-8, -16, 0), (-0.1, 1.78, 0.27), -50, 8, (-1, -0.6, 0.3), reaching, 1),
            0.34: _stroke((-17, -14, 0), (-0.08, 1.95, -0.12), -105, 6, (-1, -0.1, 0.6), reaching, 1),
            0.42: _stroke((-2, -6, 0), (-0.05, 1.9, 0.33), -35, 3, (-1, -0.6, 0.2), reaching, 1),
            0.5: _stroke((20, 0, 0), (-0.02, 1.4, 0.7), 44, 0, (-0.8, -1, 0), reaching, 1),
            0.58: _stroke((38, 4, 0), (0, 0.88, 0.61), 106, 0, (-0.6, -0.7, -0.6), reaching, 1),
            0.64: _stroke((37, 4, 0), (0, 0.91, 0.6), 99, 0, (-0.6, -0.7, -0.6), reaching, 1),
            0.73: _stroke((33, 3, 0), (-0.01, 0.88, 0.54), 103, 0, (-0.6, -0.7, -0.6), reaching, 1),
            0.88: _stroke((12, 0, 0), (-0.16, 0.95, 0.3), 82, 0, (-0.5, -0.2, -0.9), Arm(12, 10, 38, 25), 0.1),
            1: READY,
        },
    )


def weapon_clips() -> dict[str, Clip]:
    off_elbow = (0.8, -1, -0.1)
    return {
        "carry_rifle": breathing(CARRY_RIFLE, 1.5),
        "carry_pistol": breathing(CARRY_PISTOL, 1.5),
        "aim_rifle": breathing(AIM_RIFLE, 0.6),
        "aim_pistol": breathing(AIM_PISTOL, 0.6),
        "fire_rifle": fire(AIM_RIFLE, kick=0.04, climb=3),
        "fire_pistol": fire(AIM_PISTOL, kick=0.05, climb=13),
        "reload_rifle": reload(
            AIM_RIFLE,
            Grip((-0.12, 1.27, 0.27), (-16, 20, 22), elbow_toward=(-0.8, -1, -0.4)),
            chest_yaw=-22,
            magazine=Grip((0, -0.05, 0.13), (0, -40, 0), off_elbow),
            action=Grip((0.05, 0.09, 0.15), (-30, -50, 0), off_elbow),
        ),
        "reload_pistol": reload(
            AIM_PISTOL,
            Grip((-0.07, 1.36, 0.37), (-28, 20, 24), elbow_toward=(-0.7, -1, -0.2)),
            chest_yaw=-8,
            magazine=Grip((0.005, -0.085, -0.005), (0, -40, -35), off_elbow),
            action=Grip((0.02, 0.075, 0.02), (-15, -60, 15), off_elbow),
        ),
        "swing_sword": swing_sword(),
        "swing_axe": swing_axe(),
        "swing_hammer": swing_hammer(),
    }
