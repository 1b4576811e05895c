//! The reasons that only a match has: garbage that should have been cancelled, taken or dug, and a
//! chain that was thrown away.

use super::{Reason, Verdict, shape};
use crate::bot::{Appraisal, Field};
use crate::engine::{Block, Clear, Frames, Game, Point, Versus};

/// Fewer rows than this make too little difference to be named.
const MIN_ROWS_CANCELLED: u32 = 2;
const MIN_CHAIN: u32 = 2;
/// A clear that sends this much has made use of the chain that it ends.
const SPIKE: u32 = 4;

/// What a placement clears and sends.
struct Trade {
    clear: Clear,
    attack: u32,
}

impl Trade {
    fn of(game: &Game, versus: &Versus, choice: &Appraisal) -> Self {
        let (rows, empties_well) = game.board().rows_completed_by(choice.piece);
        let mut clear = game.chains().after_lock(rows.count(), choice.spin, empties_well);
        clear.has_garbage = game.board().has_garbage_in(rows);
        let packets = versus.packets(game.rules().league.as_ref(), clear, game.frame());
        Self { clear, attack: packets.into_iter().map(u32::from).sum() }
    }
}

/// A reason that says more than the `usual` one, which is about the stack alone.
pub(super) fn reason(
    game: &Game,
    played: &Appraisal,
    better: &Appraisal,
    usual: Reason,
) -> Option<Reason> {
    let versus = game.rules().versus.as_ref()?;
    if usual.worst_verdict() == Verdict::Blunder {
        return None;
    }
    let made = Trade::of(game, versus, played);
    let missed = Trade::of(game, versus, better);
    let incoming = game.incoming_garbage(Frames::ZERO);
    let cancelled = |trade: &Trade| trade.attack.min(incoming);
    let height = u32::from(game.board().stack_height()) + incoming;
    let is_safe = 2 * height <= game.board().height().into();
    let is_burn = made.clear.lines > 0 && !made.clear.is_difficult() && !made.clear.has_garbage;
    let breaks_chain = |trade: &Trade| trade.clear.broken_run >= MIN_CHAIN && trade.attack < SPIKE;
    let findings = [
        (cancelled(&missed) >= cancelled(&made) + MIN_ROWS_CANCELLED, Reason::MissesCancel),
        (breaks_chain(&made) && missed.clear.broken_run == 0, Reason::BreaksChain),
        (covers_garbage(game, played) && !covers_garbage(game, better), Reason::CoversGarbage),
        (missed.clear.has_garbage && made.clear.lines == 0 && !is_safe, Reason::MissesDig),
        (incoming > 0 && is_safe && is_burn && missed.clear.lines == 0, Reason::HoldsOffGarbage),
    ];
    findings.into_iter().find(|(applies, _)| *applies).map(|(_, reason)| reason)
}

/// Whether it roofs over a hole of the garbage that was open, and clears no row to make up for it.
fn covers_garbage(game: &Game, choice: &Appraisal) -> bool {
    let board = game.board();
    let is_garbage = |y: i8| {
        (0..board.width() as i8).any(|x| board.block(Point::new(x, y)) == Some(Block::Garbage))
    };
    let roofed = shape::covered(&Field::from(board), choice.piece.cells());
    choice.lines == 0 && roofed.iter().any(|cell| is_garbage(cell.y))
}
