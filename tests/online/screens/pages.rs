//! The lobby, a room and a match, as a visitor's `App` shows them.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use tempfile::TempDir;
use wallkick::internal::Random;
use wallkick::internal::online::{Address, ThinkingBudget, ToServer, VisitorsShare};
use wallkick::internal::store::Store;
use wallkick::internal::ui::{App, Destination, Host, NewGame, Opponent};
use wallkick::{Mode, Status};

use super::visitor::{CAPABILITIES, Visitor};
use crate::online::world::{World, join, key_of, scrapper};

#[test]
fn one_key_in_the_lobby_starts_a_match_and_it_is_saved_among_the_replays() {
    let mut visitor = Visitor::new(World::new(1, (0, 0)), None);
    insta::assert_snapshot!("empty_lobby", visitor.text());
    visitor.press(&[KeyCode::Enter]).sees("CASUAL").press_until(KeyCode::Char(' '), "Rematch");
    insta::assert_snapshot!("result", visitor.text());
    let replay = Store::at(visitor.home.path()).latest_replay().unwrap();
    assert_eq!((replay.outcome().status, replay.verify()), (Status::Lost, Ok(())));
    visitor.press(&[KeyCode::Enter]).sees("HOLD");
}

#[test]
fn the_host_sets_up_a_room_and_chats() {
    use KeyCode::{Char, Down, End, Enter, Esc, Right, Up};
    let mut visitor = Visitor::new(World::new(1, (0, 0)), Some(join("friday", "versus")));
    let friend = visitor.world.onlooker("bob", "friday");
    insta::assert_snapshot!("modes", visitor.press(&[Down, Enter]).text());
    visitor.press(&[Down, Down, Enter, Down, Right, Down, Right, Enter]);
    visitor.press(&[Char('t'), Char('h'), Char('q'), Enter]);
    assert!(visitor.world.chat(friend).ends_with("hq\n"));
    visitor.world.ask(
        friend,
        ToServer::Chat { text: "a line that is too long for one row of the chat".parse().unwrap() },
    );
    insta::assert_snapshot!("room", visitor.pass(300).text());
    visitor
        .press(&[End, Up, Up, Enter, Enter])
        .sees("Remove bob from the room?")
        .press(&[Enter, Esc]);
    assert!(visitor.world.guests[friend].told.is_empty());
    visitor.press(&[Enter, Enter, Char('y')]);
    assert!(visitor.world.guests[friend].told[0].contains("removed"));
}

#[test]
fn nothing_pauses_a_match_and_leaving_it_takes_two_presses() {
    let mut world = World::new(1, (0, 0));
    let rival = world.add("bob", Some(join("room", "versus")), 2, scrapper(0));
    let mut visitor = Visitor::new(world, Some(ToServer::QuickPlay));
    visitor.pass(150).press(&[KeyCode::Char(' '), KeyCode::Esc]).sees("Nothing pauses");
    visitor.app.handle(Event::FocusLost, visitor.world.now);
    visitor.app.stall();
    assert!(!visitor.pass(400).world.chat(rival).contains("forfeits"));
    visitor.press(&[KeyCode::Esc, KeyCode::Esc]).sees("LOBBY");
    let replay = Store::at(visitor.home.path()).latest_replay().unwrap();
    assert_eq!((replay.outcome().status, replay.verify()), (Status::Quit, Ok(())));
}

#[test]
fn a_spectator_of_sixteen_can_follow_any_of_them() {
    let mut world = crate::online::matches::table(1, (0, 0), "versus", &[20; 16]);
    world.until_frame(0, 400);
    let mut visitor = Visitor::new(world, None);
    visitor.sees("16/16").press(&[KeyCode::End, KeyCode::Char('w')]);
    let first = visitor.text();
    assert!((0..16).all(|seat| first.to_lowercase().contains(&format!("p{seat}"))), "{first}");
    let place = |text: &str, name| text.to_lowercase().lines().find_map(|line| line.find(name));
    assert_ne!(place(&first, "p0"), place(&visitor.press(&[KeyCode::Right]).text(), "p0"));
    visitor
        .press(&[KeyCode::Esc])
        .sees("Watching: ann")
        .press(&[KeyCode::Enter])
        .sees("follow another");
}

#[test]
fn a_player_who_is_out_can_follow_the_others_and_nobody_is_suspended() {
    let mut world = World::new(1, (0, 0));
    for _ in 0..2 {
        world.add("bot", Some(join("room", "versus")), 3, scrapper(0));
    }
    let mut visitor = Visitor::new(world, Some(ToServer::QuickPlay));
    visitor.press_until(KeyCode::Char(' '), "follow another").press(&[KeyCode::Right]).sees("OF 3");
    assert!(!visitor.press(&[KeyCode::Tab]).text().contains("OF 3"));
    let suspend = KeyEvent::new(KeyCode::Char('z'), KeyModifiers::CONTROL);
    visitor.app.handle(Event::Key(suspend), visitor.world.now);
    assert!(visitor.sees("before you suspend").app.take_host_requests().is_empty());
}

