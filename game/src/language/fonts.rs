//! Finds the fonts that a language needs, and puts them behind the fonts that are in use.

use super::lookup::Language;
use crate::platform;
use fyrox::{
    asset::{
        state::{ResourceDataWrapper, ResourceState},
        ResourceData,
    },
    gui::font::{Font, FontResource, BUILT_IN_BOLD, BUILT_IN_FONT},
};
use std::{
    collections::BTreeSet,
    hint::black_box,
    path::{Path, PathBuf},
};

/// Our pictures of buttons are letters of this font, so that any text can have them.
const PICTURES: &[u8] = include_bytes!("buttons.ttf");
const MAX_BYTES: u64 = 64 << 20;
const PAGE_SIZE: usize = 1024;

/// The pictures that are of no gamepad.
#[derive(Clone, Copy)]
pub(crate) enum Picture {
    LeftClick = 0xe064,
    RightClick,
    Wheel,
}

impl Picture {
    pub fn letter(self) -> char {
        char::from_u32(self as u32).unwrap_or_default()
    }

    /// Each kind of pad has a row of pictures.
    pub fn on_pad(row: u32, column: u32) -> char {
        char::from_u32(0xe000 + 0x20 * row + column).unwrap_or_default()
    }
}

/// A font that a language draws with.
#[non_exhaustive]
pub struct FontFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// For an installed font that the language names: where a package keeps it.
    pub place_in_package: Option<PathBuf>,
}

impl FontFile {
    /// The notice that the font itself holds.
    pub fn copyright(&self) -> Option<String> {
        let names = ttf_parser::Face::parse(&self.bytes, 0).ok()?.names().into_iter();
        names.filter(|name| name.name_id == ttf_parser::name_id::COPYRIGHT_NOTICE).find_map(|name| name.to_string())
    }
}

fn strike_off(letters: &mut BTreeSet<char>, font: &[u8]) {
    if let Ok(face) = ttf_parser::Face::parse(font, 0) {
        letters.retain(|letter| face.glyph_index(*letter).is_none());
    }
}

/// The letters of a text that neither these fonts nor the built-in ones have.
pub(crate) fn missing_letters(text: &str, fonts: &[FontFile]) -> BTreeSet<char> {
    let mut letters: BTreeSet<_> = text.chars().filter(|it| !it.is_whitespace() && !it.is_control()).collect();
    let built_in = BUILT_IN_FONT.data_source.iter().map(|source| &*source.bytes);
    for font in built_in.chain([PICTURES]).chain(fonts.iter().map(|font| &*font.bytes)) {
        strike_off(&mut letters, font);
    }
    letters
}

impl Language {
    fn whole_text(&self) -> String {
        self.keys().filter_map(|key| self.own(key)).collect()
    }

    /// Whether it has letters that the engine's font lacks.
    pub fn needs_fonts(&self) -> bool {
        !missing_letters(&self.whole_text(), &[]).is_empty()
    }
}

async fn read(path: &Path, place_in_package: Option<PathBuf>) -> Option<FontFile> {
    let bytes = platform::read_data(path, MAX_BYTES).await.ok()?;
    ttf_parser::Face::parse(&bytes, 0).ok()?;
    Some(FontFile { path: path.to_owned(), bytes, place_in_package })
}

/// Each file that `language-fonts` names. If letters are still missing, then the first family that it names and is
/// installed, or else any installed font that has them all.
pub async fn find_fonts(language: &Language) -> Vec<FontFile> {
    let names = language.own("language-fonts").unwrap_or_default();
    let names: Vec<_> = names.split([',', '\n']).map(str::trim).filter(|name| !name.is_empty()).collect();
    // The engine takes no note of this ending, and so writes no .meta file in a package.
    let place_of = |family: &str| language.folder().join(format!("{family}.font"));
    let (present, mut fonts) = (platform::data_files(language.folder()), Vec::new());
    for file in names.iter().flat_map(|name| [language.folder().join(name), place_of(name)]) {
        if present.contains(&file) {
            fonts.extend(read(&file, None).await);
        }
    }
    let missing = missing_letters(&language.whole_text(), &fonts);
    if missing.is_empty() {
        return fonts;
    }
    let installed = platform::installed_fonts();
    for name in names {
        let is_named = |families: &[String]| families.iter().any(|family| family.eq_ignore_ascii_case(name));
        if let Some((_, file)) = installed.iter().find(|(families, _)| is_named(families)) {
            fonts.extend(read(file, Some(place_of(name))).await);
            return fonts;
        }
    }
    // One odd sign should not keep a whole alphabet from being found.
    let wanted: String = missing.into_iter().filter(|letter| letter.is_alphabetic()).collect();
    for (_, file) in installed.iter().filter(|_| !wanted.is_empty()) {
        let font: Vec<_> = read(file, None).await.into_iter().collect();
        if missing_letters(&wanted, &font).is_empty() {
            fonts.extend(font);
            break;
        }
    }
    fonts
}

fn fallbacks_of(font: &FontResource) -> Vec<FontResource> {
    font.state().data_ref().map(|font| font.fallbacks.iter().flatten().cloned().collect()).unwrap_or_default()
}

/// Lets a font draw all that the engine's own has been given to fall back on.
pub(crate) fn add_fallbacks(font: &FontResource) {
    let all = fallbacks_of(&BUILT_IN_FONT.resource());
    if let Some(font) = font.state().data() {
        for fallback in all.into_iter().map(Some) {
            if !font.fallbacks.contains(&fallback) {
                font.fallbacks.push(fallback);
                forget_boxes(font);
            }
        }
    }
}

/// A letter that was drawn as a box is looked up again.
fn forget_boxes(font: &mut Font) {
    for atlas in font.atlases.values_mut() {
        atlas.char_map.retain(|letter, _| font.inner.as_ref().is_some_and(|inner| inner.has_glyph(*letter)));
    }
}

/// Gives the engine's fonts a fallback for good, unless they have it.
pub(super) fn install(bytes: &[u8]) {
    let id = fyrox::core::uuid::Uuid::from_u64_pair(fyrox::fxhash::hash64(bytes), bytes.len() as u64);
    if fallbacks_of(&BUILT_IN_FONT.resource()).iter().any(|font| font.resource_uuid() == id) {
        return;
    }
    let Ok(font) = Font::from_memory(bytes, PAGE_SIZE, Default::default(), Vec::new()) else { return };
    // It outlives a hot reload, so the box that it is in must be one that the engine's own code has made.
    let Some(boxed) = ResourceData::try_clone_box(black_box(&font as &dyn ResourceData)) else { return };
    let resource = FontResource::new_ok(id, Default::default(), Font::default());
    resource.clone().into_untyped().lock().state = ResourceState::Ok { data: ResourceDataWrapper(boxed) };
    if let Some(font) = BUILT_IN_FONT.resource().state().data() {
        font.fallbacks.push(Some(resource));
        forget_boxes(font);
    }
    add_fallbacks(&BUILT_IN_BOLD.resource());
}

pub(crate) fn install_pictures() {
    install(PICTURES);
}
