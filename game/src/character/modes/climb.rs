use super::{pull_up::show_pull_up, rails::Rails};
use crate::{
    character::{Anchor, Handhold, Mode, ModeStep, Stance},
    input::Action,
    nodes::flat,
    prelude::*,
    smoothing::closing,
    volumes::{Ladder, Volumes},
};

/// In radii: it takes hold within the first of the face, keeps the second from it, and has lost it past the third.
const GRAB: f32 = 0.35;
const GAP: f32 = 0.06;
const LOST: f32 = 2.0;
/// In heights of the body: the hands reach the first above the feet, and within the second of the top it pulls up.
const REACH: f32 = 0.7;
const PULLS_UP: f32 = 0.55;
/// The cosine of the widest angle at which the stick takes hold, and the least push that climbs.
const SQUARE_ON: f32 = 0.64;
const DEAD_ZONE: f32 = 0.25;
/// Seconds for the body to settle on the rungs, and the fastest that it does, in metres a second.
const SETTLE_TIME: f32 = 0.08;
const SETTLE_SPEED: f32 = 2.0;
/// The least speed over the top, in metres a second, and the longest that crossing it may take, in seconds.
const CROSSING_SPEED: f32 = 2.0;
const LONGEST_CROSSING: f32 = 1.0;
/// A jump from it rises at this share of the jump speed, and takes no ladder for this many seconds.
const JUMP_SHARE: f32 = 0.6;
const RECOVERY: f32 = 0.4;

/// Climbing a `Ladder`. Toward it is up and away is down.
#[derive(Visit, Reflect, Debug, Clone)]
#[visit(optional)]
#[non_exhaustive]
pub struct Climb {
    /// Whether this character takes ladders.
    pub enabled: Setting<bool>,
    /// Speed up and down, in metres a second.
    #[reflect(min_value = 0.1, max_value = 20.0, step = 0.1)]
    pub speed: Setting<f32>,
    /// How fast a jump leaves it, in metres a second.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.5)]
    pub push_off_speed: Setting<f32>,
    #[reflect(hidden)]
    memory: Saved<Memory>,
}

impl Default for Climb {
    fn default() -> Self {
        Self { enabled: true.into(), speed: 2.5.into(), push_off_speed: 4.0.into(), memory: Default::default() }
    }
}

#[derive(Clone, Debug, Default, Visit)]
struct Memory {
    anchor: Anchor,
    rails: Rails,
    /// 1 while going off over the top, -1 while coming on over it, and otherwise 0.
    crossing: f32,
    crossing_time: f32,
    /// Metres climbed since the last sound.
    climbed: f32,
    wait: f32,
}

/// How hard the stick pushes at the face.
fn push(step: &ModeStep, rails: &Rails) -> f32 {
    Some(-step.view_heading().dot(&rails.out())).filter(|push| push.abs() > DEAD_ZONE).unwrap_or(0.0)
}

/// A ladder that goes down beyond the floor that the character is walking off.
fn find_over_top(step: &mut ModeStep, heading: Vec3) -> Option<Rails> {
    let (radius, reach) = (step.size.radius, REACH * step.size.height);
    let is_at_top = |it: &Rails| {
        let clearance = -2.0 * it.half_depth - (2.0 + GRAB) * radius..0.0;
        it.out().dot(&heading) > SQUARE_ON && clearance.contains(&it.clearance(step)) && it.bottom.y < -reach
    };
    let rails = Rails::find(step, Some(heading), reach, is_at_top).filter(|it| step.is_grounded && it.top.y < reach)?;
    let beyond = rails.out() * (GAP * radius - rails.clearance(step)) / flat(rails.normal).norm();
    let down = -rails.along * step.size.height / 2.0;
    (step.sweep_body(Vec3::zeros(), beyond, false).is_none() && step.sweep_body(beyond, down, false).is_none())
        .then_some(rails)
}

/// Whether it has come up to a floor that it can step on to, or to the very end.
fn can_step_off(step: &mut ModeStep, rails: &Rails) -> bool {
    let inward = -rails.out() * 2.0 * (step.size.radius + rails.half_depth);
    rails.top.y < REACH * step.size.height
        && step.sweep_body(Vec3::zeros(), inward, false).is_none()
        && (rails.top.y <= 0.0 || step.sweep_body(inward, -Vec3::y() * step.size.step_offset, false).is_some())
}

impl Climb {
    fn cross(&mut self, step: &mut ModeStep) {
        let Memory { rails, crossing, .. } = *self.memory;
        self.memory.crossing_time += step.dt;
        step.velocity = -rails.out() * crossing * self.speed.max(CROSSING_SPEED);
        // Once it is over the floor, it comes down on to it.
        step.velocity.y = -f32::from(rails.top.dot(&rails.out()) > -rails.half_depth);
    }

