//! A game of each built-in mode, recorded in format 1. The files are never recorded again: a change
//! that breaks one would break the players' replays too.
//!
//! The bot played them. `practice` ends with each kind of command and a charged DAS, and `master2`
//! has its releases marked as a terminal without releases would.

use serde_json::json;
use wallkick::internal::BUILT_IN_MODES;

use crate::command::Folder;

/// Mode, system, status, then frames, score, lines, level and pieces, and the grade.
type Summary = (&'static str, &'static str, &'static str, [u32; 5], Option<&'static str>);

const SUMMARIES: [Summary; 15] = [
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

fn path(mode: &str) -> String {
    format!("{}/tests/fixtures/v1/replays/{mode}.ron", env!("CARGO_MANIFEST_DIR"))
}

pub fn texts() -> impl Iterator<Item = String> {
    SUMMARIES.iter().map(|summary| std::fs::read_to_string(path(summary.0)).unwrap())
}

#[test]
fn every_fixture_verifies_with_its_summary() {
    for (mode, rotation, status, [frames, score, lines, level, pieces], grade) in SUMMARIES {
        let run = Folder::new().run(&["verify", "--json", &path(mode)], "");
        let summary = json!({
            "mode": mode, "rotation": rotation, "seed": 2026, "status": status, "frames": frames,
            "score": score, "lines": lines, "level": level, "pieces": pieces, "grade": grade,
        });
        assert_eq!((run.code, run.json_lines()), (0, vec![summary]), "{}", run.errors);
    }
}

#[test]
fn every_built_in_mode_has_a_fixture() {
    for (mode, _) in BUILT_IN_MODES {
        assert!(SUMMARIES.iter().any(|summary| summary.0 == *mode), "{mode}");
    }
}
