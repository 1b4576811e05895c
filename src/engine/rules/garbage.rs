use arrayvec::ArrayVec;

use super::handicap::Share;
use super::patch::{Missing, Patchable, patchable};
use crate::engine::{Board, Frames, Handicap, Invalid, League, Packets, Random, Steps, Versus};

/// Far more waiting attacks than any well survives. Beyond this, new ones join the last.
const MAX_WAITING: usize = 16;

/// The rows of each attack that one frame sends. Each has a hole of its own.
pub type Attacks = ArrayVec<u8, MAX_WAITING>;

patchable! {
    /// Rows of garbage that rise by the clock, even under a piece in play.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct TimedGarbage / TimedGarbagePatch {
        /// The wait for each row, by the seconds on the clock.
        pub every: Steps<Frames>,
        /// The chance, in percent, that a row's hole is not above that of the next.
        pub messiness: u8,
        /// If not, it waits for the player to switch it on.
        pub starts_on: bool = true,
    }
}

impl TimedGarbage {
    pub(crate) fn check(&self) -> Result<(), Invalid> {
        self.every.check("every", |frames| frames.0, 1..=3600)?;
        Invalid::unless_within("messiness", self.messiness, 0..=100)
    }
}

/// Rows of garbage that wait to rise, all with the same hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Attack {
    rows: u8,
    hole: u8,
    /// It can be cancelled even before this, while it is on its way.
    arrived: Frames,
}

/// The grey rows of a game: those to dig through, and those that an opponent sends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Garbage {
    random: Random,
    last_hole: Option<u8>,
    /// In a drill: the column to fill, and the one after it.
    pub gaps: Option<[u8; 2]>,
    /// Oldest first.
    waiting: ArrayVec<Attack, MAX_WAITING>,
    /// The packets of this frame, on their way to the opponent.
    pub outgoing: Attacks,
    /// In this round, after cancelling.
    pub rows_sent: u32,
    /// The frames of this round that have sent something.
    pub attacks_made: u32,
    sent_share: Share,
    pub taken_share: Share,
    /// How long timed garbage has run since its last row.
    timer: Frames,
    pub rows_cleared: u32,
}

impl Garbage {
    pub fn new(seed: u64, handicap: Handicap) -> Self {
        // The inverted seed keeps the holes unrelated to the pieces.
        let random = Random::new(!seed);
        Self {
            random,
            last_hole: None,
            gaps: None,
            waiting: ArrayVec::new(),
            outgoing: ArrayVec::new(),
            rows_sent: 0,
            attacks_made: 0,
            sent_share: handicap.sent(),
            taken_share: handicap.taken(),
            timer: Frames::ZERO,
            rows_cleared: 0,
        }
    }

    /// Keeps `at_once` rows in the well until `total` have been dealt. Returns the rows added.
    pub fn refill(&mut self, board: &mut Board, total: u32, at_once: u8, now: Frames) -> u8 {
        let wanted = total.saturating_sub(self.rows_cleared).min(at_once.into());
        let rows = wanted.saturating_sub(board.garbage_rows()) as u8;
        for _ in 0..rows {
            self.push_row(board, true, now);
        }
        rows
    }

    /// Counts a frame of `timed`, and lifts the stack if its row is due. Returns whether it was.
    pub fn tick(&mut self, board: &mut Board, timed: &TimedGarbage, now: Frames) -> bool {
        self.timer += Frames::ONE;
        let is_due = self.timer >= timed.every.at(now.0 / Frames::SECOND.0);
        if is_due {
            self.timer = Frames::ZERO;
            let moves_hole = self.random.below(100) < timed.messiness.into();
            self.push_row(board, moves_hole, now);
        }
        is_due
    }

    fn push_row(&mut self, board: &mut Board, moves_hole: bool, now: Frames) {
        let width = usize::from(board.width());
        let hole = match self.last_hole.map(usize::from) {
            Some(last) if moves_hole => (last + 1 + self.random.below(width - 1)) % width,
            Some(last) => last,
            None => self.random.below(width),
        } as u8;
        self.last_hole = Some(hole);
        board.push_garbage(!(1 << hole), now);
    }

