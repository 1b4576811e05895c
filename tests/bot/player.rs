//! The bot at the controls: whole games, its manners, and its thread.

use std::thread::yield_now;

use wallkick::internal::bot::{BotPlayer, FrameInputs, Skill, Strength, opponents, play, tally};
use wallkick::internal::{Random, Round};
use wallkick::{Frames, Game, Input, PieceKind, Setup, Status};

use crate::bot::scene::{built_in, quick, setup};
use crate::rules::generate;

/// Plays a frame, and returns the bot's inputs.
fn step(player: &mut BotPlayer, game: &mut Game) -> FrameInputs {
    let mut inputs = FrameInputs::default();
    player.press(game, &mut inputs);
    game.step(&inputs, |_| {});
    inputs
}

fn await_answer(player: &BotPlayer) {
    while player.is_thinking() {
        yield_now();
    }
}

#[test]
fn it_finishes_the_modes_that_have_a_goal() {
    for (name, rotation) in
        [("sprint", "srs"), ("sprint", "tgm"), ("dig", "srs"), ("dig", "tgm"), ("marathon", "tgm")]
    {
        let setup = Setup::new(built_in(name).with_rotation(rotation).unwrap(), 1);
        let outcome = tally(&setup, BotPlayer::headless(&setup, quick()), 500).outcome;
        assert_eq!(outcome.status, Status::Won, "{name} with {rotation}");
    }
}

#[test]
fn it_plays_each_style_as_the_mode_asks() {
    let play = |name, level| {
        let setup = Setup::new(built_in(name), 2).with_level(level).unwrap();
        tally(&setup, BotPlayer::headless(&setup, Skill { nodes: 4000, ..quick() }), 150)
    };
    let attack = play("zen", 1);
    let tetris = play("death", 500);
    assert!(attack.attack >= 90, "{attack:?}");
    assert!(tetris.outcome.pieces == 150 && tetris.tetrises >= 4, "{tetris:?}");
}

#[test]
fn it_survives_every_built_in_mode_with_every_system() {
    for (mode, name) in generate::modes(0) {
        let setup = Setup::new(mode, 1);
        let outcome = tally(&setup, BotPlayer::headless(&setup, quick()), 15).outcome;
        assert_eq!((outcome.pieces, outcome.status), (15, Status::Playing), "{name}");
    }
}

#[test]
fn it_takes_over_any_game_and_presses_at_most_every_second_frame() {
    let mut random = Random::new(1);
    let mut locked = 0;
    for (mode, text) in generate::modes(250) {
        let setup = Setup::new(mode, random.next_u64());
        let mut game = Game::new(&setup);
        let mut player = BotPlayer::headless(&setup, Skill { nodes: 300, ..quick() });
        for _ in 0..random.below(20) {
            game.step(&generate::frame(&mut random, game.board()), |_| {});
        }
        let before = game.outcome().pieces;
        let mut previous = 0;
        while game.frame() < Frames(400) && !game.is_over() && game.outcome().pieces < before + 5 {
            let inputs = step(&mut player, &mut game);
            let presses = inputs.iter().filter(|input| matches!(input, Input::Press(_))).count();
            assert!(previous + presses <= 1, "frame {:?} of {text}", game.frame());
            previous = presses;
        }
        locked += game.outcome().pieces - before;
    }
    assert!(locked > 1000, "only {locked} pieces");
}

#[test]
fn the_same_seed_gives_the_same_game_and_a_replay_that_verifies() {
    let game = |seed| {
        let setup = Setup::new(built_in("versus"), seed);
        let mut players =
            [3, 1].map(|strength| BotPlayer::headless(&setup, Skill::of(Strength(strength))));
        play(setup, &mut players, None, |_| {})
    };
    let replay = game(4);
    replay.verify().unwrap();
    assert_eq!(replay.outcome().status, Status::Won);
    assert_eq!((replay.outcome(), replay.length()), (game(4).outcome(), game(4).length()));
    assert_ne!(replay.outcome(), game(5).outcome());
}

#[test]
fn pieces_out_of_sight_do_not_change_its_keys() {
    for (name, seen) in [("marathon", "TSZOLJ"), ("death", "LO"), ("wide", "S")] {
        let keys = |hidden: PieceKind| {
            let setup = setup(
                built_in(name),
                &[],
                &format!("{seen}{}", hidden.letter().to_string().repeat(9)),
            );
            let mut game = Game::new(&setup);
            let mut player = BotPlayer::headless(&setup, quick());
            let mut keys = Vec::new();
            while game.outcome().pieces == 0 {
                keys.push(step(&mut player, &mut game));
            }
            keys
        };
        assert!(
            PieceKind::ALL.map(keys).iter().all(|other| *other == keys(PieceKind::I)),
            "{name}"
        );
    }
}

#[test]
fn each_opponent_keeps_its_pace() {
    assert!(opponents().len() >= 5);
    for (opponent, number) in opponents().iter().zip(1..) {
        assert_eq!(opponent.strength, Strength(number));
        assert!(opponent.description.chars().count() <= 50, "{}", opponent.title);
        let setup = Setup::new(built_in("versus"), 1);
        let even = Skill { nodes: 500, is_uneven: false, ..opponent.skill };
        let player = BotPlayer::headless(&setup, even);
        let frames = tally(&setup, player, 30).outcome.frames.0;
        let due = 30 * opponent.skill.pace.0;
        assert!((due..due + 20).contains(&frames), "{} took {frames} frames", opponent.title);
    }
    let paces = [opponents().first(), opponents().last()].map(|end| end.unwrap().skill.pace);
    assert_eq!(paces, [Frames(120), Frames(20)]);
}

