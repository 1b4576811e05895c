//! The result of a game: where it stands, how it is celebrated, and matches of any size.

use wallkick::internal::ui::Destination;

use crate::screens::many_seats::played_by;
use crate::screens::player::{Player, TRUE_COLOUR, home_with};

/// It lasts a second, and each hard drop scores.
const DASH: &str = r#"(based_on: "ultra", title: "Dash", rules: (goal: Time(60)))"#;

fn at_dash(settings: &str) -> Player {
    let home = home_with(&[("modes/dash.ron", DASH), ("settings.ron", settings)]);
    let mut player = Player::in_home(home, TRUE_COLOUR, Destination::Menu);
    player.choose_mode("Dash");
    player
}

/// Starts with `key`, drops so many pieces, and returns the score.
fn dash(player: &mut Player, key: &str, pieces: usize) -> u32 {
    player.wait(500).keys(key).wait(1500).keys(&"Space ".repeat(pieces)).wait_for("Retry");
    player.figure("Score").parse().unwrap()
}

#[test]
fn a_result_gives_its_rank_and_its_distance_from_the_best() {
    let mut player = at_dash("()");
    let first = dash(&mut player, "Enter", 2);
    player.sees("NEW BEST!").sees("New personal best!  Rank 1 of 1");
    let worse = dash(&mut player, "r", 1);
    player.sees("TIME IS UP");
    player.sees(&format!("Rank 2 of 2 · {} points behind your best, {first}", first - worse));
    let better = dash(&mut player, "r", 4);
    player.sees(&format!("best!  {} points better than {first} · Rank 1 of 3", better - first));
    player.sees("pieces a second").sees("keys a piece").sees("pieces that wasted keys");
}

#[test]
fn only_a_best_is_celebrated_and_then_the_screen_rests() {
    let mut player = at_dash("()");
    dash(&mut player, "Enter", 2);
    let shower = player.wait(1000).text();
    assert_ne!(player.wait(200).text(), shower);
    assert_eq!(player.wait(3000).app.wake_at(), None);
    dash(&mut player, "r", 1);
    assert_eq!(player.wait(1000).app.wake_at(), None);

    let mut calm = at_dash("(effects: Calm)");
    dash(&mut calm, "Enter", 2);
    assert_eq!(calm.sees("New personal best").app.wake_at(), None);
}

#[test]
fn every_seat_of_a_match_has_its_row() {
    let replay = played_by(3, "sprint-20", 10_000);
    let end = replay.length();
    // In a take-over the strongest bot has every other seat.
    let mut player = Player::at(Destination::TakeOver(replay, end));
    let text = player.wait(6000).sees("Retry").sees("APM").text();
    assert_eq!(text.matches("  Champion ").count(), 2, "{text}");
}
