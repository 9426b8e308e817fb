//! Separate processes on loopback, in real time.

use crate::{
    command_line::*,
    harness::*,
    menu::{choose, type_in},
    title::title_of,
};
use fyrox::gui::message::KeyCode;
use std::{
    fs,
    io::{BufRead, BufReader, Lines},
    net::SocketAddr,
    process::{Child, ChildStdout, Command, Stdio},
};
use surefoot_online::transport::Relay;
use tempfile::TempDir;

struct Server {
    process: Child,
    lines: Lines<BufReader<ChildStdout>>,
    greeting: String,
    address: SocketAddr,
}

impl Server {
    fn start(flags: &[&str]) -> Self {
        let mut command = executor();
        command.env_remove("DISPLAY").args(["--serve", "127.0.0.1:0"]).args(flags).stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let greeting = lines.by_ref().map(Result::unwrap).find(|line| line.starts_with("Hosting on ")).unwrap();
        let address = greeting.split(' ').nth(2).unwrap().trim_end_matches('.').parse().unwrap();
        Self { process, lines, greeting, address }
    }

    /// Returns the rest of its log.
    fn stop(&mut self, signal: &str) -> String {
        assert!(Command::new("kill").args([signal, &self.process.id().to_string()]).status().unwrap().success());
        let log: Vec<_> = self.lines.by_ref().map(Result::unwrap).collect();
        assert!(self.process.wait().unwrap().success());
        log.join("\n")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn join(address: SocketAddr, flags: &[&str], scenario: Value) -> (Child, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("play.json"), scenario.to_string()).unwrap();
    let mut command = executor();
    command.args(["--join", &address.to_string(), "--headless"]).args(flags).stderr(Stdio::piped());
    command.arg("--scenario").arg(folder.path().join("play.json")).arg("--trace").arg(folder.path().join("trace"));
    (command.spawn().unwrap(), folder)
}

fn outcome((process, folder): (Child, TempDir)) -> Result<Vec<Row>, String> {
    let output = process.wait_with_output().unwrap();
    let rows = rows_of(&fs::read_to_string(folder.path().join("trace")).unwrap_or_default());
    output.status.success().then_some(rows).ok_or(String::from_utf8(output.stderr).unwrap())
}

#[test]
fn two_clients_play_through_a_lossy_relay_on_another_port() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("world.json");
    fs::write(&file, json!({"version": 1, "seconds": 600, "world": [floor(), wall(5.0)]}).to_string()).unwrap();
    let mut server = Server::start(&["--scenario", file.to_str().unwrap()]);
    let password = server.greeting.split("password is ").nth(1).unwrap().to_owned();
    let relay = Relay::start(([127, 0, 0, 1], 0).into(), server.address, super::party::USUAL, 1).unwrap();
    let play = |name, rig, seconds, input| {
        join(
            relay.address(),
            &["--password", &password, "--name", name],
            json!({"version": 1, "seconds": seconds, "rig": rig, "input": input}),
        )
    };
    let watcher = play("Watcher", "first_person", 14, json!([]));
    assert!(server.lines.by_ref().any(|line| line.unwrap().starts_with("Watcher joined from 127.0.0.1")));
    let walker =
        outcome(play("Walker", "explorer", 6, json!([{"at": 1, "move": [1, 0]}, {"at": 1.5, "move": [0, 1]}])))
            .unwrap();
    let end = walker.last().unwrap().position();
    assert!(walker.len() == 360 && (end.z - 4.65).abs() < 0.02, "{end}");
    let watched = outcome(watcher).unwrap();
    let mut seen = watched.iter().map(|row| &row["others"][0]["position"]).filter(|it| it.is_array());
    assert!(seen.any(|place| vector(place).metric_distance(&end) < 0.02));
    let log = server.stop("-TERM");
    assert!(log.contains("Walker joined") && log.contains("Walker left") && log.ends_with("Stopped"), "{log}");
}

#[test]
fn a_refused_client_fails_with_the_reason_and_one_that_is_in_hears_that_the_server_has_stopped() {
    let mut server =
        Server::start(&["--password", "open sesame", "--max-clients", "1", "--override-scene", "data/scenes/run.rgs"]);
    assert!(!server.greeting.contains("sesame"));
    let address = server.address;
    let attempt = |flags: &[&str], rate| join(address, flags, json!({"version": 1, "seconds": 600, "tick_rate": rate}));
    for flags in [&[][..], &["--password", "sesame"]] {
        assert!(outcome(attempt(flags, 60)).unwrap_err().contains("password"));
    }
    assert!(outcome(attempt(&["--password", "open sesame"], 30)).unwrap_err().contains("another tick rate: 60 / 30"));
    let right = ["--password", "open sesame", "--name", "Stayer"];
    let stayer = attempt(&right, 60);
    assert!(server.lines.by_ref().any(|line| line.unwrap().starts_with("Stayer joined")));
    assert!(outcome(attempt(&right, 60)).unwrap_err().contains("full"));
    server.stop("-INT");
    assert!(outcome(stayer).unwrap_err().contains("host"));
}

#[test]
fn a_scenario_with_a_network_gives_the_same_trace_twice_with_the_servers_rows_and_the_others() {
    let scenario = json!({
        "version": 1, "seconds": 2, "rig": "shooter", "world": [floor()], "input": [{"at": 0.5, "move": [0, 1]}],
        "network": {"round_trip": 0.15, "jitter": 0.02, "loss": 0.05},
        "players": (1..6).map(|index| json!({"spawn": {"position": [index * 2, 0, 0]}})).collect::<Vec<_>>(),
    });
    let [once, again] = [0, 1].map(|_| run(scenario.to_string()));
    assert!(once.succeeded && once.trace == again.trace, "{}", once.errors);
    let rows = rows_of(&once.trace);
    assert!(rows.len() == 120 && rows.iter().all(|row| row["position"] == row["server"]["position"]));
    assert_eq!(
        rows[119]["others"].as_array().unwrap().iter().map(|it| vector(&it["position"]).x).collect::<Vec<_>>(),
        [2.0, 4.0, 6.0, 8.0, 10.0]
    );
    let timings: Value = serde_json::from_str(&once.timings).unwrap();
    assert!(["server_tick_us", "down_bytes_per_second", "up_bytes_per_second"]
        .iter()
        .all(|key| number(&timings[key]) > 0.0));
}

#[test]
fn a_game_is_joined_from_the_title_and_leaving_it_leads_back_there() {
    let server = Server::start(&["--public", "--override-scene", "data/scenes/range.rgs"]);
    let mut play = title_of("Surefoot", json!({}));
    play.simulation().online();
    let wait_for = |play: &mut Play, holds: fn(&mut Play) -> bool| {
        let mut ticks = (0..1200).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(16)));
        assert!(ticks.any(|_| (play.tick(), holds(play)).1), "{:?}", ["Label", "Note"].map(|it| play.texts(it)));
    };
    play.after(0.1);
    choose(&mut play, &["Play online", "Join a game", "Address"]);
    super::menu::write(&mut play, &server.address.to_string());
    type_in(&mut play, &[KeyCode::Enter]);
    choose(&mut play, &["Join"]);
    wait_for(&mut play, |play| play.conductor().player().is_some() && play.conductor().input().wants_cursor());
    assert!(play.texts("Title").is_empty());
    type_in(&mut play, &[KeyCode::Escape]);
    choose(&mut play, &["Play online", "Leave"]);
    wait_for(&mut play, |play| play.texts("Label").first().is_some_and(|it| it == "New game"));
}
