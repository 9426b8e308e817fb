use crate::{
    character::{
        act::{Act, ActKind},
        clips::ClipMotion,
        CharacterBody, Facing, Mode, ModeStep,
    },
    input::NamedAction,
    prelude::*,
    support::nodes::{flat, yaw_of, yaw_rotation},
    support::smoothing::{closing, ROUNDING},
    tick::AsBytes,
};
use std::sync::Arc;

/// In an intent, it keeps an attack from travelling ahead. Nobody presses it: see `MeleeController`.
pub(crate) const HOLD_GROUND: NamedAction = NamedAction::new("surefoot.hold_ground", "", &[]);

/// The floor is looked for this share of the body's radius ahead of the feet, with a ball of that share of it.
const TOES: f32 = 0.5;
const PROBE: f32 = 0.2;
/// Root motion that is higher than this, in metres, carries the body's weight.
const LIFTED: f32 = 1e-3;

/// A push dies away over about this many seconds.
const PUSH_TIME: f32 = 0.1;

/// Carries out an [`Act`].
#[derive(Visit, Debug, Default, Clone)]
#[visit(optional)]
pub(crate) struct Acting {
    pub memory: Saved<AsBytes<Memory>>,
    /// An animator lists them.
    #[visit(skip)]
    pub clips: Option<Arc<[ClipMotion]>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Memory {
    pub act: Option<Act>,
    pub elapsed: f32,
    /// What is left of the impulses that it has had meanwhile, as a level velocity.
    pub push: Vec3,
}

/// Stands in for a clip that the model lacks.
static NO_CLIP: ClipMotion =
    ClipMotion { name: String::new(), length: 0.0, strike_start: None, strike_end: None, travel: Vec::new() };

/// Whether there is ground to step on to, for feet that the clip has lifted by so many metres.
fn has_floor(step: &mut ModeStep, motion: Vec3, lift: f32) -> bool {
    let Some(way) = motion.try_normalize(f32::EPSILON) else { return true };
    let (ahead, radius) = (motion + way * step.size.radius * TOES, step.size.radius * PROBE);
    let slope = ahead.norm() * step.size.slope_limit.min(60.0).to_radians().tan();
    let from = ahead + Vec3::y() * step.size.radius;
    step.sweep_ball(from, -Vec3::y() * (step.size.radius + step.size.step_offset + slope + lift), radius).is_some()
}

impl Acting {
    pub fn clip(&self, name: &str) -> Option<&ClipMotion> {
        self.clips.as_deref()?.iter().find(|clip| clip.name == name)
    }

    pub fn kind(&self) -> Option<ActKind> {
        self.memory.0.act.as_ref().map(|act| act.kind)
    }

    fn playing(&self) -> Option<(&Act, &ClipMotion)> {
        let act = self.memory.0.act.as_ref()?;
        Some((act, self.clip(&act.clip).unwrap_or(&NO_CLIP)))
    }

    /// The seconds that it has yet to last.
    pub fn time_left(&self) -> f32 {
        self.playing().map_or(0.0, |(act, clip)| act.length(clip) - self.memory.0.elapsed)
    }

    /// The clip to show.
    pub fn animation(&self) -> Option<&str> {
        self.playing().map(|(_, clip)| clip.name.as_str())
    }
}

impl Mode for Acting {
    fn name(&self) -> &'static str {
        self.kind().unwrap_or(ActKind::Scripted).mode()
    }

    fn priority(&self) -> i32 {
        match self.kind() {
            Some(ActKind::Stagger) => 25,
            Some(_) => 18,
            None => 0,
        }
    }

    fn try_start(&mut self, step: &mut ModeStep) -> bool {
        let Some((act, clip)) = self.playing() else { return false };
        if act.kind == ActKind::Scripted && clip.name != act.clip {
            let cure = format!("no clip is named {:?}; enter one that this character has", act.clip);
            step.tick.complain("PlayerMovement.act", cure);
        }
        self.goes_on(step)
    }

    fn goes_on(&mut self, _step: &mut ModeStep) -> bool {
        self.playing().is_some_and(|(act, clip)| self.memory.0.elapsed < act.length(clip) - ROUNDING)
    }

    fn advance(&mut self, step: &mut ModeStep) {
        if let Some(yaw) = self.memory.0.act.as_mut().and_then(|act| act.yaw.as_mut()) {
            *yaw += step.tick.sibling().map_or(0.0, CharacterBody::turned);
        }
        let spent = self.memory.0.push * closing(PUSH_TIME, step.dt);
        self.memory.0.push -= spent;
        let Some((act, clip)) = self.playing() else { return };
        let elapsed = self.memory.0.elapsed;
        let phases = [if elapsed > 0.0 { act.phase(clip, elapsed) } else { 0.0 }, act.phase(clip, elapsed + step.dt)];
        let [from, to] = phases.map(|phase| act.travel_at(clip, phase));
        // These two facings are the view's to decide.
        if !matches!(step.settings.facing, Facing::View | Facing::SideView) {
            match act.yaw {
                Some(yaw) => step.turn_toward(yaw_rotation(yaw) * Vec3::z()),
                None if elapsed < act.steer_time - ROUNDING => {}
                None => step.yaw = step.last_yaw,
            }
        }
        let yaw = act.yaw.unwrap_or(if step.is_side_view() { yaw_of(step.forward) } else { step.yaw });
        let mut travel = flat(to - from);
        if act.kind == ActKind::Attack && step.intent.buttons.has(HOLD_GROUND) {
            travel.z = travel.z.min(0.0);
        }
        let (motion, is_lifted) = (yaw_rotation(yaw) * travel, from.y.max(to.y) > LIFTED);
        // One that is begun in the air keeps the speed that it has.
        if step.is_grounded || is_lifted {
            let is_stopped = act.stops_at_edges && !has_floor(step, motion, from.y.max(to.y));
            let velocity = (if is_stopped { Vec3::zeros() } else { motion } + spent * PUSH_TIME) / step.dt;
            step.set_level_velocity(velocity, velocity);
        }
        if is_lifted {
            step.velocity.y = (to.y - from.y) / step.dt;
        } else {
            step.fall(1.0);
        }
        (step.is_low, step.animation_phase) = (false, Some(phases[1]));
        self.memory.0.elapsed += step.dt;
    }
}
