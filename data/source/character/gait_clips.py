"""The mannequin's walk, run and crouch, in eight directions."""

from clip import Clip
from gait import Gait, Heading, all_headings
from pose import Arm

WALK = Gait(
    seconds=56 / 60,
    speed=1.7,
    stance=0.55,
    trail=0.075,
    strike_pitch=-20,
    push_pitch=46,
    swing={0.17: (0.045, 58), 0.5: (0.04, 16), 0.85: (0.03, -16)},
    follow_through=(0.95, 0.8),
    height=0.965,
    bob=0.026,
    sway=0.03,
    hip_twist=11,
    hip_drop=5.5,
    chest_twist=10,
    hips_lean=4,
    chest_lean=7,
    arm=Arm(-2, 12, 30, 9, -4, 6, -4),
    arm_swing=Arm(27, -2, 17, 8, -4, -9, -1.5),
    drive=3,
    crane=7,
    toe_out=7,
)
RUN = Gait(
    seconds=40 / 60,
    speed=5.5,
    stance=0.23,
    trail=0.15,
    strike_pitch=-7,
    push_pitch=52,
    swing={0.15: (0.26, 100), 0.37: (0.45, 116), 0.62: (0.36, 46), 0.85: (0.15, -4)},
    follow_through=(0.9, 0.45),
    height=0.935,
    bob=-0.048,
    sway=0.016,
    hip_twist=12,
    hip_drop=4.5,
    chest_twist=19,
    hips_lean=17,
    chest_lean=25,
    # The thumbs turn out as the fists come up, which keeps a held blade clear of the head.
    arm=Arm(-2, 19, 86, 10, -22, 0, -1),
    arm_swing=Arm(54, -4, 20, 8, -10, -9, 2),
    drive=10.5,
    crane=4,
    head_pitch=7,
    toe_out=3,
)
CROUCH = Gait(
    seconds=48 / 60,
    speed=1.5,
    stance=0.55,
    trail=0.05,
    strike_pitch=-14,
    push_pitch=38,
    swing={0.2: (0.05, 46), 0.55: (0.07, 14), 0.85: (0.035, -12)},
    follow_through=(0.9, 0.8),
    height=0.585,
    bob=0.008,
    sway=0.016,
    hip_twist=7,
    hip_drop=2.5,
    chest_twist=5,
    hips_lean=38,
    chest_lean=66,
    arm=Arm(40, 36, 112, 22, 10, 0),
    arm_swing=Arm(13, 0, 5, 3, 0, -4),
    setback=0.17,
    crane=14,
    head_pitch=12,
    toe_out=11,
)

# The pelvis turns opposite ways in "r" and "br". Blended, their strides nearly cancel, which is
# what lets the legs change sides without passing through each other.
WALK_HEADINGS = {
    "f": Heading(0, 0, 1, (0.085, 0), 0.01),
    "fr": Heading(-45, -32, 0.96, (0.075, 0.055), 0.02),
    "r": Heading(-90, -65, 0.85, (0.06, 0.1), 0.03),
    "br": Heading(-135, 41, 0.85, (0.085, -0.07), 0.02),
    "b": Heading(180, 0, 0.85, (0.1, 0), 0.01),
}
RUN_HEADINGS = {
    "f": Heading(0, 0, 1, (0.07, 0), 0.03),
    "fr": Heading(-45, -34, 0.96, (0.06, 0.05), 0.03),
    "r": Heading(-90, -70, 0.85, (0.05, 0.11), 0.05),
    "br": Heading(-135, 37, 0.78, (0.1, -0.08), 0.02),
    "b": Heading(180, 0, 0.78, (0.095, 0), 0.02),
}
CROUCH_HEADINGS = {
    "f": Heading(0, 0, 1, (0.135, 0), 0.01),
    "fr": Heading(-45, -24, 0.95, (0.13, 0.07), 0.02),
    "r": Heading(-90, -49, 0.85, (0.13, 0.125), 0.03),
    "br": Heading(-135, 27, 0.85, (0.14, -0.08), 0.02),
    "b": Heading(180, 0, 0.85, (0.14, 0), 0.01),
}


def gait_clips() -> dict[str, Clip]:
    return {
        **all_headings("walk", WALK, WALK_HEADINGS),
        **all_headings("run", RUN, RUN_HEADINGS),
        **all_headings("crouch", CROUCH, CROUCH_HEADINGS),
    }
