"""Walk cycles, built from the path of each foot. The rest of the body answers the feet."""

from math import cos, radians, sin
from typing import NamedTuple

from mathutils import Vector

from clip import Clip
from curves import Spline, hermite, smoothstep, wave
from pose import LEG_REACH, Arm, Foot, Pose, ankle_position
from skeleton import BONES, SHIN, SIDES, THIGH, turn

MID_STANCE = {"Left": 0.35, "Right": 0.85}
# The foot is flat between these shares of its stance.
FLAT_FROM, FLAT_UNTIL = 0.14, 0.68


class Gait(NamedTuple):
    seconds: float
    speed: float
    stance: float  # share of the cycle that a foot is down
    trail: float  # how far behind the origin a foot is at mid-stance
    strike_pitch: float
    push_pitch: float
    swing: dict[float, tuple[float, float]]  # share of the swing -> lift, pitch
    follow_through: tuple[float, float]  # share of the ground's speed that the foot has at lift-off and at strike
    height: float
    bob: float  # positive vaults over the stance leg, negative sinks into it
    sway: float
    hip_twist: float
    hip_drop: float
    chest_twist: float
    hips_lean: float
    chest_lean: float
    arm: Arm
    arm_swing: Arm
    drive: float = 0  # the part of the lean that follows the line of travel
    setback: float = 0
    crane: float = 0
    head_pitch: float = 3
    toe_out: float = 5


class Heading(NamedTuple):
    travel: float  # yaw of the line of travel
    pelvis: float  # yaw
    stride: float  # share of the forward stride
    track: tuple[float, float]  # x and z of the left foot's path; the right's is opposite
    bow: float = 0.0  # how far a swinging foot curves out round the other leg

    @property
    def backward(self) -> bool:
        return abs(self.travel) > 90

    def mirrored(self) -> "Heading":
        return self._replace(travel=-self.travel, pelvis=-self.pelvis, track=(self.track[0], -self.track[1]))


def all_headings(name: str, gait: Gait, headings: dict[str, Heading]) -> dict[str, Clip]:
    """Clips for eight directions, from the five that do not go left."""
    leftward = {key.replace("r", "l"): heading.mirrored() for key, heading in headings.items() if "r" in key}
    return {f"{name}_{key}": Cycle(gait, heading).clip() for key, heading in {**headings, **leftward}.items()}


