//! Catches scripts' errors, which the engine never reports without a window.

use crate::Result;
use fyrox::{
    core::{
        delegate_reflect, parking_lot::Mutex, reflect::prelude::*, uuid::Uuid, visitor::prelude::*, ComponentProvider,
    },
    engine::SerializationContext,
    event::Event,
    plugin::error::GameResult,
    script::{
        BaseScript, Script, ScriptContext, ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait,
    },
};
use std::{
    any::{Any, TypeId},
    fmt::Display,
    ops::{Deref, DerefMut},
    sync::Arc,
};
use surefoot::Conductor;

/// Holds the first failure of any of the game's own scripts that was loaded from a file after it was installed.
#[derive(Clone, Debug, Default)]
pub struct Watchdog(Arc<Mutex<Option<String>>>);

impl Watchdog {
    pub fn install(context: &SerializationContext) -> Self {
        let watchdog = Self::default();
        // The kit's own scripts return no errors, and a wrapper slows every search of a node's scripts.
        let kit = Conductor::default().assembly_name();
        for entry in context.script_constructors.map().values_mut().filter(|entry| entry.assembly_name != kit) {
            let (script, watchdog) = ((entry.constructor)(), watchdog.clone());
            entry.constructor =
                Box::new(move || Script::new(Watched { script: script.clone_box(), watchdog: watchdog.clone() }));
        }
        watchdog
    }

    pub fn check(&self) -> Result {
        self.0.lock().take().map_or(Ok(()), Err)
    }
}

/// A script that passes for the one inside it, downcasts included.
#[derive(Debug)]
struct Watched {
    script: Box<dyn ScriptTrait>,
    watchdog: Watchdog,
}

impl Watched {
    /// `delegate_reflect` calls this.
    fn into_any(self) -> Box<dyn Any> {
        self.script.into_any()
    }

    fn note<E: Display>(&self, stage: &str, result: Result<(), E>) -> Result<(), E> {
        result.inspect_err(|error| {
            let cause = error.to_string();
            let cause = cause.lines().next().unwrap_or_default();
            self.watchdog
                .0
                .lock()
                .get_or_insert_with(|| format!("{} failed in {stage}: {cause}", self.script.type_name()));
        })
    }
}

impl Clone for Watched {
    fn clone(&self) -> Self {
        Self { script: self.script.clone_box(), watchdog: self.watchdog.clone() }
    }
}

impl Deref for Watched {
    type Target = dyn ScriptTrait;

    fn deref(&self) -> &Self::Target {
        &*self.script
    }
}

impl DerefMut for Watched {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut *self.script
    }
}

impl Reflect for Watched {
    delegate_reflect!();
}

impl Visit for Watched {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let result = self.script.visit(name, visitor);
        self.note("loading", result)
    }
}

impl ComponentProvider for Watched {
    fn query_component_ref(&self, type_id: TypeId) -> Option<&dyn Any> {
        self.script.query_component_ref(type_id)
    }

    fn query_component_mut(&mut self, type_id: TypeId) -> Option<&mut dyn Any> {
        self.script.query_component_mut(type_id)
    }
}

impl BaseScript for Watched {
    fn clone_box(&self) -> Box<dyn ScriptTrait> {
        Box::new(self.clone())
    }

    fn as_any_ref(&self) -> &dyn Any {
        self.script.as_any_ref()
    }

    fn as_any_ref_mut(&mut self) -> &mut dyn Any {
        self.script.as_any_ref_mut()
    }

    fn id(&self) -> Uuid {
        self.script.id()
    }
}

macro_rules! watch {
    ($($method:ident($($argument:ident: $kind:ty),*);)*) => {$(
        fn $method(&mut self, $($argument: $kind),*) -> GameResult {
            let result = self.script.$method($($argument),*);
            self.note(stringify!($method), result)
        }
    )*};
}

impl ScriptTrait for Watched {
    watch! {
        on_init(ctx: &mut ScriptContext);
        on_start(ctx: &mut ScriptContext);
        on_deinit(ctx: &mut ScriptDeinitContext);
        on_os_event(event: &Event<()>, ctx: &mut ScriptContext);
        on_update(ctx: &mut ScriptContext);
        on_message(message: &mut dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext);
    }
}
