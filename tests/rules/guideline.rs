//! Falling, locking, holding and losing under the guideline.

use wallkick::internal::{Command, ghost};
use wallkick::{Event, PieceKind};

use crate::rules::play::Play;

const T_ON_THE_FLOOR: &str = "....#..... ...###....";

/// Shifts to and fro, once a frame.
fn shuffle(play: &mut Play, shifts: usize) -> &mut Play {
    ["left", "right"].iter().cycle().take(shifts).fold(play, |play, key| play.keys(key))
}

#[test]
fn gravity_follows_the_guideline_formula() {
    let levels = (1..=15).map(|level| ("marathon", level));
    for (mode, level) in levels.chain((1..=20).map(|level| ("endless", level))) {
        let seconds_a_row = (0.8 - 0.007 * f64::from(level - 1)).powi(level as i32 - 1);
        let mut play = Play::at_level(mode, level, "T");
        for frames in 1.. {
            let rows = (f64::from(frames) / 60.0 / seconds_a_row + 1e-9).min(19.0) as i8;
            assert_eq!(play.idle(1).y(), 19 - rows, "{mode} {level}, after {frames} frames");
            if rows == 19 {
                break;
            }
        }
    }
}

#[test]
fn at_20g_a_piece_is_never_in_the_air() {
    let mut play = Play::at_level("endless", 19, "O");
    assert!(
        matches!(play.idle(1).events[..], [(0, Event::Spawn(o)), (0, Event::Land)] if o.cells()[3].y == 0)
    );
    // Three taps in one frame do not carry it over the gap.
    play.set("O0", "##........ ##........ XX..XXXXXX XX..XXXXXX").keys("right right right");
    assert_eq!((play.x(), play.y()), (2, 0));
}

#[test]
fn the_soft_drop_is_twenty_times_gravity_and_does_not_lock() {
    let mut play = Play::at_level("marathon", 1, "T");
    play.keys("+soft").idle(55);
    assert_eq!(play.y(), 1);
    assert_eq!((play.idle(1).y(), play.score()), (0, 19));
    assert_eq!(play.until_lock(), 56 + 29);
}

#[test]
fn the_hard_drop_locks_and_the_next_piece_takes_the_later_keys() {
    let mut play = Play::at_level("marathon", 1, "TO");
    play.keys("hard left left");
    assert_eq!((play.pieces(), play.score()), (1, 2 * 19));
    assert_eq!((play.piece().kind(), play.x()), (PieceKind::O, 2));
}

#[test]
fn a_clear_brings_no_pause() {
    assert!(Play::new("marathon").clear(4).game.piece().is_some());
}

#[test]
fn what_restarts_the_lock_delay() {
    // The piece rests from frame 0, and the key comes on frame 10.
    let against_the_wall = ".#........ ###.......";
    let table = [
        ("marathon", "T0", T_ON_THE_FLOOR, "", 29),
        ("marathon", "T0", T_ON_THE_FLOOR, "left", 39),
        ("marathon", "T0", T_ON_THE_FLOOR, "cw", 39),
        ("marathon", "T0", T_ON_THE_FLOOR, "+soft", 29),
        ("marathon", "T0", against_the_wall, "left", 29),
        ("marathon", "I0", "XXXXXXXXX. ####.XXXXX", "cw", 29),
        ("marathon/srs-plus", "T0", T_ON_THE_FLOOR, "left", 39),
        ("master/srs", "T0", T_ON_THE_FLOOR, "left", 39),
        ("marathon/tgm", "T2", T_ON_THE_FLOOR, "left", 29),
        ("marathon/tgm3", "T2", T_ON_THE_FLOOR, "cw", 29),
        ("marathon/nes", "T2", T_ON_THE_FLOOR, "left", 29),
    ];
    for (mode, piece, picture, key, locks_on) in table {
        let lock = Play::new(mode).set(piece, picture).idle(10).keys(key).until_lock();
        assert_eq!(lock, locks_on, "{mode} {picture} {key}");
    }
}

