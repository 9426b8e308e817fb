"""The run, tipped so that the feet push on a wall beside the character."""

from clip import Clip
from curves import wave
from gait import Cycle, Heading
from gait_clips import RUN
from pose import Arm, Pose
from skeleton import SIDES

BANK = 27
# Where the feet land: just inside the capsule's side, and off its bottom.
FOOTHOLD_OUT, FOOTHOLD_UP = 0.25, 0.13


def wall_run(wall_side: str) -> Clip:
    """The chest and head right themselves, and the near arm is held out to the wall."""
    x = SIDES[wall_side]
    cycle = Cycle(RUN, Heading(0, 0, 1, (0.045, 0), 0.06))

    def pose_at(phase: float) -> Pose:
        pose = cycle.pose_at(phase)
        pitch, yaw, roll = pose.chest
        jolt = wave(phase, 0.45, cycles=2)
        near_arm = Arm(-30 + 9 * x * wave(phase, 0.62), 27 + 3 * jolt, 42 - 6 * jolt, -20, 20, -25)
        return pose.but(
            chest=(pitch, 0.6 * yaw - 8 * x, roll - 13 * x),
            head=(pose.head[0], 0, -22 * x),
            left_foot=pose.left_foot._replace(roll=20 * x),
            right_foot=pose.right_foot._replace(roll=20 * x),
            bank=BANK * x,
            offset=(FOOTHOLD_OUT * x, FOOTHOLD_UP, 0),
            **{f"{wall_side.lower()}_arm": near_arm},
        )

    return Clip(RUN.seconds, pose_at)


def wall_run_clips() -> dict[str, Clip]:
    return {"wall_run_l": wall_run("Left"), "wall_run_r": wall_run("Right")}
