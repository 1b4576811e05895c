//! `wallkick bot play` and `wallkick bot perft`.

use std::fs;

use crate::replays::command::Folder;

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn play_records_a_replay_that_verifies_and_touches_no_scores() {
    let folder = Folder::new();
    folder.write("game.ron", "an older file");
    let run = folder.run(
        &words("bot play dig --rotation tgm --seed 3 --strength 4 --record game.ron --json"),
        "",
    );
    let summary = &run.json_lines()[0];
    assert_eq!((run.code, run.errors.as_str()), (0, ""));
    assert_eq!([&summary["mode"], &summary["rotation"], &summary["status"]], ["dig", "tgm", "won"]);
    assert_eq!(folder.run(&words("verify game.ron --json"), "").out, run.out);
    assert!(fs::read_to_string(folder.path("game.ron")).unwrap().contains("origin: Bot"));
    assert!(!folder.path("home/scores.ron").exists() && !folder.path("home/replays").exists());
}

#[test]
fn play_stops_at_the_given_piece() {
    let folder = Folder::new();
    for (mode, pieces) in [("zen", 3), ("versus", 2), ("wide", 0)] {
        let run = folder.run(
            &words(&format!("bot play {mode} --pieces {pieces} --record game.ron --json")),
            "",
        );
        let summary = &run.json_lines()[0];
        assert_eq!((&summary["pieces"], &summary["status"]), (&pieces.into(), &"quit".into()));
        assert_eq!(folder.run(&words("verify game.ron"), "").code, 0, "{mode}");
    }
}

#[test]
fn a_match_between_equals_is_no_mirror_game() {
    let line = "bot play versus --strength 4 --opponent 4 --seed 1 --pieces 60 --record game.ron";
    let folder = Folder::new();
    assert_eq!(folder.run(&words(line), "").code, 0);
    let replay = fs::read_to_string(folder.path("game.ron")).unwrap();
    let tracks: Vec<_> = replay.split('"').filter(|text| text.matches('H').count() > 20).collect();
    assert_ne!(tracks[0], tracks[1]);
}

#[test]
fn perft_prints_the_count_alone() {
    let folder = Folder::new();
    assert_eq!(folder.run(&words("bot perft iol"), "").out, "5266\n");
    assert_eq!(
        folder.run(&words("bot perft TS --board XX________/X___XXXXXX/XX_XXXXXXX"), "").out,
        "672\n"
    );
}

#[test]
fn a_mistake_is_named() {
    let folder = Folder::new();
    for (line, code, cause) in [
        ("bot play chess", 1, "chess"),
        ("bot play nes --rotation srs", 1, "always uses nes"),
        ("bot play zen --opponent 2", 1, "no end to race for"),
        ("bot play versus --opponent 0", 2, "from 1 to"),
        ("bot play marathon --level 99", 1, "level"),
        ("bot play zen --pieces 1 --record nowhere/game.ron", 1, "game.ron"),
        ("bot perft IQ", 2, "'Q' is not a piece"),
        ("bot perft IIIIIIIIIIIII", 2, "at most 12"),
        ("bot perft I --board XX_", 1, "3 cells"),
        ("bot perft I --board XX?XXXXXXX", 2, "'?' is not a cell"),
    ] {
        let run = folder.run(&words(line), "");
        assert!(
            run.code == code && run.errors.contains(cause),
            "{line}: {} {}",
            run.code,
            run.errors
        );
    }
}
