//! A test's own code, in a stage of the tick.

use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder},
    script::{ScriptContext, ScriptTrait},
};
use std::sync::{Arc, Mutex};
use surefoot::tick::{run_in_stage, Stage, Tick};

type Work = Arc<Mutex<dyn FnMut(&mut Tick) + Send>>;

#[derive(Visit, Reflect, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d1f6a3e-52b8-4c0e-9c53-7be1a2f40916")]
pub struct Hook {
    #[visit(skip)]
    #[reflect(hidden)]
    work: (Stage, Work),
}

impl Hook {
    pub fn new(stage: Stage, work: impl FnMut(&mut Tick) + Send + 'static) -> Self {
        Self { work: (stage, Arc::new(Mutex::new(work))) }
    }
}

impl std::fmt::Debug for Hook {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Hook")
    }
}

impl ScriptTrait for Hook {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        run_in_stage(ctx, self.work.0, |hook: &mut Self, tick| (hook.work.1.lock().unwrap())(tick));
        Ok(())
    }
}

pub fn add_hook(graph: &mut Graph, stage: Stage, work: impl FnMut(&mut Tick) + Send + 'static) -> Handle<Node> {
    PivotBuilder::new(BaseBuilder::new().with_name("Hook").with_script(Hook::new(stage, work))).build(graph).to_base()
}

/// What a hook leaves for its test.
pub struct Notes<T>(Arc<Mutex<Vec<T>>>);

impl<T> Default for Notes<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T> Notes<T> {
    /// Another way to the same notes.
    pub fn share(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn add(&self, note: T) {
        self.0.lock().unwrap().push(note);
    }

    pub fn take(&self) -> Vec<T> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}
