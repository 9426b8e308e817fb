//! Seeded passages that are only just open or only just shut, at any angle, height and offset to the grid.
//! The routes must lead through exactly those that the motor walks.

use crate::{game::*, support::*};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use surefoot_motor::{Motor, State};

/// Set `SUREFOOT_SEEDS` for more. One in a hundred then fails, at a beam over stairs that is millimetres too low.
const SEEDS: u64 = 40;
/// These tempt a route between the corners of two cells, or along the very edge of a floor.
const HARD_SEEDS: [u64; 3] = [148, 508, 569];

/// A way along X between two yards, for an agent that is one radius wide each side of Z = 0.
struct Passage {
    solids: Vec<Solid>,
    /// The middle of the way, from one yard to the other.
    way: Vec<Vector>,
}

/// Everything is within this many metres of Z = 0, and the yards end this far from the passage.
const YARD: f32 = 2.0;

fn slab(x: [f32; 2], y: [f32; 2]) -> Solid {
    block([x[0], y[0], -YARD], [x[1], y[1], YARD])
}

/// A section in the XY plane, drawn out `half` to each side.
fn prism(section: &[(f32, f32)], half: f32) -> Solid {
    let points: Vec<_> = section.iter().flat_map(|&(x, y)| [vec3(x, y, -half), vec3(x, y, half)]).collect();
    (SharedShape::convex_hull(&points).unwrap(), Pose::IDENTITY)
}

impl Passage {
    /// From X = 0 to `length`, where the far yard is `rise` higher.
    fn new(length: f32, rise: f32, solids: impl IntoIterator<Item = Solid>) -> Self {
        let yards = [slab([-YARD, 0.0], [-1.0, 0.0]), slab([length, length + YARD], [-1.0, rise])];
        let way = vec![Vector::NEG_X * YARD / 2.0, vec3(length + YARD / 2.0, rise, 0.0)];
        Self { solids: yards.into_iter().chain(solids).collect(), way }
    }

    fn level(length: f32, solids: impl IntoIterator<Item = Solid>) -> Self {
        Self::new(length, 0.0, solids.into_iter().chain([slab([0.0, length], [-1.0, 0.0])]))
    }

    fn is_walked(&self, agent: Agent) -> bool {
        let (mut world, mut motor, mut state) = (World::new(&self.solids), Motor::default(), State::at(self.way[0]));
        self.way[1..].iter().all(|&to| {
            (0..600).any(|_| {
                let velocity = ((to - state.feet).with_y(0.0) / TICK).clamp_length_max(2.0) - Vector::Y;
                motor.advance(&mut state, &settings(agent), velocity, TICK, &mut world);
                state.feet.distance(to) < 0.02
            })
        })
    }
}

fn any_agent(random: &mut ChaCha8Rng) -> Agent {
    if random.gen_bool(0.6) {
        return AGENT;
    }
    let radius = random.gen_range(0.22..0.6);
    Agent {
        radius,
        height: radius * random.gen_range(2.8..6.0),
        step_offset: radius * random.gen_range(0.5..1.0),
        slope_limit: random.gen_range(30.0..55.0),
    }
}

/// `build` makes a passage with some radii to spare, which are negative for one that is too tight.
/// The routes may miss a passage with less than `tolerance` to spare, and no other.
fn check(tolerance: f32, able: Abilities, build: impl Fn(&mut ChaCha8Rng, Agent, f32) -> Passage) {
    let mut open = 0;
    let seeds = std::env::var("SUREFOOT_SEEDS").map_or(SEEDS, |it| it.parse().unwrap());
    for seed in (0..seeds).chain(HARD_SEEDS) {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let agent = any_agent(random);
        let spare = random.gen_range(0.0_f32..1.0).powi(3) * if seed % 3 == 0 { -0.6 } else { 1.2 };
        let [passage, tighter] = [spare, spare - tolerance].map(|it| build(&mut random.clone(), agent, it));
        let [passage, tighter] = match (passage.is_walked(agent), tighter.is_walked(agent)) {
            (true, false) => [spare + tolerance, spare].map(|it| build(&mut random.clone(), agent, it)),
            _ => [passage, tighter],
        };
        let is_open = passage.is_walked(agent);
        assert_eq!(is_open, tighter.is_walked(agent), "seed {seed}");
        if is_open {
            open += 1;
        }

        let random = &mut ChaCha8Rng::seed_from_u64(!seed);
        let turn = if random.gen_bool(0.3) { random.gen_range(0..8) as f32 / 8.0 } else { random.gen() };
        let shift = Vector::from_array([(); 3].map(|()| random.gen_range(-20.0..20.0)));
        let pose = Pose::from_parts(shift, Rotation::from_rotation_y(turn * std::f32::consts::TAU));
        let solids: Vec<_> = passage.solids.iter().map(|it| (it.0.clone(), pose * it.1)).collect();
        let mut game = Game::for_agent(agent, &solids, able);
        let mut ends = [passage.way[0], passage.way[passage.way.len() - 1]];
        for _ in 0..if is_open { 2 } else { 1 } {
            let [start, goal] = ends.map(|it| pose * (it + Vector::Z * random.gen_range(-1.0..1.0)));
            // Printed, as a walker that gets stuck fails the test from within `go`.
            println!("seed {seed}: {spare} radii to spare for {agent:?}");
            assert_eq!(game.go(start, goal).has_arrived, is_open, "seed {seed}");
            ends.reverse();
        }
    }
    assert!(open > seeds / 3, "{open}");
}

