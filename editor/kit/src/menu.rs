//! The editor plugin: the Surefoot menu, its windows, and gizmos for the selection.

use crate::{actions, prefab_of, STYLES};
use fyrox::{
    core::{log::Log, pool::Handle, uuid::Uuid},
    engine::ApplicationLoopController,
    gui::{
        file_browser::{FileSelectorBuilder, FileSelectorMessage, FileType, PathFilter},
        formatted_text::WrapMode,
        menu::{MenuItem, MenuItemMessage, MenuItemPlacement, MenuMessage},
        message::UiMessage,
        scroll_viewer::ScrollViewerBuilder,
        text::TextBuilder,
        widget::{WidgetBuilder, WidgetMessage},
        window::{WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
        BuildContext, Thickness, UiNode,
    },
};
use fyroxed_base::{
    menu::{create_menu_item, create_root_menu_item},
    plugin::EditorPlugin,
    Editor,
};

const OPEN: WindowMessage =
    WindowMessage::Open { alignment: WindowAlignment::Center, modal: false, focus_content: false };

#[derive(Clone, Copy)]
enum Choice {
    Add(&'static str),
    Import(&'static str),
    Check,
}

#[derive(Default)]
pub struct Tools {
    items: Vec<(Handle<MenuItem>, Choice)>,
    /// The open file selector, and the style that it is for.
    importing: (Handle<UiNode>, &'static str),
}

fn window(title: &str, width: f32, height: f32) -> WindowBuilder {
    let widget = WidgetBuilder::new().with_width(width).with_height(height);
    WindowBuilder::new(widget).with_title(WindowTitle::text(title)).with_remove_on_close(true).open(false)
}

fn tell(editor: &mut Editor, outcome: Result<String, String>) {
    let text = outcome
        .inspect(|report| Log::info(report))
        .inspect_err(|problem| Log::warn(problem))
        .unwrap_or_else(|problem| problem);
    let ui = editor.engine.user_interfaces.first_mut();
    let ctx = &mut ui.build_ctx();
    let height = (text.lines().count() as f32 * 22.0 + 70.0).min(520.0);
    let widget = WidgetBuilder::new().with_name("SurefootReport").with_margin(Thickness::uniform(8.0));
    let text = TextBuilder::new(widget).with_text(text).with_wrap(WrapMode::Word).build(ctx);
    let page = ScrollViewerBuilder::new(WidgetBuilder::new()).with_content(text).build(ctx);
    let window = window("Surefoot", 680.0, height).with_content(page).build(ctx);
    ui.send(window, OPEN);
}

impl Tools {
    fn item(&mut self, ctx: &mut BuildContext, name: &str, choice: Choice) -> Handle<MenuItem> {
        let item = create_menu_item(name, Uuid::new_v4(), Vec::new(), ctx);
        self.items.push((item, choice));
        item
    }

    fn choose(&mut self, editor: &mut Editor, choice: Choice) {
        match choice {
            Choice::Add(prefab) => {
                if let Err(problem) = actions::add_prefab(editor, &prefab_of(prefab)) {
                    tell(editor, Err(problem));
                }
            }
            Choice::Import(style) => {
                let ui = editor.engine.user_interfaces.first_mut();
                let kind = |extension| FileType::new().with_description("Character").with_extension(extension);
                let filter =
                    ["glb", "gltf", "fbx"].into_iter().map(kind).fold(PathFilter::new(), PathFilter::with_file_type);
                let selector = FileSelectorBuilder::new(window("Choose a character", 420.0, 480.0))
                    .with_filter(filter)
                    .with_path("./");
                self.importing = (selector.build(&mut ui.build_ctx()).to_base(), style);
                ui.send(self.importing.0, OPEN);
            }
            Choice::Check => {
                let outcome = actions::check(editor);
                tell(editor, outcome);
            }
        }
    }
}

impl EditorPlugin for Tools {
    fn on_start(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let mut items = Vec::new();
        for (title, choice) in [("Add rig", Choice::Add as fn(_) -> _), ("Import character as", Choice::Import)] {
            let styles = STYLES.map(|style| self.item(ctx, style, choice(style)));
            items.push(create_menu_item(title, Uuid::new_v4(), styles.into(), ctx));
        }
        items.extend([
            self.item(ctx, "Add ground", Choice::Add("ground")),
            self.item(ctx, "Add pause menu", Choice::Add("menu")),
            self.item(ctx, "Check scene", Choice::Check),
        ]);
        let root = create_root_menu_item("Surefoot", Uuid::new_v4(), items, ctx);
        *ui[root].placement = MenuItemPlacement::Bottom;
        ui.send(root, WidgetMessage::LinkWith(ui[editor.menu.help_menu.menu].parent()));
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(MenuItemMessage::Click) = message.data() {
            if let Some(&(_, choice)) = self.items.iter().find(|(item, _)| message.destination() == *item) {
                editor.engine.user_interfaces.first().send(editor.menu.menu, MenuMessage::Deactivate);
                self.choose(editor, choice);
            }
        } else if let Some(FileSelectorMessage::Commit(model)) = message.data() {
            if message.destination() == self.importing.0 {
                let (_, style) = std::mem::take(&mut self.importing);
                let outcome = actions::import_character(editor, model, style);
                tell(editor, outcome);
            }
        }
    }

    fn on_scene_changed(&mut self, editor: &mut Editor) {
        if let Ok((scene, root)) = actions::open_scene(editor).map(|open| (open.scene, open.scene_content_root)) {
            surefoot::restore_inherited_settings(&mut editor.engine.scenes[scene].graph, root);
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let Ok(scene) = actions::open_scene(editor).map(|open| open.scene) else { return };
        for &node in editor.scenes.current_scene_entry_ref().selection.as_graph().map_or(&[][..], |it| it.nodes()) {
            surefoot::tools::draw_gizmos(&mut editor.engine.scenes[scene], node);
        }
    }
}
