//! Later play may show that a placement had a point. It never shows one to be worse.

use super::turns::{Turn, TurnEnd};
use super::{Judgement, Reason, Verdict, shape};
use crate::bot::Field;
use crate::engine::{Lock, Point, Spin};

/// A set-up must pay off within this many pieces.
const PATIENCE: usize = 10;
/// A perfect clear of ten rows takes this many, and nobody makes one by chance.
const PERFECT_PATIENCE: usize = 25;
/// A T-spin within this many was plainly meant, even after what looked like a blunder.
const NEXT_PIECES: usize = 3;
/// An overhang must be filled within this many.
const TUCK_PATIENCE: usize = 2;

/// `turns` begins with the one that was judged.
pub fn soften(judgement: Judgement, turns: &[Turn]) -> Judgement {
    let Some(reason) = judgement.reason else { return judgement };
    if unbroken(turns, PERFECT_PATIENCE).iter().any(|turn| turn.lock.clear.perfect) {
        return judgement.excused(Reason::PaidOff);
    }
    let turns = unbroken(turns, PATIENCE);
    let is_mess = matches!(
        reason,
        Reason::CoversWell
            | Reason::LeavesHoles(_)
            | Reason::BuildsHigh
            | Reason::MakesPit
            | Reason::BuriesHole
            | Reason::CoversGarbage
    );
    let part = part_in_a_spin(turns).filter(|_| is_mess);
    let has_paid_off = part == Some(Part::Roof)
        || (part == Some(Part::Filling) && judgement.verdict < Verdict::Blunder);
    if has_paid_off {
        return judgement.excused(Reason::PaidOff);
    }
    let next_pieces = &turns[..turns.len().min(1 + NEXT_PIECES)];
    if is_mess && part_in_a_spin(next_pieces) == Some(Part::Filling) {
        return Judgement { verdict: Verdict::Inaccuracy, ..judgement };
    }
    let was_mended = match reason {
        Reason::LeavesHoles(_) => part.is_some() || is_tucked_into(turns),
        Reason::RisksTopOut => turns.len() > PATIENCE,
        _ => part.is_some(),
    };
    // Mending lifts only a fault's worst verdict, so several holes still cost more than one.
    let milder = judgement.verdict.min(reason.worst_verdict().milder());
    Judgement { verdict: if was_mended { milder } else { judgement.verdict }, ..judgement }
}

/// The first of `turns` and up to `later` more, as far as they were played on one stack.
fn unbroken(turns: &[Turn], later: usize) -> &[Turn] {
    let played_on = turns.iter().take(later).take_while(|turn| turn.end == TurnEnd::PlayedOn);
    &turns[..turns.len().min(played_on.count() + 1)]
}

/// What a piece did for a later T-spin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    /// The T filled all that it roofed over.
    Roof,
    /// It helped to fill a row that the T cleared.
    Filling,
    /// Either, but only after other pieces had plugged some of its holes.
    Rescued,
}

/// The first piece's part in a T-spin that undid the holes which it made.
fn part_in_a_spin(turns: &[Turn]) -> Option<Part> {
    let before = Field::from(&turns[0].board);
    let mut cells = turns[0].lock.piece.cells().to_vec();
    let mut roofed = shape::covered(&before, turns[0].lock.piece.cells());
    let mut holes = before.holes();
    let roofs_several = roofed.len() >= 2;
    let mut was_plugged = false;
    turns.windows(2).find_map(|pair| {
        follow(&mut cells, &pair[0]);
        follow(&mut roofed, &pair[0]);
        holes += u16::from(pair[0].risen);
        let Turn { board, lock, .. } = &pair[1];
        if !is_useful_spin(lock) {
            was_plugged |= lock.piece.cells().iter().any(|cell| roofed.contains(cell));
            return None;
        }
        let mut after = Field::from(board);
        let t_cells = lock.piece.cells();
        after.place(t_cells);
        let part = if !roofed.is_empty() && roofed.iter().all(|cell| t_cells.contains(cell)) {
            Some(Part::Roof)
        } else if roofs_several && !roofed.iter().any(|cell| t_cells.contains(cell)) {
            // Holes that the T never enters were dug out, not built for it.
            None
        } else {
            let is_cleared = |cell: &Point| lock.rows.contains(cell.y);
            cells.iter().chain(&roofed).any(is_cleared).then_some(Part::Filling)
        };
        let part = part.filter(|&part| part == Part::Roof || after.holes() <= holes)?;
        Some(if roofs_several && was_plugged { Part::Rescued } else { part })
    })
}

/// A T-spin that clears or, where other pieces spin too, a spin that clears two rows.
fn is_useful_spin(lock: &Lock) -> bool {
    matches!((lock.clear.spin, lock.clear.lines), (Spin::Full, 1..) | (Spin::Mini, 2..))
}

/// Whether the next pieces filled every cell that the first roofed over.
fn is_tucked_into(turns: &[Turn]) -> bool {
    let mut open = shape::covered(&Field::from(&turns[0].board), turns[0].lock.piece.cells());
    turns.windows(2).take(TUCK_PATIENCE).any(|pair| {
        follow(&mut open, &pair[0]);
        open.retain(|cell| !pair[1].lock.piece.cells().contains(cell));
        open.is_empty()
    })
}

/// Moves `cells` to where the clear and the garbage of `turn` leave them.
fn follow(cells: &mut Vec<Point>, turn: &Turn) {
    let rows = turn.lock.rows;
    cells.retain(|cell| !rows.contains(cell.y));
    for cell in cells {
        let fallen = rows.iter().filter(|&row| row < cell.y).count() as i8;
        cell.y = (cell.y - fallen).saturating_add_unsigned(turn.risen);
    }
}
