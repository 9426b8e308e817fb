//! Drops, jumps and ladders.

use crate::{game::*, support::*};

fn ledge(height: f32) -> [Solid; 2] {
    [floor(), block([0.0, 0.0, -8.0], [8.0, height, 8.0])]
}

fn chasm(width: f32, rise: f32) -> [Solid; 2] {
    [block([-8.0, -1.0, -8.0], [0.0, 0.0, 8.0]), block([width, rise - 1.0, -8.0], [8.0, rise, 8.0])]
}

/// The same along the grid, across it, and wherever the tiles fall. None if the goal is out of reach.
#[track_caller]
fn assert_links(solids: &[Solid], ladders: &[Ladder], able: Abilities, ends: [Vector; 2], links: Option<&[LinkKind]>) {
    for (degrees, shift) in [(0.0_f32, 0.0), (0.0, -0.4), (90.0, 2.0), (20.0, 0.3), (45.0, -1.0), (200.0, 100.0)] {
        let pose = Pose::from_parts(Vector::splat(shift), Rotation::from_rotation_y(degrees.to_radians()));
        let mut game = Game::new(&solids.iter().map(|it| (it.0.clone(), pose * it.1)).collect::<Vec<_>>(), able);
        let place = |it: &Ladder| Ladder::new(pose * it.bottom, pose * it.top, pose.rotation * it.normal);
        game.scene.ladders = ladders.iter().map(place).collect();
        let trip = game.go(pose * ends[0], pose * ends[1]);
        assert_eq!(trip.has_arrived.then_some(&trip.links[..]), links, "turned {degrees}, moved {shift}");
    }
}

#[test]
fn a_ledge_is_dropped_from_but_not_climbed() {
    let (high, drops) = (EAST.with_y(3.0), abilities(3.0, 0.0, 0.0, false));
    assert_links(&ledge(3.0), &[], drops, [high, WEST], Some(&[LinkKind::Drop]));
    assert_links(&ledge(3.0), &[], drops, [WEST, high], None);
    assert_links(&ledge(3.0), &[], abilities(2.8, 1.0, 2.0, true), [high, WEST], None);
    assert_links(&ledge(3.0), &[], Abilities::default(), [high, WEST], None);
}

#[test]
fn a_gap_is_jumped_if_the_jump_is_long_enough() {
    let (jumps, jump) = (abilities(3.0, 1.0, 2.5, false), Some(&[LinkKind::Jump][..]));
    for (width, rise, links) in [(2.2, 0.0, jump), (2.9, 0.0, None), (2.2, 0.9, None), (3.0, -2.0, jump)] {
        assert_links(&chasm(width, rise), &[], jumps, [WEST, EAST.with_y(rise)], links);
    }
    assert_links(&chasm(2.2, 0.0), &[], abilities(3.0, 1.0, 0.0, true), [WEST, EAST], None);
}

#[test]
fn a_ledge_or_deck_is_jumped_up_to() {
    let (ends, jumps) = ([WEST, EAST.with_y(1.0)], abilities(0.0, 1.0, 0.0, false));
    assert_links(&ledge(1.0), &[], jumps, ends, Some(&[LinkKind::Jump]));
    assert_links(&ledge(1.0), &[], abilities(3.0, 0.9, 2.0, true), ends, None);
    let deck = [floor(), block([0.0, 2.0, -8.0], [8.0, 2.1, 8.0])];
    assert_links(&deck, &[], abilities(0.0, 2.3, 0.0, false), [WEST, EAST.with_y(2.1)], Some(&[LinkKind::Jump]));
}

