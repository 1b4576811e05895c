//! The lobby, and what members and hosts can do in a room.

use wallkick::internal::bot::Strength;
use wallkick::internal::online::{MAX_MEMBERS, MAX_ROOMS, ToServer};

use crate::online::matches::{finish, table};
use crate::online::world::{World, join, scrapper};

fn world() -> World {
    World::new(1, (5, 5))
}

fn configure(mode: &str, wins: u8) -> ToServer {
    ToServer::Configure { mode: mode.parse().unwrap(), wins }
}

#[track_caller]
pub fn assert_refused(world: &mut World, guest: usize, message: ToServer, cause: &str) {
    let told = std::mem::take(&mut world.ask(guest, message).guests[guest].told);
    assert!(told.len() == 1 && told[0].contains(cause), "{cause}: {told:?}");
}

fn browser(world: &mut World, name: &str) -> usize {
    let guest = world.add(name, None, usize::MAX, scrapper(0));
    world.pass(0.6);
    guest
}

#[test]
fn the_lobby_lists_public_rooms_and_who_is_on() {
    let mut world = world();
    world.onlooker("ann", "Friday");
    world.onlooker("ann", "FRIDAY");
    let hider = browser(&mut world, "bob");
    world.ask(hider, ToServer::Open { private: true });
    let looker = browser(&mut world, "cy");
    let lobby = &world.client(looker).lobby;
    assert_eq!(
        lobby.rooms.iter().map(|it| (&*it.name, it.players)).collect::<Vec<_>>(),
        [("Friday", 2)]
    );
    assert_eq!(
        lobby.names.iter().map(|name| &**name).collect::<Vec<_>>(),
        ["ann", "ann#2", "bob", "cy"]
    );
}

#[test]
fn a_private_room_opens_to_its_code_alone() {
    let mut world = world();
    let [host, friend] = ["ann", "bob"].map(|name| browser(&mut world, name));
    let room = world.ask(host, ToServer::Open { private: true }).room(host).clone();
    let enter =
        |room: &str| ToServer::Join { room: room.parse().unwrap(), mode: None, watch: false };
    assert_refused(&mut world, friend, enter(&room.name), "No room has that name or code");
    world.ask(friend, ToServer::QuickPlay).ask(friend, ToServer::Leave);
    assert_eq!(world.names(host), ["ann"]);
    world.ask(friend, enter(&room.code.unwrap().to_lowercase()));
    assert_eq!(world.names(host), ["ann", "bob"]);
}

#[test]
fn a_code_that_is_mistyped_or_has_expired_makes_no_room() {
    let mut world = world();
    let [host, friend] = ["ann", "bob"].map(|name| browser(&mut world, name));
    let code = world.ask(host, ToServer::Open { private: true }).room(host).code.clone().unwrap();
    let mut mistakes = vec![format!("\"{}X\".", &code[..8])];
    for at in 0..code.len() {
        let before = &code[..at];
        let after = &code[at + 1..];
        if &code[at..=at] != "-" {
            mistakes.extend(["", "o", "0", "ё"].map(|typo| format!("{before}{typo}{after}")));
        }
        mistakes.push(format!("{before}1{}", &code[at..]));
    }
    for mistake in mistakes {
        assert_refused(world.pass(1.0), friend, join(&mistake, "versus"), "No room has that code");
    }
    world.pass(1.0).ask(friend, join(&code.replace('-', ""), "versus"));
    assert_eq!(world.names(host), ["ann", "bob"]);
    world.ask(host, ToServer::Leave).ask(friend, ToServer::Leave);
    assert_refused(world.pass(1.0), friend, join(&code, "versus"), "No room has that code");
}

#[test]
fn whoever_makes_a_room_by_its_name_is_told_that_it_is_public() {
    for name in ["friday", "room-2024", "game-night", "2v2", "R2D2", "2026-12-31"] {
        let mut world = world();
        let [maker, second] = ["ann", "bob"].map(|guest| world.onlooker(guest, name));
        assert!(world.guests[maker].bot.notices[0].contains("It is public"), "{name}");
        assert!(world.chat(maker).contains("It is public"));
        assert!(world.guests[second].bot.notices.is_empty());
    }
}

