//! A terminal window: a pseudo-terminal, an emulator that reads it, and a program in it.

use std::collections::BTreeSet;
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

use crate::files::home::{BINARY, Home};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// Longer than any gap between the repeats of a held key.
const BETWEEN_TRIES: Duration = Duration::from_millis(200);

pub const ENTER: &str = "\r";
pub const ESC: &str = "\x1b";
pub const CTRL_C: &str = "\x03";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";

pub struct Window {
    child: Box<dyn Child + Send + Sync>,
    /// `None` once the window is closed.
    line: Option<Line>,
    emulator: Arc<Mutex<Emulator>>,
    first_settings: String,
}

struct Line {
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    reader: JoinHandle<()>,
}

struct Emulator {
    parser: vt100::Parser,
    output: Vec<u8>,
    is_closing: bool,
}

/// What a program has changed in the terminal.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct RawMode {
    /// The private modes that are not as a terminal starts.
    pub changed: BTreeSet<u16>,
    /// The stacks of keyboard flags, of the main screen and of the alternate one.
    pub flags: [Vec<u16>; 2],
}

fn cells(number: u16) -> NonZeroU16 {
    NonZeroU16::new(number).unwrap_or(NonZeroU16::MIN)
}

fn line_settings(master: &dyn MasterPty) -> String {
    let settings = master.get_termios().unwrap();
    format!("{:?}", (settings.input_flags, settings.output_flags, settings.local_flags))
}

impl Window {
    pub fn open(home: &Home, args: &[&str]) -> Self {
        Self::running(home, &[&[BINARY], args].concat(), &[])
    }

    /// An 80x24 window with 256 colours and UTF-8. A shell in it finds the binary in `$GAME`.
    pub fn running(home: &Home, program: &[&str], variables: &[(&str, &str)]) -> Self {
        let mut command = CommandBuilder::from_argv(program.iter().map(Into::into).collect());
        command.env_clear();
        command.cwd(home.path(""));
        command.env("WALLKICK_HOME", home.path(""));
        command.env("PULSE_SERVER", home.sound_server());
        let usual = [("TERM", "xterm-256color"), ("LANG", "C.UTF-8"), ("GAME", BINARY)];
        for (name, value) in usual.iter().chain(variables) {
            command.env(name, value);
        }

        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let first_settings = line_settings(&*pty.master);
        let child = pty.slave.spawn_command(command).unwrap();
        let parser = vt100::Parser::new(cells(24), cells(80), 0);
        let emulator =
            Arc::new(Mutex::new(Emulator { parser, output: Vec::new(), is_closing: false }));
        let mut output = pty.master.try_clone_reader().unwrap();
        let shared = Arc::clone(&emulator);
        let reader = thread::spawn(move || {
            let mut bytes = [0; 1 << 14];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                let mut emulator = shared.lock().unwrap();
                emulator.parser.process(&bytes[..count]);
                emulator.output.extend(&bytes[..count]);
                if emulator.is_closing {
                    break;
                }
            }
        });
        let line = Line { keys: pty.master.take_writer().unwrap(), master: pty.master, reader };
        Self { child, line: Some(line), emulator, first_settings }
    }

    fn emulator(&self) -> MutexGuard<'_, Emulator> {
        self.emulator.lock().unwrap()
    }

    fn line(&mut self) -> &mut Line {
        self.line.as_mut().expect("the window is open")
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.line().keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        let id = Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap();
        kill_process(id, signal).unwrap();
        self
    }

    /// The terminal takes no more output.
    pub fn block_output(&mut self) -> &mut Self {
        use rustix::fs::{Mode, OFlags, open};
        let name = self.line().master.tty_name().unwrap();
        let terminal = open(name, OFlags::WRONLY | OFlags::NOCTTY, Mode::empty()).unwrap();
        rustix::termios::tcflow(terminal, rustix::termios::Action::OOff).unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.emulator().parser.set_size(cells(rows), cells(cols));
        self.line().master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    /// Hangs up, as closing a window does.
    pub fn close(&mut self) -> &mut Self {
        self.emulator().is_closing = true;
        // The reader holds the line open until something more comes, so Ctrl+L asks for a picture.
        self.send("\x0c");
        self.line.take().unwrap().reader.join().unwrap();
        self
    }

    pub fn text(&self) -> String {
        self.emulator().parser.screen().contents()
    }

    /// In any letter case.
    pub fn shows(&self, words: &str) -> bool {
        self.text().to_lowercase().contains(&words.to_lowercase())
    }

    /// Everything that has been written to the terminal.
    pub fn output(&self) -> String {
        String::from_utf8_lossy(&self.emulator().output).into_owned()
    }

    pub fn modes(&self) -> RawMode {
        const ON_AT_FIRST: [u16; 2] = [7, 25];
        let mut modes = RawMode::default();
        for (body, letter) in control_sequences(&self.output()) {
            let screen = usize::from(modes.changed.contains(&1049));
            let number = body.get(1..).and_then(|number| number.parse().ok());
            match (body.chars().next(), number, letter) {
                (Some('?'), Some(mode), 'h' | 'l') => {
                    modes.changed.remove(&mode);
                    modes
                        .changed
                        .extend(((letter == 'h') != ON_AT_FIRST.contains(&mode)).then_some(mode));
                }
                (Some('>'), Some(flags), 'u') => modes.flags[screen].push(flags),
                (Some('<'), _, 'u') => _ = modes.flags[screen].pop(),
                _ => {}
            }
        }
        modes
    }

    #[track_caller]
    pub fn wait(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !is_so(self) {
            assert!(Instant::now() < deadline, "still waiting for {what}:\n{}", self.text());
            thread::sleep(Duration::from_millis(2));
        }
        self
    }

    #[track_caller]
    pub fn expect(&mut self, words: &str) -> &mut Self {
        self.wait(words, |window| window.shows(words))
    }

    /// Does `act` again and again, for when the program may not be listening yet.
    #[track_caller]
    pub fn try_until(
        &mut self,
        what: &str,
        mut act: impl FnMut(&mut Self),
        mut is_so: impl FnMut(&mut Self) -> bool,
    ) -> &mut Self {
        let mut next_try = Instant::now();
        self.wait(what, |window| {
            let is_done = is_so(window);
            if !is_done && Instant::now() >= next_try {
                act(window);
                next_try = Instant::now() + BETWEEN_TRIES;
            }
            is_done
        })
    }

    /// Waits for the program's end and for the last of its output. Returns its exit code, or `None`
    /// if a signal ended it.
    #[track_caller]
    pub fn exit(&mut self) -> Option<u32> {
        self.wait("the end", |window| {
            window.child.try_wait().unwrap().is_some()
                && window.line.as_ref().is_none_or(|line| line.reader.is_finished())
        });
        let status = self.child.wait().unwrap();
        status.signal().is_none().then(|| status.exit_code())
    }

    #[track_caller]
    pub fn assert_restored(&mut self) {
        assert_eq!(self.modes(), RawMode::default());
        assert_eq!(line_settings(&*self.line().master), self.first_settings);
        assert_eq!(self.emulator().parser.screen().fgcolor(), vt100::Color::Default);
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if self.child.try_wait().unwrap().is_none() {
            self.signal(Signal::KILL).child.wait().unwrap();
        }
    }
}

/// The parameters and the final letter of each `ESC [` sequence.
pub fn control_sequences(output: &str) -> impl Iterator<Item = (&str, char)> {
    output.split("\x1b[").skip(1).filter_map(|rest| {
        let (at, letter) = rest.char_indices().find(|(_, c)| c.is_ascii_alphabetic())?;
        Some((&rest[..at], letter))
    })
}
