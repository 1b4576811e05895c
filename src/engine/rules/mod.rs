//! Everything that a mode can set: gravity, locking, dealing, scoring, grades and garbage.

pub mod chains;
pub mod checked;
pub mod dealer;
pub mod garbage;
pub mod goal;
pub mod grade;
pub mod grading;
pub mod gravity;
pub mod handling;
pub mod level;
pub mod lock;
pub mod machine;
pub mod patch;
pub mod queries;
pub mod ranges;
pub mod rising_garbage;
pub mod rule_set;
pub mod scoring;
pub mod section_grading;
pub mod sections;
pub mod spins;
pub mod steps;
