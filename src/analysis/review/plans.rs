//! Placements that look bad alone and belong to a plan: a known opener, or a T-spin in sight.

use super::shape;
use super::turns::Turn;
use crate::analysis::openers::{self, Built, Opener};
use crate::bot::{Fall, Field, Generator, Placement};
use crate::engine::{PieceKind, Point, Spin};
use crate::exchange::fumen::WIDTH;

/// Fewer pieces than this may match an opener by chance.
const MIN_OPENER_PIECES: usize = 4;
/// The pieces that may come between a placement and the T that it waits for.
const MAX_PIECES_BEFORE_THE_T: usize = 2;

/// Which of `turns` build a known opener, from any moment at which the well was empty.
pub fn in_openers(turns: &[Turn]) -> Vec<bool> {
    let mut found = vec![false; turns.len()];
    let is_empty = |turn: &Turn| turn.board.stack_height() == 0 && turn.board.width() == WIDTH;
    for start in (0..turns.len()).filter(|&start| is_empty(&turns[start])) {
        let known = openers::built_in().as_flattened().iter();
        let steps = known.map(|opener| steps_of(opener, &turns[start..]));
        for steps in steps.filter(|steps| steps.len() >= MIN_OPENER_PIECES) {
            for step in steps {
                found[start + step] = true;
            }
        }
    }
    found
}

/// The first of `turns` that are steps of `opener`. One piece may go elsewhere, as PCO's I often does.
fn steps_of(opener: &Opener, turns: &[Turn]) -> Vec<usize> {
    let mut built = Built::default();
    let mut steps = Vec::new();
    for (index, Turn { lock, .. }) in turns.iter().enumerate() {
        match opener.after(built, Placement::new(lock.piece, lock.clear.spin)) {
            Some(after) => {
                built = after;
                steps.push(index);
            }
            None if index == steps.len() => {}
            None => break,
        }
    }
    steps
}

/// Whether the pieces in sight can spin a T under the roof that `turn` made, for two rows or more,
/// and be left with no more holes than before it.
pub fn sets_up_spin(turn: &Turn, generator: &Generator) -> bool {
    let before = Field::from(&turn.board);
    let cells = turn.lock.piece.cells();
    let roofed = shape::covered(&before, cells);
    let mut field = before;
    if roofed.is_empty() || field.place(cells) > 0 {
        return false;
    }
    let position = turn.start.position_in_sight();
    let mut pieces: Vec<_> = position.hold.iter().chain(position.queue.iter()).copied().collect();
    if let Some(played) = pieces.iter().position(|&kind| kind == turn.lock.piece.kind()) {
        pieces.remove(played);
    }
    let can_hold = turn.start.rules().hold;
    pieces.truncate(MAX_PIECES_BEFORE_THE_T + 1 + usize::from(can_hold));
    let search = SpinSearch { generator, roofed, holes: before.holes(), can_hold };
    search.succeeds(&field, &pieces, MAX_PIECES_BEFORE_THE_T)
}

/// A search for a T-spin under one roof.
struct SpinSearch<'a> {
    generator: &'a Generator,
    roofed: Vec<Point>,
    holes: u16,
    can_hold: bool,
}

impl SpinSearch<'_> {
    fn succeeds(&self, field: &Field, pieces: &[PieceKind], others_left: usize) -> bool {
        let choices = pieces.iter().enumerate().take(1 + usize::from(self.can_hold));
        let is_of_use =
            |kind| kind == PieceKind::T || (others_left > 0 && pieces.contains(&PieceKind::T));
        choices.filter(|&(_, &kind)| is_of_use(kind)).any(|(index, &kind)| {
            let rest = [&pieces[..index], &pieces[index + 1..]].concat();
            let mut placements = Vec::new();
            self.generator.list(field, kind.into(), Fall::Free, &mut placements);
            placements.into_iter().any(|Placement { cells, spin, .. }| {
                let mut after = *field;
                match after.place(cells) {
                    0 => others_left > 0 && self.succeeds(&after, &rest, others_left - 1),
                    1 => false,
                    _ => {
                        (kind, spin) == (PieceKind::T, Spin::Full)
                            && after.holes() <= self.holes
                            && self.roofed.iter().all(|cell| cells.contains(cell))
                    }
                }
            })
        })
    }
}
