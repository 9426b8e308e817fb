//! `Deathmatch`, in the Arena.

use crate::{assert_near, harness::*};
use fyrox::{core::color::Color, resource::model::ModelResourceExtension, scene::mesh::Mesh};
use std::collections::BTreeSet;
use surefoot::{
    combat::{Damage, Gun, Loadout, Stats},
    enemy::Soldier,
    level::{Deathmatch, LocalPlayers},
    save::Save,
    session::{Member, Scores, Session},
    state::Stateful,
    world::WeaponPickup,
};

/// The Arena with some players on a split screen.
fn arena(players: usize, tune: impl FnOnce(&mut Deathmatch)) -> Play {
    let keys =
        json!({"scene": "data/scenes/arena.rgs", "rig": null, "world": [], "players": vec![json!({}); players - 1]});
    let mut play = Play::prepared("", 60.0, keys, |scene, _| tune(first(&mut scene.graph)));
    play.after(0.1);
    play
}

fn rules(play: &mut Play) -> &mut Deathmatch {
    first(play.graph())
}

pub fn soldiers(play: &mut Play) -> Vec<Handle<Node>> {
    play.graph().pair_iter().filter(|(_, node)| node.has_script::<Soldier>()).map(|(node, _)| node).collect()
}

pub fn kill(play: &mut Play, victim: Handle<Node>, attacker: Handle<Node>) {
    let mut damage = Damage::new(1e6, attacker);
    damage.ignores_teams = true;
    let hook = play.each_tick(Stage::Weapon, move |tick| tick.hurt(victim, damage.clone()));
    play.tick();
    play.graph().remove_node(hook);
}

fn players<const N: usize>(play: &mut Play) -> [Handle<Node>; N] {
    std::array::from_fn(|seat| play.conductor().player_of(seat))
}

fn score(play: &mut Play, character: Handle<Node>) -> Option<(u32, u32)> {
    let scores = &play.conductor().store_mut().get_mut::<Scores>().0;
    scores.iter().find(|it| it.character == character).map(|it| (it.kills, it.deaths))
}

fn teams(play: &mut Play, characters: &[Handle<Node>]) -> Vec<u32> {
    characters.iter().map(|it| *play.of::<Stats>(*it).team).collect()
}

fn place(play: &mut Play, character: Handle<Node>) -> Vec3 {
    play.of::<CharacterBody>(character).position()
}

fn spawn_points(play: &mut Play) -> Vec<Vec3> {
    play.graph().linear_iter().filter(|it| it.name() == "Spawn point").map(|it| it.global_position()).collect()
}

fn is_at_a_point(play: &mut Play, character: Handle<Node>) -> bool {
    let place = place(play, character);
    spawn_points(play).iter().any(|point| point.metric_distance(&place) < 0.5)
}

/// Each one's name, and a gun's rounds.
fn weapons(play: &mut Play, character: Handle<Node>) -> BTreeSet<(String, Option<(u32, u32)>)> {
    let slots: Vec<_> = play.of::<Loadout>(character).slots().collect();
    let graph = &*play.graph();
    let rounds = |weapon: &Node| weapon.try_get_script().map(|gun: &Gun| (*gun.magazine, *gun.reserve));
    slots.iter().filter_map(|it| graph.try_get_node(*it).ok()).map(|it| (it.name_owned(), rounds(it))).collect()
}

/// Another player in a seat, which stays empty once that one is removed.
fn join(play: &mut Play, seat: u32) -> Handle<Node> {
    *first::<LocalPlayers>(play.graph()).most_players = 1;
    let host = play.player();
    let rig = play.graph()[host].resource().unwrap();
    let player = rig.instantiate(play.simulation().scene());
    *play.of::<PlayerController>(player).seat = seat;
    play.after(0.1);
    player
}

