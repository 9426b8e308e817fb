use crate::{
    machine,
    rigs::{character, surface},
    workshop::{find, node_at, with, Workshop},
    Result,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{node::Node, pivot::PivotBuilder, Scene},
};
use surefoot::{
    animation::CharacterAnimator,
    character::{Facing, PlayerMovement},
    combat::{Gun, GunController, HitBox, Loadout, Stats},
    enemy::{Navigator, Senses, Soldier},
    sound::Footsteps,
};

/// A character with a weapon, senses and a navigator, and nothing yet to use the weapon or make up its mind.
pub fn armed(shop: &Workshop, name: &str, model: &str, weapon: &str) -> Result<(Scene, Handle<Node>)> {
    let (mut scene, root) = character(name);
    let visual = find(&scene, root, "Visual")?;
    shop.instantiate(&mut scene, &format!("models/{model}.glb"), visual)?;
    let (mut animator, mut loadout, mut footsteps) =
        (CharacterAnimator::default(), Loadout::default(), Footsteps::default());
    *animator.machine = machine::add_for_humanoid(&mut scene, visual)?;
    let hand = find(&scene, root, "RightHandSocket")?;
    *loadout.slots = vec![shop.instantiate(&mut scene, &format!("prefabs/{weapon}.rgs"), hand)?];
    footsteps.default_surface = surface(shop, "concrete")?;
    let skull =
        PivotBuilder::new(node_at("Skull", [0.0, 0.1, 0.02]).with_script(HitBox::default())).build(&mut scene.graph);
    scene.graph.link_nodes(skull, find(&scene, root, "Head")?);

    let node = &mut scene.graph[root];
    node.add_script(Senses::default());
    node.add_script(Navigator::default());
    node.add_script(with(|movement: &mut PlayerMovement| {
        (*movement.walk_speed, *movement.run_speed, *movement.crouch_speed) = (2.6, 5.5, 1.5);
        (*movement.facing, *movement.turn_smooth_time) = (Facing::Strafe, 0.1);
        Ok(())
    })?);
    node.add_script(with(|stats: &mut Stats| {
        (*stats.health, *stats.max_health, *stats.team, stats.hurt_sound) = (80.0, 80.0, 2, shop.sound("hurt")?);
        Ok(())
    })?);
    node.add_script(loadout);
    node.add_script(animator);
    node.add_script(footsteps);
    Ok((scene, root))
}

/// The same with a rifle, which it can fire.
pub fn build(shop: &Workshop, name: &str, model: &str) -> Result<(Scene, Handle<Node>)> {
    let (mut scene, root) = armed(shop, name, model, "rifle")?;
    let rifle = find(&scene, root, "Rifle")?;
    let gun = scene.graph.try_get_script_of_mut::<Gun>(rifle)?;
    (*gun.reserve, *gun.damage) = (900, 7.0);
    scene.graph[root].add_script(GunController::default());
    Ok((scene, root))
}

pub fn save(shop: &Workshop) -> Result {
    let (mut scene, root) = build(shop, "Soldier", "soldier")?;
    scene.graph[root].add_script(Soldier::default());
    shop.save("prefabs/soldier.rgs", scene)
}
