"""A faceted prop measured in metres, standing on y = 0 and facing +Z."""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import bmesh
from mathutils import Euler, Matrix, Vector

from finishes import Finish
from prop import Pair, Point, Prop, skin

# How far things reach below the ground, so that they do not float on a slope.
FOOT = -0.3
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def circle(y: float, radii: Sequence[float], phase: float = 0) -> list[Point]:
    """A level outline with one corner for each radius. `phase` turns it by a share of one side."""
    angles = [(i + phase) * math.tau / len(radii) for i in range(len(radii))]
    return [(radius * math.sin(a), y, radius * math.cos(a)) for a, radius in zip(angles, radii)]


class Piece(Prop):
    metres_per_unit = 1.0

    def __init__(self, seed: str) -> None:
        super().__init__()
        self.rng = random.Random(seed)
        self._placement = Matrix.Identity(4)

    @contextmanager
    def placed(
        self, at: Point = (0, 0, 0), turn: float = 0, tilt: float = 0, roll: float = 0, scale: float = 1
    ) -> Iterator[None]:
        """Moves what is added inside: rolled about Z, tilted about X, then turned about Y, in degrees."""
        outer = self._placement
        rotation = Euler([math.radians(angle) for angle in (tilt, turn, roll)], "ZXY")
        self._placement = outer @ Matrix.LocRotScale(Vector(at), rotation, (scale,) * 3)
        yield
        self._placement = outer

    def about(self, value: float, share: float) -> float:
        return value * self.rng.uniform(1 - share, 1 + share)

    def block(self, finish: Finish, x: Pair, y: Pair, z: Pair, bevel: float = 0) -> None:
        self.box(finish, z, y, abs(x[1] - x[0]), bevel, (x[0] + x[1]) / 2)

    def strut(self, finish: Finish, start: Pair, end: Pair, width: float, z: Pair) -> None:
        """A plank between two (x, y) points."""
        a, b = Vector(start), Vector(end)
        side = (b - a).orthogonal().normalized() * width / 2
        self.panel(finish, [a - side, b - side, b + side, a + side], z)

    def face(self, finish: Finish, outline: Sequence[Point]) -> None:
        """One polygon, seen from the side where it runs anticlockwise."""
        sheet = bmesh.new()
        sheet.faces.new([sheet.verts.new(point) for point in outline])
        self._add(finish, sheet)

    def banded(self, finishes: Sequence[Finish], outlines: Sequence[Sequence[Point]]) -> None:
        """A loft with one finish for each gap between outlines. The caps match their neighbours."""
        solid = skin(outlines)
        levels = {Vector(point).freeze(): level for level, outline in enumerate(outlines) for point in outline}
        bmesh.ops.triangulate(solid, faces=solid.faces)
        bands = [min(levels[vertex.co.copy().freeze()] for vertex in face.verts) for face in solid.faces]
        self.paint(solid, [finishes[min(band, len(finishes) - 1)] for band in bands])

    def limb(self, finish: Finish, joints: Sequence[tuple[Point, float]], sides: int) -> None:
        """A tube through (centre, radius) joints that lie roughly in the XY plane."""
        centres = [Vector(centre) for centre, _ in joints]
        outlines = []
        for i, (_, radius) in enumerate(joints):
            along = centres[min(i + 1, len(centres) - 1)] - centres[max(i - 1, 0)]
            bend = Vector((0, 1, 0)).rotation_difference(along)
            outlines.append([centres[i] + bend @ Vector(point) for point in circle(0, [radius] * sides)])
        self.loft(finish, outlines)

    def lump(self, finish: Finish, centre: Point, radii: Point, corners: int, top: Finish | None = None) -> None:
        """An uneven ellipsoid of at most 2 * corners - 4 triangles. Those that face up take `top`."""
        solid = bmesh.new()
        start = self.rng.uniform(0, math.tau)
        for i in range(corners):
            y = 1 - (2 * i + 1) / corners
            angle = start + i * GOLDEN_ANGLE + self.rng.uniform(-0.15, 0.15)
            direction = Vector((math.sqrt(1 - y * y) * math.cos(angle), y, math.sqrt(1 - y * y) * math.sin(angle)))
            solid.verts.new(Vector(centre) + direction * Vector(radii) * self.about(1, 0.06))
        bmesh.ops.convex_hull(solid, input=solid.verts)
        bmesh.ops.recalc_face_normals(solid, faces=solid.faces)
        self.paint(solid, [top if top and face.normal.y > 0.6 else finish for face in solid.faces])

    def paint(self, solid: bmesh.types.BMesh, finishes: list[Finish]) -> None:
        """Adds a solid with one finish for each face."""
        self._add(finishes[0], solid)
        self.face_finishes[-len(finishes) :] = finishes

    def _add(self, finish: Finish, solid: bmesh.types.BMesh, smooth: bool = False) -> None:
        solid.transform(self._placement)
        super()._add(finish, solid, smooth=False)
