//! Putting the terminal into the game's modes, and always getting it out again.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste,
    EnableFocusChange, EnableMouseCapture, KeyboardEnhancementFlags as Flags,
    PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute};

use super::output::Output;
use crate::ui::Needs;

/// With these, every key has a release, and is also named by its place on the keyboard.
const FOR_PLAY: Flags =
    FOR_TEXT.union(Flags::REPORT_EVENT_TYPES).union(Flags::REPORT_ALL_KEYS_AS_ESCAPE_CODES);
const FOR_TEXT: Flags = Flags::DISAMBIGUATE_ESCAPE_CODES.union(Flags::REPORT_ALTERNATE_KEYS);
/// The wait for key releases that are still on their way, and would otherwise reach the shell.
const LAST_KEYS: Duration = Duration::from_millis(30);

/// Global, because the panic hook needs it.
static IS_ENTERED: AtomicBool = AtomicBool::new(false);

/// The modes that change from screen to screen.
#[derive(Clone, Copy, Debug)]
pub struct RawMode {
    has_mouse: bool,
    is_typing: bool,
}

impl RawMode {
    /// Nothing is asked of the terminal: one that lacks a mode ignores it.
    pub fn enter() -> io::Result<Self> {
        if IS_ENTERED.swap(true, Ordering::SeqCst) {
            // The process was stopped from outside, and a shell may have changed anything since.
            let _ = execute!(Output, PopKeyboardEnhancementFlags, DisableMouseCapture);
            terminal::disable_raw_mode()?;
        } else {
            discard_input();
        }
        terminal::enable_raw_mode()?;
        execute!(Output, EnterAlternateScreen, cursor::Hide, DisableLineWrap, EnableFocusChange)?;
        // Windows refuses these, and reports releases without them.
        let _ = execute!(Output, EnableBracketedPaste);
        let _ = execute!(Output, PushKeyboardEnhancementFlags(FOR_PLAY));
        Ok(Self { has_mouse: false, is_typing: false })
    }

    /// The mouse is left to the terminal wherever it can be, so that text can be selected.
    pub fn serve(&mut self, needs: Needs) -> io::Result<()> {
        if std::mem::replace(&mut self.is_typing, needs.text) != needs.text {
            let flags = if needs.text { FOR_TEXT } else { FOR_PLAY };
            let _ =
                execute!(Output, PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags(flags));
        }
        match (std::mem::replace(&mut self.has_mouse, needs.mouse), needs.mouse) {
            (false, true) => execute!(Output, EnableMouseCapture),
            (true, false) => execute!(Output, DisableMouseCapture),
            _ => Ok(()),
        }
    }
}

/// Safe to call twice, and on a closed terminal. Each step stands alone, so that one that fails
/// cannot skip the rest.
pub fn restore() {
    if !IS_ENTERED.swap(false, Ordering::SeqCst) {
        return;
    }
    // A picture that is being written is finished first.
    let _one_writer = io::stdout().lock();
    // Each screen has its own keyboard flags, so they are popped before this one is left.
    let _ = execute!(Output, PopKeyboardEnhancementFlags);
    let _ = execute!(Output, DisableMouseCapture);
    let _ = execute!(Output, DisableBracketedPaste);
    let _ = execute!(
        Output,
        DisableFocusChange,
        SetAttribute(Attribute::Reset),
        EnableLineWrap,
        LeaveAlternateScreen,
        cursor::Show
    );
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
