use std::num::NonZeroU16;

use serde_json::{Value, json};
use wallkick::internal::BUILT_IN_MODES;
use wallkick::internal::store::{Origin, TableKey};

use crate::files::assert_mentions;
use crate::files::games::{claiming, marathon, played, replay_file, save};
use crate::files::home::Home;

const SPRINT: &str = include_str!("../fixtures/v1/replays/sprint.ron");

#[test]
fn scores_prints_tables_or_summaries() {
    let home = Home::new();
    assert_mentions(home.run(&["scores"]).1, &["No scores yet"]);
    assert!(home.json(&["scores", "sprint", "--json"]).is_empty() && home.names("").is_empty());

    save(&home, &marathon("Ada", 1));
    let game =
        played(claiming("sprint", "won", [3630, 5, 1], "None"), "Bo", Origin::ChosenSeed, 90);
    save(&home, &game);
    assert_mentions(
        home.run(&["scores"]).1,
        &["Marathon (srs)", "Ada", "Sprint (srs)", "1:00.50", "2026-01-01 01:30  seed"],
    );
    let expected = json!({
        "mode": "sprint", "rotation": "srs", "seed": 1, "status": "won", "frames": 3630, "score": 5,
        "lines": 0, "level": 1, "pieces": 9, "grade": null, "rank": 1, "name": "Bo",
        "rules": TableKey::of(game.replay.setup().mode()).rules, "earlier_rules": false,
        "date": "2026-01-01T01:30:00Z", "origin": "ChosenSeed", "replay": &*game.name,
    });
    assert_eq!(home.json(&["scores", "SPRINT", "--json"]), [expected]);
    assert_eq!(home.json(&["scores", "--json"]).len(), 2);
}

#[test]
fn modes_lists_the_built_in_ones_and_then_the_players_and_warns_of_the_broken() {
    let home = Home::new();
    home.write("modes/mine.ron", "(based_on: \"nes\")");
    let modes = home.json(&["modes", "--json"]);
    let names: Vec<_> = modes.iter().map(|mode| mode["name"].as_str().unwrap()).collect();
    assert_eq!(names, BUILT_IN_MODES.iter().map(|mode| mode.0).chain(["mine"]).collect::<Vec<_>>());
    let mine = ["group", "rotation", "pin_rotation", "start_levels"]
        .map(|field| &modes[names.len() - 1][field]);
    assert_eq!(json!(mine), json!(["Own", "nes", true, [0, 19]]));

    let (code, out, errors) = home.write("modes/bad.ron", "(rules: (width: 3))").run(&["modes"]);
    assert_eq!((code, out.lines().count()), (0, names.len()));
    assert_mentions(errors, &["bad.ron", "`width`"]);
}

#[test]
fn a_wrong_argument_says_what_would_be_right() {
    let home = Home::new();
    home.write("modes/bad.ron", "(rules: (width: 3))").write("cut.ron", &SPRINT[..300]);
    let table = [
        ("play sprnt", 1, "marathon, sprint"),
        ("scores sprnt", 1, "marathon, sprint"),
        ("modes sprnt", 1, "marathon, sprint"),
        ("play bad", 1, "from 4 to 16"),
        ("play --rotation ars", 1, "srs, tgm"),
        ("play nes --rotation srs", 1, "always uses nes"),
        ("play --level 16", 1, "--level must be from 1 to 15"),
        ("modes BAD", 1, "\"BAD\" did not load"),
        ("play zen --opponent 1", 1, "no end to race for"),
        ("play versus --opponent 0", 2, "from 1 to"),
        ("play wide --fumen v115@9gF8DeF8DeF8DeF8NeAgH", 1, "does not fit"),
        ("play --seed x", 2, "--seed"),
        ("replay", 1, "no replays yet"),
        ("replay gone.ron", 1, "cannot read gone.ron"),
        ("export cut.ron --to cast", 1, "cut.ron: line"),
        ("export cut.ron --to png", 2, "cast, fumen, gif"),
    ];
    for (command, expected, words) in table {
        let (code, out, errors) = home.run(&command.split(' ').collect::<Vec<_>>());
        assert!(
            code == expected && out.is_empty() && errors.contains(words),
            "{command}: {errors}"
        );
    }
}

#[test]
fn doctor_names_the_directory_and_every_bad_file() {
    let home = Home::new();
    save(&home, &marathon("a", 1));
    let directory = home.store().root().unwrap().display().to_string();
    assert_mentions(
        home.run(&["doctor"]).1,
        &[&directory, "not a terminal", "Replays       1", "Problems      none"],
    );

    let files = [
        "settings.ron",
        "progress.ron",
        "modes/m.ron",
        "themes/t.ron",
        "positions/p.ron",
        "replays/r.ron",
        "scores.ron",
        "journals/j.journal",
    ];
    for file in files.iter() {
        home.write(file, "?\n");
    }
    let report = home.run(&["doctor"]).1.replace('\\', "/");
    assert_mentions(report, &[&files[..], &["Problems      8"]].concat());
}

