//! Rounds with more wells than the mode needs.

use wallkick::internal::{Round, with_players};
use wallkick::{Event, Game, Recorder, Replay, Setup, Status};

use crate::rules::guideline_scoring::drill;
use crate::rules::play::{inputs, mode};

fn setup(name: &str, players: usize) -> Setup {
    with_players(Setup::new(mode(name), 1), players).unwrap()
}

/// Returns the players whom the clear sent garbage.
fn clear(round: &mut Round, player: usize, name: &str) -> Vec<usize> {
    let mut keys = vec![vec![]; player];
    let mut targets = Vec::new();
    keys.push(drill(name));
    round.step(&keys, |target, event| {
        targets.extend(matches!(event, Event::GarbageQueued(_)).then_some(target));
    });
    targets
}

fn bury(round: &mut Round, players: &[usize]) {
    let keys = |player| inputs(if players.contains(&player) { "hard" } else { "" });
    let keys: Vec<_> = (0..round.games().len()).map(keys).collect();
    for _ in 0..40 {
        round.step(&keys, |_, _| {});
    }
}

fn statuses(round: &Round) -> Vec<Status> {
    round.games().iter().map(|game| game.outcome().status).collect()
}

#[test]
fn a_round_has_from_the_players_that_its_mode_needs_to_sixteen() {
    for (name, players, is_allowed) in [
        ("sprint", 0, false),
        ("sprint", 16, true),
        ("sprint", 17, false),
        ("versus", 1, false),
        ("versus", 16, true),
    ] {
        assert_eq!(with_players(Setup::new(mode(name), 1), players).is_ok(), is_allowed);
    }
}

#[test]
fn an_attack_goes_to_the_next_player_who_is_still_in() {
    let mut round = Round::first(&setup("versus", 4));
    assert_eq!(clear(&mut round, 3, "double"), [0]);
    bury(&mut round, &[2]);
    assert_eq!(clear(&mut round, 1, "double"), [3]);
}

#[test]
fn the_last_one_in_wins_the_round_and_the_match_goes_on_without_the_first_player() {
    let setup = setup("versus", 3);
    let mut round = Round::first(&setup);
    bury(&mut round, &[0]);
    assert_eq!(statuses(&round), [Status::Lost, Status::Playing, Status::Playing]);
    assert_eq!(round.next(&setup), None);
    bury(&mut round, &[1]);
    assert_eq!((round.wins(), round.outcome().status), (vec![0, 0, 1], Status::Playing));

    let mut drawn = round.next(&setup).unwrap();
    bury(&mut drawn, &[0, 1, 2]);
    let mut last = drawn.next(&setup).unwrap();
    bury(&mut last, &[0, 1]);
    assert_eq!((last.winner(), last.outcome().status), (Some(2), Status::Lost));
    assert_eq!(last.next(&setup), None);
}

#[test]
fn in_a_race_the_wells_never_meet_and_each_plays_to_its_own_end() {
    let setup = setup("sprint", 2);
    let mut round = Round::first(&setup);
    let mut alone = Game::new(&setup);
    for _ in 0..10 {
        assert!(clear(&mut round, 1, "tetris").is_empty());
        alone.step(&[], |_| {});
    }
    assert_eq!((statuses(&round), round.game()), (vec![Status::Playing, Status::Won], &alone));
    bury(&mut round, &[0]);
    assert_eq!((round.is_last_and_over(), round.outcome().status), (true, Status::Lost));
}

#[test]
fn a_replay_with_more_players_verifies() {
    for (name, players) in [("wide", 1), ("wide", 2), ("versus", 16)] {
        let mut recorder = Recorder::new(setup(name, players));
        for _ in 0..400 {
            recorder.step(&inputs("hard soft"), |_| {});
        }
        let text = recorder.replay().to_string();
        assert!(text.contains("version: 2,"), "{name} for {players}");
        let replay: Replay = text.parse().unwrap();
        assert_eq!((replay.verify(), replay), (Ok(()), recorder.replay()));
    }
}
