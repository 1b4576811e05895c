//! The player's own modes as files. What each rule does, and may be, is tested with the rules.

use wallkick::internal::store::{Catalog, TableKey};
use wallkick::internal::{BUILT_IN_MODES, ModeFile, parse_typed};
use wallkick::{Button, Input, Mode, Recorder, Setup};

use crate::files::home::Home;
use crate::files::{assert_mentions, complaining, quietly, reported};

const FAST: &str = "(based_on: \"sprint\", rules: (gravity: RowsPerFrame(20)))";

fn own_names(catalog: &Catalog) -> Vec<&str> {
    catalog.modes()[BUILT_IN_MODES.len()..].iter().map(Mode::name).collect()
}

/// All of a replay but its mode's name, title and group.
fn play(mode: &Mode) -> String {
    use Button::*;
    let mut recorder = Recorder::new(Setup::new(mode.clone(), 5));
    for button in [Left, Cw, Hard, Right, Right, Hold, Soft, Ccw, Half, Hard, Left].repeat(8) {
        recorder.step(&[Input::Press(button)], |_| {});
        for _ in 0..20 {
            recorder.step(&[], |_| {});
        }
        recorder.step(&[Input::Release(button)], |_| {});
    }
    let text = recorder.replay().to_string();
    let cut = |text: &str, from, to| {
        let (before, rest) = text.split_once(from).unwrap();
        [before, rest.split_once(to).unwrap().1].concat()
    };
    cut(&cut(&cut(&text, "mode:", "seed:"), "title:", "description:"), "group:", "ranking:")
}

#[test]
fn modes_may_build_on_each_other_in_any_order_and_letter_case() {
    let home = Home::new();
    home.write("modes/a.ron", "\u{feff}(Based_On: \"SCHNELL Ä\",\r\n RULES: (Width: 6))\r\n")
        .write("modes/Schnell ä.RON", FAST)
        .write(
            "modes/b.ron",
            "(based_on: \"sprint\", rules: (gravity: RowsPerFrame(20), width: 6))",
        )
        .write("modes/.#a.ron", "an editor's")
        .write("modes/a.ron~", "a backup");
    let catalog = quietly(|problems| home.store().catalog(problems));
    assert_eq!(own_names(&catalog), ["a", "b", "Schnell ä"]);
    let [a, b] = ["A", "b"].map(|name| TableKey::of(catalog.find(name).unwrap()).rules);
    assert_eq!(a, b);
}

#[test]
fn a_mistake_names_the_file_the_field_and_what_is_valid_and_the_others_still_load() {
    let deep = format!("(rules: (board: {}", "[".repeat(100_000));
    let table: [(&str, &str, &[&str]); 11] = [
        ("typo", "(rules: (\ngravty: RowsPerFrame(20)))", &["line 2", "`gravty`", "`gravity`"]),
        ("narrow", "(rules: (\nwidth: 3))", &["line 2", "`width`", "from 4 to 16"]),
        (
            "off",
            "(rules: (\nwidth: 4, spawn: (x: -1, y: 0)))",
            &["line 2", "`width`", "from 6 to 16"],
        ),
        (
            "zero",
            "(rules: (\ngravity: FramesPerRow(0)))",
            &["line 2", "`gravity`", "from 1 to 3600"],
        ),
        ("self", "(\nbased_on: \"Self\")", &["line 2", "`based_on`", "itself"]),
        (
            "orphan",
            "(\nbased_on: \"sprnt\")",
            &["line 2", "`based_on`", "sprnt", "marathon, sprint"],
        ),
        ("newer", "(version: 3, physics: Sand)", &["upgrade"]),
        ("empty", "", &["empty"]),
        ("deep", &deep, &["line 1"]),
        ("large", &" ".repeat(300_000), &["256 KiB"]),
        ("title", "(title: \"\\u{1b}[2J\")", &["U+001B"]),
    ];
    for (name, text, words) in table {
        let home = Home::new();
        let file = format!("{name}.ron");
        home.write(&format!("modes/{file}"), text).write("modes/fast.ron", FAST);
        let words = [&[&*file], words].concat();
        let catalog = complaining(&words, |problems| home.store().catalog(problems));
        assert_eq!(own_names(&catalog), ["fast"]);
        assert_eq!(catalog.find("sprint").ok(), Mode::built_in("sprint").ok().as_ref());
    }
}

#[test]
fn each_mode_of_a_circle_and_each_that_hangs_on_it_is_reported() {
    let home = Home::new();
    for (name, base) in [("a", "b"), ("b", "a"), ("c", "a")] {
        home.write(&format!("modes/{name}.ron"), format!("(based_on: {base:?})"));
    }
    let (_, problems) = reported(|problems| home.store().catalog(problems));
    let expected = [["a.ron", "itself"], ["b.ron", "itself"], ["c.ron", "did not load"]];
    assert_eq!(problems.len(), expected.len());
    for (problem, words) in problems.iter().zip(expected) {
        assert_mentions(problem, &words);
    }
}

#[cfg(unix)]
#[test]
fn a_file_whose_name_cannot_be_used_is_reported() {
    let home = Home::new();
    home.write("modes/sprint: 20G.ron", FAST);
    complaining(&["sprint: 20G.ron", "name"], |problems| home.store().catalog(problems));
}

#[test]
fn only_five_hundred_files_are_read_however_they_are_chained() {
    let home = Home::new();
    for number in 0..=500 {
        let base = if number == 499 { "zen".into() } else { format!("m{:03}", number + 1) };
        home.write(&format!("modes/m{number:03}.ron"), format!("(based_on: {base:?})"));
    }
    let catalog =
        complaining(&["m500.ron", "first 500"], |problems| home.store().catalog(problems));
    assert_eq!(own_names(&catalog).len(), 500);
}

#[test]
fn a_printed_mode_loads_and_plays_the_same() {
    let home = Home::new();
    let rolling = r#"name: "rolling", based_on: "srs", pieces: {O: (colour: Red, shapes: [".XX/.XX", "XX/XX"])}"#;
    home.write("modes/own.ron", format!("(title: \"{}\", rotation: ({rolling}))", "x".repeat(200)));
    let names = || BUILT_IN_MODES.iter().map(|mode| mode.0).chain(["own"]);
    for name in names() {
        home.write(&format!("modes/my-{name}.ron"), home.run(&["modes", name]).1);
    }
    let catalog = quietly(|problems| home.store().catalog(problems));
    for name in names() {
        let [mode, copy] = [name, &format!("my-{name}")].map(|name| catalog.find(name).unwrap());
        assert_eq!(play(copy), play(mode), "{name}");
    }
}

#[test]
fn a_saved_mode_loads_and_never_replaces_a_file() {
    let home = Home::new();
    let name = "fast".parse().unwrap();
    let file: ModeFile = parse_typed(FAST).unwrap();
    home.store().save_mode(&name, &file).unwrap();
    assert_mentions(home.store().save_mode(&name, &ModeFile::default()).unwrap_err(), &["exists"]);
    assert_eq!(parse_typed(&home.read("modes/fast.ron")), Ok(file));
    assert_eq!(home.names("modes"), ["fast.ron"]);
}
