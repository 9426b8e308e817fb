//! The state of a node, as bytes that mean the same in another copy of the game.

use crate::{assert_near, harness::*, replays::add_deck};
use fyrox::scene::{base::BaseBuilder, camera::Projection, pivot::PivotBuilder};
use surefoot::{
    character::Intent,
    combat::{Gun, Stats},
    input::Settings,
    save::Snapshot,
    state::Id,
};

#[test]
fn a_character_is_replayed_from_a_snapshot_of_the_whole_scene() {
    let (mut play, numbers) = (Play::new("explorer", 60.0), Notes::default());
    let (own, player, before) = (numbers.share(), play.player(), whole(&mut play));
    let child = play.each_tick(Stage::Weapon, move |tick| own.add(tick.number()));
    play.graph().link_nodes(child, player);
    play.after(0.2);
    let next = before.tick() + 1;
    play.each_tick(Stage::Rules, move |tick| {
        before.restore(&mut tick.scene.graph);
        tick.replay(player, Intent::default());
    });
    play.tick();
    assert_eq!(numbers.take().last(), Some(&next));
}

/// A rig on a lift with a crate and a zombie, made after `effects` nodes so that every handle depends on those.
fn ride(effects: usize) -> Play {
    use fyrox::resource::model::{Model, ModelResourceExtension};
    let keys = json!({"version": 1, "seconds": 0, "rig": "explorer", "world": [floor()], "presentation": effects == 0});
    let mut play = Play::in_game(new_simulation(), &keys);
    let (assets, old) = (play.assets(), play.player());
    play.graph().remove_node(old);
    play.tick();
    let scene = play.simulation().scene();
    for _ in 0..effects {
        let effect: Handle<Node> = PivotBuilder::new(BaseBuilder::new()).build(&mut scene.graph).to_base();
        surefoot::save::leave_out_of_saves(&mut scene.graph[effect]);
    }
    add_deck(&mut scene.graph, [0.0, 4.0, 0.0], 0.0);
    for (name, place) in [("shooter", Vec3::y() * 0.5), ("zombie", Vec3::new(-0.4, 0.5, 5.5))] {
        let prefab = assets.resources.request::<Model>(format!("data/prefabs/{name}.rgs"));
        let node = fyrox::core::futures::executor::block_on(prefab).unwrap().instantiate(scene);
        surefoot::restore_inherited_settings(&mut scene.graph, node);
        scene.graph[node].local_transform_mut().set_position(place);
    }
    play.after(0.1);
    play
}

fn whole(play: &mut Play) -> Snapshot {
    let root = play.graph().get_root();
    Snapshot::of(play.graph(), root).unwrap()
}

#[test]
fn two_simulations_with_other_handles_stay_alike_on_bytes_alone() {
    let (mut first_game, mut second) = (ride(0), ride(777));
    let (player, twin) = (first_game.player(), second.player());
    assert!(player != twin && Id::of(first_game.graph(), player) == Id::of(second.graph(), twin));
    let mut rows = Vec::new();
    for tick in 0..300 {
        let (stick, buttons): (_, &[Action]) = if tick < 60 { ([0.0, 0.35], &[]) } else { ([0.05, 0.1], &[Fire]) };
        rows.push(first_game.hold(stick, buttons).tick());
        let apart = second.hold(stick, buttons).tick().position() - rows[tick].position();
        assert!(apart.norm() < 0.001, "{apart} in tick {tick}");
        let sent = Snapshot::from_bytes(&whole(&mut first_game).to_bytes()).unwrap();
        assert_eq!(sent.first_difference(&whole(&mut second), second.graph(), 0.05), None, "in tick {tick}");
        if tick % 40 == 30 {
            // The second goes astray, and the bytes put it right.
            second.script::<CharacterBody>().teleport(Vec3::new(3.0, 9.0, 0.0));
            *second.script::<Stats>().health = 5.0;
            *first::<Gun>(second.graph()).reserve = 0;
            assert!(sent.first_difference(&whole(&mut second), second.graph(), 0.05).is_some());
        }
        sent.restore(second.graph());
    }
    let (load, last) = (first_game.find("Crate").unwrap(), rows.last().unwrap());
    assert!(rows.iter().any(|row| row.position().y > 4.0) && load.z > 2.0, "{load} {last:?}");
    assert!(rows.iter().flat_map(|row| row.events("damage")).any(|it| it["target"] == "Zombie"));
}

#[test]
fn a_difference_is_named_by_its_node_script_and_value() {
    let mut play = Play::new("shooter", 60.0);
    let (player, before) = (play.player(), whole(&mut play));
    play.script::<PlayerMovement>().set_locked(true);
    let difference = before.first_difference(&whole(&mut play), play.graph(), 0.0).unwrap();
    assert_eq!(
        difference,
        format!("Node {:?}, PlayerMovement.memory.locked: false against true", play.graph()[player].name())
    );
}

#[test]
fn damaged_bytes_are_no_snapshot_or_a_harmless_one() {
    let mut play = Play::new("shooter", 60.0);
    let (player, mut random) = (play.player(), ChaCha8Rng::seed_from_u64(3));
    let good = Snapshot::of(play.graph(), player).unwrap();
    let bytes = good.to_bytes();
    assert!((0..bytes.len()).all(|length| Snapshot::from_bytes(&bytes[..length]).is_none()));
    for _ in 0..2000 {
        let mut bytes = bytes.clone();
        let at = random.gen_range(0..bytes.len());
        bytes[at] = random.gen();
        if let Some(snapshot) = Snapshot::from_bytes(&bytes) {
            snapshot.first_difference(&good, play.graph(), 0.0);
            snapshot.restore(play.graph());
        }
    }
    good.restore(play.graph());
    assert_eq!(Snapshot::of(play.graph(), player), Some(good));
}

#[test]
fn a_players_own_field_of_view_is_no_part_of_the_state() {
    let mut play = Play::new("shooter", 60.0);
    let [usual, wide] = [0.0, 30.0].map(|offset| {
        let mut play = Play::new("shooter", 60.0);
        let mut settings = Settings::default();
        settings.field_of_view_offset = offset;
        play.conductor().input().apply(settings);
        play.hold(AHEAD, &[Fire]).after(0.5);
        let (player, camera) = (play.player(), play.node("Camera"));
        let Projection::Perspective(lens) = play.graph()[camera].as_camera().projection().clone() else { panic!() };
        (lens.fov.to_degrees(), Snapshot::of(play.graph(), player).unwrap())
    });
    assert_near!(wide.0 - usual.0, 30.0, 0.01);
    assert_eq!(usual.1.first_difference(&wide.1, play.graph(), 0.0), None);
}
