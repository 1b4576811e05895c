//! A player's figures for one round of a match, as TETR.IO counts them.

use crate::engine::{Event, Frames, Game, Lock, PieceKind, Spin};

/// What one player has done in the round in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RoundFigures {
    pub time: Frames,
    pub pieces: u32,
    pub lines: u32,
    /// Rows of garbage earned, before any cancelling.
    pub attack: u32,
    pub received: u32,
    pub cancelled: u32,
    /// Rows of garbage cleared from the well.
    pub dug: u32,
    /// How many clears in a row have been back-to-back, and the most that there were.
    pub chain: u32,
    pub longest_chain: u32,
    /// The part of `attack` that came from clears with garbage in them.
    pub digging_attack: u32,
    /// The Ts and Is placed, and those of them that made a T-spin or a tetris.
    pub t_pieces: u32,
    pub t_spins: u32,
    pub i_pieces: u32,
    pub tetrises: u32,
}

impl RoundFigures {
    /// Takes in a frame that `game` has just played.
    pub(super) fn observe(&mut self, events: &[Event], game: &Game) {
        if game.frame() < self.time {
            // A new round has begun.
            *self = Self::default();
        }
        self.time = game.frame();
        self.dug = game.garbage_cleared();
        for event in events {
            match *event {
                Event::Lock(lock) => self.count_lock(lock),
                Event::GarbageQueued(rows) => self.received += u32::from(rows),
                Event::GarbageCancelled(rows) => self.cancelled += u32::from(rows),
                _ => {}
            }
        }
    }

    fn count_lock(&mut self, Lock { piece, clear, attack, .. }: Lock) {
        self.pieces += 1;
        self.lines += u32::from(clear.lines);
        self.attack += u32::from(attack);
        self.t_pieces += u32::from(piece.kind() == PieceKind::T);
        self.i_pieces += u32::from(piece.kind() == PieceKind::I);
        if clear.lines == 0 {
            return;
        }
        self.chain = if clear.back_to_back { self.chain + 1 } else { 0 };
        self.longest_chain = self.longest_chain.max(self.chain);
        if clear.has_garbage {
            self.digging_attack += u32::from(attack);
        }
        let is_t_spin = piece.kind() == PieceKind::T
            && !matches!((clear.spin, clear.lines), (Spin::None, _) | (Spin::Mini, 1));
        self.t_spins += u32::from(is_t_spin && !clear.perfect);
        self.tetrises += u32::from(clear.lines >= 4 && !clear.perfect);
    }

    /// Those of two rounds together.
    pub fn plus(self, other: Self) -> Self {
        Self {
            time: self.time + other.time,
            pieces: self.pieces + other.pieces,
            lines: self.lines + other.lines,
            attack: self.attack + other.attack,
            received: self.received + other.received,
            cancelled: self.cancelled + other.cancelled,
            dug: self.dug + other.dug,
            chain: other.chain,
            longest_chain: self.longest_chain.max(other.longest_chain),
            digging_attack: self.digging_attack + other.digging_attack,
            t_pieces: self.t_pieces + other.t_pieces,
            t_spins: self.t_spins + other.t_spins,
            i_pieces: self.i_pieces + other.i_pieces,
            tetrises: self.tetrises + other.tetrises,
        }
    }

    /// PPS.
    pub fn pieces_per_second(&self) -> f64 {
        self.per_second(self.pieces)
    }

    /// APM.
    pub fn attack_per_minute(&self) -> f64 {
        60.0 * self.per_second(self.attack)
    }

    /// APP.
    pub fn attack_per_piece(&self) -> f64 {
        f64::from(self.attack) / f64::from(self.pieces.max(1))
    }

    /// VS: rows sent and dug in a hundred seconds.
    pub fn versus_score(&self) -> f64 {
        100.0 * self.per_second(self.attack + self.dug)
    }

    fn per_second(&self, count: u32) -> f64 {
        f64::from(count) * f64::from(Frames::SECOND.0) / f64::from(self.time.0.max(1))
    }
}
