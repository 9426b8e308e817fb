use crate::{
    workshop::{find, node, node_at, prefab, with, Workshop},
    Result,
};
use fyrox::{
    core::{
        algebra::Vector3,
        color::Color,
        color_gradient::{ColorGradient, GradientPoint},
        pool::Handle,
    },
    graph::SceneGraph,
    material::Material,
    scene::{
        decal::DecalBuilder,
        node::Node,
        particle_system::{
            emitter::{base::BaseEmitterBuilder, sphere::SphereEmitterBuilder},
            ParticleSystemBuilder,
        },
        pivot::PivotBuilder,
        sound::SoundBuilder,
        sprite::SpriteBuilder,
        Scene,
    },
};
use surefoot::combat::{Attack, Gun, MeleeWeapon};

pub fn around_model(shop: &Workshop, name: &str) -> Result<(Scene, Handle<Node>)> {
    let title = name[..1].to_uppercase() + &name[1..].replace('_', " ");
    let (mut scene, root) = prefab(PivotBuilder::new(node(&title)).build_node());
    shop.instantiate(&mut scene, &format!("models/{name}.glb"), root)?;
    Ok((scene, root))
}

pub fn puffs(shop: &Workshop, name: &str, emitter: BaseEmitterBuilder, colors: [Color; 2]) -> Result<Node> {
    let mut gradient = ColorGradient::new();
    gradient.add_point(GradientPoint::new(0.0, colors[0]));
    gradient.add_point(GradientPoint::new(1.0, colors[1]));
    Ok(ParticleSystemBuilder::new(node(name).with_cast_shadows(false))
        .with_material(shop.textured(Material::standard_particle_system(), "puff")?)
        .with_acceleration(Vector3::zeros())
        .with_color_over_lifetime_gradient(gradient)
        .with_emitters(vec![SphereEmitterBuilder::new(emitter).with_radius(0.01).build()])
        .build_node())
}

/// The engine's particle speeds are in metres a tick.
pub fn spray(rate: u32, size: f32, lifetime: f32, rise: f32, scatter: f32) -> BaseEmitterBuilder {
    BaseEmitterBuilder::new()
        .with_spawn_rate(rate)
        .with_size_range(size..size * 1.5)
        .with_size_modifier_range(0.0..0.001)
        .with_lifetime_range(lifetime * 0.7..lifetime)
        .with_x_velocity_range(-scatter..scatter)
        .with_y_velocity_range(rise - scatter..rise + scatter)
        .with_z_velocity_range(-scatter..scatter)
}

fn save_impact(shop: &Workshop) -> Result {
    let (mut scene, _) = prefab(PivotBuilder::new(node("Impact")).build_node());
    let mark =
        DecalBuilder::new(node("Mark")).with_diffuse_texture(shop.load("textures/impact.png")?).build(&mut scene.graph);
    scene.graph[mark].local_transform_mut().set_scale(Vector3::new(0.16, 0.04, 0.16));
    let dust = spray(400, 0.05, 0.35, 0.014, 0.008).with_max_particles(8).resurrect_particles(false);
    scene.graph.add_node(puffs(
        shop,
        "Dust",
        dust,
        [Color::from_rgba(255, 235, 200, 220), Color::from_rgba(170, 170, 170, 0)],
    )?);
    shop.save("prefabs/impact.rgs", scene)
}

fn save_jetpack(shop: &Workshop) -> Result {
    let (mut scene, root) = around_model(shop, "jetpack")?;
    let booster = PivotBuilder::new(node("Booster")).build(&mut scene.graph);
    for nozzle in ["LeftNozzle", "RightNozzle"] {
        let colors = [Color::opaque(255, 230, 140), Color::from_rgba(255, 70, 10, 0)];
        let mut flame = puffs(shop, "Flame", spray(160, 0.07, 0.25, -0.045, 0.004).with_max_particles(48), colors)?;
        flame.local_transform_mut().set_position(scene.graph[find(&scene, root, nozzle)?].global_position());
        flame.set_visibility(false);
        let flame = scene.graph.add_node(flame);
        scene.graph.link_nodes(flame, booster);
    }
    let roar = SoundBuilder::new(node("Roar"))
        .with_buffer(shop.sound("jetpack")?.take())
        .with_looping(true)
        .with_radius(6.0)
        .build(&mut scene.graph);
    scene.graph.link_nodes(roar, booster);
    shop.save("prefabs/jetpack.rgs", scene)
}

fn save_gun(shop: &Workshop, name: &str, eye_relief: f32, tune: impl FnOnce(&mut Gun)) -> Result {
    let (mut scene, root) = around_model(shop, name)?;
    let muzzle = find(&scene, root, "Muzzle")?;
    let flash = SpriteBuilder::new(node_at("Flash", [0.0, 0.0, 0.06]).with_visibility(false).with_cast_shadows(false))
        .with_material(shop.textured(Material::standard_sprite(), "flash")?)
        .with_size(0.14)
        .build(&mut scene.graph);
    scene.graph.link_nodes(flash, muzzle);
    let sight = scene.graph[find(&scene, root, "Sight")?].global_position();
    let gun = with(|gun: &mut Gun| {
        (*gun.muzzle, *gun.muzzle_flash, *gun.off_hand) = (muzzle, flash.to_base(), find(&scene, root, "OffHand")?);
        *gun.fine_sight_position = Vector3::z() * eye_relief - sight;
        *gun.impact = Some(shop.load("prefabs/impact.rgs")?);
        (*gun.tracer, *gun.icon) =
            (Some(shop.load("prefabs/tracer.rgs")?), Some(shop.load(&format!("textures/icon_{name}.png"))?));
        gun.fire_sound = shop.sound(&format!("shot_{name}"))?;
        (gun.reload_sound, gun.dry_sound, gun.impact_sound) =
            (shop.sound("reload")?, shop.sound("dry_click")?, shop.sound("impact_bullet")?);
        tune(gun);
        Ok(())
    })?;
    scene.graph[root].add_script(gun);
    shop.save(&format!("prefabs/{name}.rgs"), scene)
}

