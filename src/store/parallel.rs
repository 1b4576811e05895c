//! Long work over many files.

use std::ops::ControlFlow;

pub use crate::parallel::OnProgress;

/// Each thread holds a replay in memory.
const MAX_THREADS: usize = 4;

/// The progress callback of a caller that just waits.
pub(super) fn ignore_progress(_done: usize, _total: usize) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// See [`crate::parallel::map`].
pub(super) fn map<T: Sync, R: Send>(
    files: &[T],
    progress: OnProgress,
    work: impl Fn(&T) -> R + Sync,
) -> (Vec<R>, ControlFlow<()>) {
    crate::parallel::map(files, MAX_THREADS, progress, work)
}
