//! The seven rigs: one set of scripts with different settings and children.

use crate::{
    fencing,
    workshop::{find, node, node_at, prefab, with, Workshop},
    Result,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        camera::{CameraBuilder, Exposure},
        collider::{ColliderBuilder, ColliderShape},
        light::{spot::SpotLightBuilder, BaseLightBuilder},
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        sound::listener::ListenerBuilder,
        Scene,
    },
};
use surefoot::{
    animation::CharacterAnimator,
    character::{CharacterBody, Facing, PlayerController, PlayerMovement, SpeedProfile, Stamina},
    combat::{Gun, GunController, Loadout, LockOn, MeleeController, Respawn, Stats},
    hud::{Crosshair, CrosshairStyle, Hud},
    sound::{Footsteps, Surface},
    CameraRig,
};

/// First-person guns are shrunk toward the eye, where they look the same but reach no wall.
const HANDS_SCALE: f32 = 0.14;

struct Rig<'a> {
    shop: &'a Workshop,
    scene: Scene,
    root: Handle<Node>,
    movement: PlayerMovement,
    controller: PlayerController,
    camera: CameraRig,
    weapons: Vec<Handle<Node>>,
    crosshair: Option<CrosshairStyle>,
    fences: bool,
}

pub fn surface(shop: &Workshop, name: &str) -> Result<Surface> {
    with(|surface: &mut Surface| {
        *surface.name = name.to_owned();
        *surface.footsteps = shop.takes(&format!("step_{name}"), 4)?;
        Ok(())
    })
}

/// A prefab whose root is a body with its script, its capsule and an empty visual.
pub fn character(name: &str) -> (Scene, Handle<Node>) {
    let body =
        RigidBodyBuilder::new(node(name)).with_body_type(RigidBodyType::KinematicPositionBased).with_can_sleep(false);
    let (mut scene, root) = prefab(body.build_node());
    let capsule = ColliderShape::capsule(Vector3::y() * 0.35, Vector3::y() * 1.45, 0.35);
    let mut body = CharacterBody::default();
    *body.collider = ColliderBuilder::new(node("Capsule")).with_shape(capsule).build(&mut scene.graph).to_base();
    *body.visual = PivotBuilder::new(node("Visual")).build(&mut scene.graph).to_base();
    scene.graph[root].add_script(body);
    (scene, root)
}

impl<'a> Rig<'a> {
    fn new(shop: &'a Workshop, speeds: [f32; 3], jump_speed: f32, gravity: f32, near_plane: f32) -> Result<Self> {
        let (mut scene, root) = character("Player");
        let listener = ListenerBuilder::new(node("Listener")).build(&mut scene.graph);
        let camera = CameraBuilder::new(node_at("Camera", [0.0, 1.65, 0.0]).with_child(listener))
            .with_z_near(near_plane)
            .with_z_far(400.0)
            .with_exposure(Exposure::Manual(1.0))
            .build(&mut scene.graph);
        let visual = find(&scene, root, "Visual")?;
        shop.instantiate(&mut scene, "prefabs/mannequin.rgs", visual)?;

        let movement = with(|movement: &mut PlayerMovement| {
            [*movement.walk_speed, *movement.run_speed, *movement.crouch_speed] = speeds;
            (*movement.jump_speed, *movement.gravity) = (jump_speed, gravity);
            (movement.jump_sound, movement.slide.sound, movement.roll.sound) =
                (shop.sound("jump")?, shop.sound("slide")?, shop.sound("roll")?);
            Ok(())
        })?;
        let mut rig = CameraRig::default();
        *rig.camera = camera.to_base();
        Ok(Self {
            shop,
            scene,
            root,
            movement,
            controller: with(|it: &mut PlayerController| shop.sound("lift_up").map(|sound| it.carrying.sound = sound))?,
            camera: rig,
            weapons: Vec::new(),
            crosshair: None,
            fences: false,
        })
    }

    fn attach(&mut self, name: &str, to: &str) -> Result<Handle<Node>> {
        let parent = find(&self.scene, self.root, to)?;
        self.shop.instantiate(&mut self.scene, &format!("prefabs/{name}.rgs"), parent)
    }

    fn arm(&mut self, names: &[&str], hand: &str) -> Result {
        for name in names {
            let weapon = self.attach(name, hand)?;
            self.scene.graph[weapon].set_visibility(self.weapons.is_empty());
            self.weapons.push(weapon);
        }
        Ok(())
    }

