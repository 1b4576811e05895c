//! The well and what is in it: the board, pieces, their shapes and how they turn.

pub mod board;
pub mod cell;
pub mod piece;
pub mod point;
pub mod queue;
pub mod rotation;
pub mod rotation_file;
pub mod shape;
pub mod stack;
