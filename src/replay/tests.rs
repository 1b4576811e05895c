//! However a recording is cut, restored, continued or journaled, it is that of straight play.

use super::{FrameInputs, Recorder, Replay};
use crate::engine::{Button, Command, Frames, Input, Mode, Random, Setup};
use crate::text::ron;

const MOST_PLAYERS: usize = 4;

type Script = Vec<[FrameInputs; MOST_PLAYERS]>;

fn games() -> impl Iterator<Item = (Setup, Random)> {
    let solo = ["practice", "master2", "nes"].map(|name| (name, 1));
    let shared = [("versus", 2), ("versus", 2), ("versus", MOST_PLAYERS), ("marathon", 3)];
    let modes = solo.into_iter().chain(shared).cycle();
    let game = |((name, players), seed)| {
        let setup = Setup::new(Mode::built_in(name).unwrap(), seed);
        (setup.with_players(players).unwrap(), Random::new(seed))
    };
    modes.zip(0..40).map(game)
}

fn script(random: &mut Random, frames: usize) -> Script {
    let mut frame = || {
        let mut inputs = FrameInputs::default();
        for _ in 0..random.below(3) {
            let input = match random.below(40) {
                0 => Command::Gravity(random.below(4) > 0).into(),
                1..20 => Input::Press(random.pick(&Button::ALL)),
                _ => Input::Release(random.pick(&Button::ALL)),
            };
            inputs.push_marked(input, random.below(4) == 0);
        }
        inputs
    };
    (0..frames).map(|_| std::array::from_fn(|_| frame())).collect()
}

fn play(recorder: &mut Recorder, script: &[[FrameInputs; MOST_PLAYERS]]) {
    for inputs in script {
        recorder.begin_next_round();
        recorder.step_players(inputs, |_, _| {});
    }
}

fn straight(setup: &Setup, script: &[[FrameInputs; MOST_PLAYERS]]) -> Replay {
    let mut recorder = Recorder::new(setup.clone());
    play(&mut recorder, script);
    recorder.final_replay()
}

#[test]
fn playback_gives_every_players_inputs_and_marks_back() {
    let mut most_rounds = 0;
    for (setup, mut random) in games() {
        let script = script(&mut random, 600);
        let replay: Replay = straight(&setup, &script).to_string().parse().unwrap();
        assert_eq!(replay.verify(), Ok(()));
        let (mut playback, players) = (replay.playback(), setup.players());
        for inputs in &script[..replay.length().0 as usize] {
            assert!(playback.step(|_| {}));
            assert_eq!(playback.inputs()[..players], inputs[..players]);
        }
        assert!(!playback.step(|_| {}));
        most_rounds = most_rounds.max(replay.rounds.len());
    }
    assert!(most_rounds >= 3);
}

#[test]
fn continuing_is_the_old_inputs_and_then_the_new() {
    for (setup, mut random) in games() {
        let (old, new) = (script(&mut random, 500), script(&mut random, 200));
        let replay = straight(&setup, &old);
        for length in [0, random.below(500), 500] {
            let mut recorder = Recorder::continuing(&replay, Frames(length as u32));
            play(&mut recorder, &new);
            assert_eq!(recorder.final_replay(), straight(&setup, &[&old[..length], &new].concat()));
        }
    }
}

#[test]
fn undo_redo_and_the_journal_leave_no_trace() {
    for (setup, mut random) in games() {
        let mut recorder = Recorder::new(setup.clone());
        let (start, mut journal, mut standing) = (recorder.replay(), Vec::new(), Script::new());
        for _ in 0..25 {
            let mut maybe_journal = |recorder: &mut Recorder, random: &mut Random| {
                if random.below(3) == 0 {
                    journal.extend(recorder.take_journal_entries().iter().map(ron::write_line));
                }
            };
            let frames = 1 + random.below(40);
            let stretch = script(&mut random, frames);
            play(&mut recorder, &stretch[..1]);
            let (mark, round) = (recorder.savepoint(), recorder.round().number());
            play(&mut recorder, &stretch[1..]);
            maybe_journal(&mut recorder, &mut random);

            let mut kept = frames;
            if recorder.round().number() == round && random.below(2) == 0 {
                let (tape, end) = (recorder.tape(), recorder.round().frame());
                recorder.rewind(mark);
                maybe_journal(&mut recorder, &mut random);
                if random.below(2) == 0 {
                    let mut inputs = vec![FrameInputs::default(); recorder.setup().players()];
                    while recorder.round().frame() < end {
                        recorder.read_ahead(&tape, &mut inputs);
                        recorder.step_players(&inputs, |_, _| {});
                    }
                } else {
                    kept = 1
                }
            }
            standing.extend_from_slice(&stretch[..kept]);
        }
        let expected = straight(&setup, &standing);
        assert_eq!(recorder.final_replay(), expected);
        journal.extend(recorder.take_journal_entries().iter().map(ron::write_line));
        let entries = journal.iter().map(|line| ron::parse(line).unwrap());
        assert_eq!(start.with_journal(entries), Ok(expected));
    }
}

#[test]
fn a_journal_with_an_entry_missing_is_refused() {
    let (setup, mut random) = games().next().unwrap();
    let mut recorder = Recorder::new(setup);
    let start = recorder.replay();
    let [_lost, second] = [0, 1].map(|_| {
        play(&mut recorder, &script(&mut random, 30));
        recorder.take_journal_entries()
    });
    assert_eq!(start.with_journal(second), Err("its entries do not follow on".into()));
}