    fn save(mut self, name: &str) -> Result {
        let (shop, root) = (self.shop, self.root);
        let layout = shop.load("ui/hud.ui")?;
        let mut animator = CharacterAnimator::default();
        *animator.machine = find(&self.scene, root, "StateMachine")?;
        let mut footsteps = Footsteps::default();
        (footsteps.default_surface, footsteps.land_sound) = (surface(shop, "concrete")?, shop.sound("land")?);
        let mut hud = Hud::default();
        (*hud.layout, hud.hit_marker_sound) = (Some(layout.clone()), shop.sound("hit_marker")?);
        hud.kill_marker_sound = shop.sound("kill_marker")?;
        let mut stats = Stats::default();
        (*stats.team, stats.hurt_sound) = (1, shop.sound("hurt")?);
        let has_blade = self.weapons.iter().any(|weapon| !self.scene.graph[*weapon].has_script::<Gun>());
        let arms = find(&self.scene, root, "Hands").ok().map(|_| shop.load("models/arms.glb")).transpose()?;

        let player = &mut self.scene.graph[root];
        player.add_script(self.movement);
        player.add_script(self.controller);
        player.add_script(self.camera);
        player.add_script(animator);
        player.add_script(footsteps);
        player.add_script(hud);
        player.add_script(stats);
        player.add_script(Respawn::default());
        if !self.weapons.is_empty() {
            let (mut loadout, slot) =
                (Loadout::default(), |index: usize| self.weapons.get(index).copied().unwrap_or_default());
            *loadout.slots = (0..3).map(slot).collect();
            *loadout.hands = arms;
            player.add_script(loadout);
        }
        if has_blade {
            player.add_script(MeleeController::default());
        }
        if self.fences {
            player.add_script(fencing::guard(shop)?);
            player.add_script(Stamina::default());
            player.add_script(LockOn::default());
        }
        if let Some(style) = self.crosshair {
            let (mut guns, mut crosshair) = (GunController::default(), Crosshair::default());
            (*guns.view_kick, *crosshair.style, *crosshair.layout) =
                (style == CrosshairStyle::Projected, style, Some(layout));
            player.add_script(guns);
            player.add_script(crosshair);
        }
        shop.save(&format!("prefabs/{name}.rgs"), self.scene)
    }
}

fn shooter(shop: &Workshop) -> Result {
    let mut rig = Rig::new(shop, [6.0, 8.0, 2.5], 8.0, 20.0, 0.05)?;
    (*rig.controller.min_pitch, *rig.controller.max_pitch) = (-60.0, 70.0);
    (*rig.camera.pivot_height, *rig.camera.distance, *rig.camera.shoulder_offset, *rig.camera.field_of_view) =
        (1.6, 2.7, 0.6, 60.0);
    rig.arm(&["rifle", "shotgun", "sword"], "RightHandSocket")?;
    rig.crosshair = Some(CrosshairStyle::Projected);
    rig.save("shooter")
}

fn explorer(shop: &Workshop) -> Result {
    let mut rig = Rig::new(shop, [2.0, 5.335, 1.2], 6.0, 15.0, 0.05)?;
    (*rig.movement.speed_profile, *rig.movement.facing, *rig.movement.turn_smooth_time) =
        (SpeedProfile::Rate, Facing::TowardMovement, 0.12);
    (*rig.controller.min_pitch, *rig.controller.max_pitch) = (-70.0, 30.0);
    (*rig.camera.pivot_height, *rig.camera.distance, *rig.camera.field_of_view) = (1.4, 4.0, 50.0);
    rig.save("explorer")
}

fn adventurer(shop: &Workshop) -> Result {
    let mut rig = Rig::new(shop, [5.0, 8.0, 2.5], 10.0, 10.0, 0.05)?;
    (*rig.controller.min_pitch, *rig.controller.max_pitch) = (-15.0, 15.0);
    (*rig.camera.pivot_height, *rig.camera.distance, *rig.camera.tilt, *rig.camera.field_of_view) =
        (1.6, 4.5, -18.0, 60.0);
    rig.arm(&["sword", "axe", "hammer"], "RightHandSocket")?;
    let jetpack = rig.attach("jetpack", "BackSocket")?;
    (*rig.movement.facing, *rig.movement.jetpack.enabled) = (Facing::View, true);
    *rig.movement.jetpack.booster = find(&rig.scene, jetpack, "Booster")?;

    // A spot light shines along its own -Y.
    let lamp = BaseLightBuilder::new(node_at("Headlight", [0.0, 1.75, 0.25]).with_visibility(false))
        .with_scatter_enabled(false)
        .with_intensity(3.0);
    let lamp = SpotLightBuilder::new(lamp)
        .with_distance(25.0)
        .with_hotspot_cone_angle(0.7)
        .with_falloff_angle_delta(0.3)
        .build(&mut rig.scene.graph);
    let forward = fyrox::core::algebra::UnitQuaternion::from_axis_angle(&Vector3::x_axis(), -80f32.to_radians());
    rig.scene.graph[lamp].local_transform_mut().set_rotation(forward);
    rig.scene.graph.link_nodes(lamp, find(&rig.scene, rig.root, "Visual")?);
    *rig.controller.headlight = lamp.to_base();
    rig.save("adventurer")
}

