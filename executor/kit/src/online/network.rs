use crate::{Result, Scenario, Simulation};
use fyrox::{
    core::pool::Handle,
    scene::{node::Node, Scene},
};
use std::{cell::RefCell, rc::Rc};
use std::{
    net::SocketAddr,
    time::{Duration, Instant},
};
use surefoot::{replica, replica::Entrance, Conductor};
use surefoot_online::{
    transport::{Conditions, Lossy, LossyControl, MemoryNetwork, Socket},
    Entry, HostOptions, JoinOptions, Listener, Online, Route,
};

const PASSWORD: &str = "scenario";
/// Everyone must have joined within this many simulated seconds.
const JOINING_TIME: f64 = 120.0;

struct Peer {
    simulation: Simulation,
    online: Online,
    name: String,
    /// How its link is, and the control of the socket that it now uses.
    link: Rc<RefCell<(Conditions, Option<LossyControl>)>>,
    /// How fast its clock runs, and the updates that it is owed.
    rate: f32,
    due: f32,
}

/// A server and its clients in one process, on the real protocol over in-memory sockets. Time is simulated, and the
/// scenario's seed decides what is lost. The game's own plugins run on the server alone.
pub struct Network {
    /// Before the server, whose resources they use.
    peers: Vec<Peer>,
    server: Simulation,
    scenario: Scenario,
    memory: MemoryNetwork,
    address: SocketAddr,
    conditions: Conditions,
    server_time: Duration,
}

impl Network {
    /// Makes each of the scenario's players a client of a dedicated server, and plays until they have all got in.
    pub fn new(server: Simulation, scenario: &Scenario) -> Result<Self> {
        Self::with(server, scenario, None, |_| {})
    }

    /// As `new`. With a `host`'s name, the scenario's first player is the server's own. `prepare` may first change the scene.
    pub fn with(
        mut server: Simulation,
        scenario: &Scenario,
        host: Option<&str>,
        prepare: impl FnOnce(&mut Scene),
    ) -> Result<Self> {
        let (online, first, memory) = (server.online(), usize::from(host.is_some()), MemoryNetwork::default());
        let name_of = |index: usize| format!("Player {}", index + 1);
        server.load_online(scenario, |scene, playback| {
            for (index, player) in playback.give_up_players(first).into_iter().enumerate() {
                Entrance::hand_over(scene, player, &name_of(first + index));
            }
            Conductor::of(scene).set_presentation(host.is_some() && scenario.presentation.unwrap_or(true));
            prepare(scene);
        })?;
        server.hold_for_clients();
        let (socket, address) = memory.socket();
        let entry = Entry::Password(PASSWORD.to_owned());
        let mut options = HostOptions::new(Listener::Socket(Box::new(socket)), host.map(str::to_owned), entry);
        (options.awaited, options.max_clients) = (scenario.player_count() - first, 255);
        online.host(options);

        let conditions = scenario.network.unwrap_or_default().check()?;
        let (peers, server_time) = Default::default();
        let mut network = Self { peers, server, scenario: scenario.clone(), memory, address, conditions, server_time };
        // One by one, so that they join in their order.
        for index in first..scenario.player_count() {
            network.add_peer(&name_of(index), &scenario.part_of(index))?;
            let is_in = |it: &mut Self| it.server.online().traffic().len() + first > index;
            network.play_until(is_in)?;
        }
        Ok(network)
    }

    fn play_until(&mut self, is_done: impl Fn(&mut Self) -> bool) -> Result {
        for _ in 0..(JOINING_TIME * self.scenario.tick_rate) as u64 {
            if is_done(self) {
                return Ok(());
            }
            self.step()?;
            self.require_everyone()?;
        }
        Err(format!("not everyone had joined after {JOINING_TIME} seconds; the network is too bad"))
    }

    /// Plays until the server and every client have set off.
    pub fn settle(&mut self) -> Result {
        self.play_until(|it| {
            !it.server.online().is_held()
                && it.peers.iter().all(|peer| peer.simulation.ticks() > 0 && !peer.online.is_held())
        })
    }

    /// Fails if a client has been refused or has lost the game.
    pub fn require_everyone(&self) -> Result {
        let problem = |peer: &Peer| Some(format!("{}: {}", peer.name, peer.online.problem()?));
        self.peers.iter().find_map(problem).map_or(Ok(()), Err)
    }

