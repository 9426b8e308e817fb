use super::{settings, Extreme};
use crate::{
    assert_near,
    harness::*,
    wiring::{among, source, thing},
};
use surefoot::{
    hud::Sign,
    world::{CameraShot, Door, Relay, Switch},
};

/// It opens in its time.
pub fn door(extreme: &Extreme) {
    let mut play =
        extreme.prepared("explorer", 20.0, among(&[thing("door", "Door", [900.0, 0.0, 0.0], json!({}))], &[]), |_| {});
    *first::<Door>(play.graph()).open = true;
    let time = *settings::<Door>(&mut play).time;
    assert!(play.after(time - 0.05).openness("Door") < 1.0 && play.after(0.2).openness("Door") == 1.0);
}

/// A press stays on for its time, and reaches the far side of a relay after that one's delay.
pub fn switch(extreme: &Extreme) {
    let relay = thing("relay", "Relay", [0.0; 3], json!({"Relay.targets": "Lamp", "Relay.once": true}));
    let things =
        [source("button", "Button", [0.0, 0.0, 1.5], &["Relay"]), relay, thing("block", "Lamp", [9.0; 3], json!({}))];
    let mut play = extreme.prepared("explorer", 4.0, with(among(&things, &[]), "presentation", false), |_| {});
    play.after(1.0);
    play.tap(STILL, Interact);
    let (hold_time, delay) = (*settings::<Switch>(&mut play).hold_time, *settings::<Relay>(&mut play).delay);
    let rows = play.run(hold_time.max(delay) + 2.0);
    assert_near!(rows.iter().filter(|row| row.watched("Button").is("on")).count() as f32 / 4.0, hold_time, 0.26);
    assert_near!(rows.iter().position(|row| row.watched("Lamp").is("enabled")).unwrap() as f32 / 4.0, delay, 0.26);
}

/// It gets the picture.
pub fn shot(extreme: &Extreme) {
    let things = [source("plate", "Plate", [0.0; 3], &["Shot"]), thing("camera_shot", "Shot", [9.0; 3], json!({}))];
    let mut play = extreme.play("explorer", among(&things, &[]));
    let blend_time = *settings::<CameraShot>(&mut play).blend_time;
    assert!(play.after(blend_time + 0.2).camera().metric_distance(&Vec3::repeat(9.0)) < 1e-3);
}

pub fn sign(extreme: &Extreme) {
    let mut play = extreme.play("explorer", among(&[thing("sign", "Sign", [0.0, 0.0, 3.0], json!({}))], &[]));
    let (it, face) = (settings::<Sign>(&mut play), play.named("Sign face"));
    let bounds = play.graph()[face].local_bounding_box();
    assert!((bounds.max - bounds.min).xy().metric_distance(&Vec2::new(*it.width, *it.height)) < 1e-3);
}

/// A crate is lifted if the settings allow it.
pub fn carrying(extreme: &Extreme) {
    let mut play = extreme.play("shooter", among(&[thing("crate", "Crate", [0.0, 0.0, 1.0], json!({}))], &[]));
    play.after(0.2);
    let it = settings::<PlayerController>(&mut play).carrying;
    let may = *it.max_mass > 11.0 && *it.max_size > 0.9 && *it.reach > 1.4;
    assert_eq!(play.interact(0.6).watched("Crate").position().y > 0.8, may);
    play.tap(STILL, Fire);
    assert_eq!(play.after(0.5).watched("Crate").position().z > 2.0, may && *it.throw_speed > 0.0);
}
