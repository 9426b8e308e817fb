"""Makes the level "Keep" and exports it as an ordinary GLB, for `editor level` to import:

    blender --background --python-exit-code 1 --python data/source/keep/build.py -- OUT.glb

The default is build/keep.glb. Needs Blender 3.4 and python3-numpy.
"""

import sys
from pathlib import Path

import bpy

HERE = Path(__file__).resolve().parent
# Blender does not search a script's own folder for modules.
sys.path[:0] = [str(HERE), str(HERE.parent / "scenery"), str(HERE.parent / "props")]

import castle
import furnishings
import land
import route


def main() -> None:
    arguments = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
    output = Path(arguments[0]).resolve() if arguments else HERE.parents[2] / "build" / "keep.glb"
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.name = "Keep"
    for part in land, castle, furnishings, route:
        part.build()
    output.parent.mkdir(parents=True, exist_ok=True)
    bpy.ops.export_scene.gltf(
        filepath=str(output), export_extras=True, export_lights=True, export_cameras=True, export_yup=True
    )


if __name__ == "__main__":
    main()
