"""A clip is a pose for every phase from 0 to 1."""

from math import pi, sin
from typing import Callable, Iterator, NamedTuple, Optional

from curves import Spline
from pose import Controls, Pose, solve
from skeleton import Skeleton

FRAME_RATE = 60


class Clip(NamedTuple):
    seconds: float
    pose_at: Callable[[float], Pose]
    # The metres ahead that the game should have moved the character by a phase. The poses stay in place.
    travel_at: Optional[Callable[[float], float]] = None

    def sample(self) -> dict[int, Skeleton]:
        """The skeleton by frame. Long clips are slow ones, so they skip every other frame."""
        last = round(self.seconds * FRAME_RATE)
        step = 2 if self.seconds > 1.5 else 1
        return {frame: solve(self.pose_at(frame / last)) for frame in [*range(0, last, step), last]}


def through(keys: dict[float, Controls], ease_ends: bool = True) -> Callable[[float], Controls]:
    """A smooth path through controls of any one kind, given by phase."""
    spline = Spline(list(keys), [list(_flatten(controls)) for controls in keys.values()], ease_ends)
    template = next(iter(keys.values()))
    return lambda phase: _refill(template, iter(spline(phase).tolist()))


def keyed(seconds: float, keys: dict[float, Pose], ease_ends: bool = True) -> Clip:
    """A clip through poses given by phase."""
    return Clip(seconds, through(keys, ease_ends))


def looped(seconds: float, keys: dict[float, Pose]) -> Clip:
    """A clip through poses given by phase, which flows from the last back into the first."""
    return keyed(seconds, {lap + phase: pose for lap in (-1, 0, 1) for phase, pose in keys.items()})


def trailing(clip: Clip, lag: float) -> Clip:
    """The head and free arms follow the body by up to `lag` of the clip, and catch up by its end."""

    def pose_at(phase: float) -> Pose:
        late = clip.pose_at(phase - lag * sin(pi * phase))
        return clip.pose_at(phase).but(head=late.head, left_arm=late.left_arm, right_arm=late.right_arm)

    return Clip(clip.seconds, pose_at)


def _flatten(controls: object) -> Iterator[float]:
    if isinstance(controls, tuple):
        for control in controls:
            yield from _flatten(control)
    else:
        yield controls


def _refill(template: object, values: Iterator[float]) -> object:
    if not isinstance(template, tuple):
        return next(values)
    return getattr(template, "_make", tuple)(_refill(control, values) for control in template)
