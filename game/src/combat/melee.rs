use super::{
    attack::{Attack, SwingTiming},
    chain,
    cooldowns::{Cooldowns, EarlyPress},
    loadout::{held_weapon, Loadout},
    reach::Reach,
    stats::is_alive,
    swing::{AttackPhase, Swing},
    MeleeWeapon,
};
use crate::{
    character::{ActKind, CharacterBody, PlayerMovement, Stamina, Stance, HOLD_GROUND},
    input::Action,
    prelude::*,
    registry::{Between, Replicated},
    state::{coarse::Short, decode},
    support::nodes::{flat, yaw_rotation},
    support::smoothing::ROUNDING,
};

/// An attack stops travelling with this many of the wielder's radii left between it and an enemy.
const STAND_OFF: f32 = 1.7;

/// Attacks with the `MeleeWeapon` in hand: a blow sweeps an arc in front of the body, from its right to its left.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4145")]
#[visit(optional)]
pub struct MeleeController {
    /// The node with the `MeleeWeapon` script, for a character that has no `Loadout`.
    pub weapon: Setting<Handle<Node>>,
    #[reflect(hidden)]
    memory: Saved<Memory>,
    /// Counts its swings for other machines.
    #[visit(skip)]
    #[reflect(hidden)]
    swings: u8,
}

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
#[visit(optional)]
struct Memory {
    cooldowns: Cooldowns,
    click: EarlyPress,
    reach: Option<f32>,
    swing: Option<Swing>,
    /// Seconds for which fire has been held, until that begins an attack.
    held_for: Option<f32>,
}

state!(MeleeController, version = 2, upgrade = MeleeController::upgrade, { memory: Memory });

/// An attack's place in the weapon's list, and that of the one which it follows.
type Choice = (usize, Option<usize>);

impl Memory {
    /// The attack that fire had been held long enough for, so many seconds ago.
    fn held_attack(&self, attacks: &[Attack], previous: Option<usize>, ago: f32) -> Option<Choice> {
        let is_due = |index: &usize| self.held_for.is_some_and(|it| it - ago >= attacks[*index].hold_time - ROUNDING);
        Some((chain::next(attacks, previous, true).filter(is_due)?, previous))
    }

    /// A press winds up at once, and becomes the held attack if it has lasted long enough before the strike.
    fn takeover(&self, graph: &Graph, attacks: &[Attack], dt: f32) -> Option<Choice> {
        let swing = self.swing.as_ref().filter(|swing| swing.phase() == AttackPhase::WindUp)?;
        (!swing.attack(graph)?.is_held() && self.held_for? >= swing.elapsed).then_some(())?;
        self.held_attack(attacks, swing.previous.map(|it| it as usize), (dt - swing.time_to_strike()).max(0.0))
    }

    /// What the input asks for, if anything may begin now.
    fn choose(&self, graph: &Graph, held: Handle<Node>, is_pressed: bool, is_down: bool) -> Option<Choice> {
        let attacks = &graph.script::<MeleeWeapon>(held)?.attacks;
        let by_holding = |previous| self.held_attack(attacks, previous, 0.0);
        // Where holding fire has no attack of its own, it repeats.
        let is_pressed = is_pressed || is_down && attacks.iter().all(|attack| !attack.is_held());
        let after = |previous| {
            by_holding(previous)
                .or_else(|| Some((chain::next(attacks, previous, false).filter(|_| is_pressed)?, previous)))
        };
        let afresh = || after(None).filter(|_| self.cooldowns.is_ready(held));
        let Some((swing, attack)) = self.swing.as_ref().and_then(|it| Some((it, it.attack(graph)?))) else {
            return afresh();
        };
        let is_open = swing.has_landed && swing.elapsed >= swing.timing.end + attack.follow_delay - ROUNDING;
        let follower = is_open.then(|| after(Some(swing.index()))).flatten();
        follower.or_else(|| afresh().filter(|_| attack.on_the_move && swing.has_landed))
    }
}

impl MeleeController {
    /// The attack that is under way.
    pub fn swing(&self) -> Option<&Swing> {
        self.memory.swing.as_ref()
    }

    /// Ends the attack that is under way, and what has not landed of its blow.
    pub fn cancel(&mut self) {
        self.memory.swing = None;
        self.memory.click.forget();
    }

    /// How far from the body's middle the weapon in hand hits, in metres.
    pub fn reach(&self) -> Option<f32> {
        self.memory.reach
    }

    /// The node of the weapon in hand, if that is a blade.
    pub(crate) fn blade(&self, graph: &Graph, character: Handle<Node>) -> Option<Handle<Node>> {
        Some(held_weapon(graph, character, *self.weapon)).filter(|held| graph.script::<MeleeWeapon>(*held).is_some())
    }

