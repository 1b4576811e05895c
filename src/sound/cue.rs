//! What there is to hear, and which of it a frame of a game calls for.

use crate::engine::{Clear, Event, Game, PieceKind, Spin, Status};

/// Something that has a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Move,
    Turn,
    Kick,
    Hold,
    Land,
    Lock,
    Drop,
    /// Of this many rows.
    Clear(u8),
    /// That cleared this many rows, which may be none.
    Spin(u8),
    BackToBack,
    PerfectClear,
    /// A clear that follows this many others.
    Combo(u32),
    GarbageQueued,
    GarbageCancelled,
    GarbageRose,
    Danger,
    /// A number of the countdown.
    Count,
    Go,
    LevelUp,
    GradeUp,
    /// A COOL section, or a task that is solved.
    Praise,
    /// A REGRET, or a grade lost.
    Setback,
    Fault,
    Won,
    Lost,
    /// The piece that has just become the next, in the arcade modes.
    Next(PieceKind),
    /// For setting the volume by.
    Test,
}

impl Cue {
    /// The cues of the frame that `game` has just played. The same one may come several times.
    pub fn of_frame(events: &[Event], game: &Game) -> Vec<Self> {
        let mut cues = Vec::new();
        for event in events {
            match event {
                Event::Lock(lock) => cues.extend(Self::of_lock(lock.clear)),
                _ => cues.extend(Self::of_event(*event, game)),
            }
        }
        // A piece that drops, lands and locks at once makes one sound.
        if let Some(heard) = [Self::Drop, Self::Lock].into_iter().find(|cue| cues.contains(cue)) {
            cues.retain(|&cue| cue == heard || !matches!(cue, Self::Land | Self::Lock));
        }
        cues
    }

    fn of_event(event: Event, game: &Game) -> Option<Self> {
        Some(match event {
            Event::Spawn(_) if game.rules().has_arcade_look() => Self::Next(game.next().next()?),
            Event::Shift(_) => Self::Move,
            Event::Turn { kicked: false } => Self::Turn,
            Event::Turn { kicked: true } => Self::Kick,
            Event::Hold(_) => Self::Hold,
            Event::Land => Self::Land,
            Event::HardDrop(_) => Self::Drop,
            Event::GarbageQueued(_) => Self::GarbageQueued,
            Event::GarbageCancelled(_) => Self::GarbageCancelled,
            Event::Garbage(_) => Self::GarbageRose,
            Event::LevelUp(_) => Self::LevelUp,
            Event::GradeUp(_) => Self::GradeUp,
            Event::Cool | Event::CreditRoll => Self::Praise,
            Event::Regret | Event::GradeDown(_) => Self::Setback,
            Event::End(Status::Won) => Self::Won,
            Event::End(Status::Lost) => Self::Lost,
            _ => return None,
        })
    }

    fn of_lock(clear: Clear) -> impl Iterator<Item = Self> {
        let has_cleared = clear.lines > 0;
        let kind = match clear.spin {
            _ if clear.perfect => Some(Self::PerfectClear),
            Spin::None => has_cleared.then_some(Self::Clear(clear.lines)),
            _ => Some(Self::Spin(clear.lines)),
        };
        let combo = (has_cleared && clear.combo > 0).then_some(Self::Combo(clear.combo));
        let back_to_back = clear.back_to_back.then_some(Self::BackToBack);
        [Some(Self::Lock), kind, combo, back_to_back].into_iter().flatten()
    }
}
