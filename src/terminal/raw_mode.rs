//! Putting the terminal into the game's modes, and always getting it out again.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::terminal;

use super::modes::Modes;
use super::output::Output;

/// The wait for key releases that are still on their way, and would otherwise reach the shell.
const LAST_KEYS: Duration = Duration::from_millis(30);

/// Global, because the panic hook needs it.
static IS_ENTERED: AtomicBool = AtomicBool::new(false);

pub fn enter() -> io::Result<Modes> {
    if IS_ENTERED.swap(true, Ordering::SeqCst) {
        // The process was stopped from outside, and a shell may have changed anything since.
        Modes::release_input(&mut Output);
        terminal::disable_raw_mode()?;
    } else {
        discard_input();
    }
    terminal::enable_raw_mode()?;
    Ok(Modes::enter(&mut Output))
}

/// Safe to call twice, and on a closed terminal. Each step stands alone, so that one that fails
/// cannot skip the rest.
pub fn restore() {
    if !IS_ENTERED.swap(false, Ordering::SeqCst) {
        return;
    }
    // A picture that is being written is finished first.
    let _one_writer = io::stdout().lock();
    Modes::leave(&mut Output);
    // A shell that has the terminal has set it up as it likes.
    if !is_in_background() {
        std::thread::sleep(LAST_KEYS);
        discard_input();
        let _ = terminal::disable_raw_mode();
    }
}

pub fn is_entered() -> bool {
    IS_ENTERED.load(Ordering::SeqCst)
}

/// Hands the terminal to the shell, and returns once the process is continued.
pub fn suspend() {
    restore();
    stop();
}

/// The whole group is stopped, as the terminal itself would do, so that a wrapper stops too.
pub fn stop() {
    #[cfg(unix)]
    let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
}

#[cfg(unix)]
pub fn is_in_background() -> bool {
    rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|group| group != rustix::process::getpgrp())
}

#[cfg(not(unix))]
pub fn is_in_background() -> bool {
    false
}

fn discard_input() {
    #[cfg(unix)]
    let _ = rustix::termios::tcflush(io::stdin(), rustix::termios::QueueSelector::IFlush);
}
