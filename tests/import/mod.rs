//! `wallkick import`, on small TETR.IO replays that the tests write.

mod matches;

use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;
use wallkick::{Event, Replay};

/// Holds left into the wall and drops, then drops twice more.
pub fn game() -> Value {
    let key = |frame, kind, key| json!({"frame": frame, "type": kind, "data": {"key": key, "subframe": 0.3}});
    json!({"gamemode": "40l", "ts": "2026-01-02T03:04:05Z", "users": [{"username": "a\u{1b}[2J"}], "replay": {
        "options": {"seed": 539233634, "no_szo": true, "handling": {"das": 6.5, "arr": 0, "sdf": 41}},
        "events": [
            key(5, "keydown", "moveLeft"), key(15, "keyup", "moveLeft"), key(20, "keydown", "hardDrop"),
            key(30, "keydown", "hardDrop"), key(40, "keydown", "hardDrop"),
        ],
        "results": {"stats": {"piecesplaced": 3, "lines": 0, "clears": {}}},
    }})
}

/// What the command printed, on the stream that fits its status.
fn import(home: &TempDir, text: &str, options: &[&str]) -> Result<String, String> {
    std::fs::write(home.path().join("game.ttr"), text).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_wallkick"));
    command.env("WALLKICK_HOME", home.path()).current_dir(home.path());
    let output = command.args(["import", "game.ttr"]).args(options).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn a_game_keeps_its_pieces_moves_and_timing() {
    let home = TempDir::new().unwrap();
    import(&home, &game().to_string(), &["--record", "out.ron"]).unwrap();
    let text = std::fs::read_to_string(home.path().join("out.ron")).unwrap();
    assert!(text.contains("version: 2") && !text.contains('\u{1b}'));
    let replay: Replay = text.parse().unwrap();
    replay.verify().unwrap();
    let mut playback = replay.playback();
    let mut shifts = Vec::new();
    let mut locks = Vec::new();
    for frame in 0..=40 {
        playback.step(|event| match event {
            Event::Shift(_) => shifts.push(frame),
            Event::Lock(lock) => locks.push((frame, lock.piece.kind().letter())),
            _ => {}
        });
    }
    assert_eq!(shifts, [5, 11, 11]);
    assert_eq!(locks, [(20, 'I'), (30, 'T'), (40, 'J')]);
}

#[test]
fn a_game_is_listed_once() {
    let home = TempDir::new().unwrap();
    assert!(import(&home, &game().to_string(), &[]).unwrap().contains("Added"));
    assert!(import(&home, &game().to_string(), &[]).unwrap().contains("already"));
}

#[test]
fn a_refusal_names_its_cause() {
    let home = TempDir::new().unwrap();
    let changed = |parent, field: &str, value| {
        let mut game = game();
        game.pointer_mut(parent).unwrap()[field] = value;
        game.to_string()
    };
    for (text, cause) in [
        (changed("/replay/options", "boardwidth", json!(4)), "4x20"),
        (changed("/replay/options", "survivalmode", json!("timer")), "garbage"),
        (changed("/replay/options", "bagtype", json!("classic")), "7-bag"),
        (changed("/replay/options", "kickset", json!("ARS")), "kick set"),
        (changed("/replay/options/handling", "irs", json!("hold")), "IRS"),
        (changed("/replay/results/stats", "lines", json!(1)), "disagree on lines"),
        (changed("/replay/results/stats/clears", "quads", json!(1)), "disagree on quads"),
        (changed("", "gamemode", json!("blitz")), "disagree on score"),
        (changed("/replay/events/4", "frame", json!(999_999)), "an hour"),
        (changed("/replay", "rounds", json!([])), ".ttrm"),
        (game().to_string()[..99].into(), "cut short"),
        ("hello".into(), "not JSON"),
    ] {
        let message = import(&home, &text, &[]).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_stored_import_still_verifies() {
    let replay: Replay = include_str!("../fixtures/v2/replays/imported.ron").parse().unwrap();
    replay.verify().unwrap();
}
