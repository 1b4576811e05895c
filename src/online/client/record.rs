//! A player's own record of a match. It is made from their own inputs, so it needs no server.

use crate::engine::Frames;
use crate::replay::{Details, Replay, StreamCursor, StreamEntry, Streams};
use crate::store::JOURNAL_EVERY;
use crate::store::{FileName, OwnSeat, SavedGame, SharedMatch};

/// What whoever runs a client is to do with the player's files, in this order.
pub enum Saving {
    BeginJournal(Box<SharedMatch<OwnSeat>>),
    Journal(Vec<StreamEntry>),
    /// Save the match as it stands. Its journal goes on.
    SoFar(Box<SharedMatch<OwnSeat>>),
    /// Save the match, and then discard its journal.
    Last(Box<SharedMatch<OwnSeat>>),
}

/// The files of a match that the client has a seat in, and how far they have been written.
pub(super) struct MatchRecorder {
    start: Replay,
    name: FileName,
    seat: usize,
    cursor: StreamCursor,
    since_journal: Frames,
    savings: Vec<Saving>,
}

impl MatchRecorder {
    /// `start` is the match before its first frame.
    /// A player who comes back to the match gets the same name for it, so that it is kept once.
    pub fn begin(start: &Replay, seat: usize, streams: &Streams) -> Self {
        let tag = format!("m{:08x}{seat:x}", start.setup().seed() as u32);
        Self::named(SavedGame::tagged(start.clone(), &tag).name, start, seat, streams)
    }

    fn named(name: FileName, start: &Replay, seat: usize, streams: &Streams) -> Self {
        let mut record = Self {
            start: start.clone(),
            name,
            seat,
            cursor: StreamCursor::default(),
            since_journal: Frames::ZERO,
            savings: Vec::new(),
        };
        record.savings.push(Saving::BeginJournal(record.snapshot(streams, &[])));
        record
    }

    pub fn take_savings(&mut self) -> Vec<Saving> {
        std::mem::take(&mut self.savings)
    }

    pub fn after_frame(&mut self, streams: &Streams) {
        self.since_journal += Frames::ONE;
        if self.since_journal >= JOURNAL_EVERY {
            self.journal(streams);
        }
    }

    pub fn journal(&mut self, streams: &Streams) {
        self.since_journal = Frames::ZERO;
        let entries = self.cursor.take_entries(streams);
        if !entries.is_empty() {
            self.savings.push(Saving::Journal(entries));
        }
    }

    /// Call after the referee has taken back some of the player's frames.
    pub fn rewind(&mut self, streams: &Streams) {
        self.cursor.rewind(self.seat);
        self.journal(streams);
    }

    pub fn save_so_far(&mut self, streams: &Streams) {
        self.journal(streams);
        self.savings.push(Saving::SoFar(self.snapshot(streams, &[])));
    }

    /// `places` is empty unless the server has given the result.
    pub fn save_last(&mut self, streams: &Streams, places: &[usize]) {
        self.journal(streams);
        self.savings.push(Saving::Last(self.snapshot(streams, places)));
    }

    /// Ends this replay as the match stands, and records whatever follows under a new name.
    pub fn split(&mut self, streams: &Streams) {
        self.save_last(streams, &[]);
        let earlier = self.take_savings();
        *self =
            Self::named(SavedGame::new(self.start.clone()).name, &self.start, self.seat, streams);
        self.savings.splice(..0, earlier);
    }

    fn snapshot(&self, streams: &Streams, places: &[usize]) -> Box<SharedMatch<OwnSeat>> {
        Box::new(SharedMatch {
            name: self.name.clone(),
            details: Details { places: places.to_vec(), ..self.start.details().clone() },
            streams: streams.clone(),
            seating: OwnSeat { seat: self.seat },
        })
    }
}
