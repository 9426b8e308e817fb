"""Taking a blow, for any character's stance."""

from clip import Clip, keyed
from pose import Arm, Pose, plus
from skeleton import Triple


def flinch(stand: Pose, seconds: float, throw: Triple) -> Clip:
    """`throw` is the angles that the chest is knocked through. The head and arms arrive late."""
    pitch, _, roll = throw

    def knocked(chest: float, head: float, guard: float) -> Pose:
        def flung(arm: Arm, x: int) -> Arm:
            """Left behind by the chest, and so toward the blow."""
            return plus(arm, Arm((6 - 0.7 * pitch) * guard, (14 + 0.4 * roll * x) * guard, 40 * guard, shrug=9 * guard))

        return stand.but(
            position=plus(stand.position, (-0.002 * roll * chest, -0.025 * guard, 0.002 * pitch * chest)),
            chest=plus(stand.chest, tuple(angle * chest for angle in throw)),
            head=plus(stand.head, tuple(angle * head for angle in throw)),
            left_arm=flung(stand.left_arm, 1),
            right_arm=flung(stand.right_arm, -1),
        )

    return keyed(
        seconds,
        {0: stand, 0.16: knocked(1, -0.2, 0.7), 0.38: knocked(0.8, 1.25, 1), 0.74: knocked(-0.14, 0, 0.3), 1: stand},
    )


def flinch_clips(stand: Pose) -> dict[str, Clip]:
    """Named for the side that the blow comes from."""
    return {
        "hit": flinch(stand, 0.35, (-15, -13, 4)),
        "hit_f": flinch(stand, 0.45, (-23, -9, 0)),
        "hit_b": flinch(stand, 0.45, (26, 9, 0)),
        "hit_l": flinch(stand, 0.45, (3, -16, 21)),
        "hit_r": flinch(stand, 0.45, (3, 16, -21)),
    }
