//! A training ground: ramps, stairs, steps, a tunnel, crates and targets.

use crate::{
    rigs::surface,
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

const GROUND: Color = Color::opaque(150, 158, 168);
const WALL: Color = Color::opaque(214, 216, 218);
const WALKABLE: Color = Color::opaque(92, 160, 222);
const TOO_MUCH: Color = Color::opaque(226, 96, 84);
const LOW: Color = Color::opaque(236, 196, 84);
const LOOSE: Color = Color::opaque(255, 140, 50);

struct Site<'a> {
    shop: &'a Workshop,
    scene: Scene,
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

impl Site<'_> {
    fn begin(&mut self, group: &str) {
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
    fn block(&mut self, name: &str, foot: [f32; 3], size: [f32; 3], color: Color) -> Result<Handle<RigidBody>> {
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

    fn ramps(&mut self) -> Result {
        const TOP: f32 = 2.4;
        const THICKNESS: f32 = 2.4;
        self.begin("Ramps");
        self.block("Deck", [12.0, 0.0, 18.0], [12.0, TOP, 4.0], WALL)?;
        for (index, degrees) in [15.0f32, 30.0, 44.0, 55.0].into_iter().enumerate() {
            let length = TOP / degrees.to_radians().sin();
            let color = if degrees > 45.0 { TOO_MUCH } else { WALKABLE };
            let ramp = self.block(&format!("Ramp {degrees}°"), [0.0; 3], [2.8, THICKNESS, length], color)?;
            let tilt = UnitQuaternion::from_axis_angle(&Vector3::x_axis(), -degrees.to_radians());
            let crest = Vector3::new(7.5 + 3.0 * index as f32, TOP, 16.0);
            let centre = crest - tilt * Vector3::new(0.0, THICKNESS / 2.0, length / 2.0);
            self.scene.graph[ramp].local_transform_mut().set_position(centre).set_rotation(tilt);
        }
        Ok(())
    }

    fn stairs(&mut self) -> Result {
        self.begin("Stairs");
        for step in 0..12 {
            self.block("Stair", [-7.5, 0.0, 10.15 + 0.3 * step as f32], [3.0, 0.2 * (step + 1) as f32, 0.3], WALKABLE)?;
        }
        self.block("Landing", [-10.0, 0.0, 15.6], [8.0, 2.4, 4.0], WALL)?;
        self.block("Across the gap", [-10.0, 0.0, 22.6], [8.0, 2.4, 4.0], WALL)?;
        for (index, height) in [0.1, 0.2, 0.3, 0.45].into_iter().enumerate() {
            let color = if height > 0.3 { TOO_MUCH } else { WALKABLE };
            self.block(&format!("Step {height} m"), [-11.0 - 2.5 * index as f32, 0.0, 8.0], [2.0, height, 2.0], color)?;
        }
        Ok(())
    }

    /// A line of obstacles along the X axis, where the side-scroller runs.
    fn lane(&mut self) -> Result {
        self.begin("Lane");
        self.block("Tunnel roof", [-12.0, 1.25, 0.0], [4.0, 0.5, 2.6], LOW)?;
        self.block("Tunnel wall", [-12.0, 0.0, 1.15], [4.0, 1.25, 0.3], WALL)?;
        self.block("Hurdle", [-19.0, 0.0, 0.0], [1.0, 1.0, 2.0], WALKABLE)?;
        for (index, height) in [1.0, 2.0, 4.5].into_iter().enumerate() {
            self.block("Tower", [11.0 + 5.0 * index as f32, 0.0, 0.0], [3.0, height, 2.0], WALKABLE)?;
        }
        Ok(())
    }

    fn range(&mut self) -> Result {
        self.begin("Range");
        self.block("Backstop", [0.0, 0.0, 27.0], [10.0, 4.0, 0.6], WALL)?;
        for [x, z] in [[-2.6, 12.0], [2.4, 17.0], [-0.6, 24.0]] {
            let post = self.block("Target", [x, 0.0, z], [0.1, 1.3, 0.1], WALL)?;
            let face = self.shop.instantiate(&mut self.scene, "models/target.glb", post)?;
            let graph = &mut self.scene.graph;
            graph[face].local_transform_mut().set_position(Vector3::y());
            let disc = ColliderBuilder::new(node_at("Face collider", [0.0, 1.0, 0.0]))
                .with_shape(ColliderShape::cylinder(0.03, 0.4))
                .build(graph);
            graph[disc]
                .local_transform_mut()
                .set_rotation(UnitQuaternion::from_axis_angle(&Vector3::x_axis(), 90f32.to_radians()));
            graph.link_nodes(disc, post);
        }
        for foot in [[2.6, 0.0, 8.0], [3.5, 0.0, 8.1], [3.05, 0.8, 8.05]] {
            let body = self.block("Crate", foot, [0.8; 3], LOOSE)?;
            self.scene.graph[body].set_body_type(RigidBodyType::Dynamic);
            self.scene.graph[body].set_mass(15.0);
        }
        Ok(())
    }

    fn grounds(&mut self) -> Result {
        self.begin("Grounds");
        self.block("Ground", [0.0, -1.0, 5.0], [60.0, 1.0, 60.0], GROUND)?;
        for side in [-1.0, 1.0] {
            self.block("Wall", [30.5 * side, -1.0, 5.0], [1.0, 4.0, 62.0], WALL)?;
            self.block("Wall", [0.0, -1.0, 5.0 + 30.5 * side], [60.0, 4.0, 1.0], WALL)?;
        }
        let patches = [
            ("grass", Color::opaque(112, 184, 92)),
            ("forest", Color::opaque(98, 112, 66)),
            ("sand", Color::opaque(228, 204, 144)),
            ("stone", Color::opaque(104, 104, 116)),
        ];
        for (index, (name, color)) in patches.into_iter().enumerate() {
            let patch = self.block(
                &format!("Patch of {name}"),
                [-9.0 + 6.0 * index as f32, 0.0, -15.0],
                [6.0, 0.04, 8.0],
                color,
            )?;
            self.scene.graph[patch].add_script(surface(self.shop, name)?);
        }
        Ok(())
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

pub fn save(shop: &Workshop) -> Result {
    let mut site = Site { shop, scene: Scene::new(), group: Handle::NONE, paints: Vec::new() };
    let root = site.scene.graph.get_root();
    shop.instantiate(&mut site.scene, "prefabs/shooter.rgs", root)?;
    for part in [Site::daylight, Site::grounds, Site::ramps, Site::stairs, Site::lane, Site::range] {
        part(&mut site)?;
    }
    shop.save("scenes/playground.rgs", site.scene)
}
