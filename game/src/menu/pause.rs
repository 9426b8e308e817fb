use super::{
    browsing::Browsing,
    level::Level,
    online::{Form, ONLINE},
    page::{Contents, PAUSE},
};
use crate::{hud::LayoutSetting, input::MenuInput, prelude::*};

/// Pauses the game and shows a menu while the menu action has it open. Put one on any node.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c41a1")]
#[visit(optional)]
pub struct PauseMenu {
    /// A .ui file such as data/ui/menu.ui.
    pub layout: LayoutSetting,
    /// The scenes to choose from. With none, the page is left out.
    pub levels: Setting<Vec<Level>>,
    #[visit(skip)]
    #[reflect(hidden)]
    memory: Runtime<Option<Browsing>>,
}

impl Staged for PauseMenu {
    const STAGE: Stage = Stage::Menu;

    fn tick(&mut self, tick: &mut Tick) {
        let mut browsing = self.memory.take();
        tick.input().claim_menu(MenuInput::Events);
        if std::mem::take(&mut tick.store.get_mut::<Form>().has_news) {
            tick.input().set_menu_open(true);
            browsing.insert(Browsing::at(PAUSE)).open(ONLINE);
        }
        if !tick.input().is_menu_open() {
            return;
        }
        let (mut browsing, seat) = (browsing.unwrap_or_else(|| Browsing::at(PAUSE)), tick.seat());
        let contents = Contents { levels: &self.levels, ..Default::default() };
        if !browsing.run(tick, contents, &self.layout, "PauseMenu.layout") {
            *self.memory = Some(browsing);
        } else if tick.seat() == seat {
            tick.input().set_menu_open(false);
        }
    }
}

staged_script!(PauseMenu);
