//! Numbers in few bytes of a fixed size, for a [`Replicated`](crate::registry::Replicated) view.

use fyrox::core::algebra::{Quaternion, UnitQuaternion, Vector3};
use serde::{Deserialize, Serialize};

/// A number to one part in `STEPS`, up to 32,767 of those parts either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Short<const STEPS: u32>(#[serde(with = "postcard::fixint::le")] i16);

impl<const STEPS: u32> Short<STEPS> {
    pub fn new(value: f32) -> Self {
        Self((value * STEPS as f32).round() as i16)
    }

    pub fn get(self) -> f32 {
        f32::from(self.0) / STEPS as f32
    }
}

/// A vector of such numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShortVector<const STEPS: u32>([Short<STEPS>; 3]);

impl<const STEPS: u32> ShortVector<STEPS> {
    pub fn new(vector: Vector3<f32>) -> Self {
        Self([vector.x, vector.y, vector.z].map(Short::new))
    }

    pub fn get(self) -> Vector3<f32> {
        self.0.map(Short::get).into()
    }
}

/// A place to 4 mm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position([[u8; 4]; 3]);

impl Position {
    const STEPS: f32 = 256.0;

    pub fn new(place: Vector3<f32>) -> Self {
        Self([place.x, place.y, place.z].map(|part| ((part * Self::STEPS).round() as i32).to_le_bytes()))
    }

    pub fn get(self) -> Vector3<f32> {
        self.0.map(|part| i32::from_le_bytes(part) as f32 / Self::STEPS).into()
    }
}

/// An angle to a third of a degree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Angle(Short<3>);

impl Angle {
    pub fn new(degrees: f32) -> Self {
        Self(Short::new(degrees))
    }

    /// In degrees.
    pub fn get(self) -> f32 {
        self.0.get()
    }

    /// The degrees at a share of the short way to another angle.
    pub fn toward(self, other: Self, share: f32) -> f32 {
        self.get() + ((other.get() - self.get() + 180.0).rem_euclid(360.0) - 180.0) * share.min(1.0)
    }
}

/// A rotation to a hundredth of a degree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rotation([Short<16384>; 4]);

impl Rotation {
    pub fn new(rotation: UnitQuaternion<f32>) -> Self {
        Self(<[f32; 4]>::from(rotation.coords).map(Short::new))
    }

    pub fn get(self) -> UnitQuaternion<f32> {
        UnitQuaternion::try_new(Quaternion::from(self.0.map(Short::get)), 1e-3).unwrap_or_default()
    }
}
