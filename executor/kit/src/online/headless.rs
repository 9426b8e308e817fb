//! A server or a client with no window, over real sockets and in real time.

use super::Wish;
use crate::{scenario::Report, Result, Scenario, Simulation};
use std::{
    sync::{
        atomic::{AtomicBool, Ordering},
        Arc,
    },
    thread,
    time::{Duration, Instant},
};
use surefoot::Conductor;

/// After a longer stall, it slows down instead of racing to catch up.
const MAX_LAG: Duration = Duration::from_millis(250);

/// It is set once the process has been asked to stop.
fn stop_flag() -> Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    #[cfg(not(target_arch = "wasm32"))]
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
        signal_hook::flag::register(signal, flag.clone()).map_err(|error| error.to_string())?;
    }
    Ok(flag)
}

pub fn play_headless(mut simulation: Simulation, scenario: &Scenario, wish: Wish, mut report: Report) -> Result {
    let (online, is_dedicated, is_stopped) = (simulation.online(), wish.is_dedicated(), stop_flag()?);
    if matches!(wish, Wish::Join(_)) {
        simulation.load_online(&scenario.part_of(0), |_, _| {})?;
    } else {
        simulation.load_online(scenario, |scene, playback| {
            if is_dedicated {
                Conductor::of(scene).set_presentation(false);
                playback.give_up_players(0);
            }
        })?;
        simulation.hold_for_clients();
    }
    let (mut watch, mut due, mut updates) = (wish.grant(&online), Instant::now(), 0);
    while !is_stopped.load(Ordering::Relaxed) && !simulation.has_quit() {
        let (began, before) = (Instant::now(), simulation.parts().0.ticks);
        // A server's time runs whether or not anyone is there.
        if !scenario.is_free_play && if watch.is_client { before } else { updates } >= scenario.ticks() {
            break;
        }
        match simulation.step() {
            Err(cause) if scenario.is_free_play => eprintln!("warning: {cause}"),
            outcome => outcome?,
        }
        watch.look().or_else(|cause| report.finish().and(Err(cause)))?;
        let (playback, scene) = simulation.parts();
        if playback.ticks > before {
            report.add(playback, scene, began.elapsed())?;
        }
        let step = Duration::from_secs_f64(1.0 / scenario.tick_rate / f64::from(online.pace()));
        (due, updates) = (due.max(began.checked_sub(MAX_LAG).unwrap_or(due)) + step, updates + 1);
        thread::sleep(due.saturating_duration_since(Instant::now()));
    }
    online.leave();
    simulation.update(f32::EPSILON)?;
    if !watch.is_client {
        println!("Stopped");
    }
    report.finish()
}
