//! Exact and compact bytes for saved games. Floats keep their bits, and whole numbers take seven bits a byte.

use crate::map::Map;
use parry3d::{bounding_volume::Aabb, glamx::Vec2, math::Vector};
use std::collections::{BTreeMap, BinaryHeap, VecDeque};
use std::hash::Hash;

/// Raise this whenever what is packed changes in its order, type or meaning, or new tiles would not join saved ones.
const VERSION: u32 = 1;

pub fn to_bytes(write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut out = Vec::new();
    VERSION.pack(&mut out);
    write(&mut out);
    out
}

pub fn from_bytes<T: Pack>(mut bytes: &[u8]) -> Option<T> {
    u32::unpack(&mut bytes).filter(|&version| version == VERSION)?;
    T::unpack(&mut bytes).filter(|_| bytes.is_empty())
}

pub trait Pack: Sized {
    /// Appends at least one byte, so that a false count soon runs out of input.
    fn pack(&self, out: &mut Vec<u8>);

    /// Takes a value off the front of `bytes`.
    fn unpack(bytes: &mut &[u8]) -> Option<Self>;
}

/// Packs a struct, and fails to compile unless every field is named. Those after a semicolon are made anew.
macro_rules! pack_struct {
    ($name:ident { $($field:ident),+ $(; $unsaved:ident: $fresh:expr)? }) => {
        impl $crate::pack::Pack for $name {
            fn pack(&self, out: &mut Vec<u8>) {
                let Self { $($field,)+ $($unsaved: _)? } = self;
                $($crate::pack::Pack::pack($field, out);)+
            }

            fn unpack(bytes: &mut &[u8]) -> Option<Self> {
                Some(Self { $($field: $crate::pack::Pack::unpack(bytes)?,)+ $($unsaved: $fresh)? })
            }
        }
    };
}

/// Packs an enum whose variants hold one value or none, each under its tag.
macro_rules! pack_enum {
    ($name:ident { $($tag:literal: $variant:ident $(($value:ident))?),+ }) => {
        impl $crate::pack::Pack for $name {
            fn pack(&self, out: &mut Vec<u8>) {
                match self {
                    $(Self::$variant $(($value))? => {
                        out.push($tag);
                        $($crate::pack::Pack::pack($value, out);)?
                    })+
                }
            }

            fn unpack(bytes: &mut &[u8]) -> Option<Self> {
                match bytes.split_off_first()? {
                    $($tag => {
                        $(let $value = $crate::pack::Pack::unpack(bytes)?;)?
                        Some(Self::$variant $(($value))?)
                    })+
                    _ => None,
                }
            }
        }
    };
}

pub(crate) use {pack_enum, pack_struct};

pack_struct!(Vec2 { x, y });
pack_struct!(Vector { x, y, z });
pack_struct!(Aabb { mins, maxs });

impl Pack for u64 {
    fn pack(&self, out: &mut Vec<u8>) {
        let mut rest = *self;
        while rest >= 0x80 {
            out.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        out.push(rest as u8);
    }

    fn unpack(bytes: &mut &[u8]) -> Option<Self> {
        let mut value = 0;
        for shift in (0..Self::BITS).step_by(7) {
            let byte = *bytes.split_off_first()?;
            value |= Self::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(value);
            }
        }
        None
    }
}

/// Packs a type as another, with a conversion each way.
macro_rules! pack_as {
    ($name:ty, $packed:ty, |$value:ident| $there:expr, $back:expr) => {
        impl Pack for $name {
            fn pack(&self, out: &mut Vec<u8>) {
                let $value = *self;
                <$packed>::pack(&$there, out);
            }

            fn unpack(bytes: &mut &[u8]) -> Option<Self> {
                let $value = <$packed>::unpack(bytes)?;
                $back
            }
        }
    };
}

