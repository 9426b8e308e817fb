"""The mannequin's whole-body clips other than gaits."""

from clip import Clip, keyed
from curves import wave
from pose import Arm, Foot, Leg, Pose

AIRBORNE = Pose(left_foot=Foot(0.1, weight=0), right_foot=Foot(-0.1, weight=0))


def idle(phase: float) -> Pose:
    shift, breath = wave(phase, 0.25), wave(phase, 0.125, cycles=2)
    late_breath = wave(phase, 0.18, cycles=2)
    return Pose(
        position=(0.016 * shift, 0.966 + 0.002 * breath, 0.005),
        hips=(2, -4 + shift, 1.8 * shift),
        chest=(-0.5 - 1.3 * breath, -1.5 * wave(phase, 0.33), -1.2 * shift),
        head=(2 - 0.8 * late_breath, 5 * wave(phase, 0.75), 0),
        crane=3,
        left_arm=Arm(-5 - late_breath, 11 + late_breath, 22 + 2 * late_breath, 12, 8, 6),
        right_arm=Arm(-4 - late_breath, 11 + late_breath, 24 + 2 * late_breath, 6, 2, 6),
        left_foot=Foot(0.145, 0.035, 7),
        right_foot=Foot(-0.145, -0.045, -13),
    )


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


def fall(phase: float) -> Pose:
    pedal, late_pedal, flap = wave(phase), wave(phase, 0.12), wave(phase, 0.25)
    return AIRBORNE.but(
        hips=(3, -5 - 3 * pedal, 0),
        chest=(7, 3 * late_pedal, 2 * flap),
        head=(13, 0, 0),
        left_arm=Arm(4 - 12 * pedal, 54 + 7 * flap, 44 - 8 * late_pedal, 0, 10, 10 * wave(phase, 0.45)),
        right_arm=Arm(10 + 12 * pedal, 50 - 7 * flap, 44 + 8 * late_pedal, 0, 10, -10 * wave(phase, 0.45)),
        left_leg=Leg(48 + 8 * pedal, 70 + 9 * flap, 12, 7),
        right_leg=Leg(20 - 8 * pedal, 68 - 9 * flap, 22, 6),
    )


def fly(phase: float) -> Pose:
    drift, late_drift = wave(phase), wave(phase, 0.15)
    return AIRBORNE.but(
        position=(0, 0.99 + 0.012 * drift, 0),
        hips=(16, 0, 1.5 * late_drift),
        chest=(11 + 1.5 * drift, 0, -1.5 * late_drift),
        head=(-2, 0, 0),
        left_arm=Arm(-14, 26 + 3 * late_drift, 58 + 4 * drift, 4, 30, 0),
        right_arm=Arm(-14, 26 - 3 * late_drift, 58 + 4 * drift, 4, 30, 0),
        left_leg=Leg(27 + 4 * drift, 68 + 6 * late_drift, 38, 4),
        right_leg=Leg(8 - 4 * drift, 38 - 6 * late_drift, 44, 3),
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


def jump() -> Clip:
    push = Pose(
        position=(0, 0.89, 0.01),
        hips=(14, 0, 0),
        chest=(20, 0, 0),
        head=(0, 0, 0),
        left_arm=Arm(-28, 16, 40),
        right_arm=Arm(-14, 16, 50),
        left_leg=Leg(40, 55, 0),
        right_leg=Leg(20, 40, 20),
        left_foot=Foot(0.12, 0.04, 5, 10),
        right_foot=Foot(-0.12, -0.06, -6, 20),
    )
    off_the_ground = {"left_foot": push.left_foot._replace(weight=0), "right_foot": push.right_foot._replace(weight=0)}
    stretch = push.but(
        position=(0, 1.0, 0.02),
        hips=(3, -6, 0),
        chest=(2, 6, 0),
        head=(-7, 0, 0),
        left_arm=Arm(-18, 24, 55),
        right_arm=Arm(48, 18, 78, 12),
        left_leg=Leg(42, 66, 28),
        right_leg=Leg(-9, 14, 46),
        **off_the_ground,
    )
    tuck = stretch.but(
        position=(0, 1.01, 0.01),
        hips=(0, -9, 0),
        chest=(8, 8, 0),
        head=(3, 0, 0),
        left_arm=Arm(-24, 42, 56),
        right_arm=Arm(50, 34, 74, 8),
        left_leg=Leg(68, 98, 20, 5),
        right_leg=Leg(-2, 62, 38, 4),
    )
    return keyed(0.4, {0: push, 0.25: stretch, 0.6: tuck, 1: fall(0).but(**off_the_ground)}, ease_ends=False)


def land() -> Clip:
    stand = idle(0)
    touch = stand.but(
        position=(0, 0.93, -0.01),
        hips=(8, -4, 0),
        chest=(9, 0, 0),
        head=(10, 0, 0),
        left_arm=Arm(4, 42, 40),
        right_arm=Arm(12, 40, 44),
    )
    absorb = stand.but(
        position=(0, 0.73, -0.08),
        hips=(26, -4, 0),
        chest=(34, 0, 0),
        head=(16, 0, 0),
        left_arm=Arm(26, 26, 46, 10),
        right_arm=Arm(30, 25, 50, 10),
    )
    rise = stand.but(
        position=(0, 0.86, -0.04),
        hips=(15, -4, 0),
        chest=(22, 0, 0),
        head=(15, 0, 0),
        left_arm=Arm(14, 15, 40, 12),
        right_arm=Arm(16, 15, 42, 8),
    )
    return keyed(0.35, {0: touch, 0.27: absorb, 0.62: rise, 1: stand})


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


def hit(stand: Pose) -> Clip:
    """The chest takes the blow; the head and arms arrive late."""

    def flinch(back: float, head_back: float, guard: float) -> Pose:
        def raised(arm: Arm) -> Arm:
            return arm._replace(
                swing=arm.swing + 14 * guard, spread=arm.spread + 12 * guard, elbow=arm.elbow + 38 * guard
            )

        x, y, z = stand.position
        return stand.but(
            position=(x, y - 0.02 * guard, z - 0.035 * back),
            chest=(stand.chest[0] - 15 * back, stand.chest[1] - 13 * back, stand.chest[2] + 4 * back),
            head=(stand.head[0] - 20 * head_back, stand.head[1] - 10 * head_back, stand.head[2]),
            left_arm=raised(stand.left_arm),
            right_arm=raised(stand.right_arm),
        )

    return keyed(
        0.35, {0: stand, 0.17: flinch(1, -0.3, 0.7), 0.38: flinch(0.75, 1, 1), 0.72: flinch(-0.12, 0, 0.35), 1: stand}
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
        "idle": Clip(5.0, idle),
        "crouch_idle": Clip(3.0, crouch_idle),
        "fall": Clip(1.0, fall),
        "fly": Clip(2.0, fly),
        "slide": Clip(0.6, slide),
        "jump": jump(),
        "land": land(),
        "roll": roll(),
        "hit": hit(idle(0)),
        "death": death(idle(0)),
    }
