//! What the command line asks of online play.

use crate::{arguments::OnlineArguments, scenario::Link, Result, Scenario};
use std::path::Path;
use surefoot::session::Status;
use surefoot_online::{Entry, HostOptions, JoinOptions, Listener, Online, Route};

pub enum Wish {
    Host(HostOptions),
    Join(JoinOptions),
}

impl Wish {
    /// `first_scene` is the game's own, which a server may ask for wherever it lies.
    pub fn of(flags: OnlineArguments, scenario: &Scenario, first_scene: &Path) -> Result<Option<Self>> {
        let name = flags.name.unwrap_or_default();
        if let Some(address) = flags.join {
            let link =
                Link { round_trip: flags.round_trip.unwrap_or(0.0), jitter: 0.0, loss: flags.loss.unwrap_or(0.0) };
            let conditions = flags.round_trip.or(flags.loss).map(|_| link.check()).transpose()?;
            let mut options =
                JoinOptions::new(Route::Address(address, conditions), name, flags.password.unwrap_or_default());
            (options.rig, options.trusted_scene) = (scenario.rig_name(), Some(first_scene.to_owned()));
            return Ok(Some(Self::Join(options)));
        }
        let name = flags.host.is_some().then_some(name);
        let Some(address) = flags.serve.or(flags.host) else { return Ok(None) };
        let entry =
            if flags.public { Entry::Public } else { flags.password.map_or(Entry::MadePassword, Entry::Password) };
        let mut options = HostOptions::new(Listener::parse(&address)?, name, entry);
        options.max_clients = flags.max_clients.map_or(options.max_clients, usize::from);
        Ok(Some(Self::Host(options)))
    }

    pub fn is_dedicated(&self) -> bool {
        matches!(self, Self::Host(options) if options.name.is_none())
    }

    pub fn grant(self, online: &Online) -> Watch {
        let is_given =
            matches!(&self, Self::Host(it) if matches!(&it.entry, Entry::Password(it) if !it.trim().is_empty()));
        let is_client = matches!(self, Self::Join(_));
        match self {
            Self::Host(options) => online.host(options),
            Self::Join(options) => online.join(options),
        }
        Watch { online: online.clone(), is_client, shows_password: !is_given, has_begun: false }
    }
}

/// Tells the terminal how a game that the command line asked for is going.
pub struct Watch {
    online: Online,
    pub is_client: bool,
    shows_password: bool,
    /// Whether it has been hosting, or has got in.
    pub has_begun: bool,
}

impl Watch {
    /// Call it after each update. It fails once the game has been refused, or has ended.
    pub fn look(&mut self) -> Result {
        match self.online.status() {
            Status::Hosting { address, password } if !self.has_begun => {
                self.has_begun = true;
                match password {
                    Some(password) if self.shows_password => {
                        println!("Hosting on {address}. The password is {password}")
                    }
                    Some(_) => println!("Hosting on {address}"),
                    None => println!("Hosting on {address}. Anyone may join"),
                }
            }
            Status::Joined { .. } => self.has_begun = true,
            _ => {}
        }
        for line in self.online.take_log() {
            println!("{line}");
        }
        self.online.problem().map_or(Ok(()), Err)
    }
}
