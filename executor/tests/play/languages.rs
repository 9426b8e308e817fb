//! Language files, and what a player reads.

use crate::{
    command_line::executor,
    damaged_files::{project, run_in},
    harness::*,
};
use fyrox::core::futures::executor::block_on;
use std::{collections::BTreeSet, fs, path::Path};
use surefoot::{
    language::{key_of, read_languages, Language, Phrase},
    tools::check_languages,
};

/// Writes files under a new folder, and reads its languages.
fn read(files: &[(&str, &[u8])]) -> (tempfile::TempDir, Vec<Language>, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let (languages, problems) = block_on(read_languages(folder.path()));
    (folder, languages, problems)
}

pub fn speak(play: &mut Play, code: &str) {
    let mut settings = play.conductor().input().settings().clone();
    settings.language = code.to_owned();
    play.conductor().input().apply(settings);
    play.after(0.05);
}

#[test]
fn a_text_is_a_key_or_plain_words_and_a_missing_key_shows_the_english() {
    let (_folder, all, problems) = read(&[
        ("en/game.ftl", b"hello = Hello, { $name }\nbye = Bye\nmenu-resume = Go on\ncoins = { $count } coins\n"),
        ("de/game.ftl", b"hello = Hallo, { $name }\nopen-the-door = Tuer auf\ncoins = { $wrong } Muenzen\n"),
    ]);
    let [english, german] = &all[..] else { panic!("{all:?}") };
    assert!(problems.is_empty());
    assert_eq!(german.text(Phrase::new("hello").with_text("name", "bye")), "Hallo, bye");
    assert_eq!(german.text(Phrase::new("hello").with_words("name", "bye")), "Hallo, Bye");
    assert_eq!([german.text("bye"), german.text("menu-resume"), german.text("menu-quit")], ["Bye", "Go on", "Quit"]);
    assert_eq!([german.text("Open the door!"), english.text("Open the door!")], ["Tuer auf", "Open the door!"]);
    assert_eq!(german.text("Shut { $it } \\ 문"), "Shut { $it } \\ 문");
    assert_eq!(german.text(Phrase::new("coins").with_number("count", 3)), "3 coins", "a wrong name counts as missing");
    assert_eq!(
        ["Don't run!", "2 m", "문 1", "…"].map(key_of),
        [Some("dont-run".into()), Some("n-2-m".into()), None, None]
    );
    for number in [f64::NAN, f64::INFINITY, -1e300, 1e-300] {
        assert!(english.text(Phrase::new("deathmatch-kills").with_number("kills", number)).ends_with(" kills"));
    }
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let saved: [(&str, &[u8]); 4] = [
        ("de/a.ftl", b"\xef\xbb\xbfone = Eins\r\ntwo =\r\n    Zwei\r\n    Drei\r\n"),
        ("DE/a.FTL", b"\n\none = Eins\n\n\ntwo =\n    Zwei\n    Drei"),
        ("de_DE/a.ftl", b"one = Eins\rtwo =\r    Zwei\r    Drei\r"),
        ("de/more/a.ftl", b"one=Eins  \ntwo =\n  Zwei\n  Drei\n"),
    ];
    for file in saved {
        let (_folder, all, problems) = read(&[file]);
        assert_eq!((all[1].text("one"), all[1].text("two"), problems), ("Eins".into(), "Zwei\nDrei".into(), vec![]));
    }
}

