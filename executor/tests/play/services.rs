//! What a game's own script gets from the `Tick`, the animator and the block-out prefabs.

use crate::{assert_near, harness::*};
use fyrox::{
    core::math::curve::{Curve, CurveKey, CurveKeyKind},
    core::{
        futures::executor::block_on, reflect::prelude::*, type_traits::prelude::*, uuid::Uuid, visitor::prelude::*,
    },
    generic_animation::{
        container::{TrackDataContainer, TrackValueKind},
        track::{Track, TrackBinding},
        value::{ValueBinding, ValueType},
    },
    plugin::error::GameResult,
    resource::model::{Model, ModelResource},
    scene::{
        animation::{prelude::AnimationSignal, AnimationPlayer},
        collider::ColliderShape,
        rigidbody::RigidBodyType,
    },
    script::{ScriptContext, ScriptTrait},
};
use std::sync::{mpsc, Arc, Mutex};
use surefoot::{
    animation::{CharacterAnimator, Clip},
    combat::Loadout,
    tick::{run_in_stage, Stage, Tick},
};

type Work = Arc<Mutex<dyn Fn(&mut Tick) + Send>>;

/// Runs any work in a stage.
#[derive(Visit, Reflect, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7e1c52aa-6a3d-4b7e-8d11-0c9f4e5b2a78")]
struct Errand {
    #[visit(skip)]
    #[reflect(hidden)]
    work: (Stage, Work),
}

impl std::fmt::Debug for Errand {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Errand")
    }
}

impl ScriptTrait for Errand {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        run_in_stage(ctx, self.work.0, |errand: &mut Self, tick| errand.work.1.lock().unwrap()(tick));
        Ok(())
    }
}

/// Does it once, on the player, in the next tick.
pub fn ask<T: Send + 'static>(play: &mut Play, stage: Stage, work: impl Fn(&mut Tick) -> T + Send + 'static) -> T {
    let ((sender, receiver), player) = (mpsc::channel(), play.player());
    let index = play.graph()[player].script_count();
    play.graph()[player].add_script(Errand {
        work: (stage, Arc::new(Mutex::new(move |tick: &mut Tick| sender.send(work(tick)).unwrap()))),
    });
    play.tick();
    play.graph()[player].remove_script(index);
    receiver.try_recv().unwrap()
}

fn prefab(play: &mut Play, name: &str) -> ModelResource {
    block_on(play.simulation().engine().resource_manager.request::<Model>(format!("data/prefabs/{name}.rgs"))).unwrap()
}

#[test]
fn a_script_sees_the_body_before_or_after_its_move_by_its_stage() {
    let mut play = Play::new("shooter", 60.0);
    let before = play.hold(AHEAD, &[]).after(0.5).position();
    let position = |tick: &mut Tick| tick.sibling::<CharacterBody>().unwrap().position();
    assert_eq!(ask(&mut play, Stage::Control, position), before);
    assert_eq!(ask(&mut play, Stage::World, position), play.row().position());
}

#[test]
fn rays_balls_and_overlaps_find_solids_and_hit_boxes() {
    let keys = json!({"prefabs": [prefab_at("zombie", [0.0, 0.0, 30.0], 0.0)], "world": [block([0.0, -0.5, 0.0], [9.0, 1.0, 70.0])]});
    let mut play = Play::with("explorer", 60.0, keys);
    let (wall, _) =
        add_body(play.graph(), RigidBodyType::Static, [3.0, 1.0, 0.0], ColliderShape::cuboid(0.5, 1.0, 1.0));
    add_sensor(play.simulation().scene(), [1.5, 1.0, 0.0], surefoot::world::Zone::default());
    play.after(1.5);
    let (head, eye) = (play.find("Skull").unwrap(), Vec3::y() * 1.5);
    let hits = ask(&mut play, Stage::World, move |tick| {
        let (past, side) = (eye + Vec3::x() * 5.0, Vec3::x() * 0.3);
        let casts = [
            tick.cast_ray(eye, past),
            tick.cast_ball(eye, past, 0.25),
            tick.cast_ray(head + Vec3::y(), head),
            tick.cast_ball(head + side + Vec3::y(), head + side, 0.25),
            tick.cast_ray(eye, eye + Vec3::y() * 9.0),
            tick.cast_ball(eye, Vec3::repeat(f32::NAN), 1.0),
        ];
        (casts, tick.overlap_ball(eye, 2.6), tick.overlap_ball(head + Vec3::y() * 0.5, 1.0))
    });
    let ([ray, ball, head_ray, head_ball, sky, nonsense], near, round_head) = hits;
    for (hit, distance) in [(ray.unwrap(), 2.5), (ball.unwrap(), 2.25)] {
        assert_eq!((hit.victim, hit.multiplier), (wall, 1.0));
        assert_near!(
            (hit.distance - distance).abs() + (hit.normal + Vec3::x()).norm() + (hit.point.x - 2.5).abs(),
            0.0,
            2e-3
        );
    }
    assert_eq!((head_ray.unwrap().multiplier, head_ball.unwrap().multiplier, sky, nonsense), (2.0, 2.0, None, None));
    assert!(near.len() == 2 && near[1].victim == wall, "the floor and then the wall: {near:?}");
    assert!(round_head.len() == 1 && round_head[0].victim == head_ray.unwrap().victim, "{round_head:?}");
}

