//! Importing again. A scene knows its prefab's nodes by their handles, so each keeps the one that it had.

use super::{
    edits::Edits,
    nodes::{FURNITURE, START},
    seal,
};
use crate::{draft, record, Result};
use fyrox::{
    asset::untyped::UntypedResource,
    core::{algebra::Isometry3, pool::Handle, reflect::Reflect},
    fxhash::{hash64, FxHashMap, FxHashSet},
    graph::{NodeHandleMap, SceneGraph},
    resource::model::ModelResource,
    scene::{
        base::{BaseBuilder, Property, PropertyValue},
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
        Scene,
    },
};
use std::{any::TypeId, collections::BTreeSet, fs, iter::successors, path::Path};
use surefoot::{
    character::PlayerController,
    tools::{damaged_files, DROPPED_SCRIPTS},
    Assets,
};

/// The root's property that has the generation of the handles that the last import made.
const GENERATION: &str = "imported_generation";
/// And the one that tells which file it was made from.
const SOURCE: &str = "imported_source";
/// Another file is a version of the same level if it has one in so many of the earlier one's objects.
const KINSHIP: usize = 4;
/// The engine mixes up the handles of a prefab with those of others that are alike, and these are like none.
const FIRST_GENERATION: u32 = 1000;

#[derive(Default)]
pub struct Earlier {
    prefab: Option<ModelResource>,
    scene: Option<Scene>,
    edits: Edits,
}

/// Each node below the root, parents first, with a number that stands for its names and kinds from the root down.
fn keys(graph: &Graph) -> Vec<(Handle<Node>, u64)> {
    let (mut keys, mut counts, mut next) = (vec![(graph.get_root(), 0)], FxHashMap::<u64, u32>::default(), 0);
    while let Some(&(parent, above)) = keys.get(next) {
        for &child in graph[parent].children() {
            let node = &graph[child];
            let prefab = node.resource().filter(|_| node.is_resource_instance_root()).map(|it| it.resource_uuid());
            let key = hash64(&(above, node.name(), Reflect::type_name(node), prefab));
            keys.push((child, hash64(&(key, *counts.entry(key).and_modify(|count| *count += 1).or_default()))));
        }
        next += 1;
    }
    keys.split_off(1)
}

/// The scene has copies of the scripts, and tells by this which of them were the file's.
fn note_dropped_scripts(earlier: &Node, node: &mut Node) {
    let mut kinds: BTreeSet<_> = earlier.scripts().map(|script| script.id().to_string()).collect();
    if let Some(Property { value: PropertyValue::String(before), .. }) =
        earlier.find_first_property_ref(DROPPED_SCRIPTS)
    {
        kinds.extend(before.split(' ').map(str::to_owned));
    }
    kinds.retain(|kind| node.scripts().all(|script| script.id().to_string() != *kind));
    if !kinds.is_empty() {
        let value = PropertyValue::String(Vec::from_iter(kinds).join(" "));
        node.properties.push(Property { name: DROPPED_SCRIPTS.to_owned(), value });
    }
}

/// Stands for a file's path, which is nothing to commit.
pub fn mark_of(file: &Path) -> u64 {
    hash64(&file.canonicalize().unwrap_or_default().to_string_lossy())
}

impl Earlier {
    /// The error says why it cannot be carried on from.
    pub fn load(assets: &Assets, prefab: &Path, scene: &Path, overwrite: bool) -> Result<Self> {
        let has_scene = fs::metadata(scene).is_ok_and(|it| it.len() > 0);
        if !prefab.is_file() && has_scene {
            return Err(format!("{}: the scene is made from it, and it is missing; restore it", prefab.display()));
        }
        if !prefab.is_file() {
            return Ok(Self::default());
        }
        if !overwrite && !fs::read_to_string(prefab).is_ok_and(|text| seal::is_whole(&text)) {
            let cure = format!("make your edits in {}, and give --overwrite to drop these", scene.display());
            return Err(format!("{}: it has been edited since it was imported; {cure}", prefab.display()));
        }
        if !has_scene {
            return Ok(Self::default());
        }
        let (loaded, opened) = (draft::load(assets, prefab), assets.scene(scene));
        // The engine reads round what is missing. The model is about to be replaced anyway.
        let model = prefab.with_extension("glb").display().to_string();
        let damage: Vec<_> =
            damaged_files(Some(scene), assets).into_iter().filter(|it| !it.starts_with(&model)).collect();
        if !damage.is_empty() {
            return Err(damage.join("\n"));
        }
        let (prefab, mut scene) = (loaded?, opened?);
        Ok(Self { edits: Edits::of(&mut scene.graph, &prefab), prefab: Some(prefab), scene: Some(scene) })
    }

    pub fn has_scene(&self) -> bool {
        self.scene.is_some()
    }

    fn player(&self) -> Option<(&Graph, &Node)> {
        let graph = &self.scene.as_ref()?.graph;
        Some((graph, graph.linear_iter().find(|node| node.has_script::<PlayerController>())?))
    }

    /// Whether it has no place for a player. None before the first import.
    pub fn is_piece(&self) -> Option<bool> {
        Some(self.prefab.as_ref()?.data_ref().get_scene().graph.find_by_name_from_root(START).is_none())
    }

    /// A player that has been moved in the editor stays where it is.
    pub fn kept_start(&self) -> Option<Isometry3<f32>> {
        let (graph, player) = self.player()?;
        let is_moved = player.local_transform().position().norm() > 0.0;
        let start =
            graph.try_get_node(player.parent()).ok().filter(|it| it.name() == START && is_moved)?.local_transform();
        Some(Isometry3::from_parts((**start.position()).into(), **start.rotation()))
    }

