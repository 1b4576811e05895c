//! The rules of play, as a value: no clock, file, float or terminal.
//!
//! A [`Mode`] and a seed make a [`Setup`], a setup makes a [`Game`], and [`Game::step`] plays one
//! frame of it.
//!
//! From the bottom up: `field` is the well and the pieces, `rules` is all that a mode can set, `mode`
//! is the files that set it, and `play` is the game. Each imports only those before it.

mod field;
mod frames;
mod invalid;
mod mode;
mod play;
mod random;
mod rules;

pub use field::board::{Board, RowSet};
pub use field::cell::{Block, Cell, MAX_HEIGHT, MAX_WIDTH, MIN_WIDTH};
pub use field::piece::{Piece, PieceKind, Rotation, Turn};
pub use field::point::{Direction, Point};
pub use field::queue::Queue;
pub use field::rotation::{Kick, RotationSystem, SELECTABLE_ROTATIONS};
pub use field::rotation_file::{Hue, KickCondition, LockReset, RotationFile, Spawn};
pub use field::shape::Shape;
pub use field::stack::Stack;
pub use frames::Frames;
pub use invalid::{FieldPath, Invalid};
pub use mode::Mode;
pub use mode::built_in::BUILT_IN_MODES;
pub use mode::file::{ModeFile, RotationChoice};
pub use mode::info::{BotStyle, Figure, Group, ModeInfo, Ranking};
pub use play::event::{Event, Lock};
pub use play::game::{Delay, Game};
pub use play::input::{Aim, Command, Input, Ruling};
pub use play::lineup::{Footing, Lineup};
pub use play::position::{PlacedPiece, Position};
pub use play::round::Round;
pub use play::setup::{SeatSetup, Setup};
pub use random::Random;
pub use rules::button::Button;
pub use rules::garbage::{Attacks, TimedGarbage};
pub use rules::goal::{Goal, LockOut, RollKind, TimeLimit};
pub use rules::gravity::{Gravity, GravityCurve, RisingGravity};
pub use rules::handicap::Handicap;
pub use rules::handling::Handling;
pub use rules::league::{League, LeagueRoom, Packets};
pub use rules::machine::{Drops, Machine, Quirks};
pub use rules::progress::chains::Chains;
pub use rules::progress::clear::{Clear, Spin};
pub use rules::progress::grade::Grade;
pub use rules::progress::grading::Grading;
pub use rules::progress::level::Leveling;
pub use rules::progress::outcome::{Outcome, Status, StoredOutcome, Summary};
pub use rules::progress::scoring::Scoring;
pub use rules::progress::sections::{MAX_SECTIONS, SECTION_LEVELS, Section};
pub use rules::progress::spins::{FULL_SPIN_TEST, Spins, t_centre_and_point};
pub use rules::randomizer::{Dealt, MAX_PREVIEWS, Randomizer};
pub use rules::set::checked::Rules;
pub use rules::set::rule_set::{RulePatch, RuleSet};
pub use rules::steps::Steps;
pub use rules::versus::Versus;
