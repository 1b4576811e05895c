//! Crashes, two windows at once, and writes that fail.

use std::fs;

use rustix::process::Signal;
use serde_json::json;
use wallkick::Status;

use crate::files::home::{BINARY, Home};
use crate::terminal::game::{
    HARD_DROP, MENU, PAUSED, SETTINGS, home, offers_resume, only_replay, replays,
};
use crate::terminal::window::{DOWN, ENTER, RIGHT, Window};

const CTRL_S: &str = "\x13";

fn scores(home: &Home) -> Vec<serde_json::Value> {
    home.json(&["scores", "--json"])
}

fn kill(window: &mut Window) {
    assert_eq!(window.signal(Signal::KILL).exit(), None);
}

fn resume(home: &Home) -> Window {
    let mut window = Window::open(home, &[]);
    window.expect("Resume").send(ENTER).expect(PAUSED);
    window
}

fn play_to_the_end(window: &mut Window) -> &mut Window {
    window.play_until("", |window| window.shows("Rank "))
}

fn journal_lines(home: &Home) -> usize {
    let lines = |name: &String| home.read(&format!("journals/{name}")).matches('\n').count();
    home.names("journals").iter().map(lines).sum()
}

#[test]
fn a_killed_game_is_resumed_and_ends_as_one_replay_that_ranks_with_a_mark() {
    let home = home();
    let mut window = Window::in_mid_game(&home);
    let journal =
        || home.names("journals").pop().map(|name| home.read(&format!("journals/{name}")));
    // `H` is a hard drop, and the entries begin on the second line.
    let has_the_drop = |text: String| {
        text.lines().skip(1).any(|entry| entry.contains('H') && entry.ends_with("])"))
    };
    window.play_until("", |_| journal().is_some_and(has_the_drop));
    kill(&mut window);
    assert_eq!(replays(&home).len(), 0);

    let mut window = resume(&home);
    let pieces = window.wait("the game as it was", |window| window.pieces() > 0).pieces();
    window.drop_a_piece().quit();
    let so_far = only_replay(&home).outcome();
    assert!(so_far.pieces > pieces && scores(&home).is_empty());

    resume(&home).top_out().quit();
    let outcome = only_replay(&home).outcome();
    let scores = scores(&home);
    assert!(outcome.status == Status::Lost && outcome.frames > so_far.frames);
    assert_eq!(
        json!([scores.len(), scores[0]["resumed"], scores[0]["score"]]),
        json!([1, true, outcome.score])
    );
    assert!(!offers_resume(&home));
}

#[test]
fn a_game_that_was_left_on_purpose_or_is_still_being_played_is_not_offered() {
    let home = home();
    let mut window = Window::in_mid_game(&home);
    window.play_until("", |_| journal_lines(&home) >= 2);
    assert!(!offers_resume(&home));
    window.send("\x1b[O").expect(PAUSED).send("q").expect(MENU);
    kill(&mut window);
    assert_eq!(only_replay(&home).outcome().status, Status::Quit);
    assert!(!offers_resume(&home) && scores(&home).is_empty());
}

#[test]
fn a_game_that_is_given_up_keeps_its_replay() {
    let home = home();
    Window::in_mid_game(&home).quit();
    let before = only_replay(&home);
    let mut window = Window::open(&home, &[]);
    window.expect("Resume");
    assert!(!offers_resume(&home), "one window has the offer");
    window.send("d").expect("again to give it up");
    window.send("d").quit();
    assert!(!offers_resume(&home));
    assert_eq!(only_replay(&home), before);
}

#[test]
fn a_kill_at_any_step_of_saving_a_game_loses_nothing() {
    let steps: [fn(&Home) -> bool; 3] = [
        |home| home.path("replays").exists(),
        |home| home.names("replays").iter().any(|name| name.ends_with(".ron")),
        |home| home.path("scores.ron").exists(),
    ];
    for has_reached in steps {
        let home = home();
        let mut window = Window::in_mid_game(&home);
        window.play_until("", |_| journal_lines(&home) >= 2);
        kill(window.play_until(&HARD_DROP.repeat(20), |_| has_reached(&home)));
        if offers_resume(&home) {
            resume(&home).top_out().quit();
        }
        assert_eq!(only_replay(&home).outcome().status, Status::Lost);
        assert_eq!((scores(&home).len(), home.names("journals").len()), (1, 0));
    }
}

