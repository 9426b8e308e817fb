use fyrox::gui::message::KeyCode;
use std::fs;
use surefoot::input::{Action, Button, Control, Settings};

fn load(bytes: impl AsRef<[u8]>) -> (Settings, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    fs::write(&path, bytes).unwrap();
    Settings::load(&path, &Default::default())
}

#[test]
fn a_missing_file_gives_the_defaults_and_a_saved_one_comes_back_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/settings.toml");
    assert_eq!(Settings::load(&path, &Default::default()), (Settings::default(), vec![]));
    let mut settings = Settings::default();
    (settings.invert_y, settings.mouse_sensitivity) = (true, 0.37);
    settings.player_name = "Zoë \"Z\"".to_owned();
    settings.bindings.insert(Action::Roll, vec![]);
    settings.save(&path, &Default::default()).unwrap();
    settings.save(&path, &Default::default()).unwrap();
    assert_eq!(Settings::load(&path, &Default::default()), (settings, vec![]));
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn a_partial_file_as_people_type_it_reads_like_a_clean_one() {
    let (settings, problems) = load("\u{feff}\r\nMouse_Sensitivity = 1\r\n\r\n[Bindings]\r\nJUMP = \"j\"\r\nfire = [\r\n\"mouseback\",\r\n\"Digit4\"]");
    let mut expected = Settings::default();
    expected.mouse_sensitivity = 1.0;
    expected.bindings.insert(Action::Jump, vec![Control::Key(KeyCode::KeyJ)]);
    expected.bindings.insert(Action::Fire, vec![Control::Button(Button::MouseBack), Control::Key(KeyCode::Digit4)]);
    assert_eq!((settings, problems), (expected, vec![]));
}

#[test]
fn a_damaged_file_gives_the_defaults_and_a_message_with_the_line() {
    let damage = [
        "dead_zone = ",
        "dead_zone = 7",
        "dead_zone = nan",
        "dead_zone = \"wide\"",
        "dead_zone 0.5",
        "deadzone = 0.5",
        "dead_zone = \"0.5",
        "@@@",
        "[sound]",
        "bindings.jump = 'Spaec'",
        "bindings.jmup = 'Space'",
        "version = 9",
        "player_name = ' '",
        "player_name = 'more than twenty letters'",
    ];
    for line in damage {
        let (settings, problems) = load(format!("invert_y = true\r\n{line}\r\neffects_volume = 0.5\r\n"));
        assert_eq!(settings, Settings::default(), "{line}");
        assert!(problems.len() == 1 && problems[0].contains("line 2:"), "{line}: {problems:?}");
    }
}

#[test]
fn a_file_that_is_no_text_or_too_large_gets_a_message_with_the_cause() {
    for (bytes, cause) in [(vec![0xff, 0xfe, b'a', 0], "UTF-8"), (vec![b'#'; 300_000], "64 KB")] {
        let (settings, problems) = load(bytes);
        assert_eq!(settings, Settings::default());
        assert!(problems[0].contains(cause), "{problems:?}");
    }
}

#[test]
fn saving_keeps_every_damaged_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    for damaged in ["invert_y = maybe", "[[["] {
        fs::write(&path, damaged).unwrap();
        Settings::default().save(&path, &Default::default()).unwrap();
        assert_eq!(Settings::load(&path, &Default::default()).1, Vec::<String>::new());
    }
    let kept: Vec<String> =
        fs::read_dir(folder.path()).unwrap().map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    assert!(
        kept.len() == 3 && kept.iter().any(|text| text == "invert_y = maybe") && kept.iter().any(|text| text == "[[[")
    );
}
