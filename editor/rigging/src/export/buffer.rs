//! A GLB's binary chunk, with the views and accessors that describe it.

use crate::error::{Problem, Result};
use serde_json::{json, Value};

const FLOAT: u32 = 5126;

#[derive(Default)]
pub struct Buffer {
    pub bytes: Vec<u8>,
    pub views: Vec<Value>,
    pub accessors: Vec<Value>,
}

impl Buffer {
    pub fn view(&mut self, bytes: impl IntoIterator<Item = u8>) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(bytes);
        self.views.push(json!({"buffer": 0, "byteOffset": start, "byteLength": self.bytes.len() - start}));
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    pub fn accessor(&mut self, bytes: impl IntoIterator<Item = u8>, component: u32, kind: &str, count: usize) -> usize {
        let view = self.view(bytes);
        self.accessors.push(json!({"bufferView": view, "componentType": component, "type": kind, "count": count}));
        self.accessors.len() - 1
    }

    pub fn floats<const N: usize>(&mut self, items: impl IntoIterator<Item = [f32; N]>) -> usize {
        let items: Vec<_> = items.into_iter().collect();
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"].get(N - 1).unwrap_or(&"MAT4");
        let accessor =
            self.accessor(items.iter().flatten().flat_map(|value| value.to_le_bytes()), FLOAT, kind, items.len());
        for (key, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
            let bound = |axis: usize| items.iter().map(|item| item[axis]).reduce(pick);
            self.accessors[accessor][key] = (0..N).map(bound).collect();
        }
        accessor
    }

    pub fn into_glb(self, mut document: Value) -> Result<Vec<u8>> {
        document["buffers"] = json!([{"byteLength": self.bytes.len()}]);
        (document["bufferViews"], document["accessors"]) = (self.views.into(), self.accessors.into());
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let glb = gltf::Glb { header, json: document.to_string().into_bytes().into(), bin: Some(self.bytes.into()) };
        glb.to_vec().map_err(Problem::damaged)
    }
}
