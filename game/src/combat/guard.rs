use super::{damage::Damage, melee::MeleeController};
use crate::{
    character::{CharacterBody, PlayerController, PlayerMovement, Stamina, Stance},
    input::Action,
    prelude::*,
    support::nodes::{flat, yaw_of},
    support::smoothing::{wrap_degrees, ROUNDING},
};
use fyrox::resource::model::ModelResource;

/// Blocks blows from the front while aim is held with a `MeleeWeapon` in hand, and parries them just after the press.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4252")]
#[visit(optional)]
#[non_exhaustive]
pub struct Guard {
    /// How wide it covers in front of the body, in degrees.
    #[reflect(min_value = 10.0, max_value = 360.0, step = 5.0)]
    pub arc: Setting<f32>,
    /// The share of a blocked blow's damage that still hurts.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub damage_through: Setting<f32>,
    /// What a block costs one who has `Stamina`, in points for each hit point. With too few, the guard breaks and the
    /// blow lands.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub stamina_cost: Setting<f32>,
    /// How long after the press a blow is parried, in seconds. 0 never parries.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub parry_time: Setting<f32>,
    /// The wait after that time before another press can parry, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub parry_cooldown: Setting<f32>,
    /// How long a parried attacker staggers, and one whose guard breaks, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub stagger: Setting<f32>,
    /// The character's clip for holding the guard.
    pub guard_clip: Setting<String>,
    /// Its clip for a blocked blow.
    pub block_clip: Setting<String>,
    /// Its clip for a parry.
    pub parry_clip: Setting<String>,
    /// Played on a block.
    pub block_sound: SoundSetting,
    /// Played on a parry.
    pub parry_sound: SoundSetting,
    /// A prefab that shows where the blades meet. Optional.
    pub sparks: Setting<Option<ModelResource>>,
    #[reflect(hidden)]
    is_up: Saved<bool>,
    /// Seconds since the press that counts for a parry, until another may.
    #[reflect(hidden)]
    since_press: Saved<Option<f32>>,
    /// Whether it has put `Action::LockOn` in an intent that may last.
    #[reflect(hidden)]
    has_marked_intent: Saved<bool>,
}

state!(Guard { is_up: bool, since_press: Option<f32>, has_marked_intent: bool });

impl Default for Guard {
    fn default() -> Self {
        Self {
            arc: 150.0.into(),
            damage_through: 0.0.into(),
            stamina_cost: 1.0.into(),
            parry_time: 0.15.into(),
            parry_cooldown: 0.25.into(),
            stagger: 1.1.into(),
            guard_clip: "guard".to_owned().into(),
            block_clip: "guard_hit".to_owned().into(),
            parry_clip: "parry".to_owned().into(),
            block_sound: None.into(),
            parry_sound: None.into(),
            sparks: None.into(),
            is_up: Default::default(),
            since_press: Default::default(),
            has_marked_intent: Default::default(),
        }
    }
}

/// Staggers a character that a blow going some way has met.
pub(super) fn stagger(graph: &mut Graph, character: Handle<Node>, seconds: f32, direction: Vec3) -> Option<()> {
    let toward_blow = flat(graph.script::<CharacterBody>(character)?.in_frame(-direction)).try_normalize(0.1);
    graph.script_mut::<PlayerMovement>(character)?.stagger(seconds, toward_blow.map(yaw_of));
    Some(())
}

impl Guard {
    pub fn is_up(&self) -> bool {
        *self.is_up
    }

    /// Whether a blow that came now would be parried.
    pub fn is_parrying(&self) -> bool {
        *self.is_up && self.since_press.is_some_and(|time| time < *self.parry_time - ROUNDING)
    }

