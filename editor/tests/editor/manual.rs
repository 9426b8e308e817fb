//! `docs/scripts.md` is made from the scripts' own defaults, ranges and tooltips.

use fyrox::{
    core::{algebra::Vector3, color::Color, reflect::prelude::*},
    engine::executor::Executor,
};
use std::{any::Any, fmt::Write, fs};
use surefoot::{
    combat::Attack,
    menu::Level,
    world::{Item, Line, PlatformStop},
    Surefoot,
};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/scripts.md");
const RENEW: &str = "cargo test --test editor -- --ignored write_scripts_page";

const INTRODUCTION: &str = "# Scripts

Every script, with the fields that the Inspector shows. A default is that of a new script; the rigs and other prefabs set their own.
[Tuning the feel](tuning.md), [Combat](combat.md), [Enemies](enemies.md), [Climbing](traversal.md), [Levels](levels.md) and [Wiring](wiring.md) say which to change.
";

/// Each heading, with the modules whose scripts it has.
const SECTIONS: [(&str, &[&str]); 6] = [
    ("The character", &["character"]),
    ("Weapons and health", &["combat"]),
    ("Enemies", &["enemy"]),
    ("Animation, sound and the HUD", &["animation", "sound", "hud"]),
    ("The world", &["world", "volumes"]),
    ("The game", &["level", "menu", "tick"]),
];

fn one_line(doc: &str) -> String {
    doc.split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|")
}

fn describe(value: &dyn Reflect) -> String {
    let mut text = String::new();
    value.as_reflect(&mut |value| text = format!("{value:?}"));
    value.as_any(&mut |value: &dyn Any| {
        if let Some(number) = value.downcast_ref::<f32>() {
            text = number.to_string();
        } else if let Some(Color { r, g, b, .. }) = value.downcast_ref() {
            text = format!("{r}, {g}, {b}");
        } else if let Some(vector) = value.downcast_ref::<Vector3<f32>>() {
            text = format!("{}, {}, {}", vector.x, vector.y, vector.z);
        }
    });
    match text.as_str() {
        "true" => "on".to_owned(),
        "false" => "off".to_owned(),
        "None" | "[]" | "\"\"" | "[Idx: 0; Gen: 0]" => "none".to_owned(),
        _ => text,
    }
}

fn add_rows(object: &dyn Reflect, prefix: &str, rows: &mut String) {
    object.fields_ref(&mut |fields| {
        for field in fields {
            let (name, value) = (format!("{prefix}{}", field.name), field.value.field_value_as_reflect());
            let mut inner = String::new();
            match value.type_name() {
                kind if kind.ends_with("::PlatformStop>") => {
                    add_rows(&PlatformStop::default(), &format!("{name}[]."), &mut inner)
                }
                kind if kind.ends_with("::Item>") => add_rows(&Item::default(), &format!("{name}[]."), &mut inner),
                kind if kind.ends_with("::Attack>") => add_rows(&Attack::default(), &format!("{name}[]."), &mut inner),
                kind if kind.ends_with("::Line>") => add_rows(&Line::default(), &format!("{name}[]."), &mut inner),
                kind if kind.ends_with("::Level>") => add_rows(&Level::default(), &format!("{name}[]."), &mut inner),
                kind if kind.starts_with("surefoot") => add_rows(value, &format!("{name}."), &mut inner),
                kind => assert!(!kind.contains("surefoot"), "the items of {name} need an arm here"),
            }
            let default = if inner.is_empty() { describe(value) } else { String::new() };
            let range = field.min_value.zip(field.max_value).map(|(min, max)| format!("{min} to {max}"));
            let (range, meaning) = (range.unwrap_or_default(), one_line(field.doc));
            writeln!(rows, "| `{name}` | {default} | {range} | {meaning} |").unwrap();
            rows.push_str(&inner);
        }
    });
}

fn page() -> String {
    let mut engine = Executor::new(None);
    engine.add_plugin(Surefoot::default());
    let mut constructors = engine.serialization_context.script_constructors.map();
    let mut scripts: Vec<_> = constructors.values_mut().map(|it| (it.name.clone(), (it.constructor)())).collect();
    scripts.sort_by(|a, b| a.0.cmp(&b.0));

    let mut page = format!("<!-- Made from the source by: {RENEW} -->\n{INTRODUCTION}");
    for (heading, modules) in SECTIONS {
        writeln!(page, "\n## {heading}").unwrap();
        let is_here = |kind: &str| kind.split("::").nth(1).is_some_and(|module| modules.contains(&module));
        for (name, script) in scripts.extract_if(.., |(_, script)| is_here(Reflect::type_name(&**script))) {
            let (doc, mut rows) = (one_line(Reflect::doc(&*script)), String::new());
            assert!(!doc.is_empty(), "{name} has no doc comment");
            writeln!(page, "\n### {name}\n\n{doc}").unwrap();
            add_rows(&*script, "", &mut rows);
            if !rows.is_empty() {
                write!(page, "\n| field | default | range | meaning and unit |\n|---|---|---|---|\n{rows}").unwrap();
            }
        }
    }
    assert!(scripts.is_empty(), "{} is in no section", scripts[0].0);
    page
}

#[test]
fn the_manual_has_each_fields_default_range_and_meaning() {
    assert!(fs::read_to_string(FILE).unwrap() == page(), "docs/scripts.md is out of date; run {RENEW}");
}

#[test]
#[ignore = "it writes docs/scripts.md"]
fn write_scripts_page() {
    fs::write(FILE, page()).unwrap();
}
