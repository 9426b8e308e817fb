//! Hit boxes follow from the simulation alone, and lie where the bones are drawn.

use crate::{assert_near, harness::*, random_worlds::yard, saves::hit_boxes};
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder, transform::TransformBuilder};
use surefoot::{
    animation::{CharacterAnimator, Clip, Impostor},
    combat::{HitBox, Stats},
    enemy::Zombie,
    save::{Save, Snapshot},
};

/// Gives every character a hit box on its chest, and one on its head if it has none.
fn add_hit_boxes(graph: &mut Graph) {
    let characters: Vec<_> =
        graph.pair_iter().filter(|(_, it)| it.has_script::<CharacterAnimator>()).map(|it| it.0).collect();
    for character in characters {
        let has_own = graph.find_first_by_script::<HitBox>(character).is_some();
        for (bone, offset) in
            [("Chest", [0.0, 0.1, 0.0]), ("Head", [0.0, 0.1, 0.02])].into_iter().take(if has_own { 1 } else { 2 })
        {
            let place = TransformBuilder::new().with_local_position(offset.into()).build();
            let base = BaseBuilder::new().with_name(bone).with_local_transform(place).with_script(HitBox::default());
            let (part, bone) = (PivotBuilder::new(base).build(graph), graph.find_by_name(character, bone).unwrap().0);
            graph.link_nodes(part, bone);
        }
    }
}

/// How far a character's hit boxes are from their nodes as those are drawn, at most.
fn miss(play: &mut Play, character: Handle<Node>) -> f32 {
    let balls = HitBox::balls_of(play.simulation().scene(), character);
    play.draw(1.0);
    play.graph().update_hierarchical_data();
    balls.iter().map(|ball| play.graph()[ball.part].global_position().metric_distance(&ball.centre)).fold(0.0, f32::max)
}

/// The worst miss in each mode and state.
#[derive(Default)]
struct Misses(std::collections::BTreeMap<String, f32>);

impl Misses {
    fn note(&mut self, play: &mut Play, character: Handle<Node>) {
        let miss = miss(play, character);
        let worst = self.0.entry(play.of::<CharacterAnimator>(character).state().to_owned()).or_default();
        *worst = worst.max(miss);
    }

    fn assert_small(&self, states: &[&str]) {
        println!("{:.3?}", self.0);
        assert!(states.iter().all(|state| self.0.contains_key(*state)), "{:?}", self.0);
        assert!(self.0.values().all(|miss| *miss < 0.1), "{:?}", self.0);
    }
}

#[test]
fn a_players_head_and_chest_are_within_ten_centimetres_of_the_drawn_ones_in_every_mode() {
    let mut misses = Misses::default();
    for (seed, rate) in (0..12).zip(RATES.into_iter().cycle()) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let set = json!({
            "PlayerMovement.slide.enabled": true, "PlayerMovement.slide.min_speed": 2, "PlayerMovement.roll.enabled": true,
            "PlayerMovement.jetpack.enabled": seed % 4 == 0, "Stats.health": 1e6,
        });
        let world = if seed < 9 {
            json!(yard(&mut random))
        } else if seed == 9 {
            json!([slope(25.0)])
        } else {
            json!(stairs())
        };
        let keys = json!({"world": world, "set": set, "weapons": ["data/prefabs/rifle.rgs", "data/prefabs/sword.rgs"]});
        let mut play = Play::prepared("climber", rate, keys, |scene, _| add_hit_boxes(&mut scene.graph));
        let player = play.player();
        for _ in 0..60 {
            let all = [Jump, Jump, Run, Run, Crouch, Roll, Fire, Aim, Reload, NextWeapon];
            let held: Vec<_> = all.into_iter().filter(|_| random.gen_bool(0.15)).collect();
            if random.gen_bool(0.25) {
                play.look(
                    if seed < 9 || random.gen_bool(0.4) { random.gen_range(-180.0..180.0) } else { 0.0 },
                    random.gen_range(-60.0..60.0),
                );
            }
            play.hold(if random.gen_bool(0.8) { AHEAD } else { STILL }, &held);
            for _ in 0..play.ticks_in(random.gen_range(0.1..0.6)) {
                play.simulation().step().unwrap();
                misses.note(&mut play, player);
            }
        }
    }
    misses.assert_small(&["idle", "move", "crouch_move", "jump", "roll", "slide", "fly", "mantle", "ladder", "swim"]);
}

