//! The few pieces of the world that are near a move, and the questions asked of them.

use crate::geometry::convex::{Convex, Gap};
use crate::geometry::{one_way::Lander, space::Space, sweep::sweep, Bounds, Capsule};
use crate::{Kind, ObstacleId, Surroundings};
use parry3d::glamx::Vec3A;
use parry3d::math::Pose;

/// How much more is gathered than a question needs, once a move has left its first region.
const SPARE: f32 = 0.5;

/// An obstacle that has pieces in the scene.
#[derive(Clone, Copy)]
pub struct Owner {
    pub id: ObstacleId,
    pub kind: Kind,
    pub pose: Pose,
    pub previous_pose: Pose,
    pub has_moved: bool,
    is_one_way: bool,
}

struct Piece {
    bounds: Bounds,
    convex: Convex,
    owner: u32,
}

/// A piece that a capsule is at or in.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// The gap, which is negative for an overlap.
    pub distance: f32,
    pub point: Vec3A,
    pub normal: Vec3A,
    /// The normal of the piece's own nearest face. It differs from `normal` on an edge.
    pub face: Vec3A,
    pub kind: Kind,
    /// Whether it is part of the level: fixed, and not being moved.
    pub is_level: bool,
    /// An index into [`Scene::owners`].
    pub owner: u32,
}

/// Where a sweep stopped.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// The free share of the motion.
    pub fraction: f32,
    pub touch: Touch,
}

/// A scene's memory, kept between moves so that none allocates.
#[derive(Default)]
pub struct Store {
    owners: Vec<Owner>,
    solids: Vec<Piece>,
    triggers: Vec<Piece>,
}

/// A question that reaches outside the gathered region gathers again, so no answer rests on a
/// guess of how far a move will go.
pub struct Scene<'a> {
    store: &'a mut Store,
    world: &'a mut dyn Surroundings,
    pub space: Space,
    /// With none, one-way floors are left out.
    lander: Option<Lander>,
    region: Bounds,
}

impl<'a> Scene<'a> {
    /// Gathers `region`, which is given in `space` as everything after it is.
    pub fn new(
        store: &'a mut Store,
        world: &'a mut dyn Surroundings,
        space: Space,
        lander: Option<Lander>,
        region: Bounds,
    ) -> Self {
        store.owners.clear();
        let mut scene = Self { store, world, space, lander, region };
        scene.gather(region);
        scene
    }

    /// Every obstacle seen so far. Gathering again only adds to them.
    pub fn owners(&self) -> &[Owner] {
        &self.store.owners
    }

    pub fn owner(&self, touch: &Touch) -> &Owner {
        &self.store.owners[touch.owner as usize]
    }

    pub fn gather(&mut self, region: Bounds) {
        self.region = region;
        let asked = self.space.bounds_to_world(&region);
        let Store { owners, solids, triggers } = &mut *self.store;
        solids.clear();
        triggers.clear();
        let (space, known) = (self.space, owners.len());
        self.world.near(asked, &mut |obstacle| {
            let pieces = match obstacle.kind {
                Kind::Trigger => &mut *triggers,
                _ => &mut *solids,
            };
            let seen = owners[..known].iter().position(|it| it.id == obstacle.id);
            let (owner, before) = (seen.unwrap_or(owners.len()) as u32, pieces.len());
            let frame = space.frame_of(&obstacle.pose);
            if !(frame.origin + frame.axes.x_axis + frame.axes.y_axis).is_finite() {
                return;
            }
            obstacle.shape.pieces(frame, &region, &mut |bounds, convex| {
                pieces.push(Piece { bounds, convex, owner });
            });
            if seen.is_none() && pieces.len() > before {
                owners.push(Owner {
                    id: obstacle.id,
                    kind: obstacle.kind,
                    pose: obstacle.pose,
                    previous_pose: obstacle.previous_pose,
                    has_moved: obstacle.pose != obstacle.previous_pose,
                    is_one_way: false,
                });
            }
        });
        for owner in &mut owners[known..] {
            owner.is_one_way = self.world.is_one_way(owner.id);
        }
        if owners.iter().any(|owner| owner.is_one_way) {
            solids.retain(|piece| {
                let owner = &owners[piece.owner as usize];
                let shift = || space.displacement(&owner.previous_pose, &owner.pose, space.to_world(Vec3A::ZERO));
                !owner.is_one_way || self.lander.is_some_and(|lander| lander.is_above(&piece.convex, shift()))
            });
        }
    }

