//! What flies and what explodes: tracers, rockets, grenades and barrels.

use crate::{
    weapons::{around_model, puffs, spray},
    workshop::{node, node_at, prefab, with, Workshop},
    Result,
};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        color::Color,
    },
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        collider::{ColliderBuilder, ColliderShape},
        decal::DecalBuilder,
        light::{point::PointLightBuilder, BaseLightBuilder},
        mesh::{
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            MeshBuilder,
        },
        particle_system::CoordinateSystem,
        pivot::PivotBuilder,
        rigidbody::RigidBodyBuilder,
    },
};
use surefoot::combat::{Explosive, Projectile, Stats};

const FIRE: [Color; 2] = [Color::opaque(255, 235, 150), Color::from_rgba(255, 70, 10, 0)];
const SMOKE: [Color; 2] = [Color::from_rgba(90, 85, 80, 200), Color::from_rgba(150, 150, 150, 0)];

fn save_tracer(shop: &Workshop) -> Result {
    let mut material = Material::standard();
    material.set_property("diffuseColor", Color::opaque(255, 220, 130));
    material.set_property("emissionStrength", Vector3::new(6.0, 4.2, 1.5));
    let shape = Matrix4::new_translation(&Vector3::new(0.0, 0.0, 0.5))
        * Matrix4::new_nonuniform_scaling(&Vector3::new(0.02, 0.02, 1.0));
    material.bind("emissionTexture", shop.load::<fyrox::resource::texture::Texture>("textures/grid.png")?);
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(SurfaceData::make_cube(shape)))
        .with_material(MaterialResource::new_embedded(material));
    let streak = MeshBuilder::new(node("Tracer").with_cast_shadows(false)).with_surfaces(vec![surface.build()]);
    shop.save("prefabs/tracer.rgs", prefab(streak.build_node()).0)
}

fn save_explosion(shop: &Workshop) -> Result {
    let (mut scene, _) = prefab(PivotBuilder::new(node("Explosion")).build_node());
    for (name, size, lifetime, rise, scatter, colors) in
        [("Smoke", 0.8, 2.2, 0.02, 0.018, SMOKE), ("Fire", 0.7, 0.5, 0.02, 0.06, FIRE)]
    {
        let burst = spray(3000, size, lifetime, rise, scatter).with_max_particles(24).resurrect_particles(false);
        scene.graph.add_node(puffs(shop, name, burst, colors)?);
    }
    let flash = BaseLightBuilder::new(node_at("Flash", [0.0, 0.5, 0.0]).with_cast_shadows(false).with_lifetime(0.15))
        .with_color(Color::opaque(255, 170, 80))
        .with_intensity(8.0)
        .with_scatter_enabled(false);
    PointLightBuilder::new(flash).with_radius(9.0).build(&mut scene.graph);
    let scorch = DecalBuilder::new(node("Scorch"))
        .with_diffuse_texture(shop.load("textures/scorch.png")?)
        .build(&mut scene.graph);
    scene.graph[scorch].local_transform_mut().set_scale(Vector3::new(3.0, 1.2, 3.0));
    shop.save("prefabs/explosion.rgs", scene)
}

fn explosive(shop: &Workshop) -> Result<Explosive> {
    with(|explosive: &mut Explosive| {
        (*explosive.effect, explosive.sound) = (Some(shop.load("prefabs/explosion.rgs")?), shop.sound("explosion")?);
        Ok(())
    })
}

fn save_projectiles(shop: &Workshop) -> Result {
    let (mut scene, root) = around_model(shop, "rocket")?;
    for (name, size, lifetime, colors) in [("Flame", 0.1, 0.08, FIRE), ("Trail", 0.12, 0.6, SMOKE)] {
        let mut exhaust = puffs(shop, name, spray(120, size, lifetime, 0.0, 0.003).with_max_particles(80), colors)?;
        exhaust.local_transform_mut().set_position(Vector3::z() * -0.25);
        exhaust.as_particle_system_mut().set_coordinate_system(CoordinateSystem::World);
        scene.graph.add_node(exhaust);
    }
    scene.graph[root].add_script(Projectile::default());
    scene.graph[root].add_script(explosive(shop)?);
    shop.save("prefabs/rocket.rgs", scene)?;

    let (mut scene, root) = around_model(shop, "grenade")?;
    scene.graph[root].set_name("Thrown grenade");
    scene.graph[root].add_script(with(|it: &mut Projectile| {
        (*it.speed, *it.gravity, *it.radius, *it.bounces, *it.fuse) = (16.0, 12.0, 0.045, 1000, 2.2);
        it.bounce_sound = shop.sound("bounce")?;
        Ok(())
    })?);
    scene.graph[root].add_script(explosive(shop)?);
    shop.save("prefabs/thrown_grenade.rgs", scene)
}

fn save_barrel(shop: &Workshop) -> Result {
    let (mut scene, root) = prefab(RigidBodyBuilder::new(node("Barrel")).with_mass(40.0).build_node());
    let model = shop.instantiate(&mut scene, "models/barrel.glb", root)?;
    scene.graph[model].local_transform_mut().set_position(Vector3::y() * 0.45);
    ColliderBuilder::new(node_at("Collider", [0.0, 0.45, 0.0]))
        .with_shape(ColliderShape::cylinder(0.45, 0.29))
        .with_friction(0.6)
        .build(&mut scene.graph);
    let (mut stats, mut blast) = (Stats::default(), explosive(shop)?);
    (*stats.health, *stats.max_health, *blast.ignores_teams, *blast.damage) = (20.0, 20.0, true, 140.0);
    scene.graph[root].add_script(stats);
    scene.graph[root].add_script(blast);
    shop.save("prefabs/barrel.rgs", scene)
}

pub fn save(shop: &Workshop) -> Result {
    [save_tracer, save_explosion, save_projectiles, save_barrel].into_iter().try_for_each(|save| save(shop))
}
