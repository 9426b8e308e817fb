//! The prefabs that levels are furnished with: pickups, pads, checkpoints, the menu and scenery.

use crate::{
    workshop::{fixed_body, node, node_at, prefab, with, Workshop},
    Result,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{
        collider::{ColliderBuilder, ColliderShape},
        node::Node,
        pivot::PivotBuilder,
        Scene,
    },
    script::ScriptTrait,
};
use surefoot::{
    combat::{Checkpoint, Stats},
    hud::DebugOverlay,
    level::RigPad,
    level::{Goal, LocalPlayers},
    menu::{Level, PauseMenu},
    world::{KillVolume, Pickup, Usable, WeaponPickup},
};

/// A static body with a model.
pub struct Piece {
    pub scene: Scene,
    pub root: Handle<Node>,
    pub model: Handle<Node>,
}

impl Piece {
    pub fn new(shop: &Workshop, name: &str, model: &str) -> Result<Self> {
        let (mut scene, root) = prefab(fixed_body(node(name)));
        let model = shop.instantiate(&mut scene, &format!("models/{model}.glb"), root)?;
        Ok(Self { scene, root, model })
    }

    /// A box, by the middle of its underside.
    pub fn collider(&mut self, foot: [f32; 3], size: [f32; 3], is_sensor: bool) -> Handle<Node> {
        let shape = ColliderShape::cuboid(size[0] / 2.0, size[1] / 2.0, size[2] / 2.0);
        let base = node_at(if is_sensor { "Sensor" } else { "Collider" }, [foot[0], foot[1] + size[1] / 2.0, foot[2]]);
        ColliderBuilder::new(base).with_shape(shape).with_sensor(is_sensor).build(&mut self.scene.graph).to_base()
    }

    pub fn save_with(mut self, shop: &Workshop, file: &str, script: impl ScriptTrait) -> Result {
        self.scene.graph[self.root].add_script(script);
        shop.save(&format!("prefabs/{file}.rgs"), self.scene)
    }
}

fn pickup(shop: &Workshop, name: &str, give: fn(&mut Pickup)) -> Result {
    let file = name.to_lowercase();
    let mut piece = Piece::new(shop, name, &file)?;
    piece.scene.graph[piece.model]
        .local_transform_mut()
        .set_position(Vector3::y() * 0.7)
        .set_scale(Vector3::repeat(1.4));
    piece.collider([0.0; 3], [1.1, 1.4, 1.1], true);
    let mut pickup = Pickup::default();
    (*pickup.model, *pickup.notice, *pickup.return_time, pickup.sound) =
        (piece.model, name.to_owned(), 15.0, shop.sound("pickup")?);
    give(&mut pickup);
    piece.save_with(shop, &file, pickup)
}

fn weapon_pickup(shop: &Workshop, name: &str, weapon: &str, prompt: &str) -> Result {
    let (mut usable, mut pickup) = (Usable::default(), WeaponPickup::default());
    *usable.prompt = prompt.to_owned();
    (*pickup.prefab, pickup.sound) = (Some(shop.load(&format!("prefabs/{weapon}.rgs"))?), shop.sound("pickup")?);
    let root = PivotBuilder::new(node(name).with_script(usable).with_script(pickup)).build_node();
    shop.save(&format!("prefabs/{}.rgs", name.to_lowercase().replace(' ', "_")), prefab(root).0)
}

fn triggers(shop: &Workshop) -> Result {
    let sensor = |name, model: &str, size| {
        let mut piece = Piece::new(shop, name, &format!("scenery/{model}"))?;
        piece.collider([0.0; 3], size, true);
        Result::Ok(piece)
    };
    let mut pad = RigPad::default();
    (*pad.rig, pad.sound) = (Some(shop.load("prefabs/explorer.rgs")?), shop.sound("teleport")?);
    sensor("Rig pad", "pad", [0.9, 0.6, 0.9])?.save_with(shop, "rig_pad", pad)?;
    sensor("Finish", "gate", [4.0, 4.0, 1.0])?.save_with(shop, "finish", Goal::default())?;
    sensor("Spikes", "spikes", [1.6, 0.35, 1.6])?.save_with(shop, "spikes", KillVolume::default())?;

    let mut flag = sensor("Checkpoint", "flag", [5.0, 8.0, 5.0])?;
    flag.scene.graph[flag.model].local_transform_mut().set_position(Vector3::new(1.2, 0.0, 1.2));
    let mut checkpoint = Checkpoint::default();
    (*checkpoint.notice, checkpoint.sound) = ("Checkpoint".to_owned(), shop.sound("checkpoint")?);
    flag.save_with(shop, "checkpoint", checkpoint)
}

