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
import camp
import cave
import course
import farm
import planets
import plants
import rocks
import ruins
import stockade
import timber
import trees
from piece import Piece

OUTPUT = HERE.parents[1] / "models" / "scenery"
DESIGNS = [
    *(trees.pine, trees.oak, trees.log, trees.cactus),
    *(plants.bush, plants.flowers, plants.mushroom, plants.ivy, plants.lily_pads),
    *(rocks.rock, rocks.mesa),
    *(buildings.house, buildings.barn),
    *(farm.well, farm.fence, farm.windmill),
    *(cave.cave_mouth, cave.stalagmite, cave.crystal),
    *(course.gate, course.flag, course.pad, course.console, course.spikes),
    *(ruins.column, ruins.broken_column, ruins.arch, ruins.rubble, ruins.statue),
    *(timber.ladder, timber.planks, timber.raft),
    *(stockade.palisade, stockade.gatehouse, stockade.watchtower, stockade.scaffold, stockade.wooden_stairs),
    *(camp.sandbags, camp.crates, camp.cart, camp.tent, camp.campfire, camp.lamp_post),
    planets.planet,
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
