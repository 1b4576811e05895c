//! An exact search for a perfect clear: depth first, over the placements that the bot's generator
//! finds, with the least awkward tried first and every failure remembered.

use std::collections::HashSet;

use super::gaps::{Gaps, MAX_ROWS, Stock};
use crate::bot::{Fall, Field, Generator, Placement};
use crate::engine::{Game, Invalid, PieceKind, RotationSystem, RuleSet, Rules, Stack};
use crate::practice::Supply;

/// The search met more positions than it may, so there is no answer either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no answer after {0} positions; try fewer rows or a fuller board")]
pub struct TooHard(usize);

/// The placements of a perfect clear, if there is one. The cells of each are those of the board as
/// it then stands.
pub type Solution = Result<Option<Vec<Placement>>, TooHard>;

/// Finds perfect clears under one set of rules.
#[derive(Clone, Debug)]
pub struct Solver {
    generator: Generator,
    fall: Fall,
    max_positions: usize,
}

impl Solver {
    /// These take about 200 MB to remember.
    const MAX_POSITIONS: usize = 3_500_000;

    pub fn new(rules: &Rules) -> Self {
        let generator = Generator::new(rules);
        Self { generator, fall: Fall::Free, max_positions: Self::MAX_POSITIONS }
    }

    /// The rules that perfect-clear tools share, SRS without half turns, with `board` to start from.
    pub fn usual_rules(board: Stack) -> Result<Rules, Invalid> {
        let set = RuleSet { half_turn: false, board, ..RuleSet::default() };
        Rules::new(set, RotationSystem::built_in("srs")?)
    }

    pub fn falling(self, fall: Fall) -> Self {
        Self { fall, ..self }
    }

    pub fn giving_up_after(self, max_positions: usize) -> Self {
        Self { max_positions, ..self }
    }

    /// A way to clear exactly the lowest `height` rows, with no cell locked above them.
    pub fn solve(&self, field: &Field, supply: Supply, height: u8) -> Solution {
        if !(field.height().max(1)..=MAX_ROWS).contains(&height) {
            return Ok(None);
        }
        let gaps = Gaps::of(field, height);
        let stock = |count| Stock::of(supply, count);
        let pieces = gaps.cells() / 4;
        let has_pieces =
            pieces > 0 && pieces * 4 == gaps.cells() && stock(pieces).total() >= pieces;
        if !has_pieces || !gaps.may_be_filled_by(stock(pieces)) {
            return Ok(None);
        }
        let mut search = Search { solver: self, failed: HashSet::default(), scratch: Vec::new() };
        let found = search.finish(field, gaps, supply)?;
        Ok(found.map(|last_first| last_first.into_iter().rev().collect()))
    }

    /// The lowest perfect clear of at most `height` rows.
    pub fn solve_within(&self, field: &Field, supply: Supply, height: u8) -> Solution {
        let mut solutions = (1..=height).map(|height| self.solve(field, supply, height));
        solutions.find(|solution| *solution != Ok(None)).unwrap_or(Ok(None))
    }

    /// The lowest perfect clear in a game in progress, from the pieces that its player knows of.
    pub fn solve_game(self, game: &Game, height: u8) -> Solution {
        let fall = if game.gravity().is_below_1g() {
            Fall::by_hand(game.handling())
        } else {
            Fall::Instant
        };
        let field = Field::from(game.board());
        let position = game.position();
        self.falling(fall).solve_within(&field, Supply::of(game, &position), height)
    }
}

/// One search in progress, with the positions that have led nowhere.
struct Search<'a> {
    solver: &'a Solver,
    failed: HashSet<(Gaps, Option<PieceKind>), foldhash::fast::FixedState>,
    scratch: Vec<Placement>,
}

impl Search<'_> {
    /// The placements that fill `gaps`, the last one first.
    fn finish(&mut self, field: &Field, gaps: Gaps, supply: Supply) -> Solution {
        if self.failed.len() >= self.solver.max_positions {
            return Err(TooHard(self.solver.max_positions));
        }
        for (placement, gaps, supply) in self.steps(field, gaps, supply) {
            if gaps.is_empty() {
                return Ok(Some(vec![placement]));
            }
            // The gaps tell how many pieces have been played, so only the spare one can differ.
            if self.failed.insert((gaps, supply.spare()))
                && let Some(mut found) = self.finish(&gaps.field(field.width()), gaps, supply)?
            {
                found.push(placement);
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The placements that are not plainly hopeless, likeliest first, and what each leaves.
    fn steps<'s>(
        &mut self,
        field: &Field,
        gaps: Gaps,
        supply: Supply<'s>,
    ) -> Vec<(Placement, Gaps, Supply<'s>)> {
        // Full rows of a starting board stay in the way of the first piece, but are not in `gaps`.
        let is_full = |row: &&u16| row.count_ones() == u32::from(field.width());
        let full_rows = field.rows().iter().filter(is_full).count() as u8;
        let mut steps = Vec::with_capacity(32);
        for (kind, rest) in supply.choices() {
            let stock = Stock::of(rest, gaps.cells() / 4 - 1);
            self.solver.generator.list(field, kind.into(), self.solver.fall, &mut self.scratch);
            steps.extend(self.scratch.drain(..).filter_map(|placement| {
                let mut cells = placement.cells;
                for cell in cells.iter_mut().filter(|_| full_rows > 0) {
                    cell.y -=
                        field.rows().iter().take(cell.y as usize).filter(is_full).count() as i8;
                }
                let left = gaps.filling(cells).filter(|left| left.may_be_filled_by(stock))?;
                Some((placement, left, rest))
            }));
        }
        steps.sort_by_cached_key(|(_, left, _)| left.awkwardness());
        steps
    }
}
