use super::{
    flipbook::{surfaces, Flipbook},
    parking::{Parked, Summary},
    renderer::{CrowdRenderer, Figure},
};
use crate::{
    animation::CharacterAnimator,
    character::{CharacterBody, PlayerMovement},
    character::{LevelOfDetail, Ranking},
    combat::{is_alive, HitBoxes, MeleeController, Stats},
    input::Action,
    prelude::*,
    support::nodes::leave_out_of_saves,
    tick::{Directory, Side, Store},
};
use fyrox::fxhash::{hash64, FxHashMap};

/// A hot reload would lose the models that are out of the graph.
const IS_POSSIBLE: bool = !cfg!(feature = "dylib-engine");
/// It gives up its model this many times as far off as it takes it back, so that it does not flicker.
const HYSTERESIS: f32 = 1.15;
/// It keeps its model for this many seconds after it was hurt, or did anything but stand and walk.
const LINGER: f32 = 0.7;
/// No more than this many give up their models in one tick.
const MAX_PER_TICK: u32 = 24;

/// In a crowd, takes this character's model out of the scene while it only stands or walks far off, and draws it from
/// poses that all of its kind share. Its bones' handles are not valid meanwhile; nodes with scripts stay, but for blades
/// and hit boxes. It can still be hit in those.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4216")]
#[visit(optional)]
pub struct Impostor {
    /// So many of a crowd, the nearest, keep their skeletons. Where characters differ in this, the last to move counts.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 5.0)]
    pub nearest: Setting<u32>,
    #[visit(skip)]
    #[reflect(hidden)]
    memory: Runtime<Memory>,
}

impl Default for Impostor {
    fn default() -> Self {
        Self { nearest: 40.into(), memory: Default::default() }
    }
}

#[derive(Default)]
struct Memory {
    /// Which flipbook is its model's.
    model: Option<u64>,
    is_parked: bool,
    phase: f32,
    wounds: u32,
    /// On a server, a fingerprint of the nodes of its model when it was last about to give that up.
    parts: u64,
    busy_for: f32,
}

#[derive(Default)]
struct Crowd {
    ranking: Ranking,
    nearest: usize,
    flipbooks: FxHashMap<u64, Flipbook>,
    /// By the visual that each came from.
    parked: FxHashMap<Handle<Node>, Parked>,
    renderer: Handle<Node>,
    /// What this tick has done so far.
    has_added_page: bool,
    newly_parked: u32,
    ticks: u32,
}

fn figures<'a>(graph: &'a mut Graph, renderer: &mut Handle<Node>) -> &'a mut FxHashMap<Handle<Node>, Figure> {
    if !graph.is_valid_handle(*renderer) {
        // A hot reload forgets its handle, and leaves it showing the crowd as that was.
        if let Some((left, _)) = graph.find_from_root(&mut |node| node.cast::<CrowdRenderer>().is_some()) {
            graph.remove_node(left);
        }
        *renderer = graph.add_node(Node::new(CrowdRenderer::default()));
        graph[*renderer].set_name("Crowd");
        leave_out_of_saves(&mut graph[*renderer]);
    }
    &mut graph[*renderer].cast_mut::<CrowdRenderer>().expect("it was made as one").figures
}

impl SceneState for Crowd {
    const SYSTEMS: &'static [System] = &[(Stage::Animation, |tick| {
        let (graph, crowd) = (&mut tick.scene.graph, tick.store.get_mut::<Self>());
        crowd.ranking.update(graph, crowd.nearest);
        (crowd.has_added_page, crowd.newly_parked, crowd.ticks) = (false, 0, (crowd.ticks + 1) % 60);
        if crowd.ticks == 0 {
            for (visual, parked) in
                crowd.parked.extract_if(|visual, _| !graph.is_valid_handle(*visual)).collect::<Vec<_>>()
            {
                parked.discard(graph);
                figures(graph, &mut crowd.renderer).remove(&visual);
            }
        }
    })];
}

fn put_model_back(graph: &mut Graph, store: &mut Store, character: Handle<Node>, visual: Handle<Node>) {
    let crowd = store.get_mut::<Crowd>();
    if let Some(parked) = crowd.parked.remove(&visual) {
        parked.put_back(graph);
    }
    figures(graph, &mut crowd.renderer).remove(&visual);
    if let Some(animator) = graph.script_mut::<CharacterAnimator>(character) {
        animator.set_resting(false);
    }
    store.get_mut::<HitBoxes>().set_stowed(graph, character, false);
}

