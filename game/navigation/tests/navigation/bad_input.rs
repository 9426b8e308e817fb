//! Nothing panics, and what cannot be baked is refused.

use crate::{game::*, support::*};

const FREAKS: [f32; 5] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e30];

#[test]
fn a_level_without_ground_leads_nowhere() {
    let post = block([0.0; 3], [0.01, 2.0, 0.01]);
    let speck = (SharedShape::ball(0.0), Pose::IDENTITY);
    for solids in [vec![], vec![post], vec![speck]] {
        let mut game = Game::settled(&solids);
        assert_eq!(game.routes.next_step(&mut game.mesh, WEST, &mut Hint::default()), Step::Wait);
        assert_eq!(game.first_step(WEST, EAST), Step::Wait);
        assert_eq!(game.mesh.triangles().count(), 0);
    }
}

#[test]
fn a_senseless_agent_is_refused() {
    for freak in FREAKS {
        for agent in [
            Agent { radius: freak, ..AGENT },
            Agent { height: freak, ..AGENT },
            Agent { step_offset: freak, ..AGENT },
            Agent { slope_limit: freak, ..AGENT },
        ] {
            let mut game = Game::for_agent(agent, &[floor()], Abilities::default());
            assert!(game.mesh.work(&mut game.scene, 1).is_err(), "{agent:?}");
        }
    }
}

#[test]
fn an_extreme_agent_is_served() {
    for agent in [
        Agent { slope_limit: 0.0, step_offset: 1e-9, ..AGENT },
        Agent { slope_limit: 90.0, step_offset: 1.8, ..AGENT },
        Agent { height: 0.01, step_offset: 0.0, ..AGENT },
        Agent { height: 100.0, radius: 1.0, ..AGENT },
    ] {
        assert_eq!(Game::settled_for(agent, &[floor()]).first_step(WEST, EAST), Step::Walk(EAST), "{agent:?}");
    }
}

#[test]
fn absurd_levels_are_served_or_refused_with_the_reason() {
    let tower = |height| vec![floor(), block([1.0, 0.0, 2.0], [2.0, height, 3.0])];
    for solids in [vec![block([-5e3; 3], [5e3, 0.0, 5e3])], tower(5e3)] {
        assert!(Game::settled(&solids).walk(WEST, EAST).is_some());
    }
    let mut game = Game::new(&tower(2e4), Abilities::default());
    game.mesh.want(Aabb::new(Vector::NAN, Vector::ONE));
    assert!(game.mesh.is_settled());
    game.mesh.want(cube(8.0));
    assert!(game.mesh.work(&mut game.scene, usize::MAX).unwrap_err().contains("too large"));
}

#[test]
fn broken_solids_do_not_spoil_the_rest() {
    let aside = vec3(0.0, 1.0, 5.0);
    let mut solids = vec![floor(), (SharedShape::triangle(aside, aside, aside), Pose::IDENTITY)];
    for freak in FREAKS {
        solids.push((SharedShape::ball(freak), Pose::IDENTITY));
        solids.push((SharedShape::capsule_y(freak, freak), Pose::IDENTITY));
        solids.push((SharedShape::ball(1.0), Pose::translation(freak, 0.0, 0.0)));
        solids.push((SharedShape::triangle(WEST, aside, Vector::splat(freak)), Pose::IDENTITY));
    }
    assert_eq!(Game::settled(&solids).first_step(WEST, EAST), Step::Walk(EAST));
}

#[test]
fn freak_feet_and_goals_have_no_way() {
    let mut game = Game::settled(&[floor()]);
    for freak in FREAKS.into_iter().flat_map(|it| [Vector::splat(it), vec3(0.0, it, 0.0)]) {
        assert_eq!(game.first_step(freak, EAST), Step::Wait);
        assert_eq!(game.first_step(WEST, freak), Step::Wait);
    }
}

#[test]
fn a_senseless_walker_waits_and_is_told_why() {
    let flat = Agent { radius: 0.0, ..AGENT };
    for (agent, able) in [(flat, Abilities::default()), (AGENT, abilities(f32::NAN, -1.0, 0.0, true))] {
        let (mut game, mut mesh) = (Game::new(&[floor()], able), Navmesh::new(agent, able));
        mesh.want(cube(10.0));
        game.routes.lead_to(&mesh, EAST);
        assert_eq!(game.routes.next_step(&mut mesh, WEST, &mut Hint::default()), Step::Wait);
        assert!(mesh.work(&mut game.scene, 1).is_err() && mesh.is_settled());
    }
}

#[test]
fn freaks_do_not_upset_a_mesh_that_grows() {
    let endless = abilities(f32::INFINITY, f32::INFINITY, f32::MAX, true);
    let mut game = Game::new(&[floor(), block([0.0, 0.0, 2.0], [2.0, 1.0, 4.0])], endless);
    for freak in FREAKS.into_iter().chain([0.0]) {
        let point = Vector::splat(freak);
        game.scene.solids.push((SharedShape::ball(freak), Pose::translation(0.0, 0.0, 3.0)));
        game.scene.ladders.extend([Ladder::new(point, EAST, Vector::X), Ladder::new(WEST, Vector::Y, point)]);
        for region in [Aabb::new(point, point), Aabb::new(point, Vector::ONE), Aabb::new_invalid(), EVERYWHERE] {
            game.mesh.invalidate(region);
            game.settle(region);
        }
        game.settle(cube(10.0));
        game.mesh.nearest(point, 1.0);
        game.mesh.nearest(EAST, freak);
        game.tick(point, EAST, &mut Hint::default());
        game.tick(WEST, point, &mut Hint::default());
    }
    assert_eq!(game.tick(WEST, EAST, &mut Hint::default()), Step::Walk(EAST));
}

#[test]
fn a_shape_of_an_unknown_kind_is_reported_and_left_out() {
    let mut game = Game::new(&[floor(), (SharedShape::halfspace(Vector::Y), Pose::IDENTITY)], Abilities::default());
    game.mesh.want(Aabb::new(Vector::ONE, Vector::ONE));
    assert!(game.mesh.work(&mut game.scene, 1).unwrap_err().contains("HalfSpace"));
    assert!(game.mesh.is_settled() && game.mesh.triangles().count() > 0);
}
