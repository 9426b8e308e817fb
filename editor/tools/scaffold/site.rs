//! A level under construction: blocks, prefabs, volumes and light.

use crate::{
    workshop::{find, fixed_body, node, node_at, prefab, Workshop},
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
        light::{directional::DirectionalLightBuilder, point::PointLightBuilder, BaseLightBuilder},
        mesh::{
            buffer::{VertexAttributeUsage as Usage, VertexReadTrait, VertexWriteTrait},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            MeshBuilder,
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBody, RigidBodyType},
        skybox::SkyBoxBuilder,
        EnvironmentLightingSource, Scene,
    },
};
use std::f32::consts::TAU;
use surefoot::{
    combat::Stats,
    enemy::Senses,
    level::Challenge,
    world::{KillVolume, MovingPlatform, PlatformStop},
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
    pub player: Handle<Node>,
    group: Handle<Node>,
    paints: Vec<((&'static str, Color), MaterialResource)>,
}

/// A box whose texture repeats `tiling` times a metre.
pub fn gridded_box(size: Vector3<f32>, tiling: f32) -> Result<SurfaceData> {
    gridded(SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&size)), size, tiling)
}

pub fn gridded(mut data: SurfaceData, size: Vector3<f32>, tiling: f32) -> Result<SurfaceData> {
    for mut vertex in data.vertex_buffer.modify().iter_mut() {
        let (corner, normal) = (vertex.read_3_f32(Usage::Position)? + size / 2.0, vertex.read_3_f32(Usage::Normal)?);
        let across: Vector2<f32> = [corner.zy(), corner.xz(), corner.xy()][normal.iamax()];
        vertex.write_2_f32(Usage::TexCoord0, across * tiling)?;
    }
    data.calculate_tangents()?;
    Ok(data)
}

pub fn yawed(degrees: f32) -> UnitQuaternion<f32> {
    UnitQuaternion::from_axis_angle(&Vector3::y_axis(), degrees.to_radians())
}

impl<'a> Site<'a> {
    /// A scene with its player and the menu.
    pub fn with_player(shop: &'a Workshop, rig: &str, start: [f32; 3]) -> Result<Self> {
        let mut site = Self::empty(shop);
        site.player = site.put(rig, start, 0.0)?;
        site.put("menu", [0.0; 3], 0.0)?;
        Ok(site)
    }

    pub fn empty(shop: &'a Workshop) -> Self {
        let scene = Scene::new();
        Self { shop, group: scene.graph.get_root(), scene, player: Handle::NONE, paints: Vec::new() }
    }

    /// An empty prefab.
    pub fn prefab(shop: &'a Workshop, name: &str) -> Self {
        let (scene, group) = prefab(PivotBuilder::new(node(name)).build_node());
        Self { shop, group, scene, player: Handle::NONE, paints: Vec::new() }
    }

    /// A level with its player, the menu, its aim, and a net that catches whatever falls out of it.
    pub fn open(shop: &'a Workshop, rig: &str, start: [f32; 3], mut challenge: Challenge) -> Result<Self> {
        let mut site = Self::with_player(shop, rig, start)?;
        (*challenge.layout, challenge.victory_sound) = (Some(shop.load("ui/challenge.ui")?), shop.sound("goal")?);
        site.marker("Challenge", [0.0; 3], 0.0).add_script(challenge);
        site.spread_net();
        Ok(site)
    }

    /// The prefab that a new level starts from.
    pub fn save_ground(shop: &'a Workshop) -> Result {
        let mut site = Self::prefab(shop, "Ground");
        site.block("Floor", [0.0, -1.0, 0.0], [60.0, 1.0, 60.0], GROUND)?;
        site.spread_net();
        site.daylight()?;
        shop.save("prefabs/ground.rgs", site.scene)
    }

    pub fn spread_net(&mut self) {
        self.volume("Safety net", [0.0, -510.0, 0.0], [4000.0, 1000.0, 4000.0]).add_script(KillVolume::default());
    }

    fn adopt(&mut self, node: Handle<Node>, position: [f32; 3], yaw: f32) -> Handle<Node> {
        self.scene.graph.link_nodes(node, self.group);
        self.scene.graph[node].local_transform_mut().set_position(position.into()).set_rotation(yawed(yaw));
        node
    }

    /// An instance of a prefab.
    pub fn put(&mut self, prefab: &str, position: [f32; 3], yaw: f32) -> Result<Handle<Node>> {
        let instance = self.shop.instantiate(&mut self.scene, &format!("prefabs/{prefab}.rgs"), self.group)?;
        Ok(self.adopt(instance, position, yaw))
    }

