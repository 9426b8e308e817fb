use super::{settings, Extreme};
use crate::{assert_near, harness::*};
use surefoot::{animation::CharacterAnimator, character::SpeedProfile, sound::Footsteps};

fn plain() -> Value {
    json!({"world": [block([0.0, -0.5, 0.0], [4e3, 1.0, 4e3])]})
}

/// It stands on the floor, walks to a wall, stops there with its side, and jumps.
pub fn body(extreme: &Extreme) {
    let mut play =
        extreme.play("first_person", json!({"world": [floor(), block([0.0, 30.0, 25.5], [200.0, 60.0, 1.0])]}));
    let body: CharacterBody = settings(&mut play);
    play.put_at(-*body.center).after(0.2);
    let row = play.hold(AHEAD, &[]).after(7.0);
    assert_near!(row.position().z + body.center.z, 25.0 - *body.radius, 0.01);
    assert_near!(row.position().y + body.center.y, 0.0, 0.01);
    assert!(row.camera().y > 0.0 || *body.center != Vec3::zeros());
    assert!(play.tap(STILL, Crouch).is("crouched") && row.is("grounded"));
    assert_near!(top(&play.hold(STILL, &[Jump]).run(1.0)) + body.center.y, 1.0, 0.02);
}

/// It reaches its speed, stops, and jumps as high as its numbers say.
pub fn movement(extreme: &Extreme) {
    let rig = match extreme.field.as_str() {
        "speed_change_rate" => "explorer",
        "ramp_time" | "side_turn_speed" => "side_scroller",
        _ => "shooter",
    };
    let mut play = extreme.play(rig, plain());
    let it = play.movement();
    let (button, speed): (&[Action], f32) = match extreme.field.as_str() {
        "run_speed" => (&[Run], *it.run_speed),
        "crouch_speed" => (&[Crouch], *it.crouch_speed),
        _ if *it.speed_profile == SpeedProfile::Ramp => (&[], *it.run_speed),
        _ => (&[], *it.walk_speed),
    };
    play.hold([-1.0, 0.0], button).after(0.5);
    play.until(|row| (row.speed() - speed).abs() <= 0.06 * speed + 1e-3);
    play.hold(STILL, &[]).until(|row| row.speed() <= 0.1 * speed + 1e-3);

    let rows = play.hold(STILL, &[Jump]).run(1.0);
    let rising = (*it.jump_speed / *it.gravity).min(1.0);
    let height = (*it.jump_speed - *it.gravity * rising / 2.0) * rising;
    assert_near!(top(&rows), height, 0.04 + 0.01 * height);
    assert!(count(&rows, "jump") == 1 && rows.iter().all(|row| row.velocity().y >= -*it.max_fall_speed - 1e-3));
}

fn is_in(play: &mut Play, stance: &str) -> bool {
    let player = play.player();
    let node = &play.graph()[player];
    format!("{:?}", node.try_get_script::<PlayerMovement>().unwrap().stance(node.try_get_script().unwrap())) == stance
}

/// The seconds for which a stance lasts.
fn time_in(play: &mut Play, stance: &str) -> f32 {
    let mut ticks = 0;
    while is_in(play, stance) {
        play.tick();
        ticks += 1;
    }
    ticks as f32 * play.dt
}

pub fn slide(extreme: &Extreme) {
    let mut play = extreme.play("side_scroller", plain());
    let slide = play.movement().slide;
    *play.script::<PlayerMovement>().run_speed = *slide.min_speed + 3.0;
    for _ in 0..2 {
        play.hold(RIGHT, &[]).after(*slide.cooldown + 1.0);
        play.tap(RIGHT, Crouch);
        assert_near!(time_in(&mut play, "Sliding"), *slide.duration, 0.02);
    }
}

pub fn roll(extreme: &Extreme) {
    let mut play = extreme.play("side_scroller", plain());
    let roll = play.movement().roll;
    for _ in 0..2 {
        let start = play.after(*roll.cooldown + 0.2).position();
        play.tap(STILL, Roll);
        assert_near!(time_in(&mut play, "Rolling"), *roll.duration, 0.02);
        assert_near!((play.row().position() - start).norm(), *roll.distance, 0.05);
    }
}

