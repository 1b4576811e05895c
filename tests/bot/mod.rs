//! The bot: its placements, its keys, its play, its advice and its commands.

mod advice;
mod commands;
mod finesse;
#[cfg(unix)]
mod guest;
mod ladder;
mod placements;
mod player;
mod routes;
mod scene;
mod tbp;
