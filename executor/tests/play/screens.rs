//! Every screen, in each language and at each size: nothing is cut off, covered, too small to touch or left in English.

use crate::{harness::*, languages::speak, menu::type_in, save_slots::settle, title::title};
use fyrox::{
    core::{color::Color, math::Rect},
    gui::{brush::Brush, message::KeyCode::*, text::Text, UiNode},
};
use surefoot::{hud::Theme, input::DeviceEvent};

/// A window, a small phone both ways, and a quarter of that window.
const SIZES: [[f32; 2]; 4] = [[1280.0, 720.0], [360.0, 640.0], [640.0, 360.0], [844.0, 390.0]];
const TOUCHED: [&str; 13] =
    ["Row", "Less", "More", "Back", "Above", "Below", "Stick", "jump", "fire", "menu", "interact", "run", "crouch"];
const PANELS: [&str; 8] = ["Hints", "Vitals", "Slots", "Weapon", "Items", "Aim", "Leaders", "Stick"];
/// Names, units and what is printed on keys.
const LATIN: [&str; 8] = ["Surefoot", "Fyrox", "Esc", "ms", "Sky", "Run", "x", "F3"];

fn shown(play: &mut Play) -> Vec<(&UiNode, &UiNode)> {
    let interfaces = play.simulation().engine().user_interfaces.iter();
    let all =
        interfaces.flat_map(|ui| ui.nodes().iter().filter_map(|it| Some((it, ui.try_get_node(it.parent()).ok()?))));
    all.filter(|(it, _)| it.is_globally_visible()).collect()
}

fn inspect(play: &mut Play, size: [f32; 2], code: &str) {
    play.after(0.05);
    let (screen, widgets) = (Rect::new(-1.0, -1.0, size[0] + 2.0, size[1] + 2.0), shown(play));
    let is_inside = |inner: Rect<f32>, outer: Rect<f32>| {
        [inner.left_top_corner(), inner.right_bottom_corner()].iter().all(|it| outer.inflate(1.0, 1.0).contains(*it))
    };
    for (widget, _) in &widgets {
        let (name, area) = (widget.name(), widget.screen_bounds());
        if TOUCHED.contains(&name) && widget.height() >= 0.0 {
            assert!(area.size.min() >= 44.0 && is_inside(area, screen), "{name} is {area:?} at {size:?}");
        }
        let Some(text) = widget.cast::<Text>().filter(|it| !it.text().trim().is_empty()) else { continue };
        let (words, lines) = (text.text(), text.formatted_text.borrow().get_lines().to_vec());
        let needed =
            Vec2::new(lines.iter().map(|it| it.width).fold(0.0, f32::max), lines.iter().map(|it| it.height).sum());
        let room = widget.actual_local_size();
        assert!(
            needed.x <= room.x + 1.0 && needed.y <= room.y + 4.0,
            "{words:?} needs {needed:?} of {room:?} at {size:?}"
        );
        assert!(is_inside(area, screen), "{words:?} is at {area:?} of {size:?}");
        let mut latin = words.split(|it: char| !it.is_ascii_alphabetic()).filter(|word| word.len() > 1);
        assert!(code == "en" || latin.all(|word| LATIN.contains(&word)), "{words:?} has English");
    }
    for (words, row) in widgets.iter().filter(|(it, parent)| it.name() == "Words" && parent.name() == "Parts") {
        assert!(words.desired_size().y <= row.actual_local_size().y, "a row's words are too high at {size:?}");
    }
    let is_apart =
        |(it, parent): &&(&UiNode, &UiNode)| PANELS.contains(&it.name()) || parent.name() == "OnScreenControls";
    let panels: Vec<_> = widgets.iter().filter(is_apart).map(|(it, _)| (it.name(), it.screen_bounds())).collect();
    for (index, (name, area)) in panels.iter().enumerate() {
        let other = panels[..index].iter().find(|(_, other)| other.deflate(1.0, 1.0).intersects(*area));
        assert!(other.is_none(), "{name} covers {other:?} at {size:?} in {code}");
    }
}

