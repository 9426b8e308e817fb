//! Sword fights. Each rule is played at every tick rate, with presentation and without.

mod acts;
mod attacks;
mod faults;
mod guard;
mod lock_on;
mod show;
mod swordsmen;

use crate::harness::*;
use surefoot::{
    character::Intent,
    combat::{Attack, MeleeWeapon, Stats},
    enemy::{Navigator, Swordsman},
};

#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub rate: f32,
    pub presentation: bool,
}

/// What ends something, by name.
pub type Ending = (&'static str, fn(&mut Play));

pub const USUAL: Setting = Setting { rate: 60.0, presentation: true };

pub fn settings() -> impl Iterator<Item = Setting> {
    RATES.into_iter().flat_map(|rate| [true, false].map(|presentation| Setting { rate, presentation }))
}

/// A swordsman of that name who faces the origin, and is hard to kill.
pub fn foe(name: &str, [x, y, z]: [f32; 3]) -> Value {
    let foe = with(prefab_at("swordsman", [x, y, z], (-x).atan2(-z).to_degrees()), "name", name);
    with(foe, "set", json!({"Stats.health": 1000, "Stats.max_health": 1000}))
}

/// Leaves each swordsman to do only what `order` says.
pub fn take_minds(graph: &mut Graph) {
    for node in graph.linear_iter_mut() {
        let is_mind = |script: &fyrox::script::Script| {
            script.cast::<Swordsman>().is_some() || script.cast::<Navigator>().is_some()
        };
        while let Some(index) = (0..node.script_count()).find(|index| node.script(*index).is_some_and(is_mind)) {
            node.remove_script(index);
        }
    }
}

pub fn order(graph: &mut Graph, name: &str, buttons: &[Action]) {
    let node = named(graph, name);
    let movement = graph.try_get_script_of_mut::<PlayerMovement>(node).unwrap();
    let view = movement.intent().view;
    movement.set_intent(Intent { view, buttons: buttons.iter().copied().collect(), ..Default::default() });
}

impl Setting {
    /// The duelist, with `keys` added to its scenario.
    pub fn play(self, keys: Value) -> Play {
        let mut play = Play::with("duelist", self.rate, with(keys, "presentation", self.presentation));
        play.after(0.1);
        play
    }

    /// The same, among swordsmen with no minds.
    pub fn spar(self, foes: &[Value], keys: Value) -> Play {
        let keys = with(with(keys, "presentation", self.presentation), "prefabs", foes);
        let mut play = Play::prepared("duelist", self.rate, keys, |scene, _| take_minds(&mut scene.graph));
        play.after(0.1);
        play
    }

    /// With one named Foe, just within reach ahead.
    pub fn duel(self) -> Play {
        self.spar(&[foe("Foe", [0.0, 0.0, 1.6])], json!({}))
    }
}

impl Play {
    pub fn script_of<T: fyrox::script::ScriptTrait>(&mut self, name: &str) -> &mut T {
        let node = self.named(name);
        self.of(node)
    }

    /// The longsword of the character of that name.
    pub fn blade(&mut self, owner: &str) -> &mut MeleeWeapon {
        let owner = self.named(owner);
        let sword = self.graph().find_by_name(owner, "Longsword").unwrap().0;
        self.of(sword)
    }

    pub fn attacks(&mut self, owner: &str) -> Vec<Attack> {
        self.blade(owner).attacks.clone_inner()
    }

    pub fn health_of(&mut self, name: &str) -> f32 {
        *self.script_of::<Stats>(name).health
    }

    /// Has a mindless swordsman press fire, and plays the tick in which its attack begins.
    pub fn provoke(&mut self, name: &str) -> Row {
        order(self.graph(), name, &[Fire]);
        let row = self.tick();
        order(self.graph(), name, &[]);
        row
    }

    /// Plays some seconds, and presses a button for one tick at each of some times from now.
    pub fn pressing(&mut self, presses: &[(f32, Action)], seconds: f32) -> Vec<Row> {
        let due: Vec<_> = presses.iter().map(|(time, button)| (self.ticks_in(*time), *button)).collect();
        let held = |tick| due.iter().filter(|(at, _)| *at == tick).map(|(_, button)| *button).collect::<Vec<_>>();
        let rows = (0..self.ticks_in(seconds)).map(|tick| self.hold(STILL, &held(tick)).tick()).collect();
        self.hold(STILL, &[]);
        rows
    }
}

/// The names of the attacks that the player began.
pub fn begun(rows: &[Row]) -> Vec<&str> {
    let is_own = |row: &&Row| row.events("swing").any(|swing| swing["character"] == "Player");
    rows.iter().filter(is_own).map(|row| row["attack"]["name"].as_str().unwrap()).collect()
}

/// The damage that a node took, blow by blow.
pub fn wounds(rows: &[Row], target: &str) -> Vec<f32> {
    let taken = rows.iter().flat_map(|row| row.events("damage")).filter(|damage| damage["target"] == target);
    taken.map(|damage| number(&damage["amount"]).round()).collect()
}

/// Three presses that each fall in the window of the attack before.
pub const COMBO: [(f32, Action); 3] = [(0.0, Fire), (0.45, Fire), (1.0, Fire)];
