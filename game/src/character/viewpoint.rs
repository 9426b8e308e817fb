//! Taking a player's picture elsewhere. Aim still comes from the rig's own place.

use crate::{
    prelude::*,
    support::{
        nodes::{blend, yaw_of},
        smoothing::{ease, lerp, INSTANT},
    },
};
use fyrox::fxhash::FxHashMap;

/// Where the camera was in the last tick, which is what shots are aimed from. No window or clip changes it.
#[derive(Clone, Copy, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lens {
    pub position: Vec3,
    pub rotation: Quat,
    pub pivot: Vec3,
    pub field_of_view: f32,
}

impl Lens {
    fn toward(self, other: Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(&other.position, share),
            rotation: blend(self.rotation, other.rotation, share),
            field_of_view: lerp(self.field_of_view, other.field_of_view, share),
            ..other
        }
    }
}

/// A place to see from, for [`Tick::offer_view`]. It looks along its +Z.
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    /// The picture blends when this changes.
    pub source: Handle<Node>,
    pub priority: i32,
    pub position: Vec3,
    pub rotation: Quat,
    /// From top to bottom, in degrees.
    pub field_of_view: f32,
    /// In seconds.
    pub blend_time: f32,
}

impl Viewpoint {
    /// Taken from the picture's side, which is level even when it looks straight down.
    pub(super) fn yaw_in(&self, frame: Quat) -> f32 {
        yaw_of(frame.inverse() * self.rotation * Vec3::x()) - 90.0
    }

    fn lens(&self, own: Lens) -> Lens {
        Lens { position: self.position, rotation: self.rotation, field_of_view: self.field_of_view, ..own }
    }
}

/// The best offer to each player, until its rig takes it.
#[derive(Default)]
pub(super) struct Viewpoints(FxHashMap<Handle<Node>, Viewpoint>);

impl SceneState for Viewpoints {}

impl Viewpoints {
    pub fn offered(tick: &Tick, player: Handle<Node>) -> Option<Viewpoint> {
        tick.store.get::<Self>()?.0.get(&player).copied()
    }
}

impl Tick<'_> {
    /// Takes a player's picture for this tick, unless another offer has a higher priority. Call it in `Stage::Prepare`.
    pub fn offer_view(&mut self, player: Handle<Node>, view: Viewpoint) {
        let is_sane = (view.position.norm() + view.rotation.norm() + view.field_of_view + view.blend_time).is_finite();
        if is_sane && Viewpoints::offered(self, player).is_none_or(|best| view.priority > best.priority) {
            self.store.get_mut::<Viewpoints>().0.insert(player, view);
        }
    }
}

/// What a rig shows in place of its own view.
#[derive(Clone, Debug, Default)]
pub(super) struct Framing {
    /// In the last two ticks.
    views: Option<[Viewpoint; 2]>,
    /// The picture that it blends from, and the seconds gone and in all.
    fading: Option<(Lens, f32, f32)>,
}

impl Framing {
    pub fn is_active(&self) -> bool {
        self.views.is_some() || self.fading.is_some()
    }

    pub fn advance(&mut self, tick: &mut Tick, own: Lens) {
        let next = tick.store.get_mut::<Viewpoints>().0.remove(&tick.node);
        let last = self.views.map(|[_, last]| last);
        self.fading.take_if(|(_, gone, all)| gone >= all);
        let is_same = next.map(|it| it.source) == last.map(|it| it.source);
        if !is_same {
            let seconds = next.or(last).map_or(0.0, |it| it.blend_time);
            self.fading = (seconds > INSTANT).then(|| (self.picture(own, 1.0, 0.0), 0.0, seconds));
        }
        self.views = next.map(|next| [last.filter(|_| is_same).unwrap_or(next), next]);
        if let Some((_, gone, _)) = &mut self.fading {
            *gone += tick.dt;
        }
    }

    /// `share` of the way between the last two ticks.
    pub fn picture(&self, own: Lens, share: f32, dt: f32) -> Lens {
        let goal = self.views.map_or(own, |[before, now]| before.lens(own).toward(now.lens(own), share));
        self.fading.map_or(goal, |(from, gone, all)| from.toward(goal, ease((gone - (1.0 - share) * dt) / all)))
    }
}
