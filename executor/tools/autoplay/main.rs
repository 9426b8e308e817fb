//! Plays each level to its goal and saves the input in `data/scenarios`, where the tests replay it.
//! Run it after changing a level or a rig: `./dev autoplay [LEVEL...]`.

mod bot;
mod fencing;
mod keep;
mod ruins;

use bot::{Bot, Result, Vec3, AHEAD, STILL};
use surefoot::files::FileKind;
use surefoot::{input::Action::*, level::Goal};
use surefoot_executor::Scenario;

type Route = fn(&mut Bot) -> Result;

const RIGHT: [f32; 2] = [1.0, 0.0];
/// Where further players stand in Holdout.
const POSTS: [[f32; 3]; 3] = [[-8.0, 2.4, 9.0], [-14.0, 2.4, 7.0], [-14.0, 2.4, 12.0]];
/// And in the Keep: in the courtyard, with a view of the gateway.
const KEEP_POSTS: [[f32; 3]; 1] = [[2.5, 0.0, -1.0]];

fn playground(bot: &mut Bot) -> Result {
    let place = |bot: &mut Bot, name| bot.place_of(name).unwrap_or_default();
    bot.go(&[[0.0, 3.0], [-7.5, 7.0], [-7.5, 15.0], [-13.0, 16.0], [-22.0, 24.0]], &[Run])?;
    bot.until(STILL, &[], |bot| place(bot, "Lift").y > 1.0)?;
    bot.until(STILL, &[], |bot| place(bot, "Lift").y < 0.0)?;
    bot.go(&[[-22.0, 27.0]], &[])?;
    bot.until(STILL, &[], |bot| bot.position().y > 4.95)?;
    bot.go(&[[-22.0, 31.0]], &[])?;
    bot.until(STILL, &[], |bot| place(bot, "Ferry").x > -17.0)?;
    bot.until(STILL, &[], |bot| place(bot, "Ferry").x < -17.9)?;
    bot.go(&[[-18.0, 31.0]], &[])?;
    bot.until(STILL, &[], |bot| place(bot, "Ferry").x > -4.1)?;
    bot.go(&[[-2.0, 29.5], [0.0, 29.5], [0.0, 32.5]], &[])
}

fn range(bot: &mut Bot) -> Result {
    bot.go(&[[0.0, -0.3]], &[])?;
    bot.hold(0.5, STILL, &[Aim])?;
    let standing = |bot: &mut Bot| bot.places(|node| node.try_get_script().is_some_and(|goal: &Goal| !goal.is_met()));
    while let Some(&target) = standing(bot).first() {
        bot.aim_at(target + Vec3::y() * 1.6);
        bot.hold(0.05, STILL, &[Fire])?;
        bot.hold(0.6, STILL, &[])?;
    }
    Ok(())
}

fn holdout(bot: &mut Bot) -> Result {
    bot.go(&[[-9.0, 0.5], [-9.0, 7.0], [-11.6, 8.0], [-11.6, 10.5]], &[])?;
    while !bot.has_won {
        let buttons = bot.take_aim(22.0);
        bot.hold(0.1, STILL, buttons)?;
    }
    Ok(())
}

fn valley(bot: &mut Bot) -> Result {
    bot.go(
        &[[0.0, -42.0], [-10.0, -30.0], [-4.0, -17.0], [14.0, -11.0], [24.0, -4.0], [14.0, 4.0], [4.0, 9.0]],
        &[Run],
    )?;
    bot.face([4.0, 45.0]);
    bot.hold(2.0, AHEAD, &[Run, Jump])?;
    bot.until(AHEAD, &[Run], |bot| bot.position().z > 44.0)?;
    bot.until(STILL, &[], Bot::is_grounded)?;
    bot.go(&[[2.0, 50.0], [-8.0, 57.0], [-8.0, 62.0]], &[])?;
    bot.until(AHEAD, &[], |bot| bot.place_of("The crystal").is_some())?;
    bot.hold(0.6, STILL, &[])?;
    bot.hold(0.1, STILL, &[Light])?;
    bot.go(&[[0.0, -20.0], [14.0, -10.0], [14.0, -4.0]], &[])?;
    bot.face([14.0, 8.0]);
    bot.hold(0.15, AHEAD, &[Jump])?;
    bot.go(&[[14.0, 8.0], [-4.0, 14.0], [-13.0, 23.0]], &[])?;
    bot.face([-14.0, 25.0]);
    bot.hold(0.3, STILL, &[])?;
    bot.hold(0.1, STILL, &[Interact])
}

