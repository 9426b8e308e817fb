//! The Keep, played to its goal.

use crate::{harness::*, saves::recording};
use surefoot_executor::{Scenario, Simulation};

fn play_out(simulation: &mut Simulation, scenario: &Scenario, mut each: impl FnMut(&mut Simulation)) -> Vec<Row> {
    let step = |_| {
        simulation.step().unwrap();
        each(simulation);
        Row(simulation.row())
    };
    let rows: Vec<_> = (0..scenario.ticks()).map(step).collect();
    assert_eq!(Conductor::of(simulation.scene()).faults(), [""; 0]);
    rows
}

fn assert_won(rows: &[Row]) {
    let events = |kind, key| Vec::from_iter(rows.iter().flat_map(|row| row.events(kind)).map(|it| it[key].to_string()));
    assert_eq!(events("interact", "target").join(" ").replace('"', ""), "Guard Gate Crate Crate Lever");
    let deaths = events("death", "target");
    assert!(deaths.len() > 4 && deaths.iter().any(|name| name.contains("Captain")), "{deaths:?}");
    assert_eq!(events("finish", "won"), ["true"]);
}

#[test]
fn it_is_won_alone_and_with_two_on_one_screen() {
    for name in ["keep", "keep_2"] {
        let (mut simulation, scenario) = (new_simulation(), recording(name).to_string().parse().unwrap());
        simulation.load(&scenario).unwrap();
        assert_won(&play_out(&mut simulation, &scenario, |_| {}));
    }
}

#[test]
fn it_is_won_when_it_is_saved_and_loaded_in_every_second() {
    let (mut simulation, scenario) = (new_simulation(), recording("keep").to_string().parse().unwrap());
    simulation.load(&scenario).unwrap();
    let unbroken = play_out(&mut simulation, &scenario, |_| {});
    simulation.load(&scenario).unwrap();
    let (mut random, mut rows) = (ChaCha8Rng::seed_from_u64(3), Vec::new());
    for _ in 0..unbroken.len() / 60 {
        let due = random.gen_range(0..60);
        for tick in 0..60 {
            simulation.step().unwrap();
            rows.push(Row(simulation.row()));
            if tick == due {
                let save = simulation.save().unwrap();
                simulation.resume(&scenario, save).unwrap();
            }
        }
    }
    assert_won(&rows);
    for (row, unbroken) in rows.iter().zip(&unbroken) {
        assert!(
            row.position().metric_distance(&unbroken.position()) < 0.01 && row["gun"] == unbroken["gun"],
            "{row:?}"
        );
    }
}

#[test]
fn it_is_won_online() {
    // A recorded parry is for another fight than the one that a client sees, so it wins by hacking away.
    let (mut scenario, hacking) = (recording("keep"), (0..600).map(|step| (68.0 + 0.1 * step as f32, step)));
    let input = scenario["input"].as_array_mut().unwrap();
    input.retain(|entry| number(&entry["at"]) < 68.0);
    let button =
        |step: u32| if step % 20 == 1 { vec!["lock_on"] } else { vec!["fire"; usize::from(step.is_multiple_of(4))] };
    input.extend(hacking.map(|(at, step)| json!({"at": at, "buttons": button(step)})));
    let scenario = with(
        with(with(scenario, "set", json!({"Stats.health": 1e6})), "seconds", 130),
        "network",
        json!({"round_trip": 0.15, "jitter": 0.02, "loss": 0.05}),
    );
    let played = crate::command_line::run(scenario.to_string());
    assert!(played.succeeded && played.errors.is_empty(), "{}", played.errors);
    assert_won(&crate::command_line::rows_of(&played.trace));
}
