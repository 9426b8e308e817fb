//! A level's objects as nodes.

use super::{
    nodes::{base, light, Built, Frame, VISUAL},
    properties,
    solids::Solids,
};
use crate::Result;
use fyrox::{
    core::{
        algebra::{Isometry3, Quaternion, UnitQuaternion},
        pool::Handle,
    },
    fxhash::FxHashMap,
    graph::SceneGraph,
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{
        mesh::RenderPath,
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        Scene,
    },
};
use surefoot::{tools::Lookup, Assets};
use surefoot_rigging::{Level, Object};

/// An object's node, the one that takes its meshes, and the rigid body that takes its colliders.
#[derive(Clone, Copy)]
struct Placed {
    own: Frame,
    visual: Frame,
    body: Option<(Frame, RigidBodyType)>,
}

struct Builder<'a> {
    built: Built,
    level: &'a Level,
    library: &'a ModelResource,
    meshes: FxHashMap<String, Handle<Node>>,
    solids: Solids,
    lookup: Lookup<'a>,
}

impl Builder<'_> {
    /// An instance of one of the library's nodes, so that the prefab holds no copy of its vertices.
    fn add_mesh(&mut self, name: &str, holder: Frame, object: Frame) -> Result<Handle<Node>> {
        let (graph, model) = (&mut self.built.scene.graph, self.library.data_ref());
        let original = *self.meshes.get(name).ok_or_else(|| format!("the engine has dropped the mesh {name:?}"))?;
        let (mesh, _) = ModelResource::instantiate_from(self.library.clone(), &model, original, graph, &mut |_, _| {});
        if self.level.see_through.iter().any(|it| it == name) {
            graph[mesh].as_mesh_mut().set_render_path(RenderPath::Forward);
            graph[mesh].set_cast_shadows(false);
        }
        Ok(holder.adopt(graph, mesh, object.pose, object.scale).node)
    }

    fn add_prefab(&mut self, object: &Object, name: &str, parent: Frame, pose: Isometry3<f32>) -> Option<Frame> {
        if name.trim().eq_ignore_ascii_case("player") {
            if self.built.start.replace(pose).is_some() {
                self.built.warnings.push(format!("{}: only the last place for the player counts", object.name));
            }
            return None;
        }
        let prefab = self.lookup.asset::<Model>(name, "prefabs", "rgs");
        let prefab = prefab.inspect_err(|cause| self.built.warnings.push(format!("{}, prefab: {cause}", object.name)));
        let (node, graph) = (prefab.ok()?.instantiate(&mut self.built.scene), &mut self.built.scene.graph);
        surefoot::restore_inherited_settings(graph, node);
        graph[node].set_name(&object.name);
        Some(parent.adopt(graph, node, pose, object.scale.into()))
    }

    fn add_object(&mut self, object: &Object, parent: Placed, has_solid_parts: bool) -> Result<Placed> {
        let rotation = UnitQuaternion::new_normalize(Quaternion::from(object.rotation));
        let pose = parent.own.pose * Isometry3::from_parts(object.position.into(), rotation);
        let prefab = properties::text(object, "prefab");
        if let Some(own) = prefab.and_then(|name| self.add_prefab(object, name, parent.own, pose)) {
            return Ok(Placed { own, visual: own, body: None });
        }
        let (graph, base) = (&mut self.built.scene.graph, base(&object.name, &object.name));
        // What only hangs from a moving body is a part of it.
        let is_part =
            parent.body.is_some_and(|(_, kind)| kind != RigidBodyType::Static) && !properties::has_any(object);
        let (kind, mass) = properties::body(object, &mut self.built.warnings);
        let is_solid = !object.solids.is_empty() || has_solid_parts && kind != RigidBodyType::Static;
        let placed = if is_solid && !is_part && prefab.is_none() {
            let own = parent.own.add(
                graph,
                RigidBodyBuilder::new(base).with_body_type(kind).with_mass(mass).build_node(),
                pose,
            );
            let visual = PivotBuilder::new(self::base(&object.name, VISUAL)).build_node();
            let visual = if kind == RigidBodyType::KinematicPositionBased { own.add(graph, visual, pose) } else { own };
            Placed { own, visual, body: Some((own, kind)) }
        } else {
            let own = parent.visual.add(graph, PivotBuilder::new(base).build_node(), pose);
            Placed { own, visual: own, body: parent.body.filter(|_| is_part) }
        };
        if let Some(it) = &object.light {
            placed.visual.add(graph, light(self::base(&object.name, "Light"), it), pose);
        }
        // A mesh that has a prefab only stands in for it.
        if prefab.is_some() {
            return Ok(placed);
        }
        let (shape, mut drawn) = (Frame { scale: object.scale.into(), ..placed.own }, FxHashMap::default());
        for name in &object.meshes {
            drawn.insert(name, self.add_mesh(name, placed.visual, shape)?);
        }
        for (solid, body) in object.solids.iter().filter_map(|solid| Some((solid, placed.body?))) {
            let mesh = match drawn.get(&solid.mesh) {
                Some(mesh) => *mesh,
                None => {
                    let mesh = self.add_mesh(&solid.mesh, placed.own, shape)?;
                    self.built.scene.graph[mesh].set_visibility(false);
                    mesh
                }
            };
            self.solids.add(&mut self.built.scene.graph, (&object.name, solid), Frame { node: mesh, ..shape }, body);
        }
        Ok(placed)
    }
}

pub fn build(level: &Level, library: &ModelResource, assets: &Assets, name: &str) -> Result<Built> {
    let mut scene = Scene::new();
    let root = Frame::root(&scene.graph);
    scene.graph[root.node].set_name(name);
    let meshes = library
        .data_ref()
        .get_scene()
        .graph
        .pair_iter()
        .filter(|(_, it)| it.is_mesh())
        .map(|(at, it)| (it.name_owned(), at))
        .collect();
    let built = Built { scene, start: None, notes: Vec::new(), warnings: Vec::new() };
    let lookup = Lookup { assets, node_named: &|_| None };
    let mut builder = Builder { built, level, library, meshes, solids: Solids::default(), lookup };
    let mut has_solid_parts = vec![false; level.objects.len()];
    for part in level.objects.iter().filter(|it| !it.solids.is_empty() && !properties::has_any(it)) {
        part.parent.inspect(|parent| has_solid_parts[*parent] = true);
    }
    let mut placed: Vec<Placed> = Vec::new();
    for (object, has_solid_parts) in level.objects.iter().zip(has_solid_parts) {
        let parent = object.parent.map_or(Placed { own: root, visual: root, body: None }, |at| placed[at]);
        placed.push(builder.add_object(object, parent, has_solid_parts)?);
    }
    let nodes: Vec<_> = placed.iter().map(|it| it.own.node).collect();
    properties::apply(&mut builder.built, &level.objects, &nodes, assets);
    Ok(builder.built)
}
