use crate::{
    machine,
    rigs::character,
    workshop::{find, node, node_at, with, Workshop},
    Result,
};
use fyrox::{graph::SceneGraph, scene::pivot::PivotBuilder};
use surefoot::{
    animation::{CharacterAnimator, Impostor},
    character::{Facing, PlayerMovement},
    combat::{Attack, HitBox, MeleeController, MeleeWeapon, Stats},
    enemy::{Navigator, Zombie},
};

pub fn save(shop: &Workshop) -> Result {
    let (mut scene, root) = character("Zombie");
    let visual = find(&scene, root, "Visual")?;
    shop.instantiate(&mut scene, "models/zombie.glb", visual)?;
    let machine = machine::add_for_zombie(&mut scene, visual)?;

    let tip = PivotBuilder::new(node_at("ClawTip", [0.0, 0.0, 0.25])).build(&mut scene.graph);
    let claw = with(|claw: &mut MeleeWeapon| {
        (*claw.tip, *claw.attacks) = (tip.to_base(), vec![Attack::swing("attack")]);
        (claw.swing_sound, claw.impact_sound) = (shop.sound("zombie_attack")?, shop.sound("impact_melee")?);
        Ok(())
    })?;
    let claw = PivotBuilder::new(node("Claw").with_child(tip).with_script(claw)).build(&mut scene.graph);
    scene.graph.link_nodes(claw, find(&scene, root, "RightHandSocket")?);
    let skull =
        PivotBuilder::new(node_at("Skull", [0.0, 0.1, 0.02]).with_script(HitBox::default())).build(&mut scene.graph);
    scene.graph.link_nodes(skull, find(&scene, root, "Head")?);

    let node = &mut scene.graph[root];
    node.add_script(with(|zombie: &mut Zombie| {
        *zombie.groans = shop.takes("zombie_groan", 3)?;
        Ok(())
    })?);
    node.add_script(with(|movement: &mut PlayerMovement| {
        (*movement.walk_speed, *movement.run_speed, *movement.facing, *movement.turn_smooth_time) =
            (1.5, 3.5, Facing::Strafe, 0.15);
        *movement.jump_speed = 7.5;
        Ok(())
    })?);
    node.add_script(with(|stats: &mut Stats| {
        (*stats.health, *stats.max_health, *stats.attack_power, *stats.team) = (60.0, 60.0, 10.0, 2);
        stats.death_sound = shop.sound("zombie_death")?;
        Ok(())
    })?);
    let (mut melee, mut animator) = (MeleeController::default(), CharacterAnimator::default());
    (*melee.weapon, *animator.machine) = (claw.to_base(), machine);
    node.add_script(melee);
    node.add_script(animator);
    node.add_script(Impostor::default());
    node.add_script(Zombie::usual_senses());
    node.add_script(Navigator::default());
    shop.save("prefabs/zombie.rgs", scene)
}
