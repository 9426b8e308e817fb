use super::{
    crossing::{Crossing, Steer, Traveller},
    maps::{Bookmark, Errand, Maps, Walker},
    space::{place_of, Space, SAME_UP},
};
use crate::{
    character::{CharacterBody, PlayerMovement, Touch, View},
    collision::Collision,
    combat::MeleeController,
    input::Action,
    prelude::*,
    support::nodes::{flat, yaw_of, yaw_rotation},
    volumes::Volumes,
};
use fyrox::core::algebra::Isometry3;
use parry3d::{bounding_volume::Aabb, math::Vector};
use surefoot_navigation::{Abilities, Agent, Step};

/// A route that leads no farther than this many metres has ended.
const ARRIVED: f32 = 0.15;
/// Slower than this many metres a second for this many seconds, it is stuck.
const STUCK_SPEED: f32 = 0.3;
const PATIENCE: f32 = 0.4;
/// Within this many radii of its goal it waits its turn, and does not back off.
const QUEUES_WITHIN: f32 = 4.5;
/// It counts on this share of its jump.
const JUMP_MARGIN: f32 = 0.9;
/// One that is on a ladder and has no goal makes for a place this many metres down.
const LONGEST_LADDER: f32 = 1000.0;
/// Meeting someone head on, it turns aside by this many degrees, always to the same hand.
const GIVES_WAY: f32 = -70.0;

/// Walks a character to a point or after a node, round what is in the way, by drops, jumps and ladders. An AI on the
/// same node says where. It sets the stick, the jump button and the view of that AI's intent, and leaves the rest.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4214")]
#[visit(optional)]
pub struct Navigator {
    /// The farthest that it will drop, in metres.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub drop_height: Setting<f32>,
    /// Whether it jumps over gaps and on to ledges, as far as its `PlayerMovement` can.
    pub jumps: Setting<bool>,
    /// On, all that follow one node share one search. Off, it searches for itself.
    pub share_routes: Setting<bool>,
    #[reflect(hidden)]
    memory: Saved<Memory>,
    #[visit(skip)]
    #[reflect(hidden)]
    walker: Runtime<Option<Walker>>,
}

state!(Navigator { memory: Memory });

impl Default for Navigator {
    fn default() -> Self {
        Self {
            drop_height: 4.0.into(),
            jumps: true.into(),
            share_routes: true.into(),
            memory: Default::default(),
            walker: Default::default(),
        }
    }
}

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
#[visit(optional)]
struct Memory {
    goal: Option<Vec3>,
    followed: Handle<Node>,
    within: f32,
    keeps_view: bool,
    corner: Option<Vec3>,
    bookmark: Bookmark,
    has_arrived: bool,
    is_steering: bool,
    space: Space,
    crossing: Option<Crossing>,
    is_crouching: bool,
    stuck_for: f32,
    /// The degrees from its way that it backs off in, and for how much longer.
    shuffle: f32,
    shuffle_left: f32,
}

fn to_space(pose: Isometry3<f32>, point: Vec3) -> Vec3 {
    pose.inverse_transform_point(&point.into()).coords
}

/// Whether the running script's body has turned to an up that is the same all round it.
fn has_flat_gravity(tick: &Tick) -> bool {
    tick.sibling().is_some_and(|body: &CharacterBody| {
        let (volumes, middle) = (tick.store.get::<Volumes>(), body.middle());
        let up = volumes.and_then(|it| it.up_at(middle)).or(body.default_up.try_normalize(1e-6));
        up.is_none_or(|up| up.dot(&body.up()) > SAME_UP) && !volumes.is_some_and(|it| it.is_round_at(middle))
    })
}

fn way_to_ladder(tick: &Tick, place: Vec3) -> Option<Vec3> {
    let ladders = tick.store.get().map_or(&[][..], Volumes::ladders).iter();
    ladders.map(|it| it.way_to_axis(place)).min_by(|a, b| a.norm().total_cmp(&b.norm()))
}

