//! Ways to get better that are not whole games.

mod drill;
mod lesson;

pub use drill::{Drill, DrillRecord, Target};
pub use lesson::{Attempt, Lesson, lessons};
