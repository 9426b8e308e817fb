"""Regenerates the props in data/models/:

    blender --background --factory-startup --python-exit-code 1 --python data/source/props/build.py

Needs Blender 3.4 and python3-numpy.
"""

import sys
from pathlib import Path

import bpy

HERE = Path(__file__).resolve().parent
# Blender does not search a script's own folder for modules.
sys.path.insert(0, str(HERE))

import explosives
import gear
import guns
import mechanisms
import melee
import pickups
from prop import Prop

OUTPUT = HERE.parents[1] / "models"
DESIGNS = [guns.rifle, guns.shotgun, guns.pistol, melee.sword, melee.axe, melee.hammer, gear.jetpack, gear.target]
DESIGNS += [pickups.ammunition, pickups.health, pickups.battery, pickups.headlight]
DESIGNS += [explosives.rocket_launcher, explosives.rocket, explosives.grenade, explosives.barrel]
DESIGNS += [mechanisms.door, mechanisms.key, mechanisms.crate, mechanisms.sign]
# Each has a `Base` that stays and a `Handle` that moves.
SWITCHES = [mechanisms.lever, mechanisms.button, mechanisms.plate]


def main() -> None:
    OUTPUT.mkdir(exist_ok=True)
    for design in DESIGNS + SWITCHES:
        bpy.ops.wm.read_factory_settings(use_empty=True)
        prop = Prop()
        design(prop)
        prop.add_to_scene("Base" if design in SWITCHES else f"{design.__name__.title().replace('_', '')}Mesh")
        # The props are modelled in glTF's axes, so the exporter must not turn them.
        bpy.ops.export_scene.gltf(filepath=str(OUTPUT / f"{design.__name__}.glb"), export_yup=False)


if __name__ == "__main__":
    main()
