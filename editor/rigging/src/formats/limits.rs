//! How much a file may hold.

use crate::{
    error::{Problem, Result},
    source::Source,
};

const MOST_NODES: usize = 4096;
const MOST_TAKES: usize = 2000;
const MOST_TRIANGLES: usize = 1_000_000;

/// The engine's limit for one mesh.
const MOST_MORPHS: usize = 128;
const MOST_SHIFTS: usize = 20_000_000;

/// Refuses a file before its contents are unpacked.
pub fn check_counts(nodes: usize, takes: usize) -> Result<()> {
    match (nodes > MOST_NODES, takes > MOST_TAKES) {
        (true, _) => Err(Problem::too_many("nodes", MOST_NODES)),
        (_, true) => Err(Problem::too_many("clips", MOST_TAKES)),
        _ => Ok(()),
    }
}

/// What the meshes read so far add up to.
#[derive(Default)]
pub struct Totals {
    triangles: usize,
    shifts: usize,
}

pub fn count_triangles(totals: &mut Totals, more: usize) -> Result<()> {
    totals.triangles += more;
    if totals.triangles > MOST_TRIANGLES {
        return Err(Problem::too_many("triangles", MOST_TRIANGLES));
    }
    Ok(())
}

/// Every morph target is stored for every vertex of its mesh, however few it moves.
pub fn count_shifts(totals: &mut Totals, morphs: usize, vertices: usize) -> Result<()> {
    totals.shifts += morphs * vertices;
    if totals.shifts > MOST_SHIFTS {
        return Err(Problem::too_many("vertices in its morph targets", MOST_SHIFTS));
    }
    Ok(())
}

/// How many of a mesh's morph targets are kept.
pub fn keep_morphs(source: &mut Source, mesh: &str, count: usize) -> usize {
    if count > MOST_MORPHS {
        source.note(format!("Only the first {MOST_MORPHS} morph targets of {mesh} are kept."));
    }
    count.min(MOST_MORPHS)
}
