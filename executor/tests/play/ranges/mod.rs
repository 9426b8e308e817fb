//! Sets each Inspector number to both ends of its range, and asks whether its script still does its job.

mod character;
mod combat;
mod enemies;
mod traversal;
mod wiring;
mod world;

use crate::harness::*;
use fyrox::{core::reflect::prelude::*, script::ScriptTrait};

/// One field at one end of its range.
#[derive(Debug)]
pub struct Extreme {
    script: String,
    field: String,
    value: f32,
}

impl Extreme {
    /// Sets it on every such script in the scene.
    fn apply(&self, graph: &mut Graph) {
        let mut count = 0;
        for script in graph.linear_iter_mut().flat_map(|node| node.scripts_mut()) {
            if Reflect::type_name(&**script).ends_with(&format!("::{}", self.script)) {
                count += 1;
                script.resolve_path_mut(&self.field, &mut |field| {
                    field.unwrap().as_any_mut(&mut |field| {
                        if let Some(number) = field.downcast_mut::<f32>() {
                            *number = self.value;
                        }
                        if let Some(count) = field.downcast_mut::<u32>() {
                            *count = self.value as u32;
                        }
                        if let Some(rank) = field.downcast_mut::<i32>() {
                            *rank = self.value as i32;
                        }
                        if let Some(vector) = field.downcast_mut::<Vec3>() {
                            vector.fill(self.value);
                        }
                    })
                });
            }
        }
        assert!(count > 0, "the probe has no {}", self.script);
    }

    fn play(&self, rig: &str, keys: Value) -> Play {
        self.prepared(rig, 60.0, keys, |_| {})
    }

    fn prepared(&self, rig: &str, rate: f32, keys: Value, prepare: impl FnOnce(&mut Scene)) -> Play {
        Play::prepared(rig, rate, keys, |scene, _| {
            prepare(scene);
            self.apply(&mut scene.graph);
        })
    }
}

/// A copy of the scene's first script of a type.
fn settings<T: ScriptTrait + Clone>(play: &mut Play) -> T {
    first::<T>(play.graph()).clone()
}

fn list(object: &dyn Reflect, script: &str, path: &str, found: &mut Vec<Extreme>) {
    object.fields_ref(&mut |fields| {
        for field in fields {
            let (path, value) = (format!("{path}{}", field.name), field.value.field_value_as_reflect());
            let ends = [field.min_value, field.max_value].into_iter().flatten();
            found.extend(ends.map(|end| Extreme { script: script.to_owned(), field: path.clone(), value: end as f32 }));
            if value.type_name().starts_with("surefoot") {
                list(value, script, &format!("{path}."), found);
            }
        }
    });
}

fn probe(extreme: &Extreme) {
    let group = extreme.field.split_once('.').map_or("", |(group, _)| group);
    match (extreme.script.as_str(), group) {
        ("CharacterBody", _) if extreme.field == "default_up" => traversal::up(extreme),
        ("CharacterBody", _) => character::body(extreme),
        ("PlayerMovement", "") if extreme.field == "lock_on_speed" => enemies::swordsman(extreme),
        ("PlayerMovement", "") => character::movement(extreme),
        ("PlayerMovement", "slide") => character::slide(extreme),
        ("PlayerMovement", "roll") => character::roll(extreme),
        ("PlayerMovement", "jetpack") => character::jetpack(extreme),
        ("PlayerMovement", "mantle") => traversal::mantle(extreme),
        ("PlayerMovement", "hang") => traversal::hang(extreme),
        ("PlayerMovement", "ladder") => traversal::climb(extreme),
        ("PlayerMovement", "swim") => traversal::swim(extreme),
        ("PlayerMovement", "wall_jump") => traversal::wall_jump(extreme),
        ("Traction", _) => traversal::traction(extreme),
        ("Ladder" | "Water" | "GravityVolume", _) => traversal::volume(extreme),
        ("Buoyancy", _) => traversal::buoyancy(extreme),
        ("PlayerController", "carrying") => wiring::carrying(extreme),
        ("PlayerController", _) if extreme.field == "seat" => character::seat(extreme),
        ("PlayerController", _) => character::view(extreme),
        ("CameraRig", _) => character::camera(extreme),
        ("CharacterAnimator" | "Footsteps", _) => character::animation(extreme),
        ("Gun" | "GunController" | "Crosshair" | "Hud" | "Loadout", _) => combat::gun(extreme),
        ("Guard" | "Stamina" | "LockOn" | "Swordsman", _) => enemies::swordsman(extreme),
        ("MeleeWeapon" | "Stats", _) => combat::blade(extreme),
        ("HitBox", _) => combat::hit_box(extreme),
        ("Respawn", _) => combat::respawn(extreme),
        ("Zombie", _) => combat::zombie(extreme),
        ("Projectile" | "Explosive", _) => enemies::rocket(extreme),
        ("Soldier" | "Senses" | "Navigator", _) => enemies::soldier(extreme),
        ("Impostor", _) => combat::zombie(extreme),
        ("MovingPlatform", _) => world::platform(extreme),
        ("Pickup" | "Usable" | "Teleport", _) => world::trigger(extreme),
        ("Door", _) => wiring::door(extreme),
        ("Switch" | "Relay", _) => wiring::switch(extreme),
        ("CameraShot", _) => wiring::shot(extreme),
        ("Sign", _) => wiring::sign(extreme),
        ("Spawner", _) => world::spawner(extreme),
        ("LocalPlayers", _) => world::joining(extreme),
        ("Zone", _) => world::zone(extreme),
        ("Challenge", _) => world::challenge(extreme),
        ("Deathmatch", _) => world::deathmatch(extreme),
        _ => panic!("nothing asks whether {} does its job", extreme.script),
    }
}

#[test]
fn every_script_does_its_job_at_both_ends_of_every_range() {
    let mut extremes = Vec::new();
    for entry in new_simulation().engine().serialization_context.script_constructors.map().values_mut() {
        list(&(entry.constructor)(), &entry.name, "", &mut extremes);
    }
    assert!(extremes.len() > 250);
    let broken: Vec<_> =
        extremes.iter().filter(|extreme| std::panic::catch_unwind(|| probe(extreme)).is_err()).collect();
    assert!(broken.is_empty(), "{broken:?}");
}
