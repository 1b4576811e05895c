//! Long work on several cores, with progress, and cancellable.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

/// As `most_threads`: a thread for each core.
pub const EVERY_CORE: usize = usize::MAX;

/// Is told how many items are done and how many there are, and may cancel the work. It is called on
/// the caller's thread, and not at all if there is nothing to do. The total may grow.
pub type OnProgress<'a> = &'a mut dyn FnMut(usize, usize) -> ControlFlow<()>;

/// The results in the order of `items`: all of them, or those finished before `progress` cancelled.
pub fn map<T: Sync, R: Send>(
    items: &[T],
    most_threads: usize,
    progress: OnProgress,
    work: impl Fn(&T) -> R + Sync,
) -> (Vec<R>, ControlFlow<()>) {
    let threads = thread::available_parallelism().map_or(1, usize::from).min(most_threads);
    let (next, mut results) = (AtomicUsize::new(0), Vec::new());
    let flow = thread::scope(|scope| {
        // Dropping the receiver stops the threads.
        let (sender, receiver) = mpsc::channel();
        for sender in vec![sender; threads.min(items.len())] {
            let (next, work) = (&next, &work);
            scope.spawn(move || {
                let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                indices
                    .map_while(|index| Some((index, items.get(index)?)))
                    .try_for_each(|(index, item)| sender.send((index, work(item))).ok())
            });
        }
        receiver.into_iter().try_for_each(|result| {
            results.push(result);
            progress(results.len(), items.len())
        })
    });
    results.sort_unstable_by_key(|&(index, _)| index);
    (results.into_iter().map(|(_, result)| result).collect(), flow)
}
