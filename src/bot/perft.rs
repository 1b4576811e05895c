//! Perft: counting sequences of placements, to check the generator against others and to time it.

use std::ops::ControlFlow;

use super::{Counter, Fall, Field, Generator, Placement};
use crate::engine::{Invalid, MAX_HEIGHT, PieceKind, RotationSystem, RuleSet, Rules, Spawn, Stack};
use crate::parallel;

/// The number of ways to play `queue` in order on `board`.
///
/// The convention is the one that other generators use: SRS without half turns or hold, in a well
/// ten wide where pieces start in row 19. Placements that cover the same cells count once.
pub fn perft(board: Stack, queue: &[PieceKind]) -> Result<u64, Invalid> {
    let spawn = Some(Spawn { x: -2, y: 0, step_down: false });
    let set = RuleSet { spawn, half_turn: false, board, ..RuleSet::default() };
    let rules = Rules::new(set, RotationSystem::built_in("srs")?)?;
    let field = Field::of_cells(rules.width, MAX_HEIGHT, rules.board.rows());
    let generator = Generator::new(&rules);
    Ok(match *queue {
        [] => 1,
        [only] => generator.count(&field, only.into(), Fall::Free).into(),
        [first, last] => count_after(&generator, &field, &[first], last),
        [first, ref between @ .., last] => {
            let mut placements = Vec::new();
            generator.list(&field, first.into(), Fall::Free, &mut placements);
            let count = |placement: &Placement| {
                let mut after = field;
                after.place_fitting(placement.cells);
                count_after(&generator, &after, between, last)
            };
            let go_on = &mut |_, _| ControlFlow::Continue(());
            parallel::map(&placements, parallel::EVERY_CORE, go_on, count).0.into_iter().sum()
        }
    })
}

/// The ways to play `before`, which is not empty, and then `last`.
fn count_after(generator: &Generator, field: &Field, before: &[PieceKind], last: PieceKind) -> u64 {
    let mut leaves = Counter::new(generator, last.into());
    walk(generator, field, before, &mut Vec::new(), &mut leaves);
    leaves.total()
}

/// Plays `queue` on `field` in every way. `pending` holds the placements of every level that is
/// being walked, one after another.
fn walk(
    generator: &Generator,
    field: &Field,
    queue: &[PieceKind],
    pending: &mut Vec<Placement>,
    leaves: &mut Counter,
) {
    let [first, ref rest @ ..] = *queue else { return };
    let start = pending.len();
    generator.list(field, first.into(), Fall::Free, pending);
    if rest.is_empty() {
        leaves.add_after(field, &pending[start..]);
    } else {
        for index in start..pending.len() {
            let mut after = *field;
            after.place_fitting(pending[index].cells);
            walk(generator, &after, rest, pending, leaves);
        }
    }
    pending.truncate(start);
}
