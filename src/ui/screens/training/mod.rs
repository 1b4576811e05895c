//! The trainers for openers and perfect clears: a list and a well for each, and what they share.

pub mod coach;
pub mod opener;
pub mod openers;
pub mod perfect_clear;
pub mod perfect_clears;
pub mod puzzles;
mod record;
mod well;