    pub fn fill_around_gap(&mut self, board: &mut Board, rows: u8, now: Frames) {
        let [gap, _] = self.gaps.unwrap_or_else(|| self.move_gap(board.width()));
        board.empty();
        for _ in 0..rows {
            board.push_garbage(!(1 << gap), now);
        }
    }

    pub fn move_gap(&mut self, width: u8) -> [u8; 2] {
        let gap = self.gaps.map_or_else(|| self.draw_hole(width), |[_, next]| next);
        let next = (gap + 1 + self.draw_hole(width - 1)) % width;
        *self.gaps.insert([gap, next])
    }

    pub fn draw_hole(&mut self, width: u8) -> u8 {
        self.random.below(width.into()) as u8
    }

    pub fn receive(&mut self, rows: u8, hole: u8, now: Frames) {
        if self.waiting.try_push(Attack { rows, hole, arrived: now }).is_err() {
            let last = &mut self.waiting[MAX_WAITING - 1];
            last.rows = last.rows.saturating_add(rows);
        }
    }

    /// The waiting rows that arrived at least `age` ago.
    pub fn waiting(&self, age: Frames, now: Frames) -> u32 {
        let old_enough = self.waiting.iter().filter(|attack| now - attack.arrived >= age);
        old_enough.map(|attack| u32::from(attack.rows)).sum()
    }

    /// Cancels waiting rows with the packets of a lock, oldest first, and sends what is left of
    /// them. `pieces` have locked in this round. Returns the rows cancelled and the rows sent.
    pub fn cancel_and_send(
        &mut self,
        packets: Packets,
        league: Option<&League>,
        pieces: u32,
    ) -> (u8, u8) {
        let is_opener = league.is_some_and(|league| pieces <= league.opener_pieces);
        let mut cancelled = 0_u8;
        let mut sent = 0_u8;
        for packet in packets.into_iter().filter(|&rows| rows > 0) {
            let packet = self.sent_share.of(packet);
            let waiting: u32 = self.waiting.iter().map(|attack| u32::from(attack.rows)).sum();
            let extra = if is_opener && waiting >= self.rows_sent { packet } else { 0 };
            let left = packet - self.cancel(packet);
            cancelled = cancelled.saturating_add(packet - left).saturating_add(self.cancel(extra));
            sent = sent.saturating_add(left);
            self.send(left, league.is_some());
        }
        (cancelled, sent)
    }

    /// Takes up to `rows` from the waiting garbage. Returns how many it took.
    fn cancel(&mut self, rows: u8) -> u8 {
        let mut cancelled = 0;
        while cancelled < rows && self.take_oldest_row().is_some() {
            cancelled += 1;
        }
        cancelled
    }

    /// Rows that are not sent apart join the frame's last packet, and share its hole.
    fn send(&mut self, rows: u8, is_apart: bool) {
        self.rows_sent = self.rows_sent.saturating_add(rows.into());
        let joins_last = !is_apart || self.outgoing.is_full();
        match self.outgoing.last_mut() {
            Some(last) if joins_last => *last = last.saturating_add(rows),
            _ if rows > 0 => self.outgoing.push(rows),
            _ => {}
        }
    }

    /// Lets the garbage that is old enough into the well. Returns the rows added.
    pub fn rise(&mut self, board: &mut Board, versus: &Versus, now: Frames) -> u8 {
        let ready = self.waiting.iter().take_while(|attack| attack.arrived + versus.delay <= now);
        let rows: u32 = ready.map(|attack| u32::from(attack.rows)).sum();
        let rows = rows.min(versus.most_at_once.into()) as u8;
        for hole in (0..rows).filter_map(|_| self.take_oldest_row()) {
            board.push_garbage(!(1 << hole), now);
        }
        rows
    }

    /// Takes one row from the oldest waiting attack. Returns the column of its hole.
    fn take_oldest_row(&mut self) -> Option<u8> {
        let oldest = self.waiting.first_mut()?;
        oldest.rows -= 1;
        let Attack { rows, hole, .. } = *oldest;
        if rows == 0 {
            self.waiting.remove(0);
        }
        Some(hole)
    }
}
