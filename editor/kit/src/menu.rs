//! The editor plugin: the Surefoot menu, its windows, and gizmos for the selection.

use crate::{
    actions,
    importing::Importing,
    play_online::{Link, OnlinePlay, LINKS},
    prefab_of,
    styles::ENEMIES,
    wiring::Wiring,
    STYLES,
};
use fyrox::{
    core::{log::Log, pool::Handle, uuid::Uuid},
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::{
        formatted_text::WrapMode,
        menu::{MenuItem, MenuItemMessage, MenuItemPlacement, MenuMessage},
        message::UiMessage,
        scroll_viewer::ScrollViewerBuilder,
        text::TextBuilder,
        widget::{WidgetBuilder, WidgetMessage},
        window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
        BuildContext, Thickness,
    },
    scene::{debug::Line, Scene},
};
use fyroxed_base::{
    menu::{create_menu_item, create_root_menu_item},
    plugin::EditorPlugin,
    Editor, Message,
};
use std::collections::HashMap;
use surefoot::hud::SignPreviews;

const OPEN: WindowMessage =
    WindowMessage::Open { alignment: WindowAlignment::Center, modal: false, focus_content: false };

const NO_EXPORT: &str = "Export Project would ship all of data/, sources and private files too.
This ships only what the game can load, with its licence notices:

cargo run --release --package executor -- --package build/game";

