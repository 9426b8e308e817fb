use crate::{prelude::*, tick};
use fyrox::{plugin::error::GameResult, script::ScriptTrait};

/// Where the kit's characters, and those that `editor rig` makes, hold a weapon.
pub(super) const HAND: &str = "RightHandSocket";

/// The length of a swing that has neither a `swing_time` nor a clip, in seconds.
const USUAL_SWING_TIME: f32 = 0.8;

/// What a character's clip was made with: its length in seconds, and its strike signals as shares of that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
pub(crate) struct ClipTiming {
    pub length: f32,
    pub strike_start: Option<f32>,
    pub strike_end: Option<f32>,
}

/// The seconds from an attack's start at which it turns dangerous, lands and ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
pub(super) struct SwingTiming {
    pub start: f32,
    pub end: f32,
    pub length: f32,
}

/// A blade's numbers and its swing. Its origin is the grip.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4144")]
#[visit(optional)]
#[non_exhaustive]
pub struct MeleeWeapon {
    /// Multiplies the wielder's attack power.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub power_factor: Setting<f32>,
    /// The least time from the start of one attack to the next, in seconds.
    #[reflect(min_value = 0.05, max_value = 60.0, step = 0.05)]
    pub attack_interval: Setting<f32>,
    /// How long a swing takes, in seconds; 0 is as long as its clip. It is never longer than the interval.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub swing_time: Setting<f32>,
    /// When the blade turns dangerous, as a share of the swing. A strike start signal in the clip replaces it.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub strike_start: Setting<f32>,
    /// When the blow lands, as a share of the swing. A strike end signal in the clip replaces it.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub strike_end: Setting<f32>,
    /// The width of the blow in front of the wielder, in degrees.
    #[reflect(min_value = 10.0, max_value = 360.0, step = 5.0)]
    pub arc: Setting<f32>,
    /// The far end of the blade. A blow reaches as far as this is from the grip, and an arm's length more.
    pub tip: Setting<Handle<Node>>,
    /// The character's clip for an attack. It is stretched to the swing.
    pub swing_clip: Setting<String>,
    /// Played as the blow starts.
    pub swing_sound: SoundSetting,
    /// Played where it lands.
    pub impact_sound: SoundSetting,
    /// Its picture in the HUD. Optional.
    pub icon: Setting<Option<fyrox::resource::texture::TextureResource>>,
}

impl Default for MeleeWeapon {
    fn default() -> Self {
        Self {
            power_factor: 1.0.into(),
            attack_interval: 1.5.into(),
            swing_time: 0.0.into(),
            strike_start: 0.35.into(),
            strike_end: 0.6.into(),
            arc: 120.0.into(),
            tip: Default::default(),
            swing_clip: "swing_sword".to_owned().into(),
            swing_sound: None.into(),
            impact_sound: None.into(),
            icon: None.into(),
        }
    }
}

impl MeleeWeapon {
    pub(super) fn timing(&self, clip: Option<ClipTiming>) -> SwingTiming {
        let clip = clip.unwrap_or_default();
        let length = [*self.swing_time, clip.length].into_iter().find(|time| *time > 0.0).unwrap_or(USUAL_SWING_TIME);
        let length = length.min(*self.attack_interval);
        let start = clip.strike_start.unwrap_or(*self.strike_start);
        let end = clip.strike_end.unwrap_or(*self.strike_end).max(start);
        SwingTiming { start: start * length, end: end * length, length }
    }

    /// From the grip to the tip, read within the weapon so that no pose of the hand counts.
    pub(super) fn blade_length(&self, graph: &Graph, weapon: Handle<Node>) -> f32 {
        if !graph.is_within(*self.tip, weapon) {
            return graph.world_position(*self.tip).metric_distance(&graph.world_position(weapon));
        }
        let inside = graph.lineage(*self.tip).take_while(|(node, _)| *node != weapon);
        let tip =
            inside.fold(Vec3::zeros(), |below, (_, node)| (node.local_transform().matrix() * below.push(1.0)).xyz());
        // A very small or large character's socket scales what it holds.
        let socket = graph.try_get_node(graph[weapon].parent()).ok().filter(|holder| holder.name() == HAND);
        let size = socket.map_or(1.0, |socket| socket.local_transform().scale().x);
        tip.component_mul(graph[weapon].local_transform().scale()).norm() * size
    }
}

impl ScriptTrait for MeleeWeapon {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        tick::check_ranges(self, ctx);
        Ok(())
    }
}