impl Walker {
    /// `speeds` are the jump's, the fastest on the ground, and gravity.
    pub(crate) fn abilities(radius: f32, [jump, run, gravity]: [f32; 3], drop_height: f32, climbs: bool) -> Abilities {
        let (mut abilities, air_time) = (Abilities::default(), 2.0 * jump / gravity.max(1.0));
        (abilities.drop_height, abilities.climbs_ladders) = (drop_height, climbs);
        abilities.jump_height = JUMP_MARGIN * jump * air_time / 4.0;
        abilities.jump_distance = (JUMP_MARGIN * run * air_time - 2.0 * radius).max(0.0);
        abilities
    }
}

impl Navigator {
    /// It walks until it is `within` some metres of a point, or as near as it can get.
    pub fn go_to(&mut self, point: Vec3, within: f32) {
        let goal = Some(point).filter(|point| point.norm().is_finite());
        self.memory.has_arrived &= self.memory.goal == goal;
        (self.memory.goal, self.memory.followed, self.memory.within) = (goal, Handle::NONE, within);
    }

    /// It keeps `within` some metres of a node.
    pub fn follow(&mut self, node: Handle<Node>, within: f32) {
        self.memory.has_arrived &= self.memory.followed == node;
        (self.memory.goal, self.memory.followed, self.memory.within) = (None, node, within);
    }

    /// It still finishes a jump or a climb that it has begun.
    pub fn stop(&mut self) {
        self.follow(Handle::NONE, 0.0);
    }

    /// On, the AI's own view is kept and the character strafes. Off, as at first, it looks where it goes.
    pub fn keep_view(&mut self, keeps: bool) {
        self.memory.keeps_view = keeps;
    }

    /// Whether it is at its goal, or as near to it as there is a way.
    pub fn has_arrived(&self) -> bool {
        self.memory.has_arrived
    }

    /// The point that it was last walking straight at.
    pub fn next_corner(&self) -> Option<Vec3> {
        self.memory.corner
    }

    /// Whether it is in the middle of a drop, a jump or a ladder.
    pub fn is_crossing(&self) -> bool {
        self.memory.crossing.is_some()
    }

    fn walker(&self, graph: &Graph, node: Handle<Node>) -> Option<Walker> {
        let (body, movement) = graph.script::<CharacterBody>(node).zip(graph.script::<PlayerMovement>(node))?;
        let agent = Agent {
            radius: *body.radius,
            height: *body.height,
            step_offset: *body.step_offset,
            slope_limit: *body.slope_limit,
        };
        let speeds = [
            if *self.jumps { *movement.jump_speed } else { 0.0 },
            movement.run_speed.max(*movement.walk_speed),
            *movement.gravity,
        ];
        let abilities = Walker::abilities(agent.radius, speeds, *self.drop_height, *movement.ladder.enabled);
        Some(Walker { agent, abilities, groups: body.groups_in(graph) })
    }

    fn goal(&self, graph: &Graph) -> Option<Vec3> {
        self.memory.goal.or(graph.is_valid_handle(self.memory.followed).then(|| place_of(graph, self.memory.followed)))
    }

    /// The places are in the space of its navmesh.
    fn next_step(&mut self, tick: &mut Tick, feet: Vec3, goal: Vec3) -> Option<Step> {
        let is_shared = *self.share_routes && self.memory.followed.is_some();
        let errand = Errand { node: if is_shared { self.memory.followed } else { tick.node }, is_shared };
        let (routes, mesh) = tick.store.get_mut::<Maps>().map(self.memory.space, (*self.walker)?).chase(errand, goal);
        Some(routes.next_step(mesh, feet.into(), &mut self.memory.bookmark.0))
    }

