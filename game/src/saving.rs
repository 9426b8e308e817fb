//! Fyrox saves only the overridden fields of a prefab's instance, and restores the rest only while
//! the instance has as many scripts as the prefab. Adding a script to a rig in a scene would reset
//! all its other scripts to their defaults, so the kit's scripts save every field.

use fyrox::{
    core::visitor::{Visitor, VisitorFlags},
    script::ScriptTrait,
};

/// The engine's flags fit in this many bits. The earlier ones wait above them, as on a stack.
const FLAG_BITS: u32 = 2;

/// Name these as a script's `pre_visit_method` and `post_visit_method`.
pub(crate) trait SavedWhole {
    fn begin_whole(&mut self, visitor: &mut Visitor) {
        visitor.flags =
            VisitorFlags::from_bits_retain(visitor.flags.bits() << FLAG_BITS) | VisitorFlags::SERIALIZE_EVERYTHING;
    }

    fn end_whole(&mut self, visitor: &mut Visitor) {
        visitor.flags = VisitorFlags::from_bits_retain(visitor.flags.bits() >> FLAG_BITS);
    }
}

impl<T: ScriptTrait> SavedWhole for T {}
