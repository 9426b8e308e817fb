"""Regenerates data/models/scenery/:

    blender --background --factory-startup --python-exit-code 1 --python data/source/scenery/build.py

Needs Blender 3.4 and python3-numpy.
"""

import sys
from pathlib import Path

import bpy

HERE = Path(__file__).resolve().parent
# Blender does not search a script's own folder for modules.
sys.path[:0] = [str(HERE), str(HERE.parent / "props")]

import buildings
import cave
import course
import farm
import plants
import rocks
import trees
from piece import Piece

OUTPUT = HERE.parents[1] / "models" / "scenery"
DESIGNS = [
    *(trees.pine, trees.oak, trees.log, trees.cactus),
    *(plants.bush, plants.flowers, plants.mushroom),
    *(rocks.rock, rocks.mesa),
    *(buildings.house, buildings.barn),
    *(farm.well, farm.fence, farm.windmill),
    *(cave.cave_mouth, cave.stalagmite, cave.crystal),
    *(course.gate, course.flag, course.pad, course.console, course.spikes),
]


def main() -> None:
    OUTPUT.mkdir(parents=True, exist_ok=True)
    for design in DESIGNS:
        name = design.__name__
        bpy.ops.wm.read_factory_settings(use_empty=True)
        piece = Piece(seed=name)
        design(piece)
        piece.add_to_scene(f"{name.title().replace('_', '')}Mesh")
        # The pieces are modelled in glTF's axes, so the exporter must not turn them.
        bpy.ops.export_scene.gltf(filepath=str(OUTPUT / f"{name}.glb"), export_yup=False)


if __name__ == "__main__":
    main()
