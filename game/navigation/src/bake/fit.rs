//! Whether the agent's capsule fits on a floor, by the triangles themselves. Voxels are too coarse to tell.

use super::floors::walkable_cosine;
use super::{face::Face, grid::Grid, solids::Solid};
use parry3d::glamx::{IVec2, Vec3A};

/// The room that the capsule must have to spare, in radii. It covers the motor's skin, and makes sure that a gap
/// which is only just too narrow blocks a whole row of cells.
const MARGIN: f32 = 0.03;
/// Over a level floor, headroom needs less: this share of the margins at both ends is given back.
const HEAD_RELIEF: f32 = 0.7;
/// The extra headroom, in radii, for a cell whose middle is off the floor. A capsule that hangs on the edge there
/// is lower than a walker will be.
const BRINK_SAG: f32 = 0.1;
/// How far from the middle of a cell the capsule may stand, in cells. With over half a diagonal, the cells along
/// even the thinnest line of free places share sides.
const MAX_NUDGE: f32 = 0.75;
const MAX_PUSHES: usize = 3;
/// Overlaps and differences of height under this many radii are rounding.
const ROUNDING: f32 = 0.003;
/// The side, in cells, of the blocks that share a list of nearby faces.
const BLOCK: i32 = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    /// In the middle of the cell.
    Free,
    /// Only a little to one side.
    Tight,
    /// But the middle of the cell is off the edge of the floor.
    Brink,
    Blocked,
}

pub struct Fitter<'a> {
    grid: &'a Grid,
    faces: Vec<Face>,
    /// The faces that may matter to each block, found when it is first asked about.
    blocks: Vec<Option<Vec<usize>>>,
    columns: i32,
    /// The faces that may matter to the floor in hand.
    near: Vec<usize>,
    /// Whether the middle of that floor's cell is off its edge.
    is_brink: bool,
    radius: f32,
    /// Between the centres of the capsule's caps.
    length: f32,
    max_nudge: f32,
    walkable: f32,
}

impl<'a> Fitter<'a> {
    pub fn new(solids: &[Solid], grid: &'a Grid, cells: IVec2) -> Self {
        let (agent, blocks) = (grid.agent, cells / BLOCK + 1);
        let radius = agent.radius.min(agent.height / 2.0);
        Self {
            grid,
            faces: solids.iter().flat_map(|solid| &solid.triangles).map(Face::new).collect(),
            blocks: vec![None; blocks.element_product() as usize],
            columns: blocks.x,
            near: Vec::new(),
            is_brink: false,
            radius: radius * (1.0 + MARGIN),
            length: agent.height - 2.0 * radius,
            max_nudge: (MAX_NUDGE * grid.cell).min(radius),
            walkable: walkable_cosine(&agent),
        }
    }

    /// For the floor at `layer` in a cell.
    pub fn fit(&mut self, cell: IVec2, layer: u16) -> Fit {
        let middle = self.place(cell, 0.5) + Vec3A::Y * f32::from(layer) * self.grid.layer;
        self.find_near(cell, middle);
        self.is_brink = !self.has_floor(middle);
        // Most cells are by a drop with nothing around, or hard by a wall.
        let nudge = if self.near().all(|it| it.max.y <= middle.y) {
            Some(Vec3A::ZERO)
        } else if self.is_by_wall(middle) {
            None
        } else {
            self.nudge(middle)
        };
        match nudge {
            None => Fit::Blocked,
            Some(_) if self.is_brink => Fit::Brink,
            Some(nudge) if nudge == Vec3A::ZERO => Fit::Free,
            Some(_) => Fit::Tight,
        }
    }

    /// Whether something is too near for any nudge, at a height that the capsule fills however it stands.
    fn is_by_wall(&self, floor: Vec3A) -> bool {
        let (point, reach) = (floor + Vec3A::Y * (self.radius + self.length), self.radius - self.max_nudge);
        let is_in_capsule = self.length >= 2.0 * self.grid.agent.step_offset;
        let is_near = |face: &Face| face.offset_to_axis(point, 0.0).length_squared() < reach * reach;
        is_in_capsule && self.near().any(|it| it.may_touch(point - reach, point + reach) && is_near(it))
    }

