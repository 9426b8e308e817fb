"""Leaving the ground, being in the air and coming down."""

from clip import Clip, keyed, trailing
from curves import wave
from idle import STAND
from pose import AIRBORNE, Arm, Grip, Leg, Pose


def fall(phase: float) -> Pose:
    """The arms circle for balance while the legs tread."""
    pedal, late_pedal, flap, late_flap = (wave(phase, peak) for peak in (0, 0.12, 0.25, 0.42))
    return AIRBORNE.but(
        hips=(5, -4 - 7 * pedal, -3 * flap),
        chest=(12 + 1.5 * wave(phase, cycles=2), 8 * late_pedal, 4 * flap),
        head=(17, 2 * flap, -2 * late_flap),
        left_arm=Arm(6 - 24 * pedal, 60 + 14 * flap, 62 - 16 * late_pedal, -34, 25, 20 * late_flap, 4),
        right_arm=Arm(10 + 24 * pedal, 56 - 14 * flap, 62 + 16 * late_pedal, -34, 0, -20 * late_flap, 4),
        left_leg=Leg(50 + 16 * pedal, 72 - 18 * flap, 16 - 8 * late_flap, 9),
        right_leg=Leg(20 - 16 * pedal, 68 + 18 * flap, 24 + 8 * late_flap, 8),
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


def jump() -> Clip:
    """Stretches off the right leg behind a driving knee and fist, then gathers up for the top of the arc."""
    push = AIRBORNE.but(
        position=(0, 0.93, 0),
        hips=(18, 0, 0),
        chest=(26, -4, 0),
        head=(2, 0, 0),
        left_arm=Arm(-20, 16, 40),
        right_arm=Arm(-22, 16, 50),
        left_leg=Leg(54, 70, -14),
        right_leg=Leg(38, 52, -8),
    )
    stretch = push.but(
        position=(0, 1.02, 0.03),
        hips=(6, -12, 4),
        chest=(1, 16, -5),
        head=(-12, 0, 0),
        left_arm=Arm(-46, 26, 40, 0, 0, 10),
        right_arm=Arm(72, 24, 74, 2, -28, -10, 5),
        left_leg=Leg(78, 100, 30),
        right_leg=Leg(-12, 10, 54, 6),
    )
    soar = stretch.but(
        position=(0, 1.04, 0.02),
        hips=(5, -14, 3),
        chest=(7, 18, -4),
        head=(-4, 0, 0),
        left_arm=Arm(-48, 46, 48, 0, 10, 0, 3),
        right_arm=Arm(76, 36, 72, -4, -28, 0, 5),
        left_leg=Leg(90, 116, 22, 5),
        right_leg=Leg(-14, 58, 48, 7),
    )
    gather = soar.but(
        position=(0, 1.05, 0),
        hips=(4, -9, 0),
        chest=(17, 8, 0),
        head=(11, 0, 0),
        left_arm=Arm(-24, 64, 46, -10, 20, 15, 4),
        right_arm=Arm(42, 56, 62, -22, -14, 15, 4),
        left_leg=Leg(78, 98, 14, 9),
        right_leg=Leg(26, 100, 36, 8),
    )
    return keyed(0.5, {0: push, 0.24: stretch, 0.55: soar, 1: gather}, ease_ends=False)


TOUCHDOWN = STAND.but(
    position=(0, 0.92, -0.035),
    hips=(8, -5, 0),
    chest=(11, 0, 0),
    head=(12, 0, 0),
    left_arm=Arm(2, 58, 42, -10, 20, -10, 4),
    right_arm=Arm(14, 54, 46, -10, 20, -10, 4),
)


def land() -> Clip:
    absorb = STAND.but(
        position=(-0.015, 0.69, -0.115),
        hips=(27, -10, -3),
        chest=(39, 4, 4),
        head=(24, 0, 0),
        left_arm=Arm(16, 32, 44, 10, 20, -15, -7),
        right_arm=Arm(40, 26, 52, 14, 20, -15, -7),
    )
    rise = STAND.but(
        position=(-0.012, 0.875, -0.06),
        hips=(13, -7, -2),
        chest=(19, 2, 1),
        head=(11, 0, 0),
        left_arm=Arm(-4, 16, 44, 16, 10, 10, -5),
        right_arm=Arm(12, 15, 48, 10, 6, 10, -5),
    )
    rebound = STAND.but(position=(0, 0.955, -0.015), chest=(1, -1, 0), head=(1, 0, 0))
    return trailing(keyed(0.5, {0: TOUCHDOWN, 0.2: absorb, 0.52: rise, 0.82: rebound, 1: STAND}, ease_ends=False), 0.06)


def land_hard() -> Clip:
    """Drops until the left hand takes the weight, stays a moment, and looks up before rising."""
    hand_down = Grip((0.33, 0.045, 0.33), (38, 0, 62), elbow_toward=(1, 0, -0.6))
    hand_free = hand_down._replace(position=(0.36, 0.45, 0.3), weight=0)
    impact = STAND.but(
        position=(-0.01, 0.39, -0.15),
        hips=(44, -10, 0),
        chest=(72, -4, -16),
        head=(58, -4, 0),
        left_arm=Arm(62, 26, 24, 10, 50),
        right_arm=Arm(-18, 52, 44, 0, 20, 10),
        right_foot=STAND.right_foot._replace(pitch=42),
        off_hand=hand_down,
    )
    sunk = impact.but(
        position=(-0.01, 0.37, -0.15), chest=(76, -4, -18), head=(68, -4, 0), right_arm=Arm(-6, 44, 52, 0, 20, 20)
    )
    look_up = impact.but(
        position=(-0.01, 0.41, -0.15), chest=(71, -4, -18), head=(22, 0, 0), right_arm=Arm(8, 36, 60, 0, -15, 10)
    )
    rise = STAND.but(
        position=(0.01, 0.76, -0.1),
        hips=(26, -10, 2),
        chest=(38, -6, -2),
        head=(10, 0, 0),
        left_arm=Arm(28, 24, 42, 12, 20, 15, -6),
        right_arm=Arm(12, 22, 50, 2, -15, 10, -6),
        off_hand=hand_free,
    )
    touch, stand = TOUCHDOWN.but(off_hand=hand_free), STAND.but(off_hand=hand_free)
    falling = touch.but(
        position=(0, 0.62, -0.12),
        hips=(30, -8, 0),
        chest=(42, -2, -6),
        head=(26, 0, 0),
        left_arm=Arm(44, 36, 34, 5, 35),
    )
    return keyed(1.0, {0: touch, 0.07: falling, 0.16: impact, 0.27: sunk, 0.46: look_up, 0.72: rise, 1: stand})


def air_clips() -> dict[str, Clip]:
    return {"jump": jump(), "fall": Clip(1.0, fall), "fly": Clip(2.0, fly), "land": land(), "land_hard": land_hard()}
