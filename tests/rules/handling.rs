//! Held keys in the guideline modes. The frames that a test lists count from its first key.

use wallkick::internal::{Command, Handling, Tenths};
use wallkick::{Direction, Input};

use crate::rules::play::Play;

fn handling(das: u32, arr: u32, das_cut: u32, soft_drop: u8) -> Command {
    let [das, arr, das_cut] = [das, arr, das_cut].map(Tenths::frames);
    Command::Handling(Handling { das, arr, das_cut, soft_drop, cancel_das: false })
}

/// An O in columns 4 and 5, and a T after it.
fn with(handling: Command) -> Play {
    let mut play = Play::at_level("sprint", 1, "OTT");
    play.send(handling).idle(30);
    play
}

#[test]
fn a_held_direction_repeats_after_das_at_arr() {
    let mut default = Play::at_level("sprint", 1, "O");
    assert_eq!(default.idle(1).changes("+left", 30, Play::x), [0, 10, 12, 14]);
    for (das, arr, frames) in [(1, 1, &[0, 1, 2, 3][..]), (6, 5, &[0, 6, 11, 16]), (7, 0, &[0, 7])]
    {
        let mut play = with(handling(das, arr, 0, 20));
        assert_eq!(play.changes("+right", 30, Play::x), frames, "DAS {das}, ARR {arr}");
        assert_eq!(play.x(), 8);
    }
}

#[test]
fn letting_go_empties_the_charge() {
    let mut play = with(handling(10, 2, 0, 20));
    play.keys("+left").idle(8).keys("-left");
    assert_eq!(play.changes("+left", 11, Play::x), [0, 10]);
}

#[test]
fn every_tap_of_a_frame_counts_in_order() {
    assert_eq!(with(handling(10, 2, 0, 20)).keys(&("left ".repeat(6) + "right")).x(), 1);
}

#[test]
fn the_charge_carries_over_to_the_next_piece() {
    let mut play = with(handling(10, 0, 0, 20));
    assert_eq!(play.keys("+left").idle(10).keys("hard").x(), 0);
    assert_eq!(play.keys("hold").x(), 0);
}

#[test]
fn a_direction_held_through_the_countdown_repeats_at_once() {
    for (mode, frames) in
        [("sprint", [0, 2]), ("master", [1, 2]), ("nes", [0, 6]), ("pivot", [0, 3])]
    {
        let mut play = Play::on_board(mode, "", "O");
        let spawn_column = play.clone().idle(1).x();
        play.send(Input::Charge(Direction::Left));
        for frame in 0..=frames[1] {
            let shifts = frames.iter().filter(|&&shift| shift <= frame).count() as i8;
            assert_eq!(play.idle(1).x(), spawn_column - shifts, "{mode}, frame {frame}");
        }
    }
}

#[test]
fn turning_never_cancels_a_held_move() {
    let mut play = with(handling(10, 2, 0, 20));
    play.keys("+left").idle(4).keys("cw").idle(4);
    assert_eq!(play.changes("ccw", 6, Play::x), [0, 2, 4]);
}

#[test]
fn the_newer_direction_wins_and_the_older_keeps_its_charge() {
    let mut play = with(handling(10, 0, 0, 20));
    play.keys("+left").idle(10);
    assert_eq!(play.keys("+right").idle(5).x(), 1);
    assert_eq!(play.clone().idle(5).x(), 8);
    assert_eq!(play.keys("-right").x(), 0);
}

#[test]
fn the_das_cut_pauses_the_repeat_after_a_spawn_or_a_turn() {
    for key in ["hard", "hold", "cw"] {
        let mut play = with(handling(2, 1, 4, 20));
        play.keys("+left").idle(1).keys(key);
        assert_eq!(play.changes("", 5, Play::x), [3, 4], "{key}");
    }
    let mut play = with(handling(2, 1, 4, 20));
    assert_eq!(play.keys("cw left").x(), 3, "a tap is not cut");
}

#[test]
fn an_instant_repeat_comes_between_a_turn_and_a_drop_of_one_frame() {
    let mut play = with(handling(5, 0, 0, 20));
    play.keys("hard +left").idle(5).keys("cw hard");
    assert_eq!(play.last_lock().piece.cells()[0].x, 0);
}

#[test]
fn the_soft_drop_factor_multiplies_gravity() {
    for (factor, rows) in [(1, 0), (5, 1), (20, 4), (40, 8), (60, 12)] {
        let mut play = Play::at_level("sprint", 1, "O");
        play.send(handling(10, 2, 0, factor)).keys("+soft").idle(11);
        assert_eq!(19 - play.y(), rows, "{factor}");
    }
}

#[test]
fn an_instant_soft_drop_lands_within_the_frame_and_does_not_lock() {
    let mut play = with(handling(10, 2, 0, 0));
    assert_eq!((play.keys("soft").y(), play.score(), play.pieces()), (0, 19, 0));
    play.set("O0", "##........ ##........ XX..XXXXXX XX..XXXXXX").keys("+soft right right right");
    assert_eq!((play.x(), play.y()), (2, 0));
}

#[test]
fn the_other_machines_ignore_the_players_handling() {
    for mode in ["master", "master2", "death", "nes", "wide", "wipe", "pivot"] {
        let mut plain = Play::new(mode);
        let mut tuned = Play::new(mode);
        tuned.send(handling(1, 0, 9, 0));
        for keys in ["+left cw", "-left +right", "-right +soft"] {
            plain.keys(keys).idle(20);
            tuned.keys(keys).idle(20);
            assert_eq!(
                (tuned.game.piece(), &tuned.events),
                (plain.game.piece(), &plain.events),
                "{mode}"
            );
        }
    }
}

#[test]
fn with_cancel_das_the_older_direction_charges_again() {
    for (cancel_das, frames) in [(false, [0, 2]), (true, [10, 12])] {
        let mut play = with(Command::Handling(Handling { cancel_das, ..Handling::default() }));
        play.keys("+right").idle(10).keys("+left");
        assert_eq!(play.changes("-left", 20, Play::x)[..2], frames);
    }
}
