//! The pages of scores, replays and statistics: their tables, boards and charts, and importing.

use crossterm::event::Event;
use tempfile::TempDir;
use wallkick::Mode;
use wallkick::internal::store::Store;
use wallkick::internal::ui::{App, Destination, Host, NewGame};

use crate::screens::player::{Player, TRUE_COLOUR, fixture, home_with};

const SIZES: [(u16, u16); 3] = [(80, 24), (120, 36), (200, 55)];

/// With a replay of every mode, and no game of their own.
fn collector() -> Player {
    let home = home_with(&[]);
    let replays = home.path().join("replays");
    std::fs::create_dir(&replays).unwrap();
    for folder in ["v2/replays", "v2/opponents/replays"] {
        let folder = format!("{}/tests/fixtures/{folder}", env!("CARGO_MANIFEST_DIR"));
        for file in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
            std::fs::copy(file.path(), replays.join(file.file_name())).unwrap();
        }
    }
    Player::in_home(home, TRUE_COLOUR, Destination::Menu)
}

/// The words of the first line that has `word`, from there to the edge of its pane.
fn words_from(player: &Player, word: &str) -> Vec<String> {
    let text = player.text();
    let line = text.lines().find_map(|line| Some(&line[line.find(word)?..]));
    let line = line.unwrap_or_else(|| panic!("no {word}:\n{text}"));
    line.split('│').next().unwrap().split_whitespace().map(String::from).collect()
}

fn locked_cells(player: &Player) -> usize {
    player.text().matches("▂▟").count()
}

#[test]
fn the_scores_have_headers_the_start_level_and_the_chosen_games_final_board() {
    let game = NewGame { level: Some(7), ..NewGame::of(Mode::built_in("marathon").unwrap()) };
    let mut player = Player::at(Destination::Play(game));
    player.wait(1550).top_out().keys("t").sees("Final board");
    let header = words_from(&player, "NAME");
    let start = header.iter().position(|word| word == "START").unwrap();
    assert_eq!(header[..2], ["NAME", "SCORE"]);
    assert_eq!(words_from(&player, "Player")[start], "7");
    assert!(locked_cells(&player) >= 25, "{}", player.text());
}

#[test]
fn the_board_follows_the_cursor_and_a_lost_replay_says_so() {
    let mut player = Player::playing("marathon");
    player.top_out().keys("r").wait(1550).keys(", Space . Space Space Space Space Space");
    let mut player = player.restart();
    assert_eq!(locked_cells(player.keys("r").sees("▸ Marathon")), 24);
    assert!(locked_cells(player.keys("Down")) > 30);
    player.keys("Up Esc");
    std::fs::remove_dir_all(player.home().join("replays")).unwrap();
    assert_eq!(locked_cells(player.keys("t").sees("cannot be")), 0);
}

#[test]
fn nothing_in_the_lists_is_cut_and_no_bar_passes_for_data() {
    let mut player = collector();
    for key in ["r", "t", "g"] {
        player.keys(key);
        for (width, height) in SIZES {
            player.send(Event::Resize(width, height));
            for _ in 0..3 {
                let text = player.keys("Right").text();
                let bars = text.lines().filter(|line| line.contains('━') && !line.contains('┗'));
                assert!(!text.contains('…') && bars.count() == 0, "{text}");
            }
        }
        player.keys("Esc");
    }
    player.keys("r").sees("S13, level 1300");
    assert_eq!(words_from(&player, "MODE")[..3], ["MODE", "SYSTEM", "RESULT"]);
}

#[test]
fn the_cursor_stays_on_its_game_when_short_ones_are_shown() {
    let mut player = Player::playing("marathon");
    player.top_out().keys("q").choose_mode("Sprint").keys("Enter").wait(1600).keys("p q r");
    player.sees("▸ Marathon").keys("a").sees("Sprint").sees("▸ Marathon");
}

