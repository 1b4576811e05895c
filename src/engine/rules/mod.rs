//! Everything that a mode can set: gravity, locking, dealing, scoring, grades and garbage.

pub mod dealer;
pub mod garbage;
pub mod goal;
pub mod gravity;
pub mod handling;
pub mod league;
pub mod lock;
pub mod machine;
pub mod progress;
pub mod rising_garbage;
pub mod set;
