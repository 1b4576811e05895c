//! The server's tables and matches: whose they are, and what happens when they cannot be written.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use tempfile::TempDir;
use wallkick::internal::bot::Skill;
use wallkick::internal::online::*;
use wallkick::internal::store::{Details, Entry, Journal, Origin, SavedGame, Store, signed};
use wallkick::{Button, Frames, Input, Mode, Recorder, Setup};

use crate::online::matches::finish;
use crate::online::running::wait_until;
use crate::online::world::{World, join, key_of, scrapper};

/// An archive with its thread, and the journals that the lobby's thread would hold.
pub struct Running {
    store: Store,
    names: Arc<Register>,
    journals: BTreeMap<RoomId, Journal>,
    tasks: Sender<Task>,
    answers: Receiver<Answer>,
    thread: JoinHandle<()>,
}

impl Running {
    pub fn open(folder: &Path) -> Self {
        let store = Store::at(folder);
        let names = Arc::new(Register::open(store.clone(), Log::new().0));
        let (sender, answers) = mpsc::channel();
        let archive = Archive::open(&store, Arc::clone(&names), Log::new().0).unwrap();
        let (tasks, thread) = archive.start(move |answer| _ = sender.send(answer));
        Self { store, names, journals: BTreeMap::new(), tasks, answers, thread }
    }

    pub fn carry_out(mut self, effects: Vec<Effect>) -> Self {
        for effect in effects {
            match effect {
                Effect::BeginJournal(room, played) => {
                    self.journals.insert(room, self.store.begin_match_journal(&played));
                }
                Effect::Journal(room, entries) => {
                    self.journals.get_mut(&room).unwrap().append(entries).unwrap();
                }
                Effect::KeepRun(room, played, seat) => self.ask(Task::KeepRun(room, played, seat)),
                Effect::SaveMatch(room, played) => {
                    let journal = self.journals.remove(&room);
                    self.ask(Task::KeepMatch(room, played, journal));
                }
                _ => unreachable!("that writes nothing"),
            }
        }
        self
    }

    /// The journals of matches in play stay behind, as after a crash.
    pub fn stop(self) {
        for journal in self.journals.into_values() {
            journal.keep();
        }
        drop(self.tasks);
        self.thread.join().unwrap();
    }

    fn ask(&self, task: Task) {
        self.tasks.send(task).unwrap();
    }

    fn next_answer(&self) -> Answer {
        self.answers.recv_timeout(Duration::from_secs(90)).unwrap()
    }

    fn next_message(&self) -> ToClient {
        loop {
            if let Answer::Send(_, message) = self.next_answer() {
                return message;
            }
        }
    }

    /// Every table's entries, and then the latest matches.
    pub fn records(&self) -> Vec<Record> {
        self.ask(Task::SendRecords(MemberId::fresh(), None));
        let ToClient::Records { tables } = self.next_message() else { panic!("no tables came") };
        tables.into_iter().flat_map(|table| table.entries).collect()
    }

    pub fn listed(&self) -> Vec<String> {
        self.records().iter().map(|record| record.name.to_string()).collect()
    }

    pub fn serves(&self, name: &str) -> bool {
        self.ask(Task::SendReplay(MemberId::fresh(), None, name.parse().unwrap()));
        matches!(self.next_message(), ToClient::Replay { .. })
    }

    /// Returns the visitor's own copy of the game.
    fn enter(&self, player: &PlayerId, name: &str, seed: u64) -> Entry {
        let game = marathon(name, seed, Origin::Player);
        let entry = Entry::of(&game);
        // A game is known by its seed and its date, which has milliseconds.
        let now = || Details::now(entry.details.name.clone(), Origin::Player).date;
        wait_until("a later date", || now() > entry.details.date);
        self.ask(Task::KeepSolo(player.clone(), game));
        entry
    }

    fn name_for(&self, user: &str, key: &str) {
        let key = key_of(key).key().cloned();
        self.names.name_for(&Applicant { user: user.into(), key, is_program: false });
    }
}

/// A game that is lost by dropping every piece where it appears.
fn marathon(name: &str, seed: u64, origin: Origin) -> SavedGame {
    let mut recorder = Recorder::new(Setup::new(Mode::built_in("marathon").unwrap(), seed));
    while !recorder.game().is_over() {
        recorder.step(&[Input::Press(Button::Hard), Input::Release(Button::Hard)], |_| {});
    }
    signed(recorder.replay(), Details::now(name.parse().unwrap(), origin))
}

/// What the lobby asks to have written for a race between two people.
fn race(enter: ToServer) -> Vec<Effect> {
    let mut world = World::new(1, (0, 0));
    let skill = |pace| Skill { pace: Frames(pace), ..scrapper(0) };
    let host = world.add_person(("ann", Some("ann")), Some(enter), 2, skill(6));
    world.pass(0.2).ask(host, ToServer::Configure { mode: "sprint-20".parse().unwrap(), wins: 1 });
    let room = world.room(host).code.clone().unwrap_or(world.room(host).name.clone());
    world.add_person(("bob", Some("bob")), Some(join(&room, "versus")), 2, skill(8));
    finish(&mut world, &[0, 1]);
    world.written
}

