//! Ways to get better that are not whole games.

mod lesson;

pub use lesson::{Attempt, Lesson, lessons};
