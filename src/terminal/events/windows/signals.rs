//! What Windows has in place of the signals that end a program.

use std::io;
use std::thread;

use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};

use crate::terminal::events::message::Message;

/// Completes on Ctrl+C or Ctrl+Break, when the window is closed, or when the system shuts down.
/// After the last two, the process has about five seconds to save. Call it in a tokio runtime.
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = ctrl_c()?;
    let mut quit = ctrl_break()?;
    let mut close = ctrl_close()?;
    let mut shutdown = ctrl_shutdown()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = quit.recv() => {}
            _ = close.recv() => {}
            _ = shutdown.recv() => {}
        }
        // A signal that nobody listens for ends the process at once, perhaps in the middle of a save.
        std::mem::forget((interrupt, quit, close, shutdown));
    })
}

pub(super) fn forward(post: impl Fn(Message) + Send + 'static) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let signal = runtime.block_on(async { stop_signal() })?;
    thread::spawn(move || {
        runtime.block_on(signal);
        post(Message::Quit);
    });
    Ok(())
}