/// Nodes that are out of the graph, parents first.
pub(crate) type ParkedNodes<'a, 'b> = &'a mut dyn Iterator<Item = (&'b mut Node, Summary)>;

/// Calls `look` with every model back in the graph, but for those whose nodes it can be given where they are.
pub(crate) fn with_whole_crowd<T>(scene: &mut Scene, look: impl FnOnce(&mut Graph, ParkedNodes) -> T) -> T {
    let store = Conductor::of(scene).store_mut();
    let mut all = if store.get::<Crowd>().is_some() {
        std::mem::take(&mut store.get_mut::<Crowd>().parked)
    } else {
        Default::default()
    };
    let graph = &mut scene.graph;
    let present: Vec<_> = all.extract_if(|visual, it| graph.is_valid_handle(*visual) && !it.has_summaries()).collect();
    let homes: Vec<_> = present.iter().map(|(visual, parked)| (*visual, parked.machine)).collect();
    for (_, parked) in present {
        parked.put_back(graph);
    }
    // The model of one that is gone stays a moment longer.
    let staying: Vec<_> = all.iter_mut().filter(|(visual, _)| graph.is_valid_handle(**visual)).collect();
    let seen = look(graph, &mut staying.into_iter().flat_map(|(_, parked)| parked.nodes()));
    all.extend(homes.into_iter().map(|(visual, machine)| (visual, Parked::take(graph, visual, machine))));
    if !all.is_empty() {
        Conductor::of(scene).store_mut().get_mut::<Crowd>().parked = all;
    }
    seen
}

impl Impostor {
    /// Whether its model is out of the scene now.
    pub fn is_standing_in(&self) -> bool {
        self.memory.is_parked
    }

    fn note_business(&mut self, tick: &Tick) {
        let (stats, memory) = (tick.sibling::<Stats>(), &mut *self.memory);
        let wounds = stats.map_or(0, Stats::wounds);
        let is_busy = std::mem::replace(&mut memory.wounds, wounds) != wounds
            || !is_alive(&tick.scene.graph, tick.node)
            || tick.sibling().is_some_and(|melee: &MeleeController| melee.swing().is_some())
            || tick.sibling().is_none_or(|it: &PlayerMovement| !matches!(it.mode(), "walk" | "fall"))
            || tick.sibling().is_none_or(CharacterAnimator::has_clip_to_play);
        memory.busy_for = if is_busy { LINGER } else { memory.busy_for - tick.dt };
    }

    /// Does what it can toward giving up its model.
    fn park(&mut self, tick: &mut Tick, visual: Handle<Node>, height: f32) -> Option<()> {
        if tick.side() == Side::Server {
            // What it has just been given must stay until clients have been told of it.
            let parts = tick.scene.graph.traverse_handle_iter(visual).map(|it| hash64(&it)).fold(0, u64::wrapping_add);
            if std::mem::replace(&mut self.memory.parts, parts) != parts {
                self.memory.busy_for = LINGER;
                return None;
            }
        }
        let (graph, crowd, character) = (&mut tick.scene.graph, tick.store.get_mut::<Crowd>(), tick.node);
        let keys = || surfaces(graph, visual).map(|(_, surface)| surface.data_ref().key()).collect::<Vec<_>>();
        let flipbook = crowd.flipbooks.entry(*self.memory.model.get_or_insert_with(|| hash64(&keys()))).or_default();
        if !flipbook.is_whole() {
            return (!std::mem::replace(&mut crowd.has_added_page, true))
                .then(|| flipbook.add_page(graph, character, visual))?;
        }
        crowd.newly_parked = Some(crowd.newly_parked + 1).filter(|count| *count <= MAX_PER_TICK)?;
        let materials = surfaces(graph, visual).map(|(_, surface)| surface.material().clone()).collect();
        let figure = Figure { page: flipbook.turn(0.0, &mut self.memory.phase, 0.0)?, materials, height };
        figures(graph, &mut crowd.renderer).insert(visual, figure);
        let machine = *graph.script::<CharacterAnimator>(character)?.machine;
        tick.store.get_mut::<HitBoxes>().set_stowed(graph, character, true);
        // A blade that was given in play keeps its id only as a part of its character.
        for part in graph.traverse_handle_iter(visual).collect::<Vec<_>>() {
            Directory::of(graph).ids.tie(part, character);
        }
        let parked = Parked::take(graph, visual, machine);
        tick.store.get_mut::<Crowd>().parked.insert(visual, parked);
        self.memory.is_parked = true;
        graph.script_mut::<CharacterAnimator>(character).map(|animator| animator.set_resting(true))
    }