fn corridor(random: &mut ChaCha8Rng, agent: Agent, spare: f32) -> Passage {
    let (length, half) = ([0.02, 0.2, 1.0, 6.0][random.gen_range(0..4)], agent.radius * (1.0 + spare / 2.0));
    let walls = [[-3.0, -half], [half, 3.0]].map(|[near, far]| block([0.0, 0.0, near], [length, 6.0, far]));
    Passage::level(length, walls)
}

#[test]
fn doorways_and_corridors() {
    check(0.06, Abilities::default(), corridor);
}

#[test]
fn no_jump_leads_through_a_gap_that_is_too_narrow() {
    check(0.06, abilities(3.0, 1.0, 2.5, false), corridor);
}

#[test]
fn corridors_that_bend() {
    check(0.06, Abilities::default(), |random, agent, spare| {
        let (half, aside) = (agent.radius * (1.0 + spare / 2.0), random.gen_range(0.8..1.3));
        let walls = [
            block([0.0, 0.0, half], [2.0 - half, 6.0, 3.0]),
            block([0.0, 0.0, aside + half], [4.0, 6.0, 3.0]),
            block([0.0, 0.0, -3.0], [4.0, 6.0, -half]),
            block([2.0 + half, 0.0, -3.0], [4.0, 6.0, aside - half]),
        ];
        let mut passage = Passage::level(4.0, walls);
        passage.way.splice(1..1, [vec3(2.0, 0.0, 0.0), vec3(2.0, 0.0, aside), vec3(5.0, 0.0, aside)]);
        passage
    });
}

#[test]
fn low_roofs() {
    check(0.04, Abilities::default(), |random, agent, spare| {
        let length = random.gen_range(0.05..3.0);
        Passage::level(length, [block([0.0, agent.height + spare * agent.radius, -3.0], [length, 6.0, 3.0])])
    });
}

/// A vault from one yard to the other, mitred where it turns by `bend` radians and back.
fn vault(random: &mut ChaCha8Rng, agent: Agent, spare: f32, bend: f32) -> Passage {
    let (half, facets) = (agent.radius * random.gen_range(1.3..3.0), random.gen_range(2..5) * 2);
    let (top, rise) = (agent.height + spare * agent.radius, agent.radius * random.gen_range(0.6..1.3));
    let arch = (0..=facets).map(|it| (it as f32 / facets as f32 * std::f32::consts::PI).sin_cos());
    let arch = arch.map(|(sine, cosine)| (top - rise + rise * sine, half * cosine));
    let section: Vec<_> = [(0.0, half)].into_iter().chain(arch).chain([(0.0, -half)]).collect();

    let (aside, run) = if bend == 0.0 { (0.0, 1.0) } else { (0.9, 0.9 / bend.tan()) };
    let (length, mitre) = (4.0 + run, vec3(-(bend / 2.0).tan(), 0.0, 1.0));
    let middles = [Vector::ZERO, vec3(2.0, 0.0, 0.0), vec3(2.0 + run, 0.0, aside), vec3(length, 0.0, aside)];
    let rings: Vec<_> = middles.into_iter().zip([Vector::Z, mitre, mitre, Vector::Z]).collect();
    let legs = rings.windows(2).map(|ends| {
        let points = section.iter().flat_map(|&(y, z)| ends.iter().map(move |it| (it.0 + it.1 * z).with_y(y)));
        let faces = (0..2 * section.len() as u32 - 2).map(|it| [it, it + 1, it + 2]).collect();
        (SharedShape::trimesh(points.collect(), faces).unwrap(), Pose::IDENTITY)
    });
    let walls = [[-3.0, -half], [half, 3.0]].map(|[near, far]| block([0.0, 0.0, near], [0.1, 6.0, far]));
    let mut passage = Passage::level(length, walls.into_iter().chain(legs));
    passage.way.splice(1..1, [middles[1], middles[2], middles[3] + Vector::X]);
    passage
}

