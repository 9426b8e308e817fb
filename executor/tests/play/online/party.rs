use crate::harness::*;
use fyrox::script::ScriptTrait;
use surefoot::{
    session::{LinkQuality, Session},
    state::Id,
    world::{MovingPlatform, PlatformStop},
};
use surefoot_executor::{Network, Simulation};
use surefoot_online::transport::Conditions;

pub const USUAL: Conditions = Conditions { round_trip: 0.15, jitter: 0.02, loss: 0.05 };
/// No command is lost for good on this.
pub const STEADY: Conditions = Conditions { loss: 0.0, ..USUAL };
pub const CUT_OFF: Conditions = Conditions { loss: 1.0, ..USUAL };

/// The rows that each end played in a while. Of the server's, only the events mean anything.
#[derive(Default)]
pub struct Played {
    pub server: Vec<Row>,
    pub clients: Vec<Vec<Row>>,
}

/// A game at 150 ms and 5% loss.
pub struct Party {
    pub network: Network,
    pub dt: f32,
}

pub fn guest_at(position: [f32; 3], yaw: f32) -> Value {
    json!({"spawn": {"position": position, "yaw": yaw}})
}

/// A deck 12 m across at the origin, which goes to a stop and back, and turns.
pub fn add_ferry(scene: &mut Scene, offset: [f32; 3], spin: f32) -> Handle<Node> {
    use fyrox::scene::{collider::ColliderShape, rigidbody::RigidBodyType};
    let shape = ColliderShape::cuboid(6.0, 0.25, 6.0);
    let (deck, _) = add_body(&mut scene.graph, RigidBodyType::KinematicPositionBased, [0.0, -0.25, 0.0], shape);
    let (mut platform, mut stop) = (MovingPlatform::default(), PlatformStop::default());
    stop.offset = offset.into();
    (*platform.stops, *platform.speed, *platform.wait_time, *platform.spin) = (vec![stop], 4.0, 0.3, spin);
    scene.graph[deck].add_script(platform);
    deck
}

impl Party {
    /// `keys` are added to a scenario with a shooter on an open floor.
    pub fn new(keys: Value) -> Self {
        Self::prepared(keys, |_| {})
    }

    pub fn prepared(keys: Value, prepare: impl FnOnce(&mut Scene)) -> Self {
        Self::in_game(new_simulation(), keys, None, prepare)
    }

    /// A shipped level, with so many clients.
    pub fn level(name: &str, clients: usize, host: Option<&str>) -> Self {
        let players = vec![json!({}); clients + host.iter().len() - 1];
        let keys = json!({"scene": format!("data/scenes/{name}.rgs"), "rig": null, "world": [], "players": players});
        Self::in_game(new_simulation(), keys, host, |_| {})
    }

    pub fn in_game(server: Simulation, keys: Value, host: Option<&str>, prepare: impl FnOnce(&mut Scene)) -> Self {
        let network = json!({"round_trip": USUAL.round_trip, "jitter": USUAL.jitter, "loss": USUAL.loss});
        let mut scenario =
            json!({"version": 1, "seconds": 0, "rig": "shooter", "world": [floor()], "network": network});
        scenario.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        let mut network = Network::with(server, &scenario.to_string().parse().unwrap(), host, prepare).unwrap();
        network.settle().unwrap();
        Self { network, dt: 1.0 / scenario["tick_rate"].as_f64().unwrap_or(60.0) as f32 }
    }

    /// Calls `look` after each tick of a client, or with none of the server.
    pub fn watch(&mut self, seconds: f32, mut look: impl FnMut(Option<usize>, &mut Simulation)) {
        for _ in 0..(seconds / self.dt).round() as usize {
            let each = |who, game: &mut Simulation, _| {
                look(who, game);
                Ok(())
            };
            self.network.step_with(each).unwrap();
        }
    }

    pub fn wait(&mut self, seconds: f32) -> &mut Self {
        self.watch(seconds, |_, _| {});
        self
    }

    pub fn tick(&mut self) -> &mut Self {
        self.wait(self.dt)
    }

