//! A match round by round, found by playing it.

use super::round_figures::RoundFigures;
use super::stats::Stats;
use super::timeline::ReplayState;
use crate::replay::Replay;

/// How one round of a match went for one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoundResult {
    pub has_won: bool,
    pub figures: RoundFigures,
}

/// By round, and then by seat. A game played alone has none.
pub fn rounds(replay: &Replay) -> Vec<Vec<RoundResult>> {
    let mut rounds: Vec<Vec<RoundResult>> = Vec::new();
    let mut state = ReplayState::start(replay);
    while replay.setup().is_match() && state.step() {
        let round = state.playback().round();
        if round.is_over() || state.playback().elapsed() == replay.length() {
            let seats = state.stats().iter().enumerate();
            let result = |(seat, stats): (usize, &Stats)| RoundResult {
                has_won: round.is_won_by(seat),
                figures: stats.round,
            };
            rounds.push(seats.map(result).collect());
        }
    }
    rounds
}
