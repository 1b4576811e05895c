//! The server changes a page under the player's hands, and their keys still do what they meant.

use crossterm::event::KeyCode::{Char, Down, End, Enter, Esc, Left, Up};
use wallkick::internal::online::ToServer;

use super::visitor::Visitor;
use crate::online::world::{World, join, scrapper};

/// Ann, in a room whose host is Bob. Neither is ready. Returns Bob's number too.
fn in_bobs_room() -> (Visitor, usize) {
    let mut world = World::new(1, (0, 0));
    let enter = Some(join("room", "versus"));
    let bob = world.add_person(("bob", Some("bob")), enter.clone(), usize::MAX, scrapper(0));
    world.pass(0.3);
    (Visitor::new(world, enter), bob)
}

fn begin_match(visitor: &mut Visitor, bob: usize) -> &mut Visitor {
    visitor.world.guests[bob].bot.plan.players = 2;
    visitor.world.guests[bob].bot.client.send(ToServer::Ready { ready: true });
    visitor.pass(12).sees("HOLD")
}

fn pieces_of_ann(visitor: &Visitor, bob: usize) -> u32 {
    visitor.world.streams(bob).unwrap().game(1).outcome().pieces
}

#[test]
fn a_line_of_chat_goes_on_into_the_match_that_begins_under_it() {
    let (mut visitor, bob) = in_bobs_room();
    visitor.press(&[Enter]).types("tgood l");
    begin_match(&mut visitor, bob).types("uck and happy stacking");
    visitor.sees("> good luck and happy stacking_").press(&[Enter]);
    assert!(visitor.world.chat(bob).ends_with("good luck and happy stacking\n"));
    assert_eq!(pieces_of_ann(&visitor, bob), 0);
    visitor.types(" ");
    assert_eq!(pieces_of_ann(&visitor, bob), 1);
}

#[test]
fn an_arrow_puts_the_line_aside_until_the_player_is_out() {
    let (mut visitor, bob) = in_bobs_room();
    visitor.press(&[Enter]).types("twell pl");
    begin_match(&mut visitor, bob).press(&[Left]).sees_no("well pl");
    visitor.press_until(Char(' '), "Rematch").pass(60).types("tayed").press(&[Enter]);
    assert!(visitor.world.chat(bob).ends_with("well played\n"));
}

#[test]
fn typing_stays_typing_when_the_room_or_the_line_is_lost() {
    for loses_line in [false, true] {
        let (mut visitor, bob) = in_bobs_room();
        visitor.types("tis it ");
        if loses_line {
            visitor.world.lobby.close("The server is shutting down.");
        } else {
            let member = visitor.world.room(bob).members[1].member;
            visitor.world.ask(bob, ToServer::Remove { member });
        }
        visitor.pass(60).types("quite fair").sees("is it quite fair_").press(&[Enter]);
        visitor.sees("Not sent").sees(if loses_line { "Not connected" } else { "LOBBY" });
    }
}

#[test]
fn the_cursor_stays_on_its_row_when_the_hosts_role_comes() {
    let (mut visitor, bob) = in_bobs_room();
    let bystander = visitor.world.onlooker("cy", "room");
    visitor.pass(6).press(&[End, Up, Up]).sees("▸ [ Say something ]").sees_no("Remove");
    visitor.world.ask(bob, ToServer::Leave);
    visitor.pass(6).sees("Remove").sees("▸ [ Say something ]").press(&[Enter]).sees("> _");
    assert!(visitor.world.guests[bystander].told.is_empty());
}

#[test]
fn a_removal_that_is_being_asked_about_does_not_pass_to_another() {
    let mut visitor = Visitor::new(World::new(1, (0, 0)), Some(join("room", "versus")));
    let [bob, cy, dee] = ["bob", "cy", "dee"].map(|name| visitor.world.onlooker(name, "room"));
    visitor.pass(6).press(&[End, Up, Up, Enter, Down]).sees("▸ cy");
    visitor.world.ask(bob, ToServer::Leave);
    visitor.pass(6).sees("▸ cy").press(&[Enter]).sees("Remove cy from");
    visitor.world.ask(cy, ToServer::Leave);
    visitor.pass(6).sees_no("from the room?").types("y");
    assert_eq!(visitor.world.names(dee), ["ann", "dee"]);
}

#[test]
fn the_cursor_stays_on_its_room_when_another_closes() {
    let mut world = World::new(1, (0, 0));
    let [first, second, _] = ["first", "second", "third"].map(|room| world.onlooker(room, room));
    let mut visitor = Visitor::new(world, None);
    visitor.press(&[Down; 6]).sees("▸ second").world.quit(first);
    visitor.pass(30).sees("▸ second").press(&[Enter]);
    assert_eq!(visitor.world.names(second), ["second", "ann"]);
}

#[test]
fn a_round_calls_its_player_back_from_the_help() {
    let (mut visitor, bob) = in_bobs_room();
    visitor.press(&[Enter, Char('?')]).sees("HELP");
    begin_match(&mut visitor, bob).sees_no("HELP").press(&[Esc]).sees("Nothing pauses");
}
