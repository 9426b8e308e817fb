"""Modelling tools: smooth hulls, and bevelled plates laid on them."""

from math import ceil, copysign, cos, radians, sin
from typing import NamedTuple, Sequence

import numpy as np
from mathutils import Matrix, Vector

from curves import Spline, clamp
from skeleton import Triple

MIRROR = Matrix.Diagonal((-1, 1, 1, 1))


class Shape(NamedTuple):
    points: list[Vector]
    normals: list[Vector]
    faces: list[tuple[int, ...]]

    def moved(self, matrix: Matrix) -> "Shape":
        linear = matrix.to_3x3()
        faces = [face[::-1] for face in self.faces] if matrix.is_negative else self.faces
        return Shape([matrix @ point for point in self.points], [linear @ normal for normal in self.normals], faces)


class Station(NamedTuple):
    """A hull's cross-section at one height. Zero sizes at an end round it off."""

    y: float
    width: float
    front: float
    back: float
    x: float = 0
    z: float = 0


class Rib(NamedTuple):
    """A line up a hull that a plate spans. Angle 0 is the front and 90 is +X; `lean` adds to it at the top."""

    angle: float
    low: float
    high: float
    lean: float = 0


def symmetric(ribs: Sequence[tuple]) -> list[Rib]:
    """The ribs and their reflection about the first one."""
    ribs = [Rib(*rib) for rib in ribs]
    return [Rib(2 * ribs[0].angle - rib.angle, rib.low, rib.high, -rib.lean) for rib in ribs[:0:-1]] + ribs


class Hull:
    """A smooth solid along Y. `squareness` runs from 2, an ellipse, toward a box."""

    def __init__(self, stations: Sequence[tuple], squareness: float = 2.3) -> None:
        rows = np.array(sorted(Station(*station) for station in stations))
        self.low, self.high = rows[0, 0], rows[-1, 0]
        # Interpolating the squares of the sizes makes a closed end a dome and not a cone.
        rows[:, 1:4] **= 2
        self.section = Spline(rows[:, 0], rows[:, 1:])
        self.power = 2 / squareness

    def point(self, angle: float, y: float) -> Vector:
        section = self.section(y)
        width, front, back = np.sqrt(np.maximum(section[:3], 0))
        across, ahead = sin(radians(angle)), cos(radians(angle))
        # In polar form equal angles stay evenly spaced however square the section is.
        radius = (abs(across) ** (2 / self.power) + abs(ahead) ** (2 / self.power)) ** (-self.power / 2)
        return Vector(
            (section[3] + width * across * radius, y, section[4] + (front if ahead > 0 else back) * ahead * radius)
        )

    def normal(self, angle: float, y: float) -> Vector:
        around = self.point(angle + 3, y) - self.point(angle - 3, y)
        if around.length < 1e-6:
            return Vector((0, copysign(1, 2 * y - self.low - self.high), 0))
        up = self.point(angle, min(y + 0.003, self.high)) - self.point(angle, max(y - 0.003, self.low))
        return around.normalized().cross(up.normalized()).normalized()

    def solid(self, sides: int, rows: int) -> Shape:
        shares = self._row_shares(Rib(30, self.low, self.high), rows)
        return self._sheet([Rib(360 * i / sides, self.low, self.high) for i in range(sides)], shares, 0, closed=True)

    def plate(
        self, outline: Sequence[tuple], rows: int, step: float = 24, thickness: float = 0.01, bevels: int = 1
    ) -> Shape:
        """A raised panel through the ribs, split every `step` degrees. Ribs 360 apart make a sleeve."""
        keys = [Rib(*rib) for rib in outline]
        edge = Spline([rib.angle for rib in keys], keys)
        angles = [
            a
            for p, q in zip(keys, keys[1:])
            for a in np.linspace(p.angle, q.angle, ceil((q.angle - p.angle) / step), endpoint=False)
        ]
        closed = keys[-1].angle - keys[0].angle == 360
        ribs = [Rib(*edge(angle)) for angle in angles] + ([] if closed else [keys[-1]])
        sheet = self._sheet(
            ribs, self._row_shares(max(ribs, key=lambda rib: rib.high - rib.low), rows), thickness, closed
        )
        _add_rim(sheet, thickness, bevels)
        return sheet

    def _row_shares(self, rib: Rib, rows: int) -> np.ndarray:
        """Spends rows where the hull curves."""
        shares = (1 - np.cos(np.linspace(0, np.pi, 41))) / 2
        line = [self.point(rib.angle, rib.low + (rib.high - rib.low) * share) for share in shares]
        steps = [b - a for a, b in zip(line, line[1:])]
        length = sum(step.length for step in steps)
        cost = [step.length / length + 0.4 * step.angle(before, 0) for before, step in zip([steps[0], *steps], steps)]
        spent = np.cumsum([0, *cost])
        return np.interp(np.linspace(0, spent[-1], rows + 1), spent, shares)

    def _sheet(self, ribs: list[Rib], shares: np.ndarray, lift: float, closed: bool) -> Shape:
        shape = Shape([], [], [])
        index_at: dict[tuple, int] = {}

        def corner(rib: Rib, share: float) -> int:
            angle, y = rib.angle + rib.lean * share, clamp(rib.low + (rib.high - rib.low) * share, self.low, self.high)
            point = self.point(angle, y)
            index = index_at.setdefault(point.to_tuple(5), len(shape.points))
            if index == len(shape.points):
                shape.normals.append(self.normal(angle, y))
                shape.points.append(point + shape.normals[-1] * lift)
            return index

        columns = [[corner(rib, share) for share in shares] for rib in ribs]
        for left, right in zip(columns, columns[1:] + columns[:closed]):
            for row in range(len(shares) - 1):
                face = tuple(dict.fromkeys((left[row], right[row], right[row + 1], left[row + 1])))
                if len(face) > 2:
                    shape.faces.append(face)
        return shape


