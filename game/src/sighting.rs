//! How well the player can see a character, so that less is done for those far off or out of view.

use crate::{
    camera::{CameraRig, Lens},
    character::{CharacterBody, PlayerController},
    prelude::*,
};
use fyrox::fxhash::FxHashMap;

/// The shape of the window that play assumes, whatever the real one is.
const USUAL_ASPECT: f32 = 16.0 / 9.0;
/// Remoteness is complete this many times as far away as it begins.
const FALLOFF: f32 = 8.0;
/// With more enemies than this in view they hide each other, and all count as farther off, up to a limit.
const THRONG: f32 = 40.0;
const MOST_CROWDING: f32 = 4.0;
/// So many of a throng, the nearest, get all of their detail, out to this many metres.
const FRONT_RANK: usize = 40;
const FRONT_RANK_REACH: f32 = 15.0;
/// In a ranking, one that is out of view counts as this many times as far. It is done again after this many ticks.
const UNSEEN_DISTANCE: f32 = 3.0;
const RANKING_TICKS: u32 = 6;

/// How a character is seen by the player who sees it best.
#[derive(Clone, Copy, Default, Visit)]
pub(crate) struct Sighting {
    pub is_seen: bool,
    pub distance: f32,
    /// How many times farther it counts as, for being one of many.
    pub crowding: f32,
    is_in_front_rank: bool,
}

impl Sighting {
    /// As the simulation has it: through the rig's own lens, whatever the window and the player's settings.
    pub fn of(tick: &Tick) -> Self {
        Self::through(tick, |rig| {
            let upward = (rig.field_of_view.to_radians() / 2.0).tan();
            Vec2::new(upward * USUAL_ASPECT, upward)
        })
    }

    /// Also what a wider window or field of view shows.
    pub fn on_screen(tick: &Tick) -> Self {
        Self::through(tick, |rig| {
            let upward = (rig.field_of_view.max(rig.lens().field_of_view).to_radians() / 2.0).tan();
            Vec2::new(
                upward
                    * USUAL_ASPECT
                        .max(tick.screen.x / tick.screen.y * if tick.players().count() > 1 { 2.0 } else { 1.0 }),
                upward,
            )
        })
    }

    /// `slopes` gives those of the view's side and top. A player, or anyone in a scene with no camera, is in plain view.
    fn through(tick: &Tick, slopes: impl Fn(&CameraRig) -> Vec2) -> Self {
        let body = tick.sibling::<CharacterBody>().filter(|_| tick.sibling::<PlayerController>().is_none());
        let cameras = tick.players().filter_map(|player| tick.scene.graph.script::<CameraRig>(player));
        let sightings = cameras.filter_map(|rig| Some(Self::by(tick, rig.lens(), slopes(rig), body?)));
        let plain = Self { is_seen: true, distance: 0.0, crowding: 1.0, is_in_front_rank: true };
        sightings.min_by(|a, b| b.is_seen.cmp(&a.is_seen).then(a.distance.total_cmp(&b.distance))).unwrap_or(plain)
    }

    fn by(tick: &Tick, lens: Lens, slopes: Vec2, body: &CharacterBody) -> Self {
        let seen = lens.rotation.inverse() * (body.position() + body.up() * *body.height / 2.0 - lens.position);
        let within = |across: f32, slope: f32| across.abs() - *body.height * slope.hypot(1.0) <= seen.z * slope;
        let is_seen = within(seen.x, slopes.x) && within(seen.y, slopes.y);
        let (throng, distance) = (tick.store.get::<Throng>(), body.position().metric_distance(&lens.pivot));
        let crowding = (throng.map_or(0, |throng| throng.0.in_view) as f32 / THRONG).clamp(1.0, MOST_CROWDING);
        let front = throng.and_then(|throng| throng.0.cut).map_or(0.0, |cut| cut.min(FRONT_RANK_REACH));
        Self { is_seen, distance, crowding, is_in_front_rank: is_seen && distance <= front }
    }

    /// 0 within `near` metres and at the front of a throng, rising to 1 far beyond.
    pub fn remoteness(self, near: f32) -> f32 {
        let remoteness = (self.distance * self.crowding / near.max(f32::EPSILON) - 1.0) / (FALLOFF - 1.0);
        remoteness.clamp(0.0, 1.0) * f32::from(!self.is_in_front_rank)
    }

    /// The distance that it is ranked by.
    pub fn rank(self) -> f32 {
        self.distance * if self.is_seen { 1.0 } else { UNSEEN_DISTANCE }
    }
}

/// Finds the nearest of many characters, from where each was last noted.
#[derive(Default, Visit)]
pub(crate) struct Ranking {
    noted: FxHashMap<Handle<Node>, Sighting>,
    ticks: u32,
    in_view: usize,
    /// The rank of the last of the nearest. None while there are no more than those.
    pub cut: Option<f32>,
}

impl Ranking {
    pub fn note(&mut self, node: Handle<Node>, sighting: Sighting) {
        self.noted.insert(node, sighting);
    }

    /// Call it in every tick.
    pub fn update(&mut self, graph: &Graph, nearest: usize) {
        self.ticks = (self.ticks + 1) % RANKING_TICKS;
        if self.ticks == 0 {
            self.noted.retain(|node, _| graph.is_valid_handle(*node));
            self.in_view = self.noted.values().filter(|sighting| sighting.is_seen).count();
            let mut ranks: Vec<f32> = self.noted.values().map(|sighting| sighting.rank()).chain([0.0]).collect();
            self.cut = (self.noted.len() > nearest).then(|| *ranks.select_nth_unstable_by(nearest, f32::total_cmp).1);
        }
    }
}

/// The enemies whose moves are made less often with distance.
#[derive(Default)]
pub(crate) struct Throng(Ranking);

impl Throng {
    pub fn note(&mut self, node: Handle<Node>, sighting: Sighting) {
        self.0.note(node, sighting);
    }
}

impl SceneState for Throng {
    const SYSTEMS: &'static [System] =
        &[(Stage::Prepare, |tick| tick.store.get_mut::<Self>().0.update(&tick.scene.graph, FRONT_RANK))];
    const SAVED_AS: Option<&'static str> = Some("surefoot.throng");

    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        self.0.visit("State", visitor)
    }
}
