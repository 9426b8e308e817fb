//! An object's custom properties: `prefab`, `body`, `mass` and `Script.field`.

use super::nodes::{Built, VISUAL};
use fyrox::{
    core::pool::Handle,
    fxhash::{FxHashMap, FxHashSet},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use serde_json::Value;
use surefoot::{
    registry::Reading,
    tools::{add_script, set_field, Lookup},
    Assets,
};
use surefoot_rigging::Object;

/// The scripts that move their body.
const MOVERS: [&str; 2] = ["Door", "MovingPlatform"];
/// In kilograms.
const USUAL_MASS: f32 = 10.0;
/// What comes with a script that a property has added to something solid, unless other properties say otherwise.
const EXTRAS: [(&str, &str, &str); 9] = [
    ("Door", "Usable.prompt", "Open"),
    ("Door", "Door.open_sound", "door_open"),
    ("Door", "Door.close_sound", "door_close"),
    ("Door", "Door.locked_sound", "locked"),
    ("Switch", "Usable.prompt", "Use"),
    ("Switch", "Switch.sound", "button"),
    ("Switch", "Switch.locked_sound", "locked"),
    ("Conversation", "Usable.prompt", "Talk"),
    ("Conversation", "Conversation.sound", "talk"),
];

fn get<'a>(object: &'a Object, name: &str) -> Option<&'a Value> {
    object.properties.iter().find(|(key, _)| key.trim().eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

pub fn text<'a>(object: &'a Object, name: &str) -> Option<&'a str> {
    get(object, name)?.as_str().filter(|text| !text.trim().is_empty())
}

/// Each property that names a script: the script, the whole key and the value.
fn fields(object: &Object) -> impl Iterator<Item = (&str, &str, &Value)> {
    object.properties.iter().filter_map(|(key, value)| Some((key.trim().split_once('.')?.0, key.trim(), value)))
}

pub fn has_any(object: &Object) -> bool {
    fields(object).next().is_some() || get(object, "body").is_some()
}

/// Its type and its mass.
pub fn body(object: &Object, warnings: &mut Vec<String>) -> (RigidBodyType, f32) {
    let moves = fields(object).any(|(script, ..)| MOVERS.contains(&script));
    let kind = match text(object, "body").map(|it| it.trim().to_lowercase()).as_deref() {
        Some("dynamic") => RigidBodyType::Dynamic,
        Some("kinematic") => RigidBodyType::KinematicPositionBased,
        None if moves => RigidBodyType::KinematicPositionBased,
        Some("static") | None => RigidBodyType::Static,
        Some(other) => {
            warnings.push(format!("{}, body: {other:?} is not one of static, kinematic, dynamic", object.name));
            RigidBodyType::Static
        }
    };
    let mass = get(object, "mass").and_then(|it| it.as_f64().or_else(|| it.as_str()?.trim().parse().ok()));
    (kind, mass.filter(|it| (0.0..1e9).contains(it)).map_or(USUAL_MASS, |it| it as f32))
}

/// The script is added if there is none.
fn set(graph: &mut Graph, node: Handle<Node>, key: &str, value: &Value, lookup: &Lookup) -> Result<(), String> {
    let script = key.split('.').next().unwrap_or_default();
    let is_new = graph.traverse_handle_iter(node).all(|part| Reading::find(graph, part, script).is_none());
    if is_new && !add_script(&mut graph[node], script, lookup.assets) {
        return Err(format!("no script is named {script}"));
    }
    set_field(graph, node, key, value, lookup).map(drop)
}

/// `nodes` has each object's.
pub fn apply(built: &mut Built, objects: &[Object], nodes: &[Handle<Node>], assets: &Assets) {
    let graph = &mut built.scene.graph;
    let named: FxHashMap<_, _> = objects.iter().map(|it| it.name.as_str()).zip(nodes.iter().copied()).collect();
    let in_any_case =
        |name: &str| named.iter().filter(|(own, _)| own.eq_ignore_ascii_case(name)).min().map(|(_, it)| it);
    let lookup = Lookup { assets, node_named: &|name| named.get(name).or_else(|| in_any_case(name)).copied() };
    // Objects under one are set apart meanwhile, as a field is looked for in all that is under a node.
    let is_own: FxHashSet<_> = nodes.iter().copied().collect();
    for (object, &node) in objects.iter().zip(nodes).filter(|(object, _)| fields(object).next().is_some()) {
        let others: Vec<_> = graph
            .traverse_iter(node)
            .skip(1)
            .filter(|(it, _)| is_own.contains(it))
            .map(|(it, own)| (it, own.parent()))
            .collect();
        others.iter().for_each(|(other, _)| graph.link_nodes(*other, graph.get_root()));
        let is_solid = object.solids.iter().any(|solid| !solid.is_sensor) && text(object, "prefab").is_none();
        let wanted = |script: &str| fields(object).any(|(own, ..)| own == script);
        for (_, key, value) in EXTRAS.into_iter().filter(|(script, ..)| is_solid && wanted(script)) {
            // A project may have deleted the sounds.
            _ = set(graph, node, key, &value.into(), &lookup);
        }
        if get(object, "Door.slide").is_some() {
            _ = set(graph, node, "Door.swing", &0.into(), &lookup);
        }
        let visual = graph[node].children().iter().copied().find(|child| graph[*child].name() == VISUAL);
        let visual = Lookup { assets, node_named: &|_| visual };
        for (_, key, value) in fields(object) {
            if let Err(cause) = set(graph, node, key, value, &lookup) {
                built.warnings.push(format!("{}, {key}: {cause}", object.name));
            }
        }
        for script in MOVERS.into_iter().filter(|_| text(object, "prefab").is_none()) {
            _ = set_field(graph, node, &format!("{script}.visual"), &VISUAL.into(), &visual);
        }
        others.into_iter().rev().for_each(|(other, parent)| graph.link_nodes(other, parent));
    }
    let count = |wanted: fn(&Object) -> bool| objects.iter().filter(|it| wanted(it)).count();
    let (prefabs, scripted) = (count(|it| text(it, "prefab").is_some()), count(|it| fields(it).next().is_some()));
    if prefabs + scripted > 0 {
        built
            .notes
            .push(format!("By custom properties: prefabs on {prefabs} objects, and script fields on {scripted}."));
    }
}