#[test]
fn soldiers_fill_the_places_of_a_free_for_all_and_fight_each_other() {
    let mut play = arena(1, |_| {});
    let all = [soldiers(&mut play), vec![play.player()]].concat();
    assert_eq!(BTreeSet::from_iter(teams(&mut play, &all)).len(), 8);
    for &one in &all {
        let here = place(&mut play, one);
        assert!(is_at_a_point(&mut play, one));
        assert!(all.iter().all(|other| *other == one || place(&mut play, *other).metric_distance(&here) > 5.0));
    }
    // As on a dedicated server.
    let player = play.player();
    play.graph().remove_node(player);
    play.conductor().set_presentation(false);
    (0..play.ticks_in(60.0)).for_each(|_| play.simulation().step().unwrap());
    let scores = rules(&mut play).scores();
    let (kills, deaths) = scores.iter().fold((0, 0), |sum, it| (sum.0 + it.kills, sum.1 + it.deaths));
    assert!(scores.len() == 8 && soldiers(&mut play).len() == 8 && kills >= 8 && deaths >= kills, "{scores:?}");
}

#[test]
fn only_an_enemys_death_is_a_kill_and_each_is_listed() {
    let mut play = arena(3, |it| (*it.teams, *it.places) = (2, 0));
    let [one, two, three] = players(&mut play);
    assert_eq!(teams(&mut play, &[one, two, three]), [1, 2, 1]);
    kill(&mut play, two, one);
    kill(&mut play, three, one);
    kill(&mut play, one, one);
    assert_eq!(play.texts("Kills"), ["Player killed Player 2\nPlayer 3 died\nPlayer died"]);
    play.after(3.5);
    play.put_at([0.0, -20.0, 0.0]).after(0.2);
    assert_eq!([one, two, three].map(|it| score(&mut play, it).unwrap()), [(1, 2), (0, 1), (0, 1)]);
    assert_eq!([play.texts("Names"), play.texts("Scores")], [["1. Blue\n2. Red"], ["1\n0"]]);
    play.after(5.0);
    assert!(play.texts("Kills").is_empty());
}

#[test]
fn a_player_returns_far_from_its_enemy_with_the_weapons_that_it_began_with() {
    let mut play = arena(2, |it| *it.places = 0);
    let [one, two] = players(&mut play);
    let first = weapons(&mut play, one);
    play.hold(STILL, &[Fire]).after(0.5);
    play.hold(STILL, &[]).tap(STILL, Slot2);
    play.tap(STILL, DropWeapon);
    play.put_at([0.0, 3.2, -1.5]).look(0.0, 0.0).after(0.3);
    play.tap(STILL, Interact);
    play.after(0.2);
    assert!(weapons(&mut play, one).iter().any(|(name, _)| name == "Rocket launcher"));
    for point in spawn_points(&mut play).into_iter().step_by(4) {
        play.of::<CharacterBody>(two).teleport(point);
        kill(&mut play, one, two);
        assert_eq!(play.after(3.2)["health"], 100.0);
        assert!(is_at_a_point(&mut play, one) && place(&mut play, one).metric_distance(&point) > 20.0);
        assert_eq!(weapons(&mut play, one), first);
    }
}

#[test]
fn a_dead_soldier_returns_under_its_name_with_its_score() {
    let mut play = arena(1, |it| *it.places = 2);
    let (player, soldier) = (play.player(), soldiers(&mut play)[0]);
    kill(&mut play, player, soldier);
    kill(&mut play, soldier, player);
    play.after(3.2);
    let [again] = soldiers(&mut play)[..] else { panic!("the body is still there") };
    assert!(play.of::<Stats>(again).is_alive() && score(&mut play, again) == Some((1, 1)));
    assert_eq!(play.texts("Kills"), ["Soldier 1 killed Player\nPlayer killed Soldier 1"]);
}

#[test]
fn a_round_is_won_by_kills_and_the_next_begins_with_everyone_whole() {
    let mut play = arena(2, |it| (*it.places, *it.kill_limit, *it.break_time) = (0, 1, 2.0));
    let [one, two] = players(&mut play);
    let first = weapons(&mut play, one);
    assert_eq!([play.texts("Objective"), play.texts("Progress")], [["Round 1: first to 1 kill"], ["5:00"]]);
    play.put_at([0.0, 0.0, 8.0]).hold(STILL, &[Fire]).after(0.3);
    play.hold(STILL, &[]);
    kill(&mut play, two, one);
    assert_eq!([play.texts("Verdict"), play.texts("Again")], [["Player wins"], ["Next round in 2"]]);
    kill(&mut play, one, two);
    assert_eq!(score(&mut play, two), Some((0, 1)), "nothing counts in the break");
    play.after(2.1);
    assert!(rules(&mut play).round() == 2 && play.texts("Verdict").is_empty());
    for player in [one, two] {
        assert!(*play.of::<Stats>(player).health == 100.0 && is_at_a_point(&mut play, player));
        assert_eq!((score(&mut play, player), weapons(&mut play, player)), (Some((0, 0)), first.clone()));
    }
}

