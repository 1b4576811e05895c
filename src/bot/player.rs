//! The bot at the controls of one well.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::iter::repeat_n;

use super::planner::Planner;
use super::route::{Keys, Route, Routes, inputs_for, keys_work, until_spawn};
use super::tree::Searcher;
use super::{Skill, Weights};
use crate::engine::{Button, Frames, Game, Random, Setup};
use crate::replay::{FrameInputs, Strength};

/// A deliberate mistake picks one of this many placements after the best.
const FURTHEST_SLIP: usize = 6;
/// The wait before thinking again about a piece that no keys could lock.
const RETRY_AFTER: usize = 60;

/// Plays one well by its buttons.
pub struct BotPlayer {
    planner: Planner,
    skill: Skill,
    random: Random,
    keys: VecDeque<Option<Button>>,
    /// The frame that `keys` were planned to start on. If the game is at another, they are dropped.
    next_frame: Frames,
    /// The earliest frame on which the pace lets the next piece lock.
    due: Frames,
}

impl BotPlayer {
    /// A bot that thinks on its own thread: an `opponent`, or else the bot to watch.
    pub fn threaded(setup: &Setup, opponent: Option<Strength>) -> Self {
        let skill = opponent.map_or_else(Skill::watched, Skill::of);
        let seed = RandomState::new().hash_one(());
        Self::new(setup, skill, Self::weights(setup, skill).clone(), seed, Planner::threaded)
    }

    /// A bot that thinks within `press`, so that the same setup always gives the same game.
    pub fn headless(setup: &Setup, skill: Skill) -> Self {
        Self::with_weights(setup, skill, Self::weights(setup, skill).clone())
    }

    /// Like `headless`, with other weights than the style's own.
    pub fn with_weights(setup: &Setup, skill: Skill, weights: Weights) -> Self {
        // A seed that differs from the pieces' own, and from that of an opponent of another strength.
        let seed = setup.seed().rotate_left(32) ^ u64::from(skill.pace.0);
        Self::new(setup, skill, weights, seed, Planner::at_once)
    }

    /// Adds the bot's inputs for the next frame of `game`. Call it once before each step.
    pub fn press(&mut self, game: &Game, inputs: &mut FrameInputs) {
        if game.frame() != self.next_frame {
            self.keys.clear();
            self.due = game.frame() + self.skill.pace;
        }
        self.next_frame = game.frame() + Frames::ONE;
        if self.keys.is_empty() && has_something_to_decide(game) {
            self.plan(game);
        }
        inputs_for(game, self.keys.pop_front().flatten())
            .into_iter()
            .for_each(|input| inputs.push(input));
    }

    /// Whether the bot is waiting for its thread. It stops by itself, without a call to `press`.
    pub fn is_thinking(&self) -> bool {
        self.planner.is_busy()
    }

    fn weights(setup: &Setup, skill: Skill) -> &'static Weights {
        Weights::of(skill.style.unwrap_or(setup.mode().info().bot))
    }

    fn new(
        setup: &Setup,
        skill: Skill,
        weights: Weights,
        seed: u64,
        planner: fn(Searcher, usize) -> Planner,
    ) -> Self {
        let mut random = Random::new(seed);
        // Both wells of a match get the same pieces, so two equal bots would mirror each other for ever.
        let fewer = if setup.players() > 1 { random.below(skill.nodes / 4) } else { 0 };
        let planner = planner(Searcher::new(setup.rules(), weights), skill.nodes - fewer);
        Self {
            planner,
            skill,
            random,
            keys: VecDeque::new(),
            next_frame: Frames::ZERO,
            due: skill.pace,
        }
    }

    fn plan(&mut self, game: &Game) {
        let Some(mut answer) = self.planner.poll(game) else { return };
        if answer.routes.len() > 1 && self.random.below(100) < self.skill.slips.into() {
            let slip = 1 + self.random.below(FURTHEST_SLIP.min(answer.routes.len() - 1));
            answer.routes.swap(0, slip);
        }
        self.keys = match best_still_open(game, answer.routes) {
            None => vec![None; RETRY_AFTER],
            // The spawn shows another preview, so only IRS is decided before it.
            Some(route) if game.piece().is_none() => until_spawn(game, route.keys),
            Some(route) => self.paced(game, route),
        }
        .into();
    }

    /// The keys of `route`, spread out to keep the pace as far as gravity allows.
    fn paced(&mut self, game: &Game, route: Route) -> Keys {
        let spare = ((self.due - game.frame()).0 as usize).saturating_sub(route.keys.len());
        let keys = [spare, spare / 2, spare / 4]
            .into_iter()
            .filter(|&extra| extra > 0)
            .map(|extra| spread(&route.keys, extra))
            .find(|keys| keys_work(game, keys, route.choice))
            .unwrap_or(route.keys);
        // A slow piece may be made up for by the next, but time is not saved up for a burst.
        let locks_at = game.frame() + Frames(keys.len() as u32);
        self.due = self.due.max(locks_at - Frames(self.skill.pace.0 / 2)) + self.skill.pace;
        keys
    }
}

/// Between pieces there is only IRS to decide, which matters once gravity leaves no time to turn.
fn has_something_to_decide(game: &Game) -> bool {
    let needs_irs = || {
        game.rules().initial_rotation
            && !game.gravity().is_below_1g()
            && game.next().next().is_some()
    };
    game.piece().is_some() || (game.delay().is_some() && needs_irs())
}

/// The first of `ranked` that can still be carried out. The piece may have fallen since they were found.
fn best_still_open(game: &Game, mut ranked: Vec<Route>) -> Option<Route> {
    let best = ranked.first()?;
    if keys_work(game, &best.keys, best.choice) {
        return Some(ranked.swap_remove(0));
    }
    let mut chosen: Option<(usize, Route)> = None;
    for route in Routes::new(game, true) {
        let rank = ranked.iter().take_while(|old| !old.choice.is_like(route.choice)).count();
        if rank == 0 {
            return Some(route);
        }
        if chosen.as_ref().is_none_or(|(best, _)| rank < *best) {
            chosen = Some((rank, route));
        }
    }
    chosen.map(|(_, route)| route)
}

/// `keys` with `extra` idle frames: a few between the presses, and the rest as a pause for thought.
fn spread(keys: &[Option<Button>], extra: usize) -> Keys {
    const LONGEST_GAP: usize = 10;
    let is_press = |frame: usize| frame > 0 && keys[frame].is_some() && keys[frame - 1].is_none();
    let presses = (0..keys.len()).filter(|&frame| is_press(frame)).count();
    let gap = (extra / (presses + 1)).min(LONGEST_GAP);
    let mut spread = vec![None; extra - gap * presses];
    for (frame, &button) in keys.iter().enumerate() {
        spread.extend(repeat_n(None, if is_press(frame) { gap } else { 0 }));
        spread.push(button);
    }
    spread
}
