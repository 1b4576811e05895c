//! Long work on several cores, with progress, and cancellable.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

/// As `max_threads`: a thread for each core.
pub const EVERY_CORE: usize = usize::MAX;

/// A callback that is told how many items are done and how many there are, and may cancel the work. It
/// is called on the caller's thread, and not at all if there is nothing to do. The total may grow.
pub type OnProgress<'a> = &'a mut dyn FnMut(usize, usize) -> ControlFlow<()>;

/// The results in the order of `items`: all of them, or those finished before `progress` cancelled.
pub fn map<T: Sync, R: Send>(
    items: &[T],
    max_threads: usize,
    progress: OnProgress,
    work: impl Fn(&T) -> R + Sync,
) -> (Vec<R>, ControlFlow<()>) {
    let threads = cores().min(max_threads);
    let next = AtomicUsize::new(0);
    let mut results = Vec::new();
    let flow = thread::scope(|scope| {
        // Dropping the receiver stops the threads.
        let (sender, receiver) = mpsc::channel();
        for sender in vec![sender; threads.min(items.len())] {
            let next = &next;
            let work = &work;
            scope.spawn(move || {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(item) = items.get(index) else { return };
                    if sender.send((index, work(item))).is_err() {
                        return;
                    }
                }
            });
        }
        for result in receiver {
            results.push(result);
            progress(results.len(), items.len())?;
        }
        ControlFlow::Continue(())
    });
    results.sort_unstable_by_key(|&(index, _)| index);
    (results.into_iter().map(|(_, result)| result).collect(), flow)
}

/// Hands `take` the results in the order of `items`, until it breaks. Only a few are held at a
/// time. Each item gets a new thread, so its work should take some milliseconds.
pub fn stream<T: Send, R: Send, B>(
    mut items: impl Iterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
    mut take: impl FnMut(R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    // The spare ones keep every core busy while the oldest is awaited.
    let max_threads = 2 * cores();
    let work = &work;
    thread::scope(|scope| {
        let mut threads = VecDeque::new();
        loop {
            let next = items.by_ref().take(max_threads - threads.len());
            threads.extend(next.map(|item| scope.spawn(move || work(item))));
            let Some(oldest) = threads.pop_front() else { return ControlFlow::Continue(()) };
            take(oldest.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))?;
        }
    })
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}