#[test]
fn a_near_enemys_head_and_chest_are_within_ten_centimetres_of_the_drawn_ones() {
    let mut misses = Misses::default();
    for (enemy, world) in
        [("zombie", vec![floor()]), ("zombie", stairs()), ("soldier", vec![floor()]), ("soldier", stairs())]
    {
        let is_level = world.len() == 1;
        let keys = json!({"world": world, "prefabs": [prefab_at(enemy, [0.5, if is_level { 0.0 } else { 3.0 }, 6.0], 180.0)], "set": {"Stats.health": 1e6, "Gun.damage": 0.01}});
        let mut play = Play::prepared("first_person", 60.0, keys, |scene, _| add_hit_boxes(&mut scene.graph));
        let is_enemy = |node: &Node| node.has_script::<Stats>() && !node.has_script::<PlayerController>();
        let enemy = play.graph().pair_iter().find(|(_, node)| is_enemy(node)).unwrap().0;
        if !is_level {
            // On stairs the bound holds for one that is animated in every tick.
            *play.of::<CharacterAnimator>(enemy).full_rate_distance = 6.0;
        }
        for tick in 0..900 {
            let way = play.graph()[enemy].global_position() - play.row().position();
            let stick = [[0.0, 0.0], [0.5, 0.0], [0.0, 0.6], [-0.5, -0.5]][tick / 110 % 4];
            play.look(way.x.atan2(way.z).to_degrees(), way.y.atan2(way.xz().norm()).to_degrees() - 5.0);
            play.hold(stick, if tick % 90 == 0 { &[Fire] } else { &[] }).simulation().step().unwrap();
            if way.norm() < 6.0 && tick > 0 {
                misses.note(&mut play, enemy);
            }
        }
    }
    misses.assert_small(&["idle", "move"]);
}

#[test]
fn they_are_the_same_with_no_presentation_in_any_window_and_at_any_level_of_detail() {
    let zombies: Vec<_> = (0..60)
        .map(|index| prefab_at("zombie", [(index % 10) as f32 * 2.0 - 9.0, 0.0, 5.0 + (index / 10) as f32 * 4.0], 0.0))
        .chain([prefab_at("soldier", [5.0, 0.0, -9.0], 0.0)])
        .collect();
    let film = |mut keys: Value, change: fn(&mut Node)| {
        (keys["prefabs"], keys["set"]) = (json!(zombies), json!({"Stats.health": 1e6, "Gun.damage": 5}));
        let mut play = Play::prepared("shooter", 60.0, keys, |scene, _| scene.graph.linear_iter_mut().for_each(change));
        let frame = |tick: usize| {
            play.look(tick as f32 * 0.2 - 30.0, -1.0).hold([0.3, 0.0], &[Fire]).tick();
            play.draw(0.4);
            hit_boxes(play.simulation().scene())
        };
        let frames: Vec<_> = (0..300).map(frame).collect();
        let stands_in =
            |node: &&Node| node.has_script::<Zombie>() && node.try_get_script().is_some_and(Impostor::is_standing_in);
        (frames, play.graph().linear_iter().filter(stands_in).count())
    };
    let (usual, stand_ins) = film(json!({}), |_| {});
    assert!(usual[0].len() == 61 && stand_ins > 5 && usual[100] != usual[101]);
    let all_drawn = |node: &mut Node| {
        if let Some(impostor) = node.try_get_script_mut::<Impostor>() {
            *impostor.nearest = 1000;
        }
        if let Some(animator) = node.try_get_script_mut::<CharacterAnimator>() {
            *animator.longest_interval = 0.0;
        }
    };
    assert!(film(json!({}), all_drawn) == (usual.clone(), 0));
    assert!(film(json!({"presentation": false}), |_| {}).0 == usual);
    assert!(film(json!({"window": [3000, 400]}), |_| {}).0 == usual);
}

