//! A client's shots and blows meet others where that client saw them.

use crate::prelude::*;
use fyrox::fxhash::FxHashMap;

/// All within a radius of the line between two points.
pub(crate) type Swath = (Vec3, Vec3, f32);

/// What puts characters back, on a server. That needs their clips, so a higher layer gives it.
#[derive(Default)]
pub(crate) struct Hindsight {
    /// How many ticks behind this one each client saw the others.
    pub lags: FxHashMap<Handle<Node>, f32>,
    /// Returns whether it has put any back, which `restore` then undoes.
    pub rewind: Option<fn(&mut Tick, Swath) -> bool>,
    pub restore: Option<fn(&mut Tick)>,
}

impl SceneState for Hindsight {}

impl Tick<'_> {
    /// Makes queries within `radius` of the line between two points. If the running script is part of a client's
    /// character, others are meanwhile where and as that client saw them. The kit's own queries do this by themselves.
    pub fn as_seen<R>(&mut self, from: Vec3, to: Vec3, radius: f32, query: impl FnOnce(&mut Self) -> R) -> R {
        let hooks = self.store.get().and_then(|it: &Hindsight| it.rewind.zip(it.restore));
        let restore = hooks.filter(|(rewind, _)| rewind(self, (from, to, radius))).map(|(_, restore)| restore);
        let result = query(self);
        if let Some(restore) = restore {
            restore(self);
        }
        result
    }
}
