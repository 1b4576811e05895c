//! Positions made fit for Practice: a moment of another game, and a board that covers the spawn.

use std::sync::Arc;

use crate::engine::{Frames, Invalid, Mode, ModeInfo, PieceKind, Point, Position, RuleSet, Rules};
use crate::text::Label;

/// Practice in the well of `mode`, with its pieces and their turns.
pub fn practice_like(mode: &Mode, title: &str) -> Result<Mode, Invalid> {
    let practice = Mode::built_in("practice")?;
    let own = mode.rules();
    let set = RuleSet {
        width: own.width,
        height: own.height,
        spawn: own.spawn,
        kicks: own.kicks,
        spins: own.spins,
        half_turn: own.half_turn,
        hold: own.hold,
        previews: own.previews,
        randomizer: own.randomizer.clone(),
        ..RuleSet::clone(practice.rules())
    };
    let rules = Rules::new(set, Arc::new(own.system().clone()))?;
    let info =
        ModeInfo { title: Label::lossy(title), bot: mode.info().bot, ..practice.info().clone() };
    Mode::new(Label::lossy(practice.name()), info, rules, true)
}

/// If the board covers the spawn of the first piece, `position` with that piece in play at the
/// nearest place where it hangs free.
pub fn beside_covered_spawn(position: &Position, rules: &Rules) -> Option<Position> {
    let mut board = rules.empty_board();
    board.set_stack(position.board.as_ref()?, Frames::ZERO);
    // Without a queue any piece may come, so the first that would not fit stands for it.
    let kinds = position.queue.get(..1).unwrap_or(&PieceKind::ALL);
    let spawned =
        kinds.iter().map(|&kind| rules.spawned(kind.into())).find(|&piece| !board.fits(piece))?;
    if position.piece.is_some() {
        return None;
    }
    let width = rules.width as i8;
    let sideways = move |y| (0..width).flat_map(move |x| [Point::new(-x, y), Point::new(x, y)]);
    let mut places = (0..=board.kept_rows() as i8).flat_map(sideways).map(|by| spawned.moved(by));
    let piece = places.find(|&piece| board.fits(piece) && !board.is_grounded(piece))?;
    let queue = position.queue.iter().skip(1).copied().collect();
    Some(Position { piece: Some(piece.into()), queue, ..position.clone() })
}
