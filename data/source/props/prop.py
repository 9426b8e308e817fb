"""Builds one mesh from bevelled solids. Lengths are centimetres in glTF's axes: Y up, Z forward."""

import math
from collections.abc import Sequence

import bmesh
import bpy
from mathutils import Matrix, Vector

from finishes import Finish

Pair = tuple[float, float]
Point = tuple[float, float, float]

SMOOTH_BELOW = math.radians(32)
BEVEL_ABOVE = math.radians(25)
# Each turns +Z onto the named axis.
AXES = {"x": Matrix.Rotation(math.pi / 2, 3, "Y"), "y": Matrix.Rotation(-math.pi / 2, 3, "X"), "z": Matrix.Identity(3)}


def skin(sections: Sequence[Sequence[Point]], closed: bool = False) -> bmesh.types.BMesh:
    """Joins equal-sized outlines into a solid, capped or `closed` on itself like a torus."""
    solid = bmesh.new()
    loops = [[solid.verts.new(point) for point in section] for section in sections]
    for near, far in zip(loops, loops[1:] + (loops[:1] if closed else [])):
        for i in range(len(near)):
            solid.faces.new((near[i - 1], near[i], far[i], far[i - 1]))
    if not closed:
        solid.faces.new(loops[0])
        solid.faces.new(loops[-1])
    bmesh.ops.remove_doubles(solid, verts=solid.verts, dist=1e-4)
    bmesh.ops.recalc_face_normals(solid, faces=solid.faces)
    return solid


class Prop:
    """A mesh node, named markers and moving parts.

    Fyrox's importer pairs nodes and meshes by order, so all are siblings and none shares a mesh.
    """

    metres_per_unit = 0.01

    def __init__(self, origin: Point = (0, 0, 0)) -> None:
        self.origin = Vector(origin) * self.metres_per_unit
        self.vertices: list[Vector] = []
        self.faces: list[list[int]] = []
        self.face_finishes: list[Finish] = []
        self.face_is_smooth: list[bool] = []
        self.markers: dict[str, Point] = {}
        self.parts: dict[str, Prop] = {}

    def part(self, name: str, origin: Point) -> "Prop":
        """A node of its own for the game to move. It is modelled in place, in this prop's space."""
        self.parts[name] = Prop(origin)
        return self.parts[name]

    def loft(self, finish: Finish, sections: Sequence[Sequence[Point]], bevel: float = 0) -> None:
        solid = skin(sections)
        if bevel:
            corners = [edge for edge in solid.edges if edge.calc_face_angle() > BEVEL_ABOVE]
            bmesh.ops.bevel(solid, geom=corners, offset=bevel, segments=1, affect="EDGES", clamp_overlap=True)
        self._add(finish, solid, smooth=False)

    def plate(self, finish: Finish, outline: Sequence[Pair], width: float, bevel: float = 0, x: float = 0) -> None:
        """A side view of (z, y) points, given a width along X."""
        self.loft(finish, [[(x + side * width / 2, y, z) for z, y in outline] for side in (-1, 1)], bevel)

    def panel(self, finish: Finish, outline: Sequence[Pair], z: Pair, bevel: float = 0) -> None:
        """A rear view of (x, y) points, spanning a range of Z."""
        self.loft(finish, [[(x, y, depth) for x, y in outline] for depth in z], bevel)

    def box(self, finish: Finish, z: Pair, y: Pair, width: float, bevel: float = 0, x: float = 0) -> None:
        self.plate(finish, [(z[0], y[0]), (z[1], y[0]), (z[1], y[1]), (z[0], y[1])], width, bevel, x)

    def lathe(
        self,
        finish: Finish,
        axis: str,
        profile: Sequence[Pair],
        centre: Point = (0, 0, 0),
        sides: int = 12,
        hollow: bool = False,
    ) -> None:
        """Spins (distance along the axis, radius) points. A hollow profile is a loop around the wall."""
        angles = [(i + 0.5) * math.tau / sides for i in range(sides)]
        circles = [
            [Vector(centre) + AXES[axis] @ Vector((radius * math.cos(a), radius * math.sin(a), along)) for a in angles]
            for along, radius in profile
        ]
        self._add(finish, skin(circles, closed=hollow), smooth=True)

    def rod(
        self,
        finish: Finish,
        axis: str,
        span: Pair,
        radius: float,
        centre: Point = (0, 0, 0),
        bevel: float = 0,
        sides: int = 12,
    ) -> None:
        start, end = span
        profile = [(start, radius), (end, radius)]
        if bevel:
            profile = [(start, radius - bevel), (start + bevel, radius), (end - bevel, radius), (end, radius - bevel)]
        self.lathe(finish, axis, profile, centre, sides)

    def add_to_scene(self, name: str) -> None:
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata([vertex - self.origin for vertex in self.vertices], [], self.faces)
        finishes = list(dict.fromkeys(self.face_finishes))
        for finish in finishes:
            mesh.materials.append(finish.material())
        mesh.polygons.foreach_set("material_index", [finishes.index(finish) for finish in self.face_finishes])
        mesh.polygons.foreach_set("use_smooth", self.face_is_smooth)
        mesh.use_auto_smooth = True
        mesh.auto_smooth_angle = SMOOTH_BELOW
        project_uvs(mesh)

        nodes = bpy.context.scene.collection.objects
        node = bpy.data.objects.new(name, mesh)
        node.location = self.origin
        nodes.link(node)
        for marker, position in self.markers.items():
            empty = bpy.data.objects.new(marker, None)
            empty.location = Vector(position) * self.metres_per_unit
            nodes.link(empty)
        for part_name, part in self.parts.items():
            part.add_to_scene(part_name)

    def _add(self, finish: Finish, solid: bmesh.types.BMesh, smooth: bool) -> None:
        first = len(self.vertices)
        solid.verts.index_update()
        self.vertices += [vertex.co * self.metres_per_unit for vertex in solid.verts]
        self.faces += [[first + vertex.index for vertex in face.verts] for face in solid.faces]
        self.face_finishes += [finish] * len(solid.faces)
        self.face_is_smooth += [smooth] * len(solid.faces)
        solid.free()


def project_uvs(mesh: bpy.types.Mesh) -> None:
    """Box mapping. Nothing is textured, but Fyrox derives its tangents from the UVs."""
    uvs = mesh.uv_layers.new().data
    for face in mesh.polygons:
        u, v, _ = sorted(range(3), key=lambda axis: abs(face.normal[axis]))
        for corner, vertex in zip(face.loop_indices, face.vertices):
            position = mesh.vertices[vertex].co
            uvs[corner].uv = (position[min(u, v)], position[max(u, v)])
