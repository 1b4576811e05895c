//! The rules as a whole: their list, how a file changes them, their limits, and the checked form.

pub mod checked;
pub mod patch;
pub mod queries;
pub mod ranges;
pub mod rule_set;
pub mod steps;
