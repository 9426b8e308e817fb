use super::{facing::Facing, speed::SpeedProfile};

/// The `PlayerMovement` fields of the same names, as a mode reads them.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MoveSettings {
    pub walk_speed: f32,
    pub run_speed: f32,
    pub crouch_speed: f32,
    pub speed_profile: SpeedProfile,
    pub smooth_time: f32,
    pub air_control: f32,
    pub speed_change_rate: f32,
    pub ramp_time: f32,
    pub facing: Facing,
    pub jump_speed: f32,
    pub gravity: f32,
    pub max_fall_speed: f32,
    pub coyote_time: f32,
    pub jump_buffer: f32,
    pub jump_release_factor: f32,
    pub air_jumps: u32,
}

/// The settings of a `CharacterBody` that modes go by.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodySize {
    pub radius: f32,
    pub height: f32,
    pub crouch_height: f32,
    pub step_offset: f32,
    pub slope_limit: f32,
}
