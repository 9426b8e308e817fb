//! One tick of a `PlayerMovement`.

use super::{is_moving, AsMode, Condition, PlayerMovement};
use crate::{
    character::{
        body::{CharacterBody, Orders},
        crouch,
        facing::{Facing, Turning},
        handhold::Handhold,
        intent::Intent,
        jump::{lasting_climb, JumpInput},
        mode::{choose, is_jump_claimed, Mode, ModeStep, Steering},
        modes::{Fall, Walk},
        move_settings::BodySize,
        speed::SpeedProfile,
    },
    collision::Collision,
    input::Action,
    prelude::*,
    support::nodes::{flat, yaw_rotation},
    tick::give_back,
};
use fyrox::script::Script;

/// A strafing body follows the view this long after fire or aim, so that a tap turns it all the way.
const FOLLOW_THROUGH: f32 = 0.4;
/// A face whose normal has more Y than this is a slope, not a wall.
const LEANS: f32 = 0.05;
/// Less blocked velocity than this is rounding, not a wall.
const BLOCKED: f32 = 1e-4;
/// An impulse with a smaller share of lift than this is level: the rest is rounding, under another up.
const LEVEL: f32 = 1e-4;

/// What the body found in its last move.
struct Footing {
    velocity: Vec3,
    yaw: f32,
    grounded: bool,
    bumped: bool,
    moving: bool,
    climb: f32,
    /// The level direction into a steep face that it is sliding down.
    slope: Option<Vec3>,
}

impl PlayerMovement {
    fn take_intent(&mut self, alive: bool) {
        let memory = &mut *self.memory;
        let mut intent = memory.requested;
        let stale = intent.buttons.take_stale();
        // What was held through a lock or a death is no new press afterwards.
        let pressed = intent.buttons.without(std::mem::replace(&mut memory.held, intent.buttons)).without(stale);
        memory.is_able = alive && !memory.locked;
        if !memory.is_able {
            intent = Intent { view: intent.view, ..Default::default() };
        }
        self.pressed_while_held = if self.restraint.is_held { pressed } else { Default::default() };
        if self.restraint.is_held {
            let kept = memory.intent.buttons.within([Action::Crouch].into_iter().collect());
            intent = Intent { view: intent.view, buttons: kept, ..Default::default() };
        }
        if *self.facing == Facing::SideView {
            intent.movement = Vec2::x() * intent.movement.x;
        }
        if !*self.analog_movement {
            intent.movement = intent.movement.try_normalize(f32::EPSILON).unwrap_or_default();
        }
        intent.movement = intent.movement.cap_magnitude(1.0);
        memory.pressed = pressed.within(intent.buttons);
        memory.wants_run = intent.buttons.has(Action::Run) && intent.movement != Vec2::zeros();
        memory.intent = intent;
    }

    /// A wall takes only what it blocked, of the velocity and of the smoothing's momentum.
    fn find_footing(&mut self, body: &CharacterBody) -> Footing {
        let memory = &mut *self.memory;
        let blocked = body.blocked();
        if let Some(wall) = flat(blocked).try_normalize(BLOCKED) {
            memory.surplus -= wall * memory.surplus.dot(&wall).max(0.0);
            memory.lead -= wall * memory.lead.dot(&wall).max(0.0);
        }
        let mut velocity = body.momentum + memory.surplus;
        let slides = !body.is_grounded() && velocity.y <= 0.0;
        let slope = body
            .contacts()
            .filter(|_| slides)
            .map(|touch| body.in_frame(touch.normal))
            .filter(|normal| normal.y > LEANS)
            .find_map(|normal| (-flat(normal)).try_normalize(BLOCKED));
        // Momentum that a corner has stopped or turned against the stick would rock from wall to wall.
        if slope.is_none() && blocked.dot(&memory.heading) > BLOCKED && body.momentum.dot(&memory.heading) <= 0.0 {
            (velocity, memory.lead) = (Vec3::y() * velocity.y, Vec3::zeros());
        }
        if body.is_teleporting() {
            (velocity, memory.lead) = Default::default();
        }
        if body.is_grounded() {
            velocity.y = 0.0;
        }
        let bumped = blocked.norm() > BLOCKED;
        let climb = body
            .ground()
            .map(|it| body.in_frame(it.normal))
            .map_or(0.0, |normal| -velocity.dot(&normal) / normal.y.max(0.5));
        Footing {
            velocity,
            yaw: body.next_yaw(),
            grounded: body.is_grounded(),
            bumped,
            moving: is_moving(body),
            climb,
            slope,
        }
    }

