//! Ways to get better that are not whole games.

mod attempt;
mod building;
mod drill;
mod lesson;
mod perfect_clear;
mod record;
mod sandbox;
mod supply;

pub use attempt::{Attempt, Slip};
pub use building::{Builder, Miss};
pub use drill::{Drill, DrillRecord, Target};
pub use lesson::{Lesson, first_course, lessons, training_mode};
pub use perfect_clear::{MAX_ROWS, Problem, Solution, Solver, Start, TooHard, hint};
pub use record::{Guidance, TrainingRecord};
pub use sandbox::{beside_covered_spawn, practice_like};
pub use supply::Supply;

pub use crate::analysis::openers::{self, Opener};