    /// How far the capsule must move from `floor` to be clear of everything, if that is near enough.
    fn nudge(&self, floor: Vec3A) -> Option<Vec3A> {
        let (mut nudge, mut has_ducked) = (Vec3A::ZERO, false);
        for _ in 0..=MAX_PUSHES {
            let base = self.rest(floor + nudge)?;
            let Some(offset) = self.deepest(base, floor) else {
                // Backing out from under a beam is no way past it. Under a vault, the other side is as near.
                let beyond = floor + nudge + nudge.normalize_or_zero() * 2.0 * self.max_nudge;
                let has_backed_out = has_ducked && (self.is_lifted(base, floor) || self.is_free(beyond));
                return (!has_backed_out).then_some(nudge);
            };
            has_ducked |= offset.y < -ROUNDING * self.radius;
            let (distance, level) = (offset.length(), offset.with_y(0.0));
            let push = level * ((self.radius - distance) * distance / level.length_squared());
            // Pushed to and fro, it would creep out of a gap that is too narrow, and seem to fit there.
            let is_squeezed = push.dot(nudge) < 0.0;
            nudge += push;
            if is_squeezed || !nudge.is_finite() || nudge.length() > self.max_nudge {
                break;
            }
        }
        None
    }

    /// Whether a slope or a step holds the capsule off the floor.
    fn is_lifted(&self, base: Vec3A, floor: Vec3A) -> bool {
        base.y - floor.y > self.radius * (1.0 + ROUNDING)
    }

    fn is_free(&self, floor: Vec3A) -> bool {
        self.rest(floor).is_some_and(|base| self.deepest(base, floor).is_none())
    }

    fn has_floor(&self, floor: Vec3A) -> bool {
        self.near().any(|it| it.min.y <= floor.y && it.covers(floor))
    }

    /// The point `part` of the way across a cell, at the bottom of the grid.
    fn place(&self, cell: IVec2, part: f32) -> Vec3A {
        let flat = (cell.as_vec2() + part) * self.grid.cell;
        Vec3A::from(self.grid.bounds.mins) + Vec3A::new(flat.x, 0.0, flat.y)
    }

    fn find_near(&mut self, cell: IVec2, floor: Vec3A) {
        let (agent, block) = (self.grid.agent, cell / BLOCK);
        let reach = Vec3A::splat(self.radius + 3.0 * self.max_nudge);
        let min = self.place(block * BLOCK, 0.0) - reach;
        let max = self.place(block * BLOCK, BLOCK as f32).with_y(self.grid.bounds.maxs.y) + reach;
        let faces = &self.faces;
        let in_block = self.blocks[(block.y * self.columns + block.x) as usize]
            .get_or_insert_with(|| (0..faces.len()).filter(|&it| faces[it].may_touch(min, max)).collect());
        let (min, max) = (floor - reach, floor + reach + Vec3A::Y * (agent.height + agent.step_offset));
        self.near.clear();
        self.near.extend(in_block.iter().filter(|&&it| faces[it].may_touch(min, max)));
    }

    fn near(&self) -> impl Iterator<Item = &Face> {
        self.near.iter().map(|&it| &self.faces[it])
    }

    /// The centre of the lower cap of a capsule that stands over `floor`. Slopes and the edges of steps lift it.
    fn rest(&self, floor: Vec3A) -> Option<Vec3A> {
        let step = self.grid.agent.step_offset + ROUNDING * self.radius;
        let (mut centre, mut tread) = (f32::MIN, floor.y);
        // On stairs it may lean on the step after the one that it has climbed.
        for _ in 0..2 {
            let (before, highest) = (tread, tread + step);
            for face in self.near() {
                let is_floor = face.normal.y >= self.walkable.max(0.01);
                let in_reach = if is_floor { face.max.y.min(face.height_at(floor)) } else { face.max.y } <= highest;
                if !in_reach || face.max.y + self.radius <= centre {
                    continue;
                }
                if let Some((height, contact)) = face.catch_ball(floor, self.radius) {
                    centre = centre.max(height);
                    if is_floor {
                        tread = tread.max(contact);
                    }
                }
            }
            if tread == before {
                break;
            }
        }
        (centre > f32::MIN).then(|| floor.with_y(centre))
    }

    /// From the face that reaches deepest into the capsule to its axis.
    fn deepest(&self, base: Vec3A, floor: Vec3A) -> Option<Vec3A> {
        let relief = if self.is_lifted(base, floor) { 0.0 } else { 2.0 * MARGIN * HEAD_RELIEF * self.radius };
        let sag = if self.is_brink { BRINK_SAG * self.radius } else { 0.0 };
        let length = (self.length - relief + sag).max(0.0);
        let radius = self.radius * (1.0 - ROUNDING);
        let (min, max) = (base - radius, base + radius + Vec3A::Y * length);
        let offsets = self.near().filter(|it| it.may_touch(min, max)).map(|it| it.offset_to_axis(base, length));
        offsets
            .filter(|it| it.length_squared() < radius * radius)
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    }
}
