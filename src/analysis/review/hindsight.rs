//! Later play may show that a placement had a point. It never shows one to be worse.

use super::turns::{Sequel, Turn};
use super::{Judgement, Reason, Verdict, shape};
use crate::bot::Field;
use crate::engine::{Point, Spin};

/// A set-up must pay off within this many pieces. A perfect clear takes ten.
const PATIENCE: usize = 10;
/// An overhang must be filled within this many.
const TUCK_PATIENCE: usize = 2;

/// `turns` begins with the one that was judged.
pub fn soften(judgement: Judgement, turns: &[Turn]) -> Judgement {
    let Some(reason) = judgement.reason else { return judgement };
    let unbroken = turns.iter().take(PATIENCE).take_while(|turn| turn.sequel == Sequel::PlayedOn);
    let turns = &turns[..turns.len().min(unbroken.count() + 1)];
    let is_mess = matches!(
        reason,
        Reason::CoversWell | Reason::LeavesHoles(_) | Reason::BuildsHigh | Reason::MakesPit
    );
    if turns.iter().any(|turn| turn.lock.clear.perfect) || (is_mess && is_spun_into(turns)) {
        let (verdict, reason) = (Verdict::Good, Some(Reason::PaidOff));
        return Judgement { verdict, reason, better: None, better_uses_hold: false, ..judgement };
    }
    let at_worst = match reason {
        Reason::LeavesHoles(_) if is_tucked_into(turns) => Verdict::Inaccuracy,
        Reason::RisksTopOut if turns.len() > PATIENCE => Verdict::Mistake,
        _ => Verdict::Blunder,
    };
    Judgement { verdict: judgement.verdict.min(at_worst), ..judgement }
}

/// Whether a T spun in beside the first piece and left no more holes than there were before both.
fn is_spun_into(turns: &[Turn]) -> bool {
    let mut cells = turns[0].lock.piece.cells().to_vec();
    turns.windows(2).any(|pair| {
        follow(&mut cells, &pair[0]);
        let (turn, t) = (&pair[1], pair[1].lock.piece.cells());
        let touches =
            |cell: &Point| t.iter().any(|t| t.x.abs_diff(cell.x) + t.y.abs_diff(cell.y) <= 2);
        let is_spin = turn.lock.clear.spin == Spin::Full && turn.lock.clear.lines > 0;
        is_spin && cells.iter().any(touches) && {
            let mut after = Field::from(&turn.board);
            after.place(t);
            let risen = turns.iter().take_while(|earlier| earlier.frame < turn.frame);
            let garbage_holes: u16 = risen.map(|earlier| u16::from(earlier.risen)).sum();
            after.holes() <= Field::from(&turns[0].board).holes() + garbage_holes
        }
    })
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
