//! `wallkick verify`: what it accepts, and what it says of the rest.

use wallkick::{Button, Input, Mode, Recorder, Replay, Setup};

use crate::replays::command::{Folder, Run};

/// Zen, with a hard drop every third frame: checkpoints at pieces 10, 20 and 30, and at the end.
pub fn replay() -> String {
    let mut recorder = Recorder::new(Setup::new(Mode::built_in("zen").unwrap(), 77));
    let tap = [Input::Press(Button::Hard), Input::Release(Button::Hard)];
    for frame in 1..=105 {
        recorder.step(if frame % 3 == 0 { &tap } else { &[] }, |_| {});
    }
    recorder.replay().to_string()
}

pub fn edited(old: &str, new: &str) -> String {
    let replay = replay();
    assert!(replay.contains(old), "{old} is not in {replay}");
    replay.replacen(old, new, 1)
}

fn verify(bytes: impl AsRef<[u8]>) -> Run {
    Folder::new().write("game.ron", bytes).run(&["verify", "game.ron"], "")
}

fn assert_fails(bytes: impl AsRef<[u8]>, message: &str) {
    let run = verify(bytes);
    assert_eq!((run.code, run.out.as_str()), (1, ""), "{message}");
    assert!(run.errors.contains("game.ron") && run.errors.contains(message), "{}", run.errors);
    assert!(run.errors.lines().count() == 1 && run.errors.len() < 1000, "{}", run.errors);
}

#[test]
fn a_replay_verifies_however_an_editor_saved_it() {
    let plain = replay();
    let with_bom = format!("\u{feff}{}", plain.replace('\n', "\r\n"));
    let wrapped = edited("3Hh3Hh", "3Hh\r\n    3Hh");
    let renamed = edited("name: \"\"", "name: \"Zoë\"");
    for text in [format!("// A comment.\n{}", plain.trim_end()), plain, with_bom, wrapped, renamed]
    {
        let run = verify(text);
        assert_eq!((run.code, run.errors.as_str()), (0, ""));
        assert!(run.out.starts_with("game.ron: ok: zen (srs, seed 77) playing at 0:01.75"));
    }
}

#[test]
fn a_change_names_the_first_checkpoint_that_disagrees() {
    // The input before the drop that follows `pieces` pieces.
    let insert = |pieces: usize, input: &str| {
        let before = "2Hh".to_owned() + &"3Hh".repeat(pieces - 1);
        edited(&before, &(before.clone() + input))
    };
    let table = [
        (edited("seed: 77", "seed: 78"), 1),
        (edited("hard_drop: 2", "hard_drop: 3"), 1),
        (insert(5, "L"), 1),
        (insert(15, "L"), 2),
        // Letting go of a key that is up changes no play, and still shows.
        (insert(25, "l"), 3),
        (insert(33, "*l"), 4),
        (edited("3Hh\"", "\""), 4),
        (edited("(frames: 105, players", "(frames: 106, players"), 4),
        (edited("status: playing", "status: won"), 4),
        (edited("status: playing", "status: quit"), 4),
        (edited("frames: 105, score: ", "frames: 105, score: 1"), 4),
        (edited("frames: 105, score", "frames: 104, score"), 4),
        (edited("lines: 0", "lines: 1"), 4),
        (edited("level: 1, pieces", "level: 2, pieces"), 4),
        (edited("pieces: 35", "pieces: 36"), 4),
        (edited("grade: None", "grade: \"GM\""), 4),
    ];
    for (text, checkpoint) in table {
        assert_eq!(text.parse::<Replay>().unwrap().verify().unwrap_err().checkpoint(), checkpoint);
        assert_fails(text, &format!("checkpoint {checkpoint} disagrees"));
    }
}

#[test]
fn a_file_that_is_no_replay_gets_its_line_and_cause() {
    let table = [
        (String::new(), "line 1: the file is empty"),
        (r#"{"mode": "sprint"}"#.into(), "line 1"),
        (include_str!("../../config/modes/zen.ron").into(), "`based_on`"),
        (edited("version: 2", "version: 99, novelty: [(1, 2)]"), "line 2: a newer Wallkick"),
        (edited("version: 2", "version: 0"), "line 2: there is no such format version"),
        (edited("seed: 77", "seed: -1"), "line 4"),
        (edited("level: 1", "level: 2"), "line 5: `level`"),
        (edited("das: 10", "das: 0"), "`das` must be from 1 to 30"),
        (edited("rules: (", "rules: (width: 99, "), "`width` must be from 4 to 16"),
        (edited("name: \"\"", "name: \"\\u{1b}[2J\""), "control character"),
        (edited("2Hh", "2Hq"), "no input begins at character 3"),
        (edited("2Hh", "02Hh"), "no input begins at character 1"),
        (edited("2Hh", "2Hé"), "no input begins at character 3"),
        (edited("3Hh\"", "3Hh4\""), "end in the middle"),
        (edited("3Hh\"", "3Hh1H\""), "after the round's 105 frames"),
        (edited("2Hh", "2Hh!"), "call for 1 commands, but there are 0"),
        (
            edited("players: [", &("players: [".to_owned() + &"(inputs: \"\"), ".repeat(16))),
            "`players`",
        ),
        (edited("checkpoints: \"", "checkpoints: \"xyz "), "eight hexadecimal digits"),
        (format!("(version: 1, mode: {})", "[".repeat(100_000)), "line 1"),
        (" ".repeat((16 << 20) + 1), "larger than the limit"),
    ];
    for (text, message) in table {
        assert_fails(text, message);
    }
    assert_fails(b"(\n\x89PNG\xff", "line 2: this is not UTF-8 text");
}

#[test]
fn a_replay_cut_short_anywhere_is_refused() {
    let text = replay();
    let cuts = (0..text.trim_end().len()).map(|length| text[..length].parse::<Replay>());
    assert!(cuts.into_iter().all(|cut| cut.is_err_and(|error| !error.is_from_newer_version())));
    assert_fails(&text[..text.len() / 2], "line ");
}

#[test]
fn every_file_is_checked_even_after_one_fails() {
    let folder = Folder::new();
    folder.write("good.ron", replay()).write("bad.ron", edited("seed: 77", "seed: 7"));
    let run = folder
        .run(&["verify", "--json", "bad.ron", "good.ron", "missing.ron", ".", "good.ron"], "");
    let pieces: Vec<_> = run.json_lines().iter().map(|summary| summary["pieces"].clone()).collect();
    assert_eq!((run.code, pieces), (1, vec![35.into(); 2]));
    for message in ["bad.ron: checkpoint 1", "cannot read missing.ron", "cannot read .", "3 of 5"] {
        assert!(run.errors.contains(message), "{}", run.errors);
    }
    assert_eq!(folder.run(&["verify"], "").code, 2);
}
