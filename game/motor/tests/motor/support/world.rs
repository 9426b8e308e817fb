//! A list of obstacles, and Parry's opinion of whether a capsule is in one.

use super::*;
use parry3d::bounding_volume::{Aabb, BoundingVolume};

pub struct Entry {
    pub kind: Kind,
    pub pose: Pose,
    pub previous_pose: Pose,
    shape: Shape,
    /// The same geometry in a form to which Parry gives exact distances.
    pub reference: SharedShape,
}

#[derive(Default)]
pub struct World {
    entries: Vec<Option<Entry>>,
    /// How many times the motor has asked what is near.
    pub queries: usize,
    pub frame: Rotation,
    pub one_way: Vec<ObstacleId>,
    pub belts: Vec<(ObstacleId, Vector)>,
}

impl World {
    pub fn of(solids: impl IntoIterator<Item = Solid>) -> Self {
        let mut world = Self::default();
        for solid in solids {
            world.add(Kind::Fixed, solid);
        }
        world
    }

    pub fn add(&mut self, kind: Kind, (pose, shape): Solid) -> ObstacleId {
        let mesh = if shape.as_cuboid().is_none() { as_mesh(&shape) } else { None };
        self.entries.push(Some(Entry {
            kind,
            pose,
            previous_pose: pose,
            shape: Shape::new(shape.clone()),
            reference: mesh.unwrap_or(shape),
        }));
        ObstacleId(self.entries.len() as u64 - 1)
    }

    pub fn remove(&mut self, id: ObstacleId) {
        self.entries[id.0 as usize] = None;
    }

    pub fn entry(&mut self, id: ObstacleId) -> &mut Entry {
        self.entries[id.0 as usize].as_mut().unwrap()
    }

    /// Moves an obstacle, and turns it about its own origin.
    pub fn shift(&mut self, id: ObstacleId, by: Vector, turn: Rotation) {
        let entry = self.entry(id);
        entry.previous_pose = entry.pose;
        entry.pose.translation += by;
        entry.pose.rotation = (turn * entry.pose.rotation).normalize();
    }

    /// The first obstacle of this kind that the capsule is more than `depth` into.
    pub fn overlap(&self, kind: Kind, feet: Vector, settings: &Settings, depth: f32) -> Option<usize> {
        let (base, top) = (settings.radius, settings.height - settings.radius);
        let radius = settings.radius - depth;
        let is_in = |entry: &Entry| {
            let pose = Pose::from_parts(entry.pose.translation - feet, entry.pose.rotation);
            // Parry's capsule tests are off by centimetres against large boxes; its points are not.
            let mut height = base;
            loop {
                let gap = entry.reference.distance_to_point(&pose, self.frame * Vector::Y * height, true) - radius;
                if gap < 0.0 || height >= top || gap > top - height {
                    return gap < 0.0;
                }
                height = top.min(height + gap.max(0.02));
            }
        };
        let is_solid = |index: usize| !self.is_one_way(ObstacleId(index as u64));
        let mut entries = self.entries.iter().enumerate();
        entries
            .position(|(index, entry)| entry.as_ref().is_some_and(|it| it.kind == kind && is_solid(index) && is_in(it)))
    }
}

impl Surroundings for World {
    fn near(&mut self, region: Aabb, visit: &mut dyn FnMut(Obstacle<'_>)) {
        self.queries += 1;
        for (index, entry) in self.entries.iter().enumerate() {
            let Some(entry) = entry else { continue };
            if entry.reference.compute_aabb(&entry.pose).intersects(&region) {
                visit(Obstacle {
                    id: ObstacleId(index as u64),
                    kind: entry.kind,
                    shape: &entry.shape,
                    pose: entry.pose,
                    previous_pose: entry.previous_pose,
                });
            }
        }
    }

    fn pose_of(&mut self, id: ObstacleId) -> Option<Pose> {
        Some(self.entries[id.0 as usize].as_ref()?.pose)
    }

    fn frame(&self) -> Rotation {
        self.frame
    }

    fn is_one_way(&self, id: ObstacleId) -> bool {
        self.one_way.contains(&id)
    }

    fn belt(&self, id: ObstacleId) -> Vector {
        self.belts.iter().filter(|(belt, _)| *belt == id).map(|(_, velocity)| *velocity).sum()
    }
}