    /// A socket with the scenario's delay and loss, the server's address and its password: for a client of your own.
    pub fn socket(&self, seed: u64) -> (Box<dyn Socket>, SocketAddr, &'static str) {
        (Box::new(Lossy::new(Box::new(self.memory.socket().0), self.conditions, seed)), self.address, PASSWORD)
    }

    fn add_peer(&mut self, name: &str, part: &Scenario) -> Result<usize> {
        let mut simulation = self.server.twin();
        let (online, link) = (simulation.online(), Rc::new(RefCell::new((self.conditions, None))));
        simulation.load_online(part, |_, _| {})?;
        self.peers.push(Peer { simulation, online, name: name.to_owned(), link, rate: 1.0, due: 0.0 });
        self.connect(self.peers.len() - 1);
        Ok(self.peers.len() - 1)
    }

    /// Adds a client that presses nothing by itself, and returns its number. It plays as the level's own rig.
    pub fn join(&mut self, name: &str) -> Result<usize> {
        self.add_peer(name, &self.scenario.part_of(usize::MAX))
    }

    /// Has a client set out to join, as the player that it was.
    pub fn connect(&mut self, client: usize) {
        let (peer, memory, server) = (&self.peers[client], self.memory.clone(), self.address);
        let (link, mut seed) =
            (peer.link.clone(), self.scenario.seed.wrapping_mul(1 << 32).wrapping_add((client as u64) << 16));
        let route = Route::Sockets(Box::new(move || {
            seed = seed.wrapping_add(1);
            let socket = Lossy::new(Box::new(memory.socket().0), link.borrow().0, seed);
            link.borrow_mut().1 = Some(socket.control());
            (Box::new(socket), server)
        }));
        let mut options = JoinOptions::new(route, peer.name.clone(), PASSWORD.to_owned());
        options.trusted_scene = Conductor::of(self.server.scene()).scene_file().map(Into::into);
        peer.online.join(options);
    }

    /// Changes a client's delay and loss.
    pub fn set_conditions(&mut self, client: usize, conditions: Conditions) {
        let link = &mut *self.peers[client].link.borrow_mut();
        link.0 = conditions;
        link.1.iter().for_each(|control| control.set(conditions));
    }

    /// Has a client's clock run so many times as fast as the server's. At 0 it stalls.
    pub fn set_rate(&mut self, client: usize, rate: f32) {
        self.peers[client].rate = rate;
    }

    /// Lets one tick's time pass.
    pub fn step(&mut self) -> Result {
        self.step_with(|_, _, _| Ok(()))
    }

    /// As `step`. `on_tick` is called after each tick that is played, with the client's number, or none for the server,
    /// and what the tick cost. A client may play none, or two.
    pub fn step_with(&mut self, mut on_tick: impl FnMut(Option<usize>, &mut Simulation, Duration) -> Result) -> Result {
        let mut play = |who, simulation: &mut Simulation| {
            let (began, before) = (Instant::now(), simulation.ticks());
            simulation.step()?;
            let cost = began.elapsed();
            if simulation.ticks() > before {
                on_tick(who, simulation, cost)?;
            }
            Ok::<_, String>(cost)
        };
        for (index, peer) in self.peers.iter_mut().enumerate() {
            peer.due += peer.rate * peer.online.pace();
            while peer.due >= 0.5 {
                peer.due -= 1.0;
                play(Some(index), &mut peer.simulation)?;
            }
        }
        self.server_time = play(None, &mut self.server)?;
        Ok(())
    }

    /// What the server's last update cost, with all its receiving and sending.
    pub fn server_time(&self) -> Duration {
        self.server_time
    }

    pub fn server(&mut self) -> &mut Simulation {
        &mut self.server
    }

    pub fn client_count(&self) -> usize {
        self.peers.len()
    }

    /// Clients are counted from 0, in the order in which they were added.
    pub fn client(&mut self, client: usize) -> &mut Simulation {
        &mut self.peers[client].simulation
    }

    /// A client's character in the server's scene, or none.
    pub fn character(&mut self, client: usize) -> Handle<Node> {
        replica::guest_named(&self.server.scene().graph, &self.peers[client].name).unwrap_or_default()
    }
}