#[test]
fn links_do_not_pass_through_solids() {
    let able = abilities(10.0, 1.0, 3.0, false);
    let fence = |height| block([0.9, 0.0, -9.0], [1.0, height, 9.0]);
    assert_links(&[floor(), fence(0.9)], &[], able, [WEST, EAST], Some(&[LinkKind::Jump]));
    assert_links(&[floor(), fence(1.2)], &[], able, [WEST, EAST], None);
    let [west, east] = chasm(2.0, 0.0);
    assert_links(&[west, east, fence(1.3)], &[], able, [WEST, EAST], None);
    let storey = block([-9.0, 2.8, -9.0], [9.0, 3.0, 9.0]);
    let solids = [floor(), storey, block([4.0, 3.0, -2.0], [7.0, 5.0, 2.0])];
    assert_links(&solids, &[], able, [EAST.with_y(5.0), WEST], None);
}

#[test]
fn a_ladder_is_climbed_up_and_down() {
    let (high, climbs) = (EAST.with_y(5.0), abilities(0.0, 0.0, 0.0, true));
    for ladder in [
        Ladder::new(vec3(-0.1, 0.0, 3.0), vec3(-0.1, 5.0, 3.0), Vector::X),
        Ladder::new(vec3(-0.1, -2.0, 3.0), vec3(-0.1, 6.2, 3.0), -Vector::X),
        Ladder::new(vec3(-1.5, 0.0, 3.0), vec3(0.05, 5.6, 3.0), Vector::X),
    ] {
        for ends in [[WEST, high], [high, WEST]] {
            assert_links(&ledge(5.0), &[ladder], climbs, ends, Some(&[LinkKind::Ladder]));
            assert_links(&ledge(5.0), &[ladder], abilities(3.0, 1.0, 2.0, false), ends, None);
        }
    }
}

#[test]
fn a_ladder_may_be_a_solid() {
    let solids: Vec<_> = ledge(5.0).into_iter().chain([block([-0.2, 0.0, 2.6], [0.0, 6.0, 3.4])]).collect();
    let ladder = Ladder::new(vec3(-0.1, 0.0, 3.0), vec3(-0.1, 6.0, 3.0), Vector::X);
    let ends = [WEST, EAST.with_y(5.0)];
    assert_links(&solids, &[ladder], abilities(0.0, 0.0, 0.0, true), ends, Some(&[LinkKind::Ladder]));
}

#[test]
fn a_ladder_that_runs_on_past_floors_leads_to_each_that_has_standing_room() {
    let (climbs, climb) = (abilities(0.0, 0.0, 0.0, true), Some(&[LinkKind::Ladder][..]));
    let ladder = Ladder::new(vec3(-0.1, 0.0, 3.0), vec3(-0.1, 11.0, 3.0), Vector::X);
    let storeys = [3.0, 6.0, 7.5].map(|y| block([0.0, y - 0.2, -8.0], [8.0, y, 8.0]));
    let solids: Vec<_> = storeys.into_iter().chain([floor()]).collect();
    assert_links(&solids, &[ladder], climbs, [WEST, EAST.with_y(3.0)], climb);
    assert_links(&solids, &[ladder], climbs, [WEST, EAST.with_y(7.5)], climb);
    assert_links(&solids, &[ladder], climbs, [WEST, EAST.with_y(6.0)], None);
}

#[test]
fn a_ladder_leads_to_a_floor_beside_it_but_not_through_a_wall_or_over_a_gap() {
    let (climbs, climb) = (abilities(0.0, 0.0, 0.0, true), Some(&[LinkKind::Ladder][..]));
    let ladder = Ladder::new(vec3(-0.1, 0.0, 0.0), vec3(-0.1, 8.0, 0.0), Vector::X);
    let level =
        |edge: f32| [floor(), block([0.0, 0.0, -8.0], [1.0, 8.0, 8.0]), block([-2.0, 3.8, edge], [0.0, 4.0, 6.0])];
    let (balcony, top) = (vec3(-1.0, 4.0, 4.0), vec3(0.5, 8.0, 4.0));
    assert_links(&level(0.5), &[ladder], climbs, [WEST, balcony], climb);
    assert_links(&level(0.5), &[ladder], climbs, [top, balcony], climb);
    assert_links(&level(1.2), &[ladder], climbs, [WEST, balcony], None);
    let walled: Vec<_> = level(0.5).into_iter().chain([block([-2.0, 4.0, 0.5], [0.0, 7.0, 0.54])]).collect();
    assert_links(&walled, &[ladder], climbs, [WEST, balcony], None);
}

