use super::stats::{is_living, Stats};
use crate::{prelude::*, tick};
use fyrox::{plugin::error::GameResult, script::ScriptTrait};

/// A node moves less than this many metres from where the engine last had it.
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
        tick::check_ranges(self, ctx);
        let (part, owner) = (ctx.handle, victim_of(&ctx.scene.graph, ctx.handle));
        let (radius, multiplier, offset) = (*self.radius, *self.multiplier, Vec3::zeros());
        let entry = Entry {
            part,
            owner,
            radius,
            multiplier,
            mount: None,
            offset,
            is_new: true,
            bounds: None,
            is_gone: false,
            is_stowed: false,
        };
        let boxes = Conductor::of(ctx.scene).store_mut().get_mut::<HitBoxes>();
        boxes.all.push(entry);
        boxes.has_new = true;
        Ok(())
    }
}

/// The bone that a hit box is on.
#[derive(Clone, Copy)]
pub(crate) struct Mount {
    pub character: Handle<Node>,
    /// Its number for `locate`, and its node.
    pub bone: usize,
    pub node: Handle<Node>,
    /// No pose takes it farther than this from a point half as high above the character.
    pub reach: f32,
    /// Takes a character, a bone and a point in that bone's space to the world, by the simulation's pose.
    pub locate: fn(&Graph, Handle<Node>, usize, Vec3) -> Option<Vec3>,
}

struct Entry {
    part: Handle<Node>,
    owner: Handle<Node>,
    /// As they were when its node was last in the graph.
    radius: f32,
    multiplier: f32,
    mount: Option<Mount>,
    /// In the bone's space.
    offset: Vec3,
    is_new: bool,
    /// A ball round it, once a query has asked in this tick. A swarm of claws makes many.
    bounds: Option<(Vec3, f32)>,
    is_gone: bool,
    /// Whether an `Impostor` has its bone out of the graph.
    is_stowed: bool,
}

/// Each hit box and its owner. They are not colliders, which a crowd could not afford.
#[derive(Default)]
pub(crate) struct HitBoxes {
    all: Vec<Entry>,
    has_new: bool,
    /// How far an owner may be from where the engine has it, while a query looks into the past.
    pub slack: f32,
}

/// Whether a node is a hit box and nothing else.
pub(crate) fn is_bare_hit_box(node: &Node) -> bool {
    node.has_script::<HitBox>() && node.script_count() == 1 && node.children().is_empty() && !node.is_collider()
}

impl Entry {
    /// Reads its node again, as a script may have changed that.
    fn refresh(&mut self, graph: &Graph) {
        if let Some(hit_box) = graph.script::<HitBox>(self.part) {
            (self.radius, self.multiplier) = (*hit_box.radius, *hit_box.multiplier);
        }
        if let Some(mount) = self.mount.filter(|_| !self.is_stowed) {
            let below = graph.lineage(self.part).take_while(|(node, _)| *node != mount.node);
            self.offset =
                below.fold(Vec3::zeros(), |point, (_, it)| (it.local_transform().matrix() * point.push(1.0)).xyz());
        }
    }

    fn bound(&self, graph: &Graph) -> Option<(Vec3, f32)> {
        let Some(mount) = self.mount else {
            let node = graph.try_get_node(self.part).ok()?;
            return Some((node.global_position(), SLACK + *node.try_get_script::<HitBox>()?.radius));
        };
        let node =
            graph.try_get_node(mount.character).ok().filter(|_| self.is_stowed || graph.is_valid_handle(self.part))?;
        Some((node.global_position() + node.up_vector().normalize() * mount.reach / 2.0, mount.reach + self.radius))
    }

    fn ball(&mut self, graph: &Graph) -> Option<HitBall> {
        if !is_living(graph, self.owner) {
            return None;
        }
        self.refresh(graph);
        let Self { owner, radius, multiplier, .. } = *self;
        let (part, centre) = match self.mount.filter(|_| radius > 0.0) {
            Some(Mount { character, bone, locate, .. }) => {
                (if self.is_stowed { character } else { self.part }, locate(graph, character, bone, self.offset)?)
            }
            None => (self.part, graph.world_position(self.part)),
        };
        (radius > 0.0).then_some(HitBall { part, owner, centre, radius, multiplier })
    }
}

