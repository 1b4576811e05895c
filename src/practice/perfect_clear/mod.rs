//! Perfect clears: a solver, problems for the trainer, and a hint that takes one when it can.

mod gaps;
mod solver;

pub use self::gaps::MAX_ROWS;
pub use self::solver::{Solution, Solver, TooHard};
use super::Supply;
use super::supply::bags;
use crate::analysis::openers;
use crate::bot::{self, Fall, Field, Hint, Routes};
use crate::engine::{BotStyle, Game, PieceKind, Position, Random, Rules, Stack};

/// The height of the usual perfect clear.
const USUAL_ROWS: u8 = 4;
/// How many positions are searched for a hint, or to see whether a queue can be dealt.
const QUICK_SEARCH: usize = 100_000;
/// A board is given up once its unanswered searches add up to this many positions, or after this
/// many queues.
const DEALING_SEARCH: usize = 2_000_000;
const MAX_QUEUES: usize = 2000;

/// What the trainer's problems start from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    /// The Perfect Clear Opener or its mirror image, with the I in hold.
    Opener,
    EmptyWell,
    Board(Stack),
}

/// A position with a perfect clear in it. It has one piece more than that takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub position: Position,
    pub height: u8,
}

impl Start {
    /// The name that its results are kept under.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Opener => "perfect-clear-pco",
            Self::EmptyWell => "perfect-clear-empty",
            Self::Board(_) => "perfect-clear-board",
        }
    }

    /// A problem with pieces out of bags of seven, unless none is found for this board.
    pub fn deal(&self, rules: &Rules, fall: Fall, random: &mut Random) -> Option<Problem> {
        let (board, hold) = match self {
            Self::Opener => {
                let pco = openers::built_in().iter().find(|pair| pair[0].name() == "pco")?;
                (pco[random.below(pco.len())].picture(0), Some(PieceKind::I))
            }
            Self::EmptyWell => (Stack::default(), None),
            Self::Board(board) => (board.clone(), None),
        };
        let field = Field::of_cells(rules.width, rules.empty_board().kept_rows(), board.rows());
        let filled: u32 = field.rows().iter().map(|row| row.count_ones()).sum();
        let gaps = |height: u8| usize::from(height) * usize::from(rules.width) - filled as usize;
        let lowest = if field.height() == 0 { USUAL_ROWS } else { field.height() };
        let heights = (lowest..=MAX_ROWS).filter(|&height| gaps(height).is_multiple_of(4));
        let solver = Solver::new(rules).falling(fall).giving_up_after(QUICK_SEARCH);
        for height in heights.take(2) {
            let mut hard_queues = 0;
            for _ in 0..MAX_QUEUES {
                let queue = bags(random, gaps(height) / 4 + usize::from(hold.is_none()));
                match solver.solve(&field, Supply::with_hold(hold, &queue), height) {
                    Ok(Some(_)) => {
                        let board = Some(board);
                        let queue = queue.into_iter().collect();
                        let position = Position { board, queue, hold, piece: None };
                        return Some(Problem { position, height });
                    }
                    Ok(None) => {}
                    Err(_) if hard_queues * QUICK_SEARCH >= DEALING_SEARCH => break,
                    Err(_) => hard_queues += 1,
                }
            }
        }
        None
    }
}

/// The first step of a perfect clear if the pieces in sight hold one, and otherwise the bot's
/// choice. The flag says that it is the former.
pub fn hint(game: &Game, style: BotStyle) -> Option<(Hint, bool)> {
    let towards_clear = first_step(game).map(|hint| (hint, true));
    towards_clear.or_else(|| Some((bot::hint(game, style)?, false)))
}

fn first_step(game: &Game) -> Option<Hint> {
    let in_play = game.piece().filter(|piece| !piece.is_big())?;
    let solver = Solver::new(game.rules()).giving_up_after(QUICK_SEARCH);
    let first = *solver.solve_game(game, MAX_ROWS).ok()??.first()?;
    let uses_hold = first.kind != in_play.kind();
    // The solver starts each piece from above, and this one may be down in the stack already.
    let is_in_reach = uses_hold
        || in_play.bottom() >= game.board().stack_height() as i8
        || Routes::new(game, true).any(|route| route.choice.placement.cells == first.cells);
    is_in_reach.then(|| Hint { piece: first.piece(game.rules().system()), uses_hold })
}
