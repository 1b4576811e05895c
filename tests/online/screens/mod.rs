//! Online play as an `App` shows it.

mod changes;
mod pages;
mod saving;
mod visitor;
