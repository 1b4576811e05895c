//! What pauses a live game.

/// Something that takes the player's eyes or hands off a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// Another screen has opened over it.
    Covered,
    FocusLost,
    /// The process or the terminal stood still, so the player has not seen the time pass.
    Stalled,
    WindowTooSmall,
}

/// When a live game stands still.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    pub pauses_for: &'static [Interruption],
    /// Whether a player who cannot see the well for a moment may lose by it.
    pub has_stakes: bool,
    /// Whether time stops while a bot thinks, so that it plays as well at any speed.
    pub waits_for_bots: bool,
    /// Whether a key for the piece ends a pause.
    pub starts_on_key: bool,
}

impl Policy {
    /// For a game that can be lost while nobody looks.
    pub const PLAYED: Self = Self {
        pauses_for: &[
            Interruption::Covered,
            Interruption::FocusLost,
            Interruption::Stalled,
            Interruption::WindowTooSmall,
        ],
        has_stakes: true,
        waits_for_bots: false,
        starts_on_key: false,
    };

    /// For a lesson, which waits while its text is read.
    pub const TAUGHT: Self = Self { starts_on_key: true, ..Self::PLAYED };

    /// Nothing pauses an online match.
    pub const SHARED: Self = Self { pauses_for: &[], ..Self::PLAYED };

    /// For a game with nothing at stake: a replay, the bot's game, a well without gravity.
    pub const WATCHED: Self = Self {
        pauses_for: &[Interruption::Covered],
        has_stakes: false,
        waits_for_bots: true,
        ..Self::PLAYED
    };
}
