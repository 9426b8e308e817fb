//! A game loop that bakes one tile a tick, and a capsule that does as each step says.

use crate::support::*;
use parry3d::bounding_volume::BoundingVolume;
use surefoot_motor::{Motor, State};

pub use surefoot_navigation::{Abilities, Ladder, Link, LinkKind, Step};

const GRAVITY: f32 = 20.0;

pub fn abilities(drop_height: f32, jump_height: f32, jump_distance: f32, climbs_ladders: bool) -> Abilities {
    Abilities { drop_height, jump_height, jump_distance, climbs_ladders }
}

#[derive(Default)]
pub struct Scene {
    pub solids: Vec<Solid>,
    pub one_way_floors: Vec<Solid>,
    pub ladders: Vec<Ladder>,
}

impl surefoot_navigation::Level for Scene {
    fn solids(&mut self, region: Aabb, visit: &mut dyn FnMut(&SharedShape, &Pose)) {
        let near = self.solids.iter().filter(|(shape, pose)| shape.compute_aabb(pose).intersects(&region));
        for (shape, pose) in near {
            visit(shape, pose);
        }
    }

    fn one_way_floors(&mut self, _: Aabb, visit: &mut dyn FnMut(&SharedShape, &Pose)) {
        for (shape, pose) in &self.one_way_floors {
            visit(shape, pose);
        }
    }

    fn ladders(&mut self, _: Aabb) -> Vec<Ladder> {
        self.ladders.clone()
    }
}

pub struct Game {
    pub scene: Scene,
    pub mesh: Navmesh,
    pub routes: Routes,
    pub baked: usize,
    agent: Agent,
    abilities: Abilities,
}

#[derive(Debug, PartialEq)]
pub struct Trip {
    pub path: Vec<Vector>,
    pub links: Vec<LinkKind>,
    /// In ticks.
    pub waited: usize,
    pub has_arrived: bool,
}

impl Game {
    pub fn new(solids: &[Solid], abilities: Abilities) -> Self {
        Self::for_agent(AGENT, solids, abilities)
    }

    pub fn for_agent(agent: Agent, solids: &[Solid], abilities: Abilities) -> Self {
        let scene = Scene { solids: solids.to_vec(), ..Scene::default() };
        Self { scene, mesh: Navmesh::new(agent, abilities), routes: Routes::default(), baked: 0, agent, abilities }
    }

    /// A walker without abilities, in a small level that is already baked.
    pub fn settled(solids: &[Solid]) -> Self {
        Self::settled_for(AGENT, solids)
    }

    pub fn settled_for(agent: Agent, solids: &[Solid]) -> Self {
        let mut game = Self::for_agent(agent, solids, Abilities::default());
        game.settle(cube(25.0));
        game
    }

    pub fn settle(&mut self, region: Aabb) {
        self.mesh.want(region);
        self.baked += self.mesh.work(&mut self.scene, usize::MAX).unwrap();
        assert!(self.mesh.is_settled());
    }

    pub fn tick(&mut self, feet: Vector, goal: Vector, hint: &mut Hint) -> Step {
        self.baked += self.mesh.work(&mut self.scene, 1).unwrap();
        self.routes.lead_to(&self.mesh, goal);
        self.routes.next_step(&mut self.mesh, feet, hint)
    }

    /// The step of a new walker, on the first tick of new routes.
    pub fn first_step(&mut self, feet: Vector, goal: Vector) -> Step {
        self.routes = Routes::default();
        self.tick(feet, goal, &mut Hint::default())
    }

    /// Where the feet are on each tick of a short trip.
    pub fn follow(&mut self, start: Vector, goal: Vector) -> Vec<Vector> {
        let path = self.go(start, goal).path;
        assert!(path.len() <= 3000, "{} ticks from {start} to {goal}", path.len());
        path
    }

    /// The path, if it ends at the goal.
    pub fn walk(&mut self, start: Vector, goal: Vector) -> Option<Vec<Vector>> {
        let path = self.follow(start, goal);
        (path[path.len() - 1].distance(goal) < 2.0 * ARRIVED).then_some(path)
    }

    /// Goes until it is led no farther. Being led without ever getting there fails the test.
    pub fn go(&mut self, start: Vector, goal: Vector) -> Trip {
        let (radius, settings) = (self.agent.radius, settings(self.agent));
        let (mut motor, mut state, mut hint) = (Motor::default(), State::at(start), Hint::default());
        let mut world = World::new(&self.scene.solids);
        let mut trip = Trip { path: vec![start], links: Vec::new(), waited: 0, has_arrived: false };
        let mut rested = 0;
        for _ in 0..12_000 {
            let step = self.tick(state.feet, goal, &mut hint);
            let toward = |to: Vector, from: Vector| ((to - from).with_y(0.0) / TICK).clamp_length_max(SPEED);
            match step {
                Step::Walk(to) => {
                    rested = if (to - state.feet).with_y(0.0).length() < ARRIVED { rested + 1 } else { 0 };
                    if rested > 60 && self.mesh.is_settled() {
                        trip.has_arrived = state.feet.distance(goal) < 2.0 * ARRIVED;
                        return trip;
                    }
                    let fall = if state.ground.is_some() { 0.0 } else { SPEED };
                    // Like the game's, it lets go of the stick once it is near the point.
                    let velocity = if rested > 0 { Vector::ZERO } else { toward(to, state.feet) } - Vector::Y * fall;
                    motor.advance(&mut state, &settings, velocity, TICK, &mut world);
                }
                Step::Cross(link @ Link { kind, from, to }) => {
                    assert!(state.feet.distance(from) < 2.1 * radius, "{link:?} from {}", state.feet);
                    trip.links.push(kind);
                    // Climbing is the game's business.
                    state = State::at(if kind == LinkKind::Ladder { to } else { from });
                    let apex = if kind == LinkKind::Jump { self.abilities.jump_height + 0.05 } else { 0.0 };
                    let mut rise = (2.0 * GRAVITY * apex).sqrt();
                    for _ in 0..120 {
                        let velocity = 1.5 * toward(to, state.feet) + Vector::Y * rise;
                        motor.advance(&mut state, &settings, velocity, TICK, &mut world);
                        rise = if state.ground.is_some() && rise <= 0.0 { 0.0 } else { rise - GRAVITY * TICK };
                    }
                    assert!(state.feet.distance(to) < radius, "{link:?} ends at {}", state.feet);
                }
                Step::Wait => trip.waited += 1,
            }
            trip.path.push(state.feet);
        }
        panic!("from {start}, stuck at {} and led to {:?}", state.feet, self.tick(state.feet, goal, &mut hint));
    }
}

pub fn cube(half: f32) -> Aabb {
    Aabb::from_half_extents(Vector::ZERO, Vector::splat(half))
}

pub fn plain() -> Solid {
    block([-350.0, -700.0, -350.0], [350.0, 0.0, 350.0])
}
