//! How much a file may hold.

use crate::{
    error::{Problem, Result},
    source::Source,
};

const MAX_NODES: usize = 4096;
const MAX_TAKES: usize = 2000;
const MAX_TRIANGLES: usize = 1_000_000;

const MAX_LEVEL_NODES: usize = 100_000;
const MAX_LEVEL_TRIANGLES: usize = 4_000_000;

/// The engine's limit for one mesh.
const MAX_MORPHS: usize = 128;
const MAX_SHIFTS: usize = 20_000_000;

/// Refuses a file before its contents are unpacked.
pub fn check_counts(nodes: usize, takes: usize) -> Result<()> {
    if nodes > MAX_NODES {
        return Err(Problem::too_many("nodes", MAX_NODES));
    }
    if takes > MAX_TAKES {
        return Err(Problem::too_many("clips", MAX_TAKES));
    }
    Ok(())
}

pub fn check_level_nodes(nodes: usize) -> Result<()> {
    if nodes > MAX_LEVEL_NODES {
        return Err(Problem::too_many("objects", MAX_LEVEL_NODES));
    }
    Ok(())
}

/// What the meshes read so far add up to.
pub struct Totals {
    triangles: usize,
    max_triangles: usize,
    shifts: usize,
}

impl Totals {
    pub fn of_character() -> Self {
        Self { triangles: 0, max_triangles: MAX_TRIANGLES, shifts: 0 }
    }

    pub fn of_level() -> Self {
        Self { max_triangles: MAX_LEVEL_TRIANGLES, ..Self::of_character() }
    }
}

pub fn count_triangles(totals: &mut Totals, more: usize) -> Result<()> {
    totals.triangles += more;
    if totals.triangles > totals.max_triangles {
        return Err(Problem::too_many("triangles", totals.max_triangles));
    }
    Ok(())
}

/// Every morph target is stored for every vertex of its mesh, however few it moves.
pub fn count_shifts(totals: &mut Totals, morphs: usize, vertices: usize) -> Result<()> {
    totals.shifts += morphs * vertices;
    if totals.shifts > MAX_SHIFTS {
        return Err(Problem::too_many("vertices in its morph targets", MAX_SHIFTS));
    }
    Ok(())
}

/// How many of a mesh's morph targets are kept.
pub fn keep_morphs(source: &mut Source, mesh: &str, count: usize) -> usize {
    if count > MAX_MORPHS {
        source.note(format!("Only the first {MAX_MORPHS} morph targets of {mesh} are kept."));
    }
    count.min(MAX_MORPHS)
}
