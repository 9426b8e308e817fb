//! The example game's level and menu: a gap that only a run along the wall crosses.

use crate::{
    soldier,
    widgets::{block, label, save_layout, widget, GLASS},
    workshop::{node_at, Workshop},
    Result,
};
use example::{coin::Coin, companion::Companion, pause_menu::SmallMenu, turret::Turret, wall_run::WallRun};
use fyrox::{
    core::algebra::Vector3,
    gui::HorizontalAlignment,
    scene::{pivot::PivotBuilder, Scene},
};
use surefoot::{combat::Stats, enemy::Senses};

/// They are built into the level, as a prefab in `data/` would need the example's scripts in every game.
fn add_characters(shop: &Workshop, scene: &mut Scene) -> Result {
    let root = PivotBuilder::new(node_at("Turret", [20.0, 2.3, 20.0])).build(&mut scene.graph);
    shop.instantiate(scene, "models/rocket_launcher.glb", root)?;
    let (mut turret, mut senses, mut stats) = (Turret::default(), Senses::default(), Stats::default());
    (*turret.projectile, *senses.field_of_view, *senses.sight_range, *stats.team) =
        (Some(shop.load("prefabs/rocket.rgs")?), 360.0, 14.0, 2);
    scene.graph[root].add_script(turret);
    scene.graph[root].add_script(senses);
    scene.graph[root].add_script(stats);

    let (other, root) = soldier::build(shop, "Companion", "mannequin")?;
    let (friend, _) =
        other.graph.copy_node(root, &mut scene.graph, false, &mut |_, _| true, &mut |_, _| {}, &mut |_, _, _| {});
    scene.graph[friend].local_transform_mut().set_position(Vector3::new(-6.0, 0.0, -20.0));
    scene.graph[friend].add_script(Companion);
    *scene.graph.try_get_script_of_mut::<Stats>(friend)?.team = 1;
    Ok(())
}

pub fn save(shop: &Workshop) -> Result {
    save_layout(shop, "Small_menu", |ctx| {
        let choices = label(ctx, widget("Choices"), "Resume", 32.0, HorizontalAlignment::Center);
        Ok(vec![block(ctx, widget("Shade").with_child(choices), GLASS)])
    })?;

    let mut scene = Scene::new();
    let root = scene.graph.get_root();
    let mut put = |name: &str, position: [f32; 3], scale: [f32; 3]| {
        let node = shop.instantiate(&mut scene, &format!("prefabs/{name}.rgs"), root)?;
        scene.graph[node].local_transform_mut().set_position(position.into()).set_scale(scale.into());
        Result::Ok(node)
    };
    let (player, challenge) = (put("shooter", [0.0, 4.0, -14.0], [1.0; 3])?, put("challenge", [0.0; 3], [1.0; 3])?);
    put("ground", [0.0; 3], [1.0; 3])?;
    put("block", [-1.4, 0.0, -11.0], [2.0, 2.0, 6.0])?;
    put("block", [-1.4, 0.0, 15.0], [2.0, 2.0, 6.0])?;
    put("block", [1.1, 0.0, 2.0], [0.5, 4.5, 9.0])?;
    put("ramp", [-1.4, 0.0, -21.0], [2.0, 2.0, 2.0])?;
    put("block", [20.0, 0.0, 20.0], [0.3, 1.0, 0.3])?;
    put("finish", [-1.4, 4.0, 16.0], [1.0; 3])?;

    scene.graph[player].add_script(WallRun::default());
    let mut menu = SmallMenu::default();
    *menu.layout = Some(shop.load("ui/small_menu.ui")?);
    scene.graph[challenge].add_script(menu);
    for place in [[0.0, 5.0, -10.0], [0.1, 6.5, 3.0]] {
        let mut coin = Coin::default();
        coin.sound = shop.sound("pickup")?;
        let coin = PivotBuilder::new(node_at("Coin", place).with_script(coin)).build(&mut scene.graph);
        let face = shop.instantiate(&mut scene, "models/target.glb", coin)?;
        scene.graph[face].local_transform_mut().set_scale(Vector3::repeat(0.5));
    }
    add_characters(shop, &mut scene)?;
    shop.save("../game/example/level.rgs", scene)
}
