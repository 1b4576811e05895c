//! What the binary, the tests, the benchmarks and the fuzzers need beyond the public library.
//!
//! Nothing here is promised to stay.

pub use crate::cli::main;
