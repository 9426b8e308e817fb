use crate::{
    character::Place,
    combat::is_alive,
    enemy::{Senses, Zombie},
    prelude::*,
    registry::{Between, Replicated},
    support::nodes::yaw_rotation,
};
use fyrox::resource::model::{ModelResource, ModelResourceExtension};

/// Sends out copies of a prefab in waves, from each of its child nodes in turn, or else from its
/// own place. A wave is over when all of it is dead or gone. If a wire leads here, it sends only while that is on.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4186")]
#[visit(optional)]
pub struct Spawner {
    /// What to send out.
    pub prefab: Setting<Option<ModelResource>>,
    /// Something else that comes among them. Optional.
    pub special: Setting<Option<ModelResource>>,
    /// One in so many is the special one.
    #[reflect(min_value = 1.0, max_value = 10000.0, step = 1.0)]
    pub special_every: Setting<u32>,
    /// The number of waves. 0 is no end.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 1.0)]
    pub waves: Setting<u32>,
    /// How many are in the first wave.
    #[reflect(min_value = 1.0, max_value = 10000.0, step = 1.0)]
    pub count: Setting<u32>,
    /// How many more are in each wave than in the one before.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub growth: Setting<u32>,
    /// It holds the rest back while this many are alive.
    #[reflect(min_value = 1.0, max_value = 1000.0, step = 1.0)]
    pub most_alive: Setting<u32>,
    /// The time between two of a wave, in seconds.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
    pub interval: Setting<f32>,
    /// The pause before each wave, in seconds.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5)]
    pub rest_time: Setting<f32>,
    /// Whether the first wave comes with no pause before it.
    pub starts_at_once: Setting<bool>,
    /// Whether enemies come out knowing where the player is.
    pub alert: Setting<bool>,
    /// Played at the player as each wave begins.
    pub wave_sound: SoundSetting,
    /// Wires that are on once the last wave is beaten. With no end of waves, they are on between two.
    pub targets: Setting<Vec<Handle<Node>>>,
    #[reflect(hidden)]
    progress: Progress,
}

#[derive(Visit, Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[visit(optional)]
struct Progress {
    wave: u32,
    to_come: u32,
    sent: u32,
    waited: f32,
    alive: Vec<Handle<Node>>,
}

state!(Spawner { progress: Progress });

impl Default for Spawner {
    fn default() -> Self {
        Self {
            prefab: None.into(),
            special: None.into(),
            special_every: 5.into(),
            waves: 1.into(),
            count: 3.into(),
            growth: 2.into(),
            most_alive: 20.into(),
            interval: 1.0.into(),
            rest_time: 4.0.into(),
            starts_at_once: false.into(),
            alert: true.into(),
            wave_sound: None.into(),
            targets: Default::default(),
            progress: Default::default(),
        }
    }
}

impl Spawner {
    /// The number of the wave under way or last beaten; 0 before the first.
    pub fn wave(&self) -> u32 {
        self.progress.wave
    }

    /// How many of this wave are alive or still to come.
    pub fn remaining(&self) -> u32 {
        self.progress.to_come + self.progress.alive.len() as u32
    }

    /// Whether its last wave has been beaten.
    pub fn is_finished(&self) -> bool {
        *self.waves > 0 && self.wave() >= *self.waves && self.remaining() == 0
    }

    fn send_one(&mut self, tick: &mut Tick, prefab: &ModelResource) {
        let graph = &tick.scene.graph;
        let points = graph[tick.node].children();
        let point = points.get(self.progress.sent as usize % points.len().max(1)).copied().unwrap_or(tick.node);
        let (position, yaw) = (graph.world_position(point), graph.world_yaw(point));
        let is_special = (self.progress.sent + 1).is_multiple_of(*self.special_every);
        let prefab = self.special.as_ref().filter(|special| is_special && special.is_ok()).unwrap_or(prefab);
        let spawned = prefab.instantiate(tick.scene);
        crate::restore_inherited_settings(&mut tick.scene.graph, spawned);
        tick.scene.graph.place(spawned, position, yaw_rotation(yaw));
        Place::of(&tick.scene.graph, point).put(&mut tick.scene.graph, spawned);
        if let Some(zombie) = tick.scene.graph.script_mut::<Zombie>(spawned).filter(|_| *self.alert) {
            *zombie.alert = true;
        }
        let distance = |player: &Handle<Node>| tick.scene.graph.world_position(*player).metric_distance(&position);
        let player = tick.players().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default();
        if let Some(senses) = tick.scene.graph.script_mut::<Senses>(spawned).filter(|_| *self.alert) {
            senses.track(player);
        }
        let progress = &mut self.progress;
        progress.alive.push(spawned);
        (progress.to_come, progress.sent, progress.waited) = (progress.to_come - 1, progress.sent.wrapping_add(1), 0.0);
    }
}

impl Replicated for Spawner {
    /// The wave, and how many of it remain.
    type View = (u32, u32);

    fn view(&self, _graph: &Graph, _progress: f32) -> Self::View {
        (self.wave(), self.remaining())
    }

    fn show(&mut self, _tick: &mut Tick, views: Between<Self::View>) {
        let &(wave, to_come) = views.nearer();
        self.progress = Progress { wave, to_come, ..Default::default() };
    }
}

impl Staged for Spawner {
    const STAGE: Stage = Stage::World;

    fn tick(&mut self, tick: &mut Tick) {
        let Some(prefab) = self.prefab.clone_inner().filter(ModelResource::is_ok) else {
            return tick.complain("Spawner.prefab", "there is nothing to send out; assign a prefab");
        };
        let (graph, was_fighting) = (&tick.scene.graph, self.remaining() > 0);
        self.progress.alive.retain(|node| is_alive(graph, *node));
        self.progress.waited = if was_fighting && self.remaining() == 0 { 0.0 } else { self.progress.waited + tick.dt };
        if tick.wire() == Some(false) {
            return;
        }
        let Progress { wave, to_come, waited, .. } = self.progress;
        let has_rested = waited >= *self.rest_time || wave == 0 && *self.starts_at_once;
        if self.remaining() == 0 && !self.is_finished() && has_rested {
            self.progress.to_come = self.count.saturating_add(self.growth.saturating_mul(wave));
            (self.progress.wave, self.progress.waited) = (wave + 1, *self.interval);
            tick.announce(Event::Wave { spawner: tick.node, number: wave + 1 });
            tick.play_sound(&self.wave_sound, tick.scene.graph.world_position(tick.player()), 1.0);
        } else if to_come > 0 && waited >= *self.interval && self.progress.alive.len() < *self.most_alive as usize {
            self.send_one(tick, &prefab);
        }
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_in_stage(ctx, Stage::Prepare, |it: &mut Self, tick| {
            let is_between_waves = *it.waves == 0 && it.wave() > 0 && it.remaining() == 0;
            tick.set_wires(it, &it.targets, it.is_finished() || is_between_waves);
        });
    }
}

staged_script!(Spawner);
