//! The prefabs that change how a character moves: a ladder, water, a raft, three floors, and two kinds of gravity.

use crate::{
    site::{gridded_box, LOOSE},
    workshop::{find, fixed_body, node, node_at, prefab, Workshop},
    Result,
};
use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion, Vector3},
        color::Color,
        pool::Handle,
    },
    material::{Material, MaterialResource},
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        mesh::{
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            MeshBuilder, RenderPath,
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::RigidBodyBuilder,
        Scene,
    },
};
use surefoot::volumes::{Buoyancy, GravityVolume, Ladder, OneWayFloor, Traction, Water};

fn pivot(base: BaseBuilder) -> Node {
    PivotBuilder::new(base).build_node()
}

fn modelled(shop: &Workshop, root: Node, model: &str) -> Result<(Scene, Handle<Node>)> {
    let (mut scene, root) = prefab(root);
    shop.instantiate(&mut scene, &format!("models/scenery/{model}.glb"), root)?;
    Ok((scene, root))
}

fn collide(scene: &mut Scene, height: f32, shape: ColliderShape) {
    ColliderBuilder::new(node_at("Collider", [0.0, height, 0.0]))
        .with_shape(shape)
        .with_friction(0.5)
        .build(&mut scene.graph);
}

fn mesh(base: BaseBuilder, data: SurfaceData, material: MaterialResource) -> MeshBuilder {
    MeshBuilder::new(base)
        .with_surfaces(vec![SurfaceBuilder::new(SurfaceResource::new_embedded(data)).with_material(material).build()])
}

/// Its origin is the middle of its surface.
fn water(shop: &Workshop) -> Result {
    let (mut scene, root) = prefab(pivot(node("Water")));
    let lying = UnitQuaternion::from_axis_angle(&Vector3::x_axis(), 90f32.to_radians()).to_homogeneous();
    let material = MaterialResource::new_embedded(Material::from_shader(shop.load("shaders/water.shader")?));
    mesh(
        node("Surface").with_cast_shadows(false),
        SurfaceData::make_quad(&(lying * Matrix4::new_scaling(10.0))),
        material,
    )
    .with_render_path(RenderPath::Forward)
    .build(&mut scene.graph);
    let mut water = Water::default();
    *water.surface = find(&scene, root, "Surface")?;
    (water.splash_sound, water.stroke_sound) = (shop.sound("splash")?, shop.sound("stroke")?);
    scene.graph[root].add_script(water);
    shop.save("prefabs/water.rgs", scene)
}

/// A slab 4 m by 8 whose origin is the middle of its top.
fn slab(shop: &Workshop, name: &str, color: Color, grip: f32, belt: f32) -> Result {
    let mut traction = Traction::default();
    (*traction.grip, *traction.belt) = (grip, Vector3::z() * belt);
    let (mut scene, _) = prefab(fixed_body(node(name).with_script(traction)));
    let mut material = Material::standard();
    material.set_property("diffuseColor", color);
    let data = gridded_box(Vector3::new(4.0, 0.4, 8.0), 1.0)?;
    mesh(node_at("Mesh", [0.0, -0.2, 0.0]), data, shop.textured(material, "grid")?).build(&mut scene.graph);
    collide(&mut scene, -0.2, ColliderShape::cuboid(2.0, 0.2, 4.0));
    shop.save(&format!("prefabs/{}.rgs", name.to_lowercase()), scene)
}

pub fn save(shop: &Workshop) -> Result {
    let mut ladder = Ladder::default();
    ladder.rung_sound = shop.sound("rung")?;
    shop.save("prefabs/ladder.rgs", modelled(shop, pivot(node("Ladder").with_script(ladder)), "ladder")?.0)?;

    water(shop)?;
    let raft = RigidBodyBuilder::new(node("Raft").with_script(Buoyancy::default())).with_mass(250.0);
    let (mut scene, _) = modelled(shop, raft.build_node(), "raft")?;
    collide(&mut scene, 0.0, ColliderShape::cuboid(1.5, 0.2, 1.5));
    shop.save("prefabs/raft.rgs", scene)?;

    let (mut scene, _) =
        modelled(shop, fixed_body(node("One-way floor").with_script(OneWayFloor::default())), "planks")?;
    collide(&mut scene, -0.06, ColliderShape::cuboid(1.5, 0.06, 1.5));
    shop.save("prefabs/one_way_floor.rgs", scene)?;
    slab(shop, "Ice", Color::opaque(190, 232, 255), 0.1, 0.0)?;
    slab(shop, "Belt", LOOSE, 1.0, 2.0)?;

    shop.save(
        "prefabs/gravity_volume.rgs",
        prefab(pivot(node("Gravity volume").with_script(GravityVolume::default()))).0,
    )?;
    let mut gravity = GravityVolume::default();
    (*gravity.volume.size, *gravity.toward_center) = (Vector3::repeat(32.0), true);
    let (mut scene, _) = modelled(shop, fixed_body(node("Planet").with_script(gravity)), "planet")?;
    collide(&mut scene, 0.0, ColliderShape::ball(8.0));
    shop.save("prefabs/planet.rgs", scene)
}
