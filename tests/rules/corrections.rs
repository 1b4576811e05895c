//! The rules that make whole games exact, and what stays the same without them.

use wallkick::internal::{Command, rules_hash};
use wallkick::{Mode, Recorder, Setup};

use crate::rules::generate::load;
use crate::rules::play::{Play, inputs, kind, mode};

pub fn with(base: &str, rules: &str) -> Mode {
    load(&format!("(based_on: {base:?}, rules: ({rules}))")).unwrap()
}

/// Plays `keys`, which are written `FRAME+BUTTON`, from a board whose rows are split by spaces.
fn script(mode: Mode, level: u32, board: &str, queue: &str, keys: &str, frames: u32) -> Play {
    let rows: Vec<_> = board.split_whitespace().collect();
    let setup = Setup::new(mode, 1).with_level(level).unwrap().with_board(&rows).unwrap();
    let mut play = Play::of(&setup.with_queue(queue.chars().map(kind)));
    let keys: Vec<_> =
        keys.split_whitespace().map(|key| key.split_at(key.find(['+', '-']).unwrap())).collect();
    for frame in (0..frames).map(|frame| frame.to_string()) {
        let due = keys.iter().filter(|key| key.0 == frame).flat_map(|key| inputs(key.1));
        due.fold(&mut play, |play, input| play.send(input)).idle(1);
    }
    play
}

#[test]
fn a_resting_piece_gathers_no_gravity() {
    let keys = "1+soft 17-soft 40+left 41-left 42+left 43-left";
    for (mode, frame) in [(mode("master"), 86), (with("master", "gravity_at_rest: true"), 76)] {
        assert_eq!(script(mode, 60, "....XX....", "O", keys, 44).until_lock(), frame);
    }
}

#[test]
fn a_piece_that_leaves_a_ledge_waits_a_whole_row_however_long_it_rested() {
    // At level 7 a row takes 11.4 frames.
    for rest in 1..25 {
        let mut play = Play::at_level("marathon", 7, "");
        play.set("O0", "...##..... ...##..... XXXX......").idle(rest).keys("right");
        assert_eq!(play.until_change(Play::y) - rest, 11);
    }
}

#[test]
fn without_a_lock_delay_gravity_still_locks_a_resting_piece() {
    let mut play = Play::of(&Setup::new(with("sprint", "lock_delay: 0"), 1));
    assert_eq!(play.set("O0", "##........ ##........").until_lock(), 59);
}

#[test]
fn the_height_of_an_nes_clear_moves_its_beat() {
    // The entry delays are 10, 12 and 14. Two more frames of it take two off the clear delay.
    for (rows, spawn) in [(0, 35), (2, 35), (6, 39)] {
        let below = ".XXXXXXXXX ".repeat(rows);
        let mut play = Play::at_level("nes", 19, "");
        play.keys("soft").idle(2).set("I0", &format!("XXX####XXX {below}"));
        assert_eq!((play.until_lock(), play.until_spawn()), (4, spawn), "{below}");
    }
}

#[test]
fn nes_drop_points_are_steps_less_one_added_in_binary() {
    for (rows, points) in [(0, 0), (1, 1), (9, 9), (15, 15), (16, 10), (18, 12)] {
        let picture = format!("##........ ##........ {}", ".......... ".repeat(rows));
        assert_eq!(Play::at_level("nes", 0, "").set("O0", &picture).lock().score(), points);
    }
    // Rows that gravity takes during the drop are no steps of it.
    assert_eq!(script(mode("nes"), 19, "", "O", "0+soft 1-soft 34+soft", 40).score(), 0);
}

#[test]
fn an_nes_piece_that_locks_overlapping_clears_nothing() {
    let board = "XXXX...XXX ".to_owned() + &".XXXXXXXXX ".repeat(19);
    for (mode, lines) in [(mode("nes"), 0), (with("nes", "quirks: None"), 1)] {
        let play = script(mode, 0, &board, "I", "0+soft", 5);
        assert_eq!((play.status().as_str(), play.game.outcome().lines), ("lost", lines));
    }
}

