//! A game's own modes, which are scripts beside the `PlayerMovement`.

use super::{AsMode, PlayerMovement};
use crate::{
    character::mode::Mode,
    prelude::*,
    tick::{self, borrow},
};
use fyrox::script::{Script, ScriptTrait};
use std::any::TypeId;

/// Call this from the `on_start` of a script that is a [`Mode`], on the same node as `PlayerMovement`.
pub fn add_mode<T: Mode + ScriptTrait>(script: &mut T, ctx: &mut ScriptContext) {
    tick::check_ranges(script, ctx);
    let Some(movement) = ctx.scene.graph.script_mut::<PlayerMovement>(ctx.handle) else {
        return Conductor::complain(
            ctx.scene,
            ctx.handle,
            script.name(),
            "a mode needs PlayerMovement on its node; add it",
        );
    };
    movement.mode_scripts.retain(|(known, _)| *known != TypeId::of::<T>());
    movement.mode_scripts.push((TypeId::of::<T>(), |script| script.cast_mut::<T>().map(|mode| mode as _)));
}

impl PlayerMovement {
    /// Takes the scripts that are modes off the node, each with its place there.
    pub(super) fn borrow_mode_scripts(&self, tick: &mut Tick) -> Vec<(usize, Script, AsMode)> {
        let graph = &mut tick.scene.graph;
        let lend = |&(_, as_mode): &(_, AsMode)| {
            let node = &mut graph[tick.node];
            let index = (0..node.script_count()).find(|index| node.script_mut(*index).and_then(as_mode).is_some())?;
            Some((index, borrow(graph, tick.node, index)?, as_mode))
        };
        self.mode_scripts.iter().filter_map(lend).collect()
    }
}
