"""Builds mannequin.glb, zombie.glb and arms.glb in data/models.

    blender --background --python data/source/character/build.py

Add `-- FOLDER` to write them somewhere else.
"""

import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parent
# Blender does not put a script's folder on the import path.
sys.path.insert(0, str(SOURCE))

from body_clips import body_clips
from export import export_character, export_props
from first_person import build_arms
from gait_clips import gait_clips
from mannequin import build_mannequin
from weapon_clips import weapon_clips
from zombie import build_zombie
from zombie_clips import zombie_clips


def main() -> None:
    folder = Path(sys.argv[-1]) if "--" in sys.argv[:-1] else SOURCE.parents[1] / "models"
    export_character(folder / "mannequin.glb", build_mannequin(), {**body_clips(), **gait_clips(), **weapon_clips()})
    export_character(folder / "zombie.glb", build_zombie(), zombie_clips())
    export_props(folder / "arms.glb", build_arms())


main()
