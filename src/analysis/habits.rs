//! What a player does wrong again and again, over the reviews of many games.

use std::cmp::Reverse;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Reason, Review, Verdict};

/// Each half of the games needs this many pieces before the two are compared.
const MIN_PIECES_FOR_TREND: u32 = 100;

/// A family of the review's reasons, which one piece of advice covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Habit {
    LeavingHoles,
    BuryingHoles,
    BuildingHigh,
    RoughStack,
    IgnoringPreviews,
    WastingTSpins,
    WastingTetrises,
    MissingClears,
    NotCancelling,
    NotDigging,
    BreakingChains,
}

/// The faults of one game: all that the coach keeps of its review.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Study {
    pub pieces: u32,
    pub lapses: Vec<Lapse>,
}

/// A placement that was an inaccuracy or worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lapse {
    /// That of its `Judgement`.
    pub number: u32,
    pub habit: Habit,
    pub verdict: Verdict,
    /// Whether the stack was at the top already, where little is left to learn.
    pub is_desperate: bool,
}

/// How one habit shows in a run of games.
#[derive(Clone, Debug)]
pub struct HabitReport {
    pub habit: Habit,
    pub count: u32,
    pub per_100_pieces: f64,
    /// `None` while there are too few games.
    pub trend: Option<Trend>,
    /// The latest of its worst cases, with the index of that game.
    pub example: (usize, Lapse),
    cost: u32,
}

/// A habit's rate in the older half of the pieces and in the newer, for each hundred.
#[derive(Clone, Copy, Debug)]
pub struct Trend {
    pub before: f64,
    pub now: f64,
    pub direction: Direction,
}

/// Which way a habit is going, by more than chance would explain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Better,
    Steady,
    Worse,
}

impl Habit {
    const ALL: [Self; 11] = [
        Self::LeavingHoles,
        Self::BuryingHoles,
        Self::BuildingHigh,
        Self::RoughStack,
        Self::IgnoringPreviews,
        Self::WastingTSpins,
        Self::WastingTetrises,
        Self::MissingClears,
        Self::NotCancelling,
        Self::NotDigging,
        Self::BreakingChains,
    ];

    /// `None` for a reason that is no fault.
    pub fn of(reason: Reason) -> Option<Self> {
        use Reason::*;
        Some(match reason {
            LeavesHoles(_) | CoversWell => Self::LeavingHoles,
            BuriesHole | LeavesHoleShut => Self::BuryingHoles,
            TopsOut | RisksTopOut | BuildsHigh => Self::BuildingHigh,
            MakesPit | Roughens => Self::RoughStack,
            SuitsQueueLess => Self::IgnoringPreviews,
            SpoilsSlot | WastesT | MissesSetUp => Self::WastingTSpins,
            WastesI | Burns | HoldsOffGarbage => Self::WastingTetrises,
            MissesFinish | MissesPerfectClear | MissesClear => Self::MissingClears,
            MissesCancel => Self::NotCancelling,
            CoversGarbage | MissesDig => Self::NotDigging,
            BreaksChain => Self::BreakingChains,
            PaidOff | KnownOpener | SetsUpSpin => return None,
        })
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::LeavingHoles => "Leaving holes",
            Self::BuryingHoles => "Burying holes",
            Self::BuildingHigh => "Building too high",
            Self::RoughStack => "A rough stack",
            Self::IgnoringPreviews => "Not looking ahead",
            Self::WastingTSpins => "Wasting T-spins",
            Self::WastingTetrises => "Wasting tetrises",
            Self::MissingClears => "Missing clears",
            Self::NotCancelling => "Not cancelling",
            Self::NotDigging => "Not digging",
            Self::BreakingChains => "Breaking chains",
        }
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::LeavingHoles => {
                "You cover empty cells when there is a clean place. Try the hold before you do."
            }
            Self::BuryingHoles => {
                "You stack on top of a hole. Build beside it, and clear the rows over it first."
            }
            Self::BuildingHigh => {
                "You pile up where there is room lower down. Keep the middle columns low."
            }
            Self::RoughStack => {
                "You leave steps and gaps that few pieces fit. Keep it flat, with one well."
            }
            Self::IgnoringPreviews => {
                "You take the place that the next piece needs. Look at it before you drop."
            }
            Self::WastingTSpins => {
                "You pass up T-spins, or spoil their slots. Hold the T while a slot is near."
            }
            Self::WastingTetrises => {
                "You clear small while a tetris is near. Keep the well open, and the I for it."
            }
            Self::MissingClears => "You build on when a clear is there. Look for full rows first.",
            Self::NotCancelling => {
                "You let garbage in with an attack in hand. Clear first when the meter is up."
            }
            Self::NotDigging => {
                "You build over the garbage. Keep its hole open, and dig when you are high."
            }
            Self::BreakingChains => {
                "You end a back-to-back chain with a plain clear. Keep it unless you are in danger."
            }
        }
    }
}