    /// `top` is the middle of its surface.
    pub fn water(&mut self, top: [f32; 3], size: [f32; 3]) -> Result {
        let water = self.put("water", top, 0.0)?;
        self.scene.graph[water]
            .local_transform_mut()
            .set_scale(Vector3::from(size).component_div(&Vector3::new(10.0, 4.0, 10.0)));
        Ok(())
    }

    /// Pieces of 2.4 m, one above another.
    pub fn ladder(&mut self, [x, y, z]: [f32; 3], yaw: f32, pieces: u8) -> Result {
        (0..pieces).try_for_each(|piece| self.put("ladder", [x, y + 2.4 * f32::from(piece), z], yaw).map(drop))
    }

    /// Scenery that nothing collides with.
    pub fn decorate(&mut self, model: &str, position: [f32; 3], yaw: f32, scale: f32) -> Result<Handle<Node>> {
        let instance = self.shop.instantiate(&mut self.scene, &format!("models/scenery/{model}.glb"), self.group)?;
        self.scene.graph[instance].local_transform_mut().set_scale(Vector3::repeat(scale));
        Ok(self.adopt(instance, position, yaw))
    }

    /// A zombie that two blows of a sword put down.
    pub fn monster(&mut self, position: [f32; 3], yaw: f32) -> Result {
        let zombie = self.put("zombie", position, yaw)?;
        let stats = self.scene.graph.try_get_script_of_mut::<Stats>(zombie)?;
        (*stats.health, *stats.max_health, *stats.attack_power) = (50.0, 50.0, 5.0);
        *self.scene.graph.try_get_script_of_mut::<Senses>(zombie)?.sight_range = 12.0;
        Ok(())
    }

    pub fn add(&mut self, node: Node, position: [f32; 3], yaw: f32) -> &mut Node {
        let node = self.scene.graph.add_node(node);
        self.adopt(node, position, yaw);
        &mut self.scene.graph[node]
    }

    pub fn marker(&mut self, name: &str, position: [f32; 3], yaw: f32) -> &mut Node {
        self.add(PivotBuilder::new(node(name)).build_node(), position, yaw)
    }

    /// A box that is not seen.
    pub fn unseen(&mut self, name: &str, centre: [f32; 3], size: [f32; 3], is_sensor: bool) -> &mut Node {
        let shape = ColliderShape::cuboid(size[0] / 2.0, size[1] / 2.0, size[2] / 2.0);
        let collider = ColliderBuilder::new(node("Collider"))
            .with_shape(shape)
            .with_sensor(is_sensor)
            .build(&mut self.scene.graph);
        self.add(fixed_body(node(name).with_child(collider)), centre, 0.0)
    }

    pub fn volume(&mut self, name: &str, centre: [f32; 3], size: [f32; 3]) -> &mut Node {
        self.unseen(name, centre, size, true)
    }

    /// Unseen walls round a square, taller than a jetpack climbs.
    pub fn bound(&mut self, centre: f32, size: f32) {
        for side in [-1.0, 1.0].map(|side| side * (size + 2.0) / 2.0) {
            self.unseen("Boundary", [side, 100.0, centre], [2.0, 300.0, size + 4.0], false);
            self.unseen("Boundary", [0.0, 100.0, centre + side], [size, 300.0, 2.0], false);
        }
    }

    pub fn lamp(&mut self, position: [f32; 3], color: Color, radius: f32) {
        let light = BaseLightBuilder::new(node("Lamp").with_cast_shadows(false))
            .with_color(color)
            .with_intensity(3.0)
            .with_scatter_enabled(false);
        self.add(PointLightBuilder::new(light).with_radius(radius).build_node(), position, 0.0);
    }

    /// Makes a block a moving platform, with its mesh as the part that is drawn between ticks.
    pub fn set_going(
        &mut self,
        body: Handle<RigidBody>,
        stop: Option<[f32; 3]>,
        mut platform: MovingPlatform,
    ) -> Result {
        if let Some(offset) = stop {
            let mut stop = PlatformStop::default();
            stop.offset = offset.into();
            platform.stops.push(stop);
        }
        *platform.visual = find(&self.scene, body.to_base(), "Mesh")?;
        self.scene.graph[body].set_body_type(RigidBodyType::KinematicPositionBased);
        self.scene.graph[body].add_script(platform);
        Ok(())
    }

    /// Grass and trees beyond the walls of a square.
    pub fn countryside(&mut self, centre: f32, size: f32) -> Result {
        self.begin("Countryside");
        let lawn = self.mesh(gridded_box(Vector3::new(700.0, 1.0, 700.0), 0.25)?, "grass", Color::WHITE)?;
        self.adopt(lawn, [0.0, -0.7, centre], 0.0);
        for index in 0..44 {
            let (angle, wobble) = (index as f32 * TAU / 44.0, (index * 7 % 5) as f32);
            let (x, z) = angle.sin_cos();
            let reach = (size / 2.0 + 6.0 + 3.0 * wobble) / x.abs().max(z.abs());
            let tree = if index % 3 == 0 { "oak" } else { "pine" };
            self.decorate(tree, [x * reach, -0.2, centre + z * reach], 67.0 * index as f32, 1.3 + 0.2 * wobble)?;
        }
        Ok(())
    }

