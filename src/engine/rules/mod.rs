//! Everything that a mode can set: gravity, locking, dealing, scoring, grades and garbage.
//!
//! Each kind of rule has a file, which builds on `steps` (values that change with the level) and
//! `patch` (rules that a file gives in part). `set` puts them all together and checks them.

pub mod button;
pub mod garbage;
pub mod goal;
pub mod gravity;
pub mod handicap;
pub mod handling;
pub mod league;
pub mod lock;
pub mod machine;
pub mod patch;
pub mod progress;
pub mod randomizer;
pub mod rising_garbage;
pub mod set;
pub mod steps;
pub mod versus;
