use super::{settings, Extreme};
use crate::{harness::*, projectiles::wounds};
use surefoot::{
    combat::{Explosive, Projectile},
    enemy::Soldier,
};

/// It ends no later than its fuse and on this side of a wall, with a blast that hurts what it reaches.
pub fn rocket(extreme: &Extreme) {
    let keys = json!({"world": [floor(), wall(12.0)], "prefabs": [prefab_at("rocket", [0.0, 6.0, 5.0], 0.0)]});
    let mut play = extreme.prepared("first_person", 20.0, keys, |_| {});
    let mut row = play.row();
    if row.events("blast").count() == 0 {
        let (rocket, explosive): (Projectile, Explosive) = (settings(&mut play), settings(&mut play));
        assert!(play.until(|row| row.events("blast").count() > 0) < *rocket.fuse + 0.1);
        row = play.row();
        assert_eq!(row.events("damage").count(), usize::from(*explosive.radius > 100.0));
    }
    let place = vector(&row.events("blast").next().unwrap()["position"]);
    assert!(place.z < 12.0 && place.y > 0.0);
}

/// Once it is hurt it finds the player and shoots, and it can be killed.
pub fn soldier(extreme: &Extreme) {
    let keys = json!({
        "world": [block([0.0, -0.5, 0.0], [24.0, 1.0, 24.0])], "prefabs": [prefab_at("soldier", [0.0, 0.0, 4.0], 180.0)],
        "set": {"Stats.health": 1e6, "Gun.accuracy": 0},
    });
    let mut play = extreme.prepared("first_person", 30.0, keys, |_| {});
    assert_eq!(wounds(&[play.look(0.0, -8.0).tap(STILL, Fire)], "Soldier").len(), 1);
    if extreme.field == "sight_range" && extreme.value == 0.0 {
        play.after(4.0);
        assert!(play.find("Soldier").unwrap().norm() < 3.5, "a blind one still comes to look");
    } else {
        play.until(|row| row.events("shot").any(|shot| shot["character"] == "Soldier"));
    }
    let soldier = play.graph().pair_iter().find(|(_, node)| node.has_script::<Soldier>()).unwrap().0;
    *play.of::<surefoot::combat::Stats>(soldier).health = 0.0;
    play.after(0.2);
    assert!(play.find("Dropped weapon").is_some());
}

/// It comes and attacks a duelist who guards, and who can then lock on to it and hit back.
pub fn swordsman(extreme: &Extreme) {
    let is_rooted = extreme.field == "lock_on_speed" && extreme.value == 0.0;
    let foe = with(
        prefab_at("swordsman", [0.0, 0.0, if is_rooted { 1.8 } else { 3.0 }], 180.0),
        "set",
        json!({"Stats.health": 1e6}),
    );
    let keys = json!({"prefabs": [foe], "set": {"Stats.health": 1e6, "Stats.poise": 10}});
    let mut play = extreme.prepared("duelist", 30.0, keys, |_| {});
    play.hold(STILL, &[Aim, LockOn]);
    let is_attack = |row: &Row| ["block", "parry", "damage"].iter().any(|kind| row.events(kind).count() > 0);
    assert!((0..1800).any(|_| is_attack(&play.tick())));
    let is_in_range = *play.script::<surefoot::combat::LockOn>().range > 3.0;
    assert_eq!(play.row()["lock_on"] == "Swordsman", is_in_range);
    if *play.script::<surefoot::character::Stamina>().max_points > 12.0 {
        play.hold(STILL, &[]).after(2.0);
        assert!(
            (0..60).any(|_| play.tap(STILL, Fire).events("swing").count() > 0 || play.after(0.2).mode() == "attack")
        );
    }
}
