//! The bot: its placements, its keys, its play, its advice and its commands.

#![cfg(feature = "app")]

mod advice;
#[path = "../replays/command.rs"]
mod command;
mod commands;
mod finesse;
#[path = "../rules/generate.rs"]
mod generate;
#[cfg(unix)]
mod guest;
mod ladder;
mod placements;
mod player;
mod routes;
mod scene;
mod tbp;
