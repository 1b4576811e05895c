//! What can be learned from a game after it has been played.

mod review;

pub use review::{Judgement, Reason, Review, Verdict, review};
