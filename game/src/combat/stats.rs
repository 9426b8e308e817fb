use super::roster::Roster;
use crate::{
    character::{Condition, PlayerMovement},
    event::Events,
    prelude::*,
    tick,
};
use fyrox::{
    plugin::error::GameResult,
    script::{ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};

/// Send this to a node to hurt it. Weapons send it to the nearest node with `Stats` at or above
/// the collider that they hit, or else to that collider's body.
#[derive(Clone, Debug, Default, PartialEq, Visit)]
#[non_exhaustive]
pub struct Damage {
    pub amount: f32,
    pub attacker: Handle<Node>,
    /// Whether a roll avoids it, as it does unless this is turned off.
    pub dodgeable: bool,
    /// On, it hurts the attacker's own team too.
    pub ignores_teams: bool,
    /// The gun, blade or explosive that did it, if any. An explosive is gone by the time that this arrives.
    pub weapon: Handle<Node>,
    /// Where it struck, and the way that it was going. The direction is zero if it has none.
    pub point: Vec3,
    pub direction: Vec3,
}

impl Damage {
    pub fn new(amount: f32, attacker: Handle<Node>) -> Self {
        Self { amount, attacker, dodgeable: true, ..Default::default() }
    }

    /// Says with what, where and which way.
    #[must_use]
    pub fn with(self, weapon: Handle<Node>, point: Vec3, direction: Vec3) -> Self {
        Self { weapon, point, direction: direction.try_normalize(f32::EPSILON).unwrap_or_default(), ..self }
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
    /// Those with the same number cannot hurt each other, and AIs fight those with another. 0 is on no team.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub team: Setting<u32>,
    /// Played on being hurt.
    pub hurt_sound: SoundSetting,
    /// Played in its place on dying. Optional.
    pub death_sound: SoundSetting,
    #[reflect(hidden)]
    wounds: Saved<u32>,
    #[visit(skip)]
    #[reflect(hidden)]
    wounds_heard: u32,
    #[reflect(hidden)]
    last_damage: Saved<Option<Damage>>,
    /// The team that `Roster` has it on.
    #[visit(skip)]
    #[reflect(hidden)]
    listed_on: Runtime<Option<u32>>,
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
            wounds: Default::default(),
            wounds_heard: 0,
            last_damage: Default::default(),
            listed_on: Default::default(),
        }
    }
}

impl Stats {
    pub fn is_alive(&self) -> bool {
        *self.health > 0.0
    }

    /// How many times it has been hurt, so that readers can tell when it is hurt again.
    pub(crate) fn wounds(&self) -> u32 {
        *self.wounds
    }

    /// The last damage that it took. One that came with no direction has that from its attacker.
    pub fn last_damage(&self) -> Option<&Damage> {
        self.last_damage.as_ref()
    }

    fn prepare(&mut self, tick: &mut Tick) {
        if *self.listed_on != Some(*self.team) {
            tick.store.get_mut::<Roster>().enlist(tick.node, self.listed_on.replace(*self.team), *self.team);
        }
        if let Some(movement) = tick.sibling_mut::<PlayerMovement>() {
            movement.set_condition(Condition { is_alive: self.is_alive(), speed_factor: *self.speed_factor });
            let amount = movement.swim.drowned();
            if amount > 0.0 && !tick.is_replaying() {
                tick.messages.send_to_target(tick.node, Damage { amount, ..Default::default() });
            }
        }
    }

    fn cry_out(&mut self, tick: &mut Tick) {
        self.wounds_heard = *self.wounds;
        let sound = if self.is_alive() || self.death_sound.is_none() { &self.hurt_sound } else { &self.death_sound };
        tick.play_sound(sound, tick.scene.graph.world_position(tick.node), 1.0);
    }
}

impl ScriptTrait for Stats {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        tick::start(self, ctx);
        self.wounds_heard = *self.wounds;
        Conductor::of(ctx.scene).store_mut().get_mut::<Events>();
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if Conductor::is_asleep(ctx) {
            return Ok(());
        }
        // Every tick, because removing any script from a node ends all its subscriptions.
        ctx.message_dispatcher.subscribe_to::<Damage>(ctx.handle);
        if self.wounds_heard != *self.wounds {
            run_in_stage(ctx, Stage::Sound, Self::cry_out);
        }
        run_in_stage(ctx, Stage::Prepare, Self::prepare);
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) -> GameResult {
        let Some(damage) = message.downcast_ref::<Damage>() else { return Ok(()) };
        let (&Damage { amount, attacker, dodgeable, weapon, point, .. }, target) = (damage, ctx.handle);
        let dodged =
            dodgeable && ctx.scene.graph.script::<PlayerMovement>(target).is_some_and(PlayerMovement::is_dodging);
        let friendly =
            ctx.scene.graph.script::<Self>(attacker).is_some_and(|other| *other.team != 0 && other.team == self.team);
        if amount > 0.0 && self.is_alive() && !dodged && (damage.ignores_teams || !friendly) {
            *self.health = (*self.health - amount).max(0.0);
            *self.wounds = self.wounds.wrapping_add(1);
            let graph = &ctx.scene.graph;
            let from_attacker = (graph.world_position(target) - graph.world_position(attacker))
                * f32::from(graph.is_valid_handle(attacker));
            let direction =
                [damage.direction, from_attacker].iter().find_map(|way| way.try_normalize(1e-3)).unwrap_or_default();
            *self.last_damage = Some(Damage { direction, ..damage.clone() });
            ctx.message_sender.send_global(Event::Hit { target, weapon, point, direction });
            ctx.message_sender.send_global(Event::Damage { target, attacker, amount });
            if !self.is_alive() {
                ctx.message_sender.send_global(Event::Death { target });
            }
        }
        Ok(())
    }
}
