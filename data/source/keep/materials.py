"""The level's materials: the scenery's colours, made linear as glTF asks."""

from pathlib import Path

import bpy

import palette
from finishes import ACCENT, Finish

MASONRY = Finish("Masonry", "FFFFFF", palette.MATT)
ROOF = Finish("Roof", "4F74A3", 0.7)
MASONRY_IMAGE = Path(__file__).resolve().parents[2] / "textures" / "masonry.png"
MASONRY_METRES = 4.0

# Each material costs a draw call, so borrowed pieces take the nearest one that the level has.
SUBSTITUTES = {
    palette.TIMBER: palette.BARK,
    palette.YOUNG_NEEDLES: palette.LEAVES,
    palette.PALE_STONE: palette.STONE,
    palette.TILE: ACCENT,
    palette.WATER: ROOF,
    palette.CANVAS: palette.LIMESTONE,
    palette.PLASTER: palette.LIMESTONE,
    palette.PINK: ACCENT,
    palette.YELLOW: palette.SAND,
}


def linear(srgb: str) -> list[float]:
    channels = [channel / 255 for channel in bytes.fromhex(srgb)]
    return [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]


def material(finish: Finish) -> bpy.types.Material:
    if finish.name in bpy.data.materials:
        return bpy.data.materials[finish.name]
    made = bpy.data.materials.new(finish.name)
    made.diffuse_color = [*linear(finish.srgb), 1]
    made.use_backface_culling = True
    made.use_nodes = True
    inputs = made.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = made.diffuse_color
    inputs["Roughness"].default_value = finish.roughness
    if finish.glow:
        inputs["Emission"].default_value = made.diffuse_color
        inputs["Emission Strength"].default_value = finish.glow
    if finish is MASONRY:
        texture = made.node_tree.nodes.new("ShaderNodeTexImage")
        texture.image = bpy.data.images.load(str(MASONRY_IMAGE))
        made.node_tree.links.new(texture.outputs["Color"], inputs["Base Color"])
    return made
