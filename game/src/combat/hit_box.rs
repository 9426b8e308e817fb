use super::stats::{Damage, Stats};
use crate::{prelude::*, tick};
use fyrox::{core::algebra::Point3, plugin::error::GameResult, script::ScriptTrait};

/// A bone moves less than this many metres from where the engine last had it.
const SLACK: f32 = 2.0;

/// A place that passes damage to the nearest `Stats` above it. Put it on a bone, or on a collider.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4146")]
#[visit(optional)]
#[non_exhaustive]
pub struct HitBox {
    /// Multiplies the damage of bullets that hit here.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub multiplier: Setting<f32>,
    /// The ball round this node that counts, in metres. On a collider, 0 leaves just its shape.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.01)]
    pub radius: Setting<f32>,
}

impl Default for HitBox {
    fn default() -> Self {
        Self { multiplier: 2.0.into(), radius: 0.15.into() }
    }
}

impl ScriptTrait for HitBox {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        tick::start(self, ctx);
        let owner = victim_of(&ctx.scene.graph, ctx.handle);
        Conductor::of(ctx.scene).store_mut().get_mut::<HitBoxes>().all.push(Entry {
            part: ctx.handle,
            owner,
            stowed: None,
        });
        Ok(())
    }
}

/// Each hit box and its owner. They are not colliders, which a crowd could not afford.
#[derive(Default)]
pub(crate) struct HitBoxes {
    all: Vec<Entry>,
    /// A ball round each, found at the tick's first query. A swarm of claws makes many.
    bounds: Vec<(Vec3, f32)>,
}

struct Entry {
    part: Handle<Node>,
    owner: Handle<Node>,
    stowed: Option<StowedHitBox>,
}

/// A hit box whose node is out of the graph. It keeps its place on a node that is still there.
#[derive(Clone, Copy)]
pub(crate) struct StowedHitBox {
    part: Handle<Node>,
    carrier: Handle<Node>,
    offset: Point3<f32>,
    radius: f32,
    multiplier: f32,
}

impl StowedHitBox {
    /// The hit box of a node that is nothing else.
    pub fn bare(node: &Node) -> Option<&HitBox> {
        node.try_get_script().filter(|_| node.script_count() == 1 && node.children().is_empty() && !node.is_collider())
    }

    pub fn all_under(graph: &Graph, carrier: Handle<Node>) -> Vec<Self> {
        let inverse = graph.world_matrix(carrier).try_inverse().unwrap_or_default();
        let stow = |(part, node)| {
            let (radius, multiplier) = Self::bare(node).map(|it| (*it.radius, *it.multiplier))?;
            let offset = inverse.transform_point(&graph.world_position(part).into());
            Some(Self { part, carrier, offset, radius, multiplier })
        };
        graph.traverse_iter(carrier).filter_map(stow).collect()
    }
}

impl Entry {
    fn node(&self) -> Handle<Node> {
        self.stowed.map_or(self.part, |it| it.carrier)
    }

    fn bound(&self, node: &Node) -> (Vec3, f32) {
        match self.stowed {
            Some(it) => (node.global_transform().transform_point(&it.offset).coords, SLACK + it.radius),
            None => (node.global_position(), SLACK + node.try_get_script().map_or(0.0, |it: &HitBox| *it.radius)),
        }
    }

    fn ball(&self, graph: &Graph) -> Option<Ball> {
        let (part, owner) = (self.node(), self.owner);
        let (centre, radius, multiplier) = match self.stowed {
            Some(it) => (graph.world_matrix(part).transform_point(&it.offset).coords, it.radius, it.multiplier),
            None => graph.script(part).map(|it: &HitBox| (graph.world_position(part), *it.radius, *it.multiplier))?,
        };
        (radius > 0.0).then_some(Ball { part, owner, centre, radius, multiplier })
    }
}

/// A hit box where its bone has it. This is the one place where play reads what animation has posed.
pub(super) struct Ball {
    pub part: Handle<Node>,
    pub owner: Handle<Node>,
    pub centre: Vec3,
    pub radius: f32,
    pub multiplier: f32,
}

impl SceneState for HitBoxes {
    const SYSTEMS: &'static [System] = &[(Stage::Prepare, |tick| tick.store.get_mut::<Self>().bounds.clear())];

    /// The engine warns of each message that has no subscriber at all.
    fn update(&mut self, ctx: &mut ScriptContext) {
        ctx.message_dispatcher.subscribe_to::<Damage>(ctx.handle);
    }
}

impl HitBoxes {
    pub fn stow(&mut self, stowed: StowedHitBox) {
        self.all.iter_mut().filter(|entry| entry.part == stowed.part).for_each(|entry| entry.stowed = Some(stowed));
    }

    pub fn unstow(&mut self, carrier: Handle<Node>) {
        self.all.iter_mut().for_each(|entry| _ = entry.stowed.take_if(|it| it.carrier == carrier));
    }

    /// Those of living owners that may be within `radius` of the line between two points.
    pub(super) fn near<'a>(
        &'a mut self,
        graph: &'a Graph,
        from: Vec3,
        to: Vec3,
        radius: f32,
    ) -> impl Iterator<Item = Ball> + 'a {
        if self.bounds.len() != self.all.len() {
            self.all.retain(|entry| graph.is_valid_handle(entry.node()) && graph.is_valid_handle(entry.owner));
            self.bounds = self.all.iter().map(|entry| entry.bound(&graph[entry.node()])).collect();
        }
        let per_length = 1.0 / (to - from).norm_squared().max(f32::EPSILON);
        let is_near = move |(centre, reach): (Vec3, f32)| {
            let nearest = from.lerp(&to, ((centre - from).dot(&(to - from)) * per_length).clamp(0.0, 1.0));
            (nearest - centre).norm_squared() <= (reach + radius).powi(2)
        };
        self.all.iter().zip(&self.bounds).filter(move |(_, bound)| is_near(**bound)).filter_map(|(entry, _)| {
            let owner = graph.try_get_node(entry.owner).ok().filter(|node| node.is_globally_enabled())?;
            owner.try_get_script().is_none_or(Stats::is_alive).then(|| entry.ball(graph))?
        })
    }
}

/// The nearest node with `Stats` at or above a part, or else the part's parent.
pub(super) fn victim_of(graph: &Graph, part: Handle<Node>) -> Handle<Node> {
    let body = || graph.try_get_node(part).map_or(Handle::NONE, |part| part.parent());
    graph.script_above::<Stats>(part).map_or_else(body, |(owner, _)| owner)
}
