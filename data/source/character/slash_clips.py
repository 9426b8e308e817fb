"""Whole-body sword attacks: wound up by 35%, through the space in front by 60%, and then recovering.

The game stretches those three parts separately, so the body is nearly still at 35%. It chains to the next slash
at about 70%, where each has the sword on the side that the next winds up on. The second and third only ever
follow another, so they start a little turned to that side.
"""

from clip import Clip
from pose import Arm
from skeleton import Triple
from swordplay import LEFT, RIGHT, STANCE, Body, Step, Sword, travelling

# The left arm is the counterweight.
SIGHTING = Arm(62, 42, 36, 20, 50, -12)
REACHING = Arm(70, 74, 34, 10, 50, -12)
PULLING = Arm(14, 40, 88, 15, 10)
FLUNG_BACK = Arm(-48, 44, 40, 0, 10, -10)
FLUNG_WIDE = Arm(-44, 58, 22, 0, 10, -14)
FLUNG_OUT = Arm(-40, 80, 22, 0, 20, -14)
TUCKED = Arm(-26, 32, 76, 14)
RETURNING = Arm(-10, 32, 70, 12)


def slash_1() -> Clip:
    """A forehand from over the right shoulder, behind a lunge of the left foot."""
    body = {
        0.13: Body(
            0.82, (6, -30, 0), (8, -42, -2), Sword((-70, -10, 0.45), (-72, 60, 50), 18), Arm(40, 34, 62, 20, 25)
        ),
        0.27: Body(
            0.85, (2, -42, -2), (-3, -70, -8), Sword((-104, 30, 0.49), (-152, 52, 92), 16), SIGHTING, (4, -12, 0)
        ),
        0.35: Body(
            0.84, (5, -32, -2), (0, -76, -10), Sword((-108, 34, 0.49), (-168, 47, 98), 14), SIGHTING, (5, -12, 0)
        ),
        0.42: Body(0.79, (12, 2, 0), (12, -42, -6), Sword((-72, 22, 0.52), (-134, 42, 76), 4), PULLING, (8, -4, 0)),
        0.48: Body(
            0.74, (16, 20, 2), (23, 8, 2), Sword((-6, -3, 0.62), (-48, 20, 60), 0), Arm(-18, 42, 72, 8), (10, 2, 0)
        ),
        0.535: Body(
            0.72, (18, 28, 3), (30, 48, 6), Sword((56, -25, 0.63), (34, -12, 66), 6), FLUNG_BACK, (12, 10, 0), 0.03
        ),
        0.6: Body(
            0.735, (18, 34, 3), (31, 72, 5), Sword((102, -36, 0.62), (92, -25, 76), 22), FLUNG_BACK, (13, 20, 0), 0.04
        ),
        0.7: Body(
            0.775, (14, 30, 2), (24, 74, 2), Sword((110, -34, 0.56), (116, -5, 36), 36), FLUNG_BACK, (10, 19, 0), 0.04
        ),
        0.85: Body(
            0.825, (10, 2, 0), (17, 26, 0), Sword((38, -42, 0.48), (52, 38, -8), 28), RETURNING, (6, 5, 0), 0.01
        ),
    }
    landed, pushing = LEFT.ahead(0.7), RIGHT.but(yaw=-8, pitch=56)
    left = {
        0.14: LEFT,
        0.25: Step(0.21, 0.42, 0, 14, 0.08),
        0.35: Step(0.21, 0.7, 2, -10, 0.09),
        0.44: landed.but(pitch=-12),
        0.49: landed,
    }
    right = {
        0.3: RIGHT,
        0.48: pushing,
        0.5: pushing,
        0.56: Step(-0.3, 0.07, -8, 60, 0.03),
        0.66: Step(-0.29, 0.39, -12, 44, 0.06),
        0.76: RIGHT.ahead(0.7).but(yaw=-20, pitch=20),
    }
    return travelling(0.7, body, {0.12: 0.01, 0.35: 0.19, 0.48: 0.47, 0.6: 0.6, 0.72: 0.675, 0.9: 0.7}, left, right)