pack_as!(u32, u64, |it| it.into(), it.try_into().ok());
pack_as!(usize, u64, |it| it as u64, it.try_into().ok());
pack_as!(bool, u64, |it| it.into(), (it < 2).then_some(it == 1));
// The sign goes in the lowest bit, which keeps small negative numbers short.
pack_as!(i32, u32, |it| ((it << 1) ^ (it >> 31)) as u32, Some((it >> 1) as i32 ^ -((it & 1) as i32)));

impl Pack for f32 {
    fn pack(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.to_le_bytes());
    }

    fn unpack(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?))
    }
}

impl Pack for String {
    fn pack(&self, out: &mut Vec<u8>) {
        self.len().pack(out);
        out.extend_from_slice(self.as_bytes());
    }

    fn unpack(bytes: &mut &[u8]) -> Option<Self> {
        let length = usize::unpack(bytes)?;
        Self::from_utf8(bytes.split_off(..length)?.to_vec()).ok()
    }
}

impl<T: Pack> Pack for Option<T> {
    fn pack(&self, out: &mut Vec<u8>) {
        self.is_some().pack(out);
        self.iter().for_each(|value| value.pack(out));
    }

    fn unpack(bytes: &mut &[u8]) -> Option<Self> {
        Some(if bool::unpack(bytes)? { Some(T::unpack(bytes)?) } else { None })
    }
}

impl<A: Pack, B: Pack> Pack for (A, B) {
    fn pack(&self, out: &mut Vec<u8>) {
        self.0.pack(out);
        self.1.pack(out);
    }

    fn unpack(bytes: &mut &[u8]) -> Option<Self> {
        Some((A::unpack(bytes)?, B::unpack(bytes)?))
    }
}

/// Packs collections in the order that they iterate in.
macro_rules! pack_lists {
    ($($name:ident $(where T: $bound:ident)?),+) => {$(
        impl<T: Pack $(+ $bound)?> Pack for $name<T> {
            fn pack(&self, out: &mut Vec<u8>) {
                self.len().pack(out);
                self.iter().for_each(|item| item.pack(out));
            }

            fn unpack(bytes: &mut &[u8]) -> Option<Self> {
                unpack_list::<T, _>(bytes)
            }
        }
    )+};
}

// A heap iterates in the order of its array, and collecting an array that is a heap moves nothing. So ties
// still fall the same way.
pack_lists!(Vec, VecDeque, BinaryHeap where T: Ord);

impl<K: Pack + Ord, V: Pack> Pack for BTreeMap<K, V> {
    fn pack(&self, out: &mut Vec<u8>) {
        pack_pairs(self.iter(), out);
    }

    fn unpack(bytes: &mut &[u8]) -> Option<Self> {
        unpack_list::<(K, V), _>(bytes)
    }
}

impl<K: Pack + Ord + Hash + Copy, V: Pack> Pack for Map<K, V> {
    /// Sorted, so that the same state always gives the same bytes.
    fn pack(&self, out: &mut Vec<u8>) {
        let mut pairs: Vec<_> = self.iter().map(|(&key, value)| (key, value)).collect();
        pairs.sort_unstable_by_key(|pair| pair.0);
        pack_pairs(pairs.iter().map(|(key, value)| (key, *value)), out);
    }

    fn unpack(bytes: &mut &[u8]) -> Option<Self> {
        unpack_list::<(K, V), _>(bytes)
    }
}

fn pack_pairs<'a, K: Pack + 'a, V: Pack + 'a>(pairs: impl ExactSizeIterator<Item = (&'a K, &'a V)>, out: &mut Vec<u8>) {
    pairs.len().pack(out);
    for (key, value) in pairs {
        key.pack(out);
        value.pack(out);
    }
}

/// Grows as it reads, so that a false count allocates nothing.
fn unpack_list<T: Pack, List: FromIterator<T>>(bytes: &mut &[u8]) -> Option<List> {
    (0..usize::unpack(bytes)?).map(|_| T::unpack(bytes)).collect()
}
