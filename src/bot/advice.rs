//! The bot as a coach: a hint for the piece in play, and a worth for each thing it could do.

use std::cmp::Reverse;

use super::planner::think;
use super::route::Routes;
use super::search::Search;
use super::tree::{LOST, Node, Searcher, Tree};
use super::view::View;
use super::{Choice, Fall, Field, Memory, Placement, Skill, Weights};
use crate::engine::{BotStyle, Game, Piece, PlacedPiece, Rules, Spin};

/// With this many frames for each row, a player has time for any move.
const UNHURRIED_FRAMES_PER_ROW: u64 = 8;

/// A worth below this holds a real chance of topping out.
pub const LOSING_WORTH: i32 = LOST / 20;

/// An appraisal searches this many of the choices that look best, and a sample of the others.
const PROMISING: usize = 12;
const SAMPLE_EVERY: usize = 12;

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
    /// best first. Each gets an equal share of `nodes`, but most of those that look bad are not
    /// searched: they are taken to gain from a search as much as a sample of them does.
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
        let mut starts: Vec<_> = choices.iter().map(|&it| (it, tree.first(0, it, 0))).collect();
        starts.sort_by_key(|(_, start)| Reverse(start.map(|start| start.worth)));
        let share = nodes / choices.len().max(1);
        let mut search = Search::new(tree);
        let mut searched = |start: Option<Node>| start.map_or(LOST, |it| search.worth(it, share));

        let is_searched = |rank: usize, choice| {
            rank < PROMISING || rank.is_multiple_of(SAMPLE_EVERY) || Some(choice) == played
        };
        let worths: Vec<_> = (0..)
            .zip(&starts)
            .map(|(rank, &(choice, start))| is_searched(rank, choice).then(|| searched(start)))
            .collect();
        let gains = worths.iter().zip(&starts).skip(PROMISING);
        let gains = gains.filter_map(|(worth, (_, start))| Some((*worth)? - (*start)?.worth));
        // Near a top-out, the way out may look bad at first.
        let is_in_danger = worths.iter().flatten().any(|&worth| worth < LOSING_WORTH);
        let usual_gain = median(gains.collect()).filter(|_| !is_in_danger);

        let appraise = |((choice, start), worth): ((Choice, Option<Node>), Option<i32>)| {
            let Choice { placement: Placement { cells, spin, .. }, uses_hold } = choice;
            let estimate = start.zip(usual_gain).map(|(start, gain)| start.worth + gain);
            let mut field = view.field;
            Appraisal {
                piece: choice.placement.piece(game.rules().system()),
                spin,
                uses_hold,
                was_played: Some(choice) == played,
                worth: worth.or(estimate).unwrap_or_else(|| searched(start)),
                worth_at_once: start.map_or(LOST, |start| start.worth),
                lines: field.place(cells),
                field,
            }
        };
        let mut appraisals: Vec<_> = starts.into_iter().zip(worths).map(appraise).collect();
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

fn median(mut values: Vec<i32>) -> Option<i32> {
    values.sort_unstable();
    values.get(values.len() / 2).copied()
}
