//! However a recording is cut, restored, continued or journaled, it is that of straight play.

use wallkick::internal::bot::FrameInputs;
use wallkick::internal::recording::{self, final_replay, journal_lines, with_journal};
use wallkick::internal::{Command, Random, with_players};
use wallkick::{Button, Frames, Input, Mode, Recorder, Replay, Setup};

const MAX_PLAYERS: usize = 4;
const BUTTONS: [Button; 8] = {
    use Button::*;
    [Left, Right, Soft, Hard, Cw, Ccw, Half, Hold]
};

type Script = Vec<[FrameInputs; MAX_PLAYERS]>;

fn games() -> impl Iterator<Item = (Setup, Random)> {
    let solo = ["practice", "master2", "nes"].map(|name| (name, 1));
    let shared = [("versus", 2), ("versus", 2), ("versus", MAX_PLAYERS), ("marathon", 3)];
    let modes = solo.into_iter().chain(shared).cycle();
    let game = |((name, players), seed)| {
        let setup = Setup::new(Mode::built_in(name).unwrap(), seed);
        (with_players(setup, players).unwrap(), Random::new(seed))
    };
    modes.zip(0..40).map(game)
}

fn script(random: &mut Random, frames: usize) -> Script {
    let mut frame = || {
        let mut inputs = FrameInputs::default();
        for _ in 0..random.below(3) {
            let input = match random.below(40) {
                0 => Command::Gravity(random.below(4) > 0).into(),
                1..20 => Input::Press(random.pick(&BUTTONS)),
                _ => Input::Release(random.pick(&BUTTONS)),
            };
            inputs.push_marked(input, random.below(4) == 0);
        }
        inputs
    };
    (0..frames).map(|_| std::array::from_fn(|_| frame())).collect()
}

fn play(recorder: &mut Recorder, script: &[[FrameInputs; MAX_PLAYERS]]) {
    for inputs in script {
        recording::step(recorder, inputs);
    }
}

fn straight(setup: &Setup, script: &[[FrameInputs; MAX_PLAYERS]]) -> Replay {
    let mut recorder = Recorder::new(setup.clone());
    play(&mut recorder, script);
    final_replay(&recorder)
}

#[test]
fn playback_gives_every_players_inputs_and_marks_back() {
    let mut max_rounds = 0;
    for (setup, mut random) in games() {
        let script = script(&mut random, 600);
        let replay: Replay = straight(&setup, &script).to_string().parse().unwrap();
        assert_eq!(replay.verify(), Ok(()));
        let mut playback = replay.playback();
        let players = recording::round(&Recorder::new(setup)).games().len();
        for inputs in &script[..replay.length().0 as usize] {
            assert!(playback.step(|_| {}));
            assert_eq!(recording::latest_inputs(&playback)[..players], inputs[..players]);
        }
        assert!(!playback.step(|_| {}));
        let whole = recording::continuing(&replay, replay.length());
        max_rounds = max_rounds.max(recording::round(&whole).number() + 1);
    }
    assert!(max_rounds >= 3);
}

#[test]
fn continuing_is_the_old_inputs_and_then_the_new() {
    for (setup, mut random) in games() {
        let old = script(&mut random, 500);
        let new = script(&mut random, 200);
        let replay = straight(&setup, &old);
        for length in [0, random.below(500), 500] {
            let mut recorder = recording::continuing(&replay, Frames(length as u32));
            play(&mut recorder, &new);
            assert_eq!(final_replay(&recorder), straight(&setup, &[&old[..length], &new].concat()));
        }
    }
}

#[test]
fn undo_redo_and_the_journal_leave_no_trace() {
    for (setup, mut random) in games() {
        let mut recorder = Recorder::new(setup.clone());
        let start = recorder.replay();
        let mut journal = Vec::new();
        let mut standing = Script::new();
        for _ in 0..25 {
            let mut maybe_journal = |recorder: &mut Recorder, random: &mut Random| {
                if random.below(3) == 0 {
                    journal.extend(journal_lines(recorder));
                }
            };
            let frames = 1 + random.below(40);
            let stretch = script(&mut random, frames);
            play(&mut recorder, &stretch[..1]);
            let savepoint = recording::savepoint(&recorder);
            let round = recording::round(&recorder).number();
            play(&mut recorder, &stretch[1..]);
            maybe_journal(&mut recorder, &mut random);

            let mut kept = frames;
            if recording::round(&recorder).number() == round && random.below(2) == 0 {
                let end = recording::round(&recorder).frame();
                let tape = recording::undo(&mut recorder, savepoint);
                maybe_journal(&mut recorder, &mut random);
                if random.below(2) == 0 {
                    recording::redo(&mut recorder, &tape, end);
                } else {
                    kept = 1;
                }
            }
            standing.extend_from_slice(&stretch[..kept]);
        }
        let expected = straight(&setup, &standing);
        assert_eq!(final_replay(&recorder), expected);
        journal.extend(journal_lines(&mut recorder));
        assert_eq!(with_journal(&start, &journal), Ok(expected));
    }
}

#[test]
fn a_journal_with_an_entry_missing_is_refused() {
    let (setup, mut random) = games().next().unwrap();
    let mut recorder = Recorder::new(setup);
    let start = recorder.replay();
    let [_lost, second] = [0, 1].map(|_| {
        play(&mut recorder, &script(&mut random, 30));
        journal_lines(&mut recorder)
    });
    assert_eq!(with_journal(&start, &second), Err("its entries do not follow on".into()));
}
