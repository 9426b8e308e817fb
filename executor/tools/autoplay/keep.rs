//! The way through the Keep. It leaves time after each cutscene, so that the same input gets to the terrace online.

use crate::{
    bot::{Bot, Result, STILL},
    fencing,
};
use surefoot::input::Action::*;

fn use_thing(bot: &mut Bot, place: [f32; 2], wait: f32) -> Result {
    bot.face(place);
    bot.hold(0.5, STILL, &[])?;
    bot.hold(0.1, STILL, &[Interact])?;
    bot.hold(wait, STILL, &[])
}

fn height_of(bot: &mut Bot, name: &str) -> f32 {
    bot.place_of(name).unwrap_or_default().y
}

fn guard_and_gate(bot: &mut Bot) -> Result {
    bot.go(&[[1.8, -22.2]], &[])?;
    // One press begins the talk, and one ends each line.
    (0..5).try_for_each(|_| use_thing(bot, [2.4, -21.0], 1.0))?;
    bot.go(&[[-8.5, -20.2], [0.0, -20.2], [0.0, -11.8]], &[Run])?;
    use_thing(bot, [0.0, -10.0], 1.0)
}

fn crate_and_plate(bot: &mut Bot) -> Result {
    bot.go(&[[0.0, -5.0], [4.2, -3.5]], &[])?;
    use_thing(bot, [5.0, -3.5], 0.6)?;
    bot.go(&[[-5.0, -3.5], [-8.7, -3.5]], &[])?;
    use_thing(bot, [-12.0, -3.5], 4.0)
}

/// They come in a line to one who waits in the gateway.
fn ambush(bot: &mut Bot) -> Result {
    bot.go(&[[0.0, 0.0], [0.0, 11.5], [0.0, 1.0]], &[Run])?;
    bot.face([0.0, 20.0]);
    bot.hold(2.0, STILL, &[])?;
    while bot.place_of("LeverDoor").is_some_and(|door| door.x > 6.7) {
        let buttons = bot.take_aim(7.0);
        bot.hold(0.1, STILL, buttons)?;
    }
    bot.hold(1.5, STILL, &[Fire])
}

fn lever_and_lift(bot: &mut Bot) -> Result {
    bot.go(&[[0.0, 13.0], [6.75, 23.0], [6.75, 28.8]], &[Run])?;
    use_thing(bot, [6.75, 29.8], 4.0)?;
    bot.go(&[[6.75, 23.5], [3.0, 20.5], [-3.6, 20.5]], &[])?;
    bot.hold(1.5, STILL, &[])?;
    bot.go(&[[0.0, 20.5]], &[])?;
    bot.until(STILL, &[], |bot| height_of(bot, "Lift") > 1.0)?;
    bot.until(STILL, &[], |bot| height_of(bot, "Lift") < 0.01)?;
    bot.go(&[[0.0, 24.4]], &[])?;
    bot.until(STILL, &[], |bot| height_of(bot, "Lift") > 5.99)?;
    bot.go(&[[0.0, 29.0]], &[])?;
    fencing::fight(bot, [0.3, 6.0, 30.5].into())
}

pub fn storm(bot: &mut Bot) -> Result {
    [guard_and_gate, crate_and_plate, ambush, lever_and_lift].into_iter().try_for_each(|part| part(bot))
}