    fn cover(&mut self, needed: Bounds) {
        if !self.region.contains(&needed) {
            self.gather(needed.grown(Vec3A::splat(SPARE)));
        }
    }

    fn touch(&self, piece: &Piece, gap: Gap) -> Touch {
        let owner = &self.store.owners[piece.owner as usize];
        Touch {
            distance: gap.distance,
            point: gap.point,
            normal: gap.normal,
            face: piece.convex.face_toward(gap.normal),
            kind: owner.kind,
            is_level: owner.kind == Kind::Fixed && !owner.has_moved,
            owner: piece.owner,
        }
    }

    /// Visits the solid pieces whose gap to the capsule is at most `reach`.
    pub fn touching(&mut self, capsule: &Capsule, reach: f32, mut visit: impl FnMut(Touch)) {
        self.cover(capsule.bounds(Vec3A::ZERO).grown(Vec3A::splat(reach)));
        let axis = capsule.axis_bounds(Vec3A::ZERO);
        for piece in &self.store.solids {
            if piece.bounds.is_within(capsule.radius + reach, &axis) {
                let gap = piece.convex.gap(capsule);
                if gap.distance <= reach {
                    visit(self.touch(piece, gap));
                }
            }
        }
    }

    /// Whether the capsule is inside any solid.
    pub fn overlaps(&mut self, capsule: &Capsule) -> bool {
        self.cover(capsule.bounds(Vec3A::ZERO));
        let axis = capsule.axis_bounds(Vec3A::ZERO);
        self.store
            .solids
            .iter()
            .any(|piece| piece.bounds.is_within(capsule.radius, &axis) && piece.convex.gap(capsule).distance < 0.0)
    }

    /// The first solid in the way among those that `blocks` accepts. See [`sweep`] for `slack`.
    pub fn cast(
        &mut self,
        capsule: &Capsule,
        motion: Vec3A,
        slack: f32,
        blocks: impl Fn(&Owner) -> bool,
    ) -> Option<Hit> {
        self.cast_where(capsule, motion, slack, blocks, |_| true)
    }

    /// Like [`cast`](Self::cast), but passing through a piece unless its contact `counts`.
    pub fn cast_where(
        &mut self,
        capsule: &Capsule,
        motion: Vec3A,
        slack: f32,
        blocks: impl Fn(&Owner) -> bool,
        counts: impl Fn(&Touch) -> bool,
    ) -> Option<Hit> {
        self.cover(capsule.bounds(motion));
        let mut path = capsule.axis_bounds(motion);
        let (mut first, mut limit) = (None, 1.0);
        for piece in &self.store.solids {
            if !piece.bounds.is_within(capsule.radius + slack, &path)
                || !blocks(&self.store.owners[piece.owner as usize])
            {
                continue;
            }
            if let Some((time, gap)) = sweep(&piece.convex, capsule, motion, slack, limit) {
                let touch = self.touch(piece, gap);
                if counts(&touch) {
                    let fraction = time.max(0.0);
                    (first, limit) = (Some(Hit { fraction, touch }), time);
                    path = capsule.axis_bounds(motion * fraction);
                }
            }
        }
        first
    }

    /// Adds to `found` the triggers that the capsule is in at any time during `motion`.
    pub fn triggers(&mut self, capsule: &Capsule, motion: Vec3A, slack: f32, found: &mut Vec<ObstacleId>) {
        self.cover(capsule.bounds(motion));
        let path = capsule.axis_bounds(motion);
        for piece in &self.store.triggers {
            let id = self.store.owners[piece.owner as usize].id;
            if piece.bounds.is_within(capsule.radius, &path)
                && !found.contains(&id)
                && (piece.convex.gap(capsule).distance < 0.0
                    || sweep(&piece.convex, capsule, motion, slack, 1.0).is_some())
            {
                found.push(id);
            }
        }
    }
}
