//! The server's high scores and its latest matches, kept by a thread of their own.
//!
//! Every entry is a replay that the server has played through itself. `records` has the tables,
//! `matches` the matches, and `owners` says whose they are. `lobby_files` has the ratings and the kept
//! rooms. What cannot be written is tried again until it can be.

mod lobby_files;
mod matches;
mod owners;
mod records;

use std::collections::{BTreeSet, VecDeque};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use self::lobby_files::LobbyFiles;
pub use self::lobby_files::read_ratings;
use self::matches::{Matches, OF_A_ROOM, OF_THE_SERVER};
use self::owners::Ownership;
use self::records::{Records, TABLE_LENGTH};
use super::log::Log;
use super::names::Register;
use crate::online::{
    KeptRoom, MemberId, PlayerId, ReplayText, RoomCode, RoomId, RoomMatch, Roster, Standings,
    ToClient, Visibility, without_number,
};
use crate::replay::{Details, Origin};
use crate::store::{Entry, FileName, Journal, Problems, SavedGame, Store, StoreError};
use crate::text::Label;

const RETRY_EVERY: Duration = Duration::from_secs(2);
/// Beyond this many, the oldest unsaved game is given up, unless its journal has it.
const MAX_UNSAVED: usize = 1000;
const NOT_SAVED: &str =
    "This game is not saved on the server, which cannot write to its disk. It keeps trying.";
const SAVED_AFTER_ALL: &str = "The server has now saved this room's games.";

/// Something for the archive's thread to do.
pub enum Task {
    KeepMatch(RoomId, Box<RoomMatch>, Option<Journal>),
    /// The run of one seat, in a race's latest round.
    KeepRun(RoomId, Box<RoomMatch>, usize),
    /// A game that a visitor has played alone, under their name on the server.
    KeepSolo(PlayerId, SavedGame),
    /// A visitor has deleted their own copy of this game or, with `None`, a guest has left.
    Withdraw(PlayerId, Option<Box<Entry>>),
    /// These two are about the server's games, or else those of a kept room.
    SendRecords(MemberId, Option<RoomCode>),
    SendReplay(MemberId, Option<RoomCode>, FileName),
    SaveRatings(Standings),
    /// With `None`, it is deleted.
    SaveRoom(RoomCode, Option<Box<KeptRoom>>),
}

/// What the archive's thread has to tell the lobby.
pub enum Answer {
    /// The room's match is on disk, or the room has been told that it is not.
    Saved(RoomId),
    Announce(RoomId, &'static str),
    Send(MemberId, ToClient),
}

/// The games that a server keeps.
pub struct Archive {
    records: Records,
    public: Matches,
    private: Matches,
    ownership: Ownership,
    lobby_files: LobbyFiles,
    /// What was on disk at the start, until the lobby takes it.
    pub remembered: (Standings, Vec<KeptRoom>),
    names: Arc<Register>,
    /// Oldest first.
    unsaved: VecDeque<Unsaved>,
    /// The rooms that have been told that a game of theirs is not saved.
    warned: BTreeSet<RoomId>,
    answers: Vec<Answer>,
    problems: Problems,
    log: Log,
}

/// A game that has yet to be written.
struct Unsaved {
    game: SavedGame,
    shelf: Shelf,
    /// Whoever may withdraw it.
    owner: Option<PlayerId>,
    room: Option<RoomId>,
    /// Stays until the game is on disk.
    journal: Option<Journal>,
}

/// Where a game is kept.
enum Shelf {
    Records,
    Matches(Visibility),
    Room(RoomCode),
}

impl Archive {
    /// Reads the archive in the folder `server`, and adds the matches that a crash has cut short.
    pub fn open(server: &Store, names: Arc<Register>, log: Log) -> Result<Self, StoreError> {
        let mut problems = Problems::new();
        let (lobby_files, ratings, rooms) = LobbyFiles::open(server.clone(), &mut problems);
        let mut archive = Self {
            lobby_files,
            remembered: (ratings, rooms),
            records: Records::open(server.folder("records")?, &mut problems),
            public: Matches::open(server.folder("matches")?, OF_THE_SERVER, &mut problems),
            private: Matches::open(server.folder("private-matches")?, OF_THE_SERVER, &mut problems),
            ownership: Ownership::open(server.clone(), &mut problems),
            names,
            unsaved: VecDeque::new(),
            warned: BTreeSet::new(),
            answers: Vec::new(),
            problems,
            log,
        };
        if archive.ownership.is_unknown() {
            let result = archive.migrate(server);
            // The list of owners is the mark that this is done, so a failure must leave none.
            if let Err(error) = result {
                archive.ownership.stop_writing();
                archive.problems.push(error.so("It will be tried again at the next start."));
            }
        }
        for (played, journal) in server.interrupted_matches::<Roster>(&mut archive.problems) {
            archive.recover(&played, journal);
        }
        archive.log_problems();
        Ok(archive)
    }

