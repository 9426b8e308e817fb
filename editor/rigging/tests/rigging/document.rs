//! A glTF file that a test builds or changes.

use serde_json::{json, Value};
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Document {
    pub json: Value,
    pub bytes: Vec<u8>,
}

impl Document {
    /// Adds to one of the top-level lists, and returns the index there.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json.as_object_mut().unwrap().entry(list).or_insert(json!([])).as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len()});
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.json["buffers"][0]["byteLength"] = json!(self.bytes.len());
        self.push("bufferViews", view)
    }

    pub fn accessor(&mut self, bytes: &[u8], component: u32, kind: &str, count: usize) -> usize {
        let view = self.view(bytes);
        self.push("accessors", json!({"bufferView": view, "componentType": component, "type": kind, "count": count}))
    }

    pub fn floats<const N: usize>(&mut self, items: impl IntoIterator<Item = [f32; N]>) -> usize {
        let bytes: Vec<u8> = items.into_iter().flatten().flat_map(f32::to_le_bytes).collect();
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"].get(N - 1).unwrap_or(&"MAT4");
        self.accessor(&bytes, 5126, kind, bytes.len() / N / 4)
    }

    pub fn write(&self, folder: impl AsRef<Path>, name: &str) -> PathBuf {
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let glb =
            gltf::Glb { header, json: self.json.to_string().into_bytes().into(), bin: Some((&self.bytes).into()) };
        let path = folder.as_ref().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, glb.to_vec().unwrap()).unwrap();
        path
    }
}
