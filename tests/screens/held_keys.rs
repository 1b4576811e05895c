//! Keys that are down, or on their way, while the screen changes under them.

use std::time::Duration;

use crossterm::event::KeyEventKind::{self, Press, Release};
use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use wallkick::internal::keys::{ReleaseSource, TerminalEvent};

use crate::screens::player::{Player, seeded};

const SLOW_DAS: &str = "(handling: (das: 30, arr: 0))";
/// The column in which the first piece of seed 1 spawns.
const SPAWN: usize = 3;

fn stall(player: &mut Player) -> &mut Player {
    player.now += Duration::from_secs(5);
    player.app.wake(player.now);
    player
}

/// Holds a key in a terminal that reports no releases.
fn hold(player: &mut Player, key: &str) {
    player.keys_at(500, key).keys_at(33, &format!("{key} ").repeat(10)).wait(300);
}

/// Sends a key as a source does that is sure to report its release.
fn report(player: &mut Player, source: ReleaseSource, code: KeyCode, kind: KeyEventKind) {
    let key = KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind);
    let event = TerminalEvent { release_source: Some(source), ..Event::Key(key).into() };
    player.app.handle_reported(event, player.now);
}

#[test]
fn a_press_across_the_end_of_the_countdown_is_charged_for_the_time_really_held() {
    // Milliseconds held before and after the start, against a DAS of 500.
    for (before, after, column) in
        [(170, 170, SPAWN - 1), (400, 60, SPAWN - 1), (400, 150, 0), (600, 40, 0)]
    {
        let mut player = Player::with_releases(SLOW_DAS, seeded("marathon"));
        player.wait(1500 - before).key("Left", Press).wait(before + after).key("Left", Release);
        assert_eq!(player.wait(100).piece_column(), Some(column), "{before} + {after}");
    }
}

#[test]
fn of_two_directions_held_through_the_countdown_the_newer_wins() {
    for (older, newer) in [("Right", "Left"), ("Left", "Right")] {
        let mut player = Player::with_releases("()", seeded("marathon"));
        player.key(older, Press).wait(500).key(newer, Press).wait(1500);
        assert_eq!(player.piece_column() == Some(0), newer == "Left");
        assert_ne!(player.piece_column(), Some(SPAWN));
    }
}

#[test]
fn a_direction_stays_held_until_its_last_key_comes_up() {
    const TWO_KEYS: &str = r#"(keys: (left: ["Left", "J"]))"#;
    for (released, column) in [(&["Left"][..], 0), (&["j"], 0), (&["Left", "j"], SPAWN - 2)] {
        let mut player = Player::with_releases(TWO_KEYS, seeded("marathon"));
        player.wait(1550).key("Left", Press).wait(20).key("j", Press).wait(20);
        for key in released {
            player.key(key, Release);
        }
        assert_eq!(player.wait(500).piece_column(), Some(column), "{released:?}");
    }
}

#[test]
fn a_direction_held_from_the_pause_menu_or_the_help_moves_the_piece() {
    for opener in ["p", "?"] {
        let mut player = Player::with_releases("()", seeded("marathon"));
        player.wait(1550).keys(opener).key("Left", Press).wait(100).keys("Enter").wait(1700);
        assert_eq!(player.piece_column(), Some(0), "{opener}");
    }
}

#[test]
fn keys_meant_for_the_piece_do_not_steer_a_pause_that_came_by_itself() {
    let interruptions: [fn(&mut Player) -> &mut Player; 2] =
        [stall, |it| it.send(Event::FocusLost)];
    for interrupt in interruptions {
        let mut player = Player::playing("zen");
        interrupt(player.keys("Space")).keys("Up Left Up Up Up Up").sees("▸ Resume");
        player.wait(400).keys("Up").sees("▸ Quit game");
    }
}

#[test]
fn a_key_typed_during_a_stall_does_not_end_the_pause() {
    let mut player = Player::playing("marathon");
    let typed_at = player.now + Duration::from_secs(1);
    stall(&mut player).app.handle(Event::Key(KeyCode::Esc.into()), typed_at);
    player.wait(100).sees("PAUSED").keys("Esc").does_not_see("PAUSED");
}