    /// The thread ends once the sender is dropped and every task is done.
    pub fn start(self, answer: impl Fn(Answer) + Send + 'static) -> (Sender<Task>, JoinHandle<()>) {
        let (sender, tasks) = mpsc::channel();
        (sender, thread::spawn(move || self.run(&tasks, answer)))
    }

    fn run(mut self, tasks: &Receiver<Task>, answer: impl Fn(Answer)) {
        let mut retry_at = Instant::now();
        loop {
            let task = if self.unsaved.is_empty() && self.lobby_files.is_saved() {
                tasks.recv().map_err(RecvTimeoutError::from)
            } else {
                tasks.recv_timeout(retry_at.saturating_duration_since(Instant::now()))
            };
            if Instant::now() >= retry_at {
                self.retry();
                retry_at = Instant::now() + RETRY_EVERY;
            }
            match task {
                Ok(task) => {
                    let kept = if let Task::KeepMatch(room, ..) = task { Some(room) } else { None };
                    // Every room waits for this thread before it gives a result, so it must go on.
                    let _ = panic::catch_unwind(AssertUnwindSafe(|| self.carry_out(task)));
                    self.answers.extend(kept.map(Answer::Saved));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return self.close(),
            }
            self.log_problems();
            for message in self.answers.drain(..) {
                answer(message);
            }
        }
    }

    fn carry_out(&mut self, task: Task) {
        match task {
            Task::KeepMatch(room, played, journal) => {
                let owner = played.seating.sole_player().cloned();
                self.keep_match(&played, owner, journal, Some(room));
            }
            Task::KeepRun(room, played, seat) => {
                self.keep_run(&played, played.streams.round().number(), seat, Some(room));
            }
            Task::KeepSolo(player, game) => {
                if Records::takes_solo(&game) {
                    self.keep_record(game, player, None);
                }
            }
            Task::Withdraw(player, deleted) => self.withdraw(&player, deleted.as_deref()),
            Task::SaveRatings(ratings) => {
                self.lobby_files.set_ratings(ratings);
                self.lobby_files.save(&mut self.problems);
            }
            Task::SaveRoom(code, room) => {
                self.lobby_files.set_room(code, room);
                self.lobby_files.save(&mut self.problems);
            }
            Task::SendRecords(member, Some(code)) => {
                let tables = Vec::from_iter(self.matches_of(&code).map(|it| it.table(usize::MAX)));
                self.answers.push(Answer::Send(member, ToClient::Records { tables }));
            }
            Task::SendRecords(member, None) => {
                let mut tables = self.records.tables(&self.ownership, &self.names);
                tables.push(self.public.table(TABLE_LENGTH));
                self.answers.push(Answer::Send(member, ToClient::Records { tables }));
            }
            Task::SendReplay(member, room, name) => {
                let replay = match room {
                    Some(code) => self.matches_of(&code).and_then(|it| it.replay(&name)),
                    None => self.records.replay(&name).or(self.public.replay(&name)),
                };
                let message = match replay {
                    Some(replay) => ToClient::Replay { replay: Some(ReplayText(replay)) },
                    None => ToClient::refused("That game is no longer kept."),
                };
                self.answers.push(Answer::Send(member, message));
            }
        }
    }

    fn matches_of(&mut self, room: &RoomCode) -> Option<Matches> {
        let folder =
            self.lobby_files.folder_of(room).map_err(|error| self.problems.push(error)).ok()??;
        Some(Matches::open(folder, OF_A_ROOM, &mut self.problems))
    }

    /// Release 0.2.0 knew the players of its tables only by name, and entered private races too.
    fn migrate(&mut self, server: &Store) -> Result<(), StoreError> {
        let private_seeds = self.private.race_seeds();
        let unlisted = server.folder("private-records")?;
        self.records.set_aside(&private_seeds, &unlisted, &mut self.problems)?;
        let entries = self.records.entries();
        let owners = entries.filter_map(|entry| {
            Some((entry.replay.clone(), self.names.owner_of(&entry.details.name)?))
        });
        self.ownership.begin(owners.collect())
    }

    /// The crash has ended every guest's visit, so their runs enter no table.
    fn recover(&mut self, played: &RoomMatch, journal: Journal) {
        self.log.line(format_args!("recovered the match {} from its journal", played.name));
        for (seat, occupant) in played.seating.occupants.iter().enumerate() {
            if occupant.player().and_then(PlayerId::key).is_some() {
                for round in 0..played.streams.inputs().len() {
                    self.keep_run(played, round, seat, None);
                }
            }
        }
        let owner = played.seating.sole_player().filter(|player| player.key().is_some());
        self.keep_match(played, owner.cloned(), Some(journal), None);
    }

    fn keep_match(
        &mut self,
        played: &RoomMatch,
        owner: Option<PlayerId>,
        journal: Option<Journal>,
        room: Option<RoomId>,
    ) {
        let round = played.streams.round();
        if round.all_pieces() == 0 && !round.is_last_and_over() {
            if let Some(journal) = journal {
                journal.discard();
            }
            return;
        }
        // A replay's result is its first seat's.
        let seats = 0..round.games().len();
        let leader = seats.min_by_key(|&seat| {
            let has_finished = played.streams.is_race() && round.games()[seat].is_over();
            (round.place_of(seat).unwrap_or(usize::MAX) > 1, !has_finished)
        });
        self.save(Unsaved {
            game: played.game(round.winner().or(leader).unwrap_or(0)),
            shelf: match &played.seating.kept_in {
                Some(code) => Shelf::Room(code.clone()),
                None => Shelf::Matches(played.seating.visibility),
            },
            owner,
            room,
            journal,
        });
    }

    fn keep_run(&mut self, played: &RoomMatch, round: usize, seat: usize, room: Option<RoomId>) {
        if let Some(player) = played.seating.ranked_player(seat)
            && let Some(SavedGame { name, replay }) = played.run(round, seat)
        {
            // In a table it is a game like any other, which a client of any release can read.
            let details = Details {
                name: Label::lossy(without_number(&replay.details().name)),
                origin: Origin::Player,
                ..replay.details().clone()
            };
            let game = SavedGame { name, replay: replay.with_details(details) };
            self.keep_record(game, player.clone(), room);
        }
    }

    fn keep_record(&mut self, game: SavedGame, player: PlayerId, room: Option<RoomId>) {
        self.save(Unsaved {
            game,
            shelf: Shelf::Records,
            owner: Some(player),
            room,
            journal: None,
        });
    }

    /// Writes a game for the first time. If that fails, its room is told and it waits for a retry.
    fn save(&mut self, mut unsaved: Unsaved) {
        let Err(error) = self.write(&mut unsaved) else { return };
        self.problems.push(error.so("It will be tried again."));
        if let Some(room) = unsaved.room {
            self.warned.insert(room);
            self.answers.push(Answer::Announce(room, NOT_SAVED));
        }
        if self.unsaved.len() == MAX_UNSAVED
            && let Some(oldest) = self.unsaved.pop_front()
        {
            self.give_up(oldest);
        }
        self.unsaved.push_back(unsaved);
    }

    fn retry(&mut self) {
        // Each failure has been logged once.
        let logged = self.problems.len();
        self.lobby_files.save(&mut self.problems);
        for mut unsaved in std::mem::take(&mut self.unsaved) {
            match self.write(&mut unsaved) {
                Ok(()) => self.log.line(format_args!("saved {} after all", unsaved.game.name)),
                Err(_) => self.unsaved.push_back(unsaved),
            }
        }
        self.problems.truncate(logged);
        let is_all_saved = |room: &RoomId| !self.unsaved.iter().any(|it| it.room == Some(*room));
        for room in self.warned.clone().into_iter().filter(is_all_saved) {
            self.warned.remove(&room);
            self.answers.push(Answer::Announce(room, SAVED_AFTER_ALL));
        }
    }

    fn write(&mut self, unsaved: &mut Unsaved) -> Result<(), StoreError> {
        let Self { records, public, private, ownership, lobby_files, problems, .. } = self;
        let Unsaved { game, shelf, owner, room, .. } = &*unsaved;
        match (shelf, owner) {
            (Shelf::Records, Some(player)) => records.enter(game, player, ownership, problems)?,
            (Shelf::Records, None) => {}
            // It is the room's, and no one player's to delete.
            (Shelf::Room(code), _) => {
                if let Some(folder) = lobby_files.folder_of(code)? {
                    Matches::open(folder, OF_A_ROOM, problems)
                        .add(game, None, ownership, problems)?;
                } else if room.is_none() {
                    // A recovered match, of a room whose own file did not load.
                    private.add(game, None, ownership, problems)?;
                }
            }
            (Shelf::Matches(visibility), _) => {
                let matches = if *visibility == Visibility::Public { public } else { private };
                matches.add(game, owner.as_ref(), ownership, problems)?;
            }
        }
        if let Some(journal) = unsaved.journal.take() {
            journal.discard();
        }
        Ok(())
    }

    /// Takes out the server's copies of the game that `player` has deleted, or all of their games.
    fn withdraw(&mut self, player: &PlayerId, deleted: Option<&Entry>) {
        let is_deleted = |entry: &Entry| deleted.is_none_or(|deleted| is_copy_of(entry, deleted));
        for unsaved in std::mem::take(&mut self.unsaved) {
            if unsaved.owner.as_ref() != Some(player) || !is_deleted(&Entry::of(&unsaved.game)) {
                self.unsaved.push_back(unsaved);
            } else if let Some(journal) = unsaved.journal {
                journal.discard();
            }
        }
        let Self { records, public, private, ownership, problems, .. } = self;
        let entries = records.entries().chain(public.entries()).chain(private.entries());
        let names: Vec<_> = entries
            .filter(|entry| ownership.owner_of(&entry.replay).as_ref() == Some(player))
            .filter(|entry| is_deleted(entry))
            .map(|entry| entry.replay.clone())
            .collect();
        let results = [
            records.remove(&names, ownership, problems),
            public.remove(&names, ownership, problems),
            private.remove(&names, ownership, problems),
        ];
        problems.extend(results.into_iter().filter_map(Result::err));
    }

    fn close(mut self) {
        self.retry();
        for unsaved in std::mem::take(&mut self.unsaved) {
            self.give_up(unsaved);
        }
    }

    fn give_up(&self, Unsaved { game, journal, .. }: Unsaved) {
        let is_journaled = journal.is_some_and(Journal::keep);
        let fate = if is_journaled { "its journal stays for the next start" } else { "it is lost" };
        self.log.line(format_args!("{} could not be saved, and {fate}", game.name));
    }

    fn log_problems(&mut self) {
        for problem in self.problems.drain(..) {
            self.log.line(problem);
        }
    }
}

/// Whether the server's `entry` is the game that a visitor has `deleted`. Release 0.2.0 gave the
/// run of a race a later date than the race.
fn is_copy_of(entry: &Entry, deleted: &Entry) -> bool {
    entry.seed == deleted.seed
        && (entry.details.date == deleted.details.date || deleted.details.origin == Origin::Online)
}
