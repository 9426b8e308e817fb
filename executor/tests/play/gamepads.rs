//! Kernel input events, through gilrs itself, to the player. `evdev.c` stands in for the devices.

use crate::harness::*;
use std::{env, fs::File, io::Write, path::Path, process::Command};
use surefoot_executor::Simulation;

const KEY: u16 = 1;
const AXIS: u16 = 3;
const SOUTH: u16 = 0x130;
const STICK_Y: u16 = 1;
const RIGHT_TRIGGER: u16 = 5;
const HAT_X: u16 = 0x10;

struct Pads {
    simulation: Simulation,
    pipes: [File; 2],
}

impl Pads {
    /// Sends one event, and returns what the next tick asks for.
    fn send(&mut self, pad: usize, kind: u16, code: u16, value: i32) -> surefoot::input::Controls {
        let event = [&[0; 16][..], &kind.to_ne_bytes(), &code.to_ne_bytes(), &value.to_ne_bytes()].concat();
        self.pipes[pad].write_all(&event).unwrap();
        self.simulation.step().unwrap();
        Conductor::of(self.simulation.scene()).input().controls()
    }
}

fn use_pads(folder: &Path) {
    env::set_current_dir(root()).unwrap();
    let mut simulation = Simulation::new(|engine| {
        surefoot_executor::install(engine);
        Ok(())
    })
    .unwrap();
    simulation.load(&json!({"version": 1, "seconds": 0, "rig": "shooter"}).to_string().parse().unwrap()).unwrap();
    let pipes = [0, 1].map(|pad| File::options().write(true).open(folder.join(format!("event{pad}"))).unwrap());
    let mut pads = Pads { simulation, pipes };

    for (value, action) in [(1, NextWeapon), (1, NextWeapon), (-1, PreviousWeapon), (1, NextWeapon)] {
        assert!(pads.send(0, AXIS, HAT_X, value).buttons.has(action), "the hat works each time");
        assert!(!pads.send(0, AXIS, HAT_X, 0).buttons.has(action), "and lets go");
    }
    let fires = [20, 70, 40, 10].map(|travel| pads.send(0, AXIS, RIGHT_TRIGGER, travel).buttons.has(Fire));
    assert_eq!(fires, [false, true, true, false], "a trigger needs a quarter of its travel at most");

    assert_eq!(pads.send(0, AXIS, STICK_Y, -32767).movement, Vec2::y());
    assert_eq!(pads.send(1, AXIS, STICK_Y, 900).movement, Vec2::y(), "an idle pad's drift is ignored");
    assert!(!pads.send(1, KEY, SOUTH, 1).buttons.has(Jump), "and so is a second player's meddling");
    pads.send(1, KEY, SOUTH, 0);
    pads.send(0, AXIS, STICK_Y, 0);
    assert_eq!(pads.send(1, AXIS, STICK_Y, 32767).movement, -Vec2::y(), "it takes over from one that is put down");
    assert_eq!(pads.send(0, AXIS, STICK_Y, 500).movement, -Vec2::y());
}

#[test]
fn hats_triggers_and_two_pads_work_through_gilrs() {
    if let Some(folder) = env::var_os("PADS") {
        return use_pads(folder.as_ref());
    }
    let folder = tempfile::tempdir().unwrap();
    let (library, source) = (folder.path().join("evdev.so"), root().join("executor/tests/play/evdev.c"));
    let built = Command::new("cc")
        .args(["-std=gnu11", "-shared", "-fPIC", "-o"])
        .arg(&library)
        .arg(source)
        .arg("-ldl")
        .status();
    let piped = Command::new("mkfifo").args(["event0", "event1"]).current_dir(&folder).status();
    assert!(built.unwrap().success() && piped.unwrap().success());
    let mut again = Command::new(env::current_exe().unwrap());
    again.arg("hats_triggers_and_two_pads").env("PADS", folder.path());
    let output = again.env("LD_PRELOAD", library).env("GILRS_DISABLE_UDEV", "1").output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.contains("1 passed"), "{printed}");
}
