//! The longsword with its effects, and the enemies who wield it.

use crate::{
    soldier,
    weapons::{around_model, puffs, spray},
    workshop::{find, node, prefab, with, Workshop},
    Result,
};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        mesh::{
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            MeshBuilder, RenderPath,
        },
        node::Node,
        pivot::PivotBuilder,
        sprite::SpriteBuilder,
        Scene,
    },
};
use surefoot::{
    animation::Impostor,
    character::{CharacterBody, PlayerMovement, Stamina},
    combat::{Attack, Guard, MeleeController, MeleeWeapon, Stats},
    enemy::Swordsman,
};

fn add_flash(shop: &Workshop, scene: &mut Scene, size: f32, seconds: f32, color: Color) -> Result {
    SpriteBuilder::new(node("Flash").with_cast_shadows(false).with_lifetime(seconds))
        .with_material(shop.textured(Material::standard_sprite(), "flash")?)
        .with_color(color)
        .with_size(size)
        .build(&mut scene.graph);
    Ok(())
}

fn save_effects(shop: &Workshop) -> Result {
    let (mut scene, _) = prefab(PivotBuilder::new(node("Sparks").with_lifetime(0.6)).build_node());
    let burst = spray(3000, 0.04, 0.35, 0.025, 0.07).with_max_particles(30).resurrect_particles(false);
    scene.graph.add_node(puffs(
        shop,
        "Burst",
        burst,
        [Color::opaque(255, 215, 90), Color::from_rgba(255, 90, 10, 160)],
    )?);
    add_flash(shop, &mut scene, 0.5, 0.1, Color::WHITE)?;
    shop.save("prefabs/sparks.rgs", scene)?;

    let (mut scene, _) = prefab(PivotBuilder::new(node("Warning").with_lifetime(0.8)).build_node());
    add_flash(shop, &mut scene, 0.45, 0.7, Color::opaque(255, 30, 20))?;
    shop.save("prefabs/warning.rgs", scene)?;

    let material = MaterialResource::new_embedded(Material::from_shader(shop.load("shaders/trail.shader")?));
    let shape = SurfaceResource::new_embedded(SurfaceData::make_quad(&Matrix4::identity()));
    let ribbon = MeshBuilder::new(node("Trail").with_cast_shadows(false))
        .with_render_path(RenderPath::Forward)
        .with_surfaces(vec![SurfaceBuilder::new(shape).with_material(material).build()]);
    shop.save("prefabs/trail.rgs", prefab(ribbon.build_node()).0)
}

/// `times` are the wind-up, the strike and the recovery, and `force` is the damage, the stagger and the stamina.
fn attack(name: &str, clip: &str, times: [f32; 3], force: [f32; 3], followers: &[&str]) -> Attack {
    let mut it = Attack::default();
    (it.name, it.clip, it.followers) = (name.into(), clip.into(), followers.iter().map(|it| it.to_string()).collect());
    ([it.wind_up, it.strike, it.recovery], [it.damage, it.stagger, it.stamina]) = (times, force);
    it
}

fn heavy(shop: &Workshop, times: [f32; 3], force: [f32; 3]) -> Result<Attack> {
    let mut it = attack("heavy", "slash_heavy", times, force, &[]);
    (it.hold_time, it.arc, it.sound) = (0.25, 70.0, shop.sound("swing_heavy")?.take());
    Ok(it)
}

fn save_longsword(shop: &Workshop) -> Result {
    let (mut scene, root) = around_model(shop, "sword")?;
    let blade = with(|it: &mut MeleeWeapon| {
        *it.attacks = vec![
            attack("light 1", "slash_1", [0.28, 0.16, 0.32], [0.8, 0.62, 12.0], &["light 2", "heavy"]),
            attack("light 2", "slash_2", [0.28, 0.16, 0.32], [0.8, 0.68, 12.0], &["light 3", "heavy"]),
            attack("light 3", "slash_3", [0.34, 0.2, 0.42], [1.2, 0.8, 16.0], &[]),
            heavy(shop, [0.42, 0.26, 0.52], [2.2, 1.1, 30.0])?,
        ];
        (*it.attack_interval, *it.early_press, *it.hit_stop, *it.shake) = (0.05, 0.25, 0.07, 1.6);
        (*it.tip, *it.carry_clip) = (find(&scene, root, "BladeTip")?, "carry_sword".to_owned());
        (*it.sparks, *it.trail) = (Some(shop.load("prefabs/sparks.rgs")?), Some(shop.load("prefabs/trail.rgs")?));
        (*it.icon, *it.preview) =
            (Some(shop.load("textures/icon_sword.png")?), Some(shop.load("models/mannequin.glb")?));
        (it.swing_sound, it.impact_sound) = (shop.sound("swing")?, shop.sound("impact_melee")?);
        Ok(())
    })?;
    scene.graph[root].set_name("Longsword");
    scene.graph[root].add_script(blade);
    shop.save("prefabs/longsword.rgs", scene)
}

