//! Big pieces play in effect in a well of half the size, and are judged there.

use super::turns::Turn;
use crate::engine::{Game, Lock, Mode, Piece, Point, Position, RuleSet, Setup, Stack};

/// `None` if the mode has no Big pieces.
pub fn halved_mode(mode: &Mode) -> Option<Mode> {
    let halved = mode.rules().halved()?;
    let from_any_level = RuleSet { start_in_roll: None, ..RuleSet::clone(&halved) };
    mode.with_rules(|rules| *rules = from_any_level).ok()
}

/// The same decision under the `halved` mode. `None` if the stack is not made of whole blocks.
pub fn halved_turn(turn: &Turn, halved: &Mode) -> Option<Turn> {
    let stack = turn.board.stack();
    let is_of_blocks = stack.rows().chunks(2).all(|pair| {
        let filled = |row: &Vec<Option<_>>| row.iter().map(Option::is_some).collect::<Vec<_>>();
        let are_alike = pair.get(1).is_some_and(|upper| filled(upper) == filled(&pair[0]));
        are_alike && filled(&pair[0]).chunks(2).all(|cells| cells.first() == cells.last())
    });
    let rows = stack.rows().iter().step_by(2).map(|row| row.iter().step_by(2).copied().collect());
    let board = is_of_blocks.then(|| Stack::from_floor(rows.collect()));
    let position = Position { board: Some(board?), ..turn.start.position_in_sight() };
    let level = turn.start.level().min(halved.rules().start_levels.1);
    let setup =
        Setup::new(halved.clone(), 0).with_level(level).ok()?.with_position(position).ok()?;
    let mut start = Game::new(&setup);
    start.step(&[], |_| {});

    let big = turn.lock.piece;
    let small = halved.rules().system().piece(big.kind(), big.rotation(), Point::new(0, 0));
    let piece = with_first_cell(small, Point::new(big.cells()[0].x / 2, big.cells()[0].y / 2));
    let (rows, _) = start.board().rows_completed_by(piece);
    Some(Turn {
        board: start.board().clone(),
        start,
        lock: Lock { piece, rows, ..turn.lock },
        ..turn.clone()
    })
}

/// A placement in the halved well, as it is in the whole one.
pub fn enlarged(small: Piece) -> Piece {
    let Point { x, y } = small.cells()[0];
    with_first_cell(small.enlarged(), Point::new(2 * x, 2 * y + 1))
}

fn with_first_cell(piece: Piece, at: Point) -> Piece {
    let first = piece.cells()[0];
    piece.moved(Point::new(at.x - first.x, at.y - first.y))
}
