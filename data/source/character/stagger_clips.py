"""A fighter whose guard is broken."""

from clip import Clip
from pose import Arm
from swordplay import LEFT, RIGHT, Body, Step, Sword, travelling


def stagger() -> Clip:
    """Thrown open and back, with the head arriving late. Two steps catch the weight, which then slumps forward."""
    body = {
        0.09: Body(
            0.86,
            (-4, -18, 0),
            (-16, -16, 0),
            Sword((-58, 8, 0.52), (-52, 78, -4), 20),
            Arm(46, 56, 50, 0, 0, -15),
            (10, 0, 0),
        ),
        0.22: Body(
            0.89,
            (-12, -14, 3),
            (-31, -22, 5),
            Sword((-98, 30, 0.6), (-112, 72, -10), 20),
            Arm(24, 100, 30, -30, 0, -20),
            (-28, -8, 4),
            -0.04,
        ),
        0.38: Body(
            0.83,
            (-6, 6, -2),
            (-22, 2, -6),
            Sword((-96, 12, 0.61), (-104, 46, -14), 30),
            Arm(-16, 88, 30, -20, 0, -10),
            (-20, 6, -6),
            0.03,
        ),
        0.56: Body(
            0.77,
            (12, -16, 2),
            (12, -12, 4),
            Sword((-78, -30, 0.59), (-70, 14, -6), 30),
            Arm(0, 58, 40, 5, 20, 10),
            (6, -4, 4),
            0.02,
        ),
        0.7: Body(
            0.75,
            (20, -22, 0),
            (32, -16, 2),
            Sword((-52, -54, 0.56), (-44, 2, -6), 18),
            Arm(26, 36, 52, 20, 15, 12),
            (22, -4, 2),
            -0.03,
        ),
        0.86: Body(
            0.815,
            (12, -18, 0),
            (19, -10, 0),
            Sword((-32, -52, 0.5), (-20, 32, -10), 10),
            Arm(20, 28, 76, 22, 5, 8),
            (8, 0, 0),
            -0.01,
        ),
    }
    caught, braced = LEFT.ahead(-0.7).but(yaw=24), RIGHT.ahead(-0.7)
    left = {
        0.04: LEFT,
        0.11: LEFT.but(pitch=-24),
        0.24: Step(0.22, 0.06, 14, -6, 0.15),
        0.36: caught.but(pitch=18),
        0.43: caught,
        0.72: caught,
        0.82: caught.but(yaw=16, pitch=10),
        0.92: LEFT.ahead(-0.7),
    }
    right = {
        0.28: RIGHT,
        0.35: RIGHT.but(pitch=-14),
        0.46: Step(-0.27, -0.46, -30, 14, 0.1),
        0.56: braced.but(pitch=22),
        0.66: braced,
    }
    return travelling(0.9, body, {0.08: -0.09, 0.22: -0.27, 0.38: -0.47, 0.56: -0.66, 0.72: -0.7}, left, right)


def stagger_clips() -> dict[str, Clip]:
    return {"stagger": stagger()}