#[test]
fn bars_start_at_zero_and_zero_has_none() {
    const DASH: &str = r#"(based_on: "ultra", title: "Dash", rules: (goal: Time(60)))"#;
    let home = home_with(&[("modes/dash.ron", DASH), ("settings.ron", r#"(name: "Ann")"#)]);
    let mut player = Player::in_home(home, TRUE_COLOUR, Destination::Menu);
    player.choose_mode("Dash");
    let mut scores = Vec::new();
    for pieces in [0, 2, 4] {
        player.keys("Enter").wait(1500).keys(&"Space ".repeat(pieces)).wait_for("Retry").wait(4000);
        scores.push(player.figure("Score").parse::<f64>().unwrap());
    }
    let text = player.keys("q g").text();
    let rows: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
    let axis = rows.iter().find_map(|row| row.iter().position(|&symbol| symbol == '└')).unwrap();
    let plot: Vec<_> = rows.iter().filter(|row| row.get(axis) == Some(&'│')).collect();
    let top: f64 = String::from_iter(&plot[0][axis - 4..axis]).trim().parse().unwrap();
    for (bar, score) in scores.into_iter().enumerate() {
        let column: String = plot.iter().map(|row| row[axis + 1 + 6 * bar]).collect();
        // The average's line stands in for a whole cell where it passes over the bar.
        let column = column.trim_start_matches([' ', '─']).replace('─', "█");
        let eighths = |symbol| "▁▂▃▄▅▆▇█".chars().position(|it| it == symbol).unwrap() + 1;
        let height = column.chars().map(eighths).sum::<usize>() as f64;
        assert!((height - score / top * 8.0 * plot.len() as f64).abs() <= 1.0, "{bar}:\n{text}");
    }
}

#[test]
fn a_long_games_timeline_is_not_a_solid_line_of_marks() {
    let marks = |mode: &str, width| {
        let mut player = Player::at(Destination::Viewer(fixture(mode)));
        let text = player.send(Event::Resize(width, 24)).keys("Space").text();
        text.lines().last().unwrap().matches(['◆', '•']).count()
    };
    assert!(marks("master", 80) <= 16);
    assert!((1..=32).contains(&marks("versus", 120)));
}

#[cfg(unix)]
#[test]
fn a_file_is_imported_however_a_terminal_drops_its_path() {
    let folder = TempDir::new().unwrap();
    let root = folder.path().to_str().unwrap();
    std::fs::write(format!("{root}/it's é 1.ttr"), crate::import::game().to_string()).unwrap();
    for dropped in [
        format!("{root}/it's é 1.ttr"),
        format!("'{root}/it'\\''s é 1.ttr' "),
        format!("\"{root}/it's é 1.ttr\""),
        format!("{root}/it\\'s\\ é\\ 1.ttr "),
        format!("file://{root}/it's%20%C3%A9%201.ttr\r\n"),
        format!("file://localhost{root}/it%27s%20é%201.ttr"),
    ] {
        let mut player = Player::at_menu();
        player.keys("r").send(Event::Paste(dropped.clone())).sees("1.ttr added to your replays");
        player.keys("Esc").sees("▸ Sprint").sees("imported");
        player.keys("i").types(dropped.trim()).keys("Enter").sees("already among");
        assert_eq!(player.replays().len(), 1);
        player.keys("Esc Esc g").sees("Imported").sees("0 games");
    }
}

#[test]
fn each_dropped_file_gets_its_own_word_and_a_visitor_can_name_none() {
    let folder = home_with(&[("a.ttr", &crate::import::game().to_string()), ("b.ttr", "hello")]);
    let quoted = |name| format!("\"{}\" ", folder.path().join(name).display());
    let dropped = Event::Paste(["a.ttr", "b.ttr", "\x1b[2J", ""].map(quoted).concat());
    let mut player = Player::at_menu();
    player.keys("r").send(dropped.clone()).sees("a.ttr added").sees("not JSON").sees("?[2J");

    let mut visitor = Player::at_menu();
    let host = Host { has_local_files: false, ..Host::default() };
    let store = Store::at(visitor.home());
    let size = (80, 24).into();
    visitor.app =
        App::hosted(host, store, TRUE_COLOUR, Destination::Menu, size, visitor.now).unwrap();
    visitor.wait(200).keys("r").does_not_see("import").send(dropped).keys("i").does_not_see(".ttr");
    assert!(visitor.does_not_see("TETR.IO").replays().is_empty());
}