    /// Returns the yaw that the usual facing gives, and whether the speed starts again from rest.
    fn turn(&mut self, footing: &Footing, dt: f32) -> (f32, bool) {
        let memory = &mut *self.memory;
        let Intent { movement, view, buttons } = memory.intent;
        let attacks = [Action::Fire, Action::Aim, Action::LockOn].into_iter().any(|action| buttons.has(action));
        let strafes = buttons.has(Action::LockOn) && *self.facing == Facing::TowardMovement;
        memory.engaged_for = if attacks { FOLLOW_THROUGH } else { memory.engaged_for - dt };
        let turning = Turning {
            facing: if strafes { Facing::Strafe } else { *self.facing },
            push: movement,
            view_yaw: view.yaw,
            // A body that the stick has pushed into a wall must still be able to turn away from it.
            engaged: footing.moving || footing.bumped && movement != Vec2::zeros() || memory.engaged_for > 0.0,
            drift: if footing.grounded { 0.0 } else { footing.velocity.x },
            smooth_time: *self.turn_smooth_time,
            side_turn_speed: *self.side_turn_speed,
            dt,
        };
        let (yaw, heading) = turning.apply(footing.yaw, &mut memory.turn);
        let was_released = std::mem::replace(&mut memory.heading, heading) == Vec3::zeros();
        let side = |yaw: f32| yaw.to_radians().sin().signum();
        let turned_round = *self.facing == Facing::SideView && side(yaw) != side(footing.yaw);
        let ramp_restarts =
            *self.speed_profile == SpeedProfile::Ramp && was_released && heading.dot(&footing.velocity) > 0.0;
        (yaw, turned_round || ramp_restarts)
    }

    /// The usual jump, and then any impulse. Both come before the modes, which see what they did.
    fn take_off(&mut self, step: &mut ModeStep, footing: &Footing, allowed: bool, is_claimed: bool) {
        let memory = &mut *self.memory;
        let (pressed, held) = (step.pressed.has(Action::Jump) && !is_claimed, step.intent.buttons.has(Action::Jump));
        let climb =
            if memory.jump.may_jump(pressed) { lasting_climb(step.tick, footing.velocity, footing.climb) } else { 0.0 };
        let input = JumpInput { grounded: footing.grounded, climb, pressed, held, allowed };
        memory.jumped = memory.jump.apply(&step.settings, input, &mut step.velocity.y, step.dt);
        if memory.jumped {
            self.jumps = Some(self.jumps.unwrap_or(0).wrapping_add(1));
            step.tick.announce(Event::Jump { character: step.tick.node });
            step.play_sound(&self.jump_sound);
        }
        let mut impulse = step.frame.inverse() * std::mem::take(&mut memory.impulse);
        if impulse.y.abs() <= LEVEL * impulse.norm() {
            impulse.y = 0.0;
        }
        step.velocity += impulse;
        self.acting.memory.0.push += flat(impulse);
        if impulse.y > 0.0 {
            memory.jump.note_launch();
        }
        (step.has_jumped, step.air_time) = (memory.jumped, memory.jump.air_time);
        step.is_grounded = footing.grounded && step.velocity.y <= 0.0;
    }

    /// Calls `work` with the game's modes and then the kit's.
    fn with_modes<R>(
        &mut self,
        own: &mut [(usize, Script, AsMode)],
        work: impl FnOnce(&mut [&mut dyn Mode], &str) -> R,
    ) -> R {
        let mut kit: [&mut dyn Mode; 12] = [
            &mut self.acting,
            &mut self.roll,
            &mut self.slide,
            &mut self.mantle,
            &mut self.ladder,
            &mut self.hang,
            &mut self.swim,
            &mut self.jetpack,
            &mut self.wall_jump,
            &mut self.drop_through,
            &mut Walk,
            &mut Fall,
        ];
        if own.is_empty() {
            return work(&mut kit, &self.memory.mode);
        }
        let own = own.iter_mut().filter_map(|(_, script, as_mode)| as_mode(script).map(|mode| mode as &mut dyn Mode));
        work(&mut own.chain(kit).collect::<Vec<_>>(), &self.memory.mode)
    }

    /// Hands the mode's plan to the body.
    fn finish(&mut self, mut step: ModeStep, (mode, priority): (&str, i32), is_pinned: bool) {
        if !(step.velocity + step.steering.lag + step.carrier.unwrap_or_default()).norm_squared().is_finite() {
            step.tick.complain(mode, "this mode gave a velocity that is not a number, so the character stops");
            (step.velocity, step.carrier, step.steering) = Default::default();
        }
        let memory = &mut *self.memory;
        if priority > 0 && memory.mode != mode {
            step.tick.announce(Event::ModeStart { character: step.tick.node, mode: mode.to_owned() });
        }
        if step.carrier.is_some() {
            memory.jump.refill();
        }
        mode.clone_into(&mut memory.mode);
        (memory.animation_phase, memory.handhold) = (step.animation_phase, step.handhold);
        // An act that has ended, or that another mode has kept from starting, does not wait.
        if mode != self.acting.name() {
            self.acting.memory.0 = Default::default();
        }
        self.acting.animation().or(step.animation).unwrap_or_default().clone_into(&mut memory.animation);
        (memory.stance, memory.is_dodging) = (step.stance, step.is_dodging);
        (memory.surplus, memory.lead) = (-step.steering.lag, step.steering.lead[1]);
        let orders = Orders {
            low: step.is_low || is_pinned,
            lock_z: step.is_side_view(),
            effort: Some(step.target_velocity()),
            carrier: step.carrier,
            passes_one_way: step.passes_one_way,
        };
        if let Some(body) = step.tick.sibling_mut::<CharacterBody>() {
            body.order(orders);
            body.face(step.yaw);
            body.drive_in_frame(step.velocity + step.steering.lag);
        }
    }