#[derive(Clone, Copy)]
enum Choice {
    Add(&'static str),
    Import(&'static str),
    ImportWithClips(&'static str),
    ImportLevel { is_piece: bool },
    Wire,
    Check,
    Navmesh,
    PlayOnline(Link),
}

#[derive(Default)]
pub struct Tools {
    items: Vec<(Handle<MenuItem>, Choice)>,
    importing: Importing,
    online: OnlinePlay,
    wiring: Wiring,
    /// The window that says what to click next.
    guide: Handle<Window>,
    /// By scene.
    signs: HashMap<Handle<Scene>, SignPreviews>,
    /// Drawn until the menu is asked again or the scene changes.
    navmesh: Vec<Line>,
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

/// A rig goes by the name that the command line has for it.
fn name_of(prefab: &str) -> String {
    if STYLES.contains(&prefab) {
        prefab.to_owned()
    } else {
        prefab.replace('_', " ")
    }
}

impl Tools {
    fn item(&mut self, ctx: &mut BuildContext, name: &str, choice: Choice) -> Handle<MenuItem> {
        let item = create_menu_item(name, Uuid::new_v4(), Vec::new(), ctx);
        self.items.push((item, choice));
        item
    }

    fn close_guide(&mut self, editor: &Editor) {
        let (ui, guide) = (editor.engine.user_interfaces.first(), std::mem::take(&mut self.guide));
        if ui.try_get(guide).is_ok() {
            ui.send(guide, WindowMessage::Close);
        }
    }

    /// Says a few words where they hide nothing of the scene, in place of the last.
    fn guide(&mut self, editor: &mut Editor, words: &str) {
        self.close_guide(editor);
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let widget = WidgetBuilder::new().with_name("SurefootGuide").with_margin(Thickness::uniform(8.0));
        let text = TextBuilder::new(widget).with_text(words).with_wrap(WrapMode::Word).build(ctx);
        self.guide = window("Wire", 320.0, 70.0).with_content(text).build(ctx);
        let alignment = WindowAlignment::Position([480.0, 4.0].into());
        ui.send(self.guide, WindowMessage::Open { alignment, modal: false, focus_content: false });
    }

    fn choose(&mut self, editor: &mut Editor, choice: Choice) {
        self.wiring = Wiring::default();
        self.close_guide(editor);
        match choice {
            Choice::Add(prefab) => {
                if let Err(problem) = actions::add_prefab(editor, &prefab_of(prefab)) {
                    tell(editor, Err(problem));
                }
            }
            Choice::Import(style) => self.importing = Importing::begin(editor, style, false),
            Choice::ImportWithClips(style) => self.importing = Importing::begin(editor, style, true),
            Choice::ImportLevel { is_piece } => self.importing = Importing::begin_level(editor, is_piece),
            Choice::Wire => match Wiring::begin(editor) {
                Ok((wiring, words)) => {
                    self.wiring = wiring;
                    self.guide(editor, &words);
                }
                Err(problem) => tell(editor, Err(problem)),
            },
            Choice::Navmesh if self.navmesh.is_empty() => match actions::navmesh(editor) {
                Ok(lines) => self.navmesh = lines,
                Err(problem) => tell(editor, Err(problem)),
            },
            Choice::Navmesh => self.navmesh.clear(),
            Choice::PlayOnline(link) => {
                if let Err(problem) = self.online.begin(editor, link) {
                    tell(editor, Err(problem));
                }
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
        let characters = [STYLES.as_slice(), &ENEMIES].concat();
        let traversal = ["ladder", "water", "raft", "one_way_floor", "ice", "belt", "gravity_volume", "planet"];
        let wiring =
            ["door", "lever", "button", "plate", "key", "crate", "trigger", "sign", "relay", "camera_shot", "guard"];
        let mut submenu = |title, names: &[&'static str], choice: fn(&'static str) -> Choice| {
            let items = names.iter().map(|name| self.item(ctx, &name_of(name), choice(name))).collect();
            create_menu_item(title, Uuid::new_v4(), items, ctx)
        };
        let mut items = vec![
            submenu("Add rig", &STYLES, Choice::Add),
            submenu("Import character as", &characters, Choice::Import),
            submenu("Import with a folder of clips as", &characters, Choice::ImportWithClips),
            submenu("Add level piece", &["block", "ramp", "stairs", "finish", "challenge"], Choice::Add),
            submenu("Add traversal piece", &traversal, Choice::Add),
            submenu(
                "Add combat piece",
                &["zombie", "soldier", "swordsman", "captain", "barrel", "weapon_pickup"],
                Choice::Add,
            ),
            submenu("Add wiring piece", &wiring, Choice::Add),
        ];
        let links = LINKS.map(|(name, link)| self.item(ctx, name, Choice::PlayOnline(link)));
        items.extend([
            self.item(ctx, "Wire to the next click", Choice::Wire),
            self.item(ctx, "Import level", Choice::ImportLevel { is_piece: false }),
            self.item(ctx, "Import kit piece", Choice::ImportLevel { is_piece: true }),
            self.item(ctx, "Add ground", Choice::Add("ground")),
            self.item(ctx, "Add pause menu", Choice::Add("menu")),
            self.item(ctx, "Show or hide navmesh", Choice::Navmesh),
            self.item(ctx, "Check scene", Choice::Check),
            create_menu_item("Play online", Uuid::new_v4(), links.into(), ctx),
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
        } else if let Some(outcome) = self.importing.go_on(editor, message) {
            tell(editor, outcome);
        }
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        match message {
            Message::SwitchToEditMode => self.online.cancel(),
            Message::SelectionChanged { .. } => {
                if let Some(words) = self.wiring.go_on(editor) {
                    self.guide(editor, &words);
                }
            }
            _ => {}
        }
    }

    fn on_mode_changed(&mut self, editor: &mut Editor) {
        self.online.follow_mode(editor);
    }

    fn on_exit(&mut self, _: &mut Editor) {
        self.online.stop();
    }

    fn on_scene_changed(&mut self, editor: &mut Editor) {
        self.navmesh.clear();
        self.wiring = Wiring::default();
        self.signs.retain(|scene, _| editor.engine.scenes.is_valid_handle(*scene));
        if let Ok((scene, root)) = actions::open_scene(editor).map(|open| (open.scene, open.scene_content_root)) {
            surefoot::upgrade_scripts(&mut editor.engine.scenes[scene].graph, root, &editor.engine.resource_manager);
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.online.watch_client();
        if let Some(mut export) = editor.export_window.take() {
            export.close_and_destroy(editor.engine.user_interfaces.first());
            tell(editor, Ok(NO_EXPORT.to_owned()));
        }
        let Ok(open) = actions::open_scene(editor) else { return };
        let (scene, root, holder) = (open.scene, open.scene_content_root, open.editor_objects_root.to_base());
        self.signs.entry(scene).or_default().update(&mut editor.engine.scenes[scene].graph, root, holder);
        surefoot::tools::draw_wires(&mut editor.engine.scenes[scene], root, &editor.engine.resource_manager);
        self.navmesh.iter().for_each(|line| editor.engine.scenes[scene].drawing_context.add_line(line.clone()));
        for &node in editor.scenes.current_scene_entry_ref().selection.as_graph().map_or(&[][..], |it| it.nodes()) {
            surefoot::tools::draw_gizmos(&mut editor.engine.scenes[scene], node, &editor.engine.resource_manager);
        }
    }
}