#[test]
fn a_ladder_passes_through_a_deck_only_if_it_is_one_way() {
    for is_one_way in [true, false] {
        let mut game = Game::new(&ledge(6.0), abilities(0.0, 0.0, 0.0, true));
        let decks = if is_one_way { &mut game.scene.one_way_floors } else { &mut game.scene.solids };
        decks.push(block([-3.0, 2.4, -2.0], [0.0, 2.5, 2.0]));
        game.scene.ladders.push(Ladder::new(vec3(-0.1, 0.0, 0.0), vec3(-0.1, 6.0, 0.0), Vector::X));
        game.settle(cube(10.0));
        let mut climbs: Vec<_> = game.mesh.links().map(|it| [it.from.y, it.to.y].map(|y| y as u8)).collect();
        climbs.sort_unstable();
        let through = [[0, 2], [0, 6], [2, 0], [2, 6], [6, 0], [6, 2]];
        assert_eq!(climbs, if is_one_way { &through[..] } else { &[[2, 6], [6, 2]] });
    }
}

#[test]
fn a_narrow_top_is_jumped_on_to_and_left() {
    let able = abilities(3.0, 1.2, 2.0, false);
    for (width, depth) in [(0.95, 0.95), (0.8, 0.8), (0.5, 0.5), (0.3, 0.3), (0.2, 4.0)] {
        let solids = [floor(), block([-width / 2.0, 0.0, -depth / 2.0], [width / 2.0, 1.12, depth / 2.0])];
        let top = Vector::Y * 1.12;
        assert_links(&solids, &[], able, [WEST, top], Some(&[LinkKind::Jump]));
        assert_links(&solids, &[], able, [top, WEST], Some(&[LinkKind::Drop]));
    }
}

#[test]
fn a_link_is_taken_only_if_it_saves_distance() {
    for (half, count) in [(1.0, 0), (7.0, 1)] {
        let mut game =
            Game::new(&[floor(), block([0.0, 0.0, -half], [0.1, 0.8, half])], abilities(3.0, 1.0, 2.0, false));
        let trip = game.go(WEST, EAST);
        assert!(trip.has_arrived && trip.links.len() == count, "{:?}", trip.links);
    }
}

#[test]
fn a_crowd_leaves_a_ledge_all_along_it() {
    let mut game = Game::new(&ledge(2.0), abilities(3.0, 0.0, 0.0, false));
    game.settle(cube(20.0));
    assert!(game.mesh.links().count() >= 10);
    for z in [-6.0, -3.0, 0.0, 3.0, 6.0] {
        let path = game.go(vec3(1.5, 2.0, z), WEST).path;
        assert!(length(&path) < 1.2 * path[0].distance(WEST), "{z}");
    }
}

#[test]
fn a_goal_out_of_reach_draws_no_one_into_a_pit() {
    let ground = [block([-8.0, -3.0, -8.0], [-4.0, -2.0, 8.0]), block([-4.0, -3.0, -8.0], [8.0, 0.0, 8.0])];
    let solids: Vec<_> = ground.into_iter().chain([block([5.0, 0.0, -1.0], [7.0, 4.0, 1.0])]).collect();
    let mut game = Game::new(&solids, abilities(3.0, 0.0, 0.0, false));
    for (start, x) in [(WEST.with_y(-2.0), -4.4), (vec3(-3.0, 0.0, 0.0), 4.6)] {
        let end = *game.go(start, vec3(5.5, 4.0, 0.0)).path.last().unwrap();
        assert!(end.distance(start.with_x(x)) < 0.3, "{end}");
    }
}
