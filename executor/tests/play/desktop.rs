//! An X server of a test's own, and real key and mouse events in it.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

/// Software rendering on a busy machine can be very slow.
const PATIENCE: Duration = Duration::from_secs(180);

pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn wait_for<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(value) = found() {
            return value;
        }
        assert!(began.elapsed() < PATIENCE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

pub struct Desktop {
    display: String,
    manager: Process,
    _server: Process,
}

impl Desktop {
    pub fn open() -> Self {
        Self::of_size("1400x900x24")
    }

    pub fn of_size(screen: &str) -> Self {
        let mut server = Command::new("Xvfb");
        // A server resets when its last client leaves, and would drop a window manager that is still connecting.
        server
            .args(["-noreset", "-displayfd", "1", "-screen", "0", screen])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Process(server.spawn().expect("this test needs Xvfb, which `./dev test` installs"));
        let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let manager = Process(Command::new("openbox").env("DISPLAY", &display).stderr(Stdio::null()).spawn().unwrap());
        let mut desktop = Self { display, manager, _server: server };
        wait_for("the window manager", || {
            assert_eq!(desktop.manager.0.try_wait().unwrap(), None, "the window manager ended");
            desktop.tool("xdotool", "get_num_desktops")
        });
        desktop
    }

    pub fn tool(&self, program: &str, arguments: &str) -> Option<Vec<u8>> {
        let output = Command::new(program).args(arguments.split(' ')).env("DISPLAY", &self.display).output().unwrap();
        output.status.success().then_some(output.stdout)
    }

    /// Starts a game in a small window that has the focus, and returns the window's id too.
    pub fn launch(&self, command: Command, settings: &Path) -> (Process, String) {
        let (game, window) = self.start(command, settings);
        self.send(&format!("windowsize {window} 400 300 windowactivate {window} mousemove --window {window} 200 150"));
        (game, window)
    }

    pub fn start(&self, mut command: Command, settings: &Path) -> (Process, String) {
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env("XDG_CONFIG_HOME", settings);
        let game = Process(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        let window = wait_for("the window", || self.tool("xdotool", "search --onlyvisible --name Surefoot"));
        (game, String::from_utf8(window).unwrap().trim().to_owned())
    }

    pub fn send(&self, events: &str) {
        self.tool("xdotool", events).unwrap();
    }
}
