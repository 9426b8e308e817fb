//! A state as bytes that mean the same on another machine: postcard's, with each handle taken out and its id kept.

use super::id::Id;
use fyrox::{core::pool::Handle, scene::node::Node};
use postcard::{ser_flavors::Flavor, Error, Result};
use serde::{ser, Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Encoded {
    bytes: Vec<u8>,
    /// Where in the bytes a handle belongs, and its node.
    nodes: Vec<(u32, Id)>,
}

impl Encoded {
    pub fn of(state: &impl Serialize, id_of: &dyn Fn(Handle<Node>) -> Id) -> Result<Self> {
        let output = Bytes(Vec::with_capacity(256));
        let mut writer = Writer { inner: postcard::Serializer { output }, nodes: Vec::new(), handle_at: None, id_of };
        state.serialize(&mut writer)?;
        Ok(Self { bytes: writer.inner.output.0, nodes: writer.nodes })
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
    id_of: &'a dyn Fn(Handle<Node>) -> Id,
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
        serialize_f32(value: f32);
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
        if let Some(at) = self.handle_at.take() {
            let bytes = &mut self.inner.output.0;
            self.nodes.push((at as u32, (self.id_of)(postcard::from_bytes(&bytes[at..])?)));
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
