//! What can be learned from a game: its figures, its faults, and the bot's opinion of it.

mod console_figures;
mod finesse;
mod habits;
mod key_count;
mod match_report;
mod medals;
pub mod openers;
mod pace;
mod review;
mod round_figures;
mod rounds;
mod sections;
mod stats;
mod timeline;

pub use console_figures::ConsoleFigures;
pub use finesse::Finesse;
pub use habits::{Direction, Habit, HabitReport, Lapse, Study, Trend, habits};
pub use match_report::{
    Defeat, MATCH_FIGURES, MatchFigure, RoundReport, match_report, match_totals,
};
pub use medals::{Medal, Medals, Metal};
pub use pace::{Lead, Pace};
pub use review::{Judgement, MAX_REVIEWED, Puzzle, Reason, Review, Verdict, follow_up, review};
pub use round_figures::RoundFigures;
pub use rounds::{RoundResult, rounds};
pub use sections::{SectionRow, SectionTable};
pub use stats::{Fault, Stats};
pub use timeline::{ReplayState, Timeline};
