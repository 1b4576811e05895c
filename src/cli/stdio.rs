//! The standard streams: printing that survives a closed pipe, and reading lines within a limit.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};
use std::ops::ControlFlow;

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::store::OnProgress;
use crate::text::printable;

pub fn line(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}

/// Prints `value` as one line of JSON.
pub fn json(value: &impl Serialize) -> io::Result<()> {
    line(serde_json::to_string(value)?)
}

/// Tells the user on standard error. The message may quote a file, so it is made printable.
pub fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "wallkick: {}", printable(&message.to_string()));
}

pub fn warn_each(messages: impl IntoIterator<Item = impl Display>) {
    for message in messages {
        warn(message);
    }
}

/// `text` with spaces after it up to `columns`. `format!` would count a wide character as one.
pub fn padded(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
}

/// Runs `work` with a progress bar, which is drawn on standard error if that is a terminal.
pub fn with_progress<T>(doing: &str, unit: &str, work: impl FnOnce(OnProgress) -> T) -> T {
    let style = ProgressStyle::with_template(&format!("{doing} {{bar:30}} {{pos}}/{{len}} {unit}"));
    let bar = ProgressBar::new(0).with_style(style.expect("the template is valid"));
    let result = work(&mut |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
        ControlFlow::Continue(())
    });
    bar.finish_and_clear();
    result
}

/// A reader that stops early, as `head` does, has had all that it wanted.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// A line of input, for the commands that serve requests.
pub enum Line {
    Text(Vec<u8>),
    /// It has been skipped without being kept in memory.
    TooLong,
}

/// The next line of `input` if it has at most `limit` bytes, or `None` at the end.
pub fn read_line(input: &mut impl BufRead, limit: usize) -> io::Result<Option<Line>> {
    let mut text = Vec::new();
    input.by_ref().take(limit as u64 + 1).read_until(b'\n', &mut text)?;
    if text.len() > limit && !text.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Line::TooLong));
    }
    Ok((!text.is_empty()).then_some(Line::Text(text)))
}