#[test]
fn a_late_answer_only_delays_its_keys() {
    let setup = Setup::new(built_in("marathon"), 1).with_level(5).unwrap();
    let mut game = Game::new(&setup);
    let mut player = BotPlayer::threaded(&setup, Skill::of(Strength(4)));
    while game.outcome().pieces < 40 && !game.is_over() {
        let has_asked = step(&mut player, &mut game).is_empty() && player.is_thinking();
        if has_asked {
            // The piece falls on while the answer is on its way.
            for _ in 0..50 {
                game.step(&[], |_| {});
            }
            await_answer(&player);
        }
    }
    assert!(game.outcome().lines >= 8 && game.board().stack_height() < 13, "{:?}", game.outcome());
}

/// A threaded bot slips by chance, so its opponent is one that cannot win: it never moves.
#[test]
fn on_its_thread_it_wins_a_match_of_several_rounds() {
    let setup = Setup::new(built_in("versus"), 9);
    let mut player = BotPlayer::threaded(&setup, Skill::of(Strength(4)));
    let mut round = Round::first(&setup);
    while !round.is_last_and_over() {
        round = round.next(&setup).unwrap_or(round);
        await_answer(&player);
        let mut inputs = FrameInputs::default();
        player.press(round.game(), &mut inputs);
        round.step(&[&inputs], |_, _| {});
    }
    assert!(round.game().outcome().lines > 0, "it plays the second round too");
    assert_eq!(round.wins(), [2, 0]);
}

#[test]
fn it_clears_rows_with_big_pieces_and_the_review_judges_those_too() {
    let setup = wallkick::Setup::new(wallkick::Mode::built_in("shirase").unwrap(), 1)
        .with_level(1290)
        .unwrap();
    let skill = Skill { nodes: 2000, ..Skill::full() };
    let replay = play(setup.clone(), &mut [BotPlayer::headless(&setup, skill)], Some(60), |_| {});
    let mut playback = replay.playback();
    let mut big_locks = Vec::new();
    while playback.step(|event| match event {
        wallkick::Event::Lock(lock) if lock.piece.covered_cells().count() == 16 => {
            big_locks.push(lock)
        }
        _ => {}
    }) {}
    let rows: usize = big_locks.iter().map(|lock| usize::from(lock.clear.lines)).sum();
    assert!(big_locks.len() >= 20 && rows >= 10, "{rows} rows with {} pieces", big_locks.len());

    let review =
        wallkick::internal::review::review(&replay, 0, |_, _| std::ops::ControlFlow::Continue(()))
            .unwrap();
    assert_eq!((review.unreviewed, review.placements.len() as u32), (0, replay.outcome().pieces));
    assert!(review.accuracy >= 85, "{}", review.accuracy);
}

#[test]
fn it_keeps_a_combo_going_and_digs_under_rising_garbage() {
    let after = |mode: &str, pieces| {
        let setup = Setup::new(built_in(mode), 1);
        let skill = Skill { pace: Frames(30), ..quick() };
        tally(&setup, BotPlayer::headless(&setup, skill), pieces).outcome
    };
    assert!(after("combo", 60).best_combo >= Some(15));
    assert_eq!(after("survival", 120).status, Status::Playing);
}

#[test]
fn an_opponent_keeps_its_speed_with_the_uneven_beat_of_a_person() {
    use wallkick::internal::bot::{Strength, play};
    let times = |seed| {
        let setup = Setup::new(wallkick::Mode::built_in("zen").unwrap(), seed);
        let skill = Skill { nodes: 100, ..Skill::of(Strength(5)) };
        let mut players = [BotPlayer::headless(&setup, skill)];
        let mut playback = play(setup, &mut players, Some(600), |_| {}).playback();
        let mut locks = Vec::new();
        while playback.step(|_| {}) {
            locks.resize(playback.game().outcome().pieces as usize, playback.elapsed().0);
        }
        locks.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>()
    };
    let mut sorted = times(1);
    assert!(sorted == times(1) && sorted != times(2));
    sorted.sort_unstable();
    let mean = f64::from(sorted.iter().sum::<u32>()) / sorted.len() as f64;
    assert!((28.5..31.5).contains(&mean), "{mean} frames");
    for (percentile, people) in [(5, 0.33..0.55), (50, 0.8..0.98), (95, 1.7..2.3)] {
        let share = f64::from(sorted[sorted.len() * percentile / 100]) / mean;
        assert!(people.contains(&share), "{share} of the mean at the {percentile}th percentile");
    }
}

#[test]
fn it_fills_every_gap_of_the_tap_drill() {
    let setup = wallkick::Setup::new(wallkick::Mode::built_in("nes-taps").unwrap(), 1);
    let replay =
        play(setup.clone(), &mut [BotPlayer::headless(&setup, Skill::full())], Some(20), |_| {});
    assert_eq!(replay.outcome().lines, 80);
}
