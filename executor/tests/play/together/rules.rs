//! What must hold in every game.

use super::{
    film::{Character, Film, Frame},
    game::{Game, Setting, CELL_HALF, CELL_HEIGHT, PRISONER},
};
use crate::{
    harness::*,
    random_worlds::{Solid, RADIUS},
};

/// How deep a capsule may be in a solid, and in another, in metres.
const IN_SOLID: f32 = 0.01;
const IN_ANOTHER: f32 = 0.05;
const CRATE_HALF: f32 = 0.25;
/// A step and half a radius, in metres.
const SHORT_OF_FLOOR: f32 = 0.3 + RADIUS / 2.0;
/// Nothing in the yard goes faster, in metres a second.
const FASTEST: f32 = 45.0;
/// An enemy that is off its feet for this many seconds gets somewhere.
const STUCK: f32 = 4.0;
/// No blow staggers for longer, in seconds.
const LONGEST_STAGGER: f32 = 1.1;

type Verdict = Result<(), String>;

fn require(holds: bool, fault: impl FnOnce() -> String) -> Verdict {
    holds.then_some(()).ok_or_else(fault)
}

fn gap(a: &Character, b: &Character) -> f32 {
    let [low, high] = [(a, b), (b, a)].map(|(lower, upper)| upper.axis[0].y - lower.axis[1].y);
    (a.axis[0] - b.axis[0]).xz().norm().hypot(low.max(high).max(0.0)) - 2.0 * RADIUS
}

fn is_in_cell(place: Vec3) -> bool {
    place.xz().amax() < CELL_HALF && place.y < CELL_HEIGHT
}

struct Rules {
    solids: Vec<Solid>,
    /// All but the cell's.
    ladders: Vec<Solid>,
    dt: f32,
    /// How far an enemy that skips ticks may go at once.
    long_step: f32,
}

impl Rules {
    fn check_character(&self, name: &str, it: &Character, before: &[&Character]) -> Verdict {
        let (place, deepest) = (it.axis[0], self.solids.iter().map(|solid| solid.overlap(it.axis)).fold(0.0, f32::max));
        require(deepest < IN_SOLID, || format!("is {deepest} m into a solid"))?;
        require(place.xz().amax() < 7.5 && (0.0..14.0).contains(&place.y), || "has left the yard".to_owned())?;
        require(is_in_cell(place) == (name == PRISONER), || "has passed the cell's wall".to_owned())?;
        let takes_hold = it.mode == "ladder" && before.last().is_some_and(|last| last.mode != "ladder");
        // One that walks off a floor takes a ladder whose top is a little below its feet.
        let lowered = it.axis.map(|end| end - Vec3::y() * SHORT_OF_FLOOR);
        let is_by_ladder =
            || self.ladders.iter().any(|ladder| ladder.overlap(it.axis).max(ladder.overlap(lowered)) > -RADIUS);
        require(!takes_hold || name == PRISONER || is_by_ladder(), || "climbs through a wall".to_owned())?;
        // It comes back to life a tick before it is put in its place.
        let last = before.last().filter(|_| before.iter().all(|it| it.health > 0.0));
        let moved = last.map_or(0.0, |last| last.axis[0].metric_distance(&place));
        let longest = FASTEST * self.dt + RADIUS + if it.is_player { 0.0 } else { self.long_step };
        require(moved < longest, || format!("was thrown {moved} m"))
    }

    fn check_frame(&self, before: &[Frame], frame: &Frame) -> Verdict {
        let living = || frame.characters.iter().filter(|(_, it)| it.health > 0.0);
        for (index, (name, it)) in living().enumerate() {
            let before: Vec<_> = before.iter().filter_map(|frame| frame.characters.get(name)).collect();
            self.check_character(name, it, &before).map_err(|fault| format!("{name} {fault}: {before:?} {it:?}"))?;
            let depth = Solid::all(std::slice::from_ref(&frame.door), Value::Null)[0].overlap(it.axis);
            require(depth < IN_ANOTHER, || format!("{name} is {depth} m into the door: {before:?} {it:?}"))?;
            for (other_name, other) in living().take(index) {
                let depth = -gap(it, other);
                require(depth < IN_ANOTHER, || format!("{name} is {depth} m into {other_name}: {it:?} {other:?}"))?;
            }
        }
        for (_, place) in frame.things.iter().filter(|it| it.0 == "crate in hand") {
            let gap = self.solids.iter().map(|solid| RADIUS - solid.overlap([*place; 2])).fold(f32::MAX, f32::min);
            require(gap > CRATE_HALF - IN_SOLID, || format!("a crate in hand is {gap} m from a solid, at {place:?}"))?;
        }
        let wound = frame.wounds.iter().find(|names| names.iter().any(|name| name == PRISONER));
        require(wound.is_none(), || format!("hurt through a wall: {wound:?} {:?} {:?}", frame.hits, frame.characters))?;
        let is_astray = |place: Vec3| is_in_cell(place) || place.xz().amax() > 7.5 || !(0.0..14.0).contains(&place.y);
        let astray = frame.things.iter().find(|it| is_astray(it.1));
        require(astray.is_none(), || format!("{astray:?} has passed through a solid"))
    }
}

/// Players have let go of everything by the end, though a swordsman may still strike them. Enemies are never held for long.
fn check_modes(film: &Film, rate: f32) -> Verdict {
    let is_free = |it: &Character| ["walk", "fall", "swim"].contains(&&*it.mode);
    let late = &film.0[film.0.len() - (STUCK * rate) as usize..];
    for (name, last) in late[late.len() - 1].characters.iter().filter(|(name, _)| *name != PRISONER) {
        let is_held = |it: &Character| it.mode == last.mode && it.axis[0].metric_distance(&last.axis[0]) < 0.1;
        let has_stayed = late.iter().all(|frame| frame.characters.get(name).is_some_and(is_held));
        let is_busy = late.iter().any(|frame| frame.wounds.iter().any(|[_, attacker]| attacker == name));
        let mut wounds = late.iter().rev().take((LONGEST_STAGGER * rate) as usize + 2).flat_map(|frame| &frame.wounds);
        let is_struck = last.mode == "stagger" && wounds.any(|[target, _]| target == name);
        let is_stuck = !is_free(last) && !is_struck && (last.is_player || has_stayed && !is_busy);
        require(!is_stuck, || format!("{name} is stuck: {last:?}"))?;
    }
    Ok(())
}

pub fn check(game: &Game, setting: &Setting, film: &Film) -> Verdict {
    let world = game.keys["world"].as_array().unwrap();
    let (solids, mut ladders) = (Solid::all(world, Value::Null), Solid::all(world, json!("ladder")));
    ladders.pop();
    let rules = Rules { solids, ladders, dt: 1.0 / game.rate, long_step: f32::from(setting.throttles) };
    for (tick, frames) in film.0.windows(3).enumerate() {
        rules.check_frame(&frames[..2], &frames[2]).map_err(|fault| format!("at tick {}, {fault}", tick + 2))?;
    }
    check_modes(film, game.rate)
}
