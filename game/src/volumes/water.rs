use super::{regions::Volumes, volume::Volume};
use crate::{prelude::*, support::nodes::carrying_velocity};
use fyrox::{core::color::Color, scene::mesh::Mesh};
use std::f32::consts::TAU;

/// The ripples repeat after this many seconds, so that their clock never loses precision.
const RIPPLE_PERIOD: f32 = 100.0 * TAU;

/// A box of water to wade and swim in. Boxes that touch are one body of water.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4204")]
#[visit(optional)]
#[non_exhaustive]
pub struct Water {
    /// Where the water is.
    pub volume: Volume,
    /// How fast it flows along this node's own axes, in metres a second.
    #[reflect(min_value = -50.0, max_value = 50.0, step = 0.25)]
    pub current: Setting<Vec3>,
    /// A mesh whose material has a `time` property, as data/shaders/water.shader does. Optional.
    pub surface: Setting<Handle<Node>>,
    /// What the HUD lays over the picture while the camera is under.
    pub tint: Setting<Color>,
    /// Played on falling in.
    pub splash_sound: SoundSetting,
    /// Played with each stroke.
    pub stroke_sound: SoundSetting,
    #[reflect(hidden)]
    motion: Saved<Motion>,
    #[visit(skip)]
    #[reflect(hidden)]
    clock: f32,
}

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
struct Motion {
    place: Option<Vec3>,
    velocity: Vec3,
}

state!(Water { motion: Motion });

impl Default for Water {
    fn default() -> Self {
        Self {
            volume: Volume::new(Vec3::new(10.0, 4.0, 10.0), Vec3::y() * -2.0),
            current: Vec3::zeros().into(),
            surface: Default::default(),
            tint: Color::from_rgba(10, 110, 135, 140).into(),
            splash_sound: None.into(),
            stroke_sound: None.into(),
            motion: Default::default(),
            clock: 0.0,
        }
    }
}

impl Water {
    /// The water's velocity in the world: its current, and its node's own motion. `node` is this script's own.
    pub fn flow(&self, graph: &Graph, node: Handle<Node>) -> Vec3 {
        graph.world_rotation(node) * *self.current + self.motion.velocity
    }

    fn ripple(&mut self, tick: &mut Tick) {
        self.clock = (self.clock + tick.dt) % RIPPLE_PERIOD;
        for surface in tick.scene.graph.try_get_of_type::<Mesh>(*self.surface).into_iter().flat_map(Mesh::surfaces) {
            if let Some(material) = surface.material().state().data() {
                material.set_property("time", self.clock);
            }
        }
    }
}

impl Staged for Water {
    const STAGE: Stage = Stage::Control;

    fn tick(&mut self, tick: &mut Tick) {
        let region = self.volume.region(&tick.scene.graph, tick.node);
        tick.store.get_mut::<Volumes>().waters.push(region);
        let place = tick.scene.graph.world_position(tick.node);
        let before = self.motion.place.replace(place).unwrap_or(place);
        self.motion.velocity = carrying_velocity(place - before, tick.dt).unwrap_or_default();
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_in_stage(ctx, Stage::Animation, Self::ripple);
    }
}

staged_script!(Water);