#[test]
fn only_the_host_chooses_and_another_takes_over() {
    let mut world = world();
    let [host, guest, third] = ["ann", "bob", "cy"].map(|name| world.onlooker(name, "room"));
    let remove = |world: &World, guest: usize| ToServer::Remove { member: world.guests[guest].id };
    for message in
        [configure("sprint", 1), ToServer::AddBot { strength: Strength(1) }, remove(&world, third)]
    {
        assert_refused(&mut world, guest, message, "Only the room's host");
    }
    for (message, cause) in [
        (configure("zen", 1), "no mode called zen"),
        (configure("practice", 1), "no mode called practice"),
        (configure("sprint", 8), "from 1 to 7 wins"),
        (ToServer::AddBot { strength: Strength(99) }, "no such strength"),
    ] {
        assert_refused(&mut world, host, message, cause);
    }
    world.ask(host, configure("MASTER", 3)).ask(host, ToServer::Leave);
    assert_eq!((&*world.room(guest).mode.name, world.room(guest).wins), ("master", 3));
    assert!(world.client(guest).is_host() && world.chat(third).contains("bob is the host now"));

    let message = remove(&world, third);
    world.ask(guest, message);
    assert!(world.guests[third].told.pop().unwrap().contains("removed you"));
    assert_refused(&mut world, third, join("room", "versus"), "removed you");
    assert_eq!(world.names(guest), ["bob"]);
}

#[test]
fn bots_fill_a_room_within_the_budget_and_leave_with_the_last_person() {
    let mut world = world();
    let host = world.onlooker("ann", "room");
    let add = |strength| ToServer::AddBot { strength: Strength(strength) };
    world.ask(host, add(6)).ask(host, add(1)).ask(host, add(1));
    assert_eq!(world.names(host), ["ann", "Champion bot", "Novice bot", "Novice 2"]);
    assert_refused(&mut world, host, add(6), "bots are all busy");
    assert!(!world.room(host).playing, "bots do not begin without a person");

    world.ask(host, ToServer::Leave).pass(0.5);
    assert!(world.client(host).lobby.rooms.is_empty());
    assert!(world.guests[1..].iter().all(|bot| bot.told == ["The room has closed."]));
    world.ask(host, join("room", "versus")).ask(host, add(6));
    assert_eq!(world.names(host), ["ann", "Champion bot"]);
}

#[test]
fn quick_play_meets_a_bot_and_then_whoever_else_comes() {
    let mut world = world();
    let first = world.add("ann", Some(ToServer::QuickPlay), 1, scrapper(0));
    world.pass(0.5);
    assert!(world.room(first).playing);
    assert_eq!(world.names(first), ["ann", "Casual bot"]);
    let second = world.add("bob", Some(ToServer::QuickPlay), 1, scrapper(30));
    world.until("a match of the two", |it| !it.guests[second].results.is_empty());
    let details = &world.kept.last().unwrap().1.details;
    assert_eq!(details.names().map(|name| &**name).collect::<Vec<_>>(), ["ann", "bob"]);
}

#[test]
fn a_rematch_has_other_pieces_and_wins_are_counted() {
    let mut world = table(1, (5, 5), "sprint-20", &[0, 100]);
    finish(&mut world, &[0, 1]);
    world.until("a rematch", |it| it.guests[0].results.len() == 2).pass(0.05);
    let results = &world.guests[0].results;
    assert_ne!(results[0].0.setup().seed(), results[1].0.setup().seed());
    assert_eq!(world.room(0).members.iter().map(|it| it.wins).collect::<Vec<_>>(), [2, 0]);
}

