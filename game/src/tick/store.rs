//! Making, carrying over and saving the state that a scene's scripts share.

use super::{
    context::{AnyState, SceneState, Store, System, Unclaimed},
    packing::{pack, SavedState, Unpacker},
};
use crate::prelude::*;
use fyrox::{core::log::Log, gui::UiContainer, script::ScriptMessagePayload};
use std::{
    any::{type_name, Any, TypeId},
    cell::OnceCell,
};

impl<T: SceneState> AnyState for T {
    fn name(&self) -> &'static str {
        type_name::<T>()
    }

    fn systems(&self) -> &'static [System] {
        T::SYSTEMS
    }

    fn saved_as(&self) -> Option<&'static str> {
        T::SAVED_AS
    }

    fn is_shared(&self) -> bool {
        T::IS_SHARED
    }

    fn save(&mut self, visitor: &mut Visitor) -> VisitResult {
        self.visit_saved(visitor)
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) {
        self.update(ctx);
    }

    fn on_message(&mut self, message: &dyn ScriptMessagePayload) {
        self.receive(message);
    }

    fn goes_on(&mut self) -> bool {
        self.outlives_scene()
    }

    fn on_close(&mut self, interfaces: &mut UiContainer) {
        self.close(interfaces);
    }
}

impl Unclaimed {
    fn read<T: SceneState>(&self) -> Option<&T> {
        let read = || {
            let mut state = T::default();
            let outcome = self.unpacker.unpack(&self.saved.bytes.0, |visitor| state.visit_saved(visitor));
            outcome.inspect_err(|error| Log::warn(format!("{} starts afresh: {error}", self.saved.name))).ok()?;
            (!self.saved.is_inherited || state.outlives_scene()).then(|| Box::new(state) as _)
        };
        let state = (T::SAVED_AS == Some(&self.saved.name)).then(|| self.read.get_or_init(read))?.as_ref()?;
        (&**state as &dyn Any).downcast_ref()
    }
}

impl Store {
    /// One copy of this stays in the processor's cache; a copy in each caller would not.
    #[inline(never)]
    fn index_of(&self, wanted: TypeId) -> Option<usize> {
        self.states.iter().position(|(id, _)| *id == wanted)
    }

    /// None until `get_mut` has made it.
    pub fn get<T: SceneState>(&self) -> Option<&T> {
        match self.index_of(TypeId::of::<T>()) {
            Some(index) => (&*self.states[index].1 as &dyn Any).downcast_ref(),
            None => self.unclaimed.iter().find_map(Unclaimed::read),
        }
    }

    pub fn get_mut<T: SceneState>(&mut self) -> &mut T {
        let index = self.index_of(TypeId::of::<T>()).unwrap_or_else(|| self.add::<T>());
        (&mut *self.states[index].1 as &mut dyn Any).downcast_mut().expect("it is filed under its own type")
    }

    #[cold]
    fn add<T: SceneState>(&mut self) -> usize {
        let saved = self
            .unclaimed
            .iter()
            .position(|it| it.read::<T>().is_some())
            .and_then(|at| self.unclaimed[at].read.take()?);
        self.unclaimed.retain(|it| T::SAVED_AS != Some(&it.saved.name));
        self.states.push((TypeId::of::<T>(), saved.unwrap_or_else(|| Box::<T>::default())));
        self.list_systems();
        self.states.len() - 1
    }

    /// Takes up a saved state now, so that its systems run.
    pub(crate) fn wake<T: SceneState>(&mut self) -> &mut Self {
        if self.get::<T>().is_some() {
            self.get_mut::<T>();
        }
        self
    }

    /// By name, as the order in which states are made differs in a game that was loaded.
    fn list_systems(&mut self) {
        let mut states: Vec<_> = self.states.iter().map(|(_, state)| state).collect();
        states.sort_by_key(|state| state.name());
        self.systems = states.into_iter().flat_map(|state| state.systems()).copied().collect();
    }

    /// Takes what outlives the scene before. A saved game has its own of whatever is saved.
    pub(super) fn take_over(&mut self, old: &mut Self, is_saved_game: bool) {
        for (id, state) in
            old.states.extract_if(.., |(_, it)| !(is_saved_game && it.saved_as().is_some()) && it.goes_on())
        {
            self.states.retain(|(own, _)| *own != id);
            self.unclaimed.retain(|it| state.saved_as() != Some(&it.saved.name));
            self.states.push((id, state));
        }
        for Unclaimed { saved, unpacker, .. } in old.unclaimed.iter().filter(|_| !is_saved_game) {
            let saved = SavedState { is_inherited: true, ..saved.clone() };
            self.unclaimed.retain(|it| !it.saved.is_inherited || it.saved.name != saved.name);
            self.unclaimed.insert(0, Unclaimed { saved, unpacker: unpacker.clone(), read: OnceCell::new() });
        }
        self.list_systems();
    }

    pub(super) fn save(&mut self) -> Result<Vec<SavedState>, VisitError> {
        let mut all: Vec<_> = self.unclaimed.iter().map(|it| it.saved.clone()).collect();
        for (name, state) in self.states.iter_mut().filter_map(|(_, state)| Some((state.saved_as()?, state))) {
            all.push(SavedState {
                name: name.to_owned(),
                bytes: pack(|visitor| state.save(visitor))?,
                is_inherited: false,
            });
        }
        Ok(all)
    }

    /// Those that clients are sent.
    pub(crate) fn save_shared(&mut self) -> Vec<SavedState> {
        let save = |(_, state): &mut (_, Box<dyn AnyState>)| {
            let name = state.saved_as().filter(|_| state.is_shared())?.to_owned();
            Some(SavedState { name, bytes: pack(|visitor| state.save(visitor)).ok()?, is_inherited: false })
        };
        self.states.iter_mut().filter_map(save).collect()
    }

    /// Takes up one that the server has sent.
    pub(crate) fn load_shared(&mut self, saved: SavedState, unpacker: &Unpacker) {
        const MAX_UNCLAIMED: usize = 256;
        match self.states.iter_mut().find(|(_, state)| state.saved_as() == Some(&saved.name)) {
            Some((_, state)) if state.is_shared() => _ = unpacker.unpack(&saved.bytes.0, |visitor| state.save(visitor)),
            None if self.unclaimed.len() < MAX_UNCLAIMED => {
                self.unclaimed.retain(|it| it.saved.name != saved.name);
                self.unclaimed.push(Unclaimed { saved, unpacker: unpacker.clone(), read: OnceCell::new() });
            }
            _ => {}
        }
    }

    pub(super) fn load(&mut self, states: Vec<SavedState>, unpacker: &Unpacker) {
        let unclaimed = |saved| Unclaimed { saved, unpacker: unpacker.clone(), read: OnceCell::new() };
        self.unclaimed = states.into_iter().map(unclaimed).collect();
    }
}
