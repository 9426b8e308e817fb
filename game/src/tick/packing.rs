//! Values as bytes, through the engine's visitor.

use super::framing::is_well_framed;
use crate::platform::Sendable;
use fyrox::{
    asset::manager::ResourceManager,
    core::visitor::{prelude::*, BinaryBlob},
};
use serde::{de::DeserializeOwned, Deserialize, Serialize};
use std::sync::Arc;

/// Numbers that are visited as one field, where a plain `Vec` takes a region for each.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub(crate) struct Packed<T = u8>(pub Vec<T>);

/// In one piece, where serde would write a byte at a time.
impl Serialize for Packed {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

macro_rules! visit_packed {
    ($($number:ty),*) => {$(
        impl Visit for Packed<$number> {
            fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
                BinaryBlob { vec: &mut self.0 }.visit(name, visitor)
            }
        }
    )*};
}
visit_packed!(u8, u64);

/// Visits a value as one field of postcard's bytes. The engine takes quadratic time over a long list or map.
pub(crate) fn visit_as_bytes<T>(value: &mut T, name: &str, visitor: &mut Visitor) -> VisitResult
where
    T: Serialize + DeserializeOwned,
{
    let failed = |error: postcard::Error| VisitError::User(error.to_string());
    let mut bytes =
        Packed(if visitor.is_reading() { Vec::new() } else { postcard::to_stdvec(value).map_err(failed)? });
    bytes.visit(name, visitor)?;
    if visitor.is_reading() {
        *value = postcard::from_bytes(&bytes.0).map_err(failed)?;
    }
    Ok(())
}

/// Gives a value that has only serde's traits the engine's `Visit`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct AsBytes<T>(pub T);

impl<T: Serialize + DeserializeOwned> Visit for AsBytes<T> {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        visit_as_bytes(&mut self.0, name, visitor)
    }
}

/// As `visit_as_bytes`, for a value that saves before version 3 have as the engine writes it.
pub(crate) fn visit_list<T>(value: &mut T, name: &str, visitor: &mut Visitor) -> VisitResult
where
    T: Serialize + DeserializeOwned + Visit,
{
    if visitor.is_reading() && visitor.has_region(name) {
        return value.visit(name, visitor);
    }
    visit_as_bytes(value, name, visitor)
}

pub(crate) fn pack(write: impl FnOnce(&mut Visitor) -> VisitResult) -> Result<Packed, VisitError> {
    let mut visitor = Visitor::new();
    write(&mut visitor)?;
    visitor.save_binary_to_vec().map(Packed)
}

/// Gives a visitor what it needs to read resources, scripts and nodes.
#[derive(Clone)]
pub(crate) struct Unpacker(pub Arc<dyn Fn(&mut Visitor) + Send + Sync>);

impl Unpacker {
    /// One that reads resources, and no scripts or nodes.
    pub fn of_resources(resources: &ResourceManager) -> Self {
        let resources = Arc::new(Sendable(resources.clone()));
        Self(Arc::new(move |visitor| visitor.blackboard.register(Arc::new(resources.0.clone()))))
    }

    pub fn unpack(&self, bytes: &[u8], read: impl FnOnce(&mut Visitor) -> VisitResult) -> VisitResult {
        if !is_well_framed(bytes) {
            return Err(VisitError::User("it is cut short or damaged".to_owned()));
        }
        let mut visitor = Visitor::load_binary_from_memory(bytes)?;
        (self.0)(&mut visitor);
        read(&mut visitor)
    }
}

/// A state in a saved game.
#[derive(Clone, Default, PartialEq, Visit, Serialize, Deserialize)]
pub(crate) struct SavedState {
    pub(super) name: String,
    pub(super) bytes: Packed,
    /// It is from a scene before this one, and counts only if it outlives scenes.
    pub(super) is_inherited: bool,
}