#[test]
fn a_private_race_is_kept_but_neither_listed_nor_served_even_after_a_crash() {
    for (private, listed) in [(false, &["ann", "bob", "Sprint 20: ann, bob"][..]), (true, &[])] {
        for has_crashed in [false, true] {
            let home = TempDir::new().unwrap();
            let mut effects = race(ToServer::Open { private });
            if has_crashed {
                effects.retain(|it| matches!(it, Effect::BeginJournal(..) | Effect::Journal(..)));
            }
            Running::open(home.path()).carry_out(effects).stop();
            let archive = Running::open(home.path());
            assert_eq!(archive.listed(), listed);
            let folder = if private { "private-matches" } else { "matches" };
            let kept = Store::at(home.path().join(folder)).list_replays(&mut Vec::new());
            assert_eq!((kept.len(), archive.serves(&kept[0].entry.replay)), (1, !private));
            assert_eq!(std::fs::read_dir(home.path().join("journals")).unwrap().count(), 0);
        }
    }
}

#[test]
fn a_visitors_own_copy_of_a_race_does_not_enter_as_a_solo_game() {
    let home = TempDir::new().unwrap();
    let archive = Running::open(home.path());
    archive.ask(Task::KeepSolo(key_of("ann"), marathon("ann", 1, Origin::Race)));
    assert!(archive.listed().is_empty());
}

#[test]
fn a_table_has_the_best_game_of_each_key_whatever_its_names() {
    let home = TempDir::new().unwrap();
    let archive = Running::open(home.path());
    let own = [("ann", 1), ("anna", 2), ("annie", 3)];
    let scores = own.map(|(name, seed)| archive.enter(&key_of("first"), name, seed).result.score);
    let [best] = &archive.records()[..] else { panic!("{:?}", archive.listed()) };
    assert_eq!(Some(best.result.score), scores.into_iter().max());
}

#[test]
fn a_name_that_is_freed_does_not_take_its_records_to_the_next_owner() {
    let home = TempDir::new().unwrap();
    let archive = Running::open(home.path());
    archive.name_for("ann", "first");
    archive.enter(&key_of("first"), "ann", 1);
    assert_eq!(archive.listed(), ["ann"]);
    archive.stop();

    std::fs::remove_file(home.path().join("names.ron")).unwrap();
    let archive = Running::open(home.path());
    archive.name_for("ann", "second");
    archive.enter(&key_of("second"), "ann", 1);
    assert_eq!(archive.listed(), ["former ann", "ann"]);
    archive.ask(Task::Withdraw(key_of("second"), None));
    assert_eq!(archive.listed(), ["former ann"]);
}

#[test]
fn a_deleted_game_and_a_guests_games_leave_the_table_and_take_no_other_with_them() {
    let home = TempDir::new().unwrap();
    let archive = Running::open(home.path());
    let copies: Vec<_> =
        (0..20).map(|number| archive.enter(&key_of(&number.to_string()), "key", 1)).collect();
    let guest = PlayerId::Guest(MemberId::fresh());
    let beats = |seed: &u64| {
        marathon("", *seed, Origin::Player).replay.outcome().score > copies[0].result.score
    };
    archive.enter(&guest, "~guest", (2..).find(beats).unwrap());
    let listed = archive.records();
    assert_eq!((listed.len(), &*listed[0].name), (20, "~guest"));
    assert!(archive.serves(&listed[0].replay));
    archive.ask(Task::Withdraw(guest, None));
    assert!(archive.listed() == ["key"; 20] && !archive.serves(&listed[0].replay));

    let withdraw = |key, entry: &Entry| {
        archive.ask(Task::Withdraw(key_of(key), Some(Box::new(entry.clone()))));
        archive.listed().len()
    };
    // Another game from the same seed, and another player's game, are not this player's record.
    assert_eq!((withdraw("0", &copies[19]), withdraw("stranger", &copies[0])), (20, 20));
    assert_eq!(withdraw("0", &copies[0]), 19);
    assert!(!archive.serves(&listed[1].replay));
}

#[test]
fn a_game_that_cannot_be_written_is_announced_and_tried_again() {
    let home = TempDir::new().unwrap();
    let archive = Running::open(home.path());
    // No folder can be made where a file is.
    let obstacles = ["matches", "records"].map(|name| home.path().join(name));
    for path in &obstacles {
        std::fs::write(path, "").unwrap();
    }
    let archive = archive.carry_out(race(ToServer::Open { private: false }));
    for _ in ["a run", "the other", "the match"] {
        assert!(
            matches!(archive.next_answer(), Answer::Announce(_, it) if it.contains("not saved"))
        );
    }
    assert!(matches!(archive.next_answer(), Answer::Saved(_)));
    assert_eq!(std::fs::read_dir(home.path().join("journals")).unwrap().count(), 1);

    for path in &obstacles {
        std::fs::remove_file(path).unwrap();
    }
    assert!(matches!(archive.next_answer(), Answer::Announce(_, it) if it.contains("now saved")));
    assert_eq!(archive.listed(), ["ann", "bob", "Sprint 20: ann, bob"]);
    assert_eq!(std::fs::read_dir(home.path().join("journals")).unwrap().count(), 0);
}