    /// Whether a character's guard is in the way of a blow.
    pub(super) fn covers(graph: &Graph, character: Handle<Node>, damage: &Damage) -> bool {
        let guard = graph.script::<Self>(character).filter(|guard| *guard.is_up && damage.blockable);
        guard.zip(graph.script::<CharacterBody>(character)).is_some_and(|(guard, body)| {
            let from_attacker = graph.is_valid_handle(damage.attacker) && damage.direction == Vec3::zeros();
            let way =
                if from_attacker { graph.world_position(damage.attacker) - body.position() } else { -damage.direction };
            let way = flat(body.in_frame(way)).try_normalize(1e-3);
            // A blow of the same tick may have broken it.
            !graph.script(character).is_some_and(PlayerMovement::is_staggered)
                && way.is_some_and(|way| wrap_degrees(yaw_of(way) - body.yaw()).abs() <= *guard.arc / 2.0)
        })
    }

    /// Has a character's guard meet a blow, and takes from it what that stops. Returns whether it was blocked or parried.
    pub(super) fn meet(tick: &mut Tick, character: Handle<Node>, damage: &mut Damage) -> bool {
        let graph = &mut tick.scene.graph;
        let Some(guard) = graph.script::<Self>(character).filter(|_| Self::covers(graph, character, damage)) else {
            return false;
        };
        let (is_parry, seconds, through) = (guard.is_parrying(), *guard.stagger, *guard.damage_through);
        let sound = if is_parry { &guard.parry_sound } else { &guard.block_sound }.clone_inner();
        let cost = damage.amount * *guard.stamina_cost;
        if is_parry {
            stagger(graph, damage.attacker, seconds, -damage.direction);
        } else if let Some(stamina) = graph.script_mut::<Stamina>(character) {
            if !stamina.spend(cost) {
                stamina.spend(stamina.points());
                stagger(graph, character, seconds, damage.direction);
                return false;
            }
        }
        let point = Some(damage.point).filter(|it| *it != Vec3::zeros()).unwrap_or(graph.world_position(character));
        tick.play_sound(&sound, point, 1.0);
        tick.announce(Event::Block { character, attacker: damage.attacker, weapon: damage.weapon, point, is_parry });
        (damage.amount, damage.stagger) = (if is_parry { 0.0 } else { damage.amount * through }, 0.0);
        true
    }

    /// One who guards faces the view and steps as one who is locked on does.
    fn face_view(&mut self, tick: &mut Tick) {
        let has_controller = tick.sibling::<PlayerController>().is_some();
        let Some(movement) = (!tick.is_remote(tick.node)).then(|| tick.sibling_mut::<PlayerMovement>()).flatten()
        else {
            return;
        };
        let mut intent = movement.requested_intent();
        if *self.is_up && !intent.buttons.has(Action::LockOn) {
            // A controller makes each intent afresh, where an AI may go on from the last.
            *self.has_marked_intent = !has_controller;
            intent.buttons.set(Action::LockOn, true);
        } else if !*self.is_up && std::mem::take(&mut *self.has_marked_intent) {
            intent.buttons.set(Action::LockOn, false);
        }
        movement.set_intent(intent);
    }
}

impl Staged for Guard {
    /// After this tick's attacks have begun, and before its damage is settled.
    const STAGE: Stage = Stage::Outbox;

    fn tick(&mut self, tick: &mut Tick) {
        let Some((movement, body)) = tick.sibling::<PlayerMovement>().zip(tick.sibling::<CharacterBody>()) else {
            return tick
                .complain("Guard", "there is nobody to guard; add CharacterBody and PlayerMovement to this node");
        };
        let is_ready =
            |melee: &MeleeController| melee.swing().is_none() && melee.blade(&tick.scene.graph, tick.node).is_some();
        *self.is_up = movement.intent().buttons.has(Action::Aim)
            && movement.has_free_hands()
            && !movement.is_acting()
            && !movement.is_running(body)
            && !matches!(movement.stance(body), Stance::Rolling | Stance::Sliding)
            && tick.sibling().is_some_and(is_ready);
        let wait = *self.parry_time + *self.parry_cooldown - ROUNDING;
        let running = self.since_press.map(|time| time + tick.dt).filter(|time| *time < wait);
        *self.since_press = running.or(movement.pressed().has(Action::Aim).then_some(0.0));
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_in_stage(ctx, Stage::Steering, Self::face_view);
    }
}

staged_script!(Guard);
