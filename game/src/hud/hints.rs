//! The list of what the player can do, and with which key.

use crate::{
    character::{Facing, PlayerController, PlayerMovement, SpeedProfile},
    combat::{GunController, Loadout, MeleeController},
    input::Action,
    prelude::*,
    CameraRig,
};

/// The keys and what they do, as two columns of text. Only what this rig has is listed.
pub(super) fn columns(tick: &Tick) -> Option<[String; 2]> {
    let (movement, input) = (tick.sibling::<PlayerMovement>()?, &tick.shared.input);
    let (has_guns, side_view) = (tick.sibling::<GunController>().is_some(), *movement.facing == Facing::SideView);
    let slots =
        tick.sibling::<Loadout>().map_or(0, |loadout| loadout.slots().iter().filter(|slot| slot.is_some()).count());
    let jump = match (*movement.jetpack.enabled, *movement.air_jumps) {
        (true, _) => "Jump; hold to fly",
        (false, 0) => "Jump",
        (false, _) => "Jump; again in the air",
    };
    let actions = [
        (Action::Run, "Run", *movement.speed_profile != SpeedProfile::Ramp),
        (Action::Jump, jump, true),
        (Action::Crouch, if *movement.slide.enabled { "Crouch; at speed, slide" } else { "Crouch" }, true),
        (Action::Roll, "Roll", *movement.roll.enabled),
        (
            Action::Fire,
            if has_guns { "Fire" } else { "Attack" },
            has_guns || tick.sibling::<MeleeController>().is_some(),
        ),
        (Action::Aim, "Fine sight", has_guns),
        (Action::Reload, "Reload", has_guns),
        (Action::NextWeapon, "Next weapon", slots > 1),
        (
            Action::SwapShoulder,
            "Swap shoulder",
            tick.sibling::<CameraRig>().is_some_and(|rig| *rig.shoulder_offset != 0.0),
        ),
        (Action::Light, "Headlight", tick.sibling::<PlayerController>().is_some_and(|player| *player.owns_headlight)),
        (Action::Map, "Map", tick.shared.has_map),
        (Action::Menu, if input.has_menu { "Menu" } else { "Free the cursor" }, true),
    ];
    let ways: &[Action] = if side_view {
        &[Action::Left, Action::Right]
    } else {
        &[Action::Forward, Action::Left, Action::Back, Action::Right]
    };
    let keys = ways.iter().map(|way| input.caption(*way)).collect::<Vec<_>>().join(" ");
    let mut columns = [if input.uses_gamepad() { "Left Stick".to_owned() } else { keys }, "Move".to_owned()];
    for (action, meaning, _) in actions.into_iter().filter(|(_, _, applies)| *applies) {
        columns[0] += &format!("\n{}", input.caption(action));
        columns[1] += &format!("\n{meaning}");
    }
    Some(columns)
}
