//! Times the perfect-clear solver: `cargo bench --bench perfect_clears [FILE]`.
//!
//! Without a file the problems are seeded: boards on the way to a perfect clear of four rows, each
//! with a new queue. A file has a problem a line: `{"board", "queue", "height", "solvable"}`.

use std::time::{Duration, Instant};

use serde::Deserialize;
use wallkick::PieceKind;
use wallkick::internal::bot::Field;
use wallkick::internal::practice::{Solver, Start, Supply};
use wallkick::internal::{Random, Stack};

const PROBLEMS_OF_A_SIZE: usize = 50;

struct Problem {
    field: Field,
    queue: Vec<PieceKind>,
    height: u8,
    is_solvable: Option<bool>,
}

#[derive(Deserialize)]
struct Line {
    board: Stack,
    queue: String,
    height: u8,
    solvable: Option<bool>,
}

fn read(line: &str) -> Problem {
    let Line { board, queue, height, solvable } = serde_json::from_str(line).unwrap();
    let queue = queue.chars().filter_map(PieceKind::from_letter).collect();
    Problem { field: Field::of_cells(10, 40, board.rows()), queue, height, is_solvable: solvable }
}

/// A problem of `pieces` pieces and one spare.
fn seeded(solver: &Solver, pieces: usize, random: &mut Random) -> Problem {
    let rules = Solver::usual_rules(Stack::default()).unwrap();
    let mut queue = || {
        Start::EmptyWell
            .deal(&rules, wallkick::internal::bot::Fall::Free, random)
            .unwrap()
            .position
            .queue
    };
    let mut field = Field::new(10, 40, []);
    let mut height = 4;
    let solution = solver.solve(&field, Supply::with_hold(None, &queue()), height);
    for placement in &solution.unwrap().unwrap()[..10 - pieces] {
        height -= field.place(placement.cells);
    }
    Problem { field, queue: queue()[10 - pieces..].to_vec(), height, is_solvable: None }
}

fn report(name: &str, solver: &Solver, problems: &[Problem]) {
    let mut solved = 0;
    let time = |Problem { field, queue, height, is_solvable }: &Problem| {
        let start = Instant::now();
        let found = solver.solve(field, Supply::with_hold(None, queue), *height).unwrap().is_some();
        assert!(is_solvable.is_none_or(|it| it == found), "wrong about {queue:?} on {field:?}");
        solved += usize::from(found);
        start.elapsed()
    };
    let mut times: Vec<Duration> = problems.iter().map(time).collect();
    times.sort();
    let count = times.len();
    let median = times[times.len() / 2];
    let slowest = times[times.len() - 1];
    println!(
        "{name:>9}: {solved:3} of {count} solvable, median {median:.2?}, slowest {slowest:.2?}"
    );
}

fn main() {
    let solver = Solver::new(&Solver::usual_rules(Stack::default()).unwrap());
    if let Some(file) = std::env::args().skip(1).find(|argument| !argument.starts_with('-')) {
        let problems: Vec<_> = std::fs::read_to_string(file).unwrap().lines().map(read).collect();
        return report("file", &solver, &problems);
    }
    let mut random = Random::new(1);
    let mut all = Vec::new();
    for pieces in 3..=10 {
        let problems: Vec<_> =
            (0..PROBLEMS_OF_A_SIZE).map(|_| seeded(&solver, pieces, &mut random)).collect();
        report(&format!("{pieces} pieces"), &solver, &problems);
        all.extend(problems);
    }
    report("all", &solver, &all);
}
