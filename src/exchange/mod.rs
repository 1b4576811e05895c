//! The formats of other programs.

pub mod fumen;
pub mod tetrio;
