//! Features together. Random games are played on still ground and on a deck, upright and under another up, unbroken
//! and saved. Each pair must agree, and each game must keep the `rules`.
//!
//! `SUREFOOT_SEED` is the first seed. With `SUREFOOT_MINUTES` it goes on for so long, and prints each fault as it comes.

mod film;
mod game;
mod rules;

use crate::harness::*;
use film::Film;
use game::{Game, Nudge, Quat, Setting, SECONDS};
use std::{
    collections::{BTreeMap, BTreeSet},
    env,
    time::Instant,
};

const SEEDS: u64 = 10;
/// Two runs have parted once they differ by this many metres.
const APART: f32 = 0.05;
/// Two runs round differently, and a game soon makes much of little. So a parting counts only if it comes back within
/// `SOON` seconds of the same tick under each of this many nudges, none of which changes the game by itself until then.
const NUDGES: u64 = 12;
const SOON: f32 = 0.25;

#[derive(Default)]
struct Tally {
    /// Seconds that pairs were played for, and those for which they agreed.
    played: f32,
    agreed: f32,
    /// In how many games each mode and kind of thing has come up.
    seen: BTreeMap<String, u32>,
}

/// Plays a seed in a setting, and holds it to the rules.
fn film(seed: u64, nudge: u64, setting: &Setting) -> Result<Film, String> {
    let game = Game::new(seed, Nudge::new(nudge));
    let film = Film::of(&game, &setting.varied(nudge));
    rules::check(&game, setting, &film).map(|()| film).map_err(|fault| format!("nudge {nudge}, {setting:?}: {fault}"))
}

fn compare(seed: u64, (first, settings): (&Film, [Setting; 2]), tally: &mut Tally) -> Result<(), String> {
    let second = film(seed, 0, &settings[1])?;
    let (parting, ticks) = (first.parting(&second, APART), first.0.len() as f32);
    tally.played += SECONDS;
    tally.agreed += SECONDS * parting.as_ref().map_or(1.0, |(tick, _)| *tick as f32 / ticks);
    let Some((tick, how)) = parting else { return Ok(()) };
    let part_soon =
        |a: &Film, b: &Film| a.parting(b, APART).is_some_and(|it| it.0 <= tick + (SOON * ticks / SECONDS) as usize);
    for nudge in 1..=NUDGES {
        let nudged = film(seed, nudge, &settings[0])?;
        if part_soon(first, &nudged) || !part_soon(&nudged, &film(seed, nudge, &settings[1])?) {
            return Ok(());
        }
    }
    let start = first.parting(&second, APART / 25.0);
    Err(format!("{:?} makes a difference at tick {tick}: {how}. It begins at {start:?}", settings[1]))
}

fn try_seed(seed: u64, tally: &mut Tally) -> Result<(), String> {
    let random = &mut ChaCha8Rng::seed_from_u64(!seed);
    let [axis, way] = [(); 2].map(|()| Vec3::from_fn(|_, _| random.gen_range(-1.0..1.0)));
    let (tilt, velocity, plain) = (Quat::from_scaled_axis(axis * 3.0), way * 4.0, Setting::default());
    let first = film(seed, 0, &plain)?;
    let modes = first.0.iter().flat_map(|frame| frame.characters.values().map(|it| &*it.mode));
    let things = first.0.iter().flat_map(|frame| frame.things.iter().map(|it| it.0));
    for name in BTreeSet::from_iter(modes.chain(things)) {
        *tally.seen.entry(name.to_owned()).or_default() += 1;
    }
    compare(seed, (&first, [plain, Setting { velocity, ..plain }]), tally)?;
    compare(seed, (&first, [plain, Setting { tilt, ..plain }]), tally)?;

    let tilt = if random.gen() { tilt } else { plain.tilt };
    let mixed = Setting { tilt, velocity: velocity * f32::from(random.gen::<bool>()), throttles: true, ..plain };
    let saves = [(); 3].map(|()| Some(random.gen_range(0..first.0.len())));
    compare(seed, (&film(seed, 0, &mixed)?, [mixed, Setting { saves, ..mixed }]), tally)
}

#[test]
fn a_deck_another_up_and_a_save_change_nothing_and_nobody_breaks_a_rule() {
    let number = |name| env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    let (first, minutes, began) = (number("SUREFOOT_SEED").unwrap_or(0), number("SUREFOOT_MINUTES"), Instant::now());
    let goes_on = |seed: &u64| match minutes {
        Some(minutes) => *seed == first || began.elapsed().as_secs() < 60 * minutes,
        None => *seed < first + SEEDS,
    };
    let (mut tally, mut games, mut faults) = (Tally::default(), 0, 0);
    for seed in (first..).take_while(goes_on) {
        let fault = try_seed(seed, &mut tally).inspect_err(|fault| println!("seed {seed}: {fault}"));
        (games, faults) = (games + 1, faults + u32::from(fault.is_err()));
    }
    let Tally { played, agreed, seen } = tally;
    println!(
        "{games} games, {faults} faults. Pairs agreed for {agreed:.0} of {played:.0} seconds. Games with {seen:?}"
    );
    assert_eq!(faults, 0);
    assert!(agreed > 0.6 * played, "chance parts them too soon for a fault to show");
    let all = "attack,blast,crate in hand,door,drop,dropped weapon,fall,fly,hang,ladder,mantle,projectile,roll,slide,stagger,swim,walk,wall_jump";
    assert_eq!(Vec::from_iter(seen.into_keys()).join(","), all);
}
