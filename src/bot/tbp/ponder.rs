//! Thinking for as long as the game allows: ever larger searches, until one is asked for.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use crate::bot::Choice;
use crate::bot::search::Search;
use crate::bot::tree::{Searcher, Tree};
use crate::bot::view::View;

/// The first search runs before the next request is read, so that there is always an answer.
const MIN_NODES: usize = 2_000;
/// After a search of this size the thread rests.
const MAX_NODES: usize = 8_192_000;

/// The result of the largest search that has finished.
#[derive(Clone, Default)]
pub(super) struct Conclusion {
    /// Best first.
    pub choices: Vec<Choice>,
    pub nodes: usize,
}

/// A thread that thinks about one position until this is dropped.
pub(super) struct Ponder {
    conclusion: Arc<Mutex<Conclusion>>,
    stop: Arc<AtomicBool>,
}

impl Ponder {
    pub fn new(searcher: Arc<Searcher>, view: View) -> Self {
        let stop = Arc::new(AtomicBool::new(false));
        let conclusion = Arc::new(Mutex::new(judge(&searcher, &view, MIN_NODES, &stop)));
        let ponder = Self { conclusion: Arc::clone(&conclusion), stop: Arc::clone(&stop) };
        // If no thread can be started, the answer stays that of the first search.
        let _ = thread::Builder::new().name("bot".into()).spawn(move || {
            let budgets = (2..).map(|doublings| MIN_NODES << doublings);
            for nodes in budgets.take_while(|&nodes| nodes <= MAX_NODES) {
                let better = judge(&searcher, &view, nodes, &stop);
                if stop.load(Ordering::Relaxed) {
                    return;
                }
                *conclusion.lock().unwrap_or_else(PoisonError::into_inner) = better;
            }
        });
        ponder
    }

    pub fn conclusion(&self) -> Conclusion {
        self.conclusion.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Drop for Ponder {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

fn judge(searcher: &Searcher, view: &View, nodes: usize, stop: &AtomicBool) -> Conclusion {
    let mut search = Search::until(Tree::new(searcher, view), stop);
    Conclusion {
        choices: search.ranked(searcher.choices(view, true), |&choice| (choice, 0), nodes),
        nodes,
    }
}
