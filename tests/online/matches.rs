//! Whole matches under delay. Every client and the referee must end with the same wells.

use wallkick::internal::online::{Streams, ToServer};
use wallkick::{Event, Replay, Status};

use crate::online::world::{World, join, scrapper};

pub fn table(seed: u64, delays: (usize, usize), mode: &str, slips: &[u8]) -> World {
    let mut world = World::new(seed, delays);
    for (index, &own) in slips.iter().enumerate() {
        world.add(&format!("p{index}"), Some(join("room", mode)), slips.len(), scrapper(own));
    }
    world
}

/// Plays until each of `guests` has seen the result, and checks that they agree with the referee.
#[track_caller]
pub fn finish(world: &mut World, guests: &[usize]) -> Streams {
    let mut seen = vec![None; guests.len()];
    for _ in 0..20 * 60 * 60 {
        world.step();
        for (&guest, seen) in guests.iter().zip(&mut seen).filter(|(_, seen)| seen.is_none()) {
            let is_over = world.client(guest).game.as_ref().is_some_and(|it| it.places().is_some());
            *seen = world.streams(guest).filter(|_| is_over).cloned();
        }
        if seen.iter().all(Option::is_some) {
            break;
        }
    }
    let referee = &world.kept.first().expect("the match ends").1.streams;
    for (guest, seen) in guests.iter().zip(seen) {
        assert!(seen.as_ref() == Some(referee), "guest {guest} differs from the referee");
    }
    referee.clone()
}

/// The rows that the first seat sent, and those that reached it.
fn garbage(replay: &Replay) -> (u32, u32) {
    let mut playback = replay.playback();
    let mut rows = (0, 0);
    while playback.step(|event| match event {
        Event::GarbageSent(sent) => rows.0 += u32::from(sent),
        Event::GarbageQueued(queued) => rows.1 += u32::from(queued),
        _ => {}
    }) {}
    rows
}

#[test]
fn everyone_ends_with_the_same_wells_and_a_replay_that_verifies() {
    let mut rows_received = 0;
    for (seed, delays, mode, slips) in [
        (1, (0, 0), "versus", &[5, 30][..]),
        (2, (0, 500), "versus", &[30, 5]),
        (3, (500, 500), "league", &[5, 40]),
        (4, (20, 300), "versus", &[40, 5, 30, 50]),
    ] {
        let mut world = table(seed, delays, mode, slips);
        let referee = finish(&mut world, &(0..slips.len()).collect::<Vec<_>>());
        assert!(!world.chat(0).contains("forfeits"), "{}", world.chat(0));
        let mut places = Vec::new();
        for (index, guest) in world.guests.iter().enumerate() {
            let (replay, place) = &guest.results[0];
            let reread: Replay = replay.to_string().parse().unwrap();
            assert_eq!(reread.verify(), Ok(()));
            assert!(replay.to_string().contains(&format!("name: \"p{index}\"")));
            assert_eq!(replay.outcome().status == Status::Won, *place == 1);
            let mut playback = reread.playback();
            while playback.step(|_| {}) {}
            assert!(referee.round().games().contains(playback.game()), "the replay ends elsewhere");
            rows_received += garbage(replay).1;
            places.push(*place);
        }
        places.sort();
        assert!(places.iter().copied().eq(1..=slips.len()), "{places:?}");
    }
    assert!(rows_received > 20, "only {rows_received} rows were sent in all");
}

#[test]
fn attacks_that_cross_in_flight_cancel() {
    // Two equal bots with the same pieces make each attack on the same frame.
    let mut world = table(7, (300, 300), "versus", &[0, 0]);
    world.until_frame(0, 2400);
    for guest in 0..2 {
        let (sent, received) = garbage(&world.client(guest).match_in_play().unwrap().replay());
        assert!(sent >= 4, "only {sent} rows were sent");
        assert_eq!(received, 0);
    }
}

#[test]
fn a_full_room_plays_and_a_spectator_can_come_in_the_middle() {
    let slips: Vec<u8> = (0..16).map(|index| if index == 3 { 0 } else { 60 + 2 * index }).collect();
    let mut world = table(5, (10, 200), "versus", &slips);
    world.until("a second round", |it| it.streams(0).is_some_and(|it| it.round().number() == 1));
    world.until_frame(0, 200);
    let late = world.onlooker("late", "room");
    finish(&mut world, &[0, 7, 15, late]);
    assert!(world.guests[late].results.is_empty());
    assert!(!world.client(late).own_view().unwrap().seated, "a seventeenth has a seat");
}