    /// Level ground round a point on the Z axis, with a wall all round.
    pub fn walled_ground(&mut self, centre: f32, size: f32) -> Result {
        self.begin("Grounds");
        self.block("Ground", [0.0, -1.0, centre], [size, 1.0, size], GROUND)?;
        for side in [-1.0, 1.0].map(|side| side * (size + 1.0) / 2.0) {
            self.block("Wall", [side, -1.0, centre], [1.0, 4.0, size + 2.0], WALL)?;
            self.block("Wall", [0.0, -1.0, centre + side], [size, 4.0, 1.0], WALL)?;
        }
        self.bound(centre, size + 2.0);
        self.countryside(centre, size)
    }

    pub fn loose_crate(&mut self, foot: [f32; 3]) -> Result {
        let body = self.block("Crate", foot, [0.8; 3], LOOSE)?;
        self.scene.graph[body].set_body_type(RigidBodyType::Dynamic);
        self.scene.graph[body].set_mass(15.0);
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

    pub fn paint(&mut self, texture: &'static str, color: Color) -> Result<MaterialResource> {
        if let Some((_, paint)) = self.paints.iter().find(|(known, _)| *known == (texture, color)) {
            return Ok(paint.clone());
        }
        let mut material = Material::standard();
        material.set_property("diffuseColor", color);
        let paint = self.shop.textured(material, texture)?;
        self.paints.push(((texture, color), paint.clone()));
        Ok(paint)
    }

    pub fn mesh(&mut self, data: SurfaceData, texture: &'static str, color: Color) -> Result<Handle<Node>> {
        let surface =
            SurfaceBuilder::new(SurfaceResource::new_embedded(data)).with_material(self.paint(texture, color)?);
        Ok(MeshBuilder::new(node("Mesh")).with_surfaces(vec![surface.build()]).build(&mut self.scene.graph).to_base())
    }

    /// `foot` is the middle of the block's underside.
    pub fn block(&mut self, name: &str, foot: [f32; 3], size: [f32; 3], color: Color) -> Result<Handle<RigidBody>> {
        self.slab(name, foot, size, "grid", color)
    }

    /// A block with another texture than the grid, which repeats every four metres.
    pub fn slab(
        &mut self,
        name: &str,
        foot: [f32; 3],
        size: [f32; 3],
        texture: &'static str,
        color: Color,
    ) -> Result<Handle<RigidBody>> {
        let mesh = self.mesh(gridded_box(size.into(), if texture == "grid" { 1.0 } else { 0.25 })?, texture, color)?;
        let shape = ColliderShape::cuboid(size[0] / 2.0, size[1] / 2.0, size[2] / 2.0);
        Ok(self.solid(name, [foot[0], foot[1] + size[1] / 2.0, foot[2]], mesh, shape))
    }

    pub fn solid(
        &mut self,
        name: &str,
        centre: [f32; 3],
        model: Handle<Node>,
        shape: ColliderShape,
    ) -> Handle<RigidBody> {
        let graph = &mut self.scene.graph;
        let collider = ColliderBuilder::new(node("Collider")).with_shape(shape).with_friction(0.5).build(graph);
        let body = graph.add_node(fixed_body(node(name).with_child(model).with_child(collider)));
        self.adopt(body, centre, 0.0).to_variant()
    }

    pub fn ambient(&mut self, color: Color) {
        self.scene.rendering_options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
        self.scene.rendering_options.ambient_lighting_color = color;
    }

    pub fn daylight(&mut self) -> Result {
        self.sunlight(Color::opaque(255, 244, 226), Color::opaque(170, 178, 192), 0.6)
    }

    /// `tilt` is the sun's angle from overhead, in radians.
    pub fn sunlight(&mut self, sun: Color, ambient: Color, tilt: f32) -> Result {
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
        self.ambient(ambient);
        let light = BaseLightBuilder::new(node_at("Sun", [0.0, 10.0, 0.0])).with_color(sun).with_scatter_enabled(false);
        let sun = DirectionalLightBuilder::new(light.with_intensity(2.0)).build(&mut self.scene.graph);
        self.scene.graph[sun].local_transform_mut().set_rotation(UnitQuaternion::from_euler_angles(-tilt, 0.0, 0.5));
        Ok(())
    }
}
