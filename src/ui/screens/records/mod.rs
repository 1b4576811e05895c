//! The pages that look back over the games that have been played.

mod game_list;
pub mod high_scores;
pub mod replays;
pub mod statistics;
