//! A body online: what other machines are sent of it, how they show it, and the glide that hides a correction.

use super::{placing::is_origin, rotate, CharacterBody, Placement, Touch};
use crate::{
    prelude::*,
    registry::{Between, Replicated},
    state::coarse::{Angle, Position, Rotation, Short, ShortVector},
    support::{nodes::blend, smoothing::lerp},
};
use fyrox::scene::collider::Collider;

/// A glide loses all but a twentieth in this many seconds.
const GLIDE_TIME: f32 = 0.1;
/// A jump of more metres than the first is a cut. One of fewer than the second is rounding.
const CUT: f32 = 2.0;
const UNSEEN: f32 = 0.015;
/// Legs change the speed by less than this, in metres a second squared.
const SUDDEN: f32 = 60.0;
/// With no news, a body goes on as it was going for up to this many seconds.
const MAX_GUESS: f32 = 0.5;

#[derive(Serialize, Deserialize)]
pub struct BodyView {
    /// In the deck's space, if it has one. A client has its platforms ahead of what it shows on them.
    position: Position,
    velocity: ShortVector<16>,
    yaw: Angle,
    step_lag: Short<128>,
    is_low: bool,
    is_solid: bool,
    puts: u8,
    deck: Handle<Node>,
    ground: Handle<Node>,
    is_grounded: bool,
    normal: ShortVector<32>,
    frame: Rotation,
}

/// Where and how a body stood in some tick.
#[derive(Clone, Copy)]
pub(crate) struct Stand {
    /// Its position is in the deck's space.
    placement: Placement,
    deck: Handle<Node>,
    is_low: bool,
    puts: u8,
}

fn to_world(graph: &Graph, deck: Handle<Node>, place: Vec3) -> Vec3 {
    graph.world_position(deck) + rotate(graph.world_rotation(deck), place)
}

fn fade(offset: Vec3, dt: f32) -> Vec3 {
    let left = offset * (-3.0 * dt / GLIDE_TIME).exp();
    if left.norm() < 1e-4 {
        Vec3::zeros()
    } else {
        left
    }
}

impl Stand {
    pub fn position(&self, graph: &Graph) -> Vec3 {
        to_world(graph, self.deck, self.placement.position)
    }

    /// In the world, with any deck where it is now.
    pub fn toward(&self, later: &Self, share: f32, graph: &Graph) -> Self {
        let nearer = if share < 0.5 { self } else { later };
        let share = if self.puts == later.puts { share } else { share.round() };
        let position = self.position(graph).lerp(&later.position(graph), share);
        Self { placement: Placement { position, ..nearer.placement }, deck: Handle::NONE, ..*nearer }
    }
}

impl CharacterBody {
    pub(super) fn note_for_others(&mut self, graph: &Graph, dt: f32) {
        let (memory, online) = (&*self.memory, &mut *self.online);
        online.puts = online.puts.wrapping_add(memory.was_put.into());
        let deck = memory.ground.map_or(online.deck, |ground| ground.collider);
        online.deck = if memory.ground_velocity == Vec3::zeros() { Handle::NONE } else { deck };
        if online.deck.is_some() {
            let way = memory.now.position - graph.world_position(online.deck);
            online.on_deck = rotate(graph.world_rotation(online.deck).inverse(), way);
        }
        online.glide = if memory.was_put { Default::default() } else { [online.glide[1], fade(online.glide[1], dt)] };
    }

    pub(crate) fn glide(&self, share: f32) -> Vec3 {
        self.online.glide[0].lerp(&self.online.glide[1], share)
    }

    /// Call it when its place has been corrected. It is drawn gliding from where it was, unless that is far.
    pub fn glide_from(&mut self, position: Vec3) {
        let jump = position - self.position();
        let glide = self.online.glide.map(|offset| offset + jump);
        self.online.glide = if glide[1].norm() <= CUT { glide } else { Default::default() };
    }

    /// `progress` is how far a sleeper is from its last move to its next.
    pub(crate) fn stand(&self, graph: &Graph, progress: f32) -> Stand {
        let deck = Some(self.online.deck).filter(|deck| graph.is_valid_handle(*deck)).unwrap_or_default();
        let in_world = || self.memory.before.position.lerp(&self.position(), progress);
        let placement =
            Placement { position: if deck.is_some() { self.online.on_deck } else { in_world() }, ..self.memory.now };
        Stand { placement, deck, is_low: self.memory.low, puts: self.online.puts }
    }

    /// Whether it has been put somewhere else since it stood so.
    pub(crate) fn has_left(&self, stand: &Stand) -> bool {
        self.online.puts != stand.puts
    }

    /// Has a body stand as it did, in the world, for a query. Returns how it stood before.
    pub(crate) fn swap_stand(graph: &mut Graph, node: Handle<Node>, stand: Stand) -> Option<Stand> {
        let body = graph.script_mut::<Self>(node)?;
        let before = Stand { placement: body.memory.now, deck: Handle::NONE, is_low: body.memory.low, ..stand };
        (body.memory.now, body.memory.low) = (stand.placement, stand.is_low);
        let (collider, capsule) = (*body.collider, body.capsule(stand.is_low));
        if before.is_low != stand.is_low {
            let shape = graph.script::<Self>(node)?.collider_shape(graph.try_get_of_type(collider).ok()?, &capsule);
            graph.try_get_mut_of_type::<Collider>(collider).ok()?.set_shape(shape);
        }
        Some(before)
    }