    pub fn run(&mut self, seconds: f32) -> Played {
        let mut played = Played { server: Vec::new(), clients: vec![Vec::new(); self.network.client_count()] };
        self.watch(seconds, |who, game| {
            who.map_or(&mut played.server, |it| &mut played.clients[it]).push(Row(game.row()))
        });
        played
    }

    /// Returns the seconds that it took.
    #[track_caller]
    pub fn until(&mut self, done: impl Fn(&mut Self) -> bool) -> f32 {
        let ticks = (1..(40.0 / self.dt) as usize).find(|_| done(self.tick()));
        ticks.expect("it never happened") as f32 * self.dt
    }

    pub fn hold(&mut self, client: usize, stick: [f32; 2], buttons: &[Action]) -> &mut Self {
        hold(self.network.client(client), stick, buttons);
        self
    }

    pub fn tap(&mut self, client: usize, button: Action) -> &mut Self {
        self.hold(client, STILL, &[button]).tick().tick().hold(client, STILL, &[])
    }

    pub fn look(&mut self, client: usize, yaw: f32, pitch: f32) -> &mut Self {
        self.own::<PlayerController>(client).set_view(View { yaw, pitch });
        self
    }

    pub fn row(&mut self, client: usize) -> Row {
        Row(self.network.client(client).row())
    }

    pub fn graph(&mut self, client: usize) -> &mut Graph {
        &mut self.network.client(client).scene().graph
    }

    pub fn server(&mut self) -> &mut Graph {
        &mut self.network.server().scene().graph
    }

    /// A script of a client's character, as that client has it.
    pub fn own<T: ScriptTrait>(&mut self, client: usize) -> &mut T {
        let player = self.network.client(client).player();
        self.graph(client).try_get_script_of_mut(player).unwrap()
    }

    /// The same, as the server has it.
    pub fn real<T: ScriptTrait>(&mut self, client: usize) -> &mut T {
        let character = self.network.character(client);
        self.server().try_get_script_of_mut(character).unwrap()
    }

    /// A client's copy of one of the server's nodes, or none.
    pub fn copy_of(&mut self, node: Handle<Node>, client: usize) -> Handle<Node> {
        Id::of(self.server(), node).node(self.graph(client))
    }

    /// One client's character in the scene of another.
    pub fn seen_by(&mut self, watcher: usize, client: usize) -> Handle<Node> {
        let character = self.network.character(client);
        self.copy_of(character, watcher)
    }

    pub fn session(&mut self, client: usize) -> &mut Session {
        Conductor::of(self.network.client(client).scene()).store_mut().get_mut()
    }

    pub fn link(&mut self, client: usize) -> LinkQuality {
        self.session(client).link
    }

    pub fn is_playing(&mut self, client: usize) -> bool {
        let character = self.network.character(client);
        !self.network.client(client).online().is_held()
            && self.network.client(client).online().status() != surefoot::session::Status::Offline
            && self.server().try_get_node(character).is_ok_and(|it| it.is_enabled())
    }

    /// How far a client's character is from the server's.
    pub fn gap(&mut self, client: usize) -> f32 {
        self.own::<CharacterBody>(client).position().metric_distance(&self.real::<CharacterBody>(client).position())
    }
}

pub fn hold(game: &mut Simulation, stick: [f32; 2], buttons: &[Action]) {
    Conductor::of(game.scene()).input().script(stick.into(), buttons.iter().copied().collect());
}

pub fn with_script<T: ScriptTrait>(graph: &Graph) -> Vec<Handle<Node>> {
    graph.pair_iter().filter(|(_, node)| node.has_script::<T>()).map(|(node, _)| node).collect()
}

pub fn body_of(graph: &Graph, character: Handle<Node>) -> &CharacterBody {
    graph.try_get_script_of(character).unwrap()
}

impl Drop for Party {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(Conductor::of(self.network.server().scene()).faults(), [""; 0]);
            for client in 0..self.network.client_count() {
                assert_eq!(Conductor::of(self.network.client(client).scene()).faults(), [""; 0]);
            }
        }
    }
}