#[test]
fn vaults() {
    check(0.06, Abilities::default(), |random, agent, spare| vault(random, agent, spare, 0.0));
}

#[test]
fn vaults_that_bend() {
    check(0.06, Abilities::default(), |random, agent, spare| {
        let bend = random.gen_range(20.0_f32..90.0).to_radians();
        vault(random, agent, spare, bend)
    });
}

#[test]
fn roofs_over_ramps() {
    check(0.08, Abilities::default(), |random, agent, spare| {
        let angle = random.gen_range(5.0..agent.slope_limit).to_radians();
        let (rise, half) = (3.0 * angle.tan(), [YARD, 0.8 * agent.radius][random.gen_range(0..2)]);
        let roof = agent.height + agent.radius * (2.0 / angle.cos() - 2.0 + spare / angle.cos());
        let ramp = prism(&[(0.0, -1.0), (0.0, 0.0), (3.0, rise), (3.0, -1.0)], half);
        let roof = prism(&[(0.6, 0.2 * rise + roof), (3.0, rise + roof), (3.0, 12.0), (0.6, 12.0)], 3.0);
        Passage::new(3.0, rise, [ramp, roof])
    });
}

#[test]
fn beams_over_stairs() {
    check(0.08, Abilities::default(), |random, agent, spare| {
        let (rise, tread) = (agent.step_offset * random.gen_range(0.4..1.0), agent.radius * random.gen_range(0.7..1.2));
        let steps = (0..8_u8).map(f32::from).map(|it| slab([it * tread, 8.0 * tread], [-1.0, (it + 1.0) * rise]));
        let (x, y) = (tread * random.gen_range(3.0..4.0), 5.0 * rise + agent.height + spare * agent.radius);
        Passage::new(8.0 * tread, 8.0 * rise, steps.chain([block([x - 0.3, y, -3.0], [x, 12.0, 3.0])]))
    });
}

#[test]
fn planks() {
    check(0.0, Abilities::default(), |random, agent, _| {
        let (length, half) = (random.gen_range(1.0..7.0), agent.radius * random.gen_range(0.15..1.3));
        let rise = if random.gen() { 0.0 } else { random.gen_range(0.0..0.5) * length };
        Passage::new(length, rise, [prism(&[(0.0, -0.1), (0.0, 0.0), (length, rise), (length, rise - 0.1)], half)])
    });
}

#[test]
fn ledges_along_a_wall() {
    check(0.0, Abilities::default(), |random, agent, _| {
        let (length, wall) = (random.gen_range(1.0..6.0), 1.05 * agent.radius);
        let ledge = block([0.0, -0.2, -agent.radius * random.gen_range(0.0..1.2)], [length, 0.0, wall]);
        Passage::new(length, 0.0, [ledge, block([0.0, -1.0, wall], [length, 6.0, 3.0])])
    });
}

#[test]
fn steps_in_a_narrow_doorway() {
    check(0.04, Abilities::default(), |random, agent, spare| {
        let walls = corridor(random, agent, 0.3).solids.into_iter().skip(2).take(2);
        let rise = agent.step_offset - (spare - if spare < 0.0 { 0.03 } else { 0.0 }).min(0.4) * agent.radius;
        Passage::new(6.0, rise, walls.chain([slab([0.0, 6.0], [-1.0, rise])]))
    });
}

#[test]
fn slopes() {
    check(0.01, Abilities::default(), |random, agent, spare| {
        let rise = 2.0 * (agent.slope_limit - 20.0 * spare).to_radians().tan();
        let half = [YARD, agent.radius][random.gen_range(0..2)];
        Passage::new(2.0, rise, [prism(&[(0.0, -1.0), (0.0, 0.0), (2.0, rise), (2.0, -1.0)], half)])
    });
}
