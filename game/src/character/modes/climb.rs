use super::{
    landings::{find_landing, has_landing, Landing, Side},
    pull_up::{show_pull_up, LANDING},
    rails::Rails,
};
use crate::{
    character::{Anchor, CharacterBody, Handhold, Mode, ModeStep, Stance},
    input::Action,
    prelude::*,
    support::nodes::{arc, flat},
    support::smoothing::closing,
    volumes::{Ladder, Volumes},
};

/// In radii: it takes hold within the first of the face, keeps the second from it, and has lost it past the third.
const GRAB: f32 = 0.35;
const GAP: f32 = 0.06;
const LOST: f32 = 2.0;
/// In heights of the body: the hands reach the first above the feet, and within the second of the top it pulls up.
const REACH: f32 = 0.7;
const PULLS_UP: f32 = 0.55;
/// A floor within this many heights of the feet is at their level.
const LEVEL: f32 = 0.33;
/// The cosine of the widest angle at which the stick takes hold, and the least push that climbs.
const SQUARE_ON: f32 = 0.64;
const DEAD_ZONE: f32 = 0.25;
/// Seconds for the body to settle on the rungs, and the fastest that it does, in metres a second.
const SETTLE_TIME: f32 = 0.08;
const SETTLE_SPEED: f32 = 2.0;
/// The least speed on to it and off it, in metres a second, and the longest that either may take, in seconds.
const CROSSING_SPEED: f32 = 2.0;
const LONGEST_CROSSING: f32 = 1.0;
/// A height is reached within this many metres.
const ARRIVED: f32 = 0.002;
/// A jump from it rises at this share of the jump speed, and takes no ladder for this many seconds.
const JUMP_SHARE: f32 = 0.6;
const RECOVERY: f32 = 0.4;

/// Climbing a `Ladder`. Toward it is up and away is down. It steps off at the last floor that the ladder serves, and
/// at any other on a new push toward that, or with crouch held.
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
    pub(in crate::character) memory: Saved<Memory>,
}

impl Default for Climb {
    fn default() -> Self {
        Self { enabled: true.into(), speed: 2.5.into(), push_off_speed: 4.0.into(), memory: Default::default() }
    }
}

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
#[visit(optional)]
pub(in crate::character) struct Memory {
    anchor: Anchor,
    rails: Rails,
    /// A step between a floor and the rungs that is under way.
    transfer: Option<Transfer>,
    /// Metres above where it took hold: now, and when the stick was last pushed another way.
    height: f32,
    push_height: f32,
    push_sign: f32,
    /// Metres climbed since the last sound.
    climbed: f32,
    wait: f32,
}

#[derive(Clone, Copy, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
struct Transfer {
    /// What is left of it.
    way: Vec3,
    is_leaving: bool,
    is_low: bool,
    time: f32,
}

/// How hard the stick pushes at the face.
fn push(step: &ModeStep, rails: &Rails) -> f32 {
    Some(-step.heading.dot(&rails.out())).filter(|push| push.abs() > DEAD_ZONE).unwrap_or(0.0)
}

/// Whether the ladder leads to a floor above some height.
fn leads_higher(step: &mut ModeStep, rails: &Rails, height: f32) -> bool {
    let (_, top) = rails.span(step, REACH * step.size.height);
    has_landing(step, rails, height + LEVEL * step.size.height..top + step.size.step_offset)
}

/// Whether the ladder goes on below the feet, so that a one-way floor there is not its end.
fn leads_lower(step: &ModeStep, rails: &Rails) -> bool {
    rails.span(step, REACH * step.size.height).0 < -step.size.height / 2.0
}

/// Whether the ground is under the feet, down to a height. A floor there is the ladder's foot, and no landing.
fn is_over_ground(step: &mut ModeStep, height: f32) -> bool {
    let (radius, depth) = (step.size.radius, step.size.step_offset - height.min(0.0));
    let ground = step.sweep_ball(Vec3::y() * radius, -Vec3::y() * (radius + depth), radius / 4.0);
    ground.is_some_and(|it| !it.is_character && !step.tick.is_one_way(it.collider))
}

/// A ladder that goes down beyond the floor that the character is walking off, and the way round to its far face.
fn find_way_down(step: &mut ModeStep, heading: Vec3) -> Option<(Rails, Transfer)> {
    let (radius, reach) = (step.size.radius, REACH * step.size.height);
    let is_ahead = |it: &Rails| {
        let clearance = -2.0 * it.half_depth - (2.0 + GRAB) * radius..0.0;
        it.out().dot(&heading) > SQUARE_ON && clearance.contains(&it.clearance(step))
    };
    let rails = step.is_grounded.then(|| Rails::find(step, Some(heading), reach, is_ahead))??;
    let (bottom, top) = rails.span(step, reach);
    let way = rails.out() * (GAP * radius - rails.clearance(step)) / flat(rails.normal).norm();
    let is_open = bottom < -reach
        && step.sweep_body(Vec3::zeros(), way, step.is_low).is_none()
        && step.sweep_body(way, -rails.along * step.size.height / 2.0, step.is_low).is_none();
    // One that leads up from this side is taken by its near face.
    (is_open && (top < reach || !leads_higher(step, &rails.turned_round(), 0.0)))
        .then_some((rails, Transfer { way, is_low: step.is_low, ..Default::default() }))
}

