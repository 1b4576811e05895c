//! What the fuzzers in `fuzz/` have found, each widened to its kind.

mod settings;
