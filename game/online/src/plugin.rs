use crate::{
    client::Client,
    options::{Entry, HostOptions, JoinOptions, Listener, Route},
    protocol::identity,
    server::Host,
};
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::{error::GameResult, Plugin, PluginContext},
    scene::Scene,
};
use std::{cell::RefCell, fmt, rc::Rc};
use surefoot::{
    input::GameInfo,
    replica::Catalog,
    session::{LinkQuality, Request, Session, Status},
    Assets, Conductor,
};
use surefoot_transport::{Game, Ticket, Traffic};

/// The traffic that the HUD shows is a mean over this many seconds.
const METER_TIME: f32 = 1.0;
/// Waiting for less than this many seconds is not worth a word on the screen.
const BRIEF: f32 = 0.3;

enum Wish {
    Host(HostOptions),
    Join(JoinOptions),
    Leave,
}

#[derive(Default)]
enum End {
    #[default]
    None,
    Host(Box<Host>),
    Client(Box<Client>),
}

#[derive(Default)]
struct State {
    game: GameInfo,
    end: End,
    /// Seconds by which the engine's clock has yet to be steered.
    drift: f32,
    wish: Option<Wish>,
    /// It is the same for every game that is joined, so one that is left can be joined again as the same player.
    ticket: Option<Ticket>,
    problem: Option<String>,
    held_for: f32,
    /// The seconds since the traffic was last read, and the bytes received and sent by then.
    meter: (f32, [u64; 2]),
    link: LinkQuality,
    #[cfg(not(target_arch = "wasm32"))]
    browser: Option<surefoot_transport::Browser>,
}

/// Hosts and joins games, as the menu or its own methods ask. A clone is another handle to the same plugin.
#[derive(Visit, Reflect, Clone)]
pub struct Online {
    #[visit(skip)]
    #[reflect(hidden)]
    state: Rc<RefCell<State>>,
}

impl fmt::Debug for Online {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Online")
    }
}

impl Online {
    /// Only games of the same name play together.
    pub fn new(game: GameInfo) -> Self {
        Self { state: Rc::new(RefCell::new(State { game, ..Default::default() })) }
    }

    /// Opens the game to others in the next update.
    pub fn host(&self, options: HostOptions) {
        self.state.borrow_mut().wish = Some(Wish::Host(options));
    }

    /// Sets out to join a game in the next update.
    pub fn join(&self, options: JoinOptions) {
        self.state.borrow_mut().wish = Some(Wish::Join(options));
    }

    /// Stops hosting, or leaves the host's game, in the next update.
    pub fn leave(&self) {
        self.state.borrow_mut().wish = Some(Wish::Leave);
    }

    pub fn status(&self) -> Status {
        self.state.borrow().status()
    }

    /// Why the last attempt to host or join failed, or the last game ended.
    pub fn problem(&self) -> Option<String> {
        self.state.borrow().problem.clone()
    }

    /// Whether the level stands still for now.
    pub fn is_held(&self) -> bool {
        self.state.borrow().is_held()
    }

    /// How many updates a client needs for each one of real time. A program that steps the engine by hand must obey it.
    pub fn pace(&self) -> f32 {
        match &self.state.borrow().end {
            End::Client(client) => client.pace(),
            _ => 1.0,
        }
    }

    /// That of each of its connections.
    pub fn traffic(&self) -> Vec<Traffic> {
        self.state.borrow().traffic()
    }

    /// On a server, a line for each who has come or gone since the last call.
    pub fn take_log(&self) -> Vec<String> {
        match &mut self.state.borrow_mut().end {
            End::Host(host) => host.take_log(),
            _ => Vec::new(),
        }
    }
}

fn session(scene: &mut Scene) -> &mut Session {
    Conductor::of(scene).store_mut().get_mut()
}

/// The one that is drawn in the window.
fn played_scene<'a>(context: &'a mut PluginContext) -> Option<&'a mut Scene> {
    let is_played = |scene: &&mut Scene| scene.graph[scene.graph.get_root()].has_script::<Conductor>();
    context.scenes.iter_mut().filter(is_played).find(|scene| scene.rendering_options.render_target.is_none())
}

impl State {
    fn identity(&self, assets: &Assets) -> Game {
        identity(&self.game, &Catalog::new(&assets.resources))
    }

    fn status(&self) -> Status {
        match &self.end {
            End::None => Status::Offline,
            End::Host(host) => host.status(),
            End::Client(client) => client.status(),
        }
    }

    fn is_held(&self) -> bool {
        match &self.end {
            End::None => false,
            End::Host(host) => host.is_held(),
            End::Client(client) => client.is_held(),
        }
    }

    fn traffic(&self) -> Vec<Traffic> {
        match &self.end {
            End::None => Vec::new(),
            End::Host(host) => host.traffic().collect(),
            End::Client(client) => vec![client.traffic()],
        }
    }

    fn close(&mut self, scene: &mut Scene, assets: &Assets) {
        match std::mem::take(&mut self.end) {
            End::None => {}
            End::Host(host) => host.close(scene, assets),
            End::Client(client) => client.close(scene, assets),
        }
        (self.link, self.meter) = Default::default();
    }

