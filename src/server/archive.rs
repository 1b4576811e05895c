//! The server's high scores and its latest matches, kept by a thread of their own.
//!
//! Every entry is a replay that the server has played through itself.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use super::Log;
use super::hub::{Event, Hub};
use crate::engine::{Mode, Ranking};
use crate::online::{
    Finished, MemberId, Record, RecordTable, ReplayText, ToClient, without_number,
};
use crate::replay::{Details, Origin, Replay};
use crate::store::{
    Entry, FileName, Listing, Problems, SavedGame, Scores, Store, StoreError, TableKey,
};
use crate::text::Label;

/// A table has the best game of each name.
const TABLE_LENGTH: usize = 20;
/// For the public matches, and as much again for the private ones.
const MOST_MATCHES: usize = 200;
const MOST_MATCH_BYTES: u64 = 100 << 20;

pub enum Task {
    Keep(Box<Finished>),
    /// A game played alone, and its player's name on the server.
    Enter(Replay, Label),
    SendRecords(MemberId),
    SendReplay(MemberId, FileName),
}

pub struct Archive {
    records: Store,
    scores: Scores,
    public: Matches,
    private: Matches,
    problems: Problems,
    log: Log,
}

struct Matches {
    store: Store,
    /// Newest first.
    listings: Vec<Listing>,
}

impl Archive {
    pub fn at(server: &Store, log: Log) -> Result<Self, StoreError> {
        let matches = |name| Ok(Matches { store: server.folder(name)?, listings: Vec::new() });
        Ok(Self {
            records: server.folder("records")?,
            scores: Scores::default(),
            public: matches("matches")?,
            private: matches("private-matches")?,
            problems: Problems::new(),
            log,
        })
    }

    /// The thread ends once the sender is dropped and every task is done.
    pub fn start(mut self, hub: Hub) -> (Sender<Task>, JoinHandle<()>) {
        let (sender, tasks) = mpsc::channel();
        let thread = thread::spawn(move || {
            self.scores = self.records.scores(&mut self.problems);
            for matches in [&mut self.public, &mut self.private] {
                matches.listings = matches.store.list_replays(&mut self.problems);
            }
            loop {
                self.problems.drain(..).for_each(|problem| self.log.line(problem));
                let Ok(task) = tasks.recv() else { break };
                let room =
                    if let Task::Keep(finished) = &task { Some(finished.room) } else { None };
                // Every room waits for this thread before it gives a result, so it must go on.
                let answer = panic::catch_unwind(AssertUnwindSafe(|| self.carry_out(task)));
                let answers = answer.ok().flatten().into_iter().chain(room.map(Event::Kept));
                answers.for_each(|answer| hub.send(answer));
            }
        });
        (sender, thread)
    }

    fn carry_out(&mut self, task: Task) -> Option<Event> {
        match task {
            Task::Keep(finished) => {
                self.keep(&finished);
                None
            }
            Task::Enter(replay, name) => {
                let mode = replay.setup().mode();
                let built_in = Mode::built_in(mode.name()).ok();
                let built_in = built_in.map(|it| it.with_rotation(mode.rotation()).unwrap_or(it));
                // A visitor can make modes of their own, under any name.
                if built_in.is_some_and(|it| TableKey::of(&it) == TableKey::of(mode)) {
                    let details = Details { name, ..replay.details().clone() };
                    self.enter(replay.with_details(details));
                }
                None
            }
            Task::SendRecords(member) => {
                Some(Event::Answer(member, ToClient::Records { tables: self.tables() }))
            }
            Task::SendReplay(member, name) => {
                let game = self.records.replay(&name).or_else(|_| self.public.store.replay(&name));
                let answer =
                    game.map(|game| ToClient::Replay { replay: Some(ReplayText(game.replay)) });
                Some(Event::Answer(
                    member,
                    answer.unwrap_or(ToClient::refused("That game is no longer kept.")),
                ))
            }
        }
    }

    fn keep(
        &mut self,
        Finished { streams, details, is_last, is_public, are_people, .. }: &Finished,
    ) {
        if streams.setup().rules().versus.is_none() {
            for (seat, name) in details.names().enumerate().filter(|&(seat, _)| are_people[seat]) {
                let details = Details::now(Label::lossy(without_number(name)), Origin::Player);
                streams
                    .alone(seat)
                    .into_iter()
                    .for_each(|replay| self.enter(replay.with_details(details.clone())));
            }
        }
        if *is_last {
            let first = streams.round().winner().unwrap_or(0);
            let game =
                SavedGame::new(streams.replay(first).with_details(details.starting_from(first)));
            let matches = if *is_public { &mut self.public } else { &mut self.private };
            let result = matches.add(&game, &mut self.problems);
            self.problems.extend(result.err());
        }
    }

    fn enter(&mut self, replay: Replay) {
        let (game, mut scores) = (SavedGame::new(replay), self.scores.clone());
        if !Entry::of(&game).can_be_best(game.replay.setup().mode().info().ranking) {
            return;
        }
        scores.add(&game);
        let Some((table, _)) = scores.place_of(&game.name) else { return };
        let (mut names, mut beaten) = (Vec::new(), Vec::new());
        for entry in &table.entries {
            if names.len() < TABLE_LENGTH && !names.contains(&&entry.details.name) {
                names.push(&entry.details.name);
            } else {
                beaten.push(entry.replay.clone());
            }
        }
        if !beaten.contains(&game.name) && game.replay.verify().is_ok() {
            let saved = self.records.save_game(&game, &mut self.problems);
            let result =
                saved.and_then(|_| self.records.delete_replays(&beaten, &mut self.problems));
            self.problems.extend(result.err());
            self.scores = self.records.scores(&mut self.problems);
        }
    }

    fn tables(&self) -> Vec<RecordTable> {
        let record = |entry: &Entry, name: Label| Record {
            replay: entry.replay.clone(),
            name,
            date: entry.details.date,
            result: entry.result,
        };
        let mut tables: Vec<_> = self
            .scores
            .tables()
            .iter()
            .map(|table| RecordTable {
                title: Label::lossy(&format!(
                    "{} · {}",
                    table.title,
                    table.key.rotation.to_uppercase()
                )),
                ranking: table.ranking,
                entries: table
                    .entries
                    .iter()
                    .map(|entry| record(entry, entry.details.name.clone()))
                    .collect(),
            })
            .collect();
        tables.sort_by(|a, b| a.title.cmp(&b.title));
        let matches = self.public.listings.iter().take(TABLE_LENGTH).map(
            |Listing { title, entry, .. }| {
                let names: Vec<_> = entry.details.names().map(|name| &**name).collect();
                record(entry, Label::lossy(&format!("{title}: {}", names.join(", "))))
            },
        );
        tables.push(RecordTable {
            title: Label::lossy("Latest matches"),
            ranking: Ranking::Wins,
            entries: matches.collect(),
        });
        tables
    }
}

impl Matches {
    fn add(&mut self, game: &SavedGame, problems: &mut Problems) -> Result<(), StoreError> {
        self.store.save_game(game, problems)?;
        self.listings.insert(0, Listing::of(game));
        while self.listings.len() > MOST_MATCHES
            || (self.listings.len() > 1 && self.store.size() > MOST_MATCH_BYTES)
        {
            let oldest = self.listings.pop().map(|listing| listing.entry.replay);
            self.store.delete_replays(oldest.as_slice(), problems)?;
        }
        Ok(())
    }
}
