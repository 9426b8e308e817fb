use super::{chest::chest_of, stats::is_living, GunController};
use crate::{
    character::{CameraRig, CharacterBody, PlayerController, PlayerMovement, View},
    input::Action,
    prelude::*,
    support::nodes::{flat, yaw_of},
    support::smoothing::{closing, toward, wrap_degrees},
};

/// A target is kept up to this many times the range at which one is taken.
const LEASH: f32 = 1.25;
/// An enemy more than this many degrees from the middle of the view is not taken.
const MAX_ANGLE: f32 = 75.0;
/// Turning the view counts toward a flick for about this many seconds.
const FLICK_TIME: f32 = 0.15;
/// After a flick, the turning must die down to this share of one before the next.
const CALM: f32 = 0.25;
/// The fastest that the view turns, in degrees a second.
const MAX_TURN_SPEED: f32 = 720.0;
/// Within this many metres, level, a target lies in no direction.
const OVERHEAD: f32 = 0.3;

/// On the lock on action, turns the player's view to an enemy and keeps it there, so that the player strafes round it.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4253")]
#[visit(optional)]
#[non_exhaustive]
pub struct LockOn {
    /// How far off it takes an enemy, in metres. It lets go at a quarter more.
    #[reflect(min_value = 1.0, max_value = 200.0, step = 1.0)]
    pub range: Setting<f32>,
    /// How long a wall may hide the target before it lets go, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub hidden_time: Setting<f32>,
    /// How far a quick turn of the view must go to change target, in degrees.
    #[reflect(min_value = 1.0, max_value = 90.0, step = 1.0)]
    pub flick_angle: Setting<f32>,
    /// How long the view takes to follow the target, in seconds.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub smooth_time: Setting<f32>,
    /// How far a third-person view looks down on the two, in degrees.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 1.0)]
    pub look_down: Setting<f32>,
    /// How far it swings round to the player's right, so that the player does not hide the target, in degrees.
    /// With a gun in hand it does not.
    #[reflect(min_value = -60.0, max_value = 60.0, step = 1.0)]
    pub side_angle: Setting<f32>,
    #[reflect(hidden)]
    lock: Saved<Option<Lock>>,
}

// It makes intents, as `PlayerController` does, so each machine keeps its own.
state!(LockOn { lock: Option<Lock> });

#[derive(Clone, Copy, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
struct Lock {
    target: Handle<Node>,
    /// The point that the view is on, which trails the target. None until it has set off from the view.
    focus: Option<Vec3>,
    view: View,
    hidden_for: f32,
    /// Degrees that the player has lately turned the view by, to the left.
    flick: f32,
    has_flicked: bool,
}

impl Default for LockOn {
    fn default() -> Self {
        Self {
            range: 16.0.into(),
            hidden_time: 0.5.into(),
            flick_angle: 8.0.into(),
            smooth_time: 0.08.into(),
            look_down: 14.0.into(),
            side_angle: 28.0.into(),
            lock: Default::default(),
        }
    }
}

impl LockOn {
    /// The enemy that it is locked on to.
    pub fn target(&self) -> Option<Handle<Node>> {
        self.lock.map(|lock| lock.target)
    }

    /// The point of that enemy which the view is on.
    pub fn point(&self, graph: &Graph) -> Option<Vec3> {
        let target = self.target().filter(|target| graph.is_valid_handle(*target))?;
        Some(chest_of(graph, target) - graph.script(target).map_or(Vec3::zeros(), CharacterBody::carried))
    }

    /// Locks on to a node from the next tick, or lets go.
    pub fn set_target(&mut self, target: Option<Handle<Node>>) {
        *self.lock = target.map(|target| Lock { target, ..Default::default() });
    }

    fn is_seen(tick: &mut Tick, target: Handle<Node>) -> bool {
        let [own, other] = [tick.node, target].map(|node| chest_of(&tick.scene.graph, node));
        let camera = tick.sibling::<CameraRig>().map(|rig| rig.lens().pivot);
        [Some(own), camera].into_iter().flatten().any(|eye| tick.has_line_of_sight(eye, other, target))
    }

    /// The enemy in range and in sight with the least score. It is given the way to each from the camera, as that is turned.
    fn find(
        &self,
        tick: &mut Tick,
        view: View,
        score: impl Fn(Handle<Node>, Vec3) -> Option<f32>,
    ) -> Option<Handle<Node>> {
        let (graph, body) = (&tick.scene.graph, tick.sibling::<CharacterBody>()?);
        let (own, rig) = (chest_of(graph, tick.node), tick.sibling::<CameraRig>());
        let eye = own - body.frame() * view.direction() * rig.map_or(0.0, |rig| *rig.distance);
        let level = View { pitch: 0.0, ..view }.direction();
        let rate = |enemy| {
            let chest = Some(chest_of(graph, enemy)).filter(|chest| chest.metric_distance(&own) <= *self.range)?;
            // One between the camera and the player's back would swing the view round.
            let is_ahead = body.in_frame(chest - own).dot(&level) > -*body.radius;
            Some((score(enemy, view.rotation().inverse() * body.in_frame(chest - eye)).filter(|_| is_ahead)?, enemy))
        };
        let mut rated: Vec<_> = tick.enemies().filter_map(rate).collect();
        rated.sort_by(|a, b| a.0.total_cmp(&b.0));
        rated.into_iter().map(|(_, enemy)| enemy).find(|enemy| Self::is_seen(tick, *enemy))
    }