#[test]
fn a_cast_plays_the_game_to_its_end() {
    let home = Home::new();
    let (code, cast, _) =
        home.write("game.ron", SPRINT).run(&["export", "game.ron", "--to", "cast"]);
    let mut lines = cast.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let header = lines.next().unwrap();
    assert_eq!(
        json!([code, header["version"], header["width"], header["height"]]),
        json!([0, 2, 80, 24])
    );

    let [rows, columns] = [24, 80].map(|cells| NonZeroU16::new(cells).unwrap());
    let mut terminal = vt100::Parser::new(rows, columns, 0);
    let mut time = 0.0;
    for event in lines {
        let (at, kind, text): (f64, char, String) = serde_json::from_value(event).unwrap();
        assert!(at >= time && kind == 'o');
        terminal.process(text.as_bytes());
        time = at;
    }
    // 994 frames, and two seconds to look at the end.
    assert_eq!((time, terminal.screen().hide_cursor()), (18.567, false));
    assert_mentions(terminal.screen().contents(), &["40/40", "0:16.5"]);
}

#[test]
fn an_exported_fumen_has_a_page_for_each_piece() {
    let home = Home::new();
    let game = marathon("a", 1);
    save(&home, &game);
    let fumen = home.run(&["export", &replay_file(&game), "--to", "fumen"]).1;
    assert_eq!(
        home.json(&["fumen", fumen.trim(), "--json"]).len() as u32,
        game.replay.outcome().pieces
    );
}

#[test]
fn the_completions_and_the_man_page_know_every_command() {
    let home = Home::new();
    let commands =
        ["play", "replay", "verify", "scores", "modes", "doctor", "export", "review", "sim"];
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_mentions(
            home.run(&["completions", shell]).1,
            &[&commands[..], &["rotation"]].concat(),
        );
    }
    assert_mentions(
        home.run(&["man"]).1,
        &[&commands[..], &[".TH wallkick 1", "WALLKICK_HOME"]].concat(),
    );
}

#[test]
fn the_completions_offer_the_modes_and_the_rotation_systems() {
    assert_mentions(Home::new().run(&["completions", "zsh"]).1, &["master2", "srs-plus"]);
}

#[test]
fn every_man_page_that_is_referred_to_is_written() {
    let home = Home::new();
    assert_eq!(home.run(&["man", "pages"]).0, 0);
    let mut referred = Vec::new();
    for page in home.names("pages") {
        let text = home.read(&format!("pages/{page}")).replace("\\-", "-");
        let names = text.lines().filter_map(|line| line.strip_suffix("(1)"));
        referred.extend(names.map(|name| format!("{name}.1")));
    }
    referred.push("wallkick.1".into());
    referred.sort();
    assert_eq!(home.names("pages"), referred);
    assert_mentions(home.read("pages/wallkick-bot-play.1"), &["seed", "strength"]);
}

#[test]
fn export_warns_of_a_replay_that_does_not_verify_and_review_refuses_it() {
    let home = Home::new();
    home.write("good.ron", SPRINT).write("forged.ron", SPRINT.replace("lines: 40", "lines: 41"));
    assert_eq!(home.run(&["export", "good.ron", "--to", "fumen"]).2, "");
    let (code, out, errors) = home.run(&["export", "forged.ron", "--to", "fumen"]);
    assert!(code == 0 && out.starts_with("v115@"));
    assert_mentions(errors, &["warning", "forged.ron does not verify"]);
    let (code, _, errors) = home.run(&["review", "forged.ron"]);
    assert!(code == 1 && errors.contains("forged.ron"), "{errors}");
}

#[test]
fn the_file_of_a_recording_is_checked_before_the_game() {
    let home = Home::new();
    home.write("folder/file", "");
    for path in ["missing/x.ron", "folder", "folder/file/x.ron", "missing/"] {
        // The game would last for hours.
        let (code, _, errors) =
            home.run(&["bot", "play", "zen", "--pieces", "999999", "--record", path]);
        assert!(code == 1 && errors.contains(&format!("cannot save {path}")), "{errors}");
    }
}

#[test]
fn verify_speaks_for_every_file_even_into_a_closed_pipe() {
    let home = Home::new();
    home.write("good", SPRINT).write("bad", "()");
    for (files, code) in [(["bad", "good"], 1), (["good", "bad"], 1), (["good", "good"], 0)] {
        let (_, closed) = std::io::pipe().map(|(reader, writer)| (drop(reader), writer)).unwrap();
        let output = home.command(&["verify"]).args(files).stdout(closed).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{files:?}");
    }
}

#[test]
fn a_usage_error_prints_no_escape_sequence() {
    let home = Home::new();
    let hostile = "\u{1b}]0;title\u{7}\u{9b}2J";
    let flag = format!("--{hostile}");
    for args in [
        &[hostile][..],
        &["review", "a", hostile],
        &["play", "--seed", hostile],
        &["verify", &flag],
    ] {
        // Colours are on, as on a terminal. Without them clap strips some sequences itself.
        let output = home.command(args).env("CLICOLOR_FORCE", "1").output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(
            errors.contains("?]0;title??2J") && !errors.contains(['\u{7}', '\u{9b}']),
            "{errors:?}"
        );
    }
}

#[test]
fn wide_characters_line_up_in_tables() {
    use unicode_width::UnicodeWidthStr;

    let home = Home::new();
    for (seed, name) in (1..).zip(["Ada", "テトリス", "Zoe\u{308}", &"漢".repeat(16)]) {
        save(&home, &marathon(name, seed));
        home.write(&format!("modes/{seed}{}.ron", &name[..name.len().min(12)]), "()");
    }
    for (command, word) in [("scores", "2026-"), ("modes", "Your own rules")] {
        let out = home.run(&[command]).1;
        let columns: Vec<_> =
            out.lines().filter_map(|line| Some(line.split_once(word)?.0.width())).collect();
        assert_eq!(columns, [columns[0]; 4], "{out}");
    }
}
