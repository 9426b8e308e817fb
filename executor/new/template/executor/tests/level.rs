//! Plays the level with no window. After changing the level, record the way through it again:
//! `./dev play --record data/scenarios/level.json`.

use std::path::Path;
use surefoot::{level::Challenge, Outcome};
use surefoot_executor::Scenario;

#[test]
fn the_level_can_be_won() -> Result<(), String> {
    // Cargo runs a test in its package's folder, and data/ is beside that.
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).unwrap();
    let scenario = Scenario::load(Path::new("data/scenarios/level.json"))?;
    let mut simulation = game::game().simulation(game::add_plugin)?;
    simulation.load(&scenario)?;
    for _ in 0..scenario.ticks() {
        simulation.step()?;
    }

    let graph = &simulation.scene().graph;
    let challenge = graph.linear_iter().find_map(|node| node.try_get_script::<Challenge>());
    assert_eq!(challenge.expect("the level has no Challenge").outcome(), Some(Outcome::Won));
    Ok(())
}
