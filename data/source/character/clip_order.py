"""The order of the clips in each file. Prefabs refer to clips by index, so a new clip goes at the end."""

from clip import Clip

MANNEQUIN_ORDER = """
    aim_pistol aim_rifle carry_pistol carry_rifle crouch_b crouch_bl crouch_br crouch_f crouch_fl crouch_fr
    crouch_idle crouch_l crouch_r death fall fire_pistol fire_rifle fly hit idle jump land reload_pistol
    reload_rifle roll run_b run_bl run_br run_f run_fl run_fr run_l run_r slide swing_axe swing_hammer swing_sword
    walk_b walk_bl walk_br walk_f walk_fl walk_fr walk_l walk_r
    wall_run_l wall_run_r wave stop land_hard hit_f hit_b hit_l hit_r
    hang mantle vault ladder tread swim wall_jump
    death_f death_b death_l death_r throw carry_grenade aim_grenade
    use haul toss
    slash_1 slash_2 slash_3 slash_heavy stagger carry_sword guard guard_hit parry
    strafe_idle strafe_f strafe_fr strafe_r strafe_br strafe_b strafe_bl strafe_l strafe_fl
""".split()
ZOMBIE_ORDER = """
    attack death fall hit idle run_f walk_f hit_f hit_b hit_l hit_r
    death_f death_b death_l death_r
""".split()


def in_order(clips: dict[str, Clip], order: list[str]) -> dict[str, Clip]:
    if mismatched := clips.keys() ^ set(order):
        raise ValueError(f"clip_order.py and the clips disagree about {sorted(mismatched)}")
    return {name: clips[name] for name in order}