#[test]
fn a_line_that_ends_says_why() {
    let mut visitor = Visitor::new(World::new(1, (0, 0)), Some(ToServer::QuickPlay));
    visitor.pass(200).world.lobby.close("The server is shutting down.");
    visitor.pass(2).sees("The server is shutting down.").press(&[KeyCode::Esc]).sees("Marathon");
}

#[test]
fn a_bot_takes_a_permit_for_as_long_as_its_screen_is_open() {
    let budget = ThinkingBudget::new(1);
    let home = TempDir::new().unwrap();
    let now = std::time::Instant::now();
    let open = || {
        let share = VisitorsShare { budget: budget.clone(), player: key_of("ann") };
        let host = Host { thinking: Some(Box::new(share)), ..Host::default() };
        let opponent = Some(Opponent::Bot(wallkick::internal::bot::Strength(1).into()));
        let game = Destination::Play(NewGame {
            opponent,
            ..NewGame::of(Mode::built_in("versus").unwrap())
        });
        App::hosted(host, Store::at(home.path()), CAPABILITIES, game, (80, 24).into(), now)
    };
    let first = open().unwrap();
    assert!(open().err().unwrap().to_string().contains("bots are all busy"));
    drop(first);
    assert!(open().is_ok());
}

#[test]
fn a_monkey_breaks_nothing_at_any_size() {
    use KeyCode::*;
    let keys = [
        Enter,
        Enter,
        Enter,
        Down,
        Down,
        Up,
        Left,
        Right,
        Tab,
        End,
        Char(' '),
        Char('t'),
        Char('w'),
        Char('y'),
        Char('界'),
        Esc,
    ];
    for seed in 0..6 {
        let mut visitor =
            Visitor::new(crate::online::matches::table(seed, (0, 0), "sprint-20", &[50, 60]), None);
        let mut random = Random::new(seed);
        for _ in 0..150 {
            let key = keys[random.below(keys.len())];
            // This visitor has one line, so it stays on the server.
            if key != Esc || !visitor.text().contains("Quick play") {
                visitor.press(&[key]);
            }
            visitor.size = [(80, 24), (39, 11), (60, 16), (120, 36), (80, 23)][random.below(5)];
            visitor.app.handle(Event::Resize(visitor.size.0, visitor.size.1), visitor.world.now);
            assert!(!visitor.text().trim().is_empty());
        }
        assert!(
            visitor.world.guests[..2]
                .iter()
                .all(|it| it.told.iter().all(|why| why.contains("removed")))
        );
    }
}

#[test]
fn bots_of_one_strength_can_be_told_apart_in_the_room_and_in_the_match() {
    use KeyCode::{Down, Enter, Home};
    let mut visitor = Visitor::new(World::new(1, (0, 0)), Some(join("room", "versus")));
    visitor.press(&[Down, Down, Down, Enter, Enter, Enter]);
    visitor.sees("● Novice bot").sees("● Novice 2").sees("● Novice 3");
    visitor.press(&[Home, Enter]).pass(200).sees("HOLD");
    visitor.sees("Novice bot").sees("Novice 2").sees("Novice 3");
}

#[test]
fn a_code_that_is_wrong_is_refused_in_the_lobby() {
    use KeyCode::{Down, Enter};
    let mut visitor = Visitor::new(World::new(1, (0, 0)), None);
    visitor.press(&[Down, Down, Down, Enter]).types("k7m2-q4x9").press(&[Enter]);
    visitor.sees("No room has that code").sees("LOBBY");
}

#[test]
fn either_line_that_a_host_gives_out_can_be_pasted() {
    for (text, name, address) in [
        ("example.org", None, "example.org:2323"),
        ("dee@example.org:4000", Some("dee"), "example.org:4000"),
        ("wallkick join example.org:4000", None, "example.org:4000"),
        ("ssh -p 4000 NAME@example.org", None, "example.org:4000"),
        (" ssh -p 4000 dee@example.org\n", Some("dee"), "example.org:4000"),
    ] {
        let (read_name, read_address) = Address::parse_invitation(text).unwrap();
        assert_eq!((read_name.as_deref(), &*read_address.to_string()), (name, address));
    }
    assert!(Address::parse_invitation("ssh -p 0 example.org").unwrap_err().contains("a port"));
}
