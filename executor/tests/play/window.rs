//! The real executor in a real window under Xvfb, driven by real key and mouse events.

use crate::{
    command_line::{executor, rows_of, run},
    harness::*,
};
use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

/// Software rendering on a busy machine can be very slow.
const PATIENCE: Duration = Duration::from_secs(180);

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn wait_for<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(value) = found() {
            return value;
        }
        assert!(began.elapsed() < PATIENCE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

struct Desktop {
    display: String,
    _processes: [Process; 2],
}

impl Desktop {
    fn open() -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "1400x900x24"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Process(server.spawn().expect("this test needs Xvfb, which `./dev test` installs"));
        let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let manager = Process(Command::new("openbox").env("DISPLAY", &display).stderr(Stdio::null()).spawn().unwrap());
        let desktop = Self { display, _processes: [manager, server] };
        wait_for("the window manager", || desktop.tool("xdotool", "get_num_desktops"));
        desktop
    }

    fn tool(&self, program: &str, arguments: &str) -> Option<Vec<u8>> {
        let output = Command::new(program).args(arguments.split(' ')).env("DISPLAY", &self.display).output().unwrap();
        output.status.success().then_some(output.stdout)
    }

    fn send(&self, events: &str) {
        self.tool("xdotool", events).unwrap();
    }
}

#[test]
fn real_input_moves_turns_jumps_fires_and_quits_by_the_menu_and_the_recording_replays_exactly() {
    let (desktop, folder) = (Desktop::open(), tempfile::tempdir().unwrap());
    let [trace, recording] = ["trace.jsonl", "recording.json"].map(|name| folder.path().join(name));
    let mut command = executor();
    command.args(["--rig", "first_person", "--trace"]).arg(&trace).arg("--record").arg(&recording);
    command.env("DISPLAY", &desktop.display).env_remove("WAYLAND_DISPLAY").env("XDG_CONFIG_HOME", folder.path());
    let mut game = Process(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    let window =
        String::from_utf8(wait_for("the window", || desktop.tool("xdotool", "search --onlyvisible --name Surefoot")))
            .unwrap();
    let window = window.trim();
    desktop.send(&format!("windowsize {window} 400 300 windowactivate {window} mousemove --window {window} 200 150"));

    let rows = || rows_of(&fs::read_to_string(&trace).unwrap_or_default());
    let expect = |what: &str, passes: fn(&Row) -> bool| wait_for(what, || rows().iter().any(passes).then_some(()));
    expect("play to start", |row| number(&row["t"]) > 1.0);

    let pixels = desktop.tool("import", &format!("-window {window} -depth 8 rgb:-")).unwrap();
    let pixel = |x: usize, y: usize| <[u8; 3]>::try_from(&pixels[(y * 400 + x) * 3..][..3]).unwrap();
    let is_sight = |[red, green, blue]: [u8; 3]| red < 80 && green > 220 && blue < 160;
    let bar: Vec<usize> = (205..400).filter(|x| is_sight(pixel(*x, 150))).collect();
    assert_eq!(bar, (210..230).collect::<Vec<_>>(), "the idle bar is 20 pixels long, with its centre 20 out");
    assert!(
        is_sight(pixel(200, 150)) && pixel(20, 5)[2] > 200 && pixel(120, 260)[0] > 80,
        "the dot, the sky and the lit ground"
    );

    desktop.send("keydown w");
    expect("a walk", |row| row.position().z > 2.0);
    desktop.send("mousemove_relative -- 150 0");
    expect("a turn to the right", |row| row.view().yaw < -10.0);
    desktop.send("keyup w keydown space");
    expect("a jump", |row| row.position().y > 0.8);
    desktop.send("keyup space click 1");
    expect("a spent round", |row| row["gun"]["magazine"] == 29);
    let settings = folder.path().join("surefoot/settings.toml");
    desktop.send("key Escape Down Down Down Return Down Down Return");
    wait_for("a saved setting", || fs::read_to_string(&settings).ok().filter(|text| text.contains("invert_y = true")));
    desktop.send("key Escape Down Down Return");
    assert!(wait_for("the exit", || game.0.try_wait().unwrap()).success());

    let (played, replayed) = (rows(), rows_of(&run(fs::read(recording).unwrap()).trace));
    assert_eq!(played.len(), replayed.len());
    for (played, replayed) in played.iter().zip(&replayed) {
        assert_eq!(
            (played.position(), played.view(), &played["gun"]),
            (replayed.position(), replayed.view(), &replayed["gun"])
        );
    }
}
