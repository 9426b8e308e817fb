//! Fights swordsmen as the duelist: it locks on, parries what it can, rolls from what it cannot, and strikes back.

use crate::bot::{Bot, Result, Vec3, AHEAD, STILL};
use fyrox::scene::{graph::Graph, node::Node};
use surefoot::{
    character::{PlayerMovement, Stamina},
    combat::{AttackPhase, LockOn, MeleeController, Stats},
    enemy::Swordsman,
    input::Action::{self, *},
};

/// An enemy whose blow is on its way, the seconds until that turns dangerous, and whether it can be blocked.
fn threat(graph: &Graph) -> Option<(&Node, f32, bool)> {
    graph.linear_iter().filter(|node| node.has_script::<Swordsman>()).find_map(|enemy| {
        let swing = enemy.try_get_script().and_then(MeleeController::swing)?;
        (swing.phase() != AttackPhase::Recovery).then_some((
            enemy,
            swing.time_to_strike(),
            swing.attack(graph)?.blockable,
        ))
    })
}

fn answer(graph: &Graph, player: &Node, middle: Vec3, may_press: bool) -> Option<([f32; 2], Option<Action>)> {
    let tap = |action| Some(action).filter(|_| may_press);
    let inward = -(middle - player.global_position()).dot(&player.side_vector()).signum();
    let Some(target) = player.try_get_script::<LockOn>()?.target().map(|target| &graph[target]) else {
        return Some((STILL, tap(Action::LockOn)));
    };
    match threat(graph) {
        Some((enemy, time, can_block)) if time < 0.03 => {
            let parries = can_block && std::ptr::eq(enemy, target);
            return Some(if parries { (STILL, Some(Aim)) } else { ([inward, 0.0], Some(Roll)) });
        }
        // It lets go, to turn to that one.
        Some((enemy, time, _)) if time > 0.3 && !std::ptr::eq(enemy, target) => {
            return Some((STILL, tap(Action::LockOn)))
        }
        Some(_) => return None,
        None => {}
    }
    let is_open = target.try_get_script().is_some_and(PlayerMovement::is_staggered)
        || target.try_get_script().and_then(MeleeController::swing).is_some();
    let is_near = target.global_position().metric_distance(&player.global_position()) < 2.6;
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
            let attacker = bot.look(|graph, _| threat(graph).map(|(enemy, ..)| enemy.global_position()));
            bot.face(attacker.unwrap_or(*nearest).xz().into());
        }
        let (stick, button) =
            bot.look(|graph, player| answer(graph, player, middle, tick % 6 == 0)).unwrap_or((STILL, None));
        bot.tick(stick, button.as_slice())?;
    }
    Ok(())
}
