use super::triggers::able_players;
use crate::{
    character::{CharacterBody, Viewpoint},
    prelude::*,
    support::{
        nodes::{blend, pointing},
        smoothing::{ease, ROUNDING},
    },
};

/// A character is looked at this share of the way up.
const FACE: f32 = 0.8;

/// Takes the picture, looking along this node's +Z. It is on for all players while a wire to it is, and for each one who
/// is in a sensor at or under this node. A `Conversation` can use it too.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4238")]
#[visit(optional)]
#[non_exhaustive]
pub struct CameraShot {
    /// Of the shots that are on, the one with the highest number is shown.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 1.0)]
    pub priority: Setting<i32>,
    /// How long the picture takes to come here and to go back, in seconds. 0 is a cut.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.1)]
    pub blend_time: Setting<f32>,
    /// From top to bottom, in degrees.
    #[reflect(min_value = 5.0, max_value = 150.0, step = 1.0)]
    pub field_of_view: Setting<f32>,
    /// A node to keep in the middle of the picture. Optional.
    pub look_at: Setting<Handle<Node>>,
    /// Whether it looks at the player who sees it, in place of that node.
    pub looks_at_player: Setting<bool>,
    /// Nodes that it moves through, from its own place on. Optional.
    pub path: Setting<Vec<Handle<Node>>>,
    /// How long the path takes, in seconds.
    #[reflect(min_value = 0.1, max_value = 600.0, step = 0.5)]
    pub path_time: Setting<f32>,
    /// How long it shows after a wire comes on, in seconds. 0 is for as long as that is on.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5)]
    pub duration: Setting<f32>,
    /// On, a wire starts it only the first time.
    pub once: Setting<bool>,
    /// Whether it holds the player's input and hides the HUD while a wire has it on. With no duration, it then lasts
    /// the path's time at most.
    pub holds_input: Setting<bool>,
    #[reflect(hidden)]
    memory: Saved<Memory>,
}

#[derive(Clone, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
struct Memory {
    /// Seconds for which anyone has been seeing it.
    time: f32,
    is_on: bool,
    was_wire_on: bool,
    has_played: bool,
}

state!(CameraShot { memory: Memory });

impl Default for CameraShot {
    fn default() -> Self {
        Self {
            priority: 0.into(),
            blend_time: 0.6.into(),
            field_of_view: 50.0.into(),
            look_at: Default::default(),
            looks_at_player: false.into(),
            path: Default::default(),
            path_time: 3.0.into(),
            duration: 0.0.into(),
            once: false.into(),
            holds_input: false.into(),
            memory: Default::default(),
        }
    }
}

/// A smooth curve through some nodes, a share of the way along.
pub(super) fn along(graph: &Graph, nodes: &[Handle<Node>], share: f32) -> (Vec3, Quat) {
    let (last, place) = (nodes.len() - 1, share * (nodes.len() - 1) as f32);
    let (leg, t) = (place as usize, place.fract());
    let nodes = [leg.saturating_sub(1), leg, leg + 1, leg + 2].map(|at| nodes[at.min(last)]);
    let [a, b, c, d] = nodes.map(|node| graph.world_position(node));
    // Catmull-Rom.
    let position = b + ((c - a) + (2.0 * a - 5.0 * b + 4.0 * c - d + (3.0 * (b - c) + d - a) * t) * t) * t / 2.0;
    (position, blend(graph.world_rotation(nodes[1]), graph.world_rotation(nodes[2]), t))
}

impl CameraShot {
    /// Whether a wire has it on.
    pub fn is_on(&self) -> bool {
        self.memory.is_on
    }

    /// What a player sees of the shot on `node` after some seconds, for [`Tick::offer_view`].
    pub fn viewpoint(&self, graph: &Graph, node: Handle<Node>, player: Handle<Node>, seconds: f32) -> Viewpoint {
        let path = [node].into_iter().chain(self.path.iter().copied().filter(|it| graph.is_valid_handle(*it)));
        let (position, mut rotation) = along(graph, &path.collect::<Vec<_>>(), ease(seconds / *self.path_time));
        let subject = if *self.looks_at_player { player } else { *self.look_at };
        if graph.is_valid_handle(subject) {
            let face = |body: &CharacterBody| body.position() + body.up() * *body.height * FACE;
            let point = graph.script(subject).map_or_else(|| graph.world_position(subject), face);
            let frame = graph.script(player).map_or(Quat::identity(), CharacterBody::frame);
            rotation = frame * pointing(frame.inverse() * (point - position));
        }
        let (priority, field_of_view, blend_time) = (*self.priority, *self.field_of_view, *self.blend_time);
        Viewpoint { source: node, priority, position, rotation, field_of_view, blend_time }
    }

    fn follow_wire(&mut self, is_wire_on: bool) {
        let memory = &mut *self.memory;
        if !std::mem::replace(&mut memory.was_wire_on, is_wire_on) && is_wire_on && !(*self.once && memory.has_played) {
            (memory.time, memory.is_on, memory.has_played) = (0.0, true, true);
        }
        let is_before = |seconds: f32| memory.time + ROUNDING < seconds;
        // A held player could never turn the wire off.
        let by_wire = is_wire_on && (!*self.holds_input || is_before(*self.path_time));
        memory.is_on &= if *self.duration > 0.0 { is_before(*self.duration) } else { by_wire };
    }
}

impl Staged for CameraShot {
    const STAGE: Stage = Stage::Prepare;

    fn tick(&mut self, tick: &mut Tick) {
        if tick.has_authority() {
            self.follow_wire(tick.wire() == Some(true));
        }
        let graph = &tick.scene.graph;
        let is_inside = |player| {
            let triggers = graph.script::<CharacterBody>(player).map_or(&[][..], CharacterBody::triggers);
            triggers.iter().any(|trigger| graph.is_within(*trigger, tick.node))
        };
        let players = able_players(tick).map(|(_, player)| player);
        let viewers: Vec<_> = players.filter(|player| self.memory.is_on || is_inside(*player)).collect();
        for &player in &viewers {
            tick.offer_view(player, self.viewpoint(&tick.scene.graph, tick.node, player, self.memory.time));
            // One who was held in a sensor could never leave it.
            if *self.holds_input && self.memory.is_on {
                tick.hold_input(player);
            }
        }
        self.memory.time = if self.memory.is_on || !viewers.is_empty() { self.memory.time + tick.dt } else { 0.0 };
    }
}

staged_script!(CameraShot);
