//! The prefabs that a level is wired from: a door, switches, a key, a crate, a sign and someone to talk to.

use crate::{
    furniture::Piece,
    machine,
    rigs::character,
    workshop::{find, fixed_body, node, prefab, with, Workshop},
    Result,
};
use fyrox::{
    core::algebra::{Matrix4, Vector3},
    scene::{
        collider::{ColliderBuilder, ColliderShape, ConvexPolyhedronShape, GeometrySource},
        mesh::{
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            MeshBuilder,
        },
        pivot::PivotBuilder,
        rigidbody::RigidBodyType,
    },
};
use surefoot::{
    animation::CharacterAnimator,
    character::PlayerMovement,
    hud::Sign,
    world::{CameraShot, Conversation, Door, Line, Pickup, Relay, Switch, SwitchMode, Usable},
};

fn usable(prompt: &str) -> Usable {
    let mut usable = Usable::default();
    *usable.prompt = prompt.to_owned();
    usable
}

fn door(shop: &Workshop) -> Result {
    let mut piece = Piece::new(shop, "Door", "door")?;
    piece.collider([0.0; 3], [1.4, 2.4, 0.12], false);
    let mut door = Door::default();
    (*door.hinge, *door.swing, *door.visual) = (Vector3::x() * -0.7, -90.0, piece.model);
    (door.open_sound, door.close_sound) = (shop.sound("door_open")?, shop.sound("door_close")?);
    door.locked_sound = shop.sound("locked")?;
    piece.scene.graph[piece.root].as_rigid_body_mut().set_body_type(RigidBodyType::KinematicPositionBased);
    piece.scene.graph[piece.root].add_script(door);
    piece.save_with(shop, "door", usable("Open"))
}

/// One with a prompt is solid, and worked by hand.
fn switch(shop: &Workshop, name: &str, size: [f32; 3], prompt: Option<&str>, set: fn(&mut Switch)) -> Result {
    let file = name.to_lowercase();
    let (mut piece, mut switch) = (Piece::new(shop, name, &file)?, Switch::default());
    piece.collider([0.0; 3], size, prompt.is_none());
    *switch.handle = find(&piece.scene, piece.root, "Handle")?;
    (switch.sound, switch.locked_sound) = (shop.sound(&file)?, shop.sound("locked")?);
    set(&mut switch);
    piece.scene.graph[piece.root].add_script(switch);
    if let Some(prompt) = prompt {
        piece.scene.graph[piece.root].add_script(usable(prompt));
    }
    shop.save(&format!("prefabs/{file}.rgs"), piece.scene)
}

/// Its sensor is a mesh's hull, which follows any scale.
fn trigger(shop: &Workshop) -> Result {
    let mut switch = Switch::default();
    (*switch.mode, *switch.players_only) = (SwitchMode::Once, true);
    let (mut scene, _) = prefab(fixed_body(node("Trigger").with_script(switch)));
    let cube = SurfaceData::make_cube(Matrix4::new_scaling(2.0).append_translation(&Vector3::y()));
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(cube)).build();
    let mesh =
        MeshBuilder::new(node("Shape").with_visibility(false)).with_surfaces(vec![surface]).build(&mut scene.graph);
    let shape = ColliderShape::Polyhedron(ConvexPolyhedronShape { geometry_source: GeometrySource(mesh.to_base()) });
    ColliderBuilder::new(node("Sensor")).with_shape(shape).with_sensor(true).build(&mut scene.graph);
    shop.save("prefabs/trigger.rgs", scene)
}

fn key(shop: &Workshop) -> Result {
    let (mut piece, mut pickup) = (Piece::new(shop, "Key", "key")?, Pickup::default());
    piece.scene.graph[piece.model]
        .local_transform_mut()
        .set_position(Vector3::y() * 0.8)
        .set_scale(Vector3::repeat(1.3));
    piece.collider([0.0; 3], [1.1, 1.4, 1.1], true);
    (*pickup.item, *pickup.model, pickup.sound) = ("Key".to_owned(), piece.model, shop.sound("pickup")?);
    piece.save_with(shop, "key", pickup)
}

fn loose_crate(shop: &Workshop) -> Result {
    let mut piece = Piece::new(shop, "Crate", "crate")?;
    piece.scene.graph[piece.model].local_transform_mut().set_position(Vector3::y() * 0.25);
    let collider = piece.collider([0.0; 3], [0.5; 3], false);
    piece.scene.graph[collider].as_collider_mut().set_friction(0.8);
    let body = piece.scene.graph[piece.root].as_rigid_body_mut();
    body.set_body_type(RigidBodyType::Dynamic);
    body.set_mass(10.0);
    shop.save("prefabs/crate.rgs", piece.scene)
}

fn sign(shop: &Workshop) -> Result {
    let (mut piece, mut sign) = (Piece::new(shop, "Sign", "sign")?, Sign::default());
    piece.collider([0.0, 0.0, -0.02], [1.6, 1.9, 0.12], false);
    (*sign.width, *sign.height, *sign.center) = (1.6, 0.8, Vector3::new(0.0, 1.5, 0.046));
    piece.save_with(shop, "sign", sign)
}

fn guard(shop: &Workshop) -> Result {
    let (mut scene, root) = character("Guard");
    let visual = find(&scene, root, "Visual")?;
    shop.instantiate(&mut scene, "models/soldier.glb", visual)?;
    let (mut animator, mut talk) = (CharacterAnimator::default(), Conversation::default());
    *animator.machine = machine::add_for_humanoid(&mut scene, visual)?;
    talk.sound = shop.sound("talk")?;
    talk.lines.push(with(|line: &mut Line| {
        (line.speaker, line.text) = ("Guard".to_owned(), "Good day.".to_owned());
        Ok(())
    })?);
    let node = &mut scene.graph[root];
    node.add_script(talk);
    node.add_script(usable("Talk"));
    node.add_script(PlayerMovement::default());
    node.add_script(animator);
    shop.save("prefabs/guard.rgs", scene)
}

pub fn save(shop: &Workshop) -> Result {
    switch(shop, "Lever", [0.4, 0.9, 0.4], Some("Pull"), |it| *it.handle_turn = 35.0)?;
    switch(shop, "Button", [0.3, 1.1, 0.3], Some("Press"), |it| {
        (*it.mode, *it.hold_time, *it.handle_travel) = (SwitchMode::Hold, 5.0, Vector3::y() * -0.05);
    })?;
    switch(shop, "Plate", [1.2, 0.25, 1.2], None, |it| {
        (*it.mode, *it.hold_time, *it.handle_travel) = (SwitchMode::Hold, 0.25, Vector3::y() * -0.04);
    })?;
    let relay = PivotBuilder::new(node("Relay").with_script(Relay::default())).build_node();
    shop.save("prefabs/relay.rgs", prefab(relay).0)?;
    let shot = PivotBuilder::new(node("Camera shot").with_script(CameraShot::default())).build_node();
    shop.save("prefabs/camera_shot.rgs", prefab(shot).0)?;
    [door, trigger, key, loose_crate, sign, guard].into_iter().try_for_each(|save| save(shop))
}