    /// Version 1 knew of one attack, and kept its victims.
    fn upgrade(&mut self, _version: u32, bytes: &[u8]) -> Option<()> {
        type OldSwing = (Handle<Node>, f32, SwingTiming, bool, bool, Vec<(Handle<Node>, Vec3)>);
        let (cooldowns, click, reach, swing): (_, _, _, Option<OldSwing>) = decode(bytes)?;
        let swing = swing.map(|(weapon, elapsed, timing, is_dangerous, has_landed, _)| Swing {
            weapon,
            elapsed,
            timing,
            is_dangerous,
            has_landed,
            ..Default::default()
        });
        *self.memory = Memory { cooldowns, click, reach, swing, held_for: None };
        Some(())
    }

    fn start(&mut self, tick: &mut Tick, held: Handle<Node>, (index, previous): Choice) -> Option<()> {
        let (graph, memory) = (&tick.scene.graph, &mut *self.memory);
        let (weapon, movement) = graph.script::<MeleeWeapon>(held).zip(tick.sibling::<PlayerMovement>())?;
        let (attack, interval) = (&weapon.attacks[index], *weapon.attack_interval);
        let clip = movement.clip(&attack.clip);
        let (timing, is_held) = (attack.timing(clip, interval), attack.is_held());
        let act = (!attack.on_the_move).then(|| attack.act(clip, timing));
        let missing = (clip.is_none() && movement.has_clips() && !attack.clip.is_empty()).then(|| attack.clip.clone());
        let replaced = memory.swing.as_ref().filter(|swing| !swing.is_dangerous).and_then(|swing| swing.attack(graph));
        let (cost, is_opener) =
            (attack.stamina - replaced.map_or(0.0, |it| it.stamina), previous.is_none() && replaced.is_none());
        Stamina::pay(&mut tick.scene.graph, tick.node, cost).then_some(())?;

        if let Some(name) = missing {
            let cure = format!("no clip is named {name:?}; enter one that this character has");
            tick.complain(&format!("MeleeWeapon.attacks[{index}].clip"), cure);
        }
        if let Some(act) = act {
            tick.sibling_mut::<PlayerMovement>()?.act(act);
        }
        if is_opener {
            memory.cooldowns.extend(held, interval);
        }
        let (index, previous) = (index as u32, previous.map(|it| it as u32));
        memory.swing = Some(Swing { weapon: held, index, previous, timing, ..Default::default() });
        memory.held_for.take_if(|_| is_held);
        memory.click.forget();
        self.swings = self.swings.wrapping_add(1);
        tick.announce(Event::Swing { character: tick.node });
        Some(())
    }

    fn fight(&mut self, tick: &mut Tick) {
        let (graph, memory) = (&tick.scene.graph, &mut *self.memory);
        let held = held_weapon(graph, tick.node, *self.weapon);
        memory.cooldowns.advance(tick.dt);
        let alive = is_alive(graph, tick.node);
        memory.swing.take_if(|swing| swing.weapon != held || !alive);
        // An `Impostor` takes the weapon out of the graph with its model.
        memory.reach.take_if(|_| held.is_none() || graph.is_valid_handle(held));
        let Some(weapon) = graph.script::<MeleeWeapon>(held) else {
            memory.held_for = None;
            return memory.click.forget();
        };
        let Some((movement, body)) = tick.sibling::<PlayerMovement>().zip(tick.sibling::<CharacterBody>()) else {
            return tick
                .complain("MeleeController", "nobody wields it; add CharacterBody and PlayerMovement to this node");
        };
        if !graph.is_valid_handle(*weapon.tip) {
            return tick.complain("MeleeWeapon.tip", "the weapon in hand has no blade; assign the node at its far end");
        }
        let reach = *memory.reach.insert(Reach::arm(*body.height, *body.radius) + weapon.blade_length(graph, held));
        let (is_new, is_down) = (movement.pressed().has(Action::Fire), movement.intent().buttons.has(Action::Fire));
        // The moment at which a follower may start lies anywhere within a tick.
        let slack = if memory.swing.is_some() && movement.is_acting() { tick.dt } else { 0.0 };
        let is_pressed = memory.click.keep_for(*weapon.early_press + slack, is_new, tick.dt) && movement.is_able();
        memory.held_for = if is_new { Some(0.0) } else { memory.held_for.filter(|_| is_down).map(|it| it + tick.dt) };
        // A `Loadout` puts its weapons away to climb or swim. Claws are always at hand.
        let is_at_hand = movement.has_free_hands() || tick.sibling::<Loadout>().is_none();
        let (stance, act) = (movement.stance(body), movement.act_kind());
        let can_swing = is_at_hand
            && movement.is_able()
            && stance != Stance::Rolling
            && act.is_none_or(|kind| kind == ActKind::Attack);
        // Whatever takes the arms, or the body that the attack needs, ends it, and its blow does not land.
        let goes_on = |swing: &Swing| swing.attack(graph).is_some_and(|attack| attack.on_the_move || act.is_some());
        memory.swing.take_if(|swing| !can_swing || body.was_put() || !goes_on(swing));
        if memory.swing.is_none() && !(can_swing && (is_pressed || is_down)) {
            return;
        }

        if memory
            .takeover(graph, &weapon.attacks, tick.dt)
            .is_some_and(|choice| self.start(tick, held, choice).is_some())
        {
            return;
        }
        let memory = &mut *self.memory;
        if let Some(swing) = &mut memory.swing {
            swing.advance(tick, reach);
        }
        memory.swing.take_if(|swing| swing.has_landed && swing.elapsed >= swing.timing.length - ROUNDING);
        let graph = &tick.scene.graph;
        let is_on_the_move =
            |index: usize| graph.script(held).is_some_and(|it: &MeleeWeapon| it.attacks[index].on_the_move);
        let choice = memory.choose(graph, held, is_pressed, is_down);
        if let Some(choice) = choice.filter(|(index, _)| stance != Stance::Sliding || is_on_the_move(*index)) {
            self.start(tick, held, choice);
        }
    }