#[test]
fn weapons_are_given_and_taken_in_any_number() {
    let mut play = Play::new("explorer", 60.0);
    let names = ["sword", "rifle", "axe", "shotgun", "pistol"];
    let prefabs = names.map(|name| prefab(&mut play, name));
    let given =
        ask(&mut play, Stage::World, move |tick| prefabs.clone().map(|it| tick.give_weapon(tick.node, &it).unwrap()));
    assert_eq!(play.after(0.1)["gun"]["magazine"], 12);
    assert_eq!(play.texts("Slot3"), ["5 Pistol"]);
    assert!(play.place_of("Pistol").metric_distance(&play.place_of("RightHandSocket")) < 0.01);
    play.tap(STILL, Slot4);
    assert_eq!(play.tap(STILL, Fire).events("shot").count(), 8);

    assert_eq!(
        ask(&mut play, Stage::World, move |tick| [0; 2].map(|_| tick.take_weapon(tick.node, given[3]))),
        [true, false]
    );
    assert_eq!(play.script::<Loadout>().weapon(), given[4]);
    play.tap(STILL, NextWeapon);
    assert_eq!(play.tap(STILL, Fire).events("swing").count(), 1);

    let flag = prefab(&mut play, "checkpoint");
    assert_eq!(ask(&mut play, Stage::World, move |tick| tick.give_weapon(tick.node, &flag)), None);
    assert!(play.take_faults()[0].contains("Gun or MeleeWeapon") && play.find("Checkpoint").is_none());
}

fn track(binding: ValueBinding, kind: TrackValueKind, value: f32) -> Track {
    let mut frames = TrackDataContainer::new(kind);
    frames.curves_mut().fill_with(|| Curve::from(vec![CurveKey::new(0.0, value, CurveKeyKind::Constant)]));
    Track::new(frames, binding)
}

#[test]
fn a_clip_starts_at_once_gives_its_signals_leaves_the_legs_and_ends_on_death() {
    let start = || {
        Play::prepared("shooter", 60.0, json!({}), |scene, _| {
            let player = scene.graph.linear_iter_mut().find_map(|node| node.cast_mut::<AnimationPlayer>()).unwrap();
            let (_, wave) = player.animations_mut().get_value_mut_silent().find_by_name_mut("wave").unwrap();
            wave.add_signal(AnimationSignal::new(Uuid::nil(), "hello", 0.5));
        })
    };
    let (mut play, mut plain) = (start(), start());
    for play in [&mut play, &mut plain] {
        play.hold(AHEAD, &[]).after(0.5);
    }
    play.script::<CharacterAnimator>().play(Clip::new("wave"));
    let mut gap = |seconds, bone| {
        let rows = play.run(seconds);
        plain.after(seconds);
        (play.place_of(bone).metric_distance(&plain.place_of(bone)), count(&rows, "signal"))
    };
    assert!(gap(0.1, "RightHand").0 > 0.05);
    assert_eq!((gap(0.35, "LeftFoot"), gap(0.1, "LeftFoot")), ((0.0, 0), (0.0, 1)));
    assert!(gap(1.5, "RightHand").0 < 0.03 && !play.script::<CharacterAnimator>().is_playing("wave"));

    play.script::<CharacterAnimator>().play(Clip::new("slide").on_layer("Base").looping());
    play.after(3.0);
    assert!(play.place_of("Hips").y < 0.6);
    play.tap(STILL, DebugKill);
    assert!(play.tick()["animation"]["state"] == "death" && !play.script::<CharacterAnimator>().is_playing("slide"));

    plain.script::<CharacterAnimator>().play(Clip::new("dance"));
    plain.tick();
    assert!(plain.take_faults()[0].contains("no clip is named \"dance\""));
}