impl Climb {
    /// While it is on a ladder: the level direction out of the face that it holds, in the body's frame.
    pub fn outward(&self) -> Vec3 {
        flat(self.memory.rails.normal).try_normalize(f32::EPSILON).unwrap_or_default()
    }

    /// Whether a floor is asked for: by crouch, or by a push that began at most `above` it and not far below.
    /// The floor that it has just come from is not.
    fn is_asked_for(&self, step: &ModeStep, landing: &Landing, above: f32) -> bool {
        let (floor, level) = (self.memory.height + landing.way.y, LEVEL * step.size.height);
        step.intent.buttons.has(Action::Crouch)
            || floor.abs() > level && (-level..=above).contains(&(self.memory.push_height - floor))
    }

    fn find_way_off(&self, step: &mut ModeStep, rails: &Rails) -> Option<Landing> {
        let (size, stride) = (step.size, *self.speed * step.dt);
        let (push, aside, level) = (push(step, rails), step.heading.dot(&rails.side), LEVEL * size.height);
        if aside.abs() > push.abs().max(DEAD_ZONE) {
            let is_at_edge = rails.across(step) * aside.signum() > rails.half_width - 1.5 * size.radius;
            return is_at_edge.then(|| find_landing(step, rails, Side::Beside(aside.signum()), -level..level))?;
        }
        if push < 0.0 {
            let landing = find_landing(step, rails, Side::Behind, -stride..level)?;
            return (self.is_asked_for(step, &landing, size.height) && !is_over_ground(step, 0.0)).then_some(landing);
        }
        if push == 0.0 {
            return None;
        }
        // The roof of a duct may stop the head before the feet are up to its floor.
        let left = rails.top.y + size.step_offset;
        // Where the rungs end a little short, it pulls itself up.
        let rise = if left < ARRIVED { level } else { stride };
        let highest = (size.height - size.crouch_height + stride).min(left).max(rise);
        let landing =
            find_landing(step, rails, Side::Ahead, -level..highest).filter(|it| it.is_low || it.way.y <= rise);
        if let Some(landing) =
            landing.filter(|it| !is_over_ground(step, it.way.y) || it.way.y > 0.0 && rails.top.y < level)
        {
            let takes_it = self.is_asked_for(step, &landing, level) || !leads_higher(step, rails, landing.way.y);
            return takes_it.then_some(landing);
        }
        // At the very end it goes over, to whatever is there.
        let (direction, distance) = Side::Ahead.way(step, rails);
        let is_over = rails.top.y <= 0.0 && step.sweep_body(Vec3::zeros(), direction * distance, false).is_none();
        is_over.then_some(Landing { way: direction * distance, is_low: false })
    }

    /// `moved` is how far the ladder has gone as the character sees it. Returns whether the transfer goes on.
    fn keep_leaving(&mut self, step: &ModeStep, moved: Vec3, normal: Vec3) -> bool {
        let (stride, memory) = (self.speed.max(CROSSING_SPEED) * step.dt, &mut *self.memory);
        let (turn, rails) = (arc(memory.rails.normal, normal), &mut memory.rails);
        (rails.bottom, rails.top) = (moved + turn * rails.bottom, moved + turn * rails.top);
        (rails.normal, rails.side) = (normal, turn * rails.side);
        memory.transfer.as_mut().is_some_and(|transfer| {
            transfer.way = moved + turn * transfer.way;
            flat(transfer.way).norm() > stride && transfer.time < LONGEST_CROSSING
        })
    }

    fn cross(&self, step: &mut ModeStep, Transfer { way, is_leaving, .. }: Transfer) {
        let (rails, speed) = (self.memory.rails, self.speed.max(CROSSING_SPEED));
        let is_there = flat(way).norm() < step.size.radius / 2.0;
        if is_leaving && way.y > ARRIVED && !is_there {
            step.velocity = rails.along * (rails.at(way.y).norm() / step.dt).min(speed);
            return;
        }
        let (level, is_over_floor) = match is_leaving {
            true => (flat(way).normalize(), is_there),
            false => (rails.out(), rails.top.dot(&rails.out()) > -rails.half_depth),
        };
        // Once it is over the floor, it comes down on to it.
        let sink = if is_over_floor { 1.0 } else { (-way.y / step.dt).clamp(0.0, speed) };
        step.velocity = level * speed - Vec3::y() * sink;
    }

