//! Switches, doors, items, carrying, shots, talk and signs.

mod carrying;
mod doors;
mod keep;
mod shots;
mod signs;
mod sources;

use crate::harness::*;

/// A prefab with a name and some settings.
pub fn thing(prefab: &str, name: &str, position: [f32; 3], set: Value) -> Value {
    with(with(prefab_at(prefab, position, 0.0), "name", name), "set", set)
}

pub fn source(prefab: &str, name: &str, position: [f32; 3], targets: &[&str]) -> Value {
    thing(prefab, name, position, json!({"Switch.targets": targets}))
}

/// A scenario's keys for some things on a floor. Each is watched.
pub fn among(things: &[Value], world: &[Value]) -> Value {
    let names: Vec<_> = things.iter().map(|it| &it["name"]).collect();
    let world = [&[floor()], world].concat();
    json!({"prefabs": things, "watch": names, "world": world})
}

pub fn play(things: &[Value], world: &[Value]) -> Play {
    let mut play = Play::with("shooter", 60.0, among(things, world));
    play.after(0.2);
    play
}

/// A wall across the way at `z`, with a gap 1.2 m wide.
pub fn doorway(z: f32) -> [Value; 2] {
    [-1.0, 1.0].map(|side| block([side * 30.6, 5.0, z], [60.0, 10.0, 0.1]))
}

impl Row {
    pub fn watched(&self, name: &str) -> Row {
        Row(self["watched"][name].clone())
    }

    pub fn openness(&self, door: &str) -> f32 {
        number(&self.watched(door)["open"])
    }
}

impl Play {
    /// Presses interact, and waits.
    pub fn interact(&mut self, seconds: f32) -> Row {
        self.tap(STILL, Interact);
        self.after(seconds)
    }

    pub fn named(&mut self, name: &str) -> Handle<Node> {
        named(self.graph(), name)
    }

    pub fn save_and_load(&mut self, keys: &Value) {
        let mut scenario = json!({"version": 1, "seconds": 0, "rig": "shooter"});
        scenario.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        let save = self.simulation().save().unwrap();
        self.simulation().resume(&scenario.to_string().parse().unwrap(), save).unwrap();
    }
}