    /// What its drop, jump or ladder asks for, in the body's frame.
    fn cross(&mut self, tick: &Tick) -> Option<Steer> {
        let (body, movement) = tick.sibling::<CharacterBody>().zip(tick.sibling::<PlayerMovement>())?;
        let is_on_ladder = movement.mode() == "ladder";
        if self.memory.crossing.is_none() && !is_on_ladder {
            return None;
        }
        let (graph, pose) = (&tick.scene.graph, self.memory.space.pose(&tick.scene.graph));
        let (place, from_body) = (place_of(graph, tick.node), pose.rotation.inverse() * body.frame());
        let (feet, goal) = (to_space(pose, place), self.goal(graph).map(|goal| to_space(pose, goal)));
        if is_on_ladder && !self.memory.crossing.is_some_and(|it| it.climbs()) {
            self.memory.crossing = Some(Crossing::from_rungs(feet, goal.unwrap_or(feet - Vec3::y() * LONGEST_LADDER)));
        }
        self.memory.crossing.iter_mut().zip(goal).for_each(|(crossing, goal)| crossing.keep_after(feet, goal));
        let traveller = Traveller {
            body,
            movement,
            feet,
            velocity: pose.rotation.inverse() * body.own_velocity(),
            ladder: is_on_ladder.then(|| from_body * movement.ladder.outward()),
            to_ladder: way_to_ladder(tick, place).map(|way| flat(pose.rotation.inverse() * way)),
            is_busy: movement.requested_intent().buttons.has(Action::Fire)
                && tick.sibling().and_then(MeleeController::reach).is_some(),
        };
        let steer = self.memory.crossing.as_mut()?.advance(&traveller, tick.dt);
        self.memory.crossing.take_if(|_| steer.is_none());
        steer.map(|it| Steer { way: from_body.inverse() * it.way, impulse: pose.rotation * it.impulse, ..it })
    }

    /// Whether the one that it follows is on a ladder, and it stands by one. No route ends on the rungs.
    fn can_climb_after(&self, tick: &Tick) -> Option<bool> {
        let (graph, body) = (&tick.scene.graph, tick.sibling::<CharacterBody>()?);
        graph.script::<PlayerMovement>(self.memory.followed).filter(|it| it.mode() == "ladder")?;
        let is_beside = way_to_ladder(tick, place_of(graph, tick.node))?.norm() < *body.height;
        Some(is_beside && body.is_grounded() && *tick.sibling::<PlayerMovement>()?.ladder.enabled)
    }

    /// The way to push, in the body's frame.
    fn plan(&mut self, tick: &mut Tick) -> Option<Vec3> {
        let (graph, body) = (&tick.scene.graph, tick.sibling::<CharacterBody>()?);
        let (goal, feet, frame, radius) = (self.goal(graph)?, place_of(graph, tick.node), body.frame(), *body.radius);
        let (pose, is_carried) = (self.memory.space.pose(graph), body.ground_velocity() != Vec3::zeros());
        let step = has_flat_gravity(tick).then(|| self.next_step(tick, to_space(pose, feet), to_space(pose, goal)));
        let corner = match step {
            Some(Some(Step::Walk(corner))) => pose.transform_point(&Vec3::from(corner).into()).coords,
            Some(Some(Step::Cross(link))) => {
                self.memory.crossing = tick.sibling::<CharacterBody>()?.is_grounded().then(|| Crossing::of(link));
                return Some(Vec3::zeros());
            }
            Some(_) if !is_carried || self.memory.space.deck.is_some() => return Some(Vec3::zeros()),
            // No navmesh goes round a planet, or lies on a raft.
            _ => goal,
        };
        let (way, left) = (flat(frame.inverse() * (corner - feet)), frame.inverse() * (goal - feet));
        let is_near = left.norm() <= self.memory.within && way.dot(&left) >= 0.0;
        (self.memory.corner, self.memory.has_arrived) = (Some(corner), is_near || way.norm() <= ARRIVED);
        if self.memory.has_arrived && left.norm() > self.memory.within && self.can_climb_after(tick) == Some(true) {
            self.memory.crossing = Some(Crossing::pursuit(to_space(pose, feet), to_space(pose, goal)));
            self.memory.has_arrived = false;
        }
        let way = way.try_normalize(ARRIVED).filter(|_| !is_near).unwrap_or_default();
        Some(yaw_rotation(self.swerve(tick, way, left.norm() > QUEUES_WITHIN * radius + self.memory.within)?) * way)
    }

