"""Puts models and clips into a Blender scene and exports it. The scene is kept in glTF's axes."""

import json
import struct
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
import numpy as np
from mathutils import Vector

from clip import FRAME_RATE, Clip
from model import Model, Paint
from pose import REST
from root_motion import with_root_motion
from skeleton import ANIMATED_BONES, BONES


def export_character(path: Path, model: Model, clips: dict[str, Clip]) -> None:
    _clear_scene()
    armature = _add_armature(f"{model.name}Rig")
    body = _add_mesh(model)
    body.parent = armature
    body.modifiers.new("Skin", "ARMATURE").object = armature
    for name, clip in clips.items():
        armature.animation_data_create().nla_tracks.new().strips.new(name, 0, _action(name, clip))
        armature.animation_data.nla_tracks[-1].name = name
    _write(path, clips)


def export_props(path: Path, models: list[Model]) -> None:
    _clear_scene()
    for model in models:
        _add_mesh(model)
    _write(path, {})


def _clear_scene() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = FRAME_RATE


def _link(name: str, data: bpy.types.ID) -> bpy.types.Object:
    scene_object = bpy.data.objects.new(name, data)
    bpy.context.collection.objects.link(scene_object)
    return scene_object


def _add_armature(name: str) -> bpy.types.Object:
    armature = _link(name, bpy.data.armatures.new(name))
    bpy.context.view_layer.objects.active = armature
    bpy.ops.object.mode_set(mode="EDIT")
    edit_bones = armature.data.edit_bones
    for bone_name, (parent, _) in BONES.items():
        bone = edit_bones.new(bone_name)
        bone.tail = (0, 0.1, 0)
        bone.matrix = REST.world(bone_name)
        bone.parent = edit_bones[parent] if parent else None
    bpy.ops.object.mode_set(mode="OBJECT")
    return armature


def _material(paint: Paint) -> bpy.types.Material:
    if paint.name in bpy.data.materials:
        return bpy.data.materials[paint.name]
    material = bpy.data.materials.new(paint.name)
    material.use_nodes = material.use_backface_culling = True
    # Fyrox reads glTF's colour factor as sRGB, so it is not converted to linear here.
    colour = [channel / 255 for channel in paint.colour.to_bytes(3, "big")]
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (*colour, 1)
    inputs["Roughness"].default_value = paint.roughness
    inputs["Emission"].default_value = (*(channel * paint.glow for channel in colour), 1)
    return material


def _add_mesh(model: Model) -> bpy.types.Object:
    paints = list(dict.fromkeys(part.paint for part in model.parts))
    points, normals, weights, faces, face_paints = [], [], [], [], []
    for shape, paint, part_weights in model.parts:
        faces += [[len(points) + index for index in face] for face in shape.faces]
        face_paints += [paints.index(paint)] * len(shape.faces)
        points += shape.points
        normals += shape.normals
        weights += part_weights
    mesh = bpy.data.meshes.new(model.name)
    mesh.from_pydata(points, [], faces)
    for paint in paints:
        mesh.materials.append(_material(paint))
    mesh.polygons.foreach_set("material_index", face_paints)
    mesh.polygons.foreach_set("use_smooth", [True] * len(faces))
    mesh.use_auto_smooth = True
    mesh.normals_split_custom_set_from_vertices(normals)
    # Nothing is textured, but Fyrox derives tangents from UVs and its shader needs tangents.
    u, v = Vector((0.83, 0.13, 0.54)), Vector((-0.21, 0.96, 0.17))
    for loop, corner in zip(mesh.loops, mesh.uv_layers.new().data):
        corner.uv = (points[loop.vertex_index].dot(u), points[loop.vertex_index].dot(v))
    mesh_object = _link(model.name, mesh)
    for index, bone_weights in enumerate(weights):
        for bone, weight in bone_weights.items():
            group = mesh_object.vertex_groups.get(bone) or mesh_object.vertex_groups.new(name=bone)
            group.add([index], weight, "REPLACE")
    return mesh_object


def _action(name: str, clip: Clip) -> bpy.types.Action:
    action = bpy.data.actions.new(name)
    action.id_root = "OBJECT"
    samples = clip.sample()

    def add_track(bone: str, channel: str, values: list) -> None:
        for axis, column in enumerate(np.array(values).T):
            keys = action.fcurves.new(f'pose.bones["{bone}"].{channel}', index=axis, action_group=bone).keyframe_points
            keys.add(len(samples))
            keys.foreach_set("co", np.column_stack([list(samples), column]).ravel())
            for key in keys:
                key.interpolation = "LINEAR"

    add_track("Hips", "location", [skeleton.hips_position - REST.hips_position for skeleton in samples.values()])
    for bone in ANIMATED_BONES:
        from_rest = REST.rotations[bone].inverted()
        add_track(bone, "rotation_quaternion", [from_rest @ skeleton.rotations[bone] for skeleton in samples.values()])
    return action


def _write(path: Path, clips: dict[str, Clip]) -> None:
    """Replaces the file in one step, so that a running editor never reloads half of it."""
    with TemporaryDirectory(dir=Path(__file__).parent) as folder:
        draft = Path(folder) / path.name
        bpy.ops.export_scene.gltf(
            filepath=str(draft), export_yup=False, export_force_sampling=False, export_optimize_animation_size=False
        )
        draft.write_bytes(with_root_motion(_tuned_for_fyrox(bytearray(draft.read_bytes()), list(clips)), clips))
        draft.replace(path)


def _rounded(keys: np.ndarray) -> np.ndarray:
    """To a fiftieth of a degree, which nearly halves a compressed download. The largest part keeps the length at 1."""
    is_largest = np.arange(4) == np.abs(keys).argmax(axis=1)[:, None]
    others = np.where(is_largest, 0.0, np.round(keys.astype(float) * 2**13) / 2**13)
    largest = np.round(np.sqrt(1 - (others**2).sum(axis=1, keepdims=True)) * 2**16) / 2**16
    return np.where(is_largest, np.copysign(largest, keys), others) + 0.0


def _tuned_for_fyrox(glb: bytearray, clip_order: list[str]) -> bytearray:
    """Lines up rotation keys, drops scales and orders the clips, which Blender sorts by name."""
    (json_length,) = struct.unpack_from("<I", glb, 12)
    document = json.loads(glb[20 : 20 + json_length])
    binary_start = 20 + json_length + 8
    animations = document.get("animations", [])
    animations.sort(key=lambda animation: clip_order.index(animation["name"]))
    for animation in animations:
        for channel in animation["channels"]:
            if channel["target"]["path"] == "rotation":
                accessor = document["accessors"][animation["samplers"][channel["sampler"]]["output"]]
                offset = binary_start + document["bufferViews"][accessor["bufferView"]]["byteOffset"]
                keys = np.frombuffer(glb, "<f4", accessor["count"] * 4, offset).reshape(-1, 4)
                # Fyrox interpolates each component alone, so neighbouring keys must agree in sign.
                keys[1:] *= np.cumprod(np.sign((keys[1:] * keys[:-1]).sum(axis=1)))[:, None]
                keys *= 1 / np.linalg.norm(keys, axis=1, keepdims=True)
                keys[:] = _rounded(keys)
    for node in document["nodes"]:
        # Only the exporter's rounding error: nothing is scaled.
        node.pop("scale", None)
    glb[20 : 20 + json_length] = json.dumps(document, separators=(",", ":")).encode().ljust(json_length)
    return glb
