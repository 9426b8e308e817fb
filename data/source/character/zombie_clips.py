"""The zombie's clips: hunched, head lolling, dragging the right leg."""

from air_clips import fall
from body_clips import death
from clip import Clip, keyed
from curves import wave
from death_clips import death_clips
from flinch_clips import flinch_clips
from gait import Cycle, Gait, Heading
from pose import Arm, Foot, Pose
from skeleton import Triple

SHAMBLE = Gait(
    seconds=64 / 60,
    speed=1.2,
    stance=0.6,
    trail=0.07,
    strike_pitch=-10,
    push_pitch=36,
    swing={0.2: (0.035, 44), 0.55: (0.06, 16), 0.85: (0.035, -8)},
    follow_through=(0.9, 0.7),
    height=0.92,
    bob=0.014,
    sway=0.035,
    hip_twist=10,
    hip_drop=5,
    chest_twist=4,
    hips_lean=7,
    chest_lean=22,
    arm=Arm(),
    arm_swing=Arm(0, 0, 0),
    crane=16,
    toe_out=2,
)
LURCH = Gait(
    seconds=44 / 60,
    speed=3.5,
    stance=0.35,
    trail=0.15,
    strike_pitch=-8,
    push_pitch=44,
    swing={0.2: (0.13, 72), 0.5: (0.19, 52), 0.83: (0.08, -4)},
    follow_through=(0.8, 0.45),
    height=0.9,
    bob=-0.028,
    sway=0.025,
    hip_twist=12,
    hip_drop=5,
    chest_twist=9,
    hips_lean=16,
    chest_lean=34,
    arm=Arm(),
    arm_swing=Arm(0, 0, 0),
    crane=14,
    toe_out=4,
)


def idle(phase: float) -> Pose:
    sway, late_sway, heave = wave(phase, 0.25), wave(phase, 0.38), wave(phase, 0.125, cycles=2)
    return Pose(
        position=(0.025 * sway, 0.935 + 0.005 * heave, -0.03),
        hips=(6, -7, 3 + 2 * sway),
        chest=(23 - 2.5 * heave, 6 + 3 * late_sway, -7 - 3 * late_sway),
        head=(8 + 3 * wave(phase, 0.25, cycles=2), 9 * wave(phase, 0.75), 15 + 6 * wave(phase, 0.5)),
        crane=16,
        left_arm=Arm(24 + 3 * heave, 16 + 4 * late_sway, 20, 10, 45, 12),
        right_arm=Arm(30 - 3 * heave, 8 - 3 * late_sway, 44, 14, 60, 28),
        left_foot=Foot(0.15, 0.07, -4),
        right_foot=Foot(-0.16, -0.1, -24),
    )


def limping(gait: Gait, drag: float, reach: float, flail: float) -> Clip:
    """Drops onto the good left leg and hauls the right after it, arms out."""
    cycle = Cycle(gait, Heading(0, 0, 1, (0.115, 0), 0.025))

    def pose_at(phase: float) -> Pose:
        pose = cycle.pose_at(phase)
        x, y, z = pose.position
        stumble, late_stumble, jolt = wave(phase, 0.2), wave(phase, 0.33), wave(phase, 0.3, cycles=2)
        dragged = pose.right_foot
        return pose.but(
            position=(x, y - 0.014 * (1 + stumble), z + 0.025 * stumble),
            chest=(pose.chest[0] + 5 * stumble, pose.chest[1] + 7, -4 - 7 * wave(phase, 0.42)),
            head=(4 + 7 * late_stumble, -4 + 5 * stumble, 13 - 8 * wave(phase, 0.55)),
            left_arm=Arm(reach - 26 - flail * late_stumble, 15, 26 - 8 * jolt, 8, 55, 20 + 8 * jolt),
            right_arm=Arm(
                reach + 0.6 * flail * late_stumble - 3 * jolt,
                9,
                24 + 6 * jolt,
                8,
                70,
                24 + 10 * wave(phase, 0.4, cycles=2),
            ),
            right_foot=dragged._replace(lift=dragged.lift * (1 - drag), yaw=dragged.yaw - 18),
        )

    return Clip(gait.seconds, pose_at)


def attack() -> Clip:
    stand = idle(0)
    ready = Pose(
        chest=(17, 10, -7), head=stand.head, crane=stand.crane, left_arm=stand.left_arm, right_arm=stand.right_arm
    )

    def claw(chest: Triple, head_pitch: float, right_arm: Arm, left_arm: Arm) -> Pose:
        return ready.but(chest=chest, head=(head_pitch, 0.2 * chest[1], 8), right_arm=right_arm, left_arm=left_arm)

    return keyed(
        1.0,
        {
            0: ready,
            0.27: claw((-4, -38, -10), -10, Arm(128, 58, 92, -5, 40, -30), Arm(62, 22, 36, 10, 60, 10)),
            0.35: claw((2, -30, -9), -8, Arm(140, 44, 70, 5, 50, -35), Arm(60, 22, 40, 10, 60, 10)),
            0.46: claw((26, 14, 2), 4, Arm(112, 16, 22, 20, 55, 5), Arm(16, 26, 50, 10, 45, 15)),
            0.58: claw((37, 34, 8), 14, Arm(76, -10, 26, 35, 35, 35), Arm(-8, 28, 46, 10, 40, 15)),
            0.72: claw((34, 36, 6), 17, Arm(50, -12, 40, 35, 35, 35), Arm(2, 24, 30, 10, 40, 15)),
            1: ready,
        },
    )


def zombie_clips() -> dict[str, Clip]:
    return {
        "idle": Clip(4.0, idle),
        "walk_f": limping(SHAMBLE, drag=0.6, reach=84, flail=10),
        "run_f": limping(LURCH, drag=0.35, reach=98, flail=24),
        "fall": Clip(0.8, lambda phase: fall(phase).but(chest=(20, 6, -6), head=(0, 0, 14), crane=14)),
        "attack": attack(),
        "death": death(idle(0)),
        **death_clips(idle(0)),
        **flinch_clips(idle(0)),
    }
