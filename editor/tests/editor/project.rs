//! A scratch project with the starter files. It is the working directory, so tests take turns.

use serde_json::Value;
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::{Mutex, MutexGuard, Once},
};
use surefoot_executor::Simulation;

pub fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().to_owned()
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap).filter(|entry| entry.file_name() != "source") {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

pub fn enter() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    static MADE: Once = Once::new();
    MADE.call_once(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("editor_project");
        let _ = fs::remove_dir_all(&folder);
        copy(&checkout().join("data"), &folder.join("data"));
        std::env::set_current_dir(folder).unwrap();
    });
    TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

/// What `editor rig` printed, or its error.
pub fn rig(arguments: &str) -> Result<String, String> {
    command("rig", arguments)
}

pub fn command(name: &str, arguments: &str) -> Result<String, String> {
    let output = Command::new(env!("CARGO_BIN_EXE_editor"))
        .env_remove("DISPLAY")
        .arg(name)
        .args(arguments.split(' '))
        .output()
        .unwrap();
    let [printed, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!errors.contains("panicked") && (errors.is_empty() == output.status.success()), "{errors}");
    output.status.success().then_some(printed).ok_or(errors)
}

pub fn simulation() -> Simulation {
    fyrox::core::log::Log::set_log_info(false);
    Simulation::new(|engine| {
        engine.add_plugin(surefoot::Surefoot::default());
        Ok(())
    })
    .unwrap()
}

/// Plays a scenario to its end, and keeps what `read` finds after each tick.
pub fn play<T>(simulation: &mut Simulation, scenario: &Value, mut read: impl FnMut(&mut Simulation) -> T) -> Vec<T> {
    simulation.load(&scenario.to_string().parse().unwrap()).unwrap();
    let ticks = (scenario["seconds"].as_f64().unwrap() * 60.0) as usize;
    let step = |_| {
        simulation.step().unwrap();
        assert_eq!(surefoot::Conductor::of(simulation.scene()).faults(), [""; 0]);
        read(simulation)
    };
    (0..ticks).map(step).collect()
}
