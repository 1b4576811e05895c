//! Thinking for as long as the game allows: ever larger searches, until one is asked for.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use crate::bot::Choice;
use crate::bot::search::Search;
use crate::bot::tree::{Brain, Tree};
use crate::bot::view::View;

/// Small enough to do before reading on, so that there is always an answer.
const FEWEST_NODES: usize = 2_000;
/// After a search of this size the thread rests.
const MOST_NODES: usize = 8_192_000;

/// The result of the largest search that has finished.
#[derive(Clone, Default)]
pub(super) struct Verdict {
    /// Best first.
    pub choices: Vec<Choice>,
    pub nodes: usize,
}

/// Thinks about one position on a thread of its own, until it is dropped.
pub(super) struct Ponder {
    verdict: Arc<Mutex<Verdict>>,
    stop: Arc<AtomicBool>,
}

impl Ponder {
    pub fn new(brain: Arc<Brain>, view: View) -> Self {
        let stop = Arc::new(AtomicBool::new(false));
        let verdict = Arc::new(Mutex::new(judge(&brain, &view, FEWEST_NODES, &stop)));
        let ponder = Self { verdict: Arc::clone(&verdict), stop: Arc::clone(&stop) };
        // Without a thread, the first search has to do.
        let _ = thread::Builder::new().name("bot".into()).spawn(move || {
            let budgets = (2..).map(|doublings| FEWEST_NODES << doublings);
            for nodes in budgets.take_while(|&nodes| nodes <= MOST_NODES) {
                let better = judge(&brain, &view, nodes, &stop);
                if stop.load(Ordering::Relaxed) {
                    return;
                }
                *verdict.lock().unwrap_or_else(PoisonError::into_inner) = better;
            }
        });
        ponder
    }

    pub fn verdict(&self) -> Verdict {
        self.verdict.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Drop for Ponder {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

fn judge(brain: &Brain, view: &View, nodes: usize, stop: &AtomicBool) -> Verdict {
    let mut search = Search::until(Tree::new(brain, view), stop);
    Verdict {
        choices: search.ranked(brain.choices(view, true), |&choice| (choice, 0), nodes),
        nodes,
    }
}
