//! The rules as a whole: their list, their limits, and the checked form.

pub mod checked;
pub mod levels;
pub mod queries;
pub mod ranges;
pub mod rule_set;
