//! Gathers the damage of each tick, by call or by message, and settles it: guards meet it, `Stats` take it, and each
//! target's own scripts are told.

use super::{
    damage::{visit_hits, Damage, PendingDamage, PendingHit},
    guard::{stagger, Guard},
    hindsight::Hindsight,
    stats::{are_friends, is_living, Stats},
    MeleeWeapon,
};
use crate::{
    character::{CharacterBody, PlayerMovement},
    event::Events,
    prelude::*,
    tick::{self, visit_as_bytes},
};
use fyrox::{
    plugin::error::GameResult,
    script::{ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};

#[derive(Default)]
pub(crate) struct Settling {
    /// On a server, blows that their victims' clients have yet to show, each with the tick at which it will have.
    unseen: Vec<(u64, PendingHit)>,
}

/// Whether the target is neither dead, dodging nor a friend.
fn can_hurt(graph: &Graph, target: Handle<Node>, damage: &Damage) -> bool {
    let is_dodged = damage.dodgeable && graph.script(target).is_some_and(PlayerMovement::is_dodging);
    let is_spared = are_friends(graph, target, damage.attacker) && !damage.ignores_teams;
    is_living(graph, target) && !is_dodged && !is_spared
}

/// Sounds and announces a blade's blow that has got through, as the attacker's doing.
fn show_strike(tick: &mut Tick, target: Handle<Node>, damage: &Damage) -> Option<()> {
    let &Damage { attacker, weapon, point, .. } = damage;
    let sound = tick.scene.graph.script::<MeleeWeapon>(weapon)?.impact_sound.clone_inner();
    let own = std::mem::replace(&mut tick.node, attacker);
    tick.play_sound(&sound, point, 1.0);
    tick.announce(Event::Strike { character: attacker, target, weapon, point });
    tick.node = own;
    Some(())
}

fn settle(tick: &mut Tick, PendingHit { target, mut damage, came_as_message }: PendingHit) {
    if can_hurt(&tick.scene.graph, target, &damage) {
        let is_blocked = Guard::meet(tick, target, &mut damage);
        if !is_blocked {
            show_strike(tick, target, &damage);
        } else if damage.amount == 0.0 {
            return;
        }
        let direction = Stats::take(tick, target, &damage).unwrap_or(damage.direction);
        let graph = &mut tick.scene.graph;
        if damage.stagger > graph.script(target).map_or(0.0, |stats: &Stats| *stats.poise) {
            stagger(graph, target, damage.stagger, direction);
        }
    }
    if !came_as_message {
        tick.messages.send_to_target(target, Damage { settled_on: target, ..damage });
    }
}

/// A client does not wait for the server's word to show its own blow.
fn predict(tick: &mut Tick, PendingHit { target, damage, .. }: &PendingHit) {
    if can_hurt(&tick.scene.graph, *target, damage) && !Guard::covers(&tick.scene.graph, *target, damage) {
        show_strike(tick, *target, damage);
    }
}

/// A client that can guard must get the time to parry or dodge a blow as its own screen has it.
fn ticks_until_seen(tick: &Tick, hit: &PendingHit) -> u64 {
    let graph = &tick.scene.graph;
    let is_blow = hit.damage.blockable || graph.script::<MeleeWeapon>(hit.damage.weapon).is_some();
    let can_answer = is_blow && graph.script::<Guard>(hit.target).is_some();
    let lag = tick.store.get().and_then(|it: &Hindsight| it.lags.get(&hit.target));
    lag.filter(|_| can_answer).map_or(0, |ticks| ticks.round() as u64)
}

impl SceneState for Settling {
    const SYSTEMS: &'static [System] = &[(Stage::Damage, |tick| {
        let (new, now) = (std::mem::take(&mut tick.store.get_mut::<PendingDamage>().0), tick.number());
        let mut hits = std::mem::take(&mut tick.store.get_mut::<Self>().unseen);
        hits.retain(|(_, hit)| !tick.scene.graph.script(hit.target).is_some_and(CharacterBody::was_put));
        if tick.has_authority() {
            hits.extend(new.into_iter().map(|hit| (now + ticks_until_seen(tick, &hit), hit)));
        } else {
            new.iter().for_each(|hit| predict(tick, hit));
        }
        for (due, hit) in hits {
            if due <= now {
                settle(tick, hit);
            } else {
                tick.store.get_mut::<Self>().unseen.push((due, hit));
            }
        }
    })];

    const SAVED_AS: Option<&'static str> = Some("surefoot.unseen_blows");

    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        let (mut ticks, mut hits): (Vec<_>, _) = self.unseen.iter().cloned().unzip();
        visit_as_bytes(&mut ticks, "Ticks", visitor)?;
        visit_hits(&mut hits, visitor)?;
        self.unseen = ticks.into_iter().zip(hits).collect();
        Ok(())
    }

    /// The engine warns of each message that has no subscriber at all.
    fn update(&mut self, ctx: &mut ScriptContext) {
        ctx.message_dispatcher.subscribe_to::<Damage>(ctx.handle);
    }
}

impl Tick<'_> {
    /// Hurts a node, by the outbox. Its `Stats` lose the health in `Stage::Damage`, and its other scripts get the message.
    pub fn hurt(&self, target: Handle<Node>, damage: Damage) {
        self.defer(move |tick| {
            tick.store.get_mut::<Settling>();
            tick.pending_damage().push(PendingHit { target, damage, came_as_message: false });
        });
    }
}

impl ScriptTrait for Stats {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        tick::check_ranges(self, ctx);
        let store = Conductor::of(ctx.scene).store_mut();
        // One from a save may sleep through its first ticks.
        self.enlist(store, ctx.handle);
        store.get_mut::<Events>();
        store.get_mut::<Settling>();
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if Conductor::is_asleep(ctx) {
            return Ok(());
        }
        // Every tick, because removing any script from a node ends all its subscriptions.
        ctx.message_dispatcher.subscribe_to::<Damage>(ctx.handle);
        run_in_stage(ctx, Stage::Prepare, Self::prepare);
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) -> GameResult {
        if let Some(damage) = message.downcast_ref::<Damage>().filter(|damage| damage.settled_on != ctx.handle) {
            let hit = PendingHit { target: ctx.handle, damage: damage.clone(), came_as_message: true };
            Conductor::of(ctx.scene).store_mut().get_mut::<PendingDamage>().0.push(hit);
        }
        Ok(())
    }
}
