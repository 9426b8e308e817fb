use super::{
    browsing::Browsing,
    level::Level,
    page::{Contents, TITLE},
};
use crate::{
    hud::LayoutSetting,
    input::{MenuInput, MAX_SEATS},
    language::Languages,
    prelude::*,
    world::SceneChange,
};

/// The place of Continue among the rows.
const CONTINUE: usize = 1;

/// A game's first menu, over a scene that plays on. It needs no player, and the scene should have a camera.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c41a2")]
#[visit(optional)]
#[non_exhaustive]
pub struct TitleMenu {
    /// A .ui file such as data/ui/title.ui.
    pub layout: LayoutSetting,
    /// The scene that a new game begins in, such as data/scenes/level.rgs.
    pub first_level: Setting<String>,
    /// What the list of saves calls each level. One that is left out is named after its file.
    pub levels: Setting<Vec<Level>>,
    /// A key or plain words. Each line, or each part between semicolons, is a row such as "Music: a name".
    pub credits: Setting<String>,
    #[visit(skip)]
    #[reflect(hidden)]
    memory: Runtime<Option<Browsing>>,
}

impl Default for TitleMenu {
    fn default() -> Self {
        Self {
            layout: None.into(),
            first_level: Default::default(),
            levels: Default::default(),
            credits: "game-credits".to_owned().into(),
            memory: Default::default(),
        }
    }
}

impl Staged for TitleMenu {
    const STAGE: Stage = Stage::Menu;

    fn tick(&mut self, tick: &mut Tick) {
        // Whoever played beside the first player joins the next game afresh.
        (1..MAX_SEATS).for_each(|seat| tick.vacate_seat(seat));
        tick.input().claim_menu(MenuInput::Events);
        tick.input().hold_menu_open();
        let awaits_language = tick.store.get().is_some_and(|it: &Languages| it.current().is_none());
        if awaits_language || tick.store.get().is_some_and(SceneChange::is_loading) {
            tick.input().take_menu_events();
            return;
        }
        let browsing = self.memory.get_or_insert_with(|| Browsing::at(TITLE));
        if !browsing.is_used && browsing.selected == 0 && tick.save_slots().iter().any(|it| it.problem.is_none()) {
            (browsing.selected, browsing.is_used) = (CONTINUE, true);
        }
        let contents = Contents { first_level: Some(&self.first_level), credits: &self.credits, levels: &self.levels };
        browsing.run(tick, contents, &self.layout, "TitleMenu.layout");
    }
}

staged_script!(TitleMenu);
