//! How one screen leads to another: what a screen is, what it can ask for, and where that goes.

pub mod destination;
pub mod request;
pub mod router;
pub mod screen;
