//! Playing with people on other machines. `docs/online.md` is its manual, and `docs/protocol.md`
//! specifies the messages.
//!
//! Each well runs on its owner's clock and streams its inputs. The referee plays them again, and
//! passes on the attacks. The [`Lobby`] with its rooms and the [`Client`] are plain values that
//! take messages and the time, so they are tested without a socket. A [`Link`] joins the two.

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

pub use address::Address;
pub use client::{Client, News, SharedGame};
pub use headless::{Headless, Plan};
pub use limits::*;
pub use link::{FarEnd, Link, waker};
#[cfg(feature = "online")]
pub use lobby::{Effect, Finished, Lobby, RoomId, without_number};
pub use message::*;
