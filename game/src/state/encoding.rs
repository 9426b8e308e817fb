//! A state as bytes that mean the same on another machine: postcard's, with each handle taken out and its id kept.

use super::id::{fingerprint, Id};
use fyrox::{core::pool::Handle, scene::node::Node};
use postcard::{ser_flavors::Flavor, Error, Result};
use serde::{ser, Deserialize, Serialize};

/// A rough checksum tells numbers apart to one part in so many: 4 mm, for a length.
const STEPS_A_UNIT: f32 = 256.0;
/// No number in play is larger, but for one that stands for no limit.
pub(crate) const LARGEST: f32 = 1e9;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Encoded {
    bytes: Vec<u8>,
    /// Where in the bytes a handle belongs, and its node.
    nodes: Vec<(u32, Id)>,
}

impl Encoded {
    pub fn of(state: &impl Serialize, id_of: &dyn Fn(Handle<Node>) -> Id) -> Result<Self> {
        let writer = Writer::write(state, Some(id_of), None)?;
        Ok(Self { bytes: writer.inner.output.0, nodes: writer.nodes })
    }

    /// A checksum that two states nearly always share if their numbers differ only by rounding.
    pub fn rough_checksum(state: &impl Serialize, id_of: &dyn Fn(Handle<Node>) -> Id, seed: u64) -> Option<u64> {
        let Writer { inner, nodes, floats, .. } =
            Writer::write(state, Some(id_of), Some(Vec::with_capacity(96))).ok()?;
        let mut bytes = inner.output.0;
        for at in floats? {
            let steps = (float_at(&bytes, at) * STEPS_A_UNIT).round() as i32;
            bytes[at..at + 4].copy_from_slice(&steps.to_le_bytes());
        }
        Some(nodes.iter().fold(fingerprint(seed, &bytes), |sum, (_, id)| fingerprint(sum, &id.to_bits().to_le_bytes())))
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> + '_ {
        self.nodes.iter().map(|(_, id)| *id)
    }

    /// Plain postcard, with this scene's handles. None if it is damaged.
    pub fn with_handles(&self, node_of: impl Fn(Id) -> Handle<Node>) -> Option<Vec<u8>> {
        let (mut bytes, mut done) = (Vec::with_capacity(self.bytes.len() + 4 * self.nodes.len()), 0);
        for &(at, id) in &self.nodes {
            bytes.extend_from_slice(self.bytes.get(done..at as usize)?);
            bytes = postcard::to_extend(&node_of(id), bytes).ok()?;
            done = at as usize;
        }
        bytes.extend_from_slice(&self.bytes[done..]);
        Some(bytes)
    }
}

fn float_at(bytes: &[u8], at: usize) -> f32 {
    f32::from_le_bytes([0, 1, 2, 3].map(|index| bytes[at + index]))
}

/// A value's plain postcard, and where each `f32` lies in that.
pub(crate) struct Floats {
    bytes: Vec<u8>,
    places: Vec<usize>,
}

impl Floats {
    pub fn of(value: &impl Serialize) -> Option<Self> {
        let writer = Writer::write(value, None, Some(Vec::new())).ok()?;
        Some(Self { bytes: writer.inner.output.0, places: writer.floats? })
    }

    /// Whether the engine's arithmetic can bear them.
    pub fn are_sane(&self) -> bool {
        self.places.iter().map(|at| float_at(&self.bytes, *at).abs()).all(|size| size <= LARGEST || size == f32::MAX)
    }

    /// The bytes of a value part of the way to another. If more than their numbers differs, it is the nearer one.
    pub fn toward(&self, other: &Self, share: f32) -> Vec<u8> {
        let nearer = if share < 0.5 { self } else { other };
        let mut bytes = nearer.bytes.clone();
        if self.places == other.places && share > 0.0 && share < 1.0 {
            for &at in &self.places {
                let (from, to) = (float_at(&self.bytes, at), float_at(&other.bytes, at));
                bytes[at..at + 4].copy_from_slice(&(from + (to - from) * share).to_le_bytes());
            }
        }
        bytes
    }
}

struct Bytes(Vec<u8>);

impl Flavor for Bytes {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> Result<()> {
        self.0.push(byte);
        Ok(())
    }

    fn try_extend(&mut self, bytes: &[u8]) -> Result<()> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    fn finalize(self) -> Result<()> {
        Ok(())
    }
}

