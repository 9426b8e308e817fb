//! What changes in play, in a form that can be saved, sent and compared: ids for nodes, and each script's state.

pub mod coarse;
mod declaration;
mod encoding;
mod former;
mod id;

pub use declaration::{decode, Field, Stateful};
pub use former::Former;
pub use id::Id;
#[doc(hidden)]
pub use serde;

pub(crate) use declaration::{decode_with, Codec};
pub(crate) use encoding::{Encoded, Floats, LARGEST};
pub(crate) use id::{fingerprint, Identity, Ids};
