//! Walking, running and sneaking in eight directions, from however few the file has.

use super::{ease, Clip, Studio, GAITS, WAYS};
use crate::{
    anatomy::{LEFT, RIGHT},
    pose::{pitch, yaw},
};
use glam::Vec3;
use std::f32::consts::{PI, TAU};

/// The hips take this share of a turn, and the feet's paths the rest.
const HIPS_SHARE: f32 = 0.65;
/// A clip that misses its direction by fewer degrees is left as it is.
const NEAR_ENOUGH: f32 = 8.0;
/// A clip is played backwards only if that saves this many degrees of turning.
const RELUCTANCE: f32 = 20.0;
/// Less ground than this in a cycle, in legs' lengths, is no walk.
const LEAST_TRAVEL: f32 = 0.3;
/// A longer clip, in seconds, is not one cycle of a walk.
const LONGEST_CYCLE: f32 = 2.5;

fn wrapped(degrees: f32) -> f32 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}

impl Studio<'_> {
    fn path(&self, clip: &Clip, side: usize) -> Vec<Vec3> {
        clip.frames.iter().map(|pose| pose.place(self.rig, self.rig.body.legs[side].end)).collect()
    }

    /// About the ground covered in a cycle: a foot goes the other way while it is the lower one.
    fn travel(&self, clip: &Clip) -> Vec3 {
        let paths = [LEFT, RIGHT].map(|side| self.path(clip, side));
        let step = |frame: usize| {
            let [left, right] =
                paths.each_ref().map(|path| (path[frame - 1].y + path[frame].y, path[frame - 1] - path[frame]));
            (if left.0 < right.0 { left.1 } else { right.1 }).with_y(0.0)
        };
        (1..clip.frames.len()).map(step).sum()
    }

    /// Turns the direction of travel, and scales the stride.
    fn restride(&self, clip: Clip, degrees: f32, stretch: f32) -> Clip {
        let (hips, rest) = (yaw(degrees * HIPS_SHARE), yaw(degrees * (1.0 - HIPS_SHARE)));
        let centres = [LEFT, RIGHT]
            .map(|side| (self.path(&clip, side).iter().sum::<Vec3>() / clip.frames.len() as f32).with_y(0.0));
        clip.changed(|pose| {
            pose.on_its_feet(self.rig, |pose, feet| {
                for (foot, centre) in feet.iter_mut().zip(centres) {
                    foot.position =
                        hips * (centre + rest * ((foot.position - centre) * Vec3::new(stretch, 1.0, stretch)));
                    foot.rotation = hips * foot.rotation;
                }
                pose.hips().position.y -= 0.16 * self.leg * (stretch - 1.0).max(0.0);
                pose.turn(self.rig, 0, hips);
                for bone in [self.rig.body.spine, self.rig.body.chest] {
                    pose.turn(self.rig, bone, yaw(-degrees * HIPS_SHARE / 2.0));
                }
            });
        })
    }

    /// `reach` is half a step in legs' lengths, and `planted` the share of the cycle that a foot is down.
    fn stepping(&self, seconds: f32, reach: f32, planted: f32) -> Clip {
        self.posed(seconds, |pose, share| {
            pose.on_its_feet(self.rig, |pose, feet| {
                for (foot, phase) in feet.iter_mut().zip([share % 1.0, (share + 0.5) % 1.0]) {
                    let swung = ((phase - planted) / (1.0 - planted)).max(0.0);
                    let ahead = if phase < planted { 1.0 - 2.0 * phase / planted } else { 2.0 * ease(swung) - 1.0 };
                    foot.position.z = ahead * reach * self.leg;
                    foot.position.y += (swung * PI).sin() * (0.75 - planted) * self.leg * 0.7;
                }
                pose.hips().position.y -= self.leg * (0.1 + 0.015 * (share * 2.0 * TAU).cos());
                pose.bend(self.rig, pitch(30.0 * (0.65 - planted)));
            });
            let swing = reach * (share * TAU).cos();
            self.hold_arm(pose, LEFT, Vec3::new(0.2, -0.5 - 0.6 * planted, 0.1 - swing));
            self.hold_arm(pose, RIGHT, Vec3::new(-0.2, -0.5 - 0.6 * planted, 0.1 + swing));
        })
    }

    /// The file's clips of a gait, each with the index of the way that its name gives.
    fn own_gait(&self, gait: &str) -> Vec<(usize, Clip)> {
        let own = |way: usize| Some((way, self.own(&format!("{gait}_{}", WAYS[way]))?.in_place()));
        let is_unnamed = gait == "walk" && self.matches.take("walk_f").or(self.matches.take("run_f")).is_none();
        let guess = is_unnamed.then(|| self.unnamed_walk()).flatten();
        guess.map(|walk| (0, walk)).into_iter().chain((0..WAYS.len()).filter_map(own)).collect()
    }

    /// In a file whose names tell nothing, the first clip that loops and strides ahead.
    fn unnamed_walk(&self) -> Option<Clip> {
        let is_walk = |clip: &Clip| {
            let is_loop = [LEFT, RIGHT]
                .map(|side| self.path(clip, side))
                .iter()
                .all(|path| path[0].distance(path[path.len() - 1]) < 0.2 * self.leg);
            is_loop && self.travel(clip).z > 2.0 * LEAST_TRAVEL * self.leg
        };
        let candidates =
            (0..self.source.takes.len()).filter(|&take| self.source.takes[take].seconds() <= LONGEST_CYCLE);
        let (take, clip) = candidates.map(|take| (take, self.take(take).in_place())).find(|(_, clip)| is_walk(clip))?;
        self.used.borrow_mut().insert(take);
        Some(Clip { origin: format!("{} (told by its motion)", clip.origin), ..clip })
    }

    fn sources(&self, gait: &str) -> Vec<(usize, Clip)> {
        let mut own = self.own_gait(gait);
        if own.iter().all(|(way, _)| *way != 0) {
            let ahead = |gait| self.own_gait(gait).into_iter().find(|(way, _)| *way == 0).map(|(_, clip)| clip);
            let stand_in = match gait {
                "walk" => ahead("run").map(|run| {
                    Clip { seconds: run.seconds * 1.5, ..self.restride(run, 0.0, 0.6) }.standing_in(", shortened")
                }),
                "run" => ahead("walk").map(|walk| {
                    Clip { seconds: walk.seconds * 0.7, ..self.restride(walk, 0.0, 1.5) }
                        .changed(|pose| pose.bend(self.rig, pitch(12.0)))
                        .standing_in(", lengthened")
                }),
                _ => self.sources("walk").into_iter().find(|(way, _)| *way == 0).map(|(_, walk)| {
                    self.restride(walk, 0.0, 0.8).changed(|pose| self.crouch(pose, 0.85)).standing_in(", crouched")
                }),
            };
            own.insert(
                0,
                (
                    0,
                    stand_in.unwrap_or_else(|| {
                        if gait == "run" {
                            self.stepping(0.66, 0.42, 0.3)
                        } else {
                            self.stepping(1.0, 0.38, 0.6)
                        }
                    }),
                ),
            );
        }
        own
    }

    pub(super) fn gaits(&self) -> Vec<(String, Clip)> {
        let mut clips = Vec::new();
        for gait in GAITS {
            // Each with the yaw that it travels at, and what using it costs.
            let mut choices: Vec<(Clip, f32, f32)> = Vec::new();
            for (way, clip) in self.sources(gait) {
                let (travel, named) = (self.travel(&clip), -45.0 * way as f32);
                let measured = travel.x.atan2(travel.z).to_degrees();
                let is_clear = travel.length() > LEAST_TRAVEL * self.leg && wrapped(measured - named).abs() < 90.0;
                let heading = if is_clear { measured } else { named };
                let mut reversed = clip.clone().standing_in(", backwards");
                reversed.frames.reverse();
                choices.extend([(clip, heading, 0.0), (reversed, heading + 180.0, RELUCTANCE)]);
            }
            for (way, name) in WAYS.iter().enumerate() {
                let miss = |heading: f32| wrapped(-45.0 * way as f32 - heading);
                let cost = |(_, heading, extra): &&(Clip, f32, f32)| (miss(*heading).abs() + extra).round() as u32;
                let Some((clip, heading, _)) = choices.iter().min_by_key(cost) else { continue };
                let turned = || self.restride(clip.clone(), miss(*heading), 1.0);
                let clip = match miss(*heading).abs() {
                    ..NEAR_ENOUGH => clip.clone(),
                    ..22.5 => turned(),
                    degrees => turned().standing_in(&format!(", turned {degrees:.0}°")),
                };
                clips.push((format!("{gait}_{name}"), clip));
            }
        }
        clips
    }
}
