//! How a script says what its state is.

use super::{
    encoding::{Encoded, Floats},
    id::Id,
};
use fyrox::{
    core::{pool::Handle, variable::InheritableVariable},
    scene::node::Node,
    script::{Script, ScriptTrait},
};
use serde::{de::DeserializeOwned, Serialize};
use std::fmt::Debug;

/// A script whose state is a plain type, apart from its settings. [`state!`](crate::state!) implements it.
///
/// Its key is the script's type UUID. Each `Handle` in it is taken for a node's, and travels as that node's [`Id`].
pub trait Stateful: ScriptTrait {
    type State: Clone + Debug + PartialEq + Serialize + DeserializeOwned;

    /// Raise it when the state's fields change, and read the older ones in `upgrade`.
    const VERSION: u32 = 1;

    fn state(&self) -> Self::State;

    fn set_state(&mut self, state: Self::State);

    /// Takes up a state of an older version, whose bytes [`decode`] reads. None leaves the script as it is.
    fn upgrade(&mut self, _version: u32, _bytes: &[u8]) -> Option<()> {
        None
    }
}

/// Reads a state's bytes as a type with the same fields in the same order, such as a tuple. None if they do not fit.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (state, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(state)
}

/// As `decode`, for a type that has since gained some fields at its end.
pub(crate) fn decode_with<T: DeserializeOwned>(bytes: &[u8], gained: &impl Serialize) -> Option<T> {
    decode(&postcard::to_extend(gained, bytes.to_vec()).ok()?)
}

/// A field of a script that holds a part of its state: a plain one, or an Inspector setting such as health.
pub trait Field<T> {
    fn read(&self) -> T;
    fn write(&mut self, value: T);
}

impl<T: Clone> Field<T> for T {
    fn read(&self) -> T {
        self.clone()
    }

    fn write(&mut self, value: T) {
        *self = value;
    }
}

impl<T: Clone + PartialEq> Field<T> for InheritableVariable<T> {
    fn read(&self) -> T {
        self.clone_inner()
    }

    /// Writing would mark it as edited, even with the value that it has.
    fn write(&mut self, value: T) {
        if **self != value {
            **self = value;
        }
    }
}

/// Declares which of a script's fields are its state, and so implements [`Stateful`](crate::state::Stateful).
///
/// ```text
/// state!(Grapple { hook: Handle<Node>, length: f32, fuel: f32 = tank.fuel });
/// state!(Grapple, version = 2, upgrade = Grapple::upgrade, { hook: Handle<Node>, length: f32 });
/// ```
#[macro_export]
macro_rules! state {
    ($script:ty { $($fields:tt)* }) => {
        $crate::state!($script, version = 1, upgrade = |_, _, _| None, { $($fields)* });
    };
    (
        $script:ty, version = $version:expr, upgrade = $upgrade:expr,
        { $($name:ident: $kind:ty $(= $($path:ident).+)?),* $(,)? }
    ) => {
        const _: () = {
            use $crate::state::{serde, Field, Stateful};

            #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
            #[serde(crate = "serde")]
            pub struct State {
                $($name: $kind,)*
            }

            impl Stateful for $script {
                type State = State;
                const VERSION: u32 = $version;

                fn state(&self) -> State {
                    State { $($name: Field::<$kind>::read(&$crate::state!(@field self, $name $(, $($path).+)?)),)* }
                }

                fn set_state(&mut self, state: State) {
                    $(Field::<$kind>::write(&mut $crate::state!(@field self, $name $(, $($path).+)?), state.$name);)*
                }

                fn upgrade(&mut self, version: u32, bytes: &[u8]) -> Option<()> {
                    let upgrade: fn(&mut Self, u32, &[u8]) -> Option<()> = $upgrade;
                    upgrade(self, version, bytes)
                }
            }
        };
    };
    (@field $script:ident, $name:ident) => {
        $script.$name
    };
    (@field $script:ident, $name:ident, $($path:ident).+) => {
        $script.$($path).+
    };
}

type IdOf<'a> = &'a dyn Fn(Handle<Node>) -> Id;

/// A [`Stateful`] type's functions, for a script whose type is not known.
#[derive(Clone, Copy)]
pub(crate) struct Codec {
    pub version: u32,
    /// With handles as they are, for a save, which gives them all back.
    pub to_bytes: fn(&Script) -> Option<Vec<u8>>,
    pub encode: fn(&Script, IdOf) -> Option<Encoded>,
    pub rough_checksum: fn(&Script, IdOf, u64) -> Option<u64>,
    /// Whether bytes with this scene's handles are a state that the engine can bear.
    pub is_sane: fn(&[u8]) -> bool,
    /// Takes a version and bytes with this scene's handles.
    pub apply: fn(&mut Script, u32, &[u8]) -> Option<()>,
    /// Such bytes as text, a line for each value.
    pub describe: fn(&[u8]) -> Option<String>,
}

impl Codec {
    pub fn of<T: Stateful>() -> Self {
        Self {
            version: T::VERSION,
            to_bytes: |script| {
                postcard::to_extend(&script.cast::<T>()?.state(), Vec::with_capacity(size_of::<T::State>())).ok()
            },
            encode: |script, id_of| Encoded::of(&script.cast::<T>()?.state(), id_of).ok(),
            rough_checksum: |script, id_of, seed| Encoded::rough_checksum(&script.cast::<T>()?.state(), id_of, seed),
            is_sane: |bytes| decode::<T::State>(bytes).and_then(|it| Floats::of(&it)).is_some_and(|it| it.are_sane()),
            apply: |script, version, bytes| {
                let script = script.cast_mut::<T>()?;
                if version != T::VERSION {
                    return script.upgrade(version, bytes);
                }
                script.set_state(decode(bytes)?);
                Some(())
            },
            describe: |bytes| decode::<T::State>(bytes).map(|state| format!("{state:#?}")),
        }
    }
}
