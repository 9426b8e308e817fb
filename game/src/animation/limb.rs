use crate::{prelude::*, support::nodes::across};
use surefoot_kinematics::TwoBone;

/// To put hands and feet exactly in place, the drawn hips may be this many metres from where hit boxes have them.
pub(super) const MAX_STRAY: f32 = 0.06;

/// Two bones and the joint at their end: a leg or an arm.
#[derive(Clone, Copy)]
pub(super) struct Limb {
    pub upper: Handle<Node>,
    pub lower: Handle<Node>,
    pub end: Handle<Node>,
}

impl Limb {
    pub fn ending_at(graph: &Graph, end: Handle<Node>) -> Option<Self> {
        let mut above = graph.lineage(end).skip(1).map(|(bone, _)| bone);
        Some(Self { end, lower: above.next()?, upper: above.next()? })
    }

    pub fn bones(self) -> [Handle<Node>; 3] {
        [self.upper, self.lower, self.end]
    }

    fn joints(self, graph: &Graph) -> [[f32; 3]; 3] {
        self.bones().map(|bone| graph.world_position(bone).into())
    }

    /// Where the limb is attached, and the farthest that it may reach from there.
    pub fn range(self, graph: &Graph) -> (Vec3, f32) {
        let joints = self.joints(graph);
        (joints[0].into(), TwoBone::new(joints).range())
    }

    /// As far as it may reach, or as the clip has it stretched if that is farther.
    pub fn span(self, graph: &Graph) -> f32 {
        let (root, reach) = self.range(graph);
        reach.max(root.metric_distance(&graph.world_position(self.end)))
    }

    /// How far the limb's root may go along `up` with `target` still within `reach`. Below 0, it must come back.
    pub fn slack(self, graph: &Graph, target: Vec3, reach: f32, up: Vec3) -> f32 {
        let way = target - graph.world_position(self.upper);
        way.dot(&up) + (reach * reach - across(way, up).norm_squared()).max(0.0).sqrt()
    }

    /// Brings the end to `target`, or as near as it goes, bending the way the clip has it bent.
    /// The end keeps its rotation in the world.
    pub fn reach(self, graph: &mut Graph, target: Vec3) {
        let Some(turns) = TwoBone::new(self.joints(graph)).reach(target.into()) else { return };
        for (bone, turn) in self.bones().into_iter().zip([turns.upper, turns.lower, turns.end]) {
            graph.turn(bone, Quat::new_unchecked(turn.into()));
        }
    }
}