#[test]
fn a_race_is_on_one_seed_and_ranks_as_its_mode_does() {
    let mut world = World::new(1, (50, 250));
    for (name, pace) in [("slow", 20), ("quick", 10), ("middle", 15)] {
        let skill = wallkick::internal::bot::Skill { pace: wallkick::Frames(pace), ..scrapper(0) };
        world.add(name, Some(join("room", "sprint-20")), 3, skill);
    }
    let referee = finish(&mut world, &[0, 1, 2]);
    let results: Vec<_> = world.guests.iter().map(|guest| &guest.results[0]).collect();
    assert_eq!(results.iter().map(|it| it.1).collect::<Vec<_>>(), [3, 1, 2]);
    for (replay, _) in results {
        assert_eq!((replay.outcome().status, garbage(replay).1), (Status::Won, 0));
        assert_eq!(replay.verify(), Ok(()));
    }
    // For the server's tables, each seat is also a game of its own.
    for seat in 0..3 {
        let alone = referee.run(0, seat).unwrap();
        assert_eq!((alone.outcome(), alone.verify()), (referee.game(seat).outcome(), Ok(())));
    }
}

#[test]
fn a_race_by_score_goes_to_the_higher_score() {
    let mut world = table(2, (0, 100), "nes", &[100, 45]);
    finish(&mut world, &[0, 1]);
    let [(first, first_place), (second, _)] =
        [0, 1].map(|guest| world.guests[guest].results[0].clone());
    assert_ne!(first.outcome().score, second.outcome().score);
    assert_eq!(first_place == 1, first.outcome().score > second.outcome().score);
}

#[test]
fn whoever_quits_forfeits_and_the_others_play_on() {
    let mut world = table(3, (0, 500), "versus", &[5, 0, 20]);
    world.until_frame(1, 100);
    let seats = [0, 1, 2].map(|guest| world.client(guest).game.as_ref().unwrap().seat().unwrap());
    world.quit(1);
    let referee = finish(&mut world, &[0, 2]);
    assert!(world.chat(0).contains("p1 left"));
    let [first, dropped, third] = seats.map(|seat| referee.inputs()[0][seat].frames().0);
    assert!(first.min(third) > dropped + 120, "{first}, {dropped}, {third}");
    assert_eq!([0, 2].map(|guest| world.guests[guest].results[0].1), [1, 2]);
}

#[test]
fn the_last_player_left_wins_at_once() {
    let mut world = table(3, (100, 100), "league", &[0, 0]);
    world.until_frame(0, 120).ask(1, ToServer::Leave);
    let left_at = world.now;
    finish(&mut world, &[0]);
    assert_eq!(world.guests[0].results[0].1, 1);
    assert!((world.now - left_at).as_secs() < 5);
}

#[test]
fn one_players_leaving_does_not_end_the_others_run() {
    let mut world = table(3, (100, 100), "marathon", &[0, 0]);
    world.until_frame(0, 120).ask(1, ToServer::Leave);
    assert!(world.pass(15.0).guests[0].results.is_empty());
    finish(&mut world, &[0]);
    let (replay, place) = &world.guests[0].results[0];
    assert!(*place == 1 && replay.outcome().frames.0 > 900);
}

#[test]
fn the_last_player_left_in_a_sprint_may_finish_it() {
    let mut world = table(3, (100, 100), "sprint-20", &[0, 0]);
    world.until_frame(0, 120).ask(1, ToServer::Leave);
    finish(&mut world, &[0]);
    let (replay, place) = &world.guests[0].results[0];
    assert_eq!((replay.outcome().status, *place), (Status::Won, 1));
}

#[test]
fn whoever_falls_behind_forfeits_the_round_is_told_why_and_plays_the_next() {
    let mut world = table(4, (50, 50), "versus", &[30, 5]);
    world.until_frame(1, 100).guests[1].is_frozen = true;
    world.pass(3.0).guests[1].is_frozen = false;
    assert!(!world.pass(2.0).chat(0).contains("forfeits"), "three seconds are within the limit");
    world.guests[1].is_frozen = true;
    world.pass(15.0).guests[1].is_frozen = false;
    world.pass(0.1);
    let why = world.client(1).game.as_ref().unwrap().why_stopped().unwrap().to_string();
    assert_eq!(why, "was cut off for too long");
    assert!(world.chat(0).contains("p1 forfeits the round: their game was cut off"));
    let referee = finish(&mut world, &[0, 1]);
    assert!(referee.inputs()[1].iter().all(|stretch| stretch.frames().0 > 300));
}

#[test]
fn a_server_that_stood_still_blames_nobody() {
    let mut world = table(4, (50, 50), "versus", &[0, 5]);
    world.until_frame(0, 100).now += std::time::Duration::from_secs(6);
    assert!(!world.pass(3.0).chat(0).contains("forfeits"));
}

#[test]
fn the_result_waits_until_the_match_is_on_disk() {
    let mut world = table(1, (0, 0), "sprint-20", &[0, 100]);
    world.is_disk_stuck = true;
    world.until("the end", |it| !it.kept.is_empty()).pass(10.0);
    assert!(world.guests[0].results.is_empty());
    world.lobby.match_saved(world.kept[0].0);
    assert_eq!(world.pass(0.2).guests[0].results.len(), 1);
}
