"""Footwork that ends standing."""

from clip import Clip, keyed, trailing
from idle import STAND
from pose import Arm, Foot


def stop() -> Clip:
    """Brakes on the left leg, pitches over it as the right comes down, and draws the left back in."""
    braced = Foot(0.15, 0.33, 4)
    strike = STAND.but(
        position=(0, 0.87, -0.06),
        hips=(2, -14, 0),
        chest=(1, 8, 0),
        head=(2, 0, 0),
        left_arm=Arm(-34, 22, 74, 10),
        right_arm=Arm(30, 20, 88, 10, -24),
        left_foot=braced._replace(pitch=-20),
        right_foot=Foot(-0.12, -0.42, -10, 60, 0.14),
    )
    brake = strike.but(
        position=(0.01, 0.79, 0.02),
        hips=(7, -20, 3),
        chest=(8, -2, -2),
        head=(8, 0, 0),
        left_arm=Arm(-6, 34, 62, 10, 15),
        right_arm=Arm(28, 32, 66, 8, -14),
        left_foot=braced,
        right_foot=STAND.right_foot._replace(pitch=18),
    )
    pitch_over = brake.but(
        position=(0.015, 0.8, 0.09),
        hips=(17, -18, 2),
        chest=(27, -8, -2),
        head=(15, 0, 0),
        left_arm=Arm(30, 24, 54, 18, 15, 12, -6),
        right_arm=Arm(20, 24, 46, 12, 10, 12, -6),
        right_foot=STAND.right_foot,
    )
    rock_back = STAND.but(
        position=(-0.035, 0.885, -0.01), hips=(7, -13, -2), chest=(13, -5, 2), head=(7, 0, 0), left_foot=braced
    )
    draw_in = STAND.but(
        position=(-0.05, 0.935, -0.04),
        hips=(2, -8, -4),
        chest=(3, -2, 2),
        left_foot=Foot(0.155, 0.19, 7, 8, 0.055),
    )
    above_its_place = STAND.but(position=(-0.022, 0.95, -0.025), left_foot=STAND.left_foot._replace(lift=0.008))
    keys = {0: strike, 0.15: brake, 0.32: pitch_over, 0.56: rock_back, 0.74: draw_in, 0.9: above_its_place, 1: STAND}
    return trailing(keyed(0.8, keys, ease_ends=False), 0.05)


def step_clips() -> dict[str, Clip]:
    return {"stop": stop()}
