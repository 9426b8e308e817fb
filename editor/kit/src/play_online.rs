//! Plays the open scene as a host and a client on this machine.

use crate::actions;
use fyrox::core::{log::Log, uuid::Uuid};
use fyroxed_base::{Editor, Message, Mode};
use std::{
    ffi::OsStr,
    io::{self, BufRead, BufReader, Read},
    net::{Ipv4Addr, UdpSocket},
    path::PathBuf,
    process::{Child, Stdio},
    thread,
};

/// What the client's connection is made to suffer.
#[derive(Clone, Copy)]
pub struct Link {
    /// In seconds.
    round_trip: f32,
    /// From 0 to 1.
    loss: f32,
}

pub const LINKS: [(&str, Link); 4] = [
    ("no delay", Link { round_trip: 0.0, loss: 0.0 }),
    ("50 ms", Link { round_trip: 0.05, loss: 0.0 }),
    ("100 ms, 2% loss", Link { round_trip: 0.1, loss: 0.02 }),
    ("250 ms, 10% loss", Link { round_trip: 0.25, loss: 0.1 }),
];

/// The host is the editor's own game, which its Stop button ends. The client goes with it.
#[derive(Default)]
pub struct OnlinePlay {
    /// What to play once the build has ended.
    pending: Option<(PathBuf, Link)>,
    client: Option<Child>,
}

fn relay(output: Option<impl Read + Send + 'static>, role: &'static str, log: fn(String)) {
    let Some(output) = output else { return };
    thread::spawn(move || {
        for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
            log(format!("{role}: {}", String::from_utf8_lossy(&line).trim_end()));
        }
    });
}

/// Starts the game as the Play button does, by the run command of the chosen build profile.
fn launch(editor: &Editor, role: &'static str, arguments: &[&OsStr]) -> io::Result<Child> {
    let build = &editor.settings.build;
    let profile = build.profiles.get(build.selected_profile).ok_or(io::Error::other("no build profile is chosen"))?;
    let mut command = profile.run_command.make_command();
    if !profile.run_command.skip_passthrough_marker {
        command.arg("--");
    }
    let mut child = command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    relay(child.stdout.take(), role, Log::info);
    relay(child.stderr.take(), role, Log::err);
    Ok(child)
}

impl OnlinePlay {
    /// Saves the scene, and has the editor build the game.
    pub fn begin(&mut self, editor: &Editor, link: Link) -> Result<(), String> {
        actions::open_scene(editor)?;
        if !editor.mode.is_edit() {
            return Err("Stop the running game or build first.".to_owned());
        }
        let entry = editor.scenes.current_scene_entry_ref();
        let path = entry.path.clone().ok_or("Save the scene first.")?;
        editor.message_sender.send(Message::SaveScene { id: entry.id, path: path.clone() });
        editor.message_sender.send(Message::SwitchToBuildMode { play_after_build: false });
        self.pending = Some((path, link));
        Ok(())
    }

    pub fn cancel(&mut self) {
        self.pending = None;
    }

    fn start(&mut self, editor: &mut Editor, scene: PathBuf, link: Link) -> io::Result<()> {
        let address = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.to_string();
        let password = &Uuid::new_v4().simple().to_string()[..12];
        let host = ["--host", &address, "--password", password, "--override-scene"].map(OsStr::new);
        let process = launch(editor, "Host", &[&host[..], &[scene.as_os_str()]].concat())?;
        editor.mode = Mode::Play { process, active: Default::default() };
        let [round_trip, loss] = [link.round_trip, link.loss].map(|number| number.to_string());
        let client = ["--join", &address, "--password", password, "--round-trip", &round_trip, "--loss", &loss];
        self.client = Some(launch(editor, "Client", &client.map(OsStr::new))?);
        Ok(())
    }

    /// The editor tells its plugins of a new mode before its panels, so those hear of the mode that is set here.
    pub fn follow_mode(&mut self, editor: &mut Editor) {
        if !editor.mode.is_edit() {
            return;
        }
        self.stop();
        // A build that has failed leaves its window open.
        if let Some((scene, link)) = self.pending.take().filter(|_| editor.build_window.is_none()) {
            if let Err(error) = self.start(editor, scene, link) {
                Log::err(format!("The online game could not be started: {error}"));
            }
        }
    }

    pub fn watch_client(&mut self) {
        if let Some(Ok(Some(status))) = self.client.as_mut().map(Child::try_wait) {
            self.client = None;
            if !status.success() {
                Log::err(format!("The client has failed: {status}"));
            }
        }
    }

    pub fn stop(&mut self) {
        if let Some(mut client) = self.client.take() {
            Log::verify(client.kill().and_then(|()| client.wait()));
        }
    }
}
