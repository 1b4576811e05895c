//! What a game earns: spins, chains, score, levels, sections and grades.

pub mod chains;
pub mod grade;
pub mod grading;
pub mod level;
pub mod scoring;
pub mod section_grading;
pub mod sections;
pub mod spins;