#[test]
fn the_fifteenth_reset_is_the_last() {
    let mut play = Play::new("marathon");
    assert_eq!(shuffle(play.set("T0", T_ON_THE_FLOOR), 14).clone().until_lock(), 13 + 29);
    assert_eq!(play.keys("left").pieces(), 1);
}

#[test]
fn moves_before_landing_spend_no_resets() {
    let mut play = Play::new("marathon");
    shuffle(play.set("T0", &format!("{T_ON_THE_FLOOR} ..........")), 40).until_change(Play::y);
    assert_eq!(shuffle(&mut play, 14).pieces(), 0);
}

#[test]
fn only_a_new_lowest_row_gives_the_resets_back() {
    let mut play = Play::new("marathon");
    shuffle(play.set("O0", "...##..... ...##..... XXXX......"), 14);
    play.keys("right").until_change(Play::y);
    assert_eq!(shuffle(&mut play, 14).pieces(), 0);

    // The T kicks up off the floor, turns flat in the air, and falls back to where it has been.
    let mut play = Play::new("marathon");
    shuffle(play.set("T0", T_ON_THE_FLOOR), 13).keys("cw ccw");
    assert_eq!((play.y(), play.pieces()), (1, 0));
    assert_eq!(play.until_lock(), 72, "on the frame that gravity brings it down");
}

#[test]
fn without_gravity_a_piece_neither_falls_nor_locks() {
    let mut play = Play::at_level("practice", 1, "T");
    assert_eq!(play.send(Command::Gravity(false)).idle(200).y(), 19);
    assert_eq!(shuffle(play.keys("+soft").idle(200), 40).y(), 0);
    assert_eq!(play.pieces(), 0);
    assert_eq!(play.send(Command::Gravity(true)).until_lock(), 441 + 29);
}

#[test]
fn hold_works_once_a_piece_and_returns_it_unturned() {
    let mut play = Play::at_level("marathon", 1, "TIO");
    let in_play_and_held = |play: &Play| (play.piece().kind(), play.game.hold().unwrap());
    assert_eq!(in_play_and_held(play.keys("cw left hold")), (PieceKind::I, PieceKind::T));
    assert_eq!(in_play_and_held(play.keys("hold")), (PieceKind::I, PieceKind::T));
    assert_eq!(in_play_and_held(play.keys("hard hold")), (PieceKind::T, PieceKind::O));
    assert_eq!((play.state().as_str(), play.x(), play.y()), ("0", 3, 19));
}

#[test]
fn a_piece_that_overlaps_at_spawn_loses_even_from_hold() {
    let tower = "...X...... ".repeat(21);
    assert_eq!(Play::on_board("marathon", &tower, "T").idle(1).status(), "lost");
    let mut play = Play::on_board("marathon", &tower, "OT");
    assert_eq!(play.idle(1).status(), "playing");
    assert_eq!(play.keys("hold").status(), "lost");
}

#[test]
fn locking_wholly_above_the_well_loses() {
    for (tower, status) in [(19, "playing"), (20, "lost")] {
        let picture = "##........ ##........ ".to_owned() + &"X......... ".repeat(tower);
        assert_eq!(Play::new("marathon").set("O0", &picture).keys("hard").status(), status);
    }
}

#[test]
fn each_mode_has_its_previews_hold_and_ghost() {
    let guideline = ["marathon", "endless", "sprint", "ultra", "dig", "zen", "versus", "practice"];
    let others = [
        ("master", 1, false, true),
        ("master2", 1, false, true),
        ("death", 1, false, true),
        ("nes", 1, false, false),
        ("wide", 0, false, false),
        ("wipe", 1, false, false),
        ("pivot", 1, false, false),
    ];
    for expected in guideline.map(|mode| (mode, 5, true, true)).into_iter().chain(others) {
        let mut play = Play::new(expected.0);
        let game = &play.idle(1).keys("hold").game;
        let found = (expected.0, game.next().count(), game.hold().is_some(), ghost(game).is_some());
        assert_eq!(found, expected);
    }
}
