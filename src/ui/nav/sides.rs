//! Who plays with whom in a match at this keyboard.

use crate::engine::{Footing, Handicap, Invalid, Setup};
use crate::replay::{Origin, Replay};
use crate::text::Label;

/// The seats of a match: the player's, then their partner's, and then their opponents'.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sides {
    pub partner: Option<Partner>,
    /// Several of them are a team.
    pub opponents: u8,
    /// Of the player, and of their partner.
    pub handicap: Handicap,
}

/// Who is on the player's team.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Partner {
    /// A second person at this keyboard
    Human,
    /// A bot as strong as the opponents
    Bot,
}

impl Sides {
    pub const DUEL: Self = Self { partner: None, opponents: 1, handicap: Handicap::NONE };

    /// Those that a match at this keyboard had.
    pub fn of(replay: &Replay) -> Self {
        let setup = replay.setup();
        let is_shared = replay.details().origin == Origin::SharedKeyboard;
        let partner = if is_shared { Partner::Human } else { Partner::Bot };
        let partner = setup.lineup().are_allies(0, 1).then_some(partner);
        let opponents = setup.players() - 1 - usize::from(partner.is_some());
        Self { partner, opponents: opponents.max(1) as u8, handicap: setup.lineup().of(0).handicap }
    }

    /// Seats them in a match. Any other game stays as it is.
    pub fn seat(self, setup: Setup) -> Result<Setup, Invalid> {
        if setup.rules().versus.is_none() {
            return Ok(setup);
        }
        let team = |name, seats: usize, handicap| {
            let team = (seats > 1).then(|| Label::lossy(name));
            std::iter::repeat_n(Footing { team, handicap }, seats)
        };
        let own = team("Home", 1 + usize::from(self.partner.is_some()), self.handicap);
        let footings = own.chain(team("Away", self.opponents.into(), Handicap::NONE));
        let setup = setup.with_players(footings.clone().count())?;
        Ok(setup.with_lineup(footings.collect())?.with_aiming(true))
    }
}
