//! What a script is given in its stage and before a frame. The store and the schedule are declared here too,
//! as they hold functions of a `Tick`, which holds them.

use super::{
    directory::{Directory, Newcomers},
    faults::Faults,
    packing::{SavedState, Unpacker},
    ranges::RangeWatch,
    sleep::Sleepers,
    stage::Stage,
    throttle::Throttle,
};
use crate::{prelude::*, state::Id};
use fyrox::{
    fxhash::FxHashMap,
    gui::UiContainer,
    scene::Scene,
    script::{Script, ScriptMessagePayload, ScriptMessageSender, ScriptTrait},
};
use std::{
    any::{Any, TypeId},
    cell::{OnceCell, RefCell},
    fmt::Display,
    sync::Arc,
    time::Duration,
};
use strum::EnumCount;

/// How the scene's ticks run.
#[derive(Default)]
pub(crate) struct Flow {
    pub is_paused: bool,
    /// The next scene is loading, and this one stands still.
    pub is_loading: bool,
    pub skips_presentation: bool,
    pub wants_to_quit: bool,
    /// A tick that has been played is being played again, and must do nothing twice.
    pub is_replaying: bool,
    pub faults: Faults,
    pub ranges: RangeWatch,
    pub sleepers: Sleepers,
    pub newcomers: Newcomers,
    /// The number of the tick that is running, and its seconds.
    pub number: u64,
    pub step: f32,
    pub(super) outbox: RefCell<Vec<Deferred>>,
    /// How many random numbers each node has drawn in each stage of this tick.
    pub(super) draws: FxHashMap<(Handle<Node>, Stage), u32>,
    /// What the last tick cost: all its stages, and the `Body` stage.
    pub costs: [Duration; 2],
}

/// Work in the outbox, and the node that left it there.
pub(super) type Deferred = (Handle<Node>, Box<dyn FnOnce(&mut Tick) + Send>);

/// One step of the game, as a script sees it in its stage.
#[non_exhaustive]
pub struct Tick<'a> {
    /// Seconds since this script last ran.
    pub dt: f32,
    /// The engine's own step, which is longer than `dt` after a hitch.
    pub physics_dt: f32,
    /// The node that the running script is on.
    pub node: Handle<Node>,
    pub scene: &'a mut Scene,
    pub store: &'a mut Store,
    pub interfaces: &'a mut UiContainer,
    pub messages: &'a ScriptMessageSender,
    /// The window's size in pixels. It is for show: simulation must not read it.
    pub screen: Vec2,
    /// The display's pixels to one of the user interface.
    pub display_scale: f32,
    pub(crate) stage: Stage,
    pub(crate) flow: &'a mut Flow,
    pub(super) schedule: &'a Schedule,
}

impl Tick<'_> {
    /// Another script on the same node.
    pub fn sibling<T: ScriptTrait>(&self) -> Option<&T> {
        self.scene.graph.script(self.node)
    }

    pub fn sibling_mut<T: ScriptTrait>(&mut self) -> Option<&mut T> {
        self.scene.graph.script_mut(self.node)
    }

    /// Tells the game's maker, once, what is wrong with a field and how to mend it.
    pub fn complain(&mut self, field: &str, cure: impl Display) {
        self.flow.faults.report(&self.scene.graph, self.node, field, cure);
    }

    pub fn is_paused(&self) -> bool {
        self.flow.is_paused
    }

    /// A pause holds physics, sound and every stage but `Input`, `Menu` and `Last`, and frees the cursor.
    /// Online it frees the cursor and leaves the player idle, and the game goes on.
    pub fn set_paused(&mut self, paused: bool) {
        if !self.is_replaying() {
            self.flow.is_paused = paused;
        }
    }

    /// The number of this tick, counted from 1 in each scene. A pause has none.
    pub fn number(&self) -> u64 {
        self.flow.number
    }

    /// The id of the node that the running script is on.
    pub fn id(&self) -> Id {
        Directory::id_of(&self.scene.graph, self.node)
    }

    /// Leaves work that acts on others in the outbox. It is done in `Stage::Outbox`, or from there on at the end of the
    /// stage, with `node` as it is now. A replay throws it away.
    pub fn defer(&self, work: impl FnOnce(&mut Tick) + Send + 'static) {
        if !self.flow.is_replaying {
            self.flow.outbox.borrow_mut().push((self.node, Box::new(work)));
        }
    }

    /// Whether a tick is being played again for one character. A script that uses `defer` need not ask.
    pub fn is_replaying(&self) -> bool {
        self.flow.is_replaying
    }

    /// Whether animation, the HUD, sounds and effects run.
    pub fn has_presentation(&self) -> bool {
        !self.flow.skips_presentation
    }

    /// Once this tick is over, no script of this node runs in a stage for up to so many seconds. They then get the
    /// whole time as their `dt`. It is how a crowd spares those that are far off. A character's rigid body may be
    /// static meanwhile.
    pub fn sleep(&mut self, seconds: f32) {
        if self.is_replaying() {
            return;
        }
        let throttle = Throttle::new(seconds.clamp(0.0, 60.0), self.flow.step, self.id());
        self.flow.sleepers.add(self.node, throttle, self.dt);
    }

    /// Whether this node has asked to sleep through the next step.
    pub(crate) fn sleeps_next(&self) -> bool {
        self.flow.sleepers.sleeps_through(self.node, self.flow.step)
    }

    /// Closes the game.
    pub fn quit(&mut self) {
        if !self.is_replaying() {
            self.flow.wants_to_quit = true;
        }
    }
}

