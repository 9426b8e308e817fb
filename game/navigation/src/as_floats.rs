//! Saves Parry's vectors as arrays of floats, with `#[serde(with = "crate::as_floats")]`.
//!
//! Turning on Parry's own Serde feature would rebuild the engine, which uses it too.

use parry3d::{bounding_volume::Aabb, glamx::Vec2, math::Vector};
use serde::{de::DeserializeOwned, Deserialize, Deserializer, Serialize, Serializer};

pub fn serialize<T: AsFloats, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    value.to_floats().serialize(serializer)
}

pub fn deserialize<'de, T: AsFloats, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    T::Floats::deserialize(deserializer).map(T::from_floats)
}

pub trait AsFloats {
    type Floats: Serialize + DeserializeOwned;

    fn to_floats(&self) -> Self::Floats;
    fn from_floats(floats: Self::Floats) -> Self;
}

impl AsFloats for Vec2 {
    type Floats = [f32; 2];

    fn to_floats(&self) -> Self::Floats {
        self.to_array()
    }

    fn from_floats(floats: Self::Floats) -> Self {
        floats.into()
    }
}

impl AsFloats for Vector {
    type Floats = [f32; 3];

    fn to_floats(&self) -> Self::Floats {
        self.to_array()
    }

    fn from_floats(floats: Self::Floats) -> Self {
        floats.into()
    }
}

impl AsFloats for Option<Vector> {
    type Floats = Option<[f32; 3]>;

    fn to_floats(&self) -> Self::Floats {
        self.map(Into::into)
    }

    fn from_floats(floats: Self::Floats) -> Self {
        floats.map(Into::into)
    }
}

impl AsFloats for [Vector; 3] {
    type Floats = [[f32; 3]; 3];

    fn to_floats(&self) -> Self::Floats {
        self.map(Into::into)
    }

    fn from_floats(floats: Self::Floats) -> Self {
        floats.map(Into::into)
    }
}

impl AsFloats for Aabb {
    type Floats = [[f32; 3]; 2];

    fn to_floats(&self) -> Self::Floats {
        [self.mins.into(), self.maxs.into()]
    }

    fn from_floats([mins, maxs]: Self::Floats) -> Self {
        Self { mins: mins.into(), maxs: maxs.into() }
    }
}
