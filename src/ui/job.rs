use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// How often a screen looks whether its job is done.
pub const LOOK_EVERY: Duration = Duration::from_millis(20);

/// Work on a thread of its own, so that a screen can wait for it without blocking.
pub struct Job<T>(Receiver<T>);

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || sender.send(work()).is_ok());
        Self(receiver)
    }

    /// The result, once.
    pub fn take(&self) -> Option<T> {
        self.0.try_recv().ok()
    }
}
