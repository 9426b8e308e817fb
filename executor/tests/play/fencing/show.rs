//! What shows of a hit. None of it changes the game.

use super::*;
use crate::assert_near;
use fyrox::scene::mesh::{vertex::StaticVertex, Mesh};

#[test]
fn a_hit_stops_the_drawn_pose_for_a_moment_and_not_the_attack() {
    let film = |hit_stop: f32| {
        let mut play = USUAL.duel();
        *play.blade("Player").hit_stop = hit_stop;
        play.tap(STILL, Fire);
        let frame = |_| {
            let row = play.tick();
            play.draw(1.0);
            (play.place_of("BladeTip") - row.position(), row)
        };
        (0..60).map(frame).collect::<Vec<_>>()
    };
    let (stopped, plain) = (film(0.1), film(0.0));
    assert!(stopped.iter().zip(&plain).all(|(stopped, plain)| stopped.1 == plain.1));
    let hit = plain.iter().position(|(_, row)| row.events("strike").count() > 0).unwrap();
    let moved = |film: &[(Vec3, Row)]| film[hit + 6].0.metric_distance(&film[hit].0);
    assert!(moved(&stopped) < 1e-3 && moved(&plain) > 0.5, "{} {}", moved(&stopped), moved(&plain));
    assert_near!(stopped[hit + 14].0.metric_distance(&plain[hit + 14].0), 0.0, 1e-3, "it catches up");
}

#[test]
fn a_strike_has_a_trail_from_the_blade_and_a_hit_has_sparks_and_a_shake() {
    for setting in settings() {
        let mut play = setting.duel();
        play.tap(STILL, Fire);
        assert!(play.after(0.2)["attack"]["phase"] == "wind_up" && play.find("Trail").is_none());
        play.until(|row| row.events("strike").count() > 0);
        play.tick();
        assert_eq!(["Trail", "Sparks"].map(|name| play.find(name).is_some()), [setting.presentation; 2], "{setting:?}");
        if setting.presentation {
            play.draw(0.5);
            let (camera, trail, tip) = (play.node("Camera"), play.named("Trail"), play.place_of("BladeTip"));
            assert!(play.graph()[camera].side_vector().y.abs() > 1e-3, "{setting:?}");
            let (trail, mesh) = (play.graph()[trail].global_transform(), play.graph()[trail].cast::<Mesh>().unwrap());
            let vertices =
                mesh.surfaces()[0].data().data_ref().vertex_buffer.cast_data_ref::<StaticVertex>().unwrap().to_vec();
            let [head, tail] =
                [&vertices[1], vertices.last().unwrap()].map(|it| trail.transform_point(&it.position.into()).coords);
            assert!(
                head.metric_distance(&tip) < 0.01 && tail.metric_distance(&tip) > 0.5,
                "{head} {tail} {tip} {setting:?}"
            );
        }
        play.after(4.5);
        assert_eq!(["Trail", "Sparks"].map(|name| play.find(name)), [None; 2]);
    }
}

#[test]
fn a_guard_and_a_block_each_show() {
    let mut play = USUAL.duel();
    let blade = |play: &mut Play, seconds| {
        play.after(seconds);
        play.draw(1.0);
        play.place_of("BladeTip") - play.place_of("RightHandSocket")
    };
    let (ready, guarding) = (blade(&mut play, 0.5), blade(play.hold(STILL, &[Aim]), 0.5));
    assert!(ready.z > 0.3 && ready.y > 0.3 && guarding.x > 0.6, "{ready} {guarding}");
    play.provoke("Foe");
    play.until(|row| row.events("block").count() > 0);
    assert!(blade(&mut play, 0.2).metric_distance(&guarding) > 0.05 && play.find("Sparks").is_some());
    assert_near!(blade(&mut play, 0.8).metric_distance(&guarding), 0.0, 0.08);
}
