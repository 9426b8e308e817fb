//! Asks for a level's or a character's file, and for a folder of clips if that was chosen, and then imports it.

use crate::actions;
use fyrox::{
    core::pool::Handle,
    gui::{
        file_browser::{FileSelectorBuilder, FileSelectorMessage, FileType, PathFilter},
        message::UiMessage,
        widget::WidgetBuilder,
        window::{WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
        UiNode,
    },
};
use fyroxed_base::Editor;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Importing {
    selector: Handle<UiNode>,
    /// For a level, whether it is one piece of a kit.
    is_piece: Option<bool>,
    style: &'static str,
    wants_clips: bool,
    /// Once it has been chosen, while the clips are.
    model: Option<PathBuf>,
}

fn ask(editor: &mut Editor, title: &str, filter: PathFilter, start: &Path) -> Handle<UiNode> {
    let ui = editor.engine.user_interfaces.first_mut();
    let window = WindowBuilder::new(WidgetBuilder::new().with_width(420.0).with_height(480.0));
    let window = window.with_title(WindowTitle::text(title)).with_remove_on_close(true).open(false);
    let selector = FileSelectorBuilder::new(window).with_filter(filter).with_path(start).build(&mut ui.build_ctx());
    ui.send(selector, WindowMessage::Open { alignment: WindowAlignment::Center, modal: false, focus_content: false });
    selector.to_base()
}

fn ask_for_model(editor: &mut Editor, what: &str, extensions: &[&str]) -> Handle<UiNode> {
    let kinds = extensions.iter().map(|extension| FileType::new().with_description(what).with_extension(extension));
    let filter = kinds.fold(PathFilter::new(), PathFilter::with_file_type);
    ask(editor, &format!("Choose a {}", what.to_lowercase()), filter, Path::new("./"))
}

impl Importing {
    pub fn begin(editor: &mut Editor, style: &'static str, wants_clips: bool) -> Self {
        let selector = ask_for_model(editor, "Character", &["glb", "gltf", "vrm", "fbx"]);
        Self { selector, style, wants_clips, ..Default::default() }
    }

    pub fn begin_level(editor: &mut Editor, is_piece: bool) -> Self {
        let selector = ask_for_model(editor, if is_piece { "Piece" } else { "Level" }, &["glb", "gltf", "fbx"]);
        Self { selector, is_piece: Some(is_piece), ..Default::default() }
    }

    /// The report or the error, once the message is the last choice.
    pub fn go_on(&mut self, editor: &mut Editor, message: &UiMessage) -> Option<Result<String, String>> {
        let Some(FileSelectorMessage::Commit(path)) = message.data().filter(|_| message.destination() == self.selector)
        else {
            return None;
        };
        let Self { style, wants_clips, model, is_piece, .. } = std::mem::take(self);
        if let Some(is_piece) = is_piece {
            return Some(actions::import_level(editor, path, is_piece));
        }
        match model {
            Some(model) => Some(actions::import_character(editor, &model, Some(path), style)),
            None if !wants_clips => Some(actions::import_character(editor, path, None, style)),
            None => {
                let selector =
                    ask(editor, "Choose its folder of clips", PathFilter::folder(), path.parent().unwrap_or(path));
                *self = Self { selector, style, wants_clips, model: Some(path.clone()), is_piece };
                None
            }
        }
    }
}
