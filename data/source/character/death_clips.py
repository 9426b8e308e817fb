"""Deaths named for the side that the blow comes from. Each ends lying still, about where the body stood."""

from clip import Clip, keyed
from pose import Arm, Foot, Leg, Pose, plus
from skeleton import Triple


def _limp(stand: Pose) -> Pose:
    """The feet let go of the ground, and the body rests on whatever is lowest."""
    return stand.but(
        left_foot=stand.left_foot._replace(weight=0), right_foot=stand.right_foot._replace(weight=0), grounded=1
    )


def thrown_back(stand: Pose) -> Clip:
    """Folds round the blow, leaves its feet and lands on its shoulders. The legs come down last."""
    struck = stand.but(
        position=(0, 0.93, -0.1),
        hips=(-10, -4, 0),
        chest=(-14, 0, 0),
        head=(24, 0, 0),
        left_arm=Arm(44, 30, 40),
        right_arm=Arm(36, 34, 48),
        left_leg=Leg(14, 24, 20),
        right_leg=Leg(4, 24, 20),
    )
    flying = _limp(struck).but(
        position=(0, 0.9, -0.27),
        hips=(-48, 0, 3),
        chest=(-54, 5, 0),
        head=(-30, 0, 0),
        left_arm=Arm(84, 40, 30),
        right_arm=Arm(70, 50, 42),
        left_leg=Leg(22, 30, 30, 8),
        right_leg=Leg(12, 46, 25, 8),
        grounded=0,
    )
    dropping = flying.but(position=(0, 0.6, -0.38), hips=(-84, 0, 3), chest=(-82, 4, 0), head=(-58, 0, 0))
    slam = dropping.but(
        position=(0, 0.18, -0.45),
        hips=(-106, 0, 0),
        chest=(-94, 0, 0),
        head=(-76, 0, 0),
        left_arm=Arm(44, 74, 36, -40),
        right_arm=Arm(36, 66, 44, -30),
        left_leg=Leg(36, 26, 20, 10),
        right_leg=Leg(26, 56, 25, 12),
        grounded=1,
    )
    bounce = slam.but(
        position=(0, 0.13, -0.48),
        hips=(-92, 0, 0),
        chest=(-84, 0, 0),
        head=(-92, 0, -6),
        left_arm=Arm(-6, 72, 46, -80),
        right_arm=Arm(-8, 62, 24, -70),
        left_leg=Leg(18, 22, 25, 12),
        right_leg=Leg(30, 58, 30, 14),
    )
    still = bounce.but(
        hips=(-86, 0, 0),
        chest=(-93, 0, 0),
        head=(-94, -12, -8),
        left_arm=Arm(-12, 72, 60, -100),
        right_arm=Arm(-12, 46, 20, -96),
        left_leg=Leg(3, 3, 35, 13),
        right_leg=Leg(12, 21, 38, 16),
    )
    return keyed(
        1.0, {0: stand, 0.08: struck, 0.24: flying, 0.37: dropping, 0.5: slam, 0.66: bounce, 0.88: still, 1: still}
    )


def pitched_forward(stand: Pose) -> Clip:
    """Arches, stumbles, drops to its knees and falls on its face."""
    arched = stand.but(
        position=(0, 0.93, 0.07),
        hips=(10, -4, 0),
        chest=(-8, 0, 0),
        head=(-30, 0, 0),
        left_arm=Arm(-36, 36, 40),
        right_arm=Arm(-30, 42, 50),
        right_foot=stand.right_foot._replace(pitch=20),
    )
    stumble = arched.but(
        position=(0, 0.8, 0.17),
        hips=(20, 0, 2),
        chest=(24, 6, 0),
        head=(2, 0, 0),
        left_arm=Arm(-10, 32, 44),
        right_arm=Arm(4, 36, 50),
        left_leg=Leg(50, 76, -10, 6),
        right_leg=Leg(36, 70, -10, 6),
        left_foot=Foot(0.15, -0.04, 4, 30, 0.02),
        right_foot=Foot(-0.16, -0.18, -10, 44),
    )
    kneeling = _limp(stumble).but(
        position=(0, 0.48, 0.22),
        hips=(36, 0, 0),
        chest=(46, 4, 0),
        head=(28, 0, 0),
        left_arm=Arm(50, 34, 50),
        right_arm=Arm(24, 30, 36),
        left_leg=Leg(22, 84, 25, 6),
        right_leg=Leg(16, 80, 25, 6),
    )
    slam = kneeling.but(
        position=(0, 0.15, 0.38),
        hips=(84, 0, 0),
        chest=(90, 0, 0),
        head=(58, 30, 30),
        left_arm=Arm(0, 112, 70, -88),
        right_arm=Arm(6, 32, 20, 70),
        left_leg=Leg(4, 48, 45, 9),
        right_leg=Leg(2, 30, 45, 6),
    )
    bounce = slam.but(position=(0, 0.14, 0.41), chest=(84, 0, 0), head=(44, 60, 60), left_leg=Leg(4, 58, 45, 11))
    # Equal yaw and roll turn a head that lies along +Z on to its cheek.
    still = bounce.but(
        hips=(89, 0, 0),
        chest=(93, 0, 0),
        head=(24, 92, 84),
        left_arm=Arm(-10, 126, 76, -100),
        right_arm=Arm(9, 24, 22, 84),
        left_leg=Leg(7, 7, 62, 15),
        right_leg=Leg(7, 7, 62, 5),
    )
    keys = {0: stand, 0.09: arched, 0.25: stumble, 0.42: kneeling, 0.6: slam, 0.7: bounce, 0.92: still, 1: still}
    return keyed(1.1, keys)


