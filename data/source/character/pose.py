"""A pose as an animator's controls, and the solver that turns it into bone rotations.

Angles are degrees, as (pitch, yaw, roll) in character space unless a field says otherwise.
"""

from math import acos, degrees, exp
from typing import NamedTuple, TypeVar

from mathutils import Matrix, Quaternion, Vector

from curves import clamp, smoothstep
from skeleton import (
    ANKLE_HEIGHT,
    BALL_OF_FOOT,
    FOREARM,
    HEEL,
    HIPS_HEIGHT,
    SHIN,
    SIDES,
    THIGH,
    UPPER_ARM,
    Skeleton,
    Triple,
    place,
    socket_in_hand,
    turn,
)

# Shares of a limb's length. It eases from the first toward the second, and so never snaps straight.
LEG_REACH = (0.994, 0.998)
ARM_REACH = (0.92, 0.985)

Controls = TypeVar("Controls", bound=tuple)


class Arm(NamedTuple):
    """A free arm, relative to the chest. The same numbers give mirrored arms."""

    swing: float = 0
    spread: float = 20
    elbow: float = 14
    inward: float = 0
    palm_down: float = 0
    wrist: float = 0
    shrug: float = 0


class Leg(NamedTuple):
    """A free leg, relative to the hips."""

    swing: float = 0
    knee: float = 12
    point: float = 0
    spread: float = 3


class Foot(NamedTuple):
    """A place on the ground, under the flat foot's ankle. Pitch rolls onto the ball or the heel."""

    x: float
    z: float = 0
    yaw: float = 0
    pitch: float = 0
    lift: float = 0
    weight: float = 1
    roll: float = 0


class Grip(NamedTuple):
    """Where a hand socket goes. `tilt` rolls it about +Z last, which tips the plane of a swing."""

    position: Triple = (0, 0, 0)
    angles: Triple = (0, 0, 0)
    elbow_toward: Triple = (0, -1, 0)
    tilt: float = 0
    weight: float = 1

    def matrix(self) -> Matrix:
        return place(self.position, turn(roll=self.tilt) @ turn(*self.angles))

    def mirrored(self) -> "Grip":
        (x, y, z), (pitch, yaw, roll), (out, up, ahead) = self.position, self.angles, self.elbow_toward
        return Grip((-x, y, z), (pitch, -yaw, -roll), (-out, up, ahead), -self.tilt, self.weight)


class Pose(NamedTuple):
    """A foot or grip takes over from its free limb by its weight. `off_hand` is in the weapon's space."""

    position: Triple = (0, HIPS_HEIGHT, 0)
    hips: Triple = (0, 0, 0)
    chest: Triple = (0, 0, 0)
    head: Triple = (0, 0, 0)
    crane: float = 0
    left_arm: Arm = Arm()
    right_arm: Arm = Arm()
    left_leg: Leg = Leg()
    right_leg: Leg = Leg()
    left_foot: Foot = Foot(0.105)
    right_foot: Foot = Foot(-0.105)
    weapon: Grip = Grip(weight=0)
    off_hand: Grip = Grip(weight=0)
    # The left hand on something other than the weapon, in character space.
    left_hand: Grip = Grip(weight=0)
    # 1 raises or lowers the whole body until it just touches the ground.
    grounded: float = 0
    # Tips the whole posed body to its right about the origin, and then moves it.
    bank: float = 0
    offset: Triple = (0, 0, 0)

    def but(self, **changes: object) -> "Pose":
        return self._replace(**changes)

    def with_hands(self, left: Grip) -> "Pose":
        """Both hands placed, the right as the left's mirror image."""
        return self.but(left_hand=left, weapon=left.mirrored())


AIRBORNE = Pose(left_foot=Foot(0.1, weight=0), right_foot=Foot(-0.1, weight=0))

