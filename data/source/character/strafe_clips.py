"""Circling an opponent with a sword: the stance, and a low gait in eight directions."""

from clip import Clip
from curves import wave
from gait import Gait, Heading, all_headings
from pose import Arm, Pose, plus
from swordplay import LEFT, RIGHT, STANCE, holding

STRAFE = Gait(
    seconds=38 / 60,
    speed=2.2,
    stance=0.44,
    trail=0.03,
    strike_pitch=-6,
    # The game measures speed at the ankle, which a high heel or a skimming foot would slow.
    push_pitch=14,
    swing={0.18: (0.075, 32), 0.55: (0.095, 16), 0.87: (0.05, -4)},
    follow_through=(1, 0.95),
    height=0.83,
    bob=-0.024,
    sway=0.012,
    hip_twist=6,
    hip_drop=2,
    chest_twist=4,
    hips_lean=10,
    chest_lean=18,
    arm=STANCE.left_arm,
    arm_swing=Arm(8, 0, 5),
    drive=3,
    crane=8,
    head_pitch=4,
    toe_out=11,
)
# The more sideways the travel, the quicker the steps and the wider the track, so that the feet never cross.
DIAGONAL = STRAFE._replace(seconds=34 / 60, stance=0.42, trail=0.02, hip_twist=4)
SIDEWAYS = STRAFE._replace(
    seconds=29 / 60,
    stance=0.4,
    trail=0,
    strike_pitch=4,
    push_pitch=12,
    swing={0.22: (0.055, 18), 0.55: (0.075, 14), 0.85: (0.04, 8)},
    follow_through=(0.5, 0.5),
    hip_twist=2,
)


def strafe_idle(phase: float) -> Pose:
    """Bounces twice on the knees while the weight goes to one foot and back."""
    bounce, late = (wave(phase, peak, cycles=2) for peak in (0.125, 0.17))
    shift = wave(phase, 0.25)
    body = STANCE.but(
        height=STANCE.height + 0.011 * bounce,
        sway=0.018 * shift,
        hips=plus(STANCE.hips, (0, 2 * shift, shift)),
        chest=plus(STANCE.chest, (-late, shift, -shift)),
    )
    return body.pose().but(left_foot=LEFT.foot(), right_foot=RIGHT.foot())


def _armed(clip: Clip) -> Clip:
    return Clip(clip.seconds, lambda phase: holding(clip.pose_at(phase), STANCE.sword))


def strafe_clips() -> dict[str, Clip]:
    straight = {"f": Heading(0, 0, 1, (0.15, 0)), "b": Heading(180, 0, 1, (0.16, 0))}
    diagonal = {"fr": Heading(-45, -15, 1, (0.215, 0.05), 0.02), "br": Heading(-135, 10, 1, (0.22, -0.04), 0.02)}
    gaits = all_headings("strafe", STRAFE, straight) | all_headings("strafe", DIAGONAL, diagonal)
    gaits |= all_headings("strafe", SIDEWAYS, {"r": Heading(-90, -14, 1, (0.28, 0.08), 0.02)})
    return {"strafe_idle": Clip(2, strafe_idle)} | {name: _armed(clip) for name, clip in gaits.items()}
