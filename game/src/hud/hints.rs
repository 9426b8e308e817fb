//! Names a few controls at a time, each from when it is of use until it has been used.

use super::abilities::{abilities, MENU_MEANINGS};
use crate::{
    character::{Facing, PlayerMovement},
    combat::{Gun, GunController, LockOn},
    input::{Action, AnyAction, MAX_SEATS},
    prelude::*,
};
use fyrox::fxhash::FxHashMap;

const MAX_SHOWN: usize = 3;
/// One that is passed over for so many seconds goes too.
const PATIENCE: f32 = 15.0;
/// An enemy this near, in metres, makes a fight.
const FIGHT_RANGE: f32 = 15.0;
const MOVE: &str = "hint-move";

/// For each seat, the seconds that each hint has had, by its meaning.
#[derive(Default)]
struct Shown([FxHashMap<String, f32>; MAX_SEATS]);

impl SceneState for Shown {
    // The press that opens the menu reaches no player.
    const SYSTEMS: &'static [System] = &[(Stage::Menu, |tick| {
        if tick.input().is_menu_open() {
            let seat = tick.seat();
            tick.store.get_mut::<Self>().0[seat].extend(MENU_MEANINGS.map(|meaning| (meaning.to_owned(), PATIENCE)));
        }
    })];

    fn outlives_scene(&mut self) -> bool {
        true
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Now,
    Any,
    NotYet,
}

fn need_of(tick: &Tick, action: AnyAction) -> Need {
    let (graph, guns) = (&tick.scene.graph, tick.sibling::<GunController>());
    let here = graph.world_position(tick.node);
    let is_fighting = || tick.enemies().any(|it| graph.world_position(it).metric_distance(&here) < FIGHT_RANGE);
    let is_low = |gun: &Gun| *gun.reserve > 0 && 2 * *gun.magazine <= *gun.magazine_size;
    let is_due = match action {
        AnyAction::Kit(Action::Reload) => guns.and_then(|guns| graph.script(guns.held_gun()?)).is_some_and(is_low),
        AnyAction::Kit(Action::SwapShoulder) => guns.is_none_or(GunController::is_raised),
        AnyAction::Kit(Action::Aim) if guns.is_none() => is_fighting(),
        AnyAction::Kit(Action::LockOn) => is_fighting(),
        AnyAction::Kit(Action::Roll) if tick.sibling::<LockOn>().is_some() => is_fighting(),
        // Each has only just come.
        AnyAction::Kit(Action::Light | Action::Scoreboard | Action::Chat) | AnyAction::Named(_) => true,
        _ => return Need::Any,
    };
    match is_due {
        true if guns.is_none() && action == Action::SwapShoulder.into() => Need::Any,
        true => Need::Now,
        false => Need::NotYet,
    }
}

/// The keys and what they do, as two columns of text. It is none when there is nothing to say.
pub(super) fn update(tick: &mut Tick) -> Option<[String; 2]> {
    let seat = tick.seat();
    let mut shown = std::mem::take(&mut tick.store.get_mut::<Shown>().0[seat]);
    let columns = choose(tick, &mut shown);
    tick.store.get_mut::<Shown>().0[seat] = shown;
    columns
}

fn choose(tick: &Tick, shown: &mut FxHashMap<String, f32>) -> Option<[String; 2]> {
    let (input, movement) = (tick.known_input()?, tick.sibling::<PlayerMovement>()?);
    if !input.settings().control_hints {
        // Turning them on again brings all back.
        shown.clear();
        return None;
    }
    // On-screen buttons speak for themselves.
    if input.shows_on_screen_controls() || movement.is_held() {
        return None;
    }
    let (controls, mut due) = (input.controls(), Vec::new());
    let is_spent = |shown: &FxHashMap<String, f32>, meaning| shown.get(meaning).is_some_and(|time| *time >= PATIENCE);
    if controls.movement != Vec2::zeros() {
        shown.insert(MOVE.to_owned(), PATIENCE);
    } else if !is_spent(shown, MOVE) {
        let ways: &[Action] = match *movement.facing {
            Facing::SideView => &[Action::Left, Action::Right],
            _ => &[Action::Forward, Action::Left, Action::Back, Action::Right],
        };
        due.push((Need::Now, input.move_caption(ways), MOVE));
    }
    for it in abilities(tick)?.into_iter().filter(|it| it.applies && input.can_reach(it.action)) {
        let changes_weapon = it.action == Action::NextWeapon.into()
            && Action::SLOTS.iter().chain([&Action::PreviousWeapon]).any(|slot| controls.pressed.has(*slot));
        if controls.pressed.has(it.action) || changes_weapon {
            shown.insert(it.meaning.to_owned(), PATIENCE);
        } else if !is_spent(shown, it.meaning) {
            due.push((need_of(tick, it.action), input.caption(it.action), it.meaning));
        }
    }
    due.retain(|(need, ..)| *need != Need::NotYet);
    due.sort_by_key(|(need, ..)| *need);
    let (language, mut columns) = (tick.language(), [Vec::new(), Vec::new()]);
    for (_, keys, meaning) in due.into_iter().take(MAX_SHOWN) {
        *shown.entry(meaning.to_owned()).or_default() += tick.dt;
        columns[0].push(keys);
        columns[1].push(language.text(meaning));
    }
    (!columns[0].is_empty()).then(|| columns.map(|lines| lines.join("\n")))
}
