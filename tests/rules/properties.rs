//! What holds for any inputs, in every mode, with every system, and under random mode files.

use wallkick::internal::bot::rules;
use wallkick::internal::{Random, Round};
use wallkick::{Board, Event, Frames, Game, Input, Mode, Piece, Point, Setup, Status};

use crate::rules::generate;
use crate::rules::play::holes;

fn filled_cells(board: &Board) -> i32 {
    (0..board.stack_height()).map(|y| i32::from(board.width()) - holes(board, y).len() as i32).sum()
}

fn is_clear_of(board: &Board, piece: Piece) -> bool {
    piece.covered_cells().all(|cell| board.block(cell).is_none())
}

fn check_board(game: &Game) {
    let board = game.board();
    assert!(board.stack_height() <= 40);
    for y in 0..board.stack_height() {
        // On the NES the piece that ends the game clears nothing, whatever it fills.
        assert!(game.is_over() || !holes(board, y).is_empty(), "row {y} is full");
        assert_eq!(board.block(Point::new(board.width() as i8, y as i8)), None);
    }
    for cell in game.piece().iter().flat_map(|piece| piece.covered_cells()) {
        assert!((0..board.width() as i8).contains(&cell.x) && cell.y >= 0, "{cell:?} is outside");
    }
}

fn check_figures(mode: &Mode, before: &Game, after: &Game, events: &[Event]) {
    let old = before.outcome();
    let new = after.outcome();
    let locks = events.iter().filter(|event| matches!(event, Event::Lock(_))).count() as u32;
    assert_eq!((after.frame().0, new.pieces), (before.frame().0 + 1, old.pieces + locks));
    let can_lose_score = rules(mode).gap_rows.is_some();
    assert!((can_lose_score || new.score >= old.score) && new.lines >= old.lines);
    let is_by_sections = rules(mode).section_grading.is_some();
    assert!(is_by_sections || new.grade >= old.grade);
    assert!(new.level >= old.level && (old.status != Status::Won || new.status == Status::Won));
    let ends = events.iter().filter(|&&event| event == Event::End(new.status)).count();
    assert_eq!(ends, usize::from(after.is_over()));
    assert!(!after.is_over() || (new.status != Status::Playing && after.piece().is_none()));
}

/// Cells come only from pieces and garbage. They go by clears, or over the top of the well.
fn check_cells(before: &Game, after: &Game, events: &[Event]) {
    let width = i32::from(before.board().width());
    let height = before.board().height();
    let mut expected = filled_cells(before.board());
    let mut top = before.board().stack_height();
    for event in events {
        match *event {
            Event::Lock(lock) => {
                expected += 4 - width * i32::from(lock.clear.lines);
                top = top.max(lock.piece.cells()[0].y as u8 + 1);
            }
            Event::Garbage(rows) => {
                expected += (width - 1) * i32::from(rows);
                top += rows;
            }
            Event::WellEmptied => expected = 0,
            _ => {}
        }
    }
    let is_new_piece = events.iter().any(|event| matches!(event, Event::Spawn(_)));
    let was_clear = before.piece().is_none_or(|piece| is_clear_of(before.board(), piece));
    if was_clear && !is_new_piece {
        assert!(after.piece().is_none_or(|piece| is_clear_of(after.board(), piece)));
    }
    // Only a piece that spawned overlapping can lock overlapping, and that tops out.
    let has_topped_out = after.is_over() || events.contains(&Event::WellEmptied);
    let found = filled_cells(after.board());
    assert!(
        found == expected
            || (found < expected
                && (top > height || has_topped_out || after.outcome().status == Status::Won))
    );
}

/// Names the mode if a check fails.
struct Blame<'a>(&'a str, u64);

impl Drop for Blame<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("with seed {} in {}", self.1, self.0);
        }
    }
}

#[test]
fn any_inputs_keep_the_game_valid_and_a_step_never_allocates() {
    let mut lines = 0;
    let mut ended = 0;
    for ((mode, text), seed) in generate::modes(1200).into_iter().zip(0..) {
        let _blame = Blame(&text, seed);
        let mut random = Random::new(seed);
        let setup = Setup::new(mode, seed);
        let mut game = Game::new(&setup);
        let mut events = Vec::with_capacity(1000);
        for _ in 0..if setup.mode().name() == "own" { 400 } else { 4000 } {
            let before = game.clone();
            let inputs = generate::frame(&mut random, game.board());
            events.clear();
            let heap =
                allocation_counter::measure(|| game.step(&inputs, |event| events.push(event)));
            assert_eq!(heap.count_total, 0);
            check_board(&game);
            check_figures(setup.mode(), &before, &game, &events);
            // The cells in a Big clear and in the mode's own garbage cannot be told from the events.
            let rules = rules(setup.mode());
            let is_countable = rules.big_from.is_none()
                && rules.rising_garbage.is_none()
                && rules.gap_rows.is_none();
            if is_countable && !inputs.iter().any(|input| matches!(input, Input::Command(_))) {
                check_cells(&before, &game, &events);
            }
            lines += game.outcome().lines - before.outcome().lines;
            if game.is_over() {
                ended += 1;
                game = Game::new(&setup);
            }
        }
    }
    assert!(lines > 1000 && ended > 1000, "only {lines} rows cleared and {ended} games ended");
}

#[test]
fn passing_the_quiet_frames_at_once_changes_nothing() {
    let mut passed = 0;
    for ((mode, text), seed) in generate::modes(600).into_iter().zip(0..) {
        let _blame = Blame(&text, seed);
        let mut random = Random::new(seed);
        let setup = Setup::new(mode, seed);
        let mut stepped = Round::first(&setup);
        for _ in 0..if setup.mode().name() == "own" { 100 } else { 600 } {
            let mut skipped = stepped.clone();
            let quiet = skipped.pass_quiet_frames(Frames(random.below(90) as u32));
            for _ in 0..quiet.0 {
                stepped.step(&[[]], |_, event| panic!("{event:?} on a quiet frame"));
            }
            assert!(skipped == stepped, "after {} quiet frames", quiet.0);
            passed += quiet.0;
            let is_idle = random.below(3) == 0;
            let inputs = generate::frame(&mut random, stepped.game().board());
            stepped.step(&[if is_idle { Vec::new() } else { inputs }], |_, _| {});
            if stepped.is_over() {
                stepped = Round::first(&setup);
            }
        }
    }
    assert!(passed > 20_000, "only {passed} frames were quiet");
}
