//! A player is a key: their names, their removal, their share of the bots, and their place.

use tempfile::TempDir;
use wallkick::internal::bot::Strength;
use wallkick::internal::online::{Applicant, Log, Register, ToServer};
use wallkick::internal::store::Store;

use crate::online::matches::{finish, table};
use crate::online::rooms::assert_refused;
use crate::online::world::{World, join, key_of, scrapper};

/// A person in "room" who is never ready. `key` is `None` for a guest.
fn person(world: &mut World, name: &str, key: Option<&str>) -> usize {
    let guest =
        world.add_person((name, key), Some(join("room", "versus")), usize::MAX, scrapper(0));
    world.pass(0.2);
    guest
}

fn remove(world: &mut World, host: usize, guest: usize) {
    let member = world.guests[guest].id;
    world.ask(host, ToServer::Remove { member });
}

/// The name that `user` gets, and what they are told about it.
fn named(register: &Register, user: &str, key: &str, is_program: bool) -> (String, String) {
    let key = key_of(key).key().cloned();
    let named = register.name_for(&Applicant { user: user.into(), key, is_program });
    (named.name.to_string(), named.why.unwrap_or_default())
}

#[test]
fn removal_goes_by_the_key_and_for_a_guest_by_the_visit() {
    let mut world = World::new(1, (0, 0));
    let host = person(&mut world, "ann", Some("ann"));
    let bob = person(&mut world, "bob", Some("bob"));
    person(&mut world, "bobby", Some("bob"));
    let guest = person(&mut world, "~ubuntu", None);
    remove(&mut world, host, bob);
    remove(&mut world, host, guest);
    assert_eq!(world.names(host), ["ann"]);
    let renamed = person(&mut world, "robert", Some("bob"));
    assert!(world.guests[renamed].told[0].contains("removed you"));
    world.guests[guest].told.clear();
    assert_refused(&mut world, guest, join("room", "versus"), "removed you");
    world.quit(guest);
    world.quit(bob);
    person(&mut world, "~ubuntu", None);
    person(&mut world, "bob", Some("another"));
    assert_eq!(world.names(host), ["ann", "~ubuntu", "bob"]);
}

#[test]
fn a_host_who_removes_their_own_bot_is_not_barred() {
    let mut world = World::new(1, (0, 0));
    let host = person(&mut world, "ann", Some("ann"));
    person(&mut world, "bob", Some("bob"));
    let own_bot = world.onlooker("ann", "room");
    remove(&mut world, host, own_bot);
    world.ask(host, ToServer::Leave).ask(host, join("room", "versus"));
    assert_eq!(world.names(host), ["bob", "ann"]);
}

#[test]
fn the_hosts_role_goes_to_a_seated_person_first() {
    let mut world = World::new(1, (0, 0));
    let program = world.onlooker("bot-3", "room");
    let first = person(&mut world, "ann", Some("ann"));
    assert!(world.client(first).is_host(), "a program gives way to a person");
    let spectator = person(&mut world, "bob", Some("bob"));
    world.ask(spectator, ToServer::Watch { watch: true });
    let seated = person(&mut world, "cy", Some("cy"));
    for (leaver, heir) in [(first, seated), (seated, spectator), (spectator, program)] {
        assert!(world.ask(leaver, ToServer::Leave).client(heir).is_host());
    }
    // A program that uses the role keeps it.
    world.ask(program, ToServer::Configure { mode: "sprint".parse().unwrap(), wins: 1 });
    person(&mut world, "dee", Some("dee"));
    assert!(world.client(program).is_host());
}

#[test]
fn nobody_has_more_than_their_share_of_the_bots_and_everybody_has_one() {
    let mut world = World::with_thinking(1, (0, 0), 40);
    let add = |strength| ToServer::AddBot { strength: Strength(strength) };
    let [first, again, second, third] = [("ann", "a"), ("ann", "b"), ("bob", "c"), ("cy", "d")]
        .map(|(name, room)| world.onlooker(name, room));
    world.ask(first, add(6));
    for guest in [first, again] {
        assert_refused(&mut world, guest, add(6), "your share");
    }
    world.ask(second, add(6));
    for _ in 0..3 {
        world.ask(first, add(1)).ask(second, add(1));
    }
    assert_refused(&mut world, third, add(6), "all busy");
    world.ask(third, add(1));
    assert_eq!([first, second, third].map(|guest| world.names(guest).len()), [5, 5, 2]);
}

