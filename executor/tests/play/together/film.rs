//! What happens in a game, as one who stands in its yard sees it.

use super::game::{hold_together, rouse, Game, Setting, CALM, DECK, DOOR, LIFT, PRISONER, SECONDS};
use crate::{harness::*, random_worlds::axis_of};
use std::{collections::BTreeMap, fmt};
use surefoot::{
    combat::{Projectile, Stats},
    enemy::Zombie,
    world::{Carried, WeaponPickup},
    Event,
};

/// Two characters are alike within this many hit points, and degrees.
const HURT: f32 = 1.0;
const TURNED: f32 = 10.0;

pub struct Character {
    pub axis: [Vec3; 2],
    pub yaw: f32,
    pub mode: String,
    pub health: f32,
    pub is_player: bool,
}

impl fmt::Debug for Character {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [low, high] = self.axis;
        write!(
            out,
            "({} at {:.4?}, {:.0}°, {:.1} long, with {})",
            self.mode,
            low.as_slice(),
            self.yaw,
            high.y - low.y,
            self.health
        )
    }
}

#[derive(Default)]
pub struct Frame {
    pub characters: BTreeMap<String, Character>,
    /// The door's leaf, as a solid.
    pub door: Value,
    /// Projectiles, dropped weapons, blasts, the door and a crate in hand, by kind.
    pub things: Vec<(&'static str, Vec3)>,
    /// A metre along each.
    pub shots: Vec<Vec3>,
    /// Who has been hurt, and by whom.
    pub wounds: Vec<[String; 2]>,
    /// With what, and where.
    pub hits: Vec<(String, Vec3)>,
}

/// A point of a node and its rotation, as they were for this tick's moves.
fn pose_of(node: &Node, point: Vec3) -> (Vec3, UnitQuaternion<f32>) {
    let matrix = node.global_transform();
    let basis = fyrox::core::algebra::Rotation3::from_matrix_unchecked(matrix.fixed_view::<3, 3>(0, 0).into_owned());
    (matrix.transform_point(&point.into()).coords, basis.into())
}

impl Frame {
    fn of(play: &mut Play, setting: &Setting) -> Self {
        let (undo, events) = (setting.tilt.inverse(), play.conductor().events().to_vec());
        let (origin, graph) = (play.find(DECK).unwrap() + setting.tilt * LIFT, &*play.graph());
        let (in_yard, mut frame) = (|place: Vec3| undo * (place - origin), Self::default());
        for node in graph.linear_iter().filter(|node| node.has_scripts_assigned()) {
            if let Some(body) = node.try_get_script::<CharacterBody>() {
                let character = Character {
                    axis: axis_of(in_yard(body.position()), undo * body.up(), body.is_crouched()),
                    yaw: body.yaw(),
                    mode: node.try_get_script::<PlayerMovement>().unwrap().mode().to_owned(),
                    health: *node.try_get_script::<Stats>().unwrap().health,
                    is_player: node.has_script::<PlayerController>(),
                };
                frame.characters.insert(node.name_owned(), character);
            } else if node.has_script::<Projectile>() {
                frame.things.push(("projectile", in_yard(node.global_position())));
            } else if node.name() == DOOR {
                let (place, rotation) = pose_of(node, Vec3::y() * 1.2);
                let leaf = block(in_yard(place).into(), [1.4, 2.4, 0.12]);
                frame.door = with(leaf, "rotation", <[f32; 4]>::from((undo * rotation).coords).to_vec());
                frame.things.push(("door", in_yard(place)));
            } else if node.try_get_script().is_some_and(|it: &Carried| it.carrier().is_some()) {
                frame.things.push(("crate in hand", in_yard(pose_of(node, Vec3::y() * 0.25).0)));
            } else if node.has_script::<WeaponPickup>() {
                frame.things.push(("dropped weapon", in_yard(node.global_position())));
            }
        }
        let name = |node| graph.try_get_node(node).map_or(String::new(), |node| node.name_owned());
        for event in events {
            match event {
                Event::Blast { position, .. } => frame.things.push(("blast", in_yard(position))),
                Event::Shot { origin, direction, .. } => frame.shots.push(in_yard(origin + direction)),
                Event::Damage { target, attacker, weapon, point, .. } => {
                    frame.wounds.push([target, attacker].map(name));
                    frame.hits.push((name(weapon), in_yard(point)));
                }
                _ => {}
            }
        }
        frame
    }

    fn lacks(&self, other: &Self, apart: f32) -> Option<String> {
        let is_alike = |a: &Character, b: &Character| {
            (0..2).all(|end| a.axis[end].metric_distance(&b.axis[end]) < apart)
                && (a.health - b.health).abs() < HURT
                && angle_between(a.yaw, b.yaw).abs() < TURNED
        };
        let own = |name| self.characters.get(name);
        let character = other.characters.iter().find(|(name, it)| !own(*name).is_some_and(|own| is_alike(own, it)));
        let has = |(kind, place): &&(&str, Vec3)| {
            self.things.iter().any(|own| own.0 == *kind && own.1.metric_distance(place) < apart)
        };
        let thing = || other.things.iter().find(|it| !has(it)).map(|it| format!("{it:?} is not in {:?}", self.things));
        let is_fired = |shot: &&Vec3| self.shots.iter().any(|own| own.metric_distance(shot) < apart);
        let shot =
            || other.shots.iter().find(|it| !is_fired(it)).map(|it| format!("shot {it:?} is not in {:?}", self.shots));
        character.map(|(name, it)| format!("{name} is {:?} or {it:?}", own(name))).or_else(thing).or_else(shot)
    }
}

pub struct Film(pub Vec<Frame>);

impl Film {
    pub fn of(game: &Game, setting: &Setting) -> Self {
        let (mut play, scenario) = game.start(setting);
        let frame = |tick: usize| {
            // So that a deck's navmesh is laid out from its floor, and not from a block that someone starts on.
            if tick == (CALM * game.rate / 2.0) as usize {
                let prisoner = named(play.graph(), PRISONER);
                *play.of::<Zombie>(prisoner).alert = true;
            }
            if tick == (CALM * game.rate) as usize {
                rouse(play.graph(), true);
            }
            hold_together(play.graph(), &scenario, (tick + 1) as f64 / f64::from(game.rate));
            game.tend_crate(play.graph(), setting, tick < (CALM * game.rate) as usize);
            play.simulation().step().unwrap();
            let frame = Frame::of(&mut play, setting);
            if setting.saves.contains(&Some(tick)) {
                let save = play.simulation().save().unwrap();
                play.simulation().resume(&scenario.to_string().parse().unwrap(), save).unwrap();
            }
            frame
        };
        Self((0..(SECONDS * game.rate) as usize - 1).map(frame).collect())
    }

    /// The first tick at which the two differ by some metres, and how.
    pub fn parting(&self, other: &Self, apart: f32) -> Option<(usize, String)> {
        let mut pairs = self.0.iter().zip(&other.0).enumerate();
        pairs.find_map(|(tick, (a, b))| Some((tick, a.lacks(b, apart).or_else(|| b.lacks(a, apart))?)))
    }
}
