//! How one screen leads to another: what a screen is, what it can ask for, and where it can go.

pub mod destination;
pub mod exercise;
pub mod request;
pub mod screen;
pub mod sides;
