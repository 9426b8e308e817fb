//! One attack of a melee weapon, as data.

use crate::{
    character::{Act, ActKind, ClipMotion},
    prelude::*,
    registry::Reading,
};
use fyrox::{resource::model::ModelResource, scene::sound::SoundBufferResource};

/// The length of a clip that the character lacks, in seconds.
const USUAL_CLIP_LENGTH: f32 = 0.8;

/// One attack of a [`MeleeWeapon`](super::MeleeWeapon): a wind-up, a strike and a recovery.
#[derive(Visit, Reflect, Debug, Clone, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4251")]
#[visit(optional)]
#[non_exhaustive]
pub struct Attack {
    /// What `followers` and scripts call it.
    pub name: String,
    /// The character's clip for it. Each of its three parts is stretched to the time below.
    pub clip: String,
    /// From its start until the blade is dangerous, in seconds. 0 is as long as in the clip.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.02)]
    pub wind_up: f32,
    /// How long the blade is dangerous, in seconds. 0 is as long as in the clip.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.02)]
    pub strike: f32,
    /// From then until the character is free, in seconds. 0 is as long as in the clip.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.02)]
    pub recovery: f32,
    /// Where in the clip the strike starts, as a share of it. A strike start signal in the clip replaces it.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05, display_name = "Start")]
    pub strike_start: f32,
    /// Where in the clip the strike ends, as a share of it. A strike end signal in the clip replaces it.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05, display_name = "End")]
    pub strike_end: f32,
    /// The width of the blow in front of the wielder, in degrees.
    #[reflect(min_value = 10.0, max_value = 360.0, step = 5.0)]
    pub arc: f32,
    /// Multiplies the wielder's attack power and the weapon's power factor.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub damage: f32,
    /// How long a victim staggers, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub stagger: f32,
    /// Multiplies the ground that the clip's root motion covers. 0 stays on the spot.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
    pub travel: f32,
    /// How much farther ahead it goes, in metres. It suits a clip that was made on the spot.
    #[reflect(min_value = -20.0, max_value = 20.0, step = 0.1)]
    pub lunge: f32,
    /// What it costs a wielder who has `Stamina`, in points.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 1.0)]
    pub stamina: f32,
    /// Whether a `Guard` can block or parry it.
    pub blockable: bool,
    /// How long fire must be held for it, in seconds. 0 takes a press.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub hold_time: f32,
    /// The names of the attacks that may cut its recovery short: one for a press, and one for holding fire.
    pub followers: Vec<String>,
    /// How much of its recovery passes before a follower may start, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.02, display_name = "Delay")]
    pub follow_delay: f32,
    /// On, only the upper body swings and the legs go where they like. It has no travel, lands as its strike ends, and
    /// is never longer than the weapon's attack interval.
    pub on_the_move: bool,
    /// Played in place of the weapon's swing sound. Optional.
    pub sound: Option<SoundBufferResource>,
    /// A prefab that shows at the blade's tip as the wind-up begins, as a warning. Optional.
    pub warning: Option<ModelResource>,
}

impl Default for Attack {
    fn default() -> Self {
        Self {
            name: String::new(),
            clip: "slash_1".to_owned(),
            wind_up: 0.0,
            strike: 0.0,
            recovery: 0.0,
            strike_start: 0.35,
            strike_end: 0.6,
            arc: 120.0,
            damage: 1.0,
            stagger: 0.0,
            travel: 1.0,
            lunge: 0.0,
            stamina: 0.0,
            blockable: true,
            hold_time: 0.0,
            followers: Vec::new(),
            follow_delay: 0.08,
            on_the_move: false,
            sound: None,
            warning: None,
        }
    }
}

/// The seconds from an attack's start at which it turns dangerous, stops being so, and ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
pub(crate) struct SwingTiming {
    pub start: f32,
    pub end: f32,
    pub length: f32,
}

impl Attack {
    /// A single swing of the upper body, with one of the character's clips.
    pub fn swing(clip: &str) -> Self {
        Self { name: "swing".to_owned(), clip: clip.to_owned(), on_the_move: true, ..Default::default() }
    }

    /// What the editor's check and gizmo need of a `MeleeWeapon`'s attacks.
    pub(super) fn read_all(weapon: Reading) -> Vec<Self> {
        let read = |(index, name)| {
            let path = |field: &str| format!("attacks[{index}].{field}");
            let fields =
                ["recovery", "strike_start", "strike_end", "arc", "travel", "lunge", "hold_time", "follow_delay"];
            let [recovery, strike_start, strike_end, arc, travel, lunge, hold_time, follow_delay] =
                fields.map(|field| weapon.get(&path(field)));
            Self {
                name,
                clip: weapon.get(&path("clip")),
                recovery,
                strike_start,
                strike_end,
                arc,
                travel,
                lunge,
                hold_time,
                followers: weapon.get(&path("followers")),
                follow_delay,
                on_the_move: weapon.get(&path("on_the_move")),
                ..Default::default()
            }
        };
        weapon.each("attacks", "name").into_iter().enumerate().map(read).collect()
    }

    pub(super) fn is_named(&self, name: &str) -> bool {
        self.name.trim().to_lowercase() == name.trim().to_lowercase()
    }

    /// Whether it takes holding fire, and not a press.
    pub fn is_held(&self) -> bool {
        self.hold_time > 0.0
    }

    /// Where in the clip the strike starts and ends.
    fn shares(&self, clip: Option<&ClipMotion>) -> [f32; 2] {
        let start = clip.and_then(|clip| clip.strike_start).unwrap_or(self.strike_start);
        [start, clip.and_then(|clip| clip.strike_end).unwrap_or(self.strike_end).max(start)]
    }

    pub(super) fn timing(&self, clip: Option<&ClipMotion>, interval: f32) -> SwingTiming {
        let length = clip.map(|clip| clip.length).filter(|length| *length > 0.0).unwrap_or(USUAL_CLIP_LENGTH);
        let [start, end] = self.shares(clip);
        let parts = [(self.wind_up, start), (self.strike, end - start), (self.recovery, 1.0 - end)];
        let [wind_up, strike, recovery] = parts.map(|(time, share)| if time > 0.0 { time } else { share * length });
        let whole = wind_up + strike + recovery;
        // A swing on the move plays evenly, so that its signals time the blow.
        let has_signals = clip.is_some_and(|clip| clip.strike_start.or(clip.strike_end).is_some());
        let [start, end] =
            if self.on_the_move && has_signals { [start, end] } else { [wind_up / whole, (wind_up + strike) / whole] };
        let length = if self.on_the_move { whole.min(interval) } else { whole };
        SwingTiming { start: start * length, end: end * length, length }
    }

    /// Its clip, stretched to its times.
    pub(crate) fn act(&self, clip: Option<&ClipMotion>, timing: SwingTiming) -> Act {
        let [start, end] = self.shares(clip);
        let paced = Act::new(&self.clip).reaching(start, timing.start).reaching(end, timing.end).lasting(timing.length);
        let mut act = paced.with_travel(self.travel).with_lunge(self.lunge).steered_for(timing.start);
        act.kind = ActKind::Attack;
        act
    }
}
