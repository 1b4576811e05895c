//! Saving beside the event loop, and games that are cut short.

use std::fs::{self, File};

use crossterm::event::KeyEventKind::Press;
use wallkick::internal::ui::Destination;

use crate::screens::player::{Player, TRUE_COLOUR, home_with, seeded};

/// Stands for another window that is in the middle of a save.
fn hold_the_lock(player: &mut Player) -> File {
    player.waits_for_files = false;
    let lock = File::create(player.home().join(".lock")).unwrap();
    lock.lock().unwrap();
    lock
}

/// A second window on a copy of the journals, which is what `kill -9` would leave now.
fn after_a_crash(player: &Player) -> Player {
    let journals = fs::read_dir(player.home().join("journals")).into_iter().flatten().flatten();
    let files: Vec<_> = journals
        .map(|file| {
            (
                format!("journals/{}", file.file_name().display()),
                fs::read_to_string(file.path()).unwrap(),
            )
        })
        .collect();
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    Player::in_home(home_with(&files), TRUE_COLOUR, Destination::Menu)
}

#[test]
fn the_screen_answers_while_a_save_waits_for_the_lock() {
    let mut player = Player::at_menu();
    let lock = hold_the_lock(&mut player);
    player.keys("s Right").sees("◂ SRS ▸").keys("Right").sees("◂ TGM ▸");
    assert!(!player.home().join("settings.ron").exists());
    drop(lock);
    player.app.finish_file_work();
    assert!(player.file("settings.ron").contains("rotation: \"tgm\""));
}

#[test]
fn the_result_is_on_disk_before_the_player_is_asked_anything() {
    let mut player = Player::at_menu();
    player.keys("Enter").wait(1500);
    let lock = hold_the_lock(&mut player);
    player.keys(&"Space ".repeat(20)).wait(1000).sees("Saving…").does_not_see("GAME OVER");
    drop(lock);
    player.wait_for("GAME OVER");
    assert!(player.file("scores.ron").contains("marathon"));
}

#[test]
fn a_long_wait_is_shown_and_can_be_left_and_a_short_one_keeps_the_keys_typed_ahead() {
    let mut player = Player::at_menu();
    let lock = hold_the_lock(&mut player);
    player.keys("s Right Esc r").wait(100).sees("Listing the replays…").keys("Esc");
    player.does_not_see("Listing").key("t", Press).key("Esc", Press).key("s", Press);
    drop(lock);
    player.app.finish_file_work();
    player.sees("SETTINGS").keys("Esc").sees("1 PLAY");
}

#[test]
fn a_painted_board_survives_a_crash_in_the_editor() {
    let mut player = Player::at_menu();
    player.choose_mode("Practice").keys("Enter").keys("e r Up r").sees("BRUSH");
    let rows =
        |player: &Player| player.text().lines().filter(|line| line.contains("▂▟▂▟▂▟▂▟")).count();
    let painted = player.keys("Up").text();
    // The journal is written on a thread of its own.
    let survived = (0..10_000).any(|_| {
        let mut next = after_a_crash(&player);
        next.text().contains("Resume") && rows(next.keys("Enter Enter")) == rows(&player)
    });
    assert!(survived && rows(&player) == 2, "{painted}");
}

#[test]
fn pruning_spares_the_game_that_waits_to_be_resumed() {
    let mut player = Player::at_menu();
    player
        .keys("Enter")
        .wait(1600)
        .keys("p q")
        .choose_mode("Practice")
        .keys("Enter")
        .keys("e r Enter");
    let mut player = player.restart();
    player.keys("r p").sees("Delete 1 short game").keys("y Esc").sees("Resume");
    assert_eq!(player.replays().len(), 1);
    player.keys("Enter Enter").sees("▂▟▂▟▂▟▂▟");
}

#[test]
fn an_edit_keeps_the_order_of_the_pieces() {
    let dealt = |edits: &str| {
        let mut player = Player::at(seeded("practice"));
        player.wait(100).keys(edits).keys(&"Space ".repeat(9)).keys("p q");
        let mut playback = player.replays()[0].playback();
        let mut kinds = Vec::new();
        let mut note = |event| {
            if let wallkick::Event::Lock(lock) = event {
                kinds.push(lock.piece.kind());
            }
        };
        while playback.step(&mut note) {}
        kinds
    };
    assert_eq!(dealt("").len(), 9);
    assert_eq!(dealt("e Space Right Space Enter e Up Space Enter"), dealt(""));
}

#[test]
fn only_the_latest_game_is_offered_and_the_others_resume_from_the_list() {
    let mut player = Player::playing("marathon");
    player.keys("Space Space Space Space Space");
    let mut player = player.restart();
    player.choose_mode("Sprint").keys("Enter").wait(1600).keys("Space Space Space Space Space");
    let mut player = player.restart();
    player.sees("Sprint").keys("d d").does_not_see("Resume");
    let mut player = player.restart();
    player
        .does_not_see("Resume")
        .keys("r Down")
        .sees("r resume")
        .keys("r")
        .sees("MARATHON")
        .sees("PAUSED");
    player.keys("Enter").wait(1600).keys("Space p q");
    let pieces: Vec<_> = player.replays().iter().map(|replay| replay.outcome().pieces).collect();
    assert_eq!(pieces, [6, 5]);
}

#[test]
fn a_false_start_is_offered_only_until_another_game_begins_and_never_over_a_longer_one() {
    let mut player = Player::playing("marathon");
    player.keys("Space Space");
    let mut player = player.restart();
    assert_eq!(player.figure("Pieces"), "2");
    player.choose_mode("Sprint").keys("Enter").wait(1600).keys("p q").does_not_see("Resume");
    player.keys("Enter").wait(1600).keys("Space Space Space Space Space");
    let mut player = player.restart();
    player.keys("Down Enter").wait(1600).keys("Space Space");
    assert_eq!(player.app.shut_down(), [""; 0]);
    let mut player = player.restart();
    assert_eq!(player.figure("Pieces"), "5");
    player.keys("d d").does_not_see("Resume");
    assert_eq!(player.restart().does_not_see("Resume").replays().len(), 4);
}

#[test]
fn a_deleted_game_does_not_come_back() {
    let mut player = Player::playing("marathon");
    player.keys("Space Space Space Space Space");
    let mut player = player.restart();
    player.choose_mode("Sprint").keys("Enter").wait(1600).keys("Space Space Space Space Space");
    let mut player = player.restart();
    player.keys("r d y d y").sees("No replays yet");
    assert!(player.restart().does_not_see("Resume").replays().is_empty());
}

#[test]
fn a_game_can_be_resumed_though_its_home_was_deleted_in_play() {
    let mut player = Player::playing("marathon");
    player.keys("Space Space Space Space").wait(1000);
    while fs::remove_dir_all(player.home().join("journals")).is_err() {
        std::thread::yield_now();
    }
    player.keys("Space");
    assert_eq!(player.restart().sees("Resume").figure("Pieces"), "5");
}