fn run(bot: &mut Bot) -> Result {
    let jump = |bot: &mut Bot| bot.hold(0.36, RIGHT, &[Jump]);
    let double_jump = |bot: &mut Bot| {
        bot.hold(0.5, RIGHT, &[Jump])?;
        bot.tick(RIGHT, &[])?;
        bot.hold(0.4, RIGHT, &[Jump])
    };
    let slide = |bot: &mut Bot| bot.hold(0.1, RIGHT, &[Crouch]);
    let roll = |bot: &mut Bot| bot.hold(0.1, RIGHT, &[Roll]);
    let ferry = |bot: &mut Bot| {
        let along = |bot: &mut Bot| -bot.place_of("Ferry").unwrap_or_default().x;
        bot.until(STILL, &[], |bot| along(bot) > 99.0)?;
        bot.until(STILL, &[], |bot| along(bot) < 96.2)?;
        bot.until(RIGHT, &[], |bot| -bot.position().x > 91.6)?;
        bot.until(RIGHT, &[Jump], |bot| -bot.position().x > 94.8)?;
        bot.until(STILL, &[], |bot| along(bot) > 99.9)
    };
    let moves: [(f32, Route); 12] = [
        (8.8, jump),
        (19.5, jump),
        (28.0, double_jump),
        (41.6, double_jump),
        (64.3, slide),
        (79.9, roll),
        (86.0, ferry),
        (101.4, double_jump),
        (110.0, jump),
        (120.3, slide),
        (133.6, double_jump),
        (148.9, roll),
    ];
    for (at, act) in moves {
        bot.until(RIGHT, &[], |bot| -bot.position().x >= at && bot.is_grounded())?;
        act(bot)?;
    }
    bot.until(RIGHT, &[], |bot| -bot.position().x > 162.5)?;
    for _ in 0..3 {
        bot.hold(0.5, STILL, &[Jump])?;
        bot.hold(0.2, STILL, &[])?;
    }
    bot.until(RIGHT, &[], |bot| bot.has_won)
}

fn main() -> Result {
    fyrox::core::log::Log::set_log_info(false);
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let routes: [(&str, Route); 10] = [
        ("playground", playground),
        ("range", range),
        ("holdout", holdout),
        ("holdout_2", holdout),
        ("holdout_4", holdout),
        ("valley", valley),
        ("run", run),
        ("ruins", ruins::climb),
        ("keep", keep::storm),
        ("keep_2", keep::storm),
    ];
    for (level, route) in
        routes.into_iter().filter(|(level, _)| wanted.is_empty() || wanted.iter().any(|name| name == level))
    {
        let (scene, players) = level.split_once('_').unwrap_or((level, "1"));
        let posts = if scene == "keep" { &KEEP_POSTS[..] } else { &POSTS };
        let mut bot = Bot::start(scene, &posts[..players.parse::<usize>()? - 1])?;
        let played = route(&mut bot).and_then(|()| bot.hold(1.0, STILL, &[]));
        // A failed attempt is saved too, so that it can be watched.
        let scenario = FileKind::new("a scenario", &|file| Scenario::load(file).is_ok());
        scenario.write(format!("data/scenarios/{level}.json").as_ref(), bot.scenario().as_bytes())?;
        played?;
        if !bot.has_won {
            return Err(format!("{level}: the route ended at {:?}, short of the goal", bot.position()).into());
        }
        println!("wrote data/scenarios/{level}.json");
    }
    Ok(())
}
