//! How well the player can see a character, so that less is done for those far off or out of view.

use crate::{
    character::{CameraRig, Lens},
    character::{CharacterBody, PlayerController},
    prelude::*,
    tick::visit_list,
};
use fyrox::fxhash::FxHashMap;

/// The shape of the window that play assumes, whatever the real one is.
const USUAL_ASPECT: f32 = 16.0 / 9.0;
/// A node that is no character counts as this many metres across.
const USUAL_SIZE: f32 = 2.0;
/// Remoteness is complete this many times as far away as it begins.
const FALLOFF: f32 = 8.0;
/// With more enemies than this in view they hide each other, and all count as farther off, up to a limit.
const THRONG: f32 = 40.0;
const MAX_CROWDING: f32 = 4.0;
/// So many of a throng, the nearest, get all of their detail, out to this many metres.
const FRONT_RANK: usize = 40;
const FRONT_RANK_REACH: f32 = 15.0;
/// Another machine's player gets all of it out to this many metres, so that its head is drawn where it can be hit.
const OPPONENT_REACH: f32 = 50.0;
/// In a ranking, one that is out of view counts as this many times as far. It is done again after this many ticks.
const UNSEEN_DISTANCE: f32 = 3.0;
const RANKING_TICKS: u32 = 6;

/// How a node is seen by the player who sees it best, so that less can be done for one that is far off or out of view.
#[derive(Clone, Copy, Default, Visit, Serialize, Deserialize)]
pub struct LevelOfDetail {
    /// Whether it is in view. Walls do not count.
    pub is_seen: bool,
    /// From the player, in metres.
    pub distance: f32,
    /// How many times farther it counts as, for being one of many.
    pub crowding: f32,
    is_in_front_rank: bool,
}

impl LevelOfDetail {
    /// That of the running script's node, as the simulation has it: through the rig's own lens, whatever the window and the player's settings.
    pub fn of(tick: &Tick) -> Self {
        Self::through(tick, tick.players(), CameraRig::lens, |rig| {
            let upward = (rig.field_of_view.to_radians() / 2.0).tan();
            Vec2::new(upward * USUAL_ASPECT, upward)
        })
    }

    /// As `of`, and counts the node among the scene's crowd, whose members hide each other.
    pub fn in_crowd(tick: &mut Tick) -> Self {
        let detail = Self::of(tick);
        tick.store.get_mut::<Throng>().0.note(tick.node, detail);
        detail
    }

    /// Also what a wider window or field of view shows. It is for show: simulation must not use it.
    pub fn on_screen(tick: &Tick) -> Self {
        Self::through(tick, tick.local_players(), CameraRig::picture, |rig| {
            let upward = (rig.field_of_view.max(rig.picture().field_of_view).to_radians() / 2.0).tan();
            Vec2::new(
                upward
                    * USUAL_ASPECT
                        .max(tick.screen.x / tick.screen.y * if tick.local_players().count() > 1 { 2.0 } else { 1.0 }),
                upward,
            )
        })
    }

    /// `slopes` gives those of the view's side and top. A player, or anyone in a scene with no camera, is in plain view.
    fn through(
        tick: &Tick,
        players: impl Iterator<Item = Handle<Node>>,
        lens: fn(&CameraRig) -> Lens,
        slopes: impl Fn(&CameraRig) -> Vec2,
    ) -> Self {
        let plain = Self { is_seen: true, distance: 0.0, crowding: 1.0, is_in_front_rank: true };
        if tick.sibling::<PlayerController>().is_some() && !tick.is_remote(tick.node) {
            return plain;
        }
        let bounds = match tick.sibling::<CharacterBody>() {
            Some(body) => (body.position(), body.up(), *body.height),
            None => (tick.scene.graph.world_position(tick.node), Vec3::zeros(), USUAL_SIZE),
        };
        let cameras = players.filter_map(|player| tick.scene.graph.script::<CameraRig>(player));
        let details = cameras.map(|rig| Self::by(tick, lens(rig), slopes(rig), bounds));
        details.min_by(|a, b| b.is_seen.cmp(&a.is_seen).then(a.distance.total_cmp(&b.distance))).unwrap_or(plain)
    }

    fn by(tick: &Tick, lens: Lens, slopes: Vec2, (place, up, height): (Vec3, Vec3, f32)) -> Self {
        let seen = lens.rotation.inverse() * (place + up * height / 2.0 - lens.position);
        let within = |across: f32, slope: f32| across.abs() - height * slope.hypot(1.0) <= seen.z * slope;
        let is_seen = within(seen.x, slopes.x) && within(seen.y, slopes.y);
        let (throng, distance) = (tick.store.get::<Throng>(), place.metric_distance(&lens.pivot));
        let crowding = (throng.map_or(0, |throng| throng.0.in_view) as f32 / THRONG).clamp(1.0, MAX_CROWDING);
        let front = throng.and_then(|throng| throng.0.cut).map_or(0.0, |cut| cut.min(FRONT_RANK_REACH));
        let front = if tick.sibling::<PlayerController>().is_some() { OPPONENT_REACH } else { front };
        Self { is_seen, distance, crowding, is_in_front_rank: is_seen && distance <= front }
    }

    /// 0 within `near` metres and at the front of a throng, rising to 1 far beyond.
    pub fn remoteness(self, near: f32) -> f32 {
        if self.is_in_front_rank {
            return 0.0;
        }
        let remoteness = (self.distance * self.crowding / near.max(f32::EPSILON) - 1.0) / (FALLOFF - 1.0);
        remoteness.clamp(0.0, 1.0)
    }

    /// The distance that it is ranked by.
    pub(crate) fn rank(self) -> f32 {
        self.distance * if self.is_seen { 1.0 } else { UNSEEN_DISTANCE }
    }
}

/// Finds the nearest of many characters, from where each was last noted.
#[derive(Default, Visit, Serialize, Deserialize)]
pub(crate) struct Ranking {
    noted: FxHashMap<Handle<Node>, LevelOfDetail>,
    ticks: u32,
    in_view: usize,
    /// The rank of the last of the nearest. None while there are no more than those.
    pub cut: Option<f32>,
}

impl Ranking {
    pub fn note(&mut self, node: Handle<Node>, detail: LevelOfDetail) {
        self.noted.insert(node, detail);
    }

    /// Call it in every tick.
    pub fn update(&mut self, graph: &Graph, nearest: usize) {
        self.ticks = (self.ticks + 1) % RANKING_TICKS;
        if self.ticks == 0 {
            self.noted.retain(|node, _| graph.is_valid_handle(*node));
            self.in_view = self.noted.values().filter(|detail| detail.is_seen).count();
            let mut ranks: Vec<f32> = self.noted.values().map(|detail| detail.rank()).chain([0.0]).collect();
            self.cut = (self.noted.len() > nearest).then(|| *ranks.select_nth_unstable_by(nearest, f32::total_cmp).1);
        }
    }
}

/// The enemies whose moves are made less often with distance.
#[derive(Default)]
pub(crate) struct Throng(Ranking);

impl SceneState for Throng {
    const SYSTEMS: &'static [System] =
        &[(Stage::Prepare, |tick| tick.store.get_mut::<Self>().0.update(&tick.scene.graph, FRONT_RANK))];
    const SAVED_AS: Option<&'static str> = Some("surefoot.throng");

    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        visit_list(&mut self.0, "State", visitor)
    }
}
