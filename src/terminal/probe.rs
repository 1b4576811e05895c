//! Finding out where key releases would come from. Only `wallkick doctor` does this: the game
//! asks nothing, and goes by the keys that arrive.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use super::capabilities::variable;
use super::desktop;

/// How long the terminal, and then the desktop, may take to answer.
const PATIENCE: Duration = Duration::from_secs(2);

/// The source of key releases that the game would use here.
pub enum Releases {
    WindowsConsole,
    KittyProtocol,
    Win32InputMode,
    /// With the desktop's name.
    Desktop(String),
    /// With why the desktop cannot be asked.
    None(anyhow::Error),
}

pub fn find_releases() -> Releases {
    if cfg!(windows) {
        return Releases::WindowsConsole;
    }
    // Zellij says that it reports releases, and sends none.
    let answers =
        if is_in_multiplexer() { String::new() } else { ask_terminal().unwrap_or_default() };
    let mut answers = answers.split("\x1b[?").skip(1);
    // A mode's state is 0 if the terminal does not know it, and 4 if it can never be set.
    let has_win32_mode = |answer: &str| {
        ["9001;1$y", "9001;2$y", "9001;3$y"].iter().any(|state| answer.starts_with(state))
    };
    if answers.clone().any(|answer| ends_in(answer, 'u')) {
        Releases::KittyProtocol
    } else if answers.any(has_win32_mode) {
        Releases::Win32InputMode
    } else {
        desktop_name().map_or_else(Releases::None, Releases::Desktop)
    }
}

pub fn is_in_multiplexer() -> bool {
    ["TMUX", "STY", "ZELLIJ"].into_iter().any(|name| variable(name).is_some())
}

/// Whether the letter after an answer's numbers is `last`.
fn ends_in(answer: &str, last: char) -> bool {
    answer.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').starts_with(last)
}

/// Asks about win32-input-mode and the kitty protocol. A last question, which every terminal
/// answers, shows when no more is coming.
#[cfg(unix)]
fn ask_terminal() -> Result<String> {
    use std::io::{self, Write};
    use std::time::Instant;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    let read_answers = || -> Result<String> {
        let mut stdout = io::stdout();
        // macOS Terminal prints the end of the first question, so the line is erased afterwards.
        stdout.write_all(b"\x1b[?9001$p\x1b[?u\x1b[c\r\x1b[K")?;
        stdout.flush()?;
        let deadline = Instant::now() + PATIENCE;
        let stdin = io::stdin();
        let mut answers = String::new();
        while !answers.split("\x1b[?").skip(1).any(|answer| ends_in(answer, 'c')) {
            let wait = Timespec::try_from(deadline.saturating_duration_since(Instant::now()))?;
            if poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&wait))? == 0 {
                break;
            }
            let mut bytes = [0; 256];
            let length = rustix::io::read(&stdin, &mut bytes)?;
            if length == 0 || Instant::now() > deadline {
                break;
            }
            answers += &String::from_utf8_lossy(&bytes[..length]);
        }
        Ok(answers)
    };
    crossterm::terminal::enable_raw_mode()?;
    let answers = read_answers();
    crossterm::terminal::disable_raw_mode()?;
    answers
}

#[cfg(not(unix))]
fn ask_terminal() -> Result<String> {
    Ok(String::new())
}

/// Connects, and reads no key.
fn desktop_name() -> Result<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(desktop::connect().map(|desktop| desktop.name())));
    receiver.recv_timeout(PATIENCE).context("the display does not answer")?
}