    /// Swaps the feet too, which follow from the placement only to within rounding.
    pub(crate) fn swap_feet(&mut self, feet: Option<Vec3>) -> Vec3 {
        let feet = feet.unwrap_or_else(|| self.position() + rotate(self.rotation(), *self.center));
        std::mem::replace(&mut self.memory.feet, feet)
    }
}

/// The place in the world and the velocity at a moment.
fn course(graph: &Graph, views: &Between<BodyView>) -> (Vec3, Vec3) {
    let Between { before, after, share, seconds } = *views;
    let [from, to] = [before, after].map(|view| to_world(graph, view.deck, view.position.get()));
    let [start, end] = [before, after].map(|view| view.velocity.get());
    if share >= 1.0 {
        let late = (share - 1.0) * seconds;
        return (to + end * late.min(MAX_GUESS), if late < MAX_GUESS { end } else { Vec3::zeros() });
    }
    if before.puts != after.puts {
        return if share < 0.5 { (from, start) } else { (to, end) };
    }
    // A body that stood still was not sent, and set off only just before the later news.
    if start == Vec3::zeros() && seconds > MAX_GUESS / 2.0 {
        let back = (end * (1.0 - share) * seconds).cap_magnitude(from.metric_distance(&to));
        return (to - back, end);
    }
    let (rest, bend) = (1.0 - share, share * (1.0 - share) * seconds);
    let place = from.lerp(&to, share * share * (3.0 - 2.0 * share)) + (start * rest - end * share) * bend;
    // A landing or a wall is not eased into, or it would be animated as a gentler thing.
    let is_sudden = before.is_grounded != after.is_grounded || (end - start).norm() > SUDDEN * seconds;
    (place, start.lerp(&end, if is_sudden { share.round() } else { share }))
}

impl Replicated for CharacterBody {
    type View = BodyView;

    fn view(&self, graph: &Graph, progress: f32) -> BodyView {
        let (Stand { placement, deck, is_low, puts }, ground) = (self.stand(graph, progress), self.ground());
        BodyView {
            position: Position::new(placement.position),
            velocity: ShortVector::new(self.own_velocity()),
            yaw: Angle::new(placement.yaw),
            step_lag: Short::new(placement.step_lag),
            is_low,
            is_solid: graph.try_get_node(*self.collider).is_ok_and(|collider| collider.is_enabled()),
            puts,
            deck,
            ground: ground.map_or(Handle::NONE, |ground| ground.collider),
            is_grounded: ground.is_some(),
            normal: ShortVector::new(ground.map_or(self.up(), |ground| ground.normal)),
            frame: Rotation::new(placement.frame),
        }
    }

    fn show(&mut self, tick: &mut Tick, views: Between<BodyView>) {
        let (graph, view, dt) = (&tick.scene.graph, views.nearer(), tick.dt);
        let ((aim, velocity), share) = (course(graph, &views), views.share.min(1.0));
        let (start, rise, was_grounded) = (self.feet(), self.own_velocity().dot(&self.up()), self.is_grounded());
        let own_way = (velocity + self.own_velocity()) / 2.0 * dt;
        let online = &mut *self.online;
        let surprise = online.aim.replace(aim).map(|last| aim - last - own_way);
        let was_on_deck = std::mem::replace(&mut online.deck, view.deck) == view.deck && view.deck.is_some();
        // On a deck, whatever its own steps do not explain is the deck's doing.
        let carried = surprise.filter(|_| was_on_deck).unwrap_or_default();
        let jump = surprise.map(|it| it - carried).filter(|it| it.norm() > UNSEEN).unwrap_or_default();
        let glide = fade(online.offset - jump, dt);
        let is_cut = std::mem::replace(&mut online.puts, view.puts) != view.puts;
        let was_put = is_cut || surprise.is_none() || glide.norm().max(carried.norm()) > CUT;
        // Its collider goes with what is drawn, so that a shot meets it there.
        let (glide, carried) = if was_put { Default::default() } else { (glide, carried) };
        online.offset = glide;

        let now = Placement {
            position: aim + glide,
            frame: blend(views.before.frame.get(), views.after.frame.get(), share),
            yaw: views.before.yaw.toward(views.after.yaw, share),
            step_lag: lerp(views.before.step_lag.get(), views.after.step_lag.get(), share),
        };
        let memory = &mut *self.memory;
        (memory.before, memory.now) = (if was_put { now } else { memory.now }, now);
        (memory.placed, memory.was_put, memory.low, memory.turned) = (true, was_put, view.is_low, 0.0);
        (memory.ground_velocity, memory.velocity) = (carried / dt, velocity + carried / dt);
        memory.landing_speed = if view.is_grounded && !was_grounded && !was_put { -rise } else { 0.0 };
        self.swap_feet(None);
        let (feet, normal) = (self.feet(), view.normal.get().try_normalize(0.1).unwrap_or(self.up()));
        self.memory.ground = view.is_grounded.then_some(Touch { collider: view.ground, point: feet, normal });

        let is_at_root = graph.try_get_node(graph[tick.node].parent()).is_ok_and(|parent| is_origin(graph, parent));
        if was_put {
            self.note_arrival(tick, feet);
        }
        self.fit_collider(tick, &self.capsule(view.is_low));
        if let Some(collider) =
            tick.scene.graph.try_get_node_mut(*self.collider).ok().filter(|it| it.is_enabled() != view.is_solid)
        {
            collider.set_enabled(view.is_solid);
        }
        self.note_move(tick, if was_put { Vec3::zeros() } else { feet - start });
        self.place_nodes(tick, self.rotation(), is_at_root, false);
    }
}
