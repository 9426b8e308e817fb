use crate::{nodes::arc, prelude::*};

/// A limb is never stretched straighter than this share of its length, where a knee would snap.
const STRAIGHTEST: f32 = 0.995;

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

    /// Where the limb is attached, and the farthest that it may reach from there.
    pub fn range(self, graph: &Graph) -> (Vec3, f32) {
        let [root, joint, end] = self.bones().map(|bone| graph.world_position(bone));
        let length = root.metric_distance(&joint) + joint.metric_distance(&end);
        (root, (length * STRAIGHTEST).max(root.metric_distance(&end)))
    }

    /// Brings the end to `target`, or as near as it goes, bending the way the clip has it bent.
    /// The end keeps its rotation in the world.
    pub fn reach(self, graph: &mut Graph, target: Vec3) {
        let [root, joint, end] = self.bones().map(|bone| graph.world_position(bone));
        let (upper, lower) = (joint - root, end - joint);
        let reach = (target - root).cap_magnitude(self.range(graph).1);
        let Some(along) = reach.try_normalize(1e-4) else { return };
        let bent = arc(end - root, reach) * upper;
        let Some(outward) = (bent - along * bent.dot(&along)).try_normalize(1e-5) else { return };
        let ahead = (reach.norm_squared() + upper.norm_squared() - lower.norm_squared()) / (2.0 * reach.norm());
        let new_upper = along * ahead + outward * (upper.norm_squared() - ahead * ahead).max(0.0).sqrt();

        let upper_turn = arc(bent, new_upper) * arc(end - root, reach);
        let lower_turn = arc(upper_turn * lower, reach - new_upper);
        graph.turn(self.upper, upper_turn);
        graph.turn(self.lower, lower_turn);
        graph.turn(self.end, (lower_turn * upper_turn).inverse());
    }
}
