//! Games to put the bot in.

use wallkick::internal::Random;
use wallkick::internal::bot::{Skill, inputs_for};
use wallkick::{Button, Event, Game, Lock, Mode, PieceKind, Point, Setup};

/// Strong enough to play well, and quick without optimisation.
pub fn quick() -> Skill {
    Skill { nodes: 1500, ..Skill::full() }
}

pub fn built_in(name: &str) -> Mode {
    Mode::built_in(name).unwrap()
}

pub fn setup(mode: Mode, board: &[&str], queue: &str) -> Setup {
    let queue = queue.chars().map(|letter| PieceKind::from_letter(letter).unwrap());
    Setup::new(mode, 1).with_board(board).unwrap().with_queue(queue)
}

/// The game just after its first piece has spawned.
pub fn spawned(setup: &Setup) -> Game {
    let mut game = Game::new(setup);
    game.step(&[], |_| {});
    game
}

/// Ragged columns with caves in them, top row first, up to `most` rows high.
pub fn rough_board(random: &mut Random, width: usize, most: usize) -> Vec<String> {
    let height = random.below(most + 1);
    let tops: Vec<_> = (0..width).map(|_| height.saturating_sub(random.below(6))).collect();
    let empty_in_ten = 2 + random.below(6);
    let mut cell =
        |top: usize, y| if y < top && random.below(10) >= empty_in_ten { 'X' } else { '.' };
    (0..height).rev().map(|y| tops.iter().map(|&top| cell(top, y)).collect()).collect()
}

/// Plays `keys` in a copy of `game`, and gives each lock with the number of its frame among them.
pub fn locks(game: &Game, keys: &[Option<Button>]) -> Vec<(usize, Lock)> {
    let mut game = game.clone();
    let mut locks = Vec::new();
    for (frame, &button) in keys.iter().enumerate() {
        game.step(&inputs_for(&game, button), |event| {
            if let Event::Lock(lock) = event {
                locks.push((frame, lock));
            }
        });
    }
    locks
}

/// Cells in reading order.
pub fn cells(cells: [(i8, i8); 4]) -> [Point; 4] {
    cells.map(Point::from)
}
