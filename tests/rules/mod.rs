//! The rules, through play. Expected values are the published ones, never read from `config/`.

mod arcade_grades;
mod arcade_timing;
mod big;
mod blitz;
mod classic_practice;
mod console;
mod corrections;
mod dealing;
mod events;
pub mod generate;
mod goals;
mod guideline;
mod guideline_scoring;
mod handling;
mod league;
mod mode_files;
mod play;
mod players;
mod properties;
mod retro;
mod rising_garbage;
mod shapes;
mod survival;
mod tgm3;
mod turning;
mod versus;
