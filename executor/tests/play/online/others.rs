//! How a client shows everyone else.

use super::party::*;
use crate::{assert_near, harness::*};
use fyrox::scene::{camera::Camera, collider::ColliderShape, rigidbody::RigidBodyType, sound::listener::Listener};
use surefoot::{animation::CharacterAnimator, session::Request};

fn pair(keys: Value) -> Value {
    let mut pair = json!({"players": [guest_at([3.0, 0.0, 0.0], 0.0)]});
    pair.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    pair
}

#[test]
fn another_is_drawn_smoothly_and_under_a_tenth_of_a_second_behind_what_has_come() {
    let mut party = Party::new(pair(json!({})));
    let (seen, real) = (party.wait(2.0).seen_by(0, 1), party.network.character(1));
    let speed = party.hold(1, AHEAD, &[Run]).wait(2.0).row(1).speed();
    let (mut shown, mut truth, mut behind) = (Vec::new(), 0.0, Vec::new());
    party.watch(6.0, |who, game| match who {
        Some(0) => {
            shown.push(body_of(&game.scene().graph, seen).position().z);
            behind.push((truth - shown[shown.len() - 1]) / speed - USUAL.round_trip / 2.0);
        }
        None => truth = body_of(&game.scene().graph, real).position().z,
        _ => {}
    });
    for step in shown.windows(2) {
        assert_near!((step[1] - step[0]) * 60.0 / speed, 1.0, 0.15);
    }
    assert!(behind[1..].iter().all(|seconds| (0.0..0.1).contains(seconds)), "{behind:?}");
}

#[test]
fn another_plays_the_same_clips_and_aims_alike() {
    let mut party = Party::new(pair(
        json!({"rig": "climber", "players": [guest_at([0.5, 0.0, 4.0], 0.0)], "world": [floor(), slab([12.0, 20.0], [0.0, 1.4])]}),
    ));
    let (seen, mut states) = (party.wait(1.0).seen_by(0, 1), [Vec::new(), Vec::new()]);
    *party.graph(0).try_get_script_of_mut::<CharacterAnimator>(seen).unwrap().longest_interval = 0.0;
    for (stick, buttons) in [
        (AHEAD, &[][..]),
        (STILL, &[Jump]),
        (STILL, &[]),
        (AHEAD, &[]),
        (AHEAD, &[Jump]),
        (STILL, &[Crouch]),
        (STILL, &[]),
    ] {
        party.hold(1, stick, buttons).watch(1.1, |who, game| {
            let character = if who == Some(0) { seen } else { game.player() };
            if let Some(who) = who {
                states[who].push(
                    game.scene().graph.try_get_script_of::<CharacterAnimator>(character).unwrap().state().to_owned(),
                );
            }
        });
    }
    // The other is shown a little late.
    states[0].drain(..15);
    let [shown, own] = states.map(|states| {
        let lasting =
            states.chunk_by(|a, b| a == b).filter(|run| run.len() > 9).map(|run| run[0].replace("stop", "idle"));
        let mut lasting: Vec<_> = lasting.collect();
        lasting.dedup();
        lasting
    });
    assert!(own.len() >= 6 && shown == own, "{shown:?} against {own:?}");
    party.look(1, 70.0, 25.0).wait(1.0);
    let view = party.graph(0).try_get_script_of::<PlayerMovement>(seen).unwrap().intent().view;
    assert!((view.yaw - 70.0).abs() < 0.2 && (view.pitch - 25.0).abs() < 0.2);
}

#[test]
fn a_rider_stays_on_its_platform() {
    let mut deck = Handle::NONE;
    let mut party =
        Party::prepared(pair(json!({"world": []})), |scene| deck = add_ferry(scene, [14.0, 6.0, 0.0], 30.0));
    let (seen, deck, mut places) = (party.wait(1.5).seen_by(0, 1), party.copy_of(deck, 0), Vec::new());
    party.watch(8.0, |who, game| {
        if who == Some(0) {
            let graph = &game.scene().graph;
            let to_deck = graph[deck].global_transform().try_inverse().unwrap();
            places.push(to_deck.transform_point(&body_of(graph, seen).position().into()).coords);
        }
    });
    assert!(places.iter().all(|place| place.metric_distance(&places[0]) < 0.02), "{places:?}");
    assert_near!(places[0].y, 0.25, 0.02);
}

