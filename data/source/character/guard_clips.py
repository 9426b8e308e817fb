"""Upper-body clips with a sword: carrying it, guarding and parrying."""

from clip import Clip, through
from curves import wave
from pose import Arm, plus
from swordplay import STANCE, Body, Sword, upper_body

# The game adds the hips' lean to a carry, so this is the stance less that lean.
CARRY = STANCE.but(chest=(7, -8, 0), head=(-3, 0, 0), sword=Sword((-32, -36, 0.48), (-16, 55, -16), 10))
# High, and with the edge turned up, so that the flat shows from the front and over the head from behind.
GUARD = STANCE.but(
    chest=(12, 2, 0), head=(8, 0, 0), sword=Sword((-16, 22, 0.47), (80, 16, -134), 44), left_arm=Arm(62, 24, 98, 14, 10)
)


def _breathing(body: Body, seconds: float, depth: float) -> Clip:
    def body_at(phase: float) -> Body:
        breath, late, drift = (depth * wave(phase, peak) for peak in (0.25, 0.35, 0.05))
        arm, blade, elbow = body.sword
        # The clips that leave this loop start from its first frame, so every wave starts at zero.
        late, drift = late - depth * wave(0, 0.35), drift - depth * wave(0, 0.05)
        return body.but(
            chest=plus(body.chest, (-1.5 * breath, drift, 0)),
            sword=Sword(plus(arm, (drift, 1.5 * late, 0)), plus(blade, (1.5 * drift, 2 * late, 0)), elbow),
            left_arm=plus(body.left_arm, Arm(0, 1.5 * late, 3 * late)),
        )

    return upper_body(seconds, body_at)


def guard_hit() -> Clip:
    """The arms give first, then the back, and the head ducks away."""
    struck = GUARD.but(
        chest=(2, -5, 1),
        head=(14, -4, 0),
        sword=Sword((-24, 22, 0.37), (86, 6, -146), 40),
        left_arm=Arm(44, 36, 116, 8),
    )
    rocked = GUARD.but(
        chest=(-13, -13, 3),
        head=(2, -10, 4),
        sword=Sword((-38, 42, 0.41), (76, 28, -146), 40),
        left_arm=Arm(30, 50, 104, 0),
    )
    pressing = GUARD.but(chest=(15, 4, 0), head=(10, 0, 0), sword=Sword((-12, 18, 0.49), (78, 13, -130), 44))
    return upper_body(0.35, through({0: GUARD, 0.13: struck, 0.34: rocked, 0.76: pressing, 1: GUARD}))


def parry() -> Clip:
    """Beats out to the right at once, since the blades have already met, and holds the opening."""
    loaded = GUARD.but(chest=(14, 13, 0), sword=Sword((6, 16, 0.47), (92, 16, -122), 52))
    beating = GUARD.but(
        chest=(11, -8, 0), sword=Sword((-24, 20, 0.58), (44, 50, -104), 58), left_arm=Arm(16, 42, 88, 10, 10)
    )
    opened = GUARD.but(
        chest=(4, -34, -3),
        head=(5, -6, 0),
        sword=Sword((-72, 4, 0.6), (-42, 42, -58), 50),
        left_arm=Arm(-26, 62, 50, 0, 10),
    )
    held = opened.but(chest=(4, -37, -3), sword=Sword((-80, -3, 0.58), (-54, 40, -48), 44))
    closing = GUARD.but(chest=(10, -8, 0), sword=Sword((-34, 14, 0.49), (50, 44, -104), 46))
    return upper_body(
        0.4, through({0: GUARD, 0.09: loaded, 0.21: beating, 0.34: opened, 0.5: held, 0.79: closing, 1: GUARD})
    )


def guard_clips() -> dict[str, Clip]:
    return {
        "carry_sword": _breathing(CARRY, 2.8, 1),
        "guard": _breathing(GUARD, 2, 0.6),
        "guard_hit": guard_hit(),
        "parry": parry(),
    }