/// One drawn frame, as a script sees it. What it does here must not change the next tick.
#[non_exhaustive]
pub struct Frame<'a> {
    /// How far the frame lies between the last two ticks, from 0 to 1.
    pub blend: f32,
    /// The time between those ticks.
    pub dt: f32,
    /// The node that the running script is on.
    pub node: Handle<Node>,
    pub graph: &'a mut Graph,
    pub store: &'a mut Store,
    /// The window's size in pixels.
    pub screen: Vec2,
    pub(super) moved: Vec<Handle<Node>>,
}

impl Frame<'_> {
    /// Has the renderer take up the new pose of a node and all under it. It would otherwise use the last tick's.
    pub fn refresh(&mut self, node: Handle<Node>) {
        self.moved.push(node);
    }
}

/// Work that belongs to a scene and to no node. It runs ahead of the scripts of its stage.
pub type System = (Stage, fn(&mut Tick));

/// Something that a scene has one of. It is made when a script first asks the [`Store`] for it.
pub trait SceneState: Any + Default + Send {
    const SYSTEMS: &'static [System] = &[];
    /// Give it a name, and `visit_saved`, to have it in saved games.
    const SAVED_AS: Option<&'static str> = None;

    /// Online, whether clients are sent what a saved game keeps of it, as that changes. Handles in it mean nothing there.
    const IS_SHARED: bool = false;

    /// Writes or reads what a saved game keeps of it.
    fn visit_saved(&mut self, _visitor: &mut Visitor) -> VisitResult {
        Ok(())
    }

    /// Called in each of the engine's updates, ahead of the scripts' `on_update`.
    fn update(&mut self, _ctx: &mut ScriptContext) {}

    /// Called with each message that `update` has subscribed the scene's root to.
    fn receive(&mut self, _message: &dyn ScriptMessagePayload) {}

    /// Called on a change of scene. Return true to go on in the new one.
    fn outlives_scene(&mut self) -> bool {
        false
    }

    /// Called when the scene is removed.
    fn close(&mut self, _interfaces: &mut UiContainer) {}
}

pub(super) trait AnyState: Any + Send {
    fn name(&self) -> &'static str;
    fn systems(&self) -> &'static [System];
    fn saved_as(&self) -> Option<&'static str>;
    fn is_shared(&self) -> bool;
    fn save(&mut self, visitor: &mut Visitor) -> VisitResult;
    fn on_update(&mut self, ctx: &mut ScriptContext);
    fn on_message(&mut self, message: &dyn ScriptMessagePayload);
    fn goes_on(&mut self) -> bool;
    fn on_close(&mut self, interfaces: &mut UiContainer);
}

/// A saved state that nobody has asked for yet. Only then is its type known.
pub(super) struct Unclaimed {
    pub(super) saved: SavedState,
    pub(super) unpacker: Unpacker,
    pub(super) read: OnceCell<Option<Box<dyn AnyState>>>,
}

/// A scene's shared state, by type.
#[derive(Default)]
pub struct Store {
    pub(super) states: Vec<(TypeId, Box<dyn AnyState>)>,
    pub(super) systems: Arc<[System]>,
    pub(super) unclaimed: Vec<Unclaimed>,
}

pub(super) struct Entry<F: ?Sized> {
    /// It is looked up as the tick begins.
    pub order: u64,
    pub node: Handle<Node>,
    pub index: usize,
    pub run: Box<F>,
}

pub(super) type TickFn = dyn Fn(&mut Script, &mut Tick) + Send;
type DrawFn = dyn Fn(&mut Script, &mut Frame) + Send;

#[derive(Default)]
pub(super) struct Schedule {
    pub stages: [Vec<Entry<TickFn>>; Stage::COUNT],
    pub drawing: Vec<Entry<DrawFn>>,
}