    /// Degrees to turn from its way. Two that meet head on each give way, and those that wedge each other back off for random times.
    fn swerve(&mut self, tick: &mut Tick, way: Vec3, is_far: bool) -> Option<f32> {
        let (graph, body, memory) = (&tick.scene.graph, tick.sibling::<CharacterBody>()?, &mut *self.memory);
        let is_free = !tick.sibling().is_some_and(PlayerMovement::is_locked);
        let is_stuck = is_free && is_far && way != Vec3::zeros() && body.own_velocity().norm() < STUCK_SPEED;
        let is_oncoming = |touch: Touch| {
            let other = graph
                .try_get_node(touch.collider)
                .ok()
                .map(|it| it.parent())
                .filter(|it| tick.store.get::<Collision>().is_some_and(|all| all.is_character(*it)));
            let heading = other.and_then(|other| graph.script(other)).map(PlayerMovement::heading);
            body.in_frame(touch.normal).dot(&way) < -0.7 && heading.is_some_and(|heading| heading.dot(&way) < -0.5)
        };
        let gives_way = is_far && body.contacts().any(is_oncoming);
        memory.stuck_for = if is_stuck { memory.stuck_for + tick.dt } else { 0.0 };
        memory.shuffle_left -= tick.dt;
        if memory.stuck_for > PATIENCE && memory.shuffle_left <= 0.0 {
            (memory.shuffle, memory.shuffle_left) = (120.0 + 120.0 * tick.random(), 2.5 * PATIENCE * tick.random());
        }
        Some(if memory.shuffle_left > 0.0 {
            memory.shuffle
        } else if gives_way {
            GIVES_WAY
        } else {
            0.0
        })
    }

    fn push(&mut self, tick: &mut Tick, steer: Steer) -> Option<()> {
        let (movement, is_crossing) = (tick.sibling_mut::<PlayerMovement>()?, self.is_crossing());
        let mut intent = movement.requested_intent();
        let is_backing = self.memory.shuffle_left > 0.0 && !is_crossing;
        if steer.way != Vec3::zeros() && !is_backing && (is_crossing || !self.memory.keeps_view) {
            intent.view = View { yaw: yaw_of(steer.way), ..intent.view };
        }
        let stick = yaw_rotation(-intent.view.yaw) * steer.way;
        intent.movement = Vec2::new(-stick.x, stick.z);
        intent.buttons.set(Action::Jump, steer.jumps);
        if std::mem::replace(&mut self.memory.is_crouching, steer.crouches) || steer.crouches || is_crossing {
            intent.buttons.set(Action::Crouch, steer.crouches);
        }
        intent.buttons.set(Action::Run, intent.buttons.has(Action::Run) && !is_backing);
        movement.set_intent(intent);
        movement.add_impulse(steer.impulse);
        Some(())
    }
}

impl Tick<'_> {
    /// The place nearest to a point, within some metres, that the `Navigator` on this node can stand on.
    /// Ground that no route has been near is not known until a few ticks after it is first asked for.
    pub fn nearest_walkable(&mut self, point: Vec3, within: f32) -> Option<Vec3> {
        let navigator = self.sibling::<Navigator>().filter(|_| has_flat_gravity(self))?;
        let (walker, space) = (navigator.walker(&self.scene.graph, self.node)?, navigator.memory.space);
        let (pose, mesh) = (space.pose(&self.scene.graph), &mut self.store.get_mut::<Maps>().map(space, walker).mesh);
        let point = to_space(pose, point);
        mesh.want(Aabb::from_half_extents(point.into(), Vector::splat(within)));
        mesh.nearest(point.into(), within).map(|it| pose.transform_point(&Vec3::from(it).into()).coords)
    }
}

impl Staged for Navigator {
    const STAGE: Stage = Stage::Steering;

    fn tick(&mut self, tick: &mut Tick) {
        let graph = &tick.scene.graph;
        *self.walker = self.walker.or_else(|| self.walker(graph, tick.node));
        let Some(body) = graph.script::<CharacterBody>(tick.node).filter(|_| self.walker.is_some()) else {
            return tick
                .complain("Navigator", "it has nothing to steer; add CharacterBody and PlayerMovement to this node");
        };
        let maps = tick.store.get_mut::<Maps>();
        if self.memory.crossing.is_none() {
            self.memory.space = maps.space_for(graph, body, self.memory.space);
        }
        let steer = self.cross(tick).or_else(|| self.plan(tick).map(|way| Steer { way, ..Default::default() }));
        // It lets go of the stick once, and then leaves it to the AI.
        if std::mem::replace(&mut self.memory.is_steering, steer.is_some()) || steer.is_some() {
            self.push(tick, steer.unwrap_or_default());
        }
    }
}

staged_script!(Navigator);
