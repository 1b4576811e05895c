//! Playing with people on other machines. `docs/online.md` is its manual, and `docs/protocol.md`
//! specifies the messages.
//!
//! Each well runs on its owner's clock and streams its inputs. The referee plays them again, and
//! passes on the attacks. The [`Lobby`] with its rooms and the [`Client`] are plain values that
//! take messages and the time, so they are tested without a socket. A [`Link`] joins the two.
//!
//! Neither touches a file. Each says what is to be journalled and saved, and whoever runs it does
//! that: the lobby in its [`Effect`]s, and the client as [`Saving`]s.

mod address;
mod client;
mod crossing;
mod headless;
mod limits;
mod link;
#[cfg(feature = "online")]
mod lobby;
mod message;
#[cfg(feature = "online")]
pub mod ssh;

pub use address::{Address, Naming, name_and_room};
pub use client::{Client, News, Saving, SharedGame};
pub use headless::{Headless, Plan, Report};
pub use limits::*;
pub use link::{FarEnd, Link, MAX_UNREAD, waker};
#[cfg(feature = "online")]
pub use lobby::{
    Effect, KeptRoom, Lobby, Occupant, Permit, PlayerId, RoomCode, RoomId, RoomMatch, Roster,
    Standings, ThinkingBudget, Visibility, without_number,
};
pub use message::*;