/// It is a gun that throws, whose reload takes out the next.
fn save_grenade(shop: &Workshop) -> Result {
    let (mut scene, root) = around_model(shop, "grenade")?;
    let gun = with(|gun: &mut Gun| {
        (*gun.damage, *gun.range, *gun.fire_interval, *gun.automatic, *gun.accuracy) = (0.0, 20.0, 0.8, false, 0.0);
        (*gun.magazine_size, *gun.magazine, *gun.reserve, *gun.reload_time) = (4, 4, 4, 0.8);
        (*gun.hip_position, *gun.fine_sight_position) =
            (Vector3::new(-0.2, -0.2, 0.42), Vector3::new(-0.2, -0.1, 0.36));
        (*gun.hip_recoil, *gun.fine_sight_field_of_view, *gun.view_kick) = (0.1, 58.0, 0.0);
        (*gun.muzzle, gun.fire_sound) = (find(&scene, root, "Muzzle")?, shop.sound("throw")?);
        *gun.projectile = Some(shop.load("prefabs/thrown_grenade.rgs")?);
        *gun.icon = Some(shop.load("textures/icon_grenade.png")?);
        [*gun.carry_clip, *gun.aim_clip, *gun.fire_clip, *gun.reload_clip] =
            ["carry_grenade", "aim_grenade", "throw", "carry_grenade"].map(String::from);
        Ok(())
    })?;
    scene.graph[root].add_script(gun);
    shop.save("prefabs/grenade.rgs", scene)
}

fn save_blade(shop: &Workshop, name: &str, power_factor: f32) -> Result {
    let (mut scene, root) = around_model(shop, name)?;
    let blade = with(|blade: &mut MeleeWeapon| {
        (*blade.tip, *blade.power_factor, *blade.attacks) =
            (find(&scene, root, "BladeTip")?, power_factor, vec![Attack::swing(&format!("swing_{name}"))]);
        *blade.icon = Some(shop.load(&format!("textures/icon_{name}.png"))?);
        (blade.swing_sound, blade.impact_sound) = (shop.sound("swing")?, shop.sound("impact_melee")?);
        Ok(())
    })?;
    scene.graph[root].add_script(blade);
    shop.save(&format!("prefabs/{name}.rgs"), scene)
}

pub fn save(shop: &Workshop) -> Result {
    save_impact(shop)?;
    save_jetpack(shop)?;
    save_gun(shop, "rifle", 0.26, |_| {})?;
    save_gun(shop, "pistol", 0.42, |gun| {
        (*gun.damage, *gun.range, *gun.fire_interval, *gun.automatic, *gun.accuracy) = (20.0, 80.0, 0.18, false, 0.01);
        (*gun.magazine_size, *gun.magazine, *gun.reserve, *gun.reload_time) = (12, 12, 60, 1.4);
        (*gun.hip_position, *gun.fine_sight_field_of_view, *gun.view_kick) =
            (Vector3::new(-0.14, -0.19, 0.46), 52.0, 1.2);
        for clip in [&mut gun.carry_clip, &mut gun.aim_clip, &mut gun.fire_clip, &mut gun.reload_clip] {
            **clip = clip.replace("rifle", "pistol");
        }
    })?;
    save_gun(shop, "shotgun", 0.26, |gun| {
        (*gun.damage, *gun.range, *gun.fire_interval, *gun.automatic, *gun.accuracy, *gun.pellets) =
            (9.0, 40.0, 0.8, false, 0.06, 8);
        (*gun.magazine_size, *gun.magazine, *gun.reserve, *gun.reload_time) = (6, 6, 30, 2.0);
        (*gun.hip_recoil, *gun.fine_sight_recoil, *gun.fine_sight_field_of_view, *gun.view_kick) =
            (0.12, 0.07, 55.0, 3.0);
    })?;
    let rocket = shop.load("prefabs/rocket.rgs")?;
    save_gun(shop, "rocket_launcher", 0.3, |gun| {
        (*gun.damage, *gun.fire_interval, *gun.automatic, *gun.accuracy) = (30.0, 0.9, false, 0.0);
        (*gun.magazine_size, *gun.magazine, *gun.reserve, *gun.reload_time) = (4, 4, 12, 2.2);
        (*gun.hip_recoil, *gun.fine_sight_recoil, *gun.view_kick) = (0.14, 0.08, 4.0);
        (*gun.projectile, *gun.tracer, *gun.impact) = (Some(rocket), None, None);
    })?;
    save_grenade(shop)?;
    ["sword", "axe", "hammer"].into_iter().try_for_each(|name| save_blade(shop, name, 1.0))
}
