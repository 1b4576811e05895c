//! Work that runs beside the event loop, and how far it has come.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

/// How often a screen looks whether its job is done.
pub const POLL_EVERY: Duration = Duration::from_millis(20);
#[cfg(target_os = "linux")]
const NICENESS: i32 = 10;

/// A job, as its thread sees it.
type Work = Box<dyn FnOnce() + Send>;

thread_local! {
    /// The jobs of one event loop take turns on one thread, so no key, however often it is pressed,
    /// can start more work than that.
    static QUEUE: Sender<Work> = {
        let (sender, queue) = mpsc::channel::<Work>();
        std::thread::spawn(move || {
            lower_priority();
            for work in queue {
                work();
            }
        });
        sender
    };
}

/// Thinking must never delay a key. Only on Linux is this a matter of one thread, and of those that
/// it starts.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(NICENESS);
}

/// Does `work` at a job's priority, and waits for it.
pub fn at_low_priority<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let result = std::thread::scope(|scope| {
        let thread = scope.spawn(|| {
            lower_priority();
            work()
        });
        thread.join()
    });
    result.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Work on another thread, so that a screen can wait for it without blocking. Work that is dropped
/// before its turn is never done.
pub struct Job<T>(Arc<Mutex<Option<T>>>);

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let job = Self(Arc::default());
        let slot = Arc::downgrade(&job.0);
        let work = move || {
            if let Some(slot) = slot.upgrade() {
                let result = work();
                *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
            }
        };
        QUEUE.with(|queue| _ = queue.send(Box::new(work)));
        job
    }

    /// The result, once.
    pub fn take(&self) -> Option<T> {
        self.0.lock().ok()?.take()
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
        *steps.lock().unwrap_or_else(PoisonError::into_inner) = (done, total);
        ControlFlow::Continue(())
    }
}
