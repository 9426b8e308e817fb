use super::{inventory::Inventory, triggers::able_players};
use crate::{
    character::{CharacterBody, PlayerController, PlayerMovement},
    combat::{Gun, Stats},
    prelude::*,
    support::nodes::yaw_rotation,
};

/// Gives something to a player that touches a sensor at or under this node. One that the player
/// has no use for is left lying; one that gives nothing is always taken.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4183")]
#[visit(optional)]
pub struct Pickup {
    /// The number of full magazines added to the reserve of each gun carried.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 1.0)]
    pub magazines: Setting<u32>,
    /// Hit points restored.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 5.0)]
    pub health: Setting<f32>,
    /// Charge added to the jetpack, as a share of a full battery.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub battery: Setting<f32>,
    /// Whether it gives the headlight.
    pub headlight: Setting<bool>,
    /// The name of an item that it gives, such as a door's key. Optional.
    pub item: Setting<String>,
    /// Shown on the HUD when it is taken. Empty shows the item's name.
    pub notice: Setting<String>,
    /// How long it takes to come back, in seconds. 0 is never.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 1.0)]
    pub return_time: Setting<f32>,
    /// A child that turns on the spot. Optional.
    pub model: Setting<Handle<Node>>,
    /// How fast the model turns, in degrees a second.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 10.0)]
    pub spin: Setting<f32>,
    /// Played when it is taken.
    pub sound: SoundSetting,
    #[reflect(hidden)]
    gone_for: Option<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    yaw: f32,
}

state!(Pickup { gone_for: Option<f32> });

impl Default for Pickup {
    fn default() -> Self {
        Self {
            magazines: 0.into(),
            health: 0.0.into(),
            battery: 0.0.into(),
            headlight: false.into(),
            item: Default::default(),
            notice: Default::default(),
            return_time: 0.0.into(),
            model: Default::default(),
            spin: 90.0.into(),
            sound: None.into(),
            gone_for: None,
            yaw: 0.0,
        }
    }
}

/// Returns whether there was room for any of it.
fn top_up(level: &mut f32, amount: f32, max: f32) -> bool {
    let before = *level;
    *level = (before + amount).min(max).max(before);
    *level > before
}

impl Pickup {
    fn draw(&mut self, frame: &mut Frame) {
        if let Ok(model) = frame.graph.try_get_node_mut(*self.model) {
            model.local_transform_mut().set_rotation(yaw_rotation(self.yaw + *self.spin * frame.dt * frame.blend));
            frame.refresh(*self.model);
        }
    }

    /// Returns whether the player had a use for any of it.
    fn give(&self, graph: &mut Graph, player: Handle<Node>) -> bool {
        // One that gives nothing is a collectable, and always of use.
        let mut taken = *self.magazines == 0 && *self.health == 0.0 && *self.battery == 0.0 && !*self.headlight;
        if !self.item.trim().is_empty() {
            Inventory::of(&mut graph[player]).add(&self.item, 1);
            taken = true;
        }
        if *self.magazines > 0 {
            for node in graph.traverse_handle_iter(player).collect::<Vec<_>>() {
                if let Some(gun) = graph.script_mut::<Gun>(node) {
                    gun.add_rounds(self.magazines.saturating_mul(*gun.magazine_size));
                    taken = true;
                }
            }
        }
        if let Some(stats) = graph.script_mut::<Stats>(player) {
            taken |= top_up(&mut stats.health, *self.health, *stats.max_health);
        }
        if let Some(movement) = graph.script_mut::<PlayerMovement>(player).filter(|it| *it.jetpack.enabled) {
            taken |= top_up(&mut movement.jetpack.battery, *self.battery, 1.0);
        }
        if let Some(controller) = graph.script_mut::<PlayerController>(player) {
            if *self.headlight && controller.headlight.is_some() {
                taken |= !std::mem::replace(&mut *controller.owns_headlight, true);
            }
        }
        taken
    }
}

impl Staged for Pickup {
    const STAGE: Stage = Stage::World;

    fn tick(&mut self, tick: &mut Tick) {
        let waits = |time: &f32| *self.return_time == 0.0 || *time < *self.return_time;
        if let Some(time) = self.gone_for {
            self.gone_for = Some(time + tick.dt).filter(waits);
            return tick.scene.graph.show(tick.node, self.gone_for.is_none());
        }
        let graph = &tick.scene.graph;
        let touches = |player: &Handle<Node>| {
            let triggers = graph.script::<CharacterBody>(*player).map_or(&[][..], CharacterBody::triggers);
            triggers.iter().any(|trigger| graph.is_within(*trigger, tick.node))
        };
        let takers: Vec<_> =
            able_players(tick).map(|(_, player)| player).filter(touches).chain(tick.set_off_by()).collect();
        if let Some(player) = takers.into_iter().find(|player| self.give(&mut tick.scene.graph, *player)) {
            self.gone_for = Some(0.0);
            tick.scene.graph.show(tick.node, false);
            tick.show_notice_to(player, if self.notice.is_empty() { self.item.trim() } else { self.notice.as_str() });
            tick.announce(Event::Pickup { character: player, pickup: tick.node });
            tick.play_sound(&self.sound, tick.scene.graph.world_position(tick.node), 1.0);
        }
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_in_stage(ctx, Stage::Animation, |it: &mut Self, tick| it.yaw = (it.yaw + *it.spin * tick.dt) % 360.0);
        run_before_drawing(ctx, Self::draw);
    }
}

staged_script!(Pickup);
