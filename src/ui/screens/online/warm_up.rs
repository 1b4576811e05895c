//! A well of one's own, while a room waits or a round goes on. The app closes it when the player is called.

use crate::engine::Mode;
use crate::online::{Client, ToServer};
use crate::ui::connection::Order;
use crate::ui::nav::destination::{Destination, NewGame};
use crate::ui::nav::request::Request;

/// Whoever has a seat is ready meanwhile, since they could not say so from there.
pub fn warm_up(client: &Client) -> Request {
    let mode = Mode::built_in("zen").expect("zen is built in");
    let open = Request::open(Destination::Play(NewGame { is_kept: false, ..NewGame::of(mode) }));
    if client.own_view().is_some_and(|own| own.seated) && client.match_in_play().is_none() {
        Request::from(Order::Send(ToServer::Ready { ready: true })).and(open)
    } else {
        open
    }
}
