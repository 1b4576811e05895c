//! What an `App` keeps of a match, however that ends.

use std::path::Path;

use crossterm::event::KeyCode::{Char, Esc};
use tempfile::TempDir;
use wallkick::internal::online::ToServer;
use wallkick::internal::store::{Origin, Store};
use wallkick::{Replay, Status};

use super::visitor::Visitor;
use crate::online::world::{World, join, scrapper};

/// Ann, who has dropped three pieces in a match.
fn in_a_match(mode: &str) -> Visitor {
    let mut world = World::new(1, (0, 0));
    world.add("bob", Some(join("room", mode)), 2, scrapper(0));
    world.pass(0.3);
    let mut visitor = Visitor::new(world, Some(ToServer::QuickPlay));
    visitor.pass(150).press(&[Char(' '); 3]);
    visitor
}

/// The game that a crash at this moment would leave, as the next start finds it.
fn after_a_crash(home: &Path) -> Option<Replay> {
    let copy = TempDir::new().unwrap();
    std::fs::create_dir(copy.path().join("journals")).unwrap();
    for entry in std::fs::read_dir(home.join("journals")).into_iter().flatten().flatten() {
        std::fs::copy(entry.path(), copy.path().join("journals").join(entry.file_name())).ok()?;
    }
    let store = Store::at(copy.path());
    store.interrupted_game(&mut Vec::new());
    store.latest_replay()
}

#[cfg(unix)]
#[test]
fn a_crash_leaves_the_match_in_its_journal_and_an_orderly_end_leaves_none() {
    let mut visitor = in_a_match("versus");
    visitor.pass(31);
    let has_all = |replay: Replay| replay.outcome().pieces == 3 && replay.verify().is_ok();
    crate::online::running::wait_until("the journal has the pieces", || {
        after_a_crash(visitor.home.path()).is_some_and(has_all)
    });
    assert_eq!(visitor.app.shut_down(), Vec::<String>::new());
    assert!(Store::at(visitor.home.path()).latest_replay().is_some_and(has_all));
    assert!(after_a_crash(visitor.home.path()).is_none());
}

#[test]
fn a_run_goes_on_without_the_server_and_enters_the_players_own_scores() {
    let mut visitor = in_a_match("marathon");
    visitor.world.lobby.close("The server is shutting down.");
    visitor.pass(2).sees("Play on").press_until(Char(' '), "The server is shutting down.");
    let store = Store::at(visitor.home.path());
    let outcome = store.latest_replay().unwrap().outcome();
    assert!(outcome.status == Status::Lost && outcome.pieces > 3);
    let scores = store.scores(&mut Vec::new());
    let best = scores.tables()[0].personal_best().unwrap();
    assert_eq!((best.result, best.details.origin), (outcome, Origin::Race));
}

#[test]
fn whoever_leaves_on_a_dead_line_has_the_match_saved_at_once() {
    let mut visitor = in_a_match("versus");
    visitor.world.is_frozen = true;
    visitor.press(&[Char(' '), Esc, Esc]);
    assert_eq!(Store::at(visitor.home.path()).latest_replay().unwrap().outcome().pieces, 4);
}
