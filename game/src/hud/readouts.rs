use super::{
    combat_cues::CombatCues,
    hints,
    layouts::{LayoutSetting, Layouts, Widgets},
    lock_marker::LockMarker,
    online::{has_scores, is_online},
    touch_controls::TouchControls,
    words::Words,
};
use crate::{
    character::CameraRig,
    character::{CharacterBody, PlayerMovement, Stamina},
    combat::{Gun, GunController, Loadout, MeleeWeapon, Stats},
    input::Action,
    prelude::*,
    volumes::{Volumes, Water},
};
use fyrox::{core::color::Color, resource::texture::TextureResource};
use fyrox_ui::{
    brush::Brush,
    image::{Image, ImageMessage},
    text::TextMessage,
    widget::WidgetMessage,
    VerticalAlignment,
};

/// A slot that is not in hand is this solid.
const DIMMED: f32 = 0.7;

/// Shows ammunition, health, battery, breath, stamina, weapons, hits, kills and wounds, items, talk, prompts, control hints and on-screen controls.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4152")]
#[visit(optional)]
pub struct Hud {
    /// A .ui file such as data/ui/hud.ui. Its widgets are found by name, and any may be left out.
    pub layout: LayoutSetting,
    /// How long the hit marker takes to fade after damage is dealt, in seconds.
    #[reflect(min_value = 0.01, max_value = 5.0, step = 0.05)]
    pub hit_marker_time: Setting<f32>,
    /// Played with the hit marker.
    pub hit_marker_sound: SoundSetting,
    /// Played in its place on a kill. Optional.
    pub kill_marker_sound: SoundSetting,
    #[visit(skip)]
    #[reflect(hidden)]
    cues: Runtime<CombatCues>,
    /// The view's size and the size of text that the on-screen controls are laid out for.
    #[visit(skip)]
    #[reflect(hidden)]
    touch_shape: Runtime<Option<(Vec2, f32)>>,
}

impl Default for Hud {
    fn default() -> Self {
        Self {
            layout: None.into(),
            hit_marker_time: 0.25.into(),
            hit_marker_sound: None.into(),
            kill_marker_sound: None.into(),
            cues: Default::default(),
            touch_shape: Default::default(),
        }
    }
}

impl Hud {
    fn mark_hits(&mut self, tick: &mut Tick) {
        let (has_hit, has_killed) = self.cues.update(tick, *self.hit_marker_time);
        if has_hit {
            let sound = if has_killed && self.kill_marker_sound.is_some() {
                &self.kill_marker_sound
            } else {
                &self.hit_marker_sound
            };
            tick.play_sound(sound, tick.scene.graph.world_position(tick.node), 1.0);
        }
    }
}

fn weapon_icon(tick: &Tick) -> Option<TextureResource> {
    let weapon = tick.scene.graph.try_get_node(tick.sibling::<Loadout>()?.weapon()).ok()?;
    let icon =
        weapon.try_get_script().map(|gun: &Gun| &gun.icon).or(weapon.try_get_script().map(|it: &MeleeWeapon| &it.icon));
    icon?.clone_inner()
}

/// The caption of each filled slot, and whether it is in hand. Of many, it is the three round that one.
fn slots(tick: &Tick) -> [Option<(String, bool)>; 3] {
    [0, 1, 2].map(|index| {
        let loadout = tick.sibling::<Loadout>()?;
        let index = index + loadout.index().saturating_sub(1).min(loadout.slots().count() - 3);
        let weapon = loadout.slots().nth(index)?;
        Some((
            format!("{} {}", index + 1, tick.translate(tick.scene.graph.try_get_node(weapon).ok()?.name())),
            weapon == loadout.weapon(),
        ))
    })
}

/// The tint of the water that the camera is in.
fn underwater(tick: &Tick) -> Option<Color> {
    let volumes = tick.store.get::<Volumes>()?;
    let wet = volumes.water_at(tick.sibling::<CameraRig>()?.position(), tick.sibling::<CharacterBody>()?.up(), 0.0)?;
    tick.scene.graph.script::<Water>(wet.water).map(|water| *water.tint)
}

impl Staged for Hud {
    const STAGE: Stage = Stage::Hud;

