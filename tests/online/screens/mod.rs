//! Online play as an `App` shows it.

mod changes;
mod evening;
mod pages;
mod saving;
mod visitor;
