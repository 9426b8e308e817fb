use super::{cooldowns::Cooldowns, held_weapon, hit_box::first_hit, Damage, Stats};
use crate::{
    animation::{CharacterAnimator, Strike},
    character::{CharacterBody, PlayerMovement, Stance},
    input::Action,
    prelude::*,
    tick,
};
use fyrox::{
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};

/// The blade's sweep is filled with rays no farther apart than this, in metres.
const RAY_SPACING: f32 = 0.06;
const MOST_RAYS: f32 = 64.0;
/// A blow must have a clear line from this share of the attacker's height.
const CHEST_LEVEL: f32 = 0.7;

/// A blade's numbers and its swing. Its origin is the grip.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4144")]
#[visit(optional)]
#[non_exhaustive]
pub struct MeleeWeapon {
    /// Multiplies the wielder's attack power.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub power_factor: Setting<f32>,
    /// The least time from the start of one attack to the next, in seconds.
    #[reflect(min_value = 0.05, max_value = 60.0, step = 0.05)]
    pub attack_interval: Setting<f32>,
    /// The far end of the blade. What passes between the grip and this node is hit.
    pub tip: Setting<Handle<Node>>,
    /// The character's clip for an attack.
    pub swing_clip: Setting<String>,
    /// Played as the blow starts.
    pub swing_sound: SoundSetting,
    /// Played where it lands.
    pub impact_sound: SoundSetting,
}

impl Default for MeleeWeapon {
    fn default() -> Self {
        Self {
            power_factor: 1.0.into(),
            attack_interval: 1.5.into(),
            tip: Default::default(),
            swing_clip: "swing_sword".to_owned().into(),
            swing_sound: None.into(),
            impact_sound: None.into(),
        }
    }
}

impl ScriptTrait for MeleeWeapon {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        tick::start(self, ctx);
        Ok(())
    }
}

/// Attacks with the `MeleeWeapon` in hand. The swing's signals say when the blade is dangerous.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4145")]
#[visit(optional)]
pub struct MeleeController {
    /// The node with the `MeleeWeapon` script, for a character that has no `Loadout`.
    pub weapon: Setting<Handle<Node>>,
    #[visit(skip)]
    #[reflect(hidden)]
    memory: Runtime<Memory>,
}

#[derive(Default)]
struct Memory {
    cooldowns: Cooldowns,
    /// The weapon of the attack under way.
    swinging: Option<Handle<Node>>,
    began: bool,
    /// The blade's grip and tip a tick ago, while it is dangerous.
    blade: Option<(Vec3, Vec3)>,
    victims: Vec<(Handle<Node>, Vec3)>,
}

impl MeleeController {
    pub(crate) fn swinging(&self) -> Option<Handle<Node>> {
        self.memory.swinging
    }

    pub(crate) fn began(&self) -> bool {
        self.memory.began
    }

    /// Collects what the blade has passed through since the last tick, however far that is.
    fn sweep(&mut self, tick: &mut Tick, grip: Vec3, tip: Vec3) {
        let (last_grip, last_tip) = self.memory.blade.replace((grip, tip)).unwrap_or((grip, tip));
        let Some(body) = tick.sibling::<CharacterBody>() else { return };
        let chest = body.position() + Vec3::y() * *body.height * CHEST_LEVEL;
        let rays = (tip.metric_distance(&last_tip) / RAY_SPACING).ceil().clamp(1.0, MOST_RAYS);
        for step in 1..=rays as u32 {
            let share = step as f32 / rays;
            let (grip, tip) = (last_grip.lerp(&grip, share), last_tip.lerp(&tip, share));
            // Reaching out along the arm first, a wall stops the blow before what is behind it.
            let Some(hit) = first_hit(tick, chest, grip).or_else(|| first_hit(tick, grip, tip)) else { continue };
            if self.memory.victims.iter().all(|(known, _)| *known != hit.victim) {
                self.memory.victims.push((hit.victim, hit.point));
            }
        }
    }

    fn follow_swing(&mut self, tick: &mut Tick, held: Handle<Node>, weapon: &MeleeWeapon) {
        let strike = tick.sibling::<CharacterAnimator>().map_or(Strike::None, CharacterAnimator::strike);
        let (grip, tip) = (tick.scene.graph.world_position(held), tick.scene.graph.world_position(*weapon.tip));
        if strike == Strike::Dangerous && self.memory.blade.is_none() {
            tick.play(&weapon.swing_sound, grip, 1.0);
        }
        if strike == Strike::Dangerous || self.memory.blade.is_some() {
            self.sweep(tick, grip, tip);
        }
        if strike != Strike::Dangerous && self.memory.blade.take().is_some() {
            let power =
                tick.sibling::<Stats>().map_or_else(|| *Stats::default().attack_power, |stats| *stats.attack_power);
            for (victim, point) in self.memory.victims.drain(..) {
                tick.messages.send_to_target(victim, Damage::new(power * *weapon.power_factor, tick.node));
                tick.play(&weapon.impact_sound, point, 1.0);
            }
        }
        if strike == Strike::None {
            self.memory.swinging = None;
        }
    }
}

impl Staged for MeleeController {
    const STAGE: Stage = Stage::Weapon;

    fn tick(&mut self, tick: &mut Tick) {
        let held = held_weapon(&tick.scene.graph, tick.node, *self.weapon);
        let alive = tick.sibling::<Stats>().is_none_or(Stats::is_alive);
        let memory = &mut *self.memory;
        memory.began = false;
        memory.cooldowns.advance(tick.dt);
        if memory.swinging != Some(held) || !alive {
            (memory.swinging, memory.blade) = (None, None);
            memory.victims.clear();
        }
        let Some(weapon) = tick.scene.graph.script::<MeleeWeapon>(held).cloned() else { return };
        if !tick.scene.graph.is_valid_handle(*weapon.tip) {
            return tick.complain("MeleeWeapon.tip", "the weapon in hand has no blade; assign the node at its far end");
        }
        if memory.swinging.is_some() {
            self.follow_swing(tick, held, &weapon);
        }
        let scripts = tick.sibling::<PlayerMovement>().zip(tick.sibling::<CharacterBody>());
        let attacks = scripts.is_some_and(|(movement, body)| {
            movement.intent().buttons.has(Action::Fire) && movement.stance(body) != Stance::Rolling
        });
        let memory = &mut *self.memory;
        if attacks && memory.cooldowns.is_ready(held) && memory.blade.is_none() {
            (memory.swinging, memory.began) = (Some(held), true);
            memory.cooldowns.extend(held, *weapon.attack_interval);
            tick.announce(Event::Swing { character: tick.node });
        }
    }
}

staged_script!(MeleeController);
