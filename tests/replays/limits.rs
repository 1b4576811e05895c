//! What a replay may hold. Each limit is met and then passed.

use wallkick::{Button, Input, Mode, Recorder, Replay, Setup};

use crate::replays::verify::edited;

/// Makes a replay that holds so many of something.
type FileWith<'a> = &'a dyn Fn(usize) -> String;

fn refusal(text: &str) -> Option<String> {
    text.parse::<Replay>().err().map(|error| error.to_string())
}

#[test]
fn a_file_past_a_limit_is_refused_and_told_the_limit() {
    let commands = |count| {
        let text =
            edited("3Hh\"", &format!("3Hh\", commands: [{}]", "Gravity(true),".repeat(count)));
        text.replacen("2Hh", &("!".repeat(count) + "2Hh"), 1)
    };
    let frames = |count| edited("(frames: 105, players", &format!("(frames: {count}, players"));
    let rounds = |count: usize| {
        let round = r#"(frames: 0, players: [(inputs: "")], checkpoints: ""),"#;
        edited("rounds: [", &("rounds: [".to_owned() + &round.repeat(count - 1)))
    };
    let inputs = |count| edited("2Hh", &("l".repeat(count) + "2Hh"));
    let padded = |filler: &str, count: usize| {
        let text = edited("(", "/**/(");
        let held = if filler == "," { text.matches(',').count() } else { text.len() };
        text.replacen("/*", &("/*".to_owned() + &filler.repeat(count - held)), 1)
    };
    let table: [(FileWith, usize, &str); 6] = [
        (&commands, 4000, "from 0 to 4000"),
        (&frames, 24 * 60 * 60 * 60, "24 hours"),
        (&rounds, 1596, "from 1 to 1596"),
        (&inputs, 10_000, "at most 10000 inputs"),
        (&|count| padded(",", count), 300_000, "at most 300000 values"),
        (&|count| padded(" ", count), 16 << 20, "at most 16 MiB"),
    ];
    for (text, limit, message) in table {
        assert_eq!(refusal(&text(limit)), None);
        assert!(
            refusal(&text(limit + 1)).is_some_and(|error| error.contains(message)),
            "{message}"
        );
    }
}

#[test]
fn the_recorder_stops_short_of_what_could_not_be_read() {
    let mut recorder = Recorder::new(Setup::new(Mode::built_in("zen").unwrap(), 1));
    let drops = vec![Input::Press(Button::Hard); 10_001];
    recorder.step(&drops, |_| {});
    assert_eq!(recorder.game().frame().0, 0);
    for _ in 0..101 {
        recorder.step(&drops[1..], |_| {});
    }
    assert_eq!(recorder.game().outcome().pieces, 1_000_000);

    // A file that goes on past the last piece is not played any further.
    let longer =
        recorder.replay().to_string().replace("(frames: 100, players", "(frames: 101, players");
    let mismatch = longer.parse::<Replay>().unwrap().verify().unwrap_err();
    assert_eq!(mismatch.checkpoint(), 101);
    assert!(mismatch.to_string().ends_with("a replay holds at most 1000000 pieces"));
}

#[test]
fn a_long_file_from_a_newer_version_is_known_for_one() {
    let text = edited("version: 2", &format!("version: 99, novelty: \"{}\"", "x".repeat(1 << 20)));
    assert!(text.parse::<Replay>().is_err_and(|error| error.is_from_newer_version()));
}
