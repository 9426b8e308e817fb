"""The bones, in glTF space: metres, Y up, facing +Z, the character's left at +X.

With no rotation a limb hangs along -Y and its middle joint hinges about X.
"""

from math import radians
from typing import NamedTuple, Optional

from mathutils import Matrix, Quaternion, Vector

Triple = tuple[float, float, float]

SIDES = {"Left": 1, "Right": -1}
HIPS_HEIGHT = 0.98
UPPER_ARM, FOREARM = 0.295, 0.265
THIGH, SHIN = 0.43, 0.425
ANKLE_HEIGHT = 0.085
BALL_OF_FOOT = Vector((0, 0.025 - ANKLE_HEIGHT, 0.13))
HEEL = Vector((0, -ANKLE_HEIGHT, -0.055))


class Bone(NamedTuple):
    parent: Optional[str]
    offset: Triple


def _limbs(side: str, x: int) -> dict[str, Bone]:
    return {
        f"{side}Shoulder": Bone("Chest", (0.04 * x, 0.195, -0.01)),
        f"{side}UpperArm": Bone(f"{side}Shoulder", (0.16 * x, -0.005, 0)),
        f"{side}LowerArm": Bone(f"{side}UpperArm", (0, -UPPER_ARM, 0)),
        f"{side}Hand": Bone(f"{side}LowerArm", (0, -FOREARM, 0)),
        f"{side}HandSocket": Bone(f"{side}Hand", (-0.022 * x, -0.085, 0)),
        f"{side}UpperLeg": Bone("Hips", (0.095 * x, -0.045, 0)),
        f"{side}LowerLeg": Bone(f"{side}UpperLeg", (0, -THIGH, 0)),
        f"{side}Foot": Bone(f"{side}LowerLeg", (0, -SHIN, 0)),
        f"{side}Toes": Bone(f"{side}Foot", tuple(BALL_OF_FOOT)),
    }


BONES = {
    "Hips": Bone(None, (0, HIPS_HEIGHT, 0)),
    "Spine": Bone("Hips", (0, 0.10, 0)),
    "Chest": Bone("Spine", (0, 0.17, 0)),
    "Neck": Bone("Chest", (0, 0.255, -0.015)),
    "Head": Bone("Neck", (0, 0.09, 0.012)),
    "BackSocket": Bone("Chest", (0, 0.10, -0.135)),
    **_limbs("Left", 1),
    **_limbs("Right", -1),
}
ANIMATED_BONES = [name for name in BONES if not name.endswith("Socket")]


def turn(pitch: float = 0, yaw: float = 0, roll: float = 0) -> Quaternion:
    """Degrees. Positive pitch tips forward, positive yaw turns left, positive roll tips right."""
    return (
        Quaternion((0, 1, 0), radians(yaw))
        @ Quaternion((1, 0, 0), radians(pitch))
        @ Quaternion((0, 0, 1), radians(roll))
    )


def place(position: Triple, rotation: Quaternion = Quaternion()) -> Matrix:
    return Matrix.LocRotScale(Vector(position), rotation, None)


# A weapon's barrel (+Z) follows the fingers and its top (+Y) the thumb.
HAND_SOCKET_ROTATION = turn(pitch=90)


def socket_in_hand(side: str) -> Matrix:
    return place(BONES[f"{side}HandSocket"].offset, HAND_SOCKET_ROTATION)


class Skeleton:
    """One posed skeleton: where the hips are, and each bone's rotation in its parent."""

    def __init__(self, hips_position: Triple) -> None:
        self.hips_position = Vector(hips_position)
        self.rotations = {name: HAND_SOCKET_ROTATION if "HandSocket" in name else Quaternion() for name in BONES}

    def world(self, name: str) -> Matrix:
        parent, offset = BONES[name]
        if parent is None:
            return place(self.hips_position, self.rotations[name])
        return self.world(parent) @ place(offset, self.rotations[name])

    def in_parent(self, name: str, world_rotation: Quaternion) -> Quaternion:
        return self.world(BONES[name].parent).to_quaternion().inverted() @ world_rotation
