//! Fights swordsmen as the duelist: it locks on, parries what it can, rolls from what it cannot, and strikes back.

use crate::bot::{Bot, Result, Vec3, AHEAD, STILL};
use fyrox::scene::{graph::Graph, node::Node};
use surefoot::{
    character::{PlayerMovement, Stamina},
    combat::{AttackPhase, LockOn, MeleeController, Stats},
    enemy::Swordsman,
    input::Action::{self, *},
};

/// The seconds until the next blow of an enemy's turns dangerous, and whether the player could parry it.
fn threat(graph: &Graph, player: &Node) -> Option<(f32, bool)> {
    graph.linear_iter().filter(|node| node.has_script::<Swordsman>()).find_map(|enemy| {
        let swing = enemy.try_get_script().and_then(MeleeController::swing)?;
        let is_ahead = (enemy.global_position() - player.global_position()).angle(&player.look_vector()) < 1.0;
        let can_parry = is_ahead && swing.attack(graph)?.blockable;
        (swing.phase() != AttackPhase::Recovery).then_some((swing.time_to_strike(), can_parry))
    })
}

fn answer(graph: &Graph, player: &Node, middle: Vec3, may_press: bool) -> Option<([f32; 2], Option<Action>)> {
    let tap = |action| Some(action).filter(|_| may_press);
    let inward = -(middle - player.global_position()).dot(&player.side_vector()).signum();
    match threat(graph, player) {
        Some((time, true)) if time < 0.03 => return Some((STILL, Some(Aim))),
        Some((time, false)) if time < 0.08 => return Some(([inward, 0.0], Some(Roll))),
        Some((time, _)) if time < 0.8 => return None,
        _ => {}
    }
    let Some(target) = player.try_get_script::<LockOn>()?.target() else { return Some((STILL, tap(Action::LockOn))) };
    let is_open = graph[target].try_get_script().is_some_and(PlayerMovement::is_staggered)
        || graph[target]
            .try_get_script()
            .and_then(MeleeController::swing)
            .is_some_and(|it| it.phase() == AttackPhase::Recovery);
    let is_near = graph[target].global_position().metric_distance(&player.global_position()) < 2.6;
    let has_breath = player.try_get_script::<Stamina>()?.points() > 35.0;
    Some((if is_open && !is_near { AHEAD } else { STILL }, tap(Fire).filter(|_| is_open && is_near && has_breath)))
}

/// It rolls toward `middle`, away from any edge.
pub fn fight(bot: &mut Bot, middle: Vec3) -> Result {
    let is_foe = |node: &Node| node.has_script::<Swordsman>() && node.try_get_script().is_some_and(Stats::is_alive);
    for tick in 0.. {
        let (here, mut foes) = (bot.position(), bot.places(is_foe));
        foes.sort_by(|a, b| a.metric_distance(&here).total_cmp(&b.metric_distance(&here)));
        let Some(nearest) = foes.first().filter(|_| !bot.has_won) else { break };
        if bot.look(|_, player| player.try_get_script().and_then(LockOn::target).is_none()) {
            bot.face(nearest.xz().into());
        }
        let (stick, button) =
            bot.look(|graph, player| answer(graph, player, middle, tick % 12 == 0)).unwrap_or((STILL, None));
        bot.tick(stick, button.as_slice())?;
    }
    Ok(())
}
