use crate::{
    character::{seat_player, Place, PlayerController},
    input::Seats,
    language::Phrase,
    prelude::*,
    restore_inherited_settings,
    save::Saves,
    world::{player_in, SceneChange},
};
use fyrox::resource::model::{ModelResource, ModelResourceExtension};

/// Lets more players join on a split screen, by Start on a gamepad. Put one on any node.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4220")]
#[visit(optional)]
#[non_exhaustive]
pub struct LocalPlayers {
    /// How many can play at once, the first included.
    #[reflect(min_value = 1.0, max_value = 4.0, step = 1.0)]
    pub most_players: Setting<u32>,
    /// The prefab that those who join play as. With none, it is the first player's.
    pub rig: Setting<Option<ModelResource>>,
}

impl Default for LocalPlayers {
    fn default() -> Self {
        Self { most_players: 4.into(), rig: None.into() }
    }
}

impl LocalPlayers {
    fn bring_in(&self, tick: &mut Tick, seat: usize, host: Handle<Node>) -> Option<()> {
        let prefab =
            self.rig.clone_inner().or_else(|| tick.scene.graph[host].resource()).filter(ModelResource::is_ok)?;
        let (root, graph) = (prefab.instantiate(tick.scene), &mut tick.scene.graph);
        restore_inherited_settings(graph, root);
        let Some(player) = player_in(graph, root) else {
            graph.remove_node(root);
            return None;
        };
        *graph.script_mut::<PlayerController>(player)?.seat = seat as u32 + 1;
        graph[player].set_name(format!("Player {}", seat + 1));
        Place::of(graph, host).put(graph, player);
        seat_player(graph, tick.store, player);
        tick.show_notice(Phrase::new("notice-joined").with_number("player", seat as u32 + 1));
        Some(())
    }
}

impl Staged for LocalPlayers {
    const STAGE: Stage = Stage::World;

    fn tick(&mut self, tick: &mut Tick) {
        let (host, is_leaving) = (tick.local_players().next(), tick.store.get().is_some_and(SceneChange::is_loading));
        let present = tick.local_players().count();
        let is_recorded = tick.store.get().is_some_and(|saves: &Saves| saves.is_recorded);
        let (graph, seats) = (&tick.scene.graph, tick.store.get_mut::<Seats>());
        seats.room = if is_recorded { present } else { *self.most_players as usize };
        let waiting =
            seats.taken().find(|(index, seat)| (1..seats.room).contains(index) && !graph.is_valid_handle(seat.player));
        if let Some((seat, host)) = waiting.map(|(seat, _)| seat).zip(host).filter(|_| !is_leaving) {
            if self.bring_in(tick, seat, host).is_none() {
                tick.vacate_seat(seat);
                tick.complain(
                    "LocalPlayers.rig",
                    "there is nobody to play as; assign a prefab with a PlayerController",
                );
            }
        }
    }
}

staged_script!(LocalPlayers);
