//! A glTF document's buffers and the numbers in them, with every bound checked.

use super::{
    meshopt,
    schema::{Accessor, Document, Packed, Run},
};
use crate::{
    error::{item, Problem, Result},
    files,
};
use base64::{engine::general_purpose::STANDARD, Engine};
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    path::{Path, PathBuf},
};

/// Accessors and buffers can be used many times over, so a small file could otherwise fill the memory.
const MAX_NUMBERS: usize = 100_000_000;
const MAX_BYTES: usize = 1 << 30;

pub struct Data<'a> {
    pub document: &'a Document,
    model: &'a Path,
    /// Those that have been fetched.
    pub files: RefCell<Vec<PathBuf>>,
    buffers: Vec<Vec<u8>>,
    /// The views that were compressed.
    unpacked: HashMap<usize, Vec<u8>>,
    numbers_read: Cell<usize>,
    bytes_read: Cell<usize>,
}

/// A component type's size, its value that counts as 1, and how it is read.
type Component = (usize, f32, fn(&[u8]) -> f32);

fn component(code: u32) -> Result<Component> {
    Ok(match code {
        5120 => (1, 127.0, |bytes| f32::from(bytes[0] as i8)),
        5121 => (1, 255.0, |bytes| f32::from(bytes[0])),
        5122 => (2, 32767.0, |bytes| f32::from(i16::from_le_bytes([bytes[0], bytes[1]]))),
        5123 => (2, 65535.0, |bytes| f32::from(u16::from_le_bytes([bytes[0], bytes[1]]))),
        // Exact up to 16 million, which is beyond the limit on triangles.
        5125 => (4, 1.0, |bytes| u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]) as f32),
        5126 => (4, 1.0, |bytes| f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])),
        _ => return Err(Problem::damaged(format!("{code} is no component type"))),
    })
}

pub fn width(accessor: &Accessor) -> Result<usize> {
    Ok(match accessor.r#type.as_str() {
        "SCALAR" => 1,
        "VEC2" => 2,
        "VEC3" => 3,
        "VEC4" => 4,
        "MAT4" => 16,
        other => return Err(Problem::damaged(format!("an accessor has the type {other:?}"))),
    })
}

/// An accessor's numbers, as they are stored, in rows that are cut or filled out with zeros.
pub fn into_rows<const N: usize>(accessor: &Accessor, numbers: &[f32]) -> Result<Vec<[f32; N]>> {
    let unit = if accessor.normalized { component(accessor.component_type)?.1 } else { 1.0 };
    let row = |row: &[f32]| std::array::from_fn(|column| row.get(column).map_or(0.0, |number| number / unit));
    Ok(numbers.chunks_exact(width(accessor)?).map(row).collect())
}

pub fn pick<T: Copy>(all: &[T], rows: &[usize]) -> Vec<T> {
    rows.iter().map_while(|&row| all.get(row).copied()).collect()
}

fn spend(spent: &Cell<usize>, more: usize, things: &str, limit: usize) -> Result<()> {
    spent.set(spent.get().saturating_add(more));
    if spent.get() > limit {
        return Err(Problem::too_many(things, limit));
    }
    Ok(())
}

fn cut_short() -> Problem {
    Problem::damaged("its data is cut short")
}

impl<'a> Data<'a> {
    pub fn load(document: &'a Document, mut chunk: Option<Vec<u8>>, model: &'a Path) -> Result<Self> {
        let mut data = Self {
            document,
            model,
            files: RefCell::default(),
            buffers: Vec::new(),
            unpacked: HashMap::new(),
            numbers_read: 0.into(),
            bytes_read: 0.into(),
        };
        for buffer in &document.buffers {
            let bytes = match &buffer.uri {
                // It only stands for what is unpacked from another.
                _ if meshopt::extension(&buffer.extensions).is_some_and(|it| it["fallback"] == true) => Vec::new(),
                None if !data.buffers.is_empty() => Vec::new(),
                Some(uri) => data.fetch(uri)?.ok_or_else(|| {
                    Problem::Model(format!("its data file {uri} is missing; put it beside the model, or export a GLB"))
                })?,
                None => chunk.take().ok_or_else(cut_short)?,
            };
            data.buffers.push(bytes);
        }
        for (index, view) in document.buffer_views.iter().enumerate() {
            let Some(packed) = meshopt::extension(&view.extensions) else { continue };
            let packed = Packed::deserialize(packed).map_err(Problem::damaged)?;
            spend(&data.bytes_read, packed.count.saturating_mul(packed.byte_stride), "bytes of data", MAX_BYTES)?;
            let bytes = meshopt::unpack(&packed, data.slice(packed.buffer, packed.byte_offset, packed.byte_length)?)?;
            data.unpacked.insert(index, bytes);
        }
        Ok(data)
    }

