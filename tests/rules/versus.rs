//! A match: attack, cancelling, rising garbage and rounds.

use wallkick::internal::Round;
use wallkick::{Setup, Status};

use crate::rules::guideline_scoring::drill;
use crate::rules::play::{holes, inputs, mode};

struct Match(Round);

impl Match {
    fn new() -> Self {
        Self(Round::first(&setup()))
    }

    /// One frame for each clear.
    fn clears(&mut self, player: usize, clears: &str) -> &mut Self {
        for name in clears.split(' ') {
            let mut inputs = [vec![], vec![]];
            inputs[player] = drill(name);
            self.0.step(&inputs, |_, _| {});
        }
        self
    }

    fn idle(&mut self, frames: u32) -> &mut Self {
        for _ in 0..frames {
            self.0.step(&[[], []], |_, _| {});
        }
        self
    }

    /// Locks a piece in an empty well, and returns the hole of each row that rises, the first first.
    fn rise(&mut self, player: usize) -> Vec<i8> {
        let board = self.clears(player, "nothing").0.games()[player].board();
        let rows = (0..board.stack_height() - 2).rev().map(|y| holes(board, y));
        rows.inspect(|holes| assert_eq!(holes.len(), 1)).flatten().collect()
    }

    /// Every row that is waiting for `player`.
    fn received(&mut self, player: usize) -> usize {
        self.idle(20);
        (0..10).map(|_| self.rise(player).len()).sum()
    }

    /// Drops pieces straight down for the players marked, until the round ends.
    fn bury(&mut self, buried: [bool; 2]) -> &mut Self {
        let keys = buried.map(|is_buried| inputs(if is_buried { "hard" } else { "" }));
        for _ in 0..40 {
            self.0.step(&keys, |_, _| {});
        }
        self
    }
}

fn setup() -> Setup {
    Setup::new(mode("versus"), 1)
}

#[test]
fn the_attack_table() {
    let table = [
        ("single", 0),
        ("double", 1),
        ("triple", 2),
        ("tetris", 4),
        ("mini0", 0),
        ("mini1", 0),
        ("mini2", 1),
        ("spin0", 0),
        ("spin1", 2),
        ("spin2", 4),
        ("spin3", 6),
        ("perfect1", 10),
        ("perfect4", 10),
        ("tetris nothing tetris", 4 + 5),
        ("mini1 nothing spin2", 5),
        ("mini1 nothing mini1", 1),
        ("tetris single nothing tetris", 4 + 4),
        ("mini1 single single mini1 perfect4", 1 + 1 + 10),
    ];
    for (clears, rows) in table {
        assert_eq!(Match::new().clears(0, clears).received(1), rows, "{clears}");
        assert_eq!(Match::new().clears(1, clears).received(0), rows, "{clears}");
    }
}

#[test]
fn combos_add_to_the_attack() {
    let extras = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5];
    for clears in 1..=extras.len() {
        let received = Match::new().clears(0, &vec!["single"; clears].join(" ")).received(1);
        assert_eq!(received, extras[..clears].iter().sum::<usize>(), "{clears} singles");
    }
}

#[test]
fn garbage_rises_once_20_frames_old_on_a_lock_that_clears_nothing() {
    for (age, rows) in [(19, 0), (20, 4)] {
        assert_eq!(Match::new().clears(0, "tetris").idle(age - 1).rise(1).len(), rows);
    }
    let mut round = Match::new();
    round.clears(0, "tetris").idle(30).clears(1, "single");
    assert_eq!((round.0.games()[1].board().stack_height(), round.rise(1).len()), (3, 4));
}

#[test]
fn at_most_8_rows_rise_at_once_with_one_hole_for_each_attack() {
    let mut round = Match::new();
    round.clears(0, "spin3 nothing tetris").idle(20);
    let first = round.rise(1);
    let second = round.rise(1);
    let older = first[0];
    let newer = second[0];
    assert_ne!(older, newer, "this seed gives the attacks different holes");
    assert_eq!((first, second), ([vec![older; 6], vec![newer; 2]].concat(), vec![newer; 3]));
}

#[test]
fn an_attack_cancels_the_oldest_rows_first_and_sends_the_rest() {
    let attacked = || {
        let mut round = Match::new();
        round.clears(0, "triple nothing tetris").idle(20);
        round
    };
    let uncancelled = attacked().rise(1);
    assert_ne!(uncancelled[0], uncancelled[5]);
    assert_eq!(attacked().clears(1, "double").rise(1), uncancelled[1..]);
    assert_eq!(attacked().clears(1, "tetris").rise(1), uncancelled[4..]);
    assert_eq!(attacked().clears(1, "tetris").received(0), 0);
    let mut round = attacked();
    assert_eq!((round.clears(1, "perfect1").received(1), round.received(0)), (0, 4));
}

#[test]
fn both_players_get_the_same_pieces_and_each_round_new_ones() {
    let pieces = |round: &Round, player: usize| round.games()[player].next().collect::<Vec<_>>();
    let first = Match::new().0;
    let second = Match::new().bury([true, false]).0.next(&setup()).unwrap();
    assert_eq!((pieces(&first, 0), pieces(&second, 0)), (pieces(&first, 1), pieces(&second, 1)));
    assert_ne!(pieces(&first, 0), pieces(&second, 0));
}

#[test]
fn a_match_is_the_best_of_three_and_a_draw_counts_for_nobody() {
    // Who wins each round, with D for a draw.
    for (winners, status) in
        [("00", Status::Won), ("11", Status::Lost), ("10D0", Status::Won), ("DD011", Status::Lost)]
    {
        let mut next = Some(Round::first(&setup()));
        let mut statuses = Vec::new();
        for winner in winners.chars() {
            let mut round = Match(next.unwrap());
            statuses.push(round.bury([winner != '0', winner != '1']).0.outcome().status);
            next = round.0.next(&setup());
        }
        assert_eq!((statuses.pop(), next), (Some(status), None), "{winners}");
        assert!(statuses.iter().all(|&status| status == Status::Playing));
    }
}

#[test]
fn a_match_can_be_played_to_99_wins_and_replayed() {
    let setup = wallkick::internal::with_wins(setup(), 99).unwrap();
    let mut recorder = wallkick::Recorder::new(setup);
    for _ in 0..2000 {
        recorder.step(&inputs("hard"), |_| {});
    }
    let text = recorder.replay().to_string();
    let replay: wallkick::Replay = text.parse().unwrap();
    assert_eq!((replay.outcome().status, text.matches("checkpoints").count()), (Status::Lost, 99));
    assert_eq!(replay.verify(), Ok(()));
}
