//! A pause menu of the game's own. It reads actions, so keys, a gamepad and scenarios all work it.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    gui::text::TextMessage,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use surefoot::{
    hud::{LayoutSetting, Widgets},
    input::{Action, MenuInput},
    tick::{run_in_stage, Stage, Tick},
};

const CHOICES: [&str; 3] = ["Resume", "Restart", "Quit"];
/// The stick steers the menu once it is pushed this far.
const PUSHED: f32 = 0.5;

#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3b7c1e52-8a04-4c6d-b1f9-5d2e7a90c413")]
#[visit(optional)]
pub struct SmallMenu {
    /// A .ui file with a text named Choices.
    pub layout: LayoutSetting,
    #[reflect(hidden)]
    selected: usize,
    #[reflect(hidden)]
    was_pushed: bool,
}

impl SmallMenu {
    fn tick(&mut self, tick: &mut Tick) {
        tick.input().claim_menu(MenuInput::Actions);
        let controls = tick.input().controls();
        if controls.pressed.has(Action::Menu) {
            tick.set_paused(!tick.is_paused());
            self.selected = 0;
        }
        let is_pushed = controls.movement.y.abs() > PUSHED;
        let is_new_push = is_pushed && !self.was_pushed;
        self.was_pushed = is_pushed;
        if !tick.is_paused() {
            return;
        }
        if is_new_push {
            let steps_down = if controls.movement.y < 0.0 { 1 } else { CHOICES.len() - 1 };
            self.selected = (self.selected + steps_down) % CHOICES.len();
        }
        if controls.pressed.has(Action::Jump) {
            match CHOICES[self.selected] {
                "Resume" => tick.set_paused(false),
                "Restart" => tick.restart(),
                _ => tick.quit(),
            }
        }
        self.show(tick);
    }

    /// A layout shows in the ticks in which it is opened.
    fn show(&self, tick: &mut Tick) {
        let mut text = String::new();
        for (index, choice) in CHOICES.iter().enumerate() {
            if index == self.selected {
                text += &format!("> {choice} <\n");
            } else {
                text += &format!("{choice}\n");
            }
        }
        text += &format!("\n[{}]  Choose", tick.input().caption(Action::Jump));
        if let Some(widgets) = Widgets::open(tick, &self.layout, "SmallMenu.layout") {
            widgets.send("Choices", TextMessage::Text(text));
        }
    }
}

impl ScriptTrait for SmallMenu {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        run_in_stage(ctx, Stage::Menu, Self::tick);
        Ok(())
    }
}
