"""The props' palette."""

from typing import NamedTuple

import bpy


class Finish(NamedTuple):
    name: str
    srgb: str
    roughness: float
    metallic: float = 0.0
    glow: float = 0.0

    def material(self) -> bpy.types.Material:
        if self.name in bpy.data.materials:
            return bpy.data.materials[self.name]
        material = bpy.data.materials.new(self.name)
        # glTF calls this factor linear, but Fyrox 1.0.1 decodes it as sRGB.
        material.diffuse_color = [channel / 255 for channel in bytes.fromhex(self.srgb)] + [1.0]
        material.roughness = self.roughness
        material.metallic = self.metallic
        material.use_backface_culling = True
        if self.glow:
            # Emission is exported only from nodes.
            material.use_nodes = True
            inputs = material.node_tree.nodes["Principled BSDF"].inputs
            inputs["Base Color"].default_value = material.diffuse_color
            inputs["Roughness"].default_value = self.roughness
            inputs["Metallic"].default_value = self.metallic
            # Grey, because Fyrox multiplies the emission by the base colour.
            inputs["Emission"].default_value = (self.glow, self.glow, self.glow, 1)
        return material


SHELL = Finish("Shell", "E9E7E1", 0.5)
FRAME = Finish("Frame", "474B53", 0.55, 0.1)
RUBBER = Finish("Rubber", "2A2C31", 0.85)
STEEL = Finish("Steel", "9BA2AC", 0.4, 0.2)
ACCENT = Finish("Accent", "FF7A1A", 0.45)
LIGHT = Finish("Light", "FF6410", 0.4, glow=0.8)
