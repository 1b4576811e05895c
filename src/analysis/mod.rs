//! What can be learned from a game: its figures, its faults, and the bot's opinion of it.

mod finesse;
mod key_count;
pub mod openers;
mod pace;
mod review;
mod round_figures;
mod sections;
mod stats;
mod timeline;

pub use finesse::Finesse;
pub use pace::{Lead, Pace};
pub use review::{Judgement, Reason, Review, Verdict, follow_up, review};
pub use round_figures::RoundFigures;
pub use sections::{SectionRow, SectionTable};
pub use stats::{Fault, Stats};
pub use timeline::{ReplayState, Timeline};
