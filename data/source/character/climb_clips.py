"""Hanging from a ledge, climbing on to it, and resting on a ladder.

Ledge poses are measured from the edge: the wall is z = 0 and the top y = 0. `offset` then puts the edge in its place.
"""

from mathutils import Vector

from clip import Clip, keyed
from curves import clamp, wave
from idle import STAND
from pose import Arm, Foot, Grip, Pose, plus
from skeleton import ANKLE_HEIGHT, BALL_OF_FOOT, SIDES, Triple, turn

# These must agree with the game. In a mantle the origin rises until RISEN, and then moves in to STANDING_IN.
EDGE_UP, EDGE_AHEAD = 1.89, 0.37
RISEN, STANDING_IN = 0.7, 0.3
RUNGS_AHEAD = 0.47


def _on_edge(pitch: float, elbow_toward: Triple) -> Grip:
    """The hand rolls about its socket, from hooked over the edge to pressing down on it."""
    return Grip((0.22, 0.015, 0.02), (pitch, 0, 90), elbow_toward)


def hang(phase: float) -> Pose:
    """The feet stay on the wall, and the hips swing between them and the hands."""
    sway, late_sway, breath = wave(phase, 0.25), wave(phase, 0.36), wave(phase, 0.1)
    return Pose(
        position=(0.016 * sway, -0.955 + 0.004 * breath, -0.36 - 0.008 * late_sway),
        hips=(5, 2 * late_sway, 2 * sway),
        chest=(7 - breath, 0, 1.2 * sway),
        head=(-20 + 1.5 * late_sway, 4 * late_sway, 0),
        left_foot=Foot(0.13, -0.203, 20, 8, -1.83),
        right_foot=Foot(-0.12, -0.21, -12, 18, -1.885),
        offset=(0, EDGE_UP, EDGE_AHEAD),
    ).with_hands(_on_edge(-48, (1, -0.4, 0.25)))


