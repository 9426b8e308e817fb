"""The mannequin's whole-body clips on the ground, other than its footwork."""

from clip import Clip, keyed
from curves import wave
from idle import STAND, idle
from pose import AIRBORNE, Arm, Foot, Leg, Pose


def crouch_idle(phase: float) -> Pose:
    breath, late_breath = wave(phase, 0.25), wave(phase, 0.35)
    return Pose(
        position=(0, 0.5 + 0.005 * breath, -0.16),
        hips=(28, -10, 0),
        chest=(54 - 1.5 * breath, -2, 0),
        head=(9 - late_breath, 4 * wave(phase, 0.75), 0),
        crane=14,
        left_arm=Arm(44, 33, 92 + 3 * late_breath, 30, 10, 5),
        right_arm=Arm(30, 32, 98 + 3 * late_breath, 24, 10, 5),
        left_foot=Foot(0.17, 0.09, 10),
        right_foot=Foot(-0.16, -0.22, -20, 30),
    )


def slide(phase: float) -> Pose:
    judder, drift = wave(phase, cycles=3), wave(phase)
    return Pose(
        position=(0, 0.19 + 0.003 * judder, -0.08),
        hips=(-52, 14, -10),
        chest=(-30 + 1.2 * judder, 18, -9),
        head=(4, 2, -2),
        crane=8,
        left_arm=Arm(-66, 50, 36, 0, 40, -45),
        right_arm=Arm(42 + 4 * drift, 32, 52 + 5 * wave(phase, 0.15), 25, 30, 5),
        left_foot=Foot(0.14, 0.42, 22, -6),
        right_foot=Foot(-0.11, 0.875, -4, -48),
    )


def roll() -> Clip:
    def tumble(hips: float, curl: float, z: float, arm: Arm, left_leg: Leg, right_leg: Leg) -> Pose:
        """The chest curls ahead of the hips by `curl`, and the chin tucks in with it."""
        return AIRBORNE.but(
            position=(0, 0.6, z),
            hips=(hips, 0, 0),
            chest=(hips + curl, 0, 0),
            head=(hips + 3.2 * curl - 98, 0, 0),
            left_arm=arm,
            right_arm=arm,
            left_leg=left_leg,
            right_leg=right_leg,
            grounded=1,
        )

    hug = Arm(55, 22, 105, 30)
    return keyed(
        0.5,
        {
            0: tumble(38, 24, -0.14, Arm(75, 24, 75, 15), Leg(112, 100, -26, 6), Leg(70, 120, -28, 6)),
            0.16: tumble(88, 44, -0.16, Arm(132, 32, 110, 20), Leg(124, 88, -5, 6), Leg(94, 66, 10, 6)),
            0.33: tumble(164, 66, -0.12, Arm(100, 34, 130, 35), Leg(116, 116, 30, 8), Leg(102, 108, 35, 8)),
            0.5: tumble(228, 64, 0.08, hug, Leg(118, 122, 30, 9), Leg(110, 122, 30, 9)),
            0.67: tumble(298, 62, 0.06, hug, Leg(122, 122, 5, 9), Leg(114, 136, 10, 9)),
            0.84: tumble(366, 44, -0.1, Arm(62, 24, 70, 15), Leg(108, 128, -26, 8), Leg(96, 140, -30, 8)),
            1: tumble(398, 22, -0.14, Arm(38, 32, 98, 20), Leg(112, 100, -26, 6), Leg(70, 120, -28, 6)),
        },
        ease_ends=False,
    )


def death(stand: Pose) -> Clip:
    """Reels, loses a step, sits down hard and falls back."""
    reel = stand.but(
        position=(0, 0.95, -0.05),
        hips=(-5, -6, 0),
        chest=(-20, -14, 4),
        head=(-26, -8, 0),
        left_arm=Arm(28, 34, 55, 10),
        right_arm=Arm(16, 40, 48),
    )
    step = reel.but(
        position=(0, 0.9, -0.13),
        hips=(0, -10, 0),
        chest=(-6, -12, 2),
        head=(-12, -10, 4),
        right_foot=Foot(-0.17, -0.17, -18, 14, 0.06),
    )
    buckle = step.but(
        position=(-0.02, 0.68, -0.26),
        hips=(6, -10, 3),
        chest=(26, -4, 6),
        head=(38, 0, 8),
        left_arm=Arm(30, 18, 42, 20),
        right_arm=Arm(22, 24, 34),
        right_foot=Foot(-0.19, -0.22, -22),
    )
    sit = buckle.but(
        position=(-0.02, 0.14, -0.42),
        hips=(-42, -4, 0),
        chest=(-8, 0, 4),
        head=(24, 0, 6),
        left_arm=Arm(58, 34, 44, 10),
        right_arm=Arm(50, 42, 38),
        left_foot=Foot(0.17, 0.13, 12, -22, 0.02),
        right_foot=Foot(-0.2, -0.02, -24, -8),
    )
    slam = sit.but(
        position=(-0.02, 0.125, -0.45),
        hips=(-86, 0, 0),
        chest=(-88, 0, 0),
        head=(-70, 0, 0),
        left_arm=Arm(30, 58, 44, -20),
        right_arm=Arm(26, 66, 46, -30),
        left_foot=Foot(0.19, 0.27, 14, -50, 0.12),
        right_foot=Foot(-0.21, 0.1, -26, -24, 0.05),
    )
    bounce = slam.but(
        position=(-0.02, 0.135, -0.46),
        chest=(-82, 0, 0),
        head=(-94, 0, 8),
        left_arm=Arm(-10, 44, 20, -40),
        right_arm=Arm(-12, 68, 36, -70),
        left_foot=Foot(0.22, 0.47, 18, -64, 0.05),
        right_foot=Foot(-0.21, 0.28, -30, -42, 0.01),
    )
    still = bounce.but(
        position=(-0.02, 0.122, -0.46),
        hips=(-88, 0, 0),
        chest=(-89, 0, 0),
        head=(-94, 14, 8),
        left_arm=Arm(-8, 38, 18, -80),
        right_arm=Arm(-12, 70, 44, -92),
        left_foot=Foot(0.25, 0.495, 26, -72, 0.015),
        right_foot=Foot(-0.2, 0.44, -44, -64, 0.012),
    )
    return keyed(
        1.3, {0: stand, 0.1: reel, 0.22: step, 0.38: buckle, 0.56: sit, 0.68: slam, 0.79: bounce, 0.94: still, 1: still}
    )


def body_clips() -> dict[str, Clip]:
    return {
        "idle": Clip(7.0, idle),
        "crouch_idle": Clip(3.0, crouch_idle),
        "slide": Clip(0.6, slide),
        "roll": roll(),
        "death": death(STAND),
    }
