//! The bot at the controls of one well.

use std::hash::{BuildHasher, RandomState};

use super::beat::Beat;
use super::odds::Memory;
use super::planner::Planner;
use super::route::{Hands, OWN_HANDLING, Route, Routes, keys_work, until_spawn};
use super::tree::Searcher;
use super::{Skill, Weights};
use crate::engine::{Frames, Game, Random, Setup};
use crate::replay::FrameInputs;

/// A deliberate mistake picks one of this many placements after the best.
const MAX_SLIP: usize = 6;
/// The wait before thinking again about a piece that no keys could lock.
const RETRY_AFTER: usize = 60;

/// The bot as a player of one well, which it plays by its buttons.
pub struct BotPlayer {
    planner: Planner,
    skill: Skill,
    random: Random,
    memory: Memory,
    hands: Hands,
}

impl BotPlayer {
    /// A bot that thinks on its own thread.
    pub fn threaded(setup: &Setup, skill: Skill) -> Self {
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
        self.memory.watch(game);
        if self.hands.begin_frame(game) && has_something_to_decide(game) {
            self.plan(game);
        }
        self.hands.press(game, inputs);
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
        // The two wells of a match share their seed.
        let beat = skill.is_uneven.then(|| Beat::new(!setup.seed() ^ skill.nodes as u64));
        let hands = Hands::new(skill.pace, beat);
        Self { planner, skill, random, memory: Memory::default(), hands }
    }

    fn plan(&mut self, game: &Game) {
        let Some(mut answer) = self.planner.poll(game, &self.memory) else { return };
        if answer.routes.len() > 1 && self.random.below(100) < self.skill.slips.into() {
            let slip = 1 + self.random.below(MAX_SLIP.min(answer.routes.len() - 1));
            answer.routes.swap(0, slip);
        }
        match best_still_open(game, answer.routes) {
            None => self.hands.take_keys(vec![None; RETRY_AFTER]),
            // The spawn shows another preview, so only IRS is decided before it.
            Some(route) if game.piece().is_none() => {
                self.hands.take_keys(until_spawn(game, route.keys));
            }
            Some(quickest) => {
                let route = self.finesse_for(game, &quickest).unwrap_or(quickest);
                self.hands.take_route(game, OWN_HANDLING, route);
            }
        }
    }

    /// The fewest presses for the same choice, if there is time for them. A machine's own DAS is
    /// slower than the bot's taps, so at full speed the bot keeps to those.
    fn finesse_for(&self, game: &Game, quickest: &Route) -> Option<Route> {
        if self.skill.pace == Frames::ZERO && !game.rules().uses_player_handling() {
            return None;
        }
        let time = self.hands.time_left(game).max(quickest.keys.len());
        Routes::with_finesse(game, OWN_HANDLING, quickest.choice)
            .find(|route| route.choice.is_like(quickest.choice))
            .filter(|route| game.gravity().is_below_1g() || route.keys.len() <= time)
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
    if keys_work(game, OWN_HANDLING, &best.keys, best.choice) {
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