def _add_rim(sheet: Shape, thickness: float, bevels: int) -> None:
    """Rolls the sheet's open edges down into the hull."""
    edges = [(a, b) for face in sheet.faces for a, b in zip(face, face[1:] + face[:1])]
    reverse = {(b, a) for a, b in edges}
    border = [edge for edge in edges if edge not in reverse]
    outward = {index: Vector() for index, _ in border}
    for a, b in border:
        for index in a, b:
            outward[index] += (sheet.points[b] - sheet.points[a]).cross(sheet.normals[index]).normalized()
    # Each ring: how far out and down it lies, and how far its normal still faces up.
    rings = (
        [(0.3 * thickness, 0.3 * thickness, 0.4), (0.35 * thickness, 1.4 * thickness, 0)]
        if bevels > 1
        else [(0.45 * thickness, 1.35 * thickness, 0)]
    )
    inner = {index: index for index in outward}
    for out, down, upness in rings:
        ring = {}
        for index, direction in outward.items():
            ring[index] = len(sheet.points)
            sheet.points.append(sheet.points[index] + direction.normalized() * out - sheet.normals[index] * down)
            sheet.normals.append((direction.normalized() + sheet.normals[index] * upness).normalized())
        sheet.faces.extend((inner[b], inner[a], ring[a], ring[b]) for a, b in border)
        inner = ring


def egg(width: float, height: float, depth: float, squareness: float = 2) -> Hull:
    heights = np.linspace(-1, 1, 7)
    return Hull(
        [(height * y, width * r, depth * r, depth * r) for y, r in zip(heights, np.sqrt(1 - heights**2))], squareness
    )


def puck(radius: float, half_length: float, sides: int) -> Shape:
    """A bevelled cylinder along X: a hinge pin or a cap."""
    bevel = min(0.25 * radius, half_length * 0.6)
    shape = Shape([], [], [])
    for x, ring_radius, facing in (
        (-half_length, radius - bevel, -1),
        (bevel - half_length, radius, 0),
        (half_length - bevel, radius, 0),
        (half_length, radius - bevel, 1),
    ):
        for side in range(sides):
            radial = Vector((0, cos(radians(360 * side / sides)), sin(radians(360 * side / sides))))
            shape.points.append(Vector((x, 0, 0)) + radial * ring_radius)
            shape.normals.append(Vector((facing, 0, 0)) if facing else radial)
    for start in range(0, 3 * sides, sides):
        shape.faces.extend(
            (start + i, start + (i + 1) % sides, start + sides + (i + 1) % sides, start + sides + i)
            for i in range(sides)
        )
    shape.faces.extend([tuple(range(sides))[::-1], tuple(range(3 * sides, 4 * sides))])
    return shape


def tube(path: Sequence[Triple], radii: Sequence[float], sides: int) -> Shape:
    """A bent rod, open at its root and pointed at its tip: a finger or a rib."""
    path = [Vector(point) for point in path]
    shape = Shape([], [], [])
    across = (path[1] - path[0]).orthogonal()
    for i, radius in enumerate(radii):
        along = (path[min(i + 1, len(path) - 1)] - path[max(i - 1, 0)]).normalized()
        across = (across - across.project(along)).normalized()
        for side in range(sides):
            shape.normals.append(Matrix.Rotation(radians(360 * side / sides), 3, along) @ across)
            shape.points.append(path[i] + shape.normals[-1] * radius)
    last = len(shape.points) - sides
    for start in range(0, last, sides):
        shape.faces.extend(
            (start + i, start + (i + 1) % sides, start + sides + (i + 1) % sides, start + sides + i)
            for i in range(sides)
        )
    shape.faces.extend((last + i, last + (i + 1) % sides, last + sides) for i in range(sides))
    shape.points.append(path[-1] + along * radii[-1] * 0.7)
    shape.normals.append(along)
    return shape


def between(start: Triple, end: Triple, front: Triple) -> Matrix:
    """A frame at `start` whose -Y runs to `end`, as a limb's does, with +Z toward `front`."""
    y = (Vector(start) - Vector(end)).normalized()
    x = y.cross(Vector(front)).normalized()
    return Matrix.Translation(start) @ Matrix((x, y, x.cross(y))).transposed().to_4x4()
