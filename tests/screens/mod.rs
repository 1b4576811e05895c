//! The interface without a terminal: keys and time go in, and the picture is read.

mod classic_practice;
mod coaching;
mod colours;
mod effects;
mod finesse;
mod first_course;
mod game;
mod held_keys;
mod jobs;
mod many_seats;
mod menu;
mod monkey;
mod mouse;
mod opponents;
mod pictures;
pub mod player;
mod records;
mod replays;
mod results;
mod saving;
mod settings;
mod training;
mod two_players;