#[test]
fn whoever_wins_a_round_and_leaves_comes_after_those_who_played_to_the_end() {
    let mut world = table(1, (0, 0), "versus", &[0, 70, 100]);
    world.until("a round", |it| it.streams(0).is_some_and(|it| it.round().is_over()));
    assert_eq!(world.streams(0).unwrap().round().wins(), [1, 0, 0]);
    world.ask(0, ToServer::Leave);
    finish(&mut world, &[1, 2]);
    assert_eq!(world.client(1).game.as_ref().unwrap().places().unwrap()[0], 3);
    // A replay of each has their own place first.
    let (replay, place) = &world.guests[2].results[0];
    assert!(replay.to_string().contains(&format!("places: [{place}, 3, {}]", 3 - place)));
}

#[test]
fn a_forfeit_leaves_the_players_own_figures_as_they_were() {
    let mut world = table(1, (50, 50), "versus", &[0, 0, 0]);
    let figures = |world: &World, guest: usize| {
        world.client(guest).game.as_ref().unwrap().live.seats()[0].stats().round
    };
    world.until("an attack", |it| it.streams(0).is_some() && figures(it, 0).attack > 0).pass(1.0);
    world.guests[0].is_line_down = true;
    world.pass(16.0).guests[0].is_line_down = false;
    world.pass(1.0);
    assert!(world.chat(1).contains("p0 forfeits") && figures(&world, 0).attack > 0);
    assert_eq!(figures(&world, 0), figures(&world, 1));
}

#[test]
fn bots_use_up_none_of_their_owners_names() {
    let home = TempDir::new().unwrap();
    // As release 0.2.0 left it after five bots.
    let old: String = (1..=5).map(|bot| format!("\"bot-{bot}\": \"SHA256:ann\",")).collect();
    std::fs::write(home.path().join("names.ron"), format!("(version: 1, owners: {{{old}}})"))
        .unwrap();
    let register = Register::open(Store::at(home.path()), Log::new().0);
    for bot in ["bot-6", "bot-6", "r1", "r2", "r3", "r4", "r5", "r6"] {
        assert_eq!(named(&register, bot, "ann", true), (bot.into(), String::new()));
    }
    assert_eq!(named(&register, "ann", "ann", false), ("ann".into(), String::new()));
    let register = Register::open(Store::at(home.path()), Log::new().0);
    assert_eq!(named(&register, "anna", "ann", false).0, "anna");
    assert_eq!(named(&register, "bot-1", "bob", true).0, "bot-1");
    assert_eq!(named(&register, "r2", "bob", true).0, "r2_2");
}

#[test]
fn a_name_keeps_its_marks_and_any_change_to_it_is_told() {
    let home = TempDir::new().unwrap();
    let register = Register::open(Store::at(home.path()), Log::new().0);
    for (key, (user, name, is_told)) in [
        ("น้ำผึ้ง", "น้ำผึ้ง", false),
        ("लक्ष्मीनारायणस्वामी", "लक्ष्मीनारायणस्वामी", false),
        ("Jose\u{301}", "José", false),
        ("JOSÉ", "JOSÉ2", true),
        ("Jose", "Jose", false),
        ("mary jane", "mary_jane", true),
        ("abcdefghijklmnop", "abcdefghijkl", true),
        ("\u{301}zoe\u{fe00}!", "zoe", true),
        ("x\u{300}\u{300}\u{300}\u{300}", "x\u{300}\u{300}\u{300}", true),
    ]
    .into_iter()
    .enumerate()
    {
        let (given, why) = named(&register, user, &key.to_string(), false);
        assert_eq!((&*given, why.contains(name)), (name, is_told), "{user}: {why}");
    }
}
