//! A scenario that has a `network`, and its trace.

use super::Network;
use crate::{
    scenario::{player_row, require_loads, Report},
    Result, Scenario, Simulation,
};
use fyrox::{core::pool::Handle, scene::Scene};
use serde_json::Value;
use std::collections::{BTreeMap, VecDeque};
use surefoot::{replica::guest_named, Conductor};
use surefoot_online::transport::Traffic;

/// A run fails if it goes this many seconds with no row.
const PATIENCE: f64 = 120.0;

/// A tick that all know by the same numbers: how many levels came before its own, and its number there.
type Moment = (u32, u64);

/// Counts the levels that one end has played.
#[derive(Clone, Default)]
struct Levels(Handle<Scene>, u32);

impl Levels {
    fn moment(&mut self, simulation: &mut Simulation) -> Moment {
        let scene = simulation.engine().scenes.pair_iter().next().map_or(Handle::NONE, |(scene, _)| scene);
        self.1 += u32::from(std::mem::replace(&mut self.0, scene) != scene);
        (self.1, Conductor::of(simulation.scene()).ticks_played())
    }
}

/// Rows that wait for the server to play their tick.
struct Rows {
    /// By client.
    predicted: Vec<VecDeque<(Moment, Value)>>,
    played: BTreeMap<Moment, Vec<Value>>,
}

impl Rows {
    /// The first client's next row, with the others' under `players`.
    fn next(&mut self) -> Option<Value> {
        let (&now, _) = self.played.last_key_value()?;
        self.predicted.iter().all(|rows| rows.front().is_some_and(|(moment, _)| *moment <= now)).then_some(())?;
        let (mut rows, mut oldest) = (Vec::new(), now);
        for (client, (moment, mut row)) in self.predicted.iter_mut().filter_map(VecDeque::pop_front).enumerate() {
            if let Some(mut server) = self.played.get(&moment).map(|rows| rows[client].clone()) {
                server["t"] = row["t"].clone();
                row["server"] = server;
            }
            oldest = oldest.min(moment);
            rows.push(row);
        }
        self.played = self.played.split_off(&oldest);
        let mut first = rows.remove(0);
        if !rows.is_empty() {
            first["players"] = rows.into();
        }
        Some(first)
    }
}

pub fn play_network(server: Simulation, scenario: &Scenario, mut report: Report) -> Result {
    let mut network = Network::new(server, scenario)?;
    let (count, is_traced) = (network.client_count(), report.is_traced());
    let (mut levels, mut rows) =
        (vec![Levels::default(); count + 1], Rows { predicted: vec![VecDeque::new(); count], played: BTreeMap::new() });
    let (mut written, mut idle, mut server_seconds, mut first_traffic) = (0, 0, 0.0, None);
    while written < scenario.ticks() {
        network.step_with(|client, simulation, cost| {
            let moment = levels[client.unwrap_or(count)].moment(simulation);
            let Some(client) = client else {
                server_seconds += cost.as_secs_f64();
                first_traffic.get_or_insert_with(|| simulation.online().traffic());
                let graph = &simulation.scene().graph;
                let row = |index: usize| {
                    let character = is_traced.then(|| guest_named(graph, &format!("Player {}", index + 1))).flatten();
                    player_row(graph, character.unwrap_or_default(), 0.0)
                };
                rows.played.insert(moment, (0..count).map(row).collect());
                return require_loads(simulation.scene());
            };
            rows.predicted[client].push_back((moment, simulation.row()));
            if client == 0 {
                let (playback, scene) = simulation.parts();
                report.note(playback, scene, cost);
            }
            Ok(())
        })?;
        network.require_everyone()?;
        idle += 1;
        while let Some(row) = rows.next().filter(|_| written < scenario.ticks()) {
            report.write(&row)?;
            (written, idle) = (written + 1, 0);
        }
        if f64::from(idle) > PATIENCE * scenario.tick_rate {
            return Err(format!("nobody has played for {PATIENCE} seconds; the network is too bad"));
        }
    }
    let ticks = network.server().ticks().max(1) as f64;
    let (now, before) = (network.server().online().traffic(), first_traffic.unwrap_or_default());
    let busiest = |bytes: fn(&Traffic) -> u64| {
        let each = now.iter().zip(&before).map(|(now, before)| bytes(now).saturating_sub(bytes(before)));
        each.max().unwrap_or(0) as f64 * scenario.tick_rate / ticks
    };
    // The server hears only what is not lost.
    let arriving = f64::from(1.0 - scenario.network.unwrap_or_default().loss).max(0.01);
    report.figures = vec![
        ("server_tick_us", server_seconds * 1e6 / ticks),
        ("down_bytes_per_second", busiest(|it| it.bytes_sent)),
        ("up_bytes_per_second", busiest(|it| it.bytes_received) / arriving),
    ];
    report.finish()
}