/// Goes through every row of a page, and into each page that is not the way out.
fn inspect_page(play: &mut Play, size: [f32; 2], code: &str, links: &[&[usize]]) {
    for _ in 0..32 {
        inspect(play, size, code);
        type_in(play, &[ArrowDown]);
    }
    for link in links {
        let first = play.widgets("Highlight")[0].handle();
        while !play.widgets("Highlight").iter().any(|it| it.handle() == first && it.visibility())
            || play.widgets("Above")[0].opacity() != Some(0.0)
        {
            type_in(play, &[ArrowUp]);
        }
        for row in *link {
            type_in(play, &[vec![ArrowDown; *row], vec![Enter]].concat());
        }
        inspect_page(play, size, code, &[]);
        type_in(play, &vec![Escape; link.len()]);
    }
}

fn each_screen(mut work: impl FnMut([f32; 2], &str)) {
    SIZES.into_iter().for_each(|size| ["en", "ko"].into_iter().for_each(|code| work(size, code)));
}

fn window(size: [f32; 2]) -> Value {
    json!({"window": size.map(|side| side as u32)})
}

#[test]
fn the_menus_fit() {
    let folder = tempfile::tempdir().unwrap();
    each_screen(|size, code| {
        let mut play = Play::level_with("playground", window(size));
        play.conductor().set_save_folder(folder.path());
        play.simulation().online();
        speak(&mut play, code);
        let saver = play.each_tick(Stage::Rules, |tick| tick.save_game("1"));
        play.after(0.1);
        play.graph().remove_node(saver);
        settle(&mut play);
        type_in(&mut play, &[Escape]);
        inspect_page(&mut play, size, code, &[&[2], &[4], &[4, 0], &[5], &[5, 1], &[6], &[6, 1], &[7], &[8]]);
    });
}

#[test]
fn the_title_fits() {
    each_screen(|size, code| {
        let mut play = title(window(size));
        speak(&mut play, code);
        inspect_page(&mut play, size, code, &[&[3], &[4]]);
    });
}

#[test]
fn the_hud_of_each_level_fits_with_keys_and_with_touch() {
    for level in ["playground", "range", "holdout", "valley", "run", "ruins", "keep", "arena"] {
        let mut play = Play::level(level);
        each_screen(|size, code| {
            play.conductor().set_headless_screen(size.into());
            speak(play.device(key(F9, true)).device(key(F9, false)), code);
            inspect(&mut play, size, code);
            for down in [true, false] {
                play.device(DeviceEvent::Touch { id: 0, position: Vec2::from(size) / 2.0, down }).tick();
            }
            inspect(&mut play, size, code);
            assert!(play.texts("Caption").len() >= 5);
        });
    }
}

#[test]
fn larger_text_still_fits() {
    let mut play = Play::level("range");
    let small = play.widgets("Vitals")[0].screen_bounds().w();
    let mut settings = play.conductor().input().settings().clone();
    settings.text_size = 1.5;
    play.conductor().input().apply(settings);
    inspect(&mut play, SIZES[0], "en");
    assert!((play.widgets("Vitals")[0].screen_bounds().w() / small - 1.5).abs() < 0.01);
    type_in(&mut play, &[Escape]);
    inspect_page(&mut play, SIZES[0], "en", &[]);
}

#[test]
fn one_file_colours_every_layout() {
    let own = std::fs::read_to_string(root().join("data/ui/theme.toml")).unwrap();
    assert_eq!(Theme::parse(&own), Ok(Theme::KIT));
    let theme = Theme::parse("\u{feff}ACCENT = \"#00FF00\"\r\nroundness = 0\r\n").unwrap();
    assert_eq!(theme.recolor(Theme::KIT.accent.with_new_alpha(9)), Color::GREEN.with_new_alpha(9));
    for (text, cause) in [("accent = 'green'", "accent: "), ("\n\ntext = ", "line 3"), ("font = '../a.ttf'", "font: ")]
    {
        assert!(Theme::parse(text).unwrap_err().starts_with(cause), "{text}");
    }

    // With each of its colours changed, none of a layout's is left, but those of a map's regions and of players.
    let names = own.lines().filter(|line| line.contains("\"#")).filter_map(|line| line.split(' ').next());
    let theme = Theme::parse(&names.map(|name| format!("{name} = '#010203'\n")).collect::<String>()).unwrap();
    let mut play = Play::level("arena");
    for _ in 0..2 {
        for (widget, _) in shown(&mut play).into_iter().filter(|(it, _)| it.cast::<Text>().is_some()) {
            let Brush::Solid(color) = widget.foreground() else { panic!() };
            assert_eq!(theme.recolor(color), Color::opaque(1, 2, 3), "{}", widget.name());
        }
        type_in(&mut play, &[Escape]);
    }
}
