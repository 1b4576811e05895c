//! What a game earns: clears, spins, chains, score, levels, sections, grades and its outcome.

pub mod chains;
pub mod clear;
pub mod grade;
pub mod grading;
pub mod level;
pub mod outcome;
pub mod scoring;
pub mod section_grading;
pub mod sections;
pub mod spins;
