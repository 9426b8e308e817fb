//! What other machines are sent of a script, and how they show it.

use crate::{
    prelude::*,
    state::{decode, Encoded, Floats, Id, Stateful},
};
use fyrox::script::{Script, ScriptTrait};
use serde::de::DeserializeOwned;
use std::any::Any;

/// A script that shows other players less than its whole state, to spare bytes. It is worth it for one that a crowd has.
pub trait Replicated: ScriptTrait {
    /// Only the bytes that change are sent, so give it fields of a fixed size, such as those of [`crate::state::coarse`].
    type View: Serialize + DeserializeOwned + Send + 'static;

    /// `progress` is how far a node that sleeps is from its last move to its next, from 0 to 1.
    fn view(&self, graph: &Graph, progress: f32) -> Self::View;

    /// Called on a client in each tick, unless the client predicts this node.
    fn show(&mut self, tick: &mut Tick, views: Between<Self::View>);

    /// Called in place of `show` on the client that predicts this node, for what its state does not hold.
    fn adopt(&mut self, _view: &Self::View) {}
}

/// A moment between two things that the server has sent.
pub struct Between<'a, T: ?Sized> {
    pub before: &'a T,
    pub after: &'a T,
    /// From 0 to 1, and beyond 1 while nothing newer has come.
    pub share: f32,
    /// From the one to the other.
    pub seconds: f32,
}

impl<'a, T: ?Sized> Between<'a, T> {
    /// The one that is nearer in time.
    pub fn nearer(&self) -> &'a T {
        if self.share < 0.5 {
            self.before
        } else {
            self.after
        }
    }

    /// The same moment between two other things.
    pub fn with<'b, U: ?Sized>(&self, before: &'b U, after: &'b U) -> Between<'b, U> {
        Between { before, after, share: self.share, seconds: self.seconds }
    }
}

pub(crate) type AnyView = dyn Any + Send;
type Encode = fn(&Script, &Graph, f32, &dyn Fn(Handle<Node>) -> Id) -> Option<Encoded>;

/// A view's functions, for a script whose type is not known.
#[derive(Clone, Copy)]
pub(crate) struct ViewCodec {
    pub encode: Encode,
    /// Takes bytes with this scene's handles. None if they are damaged.
    pub decode: fn(Vec<u8>) -> Option<Box<AnyView>>,
    pub show: fn(&mut Script, &mut Tick, Between<AnyView>) -> Option<()>,
    pub adopt: fn(&mut Script, &AnyView) -> Option<()>,
}

impl ViewCodec {
    pub fn of<T: Replicated>() -> Self {
        Self {
            encode: |script, graph, progress, id_of| {
                Encoded::of(&script.cast::<T>()?.view(graph, progress), id_of).ok()
            },
            decode: |bytes| {
                let view: T::View = decode(&bytes)?;
                Floats::of(&view).filter(Floats::are_sane).map(|_| Box::new(view) as _)
            },
            show: |script, tick, views| {
                let views = views.with(views.before.downcast_ref()?, views.after.downcast_ref()?);
                script.cast_mut::<T>().map(|script| script.show(tick, views))
            },
            adopt: |script, view| {
                let view = view.downcast_ref()?;
                script.cast_mut::<T>().map(|script| script.adopt(view))
            },
        }
    }

    /// The view is the whole state, whose numbers are blended.
    pub fn of_state<T: Stateful>() -> Self {
        Self {
            encode: |script, _, _, id_of| Encoded::of(&script.cast::<T>()?.state(), id_of).ok(),
            decode: |bytes| Some(Box::new(Floats::of(&decode::<T::State>(&bytes)?).filter(Floats::are_sane)?)),
            show: |script, _, views| {
                let (before, after) = (views.before.downcast_ref::<Floats>()?, views.after.downcast_ref()?);
                let state = decode(&before.toward(after, views.share.min(1.0)))?;
                script.cast_mut::<T>().map(|script| script.set_state(state))
            },
            adopt: |_, _| None,
        }
    }
}
