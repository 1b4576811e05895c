//! The bot: its placements, its keys, its play, its advice and its commands.

#![cfg(feature = "app")]

mod advice;
#[path = "../replays/command.rs"]
mod command;
mod commands;
#[path = "../rules/generate.rs"]
mod generate;
mod placements;
mod player;
mod routes;
mod scene;
mod tbp;
