//! What the bot would play after the placement that it prefers.

use super::Judgement;
use crate::bot::hint;
use crate::engine::{Frames, Game, Mode, Piece, Position, Setup};

const MAX_PIECES: usize = 3;

/// `first`, and then the bot's next placements, each on the board as it then stands. No piece is
/// placed that the player could not see.
pub fn follow_up(mode: &Mode, judgement: &Judgement, first: Piece) -> Vec<Piece> {
    let position = &judgement.position;
    let mut board = judgement.board.clone();
    let mut hold = position.hold;
    let mut queue = &position.queue[..];
    let mut line = Vec::new();
    let mut next = Some(first);
    while let (Some(piece), [first, rest @ ..]) = (next, queue) {
        queue = rest;
        if piece.kind() != *first && hold.replace(*first).is_none() {
            let [_, rest @ ..] = queue else { break };
            queue = rest;
        }
        line.push(piece);
        let (rows, _) = board.rows_completed_by(piece);
        board.place(piece, Frames::ZERO);
        board.clear_rows(rows);
        let board = Some(board.stack());
        let queue = queue.iter().copied().collect();
        let setup =
            Setup::new(mode.clone(), 0).with_position(Position { board, queue, hold, piece: None });
        // A new game may not yet be at the level at which pieces turn Big.
        let is_wanted = line.len() <= MAX_PIECES && !piece.is_big();
        next = setup.ok().filter(|_| is_wanted).and_then(|setup| {
            let mut game = Game::new(&setup);
            game.step(&[], |_| {});
            Some(hint(&game, mode.info().bot)?.piece)
        });
    }
    line
}
