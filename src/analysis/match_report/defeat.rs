//! Why a round was lost, from the garbage of its last seconds.

use std::fmt;

use crate::engine::{Block, Board, Event, Frames, Game, Point, Status};

/// A spike is this many rows, with gaps shorter than `SPIKE_GAP`.
const SPIKE_ROWS: u32 = 8;
const SPIKE_GAP: Frames = Frames(12);
/// How long before the end each cause still counts.
const SPIKE_WITHIN: Frames = Frames(4 * 60);
const SURGE_WITHIN: Frames = Frames(5 * 60);
const CHEESE_WITHIN: Frames = Frames(3 * 60);
const PRESSURE_WITHIN: Frames = Frames(10 * 60);
/// Garbage is clean where this many rows share a hole, and cheese under as many rows that do not.
const CLEAN_ROWS: usize = 4;
/// A stack this far below the top has not topped out.
const ROOM_LEFT: u8 = 6;

/// The cause of a lost round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defeat {
    Forfeit,
    /// The other well reached the goal, or time ran out.
    Outrun,
    SurgeConflict,
    /// Each of these four has the rows that came.
    Surge(u32),
    SpikeOnCheese(u32),
    Spike(u32),
    Pressure(u32),
    Cheese,
    OwnStack,
}

/// The attacks on one well in one round, and its own surges.
#[derive(Clone, Default)]
pub(super) struct Attacks {
    arrivals: Vec<(Frames, u32)>,
    latest_on_cheese: Option<Frames>,
    latest_surge: Option<Frames>,
}

impl Attacks {
    /// Takes in a frame that `game` has just played.
    pub fn observe(&mut self, events: &[Event], game: &Game) {
        let surge_from = game.rules().league.map_or(u32::MAX, |league| league.surge_from);
        for event in events {
            match *event {
                Event::GarbageQueued(rows) => {
                    self.arrivals.push((game.frame(), rows.into()));
                    if is_cheese(game.board()) {
                        self.latest_on_cheese = Some(game.frame());
                    }
                }
                Event::Lock(lock) if lock.clear.broken_run >= surge_from => {
                    self.latest_surge = Some(game.frame());
                }
                _ => {}
            }
        }
    }

    /// For the well that has ended as `game`, against the `rival` one.
    pub fn defeat(&self, game: &Game, rival: &Self) -> Defeat {
        let end = game.frame();
        let is_within = |time: Option<Frames>, span| time.is_some_and(|it| it + span >= end);
        let since = |span| self.arrivals.partition_point(|&(time, _)| time + span < end);
        let rows = |arrivals: &[(Frames, u32)]| arrivals.iter().map(|&(_, rows)| rows).sum();
        let bursts = self.arrivals[since(SPIKE_WITHIN)..].chunk_by(|a, b| b.0 - a.0 < SPIKE_GAP);
        let spike = bursts.map(rows).max().filter(|&rows| rows >= SPIKE_ROWS);
        let was_surged = is_within(rival.latest_surge, SURGE_WITHIN);
        let has_cheese = is_within(self.latest_on_cheese, CHEESE_WITHIN);
        match spike {
            _ if game.outcome().status != Status::Lost => Defeat::Forfeit,
            _ if game.board().stack_height() + ROOM_LEFT < game.board().height() => Defeat::Outrun,
            _ if was_surged && is_within(self.latest_surge, SURGE_WITHIN) => Defeat::SurgeConflict,
            Some(rows) if was_surged => Defeat::Surge(rows),
            Some(rows) if has_cheese => Defeat::SpikeOnCheese(rows),
            Some(rows) => Defeat::Spike(rows),
            None if has_cheese => Defeat::Cheese,
            None => match rows(&self.arrivals[since(PRESSURE_WITHIN)..]) {
                0 => Defeat::OwnStack,
                rows => Defeat::Pressure(rows),
            },
        }
    }
}

/// Whether the garbage is topped by short runs of rows, each with another hole.
fn is_cheese(board: &Board) -> bool {
    let grey = |y: i8| -> Vec<bool> {
        let is_grey = |x| board.block(Point::new(x, y)) == Some(Block::Garbage);
        (0..board.width() as i8).map(is_grey).collect()
    };
    let from_top = (0..board.stack_height() as i8).rev().map(grey);
    let rows: Vec<_> = from_top.filter(|row| row.contains(&true)).collect();
    let runs = rows.chunk_by(|a, b| a == b).map(<[_]>::len);
    runs.take_while(|&run| run < CLEAN_ROWS).sum::<usize>() >= CLEAN_ROWS
}

impl Defeat {
    /// A word or two for a table, and for JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Forfeit => "forfeit",
            Self::Outrun => "outrun",
            Self::SurgeConflict => "two surges",
            Self::Surge(_) => "surge",
            Self::SpikeOnCheese(_) => "spike on cheese",
            Self::Spike(_) => "spike",
            Self::Pressure(_) => "pressure",
            Self::Cheese => "cheese",
            Self::OwnStack => "own stack",
        }
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::Forfeit | Self::Outrun => "",
            Self::SurgeConflict | Self::Surge(_) => {
                "When the other's chain is long, stay low and keep an attack in hand."
            }
            Self::Spike(_) => {
                "Look across before you build high, and keep a clear ready to cancel."
            }
            Self::SpikeOnCheese(_) | Self::Cheese => {
                "Cancel small attacks, and dig as soon as they rise."
            }
            Self::Pressure(_) => "Dig before you attack once the stack is past half way.",
            Self::OwnStack => "No garbage was coming, so there was time to slow down and mend it.",
        }
    }
}

/// What follows the loser's name.
impl fmt::Display for Defeat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Forfeit => write!(f, "left, or lost the connection"),
            Self::Outrun => write!(f, "had room left when the round was decided"),
            Self::SurgeConflict => write!(f, "released a surge, and met a larger one"),
            Self::Surge(rows) => write!(f, "was hit by a surge of {rows} rows"),
            Self::SpikeOnCheese(rows) => write!(f, "was hit by {rows} rows on messy garbage"),
            Self::Spike(rows) => write!(f, "was hit by {rows} rows at once"),
            Self::Pressure(1) => write!(f, "was so high that one more row was too much"),
            Self::Pressure(rows) => write!(f, "fell behind under {rows} rows in ten seconds"),
            Self::Cheese => write!(f, "was stuck on messy garbage as more came"),
            Self::OwnStack => write!(f, "topped out with no garbage coming"),
        }
    }
}
