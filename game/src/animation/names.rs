//! The names that tie the animator to a skeleton and a state machine.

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
        /// The left ankle. The two bones above it are the leg.
        left_foot = "LeftFoot",
        /// The right ankle. The two bones above it are the leg.
        right_foot = "RightFoot",
        /// The palm that supports a gun: a child of the wrist, which has the arm's two bones above it.
        off_hand = "LeftHandSocket",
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
        /// Rising from a jump.
        jump = "jump",
        /// In the air otherwise.
        fall = "fall",
        /// Coming down on the spot.
        land = "land",
        /// Under the jetpack.
        fly = "fly",
        /// Sliding.
        slide = "slide",
        /// Rolling. Its clip is stretched to the roll's duration.
        roll = "roll",
        /// Dead.
        death = "death",
        /// Plays the gun's carry clip.
        carry = "carry",
        /// Plays the gun's aim clip.
        aim = "aim",
        /// Plays the gun's fire clip.
        fire = "fire",
        /// Plays the gun's reload clip.
        reload = "reload",
        /// Plays the melee weapon's swing clip.
        attack = "attack",
        /// Flinching.
        hit = "hit",
        /// The signal for a step. A gait without it gets one where each foot comes down.
        footstep_signal = "footstep",
        /// The signal at which a blade turns dangerous. A swing without it gets one at 35%.
        strike_start_signal = "strike_start",
        /// The signal at which a blow takes effect. A swing without it gets one at 60%.
        strike_end_signal = "strike_end",
    }
}
