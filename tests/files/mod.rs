//! The player's files, and the commands that show them.

mod as_people_have_them;
mod commands;
mod fixtures;
mod games;
pub mod home;
mod journals;
mod later_releases;
mod long_work;
mod mode_names;
mod modes;
mod practice;
mod replays;
mod scores;
mod settings;
mod themes;
mod typos;

use wallkick::internal::store::Problems;

/// What `read` gives, and the problems that it reports.
fn reported<T>(read: impl FnOnce(&mut Problems) -> T) -> (T, Vec<String>) {
    let mut problems = Problems::new();
    let value = read(&mut problems);
    (value, problems.iter().map(ToString::to_string).collect())
}

#[track_caller]
fn quietly<T>(read: impl FnOnce(&mut Problems) -> T) -> T {
    let (value, problems) = reported(read);
    assert_eq!(problems, [""; 0]);
    value
}

/// `read` must report one problem, which has all of `words`.
#[track_caller]
fn complaining<T>(words: &[&str], read: impl FnOnce(&mut Problems) -> T) -> T {
    let (value, problems) = reported(read);
    assert_eq!(problems.len(), 1, "{problems:?} for {words:?}");
    assert_mentions(&problems[0], words);
    value
}

#[track_caller]
fn assert_mentions(text: impl ToString, words: &[&str]) {
    let text = text.to_string();
    assert!(words.iter().all(|word| text.contains(word)), "{words:?} in: {text}");
}
