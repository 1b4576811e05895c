//! Both kinds of keyboard: one that reports releases, and one on which each press is a tap.

use std::time::{Duration, Instant};

use wallkick::Game;

use crate::terminal::game::{HARD_DROP, PAUSED, at_its_end, column, home, only_replay};
use crate::terminal::window::{CTRL_C, LEFT, Window};

const LEFT_UP: &str = "\x1b[1;1:3D";
/// Any release shows that this terminal reports them.
const SOME_KEY_UP: &str = "\x1b[13;1:3u";
const FOCUS_LOST: &str = "\x1b[O";

/// Plays `script` from the first piece on, and returns the game as it was saved. A pause that the
/// script did not ask for swallows keys, so that try does not count, nor one that it calls off.
fn played(pauses: usize, script: impl Fn(&mut Window) -> bool) -> Game {
    let tries = (0..30).find_map(|_| {
        let home = home();
        let mut window = Window::open(&home, &["play", "still", "--seed", "1"]);
        let before = window.tick().output().matches(PAUSED).count();
        let counts = script(&mut window);
        window.tick().tick().quit();
        (counts && window.output().matches(PAUSED).count() == before + pauses)
            .then(|| at_its_end(&only_replay(&home)))
    });
    tries.expect("the game stalled on every try")
}

/// Lets at least `tenths` of a second pass in the game.
fn linger(window: &mut Window, tenths: usize) -> bool {
    for _ in 0..=tenths {
        window.tick();
    }
    true
}

#[test]
fn without_releases_a_press_is_one_step() {
    assert_eq!(column(&played(0, |window| linger(window.send(LEFT), 4))), 2);
}

#[test]
fn with_releases_a_held_key_shifts_to_the_wall_and_a_tap_does_not() {
    let held = played(0, |window| linger(window.send(SOME_KEY_UP).send(LEFT), 4));
    let tap = [SOME_KEY_UP, LEFT, LEFT_UP].concat();
    let tapped = played(0, |window| linger(window.send(&tap), 4));
    assert_eq!((column(&held), column(&tapped)), (0, 2));
}

#[test]
fn with_releases_a_held_hard_drop_drops_one_piece_and_every_tap_counts() {
    let game = played(0, |window| {
        window.send("\x1b[32u").tick().send(&"\x1b[32;1:2u".repeat(20)).send("\x1b[32;1:3u");
        window.send(&HARD_DROP.repeat(3));
        true
    });
    assert_eq!(game.outcome().pieces, 4);
}

#[test]
fn in_win32_input_mode_the_very_first_key_is_held() {
    let down = "\x1b[37;75;0;1;256;1_";
    let up = "\x1b[37;75;0;0;256;1_";
    let held = played(0, |window| {
        assert!(window.modes().changed.contains(&9001));
        linger(window.send(down), 4)
    });
    let tapped = played(0, |window| linger(window.send(&[down, up].concat()), 4));
    assert_eq!((column(&held), column(&tapped)), (0, 2));
}

#[test]
fn in_win32_input_mode_a_held_hard_drop_drops_one_piece_and_every_tap_counts() {
    let down = "\x1b[32;57;32;1;0;1_";
    let up = "\x1b[32;57;32;0;0;1_";
    let game = played(0, |window| {
        window.send(down).tick().send(&down.repeat(20)).send(up);
        window.send(&[down, up].concat().repeat(3));
        true
    });
    assert_eq!(game.outcome().pieces, 4);
}

#[test]
fn without_releases_a_held_hard_drop_drops_two_pieces() {
    let game = played(0, |window| {
        let start = Instant::now();
        window
            .send(" ")
            .play_until("", |window| window.pieces() > 0 || window.output().contains(PAUSED));
        window.tick().send(&" ".repeat(8)).tick();
        // No desktop waits longer than this before it repeats.
        start.elapsed() < Duration::from_secs(1)
    });
    assert_eq!(game.outcome().pieces, 2);
}

#[test]
fn losing_focus_pauses_and_lets_go_of_a_key_whose_release_never_comes() {
    let game = played(1, |window| {
        window.send(&[SOME_KEY_UP, LEFT, FOCUS_LOST].concat()).expect(PAUSED);
        linger(window, 4)
    });
    assert!(column(&game) >= 2, "the piece went on to column {}", column(&game));
}

#[test]
fn ctrl_c_quits_however_the_terminal_spells_it() {
    let layouts = ["\x1b[1089;5u", "\x1b[968::99;5u", "\x1b[1489::99;5u", "\x1b[67;46;3;1;8;1_"];
    let after_junk = ["\x1b[?u\x03", "\x1b[200~no end\x03", "\x1b[200~no end\x1b[99;5u"];
    for chord in [CTRL_C, "\x1b[99;5u"].into_iter().chain(layouts).chain(after_junk) {
        let home = home();
        assert_eq!(Window::open(&home, &[]).expect_the_interface().send(chord).exit(), Some(0));
    }
}

#[test]
fn half_an_escape_sequence_does_not_stop_the_clock() {
    let home = home();
    let mut window = Window::in_mid_game(&home);
    window.send("\x1b[").tick().tick();
}

#[test]
fn the_key_to_the_right_wall_works_on_every_layout() {
    let french_shifted = "59:46:44;2u";
    let french = "58::46u";
    let russian = "1102::46u";
    let russian_record = "190;52;1102;1;0;1_";
    for key in [french_shifted, french, russian, russian_record] {
        let game = played(0, |window| linger(window.send(&format!("\x1b[{key}")), 0));
        assert_eq!(column(&game), 7, "{key}");
    }
}

#[test]
fn a_question_mark_opens_the_help_on_every_layout() {
    let french = "44:63:109";
    let german = "223:63:45";
    let russian = "55:63";
    for key in [french, german, russian] {
        let home = home();
        Window::in_mid_game(&home).send(&format!("\x1b[{key};2u")).expect("change the keys");
    }
}
