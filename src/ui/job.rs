//! Work that runs beside the event loop, and how far it has come.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

/// How often a screen looks whether its job is done.
pub const POLL_EVERY: Duration = Duration::from_millis(20);
#[cfg(target_os = "linux")]
const NICENESS: i32 = 10;

/// Work on a thread of its own, so that a screen can wait for it without blocking.
pub struct Job<T>(Receiver<T>);

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            // Thinking must never delay a key. Only on Linux is this a matter of one thread, and of
            // those that it starts.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::nice(NICENESS);
            sender.send(work()).is_ok()
        });
        Self(receiver)
    }

    /// The result, once.
    pub fn take(&self) -> Option<T> {
        self.0.try_recv().ok()
    }
}

/// The steps that a piece of work has done, and how many there are. Dropping it cancels the work.
#[derive(Default)]
pub struct JobProgress(Arc<Mutex<(usize, usize)>>);

/// The worker's end of a [`JobProgress`].
pub struct Reporter(Weak<Mutex<(usize, usize)>>);

impl JobProgress {
    pub fn reporter(&self) -> Reporter {
        Reporter(Arc::downgrade(&self.0))
    }

    pub fn done_and_total(&self) -> (usize, usize) {
        self.0.lock().map_or((0, 0), |steps| *steps)
    }
}

impl Reporter {
    /// Breaks once nobody waits for the work.
    pub fn report(&self, done: usize, total: usize) -> ControlFlow<()> {
        let Some(steps) = self.0.upgrade() else { return ControlFlow::Break(()) };
        steps.lock().into_iter().for_each(|mut steps| *steps = (done, total));
        ControlFlow::Continue(())
    }
}