def slash_2() -> Clip:
    """A backhand from round the left shoulder. The right foot passes, and the arms end spread wide."""
    body = {
        0: STANCE.but(hips=(10, -2, 0), chest=(18, 22, 0), sword=Sword((38, -40, 0.48), (52, 32, -8), 28)),
        0.11: Body(
            0.8, (11, 18, 0), (20, 56, 2), Sword((90, -26, 0.48), (112, 24, -10), 44), RETURNING, (8, 10, 0), 0.04
        ),
        0.27: Body(0.83, (9, 40, 2), (12, 76, 4), Sword((112, 4, 0.46), (164, 42, -66), 62), TUCKED, (8, 18, 0), 0.08),
        0.35: Body(0.83, (10, 36, 2), (13, 84, 6), Sword((120, 8, 0.45), (182, 36, -80), 70), TUCKED, (8, 20, 0), 0.06),
        0.42: Body(0.79, (14, 14, 0), (19, 54, 2), Sword((82, 4, 0.48), (152, 22, -76), 78), TUCKED, (9, 8, 0)),
        0.48: Body(
            0.765,
            (17, -4, -2),
            (24, 10, -3),
            Sword((8, -3, 0.61), (56, 7, -80), 82),
            Arm(-20, 48, 52, 12),
            (9, 0, 0),
            -0.07,
        ),
        0.535: Body(
            0.75,
            (18, -16, -3),
            (25, -30, -5),
            Sword((-64, -11, 0.64), (-34, -6, -80), 76),
            FLUNG_OUT,
            (10, -8, 0),
            -0.11,
        ),
        0.6: Body(
            0.755,
            (17, -24, -3),
            (23, -54, -5),
            Sword((-114, -18, 0.65), (-94, -13, -84), 68),
            FLUNG_OUT,
            (10, -14, 0),
            -0.12,
        ),
        0.7: Body(
            0.78,
            (14, -28, -2),
            (19, -60, -3),
            Sword((-124, -29, 0.62), (-110, -4, -44), 44),
            Arm(0, 70, 36, 4, 20),
            (9, -14, 0),
            -0.09,
        ),
        0.85: Body(
            0.825,
            (10, -22, 0),
            (16, -30, 0),
            Sword((-70, -44, 0.52), (-56, 28, -18), 18),
            Arm(14, 38, 68, 18),
            (6, -5, 0),
            -0.01,
        ),
    }
    landed, pushing = Step(-0.39, 0.94, -12), LEFT.but(yaw=24, pitch=24)
    right = {
        0.08: RIGHT,
        0.15: RIGHT.but(yaw=-14, pitch=30),
        0.27: Step(-0.17, 0.26, 6, 34, 0.09),
        0.35: Step(-0.26, 0.64, 4, 0, 0.1),
        0.44: landed.but(pitch=-12),
        0.49: landed,
        0.79: landed,
        0.88: Step(-0.35, 0.78, -22, 16, 0.04),
        0.96: RIGHT.ahead(0.7).but(pitch=8),
    }
    left = {
        0.1: LEFT,
        0.33: LEFT.but(yaw=30),
        0.5: pushing,
        0.57: pushing.but(pitch=36),
        0.68: Step(0.21, 0.66, 8, 30, 0.07),
        0.79: LEFT.ahead(0.7),
    }
    return travelling(0.7, body, {0.12: 0.04, 0.35: 0.27, 0.48: 0.51, 0.6: 0.62, 0.72: 0.68, 0.9: 0.7}, left, right)