    /// None if it is a file that is not there.
    pub fn fetch(&self, uri: &str) -> Result<Option<Vec<u8>>> {
        let bytes = if let Some((_, encoded)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
            STANDARD.decode(encoded).map_err(Problem::damaged)?
        } else {
            let decoded = percent_decode_str(uri).decode_utf8_lossy();
            let Some(path) = files::beside(self.model, &decoded) else { return Ok(None) };
            self.files.borrow_mut().push(path.clone());
            files::read(&path, files::MAX_MODEL_MEGABYTES).map_err(|cause| Problem::Model(format!("{uri}: {cause}")))?
        };
        spend(&self.bytes_read, bytes.len(), "bytes of data", MAX_BYTES)?;
        Ok(Some(bytes))
    }

    pub fn copy_view(&self, index: usize) -> Result<Vec<u8>> {
        let bytes = self.view(index)?;
        spend(&self.bytes_read, bytes.len(), "bytes of data", MAX_BYTES)?;
        Ok(bytes.to_vec())
    }

    pub fn view(&self, index: usize) -> Result<&[u8]> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        let plain = || self.slice(view.buffer, view.byte_offset, view.byte_length);
        self.unpacked.get(&index).map_or_else(plain, |bytes| Ok(bytes))
    }

    fn slice(&self, buffer: usize, start: usize, length: usize) -> Result<&[u8]> {
        item(&self.buffers, buffer, "buffer")?.get(start..start.saturating_add(length)).ok_or_else(cut_short)
    }

    fn run(&self, run: &Run, rows: impl Iterator<Item = usize>, width: usize) -> Result<Vec<f32>> {
        let (size, _, read) = component(run.component_type)?;
        let bytes = self.view(run.buffer_view)?;
        let stride = self.document.buffer_views[run.buffer_view].byte_stride.unwrap_or(0).max(size * width);
        let mut numbers = Vec::new();
        for row in rows {
            let start = run.byte_offset.saturating_add(stride.saturating_mul(row));
            let row = bytes.get(start..start.saturating_add(size * width)).ok_or_else(cut_short)?;
            numbers.extend(row.chunks_exact(size).map(read));
        }
        Ok(numbers)
    }

    /// An accessor's rows, cut or filled out with zeros to `N` numbers.
    pub fn rows<const N: usize>(&self, index: usize) -> Result<Vec<[f32; N]>> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        let width = width(accessor)?;
        self.count_numbers(accessor.count.saturating_mul(width.max(N)))?;
        let run = |buffer_view, byte_offset| Run { buffer_view, byte_offset, component_type: accessor.component_type };
        let mut numbers = match accessor.buffer_view {
            Some(view) => self.run(&run(view, accessor.byte_offset), 0..accessor.count, width)?,
            None => vec![0.0; accessor.count * width],
        };
        if let Some(sparse) = &accessor.sparse {
            let count = sparse.count.min(accessor.count);
            let values = self.run(&run(sparse.values.buffer_view, sparse.values.byte_offset), 0..count, width)?;
            for (row, values) in self.run(&sparse.indices, 0..count, 1)?.into_iter().zip(values.chunks_exact(width)) {
                numbers.chunks_exact_mut(width).nth(row as usize).ok_or_else(cut_short)?.copy_from_slice(values);
            }
        }
        into_rows(accessor, &numbers)
    }

    /// Only some of an accessor's rows, in rising order, as many primitives may share a long one. Those past its end
    /// are left out.
    pub fn some_rows<const N: usize>(&self, index: usize, rows: &[usize]) -> Result<Vec<[f32; N]>> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        let (Some(buffer_view), None) = (accessor.buffer_view, &accessor.sparse) else {
            return Ok(pick(&self.rows(index)?, rows));
        };
        let run = Run { buffer_view, byte_offset: accessor.byte_offset, component_type: accessor.component_type };
        let width = width(accessor)?;
        self.count_numbers(rows.len() * width.max(N))?;
        // An accessor that is cut short is damaged, whichever of its rows are used.
        self.run(&run, accessor.count.checked_sub(1).into_iter(), width)?;
        into_rows(accessor, &self.run(&run, rows.iter().copied().take_while(|&row| row < accessor.count), width)?)
    }

    pub fn count_numbers(&self, more: usize) -> Result<()> {
        spend(&self.numbers_read, more, "numbers", MAX_NUMBERS)
    }
}
