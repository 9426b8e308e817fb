"""How the mannequin stands. Other clips start from it and come back to it."""

from math import tanh

from curves import wave
from pose import Arm, Foot, Pose


def _weight_on_left(phase: float) -> float:
    """From -1 to 1. It rests on one leg, and then crosses to the other."""
    return tanh(2 * wave(phase, 0.75)) / tanh(2)


def idle(phase: float) -> Pose:
    """The left foot leads, which suits a gun. The shoulders tilt against the hips, and the arms settle last.

    The game lays upper-body clips over the hips of the first frame, so those are nearly square.
    """
    shift, late_shift, last_shift = (_weight_on_left(phase - lag) for lag in (0, 0.025, 0.06))
    breath, late_breath = wave(phase, 0.125, cycles=2), wave(phase, 0.18, cycles=2)
    glance = tanh(2.5 * wave(phase, 0.36)) * (1 - wave(phase)) / 2
    droop = -5 + 1.6 * late_breath
    return Pose(
        position=(0.06 * shift, 0.95 + 0.011 * shift**2, -0.015 + 0.022 * shift),
        hips=(2, -9 + 5 * wave(phase, -0.05), 6.5 * shift),
        chest=(4 - 1.8 * breath, -5 + 4 * wave(phase, -0.1), -4.5 * late_shift),
        head=(4 - 1.2 * late_breath, -16 * glance, 1.5 * last_shift),
        crane=9,
        left_arm=Arm(-5 - 2 * last_shift, 13 + 3 * last_shift, 29 + 3 * late_breath, 20, 10, 9, droop),
        right_arm=Arm(-3 + 2 * last_shift, 13 - 3 * last_shift, 25 + 3 * late_breath, 2, -4, 7, droop),
        left_foot=Foot(0.16, 0.04, 9),
        right_foot=Foot(-0.16, -0.125, -24),
    )


STAND = idle(0)
# The same above the waist, over hips that are at rest.
UPPER_BODY = Pose(
    chest=(2, 2, 0), head=(2, 4, 0), crane=STAND.crane, left_arm=STAND.left_arm, right_arm=STAND.right_arm
)