#[test]
fn chat_reaches_the_room_and_is_limited() {
    let mut world = world();
    let [talker, listener] = ["ann", "bob"].map(|name| world.onlooker(name, "room"));
    let outsider = world.onlooker("cy", "elsewhere");
    for number in 0..9 {
        let text = format!("line {number}").parse().unwrap();
        world.guests[talker].bot.client.send(ToServer::Chat { text });
    }
    world.pass(0.2);
    assert!(
        world.chat(listener).contains("line 0\nline 1") && !world.chat(listener).contains("line 8")
    );
    assert!(world.guests[talker].told[0].contains("too much at once"));
    assert!(!world.chat(outsider).contains("line"));
}

#[test]
fn rooms_and_their_members_have_limits() {
    let mut world = world();
    for number in 0..MAX_ROOMS + MAX_MEMBERS - 1 {
        world.add(
            "p",
            Some(join(&number.min(MAX_ROOMS - 1).to_string(), "versus")),
            usize::MAX,
            scrapper(0),
        );
    }
    let late = browser(&mut world, "late");
    assert_refused(&mut world, late, join("new", "versus"), "256 rooms");
    assert_refused(&mut world, late, join("255", "versus"), "That room is full");
    assert_refused(&mut world, late, join(&"x".repeat(25), "versus"), "24 characters");
}

#[test]
fn the_ping_is_the_round_trip() {
    let mut world = World::new(1, (100, 100));
    let guest = world.onlooker("ann", "room");
    world.pass(5.0);
    let ping = world.client(guest).pings[&world.guests[guest].id];
    assert!((200..240).contains(&ping.as_millis()), "{ping:?}");
}

#[test]
fn closing_tells_everyone_and_keeps_the_match_so_far() {
    let mut world = table(1, (5, 5), "versus", &[0, 0]);
    world.until_frame(0, 300).lobby.close("Closing.");
    world.pass(0.1);
    assert!(world.guests.iter().all(|guest| guest.told == ["Closing."]));
    let replay = world.kept[0].1.streams.replay(0);
    assert_eq!((replay.outcome().status, replay.verify()), (wallkick::Status::Quit, Ok(())));
}

#[test]
fn quick_play_does_not_wait_for_ever_unless_the_player_chooses_to() {
    let mut world = world();
    world.onlooker("never", "room");
    let [quick, chatty] =
        ["ann", "bob"].map(|name| world.add(name, Some(ToServer::QuickPlay), 1, scrapper(0)));
    world.pass(1.0).ask(chatty, ToServer::Chat { text: "hello".parse().unwrap() }).pass(10.0);
    assert_eq!(world.names(quick), ["never", "ann", "bob"]);
    world.pass(5.0);
    assert_eq!(world.names(quick), ["ann", "Casual bot"]);
    assert!(world.room(quick).playing && world.guests[quick].told.is_empty());
    assert_eq!(world.names(chatty), ["never", "bob"]);
}

#[test]
fn an_idle_room_keeps_no_bot_from_anyone_else() {
    let mut world = world();
    let [idler, other] = ["ann", "bob"].map(|name| browser(&mut world, name));
    let add = |strength| ToServer::AddBot { strength: Strength(strength) };
    world.ask(idler, ToServer::Open { private: true }).ask(idler, add(6));
    world.ask(idler, add(1)).ask(idler, add(1)).ask(idler, add(1));
    assert_refused(&mut world, idler, add(1), "bots are all busy");
    let quick = world.add("cy", Some(ToServer::QuickPlay), 1, scrapper(0));
    assert!(world.pass(0.5).room(quick).playing);
    world.quit(quick);
    world.pass(301.0).ask(other, ToServer::Open { private: true }).ask(other, add(6));
    assert_eq!((world.names(idler).len(), world.names(other).len()), (1, 2));
}

#[test]
fn a_second_connection_does_not_get_a_removed_player_back_in() {
    let mut world = world();
    let [host, removed] = ["ann", "bob"].map(|name| world.onlooker(name, "room"));
    let member = world.guests[removed].id;
    world.ask(host, ToServer::Remove { member });
    let again = browser(&mut world, "bob");
    assert_refused(&mut world, again, join("room", "versus"), "removed you");
}
