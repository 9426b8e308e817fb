use crate::{assert_near, harness::*};
use fyrox::{
    core::math::curve::{Curve, CurveKey, CurveKeyKind},
    generic_animation::track::TrackBinding,
    scene::{
        animation::prelude::*, base::BaseBuilder, collider::ColliderShape, pivot::PivotBuilder,
        rigidbody::RigidBodyType::*,
    },
};

fn deck() -> ColliderShape {
    ColliderShape::cuboid(3.0, 0.25, 3.0)
}

fn moving(mut solid: Value, key: &str, value: Value) -> Value {
    solid[key] = value;
    solid
}

#[test]
fn platforms_moved_by_a_script_carry_whatever_their_body_type_or_parent() {
    for (rate, kind) in RATES.into_iter().flat_map(|rate| [(rate, Static), (rate, KinematicPositionBased)]) {
        for moves_parent in [false, true].into_iter().filter(|parent| !parent || kind == Static) {
            let mut moved = Handle::NONE;
            let mut play = Play::prepared("explorer", rate, json!({"world": []}), |scene, _| {
                let (body, _) = add_body(&mut scene.graph, kind, [0.0, -0.25, 0.0], deck());
                let parent = PivotBuilder::new(BaseBuilder::new().with_child(body)).build(&mut scene.graph).to_base();
                moved = if moves_parent { parent } else { body };
            });
            let step = Vec3::new(3.0, -2.0, 1.0) / rate;
            for _ in 0..play.ticks_in(1.0) {
                play.graph()[moved].local_transform_mut().offset(step);
                assert!(play.tick().is("grounded"));
            }
            assert_near!((play.row().position() - step * rate).norm(), 0.0, 0.01, "{rate} {kind:?} {moves_parent}");
        }
    }
}

#[test]
fn a_platform_moved_by_an_animation_carries_whichever_was_made_first() {
    for (rate, is_player_first) in RATES.into_iter().flat_map(|rate| [(rate, false), (rate, true)]) {
        let mut play = Play::prepared("explorer", rate, json!({"world": []}), |scene, _| {
            let add_player = |graph: &mut Graph| AnimationPlayerBuilder::new(BaseBuilder::new()).build(graph);
            let first = is_player_first.then(|| add_player(&mut scene.graph));
            let (body, _) = add_body(&mut scene.graph, KinematicPositionBased, [0.0, -0.25, 0.0], deck());
            let player = first.unwrap_or_else(|| add_player(&mut scene.graph));
            assert_eq!(player.index() < body.index(), is_player_first);
            let mut track = Track::new_position();
            for (curve, (from, to)) in
                track.data_container_mut().curves_mut().iter_mut().zip([(0.0, 4.0), (-0.25, 2.75), (0.0, 0.0)])
            {
                *curve = Curve::from(vec![
                    CurveKey::new(0.5, from, CurveKeyKind::Linear),
                    CurveKey::new(1.5, to, CurveKeyKind::Linear),
                ]);
            }
            let mut animation = Animation::default();
            animation.add_track_with_binding(TrackBinding::new(body), track);
            animation.set_loop(false).fit_length_to_content();
            scene.graph[player].cast_mut::<AnimationPlayer>().unwrap().animations_mut().add(animation);
        });
        let rows = play.run(2.0);
        assert!(rows.iter().all(|row| row.is("grounded")));
        assert_near!((rows.last().unwrap().position() - Vec3::new(4.0, 3.0, 0.0)).norm(), 0.0, 0.01, "{rate}");
    }
}

#[test]
fn a_turntable_turns_the_body_and_the_view() {
    for (rig, rate) in sweep(&RIGS[..4]) {
        let table = moving(block([0.0, -0.25, 0.0], [8.0, 0.5, 8.0]), "spin", json!(60));
        let mut play = Play::with(rig, rate, json!({"world": [table], "spawn": {"position": [0, 0, 2]}}));
        let (before, after) = (play.after(0.5), play.after(1.5));
        assert_near!(after.yaw() - before.yaw(), 90.0, 0.3, "{rig} {rate}");
        assert_near!(after.view().yaw - before.view().yaw, 90.0, 0.3, "{rig} {rate}");
        assert_near!(after.position().xz().norm(), 2.0, 0.01);
        assert_eq!(after["animation"]["state"], "idle");
    }
}

#[test]
fn a_turntable_never_jolts_its_rider_at_any_angle() {
    let table = moving(block([0.0, -0.25, 0.0], [8.0, 0.5, 8.0]), "spin", json!(41.3));
    let mut play = Play::with("explorer", 144.0, json!({"world": [table], "spawn": {"position": [0, 0, 2]}}));
    play.after(0.1);
    for row in play.run(60.0) {
        assert_near!(row.speed(), 2.0 * 41.3f32.to_radians(), 0.3, "at {}", row["t"]);
    }
}

#[test]
fn a_wall_sliding_past_does_not_carry() {
    let belt = moving(block([0.0, 2.0, 1.5], [200.0, 4.0, 1.0]), "velocity", json!([5, 0, 0]));
    let end =
        Play::with("first_person", 60.0, json!({"world": [floor(), belt]})).hold(AHEAD, &[]).after(2.0).position();
    assert!(end.x.abs() < 0.01 && end.z > 0.6, "{end:?}");
}

#[test]
fn being_crushed_is_reported_and_never_pushes_through_a_wall() {
    for rate in RATES {
        let press = moving(block([0.0, 2.0, -2.0], [6.0, 4.0, 1.0]), "velocity", json!([0, 0, 2]));
        let rows = Play::with(
            "first_person",
            rate,
            json!({"world": [floor(), press, block([0.0, 2.0, 1.05], [9.0, 4.0, 0.1])]}),
        )
        .run(2.5);
        assert!(count(&rows, "crush") >= 1);
        assert!(rows.iter().all(|row| row.position().z < 0.66 && row.position().y > -0.01), "{rate}");
    }
}
