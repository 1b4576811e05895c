//! Writing to a terminal that may stop taking output.

use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

const TRY_EVERY: Duration = Duration::from_millis(1);
/// How long a process that has been told to end waits for the terminal.
const LAST_WAIT: Duration = Duration::from_millis(500);

static IS_ENDING: AtomicBool = AtomicBool::new(false);
static IS_GIVEN_UP: AtomicBool = AtomicBool::new(false);

/// From now on a write that stays blocked fails.
#[cfg(unix)]
pub fn stop_waiting() {
    IS_ENDING.store(true, Ordering::SeqCst);
}

/// Whether anything more that is printed would block.
pub fn is_given_up() -> bool {
    IS_GIVEN_UP.load(Ordering::SeqCst)
}

/// The terminal, unbuffered. A write waits for room, whether or not standard output would.
pub struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        write_all(bytes, thread::sleep).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Whenever the terminal has no room, `wait` is called with the time until the next try.
pub fn write_all(mut bytes: &[u8], mut wait: impl FnMut(Duration)) -> io::Result<()> {
    let mut blocked_since = None;
    while !bytes.is_empty() {
        if is_given_up() {
            return Err(ErrorKind::TimedOut.into());
        }
        match write_now(bytes) {
            Ok(0) => return Err(ErrorKind::WriteZero.into()),
            Ok(length) => {
                bytes = &bytes[length..];
                blocked_since = None;
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                let since = blocked_since.get_or_insert_with(Instant::now);
                wait(TRY_EVERY);
                if IS_ENDING.load(Ordering::SeqCst) && since.elapsed() > LAST_WAIT {
                    IS_GIVEN_UP.store(true, Ordering::SeqCst);
                }
            }
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// The terminal is opened anew, because the flags of standard output are shared with the shell.
#[cfg(unix)]
fn write_now(bytes: &[u8]) -> io::Result<usize> {
    use std::os::fd::{AsFd, OwnedFd};
    use std::sync::LazyLock;

    use rustix::fs::{Mode, OFlags, open};

    static NON_BLOCKING: LazyLock<Option<OwnedFd>> = LazyLock::new(|| {
        let name = rustix::termios::ttyname(io::stdout(), Vec::new()).ok()?;
        let flags = OFlags::WRONLY | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
        open(name, flags, Mode::empty()).ok()
    });
    // After `su` the terminal belongs to another user, and cannot be opened.
    let stdout = io::stdout();
    Ok(rustix::io::write(NON_BLOCKING.as_ref().map_or(stdout.as_fd(), AsFd::as_fd), bytes)?)
}

#[cfg(not(unix))]
fn write_now(bytes: &[u8]) -> io::Result<usize> {
    io::stdout().write(bytes)
}
