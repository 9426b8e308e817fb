//! Counts what a frame costs, in each level at each graphics setting: `./dev frames [LEVEL...] [low|medium|high]`.
//!
//! Each level's recorded scenario is played in a window, and drawn four times in each of its seconds.

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    plugin::{error::GameResult, Plugin, PluginContext},
};
use serde_json::{json, Value};
use std::{cell::RefCell, env, error::Error, fs, process::Command, process::ExitCode, rc::Rc};
use surefoot::{
    input::{Quality, Settings},
    Conductor,
};
use surefoot_executor::Game;

const LEVELS: [&str; 8] = ["playground", "range", "holdout", "valley", "run", "ruins", "keep", "arena"];
const QUALITIES: [&str; 3] = ["low", "medium", "high"];
/// It is set for the run that plays one level.
const QUALITY_VARIABLE: &str = "SUREFOOT_GRAPHICS";
/// The counts do not depend on the size, and a software renderer's time does.
const WINDOW: [u32; 2] = [480, 270];
const SECONDS_A_FRAME: f32 = 0.25;
/// These make the shaders and the merged scenery.
const FIRST_FRAMES: usize = 4;

/// A frame's draw calls, triangles and milliseconds.
type Cost = [f32; 3];

#[derive(Visit, Reflect, Debug, Clone)]
struct Meter {
    #[visit(skip)]
    #[reflect(hidden)]
    quality: Quality,
    #[visit(skip)]
    #[reflect(hidden)]
    costs: Rc<RefCell<Vec<Cost>>>,
}

impl Plugin for Meter {
    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        let GraphicsContext::Initialized(graphics) = context.graphics_context else { return Ok(()) };
        let Some(conductor) = context.scenes.iter_mut().next().map(Conductor::of).filter(|it| it.is_ready()) else {
            return Ok(());
        };
        let mut settings = Settings::default();
        settings.graphics = self.quality;
        conductor.input().apply(settings);
        let last = graphics.renderer.get_statistics();
        let cost =
            [last.geometry.draw_calls as f32, last.geometry.triangles_rendered as f32, last.pure_frame_time * 1e3];
        self.costs.borrow_mut().push(cost);
        *context.lag = SECONDS_A_FRAME;
        Ok(())
    }
}

fn play(quality: Quality) -> ExitCode {
    let meter = Meter { quality, costs: Rc::default() };
    let outcome = Game::new("Surefoot").run(|engine| {
        engine.add_plugin(meter.clone());
        Ok(())
    });
    let costs = meter.costs.borrow();
    let [calls, triangles, times] = [0, 1, 2].map(|column| {
        let mut values: Vec<_> = costs.iter().skip(FIRST_FRAMES).map(|cost| cost[column]).collect();
        values.sort_by(f32::total_cmp);
        [values.get(values.len() / 2), values.last()].map(|value| value.copied().unwrap_or_default())
    });
    println!("| {} | {} | {} | {:.1} |", calls[0], calls[1], triangles[0], times[0]);
    outcome
}

fn measure(level: &str, quality: &str) -> Result<String, Box<dyn Error>> {
    let mut scenario: Value = serde_json::from_str(&fs::read_to_string(format!("data/scenarios/{level}.json"))?)?;
    scenario["window"] = json!(WINDOW);
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, scenario.to_string())?;
    let output =
        Command::new(env::current_exe()?).arg("--scenario").arg(file.path()).env(QUALITY_VARIABLE, quality).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8_lossy(&output.stdout).lines().last().unwrap_or_default().to_owned())
}

fn main() -> ExitCode {
    if let Some(quality) = env::var(QUALITY_VARIABLE).ok().and_then(|name| name.parse().ok()) {
        return play(quality);
    }
    let (mut qualities, mut levels): (Vec<_>, Vec<_>) = env::args().skip(1).partition(|it| QUALITIES.contains(&&**it));
    for (chosen, all) in [(&mut qualities, &QUALITIES[..]), (&mut levels, &LEVELS)] {
        if chosen.is_empty() {
            chosen.extend(all.iter().map(|name| name.to_string()));
        }
    }
    println!("| level | graphics | draw calls, median | most | triangles, median | ms to draw, median |\n|---|---|---|---|---|---|");
    for level in &levels {
        for quality in &qualities {
            match measure(level, quality) {
                Ok(row) => println!("| {level} | {quality} {row}"),
                Err(cause) => {
                    eprintln!("{level}: {cause}");
                    return ExitCode::FAILURE;
                }
            }
        }
    }
    ExitCode::SUCCESS
}
