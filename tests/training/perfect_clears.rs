use wallkick::internal::bot::{self, BotStyle, Fall, Field, Generator, Placement};
use wallkick::internal::practice::{Solver, Start, Supply, hint};
use wallkick::internal::{Random, Stack};
use wallkick::{Game, Mode, PieceKind, Setup};

use crate::replays::command::Folder;

const PCO: &str = "XXX.....XX/XXX....XXX/XXX...XXXX/XXX....XXX";
const PCO_WITH_I: &str = "XXXX....XX/XXXX...XXX/XXXX..XXXX/XXXX...XXX";

fn stack(rows: &str) -> Stack {
    Stack::parse(&rows.split('/').collect::<Vec<_>>()).unwrap()
}

fn pieces(letters: &str) -> Vec<PieceKind> {
    letters.chars().filter_map(PieceKind::from_letter).collect()
}

fn field(stack: &Stack) -> Field {
    Field::of_cells(10, 40, stack.rows())
}

fn tools() -> (Solver, Generator) {
    let rules = Solver::usual_rules(Stack::default()).unwrap();
    (Solver::new(&rules), Generator::new(&rules))
}

fn placements(generator: &Generator, field: &Field, kind: PieceKind) -> Vec<Placement> {
    let mut found = Vec::new();
    generator.list(field, kind.into(), Fall::Free, &mut found);
    found
}

/// Tries everything, with no pruning.
fn can_clear(generator: &Generator, field: Field, supply: Supply, height: u8) -> bool {
    height == 0
        || supply.choices().any(|(kind, rest)| {
            let mut below = placements(generator, &field, kind);
            below.retain(|it| it.cells[0].y < height as i8);
            below.iter().any(|placement| {
                let mut after = field;
                let cleared = after.place(placement.cells);
                can_clear(generator, after, rest, height - cleared)
            })
        })
}

#[test]
fn the_perfect_clear_opener_has_its_known_rates() {
    let (solver, _) = tools();
    let digits = |number: usize| [1, 7, 49, 343].map(|unit| PieceKind::ALL[number / unit % 7]);
    let differ = |queue: &[PieceKind; 4]| (1..4).all(|at| !queue[..at].contains(&queue[at]));
    let queues: Vec<_> = (0..2401).map(digits).filter(differ).collect();
    assert_eq!(queues.len(), 840);
    for (board, hold, expected) in [(PCO_WITH_I, None, 514), (PCO, Some(PieceKind::I), 711)] {
        let field = field(&stack(board));
        let is_solved = |queue: &&[PieceKind; 4]| {
            solver.solve(&field, Supply::with_hold(hold, &queue[..]), 4).unwrap().is_some()
        };
        assert_eq!(queues.iter().filter(is_solved).count(), expected);
    }
}

#[test]
fn pruning_changes_no_answer_and_every_solution_can_be_played() {
    let (solver, generator) = tools();
    let mut random = Random::new(7);
    let mut solved = 0;
    for _ in 0..1500 {
        // Three or four pieces' worth of gaps in five columns, with or without a spare piece.
        let height = 3 + random.below(2);
        let pieces = 3 + random.below(2);
        let mut rows = vec![0x3ff_u16; height];
        while rows.iter().map(|row| 10 - row.count_ones() as usize).sum::<usize>() < 4 * pieces {
            rows[random.below(height).max(random.below(height))] &= !(8 << random.below(6));
        }
        let queue: Vec<_> =
            (0..pieces + random.below(4).min(1)).map(|_| random.pick(&PieceKind::ALL)).collect();
        let mut field = Field::new(10, 40, rows);
        let mut supply = Supply::with_hold(None, &queue);
        let solution = solver.solve(&field, supply, height as u8).unwrap();
        let expected = can_clear(&generator, field, supply, height as u8);
        assert_eq!(solution.is_some(), expected, "{queue:?} on {field:?}");
        for &placement in solution.iter().flatten() {
            assert!(placements(&generator, &field, placement.kind).contains(&placement));
            supply = supply.choices().find(|choice| choice.0 == placement.kind).unwrap().1;
            field.place(placement.cells);
        }
        assert_eq!(field.height() == 0, expected);
        solved += usize::from(expected);
    }
    assert!(solved >= 20, "only {solved} had a solution");
}

#[test]
fn a_search_that_is_cut_short_does_not_answer_no() {
    let queue = pieces("SZJLIOTSZJL");
    let solver = tools().0.giving_up_after(3);
    let supply = Supply::with_hold(None, &queue);
    assert!(solver.solve(&field(&Stack::default()), supply, 4).is_err());
}

#[test]
fn every_problem_that_is_dealt_has_a_solution() {
    let rules = Solver::usual_rules(Stack::default()).unwrap();
    let mut random = Random::new(1);
    for start in [Start::Opener, Start::EmptyWell, Start::Board(stack("XXXXX...../XXXXX....."))] {
        let problem = start.deal(&rules, Fall::Free, &mut random).unwrap();
        let position = problem.position;
        let height = problem.height;
        let supply = Supply::with_hold(position.hold, &position.queue);
        let solution = tools().0.solve(&field(&position.board.unwrap()), supply, height);
        assert!(solution.unwrap().is_some());
    }
    assert_eq!(Start::Board(stack("X.........")).deal(&rules, Fall::Free, &mut random), None);
}

#[test]
fn the_hint_takes_a_perfect_clear_and_otherwise_follows_the_bot() {
    let game = |board: &str, queue: &str| {
        let setup = Setup::new(Mode::built_in("practice").unwrap(), 1)
            .with_board(&board.split('/').collect::<Vec<_>>());
        let mut game = Game::new(&setup.unwrap().with_queue(pieces(queue)));
        game.step(&[], |_| {});
        game
    };
    let (step, is_clear) = hint(&game("XXXXXXXX../XXXXXXXX..", "SO"), BotStyle::Attack).unwrap();
    assert_eq!((step.piece.kind(), step.uses_hold, is_clear), (PieceKind::O, true, true));
    assert!(hint(&game(PCO, "ITJSO"), BotStyle::Attack).unwrap().1);
    let odd = game("X.........", "T");
    assert_eq!(hint(&odd, BotStyle::Attack), bot::hint(&odd, BotStyle::Attack).zip(Some(false)));
}

#[test]
fn the_command_prints_cells_as_the_board_then_stands() {
    let run = |line: &str| Folder::new().run(&line.split(' ').collect::<Vec<_>>(), "");
    let found = run("bot pc II --board XXXXXX____/XXXXXX____ --height 2 --json");
    let flat = serde_json::json!({"kind": "I", "cells": [[6, 0], [7, 0], [8, 0], [9, 0]]});
    let expected = serde_json::json!({"solvable": true, "placements": [flat, flat]});
    assert_eq!((found.code, &found.json_lines()[0]), (0, &expected));
    let none = run("bot pc SZ --board XXXXXX____/XXXXXX____ --json");
    assert_eq!((none.code, none.out.trim()), (0, r#"{"solvable":false,"placements":[]}"#));
    assert_eq!(run("bot pc ooooo").out.lines().count(), 5);
    assert_eq!(run("bot pc I --height 9").code, 2);
    assert!(run("bot pc I --board XXX").errors.contains("a row of 3 cells"));
}
