"""Upper-body clips with a gun. The gun is animated and the arms follow it; the hips stay at rest."""

from math import degrees

from clip import Clip, keyed
from pose import Grip, Pose, plus
from skeleton import Triple

FORE_GRIP = Grip((0, 0.04, 0.26), (-25, -48, -62), elbow_toward=(0.5, -1, 0))
PISTOL_SUPPORT = Grip((0.025, -0.025, 0.01), (0, -18, 0), elbow_toward=(1, -0.9, 0))

# The left shoulder leads. Guns are held outside the right shoulder, and carried pointing up and out,
# so that a camera over that shoulder sees their flank and not just their butt.
AIM_RIFLE = Pose(
    chest=(11, -42, 7),
    head=(6, -4, 7),
    crane=16,
    weapon=Grip((-0.26, 1.44, 0.265), elbow_toward=(-0.35, -1, -0.3)),
    off_hand=FORE_GRIP,
)
CARRY_RIFLE = Pose(
    chest=(9, -50, 3),
    head=(3, -4, 0),
    crane=10,
    weapon=Grip((-0.34, 1.3, 0.17), (-24, -20, 4), elbow_toward=(-0.4, -0.9, -0.8)),
    off_hand=FORE_GRIP,
)
AIM_PISTOL = Pose(
    chest=(13, -38, 4),
    head=(6, -4, 4),
    crane=14,
    weapon=Grip((-0.32, 1.53, 0.49), elbow_toward=(-0.35, -1, 0)),
    off_hand=PISTOL_SUPPORT,
)
CARRY_PISTOL = Pose(
    chest=(8, -44, 2),
    head=(3, 0, 0),
    crane=10,
    weapon=Grip((-0.39, 1.41, 0.29), (-30, -22, 4), elbow_toward=(-0.3, -1, -0.3)),
    off_hand=PISTOL_SUPPORT._replace(elbow_toward=(0.4, -1, 0.2)),
)


def _nudged(
    pose: Pose, move: Triple, angles: Triple = (0, 0, 0), chest: Triple = (0, 0, 0), head: Triple = (0, 0, 0)
) -> Pose:
    weapon = pose.weapon._replace(position=plus(pose.weapon.position, move), angles=plus(pose.weapon.angles, angles))
    return pose.but(weapon=weapon, chest=plus(pose.chest, chest), head=plus(pose.head, head))


def breathing(pose: Pose, depth: float) -> Clip:
    """The weapon rises without turning, so an aim stays true."""
    return keyed(
        2.4, {0: pose, 0.45: _nudged(pose, (0, 0.004 * depth, -0.003 * depth), chest=(-0.8 * depth, 0, 0)), 1: pose}
    )


def fire(aim: Pose, kick: float, climb: float) -> Clip:
    recoil = _nudged(aim, (0, climb * 0.002, -kick), (-climb, 0, 0), chest=(-3.5, -3, 0), head=(-1, 0, 0))
    recover = _nudged(aim, (0, climb * 0.001, -kick * 0.3), (-climb * 0.35, 0, 0), chest=(-1.5, -1, 0), head=(-2, 0, 0))
    return keyed(0.2, {0: aim, 1 / 6: recoil, 0.5: recover, 1: aim})


def reload(aim: Pose, held: Grip, chest_yaw: float, magazine: Grip, action: Grip) -> Clip:
    """The off hand pulls the magazine, fetches one from the belt, seats it and works the action."""
    lowered = aim.but(chest=(7, chest_yaw, 0), head=(22, -18, 0), crane=8, weapon=held)
    at_well = lowered.but(off_hand=magazine)
    below_well = lowered.but(off_hand=magazine._replace(position=plus(magazine.position, (0.01, -0.13, 0))))
    reaching = _nudged(lowered, (-0.01, -0.01, -0.01), (3, 0, 2), chest=(2, 12, -3), head=(3, 16, 0))
    belt = reaching.weapon.matrix().inverted() @ Grip((0.19, 1.0, 0.1), (62, -25, 0)).matrix()
    angles = belt.to_euler("ZXY")
    at_belt = reaching.but(
        off_hand=Grip(tuple(belt.translation), tuple(map(degrees, angles)), elbow_toward=(0.8, -0.2, -1))
    )
    seated = _nudged(at_well, (0, 0.028, 0), (-6, 0, 0), chest=(-1.5, 0, 0))
    at_action = lowered.but(off_hand=action, head=(14, -12, 3))
    racked = _nudged(at_action, (0, 0, -0.015), (-3, 0, 0)).but(
        off_hand=action._replace(position=plus(action.position, (0, 0, -0.07)))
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


def gun_clips() -> dict[str, Clip]:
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
            Grip((-0.26, 1.3, 0.23), (-30, -6, 22), elbow_toward=(-0.8, -1, -0.4)),
            chest_yaw=-36,
            magazine=Grip((0, -0.05, 0.13), (0, -40, 0), off_elbow),
            action=Grip((0.05, 0.09, 0.15), (-30, -50, 0), off_elbow),
        ),
        "reload_pistol": reload(
            AIM_PISTOL,
            Grip((-0.26, 1.39, 0.32), (-28, 6, 24), elbow_toward=(-0.7, -1, -0.2)),
            chest_yaw=-28,
            magazine=Grip((0.005, -0.085, -0.005), (0, -40, -35), off_elbow),
            action=Grip((0.02, 0.075, 0.02), (-15, -60, 15), off_elbow),
        ),
    }
