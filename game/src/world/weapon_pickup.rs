use super::usable::Usable;
use crate::{
    character::{Anchor, CharacterBody, PlayerMovement},
    collision::Collision,
    combat::{hand_over, make_weapon, release, Gun, Loadout},
    input::Action,
    prelude::*,
    support::nodes::yaw_rotation,
};
use fyrox::{
    resource::model::ModelResource,
    scene::{base::BaseBuilder, pivot::PivotBuilder},
};

/// In metres: how far ahead a weapon is dropped, and how high over the ground it turns.
const THROWN: f32 = 1.0;
const HOVER: f32 = 0.6;
/// In degrees a second.
const SPIN: f32 = 90.0;

/// A weapon that lies in the level. The `Usable` beside it, or a sensor under it, gives it to the player.
/// A player who has one of the same name takes only its rounds.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4212")]
#[visit(optional)]
pub struct WeaponPickup {
    /// A prefab with a `Gun` or `MeleeWeapon` on its root. A copy of it is shown here.
    pub prefab: Setting<Option<ModelResource>>,
    /// Played when it is taken.
    pub sound: SoundSetting,
    #[reflect(hidden)]
    weapon: Saved<Handle<Node>>,
    /// Keeps a dropped weapon over the floor that it was dropped on, which may move.
    #[reflect(hidden)]
    anchor: Saved<Option<Anchor>>,
    /// How far that took it in the last tick.
    #[visit(skip)]
    #[reflect(hidden)]
    carried: Vec3,
    #[visit(skip)]
    #[reflect(hidden)]
    yaw: f32,
}

state!(WeaponPickup { weapon: Handle<Node>, anchor: Option<Anchor> });

impl Tick<'_> {
    /// Leaves one of a character's weapons on the ground before it, with its rounds, and returns its `WeaponPickup`'s node.
    pub fn drop_weapon(&mut self, character: Handle<Node>, weapon: Handle<Node>) -> Option<Handle<Node>> {
        if !self.has_authority() {
            return None;
        }
        let graph = &self.scene.graph;
        let ride = self.store.get_mut::<Collision>().pending_ride(character);
        let (rotation, place) = (graph.world_rotation(character), graph.world_position(character) + ride);
        let from = graph.script(character).map_or(place, |body: &CharacterBody| body.middle() + ride);
        let up = rotation * Vec3::y();
        release(&mut self.scene.graph, character, weapon)?;
        let own = std::mem::replace(&mut self.node, character);
        let ahead = Some(from + rotation * Vec3::z() * THROWN)
            .filter(|ahead| self.cast_ray(from, *ahead).is_none())
            .unwrap_or(from);
        // Over the edge of a pit, it stays at the feet.
        let floor = self.floor_under(ahead, up).or_else(|| self.floor_under(from, up));
        let place = floor.map_or(place, |floor| floor.place()) + up * HOVER;
        self.node = own;

        let (graph, mut pickup, mut usable) = (&mut self.scene.graph, WeaponPickup::default(), Usable::default());
        (*pickup.weapon, *usable.prompt) = (weapon, format!("Take {}", graph[weapon].name()));
        *pickup.anchor = floor;
        let node =
            PivotBuilder::new(BaseBuilder::new().with_name("Dropped weapon").with_script(usable).with_script(pickup))
                .build(graph)
                .to_base();
        graph.link_nodes(weapon, node);
        graph.place(node, place, rotation);
        graph[weapon].local_transform_mut().set_position(Vec3::zeros());
        graph.show(weapon, true);
        Some(node)
    }
}

/// Drops a player's weapon when it asks to.
#[derive(Default)]
pub(crate) struct Dropping;

impl SceneState for Dropping {
    const SYSTEMS: &'static [System] = &[(Stage::Loadout, |tick| {
        let graph = &tick.scene.graph;
        let asks = |player: &Handle<Node>| {
            graph.script(*player).is_some_and(|it: &PlayerMovement| it.pressed().has(Action::DropWeapon))
        };
        let held =
            tick.players().filter(asks).filter_map(|player| Some((player, graph.script(player).map(Loadout::weapon)?)));
        for (player, weapon) in held.collect::<Vec<_>>() {
            tick.drop_weapon(player, weapon);
        }
    })];
}