/// Starts or stops one of a few clips over some layer, as a maker's script would.
fn cue_a_clip(animator: &mut CharacterAnimator, random: &mut ChaCha8Rng) {
    let name = ["wave", "slide", "roll", "swim", "hang", "land_hard"][random.gen_range(0..6)];
    let clip = Clip::new(name).on_layer(["Base", "Base", "Carry", "Upper body"][random.gen_range(0..4)]);
    match random.gen_range(0..5) {
        0 | 1 => animator.play(clip),
        2 => animator.play(clip.lasting(random.gen_range(0.3..2.0))),
        3 => animator.play(clip.looping()),
        _ => animator.stop(name),
    }
}

#[test]
fn they_follow_the_clips_that_a_script_plays() {
    let mut misses = Misses::default();
    for (seed, (rig, rate)) in (0..).zip(sweep(&["shooter", "explorer"])) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut play = Play::prepared(rig, rate, json!({}), |scene, _| add_hit_boxes(&mut scene.graph));
        let player = play.player();
        for _ in 0..40 {
            cue_a_clip(play.script(), &mut random);
            play.fidget(&mut random, &[Jump, Run, Fire, Aim]);
            for _ in 0..play.ticks_in(random.gen_range(0.05..0.8)) {
                play.simulation().step().unwrap();
                misses.note(&mut play, player);
            }
        }
    }
    misses.assert_small(&["idle", "move", "jump"]);
}

#[test]
fn a_scripts_clip_goes_on_alike_with_no_presentation_and_after_a_load() {
    let film = |keys: Value, reloads: bool| {
        let mut play = Play::prepared("explorer", 60.0, keys, |scene, _| add_hit_boxes(&mut scene.graph));
        play.after(0.2);
        play.script::<CharacterAnimator>().play(Clip::new("slide").on_layer("Base").lasting(1.0));
        play.after(0.4);
        if reloads {
            let scenario = json!({"version": 1, "seconds": 0, "rig": "explorer"}).to_string().parse().unwrap();
            let save = play.simulation().save().unwrap();
            play.simulation().resume(&scenario, Save::from_bytes(&save.to_bytes()).unwrap()).unwrap();
        }
        let frame = |tick| {
            play.tick();
            let player = play.player();
            assert!(!reloads || miss(&mut play, player) < 0.1, "in tick {tick}");
            let top = HitBox::balls_of(play.simulation().scene(), player).into_iter().map(|ball| ball.centre.y);
            (play.script::<CharacterAnimator>().is_playing("slide"), top.fold(0.0, f32::max))
        };
        (0..60).map(frame).collect::<Vec<_>>()
    };
    let usual = film(json!({}), false);
    assert_near!(usual.iter().filter(|(is_playing, _)| *is_playing).count() as f32 / 60.0, 0.6, 0.02);
    assert!(usual[0].1 < 1.2 && usual[59].1 > 1.5, "the head is low, and then up again: {usual:?}");
    assert_eq!(film(json!({"presentation": false}), false), usual);
    assert_eq!(film(json!({}), true), usual);
}

#[test]
fn the_model_shows_the_clip_that_was_played_after_a_snapshot_was_restored() {
    let mut play = Play::prepared("explorer", 60.0, json!({}), |scene, _| add_hit_boxes(&mut scene.graph));
    let player = play.player();
    let before = Snapshot::of(play.graph(), player).unwrap();
    for clip in ["wave", "slide"] {
        before.restore(play.graph());
        play.script::<CharacterAnimator>().play(Clip::new(clip).on_layer("Base").looping());
        play.after(0.5);
        assert!(miss(&mut play, player) < 0.1, "{clip}");
    }
}