impl Lapse {
    /// A blunder can lose a game, and an inaccuracy is soon made up for.
    fn cost(self) -> u32 {
        match self.verdict {
            Verdict::Blunder => 9,
            Verdict::Mistake => 4,
            _ => 1,
        }
    }
}

impl From<&Review> for Study {
    fn from(review: &Review) -> Self {
        let faults = review.placements.iter().filter(|it| it.verdict > Verdict::Good);
        let lapses = faults.filter_map(|it| {
            let is_desperate = it.board.stack_height() + 3 > it.board.height();
            let habit = Habit::of(it.reason?)?;
            Some(Lapse { number: it.number, habit, verdict: it.verdict, is_desperate })
        });
        Self { pieces: review.placements.len() as u32, lapses: lapses.collect() }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Better => "better",
            Self::Steady => "steady",
            Self::Worse => "worse",
        })
    }
}

/// The habits that show in `games`, which come newest first. The costliest is first.
pub fn habits(games: &[Study]) -> Vec<HabitReport> {
    let mut reports: Vec<_> = Habit::ALL.iter().filter_map(|&it| report(it, games)).collect();
    reports.sort_by_key(|report| Reverse(report.cost));
    reports
}

fn lapses(habit: Habit, games: &[Study]) -> impl Iterator<Item = (usize, Lapse)> {
    let all = games.iter().enumerate();
    let all = all.flat_map(|(index, game)| game.lapses.iter().map(move |&lapse| (index, lapse)));
    all.filter(move |(_, lapse)| lapse.habit == habit)
}

fn pieces(games: &[Study]) -> u32 {
    games.iter().map(|game| game.pieces).sum()
}

fn report(habit: Habit, games: &[Study]) -> Option<HabitReport> {
    let example = lapses(habit, games).min_by_key(|(_, lapse)| Reverse(lapse.verdict))?;
    let count = lapses(habit, games).count() as u32;
    Some(HabitReport {
        habit,
        count,
        per_100_pieces: 100.0 * f64::from(count) / f64::from(pieces(games)),
        trend: trend(habit, games),
        example,
        cost: lapses(habit, games).map(|(_, lapse)| lapse.cost()).sum(),
    })
}

fn trend(habit: Habit, games: &[Study]) -> Option<Trend> {
    let imbalance = |&split: &usize| pieces(&games[..split]).abs_diff(pieces(&games[split..]));
    let (newer, older) = games.split_at((1..games.len()).min_by_key(imbalance)?);
    if pieces(newer).min(pieces(older)) < MIN_PIECES_FOR_TREND {
        return None;
    }
    let hundreds = |games: &[Study]| f64::from(pieces(games)) / 100.0;
    let rate = |games: &[Study]| lapses(habit, games).count() as f64 / hundreds(games);
    let before = rate(older);
    let now = rate(newer);
    // One and a half standard deviations of the difference, if lapses come at random.
    let chance = 1.5 * (rate(games) * (1.0 / hundreds(older) + 1.0 / hundreds(newer))).sqrt();
    let direction = match now - before {
        change if change < -chance => Direction::Better,
        change if change > chance => Direction::Worse,
        _ => Direction::Steady,
    };
    Some(Trend { before, now, direction })
}