fn target(shop: &Workshop) -> Result {
    let mut piece = Piece::new(shop, "Target", "target")?;
    piece.scene.graph[piece.model].local_transform_mut().set_position(Vector3::y() * 1.6);
    piece.collider([0.0, 1.22, 0.0], [0.76, 0.76, 0.06], false);
    let post = shop.instantiate(&mut piece.scene, "models/scenery/fence.glb", piece.root)?;
    piece.scene.graph[post].local_transform_mut().set_scale(Vector3::new(0.12, 1.25, 0.6));
    let mut stats = Stats::default();
    (*stats.health, *stats.max_health) = (1.0, 1.0);
    piece.save_with(shop, "target", stats)
}

/// The middle of a box's base, and its size.
type Block = ([f32; 3], [f32; 3]);

fn scenery(shop: &Workshop) -> Result {
    let house: &[_] = &[([0.0, -0.3, 0.0], [6.0, 3.6, 5.0]), ([0.0, 3.3, 0.0], [6.0, 1.2, 2.6])];
    let steps: Vec<Block> =
        (0..12).map(|step| ([0.0, 0.0, 0.15 + 0.3 * step as f32], [3.0, 0.2 * (step + 1) as f32, 0.3])).collect();
    let posts =
        |height| [[-1.8, -1.8], [-1.8, 1.8], [1.8, -1.8], [1.8, 1.8]].map(|[x, z]| ([x, 0.0, z], [0.3, height, 0.3]));
    let platform = [&posts(2.2)[..], &[([0.0, 2.15, 0.0], [4.0, 0.25, 4.0])]].concat();
    let rails = [
        ([0.0, 4.8, 1.9], [4.0, 1.0, 0.15]),
        ([-1.9, 4.8, 0.0], [0.15, 1.0, 4.0]),
        ([1.9, 4.8, 0.0], [0.15, 1.0, 4.0]),
    ];
    let tower =
        [&posts(7.5)[..], &rails, &[([0.0, 4.55, 0.0], [4.0, 0.25, 4.0]), ([0.0, 7.5, 0.0], [4.4, 0.8, 4.4])]].concat();
    let boxes: [(&str, &[Block]); 16] = [
        ("palisade", &[([0.0; 3], [4.0, 3.4, 0.5])]),
        ("gatehouse", &[([-2.85, 0.0, 0.0], [1.6, 6.0, 1.6]), ([2.85, 0.0, 0.0], [1.6, 6.0, 1.6])]),
        ("watchtower", &tower),
        ("scaffold", &platform),
        ("wooden_stairs", &steps),
        ("sandbags", &[([0.0; 3], [3.0, 1.1, 0.6])]),
        ("crates", &[([0.0; 3], [2.0; 3])]),
        ("cart", &[([0.0; 3], [1.8, 1.4, 3.0])]),
        ("tent", &[([0.0; 3], [3.6, 1.2, 4.0]), ([0.0, 1.2, 0.0], [1.4, 1.0, 4.0])]),
        ("statue", &[([0.0; 3], [2.7, 4.0, 2.4])]),
        (
            "arch",
            &[
                ([-2.5, 0.0, 0.0], [1.0, 6.5, 1.0]),
                ([2.5, 0.0, 0.0], [1.0, 6.5, 1.0]),
                ([0.0, 5.0, 0.0], [4.0, 1.5, 1.0]),
            ],
        ),
        ("house", house),
        ("barn", house),
        ("fence", &[([0.0, -0.3, 0.0], [3.0, 1.3, 0.15])]),
        ("log", &[([0.0; 3], [3.0, 0.6, 0.6])]),
        (
            "cave_mouth",
            &[
                ([-3.9, 0.0, 0.0], [4.0, 5.0, 5.6]),
                ([3.9, 0.0, 0.0], [4.0, 5.0, 5.6]),
                ([0.0, 3.6, 0.0], [7.0, 3.0, 5.6]),
                ([0.0, 0.0, -2.4], [4.0, 4.0, 0.8]),
            ],
        ),
    ];
    for (name, boxes) in boxes {
        let mut piece = Piece::new(shop, name, &format!("scenery/{name}"))?;
        for &(foot, size) in boxes {
            piece.collider(foot, size, false);
        }
        shop.save(&format!("prefabs/scenery/{name}.rgs"), piece.scene)?;
    }
    let pillars = [
        ("pine", 0.3, 6.0),
        ("oak", 0.4, 4.0),
        ("cactus", 0.3, 3.0),
        ("rock", 0.9, 1.2),
        ("mesa", 2.6, 9.0),
        ("well", 1.0, 1.0),
        ("windmill", 2.0, 8.0),
        ("stalagmite", 0.45, 2.2),
        ("lamp_post", 0.12, 3.0),
        ("column", 0.5, 6.0),
        ("broken_column", 0.5, 2.0),
    ];
    for (name, radius, height) in pillars {
        let mut piece = Piece::new(shop, name, &format!("scenery/{name}"))?;
        ColliderBuilder::new(node_at("Collider", [0.0, height / 2.0 - 0.25, 0.0]))
            .with_shape(ColliderShape::cylinder(height / 2.0 + 0.25, radius))
            .build(&mut piece.scene.graph);
        shop.save(&format!("prefabs/scenery/{name}.rgs"), piece.scene)?;
    }
    Ok(())
}