#[test]
fn the_time_ends_a_round() {
    let mut play = arena(1, |it| (*it.places, *it.time_limit, *it.teams) = (0, 2.0, 3));
    play.after(1.8);
    assert!(!rules(&mut play).is_over());
    play.after(0.2);
    assert_eq!([play.texts("Verdict"), play.texts("Progress")], [["A draw"], ["0:00"]]);
}

#[test]
fn soldiers_leave_as_players_come_and_keep_the_teams_even() {
    let mut play = Play::level("arena_teams");
    let sizes = |play: &mut Play| {
        let all: Vec<_> = rules(play).scores().iter().map(|it| it.character).collect();
        let teams = teams(play, &all);
        (soldiers(play).len(), [1, 2].map(|team| teams.iter().filter(|it| **it == team).count()))
    };
    assert_eq!(sizes(&mut play), (7, [4, 4]));
    let guests = [2, 3, 4].map(|seat| join(&mut play, seat));
    assert_eq!((sizes(&mut play), teams(&mut play, &guests)), ((4, [4, 4]), vec![2, 1, 2]));
    assert!(is_at_a_point(&mut play, guests[2]));
    play.graph().remove_node(guests[0]);
    play.graph().remove_node(guests[2]);
    play.tick();
    assert_eq!(sizes(&mut play), (6, [4, 4]));
    // The next round parts the two who are left.
    (*rules(&mut play).time_limit, *rules(&mut play).break_time) = (1.0, 0.0);
    play.after(1.0);
    let left = [play.player(), guests[1]];
    assert_eq!((sizes(&mut play), teams(&mut play, &left)), ((6, [4, 4]), vec![2, 1]));
}

#[test]
fn one_who_drops_out_keeps_its_score_until_its_node_is_gone() {
    let mut play = arena(2, |it| *it.places = 2);
    let [one, two] = players(&mut play);
    kill(&mut play, one, two);
    // It is no player once another has had its seat.
    let drop_out = |play: &mut Play| {
        play.graph()[two].set_enabled(false);
        let other = join(play, 2);
        play.graph().remove_node(other);
        play.tick();
    };
    drop_out(&mut play);
    assert_eq!((soldiers(&mut play).len(), score(&mut play, two)), (1, Some((1, 0))));
    play.graph()[two].set_enabled(true);
    play.after(0.1);
    assert_eq!((soldiers(&mut play).len(), score(&mut play, two)), (0, Some((1, 0))));
    drop_out(&mut play);
    play.graph().remove_node(two);
    play.tick();
    assert_eq!(rules(&mut play).scores().len(), 2);
}

fn wears(play: &mut Play, character: Handle<Node>, is_it: fn(Color) -> bool) -> bool {
    let meshes = play.graph().traverse_iter(character).filter_map(|(_, node)| node.cast::<Mesh>());
    meshes.flat_map(Mesh::surfaces).filter(|it| !it.bones().is_empty()).any(|surface| {
        let material = surface.material().data_ref();
        is_it(
            material
                .property_group_ref("properties")
                .unwrap()
                .property_ref("diffuseColor")
                .unwrap()
                .as_color()
                .unwrap(),
        )
    })
}

