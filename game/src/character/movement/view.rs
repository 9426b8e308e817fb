//! What other machines are sent of a character's movement: enough to animate it.

use super::PlayerMovement;
use crate::{
    character::{handhold::Handhold, intent::View, restraint::Hands, stance::Stance},
    input::{Action, Buttons},
    prelude::*,
    registry::{Between, Replicated},
    state::coarse::{Angle, Short},
    support::smoothing::lerp,
};

#[derive(Serialize, Deserialize)]
pub struct MovementView {
    yaw: Angle,
    pitch: Angle,
    jumps: u8,
    wants_run: bool,
    attacks: bool,
    is_locked_on: bool,
    is_able: bool,
    is_dead: bool,
    is_dodging: bool,
    hands: Hands,
    mode: String,
    stance: Option<Stance>,
    animation_phase: Option<Short<1024>>,
    animation: String,
    handhold: Option<Handhold>,
}

impl Replicated for PlayerMovement {
    type View = MovementView;

    fn view(&self, _graph: &Graph, _progress: f32) -> MovementView {
        let memory = &*self.memory;
        MovementView {
            yaw: Angle::new(memory.intent.view.yaw),
            pitch: Angle::new(memory.intent.view.pitch),
            jumps: self.jumps.unwrap_or(0),
            wants_run: memory.wants_run,
            attacks: memory.intent.buttons.has(Action::Fire),
            is_locked_on: self.is_locked_on(),
            is_able: memory.is_able,
            is_dead: memory.is_dead,
            is_dodging: memory.is_dodging,
            hands: self.restraint.hands,
            mode: memory.mode.clone(),
            stance: memory.stance,
            animation_phase: memory.animation_phase.map(Short::new),
            animation: memory.animation.clone(),
            handhold: memory.handhold,
        }
    }

    fn show(&mut self, _tick: &mut Tick, views: Between<MovementView>) {
        let (Between { before, after, .. }, view, share) = (&views, views.nearer(), views.share.min(1.0));
        let memory = &mut *self.memory;
        memory.intent.view =
            View { yaw: before.yaw.toward(after.yaw, share), pitch: before.pitch.toward(after.pitch, share) };
        memory.intent.buttons.set(Action::Fire, view.attacks);
        memory.intent.buttons.set(Action::LockOn, view.is_locked_on);
        memory.pressed = Buttons::default();
        memory.jumped = self.jumps.replace(view.jumps).is_some_and(|jumps| jumps != view.jumps);
        (memory.wants_run, memory.is_able, memory.stance) = (view.wants_run, view.is_able, view.stance);
        (memory.is_dead, memory.is_dodging) = (view.is_dead, view.is_dodging);
        self.restraint.hands = view.hands;
        memory.mode.clone_from(&view.mode);
        memory.animation.clone_from(&view.animation);

        // A phase that has come round again is not blended.
        let phases = before.animation_phase.zip(after.animation_phase).map(|(from, to)| (from.get(), to.get()));
        let phases = phases.filter(|(from, to)| before.animation == after.animation && (to - from).abs() < 0.5);
        memory.animation_phase =
            phases.map(|(from, to)| lerp(from, to, share)).or(view.animation_phase.map(Short::get));
        memory.handhold = view.handhold;
        if let Some(((hold, from), to)) = memory.handhold.as_mut().zip(before.handhold).zip(after.handhold) {
            hold.point = from.point.lerp(&to.point, share);
            (hold.travel, hold.weight) = (lerp(from.travel, to.travel, share), lerp(from.weight, to.weight, share));
        }
    }
}