fn first_person(shop: &Workshop) -> Result {
    let mut rig = Rig::new(shop, [4.0, 7.0, 2.0], 6.0, 18.0, 0.01)?;
    *rig.movement.facing = Facing::View;
    let hands = PivotBuilder::new(node("Hands")).build(&mut rig.scene.graph);
    rig.scene.graph[hands].local_transform_mut().set_scale(Vector3::repeat(HANDS_SCALE));
    rig.scene.graph.link_nodes(hands, *rig.camera.camera);
    rig.arm(&["rifle", "pistol", "shotgun"], "Hands")?;
    for &weapon in &rig.weapons {
        let arms = shop.instantiate(&mut rig.scene, "models/arms.glb", weapon)?;
        let left_arm = find(&rig.scene, arms, "LeftArm")?;
        let graph = &mut rig.scene.graph;
        let gun = graph.try_get_script_of::<Gun>(weapon)?.clone();
        let grip = **graph[*gun.off_hand].local_transform().position();
        graph[left_arm].local_transform_mut().set_position(grip);
        graph[weapon].local_transform_mut().set_position(*gun.hip_position);
        for part in graph.traverse_handle_iter(weapon).collect::<Vec<_>>() {
            graph[part].set_cast_shadows(false);
        }
    }
    // The body is not seen from inside it, but its gait still times the footsteps.
    let visual = find(&rig.scene, rig.root, "Visual")?;
    rig.scene.graph[visual].set_visibility(false);
    rig.crosshair = Some(CrosshairStyle::Classic);
    rig.save("first_person")
}

fn side_scroller(shop: &Workshop) -> Result {
    let mut rig = Rig::new(shop, [2.0, 7.0, 2.0], 9.0, 25.0, 0.05)?;
    let movement = &mut rig.movement;
    (*movement.speed_profile, *movement.facing, *movement.air_jumps) = (SpeedProfile::Ramp, Facing::SideView, 1);
    (*movement.slide.enabled, *movement.roll.enabled, *rig.controller.free_look) = (true, true, false);
    (*rig.camera.pivot_height, *rig.camera.distance, *rig.camera.tilt, *rig.camera.field_of_view) =
        (1.5, 9.0, -6.0, 42.0);
    rig.arm(&["sword"], "RightHandSocket")?;
    rig.save("side_scroller")
}

fn climber(shop: &Workshop) -> Result {
    let mut rig = Rig::new(shop, [4.0, 7.0, 2.0], 8.0, 20.0, 0.05)?;
    let movement = &mut rig.movement;
    (*movement.facing, *movement.turn_smooth_time) = (Facing::TowardMovement, 0.12);
    [*movement.mantle.enabled, *movement.hang.enabled, *movement.wall_jump.enabled] = [true; 3];
    (movement.mantle.sound, movement.hang.sound, movement.wall_jump.sound) =
        (shop.sound("grab")?, shop.sound("grab")?, shop.sound("jump")?);
    (*rig.controller.min_pitch, *rig.controller.max_pitch) = (-75.0, 60.0);
    (*rig.camera.pivot_height, *rig.camera.distance, *rig.camera.field_of_view) = (1.6, 4.2, 58.0);
    rig.save("climber")
}

fn duelist(shop: &Workshop) -> Result {
    let mut rig = Rig::new(shop, [4.0, 7.0, 2.0], 7.0, 20.0, 0.05)?;
    (*rig.movement.facing, *rig.movement.turn_smooth_time, *rig.movement.roll.enabled) =
        (Facing::TowardMovement, 0.08, true);
    (*rig.controller.min_pitch, *rig.controller.max_pitch, *rig.controller.toggle_aim) = (-70.0, 50.0, false);
    (*rig.camera.pivot_height, *rig.camera.distance, *rig.camera.field_of_view) = (1.6, 4.2, 55.0);
    rig.arm(&["longsword"], "RightHandSocket")?;
    rig.fences = true;
    rig.save("duelist")
}

pub fn save(shop: &Workshop) -> Result {
    [shooter, explorer, adventurer, first_person, side_scroller, climber, duelist]
        .into_iter()
        .try_for_each(|rig| rig(shop))
}
