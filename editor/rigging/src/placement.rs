//! Stands the model upright at the origin, facing +Z, in metres.

use crate::{
    body::{middle, Body},
    error::{Problem, Result},
    matches::Matches,
    overrides::Overrides,
    source::{nearest_axis, Source},
};
use glam::{Mat3, Mat4, Vec3};
use std::ops::RangeInclusive;

/// Heights that are left as they are. The kit's doorways and cameras do not suit others.
const PLAUSIBLE: RangeInclusive<f32> = 1.2..=2.2;
const USUAL_HEIGHT: f32 = 1.8;
/// A body within this many degrees of an axis is meant to face along it.
const SQUARE: f32 = 25.0;
/// Clips that face within this many degrees of the rest pose only stand side-on.
const SIDE_ON: f32 = 60.0;
const SAMPLES: usize = 12;

/// From the file's world to the kit's.
pub struct Placement {
    pub takes: Mat4,
    /// The rest pose has its own, because it may lie down or stand elsewhere.
    pub rest: Mat4,
    /// Every node in the kit's world, in a pose that has the scales that the takes have.
    pub reference: Vec<Mat4>,
    /// How many times as large it is written. A very small or large body is rigged at the usual height, where the
    /// kit's weapons fit it, and scaled with them at the end.
    pub size: f32,
}

/// The left, up and forward of some poses, as columns.
fn axes(body: &Body, poses: &[Vec<Mat4>]) -> Option<Mat3> {
    let up = nearest_axis(poses.iter().map(|pose| body.upward(pose)).sum::<Vec3>().try_normalize()?);
    let left = poses.iter().map(|pose| body.leftward(pose)).sum::<Vec3>().reject_from(up).try_normalize()?;
    let left = if left.angle_between(nearest_axis(left)) < SQUARE.to_radians() { nearest_axis(left) } else { left };
    Some(Mat3::from_cols(left, up, left.cross(up)))
}

/// The lowest and highest that the mesh gets along `up`.
fn extent(source: &Source, poses: &[Vec<Mat4>], up: Vec3) -> (f32, f32) {
    let points = poses.iter().flat_map(|pose| source.parts.iter().flat_map(|part| part.points(pose)));
    points
        .map(|(point, _)| up.dot(point))
        .fold((f32::INFINITY, f32::NEG_INFINITY), |(low, high), y| (low.min(y), high.max(y)))
}

fn describe(direction: Vec3) -> String {
    let sign = if nearest_axis(direction).element_sum() < 0.0 { '-' } else { '+' };
    format!("{sign}{}", ['X', 'Y', 'Z'][direction.abs().max_position()])
}

impl Placement {
    pub fn fit(source: &mut Source, body: &mut Body, matches: &Matches, overrides: &Overrides) -> Result<Self> {
        let cycle = |take| (0..SAMPLES).map(|at| source.sample(take, at as f32 / SAMPLES as f32)).collect::<Vec<_>>();
        let rest = vec![source.rest()];
        let idle = matches.take("idle").map(|idle| vec![source.sample(idle, 0.0)]);
        let walk = matches.take("walk_f").or(matches.take("run_f")).map(cycle);
        // An idle may stand side-on, where a walk does not.
        let facing_poses = walk.as_ref().or(idle.as_ref()).unwrap_or(&rest);
        let standing = idle.as_ref().or(walk.as_ref()).unwrap_or(&rest);

        let flat = || Problem::Model("its joints are all in a line or at one point; export it in its rest pose".into());
        let mut moving = axes(body, facing_poses).ok_or_else(flat)?;
        let mut resting = axes(body, &rest).ok_or_else(flat)?;
        if moving.y_axis == resting.y_axis && moving.z_axis.dot(resting.z_axis) > SIDE_ON.to_radians().cos() {
            moving = resting;
        }
        if let Some(forward) = overrides.facing()? {
            if forward.dot(moving.y_axis) != 0.0 {
                let (name, cure) = (describe(moving.y_axis), "give one of the other two axes");
                return Err(Problem::Overrides(format!("facing is along {name}, which is the model's up; {cure}")));
            }
            if forward.dot(moving.z_axis) < -0.5 {
                body.swap_sides();
                resting = axes(body, &rest).ok_or_else(flat)?;
            }
            moving = Mat3::from_cols(moving.y_axis.cross(forward), moving.y_axis, forward);
        }

        let (soles, crown) = match &idle {
            Some(idle) => extent(source, idle, moving.y_axis),
            None => extent(source, &rest, resting.y_axis),
        };
        let height = crown - soles;
        let wanted = overrides.height.unwrap_or(if PLAUSIBLE.contains(&height) { height } else { USUAL_HEIGHT });
        let rigged = if PLAUSIBLE.contains(&wanted) { wanted } else { USUAL_HEIGHT };
        if !(rigged / height).is_normal() {
            return Err(Problem::Model("its mesh has no height; check the scale that it is exported at".into()));
        }
        let place = |axes: Mat3, poses: &[Vec<Mat4>]| {
            let hips = axes.transpose() * middle(&body.legs, &poses[0]);
            let ground = hips.with_y(extent(source, poses, axes.y_axis).0);
            Mat4::from_scale(Vec3::splat(rigged / height))
                * Mat4::from_translation(-ground)
                * Mat4::from_mat3(axes.transpose())
        };
        let takes = place(moving, standing);
        let placement = Self {
            takes,
            rest: place(resting, &rest),
            reference: standing[0].iter().map(|node| takes * *node).collect(),
            size: wanted / rigged,
        };

        if wanted != height {
            source.notes.push(format!("Scaled from a height of {height:.2} to {wanted:.2} m (`height` sets it)."));
        }
        if wanted != rigged {
            source
                .notes
                .push(format!("Weapons and their reach are {:.2} times their usual size, to fit it.", placement.size));
        }
        if !moving.abs_diff_eq(Mat3::IDENTITY, 1e-3) {
            let (forward, up) = (describe(moving.z_axis), describe(moving.y_axis));
            source.notes.push(format!("Turned from facing {forward} with {up} up (`facing` sets it)."));
        }
        Ok(placement)
    }
}