#[test]
fn teams_wear_their_colours_and_the_hud_has_the_members_names() {
    let mut play = Play::level("arena_teams");
    for character in [soldiers(&mut play), vec![play.player()]].concat() {
        let is_blue = wears(&mut play, character, |it| it.b > 200 && it.r < 100);
        let is_red = wears(&mut play, character, |it| it.r > 200 && it.g < 100);
        assert_eq!([is_blue, is_red], [1, 2].map(|team| *play.of::<Stats>(character).team == team));
    }
    assert_eq!(play.texts("Names"), ["1. Blue (you)\n2. Red"]);
    drop(play);

    let mut play = arena(2, |it| *it.places = 0);
    let [one, two] = players(&mut play);
    play.conductor().store_mut().get_mut::<Session>().members = [("Ada", one), ("Bo", two)]
        .map(|(name, character)| Member { name: name.to_owned(), character, ..Default::default() })
        .into();
    kill(&mut play, one, two);
    assert_eq!([play.texts("Names"), play.texts("Kills")], [["1. Bo\n2. Ada"], ["Bo killed Ada"]]);
}

#[test]
fn a_match_is_the_same_with_no_presentation_and_after_a_save() {
    let scenario = json!({"version": 1, "seconds": 0, "scene": "data/scenes/arena_teams.rgs"});
    let outcome = |play: &mut Play| {
        let scores = rules(play).scores();
        let names: Vec<_> =
            scores.iter().map(|it| (play.graph()[it.character].name_owned(), it.kills, it.deaths)).collect();
        (names, rules(play).team_kills().to_vec())
    };
    let mut play = Play::in_game(new_simulation(), &scenario);
    play.after(25.0);
    let (saved, state) = (play.simulation().save().unwrap().to_bytes(), rules(&mut play).state());
    play.after(5.0);
    let unbroken = outcome(&mut play);
    assert!(unbroken.1.iter().sum::<u32>() > 0);

    play.simulation().resume(&scenario.to_string().parse().unwrap(), Save::from_bytes(&saved).unwrap()).unwrap();
    assert_eq!(rules(&mut play).state(), state);
    play.after(5.0);
    assert_eq!(outcome(&mut play), unbroken);
    let player = play.player();
    assert!(wears(&mut play, player, |it| it.b > 200 && it.r < 100));

    play.simulation().load(&with(scenario, "presentation", false).to_string().parse().unwrap()).unwrap();
    play.after(30.0);
    assert_eq!(outcome(&mut play), unbroken);
}

#[test]
fn a_lack_of_soldiers_or_of_spawn_points_is_found_and_reported_once() {
    let mut play = arena(1, |it| *it.soldier = None);
    let node = named(play.graph(), "Deathmatch");
    let mut faults = play.take_faults();
    for point in play.graph()[node].children().to_vec() {
        play.graph().remove_node(point);
    }
    play.after(0.2);
    faults.splice(..0, play.take_faults());
    assert!(faults.len() == 2 && faults[0].contains("spawn points") && faults[1].contains("Deathmatch.soldier"));
    assert_eq!(play.check(node), faults);
}

#[test]
fn each_spawn_point_is_free_and_the_stairs_and_lifts_lead_up() {
    let mut play = arena(1, |it| *it.places = 0);
    for point in spawn_points(&mut play) {
        assert_near!(play.put_at(point).after(0.2).position().metric_distance(&point), 0.0, 0.05, "{point}");
    }
    for side in [-1.0, 1.0] {
        for [x, z] in [[19.0, 22.0], [19.0, -22.0], [13.0, -4.5]] {
            play.put_at([x * side, 0.0, z * side]).look(-90.0 * side, 0.0);
            assert_near!(play.hold(AHEAD, &[]).after(1.8).position().y, 3.2, 0.05, "{x}, {z}");
        }
        play.hold(STILL, &[]).put_at([7.5 * side, 3.5, 4.5 * side]).until(|row| row.position().y < 0.2);
        play.until(|row| row.position().y > 3.19);
        assert_near!(play.hold(AHEAD, &[]).after(0.5).position().y, 3.2, 0.05);
    }
}

#[test]
fn a_weapon_that_is_taken_comes_back() {
    let mut play = arena(1, |it| *it.places = 0);
    let lying = |play: &mut Play| play.graph().linear_iter().filter(|it| it.has_script::<WeaponPickup>()).count();
    play.put_at([17.5, 0.0, 0.0]).look(90.0, 0.0).after(0.3);
    assert_eq!(lying(&mut play), 3);
    play.tap(STILL, Interact);
    play.after(19.0);
    assert_eq!(lying(&mut play), 2);
    play.after(2.0);
    assert_eq!(lying(&mut play), 3);
}
