//! The thread that does the file work, one task after another.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::files::{Files, Finish};
use crate::store::Problems;

/// Work on the files, for the worker to do.
type Task = Box<dyn FnOnce(&mut Files) -> Finish + Send>;

/// Tasks are numbered in the order in which they are sent, and done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TaskNumber(u64);

/// The event loop's end of that thread.
pub struct Worker {
    tasks: Sender<Task>,
    results: Receiver<(Finish, Problems)>,
    sent: TaskNumber,
    done: TaskNumber,
}

impl Worker {
    pub fn spawn(mut files: Files) -> Self {
        let (tasks, queue) = mpsc::channel::<Task>();
        let (reply, results) = mpsc::channel();
        std::thread::spawn(move || {
            for task in queue {
                let finish = task(&mut files);
                let _ = reply.send((finish, std::mem::take(&mut files.problems)));
            }
        });
        Self { tasks, results, sent: TaskNumber::default(), done: TaskNumber::default() }
    }

    pub fn send(&mut self, task: impl FnOnce(&mut Files) -> Finish + Send + 'static) -> TaskNumber {
        let _ = self.tasks.send(Box::new(task));
        self.sent.0 += 1;
        self.sent
    }

    pub fn is_busy(&self) -> bool {
        self.done != self.sent
    }

    /// The result of the oldest task, if it is done within `patience`.
    pub fn next(&mut self, patience: Duration) -> Option<(TaskNumber, Finish, Problems)> {
        match self.is_busy().then(|| self.results.recv_timeout(patience))? {
            Ok((finish, problems)) => {
                self.done.0 += 1;
                Some((self.done, finish, problems))
            }
            Err(RecvTimeoutError::Timeout) => None,
            // The thread has panicked, and nothing more will come.
            Err(RecvTimeoutError::Disconnected) => {
                self.done = self.sent;
                None
            }
        }
    }
}
