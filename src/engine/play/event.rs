use crate::engine::{Button, Clear, Direction, Frames, Grade, Piece, PieceKind, RowSet, Status};

/// Something that happened during a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A piece came into play, from the queue or from hold. It is where it first shows.
    Spawn(Piece),
    /// The game took a press from the frame's inputs. Every press is reported, in order.
    Press(Button),
    /// The piece in play moved one step sideways.
    Shift(Direction),
    /// The soft drop carried the piece in play down this many rows.
    SoftDrop(u8),
    /// The hard drop carried the piece in play down this many rows. Unless it is a sonic drop, the
    /// piece then locks.
    HardDrop(u8),
    /// The piece in play came to rest on the stack or the floor.
    Land,
    /// The piece in play turned.
    #[non_exhaustive]
    Turn {
        /// Whether it had to move to fit.
        kicked: bool,
    },
    /// A piece went into hold.
    Hold(PieceKind),
    /// A piece locked.
    Lock(Lock),
    /// The level rose to this one. In the arcade modes only a new hundred is reported.
    LevelUp(u32),
    /// An arcade section of a hundred levels ended, after this long.
    Section(Frames),
    /// The grade rose to this one. A mode that hides its grade reports it once, as the game ends.
    GradeUp(Grade),
    /// The grade fell to this one or, from the lowest, to none.
    GradeDown(Option<Grade>),
    /// The section in play is COOL.
    Cool,
    /// The section that has just ended was a REGRET.
    Regret,
    /// This many rows of garbage lifted the stack.
    Garbage(u8),
    /// An opponent's attack of this many rows joined the waiting garbage.
    GarbageQueued(u8),
    /// A clear cancelled this many rows of the waiting garbage.
    GarbageCancelled(u8),
    /// This many rows of a clear's attack were left after cancelling, and go to an opponent.
    GarbageSent(u8),
    /// The board, the queue and the hold were replaced, as by the board editor.
    PositionSet,
    /// The well was emptied, and play goes on.
    WellEmptied,
    /// The game is won, and the credit roll begins.
    CreditRoll,
    /// The last frame has been played.
    End(Status),
}

/// A piece that locked, and what came of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lock {
    /// Where it locked.
    pub piece: Piece,
    /// What it cleared.
    pub clear: Clear,
    /// The rows that vanished, numbered as they were before.
    pub(crate) rows: RowSet,
    /// How far a hard drop carried it.
    pub(crate) dropped: u8,
    /// The rows of garbage that it is worth in a match, before any cancel.
    pub(crate) attack: u8,
    /// Whether a filled cell was somewhere above it, as after a tuck.
    pub(crate) is_covered: bool,
    /// The height of the stack, and the level that set the speed, before it locked.
    pub(crate) stack_height: u8,
    pub(crate) speed_level: u32,
}
