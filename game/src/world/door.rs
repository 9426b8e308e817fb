use super::{
    inventory::Lock,
    mover::{Mover, OnPin, Pose},
};
use crate::{
    collision::Collision,
    prelude::*,
    state::Field,
    support::{
        nodes::yaw_rotation,
        smoothing::{ease, fade},
    },
};
use fyrox::core::algebra::Point3;

/// Swings or slides a kinematic rigid body. A wire opens it as it comes on, and shuts it as it goes off. A `Usable`
/// beside it lets players work it, unless it is wired and has no key.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4236")]
#[visit(optional)]
#[non_exhaustive]
pub struct Door {
    /// Whether it is open, or on its way there. Place it as it is when shut.
    pub open: Setting<bool>,
    /// The name of an item that a player needs to open it. Optional.
    pub key: Setting<String>,
    /// Whether unlocking it takes the key from the player.
    pub uses_up_key: Setting<bool>,
    /// How far it turns about its own Y axis, in degrees. By hand, it swings away from the player.
    #[reflect(min_value = -180.0, max_value = 180.0, step = 5.0)]
    pub swing: Setting<f32>,
    /// The point that it turns about, along its own axes, in metres.
    #[reflect(min_value = -100.0, max_value = 100.0, step = 0.05)]
    pub hinge: Setting<Vec3>,
    /// How far it slides, along its own axes, in metres.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 0.1)]
    pub slide: Setting<Vec3>,
    /// How long it takes to open or shut, in seconds.
    #[reflect(min_value = 0.1, max_value = 600.0, step = 0.1)]
    pub time: Setting<f32>,
    /// What it does when it would squeeze a living character. It never passes through one.
    pub on_pin: Setting<OnPin>,
    /// Hit points that Crush takes in a second.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 10.0)]
    pub crush_damage: Setting<f32>,
    /// What the HUD shows while it is open, in place of the `Usable`'s prompt.
    pub close_prompt: Setting<String>,
    /// A child at its origin that holds the model. It is moved to draw between ticks. Optional.
    pub visual: Setting<Handle<Node>>,
    /// Played as it starts to open.
    pub open_sound: SoundSetting,
    /// Played as it comes shut.
    pub close_sound: SoundSetting,
    /// Played for a player who lacks the key.
    pub locked_sound: SoundSetting,
    #[reflect(hidden)]
    memory: Saved<Memory>,
    #[visit(skip)]
    #[reflect(hidden)]
    mover: Mover,
}

#[derive(Clone, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
struct Memory {
    home: Option<Pose>,
    is_off_its_mark: bool,
    /// From 0 for shut to 1 for open.
    share: f32,
    swings_back: bool,
    is_unlocked: bool,
    was_wire_on: bool,
    has_turned_back: bool,
    crushed_for: Option<f32>,
}

state!(Door { open: bool, memory: Memory });

impl Default for Door {
    fn default() -> Self {
        Self {
            open: false.into(),
            key: Default::default(),
            uses_up_key: false.into(),
            swing: 90.0.into(),
            hinge: Default::default(),
            slide: Default::default(),
            time: 0.8.into(),
            on_pin: OnPin::Stop.into(),
            crush_damage: 200.0.into(),
            close_prompt: "Close".to_owned().into(),
            visual: Default::default(),
            open_sound: None.into(),
            close_sound: None.into(),
            locked_sound: None.into(),
            memory: Default::default(),
            mover: Default::default(),
        }
    }
}

impl Door {
    /// How far open it is, from 0 to 1.
    pub fn openness(&self) -> f32 {
        self.memory.share
    }

    fn world_pose(&self, graph: &Graph, node: Handle<Node>, share: f32) -> Pose {
        let (home, parent) = (self.memory.home.unwrap_or_default(), graph[node].parent());
        let turn = yaw_rotation(*self.swing * ease(share) * if self.memory.swings_back { -1.0 } else { 1.0 });
        let shift = *self.slide * ease(share) + *self.hinge - turn * *self.hinge;
        let scale = graph[node].local_transform().scale();
        let place = Point3::from(home.position + home.rotation * shift.component_mul(scale));
        Pose {
            position: graph.world_matrix(parent).transform_point(&place).coords,
            rotation: graph.world_rotation(parent) * home.rotation * turn,
        }
    }