# Spheres that stand in for the body when it tumbles: bone, centre, radius.
CONTACT_SPHERES = [
    ("Hips", (0, -0.01, -0.005), 0.12),
    ("Spine", (0, 0.07, 0), 0.1),
    ("Chest", (0, 0.12, 0), 0.135),
    ("Head", (0, 0.095, 0.01), 0.113),
    *[
        (side + bone, centre, radius)
        for side in SIDES
        for bone, centre, radius in [
            ("UpperArm", (0, 0, 0), 0.075),
            ("LowerArm", (0, 0, 0), 0.04),
            ("HandSocket", (0, 0, 0), 0.05),
            ("LowerLeg", (0, 0, 0), 0.068),
            ("Foot", (0, -0.05, -0.035), 0.035),
            ("Toes", (0, 0, 0.055), 0.025),
        ]
    ],
]


def plus(controls: Controls, changes: tuple) -> Controls:
    return getattr(controls, "_make", tuple)(control + change for control, change in zip(controls, changes))


def solve(pose: Pose) -> Skeleton:
    skeleton = Skeleton(pose.position)
    _bend_spine(skeleton, pose)
    for side, leg, foot in ("Left", pose.left_leg, pose.left_foot), ("Right", pose.right_leg, pose.right_foot):
        _swing_leg(skeleton, side, leg)
        _plant_foot(skeleton, side, foot)
    weapon = pose.weapon.matrix()
    _swing_arm(skeleton, "Right", pose.right_arm)
    _reach(skeleton, "Right", weapon, pose.weapon)
    _swing_arm(skeleton, "Left", pose.left_arm)
    _reach(skeleton, "Left", weapon @ pose.off_hand.matrix(), pose.off_hand)
    _reach(skeleton, "Left", pose.left_hand.matrix(), pose.left_hand)
    bank = turn(roll=pose.bank)
    skeleton.rotations["Hips"] = bank @ skeleton.rotations["Hips"]
    skeleton.hips_position = bank @ skeleton.hips_position + Vector(pose.offset)
    if pose.grounded:
        lowest = min((skeleton.world(bone) @ Vector(centre)).y - radius for bone, centre, radius in CONTACT_SPHERES)
        skeleton.hips_position.y -= lowest * pose.grounded
    return skeleton


def ankle_position(foot: Foot) -> Vector:
    pivot = BALL_OF_FOOT if foot.pitch > 0 else HEEL
    roll = turn(yaw=foot.yaw) @ (pivot - turn(pitch=foot.pitch) @ pivot)
    return Vector((foot.x, ANKLE_HEIGHT + foot.lift, foot.z)) + roll


def _bend_spine(skeleton: Skeleton, pose: Pose) -> None:
    hips, chest, head = turn(*pose.hips), turn(*pose.chest), turn(*pose.head)
    skeleton.rotations["Hips"] = hips
    for name, rotation in (
        ("Spine", hips.slerp(chest, 0.5)),
        ("Chest", chest),
        ("Neck", chest.slerp(head, 0.45) @ turn(pose.crane)),
        ("Head", head),
    ):
        skeleton.rotations[name] = skeleton.in_parent(name, rotation)


def _swing_leg(skeleton: Skeleton, side: str, leg: Leg) -> None:
    skeleton.rotations[f"{side}UpperLeg"] = turn(-leg.swing, 0, leg.spread * SIDES[side])
    skeleton.rotations[f"{side}LowerLeg"] = turn(leg.knee)
    skeleton.rotations[f"{side}Foot"] = turn(leg.point)


def _plant_foot(skeleton: Skeleton, side: str, foot: Foot) -> None:
    to_ankle = ankle_position(foot) - skeleton.world(f"{side}UpperLeg").translation
    hinge = turn(yaw=foot.yaw) @ Vector((1, 0, 0))
    thigh, knee = _two_bone(to_ankle, hinge, THIGH, SHIN, LEG_REACH, bend_sign=1)
    toes = -clamp(foot.pitch, 0, 65) * (1 - smoothstep(0.0, 0.14, foot.lift))
    _blend_in(
        skeleton,
        foot.weight,
        {
            f"{side}UpperLeg": skeleton.in_parent(f"{side}UpperLeg", thigh),
            f"{side}LowerLeg": knee,
            f"{side}Foot": (thigh @ knee).inverted() @ turn(foot.pitch, foot.yaw, foot.roll),
            f"{side}Toes": turn(toes),
        },
    )