    /// `turned` is what the player has added to the view in this tick.
    fn follow_flick(&self, tick: &mut Tick, lock: &mut Lock, turned: f32) {
        lock.flick = lock.flick * (1.0 - closing(FLICK_TIME, tick.dt)) + turned;
        lock.has_flicked &= lock.flick.abs() > *self.flick_angle * CALM;
        if lock.flick.abs() >= *self.flick_angle && !std::mem::replace(&mut lock.has_flicked, true) {
            let Lock { target, flick, view, .. } = *lock;
            let to_that_side =
                |enemy, way| Some(yaw_of(way) * flick.signum()).filter(|it| *it > 0.0 && enemy != target);
            lock.target = self.find(tick, view, to_that_side).unwrap_or(target);
        }
    }

    /// None once it is dead, far off or hidden.
    fn keep(&self, tick: &mut Tick, mut lock: Lock) -> Option<Lock> {
        let graph = &tick.scene.graph;
        let distance = chest_of(graph, lock.target).metric_distance(&chest_of(graph, tick.node));
        (is_living(graph, lock.target) && distance <= *self.range * LEASH).then_some(())?;
        lock.hidden_for = if Self::is_seen(tick, lock.target) { 0.0 } else { lock.hidden_for + tick.dt };
        Some(lock).filter(|lock| lock.hidden_for <= *self.hidden_time)
    }

    /// Turns the lock's view toward its target, and returns the level distance to that.
    fn look(&self, tick: &Tick, lock: &mut Lock) -> Option<f32> {
        let (graph, body) = (&tick.scene.graph, tick.sibling::<CharacterBody>()?);
        let [own, chest] = [tick.node, lock.target].map(|node| chest_of(graph, node));
        let share = closing(*self.smooth_time, tick.dt);
        let ahead = || own + body.frame() * View { pitch: 0.0, ..lock.view }.direction() * chest.metric_distance(&own);
        let focus = lock.focus.map_or_else(ahead, |focus| focus + body.carried()).lerp(&chest, share);
        // Only the target's motion is smoothed. A view that trailed the player's own would send it off in a spiral.
        let way = body.in_frame(focus - own - body.own_velocity() * tick.dt / 2.0);
        let (boom, tilt) = tick.sibling().map_or((0.0, 0.0), |rig: &CameraRig| (*rig.distance, *rig.tilt));
        let look_down = if boom > 0.0 { *self.look_down + tilt } else { 0.0 };
        let pitch = way.y.atan2(flat(way).norm() + boom / 2.0).to_degrees() - look_down;
        let turn = if flat(way).norm() > OVERHEAD { wrap_degrees(yaw_of(way) - lock.view.yaw) } else { 0.0 };
        lock.view.yaw += toward(0.0, turn, MAX_TURN_SPEED * tick.dt);
        lock.view.pitch += (pitch - lock.view.pitch) * share;
        lock.focus = Some(focus);
        Some(flat(way).norm())
    }

    fn steer(&mut self, tick: &mut Tick) -> Option<()> {
        let (controller, movement) = tick.sibling::<PlayerController>().zip(tick.sibling::<PlayerMovement>())?;
        let (view, is_pressed) = (controller.view(), controller.pressed().has(Action::LockOn));
        let (body, can_lock) = (tick.sibling::<CharacterBody>()?, movement.can_act_next() && *controller.free_look);
        let (deck_turn, was_put) = (body.turned(), body.was_put());
        let mut lock = match self.lock.take().filter(|_| !was_put) {
            _ if !can_lock => return None,
            Some(_) if is_pressed => return None,
            Some(lock) => self.keep(tick, lock)?,
            None if is_pressed => {
                let from_middle = |_, way: Vec3| Some(way.angle(&Vec3::z()).to_degrees()).filter(|it| *it <= MAX_ANGLE);
                Lock { target: self.find(tick, view, from_middle)?, ..Default::default() }
            }
            None => return None,
        };
        lock.view = if lock.focus.is_some() { View { yaw: lock.view.yaw + deck_turn, ..lock.view } } else { view };
        let (before, turned) = (lock.view, wrap_degrees(view.yaw - lock.view.yaw));
        self.follow_flick(tick, &mut lock, turned);
        let distance = self.look(tick, &mut lock)?;
        lock.view = tick.sibling_mut::<PlayerController>()?.guide_view(before, lock.view);
        *self.lock = Some(lock);
        let aims = tick.sibling().and_then(GunController::held_gun).is_some();
        if let Some(rig) = tick.sibling_mut::<CameraRig>().filter(|rig| *rig.distance > 0.0 && !aims) {
            rig.swing_aside(*self.side_angle);
        }

        let body = tick.sibling::<CharacterBody>()?;
        let sideways = (lock.view.rotation().inverse() * body.in_frame(body.own_velocity())).x.abs();
        let movement = tick.sibling_mut::<PlayerMovement>()?;
        let mut intent = movement.requested_intent();
        // The velocity follows the stick late, so the stick leads it round the circle.
        intent.movement.y += intent.movement.x.abs() * (sideways * *movement.smooth_time / distance.max(1.0)).min(1.0);
        intent.view = lock.view;
        intent.buttons.set(Action::LockOn, true);
        movement.set_intent(intent);
        Some(())
    }
}

impl Staged for LockOn {
    const STAGE: Stage = Stage::Steering;

    fn tick(&mut self, tick: &mut Tick) {
        if tick.sibling::<PlayerController>().is_none() {
            tick.complain("LockOn", "it has no view to turn; add a PlayerController to this node");
        } else if !tick.is_remote(tick.node) {
            self.steer(tick);
        }
    }
}

staged_script!(LockOn);
