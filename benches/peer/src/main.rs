//! Times the crate `falling-tetromino-engine` for `benches/replays.rs`.
//!
//! A greedy player makes a game of the benchmark's size. For each line on standard input, its
//! inputs are then simulated twice, and the microseconds are printed: once with an update on
//! every frame, and once with an update only where there is an input.

use std::hint::black_box;
use std::io;
use std::time::{Duration, Instant};

use falling_tetromino_engine::{
    BOARD_WIDTH, Button, Game, Input, MiscPceRots, MiscTetGens, Piece, PieceRotator,
};

const PIECES: u32 = 10_000;
const FRAMES_A_PIECE: usize = 30;

fn main() {
    let frames = greedy_game();
    let timed: Vec<_> = frames.iter().enumerate().map(|(n, &input)| (time_of(n), input)).collect();
    let sparse: Vec<_> = timed.iter().copied().filter(|update| update.1.is_some()).collect();
    println!("{PIECES} pieces, {} frames, {} inputs", timed.len(), sparse.len());
    for _ in io::stdin().lines() {
        println!("{} {}", simulate(&timed).as_micros(), simulate(&sparse).as_micros());
    }
}

/// Guideline rules without delays, as in the game that Wallkick verifies.
fn new_game() -> Game {
    Game::builder()
        .seed(1)
        .tetromino_generator(MiscTetGens::bag())
        .rotation_system(MiscPceRots::Super)
        .spawn_delay(Duration::ZERO)
        .line_clear_duration(Duration::ZERO)
        .send_notifications(false)
        .build()
}

fn time_of(frame: usize) -> Duration {
    Duration::from_secs(frame as u64) / 60
}

fn simulate(updates: &[(Duration, Option<Input>)]) -> Duration {
    let start = Instant::now();
    let mut game = new_game();
    for &(time, input) in updates {
        black_box(game.update(time, input).expect("the game goes on"));
    }
    let time = start.elapsed();
    assert_eq!(game.state().pieces_locked.iter().sum::<u32>(), PIECES);
    time
}

/// Each frame's input.
fn greedy_game() -> Vec<Option<Input>> {
    let mut game = new_game();
    let mut frames = Vec::new();
    for _ in 0..PIECES {
        let start = frames.len();
        game.update(time_of(start), None).expect("the greedy player survives");
        frames.push(None);
        for button in best_keys(&game) {
            frames.extend([Input::Activate(button), Input::Deactivate(button)].map(Some));
        }
        frames.resize(start + FRAMES_A_PIECE, None);
        for (frame, &input) in frames.iter().enumerate().skip(start) {
            game.update(time_of(frame), input).expect("the greedy player survives");
        }
    }
    frames
}

fn best_keys(game: &Game) -> Vec<Button> {
    use Button::*;
    let board = &game.state().board;
    let mut plans = Vec::new();
    for turns in [&[][..], &[RotateRight], &[RotateRight, RotateRight], &[RotateLeft]] {
        let spawned = *game.phase().piece().expect("a piece is in play");
        let turned = turns.iter().try_fold(spawned, |piece, &turn| {
            game.config.rotation_system.rotate(
                &piece,
                board,
                if turn == RotateLeft { -1 } else { 1 },
            )
        });
        for (button, step) in [(MoveLeft, -1), (MoveRight, 1)] {
            let slide = |piece: &Piece| Some(piece.offset((step, 0))).filter(|p| p.fits_on(board));
            for (shifts, piece) in std::iter::successors(turned, slide).enumerate() {
                let keys = [turns, &vec![button; shifts], &[DropHard]].concat();
                plans.push((cost(game, piece.teleported(board, (0, -1))), keys));
            }
        }
    }
    plans.into_iter().min_by_key(|plan| plan.0).expect("a piece has a place").1
}

/// Dellacherie's measures: the landing height, changes along rows and columns, holes and wells.
fn cost(game: &Game, piece: Piece) -> u32 {
    const FULL: u32 = (1 << BOARD_WIDTH) - 1;
    let mut rows = [0; 32];
    for (row, (line, _)) in rows.iter_mut().zip(&game.state().board) {
        *row = (0..BOARD_WIDTH).map(|x| u32::from(line[x].is_some()) << x).sum();
    }
    for &(x, y) in piece.coords().iter() { rows[y as usize] |= 1 << x; }
    let mut cost = piece.coords().iter().map(|cell| cell.1 as u32).sum::<u32>() / 4;
    let mut above = 0;
    let mut covered = 0;
    let mut depths = [0; BOARD_WIDTH];
    for row in rows.into_iter().rev().filter(|&row| row != FULL && row != 0).chain([FULL]) {
        let walled = row << 1 | 1 | 1 << (BOARD_WIDTH + 1);
        for (x, depth) in depths.iter_mut().enumerate() {
            *depth = if walled >> x & 0b111 == 0b101 { *depth + 1 } else { 0 };
            cost += *depth;
        }
        cost += (walled ^ walled >> 1).count_ones() + (row ^ above).count_ones();
        cost += 4 * (covered & !row).count_ones();
        (above, covered) = (row, covered | row);
    }
    cost
}