pub fn guard(shop: &Workshop) -> Result<Guard> {
    with(|guard: &mut Guard| {
        (guard.block_sound, guard.parry_sound) = (shop.sound("block")?, shop.sound("parry")?);
        *guard.sparks = Some(shop.load("prefabs/sparks.rgs")?);
        Ok(())
    })
}

/// Its wind-ups are long enough to answer, and it never parries.
fn swordsman(shop: &Workshop, name: &str) -> Result<(Scene, Handle<Node>)> {
    let (mut scene, root) = soldier::armed(shop, name, "swordsman", "longsword")?;
    let (sword, mut guard, mut stamina) = (find(&scene, root, "Longsword")?, guard(shop)?, Stamina::default());
    *scene.graph.try_get_script_of_mut::<MeleeWeapon>(sword)?.attacks = vec![
        attack("light 1", "slash_1", [0.6, 0.18, 0.55], [1.0, 0.45, 0.0], &["light 2"]),
        attack("light 2", "slash_2", [0.5, 0.18, 0.65], [1.0, 0.45, 0.0], &[]),
        heavy(shop, [0.75, 0.26, 0.85], [2.0, 0.9, 0.0])?,
    ];
    let stats = scene.graph.try_get_script_of_mut::<Stats>(root)?;
    (*stats.health, *stats.max_health, *stats.attack_power) = (100.0, 100.0, 12.0);
    (*guard.parry_time, *stamina.max_points, *stamina.recovery_rate) = (0.0, 50.0, 25.0);
    let node = &mut scene.graph[root];
    node.add_script(MeleeController::default());
    node.add_script(guard);
    node.add_script(stamina);
    node.add_script(Swordsman::default());
    node.add_script(Impostor::default());
    Ok((scene, root))
}

/// A head taller. It parries, only a finisher staggers it, and its heavy attack, which flashes red, must be dodged.
fn save_captain(shop: &Workshop) -> Result {
    const SIZE: f32 = 1.15;
    let (mut scene, root) = swordsman(shop, "Captain")?;
    let (sword, visual, graph) = (find(&scene, root, "Longsword")?, find(&scene, root, "Visual")?, &mut scene.graph);
    let smash = &mut graph.try_get_script_of_mut::<MeleeWeapon>(sword)?.attacks[2];
    (smash.wind_up, smash.blockable, smash.warning) = (0.85, false, Some(shop.load("prefabs/warning.rgs")?));
    graph[visual].local_transform_mut().set_scale(Vector3::repeat(SIZE));
    let body = graph.try_get_script_of_mut::<CharacterBody>(root)?;
    (*body.height, *body.radius) = (*body.height * SIZE, *body.radius * SIZE);
    let stats = graph.try_get_script_of_mut::<Stats>(root)?;
    (*stats.health, *stats.max_health, *stats.attack_power, *stats.poise) = (200.0, 200.0, 16.0, 0.7);
    *graph.try_get_script_of_mut::<PlayerMovement>(root)?.run_speed = 4.5;
    *graph.try_get_script_of_mut::<Guard>(root)?.parry_time = 0.15;
    let mind = graph.try_get_script_of_mut::<Swordsman>(root)?;
    (*mind.heavy_chance, *mind.block_chance, *mind.reaction_time) = (0.45, 0.3, 0.24);
    shop.save("prefabs/captain.rgs", scene)
}

pub fn save(shop: &Workshop) -> Result {
    save_effects(shop)?;
    save_longsword(shop)?;
    shop.save("prefabs/swordsman.rgs", swordsman(shop, "Swordsman")?.0)?;
    save_captain(shop)
}
