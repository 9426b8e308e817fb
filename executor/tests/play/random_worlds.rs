//! Random input in random worlds, with every mode on and a random up. `SUREFOOT_WORLDS` says how many.

use crate::{
    any_up::{rotation_of, tilt},
    harness::*,
};
use std::collections::BTreeSet;

type Quat = UnitQuaternion<f32>;

pub const RADIUS: f32 = 0.35;
/// Yards with a vault at great speed, and with a change of up in a narrow gap.
const RARE: [u64; 2] = [28, 437];

fn turned(solid: Value, rotation: Quat) -> Value {
    with(solid, "rotation", <[f32; 4]>::from(rotation.coords).to_vec())
}

/// A walled yard with a pool at one end, full of blocks, ladders and shelves. Its middle is clear.
pub fn yard(random: &mut ChaCha8Rng) -> Vec<Value> {
    let mut world = vec![block([0.0, -0.5, 0.0], [20.0, 1.0, 20.0]), block([0.0, 14.5, 0.0], [20.0, 1.0, 20.0])];
    for side in [-8.0, 8.0] {
        world.extend([block([side, 7.0, 0.0], [1.0, 15.0, 20.0]), block([0.0, 7.0, side], [20.0, 15.0, 1.0])]);
    }
    let depth = random.gen_range(1.0..4.0);
    world.push(with(block([0.0, depth / 2.0, 6.0], [16.0, depth, 4.0]), "is", "water"));
    for index in 0..22 {
        let yaw = Quat::from_euler_angles(0.0, random.gen_range(0.0..6.3), 0.0);
        let place = yaw * Vec3::z() * random.gen_range(3.5..7.0);
        let size = [random.gen_range(0.2..3.0), random.gen_range(0.3..4.5), random.gen_range(0.2..3.0)];
        let lift = if random.gen_bool(0.25) { random.gen_range(0.0..4.0) } else { 0.0 };
        let solid = block((place + Vec3::y() * (size[1] / 2.0 + lift)).into(), size);
        let lean = Quat::from_euler_angles(random.gen_range(-0.4..0.4), 0.0, random.gen_range(-0.4..0.4));
        match index % 6 {
            0 => {
                let face = place + yaw * Vec3::new(0.0, size[1] / 2.0 + lift, -size[2] / 2.0 - 0.1);
                world.push(with(turned(block(face.into(), [size[0], size[1], 0.15]), yaw), "is", "ladder"));
                world.push(turned(solid, yaw));
            }
            1 => {
                world.push(with(block([place.x / 2.0, size[1] / 2.0, place.z / 2.0], [3.0, 0.1, 3.0]), "is", "one_way"))
            }
            2 => world.push(turned(solid, yaw * lean)),
            3 => world.push(with(with(solid, "grip", 0.1), "belt", vec![1.0, 0.0, -1.0])),
            _ => world.push(turned(solid, yaw)),
        }
    }
    world
}

/// The line through the middle of a capsule, as its two ends.
pub fn axis_of(feet: Vec3, up: Vec3, is_crouched: bool) -> [Vec3; 2] {
    [RADIUS, if is_crouched { 1.1 } else { 1.8 } - RADIUS].map(|height| feet + up * height)
}

/// A solid box of a scenario.
pub struct Solid {
    undo: Quat,
    centre: Vec3,
    half: Vec3,
}

impl Solid {
    pub fn all(world: &[Value], role: Value) -> Vec<Self> {
        let solid = |it: &Value| Self {
            undo: rotation_of(it).inverse(),
            centre: vector(&it["center"]),
            half: vector(&it["size"]) / 2.0,
        };
        world.iter().filter(|it| it["is"] == role).map(solid).collect()
    }

    /// How deep a capsule is in it, which is negative if they are apart.
    pub fn overlap(&self, axis: [Vec3; 2]) -> f32 {
        let [low, high] = axis.map(|end| self.undo * (end - self.centre));
        let gap = |step: u8| (low.lerp(&high, f32::from(step) / 24.0).abs() - self.half).sup(&Vec3::zeros()).norm();
        RADIUS - if gap(12) > 2.0 { gap(12) } else { (0..=24).map(gap).fold(f32::MAX, f32::min) }
    }
}

#[test]
fn nothing_overlaps_jumps_or_sticks() {
    let mut seen = BTreeSet::new();
    for seed in (0..std::env::var("SUREFOOT_WORLDS").map_or(24, |count| count.parse().unwrap())).chain(RARE) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let direction = |random: &mut ChaCha8Rng| Vec3::from_fn(|_, _| random.gen_range(-1.0..1.0));
        let set: serde_json::Map<_, _> = ["slide", "roll", "jetpack"]
            .iter()
            .map(|mode| (format!("PlayerMovement.{mode}.enabled"), json!(true)))
            .collect();
        let mut keys = json!({"world": yard(&mut random), "spawn": {}, "set": set, "presentation": seed % 4 == 0});
        keys["set"]["PlayerMovement.slide.min_speed"] = json!(2);
        tilt(&mut keys, Quat::from_scaled_axis(direction(&mut random) * 3.0));
        let solids = Solid::all(keys["world"].as_array().unwrap(), Value::Null);
        let mut play = Play::with("climber", RATES[seed as usize % 3], keys);
        let (mut before, mut entry_speed) = (play.row(), 0.0f32);
        let mut watch = |play: &mut Play, seconds: f32| {
            for row in play.run(seconds) {
                let axis = axis_of(row.position(), vector(&row["up"]), row.is("crouched"));
                let deepest = solids.iter().map(|solid| solid.overlap(axis)).fold(0.0, f32::max);
                assert!(deepest < 0.01, "seed {seed}: {deepest} m into a solid: {before:?} {row:?}");
                // The fastest fall in the yard, or a step, and the swing of the feet in a change of up.
                let moved = (row.position() - before.position()).norm();
                assert!(moved < 36.0 * play.dt + 0.35, "seed {seed}: it jumped {moved} m: {before:?} {row:?}");
                let is_held = ["mantle", "hang", "ladder"].contains(&row.mode());
                // A vault keeps the speed that it was entered at.
                entry_speed = if is_held { entry_speed } else { row.velocity().norm() };
                assert!(
                    !is_held || moved < entry_speed.max(16.0) * play.dt + 0.05,
                    "seed {seed}: it jumped {moved} m: {before:?} {row:?}"
                );
                assert!(row.camera().norm() < 30.0 && row.yaw().is_finite());
                seen.insert(row.mode().to_owned());
                before = row;
            }
        };
        for turn in 0..70 {
            play.fidget(&mut random, &[Jump, Jump, Run, Crouch, Roll][..if turn % 3 == 0 { 5 } else { 3 }]);
            play.look(random.gen_range(-180.0..180.0), random.gen_range(-60.0..60.0));
            if turn >= 55 && turn % 5 == 0 {
                *play.script::<CharacterBody>().default_up = direction(&mut random);
            }
            watch(&mut play, random.gen_range(0.05..1.0));
            if turn % 10 == 9 {
                // Whatever it is in, it can let go of.
                for (buttons, seconds) in [(&[][..], 1.1), (&[Crouch], 0.1), (&[Jump], 0.05), (&[], 1.1)] {
                    play.hold(STILL, buttons);
                    watch(&mut play, seconds);
                }
                assert!(["walk", "fall", "swim"].contains(&play.row().mode()), "seed {seed}: {:?}", play.row());
            }
        }
    }
    let all = ["drop", "fall", "fly", "hang", "ladder", "mantle", "roll", "slide", "swim", "walk", "wall_jump"];
    assert_eq!(Vec::from_iter(seen), all);
}