#[test]
fn a_clip_gives_each_signal_once_and_on_time_out_of_view_too() {
    for (rate, place) in RATES.into_iter().flat_map(|rate| [(rate, [0.0, 0.0, 2.0]), (rate, [0.0, 0.0, -12.0])]) {
        let keys = json!({"prefabs": [prefab_at("explorer", place, 0.0)]});
        let mut other = Handle::NONE;
        let mut play = Play::prepared("first_person", rate, keys, |scene, own| {
            let is_other = |(node, it): &(_, &Node)| *node != own && it.has_script::<CharacterAnimator>();
            other = scene.graph.pair_iter().find(is_other).unwrap().0;
            let controller = scene.graph[other].scripts().position(|it| it.cast::<PlayerController>().is_some());
            scene.graph[other].remove_script(controller.unwrap());
            for player in scene.graph.linear_iter_mut().filter_map(|node| node.cast_mut::<AnimationPlayer>()) {
                if let Some((_, wave)) = player.animations_mut().get_value_mut_silent().find_by_name_mut("wave") {
                    wave.add_signal(AnimationSignal::new(Uuid::nil(), "hello", wave.length() * 0.8));
                }
            }
        });
        for wait in [0.13, 0.4, 0.77] {
            play.after(wait);
            play.of::<CharacterAnimator>(other).play(Clip::new("wave").lasting(0.5));
            assert_near!(play.until(|row| row.events("signal").count() == 1), 0.4, 2.5 * play.dt);
            assert_eq!(count(&play.run(1.2), "signal"), 0);
        }
    }
}

#[test]
fn scale_and_property_tracks_are_played() {
    let mut play = Play::prepared("explorer", 60.0, json!({}), |scene, _| {
        let head = named(&scene.graph, "Head");
        let player = scene.graph.linear_iter_mut().find_map(|node| node.cast_mut::<AnimationPlayer>()).unwrap();
        let (_, idle) = player.animations_mut().get_value_mut_silent().find_by_name_mut("idle").unwrap();
        // The clips' tracks are shared with every other copy of the model.
        let own = idle.tracks_data().data_ref().clone();
        idle.set_tracks_data(fyrox::asset::Resource::new_embedded(own));
        let shadows = ValueBinding::Property { name: "base.cast_shadows".into(), value_type: ValueType::Bool };
        for track in
            [track(ValueBinding::Scale, TrackValueKind::Vector3, 2.0), track(shadows, TrackValueKind::Real, 0.0)]
        {
            idle.add_track_with_binding(TrackBinding::new(head), track);
        }
    });
    play.after(0.1);
    let head = play.node("Head");
    assert_eq!((play.graph()[head].local_transform().scale().x, play.graph()[head].cast_shadows()), (2.0, false));
}

#[test]
fn a_block_a_ramp_and_stairs_are_as_solid_as_they_look_at_any_size() {
    for (name, length) in [("block", 2.0), ("ramp", 4.0), ("stairs", 4.0)] {
        for (scale, yaw) in [([1.0, 1.0, 1.0], 0.0), ([6.0, 0.4, 3.0], 180.0), ([-0.5, 1.4, 2.5], 137.0f32)] {
            let (way, mut piece) = (View { yaw, pitch: 0.0 }.direction(), Handle::NONE);
            let keys = json!({"prefabs": [prefab_at(name, (way * (2.0 + length * scale[2] / 2.0)).into(), yaw)]});
            let mut play = Play::prepared("first_person", 60.0, keys, |scene, _| {
                piece = scene.graph.pair_iter().find(|(_, node)| node.name().eq_ignore_ascii_case(name)).unwrap().0;
                scene.graph[piece].local_transform_mut().set_scale(scale.into());
            });
            assert_eq!(play.check(piece), [""; 0]);
            let rows = play.look(yaw, 0.0).hold(AHEAD, &[]).run(4.5);
            if name == "block" {
                assert_near!(rows.last().unwrap().position().dot(&way), 1.65, 0.01, "{scale:?}");
            } else {
                assert_near!(top(&rows), 2.0 * scale[1], 0.03, "{name} {scale:?}");
            }
        }
    }
}

#[test]
fn the_challenge_prefab_makes_a_finish_win() {
    let keys = json!({"prefabs": [prefab_at("challenge", [0.0; 3], 0.0), prefab_at("finish", [0.0, 0.0, 3.0], 0.0)]});
    let mut play = Play::with("shooter", 60.0, keys);
    play.hold(AHEAD, &[]).after(1.0);
    assert_eq!(play.texts("Verdict"), ["Level complete"]);
}

#[test]
fn a_node_that_takes_the_slot_of_one_just_removed_is_drawn_where_it_is_put() {
    let mut play = Play::new("explorer", 60.0);
    let add = |graph: &mut Graph| {
        let node = fyrox::scene::pivot::PivotBuilder::new(fyrox::scene::base::BaseBuilder::new()).build(graph);
        graph[node].local_transform_mut().set_position(Vec3::x());
        node
    };
    let old = add(play.graph());
    play.graph().remove_node(old);
    let new = add(play.graph());
    play.tick();
    assert_eq!((new.index(), play.graph()[new].global_position()), (old.index(), Vec3::x()));
}
