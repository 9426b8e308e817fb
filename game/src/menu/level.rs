use crate::prelude::*;

/// An entry of the menu's level list.
#[derive(Visit, Reflect, Debug, Default, Clone, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c41a0")]
#[visit(optional)]
#[non_exhaustive]
pub struct Level {
    /// What the menu calls it, as a key or plain words.
    pub name: String,
    /// A few words shown under the name.
    pub description: String,
    /// Its file, such as data/scenes/range.rgs.
    pub scene: String,
}
