//! A script's clip, with its root motion.

use super::*;
use crate::assert_near;
use surefoot::{
    animation::{CharacterAnimator, Clip},
    character::Act,
};

fn acted(play: &mut Play, act: Act) -> Vec<Row> {
    play.script::<PlayerMovement>().act(act);
    play.run(3.0)
}

#[test]
fn one_call_plays_a_clip_and_carries_out_its_travel() {
    for setting in settings() {
        for (act, seconds, end) in [
            (Act::new("slash_heavy"), 1.3, [1.4, 0.0]),
            (Act::new("stagger").lasting(2.0).with_travel(2.0), 2.0, [-1.4, 0.0]),
            (Act::new("wave").lasting(0.5).with_lunge(1.0).facing(0.0), 0.5, [0.0, 1.0]),
        ] {
            let mut play = setting.play(json!({"spawn": {"yaw": 90}}));
            let rows = acted(&mut play, act.clone());
            let acting = rows.iter().filter(|row| row.mode() == "act").count();
            assert_near!(acting as f32 * play.dt, seconds, play.dt, "{act:?} {setting:?}");
            assert_near!(
                play.row().position().xz().metric_distance(&Vec2::from(end)),
                0.0,
                0.01,
                "{act:?} {setting:?}"
            );
        }
    }
}

#[test]
fn it_goes_over_an_edge_only_if_it_is_told_to() {
    for setting in settings() {
        for (act, falls) in [(Act::new("slash_heavy"), false), (Act::new("slash_heavy").over_edges(), true)] {
            let mut play = setting.play(json!({"world": [slab([-5.0, 0.6], [-1.0, 0.0])]}));
            assert_eq!(acted(&mut play, act).last().unwrap().position().y < -1.0, falls, "{setting:?}");
        }
    }
}

#[test]
fn the_mesh_stays_with_its_capsule_however_a_clip_is_played() {
    for is_act in [true, false] {
        let mut play = USUAL.play(json!({}));
        match is_act {
            true => play.script::<PlayerMovement>().act(Act::new("slash_heavy")),
            false => play.script::<CharacterAnimator>().play(Clip::new("slash_heavy").on_layer("Base")),
        }
        let mut lowest = f32::MAX;
        for _ in 0..120 {
            let feet = play.tick().position();
            play.draw(1.0);
            assert_near!((play.place_of("Hips") - feet).xz().norm(), 0.0, 0.3, "{is_act}");
            lowest = lowest.min(play.place_of("BladeTip").y);
        }
        assert!(!is_act || lowest < 0.3, "the blow reaches the floor");
    }
}

#[test]
fn a_planted_foot_stays_put_through_an_attack() {
    let mut play = USUAL.play(json!({}));
    play.tap(STILL, Fire);
    play.after(0.16);
    let mut feet = Vec::new();
    while play.tick().mode() == "attack" {
        play.draw(1.0);
        feet.push(["LeftToes", "RightToes"].map(|toes| play.place_of(toes)));
    }
    let slip =
        |pair: &[[Vec3; 2]]| (0..2).map(|foot| (pair[1][foot] - pair[0][foot]).xz().norm()).fold(f32::MAX, f32::min);
    let slipped: f32 = feet.windows(2).map(slip).sum();
    assert!(feet.len() > 30 && slipped < 0.1, "{slipped} m in {} ticks", feet.len());
}

#[test]
fn a_push_adds_to_its_travel_and_a_short_stagger_leaves_a_longer_one() {
    for setting in settings() {
        let mut play = setting.play(json!({}));
        play.script::<PlayerMovement>().stagger(0.9, None);
        play.after(0.1);
        play.script::<PlayerMovement>().stagger(0.2, None);
        play.script::<PlayerMovement>().add_impulse(Vec3::x() * 10.0);
        assert_near!(play.until(|row| row.mode() == "walk"), 0.8, 2.0 * play.dt, "{setting:?}");
        assert_near!(play.after(0.5).position().xz().metric_distance(&Vec2::new(1.0, -0.7)), 0.0, 0.01, "{setting:?}");
    }
}

#[test]
fn a_stagger_turns_with_its_deck() {
    let mut play = USUAL.play(json!({"world": [with(block([0.0, -0.5, 0.0], [20.0, 1.0, 20.0]), "spin", 60)]}));
    let start = play.after(0.5);
    play.script::<PlayerMovement>().stagger(1.0, Some(start.yaw()));
    let end = play.after(1.0);
    assert_near!(angle_between(end.yaw(), start.yaw()), 60.0, 1.5);
    assert_near!(angle_between((-end.position().x).atan2(-end.position().z).to_degrees(), end.yaw()), 0.0, 2.0);
}

/// Gives the clip "wave" the travel of a vault: 2.4 m ahead, over 1 m.
fn add_vault(scene: &mut Scene, player: Handle<Node>) {
    use fyrox::{
        core::math::curve::{Curve, CurveKey, CurveKeyKind},
        generic_animation::{track::TrackBinding, AnimationTracksData, AnimationTracksDataResource},
        scene::animation::prelude::*,
    };
    let [node, clips] = ["RootMotion", "AnimationPlayer"].map(|name| scene.graph.find_by_name(player, name).unwrap().0);
    let mut track = Track::new_position();
    let places = [[0.0, 0.0, 0.0], [0.0, 1.0, 0.5], [0.0, 1.0, 1.9], [0.0, 0.0, 2.4]];
    for (axis, curve) in track.data_container_mut().curves_mut().iter_mut().enumerate() {
        let key =
            |(index, place): (usize, &[f32; 3])| CurveKey::new(index as f32 / 3.0, place[axis], CurveKeyKind::Linear);
        *curve = Curve::from(places.iter().enumerate().map(key).collect::<Vec<_>>());
    }
    let clips = scene.graph[clips].cast_mut::<AnimationPlayer>().unwrap().animations_mut().get_value_mut_silent();
    let (_, clip) = clips.find_by_name_mut("wave").unwrap();
    clip.set_tracks_data(AnimationTracksDataResource::new_embedded(AnimationTracksData::default()));
    clip.add_track_with_binding(TrackBinding::new(node), track);
    clip.set_time_slice(0.0..1.0);
}

#[test]
fn a_clip_that_leaves_the_ground_vaults_a_low_wall_and_still_stops_at_an_edge() {
    let (fence, cliff) = (json!([floor(), slab([1.0, 1.4], [0.0, 0.9])]), json!([slab([-5.0, 1.5], [-1.0, 0.0])]));
    for (setting, (world, ends)) in settings().flat_map(|it| [(it, (&fence, 2.4..2.7)), (it, (&cliff, 1.1..1.5))]) {
        let keys = json!({"world": world, "presentation": setting.presentation});
        let mut play = Play::prepared("duelist", setting.rate, keys, add_vault);
        play.after(0.1);
        let rows = acted(&mut play, Act::new("wave"));
        let end = play.row().position();
        assert!(top(&rows) > 0.95 && ends.contains(&end.z) && end.y.abs() < 0.01, "{end} {setting:?}");
    }
}
