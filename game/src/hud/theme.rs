//! The colours, the corners and the font of every layout, from one file.

use crate::{
    language::{add_fallbacks, Language},
    platform,
};
use fyrox::{
    core::color::Color,
    graph::SceneGraph,
    gui::{
        border::Border,
        brush::Brush,
        font::{FontResource, BUILT_IN_BOLD, BUILT_IN_FONT},
        text::Text,
        UiNode, UserInterface,
    },
};
use serde::Deserialize;
use std::{io, path::Path};

pub const THEME_FILE: &str = "data/ui/theme.toml";
const MAX_BYTES: u64 = 64 * 1024;
const MAX_ROUNDNESS: f32 = 2.0;

/// A layout is drawn in the colours of [`Theme::KIT`]. As it opens, each of those gives way to the game's own.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Theme {
    pub panel: Color,
    pub text: Color,
    pub quiet_text: Color,
    pub accent: Color,
    pub warning: Color,
    pub danger: Color,
    pub health: Color,
    pub stamina: Color,
    pub battery: Color,
    pub breath: Color,
    /// The radius of corners, as a multiple of the layouts' own.
    pub roundness: f32,
    /// A font file that takes the place of the engine's.
    pub font: Option<String>,
}

impl Default for Theme {
    fn default() -> Self {
        Self::KIT
    }
}

fn read_color(value: &toml::Value) -> Option<Color> {
    let digits = value.as_str()?.trim().strip_prefix('#').filter(|digits| digits.len() == 6)?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(Color::opaque(red, green, blue))
}

impl Theme {
    pub const KIT: Self = Self {
        panel: Color::opaque(0x10, 0x1c, 0x30),
        text: Color::opaque(0xf6, 0xf8, 0xfc),
        quiet_text: Color::opaque(0xb4, 0xc3, 0xd9),
        accent: Color::opaque(0xff, 0x8f, 0x2e),
        warning: Color::opaque(0xff, 0xe0, 0x66),
        danger: Color::opaque(0xff, 0x45, 0x3a),
        health: Color::opaque(0xff, 0x6b, 0x57),
        stamina: Color::opaque(0x9b, 0xe2, 0x5c),
        battery: Color::opaque(0x4c, 0xc9, 0xff),
        breath: Color::opaque(0xd6, 0xf0, 0xff),
        roundness: 1.0,
        font: None,
    };

    fn colors(&mut self) -> [(&'static str, &mut Color); 10] {
        [
            ("panel", &mut self.panel),
            ("text", &mut self.text),
            ("quiet_text", &mut self.quiet_text),
            ("accent", &mut self.accent),
            ("warning", &mut self.warning),
            ("danger", &mut self.danger),
            ("health", &mut self.health),
            ("stamina", &mut self.stamina),
            ("battery", &mut self.battery),
            ("breath", &mut self.breath),
        ]
    }

    fn take(&mut self, name: &str, value: toml::Value) -> Result<(), &'static str> {
        if name == "roundness" {
            let number = f32::deserialize(value).ok().filter(|number| (0.0..=MAX_ROUNDNESS).contains(number));
            self.roundness = number.ok_or("it must be a number from 0 to 2")?;
        } else if name == "font" {
            let path = value.as_str().map(|path| path.trim().replace('\\', "/"));
            let is_font = |path: &String| [".ttf", ".otf"].iter().any(|end| path.to_lowercase().ends_with(end));
            let path = path.filter(|path| is_font(path) && is_data_file(path));
            self.font = Some(path.ok_or("there is no such .ttf or .otf file under data/")?);
        } else {
            let found = self.colors().into_iter().find(|(own, _)| *own == name);
            let (_, color) = found.ok_or("a theme has nothing of that name")?;
            *color = read_color(&value).ok_or("it must be a colour such as \"#ff8f2e\"")?;
        }
        Ok(())
    }

    /// What is left out is as in the kit's.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut theme = Self::KIT;
        let file: toml::Table = text.parse().map_err(|error: toml::de::Error| {
            let start = error.span().unwrap_or_default().start;
            format!("line {}: {}", 1 + text.bytes().take(start).filter(|byte| *byte == b'\n').count(), error.message())
        })?;
        for (name, value) in file {
            theme.take(&name.to_lowercase(), value).map_err(|cause| format!("{name}: {cause}"))?;
        }
        Ok(theme)
    }

    /// The game's own, or the kit's if it has none.
    pub async fn read() -> Result<Self, String> {
        if !is_data_file(THEME_FILE) {
            return Ok(Self::KIT);
        }
        let bytes = platform::read_data(THEME_FILE.as_ref(), MAX_BYTES).await;
        let text = bytes.and_then(|bytes| io::read_to_string(&bytes[..])).map_err(|error| error.to_string());
        text.and_then(|text| Self::parse(&text))
            .map_err(|cause| format!("{THEME_FILE}: {cause}; the whole theme is not used"))
    }

    /// The game's colour for one of the kit's, as solid as that was.
    pub fn recolor(&self, color: Color) -> Color {
        let (mut kit, mut own) = (Self::KIT, self.clone());
        let found = kit.colors().into_iter().zip(own.colors()).find(|((_, kit), _)| **kit == color.to_opaque());
        found.map_or(color, |(_, (_, own))| own.with_new_alpha(color.a))
    }

    fn repaint(&self, brush: &mut Brush) {
        match brush {
            Brush::Solid(color) => *color = self.recolor(*color),
            Brush::LinearGradient { stops, .. } | Brush::RadialGradient { stops, .. } => {
                stops.iter_mut().for_each(|stop| stop.color = self.recolor(stop.color));
            }
        }
    }

    fn dress_widget(&self, widget: &mut UiNode, font: Option<&FontResource>, language: &Language) {
        self.repaint(&mut widget.background.property);
        self.repaint(&mut widget.foreground.property);
        if let Some(border) = widget.cast_mut::<Border>() {
            border.corner_radius.property *= self.roundness;
        } else if let Some(text) = widget.cast_mut::<Text>() {
            let text = text.formatted_text.get_mut();
            if let Some(font) =
                font.filter(|_| [&BUILT_IN_FONT, &BUILT_IN_BOLD].iter().any(|it| it.resource == text.get_font()))
            {
                text.set_font(font.clone());
            }
            add_fallbacks(&text.get_font());
            // Setting a text drops its styled runs.
            let words = language.text(text.text());
            if words != text.text() {
                text.set_text(words);
            }
        }
    }

    /// Gives a new copy of a layout this look, and puts its own texts into a language.
    pub(super) fn dress(&self, interface: &mut UserInterface, font: Option<&FontResource>, language: &Language) {
        for widget in interface.traverse_handle_iter(interface.root()).collect::<Vec<_>>() {
            self.dress_widget(interface.node_mut(widget), font, language);
        }
    }
}

fn is_data_file(path: &str) -> bool {
    let path = Path::new(path);
    path.starts_with("data")
        && platform::data_files(path).iter().any(|file| file == path)
        && !path.iter().any(|it| it == "..")
}
