"""Builds mannequin.glb, soldier.glb, swordsman.glb, zombie.glb and arms.glb in data/models.

    blender --background --python data/source/character/build.py

Add `-- FOLDER` to write them somewhere else.
"""

import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parent
# Blender does not put a script's folder on the import path.
sys.path.insert(0, str(SOURCE))

from air_clips import air_clips
from body_clips import body_clips
from climb_clips import climb_clips
from clip_order import MANNEQUIN_ORDER, ZOMBIE_ORDER, in_order
from death_clips import death_clips
from export import export_character, export_props
from first_person import build_arms
from flinch_clips import flinch_clips
from gait_clips import gait_clips
from gesture_clips import gesture_clips
from grenade_clips import grenade_clips
from guard_clips import guard_clips
from gun_clips import gun_clips
from idle import STAND
from mannequin import build_mannequin
from slash_clips import slash_clips
from soldier import build_soldier
from stagger_clips import stagger_clips
from step_clips import step_clips
from strafe_clips import strafe_clips
from swim_clips import swim_clips
from swing_clips import swing_clips
from swordsman import build_swordsman
from vault_clips import vault_clips
from wall_run_clips import wall_run_clips
from zombie import build_zombie
from zombie_clips import zombie_clips


def main() -> None:
    folder = Path(sys.argv[-1]) if "--" in sys.argv[:-1] else SOURCE.parents[1] / "models"
    whole_body = air_clips() | body_clips() | gait_clips() | step_clips() | wall_run_clips()
    whole_body |= climb_clips() | swim_clips() | vault_clips() | death_clips(STAND)
    whole_body |= slash_clips() | stagger_clips() | strafe_clips()
    upper_body = flinch_clips(STAND) | gesture_clips() | grenade_clips() | guard_clips() | gun_clips() | swing_clips()
    clips = in_order(whole_body | upper_body, MANNEQUIN_ORDER)
    export_character(folder / "mannequin.glb", build_mannequin(), clips)
    export_character(folder / "soldier.glb", build_soldier(), clips)
    export_character(folder / "swordsman.glb", build_swordsman(), clips)
    export_character(folder / "zombie.glb", build_zombie(), in_order(zombie_clips(), ZOMBIE_ORDER))
    export_props(folder / "arms.glb", build_arms())


main()