def spun_away(stand: Pose, side: int) -> Clip:
    """Turns its back on the blow, buckles and ends curled on its side. `side` is 1 for a blow from the left."""

    def body(
        position: Triple, hips: Triple, chest: Triple, head: Triple, arms: tuple[Arm, Arm], legs: tuple[Leg, Leg]
    ) -> Pose:
        """Given for a blow from the left, with the struck side's limbs first."""
        hips, chest, head = ((pitch, side * yaw, side * roll) for pitch, yaw, roll in (hips, chest, head))
        (left_arm, right_arm), (left_leg, right_leg) = arms[::side], legs[::side]
        return _limp(stand).but(
            position=(side * position[0], *position[1:]),
            hips=hips,
            chest=chest,
            head=head,
            left_arm=left_arm,
            right_arm=right_arm,
            left_leg=left_leg,
            right_leg=right_leg,
        )

    struck = body(
        (-0.07, 0.92, 0),
        (2, -18, 6),
        (0, -36, 16),
        (0, -8, -14),
        (Arm(30, 56, 50), Arm(-16, 36, 36)),
        (Leg(8, 20, 0, 8), Leg(14, 30, -10, 4)),
    ).but(left_foot=stand.left_foot, right_foot=stand.right_foot, grounded=0)
    spinning = body(
        (-0.15, 0.86, 0),
        (10, -84, 0),
        (12, -112, -4),
        (4, -84, -14),
        (Arm(14, 68, 30), Arm(-26, 58, 30)),
        (Leg(4, 44, 10, 8), Leg(32, 50, -24, 3)),
    )
    buckled = body(
        (-0.22, 0.56, 0.02),
        (14, -140, -20),
        (30, -156, -22),
        (36, -150, -24),
        (Arm(44, 40, 36), Arm(14, 40, 44)),
        (Leg(56, 108, -24, 0), Leg(66, 100, -24, 6)),
    )
    on_hip = body(
        (-0.3, 0.2, 0.04),
        (8, -164, -60),
        (24, -172, -48),
        (26, -176, -34),
        (Arm(92, -4, 44), Arm(36, 36, 50)),
        (Leg(52, 100, 15, -26), Leg(62, 88, 15, 4)),
    )
    slam = body(
        (-0.34, 0.16, 0.05),
        (7, -174, -78),
        (34, -188, -84),
        (16, -196, -100),
        (Arm(102, -32, 30), Arm(28, 30, 40)),
        (Leg(42, 66, 25, -16), Leg(52, 90, 30, 4)),
    )
    bounce = slam.but(chest=plus(slam.chest, (2, 0, 4 * side)), head=plus(slam.head, (0, 0, -14 * side)))
    still = body(
        (-0.35, 0.16, 0.05),
        (7, -176, -76),
        (44, -190, -88),
        (21, -200, -130),
        (Arm(107, -38, 28, -4), Arm(20, 4, 32, 15)),
        (Leg(36, 53, 35, -17), Leg(45, 95, 50, -5)),
    )
    keys = {0: stand, 0.09: struck, 0.25: spinning, 0.43: buckled, 0.58: on_hip, 0.69: slam, 0.78: bounce}
    return keyed(1.2, keys | {0.93: still, 1: still})


def death_clips(stand: Pose) -> dict[str, Clip]:
    return {
        "death_f": thrown_back(stand),
        "death_b": pitched_forward(stand),
        "death_l": spun_away(stand, 1),
        "death_r": spun_away(stand, -1),
    }
