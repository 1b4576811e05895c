//! The pages of an evening: teams, the result's figures, standings, and warming up.

use crossterm::event::KeyCode::{Char, Down, End, Enter, Esc, Home, Right, Tab, Up};
use wallkick::internal::online::ToServer;
use wallkick::internal::store::Store;

use super::visitor::Visitor;
use crate::online::world::{World, join};

/// Ann hosts the others, who are ready once `seats` are taken.
fn hosting(others: &[(&str, u8)], seats: usize) -> Visitor {
    let mut visitor = Visitor::new(World::new(1, (0, 0)), Some(join("friday", "versus")));
    for &(name, slips) in others {
        visitor.world.add_native(name, join("friday", "versus"), seats, slips);
    }
    visitor.pass(20);
    visitor
}

#[test]
fn the_host_makes_teams_and_the_result_has_every_seats_figures() {
    let mut visitor = hosting(&[("bob", 0), ("cy", 30), ("dee", 40)], 4);
    insta::assert_snapshot!("more", visitor.press(&[End, Enter]).text());
    visitor.press(&[
        Enter, Enter, Right, Right, Down, Enter, Down, Enter, Enter, Down, Enter, Enter, Home,
    ]);
    insta::assert_snapshot!("lineup", visitor.sees("Sends 120%").text());
    visitor.press(&[Esc, Home, Enter]).pass(150).sees("ALLY").sees("evenly");
    visitor.press(&[Tab]).sees("attackers").press(&[Tab, Tab, Tab]).sees("▸ dee");
    visitor.press_until(Char(' '), "Rematch");
    insta::assert_snapshot!("team_result", visitor.sees("YOU WIN").text());
    let replay = Store::at(visitor.home.path()).latest_replay().unwrap();
    assert!(replay.verify().is_ok() && replay.to_string().contains("@13"));
    insta::assert_snapshot!("standings", visitor.press(&[End, Enter, Down, Enter]).text());
}

#[test]
fn a_warm_up_ends_with_the_call_to_play_and_leaves_no_replay() {
    let mut visitor = hosting(&[], 2);
    visitor.press(&[End, Up, Enter]).pass(120).sees("ZEN").press(&[Char(' '), Esc, Char('q')]);
    visitor.sees("Not ready after all").press(&[Enter]).pass(120).sees("ZEN");
    visitor.world.add_native("bob", join("friday", "versus"), 2, 0);
    visitor.pass(30).sees("BOB").sees_no("ZEN");
    assert!(Store::at(visitor.home.path()).latest_replay().is_none());
}

#[test]
fn the_others_see_whose_line_is_down_and_a_host_who_watches_cannot_void_a_rated_match() {
    let mut visitor = hosting(&[("bob", 0)], 2);
    visitor.press(&[Enter]).pass(200).world.guests[0].is_line_down = true;
    visitor.pass(60).sees("NO LINE").press_until(Char(' '), "Waiting for bob");
    visitor.world.guests[0].is_line_down = false;
    visitor.pass(60).sees_no("NO LINE");

    let mut visitor = hosting(&[("bob", 0), ("cy", 0)], 2);
    visitor.press(&[Down, Down, Down, Down, Right]).pass(200).press(&[Esc, End, Enter, End, Enter]);
    visitor.sees("End this match?").press(&[Char('y')]).sees("This match is rated");
    assert_eq!(visitor.world.ask(0, ToServer::Records).client(0).standings, []);
}
