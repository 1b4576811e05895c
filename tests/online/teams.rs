//! Teams, handicaps and aiming, and the clients that are too old for them.

use wallkick::internal::analysis::rounds;
use wallkick::internal::bot::BotPlayer;
use wallkick::internal::online::{Aim, Handicap, Source, ToServer};
use wallkick::{Replay, Status};

use crate::online::matches::{finish, table};
use crate::online::world::{World, join, scrapper};

pub fn team(name: &str) -> ToServer {
    ToServer::Team { team: name.parse().ok(), member: None }
}

fn in_teams(seed: u64, players: &[(&str, u8)]) -> World {
    let slips: Vec<_> = players.iter().map(|&(_, slips)| slips).collect();
    let mut world = table(seed, (10, 150), "versus", &slips);
    for (guest, (name, _)) in world.guests.iter_mut().zip(players) {
        guest.bot.plan.enter.insert(0, team(name));
    }
    world
}

/// The rows that each seat of a replay received, over all its rounds.
fn received(replay: &Replay) -> Vec<u32> {
    let rounds = rounds(replay);
    let of_seat = |seat: usize| rounds.iter().map(|round| round[seat].figures.received).sum();
    (0..rounds[0].len()).map(of_seat).collect()
}

/// Makes a client say what one of release 0.2.0 does.
fn make_old(world: &mut World, guest: usize) {
    world.guests[guest].tamper = Box::new(|line| vec![line.replace(",\"revision\":1", "")]);
}

#[test]
fn a_team_of_any_size_shares_its_place_and_each_replay_verifies() {
    for (seed, players, places) in [
        (1, &[("red", 0), ("Blue", 40), ("RED", 100), ("blue", 50)][..], &[1, 2, 1, 2][..]),
        (2, &[("a", 60), ("a", 60), ("a", 50), ("", 0)], &[2, 2, 2, 1]),
        (3, &[("a", 100), ("b", 25), ("c", 0), ("a", 100), ("b", 25)], &[3, 2, 1, 3, 2]),
    ] {
        let mut world = in_teams(seed, players);
        finish(&mut world, &Vec::from_iter(0..players.len()));
        for (guest, &due) in world.guests.iter().zip(places) {
            let (replay, place) = &guest.results[0];
            let read: Replay = replay.to_string().parse().unwrap();
            let status = if due == 1 { Status::Won } else { Status::Lost };
            assert_eq!(
                (*place, read.outcome().status, read.verify()),
                (due, status, Ok(())),
                "{seed}"
            );
        }
    }
}

#[test]
fn nobody_attacks_their_own_team_and_one_team_alone_does_not_begin() {
    let mut world = in_teams(1, &[("a", 0), ("a", 0), ("b", 100)]);
    finish(&mut world, &[0, 1, 2]);
    let replay = &world.guests[2].results[0].0;
    let attacks: u32 = rounds(replay).iter().map(|round| round[0].figures.attack).sum();
    let [own, first, second] = received(replay)[..] else { panic!("three played") };
    assert!(own > 0 && first + second <= attacks, "{own}, {first}, {second}, {attacks}");

    assert!(in_teams(1, &[("a", 0), ("A", 0)]).pass(5.0).streams(0).is_none());
}

#[test]
fn a_handicap_scales_what_a_seat_sends_and_takes() {
    for (own, other, share) in [(5, 0, 1.5), (0, 5, 0.5), (-3, 2, 0.56)] {
        let mut world = World::new(1, (0, 0));
        let guests = ["ann", "bob"].map(|name| world.onlooker(name, "room"));
        for (guest, steps) in guests.into_iter().zip([own, other]) {
            let member = world.client(guest).member.unwrap();
            world.ask(
                0,
                ToServer::Handicap { member, handicap: Handicap::try_from(steps).unwrap() },
            );
        }
        world.guests[0].bot.plan.player =
            Box::new(|setup| BotPlayer::headless(setup, scrapper(0)).into());
        // He sends nothing, and so cancels nothing.
        world.guests[1].bot.plan.player = Box::new(|_| Source::Replay);
        for guest in guests {
            world.guests[guest].bot.plan.players = 2;
            world.ask(guest, ToServer::Ready { ready: true });
        }
        finish(&mut world, &guests);
        let replay: Replay = world.guests[0].results[0].0.to_string().parse().unwrap();
        assert_eq!(replay.verify(), Ok(()));
        let round = &rounds(&replay)[0];
        let (earned, taken) =
            (f64::from(round[0].figures.attack), f64::from(round[1].figures.received));
        // The last attack may have come too late.
        let missing = earned * share - taken;
        assert!(earned >= 12.0 && (-1.0..=6.0 * share).contains(&missing), "{earned} and {taken}");
    }
}

#[test]
fn attacks_are_spread_evenly_unless_a_player_aims() {
    for (spelled, aim, is_hit) in
        [("@00", Aim::Evenly, [true; 3]), ("@12", Aim::Seat(2), [false, true, false])]
    {
        let mut world = World::new(1, (0, 0));
        let guests = ["a", "b", "c", "d"].map(|name| world.onlooker(name, "room"));
        world.guests[0].bot.plan.player =
            Box::new(|setup| BotPlayer::headless(setup, scrapper(0)).into());
        let mut pending = Some(spelled);
        world.guests[0].tamper =
            Box::new(move |line| match pending.take_if(|_| line.contains("\"inputs\"")) {
                Some(aim) => vec![line.replace("\"inputs\":\"", &format!("\"inputs\":\"{aim}"))],
                None => vec![line],
            });
        for guest in guests {
            if guest > 0 {
                world.guests[guest].bot.plan.player = Box::new(|_| Source::Replay);
            }
            world.guests[guest].bot.plan.players = 2;
            world.ask(guest, ToServer::Ready { ready: true });
        }
        let figures = |world: &World, seat: usize| {
            world.client(1).game.as_ref().unwrap().live.seats()[seat].stats().round
        };
        world.until_frame(1, 1).until("attacks", |it| figures(it, 0).attack >= 14).pass(1.0);
        assert_eq!([1, 2, 3].map(|seat| figures(&world, seat).received > 0), is_hit);
        assert_eq!(world.client(1).game.as_ref().unwrap().live.aim_of(0), aim);
    }
}

#[test]
fn a_client_of_0_2_plays_a_plain_match_and_is_told_to_upgrade_for_more() {
    let mut world = table(1, (20, 20), "versus", &[0, 40, 40]);
    make_old(&mut world, 2);
    finish(&mut world, &[0, 1, 2]);
    let text = world.guests[2].results[0].0.to_string();
    assert!(!text.contains("aiming") && !text.contains("lineup"));
    assert!(world.client(2).modes.iter().all(|mode| &*mode.name != "league"));

    world.ask(1, team("red"));
    assert!(world.guests[2].told[0].contains("Upgrade") && world.client(2).room.is_none());
    for room in [join("room", "versus"), join("other", "league")] {
        assert!(world.ask(2, room).guests[2].told.pop().unwrap().contains("Upgrade"));
    }
    assert_eq!(world.pass(0.5).client(2).lobby.rooms.len(), 1);
}
