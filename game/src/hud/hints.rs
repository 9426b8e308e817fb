//! The list of what the player can do, and with which key.

use super::online::{has_scores, is_online};
use crate::{
    character::{Facing, PlayerController, PlayerMovement, SpeedProfile},
    combat::{Attack, Guard, GunController, Loadout, LockOn, MeleeController, MeleeWeapon},
    input::{Action, AnyAction, Control, Input, MenuInput},
    prelude::*,
    CameraRig,
};

/// A scene has this once it has a map.
#[derive(Default)]
pub(super) struct HasMap;

impl SceneState for HasMap {}

/// The keys and what they do, as two columns of text.
#[derive(Default)]
pub(super) struct Hints {
    /// What the columns were written from.
    source: (Vec<(Option<Control>, &'static str)>, bool),
    pub columns: [String; 2],
}

/// The actions that players are shown, each with what it does and whether this rig has it.
pub(super) fn abilities(tick: &Tick) -> Option<Vec<(AnyAction, &'static str, bool)>> {
    let (movement, input) = (tick.sibling::<PlayerMovement>()?, tick.known_input()?);
    let has_guns = tick.sibling::<GunController>().is_some();
    let slots = tick.sibling::<Loadout>().map_or(0, |loadout| loadout.slots().filter(|slot| slot.is_some()).count());
    let jump = match (*movement.jetpack.enabled, *movement.air_jumps) {
        (true, _) => "Jump; hold to fly",
        (false, 0) => "Jump",
        (false, _) => "Jump; again in the air",
    };
    let blade = tick.sibling::<Loadout>().and_then(|it| tick.scene.graph.script::<MeleeWeapon>(it.weapon()));
    let attack = match blade {
        Some(blade) if blade.attacks.iter().any(Attack::is_held) => "Attack; hold for a heavy one",
        _ if has_guns => "Fire",
        _ => "Attack",
    };
    let actions = [
        (Action::Run, "Run", *movement.speed_profile != SpeedProfile::Ramp),
        (Action::Jump, jump, true),
        (Action::Crouch, if *movement.slide.enabled { "Crouch; at speed, slide" } else { "Crouch" }, true),
        (Action::Roll, "Roll", *movement.roll.enabled),
        (Action::Fire, attack, has_guns || tick.sibling::<MeleeController>().is_some()),
        (
            Action::Aim,
            if has_guns { "Fine sight" } else { "Guard; in time, parry" },
            has_guns || tick.sibling::<Guard>().is_some(),
        ),
        (Action::LockOn, "Lock on", tick.sibling::<LockOn>().is_some()),
        (Action::Reload, "Reload", has_guns),
        (Action::NextWeapon, "Next weapon", slots > 1),
        (
            Action::SwapShoulder,
            "Swap shoulder",
            tick.sibling::<CameraRig>().is_some_and(|rig| *rig.shoulder_offset != 0.0),
        ),
        (Action::Light, "Headlight", tick.sibling::<PlayerController>().is_some_and(|player| *player.owns_headlight)),
        (Action::Map, "Map", tick.store.get::<HasMap>().is_some()),
        (Action::Scoreboard, "Scoreboard", is_online(tick) || has_scores(tick)),
        (Action::Chat, "Chat", is_online(tick) && !input.uses_gamepad() && !input.shows_on_screen_controls()),
        (Action::Menu, if input.menu_input() != MenuInput::None { "Menu" } else { "Free the cursor" }, true),
    ];
    let kit = actions.into_iter().map(|(action, meaning, applies)| (AnyAction::Kit(action), meaning, applies));
    let named = input.game().named_actions().iter().map(|action| (AnyAction::Named(*action), action.caption, true));
    Some(kit.chain(named).collect())
}

/// The actions that this rig has, and what each does. The directions come first, and mean nothing one by one.
fn rows(tick: &Tick) -> Option<Vec<(AnyAction, &'static str)>> {
    let ways: &[Action] = if *tick.sibling::<PlayerMovement>()?.facing == Facing::SideView {
        &[Action::Left, Action::Right]
    } else {
        &[Action::Forward, Action::Left, Action::Back, Action::Right]
    };
    let own = abilities(tick)?.into_iter().filter(|(_, _, applies)| *applies);
    let ways = ways.iter().map(|way| (AnyAction::Kit(*way), ""));
    Some(ways.chain(own.map(|(action, meaning, _)| (action, meaning))).collect())
}

impl Hints {
    pub fn update(&mut self, tick: &Tick, input: &Input) {
        let rows = rows(tick).unwrap_or_default();
        let source = (
            rows.iter().map(|(action, meaning)| (input.shown_control(*action), *meaning)).collect(),
            input.uses_gamepad(),
        );
        if std::mem::replace(&mut self.source, source) == self.source {
            return;
        }
        let (ways, others) = rows.split_at(rows.iter().take_while(|(_, meaning)| meaning.is_empty()).count());
        let keys = ways.iter().map(|(way, _)| input.caption(*way)).collect::<Vec<_>>().join(" ");
        self.columns = [if input.uses_gamepad() { "Left Stick".to_owned() } else { keys }, "Move".to_owned()];
        for (action, meaning) in others {
            self.columns[0] += &format!("\n{}", input.caption(*action));
            self.columns[1] += &format!("\n{meaning}");
        }
    }
}