#[test]
fn a_kill_while_settings_are_saved_leaves_the_old_file_or_the_new() {
    let home = home();
    for _ in 0..8 {
        home.write("settings.ron", SETTINGS);
        let mut window = Window::open(&home, &[]);
        window.expect(MENU).send("s").send(DOWN).send(&RIGHT.repeat(300));
        kill(window.wait("a save", |_| home.read("settings.ron") != SETTINGS));
        let text = home.read("settings.ron");
        let rest = text.replace(", ghost: true", "").replace(", ghost: false", "");
        assert_eq!(rest, SETTINGS, "{text}");
    }
}

#[test]
fn two_windows_both_keep_their_scores_replays_and_settings() {
    let home = home();
    let mut windows = [0, 1].map(|_| Window::open(&home, &["play", "brief"]));
    for window in &mut windows {
        play_to_the_end(window);
    }
    for (window, keys) in windows.iter_mut().zip([RIGHT.to_owned(), [DOWN, RIGHT].concat()]) {
        window.begin_name_entry().send(ENTER).send("q").expect("Marathon").send("s").send(&keys);
    }
    for window in &mut windows {
        window.quit();
    }
    assert_eq!((replays(&home).len(), scores(&home).len()), (2, 2));
    let settings = home.store().settings(&mut Vec::new());
    assert_eq!((&*settings.rotation.to_string(), settings.ghost), ("srs", false));
}

#[test]
fn a_save_that_failed_is_reported_and_ctrl_s_tries_again() {
    let home = home();
    home.write("replays", "a file in the way");
    let mut window = Window::open(&home, &["play", "brief"]);
    play_to_the_end(&mut window).expect("Ctrl+S");
    assert_eq!(home.read("replays"), "a file in the way");
    fs::remove_file(home.path("replays")).unwrap();
    window.send(CTRL_S).wait("the notice to go", |window| !window.shows("Ctrl+S"));
    kill(&mut window);
    assert_eq!(
        (replays(&home).len(), scores(&home).len(), home.names("journals").len()),
        (1, 1, 0)
    );
}

#[test]
fn progress_that_could_not_be_saved_is_tried_again_too() {
    let home = home();
    let mut window = Window::open(&home, &[]);
    window.expect(MENU).send("f").wait("the drill", |window| !window.shows(MENU));
    fs::create_dir(home.path("progress.ron")).unwrap();
    window.play_until(HARD_DROP, |window| window.shows("Ctrl+S"));
    fs::remove_dir(home.path("progress.ron")).unwrap();
    window.send(CTRL_S).wait("the save", |_| home.path("progress.ron").exists());
    assert_ne!(home.store().progress().unwrap().drill, Default::default());
}

#[test]
fn a_game_that_could_not_be_saved_is_saved_from_its_journal_on_the_next_start() {
    let home = home();
    home.write("replays", "a file in the way");
    let mut window = Window::open(&home, &["play", "brief"]);
    play_to_the_end(&mut window).quit();
    assert!(window.shows("cannot save"), "{}", window.text());
    fs::remove_file(home.path("replays")).unwrap();
    assert!(!offers_resume(&home));
    assert_eq!((only_replay(&home).outcome().status, scores(&home).len()), (Status::Won, 1));
}

#[test]
fn a_full_disk_destroys_nothing() {
    let home = home();
    play_to_the_end(&mut Window::open(&home, &["play", "brief"])).quit();
    let files = || (home.read("scores.ron"), home.read("settings.ron"), home.names("replays"));
    let before = files();

    let script = "ulimit -f 0; exec \"$GAME\" play brief";
    let mut window = Window::running(&home, &["/bin/sh", "-c", script], &[]);
    play_to_the_end(&mut window).expect("cannot save");
    window.begin_name_entry().send("Ada").send(ENTER).quit();
    assert!(window.output().contains("settings.ron"), "{}", window.text());
    assert_eq!(files(), before);
    assert!(!offers_resume(&home));
}

#[test]
fn the_game_plays_where_nothing_can_be_saved_and_says_so() {
    let home = Home::new();
    home.write("file", "");
    let variables = [("WALLKICK_HOME", "file/wallkick")];
    let mut window = Window::running(&home, &[BINARY], &variables);
    window.expect("cannot save").send(ENTER).top_out().quit();
}
