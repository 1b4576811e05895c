//! What the binary, the tests, the benchmarks and the fuzzers need beyond the public library.
//!
//! Nothing here is promised to stay.

pub use crate::cli::main;
pub use crate::engine::{Position, Stack};

pub mod bot {
    pub use crate::bot::*;
    pub use crate::engine::BotStyle;
    pub use crate::replay::{FrameInputs, Strength};
}

pub mod fumen {
    pub use crate::fumen::*;
}

pub mod practice {
    pub use crate::practice::*;
}

pub mod review {
    pub use crate::analysis::{Judgement, Reason, Review, Verdict};
}