#[test]
fn a_damaged_file_gives_one_message_and_the_english_stands_in() {
    let utf_16: Vec<u8> = "\u{feff}menu-quit = Ende".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(&[u8], &str); 3] = [
        (b"menu-back = Hin\n\nmenu-quit = Ende {\nmenu-yes Ja\n", "line 3"),
        (&utf_16, "UTF-8"),
        (&vec![b'#'; 5 << 20], "larger than"),
    ];
    for (bytes, cause) in cases {
        let (_folder, all, problems) = read(&[("de/game.ftl", bytes)]);
        assert!(problems.len() == 1 && problems[0].contains("game.ftl") && problems[0].contains(cause), "{problems:?}");
        assert_eq!(all[1].text("menu-quit"), "Quit");
    }
    assert_eq!(read(&[("de/game.ftl", cases[0].0)]).1[1].text("menu-back"), "Hin", "what is sound is kept");
    for name in ["game.ftl", "German/game.ftl"] {
        assert!(read(&[(name, b"a = b")]).2[0].contains("in no language"));
    }

    let project = project();
    fs::write(project.path().join("data/languages/ko/levels.ftl"), "<<<<<<< HEAD\n{{{\n").unwrap();
    let scenario =
        json!({"version": 1, "seconds": 2, "scene": "data/scenes/run.rgs", "input": [{"at": 0.5, "restart": true}]});
    fs::write(project.path().join("play.json"), scenario.to_string()).unwrap();
    let output = executor().current_dir(&project).args(["--scenario", "play.json", "--headless"]).output().unwrap();
    let printed = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && printed.matches("levels.ftl").count() == 1, "{printed}");

    fs::write(project.path().join("data/ui/theme.toml"), "accent = 'orange'").unwrap();
    let (is_sound, printed) = run_in(project.path(), "--check data/scenes/run.rgs");
    assert!(!is_sound && printed.contains("theme.toml: accent: "), "{printed}");
}

#[test]
fn no_damage_to_a_file_makes_it_panic() {
    let (whole, mut random) =
        (fs::read(root().join("data/languages/en/kit.ftl")).unwrap(), ChaCha8Rng::seed_from_u64(5));
    for _ in 0..40 {
        let mut bytes = whole[..random.gen_range(1..whole.len())].to_vec();
        for _ in 0..30 {
            let at = random.gen_range(0..bytes.len());
            bytes[at] = b"{}[]*$-=\n \"."[random.gen_range(0..12)];
        }
        let (_folder, all, problems) = read(&[("de/kit.ftl", &bytes)]);
        assert!(problems.len() <= 1);
        for key in Language::default().keys() {
            assert!(all[1].text(key) == all[0].text(key) || all[1].own(key).is_some(), "{key}");
        }
    }
}

#[test]
fn the_check_lists_missing_keys_and_letters_that_no_font_has() {
    let kit = fs::read(root().join("data/languages/en/kit.ftl")).unwrap();
    let (folder, ..) = read(&[
        ("en/game.ftl", b"bye = Bye\n"),
        ("de/kit.ftl", &kit),
        ("de/a.ftl", "odd = \u{10fffd}\nchat-left = { $wer } ging".as_bytes()),
    ]);
    let words = BTreeSet::from(["Open the door", "lost-key", "bye"].map(str::to_owned));
    let findings = check_languages(folder.path(), &words);
    let ends = [
        ":\n    lost-key =",
        ":\n    bye = Bye\n    lost-key = lost-key\n    open-the-door = Open the door",
        ": chat-left",
        ": \u{10fffd}",
    ];
    assert!(findings.len() == 4 && findings.iter().zip(ends).all(|(it, end)| it.ends_with(end)), "{findings:?}");
}

#[test]
fn the_kits_korean_is_whole_and_its_english_is_the_one_that_is_built_in() {
    let read = |file: &str| fs::read_to_string(root().join(file)).unwrap().replace("\r\n", "\n");
    assert_eq!(read("data/languages/en/kit.ftl"), read("game/src/language/kit.ftl"));
    let assets = Play::new("explorer", 60.0).assets();
    let files = ["data/scenes", "data/prefabs"].iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let files = files.map(|it| it.unwrap().path()).filter(|file| file.extension().is_some_and(|it| it == "rgs"));
    let words =
        files.flat_map(|file| surefoot::tools::words_in(&assets.scene(&file).unwrap().graph, &assets)).collect();
    assert_eq!(check_languages(Path::new("data/languages"), &words), Vec::<String>::new());
}

#[test]
fn play_follows_the_chosen_language_and_its_region_does_not_matter() {
    let mut play = Play::level("range");
    speak(&mut play, "ko-KR");
    assert!(!play.texts("Objective")[0].is_ascii() && !play.texts("Slot1")[0].is_ascii());
    play.conductor().restart();
    assert!(play.after(1.0).is("grounded") && !play.texts("Objective")[0].is_ascii());
    speak(&mut play, "fr");
    assert_eq!(play.texts("Objective"), ["Hit every target"]);
}
