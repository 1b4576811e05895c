//! A game of each built-in mode, in formats 1 and 2. The files are never recorded again: a change
//! that breaks one would break the players' replays too.
//!
//! The bot played those of format 1. `practice` ends with each kind of command and a charged DAS,
//! and `master2` has its releases marked as a terminal without releases would.

use serde_json::json;
use wallkick::internal::BUILT_IN_MODES;

use crate::replays::command::Folder;

/// Mode, system, status, then frames, score, lines, level and pieces, and the grade.
type Summary = (&'static str, &'static str, &'static str, [u32; 5], Option<&'static str>);

const VERSION_1: [Summary; 15] = [
    ("marathon", "srs", "quit", [1124, 86779, 44, 5, 120], None),
    ("sprint", "srs", "won", [994, 8898, 40, 1, 110], None),
    ("ultra", "srs", "won", [7200, 7812, 35, 1, 90], None),
    ("dig", "tgm", "won", [254, 4824, 27, 1, 29], None),
    ("endless", "srs-plus", "quit", [688, 314500, 29, 20, 80], None),
    ("zen", "nes", "quit", [582, 15642, 21, 1, 60], None),
    ("versus", "srs", "won", [4640, 28505, 47, 1, 116], None),
    ("practice", "srs", "playing", [427, 11457, 14, 1, 33], None),
    ("master", "tgm", "won", [35878, 228894, 295, 999, 819], Some("GM")),
    ("master2", "tgm", "quit", [6191, 0, 55, 202, 150], Some("5")),
    ("death", "tgm3", "quit", [3617, 0, 53, 199, 150], None),
    ("nes", "nes", "quit", [3975, 85717, 30, 9, 80], None),
    ("wide", "wide", "quit", [3566, 18, 18, 4, 70], None),
    ("wipe", "srs", "quit", [964, 440, 44, 2, 120], None),
    ("pivot", "pivot", "quit", [4442, 2600, 26, 3, 70], None),
];

/// The bot played the modes that format 1 lacks. The rest are random keys under corrected rules,
/// and `sprint` has tenths in its inputs and its handling.
const VERSION_2: &[Summary] = &[
    ("death", "tgm", "lost", [530, 0, 0, 14, 14], None),
    ("marathon", "srs", "playing", [2500, 234, 0, 7, 17], None),
    ("master", "tgm", "lost", [1175, 0, 0, 97, 17], Some("9")),
    ("master2", "tgm", "lost", [500, 0, 0, 171, 11], Some("9")),
    ("master3", "tgm3", "won", [18031, 0, 268, 999, 889], Some("GM")),
    ("nes", "nes", "lost", [868, 7, 0, 9, 12], None),
    ("shirase", "tgm3", "won", [13688, 0, 344, 1300, 1044], Some("S13")),
    ("tgm-plus", "tgm", "won", [30303, 0, 332, 999, 785], None),
    ("blitz", "srs-plus", "quit", [3600, 14591, 18, 4, 60], None),
    ("sprint-20", "srs", "quit", [3600, 6101, 18, 1, 60], None),
    ("sprint-100", "srs", "quit", [3600, 6101, 18, 1, 60], None),
    ("dig-10", "srs", "won", [2100, 4557, 22, 1, 35], None),
    ("dig-100", "srs", "quit", [3600, 7180, 38, 1, 60], None),
    ("league", "srs-plus", "quit", [3600, 26925, 57, 1, 90], None),
    ("survival", "srs", "quit", [3600, 7075, 26, 1, 60], None),
    ("combo", "srs", "quit", [2400, 96528, 60, 1, 60], None),
    ("nes-tournament", "nes", "quit", [1174, 47454, 9, 29, 40], None),
    ("nes-transition", "nes", "quit", [1965, 549700, 131, 19, 40], None),
    ("nes-taps", "nes", "quit", [3269, 480000, 160, 9, 40], None),
    ("nes-drought", "nes", "quit", [1957, 8523, 6, 18, 40], None),
    ("sprint", "srs", "playing", [900, 331, 0, 1, 13], None),
];

fn path(version: u32, mode: &str) -> String {
    format!("{}/tests/fixtures/v{version}/replays/{mode}.ron", env!("CARGO_MANIFEST_DIR"))
}

fn fixtures() -> impl Iterator<Item = (String, Summary)> {
    let versions = [(1, &VERSION_1[..]), (2, VERSION_2)].into_iter();
    versions.flat_map(|(version, all)| {
        all.iter().map(move |summary| (path(version, summary.0), *summary))
    })
}

pub fn texts() -> impl Iterator<Item = String> {
    fixtures().map(|(path, _)| std::fs::read_to_string(path).unwrap())
}

#[test]
fn every_fixture_verifies_with_its_summary() {
    for (path, (mode, rotation, status, [frames, score, lines, level, pieces], grade)) in fixtures()
    {
        let run = Folder::new().run(&["verify", "--json", &path], "");
        let mut summary = json!({
            "mode": mode, "rotation": rotation, "seed": 2026, "status": status, "frames": frames,
            "score": score, "lines": lines, "level": level, "pieces": pieces, "grade": grade,
        });
        if mode == "combo" {
            summary["best_combo"] = 59.into();
        }
        let mut printed = run.json_lines();
        let rounds = printed[0].as_object_mut().unwrap().remove("rounds");
        assert_eq!(rounds.is_some(), matches!(mode, "versus" | "league"), "{path}");
        assert_eq!((run.code, printed), (0, vec![summary]), "{}", run.errors);
    }
}

#[test]
fn every_built_in_mode_has_a_fixture() {
    for (mode, _) in BUILT_IN_MODES {
        assert!(fixtures().any(|(_, summary)| summary.0 == *mode), "{mode}");
    }
}

#[test]
fn the_corrected_games_play_otherwise_without_their_correction() {
    let table = [
        ("marathon", "gravity_at_rest: false, "),
        ("master", "gravity_at_rest: false, "),
        ("master2", "quirks: Tap, "),
        ("death", "quirks: Tap, "),
        ("nes", "quirks: Nes, "),
    ];
    for (mode, rule) in table {
        let text = std::fs::read_to_string(path(2, mode)).unwrap().replace(rule, "");
        assert!(text.parse::<wallkick::Replay>().unwrap().verify().is_err(), "{mode}");
    }
}