    fn show(&mut self, tick: &mut Tick) {
        let flying = self.is_flying();
        self.jetpack.show_booster(tick, flying);
    }
}

fn place_of(modes: &[&mut dyn Mode], name: &str) -> Option<usize> {
    modes.iter().position(|mode| mode.name() == name)
}

impl Staged for PlayerMovement {
    const STAGE: Stage = Stage::Movement;

    /// An AI that starts from the intent's view so keeps the way that it was placed.
    fn begin(&mut self, scene: &mut Scene, node: Handle<Node>) {
        let is_new = self.memory.mode.is_empty() && self.memory.requested == Intent::default();
        if let Some(body) = scene.graph.script::<CharacterBody>(node).filter(|_| is_new) {
            self.look_along(body.yaw_of(scene.graph.world_rotation(node)));
        }
    }

    fn tick(&mut self, tick: &mut Tick) {
        let Some(body) = tick.sibling::<CharacterBody>() else {
            return tick.complain("PlayerMovement", "it has nothing to move; add a CharacterBody script to this node");
        };
        let Condition { is_alive, speed_factor } = std::mem::take(&mut self.memory.condition);
        let is_alive = is_alive && !self.memory.is_dead;
        if !tick.is_replaying() {
            self.restraint = std::mem::take(&mut self.next_restraint);
        }
        self.take_intent(is_alive);
        let (footing, is_cut_off) = (self.find_footing(body), !self.memory.is_able || body.is_teleporting());
        let (frame, feet, ground) = (body.frame(), body.feet(), body.ground());
        let carried = body.ground_velocity() * tick.dt;
        let [standing, crouched] = [false, true].map(|low| body.capsule(low));
        let size = BodySize {
            radius: standing.radius,
            height: standing.height,
            crouch_height: crouched.height,
            step_offset: standing.step_offset,
            slope_limit: standing.slope_limit,
        };
        let traction =
            ground.and_then(|it| tick.store.get_mut::<Collision>().floors().traction(&tick.scene.graph, it.collider));
        let (yaw, restarts) = Some(self.turn(&footing, tick.dt)).filter(|_| is_alive).unwrap_or((footing.yaw, false));
        let (mut scripts, is_pinned) = (self.borrow_mode_scripts(tick), crouch::is_pinned(tick));
        let (settings, memory) = (self.settings(), &*self.memory);
        let side = memory.turn.side.filter(|_| settings.facing == Facing::SideView);
        let mut step = ModeStep {
            dt: tick.dt,
            tick,
            settings,
            size,
            frame,
            feet,
            carried,
            intent: memory.intent,
            pressed: memory.pressed,
            heading: memory.heading,
            forward: side.map_or_else(|| yaw_rotation(yaw) * Vec3::z(), |side| Vec3::x() * side),
            is_grounded: footing.grounded,
            air_time: 0.0,
            has_bumped: footing.bumped,
            has_jumped: false,
            last_yaw: footing.yaw,
            last_handhold: memory.handhold.map(|hold| Handhold { point: hold.point + carried, ..hold }),
            velocity: footing.velocity,
            yaw,
            is_low: false,
            is_dodging: false,
            stance: None,
            animation: None,
            animation_phase: None,
            handhold: None,
            carrier: None,
            passes_one_way: false,
            steering: Steering {
                speed_factor,
                wants_run: memory.wants_run,
                traction: traction.map_or(1.0, |(grip, _)| grip),
                slope: footing.slope,
                restarts,
                lead: [memory.lead, Vec3::zeros()],
                lag: Vec3::zeros(),
            },
        };
        let (may_jump, is_claimed) = self.with_modes(&mut scripts, |modes, name| {
            let active = place_of(modes, name);
            let is_claimed = step.pressed.has(Action::Jump) && is_jump_claimed(modes, active, &mut step);
            (active.is_none_or(|at| modes[at].allows_jump()), is_claimed)
        });
        self.take_off(&mut step, &footing, may_jump && self.acting.kind().is_none(), is_claimed);
        let (memory, crouch_held) = (&mut *self.memory, step.intent.buttons.has(Action::Crouch));
        step.is_low =
            memory.crouch.wants_crouch(crouch_held, memory.wants_run, memory.jumped, footing.grounded) || is_pinned;
        let name = self.with_modes(&mut scripts, |modes, name| {
            let chosen = choose(modes, place_of(modes, name), is_cut_off, &mut step)?;
            let active = &mut modes[chosen];
            active.advance(&mut step);
            Some((active.name(), active.priority()))
        });
        self.finish(step, name.unwrap_or_default(), is_pinned);
        for (index, script, _) in scripts {
            give_back(&mut tick.scene.graph, tick.node, index, script);
        }
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        if self.jetpack.booster.is_some() {
            run_in_stage(ctx, Stage::Sound, Self::show);
        }
    }
}

staged_script!(PlayerMovement);
