//! Rigging again: the prefab of an earlier run gets the new model, and keeps what was tuned in it.

use crate::{
    carry_over, draft, recast, record,
    styles::{ENEMIES, STYLES},
};
use fyrox::{
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{animation::AnimationPlayer, base::PropertyValue, mesh::Mesh, node::Node, Scene},
};
use std::path::Path;
use surefoot::{
    tools::{damaged_files, unknown_scripts},
    Assets,
};
use surefoot_rigging::Character;

pub struct Earlier {
    prefab: ModelResource,
    model: ModelResource,
    /// Whether it has scripts of the user's game, which this program would drop if it saved the prefab.
    has_unknown_scripts: bool,
}

pub fn record_style(scene: &mut Scene, style: &str) {
    record::set(&mut scene.graph, record::STYLE, PropertyValue::String(style.to_owned()));
}

/// That of an earlier run's prefab, read from its text.
pub fn style_in(prefab: &Path) -> Option<&'static str> {
    let text = std::fs::read_to_string(prefab).ok()?;
    let (_, value) = text.split_once(record::STYLE)?.1.split_once("<str:\"")?;
    STYLES.into_iter().chain(ENEMIES).find(|style| value.split('"').next() == Some(style))
}

/// All that a prefab's instance of a model relies on: its nodes and their parts, and the order of its clips.
fn layout(model: &ModelResource) -> Vec<String> {
    let model = model.data_ref();
    let graph = &model.get_scene().graph;
    let describe = |node: &Node| {
        let parent = graph.try_get_node(node.parent()).map_or("", |parent| parent.name());
        let parts = node.cast::<Mesh>().map(|mesh| (mesh.surfaces().len(), mesh.blend_shapes().len()));
        let clips = node.cast::<AnimationPlayer>().map(|it| Vec::from_iter(it.animations().iter().map(|it| it.name())));
        format!("{:?}", (node.name(), parent, parts, clips))
    };
    graph.linear_iter().map(describe).collect()
}

impl Earlier {
    /// The error says why it cannot be carried on from.
    pub fn load(assets: &Assets, file: &Path, style: Option<&str>) -> Result<Self, String> {
        let prefab = draft::load(assets, file);
        // The engine reads round what is missing, and saving that would lose it for good.
        let damage = damaged_files(Some(file), assets);
        if !damage.is_empty() {
            return Err(damage.join("\n"));
        }
        let about = |cause: String| format!("{}: {cause}", file.display());
        let prefab = prefab.map_err(about)?;
        let data = prefab.data_ref();
        let graph = &data.get_scene().graph;
        let is_of = |style: &&str| matches!(record::get(graph, record::STYLE), Some(PropertyValue::String(own)) if own == style);
        if let Some(style) = style.filter(|style| !is_of(style)) {
            return Err(about(format!("it was not made in the {style} style; leave out --style to keep it")));
        }
        let model = graph[recast::model_in(graph).map_err(about)?].resource();
        let model = model.filter(ModelResource::is_ok).ok_or_else(|| about("its model does not load".into()))?;
        drop(data);
        Ok(Self { prefab, model, has_unknown_scripts: !unknown_scripts(Some(file), assets).is_empty() })
    }

    /// The prefab to write, or None if it is to stay as it is, and what to tell the user.
    pub fn renew(&self, model: &ModelResource, character: &Character) -> Result<(Option<Scene>, String), String> {
        // The engine brings an instance up to date with its model as it loads it.
        let is_alike = self.model.resource_uuid() == model.resource_uuid() && layout(&self.model) == layout(model);
        let data = self.prefab.data_ref();
        let edited = data.get_scene().graph.linear_iter().find(|it| carry_over::has_edited_clips(it));
        let (follows, rekeyed) = (is_alike && edited.is_none(), edited.map(carry_over::rekeyed_clips));
        drop(data);
        let mut kept = "Kept what was tuned in the prefab (--fresh starts from the style again).\n".to_owned();
        if let Some(names) = rekeyed.filter(|it| !it.is_empty()).map(|it| it.join(", ")) {
            kept += &format!("Kept your own keys in {names}; delete a clip in the prefab to get the model's.\n");
        }
        let cause = match is_alike {
            true => "the prefab has its own copy of the clips, as one was edited",
            false => "the model's bones, meshes or clips have changed",
        };
        match (follows, self.has_unknown_scripts) {
            (true, false) => Ok((Some(recast::refit(&self.prefab, character)?), kept)),
            (false, false) => Ok((Some(recast::replace_model(&self.prefab, model, character)?), kept)),
            (true, true) => {
                Ok((None, "Left the prefab and its capsule as they are, as it has scripts of your own.\n".into()))
            }
            (false, true) => Err(format!(
                "{cause}, and saving the prefab would drop scripts of your own; take them off it first, or give --fresh"
            )),
        }
    }
}
