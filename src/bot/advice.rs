//! The bot as a coach: a hint for the piece in play, and a worth for each thing it could do.

use std::cmp::Reverse;

use super::planner::think;
use super::route::Routes;
use super::search::Search;
use super::tree::{LOST, Searcher, Tree};
use super::view::View;
use super::{Choice, Fall, Field, Memory, Placement, Skill, Weights};
use crate::engine::{BotStyle, Game, Piece, PlacedPiece, Rules, Spin};

/// With this many frames for each row, a player has time for any move.
const UNHURRIED_FRAMES_PER_ROW: u64 = 8;

/// Where the bot would put a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    /// Where it lands.
    pub piece: Piece,
    pub uses_hold: bool,
}

/// The bot's choice among the places that the piece in play can still reach, hold included.
pub fn hint(game: &Game, style: BotStyle) -> Option<Hint> {
    hint_remembering(game, &Memory::default(), style)
}

/// The same from someone who has followed the game, and so knows which pieces are unlikely to come.
pub fn hint_remembering(game: &Game, memory: &Memory, style: BotStyle) -> Option<Hint> {
    game.piece()?;
    let searcher = Searcher::new(game.rules(), Weights::of(style).clone());
    let Choice { placement, uses_hold } =
        think(&searcher, game, View::remembering(game, memory), Skill::full().nodes)
            .routes
            .first()?
            .choice;
    let placed =
        PlacedPiece { kind: placement.kind, state: placement.rotation, cells: placement.cells };
    Some(Hint { piece: placed.resolve(game.rules())?, uses_hold })
}

/// A placement, and what the search makes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appraisal {
    /// Where it lands.
    pub piece: Piece,
    pub spin: Spin,
    pub uses_hold: bool,
    /// Whether it is the one that was given as played.
    pub was_played: bool,
    /// The clears and the stack of the best line that begins with it, or `LOST`. Worths compare
    /// within a style; see `config/bot` for what a hole or a tetris counts.
    pub worth: i32,
    /// The same for this placement alone, with nothing searched after it.
    pub worth_at_once: i32,
    /// The rows that it clears.
    pub lines: u8,
    /// The stack that it leaves.
    pub field: Field,
}

/// A judge of the placements in one mode's games.
#[derive(Clone, Debug)]
pub struct Appraiser {
    searcher: Searcher,
}

impl Appraiser {
    pub fn new(rules: &Rules, style: BotStyle) -> Self {
        Self { searcher: Searcher::new(rules, Weights::of(style).clone()) }
    }

    /// Every placement that the piece which has just spawned in `game` can reach, hold included,
    /// best first. Each is searched equally far, with about `nodes` nodes in all.
    ///
    /// `played` is always among them, even if it takes faster hands than the bot's.
    pub fn appraise(
        &self,
        game: &Game,
        memory: &Memory,
        nodes: usize,
        played: Option<Choice>,
    ) -> Vec<Appraisal> {
        let Some(in_play) = game.piece() else { return Vec::new() };
        let mut view = View::remembering(game, memory);
        if game.rules().random_state {
            view.queue[0].rotation = in_play.rotation();
        }
        let mut choices = self.reachable(game, &view);
        if let Some(played) = played {
            choices.retain(|&choice| !played.is_like(choice));
            choices.push(played);
        }

        let tree = Tree::new(&self.searcher, &view);
        let mut search = Search::new(tree);
        let share = nodes / choices.len().max(1);
        let appraise = |&choice: &Choice| {
            let Choice { placement: Placement { cells, spin, .. }, uses_hold } = choice;
            let start = tree.first(0, choice, 0);
            let mut field = view.field;
            Appraisal {
                piece: choice.placement.piece(game.rules().system()),
                spin,
                uses_hold,
                was_played: Some(choice) == played,
                worth: start.map_or(LOST, |start| search.worth(start, share)),
                worth_at_once: start.map_or(LOST, |start| start.worth),
                lines: field.place(cells),
                field,
            }
        };
        let mut appraisals: Vec<_> = choices.iter().map(appraise).collect();
        appraisals.sort_by_key(|appraisal| Reverse(appraisal.worth));
        appraisals
    }

    fn reachable(&self, game: &Game, view: &View) -> Vec<Choice> {
        let gravity = game.gravity();
        let is_unhurried = gravity.rows * UNHURRIED_FRAMES_PER_ROW <= gravity.frames;
        // At 20G the generator also knows what another IRS would have reached.
        if is_unhurried || (gravity.is_instant() && view.fall == Fall::Instant) {
            self.searcher.choices(view, game.can_hold())
        } else {
            Routes::new(game, true).map(|route| route.choice).collect()
        }
    }
}
