//! The modes that the game sets in a terminal, whether that is this process's own or a visitor's.

use std::fmt;

use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste,
    EnableFocusChange, EnableMouseCapture, KeyboardEnhancementFlags as Flags,
    PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{Command, cursor, execute};

use super::output::Output;
use crate::ui::Needs;

/// With these, every key has a release, and is also named by its place on the keyboard.
const FOR_PLAY: Flags =
    FOR_TEXT.union(Flags::REPORT_EVENT_TYPES).union(Flags::REPORT_ALL_KEYS_AS_ESCAPE_CODES);
const FOR_TEXT: Flags = Flags::DISAMBIGUATE_ESCAPE_CODES.union(Flags::REPORT_ALTERNATE_KEYS);

/// Turns win32-input-mode on or off. In it, a terminal sends a record for each press and release.
struct SetWin32InputMode(bool);

impl Command for SetWin32InputMode {
    fn write_ansi(&self, f: &mut impl fmt::Write) -> fmt::Result {
        f.write_str(if self.0 { "\x1b[?9001h" } else { "\x1b[?9001l" })
    }

    /// A Windows console gives such records anyway, and relies on the mode in its own terminal.
    #[cfg(windows)]
    fn execute_winapi(&self) -> std::io::Result<()> {
        Ok(())
    }

    #[cfg(windows)]
    fn is_ansi_code_supported(&self) -> bool {
        false
    }
}

/// A terminal that takes crossterm's commands. One that fails is passed over: Windows refuses some,
/// and reports releases without them.
pub trait Commanded {
    fn command(&mut self, command: impl Command) -> &mut Self;
}

impl Commanded for Output {
    fn command(&mut self, command: impl Command) -> &mut Self {
        let _ = execute!(self, command);
        self
    }
}

/// The escape sequences, for a terminal at the end of a line.
impl Commanded for String {
    fn command(&mut self, command: impl Command) -> &mut Self {
        let _ = command.write_ansi(self);
        self
    }
}

/// The modes that change from screen to screen.
#[derive(Clone, Copy, Debug)]
pub struct Modes {
    has_mouse: bool,
    is_typing: bool,
}

impl Modes {
    /// Nothing is asked of the terminal: one that lacks a mode ignores it.
    pub fn enter(terminal: &mut impl Commanded) -> Self {
        terminal.command(EnterAlternateScreen).command(cursor::Hide).command(DisableLineWrap);
        terminal.command(EnableFocusChange).command(EnableBracketedPaste);
        // A terminal that has both ways to report releases uses the kitty protocol.
        terminal.command(SetWin32InputMode(true)).command(PushKeyboardEnhancementFlags(FOR_PLAY));
        Self { has_mouse: false, is_typing: false }
    }

    /// The mouse is left to the terminal wherever it can be, so that text can be selected.
    pub fn serve(&mut self, needs: Needs, terminal: &mut impl Commanded) {
        if self.is_typing != needs.text {
            let flags = if needs.text { FOR_TEXT } else { FOR_PLAY };
            terminal
                .command(PopKeyboardEnhancementFlags)
                .command(PushKeyboardEnhancementFlags(flags));
        }
        if needs.mouse && !self.has_mouse {
            terminal.command(EnableMouseCapture);
        } else if !needs.mouse && self.has_mouse {
            terminal.command(DisableMouseCapture);
        }
        *self = Self { has_mouse: needs.mouse, is_typing: needs.text };
    }

    /// Undoes those modes that would pile up if they were entered again.
    pub(super) fn release_input(terminal: &mut impl Commanded) {
        terminal.command(PopKeyboardEnhancementFlags).command(DisableMouseCapture);
    }

    pub fn leave(terminal: &mut impl Commanded) {
        // Each screen has its own keyboard flags, so they are popped before this one is left.
        Self::release_input(terminal);
        terminal.command(SetWin32InputMode(false));
        terminal.command(DisableBracketedPaste).command(DisableFocusChange);
        terminal.command(SetAttribute(Attribute::Reset)).command(EnableLineWrap);
        terminal.command(LeaveAlternateScreen).command(cursor::Show);
    }
}
