//! A player's mode that has the name of a built-in one.

use std::fs;

use wallkick::Mode;
use wallkick::internal::store::{Catalog, Origin, TableKey};
use wallkick::internal::{BUILT_IN_MODES, parse_typed};

use crate::files::games::{played, save, topped_out};
use crate::files::home::Home;
use crate::files::{assert_mentions, complaining, quietly};

fn catalog(home: &Home) -> Catalog {
    quietly(|problems| home.store().catalog(problems))
}

/// Each score as its mode and its player.
fn scores(home: &Home, mode: &[&str]) -> Vec<String> {
    let scores = home.json(&[&["scores", "--json"], mode].concat());
    assert!(scores.iter().all(|score| score["earlier_rules"] == false), "{scores:?}");
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    scores.iter().map(|score| text(&score["mode"]) + " " + &text(&score["name"])).collect()
}

#[test]
fn every_built_in_name_can_be_taken_and_both_modes_are_found() {
    for (name, text) in BUILT_IN_MODES {
        // A copy of the built-in file differs from it in nothing.
        let home = Home::new();
        let in_full = format!("builtin:{name}");
        let catalog = catalog(home.write(&format!("modes/{name}.ron"), text));
        let [own, built_in] = [name, &*in_full].map(|name| catalog.find(name).unwrap());
        assert_eq!(built_in, &Mode::built_in(name).unwrap());
        assert_ne!(TableKey::of(own), TableKey::of(built_in));
        for (mode, expected) in [(own, *name), (built_in, &in_full)] {
            let played = mode.with_rotation("tgm3").unwrap_or(mode.clone());
            assert_eq!(catalog.name_of(&played), expected);
            assert_eq!(catalog.name_of_table(&TableKey::of(&played)), expected);
        }
    }
}

#[test]
fn the_bare_name_is_the_players_except_as_the_base_of_its_own_file() {
    let home = Home::new();
    home.write("modes/Ultra.ron", "(based_on: \"ultra\", rules: (width: 6))")
        .write("modes/a.ron", "(based_on: \"ULTRA\")")
        .write("modes/b.ron", "(based_on: \"Builtin:ultra\")");
    for (name, width) in
        [("ultra", 6), ("a", 6), ("b", 10), ("builtin:ultra", 10), ("builtin:zen", 10)]
    {
        assert_mentions(home.run(&["modes", name]).1, &[&format!(" width: {width},")]);
    }
    assert_mentions(home.run(&["modes"]).1, &["\nbuiltin:ultra ", "\nUltra "]);
    assert_eq!(home.run(&["modes", "builtin:a"]).0, 1);
}

#[test]
fn the_two_never_share_a_table_even_after_a_rebuild() {
    for rules in ["()", "(width: 6)"] {
        let home = Home::new();
        let catalog = catalog(
            home.write("modes/ultra.ron", format!("(based_on: \"ultra\", rules: {rules})")),
        );
        for (mode, player) in [("ultra", "Ada"), ("builtin:ultra", "Bo")] {
            let replay = topped_out(catalog.find(mode).unwrap(), 1);
            save(&home, &played(replay, player, Origin::Player, player.as_bytes()[0].into()));
        }
        for _ in ["as saved", "rebuilt"] {
            assert_eq!(scores(&home, &[]), ["ultra Ada", "builtin:ultra Bo"]);
            assert_eq!(scores(&home, &["ultra"]), ["ultra Ada"]);
            assert_eq!(scores(&home, &["builtin:ultra"]), ["builtin:ultra Bo"]);
            assert_mentions(
                home.run(&["scores"]).1,
                &["ultra (srs, yours)", "Ultra (srs, built-in)"],
            );
            fs::remove_file(home.path("scores.ron")).unwrap();
        }
    }
}

#[test]
fn scores_from_before_the_built_in_mode_arrived_stay_the_players() {
    let home = Home::new();
    let file = "(based_on: \"marathon\", group: Arcade, rules: (width: 6))";
    let mode = catalog(home.write("modes/mine.ron", file)).find("mine").unwrap().clone();
    save(&home, &played(topped_out(&mode, 1), "Ada", Origin::Player, 0));

    fs::rename(home.path("modes/mine.ron"), home.path("modes/death.ron")).unwrap();
    home.write("scores.ron", home.read("scores.ron").replace("\"mine\"", "\"death\""));
    assert_eq!(scores(&home, &["death"]), ["death Ada"]);
    assert_eq!(scores(&home, &["builtin:death"]), [""; 0]);
}

#[test]
fn a_broken_file_keeps_its_name_too() {
    let home = Home::new();
    home.write("modes/ultra.ron", "(rules: (width: 3))");
    let catalog = complaining(&["ultra.ron"], |problems| home.store().catalog(problems));
    assert!(catalog.find("ultra").is_err() && catalog.find("builtin:ultra").is_ok());
    assert_mentions(home.run(&["play", "ultra"]).2, &["did not load", "builtin:ultra"]);
}

#[test]
fn a_mode_is_saved_in_the_latest_version() {
    let home = Home::new();
    let file = parse_typed("(version: 1, based_on: \"ultra\", rules: (width: 8))").unwrap();
    home.store().save_mode(&"a".parse().unwrap(), &file).unwrap();
    assert_mentions(home.read("modes/a.ron"), &["version: 2,", "width: 8"]);
}