/// Where a hit box is in this tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HitBall {
    /// Its node, or its character while an `Impostor` has that node out of the scene.
    pub part: Handle<Node>,
    pub owner: Handle<Node>,
    pub centre: Vec3,
    pub radius: f32,
    pub multiplier: f32,
}

impl SceneState for HitBoxes {
    const SYSTEMS: &'static [System] = &[(Stage::Prepare, |tick| {
        let all = &mut tick.store.get_mut::<Self>().all;
        all.retain(|entry| !entry.is_gone);
        for entry in all {
            entry.bounds = None;
        }
    })];
}

impl HitBoxes {
    /// Asks for the bone of each that has started since the last call.
    pub fn mount_new(&mut self, graph: &Graph, mount_of: impl Fn(Handle<Node>) -> Option<Mount>) {
        if std::mem::take(&mut self.has_new) {
            for entry in self.all.iter_mut().filter(|entry| entry.is_new) {
                (entry.mount, entry.is_new, entry.bounds) = (mount_of(entry.part), false, None);
                entry.refresh(graph);
            }
        }
    }

    /// Call it before a character's bones leave the graph, and after they are back.
    pub fn set_stowed(&mut self, graph: &Graph, character: Handle<Node>, is_stowed: bool) {
        for entry in self.all.iter_mut().filter(|entry| entry.mount.is_some_and(|it| it.character == character)) {
            entry.refresh(graph);
            entry.is_stowed = is_stowed && graph.is_valid_handle(entry.part);
        }
    }

    /// Those of living owners that may be within `radius` of the line between two points. Only the wanted are posed.
    pub(super) fn near<'a>(
        &'a mut self,
        graph: &'a Graph,
        from: Vec3,
        to: Vec3,
        radius: f32,
        is_wanted: impl Fn(Handle<Node>) -> bool + 'a,
    ) -> impl Iterator<Item = HitBall> + 'a {
        let radius = radius + self.slack;
        let per_length = 1.0 / (to - from).norm_squared().max(f32::EPSILON);
        let is_near = move |(centre, reach): (Vec3, f32)| {
            let nearest = from.lerp(&to, ((centre - from).dot(&(to - from)) * per_length).clamp(0.0, 1.0));
            (nearest - centre).norm_squared() <= (reach + radius).powi(2)
        };
        self.all.iter_mut().filter(move |entry| is_wanted(entry.owner)).filter_map(move |entry| {
            entry.bounds = entry.bounds.or_else(|| entry.bound(graph));
            entry.is_gone = entry.bounds.is_none();
            entry.bounds.filter(|bounds| is_near(*bounds)).and_then(|_| entry.ball(graph))
        })
    }

    fn of(&mut self, graph: &Graph, owner: Handle<Node>) -> Vec<HitBall> {
        let own = self.all.iter_mut().filter(|entry| entry.owner == owner && entry.bound(graph).is_some());
        own.filter_map(|entry| entry.ball(graph)).collect()
    }
}

impl Tick<'_> {
    /// Where a living node's hit boxes are, as a shot would find them now.
    pub fn hit_boxes(&mut self, owner: Handle<Node>) -> Vec<HitBall> {
        self.store.get_mut::<HitBoxes>().of(&self.scene.graph, owner)
    }
}

impl HitBox {
    /// As [`Tick::hit_boxes`], outside a stage.
    pub fn balls_of(scene: &mut Scene, owner: Handle<Node>) -> Vec<HitBall> {
        let mut boxes = std::mem::take(Conductor::of(scene).store_mut().get_mut::<HitBoxes>());
        let balls = boxes.of(&scene.graph, owner);
        *Conductor::of(scene).store_mut().get_mut() = boxes;
        balls
    }
}

/// The nearest node with `Stats` at or above a part, or else the part's parent.
pub(super) fn victim_of(graph: &Graph, part: Handle<Node>) -> Handle<Node> {
    let body = || graph.try_get_node(part).map_or(Handle::NONE, |part| part.parent());
    graph.script_above::<Stats>(part).map_or_else(body, |(owner, _)| owner)
}
