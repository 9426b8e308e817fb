//! Values as bytes, through the engine's visitor.

use fyrox::core::visitor::{prelude::*, BinaryBlob};
use std::sync::Arc;

/// Numbers that are visited as one field, where a plain `Vec` takes a region for each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Packed<T = u8>(pub Vec<T>);

macro_rules! visit_packed {
    ($($number:ty),*) => {$(
        impl Visit for Packed<$number> {
            fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
                BinaryBlob { vec: &mut self.0 }.visit(name, visitor)
            }
        }
    )*};
}
visit_packed!(u8, u64, f32);

pub(crate) fn pack(write: impl FnOnce(&mut Visitor) -> VisitResult) -> Result<Packed, VisitError> {
    let mut visitor = Visitor::new();
    write(&mut visitor)?;
    visitor.save_binary_to_vec().map(Packed)
}

/// Gives a visitor what it needs to read resources, scripts and nodes.
#[derive(Clone)]
pub(crate) struct Unpacker(pub Arc<dyn Fn(&mut Visitor) + Send + Sync>);

impl Unpacker {
    pub fn unpack(&self, bytes: &[u8], read: impl FnOnce(&mut Visitor) -> VisitResult) -> VisitResult {
        let mut visitor = Visitor::load_binary_from_memory(bytes)?;
        (self.0)(&mut visitor);
        read(&mut visitor)
    }
}

/// A state in a saved game.
#[derive(Clone, Default, Visit)]
pub(crate) struct SavedState {
    pub(super) name: String,
    pub(super) bytes: Packed,
    /// It is from a scene before this one, and counts only if it outlives scenes.
    pub(super) is_inherited: bool,
}