    /// A warning, if the scene's player is not of this rig.
    pub fn other_rig(&self, rig: &ModelResource) -> Option<String> {
        let is_same = self.player().is_some_and(|(_, player)| player.resource().as_ref() == Some(rig));
        (!is_same).then(|| "the scene keeps its own player; change that in the editor".to_owned())
    }

    /// A warning, if the scene would not be of this kind had it been made now.
    pub fn other_kind(&self, wants_piece: bool, has_floor: bool) -> Option<String> {
        let has_gained_floor = has_floor && self.is_piece() == Some(true);
        let cure = "the scene keeps the player and any ground that it was given; delete it to start afresh";
        (self.player().is_some() && (wants_piece || has_gained_floor)).then(|| cure.to_owned())
    }

    /// Whether the prefab came from another path, and has little in common with the new one.
    pub fn is_another_level(&self, source: u64, new: &Graph) -> bool {
        let Some(data) = self.prefab.as_ref().map(ModelResource::data_ref) else { return false };
        let names = |graph: &Graph| -> FxHashSet<String> {
            graph[graph.get_root()].children().iter().map(|it| graph[*it].name_owned()).collect()
        };
        let (old, is_same_path) = (&data.get_scene().graph, |it| it == &PropertyValue::U64(source));
        let own: FxHashSet<_> = names(old).into_iter().filter(|name| !FURNITURE.contains(&name.as_str())).collect();
        !record::get(old, SOURCE).is_some_and(is_same_path)
            && own.intersection(&names(new)).count() * KINSHIP < own.len()
    }

    /// The names of the objects that are still in the file but become other nodes, and so would lose the scene's edits.
    pub fn edited_and_remade(&self, new: &Graph) -> BTreeSet<String> {
        let Some(data) = self.prefab.as_ref().map(ModelResource::data_ref) else { return BTreeSet::new() };
        let old = &data.get_scene().graph;
        let [gone, come] = [(old, new), (new, old)].map(|(own, other)| -> FxHashSet<_> {
            let shared: FxHashSet<_> = keys(other).into_iter().map(|(_, key)| key).collect();
            keys(own).into_iter().filter(|(_, key)| !shared.contains(key)).map(|(node, _)| node).collect()
        });
        let names: FxHashSet<_> = come.iter().map(|node| new[*node].name()).collect();
        let top_of = |node: Handle<Node>| {
            successors(Some(node), |it| Some(old[*it].parent()).filter(|it| gone.contains(it))).last()
        };
        let tops = gone.intersection(&self.edits.changed).filter_map(|node| top_of(*node));
        tops.map(|top| old[top].name_owned()).filter(|name| names.contains(name.as_str())).collect()
    }

    /// Gives each node the handle that it had. One that is gone stays as an empty node while the scene has
    /// something under it, as the engine would delete that too.
    pub fn renumber(&self, mut built: Scene, source: u64, warnings: &mut Vec<String>) -> Scene {
        let (data, nothing) = (self.prefab.as_ref().map(ModelResource::data_ref), Graph::new());
        let old = data.as_ref().map_or(&nothing, |it| &it.get_scene().graph);
        let generation = match record::get(old, GENERATION) {
            Some(PropertyValue::U32(last)) => last.saturating_add(1),
            _ => FIRST_GENERATION,
        };
        let (old_keys, new_keys, mut scene) = (keys(old), keys(&built.graph), Scene::new());
        let (root, known): (_, FxHashMap<_, _>) =
            (scene.graph.get_root(), old_keys.iter().map(|&(it, key)| (key, it)).collect());
        let taken: FxHashSet<_> = old_keys.iter().map(|(node, _)| node.index()).chain([root.index()]).collect();
        let mut fresh = (0..).filter(|index| !taken.contains(index)).map(|index| Handle::new(index, generation));
        let mut handles = NodeHandleMap::default();
        handles.insert(built.graph.get_root(), root);
        for (node, key) in &new_keys {
            handles.insert(*node, known.get(key).copied().or_else(|| fresh.next()).unwrap_or_default());
        }

        let mut nodes = Vec::new();
        for (node, _) in new_keys.into_iter().rev() {
            let [handle, parent] = [node, built.graph[node].parent()].map(|it| handles.inner()[&it]);
            let (ticket, node) = built.graph.take_reserve(node);
            let mut node = built.graph.forget_ticket(ticket, node);
            handles.remap_handles(&mut node, &[TypeId::of::<UntypedResource>()]);
            nodes.push((handle, parent, node));
        }
        nodes.reverse();
        let (kept, bearers): (FxHashSet<_>, _) = (handles.inner().values().copied().collect(), &self.edits.bearers);
        for (gone, _) in old_keys.into_iter().filter(|(node, _)| !kept.contains(node) && bearers.contains_key(node)) {
            let (name, parent) = (old[gone].name(), old[gone].parent());
            let base = BaseBuilder::new().with_name(name).with_local_transform(old[gone].local_transform().clone());
            nodes.push((gone, parent, PivotBuilder::new(base).build_node()));
            if kept.contains(&parent) {
                warnings.push(format!(
                    "{name} is gone from the file, and stays as an empty node, as it holds {}",
                    bearers[&gone]
                ));
            }
        }
        for (handle, parent, mut node) in nodes {
            if let Ok(earlier) = old.try_get_node(handle) {
                note_dropped_scripts(earlier, &mut node);
            }
            scene.graph.add_node_at_handle(node, handle);
            scene.graph.link_nodes(handle, parent);
        }
        scene.graph[root].set_name(built.graph[built.graph.get_root()].name());
        record::set(&mut scene.graph, GENERATION, PropertyValue::U32(generation));
        record::set(&mut scene.graph, SOURCE, PropertyValue::U64(source));
        scene
    }
}
