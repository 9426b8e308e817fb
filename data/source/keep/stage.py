"""Puts objects in Blender's scene. Callers work in the game's axes: Y up, and the route along +Z."""

import math
from collections.abc import Callable, Mapping

import bpy
from mathutils import Vector

from materials import MASONRY_METRES, SUBSTITUTES, linear, material
from palette import STONE
from piece import Piece
from prop import Pair, Point

Properties = Mapping[str, str | float]
Design = Callable[[Piece], None]


def to_blender(point: Point) -> Vector:
    x, y, z = point
    return Vector((x, -z, y))


def model(design: Design) -> bpy.types.Mesh:
    """The design's mesh. It is made once, so that objects which repeat it are linked."""
    name = design.__name__.title().replace("_", "")
    if name in bpy.data.meshes:
        return bpy.data.meshes[name]
    piece = Piece(seed=name)
    design(piece)
    return to_mesh(name, piece)


def to_mesh(name: str, piece: Piece) -> bpy.types.Mesh:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([to_blender(vertex) for vertex in piece.vertices], [], piece.faces)
    finishes = [SUBSTITUTES.get(finish, finish) for finish in piece.face_finishes]
    slots = list(dict.fromkeys(finishes))
    for finish in slots:
        mesh.materials.append(material(finish))
    mesh.polygons.foreach_set("material_index", [slots.index(finish) for finish in finishes])
    unwrap(mesh)
    return mesh


def unwrap(mesh: bpy.types.Mesh) -> None:
    """Keeps the courses of stone level, and carries them on round a tower that stands on the origin."""
    uvs = mesh.uv_layers.new().data
    for face in mesh.polygons:
        outward = face.normal.xy.normalized()
        arc = math.atan2(round(outward.y, 4) + 0.0, outward.x) * outward.dot(face.center.xy)
        for corner, vertex in zip(face.loop_indices, face.vertices):
            point = mesh.vertices[vertex].co
            uv = point.xy if abs(face.normal.z) > 0.8 else Vector((outward.cross(point.xy) + arc, point.z))
            uvs[corner].uv = uv / MASONRY_METRES


def place(
    name: str,
    data: bpy.types.ID | None,
    at: Point = (0, 0, 0),
    turn: float = 0,
    scale: float = 1,
    properties: Properties | None = None,
    parent: bpy.types.Object | None = None,
) -> bpy.types.Object:
    """`turn` is in degrees about the vertical. `at` is relative to the parent."""
    if name in bpy.data.objects:
        raise ValueError(f"two objects are called {name}")
    made = bpy.data.objects.new(name, data)
    made.location = to_blender(at)
    made.rotation_euler.z = math.radians(turn)
    made.scale = (scale,) * 3
    made.parent = parent
    for key, value in (properties or {}).items():
        made[key] = value
    bpy.context.scene.collection.objects.link(made)
    return made


def prefab(name: str, kind: str, at: Point, turn: float = 0, properties: Properties | None = None) -> None:
    place(name, None, at, turn, properties={"prefab": kind, **(properties or {})})


def unseen(made: bpy.types.Object) -> None:
    """Shows a collider or a trigger as a wire frame. The importer goes by its name alone."""
    made.data.materials.clear()
    made.display_type = "WIRE"
    made.hide_render = True


def box(name: str, x: Pair, y: Pair, z: Pair) -> bpy.types.Mesh:
    piece = Piece(seed=name)
    piece.block(STONE, x, y, z)
    return to_mesh(name, piece)


def stand_in(owner: bpy.types.Object, x: Pair, y: Pair, z: Pair) -> None:
    """A box that collides in place of the owner's triangles."""
    name = f"UCX_{owner.name}"
    unseen(place(name, box(name, x, y, z), parent=owner))


def shot(name: str, at: Point, subject: Point, degrees: float, properties: Properties) -> None:
    """A camera, with its vertical field of view."""
    camera = bpy.data.cameras.new(name)
    camera.sensor_fit = "VERTICAL"
    camera.angle_y = math.radians(degrees)
    camera.clip_end = 300
    made = place(name, camera, at, properties=properties)
    made.rotation_euler = (to_blender(subject) - made.location).to_track_quat("-Z", "Y").to_euler()


def sunlight(name: str, at: Point) -> None:
    """It shines from there toward the origin."""
    light = bpy.data.lights.new(name, "SUN")
    light.color = linear("FFF4E2")
    light.energy = 1
    made = place(name, light, at)
    made.rotation_euler = (-made.location).to_track_quat("-Z", "Y").to_euler()


def firelight(name: str, at: Point, parent: bpy.types.Object) -> None:
    light = bpy.data.lights.new(name, "POINT")
    light.color = linear("FFC07A")
    light.energy = 30
    light.use_custom_distance = True
    light.cutoff_distance = 6
    place(name, light, at, parent=parent)
