//! Where a fighter comes in, and with what.

use super::round::{Life, Round};
use crate::{
    character::Place,
    combat::{Gun, Loadout, Respawn, Stats},
    enemy::Soldier,
    prelude::*,
    restore_inherited_settings,
};
use fyrox::resource::model::{ModelResource, ModelResourceExtension};

/// In metres: a point is as safe as any this far from an enemy, and taken while anyone is this near.
const SAFE_DISTANCE: f32 = 30.0;
const TAKEN_WITHIN: f32 = 1.5;
/// One that an enemy can see, from and at this height in metres, has this share of its safety.
const EYE_HEIGHT: f32 = 1.6;
const SEEN_SHARE: f32 = 0.6;
/// Chance takes up to this share off a point's safety, so that nobody knows where to lie in wait.
const CHANCE: f32 = 0.25;

/// A fighter who is alive or about to be.
struct Presence {
    character: Handle<Node>,
    team: u32,
    feet: Vec3,
}

/// The running script's child nodes, and who is about.
pub(super) struct SpawnPoints {
    nodes: Vec<Handle<Node>>,
    others: Vec<Presence>,
}

impl SpawnPoints {
    pub fn new(tick: &Tick, round: &Round) -> Self {
        let graph = &tick.scene.graph;
        let nodes = graph[tick.node].children().to_vec();
        let others = round.fighters.iter().filter(|it| !it.is_away).filter_map(|it| {
            let at = match it.life {
                Life::Alive => it.character,
                Life::Returning => *nodes.get(it.point as usize)?,
                Life::Waiting | Life::Dead => return None,
            };
            Some(Presence { character: it.character, team: it.team, feet: graph.world_position(at) })
        });
        Self { others: others.collect(), nodes }
    }

    /// How good a point is for one of a team: its distance from the nearest enemy, less for being seen or taken.
    fn merit(&self, tick: &mut Tick, point: Handle<Node>, team: u32) -> f32 {
        let graph = &tick.scene.graph;
        let (feet, eyes) = (graph.world_position(point), graph.world_rotation(point) * Vec3::y() * EYE_HEIGHT);
        let distance = |other: &Presence| other.feet.metric_distance(&feet);
        let mut enemies = self.others.iter().filter(|it| it.team != team);
        let mut safety = enemies.clone().map(distance).fold(SAFE_DISTANCE, f32::min);
        if enemies.any(|it| tick.has_line_of_sight(feet + eyes, it.feet + eyes, it.character)) {
            safety *= SEEN_SHARE;
        }
        let crowd = self.others.iter().filter(|it| distance(it) < TAKEN_WITHIN).count();
        safety * (1.0 - CHANCE * tick.random()) - crowd as f32 * SAFE_DISTANCE
    }

    /// Gives a fighter a point that is far from its enemies, and returns its node.
    pub fn choose(&mut self, tick: &mut Tick, round: &mut Round, index: usize) -> Handle<Node> {
        let (fighter, mut best, mut best_merit) = (&mut round.fighters[index], Handle::NONE, f32::MIN);
        for (point, &node) in (0..).zip(&self.nodes) {
            let merit = self.merit(tick, node, fighter.team);
            if merit > best_merit {
                (best, best_merit, fighter.point) = (node, merit, point);
            }
        }
        let feet = tick.scene.graph.world_position(best);
        self.others.push(Presence { character: fighter.character, team: fighter.team, feet });
        best
    }

    /// Puts a fighter at a point now, whole and on its team.
    pub fn enter(&mut self, tick: &mut Tick, round: &mut Round, index: usize) {
        let point = self.choose(tick, round, index);
        let (graph, fighter) = (&mut tick.scene.graph, &mut round.fighters[index]);
        if let Some(stats) = graph.script_mut::<Stats>(fighter.character) {
            (*stats.health, *stats.team) = (*stats.max_health, fighter.team);
        }
        Place::of(graph, point).put(graph, fighter.character);
        set_respawn(graph, fighter.character, point);
        fighter.life = Life::Alive;
    }

    /// Gives a soldier a new node in the place of any that it had. It patrols the points in an order of its own.
    pub fn send_soldier(&mut self, tick: &mut Tick, round: &mut Round, index: usize, prefab: &ModelResource) {
        let mut patrol: Vec<_> = self.nodes.iter().map(|node| (tick.random(), *node)).collect();
        patrol.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (new, graph, fighter) = (prefab.instantiate(tick.scene), &mut tick.scene.graph, round.fighters[index]);
        restore_inherited_settings(graph, new);
        let name = format!("{} {}", graph[new].name(), fighter.soldier.unwrap_or_default());
        graph[new].set_name(name);
        if let Some(soldier) = graph.script_mut::<Soldier>(new) {
            *soldier.patrol = patrol.into_iter().map(|(_, node)| node).collect();
        }
        remove_soldier(graph, fighter.character);
        round.change_character(index, new);
        self.enter(tick, round, index);
    }
}

/// A dead one may have gone by itself.
pub(super) fn remove_soldier(graph: &mut Graph, soldier: Handle<Node>) {
    if graph.is_valid_handle(soldier) {
        graph.remove_node(soldier);
    }
}

pub(super) fn set_respawn(graph: &mut Graph, character: Handle<Node>, point: Handle<Node>) {
    let (place, yaw) = (graph.world_position(point), graph.world_yaw(point));
    if let Some(respawn) = graph.script_mut::<Respawn>(character) {
        respawn.set_place(place, yaw);
    }
}

/// A weapon as a character's prefab has it.
struct FirstWeapon {
    name: String,
    prefab: Option<ModelResource>,
    /// A gun's magazine and reserve.
    rounds: Option<(u32, u32)>,
}

fn first_weapons(character: &Node) -> Option<Vec<FirstWeapon>> {
    let rig = character.resource()?;
    let state = rig.state();
    let graph = &state.data_ref()?.get_scene().graph;
    let slots = graph.script::<Loadout>(character.original_handle_in_resource())?.slots();
    let weapons = slots.filter_map(|slot| graph.try_get_node(slot).ok()).map(|weapon| FirstWeapon {
        name: weapon.name_owned(),
        prefab: weapon.resource(),
        rounds: weapon.try_get_script().map(|gun: &Gun| (*gun.magazine, *gun.reserve)),
    });
    Some(weapons.collect())
}

/// Leaves a character with the weapons and the ammunition of its prefab. Those that it still has keep their nodes.
pub(super) fn rearm(tick: &mut Tick, character: Handle<Node>) {
    let graph = &tick.scene.graph;
    let Some(first) = graph.try_get_node(character).ok().and_then(first_weapons) else { return };
    let slots = graph.script(character).into_iter().flat_map(Loadout::slots);
    let held: Vec<_> = slots.filter_map(|slot| Some((slot, graph.try_get_node(slot).ok()?.name_owned()))).collect();
    for (weapon, _) in held.iter().filter(|(_, name)| first.iter().all(|it| it.name != *name)) {
        tick.take_weapon(character, *weapon);
    }
    for FirstWeapon { name, prefab, rounds } in first {
        let kept = held.iter().find(|(_, other)| *other == name).map(|(weapon, _)| *weapon);
        let weapon = kept.or_else(|| tick.give_weapon(character, &prefab?)).unwrap_or_default();
        if let Some((gun, rounds)) = tick.scene.graph.script_mut::<Gun>(weapon).zip(rounds) {
            (*gun.magazine, *gun.reserve) = rounds;
        }
    }
}
