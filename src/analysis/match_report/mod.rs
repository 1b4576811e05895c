//! A match with garbage from one player's side: each round's figures, and why it was lost.

mod defeat;
mod figures;

use self::defeat::Attacks;
pub use self::defeat::Defeat;
pub use self::figures::{MATCH_FIGURES, MatchFigure};
use super::{ReplayState, RoundFigures};
use crate::engine::Frames;
use crate::replay::Replay;

/// One round, for a player and their rival in it.
#[derive(Clone, Copy, Debug)]
pub struct RoundReport {
    /// As `Playback::elapsed` counts.
    pub ends_at: Frames,
    pub has_won: bool,
    pub own: RoundFigures,
    /// The other player who lasted longest.
    pub rival_seat: usize,
    pub rival: RoundFigures,
    /// The rival's, if the player has won.
    pub defeat: Defeat,
}

/// Every round of a match with garbage. Any other game has none.
pub fn match_report(replay: &Replay, seat: usize) -> Vec<RoundReport> {
    let seats = replay.setup().players();
    let mut reports = Vec::new();
    let mut attacks = vec![Attacks::default(); seats];
    let mut state = ReplayState::start(replay);
    while replay.setup().rules().versus.is_some() && state.step() {
        let round = state.playback().round();
        let games = round.games();
        for (seat, attacks) in attacks.iter_mut().enumerate() {
            attacks.observe(&state.events()[seat], &games[seat]);
        }
        let ends_at = state.playback().elapsed();
        if !round.is_over() && ends_at < replay.length() {
            continue;
        }
        let others = (0..seats).filter(|&other| other != seat);
        let rival = others.min_by_key(|&other| round.place_of(other)).unwrap_or(seat);
        let has_won = round.is_won_by(seat);
        let [loser, winner] = if has_won { [rival, seat] } else { [seat, rival] };
        reports.push(RoundReport {
            ends_at,
            has_won,
            own: state.stats()[seat].round,
            rival_seat: rival,
            rival: state.stats()[rival].round,
            defeat: attacks[loser].defeat(&games[loser], &attacks[winner]),
        });
        attacks.fill(Attacks::default());
    }
    reports
}

/// The figures of all the rounds together: the player's, and their rivals'.
pub fn match_totals(rounds: &[RoundReport]) -> [RoundFigures; 2] {
    let mut totals = [RoundFigures::default(); 2];
    for round in rounds {
        totals = [totals[0].plus(round.own), totals[1].plus(round.rival)];
    }
    totals
}
