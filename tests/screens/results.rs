//! The result of a game: where it stands, how it is celebrated, and matches of any size.

use crossterm::event::Event;
use wallkick::internal::ui::Destination;

use crate::screens::many_seats::played_by;
use crate::screens::player::{Player, TRUE_COLOUR, home_with, seeded};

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
    if player.text().contains("keep this name") {
        player.wait(500).skip_name();
    }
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

/// Where `text` begins on the screen.
fn place_of(player: &Player, text: &str) -> (usize, usize) {
    let screen = player.text();
    let place = |(row, line): (usize, &str)| Some((line[..line.find(text)?].chars().count(), row));
    screen.lines().enumerate().find_map(place).unwrap_or_else(|| panic!("no {text}:\n{screen}"))
}

#[test]
fn someone_without_a_name_types_one_and_nothing_moves_meanwhile() {
    for size in [(80, 24), (120, 36), (200, 55)] {
        let mut player = Player::playing("marathon");
        player.lose().send(Event::Resize(size.0, size.1));
        let places = |it: &Player| {
            ["Name  ", "Lines", "[ Retry ]", "[ Menu ]"].map(|text| place_of(it, text))
        };
        let before = places(&player);
        // Each of these letters is a shortcut or moves the piece.
        assert_eq!(places(player.types("Rob Zwatq").sees("Name  Rob Zwatq_")), before);
        assert_eq!(places(player.keys("Enter").sees("GAME OVER")), before);
        assert!(player.file("scores.ron").contains("Rob Zwatq"));
        assert!(player.file("settings.ron").contains("Rob Zwatq"));
        player.keys("r").wait(1500).lose().does_not_see("type yours").keys("w").sees("REPLAY");
    }
}

#[test]
fn a_name_is_asked_for_only_where_it_will_be_seen_and_can_be_left_out() {
    Player::playing("sprint").lose().sees("Only a finished run").does_not_see("type yours");
    for key in ["Enter", "Esc"] {
        let mut player = Player::playing("marathon");
        player.lose().keys(key).sees("GAME OVER").sees("Name  Player");
    }
    let mut player = Player::playing("marathon");
    player.lose().types("Ann").click("High scores").sees("HIGH SCORES").sees("Ann");
}

#[test]
fn a_score_of_nothing_is_no_best() {
    let mut player = at_dash("()");
    assert_eq!(dash(&mut player, "Enter", 0), 0);
    player.sees("TIME IS UP").sees("Rank 1 of 1").does_not_see("best");
    assert_eq!(player.wait(1000).app.wake_at(), None);
    dash(&mut player, "r", 1);
    player.sees("New personal best!  Rank 1 of 2");
}

#[test]
fn the_charts_of_a_result_have_scales_from_zero() {
    let mut player = Player::playing("marathon");
    player.top_out().sees("Stack height").sees("20 │").sees(" 0 └").sees("0:00").sees("0:03");
    player.send(Event::Resize(120, 36)).does_not_see("Speed, pieces a second");
    player.keys("r").wait(14_000).top_out().sees("Speed, pieces a second").sees("0.0 └");
}

#[test]
fn a_newcomers_result_has_no_jargon_unless_they_ask_for_it() {
    for (settings, is_expert) in [("()", false), ("(expert_figures: true)", true)] {
        let home = home_with(&[("settings.ron", settings)]);
        let mut player = Player::in_home(home, TRUE_COLOUR, seeded("marathon"));
        let text = player.wait(1550).top_out().sees("Lines").text();
        for word in ["PPS", "KPP", "Faults", "Finesse"] {
            assert_eq!(text.contains(word), is_expert, "{word}:\n{text}");
        }
    }
}
