//! Every recording replays to the same state, also after writing and reading it.

use wallkick::internal::Random;
use wallkick::{Recorder, Replay, Setup};

use crate::rules::generate;

#[test]
fn every_recording_replays_to_the_same_state() {
    for ((mode, text), seed) in generate::modes(300).into_iter().zip(0..) {
        let mut random = Random::new(seed);
        let mut recorder = Recorder::new(Setup::new(mode, random.next_u64()));
        let mut recorded = Vec::new();
        for _ in 0..random.below(1000) {
            let inputs = generate::frame(&mut random, recorder.game().board());
            recorder.step(&inputs, |event| recorded.push(event));
        }

        let file = recorder.replay().to_string();
        let replay: Replay = file.parse().unwrap_or_else(|error| panic!("{error} in {text}"));
        assert!(replay == recorder.replay() && replay.to_string() == file, "{text}");
        assert_eq!(replay.verify(), Ok(()), "{text}");

        let mut playback = replay.playback();
        let mut replayed = Vec::new();
        while playback.step(|event| replayed.push(event)) {}
        assert!(playback.game() == recorder.game() && replayed == recorded, "{text}");
    }
}

#[test]
fn a_damaged_replay_never_panics() {
    let mut random = Random::new(1);
    let mut refused = 0;
    let mut mismatched = 0;
    for text in crate::replays::fixtures::texts() {
        for _ in 0..150 {
            let mut bytes = text.clone().into_bytes();
            let at = random.below(bytes.len());
            bytes[at] = random.pick(b"0123456789-,()[]\"!*HXs ");
            match String::from_utf8(bytes).unwrap().parse::<Replay>() {
                Ok(replay) => mismatched += u32::from(replay.verify().is_err()),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 500 && mismatched > 50, "{refused} refused, {mismatched} mismatched");
}

#[test]
fn a_match_to_other_wins_keeps_them_in_its_replay() {
    let folder = crate::replays::command::Folder::new();
    let play = |more: &str| {
        let line = format!("bot play {more} --seed 1 --pieces 1 --strength 1 --record match.ron");
        folder.run(&line.split(' ').collect::<Vec<_>>(), "")
    };
    assert!(play("versus --wins 100").errors.contains("--wins must be from 1 to 99"));
    assert!(play("sprint --wins 2").errors.contains("sprint is played alone"));
    assert_eq!(play("versus --wins 99 --opponent 1").code, 0);
    assert_eq!(folder.run(&["verify", "match.ron"], "").code, 0);
}