def slash_3() -> Clip:
    """Sinks with the blade trailing, and then lunges and cuts up from the right knee to over the left shoulder."""
    body = {
        0: STANCE.but(hips=(11, -20, 0), chest=(17, -26, 0), sword=Sword((-64, -42, 0.52), (-52, 28, -16), 16)),
        0.11: Body(
            0.8,
            (14, -28, 0),
            (21, -54, 0),
            Sword((-106, -34, 0.58), (-102, 10, 4), 18),
            Arm(36, 44, 52, 20, 25),
            (8, -10, 0),
        ),
        0.26: Body(
            0.72,
            (22, -44, 0),
            (32, -72, -4),
            Sword((-120, -20, 0.61), (-136, 20, 50), 0),
            REACHING,
            (10, -14, 0),
            -0.04,
        ),
        0.35: Body(
            0.69,
            (24, -38, 0),
            (36, -80, -6),
            Sword((-126, -18, 0.61), (-152, 18, 52), -6),
            REACHING,
            (10, -14, 0),
            -0.04,
        ),
        0.42: Body(
            0.7, (20, -6, 2), (30, -46, 4), Sword((-86, -42, 0.6), (-122, -17, 72), -16), PULLING, (10, -6, 0), -0.02
        ),
        0.475: Body(
            0.7, (18, 18, 3), (26, 2, 12), Sword((-14, -30, 0.62), (-54, -18, 112), -24), Arm(-20, 42, 70, 8), (8, 0, 3)
        ),
        0.525: Body(
            0.705, (15, 30, 2), (18, 42, 4), Sword((46, 4, 0.64), (20, 14, 122), -24), FLUNG_BACK, (4, 8, 0), 0.02
        ),
        0.6: Body(
            0.745, (10, 36, 0), (4, 68, -8), Sword((90, 30, 0.64), (76, 44, 104), -14), FLUNG_WIDE, (-3, 18, -3), 0.04
        ),
        0.68: Body(
            0.765, (8, 36, 0), (0, 75, -11), Sword((100, 33, 0.62), (96, 52, 76), -4), FLUNG_WIDE, (-4, 20, -3), 0.04
        ),
        0.76: Body(
            0.785,
            (9, 27, 0),
            (5, 60, -7),
            Sword((80, 12, 0.54), (88, 56, 54), 10),
            Arm(-36, 42, 48, 5),
            (0, 14, 0),
            0.04,
        ),
        0.89: Body(0.82, (10, -4, 0), (16, 10, 0), Sword((2, -34, 0.47), (14, 54, -2), 12), RETURNING, (6, 2, 0), 0.01),
    }
    gathered, landed = Step(-0.28, 0.44, -40), LEFT.ahead(1.2)
    pushing = gathered.but(yaw=-6, pitch=56)
    right = {
        0.04: RIGHT,
        0.14: Step(-0.27, 0.16, -36, 24, 0.07),
        0.23: gathered,
        0.36: gathered,
        0.49: pushing,
        0.53: pushing,
        0.58: Step(-0.28, 0.52, -6, 62, 0.02),
        0.66: Step(-0.27, 0.68, -8, 62, 0.03),
        0.76: Step(-0.27, 0.92, -18, 40, 0.06),
        0.86: RIGHT.ahead(1.2).but(pitch=12),
        0.93: RIGHT.ahead(1.2),
    }
    left = {
        0.15: LEFT,
        0.23: LEFT.but(pitch=26),
        0.35: Step(0.19, 0.78, 0, 14, 0.08),
        0.41: Step(0.2, 1.22, 4, -14, 0.1),
        0.465: landed.but(pitch=-14),
        0.51: landed,
    }
    return travelling(
        0.9, body, {0.1: 0.06, 0.26: 0.31, 0.35: 0.43, 0.48: 0.93, 0.6: 1.07, 0.76: 1.16, 0.92: 1.2}, left, right
    )


