//! The garbage that reaches one player of a match, as TETR.IO queues, cancels and raises it.

use std::collections::VecDeque;

use serde::Deserialize;
use serde::de::Error;
use serde_json::Value;

use super::bag::Generator;
use crate::engine::{Board, Frames, Packets, Ruling};

/// The options of a match that its mode does not hold.
#[derive(Clone, Copy)]
pub struct GarbageRules {
    /// The frames from a packet's confirmation until it can rise.
    pub delay: u32,
    pub cap: u8,
    pub opener_pieces: u32,
    /// Whether packets that pass each other on the network cancel.
    pub has_crossing: bool,
    /// Whether cancelling a whole packet moves the hole, as raising one does.
    pub cancelling_moves_hole: bool,
    /// Whether a piece that locks wholly above the well loses.
    pub has_lock_out: bool,
    pub has_clutch: bool,
}

/// What the server says of an attack. It announces each, and confirms it a little later.
#[derive(Clone, Copy)]
pub struct Message {
    is_confirmation: bool,
    /// The number that pairs the two messages.
    id: u32,
    rows: u8,
    /// The last of this player's own packets that the attacker had seen.
    acknowledged: u32,
    hole: Option<u8>,
}

/// The garbage within a message, as it is written.
#[derive(Deserialize)]
struct Payload {
    amt: u8,
    cid: Option<u32>,
    #[serde(default)]
    ackiid: u32,
    column: Option<u8>,
}

impl Message {
    /// `None` for a message about anything but garbage.
    pub fn read(kind: Option<&str>, data: &Value) -> serde_json::Result<Option<Self>> {
        // The old layout wraps the message once more, and has its number outside the garbage.
        let (kind, outer_id, data) = match kind {
            Some("ige") => (data["type"].as_str(), data["cid"].as_u64(), &data["data"]),
            _ => (kind, None, data),
        };
        if !matches!(kind, Some("interaction" | "interaction_confirm")) || data["type"] != "garbage"
        {
            return Ok(None);
        }
        let Payload { amt, cid, ackiid, column } = Payload::deserialize(data)?;
        if amt > Ruling::MAX_ROWS || column.is_some_and(|column| column >= 10) {
            return Err(Error::custom(
                "an attack has over 99 rows, or its hole is outside the well",
            ));
        }
        let id = outer_id.map(|id| id as u32).or(cid).ok_or_else(|| Error::missing_field("cid"))?;
        let is_confirmation = kind == Some("interaction_confirm");
        Ok(Some(Self { is_confirmation, id, rows: amt, acknowledged: ackiid, hole: column }))
    }
}

/// An attack that joined the queue, with all that was later learned of it.
#[derive(Clone, Copy)]
pub struct Arrival {
    /// The first frame that begins with it in the queue, or whose locks all come after it.
    pub frame: u32,
    pub rows: u8,
    /// `None` if no row of it rose, and the file does not say.
    pub hole: Option<u8>,
    pub confirmed: Option<u32>,
}

/// The rows of an arrival that are still in the queue.
struct Waiting {
    id: u32,
    arrival: usize,
    rows: u8,
    has_own_hole: bool,
}

/// One player's incoming garbage.
pub struct GarbageQueue {
    rules: GarbageRules,
    waiting: VecDeque<Waiting>,
    /// This player's own packets that may still cross an attack: the number and the rows of each.
    unacknowledged: VecDeque<(u32, u8)>,
    packets_sent: u32,
    rows_sent: u32,
    generator: Generator,
    hole: Option<u8>,
    pub arrivals: Vec<Arrival>,
    /// The rows that were still waiting when they were confirmed.
    pub received: u32,
}

impl GarbageQueue {
    pub fn new(rules: GarbageRules, seed: u64) -> Self {
        Self {
            rules,
            waiting: VecDeque::new(),
            unacknowledged: VecDeque::new(),
            packets_sent: 0,
            rows_sent: 0,
            generator: Generator::new(seed),
            hole: None,
            arrivals: Vec::new(),
            received: 0,
        }
    }

    /// Takes in a message on `frame`, during which a piece `has_locked` already or not.
    pub fn take(&mut self, message: Message, frame: u32, has_locked: bool) {
        let Message { id, hole, mut rows, .. } = message;
        if message.is_confirmation {
            if let Some(waiting) = self.waiting.iter().find(|waiting| waiting.id == id) {
                self.received += u32::from(waiting.rows);
                self.arrivals[waiting.arrival].confirmed = Some(frame);
            }
            return;
        }
        if self.rules.has_crossing {
            self.unacknowledged.retain(|&(number, left)| number > message.acknowledged && left > 0);
            for (_, own) in &mut self.unacknowledged {
                let crossed = rows.min(*own);
                *own -= crossed;
                rows -= crossed;
            }
        }
        if rows > 0 {
            let arrival = self.arrivals.len();
            self.waiting.push_back(Waiting { id, arrival, rows, has_own_hole: hole.is_some() });
            let frame = frame.saturating_add(has_locked.into());
            self.arrivals.push(Arrival { frame, rows, hole, confirmed: None });
        }
    }

    /// Cancels waiting rows with the packets of the `piece`th lock, and sends the rest.
    pub fn attack(&mut self, packets: Packets, piece: u32) {
        for packet in packets.into_iter().filter(|&rows| rows > 0) {
            let waiting: u32 = self.waiting.iter().map(|it| u32::from(it.rows)).sum();
            let is_doubled = piece <= self.rules.opener_pieces && waiting >= self.rows_sent;
            let left = packet - self.cancel(packet);
            if is_doubled {
                self.cancel(packet);
            }
            if left > 0 {
                self.rows_sent += u32::from(left);
                self.packets_sent += 1;
                self.unacknowledged.push_back((self.packets_sent, left));
            }
        }
    }

    /// Returns how many of `rows` found something to cancel.
    fn cancel(&mut self, rows: u8) -> u8 {
        let mut cancelled = 0;
        while cancelled < rows && !self.waiting.is_empty() {
            cancelled += 1;
            self.take_row(self.rules.cancelling_moves_hole);
        }
        cancelled
    }

    /// Lets the rows that are ready into the well, after a lock that cleared nothing.
    pub fn rise(&mut self, board: &mut Board, frame: u32) {
        for _ in 0..self.rules.cap {
            let Some(&Waiting { arrival, has_own_hole, .. }) = self.waiting.front() else { return };
            let Arrival { confirmed, hole, .. } = self.arrivals[arrival];
            if confirmed.is_none_or(|confirmed| frame < confirmed + self.rules.delay) {
                return;
            }
            let hole = hole.filter(|_| has_own_hole).unwrap_or_else(|| self.hole_for_row());
            self.arrivals[arrival].hole = Some(hole);
            board.push_garbage(!(1 << hole), Frames::ZERO);
            self.take_row(true);
        }
    }

    /// Each row draws a number, which moves the hole only if there is none yet.
    fn hole_for_row(&mut self) -> u8 {
        let drawn = self.generator.below(10) as u8;
        *self.hole.get_or_insert(drawn)
    }

    /// Takes a row from the oldest packet. If it was the last, `moves_hole` picks the next packet's.
    fn take_row(&mut self, moves_hole: bool) {
        let Some(oldest) = self.waiting.front_mut() else { return };
        oldest.rows -= 1;
        if oldest.rows > 0 {
            return;
        }
        if moves_hole && !oldest.has_own_hole {
            self.generator.below(10);
            self.hole = Some(self.generator.below(10) as u8);
        }
        self.waiting.pop_front();
    }
}