    fn grant(&mut self, mut wish: Wish, scene: &mut Scene, assets: &Assets) -> Result<(), String> {
        self.close(scene, assets);
        let (game, ticket) = (self.identity(assets), *self.ticket.get_or_insert_with(Ticket::random));
        self.problem = None;
        let name = match &mut wish {
            Wish::Host(options) => options.name.as_mut(),
            Wish::Join(options) => Some(&mut options.name),
            Wish::Leave => None,
        };
        if let Some(name) = name.filter(|name| name.is_empty()) {
            name.clone_from(&Conductor::of(scene).input().settings().player_name);
        }
        self.end = match wish {
            Wish::Host(options) => End::Host(Box::new(Host::open(options, game)?)),
            Wish::Join(options) => End::Client(Box::new(Client::open(options, game, ticket, scene)?)),
            Wish::Leave => End::None,
        };
        Ok(())
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn browse(&mut self, is_wanted: bool, scene: &mut Scene, assets: &Assets) {
        let browser = self.browser.take().filter(|_| is_wanted);
        self.browser =
            browser.or_else(|| is_wanted.then(|| surefoot_transport::Browser::start(&self.identity(assets)).ok())?);
        let found = self.browser.iter_mut().flat_map(|browser| browser.games());
        let list = |game: surefoot_transport::Listing| surefoot::session::Listing {
            name: crate::text::tidy(&game.name, surefoot::session::MAX_NAME),
            address: game.address.to_string(),
            has_password: game.has_password,
        };
        session(scene).games = found.map(list).collect();
    }

    #[cfg(target_arch = "wasm32")]
    fn browse(&mut self, _is_wanted: bool, _scene: &mut Scene, _assets: &Assets) {}

    fn take_requests(&mut self, scene: &mut Scene, assets: &Assets) -> Result<(), String> {
        let requests = std::mem::take(&mut session(scene).requests);
        self.browse(requests.contains(&Request::Browse), scene, assets);
        for request in requests {
            match (request, &mut self.end) {
                (Request::Host { name, address, password, is_public }, _) => {
                    let entry = if is_public { Entry::Public } else { Entry::Password(password) };
                    self.wish = Some(Wish::Host(HostOptions::new(Listener::parse(&address)?, Some(name), entry)));
                }
                (Request::Join { name, address, password }, _) => {
                    self.wish = Some(Wish::Join(JoinOptions::new(Route::Address(address, None), name, password)));
                }
                (Request::Leave, _) => self.wish = Some(Wish::Leave),
                (Request::Say(text), End::Host(host)) => host.say(&text),
                (Request::Say(text), End::Client(client)) => client.say(&text),
                (Request::Remove(number), End::Host(host)) => host.remove(number),
                _ => {}
            }
        }
        // The player's settings are read as a scene's scripts begin.
        self.wish.take_if(|_| Conductor::of(scene).is_ready()).map_or(Ok(()), |wish| self.grant(wish, scene, assets))
    }

    fn receive(&mut self, scene: &mut Scene, assets: &Assets, dt: f32) {
        if let Err(problem) = self.take_requests(scene, assets) {
            self.problem = Some(problem);
        }
        match &mut self.end {
            End::None => {}
            End::Host(host) => host.receive(scene, assets, dt),
            End::Client(client) => {
                if let Err(problem) = client.receive(scene, assets, dt) {
                    self.close(scene, assets);
                    self.problem = Some(problem);
                }
            }
        }
        self.measure(scene, dt);
        self.held_for = if self.is_held() { self.held_for + dt } else { 0.0 };
        let session = session(scene);
        (session.status, session.link, session.is_waiting) = (self.status(), self.link, self.held_for > BRIEF);
        session.problem.clone_from(&self.problem);
        session.chat.iter_mut().for_each(|line| line.age += dt);
    }

    fn measure(&mut self, scene: &mut Scene, dt: f32) {
        if matches!(self.end, End::Client(_)) {
            Client::note_corrections(scene, &mut self.link);
        }
        self.meter.0 += dt;
        if self.meter.0 < METER_TIME {
            return;
        }
        let all = self.traffic();
        let totals = [all.iter().map(|it| it.bytes_received).sum(), all.iter().map(|it| it.bytes_sent).sum()];
        let (seconds, before) = std::mem::replace(&mut self.meter, (0.0, totals));
        [self.link.received, self.link.sent] =
            [0, 1].map(|way| totals[way].saturating_sub(before[way]) as f32 / seconds);
        // An empty `sum` is -0, which the menu would show.
        let mean = |of: fn(&Traffic) -> f32| all.iter().map(of).fold(0.0, |a, b| a + b) / all.len().max(1) as f32;
        (self.link.round_trip, self.link.loss) = (mean(|it| it.round_trip), mean(|it| it.loss));
    }
}

impl Plugin for Online {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let (assets, dt) = (Assets::from(&*context), context.dt);
        if let Some(scene) = played_scene(context).filter(|_| dt > 0.0) {
            self.state.borrow_mut().receive(scene, &assets, dt);
        }
        // The engine plays an update for each `dt` of its lag, and forgets to count this one if less than that is left.
        let (pace, drift) = (self.pace(), &mut self.state.borrow_mut().drift);
        *drift = (*drift + dt * (1.0 - 1.0 / pace)).clamp(-dt, dt);
        let change = drift.max((1.001 * dt - *context.lag).min(0.0));
        (*context.lag, *drift) = (*context.lag + change, *drift - change);
        Ok(())
    }

    fn post_update(&mut self, context: &mut PluginContext) -> GameResult {
        let (assets, dt) = (Assets::from(&*context), context.dt);
        match (&mut self.state.borrow_mut().end, played_scene(context).filter(|_| dt > 0.0)) {
            (End::Host(host), Some(scene)) => host.send(scene, &assets, dt),
            (End::Client(client), Some(scene)) => client.send(scene, dt),
            _ => {}
        }
        Ok(())
    }

    /// Others hear at once that this game has closed.
    fn on_deinit(&mut self, _context: PluginContext) -> GameResult {
        self.state.borrow_mut().end = End::None;
        Ok(())
    }
}
