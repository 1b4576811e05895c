//! What players of the NES game watch: burn, droughts, the transition, DAS and tapping.

use crate::engine::{Direction, Event, Frames, Game, PieceKind};

/// The NES shows a little more than 60 frames a second, and its players count taps by those.
const FRAMES_A_SECOND: f64 = 60.0988;
/// A burst of taps ends after this long without one.
const BURST_GAP: Frames = Frames(16);
/// Two taps can be a slip of the finger, so a burst needs this many to be the fastest.
const TAPS_FOR_A_RECORD: u32 = 3;

/// One player's figures so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ConsoleFigures {
    /// Rows cleared since the last tetris.
    pub burn: u32,
    /// Pieces since the last I, the most that there have been, and how often there were too many.
    pub drought: u32,
    pub longest_drought: u32,
    pub droughts: u32,
    /// The score just after the first rise in level.
    pub transition_score: Option<u64>,
    /// In the order of `PieceKind::ALL`.
    pub pieces: [u32; 7],
    /// DAS as it stood before this frame, and its sum over the moments at which pieces came.
    charge: Frames,
    charges: Frames,
    burst: Option<Burst>,
    latest_rate: Option<Burst>,
    fastest: Option<Burst>,
}

/// Taps in one direction for one piece, with no long gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Burst {
    direction: Direction,
    taps: u32,
    first: Frames,
    last: Frames,
}

impl Burst {
    fn taps_a_second(self) -> f64 {
        f64::from(self.taps - 1) * FRAMES_A_SECOND / f64::from((self.last - self.first).0.max(1))
    }
}

impl ConsoleFigures {
    /// From this many pieces without an I on, it is a drought.
    pub const DROUGHT: u32 = 13;

    pub(super) fn observe(&mut self, event: &Event, game: &Game) {
        match *event {
            Event::Spawn(piece) => {
                let kind = PieceKind::ALL.iter().position(|&kind| kind == piece.kind());
                self.pieces[kind.unwrap_or_default()] += 1;
                self.drought = if piece.kind() == PieceKind::I { 0 } else { self.drought + 1 };
                self.longest_drought = self.longest_drought.max(self.drought);
                self.droughts += u32::from(self.drought == Self::DROUGHT);
                self.charges += self.charge;
                self.burst = None;
            }
            Event::Lock(lock) if lock.clear.lines >= 4 => self.burn = 0,
            Event::Lock(lock) => self.burn += u32::from(lock.clear.lines),
            Event::LevelUp(_) => _ = self.transition_score.get_or_insert(game.outcome().score),
            _ => {}
        }
    }

    pub(super) fn end_frame(&mut self, game: &Game) {
        self.charge = game.das_charge();
    }

    pub(super) fn count_tap(&mut self, direction: Direction, now: Frames) {
        let goes_on = |burst: &Burst| burst.direction == direction && now - burst.last <= BURST_GAP;
        let burst = match self.burst.filter(goes_on) {
            Some(burst) => Burst { taps: burst.taps + 1, last: now, ..burst },
            None => Burst { direction, taps: 1, first: now, last: now },
        };
        self.burst = Some(burst);
        if burst.last > burst.first {
            self.latest_rate = Some(burst);
            if burst.taps >= TAPS_FOR_A_RECORD
                && Some(burst.taps_a_second()) > self.fastest_tap_rate()
            {
                self.fastest = Some(burst);
            }
        }
    }

    /// Of the latest burst, in taps a second.
    pub fn tap_rate(&self) -> Option<f64> {
        self.latest_rate.map(Burst::taps_a_second)
    }

    pub fn fastest_tap_rate(&self) -> Option<f64> {
        self.fastest.map(Burst::taps_a_second)
    }

    /// The mean charge of DAS as a piece came into play, in frames.
    pub fn mean_charge(&self) -> f64 {
        f64::from(self.charges.0) / f64::from(self.pieces.iter().sum::<u32>().max(1))
    }
}