def slash_heavy() -> Clip:
    """Both hands from behind the head to the ground. It rises on the right, where `slash_1` would have had it."""
    reaching = Arm(60, 10, 80, 45)
    overhead = Arm(130, 10, 70, 30)
    lowered = Arm(50, 0, 30, 45)

    def both_hands(height: float, hips: Triple, chest: Triple, sword: Sword, left_arm: Arm) -> Body:
        return Body(height, hips, chest, sword, left_arm, (4 + 0.35 * chest[0], 0.2 * chest[1], 0), two_hands=1)

    body = {
        0.09: Body(
            0.8, (8, -28, 0), (8, -46, -2), Sword((-36, 6, 0.38), (10, 108, 0), 26), reaching, (4, -6, 0), two_hands=0.6
        ),
        0.18: both_hands(0.87, (0, -24, 0), (-8, -34, -4), Sword((-2, 46, 0.45), (26, 126, -10), 44), overhead),
        0.28: both_hands(0.92, (-7, -22, 0), (-22, -24, -4), Sword((10, 70, 0.52), (32, 148, -10), 50), overhead),
        0.35: both_hands(0.925, (-8, -16, 0), (-27, -20, -4), Sword((14, 78, 0.53), (30, 158, -10), 50), overhead),
        0.43: both_hands(0.9, (2, -8, 0), (-11, -12, -3), Sword((20, 66, 0.56), (20, 150, -8), 56), overhead),
        0.49: both_hands(0.8, (16, 0, 0), (20, -4, 0), Sword((16, 28, 0.61), (8, 80, 0), 34), Arm(110, 0, 30, 40)),
        0.535: both_hands(0.7, (26, 2, 0), (44, 4, 0), Sword((23, -22, 0.63), (6, 10, 4), 10), lowered),
        0.58: both_hands(0.64, (32, 2, 0), (57, 8, 0), Sword((38, -52, 0.63), (8, -24, 4), 0), lowered),
        0.63: both_hands(0.62, (33, 2, 0), (60, 8, 0), Sword((40, -52, 0.61), (8, -21, 4), 0), lowered),
        0.73: both_hands(0.67, (29, 0, 0), (50, 5, 0), Sword((40, -56, 0.61), (8, -22, 4), 0), lowered),
        0.87: Body(
            0.8,
            (16, -10, 0),
            (26, -4, 0),
            Sword((-2, -54, 0.52), (-2, 16, -6), 10),
            Arm(22, 14, 62, 35),
            (9, 0, 0),
            two_hands=0.15,
        ),
    }
    gathered, landed = Step(-0.22, 0.62, -22), LEFT.ahead(1.4)
    pushing = gathered.but(yaw=-10, pitch=58)
    right = {
        0.05: RIGHT,
        0.1: RIGHT.but(pitch=24),
        0.18: Step(-0.22, 0.28, -24, 20, 0.09),
        0.26: gathered,
        0.36: gathered,
        0.47: pushing.but(pitch=48),
        0.5: pushing,
        0.54: Step(-0.23, 0.72, -10, 62, 0.025),
        0.58: pushing.ahead(0.16),
        0.73: pushing.ahead(0.16),
        0.82: Step(-0.26, 1.05, -22, 40, 0.07),
        0.91: RIGHT.ahead(1.4).but(pitch=12),
        0.96: RIGHT.ahead(1.4),
    }
    left = {
        0.18: LEFT,
        0.26: LEFT.but(pitch=28),
        0.35: Step(0.17, 0.82, 4, 26, 0.25),
        0.44: Step(0.19, 1.4, 6, -12, 0.22),
        0.51: landed.but(pitch=-14),
        0.545: landed,
    }
    return travelling(
        1.3, body, {0.08: 0.04, 0.26: 0.39, 0.35: 0.52, 0.51: 1.12, 0.6: 1.26, 0.73: 1.28, 0.94: 1.4}, left, right
    )


def slash_clips() -> dict[str, Clip]:
    return {"slash_1": slash_1(), "slash_2": slash_2(), "slash_3": slash_3(), "slash_heavy": slash_heavy()}
