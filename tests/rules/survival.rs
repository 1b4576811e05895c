//! Garbage that rises by the clock, and the four-wide combo.

use wallkick::internal::Command;
use wallkick::{Event, Setup};

use crate::rules::generate::load;
use crate::rules::play::{Play, holes};

fn with_garbage(rule: &str) -> Play {
    let text = format!(r#"(based_on: "survival", rules: (timed_garbage: ({rule})))"#);
    Play::of(&Setup::new(load(&text).unwrap(), 1))
}

fn rises(play: &Play) -> Vec<u32> {
    play.events
        .iter()
        .filter(|event| event.1 == Event::Garbage(1))
        .map(|event| event.0 + 1)
        .collect()
}

#[test]
fn rows_rise_on_a_timer_that_follows_the_clock() {
    let mut play = with_garbage("every: [(0, 50), (2, 30)]");
    assert_eq!(rises(play.idle(200)), [50, 100, 130, 160, 190]);
}

#[test]
fn messiness_is_the_chance_that_the_hole_moves() {
    for (messiness, moves) in [(0, 0), (100, 11)] {
        let mut play = with_garbage(&format!("every: 1, messiness: {messiness}"));
        let board = play.idle(12).game.board();
        assert_eq!((0..11).filter(|&y| holes(board, y) != holes(board, y + 1)).count(), moves);
    }
}

#[test]
fn a_row_carries_a_resting_piece_up_and_idling_loses() {
    let mut play = with_garbage("every: 10");
    assert_eq!(play.set("O0", "##........ ##........").idle(20).y(), 2);
    assert_eq!(Play::new("survival").idle(7200).status(), "lost");
}

#[test]
fn practice_has_garbage_only_while_it_is_switched_on() {
    let mut play = Play::new("practice");
    play.idle(500).send(Command::Garbage(true)).idle(500).send(Command::Garbage(false)).idle(500);
    assert_eq!(rises(&play), [740, 980]);
}

#[test]
fn only_a_mode_that_ranks_by_it_keeps_the_longest_combo() {
    for (name, best) in [("combo", Some(2)), ("ultra", None)] {
        let mut play = Play::new(name);
        [1, 1, 1, 0, 1, 1].into_iter().fold(&mut play, Play::clear);
        assert_eq!(play.game.outcome().best_combo, best);
    }
}
