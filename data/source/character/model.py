"""A model under construction: shapes, each with a paint and the bones it follows."""

from typing import NamedTuple

from mathutils import Matrix, Vector

from curves import smoothstep
from pose import REST
from shapes import MIRROR, Shape
from skeleton import SIDES

BOTH_SIDES = tuple(SIDES)


class Paint(NamedTuple):
    name: str
    colour: int
    roughness: float
    glow: float = 0


class Part(NamedTuple):
    shape: Shape
    paint: Paint
    weights: list[dict[str, float]]


class Model:
    def __init__(self, name: str) -> None:
        self.name = name
        self.parts: list[Part] = []

    def add(self, paint: Paint, shape: Shape, bone: str = "") -> None:
        """A rigid shape given in the model's space."""
        self.parts.append(Part(shape, paint, [{bone: 1.0} if bone else {}] * len(shape.points)))

    def add_pair(self, paint: Paint, shape: Shape, bone: str) -> None:
        self.add(paint, shape, bone)
        self.add(paint, shape.moved(MIRROR), bone)

    def add_to_limb(self, paint: Paint, shape: Shape, limb: str, sides: tuple[str, ...] = BOTH_SIDES) -> None:
        """A rigid shape given in the space of the left limb's bone."""
        for side in sides:
            flip = MIRROR if side == "Right" else Matrix()
            self.add(paint, shape.moved(REST.world(side + limb) @ flip), side + limb)

    def add_to_spine(self, paint: Paint, shape: Shape) -> None:
        """A shape in the model's space that bends with the back and neck."""
        self.parts.append(Part(shape, paint, [_spine_weights(point) for point in shape.points]))

    def add_to_thighs(self, paint: Paint, shape: Shape) -> None:
        """A skirt in the model's space, which hangs from the hips and stretches between the legs."""
        self.parts.append(Part(shape, paint, [_thigh_weights(point) for point in shape.points]))


def _thigh_weights(point: Vector) -> dict[str, float]:
    below_hips, left = smoothstep(1.01, 0.84, point.y), smoothstep(-0.05, 0.05, point.x)
    return {"Hips": 1 - below_hips, "LeftUpperLeg": below_hips * left, "RightUpperLeg": below_hips * (1 - left)}


def _spine_weights(point: Vector) -> dict[str, float]:
    above_hips, above_waist = smoothstep(1.02, 1.13, point.y), smoothstep(1.15, 1.29, point.y)
    return {"Hips": 1 - above_hips, "Spine": above_hips - above_waist, "Chest": above_waist}