fn menu(shop: &Workshop) -> Result {
    let levels = [
        ("Playground", "Ramps, lifts and five rigs"),
        ("Range", "First person: targets against the clock"),
        ("Holdout", "Shooter: waves of zombies"),
        ("Valley", "Adventurer: jetpack, blades and a dark cave"),
        ("Run", "Side-scroller: jump, slide and roll"),
        ("Ruins", "Climber: edges, ladders, water and a small planet"),
        ("Keep", "Shooter: a key, a crate, a lever and an ambush"),
        ("Arena", "Shooter: free for all, with soldiers or friends"),
        ("Arena teams", "Shooter: blue against red"),
    ];
    shop.save("prefabs/menu.rgs", menu_of(shop, &levels)?)
}

/// Each level is a name and a description.
pub fn menu_of(shop: &Workshop, levels: &[(&str, &str)]) -> Result<Scene> {
    let (mut scene, root) = prefab(PivotBuilder::new(node("Menu")).build_node());
    let mut menu = PauseMenu::default();
    *menu.layout = Some(shop.load("ui/menu.ui")?);
    for &(name, description) in levels {
        menu.levels.push(with(|level: &mut Level| {
            (level.name, level.description) = (name.to_owned(), description.to_owned());
            level.scene = format!("data/scenes/{}.rgs", name.to_lowercase().replace(' ', "_"));
            Ok(())
        })?);
    }
    let mut overlay = DebugOverlay::default();
    *overlay.layout = Some(shop.load("ui/debug.ui")?);
    scene.graph[root].add_script(menu);
    scene.graph[root].add_script(overlay);
    scene.graph[root].add_script(LocalPlayers::default());
    Ok(scene)
}

pub fn save(shop: &Workshop) -> Result {
    pickup(shop, "Ammunition", |pickup| *pickup.magazines = 3)?;
    pickup(shop, "Health", |pickup| *pickup.health = 50.0)?;
    pickup(shop, "Battery", |pickup| *pickup.battery = 1.0)?;
    pickup(shop, "Headlight", |pickup| *pickup.headlight = true)?;
    weapon_pickup(shop, "Weapon pickup", "rocket_launcher", "Take the weapon")?;
    weapon_pickup(shop, "Grenade pickup", "grenade", "Take grenades")?;
    [triggers, target, scenery, menu].into_iter().try_for_each(|save| save(shop))
}
