//! Perft: counting sequences of placements, to check the generator against others and to time it.

use super::{Fall, Field, Generator, Placement};
use crate::engine::{Invalid, MAX_HEIGHT, PieceKind, RotationSystem, RuleSet, Rules, Spawn, Stack};

/// The number of ways to play `queue` in order on `board`.
///
/// The convention is the one that other generators use: SRS without half turns or hold, in a well
/// ten wide where pieces start in row 19. Placements that cover the same cells count once.
pub fn perft(board: Stack, queue: &[PieceKind]) -> Result<u64, Invalid> {
    let spawn = Some(Spawn { x: -2, y: 0, step_down: false });
    let set = RuleSet { spawn, half_turn: false, board, ..RuleSet::default() };
    let rules = Rules::new(set, RotationSystem::built_in("srs")?)?;
    let field = Field::of_cells(rules.width, MAX_HEIGHT, rules.board.rows());
    Ok(leaves(&Generator::new(&rules), &field, queue, &mut Vec::new()))
}

/// `pending` holds the placements of every level that is being walked, one after another.
fn leaves(
    generator: &Generator,
    field: &Field,
    queue: &[PieceKind],
    pending: &mut Vec<Placement>,
) -> u64 {
    match *queue {
        [] => 1,
        [last] => generator.count(field, last.into(), Fall::Free).into(),
        [first, ref rest @ ..] => {
            let start = pending.len();
            generator.list(field, first.into(), Fall::Free, pending);
            let mut total = 0;
            for index in start..pending.len() {
                let mut after = *field;
                after.place_fitting(pending[index].cells);
                total += leaves(generator, &after, rest, pending);
            }
            pending.truncate(start);
            total
        }
    }
}
