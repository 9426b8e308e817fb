"""Controls for a fighter with a sword, and the stance that the fight's clips share.

The sword is keyed by angles about the shoulder, so it moves in arcs. The feet are keyed on the ground,
so they stay put as the body travels.
"""

from math import degrees
from typing import Callable, NamedTuple

from mathutils import Vector

from clip import Clip, through
from curves import Spline
from pose import Arm, Foot, Grip, Pose, solve
from skeleton import BALL_OF_FOOT, BONES, HIPS_HEIGHT, Triple, turn

RIGHT_SHOULDER = Vector(BONES["RightShoulder"].offset) + Vector(BONES["RightUpperArm"].offset)
# The left hand, below the right.
HILT = Grip((0, -0.088, 0), (0, -20, 0), weight=0)


class Sword(NamedTuple):
    """Directions are in character space: yaw is to the left of ahead, and rise is above level."""

    arm: Triple  # the yaw, rise and metres from the shoulder to the hand
    blade: Triple  # yaw, rise, and the way that the edge faces: 0 cuts down, 90 to the left and -90 to the right
    elbow: float  # 0 hangs under the arm and 90 points out


class Body(NamedTuple):
    """All but the feet."""

    height: float
    hips: Triple
    chest: Triple
    sword: Sword
    left_arm: Arm
    head: Triple = (4, 0, 0)
    sway: float = 0  # the hips' metres to the left
    two_hands: float = 0

    def but(self, **changes: object) -> "Body":
        return self._replace(**changes)

    def pose(self) -> Pose:
        trunk = Pose((self.sway, self.height, 0), self.hips, self.chest, self.head, crane=8, left_arm=self.left_arm)
        return holding(trunk, self.sword, self.two_hands)


class Step(NamedTuple):
    """Where the ball of a foot is on the ground. The foot pivots about it."""

    x: float
    z: float
    yaw: float
    pitch: float = 0
    lift: float = 0

    def but(self, **changes: float) -> "Step":
        return self._replace(**changes)

    def ahead(self, metres: float) -> "Step":
        return self.but(z=self.z + metres)

    def foot(self, travelled: float = 0) -> Foot:
        ball = turn(yaw=self.yaw) @ BALL_OF_FOOT
        return Foot(self.x - ball.x, self.z - ball.z - travelled, self.yaw, self.pitch, self.lift)


LEFT, RIGHT = Step(0.23, 0.32, 8), Step(-0.31, -0.09, -34)
STANCE = Body(0.84, (9, -16, 0), (16, -8, 0), Sword((-32, -44, 0.48), (-14, 47, -16), 10), Arm(14, 26, 84, 22, 0, 5))


def holding(pose: Pose, sword: Sword, two_hands: float = 0) -> Pose:
    """The pose with its hands on the sword, which is placed from wherever its shoulder is."""
    (arm_yaw, arm_rise, reach), (yaw, rise, edge) = sword.arm, sword.blade
    arm = turn(-arm_rise, arm_yaw)
    hand = solve(pose).world("Chest") @ RIGHT_SHOULDER + arm @ Vector((0, 0, reach))
    blade = turn(90 - rise, yaw) @ turn(yaw=edge)
    # The left arm reaches across the body, so its elbow has less room to swing out.
    right_elbow, left_elbow = (tuple(arm @ turn(roll=out * sword.elbow) @ Vector((0, -1, 0))) for out in (-1, 0.3))
    return pose.but(
        weapon=Grip(tuple(hand), tuple(map(degrees, blade.to_euler("ZXY"))), right_elbow),
        off_hand=HILT._replace(elbow_toward=left_elbow, weight=two_hands),
    )


def travelling(
    seconds: float,
    body: dict[float, Body],
    travel: dict[float, float],
    left: dict[float, Step],
    right: dict[float, Step],
) -> Clip:
    """A move that ends in the stance, as far ahead as the last of `travel`. With no key at 0 it starts there too."""
    distance = travel[max(travel)]
    path = Spline([0, *travel], [0, *travel.values()], ease_ends=True)
    body_at = through({0: STANCE, **body, 1: STANCE})
    left_at = through({0: LEFT, **left, 1: LEFT.ahead(distance)})
    right_at = through({0: RIGHT, **right, 1: RIGHT.ahead(distance)})

    def travel_at(phase: float) -> float:
        return float(path(phase)[0])

    def pose_at(phase: float) -> Pose:
        left_foot, right_foot = (step_at(phase).foot(travel_at(phase)) for step_at in (left_at, right_at))
        return body_at(phase).pose().but(left_foot=left_foot, right_foot=right_foot)

    return Clip(seconds, pose_at, travel_at)


def upper_body(seconds: float, body_at: Callable[[float], Body]) -> Clip:
    """The hips and legs are left at rest."""
    return Clip(seconds, lambda phase: body_at(phase).but(height=HIPS_HEIGHT, hips=(0, 0, 0)).pose())
