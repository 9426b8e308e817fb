//! A client that aims at the head of another as its own screen draws it.

use fyrox::{
    graph::SceneGraph,
    scene::{base::BaseBuilder, pivot::PivotBuilder, transform::TransformBuilder, Scene},
};
use serde_json::json;
use surefoot::{
    character::{PlayerController, View},
    combat::{Gun, HitBox},
    input::{Action, Buttons},
    replica::guest_named,
    session::Session,
    CameraRig, Conductor, Event,
};
use surefoot_executor::{Network, Simulation};

/// How many of its shots the server counts as hits on the head, and how many it fires. The target is 15 m off, and
/// runs from side to side. `keys` are added to the scenario, and `held` to what the target presses.
pub fn shoot_at_heads(
    server: Simulation,
    seconds: f32,
    keys: serde_json::Value,
    held: &[&str],
) -> Result<[usize; 2], String> {
    let turns = (0..1000).scan(0.0, |time, turn| {
        *time += 0.35 + 0.6 * (f64::from(turn) * 0.618).fract();
        Some(json!({"at": *time, "move": [if turn % 2 == 0 { 1 } else { -1 }, 0], "buttons": held}))
    });
    let mut scenario = json!({
        "version": 1, "seconds": 0, "rig": "first_person", "weapons": ["data/prefabs/pistol.rgs"],
        "network": {"round_trip": 0.15, "jitter": 0.02, "loss": 0.05},
        "world": [{"shape": "box", "center": [0, -0.5, 0], "size": [400, 1, 400]}],
        "set": {
            "GunController.spread.idle": 0, "GunController.view_kick": false,
            "Gun.accuracy": 0, "Gun.magazine_size": 1000, "Gun.magazine": 1000,
        },
        "players": [{
            "rig": "shooter", "spawn": {"position": [0, 0, 15], "yaw": 180}, "input": turns.collect::<Vec<_>>(),
            "set": {"Stats.max_health": 1e6, "Stats.health": 1e6, "Stats.team": 2},
        }],
    });
    for (key, value) in keys.as_object().into_iter().flatten() {
        scenario[key] = value.clone();
    }
    let mut network = Network::with(server, &scenario.to_string().parse()?, None, add_skull)?;
    network.settle()?;
    let (mut hits, mut shots, last) = (0, 0, (seconds * 60.0) as u64);
    while network.server().ticks() < last + 150 {
        network.step_with(|who, game, _| {
            match who {
                Some(0) if (120..last + 120).contains(&game.ticks()) => _ = aim(game),
                Some(0) => Conductor::of(game.scene()).input().script(Default::default(), Buttons::default()),
                Some(_) => {}
                None => {
                    let events = Conductor::of(game.scene()).events().to_vec();
                    let mut usual =
                        |weapon| game.scene().graph.try_get_script_of::<Gun>(weapon).map_or(0.0, |gun| *gun.damage);
                    shots += events.iter().filter(|event| matches!(event, Event::Shot { .. })).count();
                    hits += events
                        .iter()
                        .filter(|it| matches!(**it, Event::Damage { amount, weapon, .. } if amount > usual(weapon)))
                        .count();
                }
            }
            Ok(())
        })?;
    }
    Ok([hits, shots])
}

/// The rigs have no hit box of their own, and their capsules are easier to hit. This one is a soldier's.
fn add_skull(scene: &mut Scene) {
    let target = guest_named(&scene.graph, "Player 2").and_then(|target| scene.graph.find_by_name(target, "Head"));
    if let Some((head, _)) = target {
        let place = TransformBuilder::new().with_local_position([0.0, 0.1, 0.02].into()).build();
        let skull = BaseBuilder::new().with_local_transform(place).with_script(HitBox::default());
        let skull = PivotBuilder::new(skull).build(&mut scene.graph);
        scene.graph.link_nodes(skull, head);
    }
}

fn aim(game: &mut Simulation) -> Option<()> {
    let (player, fires) = (game.player(), game.ticks().is_multiple_of(17));
    let scene = game.scene();
    Conductor::draw(scene, 1.0, 1.0 / 60.0, [1280.0, 720.0].into());
    let members = &Conductor::of(scene).store().get::<Session>()?.members;
    let target = members.iter().find(|member| !member.is_you)?.character;
    let head = scene.graph.find_first_by_script::<HitBox>(target)?.1.global_position();
    let rig = scene.graph.try_get_script_of::<CameraRig>(player).ok()?;
    let way = head - scene.graph[*rig.camera].global_position();
    let view = View { yaw: way.x.atan2(way.z).to_degrees(), pitch: way.y.atan2(way.xz().norm()).to_degrees() };
    scene.graph.try_get_script_of_mut::<PlayerController>(player).ok()?.set_view(view);
    Conductor::of(scene).input().script(Default::default(), fires.then_some(Action::Fire).into_iter().collect());
    Some(())
}
