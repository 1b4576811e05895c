//! Which piece may follow those in sight, as a player who knows the randomizer can tell.

use arrayvec::ArrayVec;

use crate::engine::{Game, PieceKind, Randomizer};

/// The pieces that an arcade randomizer tries not to repeat.
const HISTORY: usize = 4;

/// The latest pieces that have come into sight, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    kinds: ArrayVec<PieceKind, HISTORY>,
    dealt: usize,
}

impl Memory {
    /// Notes a new preview. After anything else, such as a new round, it starts again.
    pub fn watch(&mut self, game: &Game) {
        let dealt = dealt(game);
        if dealt == self.dealt {
            return;
        }
        if dealt != self.dealt + 1 {
            self.kinds.clear();
        } else if self.kinds.is_full() {
            self.kinds.remove(0);
        }
        self.dealt = dealt;
        if let Some(newest) = game.next().last().or(game.piece().map(|piece| piece.kind())) {
            self.kinds.push(newest);
        }
    }
}

/// How many pieces have come into sight.
fn dealt(game: &Game) -> usize {
    let beside_the_queue = usize::from(game.hold().is_some()) + usize::from(game.piece().is_some());
    game.outcome().pieces as usize + beside_the_queue + game.next().count()
}

/// How likely each kind is to be the first piece that is not yet in sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Odds {
    /// By kind, in relative terms. They say nothing of the piece after.
    Next([u8; 7]),
    /// Each kind that is not among the `recent` is `favour` times as likely as one that is.
    History { recent: [PieceKind; HISTORY], favour: u8 },
}

impl Odds {
    /// No piece follows.
    pub const NONE: Self = Self::Next([0; 7]);

    pub fn of(game: &Game, memory: &Memory) -> Self {
        let randomizer = &game.rules().randomizer;
        if let &Randomizer::History { rolls: rolls @ 2.., .. } = randomizer
            && let Ok(recent) = memory.kinds[..].try_into()
        {
            // A roll is repeated four times in seven, and only the last can give a recent kind.
            let favour = (0..rolls).fold(0.0, |sum, _| 1.0 + sum * 7.0 / HISTORY as f32);
            return Self::History { recent, favour: favour as u8 };
        }
        let in_play = game.piece().map(|piece| piece.kind());
        let in_sight: Vec<_> = in_play.into_iter().chain(game.next()).collect();
        let is_among_last =
            |count, kind| in_sight.iter().rev().take(count).any(|&seen| seen == kind);
        let mut chances = PieceKind::ALL.map(|kind| match randomizer {
            Randomizer::Bag => u8::from(!is_among_last(dealt(game) % 7, kind)),
            Randomizer::History { rolls: 2.., .. } | Randomizer::Pool { rolls: 2.., .. }
                if is_among_last(HISTORY, kind) =>
            {
                1
            }
            Randomizer::History { .. } | Randomizer::Pool { .. } => 6,
            Randomizer::Console if is_among_last(1, kind) => 1,
            Randomizer::Console => 4,
            Randomizer::Uniform => 1,
            Randomizer::Only(kinds) => kinds.contains(&kind).into(),
            Randomizer::UniformByState => game.rules().system().states(kind).len() as u8,
        });
        let redraws = game.rules().i_redraws;
        if redraws > 0 {
            for (chance, kind) in chances.iter_mut().zip(PieceKind::ALL) {
                *chance *= if kind == PieceKind::I { 16 - redraws } else { 16 };
            }
        }
        Self::Next(chances)
    }

    /// How likely `kind` is, in relative terms.
    pub fn chance(self, kind: PieceKind) -> u8 {
        match self {
            Self::Next(chances) => chances[kind as usize],
            Self::History { .. } if self.is_rare(kind) => 1,
            Self::History { favour, .. } => favour,
        }
    }

    /// Whether `kind` is so unlikely that the search need not look beyond it.
    pub fn is_rare(self, kind: PieceKind) -> bool {
        matches!(self, Self::History { recent, .. } if recent.contains(&kind))
    }

    /// The odds of the next piece, once `kind` has come.
    pub fn after(self, kind: PieceKind) -> Self {
        match self {
            Self::Next(_) => Self::Next([1; 7]),
            Self::History { recent: [_, a, b, c], favour } => {
                Self::History { recent: [a, b, c, kind], favour }
            }
        }
    }
}
