//! A scene of gridded blocks under a day sky.

use crate::{
    workshop::{node, node_at, Workshop},
    Result,
};
use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion, Vector2, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        collider::{ColliderBuilder, ColliderShape},
        light::{directional::DirectionalLightBuilder, BaseLightBuilder},
        mesh::{
            buffer::{VertexAttributeUsage as Usage, VertexReadTrait, VertexWriteTrait},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            MeshBuilder,
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType},
        skybox::SkyBoxBuilder,
        EnvironmentLightingSource, Scene,
    },
};

pub const GROUND: Color = Color::opaque(150, 158, 168);
pub const WALL: Color = Color::opaque(214, 216, 218);
pub const WALKABLE: Color = Color::opaque(92, 160, 222);
pub const TOO_MUCH: Color = Color::opaque(226, 96, 84);
pub const LOW: Color = Color::opaque(236, 196, 84);
pub const LOOSE: Color = Color::opaque(255, 140, 50);

pub struct Site<'a> {
    pub shop: &'a Workshop,
    pub scene: Scene,
    group: Handle<Node>,
    paints: Vec<(Color, MaterialResource)>,
}

/// A box whose texture repeats once a metre.
fn gridded_box(size: Vector3<f32>) -> Result<SurfaceData> {
    let mut data = SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&size));
    for mut vertex in data.vertex_buffer.modify().iter_mut() {
        let (corner, normal) = (vertex.read_3_f32(Usage::Position)? + size / 2.0, vertex.read_3_f32(Usage::Normal)?);
        let across: Vector2<f32> = [corner.zy(), corner.xz(), corner.xy()][normal.iamax()];
        vertex.write_2_f32(Usage::TexCoord0, across)?;
    }
    data.calculate_tangents()?;
    Ok(data)
}

impl<'a> Site<'a> {
    pub fn open(shop: &'a Workshop, rig: &str) -> Result<Self> {
        let mut site = Self { shop, scene: Scene::new(), group: Handle::NONE, paints: Vec::new() };
        let root = site.scene.graph.get_root();
        shop.instantiate(&mut site.scene, &format!("prefabs/{rig}.rgs"), root)?;
        site.daylight().map(|()| site)
    }

    /// Level ground round a point on the Z axis, with a wall all round.
    pub fn walled_ground(&mut self, centre: f32, size: f32) -> Result {
        self.begin("Grounds");
        self.block("Ground", [0.0, -1.0, centre], [size, 1.0, size], GROUND)?;
        for side in [-1.0, 1.0].map(|side| side * (size + 1.0) / 2.0) {
            self.block("Wall", [side, -1.0, centre], [1.0, 4.0, size + 2.0], WALL)?;
            self.block("Wall", [0.0, -1.0, centre + side], [size, 4.0, 1.0], WALL)?;
        }
        Ok(())
    }

    /// Twelve steps that rise toward +Z from `foot`, to 2.4 m.
    pub fn flight_of_stairs(&mut self, foot: [f32; 3]) -> Result {
        for step in 0..12 {
            let size = [3.0, 0.2 * (step + 1) as f32, 0.3];
            self.block("Stair", [foot[0], foot[1], foot[2] + 0.15 + 0.3 * step as f32], size, WALKABLE)?;
        }
        Ok(())
    }

    pub fn begin(&mut self, group: &str) {
        self.group = PivotBuilder::new(node(group)).build(&mut self.scene.graph).to_base();
    }

    fn paint(&mut self, color: Color) -> Result<MaterialResource> {
        if let Some((_, paint)) = self.paints.iter().find(|(known, _)| *known == color) {
            return Ok(paint.clone());
        }
        let mut material = Material::standard();
        material.set_property("diffuseColor", color);
        let paint = self.shop.textured(material, "grid")?;
        self.paints.push((color, paint.clone()));
        Ok(paint)
    }

    /// `foot` is the middle of the block's underside.
    pub fn block(&mut self, name: &str, foot: [f32; 3], size: [f32; 3], color: Color) -> Result<Handle<RigidBody>> {
        let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(gridded_box(size.into())?))
            .with_material(self.paint(color)?);
        let graph = &mut self.scene.graph;
        let mesh = MeshBuilder::new(node("Mesh")).with_surfaces(vec![surface.build()]).build(graph);
        let collider = ColliderBuilder::new(node("Collider")).with_shape(ColliderShape::cuboid(
            size[0] / 2.0,
            size[1] / 2.0,
            size[2] / 2.0,
        ));
        let base = node_at(name, [foot[0], foot[1] + size[1] / 2.0, foot[2]])
            .with_child(mesh)
            .with_child(collider.with_friction(0.5).build(graph));
        let body = RigidBodyBuilder::new(base).with_body_type(RigidBodyType::Static).build(graph);
        graph.link_nodes(body, self.group);
        Ok(body)
    }

    fn daylight(&mut self) -> Result {
        let face = |side: &str| self.shop.load(&format!("textures/sky_{side}.png")).map(Some);
        let sky = SkyBoxBuilder {
            front: face("front")?,
            back: face("back")?,
            left: face("left")?,
            right: face("right")?,
            top: face("top")?,
            bottom: face("bottom")?,
        };
        self.scene.set_skybox(Some(sky.build().map_err(|error| format!("{error:?}"))?));
        self.scene.rendering_options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
        self.scene.rendering_options.ambient_lighting_color = Color::opaque(170, 178, 192);
        let light = BaseLightBuilder::new(node_at("Sun", [0.0, 10.0, 0.0]))
            .with_color(Color::opaque(255, 244, 226))
            .with_scatter_enabled(false);
        let sun = DirectionalLightBuilder::new(light.with_intensity(2.0)).build(&mut self.scene.graph);
        self.scene.graph[sun].local_transform_mut().set_rotation(UnitQuaternion::from_euler_angles(-0.6, 0.0, 0.5));
        Ok(())
    }
}
