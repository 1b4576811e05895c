//! The coach from outside: fumens, lessons and reviews.

mod fumen_reading;
mod fumen_writing;
mod habits;
mod lessons;
mod review;

use std::process::{Command, Output};

use wallkick::{Button, Input};

fn wallkick(args: &[&str]) -> Output {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_wallkick"));
    command.args(args).env("WALLKICK_HOME", home.path()).output().unwrap()
}

/// A frame's inputs that tap each button in turn.
fn taps(buttons: &[Button]) -> Vec<Input> {
    buttons.iter().flat_map(|&button| [Input::Press(button), Input::Release(button)]).collect()
}