class Cycle:
    """One gait in one direction. Going backward is the opposite direction's footwork played in reverse."""

    def __init__(self, gait: Gait, heading: Heading) -> None:
        self.gait, self.heading = gait, heading
        line = radians(heading.travel + 180 * heading.backward)
        self.ahead = Vector((sin(line), cos(line)))
        self.stride = gait.speed * gait.seconds * heading.stride
        # Short strides need less knee lift and less arm.
        self.vigour = heading.stride**2
        swing = {share: (lift * self.vigour, pitch * heading.stride) for share, (lift, pitch) in gait.swing.items()}
        self.strike_pitch, self.push_pitch = gait.strike_pitch * heading.stride, gait.push_pitch * heading.stride
        self.swing = Spline([0, *swing, 1], [(0, self.push_pitch), *swing.values(), (0, self.strike_pitch)])
        self.height = gait.height
        self.height -= max(0.0, *(self._overreach(step / 120) for step in range(120)))

    def clip(self) -> Clip:
        return Clip(self.gait.seconds, self.pose_at)

    def pose_at(self, phase: float) -> Pose:
        gait, heading = self.gait, self.heading
        if heading.backward:
            phase = 2 * MID_STANCE["Left"] - phase
        since_mid_stance = phase - MID_STANCE["Left"]
        lag = -0.03 if heading.backward else 0.03
        over_left = wave(since_mid_stance, 0.02)
        left_leads = wave(since_mid_stance, -0.29)
        bounce = wave(since_mid_stance, 0, cycles=2)
        nod = wave(since_mid_stance, 2 * lag, cycles=2) * gait.bob * -45
        sway = turn(yaw=heading.pelvis) @ Vector((gait.sway * over_left, 0, 0))
        travel = radians(heading.travel)
        lean = gait.chest_lean - gait.drive * (1 - cos(travel))
        bank = -gait.drive * sin(travel)
        twist = gait.chest_twist * self.vigour * wave(since_mid_stance, lag - 0.29)
        # Twisting a leaning chest about the vertical would swing the head from side to side.
        roll = bank + 0.7 * twist * sin(radians(lean)) - 0.5 * gait.hip_drop * over_left
        return Pose(
            position=(sway.x, self.height + gait.bob * heading.stride * bounce, sway.z - gait.setback),
            hips=(
                gait.hips_lean * lean / gait.chest_lean,
                heading.pelvis - gait.hip_twist * self.vigour * left_leads,
                gait.hip_drop * wave(since_mid_stance, -0.06),
            ),
            chest=(lean + nod, twist, roll),
            head=(gait.head_pitch + 0.3 * nod, 0, 0.3 * bank),
            crane=gait.crane,
            left_arm=self._arm(since_mid_stance - lag, lag),
            right_arm=self._arm(since_mid_stance - lag + 0.5, lag),
            left_foot=self._foot("Left", phase),
            right_foot=self._foot("Right", phase),
        )

    def _arm(self, since_mid_stance: float, lag: float) -> Arm:
        """An arm swings against its own side's leg, and each joint trails the one above."""
        trails = Arm(swing=0, spread=0, elbow=1.5, inward=1, palm_down=1, wrist=4)
        return Arm(
            *(
                middle + reach * self.vigour * wave(since_mid_stance, 0.21 + trail * lag)
                for middle, reach, trail in zip(self.gait.arm, self.gait.arm_swing, trails)
            )
        )

    def _foot(self, side: str, phase: float) -> Foot:
        gait, x = self.gait, SIDES[side]
        since_strike = (phase - MID_STANCE[side] + gait.stance / 2) % 1
        half = self.stride * gait.stance / 2
        lift = bow = 0.0
        if since_strike <= gait.stance:
            share = since_strike / gait.stance
            along = half * (1 - 2 * share)
            heel_rise = max(0.0, (share - FLAT_UNTIL) / (1 - FLAT_UNTIL)) ** 1.6
            pitch = self.strike_pitch * (1 - smoothstep(-FLAT_FROM, FLAT_FROM, share)) * 2 + self.push_pitch * heel_rise
        else:
            share = (since_strike - gait.stance) / (1 - gait.stance)
            ground_slope = -self.stride * (1 - gait.stance)
            along = hermite(
                -half, ground_slope * gait.follow_through[0], half, ground_slope * gait.follow_through[1], share
            )
            lift, pitch = self.swing(share)
            bow = self.heading.bow * sin(radians(180 * share)) ** 2
        outward = Vector((self.ahead.y, -self.ahead.x)) * x
        spot = Vector(self.heading.track) * x + self.ahead * (along - gait.trail * self.heading.stride) + outward * bow
        return Foot(spot.x, spot.y, self.heading.pelvis + gait.toe_out * x, pitch, lift)

    def _overreach(self, phase: float) -> float:
        """How far the hips must drop for the planted feet to reach the ground."""
        pose = self.pose_at(phase)
        drops = [0.0]
        for side, foot in ("Left", pose.left_foot), ("Right", pose.right_foot):
            if foot.lift == 0:
                leg = (
                    Vector(pose.position)
                    + turn(*pose.hips) @ Vector(BONES[f"{side}UpperLeg"].offset)
                    - ankle_position(foot)
                )
                drops.append(leg.y - ((LEG_REACH[0] * (THIGH + SHIN)) ** 2 - leg.xz.length_squared) ** 0.5)
        return max(drops)
