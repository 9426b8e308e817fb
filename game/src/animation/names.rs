//! The names that tie the animator to a skeleton and a state machine.

use super::secondary::SecondaryMotion;
use crate::prelude::*;

/// Declares a group of name settings with their defaults.
macro_rules! names {
    ($(#[doc = $doc:literal])* $group:ident { $($(#[doc = $field_doc:literal])* $field:ident = $default:literal,)* }) => {
        $(#[doc = $doc])*
        #[derive(Visit, Reflect, Debug, Clone)]
        #[visit(optional)]
        #[non_exhaustive]
        pub struct $group {
            $($(#[doc = $field_doc])* pub $field: Setting<String>,)*
        }

        impl $group {
            pub(super) fn all(&self) -> impl Iterator<Item = &str> {
                [$(self.$field.as_str()),*].into_iter()
            }
        }

        impl Default for $group {
            fn default() -> Self {
                Self { $($field: $default.to_owned().into(),)* }
            }
        }
    };
}

names! {
    /// The bones that are adjusted after the clips have played. An empty name turns that off.
    BoneNames {
        /// The root of the skeleton, lowered so that both feet reach the ground.
        hips = "Hips",
        /// The first bone above the hips. It and the chest share the aim.
        spine = "Spine",
        /// The bone that carries the shoulders.
        chest = "Chest",
        /// The bone that looks where the view does. A model that has no bone named Head does without.
        head = "Head",
        /// The left ankle. The two bones above it are the leg.
        left_foot = "LeftFoot",
        /// The right ankle. The two bones above it are the leg.
        right_foot = "RightFoot",
        /// The palm that supports a gun: a child of the wrist, which has the arm's two bones above it.
        off_hand = "LeftHandSocket",
        /// The palm that holds edges and rungs on the left. A model that has no node of the usual name does without.
        left_palm = "LeftHandSocket",
        /// The same on the right.
        right_palm = "RightHandSocket",
        /// The node whose position in a clip is that clip's travel. It must move no bone. A model may do without.
        root_motion = "RootMotion",
    }
}

names! {
    /// The machine's layers, states and signals. The rule named like a state is true while that
    /// state is wanted. A state that the machine lacks is never asked for.
    StateNames {
        /// The layer that moves the whole body.
        base_layer = "Base",
        /// The layer that holds a gun at ease.
        carry_layer = "Carry",
        /// The layer that attacks, aims, fires, reloads and flinches.
        upper_layer = "Upper body",
        /// Standing still.
        idle = "idle",
        /// A blend of walks and runs, each weighted by a parameter. Their strides are measured.
        walk = "move",
        /// Crouching still.
        crouch = "crouch",
        /// A blend of crouching walks, each weighted by a parameter.
        crouch_walk = "crouch_move",
        /// Standing still while locked on or guarding. A clip of this name serves where there is no such state.
        strafe_idle = "strafe_idle",
        /// A blend of the steps that it takes meanwhile, each weighted by a parameter.
        strafe = "strafe",
        /// Rising from a jump.
        jump = "jump",
        /// In the air otherwise.
        fall = "fall",
        /// Coming down on the spot.
        land = "land",
        /// Coming down from a great height. A clip of this name serves where there is no such state.
        hard_land = "land_hard",
        /// Braking from a run. A clip of this name serves where there is no such state.
        stop = "stop",
        /// Under the jetpack.
        fly = "fly",
        /// Sliding.
        slide = "slide",
        /// Rolling. Its clip is stretched to the roll's duration.
        roll = "roll",
        /// Dead. Clips named like its own, with _f, _l, _b or _r, are for a blow from that side.
        death = "death",
        /// Plays the weapon's carry clip.
        carry = "carry",
        /// Plays the gun's aim clip, and the clip for holding a guard.
        aim = "aim",
        /// Plays the gun's fire clip, and those for a block and a parry.
        fire = "fire",
        /// Plays the gun's reload clip.
        reload = "reload",
        /// Plays the clip of an attack on the move.
        attack = "attack",
        /// Flinching. Clips named like its own, with _f, _l, _b or _r, are for a blow from that side.
        hit = "hit",
        /// The clip for using something. A model that lacks this or the next two does without.
        use_clip = "use",
        /// The clip for carrying a thing in both hands.
        carry_clip = "haul",
        /// The clip for throwing it.
        toss_clip = "toss",
        /// The signal for a step. A gait without it gets one where each foot comes down.
        footstep_signal = "footstep",
        /// The signal at which a blade turns dangerous. Without it the attack's own strike start counts.
        strike_start_signal = "strike_start",
        /// The signal at which a blow takes effect. Without it the attack's own strike end counts.
        strike_end_signal = "strike_end",
    }
}

/// What the animator's parts read of its settings.
pub(super) struct Tuning<'a> {
    pub bones: &'a BoneNames,
    pub states: &'a StateNames,
    pub secondary: &'a SecondaryMotion,
    pub direction_smooth_time: f32,
    pub fall_delay: f32,
    pub interrupt_time: f32,
    pub plant_feet: bool,
    pub fade_in: f32,
    pub fade_out: f32,
    /// Whether an `Impostor` has the model out of the graph.
    pub is_resting: bool,
}

impl Tuning<'_> {
    /// Moves a layer's weight toward on or off.
    pub fn fade(&self, weight: f32, on: bool, dt: f32) -> f32 {
        crate::support::smoothing::fade(weight, on, if on { self.fade_in } else { self.fade_out }, dt)
    }
}

/// A field that names something which the character lacks, and what that is.
pub(super) type Missing = Option<(&'static str, String)>;
