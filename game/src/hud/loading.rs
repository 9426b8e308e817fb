//! What shows between two scenes. It belongs to no script, so that a scene with no player has it too.

use super::{
    kit_layout::KitLayout,
    layouts::{Layouts, Widgets},
};
use crate::{prelude::*, world::SceneChange};
use fyrox_ui::widget::WidgetMessage;

/// The layout of the loading screen. Its widgets are found by name, and any may be left out.
pub const LOADING_LAYOUT: &str = "data/ui/loading.ui";

#[derive(Default)]
pub(crate) struct LoadingScreen(KitLayout);

impl LoadingScreen {
    fn tick(tick: &mut Tick) {
        if !tick.has_presentation() {
            return;
        }
        let mut own = std::mem::take(&mut tick.store.get_mut::<Self>().0);
        own.ask(tick, LOADING_LAYOUT);
        let (shade, progress, is_loading) = match tick.store.get::<SceneChange>() {
            Some(_) => {
                let change = tick.store.get_mut::<SceneChange>();
                change.has_screen = own.is_ok();
                (change.shared.shade, change.progress, change.shared.shade == 1.0 && change.is_loading())
            }
            None => (0.0, 0.0, false),
        };
        // Until then, each player's HUD fades by itself.
        if own.is_ok() && (is_loading || shade > 0.0 && tick.local_players().next().is_none()) {
            tick.store.get_mut::<Layouts>().cover_hud();
            if let Some(widgets) = Widgets::open(tick, &own.layout, LOADING_LAYOUT) {
                widgets.send("Backdrop", WidgetMessage::Opacity(Some(shade)));
                widgets.send("Loading", WidgetMessage::Visibility(is_loading));
                widgets.show_gauge("Progress", Some(progress));
            }
        }
        tick.store.get_mut::<Self>().0 = own;
    }
}

impl SceneState for LoadingScreen {
    // This stage also runs while the scene stands still.
    const SYSTEMS: &'static [System] = &[(Stage::Menu, Self::tick)];

    fn outlives_scene(&mut self) -> bool {
        true
    }
}
