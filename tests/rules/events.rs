//! What a step reports besides spawns and locks.

use wallkick::Direction::{Left, Right};
use wallkick::Event::{self, *};
use wallkick::internal::Round;
use wallkick::{Button, Setup};

use crate::rules::guideline_scoring::drill;
use crate::rules::play::{Play, mode};

fn movements(play: &Play) -> Vec<Event> {
    let events = play.events.iter().map(|event| event.1);
    events.filter(|event| matches!(event, Shift(_) | SoftDrop(_) | HardDrop(_) | Land)).collect()
}

#[test]
fn every_machine_reports_shifts_drops_and_landings() {
    let table: [(&str, &str, &[Event]); 7] = [
        ("sprint", "left right hard", &[Shift(Left), Shift(Right), HardDrop(19), Land]),
        ("sprint", "left left left left left", &[Shift(Left); 4]),
        ("master", "right", &[Shift(Right)]),
        ("master", "soft", &[SoftDrop(1)]),
        ("master2", "hard", &[HardDrop(18), Land]),
        ("nes", "left", &[Shift(Left)]),
        ("wide", "soft", &[SoftDrop(1)]),
    ];
    for (name, keys, expected) in table {
        let mut play = Play::of(&Setup::new(mode(name), 1).with_queue([wallkick::PieceKind::O]));
        assert_eq!(movements(play.idle(1).keys(keys)), expected, "{name}: {keys}");
    }
}

#[test]
fn a_piece_lands_again_only_after_it_has_fallen() {
    let mut play = Play::on_board("death", "....XX....", "O");
    play.idle(3).keys("left").idle(3).keys("left").idle(3);
    assert_eq!(movements(&play), [Land, Shift(Left), Shift(Left), Land]);
}

#[test]
fn presses_are_reported_in_order_among_their_results() {
    let mut play = Play::at_level("sprint", 1, "OO");
    let events = play.keys("hard left").events.iter().map(|event| event.1);
    let events: Vec<_> = events.filter(|event| matches!(event, Press(_) | Lock(_))).collect();
    assert!(matches!(events[..], [Press(Button::Hard), Lock(_), Press(Button::Left)]));
}

#[test]
fn garbage_is_reported_as_it_is_sent_queued_and_cancelled() {
    let mut round = Round::first(&Setup::new(mode("versus"), 1));
    let mut seen = Vec::new();
    for inputs in [[drill("double"), vec![]], [vec![], drill("tetris")]] {
        round.step(&inputs, |player, event| {
            if matches!(event, GarbageQueued(_) | GarbageCancelled(_) | GarbageSent(_)) {
                seen.push((player, event));
            }
        });
    }
    let first = [(0, GarbageSent(1)), (1, GarbageQueued(1))];
    let second = [(1, GarbageCancelled(1)), (1, GarbageSent(3)), (0, GarbageQueued(3))];
    assert_eq!(seen, [&first[..], &second].concat());
}