    /// Has an attack stop short of an enemy. A client sees that enemy a little late, so the choice is a part of the
    /// intent, which the server takes as it comes.
    fn hold_ground(&mut self, tick: &mut Tick) {
        let Some(body) = tick.sibling::<CharacterBody>().filter(|_| !tick.is_remote(tick.node)) else { return };
        let is_in_the_way = |enemy: Handle<Node>| {
            let Some(other) = tick.scene.graph.script::<CharacterBody>(enemy) else { return false };
            let way = yaw_rotation(-body.yaw()) * body.in_frame(other.middle() - body.middle());
            let touching = *body.radius + *other.radius;
            way.z > 0.0
                && way.x.abs() < touching
                && way.y.abs() < (body.current_height() + other.current_height()) / 2.0
                && flat(way).norm() < touching + *body.radius * STAND_OFF
        };
        let has_body = tick.sibling::<PlayerMovement>().is_some_and(|it| it.act_kind() == Some(ActKind::Attack));
        let holds = has_body && tick.enemies().any(is_in_the_way);
        if let Some(movement) = tick.sibling_mut::<PlayerMovement>() {
            let mut intent = movement.requested_intent();
            intent.buttons.set(HOLD_GROUND, holds);
            movement.set_intent(intent);
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct MeleeView {
    swings: u8,
    /// The weapon and the attack that is under way, and the seconds since that began.
    swing: Option<(Handle<Node>, u32, Short<1024>)>,
}

impl Replicated for MeleeController {
    type View = MeleeView;

    fn view(&self, _graph: &Graph, _progress: f32) -> MeleeView {
        MeleeView {
            swings: self.swings,
            swing: self.swing().map(|swing| (swing.weapon, swing.index, Short::new(swing.elapsed))),
        }
    }

    fn show(&mut self, tick: &mut Tick, views: Between<MeleeView>) {
        let view = views.nearer();
        let is_same = std::mem::replace(&mut self.swings, view.swings) == view.swings;
        let (goes_on, since_view) =
            (is_same && self.swing().is_some(), (views.share - views.share.min(1.0).round()) * views.seconds);
        self.memory.swing = view.swing.map(|(weapon, index, elapsed)| {
            // Readers know a new one by its time of 0.
            let elapsed = if goes_on { (elapsed.get() + since_view).max(ROUNDING) } else { 0.0 };
            // An `Impostor` brings its weapon back only once it is seen to swing.
            let timing = || {
                let blade = tick.scene.graph.script::<MeleeWeapon>(weapon)?;
                let attack = blade.attacks.get(index as usize)?;
                Some(attack.timing(tick.sibling::<PlayerMovement>()?.clip(&attack.clip), *blade.attack_interval))
            };
            Swing { weapon, index, elapsed, timing: timing().unwrap_or_default(), ..Default::default() }
        });
    }
}

impl Tick<'_> {
    /// Whether a blow of the running script's character could land on another, if it faced that way.
    /// It is for an AI to ask before bodies move. None if it holds no blade, or the other is no character.
    pub fn can_strike(&mut self, victim: Handle<Node>) -> Option<bool> {
        let (body, distance) = self.sibling().zip(self.sibling().and_then(MeleeController::reach))?;
        let reach = Reach::of(body, distance, true);
        self.scene.graph.script::<CharacterBody>(victim)?;
        Some(reach.point_on(self, victim, None).is_some())
    }
}

impl Staged for MeleeController {
    const STAGE: Stage = Stage::Weapon;

    fn tick(&mut self, tick: &mut Tick) {
        self.fight(tick);
        let has_body = self.swing().and_then(|swing| swing.attack(&tick.scene.graph)).is_some_and(|it| !it.on_the_move);
        let movement = tick.sibling_mut::<PlayerMovement>();
        if let Some(movement) = movement.filter(|it| !has_body && it.act_kind() == Some(ActKind::Attack)) {
            movement.stop_acting();
        }
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        // Claws, which a crowd has, are spared the stage.
        let only = ctx.scene.graph.script::<MeleeWeapon>(*self.weapon);
        if self.weapon.is_none() || only.is_some_and(|weapon| weapon.attacks.iter().any(|it| !it.on_the_move)) {
            run_in_stage(ctx, Stage::Steering, Self::hold_ground);
        }
    }
}

staged_script!(MeleeController);
