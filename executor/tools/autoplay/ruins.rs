//! The way up the Ruins.

use crate::bot::{Bot, Result, Vec3, AHEAD, STILL};
use surefoot::input::Action::{self, *};

fn north_to(bot: &mut Bot, z: f32, buttons: &[Action]) -> Result {
    bot.head(Vec3::z());
    bot.until(AHEAD, buttons, |bot| bot.position().z > z)
}

fn mantle(bot: &mut Bot, stick: [f32; 2], buttons: &[Action]) -> Result {
    bot.until(stick, &[buttons, &[Jump]].concat(), |bot| bot.is_in("mantle"))?;
    bot.until(AHEAD, buttons, |bot| !bot.is_in("mantle"))
}

fn lagoon_and_terraces(bot: &mut Bot) -> Result {
    north_to(bot, 22.5, &[])?;
    north_to(bot, 28.0, &[Crouch])?;
    north_to(bot, 39.4, &[])?;
    mantle(bot, AHEAD, &[])?;
    for wall in [48.0, 53.0] {
        north_to(bot, wall - 1.3, &[Run])?;
        mantle(bot, AHEAD, &[Run])?;
    }
    for wall in [58.0, 62.0] {
        north_to(bot, wall - 0.7, &[])?;
        mantle(bot, AHEAD, &[])?;
    }
    north_to(bot, 68.0, &[])
}

fn ledge_and_shaft(bot: &mut Bot) -> Result {
    north_to(bot, 73.6, &[Run])?;
    bot.hold(0.4, AHEAD, &[Run, Jump])?;
    bot.until(AHEAD, &[], |bot| bot.is_in("hang"))?;
    bot.hold(0.5, STILL, &[])?;
    bot.until([-1.0, 0.0], &[], |bot| bot.position().x > 9.2)?;
    mantle(bot, STILL, &[])?;
    bot.go(&[[9.35, 89.0]], &[])?;
    bot.head(Vec3::z());
    bot.hold(0.4, STILL, &[])?;
    let mut stick = [1.0, 0.0];
    bot.until(stick, &[], Bot::touches_wall)?;
    bot.hold(0.35, stick, &[Jump])?;
    while !bot.is_in("mantle") {
        bot.tick(stick, &[])?;
        stick[0] = -stick[0];
        bot.hold(0.1, stick, &[Jump])?;
        bot.until(stick, &[Jump], |bot| bot.touches_wall() || bot.is_in("mantle"))?;
    }
    bot.until(STILL, &[], Bot::is_grounded)
}

fn gallery(bot: &mut Bot) -> Result {
    bot.go(&[[3.0, 89.0], [0.0, 91.0], [0.0, 92.6]], &[])?;
    for _ in 0..3 {
        bot.hold(0.3, STILL, &[])?;
        bot.hold(0.5, STILL, &[Jump])?;
    }
    bot.go(&[[0.0, 101.6]], &[])?;
    bot.hold(0.3, STILL, &[Crouch])?;
    bot.hold(0.9, STILL, &[Jump])?;
    bot.go(&[[0.0, 112.0]], &[])?;
    north_to(bot, 123.6, &[Run])?;
    north_to(bot, 126.5, &[Run, Jump])
}

pub fn climb(bot: &mut Bot) -> Result {
    [lagoon_and_terraces, ledge_and_shaft, gallery].into_iter().try_for_each(|part| part(bot))?;
    bot.until(AHEAD, &[], |bot| bot.position().y > 37.5)?;
    bot.hold(2.0, STILL, &[])?;
    while !bot.has_won {
        let here = bot.position();
        // From the very bottom every way leads to the top, so it first goes south.
        bot.head(Vec3::new(0.0, 58.0, if here.y < 50.0 { 110.0 } else { 130.0 }) - here);
        bot.hold(0.25, AHEAD, &[])?;
    }
    Ok(())
}