    fn climb(&mut self, step: &mut ModeStep) {
        let (rails, radius) = (self.memory.rails, step.size.radius);
        let rise = (push(step, &rails) * *self.speed).min((rails.top.y + step.size.step_offset) / step.dt);
        // Only a ladder that is wider than the body has room to go sideways on.
        let (room, across) = ((rails.half_width - 1.2 * radius).max(0.0), rails.across(step));
        let aside = step.view_heading().dot(&rails.side) * *self.speed * SETTLE_TIME;
        let gap = rails.side * ((across + aside).clamp(-room, room) - across)
            + rails.normal * (GAP * radius - rails.clearance(step));
        step.velocity =
            rails.along * rise + (gap * closing(SETTLE_TIME, step.dt) / step.dt).cap_magnitude(SETTLE_SPEED);
    }

    fn show(&mut self, step: &mut ModeStep, moved: f32) {
        let (rails, radius) = (self.memory.rails, step.size.radius);
        let highest = Rails::find(step, Some(rails.normal), 1.3 * step.size.height, |it| {
            it.clearance(step).abs() < LOST * radius
        });
        let Some(ladder) = step.tick.scene.graph.script::<Ladder>(rails.node) else { return };
        let spacing = *ladder.rung_spacing * rails.top.metric_distance(&rails.bottom) / ladder.volume.size.y;
        let (sound, first) = (ladder.rung_sound.clone(), rails.bottom + rails.along * spacing / 2.0);
        self.memory.climbed += moved;
        if self.memory.climbed >= 2.0 * spacing {
            self.memory.climbed = 0.0;
            step.play_sound(&sound);
        }
        let last_rung =
            (((highest.unwrap_or(rails).top - first).dot(&rails.along) / spacing).floor() * spacing).max(0.0);
        let first = first + rails.side * rails.across(step);
        if rails.top.y < PULLS_UP * step.size.height {
            return show_pull_up(step, rails.top + rails.side * rails.across(step), rails.out());
        }
        let travel = -first.dot(&rails.along);
        let mut hold = Handhold::new(
            step.to_world(first + rails.along * travel),
            step.frame * rails.along,
            step.frame * rails.normal,
        );
        (hold.travel, hold.rung_spacing, hold.last_rung) = (travel, spacing, last_rung);
        (step.handhold, step.animation, step.stance) = (Some(hold), Some("ladder"), Some(Stance::Climbing));
        step.turn_toward(-rails.out());
    }
}

impl Mode for Climb {
    fn name(&self) -> &'static str {
        "ladder"
    }

    fn priority(&self) -> i32 {
        14
    }

    fn prepare(&mut self, step: &mut ModeStep) {
        self.memory.wait -= step.dt;
    }

    fn try_start(&mut self, step: &mut ModeStep) -> bool {
        let has_ladders = step.tick.store.get().is_some_and(|volumes: &Volumes| !volumes.ladders().is_empty());
        let heading = (*self.enabled && has_ladders && self.memory.wait <= 0.0).then(|| step.view_heading());
        let Some(heading) = heading.and_then(|heading| heading.try_normalize(DEAD_ZONE)) else { return false };
        let (size, over_top) = (step.size, find_over_top(step, heading));
        let is_faced = |it: &Rails| {
            let is_near = (-size.radius - it.half_depth..GRAB * size.radius).contains(&it.clearance(step));
            is_near && -it.out().dot(&heading) > SQUARE_ON && it.top.y > size.step_offset
        };
        let Some(rails) = over_top.or_else(|| Rails::find(step, None, REACH * size.height, is_faced)) else {
            return false;
        };
        *self.memory =
            Memory { rails, crossing: -f32::from(over_top.is_some()), climbed: f32::MAX, ..Default::default() };
        true
    }

    fn goes_on(&mut self, step: &mut ModeStep) -> bool {
        let (memory, radius) = (&mut *self.memory, step.size.radius);
        let Some((_, normal)) = step.follow(&mut memory.anchor) else { return false };
        let is_held = |it: &Rails| {
            it.normal.dot(&normal) > SQUARE_ON
                && (-2.0 * (LOST * radius + it.half_depth)..LOST * radius).contains(&it.clearance(step))
        };
        let Some(rails) = Rails::find(step, Some(normal), REACH * step.size.height, is_held) else { return false };
        memory.rails = rails;
        if step.pressed.has(Action::Jump) {
            step.velocity = rails.out() * *self.push_off_speed + Vec3::y() * JUMP_SHARE * step.settings.jump_speed;
            memory.wait = RECOVERY;
            return false;
        }
        if memory.crossing < 0.0 && rails.clearance(step) >= 0.0 {
            (memory.crossing, memory.crossing_time) = (0.0, 0.0);
        } else if memory.crossing == 0.0 && push(step, &rails) > 0.0 && can_step_off(step, &rails) {
            memory.crossing = 1.0;
        }
        match memory.crossing {
            0.0 => !step.is_grounded || push(step, &rails) > 0.0,
            1.0 if rails.top.dot(&rails.out()) > rails.half_depth + radius / 2.0 => false,
            _ => memory.crossing_time < LONGEST_CROSSING,
        }
    }

    fn advance(&mut self, step: &mut ModeStep) {
        let (rails, moved) = (self.memory.rails, step.velocity.y.abs() * step.dt);
        self.memory.anchor = step.anchor(rails.node, Vec3::zeros(), rails.normal);
        step.is_low = false;
        if self.memory.crossing == 0.0 {
            self.climb(step);
        } else {
            self.cross(step);
        }
        self.show(step, moved);
    }
}
