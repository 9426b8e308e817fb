"""Springing over a low wall, and off a high one."""

from air_clips import jump
from clip import Clip, keyed, trailing
from gait import Cycle
from gait_clips import RUN, RUN_HEADINGS
from pose import AIRBORNE, Arm, Foot, Grip, Leg


def vault() -> Clip:
    """The origin reaches the wall's top at 0.4 and skims it, so the hips sink toward the origin as it rises."""
    run = Cycle(RUN, RUN_HEADINGS["f"])

    def hand(y: float, z: float, weight: float = 1) -> Grip:
        return Grip((0.33, y, z), (38, 20, 80), (0.6, 0, -1), weight=weight)

    take_off = run.pose_at(0.4).but(left_leg=Leg(10, 72, 10), right_leg=Leg(70, 105, 20), left_hand=hand(0.9, 0.4, 0))
    spring = AIRBORNE.but(
        position=(-0.05, 0.72, -0.06),
        hips=(18, -4, -24),
        chest=(32, -6, -14),
        head=(10, 0, -4),
        left_arm=Arm(60, 24, 40, 10, 40),
        right_arm=Arm(-10, 52, 62, 0, 10),
        left_leg=Leg(48, 118, 34, -6),
        right_leg=Leg(100, 112, 20, 14),
        left_foot=take_off.left_foot._replace(weight=0),
        right_foot=take_off.right_foot._replace(weight=0),
        left_hand=hand(0.52, 0.42, 0.8),
    )
    plant = spring.but(
        position=(-0.14, 0.4, -0.02),
        hips=(12, 0, -62),
        chest=(28, -4, -38),
        head=(10, 0, -14),
        right_arm=Arm(22, 72, 46, -10, 20, 10, 4),
        left_leg=Leg(80, 100, 26, -20),
        right_leg=Leg(84, 68, 26, 14),
        left_hand=hand(0.045, 0.26),
    )
    land = run.pose_at(0.76).but(left_leg=Leg(6, 90, 40), right_leg=Leg(52, 30, 0), left_hand=hand(0.6, -0.2, 0))
    over = plant.but(
        position=(-0.14, 0.35, 0.03),
        hips=(-10, 6, -62),
        chest=(10, 8, -38),
        head=(10, 0, -12),
        left_arm=Arm(-30, 40, 24, 0, 40),
        right_arm=Arm(44, 60, 48, -6, 10, 0, 4),
        left_leg=Leg(74, 84, 24, -20),
        right_leg=Leg(66, 26, 24, 12),
        left_foot=land.left_foot._replace(weight=0),
        right_foot=land.right_foot._replace(weight=0),
        left_hand=hand(0.045, -0.1),
    )
    push_off = over.but(
        position=(-0.11, 0.42, 0.04),
        hips=(-12, 8, -46),
        chest=(8, 10, -26),
        left_leg=Leg(82, 84, 10, -22),
        right_leg=Leg(66, 28, 14, 14),
        left_hand=hand(0.16, -0.23, 0.8),
    )
    unfold = push_off.but(
        position=(-0.04, 0.75, 0.02),
        hips=(2, 8, -16),
        chest=(15, 0, -8),
        head=(10, 0, -2),
        left_arm=Arm(0, 38, 56, 6, 10),
        right_arm=Arm(10, 42, 66, 4, -10),
        left_leg=Leg(58, 134, 22, -8),
        right_leg=Leg(66, 52, 4, 2),
        left_hand=land.left_hand,
    )
    keys = {0: take_off, 0.2: spring, 0.42: plant, 0.6: over, 0.7: push_off, 0.85: unfold, 1: land}
    return keyed(0.6, keys, ease_ends=False)


def wall_jump() -> Clip:
    """The right foot and left hand shove a wall at z = -0.37, and the body unwinds into the jump."""
    on_wall = Foot(-0.11, -0.462, 0, 88, 0.42)
    coil = AIRBORNE.but(
        position=(0, 0.84, -0.1),
        hips=(30, 10, 0),
        chest=(40, 24, 6),
        head=(-2, 4, 0),
        left_arm=Arm(-22, 34, 62, 0, 30, -35),
        right_arm=Arm(10, 22, 96, 24),
        left_leg=Leg(84, 116, 24, 8),
        right_leg=Leg(0, 24, 56, 5),
        right_foot=on_wall,
    )
    drive = coil.but(
        position=(0, 1.02, 0.17),
        hips=(25, -8, 3),
        chest=(18, 14, -4),
        head=(-14, 0, 0),
        left_arm=Arm(-52, 30, 24, 0, 10, -10),
        right_arm=Arm(96, 22, 66, 2, -28, -10, 5),
        left_leg=Leg(98, 112, 30, 5),
        right_foot=on_wall._replace(pitch=92, lift=0.33),
    )
    off_wall = on_wall._replace(pitch=100, lift=0.2, weight=0)
    stretch = drive.but(
        position=(0, 1.07, 0.13),
        hips=(14, -14, 4),
        chest=(4, 20, -5),
        left_arm=Arm(-56, 42, 34, 0, 10, 10, 3),
        right_arm=Arm(104, 30, 56, -2, -28, -5, 6),
        left_leg=Leg(96, 110, 26, 5),
        right_leg=Leg(-10, 26, 56, 6),
        right_foot=off_wall,
    )
    soar = jump().pose_at(0.55).but(right_foot=off_wall)
    return trailing(keyed(0.5, {0: coil, 0.26: drive, 0.52: stretch, 1: soar}, ease_ends=False), 0.04)


def vault_clips() -> dict[str, Clip]:
    return {"vault": vault(), "wall_jump": wall_jump()}
