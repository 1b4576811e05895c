//! A player that sees what a person sees and presses the same buttons. `docs/bot.md` explains it.
//!
//! | To | Use |
//! |---|---|
//! | play a well | [`BotPlayer`], with a [`Skill`] or one of the [`opponents`]; [`play`] for a whole game |
//! | offer the next opponent | [`ladder`] |
//! | let another program play a well | [`tbp::Guest`] |
//! | show the best move | [`hint`] |
//! | judge a move | [`Appraiser::appraise`], with the move as a [`Choice`] of a [`Placement`] |
//! | describe a stack | [`Field`]: its `holes`, `heights` and `well` |
//!
//! From the bottom up: `field` is the bitboard, and `placements` finds where a piece can go on it.
//! `evaluation` gives a stack its worth, `tree` plays a placement, and `search` looks ahead from a
//! `view`. `route` finds the buttons, and `player` presses them.

mod advice;
mod beat;
mod columns;
mod evaluation;
mod field;
mod headless;
mod interior;
mod odds;
mod opponents;
mod perft;
mod placements;
mod planner;
mod player;
mod route;
mod search;
mod slots;
pub mod tbp;
mod tree;
mod view;
mod weights;

pub use advice::{Appraisal, Appraiser, Hint, LOSING_WORTH, hint, hint_remembering};
pub use field::{Field, LowestColumn};
pub use headless::{Performance, play, tally};
pub use odds::Memory;
pub use opponents::{Opponent, Skill, Step, at_speed, ladder, opponents, strongest};
pub use perft::perft;
pub use placements::{Fall, Generator, Placement};
pub use player::BotPlayer;
pub use route::{Route, Routes, inputs_for};
pub use tree::{Choice, LOST};
pub use weights::{Feature, Weights};