def mantle() -> Clip:
    """Pulls, presses, and steps up with the right foot. No foot drops below the origin, which may be on the ground."""
    hanging = hang(0)
    pull = hanging.but(
        position=(0, -0.63, -0.44),
        hips=(6, 4, -3),
        chest=(10, 0, 0),
        head=(-14, 0, 0),
        left_foot=Foot(0.13, -0.24, 14, 26, -1.45),
        right_foot=Foot(-0.15, -0.2, -32, 2, -1.33),
    ).with_hands(_on_edge(-38, (0.8, -1, -0.2)))
    turn_over = pull.but(
        position=(0, -0.27, -0.45),
        hips=(17, -3, 2),
        chest=(30, 0, 0),
        head=(4, 0, 0),
        left_foot=Foot(0.13, -0.21, 22, 10, -1.0),
        right_foot=Foot(-0.14, -0.22, -18, 24, -1.06),
    ).with_hands(_on_edge(2, (1, 0, -0.8)))
    heave = turn_over.but(
        position=(0.01, -0.02, -0.39),
        hips=(32, -2, 0),
        chest=(52, 0, 0),
        head=(18, 0, 0),
        left_foot=Foot(0.13, -0.33, 18, 28, -0.79),
        right_foot=Foot(-0.17, -0.27, -28, 26, -0.72),
    ).with_hands(_on_edge(28, (0.6, 0.3, -1)))
    press = heave.but(
        position=(0.03, 0.24, -0.38),
        hips=(46, -8, -6),
        chest=(66, 0, 0),
        head=(26, 0, 0),
        left_arm=Arm(52, 24, 24, 10, 60),
        right_arm=Arm(52, 30, 24, 10, 60),
        left_foot=Foot(0.12, -0.46, 12, 44, -0.52),
        right_foot=Foot(-0.2, -0.38, -34, 38, -0.37),
    ).with_hands(_on_edge(40, (0.5, 0.3, -1)))
    knee_up = press.but(
        position=(0.04, 0.41, -0.34),
        hips=(48, -8, -9),
        chest=(70, 2, 0),
        left_foot=Foot(0.11, -0.5, 8, 50, -0.28),
        right_foot=Foot(-0.19, -0.26, -26, 34, -0.03),
    ).with_hands(Grip((0.27, 0.09, 0.05), (52, 0, 80), (0.5, 0.3, -1)))
    letting_go = Grip((0.32, 0.26, 0.1), (60, 0, 50), (0.5, 0.3, -1), weight=0)
    foot_over = knee_up.but(
        position=(0.02, 0.52, -0.25),
        hips=(44, -2, -6),
        chest=(64, -2, 0),
        head=(22, 0, 0),
        left_arm=Arm(58, 24, 44, 10, 35, 10),
        right_arm=Arm(24, 36, 44, 10, 35, 10),
        left_foot=Foot(0.12, -0.52, 8, 56, -0.12),
        right_foot=Foot(-0.17, 0.06, -24, 4, 0.07),
    ).with_hands(letting_go)
    stand = STAND.but(
        position=plus(STAND.position, (0, 0, STANDING_IN)),
        left_foot=STAND.left_foot._replace(z=STAND.left_foot.z + STANDING_IN),
        right_foot=STAND.right_foot._replace(z=STAND.right_foot.z + STANDING_IN),
    ).with_hands(letting_go)
    step_on = foot_over.but(
        position=(-0.02, 0.58, -0.13),
        hips=(38, 0, -2),
        chest=(55, -6, 0),
        head=(17, 0, 0),
        left_arm=Arm(52, 22, 62, 12, 20, 10),
        right_arm=Arm(-2, 32, 50, 6, 15, 10),
        left_foot=Foot(0.13, -0.48, 8, 62, 0.05),
        right_foot=stand.right_foot,
    )
    rise = stand.but(
        position=(-0.05, 0.8, 0.13),
        hips=(20, -6, 3),
        chest=(29, -4, -1),
        head=(10, 0, 0),
        left_arm=Arm(12, 18, 54, 16, 10, 12, -5),
        right_arm=Arm(4, 20, 48, 4, 0, 10, -5),
        left_foot=Foot(0.15, 0.03, 9, 26, 0.13),
    )
    keys = {0: hanging, 0.15: pull, 0.3: turn_over, 0.4: heave, 0.5: press, 0.58: knee_up, 0.65: foot_over}
    from_edge = keyed(1.0, keys | {0.72: step_on, 0.86: rise, 1: stand}, ease_ends=False)

    def pose_at(phase: float) -> Pose:
        up, moved_in = clamp(phase / RISEN), clamp((phase - RISEN) / (1 - RISEN))
        edge = (0, EDGE_UP * (1 - up), EDGE_AHEAD - (EDGE_AHEAD + STANDING_IN) * moved_in)
        return from_edge.pose_at(phase).but(offset=edge)

    return Clip(from_edge.seconds, pose_at)


def _on_rung(side: str) -> Foot:
    x = SIDES[side]
    yaw = 26 * x
    under_ankle = Vector((0.13 * x, 0.38 - ANKLE_HEIGHT, RUNGS_AHEAD)) - turn(yaw=yaw) @ BALL_OF_FOOT
    return Foot(under_ankle.x, under_ankle.z, yaw, 6, under_ankle.y)


def ladder(phase: float) -> Pose:
    """The hips sit back, so that a foot can go a rung down and the knees stay out of the ladder."""
    breath, late_breath = wave(phase, 0.25), wave(phase, 0.35)
    return Pose(
        position=(0, 0.91 + 0.004 * breath, 0),
        hips=(18, 0, 0),
        chest=(15 - 1.5 * breath, 0, 0),
        head=(-14 - late_breath, 0, 0),
        left_foot=_on_rung("Left"),
        right_foot=_on_rung("Right"),
    ).with_hands(Grip((0.2, 1.5, RUNGS_AHEAD), (-48, -8, 90), (0.6, -1, -0.1)))


def climb_clips() -> dict[str, Clip]:
    return {"hang": Clip(2.0, hang), "mantle": mantle(), "ladder": Clip(2.0, ladder)}