#[test]
fn under_another_up_and_crouched_another_is_shown_so() {
    let turned = |x: f32| json!({"position": [x, 0.0, 0.0], "frame": [1, 0, 0, 0]});
    let world = [block([0.0, 0.5, 0.0], [100.0, 1.0, 100.0])];
    let mut party = Party::new(json!({"world": world, "spawn": turned(0.0), "players": [{"spawn": turned(3.0)}]}));
    let seen = party.hold(1, AHEAD, &[Crouch]).wait(1.0).hold(1, STILL, &[Crouch]).wait(1.5).seen_by(0, 1);
    let (real, body) = (party.row(1).position(), body_of(party.graph(0), seen));
    assert!(body.is_crouched() && body.is_grounded() && body.up().y < -0.999);
    assert!(body.position().metric_distance(&real) < 0.01 && real.z.abs() > 1.0);
}

#[test]
fn each_has_one_camera_one_listener_and_one_hud() {
    let mut party =
        Party::in_game(new_simulation(), json!({"rig": "first_person", "players": [{}, {}]}), Some("Host"), |_| {});
    party.wait(1.0);
    for end in [None, Some(0), Some(1)] {
        let game = match end {
            Some(client) => party.network.client(client),
            None => party.network.server(),
        };
        let widgets = game.engine().user_interfaces.iter().flat_map(|ui| ui.nodes().iter());
        assert_eq!(widgets.filter(|widget| widget.name() == "NoticeText").count(), 1);
        let (own, graph) = (game.player(), &game.scene().graph);
        for player in with_script::<PlayerController>(graph) {
            let mut parts = graph.traverse_iter(player).map(|(_, node)| node);
            let draws = parts.any(|it| it.cast::<Camera>().is_some_and(Camera::is_enabled));
            let hears = graph.traverse_iter(player).any(|(_, it)| it.cast::<Listener>().is_some() && it.is_enabled());
            let shows_body = graph[*body_of(graph, player).visual].visibility();
            assert_eq!([draws, hears, !shows_body], [player == own; 3], "{end:?}");
        }
    }
}

#[test]
fn a_crate_gives_way_at_once_and_ends_in_one_place_for_all() {
    let mut body = Handle::NONE;
    let mut party = Party::prepared(json!({"players": [guest_at([12.0, 0.0, 0.0], 0.0)]}), |scene| {
        body =
            add_body(&mut scene.graph, RigidBodyType::Dynamic, [0.0, 0.5, 2.0], ColliderShape::cuboid(0.5, 0.5, 0.5)).0;
        scene.graph[body].as_rigid_body_mut().set_mass(30.0);
    });
    let pushing = party.wait(1.0).hold(0, AHEAD, &[]).run(2.5).clients.remove(0);
    assert!(pushing.windows(2).all(|it| it[1].position().z > it[0].position().z - 0.03), "the pusher is thrown back");
    party.hold(0, STILL, &[]).wait(3.0);
    let place = party.server()[body].global_position();
    assert!(place.z > 5.0 && party.gap(0) < 0.005);
    for client in [0, 1] {
        let copy = party.copy_of(body, client);
        assert_near!(party.graph(client)[copy].global_position().metric_distance(&place), 0.0, 0.01);
    }
}

#[test]
fn names_and_chat_are_short_plain_and_reach_everyone() {
    let mut party = Party::new(json!({}));
    let twins = ["Player 1", " \u{202e}a\nname that goes on and on "].map(|name| party.network.join(name).unwrap());
    party.until(|party| party.session(0).members.len() == 3);
    let mut names: Vec<_> = party.wait(3.0).session(0).members.iter().map(|it| it.name.clone()).collect();
    names.sort();
    assert_eq!(names, ["Player 1", "Player 1 2", "aname that goes on a"]);
    assert_near!(party.session(0).members[1].round_trip, 0.17, 0.04);
    let flood = (0..50).map(|_| Request::Say(format!("\u{1b}[31m{}", "x".repeat(500))));
    party.session(twins[0]).requests.extend(flood);
    let lines: Vec<_> = party
        .wait(2.0)
        .session(0)
        .chat
        .iter()
        .filter(|it| it.name == "Player 1 2" && !it.is_news)
        .map(|it| it.text.clone())
        .collect();
    assert_eq!(lines, vec![format!("[31m{}", "x".repeat(116)); 5]);
}
