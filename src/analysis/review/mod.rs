//! The bot's opinion of each placement of a game. `docs/review.md` explains the verdicts.
//!
//! `turns` finds what the player saw and did, `judge` weighs that against the bot's `merits`,
//! `reason` and `garbage` name the difference, `plans` knows openers and T-spins in sight, and `hindsight`
//! forgives what paid off later.

mod big;
mod follow_up;
mod garbage;
mod hindsight;
mod judge;
mod judgement;
mod merits;
mod plans;
mod puzzle;
mod reason;
mod shape;
mod turns;
mod verdict;

use std::ops::ControlFlow;

pub use follow_up::follow_up;
pub use judgement::Judgement;
pub use puzzle::Puzzle;
pub use reason::Reason;
pub use verdict::Verdict;

use self::judge::Judge;
pub use self::turns::MAX_REVIEWED;
use crate::parallel::{self, EVERY_CORE};
use crate::replay::Replay;

/// The bot's verdicts on one player's game.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// From 0 to 100: the mean of the verdicts' points, or 0 without any.
    pub accuracy: u8,
    pub placements: Vec<Judgement>,
    /// The pieces after the last that a review takes.
    pub unreviewed: u32,
}

/// Judges a seat's placements, on every core. The same replay always gets the same review.
///
/// `on_progress` is told how many are done and how many there are. If it breaks, there is no review.
pub fn review(
    replay: &Replay,
    seat: usize,
    mut on_progress: impl FnMut(usize, usize) -> ControlFlow<()>,
) -> Option<Review> {
    let recorded = replay.outcome().pieces;
    let expected = MAX_REVIEWED.min(recorded as usize);
    let turns = turns::of(replay, seat, MAX_REVIEWED, || on_progress(0, expected))?;
    let played = match (turns.len(), seat) {
        (count @ ..MAX_REVIEWED, _) => count as u32,
        (_, 0) => recorded,
        _ => {
            let mut playback = replay.playback();
            while playback.step(|_| {}) {}
            playback.round().outcome_of(seat).pieces
        }
    };
    let judge = Judge::new(replay.setup().mode());
    let numbered: Vec<_> = plans::in_openers(&turns).into_iter().enumerate().collect();
    let judge_turn = |&(index, is_in_opener): &(usize, bool)| {
        let turn = &turns[index];
        let judgement = hindsight::soften(judge.judge(turn), &turns[index..]);
        match judgement.verdict {
            Verdict::Best | Verdict::Good => judgement,
            _ if is_in_opener => judgement.excused(Reason::KnownOpener),
            _ if judge.sets_up_spin(turn, &judgement) => judgement.excused(Reason::SetsUpSpin),
            _ => judgement,
        }
    };
    let (placements, flow) = parallel::map(&numbered, EVERY_CORE, &mut on_progress, judge_turn);
    flow.continue_value()?;
    let points: usize = placements.iter().map(|placement| placement.verdict.points()).sum();
    let count = placements.len();
    let accuracy = ((points + count / 2) / count.max(1)) as u8;
    let unreviewed = played.saturating_sub(count as u32);
    Some(Review { accuracy, placements, unreviewed })
}

impl Review {
    /// Why there are no placements, if there are none.
    pub fn why_empty(&self) -> Option<&'static str> {
        self.placements.is_empty().then_some("No piece was placed")
    }

    /// How many placements got `verdict`.
    pub fn count(&self, verdict: Verdict) -> usize {
        self.placements.iter().filter(|placement| placement.verdict == verdict).count()
    }
}
