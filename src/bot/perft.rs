//! Perft: counting sequences of placements, to check the generator against others and to time it.

use std::ops::ControlFlow;

use super::{Fall, Field, Generator, Placement};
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
    let Some((&first, rest)) = queue.split_first() else { return Ok(1) };
    let mut placements = Vec::new();
    generator.list(&field, first.into(), Fall::Free, &mut placements);
    let count_after = |placement: &Placement| {
        let mut after = field;
        after.place_fitting(placement.cells);
        count(&generator, &after, rest, &mut Vec::new())
    };
    let go_on = &mut |_, _| ControlFlow::Continue(());
    let (counts, _) = parallel::map(&placements, parallel::EVERY_CORE, go_on, count_after);
    Ok(counts.into_iter().sum())
}

/// The ways to play `queue` on `field`. `pending` holds the placements of every level that is being
/// walked, one after another.
fn count(
    generator: &Generator,
    field: &Field,
    queue: &[PieceKind],
    pending: &mut Vec<Placement>,
) -> u64 {
    let Some((&first, rest)) = queue.split_first() else { return 1 };
    let start = pending.len();
    generator.list(field, first.into(), Fall::Free, pending);
    let mut ways = 0;
    if rest.is_empty() {
        ways = (pending.len() - start) as u64;
    } else {
        for index in start..pending.len() {
            let mut after = *field;
            after.place_fitting(pending[index].cells);
            ways += count(generator, &after, rest, pending);
        }
    }
    pending.truncate(start);
    ways
}