#[test]
fn taps_das_has_no_direction_and_outlasts_a_release_in_play() {
    // In Death the first O locks on frame 30, and the second spawns on 49 in column 4.
    let table = [
        ("38+left", 3),
        ("39+left", 4),
        ("32+right 45-right 45+left", 3),
        ("32+left 45-left 46+left", 4),
    ];
    for (keys, column) in table {
        assert_eq!(script(mode("death"), 0, "", "OO", keys, 51).x(), column, "{keys}");
    }
    // From 500 it locks on frame 15, and the second spawns on 22.
    assert_eq!(script(mode("death"), 500, "", "OO", "1+left 12-left 16+right", 24).x(), 5);
}

#[test]
fn taps_spawn_frame_has_no_gravity_below_1g() {
    for (name, frame) in [("master", 63), ("master2", 64)] {
        assert_eq!(Play::at_level(name, 0, "O").idle(1).until_change(Play::y), frame);
    }
}

#[test]
fn every_lock_arms_taps_lock_protection() {
    for (keys, lock) in [("31+soft", 79), ("32+soft", 50)] {
        assert_eq!(script(mode("death"), 0, "", "OO", keys, 40).until_lock(), lock, "{keys}");
    }
}

#[test]
fn with_both_turns_tap_tries_anticlockwise_and_then_clockwise() {
    assert_eq!(Play::at_level("death", 0, "T").idle(1).keys("cw ccw").state(), "L");
    let mut play = Play::at_level("death", 0, "");
    play.set("J0", "XXXX.XXXXX XXX###XXXX XXX..#XXXX");
    assert_eq!(play.clone().keys("ccw").state(), "0");
    assert_eq!(play.keys("ccw cw").state(), "R");
}

#[test]
fn after_fifteen_minutes_tap_master_is_at_20g_with_short_delays() {
    let mut play = Play::at_level("master2", 0, "OO");
    play.send(Command::Gravity(false)).idle(54_000).send(Command::Gravity(true));
    assert_eq!((play.idle(1).y(), play.idle(1).y()), (18, 0));
    assert_eq!(
        [play.until_lock(), play.until_spawn(), play.until_lock()],
        [54_030, 54_039, 54_056]
    );
}

#[test]
fn a_correction_leaves_a_mode_its_score_table() {
    let uncorrected = "quirks: None, gravity_at_rest: true, overtime: None";
    for name in ["marathon", "versus", "master", "master2", "death", "nes"] {
        let path = format!("{}/tests/fixtures/v1/replays/{name}.ron", env!("CARGO_MANIFEST_DIR"));
        let old: wallkick::Replay = std::fs::read_to_string(path).unwrap().parse().unwrap();
        let old = old.setup().mode();
        let now = mode(name);
        let now = now.with_rotation(old.rotation()).unwrap_or(now);
        assert_eq!(rules_hash(old), rules_hash(&now), "{name}");
        assert_eq!(rules_hash(&with(name, uncorrected)), rules_hash(&mode(name)), "{name}");
    }
    let hash = |rules| rules_hash(&with("versus", rules));
    assert_eq!(hash("scoring: None"), hash("scoring: None, spins: None"));
    assert_ne!(hash(""), hash("spins: None"));
    assert_ne!(hash(""), hash("big_from: 0"));
}

#[test]
fn a_replay_is_written_in_the_latest_version_and_keeps_every_rule() {
    let in_a_match = "gravity_at_rest: true, versus: (wins: 7, clears: (0, 1, 2, 4), minis: (0, 1),
        spins: (2, 4, 6), back_to_back: 1, combo: 0, perfect: 10, delay: 20, most_at_once: 8)";
    let table = [
        ("wide", ""),
        ("sprint", in_a_match),
        ("sprint", "gravity_at_rest: true, spins: AllMini"),
        ("versus", "gravity_at_rest: true"),
        ("master2", "gravity_at_rest: true, quirks: None, overtime: None"),
        ("wide", r#"grading: Level([(0, "GM")])"#),
        ("sprint", &format!("{in_a_match}, scoring: None")),
        ("marathon", ""),
        ("nes", ""),
        ("wide", "initial_hold: true"),
        ("wide", r#"randomizer: Pool(rolls: 1, first: "I", history: "")"#),
        ("wide", r#"grading: Level([(0, "S9"), (900, "S10")])"#),
    ];
    for (base, rules) in table {
        let replay = Recorder::new(Setup::new(with(base, rules), 1)).replay();
        let text = replay.to_string();
        assert!(text.contains("version: 2,"), "{base}: {rules}");
        assert_eq!(text.parse(), Ok(replay), "{base}: {rules}");
    }
}
