//! Loading assets and saving scenes.

use crate::Result;
use fyrox::{
    asset::{manager::ResourceManager, Resource, TypedResourceData},
    core::{
        algebra::Vector3,
        futures::executor::block_on,
        log::Log,
        pool::{Handle, ObjectOrVariant},
        variable::InheritableVariable,
        visitor::Visitor,
    },
    graph::SceneGraph,
    material::{Material, MaterialResource},
    resource::{
        model::{Model, ModelResourceExtension},
        texture::Texture,
    },
    scene::{
        base::BaseBuilder,
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        sound::SoundBufferResource,
        transform::TransformBuilder,
        Scene,
    },
};
use std::path::Path;
use surefoot::files::FileKind;
use surefoot_executor::Simulation;

pub struct Workshop {
    _engine: Simulation,
    resources: ResourceManager,
    overwrite: bool,
}

impl Workshop {
    pub fn open(overwrite: bool) -> Result<Self> {
        Log::set_log_info(false);
        let mut engine = Simulation::new(|engine| {
            engine.add_plugin(surefoot::Surefoot::default());
            example::add_plugin(engine)
        })?;
        Ok(Self { resources: engine.engine().resource_manager.clone(), _engine: engine, overwrite })
    }

    pub fn load<T: TypedResourceData>(&self, path: &str) -> Result<Resource<T>> {
        block_on(self.resources.request::<T>(format!("data/{path}"))).map_err(|error| format!("{path}: {error}").into())
    }

    pub fn sound(&self, name: &str) -> Result<InheritableVariable<Option<SoundBufferResource>>> {
        Ok(Some(self.load(&format!("sounds/{name}.wav"))?).into())
    }

    /// The numbered takes of a sound.
    pub fn takes(&self, name: &str, count: usize) -> Result<Vec<Option<SoundBufferResource>>> {
        (1..=count).map(|take| Ok(self.sound(&format!("{name}_{take}"))?.take())).collect()
    }

    pub fn textured(&self, mut material: Material, texture: &str) -> Result<MaterialResource> {
        material.bind("diffuseTexture", self.load::<Texture>(&format!("textures/{texture}.png"))?);
        Ok(MaterialResource::new_embedded(material))
    }

    pub fn instantiate(
        &self,
        scene: &mut Scene,
        path: &str,
        parent: Handle<impl ObjectOrVariant<Node>>,
    ) -> Result<Handle<Node>> {
        let instance = self.load::<Model>(path)?.instantiate(scene);
        scene.graph.link_nodes(instance, parent);
        Ok(instance)
    }

    /// Writes the file if it is wanted, and gives it the identity that others refer to.
    pub fn write(&self, path: &str, visitor: &Visitor) -> Result {
        let path = Path::new("data").join(path);
        if path.exists() && !self.overwrite {
            println!("kept {}", path.display());
            return Ok(());
        }
        let is_one = |file: &Path| Visitor::load_ascii_from_memory(&std::fs::read(file).unwrap_or_default()).is_ok();
        let kind = FileKind::new("a scene or a layout", &is_one);
        kind.write(&path, visitor.save_ascii_to_string().as_bytes())?;
        self.resources.update_or_load_registry();
        println!("wrote {}", path.display());
        Ok(())
    }

    pub fn save(&self, path: &str, mut scene: Scene) -> Result {
        let mut visitor = Visitor::new();
        scene.save("Scene", &mut visitor)?;
        self.write(path, &visitor)
    }
}

/// A scene whose root is this node, so that an instance of it is that node.
pub fn prefab(root: Node) -> (Scene, Handle<Node>) {
    let mut scene = Scene::new();
    let stand_in = scene.graph.get_root();
    scene.graph.change_root_node(root);
    scene.graph.remove_node(stand_in);
    let root = scene.graph.get_root();
    (scene, root)
}

pub fn node(name: &str) -> BaseBuilder {
    BaseBuilder::new().with_name(name)
}

pub fn node_at(name: &str, position: [f32; 3]) -> BaseBuilder {
    node(name).with_local_transform(TransformBuilder::new().with_local_position(Vector3::from(position)).build())
}

pub fn fixed_body(base: BaseBuilder) -> Node {
    RigidBodyBuilder::new(base).with_body_type(RigidBodyType::Static).build_node()
}

pub fn find(scene: &Scene, under: Handle<Node>, name: &str) -> Result<Handle<Node>> {
    Ok(scene.graph.find_by_name(under, name).ok_or(format!("there is no node named {name}"))?.0)
}

/// Settings are built from their defaults, since the kit's scripts may gain fields.
pub fn with<T: Default>(change: impl FnOnce(&mut T) -> Result) -> Result<T> {
    let mut value = T::default();
    change(&mut value).map(|()| value)
}