    fn tick(&mut self, tick: &mut Tick) {
        self.mark_hits(tick);
        let slots = slots(tick);
        let gun = tick
            .sibling::<GunController>()
            .and_then(|controller| tick.scene.graph.script::<Gun>(controller.held_gun()?));
        let ammunition = gun.map(|gun| format!("{} / {}", *gun.magazine, *gun.reserve));
        let health = tick.sibling::<Stats>().map(|stats| *stats.health / *stats.max_health);
        let (hit_points, icon) = (tick.sibling().map(|stats: &Stats| stats.health.ceil()), weapon_icon(tick));
        let jetpack = tick.sibling::<PlayerMovement>().map(|movement| &movement.jetpack);
        let battery = jetpack.filter(|jetpack| *jetpack.enabled).map(|jetpack| *jetpack.battery);
        let (breath, tint) = (tick.sibling().and_then(|it: &PlayerMovement| it.swim.breath_left()), underwater(tick));
        let stamina = tick.sibling().map(|stamina: &Stamina| stamina.points() / *stamina.max_points);
        let marker = LockMarker::of(tick);
        let hints = hints::update(tick);
        let Some(input) = tick.known_input() else { return };
        let (paused, push, words) = (input.is_menu_open(), input.touch_stick(), Words::of(tick, input, hints));
        let on_screen = (input.shows_on_screen_controls() && !paused).then(|| TouchControls::of(tick, input));
        let asks_for_click = paused || input.awaits_click() && !input.uses_gamepad();

        // Added buttons stand where there was room, so a phone that is turned needs them placed again.
        let shape = on_screen.as_ref().map(|_| (tick.view().1, input.settings().text_size));
        if std::mem::replace(&mut *self.touch_shape, shape).is_some_and(|before| Some(before) != shape) {
            tick.store.get_mut::<Layouts>().open_afresh(&self.layout);
        }
        let is_held = tick.sibling().is_some_and(PlayerMovement::is_held);
        let wants_scores = tick.known_input().is_some_and(|it| it.controls().buttons.has(Action::Scoreboard));
        // Layouts are drawn in no set order, so the crosshair could lie over the scoreboard.
        let hides_crosshair = is_held || wants_scores && (is_online(tick) || has_scores(tick));
        let Some(mut widgets) = Widgets::open_while_held(tick, &self.layout, "Hud.layout") else { return };
        widgets.send("Readouts", WidgetMessage::Visibility(!is_held));
        if hides_crosshair {
            widgets.send("Crosshair", WidgetMessage::Visibility(false));
        }
        words.show(&widgets);
        let has_gauge = health.or(battery).or(breath).or(stamina).is_some();
        widgets.send("Vitals", WidgetMessage::Visibility(has_gauge));
        widgets.send("Weapon", WidgetMessage::Visibility(ammunition.is_some() || icon.is_some()));
        // The thumbs need the room.
        let has_slots = slots.iter().flatten().count() > usize::from(icon.is_some());
        widgets.send("Slots", WidgetMessage::Visibility(has_slots && on_screen.is_none()));
        let edge = if on_screen.is_some() { VerticalAlignment::Top } else { VerticalAlignment::Bottom };
        widgets.send("Talk", WidgetMessage::VerticalAlignment(edge));
        widgets.send("AmmunitionIcon", WidgetMessage::Visibility(ammunition.is_some()));
        widgets.send("Ammunition", TextMessage::Text(ammunition.unwrap_or_default()));
        widgets.show_gauge("Health", health);
        widgets.show_gauge("Battery", battery);
        widgets.show_gauge("Breath", breath);
        widgets.show_gauge("Stamina", stamina);
        LockMarker::show(marker, &widgets);
        widgets.show_gauge("TargetHealth", marker.and_then(|marker| marker.health));
        widgets.send("Underwater", WidgetMessage::Visibility(tint.is_some()));
        if let Some(tint) = tint {
            widgets.send("Underwater", WidgetMessage::Background(Brush::Solid(tint).into()));
        }
        for (name, slot) in ["Slot1", "Slot2", "Slot3"].into_iter().zip(slots) {
            let (caption, in_hand) = slot.unwrap_or_default();
            let color = if in_hand { widgets.theme().accent } else { widgets.theme().text };
            widgets.send(name, WidgetMessage::Visibility(!caption.is_empty()));
            widgets.send(name, TextMessage::Text(caption));
            widgets.send(name, WidgetMessage::Foreground(Brush::Solid(color).into()));
            widgets.send(name, WidgetMessage::Opacity(Some(if in_hand { 1.0 } else { DIMMED })));
        }
        self.cues.show(&widgets);
        widgets.send("HealthText", TextMessage::Text(hit_points.map(|it| it.to_string()).unwrap_or_default()));
        widgets.send("WeaponIcon", WidgetMessage::Visibility(icon.is_some()));
        if widgets
            .find("WeaponIcon")
            .and_then(|(_, it)| it.cast::<Image>())
            .is_some_and(|it| icon.is_some() && *it.texture != icon)
        {
            widgets.send("WeaponIcon", ImageMessage::Texture(icon));
        }
        widgets.send("Paused", WidgetMessage::Visibility(asks_for_click));
        widgets.send("OnScreenControls", WidgetMessage::Visibility(on_screen.is_some()));
        let layout = on_screen.map(|controls| controls.show(&mut widgets, push)).unwrap_or_default();
        drop(widgets);
        tick.input().request_touch_layout(layout);
    }
}

staged_script!(Hud);