    /// Whether its usual swing would bring it toward a player.
    fn swings_at(&self, tick: &mut Tick, player: Handle<Node>) -> bool {
        let (graph, node) = (&tick.scene.graph, tick.node);
        let Some((middle, _)) = tick.store.get_mut::<Collision>().bounding_ball(graph, node) else { return false };
        let hinge = graph.world_matrix(node).transform_point(&Point3::from(*self.hinge)).coords;
        let way = (graph.world_rotation(node) * Vec3::y() * *self.swing).cross(&(middle - hinge));
        way.dot(&(graph.world_position(player) - hinge)) > 0.0
    }

    pub(super) fn is_by_wire_alone(&self, tick: &Tick) -> bool {
        self.key.trim().is_empty() && tick.wire().is_some()
    }

    fn take_orders(&mut self, tick: &mut Tick) {
        let is_on = tick.wire() == Some(true);
        if std::mem::replace(&mut self.memory.was_wire_on, is_on) != is_on {
            self.open.write(is_on);
        }
        let is_by_wire_alone = self.is_by_wire_alone(tick);
        let is_locked = !self.memory.is_unlocked && !*self.open;
        let item = if is_locked { self.key.as_str() } else { "" };
        let lock = Lock { item, uses_up: *self.uses_up_key, refusal: &self.locked_sound };
        let mut users = tick.users().into_iter().filter(|_| !is_by_wire_alone);
        let Some(user) = users.find(|user| lock.try_to_open(tick, *user)) else { return };
        if self.memory.share == 0.0 {
            self.memory.swings_back = self.swings_at(tick, user);
        }
        self.memory.is_unlocked |= is_locked;
        *self.open = !*self.open;
    }

    fn plan(&mut self, tick: &mut Tick) {
        if tick.has_authority() {
            self.take_orders(tick);
        }
        // It tries again to do as its wire says.
        if self.memory.share == f32::from(*self.open) && std::mem::take(&mut self.memory.has_turned_back) {
            *self.open = tick.wire().unwrap_or(*self.open);
        }
        let (before, share) = (self.memory.share, fade(self.memory.share, *self.open, *self.time, tick.dt));
        let pinned = self.mover.head_for(tick, self.world_pose(&tick.scene.graph, tick.node, share), "Door");
        if pinned.is_empty() {
            *self.memory = Memory { share, crushed_for: None, ..*self.memory };
            if (before == 0.0) != (share == 0.0) && tick.has_authority() {
                let sound = if share == 0.0 { &self.close_sound } else { &self.open_sound };
                tick.play_sound(sound, tick.scene.graph.world_position(tick.node), 1.0);
            }
        } else if *self.on_pin == OnPin::TurnBack {
            (*self.open, self.memory.has_turned_back) = (!*self.open, true);
        } else if *self.on_pin == OnPin::Crush {
            Mover::crush(tick, &pinned, *self.crush_damage, &mut self.memory.crushed_for);
        }
    }
}

impl Staged for Door {
    const STAGE: Stage = Stage::Platform;

    fn begin(&mut self, scene: &mut Scene, node: Handle<Node>) {
        if self.memory.home.is_none() && *self.open {
            self.memory.share = 1.0;
        }
        let Memory { home, is_off_its_mark, .. } = &mut *self.memory;
        Mover::find_home(scene, node, home, is_off_its_mark);
        let pose = self.world_pose(&scene.graph, node, self.memory.share);
        self.mover = Mover::new(&scene.graph, node, pose);
    }

    fn tick(&mut self, tick: &mut Tick) {
        self.mover.arrive(tick, self.world_pose(&tick.scene.graph, tick.node, self.memory.share));
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_in_stage(ctx, Stage::World, Self::plan);
        run_before_drawing(ctx, |it: &mut Self, frame| it.mover.draw(frame, *it.visual));
    }
}

staged_script!(Door);
