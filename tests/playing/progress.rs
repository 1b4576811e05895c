//! Seeking, figures and pace.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use wallkick::internal::analysis::{Lead, Pace, ReplayState, Timeline};
use wallkick::internal::controls::Control::*;
use wallkick::{Button, Frames, Input, Mode, Recorder, Replay, Setup};

use crate::playing::fingers::{Fingers, setup};

fn fixture(mode: &str) -> Replay {
    let path = format!("{}/tests/fixtures/v1/replays/{mode}.ron", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap().parse().unwrap()
}

fn mashed(mode: &str, seed: u64, presses: &[(u8, usize)]) -> Replay {
    const BUTTONS: [Button; 6] =
        [Button::Left, Button::Right, Button::Soft, Button::Hard, Button::Cw, Button::Hold];
    let mut recorder = Recorder::new(Setup::new(Mode::built_in(mode).unwrap(), seed));
    for &(wait, button) in presses {
        recorder.step(&[Input::Press(BUTTONS[button])], |_| {});
        for _ in 0..wait {
            recorder.step(&[], |_| {});
        }
        recorder.step(&[Input::Release(BUTTONS[button])], |_| {});
    }
    recorder.replay()
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn seeking_gives_the_same_state_as_playing_from_the_start(
        mode in prop::sample::select(vec!["zen", "versus", "master", "nes"]),
        seed: u64,
        presses in prop::collection::vec((0..40_u8, 0..6_usize), 100..300),
        times in prop::collection::vec(0..6000_u32, 6),
    ) {
        let replay = mashed(mode, seed, &presses);
        let timeline = Timeline::of(&replay);
        for time in times.into_iter().chain([0, 1200, 1201]).map(Frames) {
            prop_assert!(timeline.seek(time) == ReplayState::start(&replay).advanced_to(time), "at {time}");
        }
    }
}

#[test]
fn stepping_by_piece_visits_every_piece_both_ways() {
    let replay = fixture("master");
    let timeline = Timeline::of(&replay);
    let pieces = |time| timeline.seek(time).playback().game().outcome().pieces;
    let mut time = timeline.next_piece(Frames::ZERO);
    for piece in 0..10 {
        assert_eq!(pieces(time), piece);
        let next = timeline.next_piece(time);
        assert_eq!(timeline.previous_piece(next), time);
        time = next;
    }
}

#[test]
fn clears_are_counted_by_kind_and_add_up_to_the_lines() {
    for mode in ["marathon", "sprint", "nes"] {
        let replay = fixture(mode);
        let end = ReplayState::start(&replay).advanced_to(replay.length());
        let clears = end.stats()[0].clears;
        assert_eq!(
            clears.iter().zip(1..).map(|(count, rows)| count * rows).sum::<u32>(),
            replay.outcome().lines,
            "{mode}"
        );
        assert_eq!(
            Timeline::of(&replay).clears(Frames::ZERO, Frames(u32::MAX)).count() as u32,
            clears.iter().sum::<u32>()
        );
    }
}

#[test]
fn a_combo_a_tetris_rate_and_a_drought() {
    let board = ["XXXX..XXX."; 2].into_iter().chain(["XXXXXXXXX."; 4]).collect::<Vec<_>>();
    let mut fingers = Fingers::on(&setup("sprint", "IOTT").with_board(&board).unwrap());
    fingers.type_out(&[Cw, WallRight, Hard, Hard]);
    assert_eq!(
        (fingers.stats.clears, fingers.stats.tetris_rate(), fingers.stats.console.drought),
        ([0, 0, 0, 1], Some(100), 2)
    );

    let mut fingers = Fingers::on(&setup("sprint", "OO").with_board(&["XXXX..XXXX"; 4]).unwrap());
    fingers.type_out(&[Hard, Hard]);
    assert_eq!(
        (fingers.stats.clears, fingers.stats.best_combo, fingers.stats.perfect_clears),
        ([0, 2, 0, 0], 1, 1)
    );
}

#[test]
fn pace_is_the_difference_in_time_at_the_same_number_of_rows() {
    // Five squares clear a double, so a hundred make a sprint.
    let sprint = |wait: u32| {
        let mut recorder = Recorder::new(setup("sprint", &"O".repeat(100)));
        for piece in 0..100 {
            let (button, taps) = [
                (Button::Left, 4),
                (Button::Left, 2),
                (Button::Left, 0),
                (Button::Right, 2),
                (Button::Right, 4),
            ][piece % 5];
            let buttons = std::iter::repeat_n(button, taps).chain([Button::Hard]);
            for _ in 1..wait {
                recorder.step(&[], |_| {});
            }
            recorder.step(
                &buttons
                    .flat_map(|button| [Input::Press(button), Input::Release(button)])
                    .collect::<Vec<_>>(),
                |_| {},
            );
        }
        Pace::of(&recorder.replay())
    };
    let quick = sprint(10);
    let slow = sprint(12);
    assert_eq!(
        (quick.lead(&slow), slow.lead(&quick)),
        (Some(Lead::Frames(200)), Some(Lead::Frames(-200)))
    );
    let unbegun = Pace::new(&wallkick::Game::new(&setup("sprint", "")));
    assert_eq!(unbegun.lead(&slow), Some(Lead::Frames(0)), "the figure is there from the start");
    let splits = quick.splits(Frames(1000), Some(&slow));
    let splits: Vec<_> =
        splits.iter().map(|split| (split.progress, split.time.0, split.lead)).collect();
    assert_eq!(
        splits,
        [1, 2, 3, 4].map(|quarter| (
            10 * quarter as u64,
            250 * quarter,
            Some(Lead::Frames(50 * i64::from(quarter)))
        ))
    );
}

#[test]
fn the_section_table_has_each_sections_figures_and_the_pace_against_the_torikan() {
    let path = format!("{}/tests/fixtures/v2/replays/master3.ron", env!("CARGO_MANIFEST_DIR"));
    let replay: wallkick::Replay = std::fs::read_to_string(path).unwrap().parse().unwrap();
    let mut state = ReplayState::start(&replay);
    let mut times = Vec::new();
    let mut tetrises = 0;
    while times.len() < 2 && state.step() {
        for event in &state.events()[0] {
            match event {
                wallkick::Event::Section(time) => times.push(*time),
                wallkick::Event::Lock(lock) => tetrises += u32::from(lock.clear.lines == 4),
                _ => {}
            }
        }
    }
    let state = state.advanced_to(times[0] + times[1] + Frames(5));
    let table = &state.stats()[0].sections;
    let outcome = state.playback().game().outcome();
    let rows = table.rows(outcome.frames, Some(&Pace::of(&replay)));
    let figures: Vec<_> =
        rows.iter().map(|row| (row.level, row.time, row.is_cool, row.lead)).collect();
    let tie = Some(Lead::Frames(0));
    assert_eq!(
        figures,
        [(0, times[0], true, tie), (100, times[1], true, tie), (200, Frames(5), false, None)]
    );
    assert_eq!(
        (rows[2].running_time, rows[0].tetrises + rows[1].tetrises),
        (outcome.frames, tetrises)
    );

    let allowed = 25_200 * i64::from(outcome.level) / 500;
    let pace = table.torikan_pace(outcome.frames).unwrap();
    assert_eq!((pace.level, pace.lead), (500, Lead::Frames(allowed - i64::from(outcome.frames.0))));
}

#[test]
fn a_practised_section_gets_only_its_share_of_the_torikans_time() {
    let setup = wallkick::Setup::new(wallkick::Mode::built_in("death").unwrap(), 1);
    let mut recorder = wallkick::Recorder::new(setup.with_level(400).unwrap());
    for _ in 0..60 {
        recorder.step(&[], |_| {});
    }
    let state = ReplayState::start(&recorder.replay()).advanced_to(Frames(60));
    let climbed = i64::from(recorder.game().outcome().level - 400);
    let pace = state.stats()[0].sections.torikan_pace(Frames(60)).unwrap();
    assert!(climbed > 0);
    assert_eq!(pace.lead, Lead::Frames(12_300 * climbed / 500 - 60));
}
