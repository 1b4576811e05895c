//! The trainers for openers and perfect clears: a list and a well for each, and what they share.

pub mod opener;
pub mod openers;
pub mod perfect_clear;
pub mod perfect_clears;
mod record;
mod well;