/// Along the pickup's own up, as its floor may be a barrel that rolls over.
fn hover(graph: &Graph, pickup: Handle<Node>, floor: &Anchor) -> Vec3 {
    floor.place() + graph.world_rotation(pickup) * Vec3::y() * HOVER
}

impl WeaponPickup {
    fn give(&self, tick: &mut Tick, player: Handle<Node>) {
        let (graph, weapon) = (&mut tick.scene.graph, *self.weapon);
        let loadout = graph.script::<Loadout>(player);
        let held: Vec<_> = loadout.iter().flat_map(|it| it.slots()).filter(|it| graph.is_valid_handle(*it)).collect();
        let surplus = loadout.filter(|it| *it.capacity > 0 && held.len() >= *it.capacity as usize).map(Loadout::weapon);
        let rounds = graph.script(weapon).map_or(0, |gun: &Gun| gun.magazine.saturating_add(*gun.reserve));
        match held.iter().find(|held| graph[**held].name() == graph[weapon].name()) {
            Some(&twin) => {
                if let Some(gun) = graph.script_mut::<Gun>(twin) {
                    gun.add_rounds(rounds);
                }
            }
            None => {
                if let Some(surplus) = surplus {
                    tick.drop_weapon(player, surplus);
                }
                hand_over(tick.scene, player, weapon);
            }
        }
    }

    fn ride(&mut self, tick: &mut Tick) {
        let Some(anchor) = self.anchor.as_mut() else { return };
        let before = anchor.place();
        self.carried = anchor.follow(&tick.scene.graph, tick.dt).unwrap_or_default() * tick.dt;
        if anchor.place() != before {
            let place = hover(&tick.scene.graph, tick.node, anchor);
            tick.scene.graph.move_to(tick.node, place);
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        if let Some(anchor) = self.anchor.filter(|_| self.carried != Vec3::zeros()) {
            let place = hover(frame.graph, frame.node, &anchor);
            frame.graph.move_to(frame.node, place - self.carried * (1.0 - frame.blend));
            frame.refresh(frame.node);
        }
        if let Some(weapon) = frame.graph.try_get_node_mut(*self.weapon).ok().filter(|it| it.parent() == frame.node) {
            weapon.local_transform_mut().set_rotation(yaw_rotation(self.yaw + SPIN * frame.dt * frame.blend));
            frame.refresh(*self.weapon);
        }
    }
}

impl Staged for WeaponPickup {
    const STAGE: Stage = Stage::World;

    fn tick(&mut self, tick: &mut Tick) {
        if !tick.scene.graph.is_valid_handle(*self.weapon) {
            let Some(weapon) = self.prefab.as_ref().and_then(|prefab| make_weapon(tick.scene, prefab)) else {
                return tick.complain(
                    "WeaponPickup.prefab",
                    "there is nothing to take; assign a prefab with a Gun or MeleeWeapon on its root",
                );
            };
            tick.scene.graph.link_nodes(weapon, tick.node);
            *self.weapon = weapon;
        }
        let Some(player) = tick.set_off_by().first().copied() else { return };
        tick.show_notice_to(player, tick.scene.graph[*self.weapon].name_owned());
        tick.play_sound(&self.sound, tick.scene.graph.world_position(tick.node), 1.0);
        tick.announce(Event::Pickup { character: player, pickup: tick.node });
        self.give(tick, player);
        tick.scene.graph.remove_node(tick.node);
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        if self.anchor.is_some() {
            run_in_stage(ctx, Stage::Control, Self::ride);
        }
        run_in_stage(ctx, Stage::Animation, |it: &mut Self, tick| it.yaw = (it.yaw + SPIN * tick.dt) % 360.0);
        run_before_drawing(ctx, Self::draw);
    }
}

staged_script!(WeaponPickup);