#[test]
fn a_long_game_is_never_given_up_by_one_press() {
    for keys in ["q", "r", "End Enter", "Down Enter"] {
        let mut player = Player::playing("zen");
        player.keys(&"Space ".repeat(27)).keys("p").keys(keys).sees("Press it again");
        assert!(player.replays().is_empty());
        player.keys(keys.split(' ').next_back().unwrap());
        assert_eq!(player.replays()[0].outcome().pieces, 27, "{keys}");
    }
    let mut player = Player::playing("zen");
    player.keys(&"Space ".repeat(27)).keys("p q Up Down Enter").sees("Press it again");
}

#[test]
fn a_hard_drop_just_after_a_piece_has_locked_by_itself_is_ignored() {
    for (settings, late_by, pieces) in
        [("()", 30, "1"), ("()", 150, "2"), ("(hard_drop_guard: false)", 30, "2")]
    {
        let mut player = Player::with_releases(settings, seeded("dig"));
        player.wait(1550).keys("v");
        while player.wait(5).figure("PIECES") == "0" {}
        assert_eq!(
            player.wait(late_by).keys("Space").figure("PIECES"),
            pieces,
            "{settings} {late_by}"
        );
    }
}

#[test]
fn a_key_is_timed_within_its_frame() {
    // After the countdown of 1500 ms: from frame 2.7 to 8.1, or to 8.3.
    for (held, column) in [(90, SPAWN - 1), (93, 0)] {
        let mut player =
            Player::with_releases("(handling: (das: 5.5, arr: 0))", seeded("marathon"));
        player.wait(1546).key("Left", Press).wait(held).key("Left", Release);
        assert_eq!(player.wait(100).piece_column(), Some(column), "{held}");
    }
}

#[test]
fn where_keys_are_taps_a_held_key_does_not_answer_its_own_question() {
    let mut player = Player::playing("zen");
    player.keys(&", Space . Space Space ".repeat(10));
    let score = player.figure("SCORE");
    hold(&mut player, "r");
    assert_eq!(player.sees("Press r again").figure("SCORE"), score);
    hold(&mut player, "p");
    hold(player.sees("PAUSED"), "q");
    player.sees("PAUSED").keys("q").wait(500).sees("YOUR GAME");

    let mut short = Player::playing("sprint");
    hold(short.keys("Space p"), "q");
    assert!(!short.sees("1 PLAY").app.is_done());
}

#[test]
fn the_desktop_decides_for_each_press_whether_it_is_held() {
    let mut player = Player::playing("zen");
    report(&mut player, ReleaseSource::Desktop, KeyCode::Left, Press);
    assert_eq!(player.wait(500).piece_column(), Some(0));
    report(&mut player, ReleaseSource::Desktop, KeyCode::Left, Release);
    assert_eq!(player.keys("Right").wait(500).piece_column(), Some(1));
}

#[test]
fn with_key_releases_off_every_press_is_a_tap_and_the_desktop_is_not_asked() {
    let mut player = Player::with_releases("(key_releases: Off)", seeded("zen"));
    assert!(!player.wait(1550).app.wants_held_keys());
    report(&mut player, ReleaseSource::KeyRecords, KeyCode::Left, Press);
    assert_eq!(player.wait(500).piece_column(), Some(SPAWN - 1));
}

#[test]
fn the_desktop_is_asked_from_the_countdown_on_and_never_outside_play() {
    assert!(!Player::at_menu().wait(3000).app.wants_held_keys());
    let mut player = Player::at(seeded("marathon"));
    assert!(player.app.wants_held_keys());
    assert!(!player.wait(1550).keys("p").app.wants_held_keys());
    assert!(player.keys("Enter").app.wants_held_keys());
    assert!(!player.wait(1550).keys(&"Space ".repeat(15)).app.wants_held_keys());
}

#[test]
fn the_first_held_key_that_only_taps_is_explained_once() {
    let advice = "Taps only: [,] and [.] go to the wall. For held keys, run wallkick doctor";
    let mut player = Player::playing("zen");
    player.keys("Left Left Right Right").does_not_see(advice);
    hold(&mut player, "Left");
    player.sees(advice).wait(6000).does_not_see(advice);
    hold(&mut player, "Right");
    player.does_not_see(advice);
}

#[test]
fn where_keys_are_taps_a_held_soft_drop_locks_one_piece() {
    let mut player = Player::playing("marathon");
    player.keys_at(500, "Down").keys_at(33, &"Down ".repeat(200));
    assert_eq!(player.restart().replays()[0].outcome().pieces, 1);
}