def _shrug(side: str, arm_direction: Vector) -> Quaternion:
    """The collarbone follows the arm forward and up."""
    x = SIDES[side]
    return turn(0, -13 * arm_direction.z * x, 16 * smoothstep(-0.7, 1, arm_direction.y) * x)


def _swing_arm(skeleton: Skeleton, side: str, arm: Arm) -> None:
    x = SIDES[side]
    upper = turn(-arm.swing, 0, arm.spread * x) @ turn(yaw=-arm.inward * x)
    shoulder = _shrug(side, upper @ Vector((0, -1, 0))) @ turn(roll=arm.shrug * x)
    skeleton.rotations[f"{side}Shoulder"] = shoulder
    skeleton.rotations[f"{side}UpperArm"] = shoulder.inverted() @ upper
    skeleton.rotations[f"{side}LowerArm"] = turn(-arm.elbow)
    skeleton.rotations[f"{side}Hand"] = turn(0, -arm.palm_down * x, -arm.wrist * x)


def _reach(skeleton: Skeleton, side: str, socket: Matrix, grip: Grip) -> None:
    if grip.weight <= 0:
        return
    hand = socket @ socket_in_hand(side).inverted()
    chest = skeleton.world("Chest").to_quaternion()
    free_shoulder = skeleton.rotations[f"{side}Shoulder"]
    skeleton.rotations[f"{side}Shoulder"] = Quaternion()
    to_wrist = hand.translation - skeleton.world(f"{side}UpperArm").translation
    shoulder = _shrug(side, chest.inverted() @ to_wrist / (UPPER_ARM + FOREARM))
    skeleton.rotations[f"{side}Shoulder"] = shoulder
    to_wrist = hand.translation - skeleton.world(f"{side}UpperArm").translation
    skeleton.rotations[f"{side}Shoulder"] = free_shoulder
    hinge = to_wrist.cross(Vector(grip.elbow_toward))
    upper, elbow = _two_bone(to_wrist, hinge, UPPER_ARM, FOREARM, ARM_REACH, bend_sign=-1)
    _blend_in(
        skeleton,
        grip.weight,
        {
            f"{side}Shoulder": shoulder,
            f"{side}UpperArm": (chest @ shoulder).inverted() @ upper,
            f"{side}LowerArm": elbow,
            f"{side}Hand": (upper @ elbow).inverted() @ hand.to_quaternion(),
        },
    )


def _two_bone(
    to_target: Vector, hinge: Vector, upper: float, lower: float, limits: tuple[float, float], bend_sign: int
) -> tuple[Quaternion, Quaternion]:
    """The upper bone's rotation in character space, and the lower bone's in the upper."""
    reach = max(to_target.length / (upper + lower), 0.15)
    easy, full = limits
    if reach > easy:
        reach = full - (full - easy) * exp((easy - reach) / (full - easy))
    distance = reach * (upper + lower)
    y = -to_target.normalized()
    z = hinge.cross(y).normalized()
    straight = Matrix((y.cross(z), y, z)).transposed().to_quaternion()
    lead = degrees(acos((upper**2 + distance**2 - lower**2) / (2 * upper * distance)))
    bend = 180 - degrees(acos((upper**2 + lower**2 - distance**2) / (2 * upper * lower)))
    return straight @ turn(-lead * bend_sign), turn(bend * bend_sign)


def _blend_in(skeleton: Skeleton, weight: float, rotations: dict[str, Quaternion]) -> None:
    for name, rotation in rotations.items():
        skeleton.rotations[name] = skeleton.rotations[name].slerp(rotation, clamp(weight))


REST = solve(Pose())