pub fn jetpack(extreme: &Extreme) {
    let mut play = extreme.play("adventurer", plain());
    let jetpack = play.movement().jetpack;
    play.after(0.5);
    play.put_at([0.0, 900.0, 0.0]).after(0.2);
    play.hold(STILL, &[Jump]).until(|row| row.is("flying"));
    let row = play.tick();
    assert_near!(row.speed(), *jetpack.speed, 0.05);
    let left = number(&row["battery"]);
    assert!(left < 1.0 && number(&play.hold(STILL, &[]).put_at([0.0; 3]).after(0.5)["battery"]) > left);
}

/// Its own seat steers it.
pub fn seat(extreme: &Extreme) {
    let mut play = extreme.play("adventurer", json!({}));
    play.conductor().input_of(extreme.value as usize - 1).script(AHEAD.into(), Default::default());
    assert_near!(play.after(0.7).speed(), 5.0, 0.05);
}

/// The view keeps within its limits and reaches them, and the character walks along it.
pub fn view(extreme: &Extreme) {
    let set = json!({"PlayerController.free_look": extreme.field != "fixed_yaw"});
    let mut play = extreme.play("adventurer", json!({"set": set}));
    let it: PlayerController = settings(&mut play);
    let pitches = [-89.0, 89.0].map(|pitch| play.look(30.0, pitch).tick().view().pitch);
    if *it.free_look {
        assert_eq!(pitches, [*it.min_pitch, it.max_pitch.max(*it.min_pitch)]);
    }
    let row = play.hold(AHEAD, &[]).after(0.7);
    assert_near!(row.velocity().dot(&View { pitch: 0.0, ..row.view() }.direction()), 5.0, 0.05);
    play.hold(STILL, &[Jump]).until(|row| row.is("flying"));
    assert!(play.look(0.0, 89.0).tick().view().pitch >= *it.flight_pitch * f32::from(*it.free_look));
}

/// The camera stays in the room, and what is under its dot is shot.
pub fn camera(extreme: &Extreme) {
    let sides = [[-6.0, 0.0, 0.0], [6.0, 0.0, 0.0], [0.0, 0.0, -6.0], [0.0, 0.0, 6.0], [0.0, 7.0, 0.0]];
    let room: Vec<_> = sides
        .into_iter()
        .map(|at: [f32; 3]| block(at, at.map(|axis| if axis == 0.0 { 16.0 } else { 2.0 })))
        .chain([floor()])
        .collect();
    let set = json!({"Gun.accuracy": 0, "GunController.spread.fine_sight": 0});
    let mut play = extreme.play("shooter", json!({"world": room, "set": set}));
    for row in play.look(25.0, 10.0).hold(STILL, &[Aim, Crouch, SwapShoulder]).run(1.0) {
        assert!(row.camera().xz().amax() < 5.0 && (0.0..6.0).contains(&row.camera().y), "{:?}", row.camera());
    }
    let shot = play.tap(STILL, Fire).events("shot").next().unwrap().clone();
    let camera = play.node("Camera");
    assert_near!(play.graph()[camera].look_vector().dot(&vector(&shot["direction"])), 1.0, 1e-4);
}

/// It walks with swinging legs and steps, aims, falls and lands.
pub fn animation(extreme: &Extreme) {
    let mut play = extreme.play("shooter", json!({}));
    let (animator, steps): (CharacterAnimator, Footsteps) = (settings(&mut play), settings(&mut play));
    play.hold(AHEAD, &[Aim]).after(2.1);
    let (mut rows, mut strides) = (Vec::new(), Vec::new());
    for _ in 0..play.ticks_in(1.0 + *steps.min_interval) {
        rows.push(play.tick());
        strides.push(play.place_of("LeftFoot").z - play.place_of("RightFoot").z);
    }
    assert!(strides.iter().any(|gap| *gap > 0.3) && strides.iter().any(|gap| *gap < -0.3));
    assert!(count(&rows, "footstep") > 0 && rows[0]["animation"] == json!({"state": "move", "upper_weight": 1.0}));
    let falling = play.put_at([0.0, 70.0, 0.0]).until(|row| row["animation"]["state"] == "fall");
    assert_near!(falling, *animator.fall_delay, 0.05);
    play.until(|row| row.is("grounded") && row["animation"]["state"] == "move");
}
