"""In water whose surface is at y = 1.3."""

from clip import Clip, looped
from curves import wave
from pose import AIRBORNE, Grip, Leg, Pose


def tread(phase: float) -> Pose:
    """The hands sweep with their leading edges raised, and each kick lifts the body a little."""
    out, going_out = wave(phase, 0.25), wave(phase)
    pedal, late_pedal, last_pedal = (wave(phase, peak) for peak in (0, 0.2, 0.35))
    bob, late_bob = wave(phase, 0.15, cycles=2), wave(phase, 0.23, cycles=2)
    scull = Grip(
        (0.42 + 0.19 * out, 1.13 - 0.02 * bob, 0.33 - 0.11 * out + 0.04 * going_out),
        (6, 14 + 36 * wave(phase, 0.33), 90 + 28 * going_out),
        (1, -0.35, -0.8),
    )
    return AIRBORNE.but(
        position=(0, 0.84 + 0.015 * bob, -0.08),
        hips=(14, -5 * pedal, 3 * late_pedal),
        chest=(10 + 1.2 * late_bob, 2 * late_pedal, 0),
        head=(-7 - 1.5 * late_bob, 0, 0),
        left_leg=Leg(54 + 22 * pedal, 76 - 28 * late_pedal, 24 - 18 * last_pedal, 17 + 4 * late_pedal),
        right_leg=Leg(54 - 22 * pedal, 76 + 28 * late_pedal, 24 + 18 * last_pedal, 17 - 4 * late_pedal),
    ).with_hands(scull)


def swim() -> Clip:
    """Breaststroke: the pull lifts the chest, and the kick drives the hands forward into a glide."""

    def stroke(y: float, z: float, hips: float, chest: float, head: float, leg: Leg, hand: Grip) -> Pose:
        return AIRBORNE.but(
            position=(0, y, z), hips=(hips, 0, 0), chest=(chest, 0, 0), head=(head, 0, 0), left_leg=leg, right_leg=leg
        ).with_hands(hand)

    reach = Grip((0.08, 1.22, 0.9), (0, -6, 85), (1, -0.6, 0))
    sweep_out = Grip((0.47, 1.19, 0.76), (10, 34, 125), (1, 0.1, -0.5))
    pull = Grip((0.35, 1.0, 0.42), (52, -10, 80), (1, 0.1, -0.6))
    gather = Grip((0.09, 1.11, 0.45), (-10, -28, 30), (0.7, -1, -0.4))
    shoot = Grip((0.07, 1.2, 0.7), (-4, -12, 65), (0.8, -1, 0))
    return looped(
        1.2,
        {
            0: stroke(1.13, -0.18, 81, 70, 14, Leg(2, 6, 58, 0), reach),
            0.2: stroke(1.12, -0.2, 78, 66, 8, Leg(2, 14, 54, 2), sweep_out),
            0.36: stroke(1.08, -0.2, 68, 52, 0, Leg(10, 52, 40, 8), pull),
            0.5: stroke(1.06, -0.21, 64, 50, 2, Leg(36, 112, 0, 18), gather),
            0.62: stroke(1.09, -0.22, 73, 62, 12, Leg(38, 100, -22, 31), shoot),
            0.73: stroke(1.12, -0.19, 79, 70, 18, Leg(16, 34, 6, 25), reach),
            0.85: stroke(1.135, -0.17, 82, 72, 17, Leg(5, 6, 50, 4), reach),
        },
    )


def swim_clips() -> dict[str, Clip]:
    return {"tread": Clip(1.6, tread), "swim": swim()}
