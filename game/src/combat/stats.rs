use crate::{character::PlayerMovement, prelude::*, tick};
use fyrox::{
    plugin::error::GameResult,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};

/// Send this to a node to hurt it. Weapons send it to the nearest node with `Stats` at or above
/// the collider that they hit, or else to that collider's body.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Damage {
    pub amount: f32,
    pub attacker: Handle<Node>,
    /// Whether a roll avoids it, as it does unless this is turned off.
    pub dodgeable: bool,
}

impl Damage {
    pub fn new(amount: f32, attacker: Handle<Node>) -> Self {
        Self { amount, attacker, dodgeable: true }
    }
}

impl ScriptMessagePayload for Damage {}

/// Health, strength and pace, for a character or anything else that can be hurt.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4140")]
#[visit(optional)]
pub struct Stats {
    /// Hit points left. At 0 a character dies and takes no input.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 5.0)]
    pub health: Setting<f32>,
    /// Hit points when whole.
    #[reflect(min_value = 1.0, max_value = 1000000.0, step = 5.0)]
    pub max_health: Setting<f32>,
    /// Hit points that a melee attack takes, before the weapon's own factor.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 5.0)]
    pub attack_power: Setting<f32>,
    /// Multiplies the walk, run and crouch speeds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub speed_factor: Setting<f32>,
    /// Those with the same number cannot hurt each other. 0 is on no team.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub team: Setting<u32>,
    /// Played on being hurt.
    pub hurt_sound: SoundSetting,
    /// Played in its place on dying. Optional.
    pub death_sound: SoundSetting,
    #[visit(skip)]
    #[reflect(hidden)]
    wounds: u32,
    #[visit(skip)]
    #[reflect(hidden)]
    wounds_heard: u32,
}

impl Default for Stats {
    fn default() -> Self {
        Self {
            health: 100.0.into(),
            max_health: 100.0.into(),
            attack_power: 25.0.into(),
            speed_factor: 1.0.into(),
            team: 0.into(),
            hurt_sound: None.into(),
            death_sound: None.into(),
            wounds: 0,
            wounds_heard: 0,
        }
    }
}

impl Stats {
    pub fn is_alive(&self) -> bool {
        *self.health > 0.0
    }

    /// How many times it has been hurt, so that readers can tell when it is hurt again.
    pub(crate) fn wounds(&self) -> u32 {
        self.wounds
    }

    fn cry_out(&mut self, tick: &mut Tick) {
        self.wounds_heard = self.wounds;
        let sound = if self.is_alive() || self.death_sound.is_none() { &self.hurt_sound } else { &self.death_sound };
        tick.play(sound, tick.scene.graph.world_position(tick.node), 1.0);
    }
}

impl ScriptTrait for Stats {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        tick::start(self, ctx);
        ctx.message_dispatcher.subscribe_to::<Damage>(ctx.handle);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.wounds_heard != self.wounds {
            tick::enrol(ctx, Stage::Sound, Self::cry_out, |_, _| {});
        }
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) -> GameResult {
        let Some(&Damage { amount, attacker, dodgeable }) = message.downcast_ref() else { return Ok(()) };
        let target = ctx.handle;
        let dodged =
            dodgeable && ctx.scene.graph.script::<PlayerMovement>(target).is_some_and(PlayerMovement::is_unhurtable);
        let friendly =
            ctx.scene.graph.script::<Self>(attacker).is_some_and(|other| *other.team != 0 && other.team == self.team);
        if amount > 0.0 && self.is_alive() && !dodged && !friendly {
            *self.health = (*self.health - amount).max(0.0);
            self.wounds = self.wounds.wrapping_add(1);
            ctx.message_sender.send_global(Event::Damage { target, attacker, amount });
            if !self.is_alive() {
                ctx.message_sender.send_global(Event::Death { target });
            }
        }
        Ok(())
    }
}
