use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::{Button, Direction, Handling, Position, Status};

/// Something that a player does within a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// A button goes down.
    Press(Button),
    /// A button comes up.
    Release(Button),
    /// A direction was held through a countdown: it is down, with auto-shift fully charged.
    Charge(Direction),
    /// The frame's later inputs came this many tenths into it, from 0 to 9. Time never goes back,
    /// and only the modern modes count tenths.
    Tenth(u8),
    /// Puts the lowest cell of the piece in play in this row, if it fits there, and starts its lock
    /// delay again. An imported game follows another engine's gravity this way.
    #[doc(hidden)]
    Row(u8),
    #[doc(hidden)]
    Aim(Aim),
    #[doc(hidden)]
    Command(Arc<Command>),
    #[doc(hidden)]
    Ruling(Ruling),
}

impl Input {
    pub(crate) fn ruling(&self) -> Option<Ruling> {
        if let Self::Ruling(ruling) = self { Some(*ruling) } else { None }
    }

    pub(crate) fn sets_position(&self) -> bool {
        self.position().is_some()
    }

    pub(crate) fn position(&self) -> Option<&Position> {
        let Self::Command(command) = self else { return None };
        if let Command::Position(position) = &**command { Some(position) } else { None }
    }
}

/// Whom a player with several opponents attacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aim {
    /// Each in turn.
    #[default]
    Evenly,
    /// Those whose latest attack came here.
    Attackers,
    /// Whoever has won the most rounds, and then has sent the most in this one.
    Leader,
    /// The one who sits this many seats further on, which stays true if the seats are turned.
    Seat(u8),
}

/// What the referee of an online match does to a well, or a player's own forfeit. It acts before
/// the frame's other inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// An attack of this many rows joins the waiting garbage. Zero if it was cancelled on its way.
    Garbage(u8),
    /// The same with its hole given. It is on its way for `travel` frames before its delay begins.
    Packet { rows: u8, hole: u8, travel: u16 },
    /// The round is over for this well. `Quit` is a forfeit.
    End(Status),
}

impl Ruling {
    /// A larger attack comes as several.
    pub const MAX_ROWS: u8 = 99;
    pub const MAX_TRAVEL: u16 = 999;
}

/// A rare input that is not a button.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    Position(Position),
    Handling(Handling),
    /// Switches gravity, and with it the lock delay, on or off.
    Gravity(bool),
    /// Switches the mode's timed garbage on or off.
    Garbage(bool),
}

#[doc(hidden)]
impl From<Command> for Input {
    fn from(command: Command) -> Self {
        Self::Command(Arc::new(command))
    }
}
