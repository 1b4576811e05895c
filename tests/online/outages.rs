//! Lines that fail and come back, at every moment of a match.

use wallkick::Status;
use wallkick::internal::online::{Phase, Streams, ToServer};

use crate::online::matches::finish;
use crate::online::world::{World, join, scrapper};

type Moment = (&'static str, fn(&World) -> bool);

const MOMENTS: [Moment; 6] = [
    ("in the room", |it| it.client(0).room.is_some()),
    ("as the match is announced", |it| it.streams(1).is_some()),
    ("in play", |it| it.streams(0).is_some_and(|it| it.round().frame().0 > 300)),
    ("as a round ends", |it| it.streams(1).is_some_and(|it| it.round().is_over())),
    ("in the next countdown", |it| it.streams(1).is_some_and(|it| it.round().number() == 1)),
    ("before the result", |it| !it.kept.is_empty()),
];

/// Ann, whose line is to fail, plays far better than Bob.
fn duel(seed: u64) -> World {
    let mut world = World::new(seed, (20, 120));
    world.add_native("ann", join("room", "versus"), 2, 0);
    world.pass(0.5).add_native("bob", join("room", "versus"), 2, 40);
    world
}

fn in_play(world: &mut World) -> &mut World {
    world.until_frame(0, 200)
}

/// An outage that is `is_noticed` ends the connection. Otherwise it only holds everything back.
fn outage(world: &mut World, seconds: f64, is_noticed: bool) {
    if is_noticed {
        world.cut_line(0);
    }
    world.guests[0].is_line_down = true;
    world.pass(seconds).guests[0].is_line_down = false;
}

fn forfeits(streams: &Streams, seat: usize) -> usize {
    let rounds = wallkick::internal::analysis::rounds(&streams.replay(0)).len();
    let text = |round: usize| serde_json::to_string(&streams.inputs()[round][seat]).unwrap();
    (0..rounds).filter(|&round| text(round).contains("=Q")).count()
}

#[test]
fn ten_seconds_without_a_line_cost_nothing_at_any_moment() {
    for (seed, (moment, has_come)) in (1..).zip(MOMENTS) {
        for is_noticed in [false, true] {
            let mut world = duel(seed);
            outage(world.until(moment, has_come), 10.0, is_noticed);
            world.until(moment, |it| {
                it.guests.iter().all(|it| !it.results.is_empty() || !it.told.is_empty())
            });
            let referee = &world.kept[0].1.streams;
            assert_eq!(
                forfeits(referee, 0) + forfeits(referee, 1),
                0,
                "{moment}: {}",
                world.chat(1)
            );
            for (seat, guest) in world.guests.iter().enumerate() {
                assert_eq!(guest.told, [""; 0], "{moment}");
                let (replay, place) = &guest.results[0];
                let details = replay.to_string();
                let rounds = |text: &str| text[text.find("rounds:").unwrap()..].to_owned();
                assert!(rounds(&details) == rounds(&referee.replay(seat).to_string()), "{moment}");
                assert_eq!(*place, seat + 1, "{moment}");
            }
        }
    }
}

#[test]
fn both_sides_see_trouble_within_a_second_and_its_end() {
    let mut world = duel(1);
    let sees = |world: &World| {
        let is_shown =
            |guest: usize| world.client(guest).game.as_ref().unwrap().live.seats()[0].is_cut_off();
        [is_shown(0), is_shown(1), world.room(1).members[0].cut_off]
    };
    assert_eq!(sees(in_play(&mut world)), [false; 3]);
    world.delays = (20, 20);
    world.pass(0.5).guests[0].is_line_down = true;
    assert_eq!(sees(world.pass(1.0)), [true; 3]);
    world.guests[0].is_line_down = false;
    assert_eq!(sees(world.pass(0.5)), [false; 3]);
}

#[test]
fn garbage_that_was_due_arrives_when_the_line_is_back() {
    let mut world = World::new(2, (30, 30));
    for name in ["ann", "bob"] {
        world.add_native(name, join("room", "versus"), 2, 0);
    }
    let received = |world: &World| {
        let game = world.client(0).game.as_ref().unwrap();
        game.live.seats()[0].stats().round.received
    };
    in_play(&mut world).guests[0].is_line_down = true;
    let before = received(world.pass(0.1));
    assert_eq!(received(world.pass(9.0)), before);
    world.guests[0].is_line_down = false;
    let ruled = |world: &World| {
        serde_json::to_string(&world.streams(0).unwrap().inputs()[0][0])
            .unwrap()
            .matches('+')
            .count()
    };
    let ruled_before = ruled(&world);
    assert!(ruled(world.pass(1.0)) > ruled_before && !world.chat(1).contains("forfeits"));
}

#[test]
fn a_longer_outage_costs_that_round_and_no_more() {
    let mut world = duel(3);
    outage(in_play(&mut world), 50.0, true);
    let referee = finish(&mut world, &[0, 1]);
    assert_eq!((forfeits(&referee, 0), referee.round().wins()), (1, vec![2, 1]));
    assert_eq!(world.pass(0.5).room(1).members[0].wins, 1);
}

#[test]
fn after_a_minute_the_seat_is_free_and_the_client_gives_up() {
    let mut world = duel(3);
    outage(in_play(&mut world), 58.0, true);
    world.guests[0].is_line_down = true;
    assert_eq!(world.names(1), ["ann", "bob"]);
    assert_eq!(world.pass(15.0).names(1), ["bob"]);
    assert_eq!(world.guests[1].results[0].1, 1);
    assert_eq!(world.client(0).closed.as_deref(), Some("The connection to the server was lost."));
}

#[test]
fn a_client_that_fakes_outages_has_one_allowance_for_the_round() {
    let mut world = World::new(4, (30, 30));
    for name in ["ann", "bob"] {
        world.add_native(name, join("room", "marathon"), 2, 0);
    }
    in_play(&mut world);
    let mut stalls = 0;
    while !world.chat(1).contains("ann forfeits") && stalls < 10 {
        outage(&mut world, 6.0, false);
        world.pass(2.0);
        stalls += 1;
    }
    assert_eq!(stalls, 3);
}

#[test]
fn a_client_that_lies_about_what_it_has_received_loses_only_its_own_seat() {
    for lie in ["\"received\":0", "\"received\":999999"] {
        let mut world = duel(5);
        in_play(&mut world).guests[0].tamper =
            Box::new(move |line| match line.find("\"received\"") {
                Some(at) if line.contains("hello") => vec![format!("{}{lie}}}}}\n", &line[..at])],
                _ => vec![line],
            });
        world.cut_line(0);
        finish(&mut world, &[1]);
        assert!(world.guests[0].told[0].contains("no longer has your seat"));
        assert_eq!(world.guests[1].results[0].1, 1);
    }
}

#[test]
fn a_new_client_with_the_key_gets_the_seat_back_and_a_stranger_with_the_name_does_not() {
    for (seed, (moment, has_come)) in (1..).zip(&MOMENTS[1..5]) {
        let mut world = duel(seed);
        world.until(moment, has_come).drop_guest(0);
        let stranger = world.pass(3.0).add_person(("ann", Some("other")), None, 2, scrapper(0));
        assert!(world.pass(1.0).client(stranger).room.is_none());
        let back = world.add_native("ann", join("room", "versus"), 2, 0);
        let referee = finish(&mut world, &[1, back]);
        assert!(forfeits(&referee, 0) <= 1 && world.guests[back].told.is_empty(), "{moment}");
        let (replay, place) = &world.guests[back].results[0];
        assert_eq!((replay.outcome().status, *place, replay.verify()), (Status::Won, 1, Ok(())));
        assert_eq!(world.names(1), ["ann", "bob"]);
    }
}

#[test]
fn a_guest_is_told_beforehand_and_leaves_with_their_line() {
    let mut world = duel(1);
    let guest = world.add_person(("~cy", None), Some(join("room", "versus")), 9, scrapper(0));
    assert!(world.pass(1.0).chat(guest).contains("your seat is not held"));
    assert!(!world.chat(0).contains("not held"));
    world.drop_guest(guest);
    assert_eq!(world.pass(0.5).names(0), ["ann", "bob"]);
}

#[test]
fn a_well_that_heard_of_its_round_late_plays_it_by_its_own_clock() {
    let mut world = World::new(6, (30, 30));
    world.add_native("ann", join("room", "versus"), 9, 0);
    world.add_native("bob", join("room", "versus"), 2, 30);
    world.pass(1.0).guests[0].bot.plan.players = 2;
    world.guests[0].bot.client.send(ToServer::Ready { ready: true });
    outage(world.pass(0.07), 9.0, false);
    let is_counting = |it: &World| {
        it.client(0)
            .game
            .as_ref()
            .is_some_and(|it| matches!(it.live.phase(), Phase::Countdown { .. }))
    };
    world.until("the countdown", is_counting);
    assert!(world.streams(1).unwrap().game(1).frame().0 > 300);
    assert_eq!(forfeits(&finish(&mut world, &[0, 1]), 0), 0);
}
