//! Choosing a placement for a game, in the caller's thread or in one of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::odds::Memory;
use super::route::{Route, Routes};
use super::search::Search;
use super::tree::{Searcher, Tree};
use super::view::View;
use crate::engine::{Game, Point};

/// The routes that were open in a view, best first.
pub(super) struct Answer {
    pub view: View,
    pub routes: Vec<Route>,
}

/// Ranks the routes of the piece in play. `game` serves only to find them: the search sees nothing
/// but `view`.
pub(super) fn think(searcher: &Searcher, game: &Game, view: View, nodes: usize) -> Answer {
    let routes = Routes::new(game, true).collect();
    let halved = if game.spawns_big() { searcher.halved.as_deref() } else { None };
    let mut searched = view.clone();
    if halved.is_some() {
        searched.field = view.field.halved();
    }
    let describe = |route: &Route| {
        let mut choice = route.choice;
        if halved.is_some() {
            choice.placement.cells =
                choice.placement.cells.map(|cell| Point::new(cell.x / 2, cell.y / 2));
        }
        (choice, route.keys.len())
    };
    let tree = Tree::new(halved.unwrap_or(searcher), &searched);
    let routes = Search::new(tree).ranked(routes, describe, nodes);
    Answer { view, routes }
}

/// Where a bot thinks: in its caller's thread, or in one of its own.
pub(super) enum Planner {
    AtOnce { searcher: Box<Searcher>, nodes: usize },
    Threaded(Worker),
}

/// A thread that sleeps until it is asked, and ends when this is dropped.
pub(super) struct Worker {
    questions: Sender<(Game, View)>,
    answers: Receiver<Answer>,
    is_busy: Arc<AtomicBool>,
}

impl Planner {
    pub fn at_once(searcher: Searcher, nodes: usize) -> Self {
        Self::AtOnce { searcher: Box::new(searcher), nodes }
    }

    /// Falls back to the caller's thread if no other can be started.
    pub fn threaded(searcher: Searcher, nodes: usize) -> Self {
        let (questions, inbox) = mpsc::channel();
        let (outbox, answers) = mpsc::channel();
        let is_busy = Arc::new(AtomicBool::new(false));
        let own_searcher = searcher.clone();
        let own_is_busy = Arc::clone(&is_busy);
        let spawned = thread::Builder::new().name("bot".into()).spawn(move || {
            for (game, view) in inbox {
                // Sending fails only once the worker has been dropped, which also ends this loop.
                let _ = outbox.send(think(&own_searcher, &game, view, nodes));
                own_is_busy.store(false, Ordering::Release);
            }
        });
        match spawned {
            Ok(_) => Self::Threaded(Worker { questions, answers, is_busy }),
            Err(_) => Self::at_once(searcher, nodes),
        }
    }

    pub fn is_busy(&self) -> bool {
        matches!(self, Self::Threaded(worker) if worker.is_busy.load(Ordering::Acquire))
    }

    /// The answer for `game`, if there is one yet. If not, it has been or will be asked for.
    pub fn poll(&mut self, game: &Game, memory: &Memory) -> Option<Answer> {
        let view = View::remembering(game, memory);
        match self {
            Self::AtOnce { searcher, nodes } => Some(think(searcher, game, view, *nodes)),
            Self::Threaded(worker) if worker.is_busy.load(Ordering::Acquire) => None,
            Self::Threaded(worker) => {
                let answer = worker.answers.try_recv().ok();
                let answer = answer.filter(|answer| answer.view.is_same_turn(&view));
                if answer.is_none() {
                    worker.is_busy.store(true, Ordering::Release);
                    let _ = worker.questions.send((game.clone(), view));
                }
                answer
            }
        }
    }
}
