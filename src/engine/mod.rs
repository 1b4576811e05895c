//! The rules of play, as a value: no clock, file, float or terminal.
//!
//! A [`Mode`] and a seed make a [`Setup`], a setup makes a [`Game`], and [`Game::step`] plays one
//! frame of it.

mod active;
mod auto_shift;
mod board;
mod built_in;
mod card;
mod dealer;
mod event;
mod frames;
mod game;
mod garbage;
mod grade;
mod gravity;
mod input;
mod invalid;
mod level;
mod lock;
mod mode;
mod outcome;
mod pad;
mod piece;
mod position;
mod random;
mod rotation;
mod rotation_file;
mod round;
mod rule_set;
mod rules;
mod scoring;
mod setup;
mod steps;

pub use board::{Block, Board, MAX_HEIGHT, MAX_WIDTH, MIN_WIDTH, RowSet};
pub use built_in::{BUILT_IN_MODES, SELECTABLE_ROTATIONS};
pub use card::{BotStyle, Card, Figure, Group, Ranking};
pub use dealer::{Dealt, MAX_PREVIEWS, Randomizer};
pub use event::{Clear, Event, Lock, Spin};
pub use frames::Frames;
pub use game::{Delay, Game};
pub use garbage::Versus;
pub use grade::{Grade, Grading};
pub use gravity::{Gravity, GravityCurve};
pub use input::{Button, Command, Direction, Handling, Input};
pub use invalid::Invalid;
pub use level::Leveling;
pub use lock::LockReset;
pub use mode::{Mode, ModeFile, RotationChoice};
pub use outcome::{Outcome, Status, Summary};
pub use piece::{Piece, PieceKind, Point, Queue, Rotation, Shape, Turn};
pub use position::{PlacedPiece, Position, Stack};
pub use random::Random;
pub use rotation::{Kick, RotationSystem};
pub use rotation_file::{Hue, KickCondition, RotationFile, Spawn};
pub use round::Round;
pub use rule_set::{Drops, Goal, LockOut, Machine, RulePatch, RuleSet};
pub use rules::Rules;
pub use scoring::{FULL_SPIN_TEST, Scoring, judge_spin, t_centre_and_point};
pub use setup::Setup;
pub use steps::Steps;
