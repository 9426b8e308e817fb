//! A ladder as a character beside it sees it.

use crate::{
    character::ModeStep,
    prelude::*,
    support::nodes::flat,
    volumes::{Region, Volumes},
};

/// A ladder that leans more than 60° is a floor.
const LEAST_UPRIGHT: f32 = 0.5;
/// The radius of the ball that feels for the rungs, in metres.
const FINGER: f32 = 0.01;

#[derive(Clone, Copy, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
pub(super) struct Rails {
    pub node: Handle<Node>,
    /// The middles of its two ends.
    pub bottom: Vec3,
    pub top: Vec3,
    /// Up it, across it, and out of the face that is climbed.
    pub along: Vec3,
    pub side: Vec3,
    pub normal: Vec3,
    pub half_width: f32,
    pub half_depth: f32,
}

impl Rails {
    /// `out` is roughly the way out of the face that is wanted. With none it is the one toward the character.
    fn of(step: &ModeStep, region: &Region, out: Option<Vec3>) -> Option<Self> {
        let (turn, half, middle) =
            (step.frame.inverse() * region.rotation, region.half_size, step.to_place(region.center));
        let (thin, broad) = if half.z <= half.x { (2, 0) } else { (0, 2) };
        let (along, normal) = (turn * Vec3::y(), turn * Vec3::ith(thin, 1.0));
        let along = Some(along * along.y.signum()).filter(|along| along.y >= LEAST_UPRIGHT)?;
        let normal = normal * normal.dot(&out.unwrap_or(Vec3::y() * step.size.height / 2.0 - middle)).signum();
        Some(Self {
            node: region.node,
            bottom: middle - along * half.y,
            top: middle + along * half.y,
            along,
            side: along.cross(&normal),
            normal,
            half_width: half[broad],
            half_depth: half[thin],
        })
    }

    /// The highest piece that the character is in front of, that starts within `reach` above its feet, and that passes a test.
    pub fn find(step: &ModeStep, out: Option<Vec3>, reach: f32, accept: impl Fn(&Self) -> bool) -> Option<Self> {
        let (feet, size) = (step.to_world(Vec3::zeros()), step.size);
        let near =
            step.tick.store.get::<Volumes>()?.ladders().iter().filter(|it| it.is_near(feet, reach + size.height));
        let is_beside =
            |it: &Self| it.is_in_line(step) && it.bottom.y < reach && it.top.y > -size.step_offset - size.radius / 2.0;
        near.filter_map(|region| Self::of(step, region, out))
            .filter(|it| is_beside(it) && accept(it))
            .max_by(|a, b| a.top.y.total_cmp(&b.top.y))
    }

    fn is_in_line(&self, step: &ModeStep) -> bool {
        self.across(step).abs() <= self.half_width + step.size.radius / 3.0
    }

    /// The heights of the ends of the whole ladder, whose pieces may be up to `gap` apart.
    pub fn span(&self, step: &ModeStep, gap: f32) -> (f32, f32) {
        let all = step.tick.store.get().map_or(&[][..], Volumes::ladders);
        let is_joined = |it: &Self| {
            it.is_in_line(step) && (it.clearance(step) - self.clearance(step)).abs() < 2.0 * step.size.radius
        };
        let pieces: Vec<_> =
            all.iter().filter_map(|it| Self::of(step, it, Some(self.normal))).filter(is_joined).collect();
        let mut span = (self.bottom.y, self.top.y);
        loop {
            let touching = pieces.iter().filter(|it| it.bottom.y < span.1 + gap && it.top.y > span.0 - gap);
            let wider = touching.fold(span, |(low, high), it| (low.min(it.bottom.y), high.max(it.top.y)));
            if std::mem::replace(&mut span, wider) == wider {
                return span;
            }
        }
    }

    /// The same ladder by its other face.
    pub fn turned_round(self) -> Self {
        Self { side: -self.side, normal: -self.normal, ..self }
    }

    /// Where the feet would be after climbing to a height.
    pub fn at(&self, height: f32) -> Vec3 {
        self.along * height / self.along.y
    }

    /// Whether nothing but the ladder itself is between the character's chest and the face.
    pub fn is_bare(&self, step: &mut ModeStep) -> bool {
        let height = (step.size.crouch_height - step.size.radius).clamp(self.bottom.y, self.top.y.max(self.bottom.y));
        let chest = Vec3::y() * height.clamp(step.size.radius, step.size.height - step.size.radius / 4.0);
        let gap = (chest - self.bottom).dot(&self.normal) - self.half_depth - 1.5 * FINGER;
        let between = (gap > 0.0).then(|| step.sweep_ball(chest, -self.normal * gap, FINGER)).flatten();
        between.is_none_or(|it| step.tick.scene.graph.is_within(it.collider, self.node))
    }

    /// How far the character is to the side of its middle.
    pub fn across(&self, step: &ModeStep) -> f32 {
        (Vec3::y() * step.size.height / 2.0 - self.bottom).dot(&self.side)
    }

    /// The gap between the capsule and the face. It is negative once the capsule is in the ladder or past it.
    pub fn clearance(&self, step: &ModeStep) -> f32 {
        let (radius, height) = (step.size.radius, step.size.height);
        let nearest = if self.normal.y >= 0.0 { radius } else { height - radius };
        (Vec3::y() * nearest - self.bottom).dot(&self.normal) - self.half_depth - radius
    }

    /// Level, and out of the face.
    pub fn out(&self) -> Vec3 {
        flat(self.normal).normalize()
    }
}