    fn climb(&mut self, step: &mut ModeStep) {
        let (rails, radius) = (self.memory.rails, step.size.radius);
        let rise = (push(step, &rails) * *self.speed).min((rails.top.y + step.size.step_offset) / step.dt);
        // Only a ladder that is wider than the body has room to go sideways on.
        let (room, across) = ((rails.half_width - 1.2 * radius).max(0.0), rails.across(step));
        let aside = step.heading.dot(&rails.side) * *self.speed * SETTLE_TIME;
        let gap = rails.side * ((across + aside).clamp(-room, room) - across)
            + rails.normal * (GAP * radius - rails.clearance(step));
        step.velocity =
            rails.along * rise + (gap * closing(SETTLE_TIME, step.dt) / step.dt).cap_magnitude(SETTLE_SPEED);
        step.passes_one_way = rise < 0.0 && leads_lower(step, &rails);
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
        let is_at_top = rails.top.y < PULLS_UP * step.size.height;
        if let Some(Transfer { way, .. }) = self.memory.transfer.filter(|it| it.is_leaving) {
            let direction = flat(way).normalize();
            if !is_at_top || direction.dot(&rails.out()) > -SQUARE_ON {
                return show_pull_up(step, way - direction * LANDING * radius, -direction);
            }
        }
        if is_at_top {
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
        let is_ready = *self.enabled && has_ladders && self.memory.wait <= 0.0;
        let Some(heading) = step.heading.try_normalize(DEAD_ZONE).filter(|_| is_ready) else { return false };
        let (size, way_down) = (step.size, find_way_down(step, heading));
        let is_faced = |it: &Rails| {
            let is_near = (-size.radius - it.half_depth..GRAB * size.radius).contains(&it.clearance(step));
            is_near && -it.out().dot(&heading) > SQUARE_ON && it.top.y > size.step_offset
        };
        let faced = Rails::find(step, None, REACH * size.height, is_faced);
        let Some(rails) = way_down.map(|(rails, _)| rails).or_else(|| faced.filter(|it| it.is_bare(step))) else {
            return false;
        };
        *self.memory =
            Memory { rails, transfer: way_down.map(|(_, way)| way), climbed: f32::MAX, ..Default::default() };
        true
    }

    fn goes_on(&mut self, step: &mut ModeStep) -> bool {
        let (memory, radius) = (&mut *self.memory, step.size.radius);
        let Some((moved, normal)) = step.follow(&mut memory.anchor) else { return false };
        memory.height -= moved.y;
        if step.pressed.has(Action::Jump) {
            let out = memory.rails.out();
            step.velocity = out * *self.push_off_speed + Vec3::y() * JUMP_SHARE * step.settings.jump_speed;
            memory.wait = RECOVERY;
            return false;
        }
        if memory.transfer.is_some_and(|it| it.is_leaving) {
            return self.keep_leaving(step, moved, normal);
        }
        let is_held = |it: &Rails| {
            it.normal.dot(&normal) > SQUARE_ON
                && (-2.0 * (LOST * radius + it.half_depth)..LOST * radius).contains(&it.clearance(step))
        };
        let Some(rails) = Rails::find(step, Some(normal), REACH * step.size.height, is_held) else { return false };
        let push = push(step, &rails);
        let sign = if push == 0.0 { 0.0 } else { push.signum() };
        if std::mem::replace(&mut memory.push_sign, sign) != sign {
            memory.push_height = memory.height;
        }
        memory.rails = rails;
        memory.transfer.take_if(|_| rails.clearance(step) >= 0.0);
        if let Some(transfer) = memory.transfer {
            return transfer.time < LONGEST_CROSSING;
        }
        let ground = step.tick.sibling().and_then(CharacterBody::ground).filter(|_| step.is_grounded);
        let passes = |floor| push < 0.0 && step.tick.is_one_way(floor) && leads_lower(step, &rails);
        if push <= 0.0 && ground.map(|it| it.collider).map(passes) == Some(false) {
            return false;
        }
        let landing = self.find_way_off(step, &rails);
        self.memory.transfer =
            landing.map(|Landing { way, is_low }| Transfer { way, is_low, is_leaving: true, time: 0.0 });
        true
    }

    fn advance(&mut self, step: &mut ModeStep) {
        let (rails, moved) = (self.memory.rails, step.velocity.y.abs() * step.dt);
        self.memory.anchor = step.anchor(rails.node, Vec3::zeros(), rails.normal);
        step.is_low = self.memory.transfer.is_some_and(|it| it.is_low);
        match self.memory.transfer {
            Some(transfer) => {
                self.memory.transfer = Some(Transfer { time: transfer.time + step.dt, ..transfer });
                self.cross(step, transfer);
            }
            None => self.climb(step),
        }
        self.show(step, moved);
    }
}