/// Postcard's serializer, but for the engine's `Handle`. So a handle in a state needs no attribute that could be forgotten.
struct Writer<'a> {
    inner: postcard::Serializer<Bytes>,
    nodes: Vec<(u32, Id)>,
    /// Where the handle that is being written began.
    handle_at: Option<usize>,
    /// With none, handles are left in.
    id_of: Option<&'a dyn Fn(Handle<Node>) -> Id>,
    /// Where each `f32` begins, if that is wanted.
    floats: Option<Vec<usize>>,
}

impl<'a> Writer<'a> {
    fn write(
        value: &impl Serialize,
        id_of: Option<&'a dyn Fn(Handle<Node>) -> Id>,
        floats: Option<Vec<usize>>,
    ) -> Result<Self> {
        let inner = postcard::Serializer { output: Bytes(Vec::with_capacity(256)) };
        let mut writer = Self { inner, nodes: Vec::new(), handle_at: None, id_of, floats };
        value.serialize(&mut writer)?;
        Ok(writer)
    }
}

macro_rules! write_plainly {
    ($($method:ident($($argument:ident: $kind:ty),*);)*) => {$(
        fn $method(self, $($argument: $kind),*) -> Result<()> {
            self.inner.$method($($argument),*)
        }
    )*};
}

macro_rules! begin_compound {
    ($($method:ident($($argument:ident: $kind:ty),*) -> $compound:ident;)*) => {$(
        type $compound = Self;

        fn $method(self, $($argument: $kind),*) -> Result<Self> {
            self.inner.$method($($argument),*)?;
            Ok(self)
        }
    )*};
}

type Name = &'static str;

impl ser::Serializer for &mut Writer<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeStruct = Self;

    write_plainly! {
        serialize_bool(value: bool);
        serialize_i8(value: i8);
        serialize_i16(value: i16);
        serialize_i32(value: i32);
        serialize_i64(value: i64);
        serialize_i128(value: i128);
        serialize_u8(value: u8);
        serialize_u16(value: u16);
        serialize_u32(value: u32);
        serialize_u64(value: u64);
        serialize_u128(value: u128);
        serialize_f64(value: f64);
        serialize_char(value: char);
        serialize_str(value: &str);
        serialize_bytes(value: &[u8]);
        serialize_none();
        serialize_unit();
        serialize_unit_struct(name: Name);
        serialize_unit_variant(name: Name, index: u32, variant: Name);
    }

    begin_compound! {
        serialize_seq(length: Option<usize>) -> SerializeSeq;
        serialize_map(length: Option<usize>) -> SerializeMap;
        serialize_tuple(length: usize) -> SerializeTuple;
        serialize_tuple_struct(name: Name, length: usize) -> SerializeTupleStruct;
        serialize_tuple_variant(name: Name, index: u32, variant: Name, length: usize) -> SerializeTupleVariant;
        serialize_struct_variant(name: Name, index: u32, variant: Name, length: usize) -> SerializeStructVariant;
    }

    fn serialize_f32(self, value: f32) -> Result<()> {
        if let Some(floats) = &mut self.floats {
            floats.push(self.inner.output.0.len());
        }
        self.inner.serialize_f32(value)
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        self.inner.serialize_some(&())?;
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: Name, index: u32, _: Name, value: &T) -> Result<()> {
        self.inner.serialize_u32(index)?;
        value.serialize(self)
    }

    fn serialize_struct(self, name: Name, length: usize) -> Result<Self> {
        self.handle_at = (name == "Handle" && length == 2).then_some(self.inner.output.0.len());
        Ok(self)
    }
}

impl ser::SerializeStruct for &mut Writer<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, _: Name, value: &T) -> Result<()> {
        value.serialize(&mut **self)
    }

    fn end(self) -> Result<()> {
        if let Some((at, id_of)) = self.handle_at.take().zip(self.id_of) {
            let bytes = &mut self.inner.output.0;
            self.nodes.push((at as u32, id_of(postcard::from_bytes(&bytes[at..])?)));
            bytes.truncate(at);
        }
        Ok(())
    }
}

macro_rules! write_parts {
    ($($compound:ident { $($method:ident($($key:ty)?)),* })*) => {$(
        impl ser::$compound for &mut Writer<'_> {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Result<()> {
                value.serialize(&mut **self)
            })*

            fn end(self) -> Result<()> {
                Ok(())
            }
        }
    )*};
}

write_parts! {
    SerializeSeq { serialize_element() }
    SerializeMap { serialize_key(), serialize_value() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeStructVariant { serialize_field(Name) }
}
