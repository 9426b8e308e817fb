//! The parts of a glTF document that are read. The `gltf` crate's own types panic on some faulty files, and
//! lack the extensions that the engine has not turned on.

use serde::{
    de::{IgnoredAny, MapAccess, Visitor},
    Deserialize, Deserializer,
};
use serde_json::Value;
use std::{collections::BTreeMap, fmt};

/// A node's custom properties, in the file's order, which a `Value` would lose.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Extras {
    Table(#[serde(deserialize_with = "entries")] Vec<(String, Value)>),
    Other(IgnoredAny),
}

impl Default for Extras {
    fn default() -> Self {
        Self::Other(IgnoredAny)
    }
}

fn entries<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(String, Value)>, D::Error> {
    struct Entries;
    impl<'de> Visitor<'de> for Entries {
        type Value = Vec<(String, Value)>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }
    deserializer.deserialize_map(Entries)
}

macro_rules! objects {
    ($($name:ident { $($field:ident: $kind:ty),* $(,)? })*) => {
        $(
            #[derive(Default, Deserialize)]
            #[serde(default, rename_all = "camelCase")]
            pub struct $name {
                $(pub $field: $kind,)*
            }
        )*
    };
}

objects! {
    Document {
        asset: Asset,
        extensions: Value,
        extensions_used: Vec<String>,
        extensions_required: Vec<String>,
        scene: usize,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        meshes: Vec<Mesh>,
        skins: Vec<Skin>,
        animations: Vec<Animation>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<View>,
        buffers: Vec<Buffer>,
        materials: Vec<Value>,
        cameras: Vec<Value>,
        textures: Vec<Texture>,
        samplers: Vec<Sampler>,
        images: Vec<Image>,
    }
    Asset { version: String, generator: String }
    Scene { nodes: Vec<usize> }
    Node {
        name: String,
        children: Vec<usize>,
        matrix: Option<[f32; 16]>,
        translation: [f32; 3],
        rotation: [f32; 4],
        scale: Option<[f32; 3]>,
        mesh: Option<usize>,
        skin: Option<usize>,
        camera: Option<usize>,
        extras: Extras,
        weights: Vec<f32>,
        extensions: Value,
    }
    Mesh { name: String, primitives: Vec<Primitive>, weights: Vec<f32>, extras: Value }
    Primitive {
        attributes: BTreeMap<String, usize>,
        targets: Vec<BTreeMap<String, usize>>,
        indices: Option<usize>,
        material: Option<usize>,
        mode: Option<u32>,
        extensions: Value,
        extras: Value,
    }
    Draco { buffer_view: usize, attributes: BTreeMap<String, u32> }
    Skin { joints: Vec<usize>, inverse_bind_matrices: Option<usize> }
    Animation { name: String, channels: Vec<Channel>, samplers: Vec<Curve> }
    Channel { sampler: usize, target: Target }
    Target { node: Option<usize>, path: String }
    Curve { input: usize, output: usize, interpolation: String }
    Accessor {
        buffer_view: Option<usize>,
        byte_offset: usize,
        component_type: u32,
        normalized: bool,
        count: usize,
        r#type: String,
        sparse: Option<Sparse>,
    }
    Sparse { count: usize, indices: Run, values: Run }
    Run { buffer_view: usize, byte_offset: usize, component_type: u32 }
    View { buffer: usize, byte_offset: usize, byte_length: usize, byte_stride: Option<usize>, extensions: Value }
    Packed {
        buffer: usize,
        byte_offset: usize,
        byte_length: usize,
        byte_stride: usize,
        count: usize,
        mode: String,
        filter: Option<String>,
    }
    Buffer { uri: Option<String>, extensions: Value }
    Texture { source: Option<usize>, sampler: Option<usize>, extensions: Value }
    Sampler { wrap_s: Option<u32>, wrap_t: Option<u32>, mag_filter: Option<u32> }
    Image { name: String, uri: Option<String>, buffer_view: Option<usize> }
}
