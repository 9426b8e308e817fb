//! What a rig can do.

use super::online::{has_scores, is_online};
use crate::{
    character::{PlayerController, PlayerMovement, SpeedProfile},
    combat::{Attack, Guard, GunController, Loadout, LockOn, MeleeController, MeleeWeapon},
    input::{Action, AnyAction, MenuInput},
    prelude::*,
    CameraRig,
};

/// What the menu action does in a scene with a menu, and in one without.
pub(super) const MENU_MEANINGS: [&str; 2] = ["action-menu", "hint-free-cursor"];

/// A scene has this once it has a map.
#[derive(Default)]
pub(super) struct HasMap;

impl SceneState for HasMap {}

/// An action that players are shown.
#[derive(Clone, Copy)]
pub(super) struct Ability {
    pub action: AnyAction,
    /// What it does here, as a key or plain words.
    pub meaning: &'static str,
    /// Whether this rig has it.
    pub applies: bool,
}

/// In the order in which a new player needs them.
pub(super) fn abilities(tick: &Tick) -> Option<Vec<Ability>> {
    let (movement, input) = (tick.sibling::<PlayerMovement>()?, tick.known_input()?);
    let has_guns = tick.sibling::<GunController>().is_some();
    let slots = tick.sibling::<Loadout>().map_or(0, |loadout| loadout.slots().filter(|slot| slot.is_some()).count());
    let jump = match (*movement.jetpack.enabled, *movement.air_jumps) {
        (true, _) => "hint-fly",
        (false, 0) => "action-jump",
        (false, _) => "hint-air-jump",
    };
    let blade = tick.sibling::<Loadout>().and_then(|it| tick.scene.graph.script::<MeleeWeapon>(it.weapon()));
    let attack = match blade {
        Some(blade) if blade.attacks.iter().any(Attack::is_held) => "hint-heavy-attack",
        None if has_guns => "action-fire",
        _ => "hint-attack",
    };
    let has_shoulder = tick.sibling::<CameraRig>().is_some_and(|rig| *rig.shoulder_offset != 0.0);
    let menu = MENU_MEANINGS[usize::from(input.menu_input() == MenuInput::None)];
    let actions = [
        (Action::Jump, jump, true),
        (Action::Fire, attack, has_guns || tick.sibling::<MeleeController>().is_some()),
        (Action::Run, "action-run", *movement.speed_profile != SpeedProfile::Ramp),
        (
            Action::Aim,
            if has_guns { "hint-fine-sight" } else { "hint-guard" },
            has_guns || tick.sibling::<Guard>().is_some(),
        ),
        (Action::Crouch, if *movement.slide.enabled { "hint-slide" } else { "action-crouch" }, true),
        (Action::Roll, "action-roll", *movement.roll.enabled),
        (Action::LockOn, "action-lock-on", tick.sibling::<LockOn>().is_some()),
        (Action::Reload, "action-reload", has_guns),
        (Action::NextWeapon, "action-next-weapon", slots > 1),
        (Action::SwapShoulder, "action-swap-shoulder", has_shoulder),
        (Action::Light, "hint-headlight", tick.sibling::<PlayerController>().is_some_and(|it| *it.owns_headlight)),
        (Action::Map, "action-map", tick.store.get::<HasMap>().is_some()),
        (Action::Scoreboard, "action-scoreboard", is_online(tick) || has_scores(tick)),
        (Action::Chat, "action-chat", is_online(tick) && !input.uses_gamepad() && !input.shows_on_screen_controls()),
    ];
    let kit = |(action, meaning, applies)| Ability { action: AnyAction::Kit(action), meaning, applies };
    let named = input.game().named_actions().iter();
    let named = named.map(|action| Ability { action: (*action).into(), meaning: action.caption, applies: true });
    Some(actions.into_iter().map(kit).chain(named).chain([kit((Action::Menu, menu, true))]).collect())
}