    fn unpark(&mut self, tick: &mut Tick, visual: Handle<Node>) {
        put_model_back(&mut tick.scene.graph, tick.store, tick.node, visual);
        self.memory.is_parked = false;
    }

    /// Gives the character that a node is a part of its model back for a while, if that is out of the scene.
    pub(crate) fn make_whole(scene: &mut Scene, part: Handle<Node>) -> Option<()> {
        let graph = &mut scene.graph;
        let start = if graph.is_valid_handle(part) { part } else { Directory::of(graph).ids.top(part)? };
        let character = Self::standing_in_for(graph, start)?;
        let visual = *graph.script::<CharacterBody>(character)?.visual;
        let memory = &mut *graph.script_mut::<Self>(character)?.memory;
        (memory.is_parked, memory.busy_for) = (false, LINGER);
        let mut store = std::mem::take(Conductor::of(scene).store_mut());
        put_model_back(&mut scene.graph, &mut store, character, visual);
        *Conductor::of(scene).store_mut() = store;
        Some(())
    }

    /// The character at or above a node whose model is out of the scene.
    pub(crate) fn standing_in_for(graph: &Graph, node: Handle<Node>) -> Option<Handle<Node>> {
        graph.lineage(node).find(|(_, node)| node.try_get_script().is_some_and(Self::is_standing_in)).map(|it| it.0)
    }

    /// One that attacks or guards has its blade back in time for the blow.
    fn arm(&mut self, tick: &mut Tick) {
        let attacks = tick.sibling().is_some_and(|it: &PlayerMovement| {
            [Action::Fire, Action::Aim].into_iter().any(|action| it.intent().buttons.has(action))
        });
        if let Some(visual) = tick.sibling().filter(|_| attacks).map(|body: &CharacterBody| *body.visual) {
            self.memory.busy_for = LINGER + tick.dt;
            self.unpark(tick, visual);
        }
    }
}

impl Staged for Impostor {
    const STAGE: Stage = Stage::Animation;

    fn begin(&mut self, scene: &mut Scene, node: Handle<Node>) {
        if let Some(animator) = scene.graph.script_mut::<CharacterAnimator>(node) {
            animator.join_crowd();
        }
        self.memory.phase = (node.index() as f32 * 0.618).fract();
    }

    fn tick(&mut self, tick: &mut Tick) {
        let Some(body) = tick.sibling::<CharacterBody>().filter(|body| tick.scene.graph.is_valid_handle(*body.visual))
        else {
            return tick.complain(
                "Impostor",
                "it has no model to stand in for; add a CharacterBody with a visual to this node",
            );
        };
        let (visual, height, speed, detail) =
            (*body.visual, *body.height, body.own_velocity().norm(), LevelOfDetail::on_screen(tick));
        self.note_business(tick);
        let (crowd, was_parked) = (tick.store.get_mut::<Crowd>(), self.memory.is_parked);
        crowd.nearest = *self.nearest as usize;
        crowd.ranking.note(tick.node, detail);
        let is_far =
            crowd.ranking.cut.is_some_and(|cut| detail.rank() > cut * if was_parked { 1.0 } else { HYSTERESIS });
        match (IS_POSSIBLE && is_far && self.memory.busy_for <= 0.0, was_parked) {
            (true, false) => _ = self.park(tick, visual, height),
            (false, true) => self.unpark(tick, visual),
            _ => {}
        }
        let (graph, crowd) = (&mut tick.scene.graph, tick.store.get_mut::<Crowd>());
        let flipbook =
            self.memory.model.filter(|_| self.memory.is_parked).and_then(|model| crowd.flipbooks.get(&model));
        if let Some(page) = flipbook.and_then(|flipbook| flipbook.turn(speed, &mut self.memory.phase, tick.dt)) {
            if let Some(figure) = figures(graph, &mut crowd.renderer).get_mut(&visual) {
                figure.page = page.clone();
            }
        }
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        if self.memory.is_parked {
            run_in_stage(ctx, Stage::Loadout, Self::arm);
        }
    }
}

staged_script!(Impostor);
