use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use wallkick::internal::ui::Destination;

use crate::screens::player::{Player, TRUE_COLOUR, home_with};

/// The rows of the well that hold locked cells, for the layout with a sidebar.
fn stack(player: &Player) -> Vec<String> {
    let row = |line: &str| {
        line.chars()
            .skip(20)
            .step_by(2)
            .take(10)
            .map(|c| if "▂▟".contains(c) { 'X' } else { '.' })
            .collect::<String>()
    };
    player.text().lines().map(row).filter(|row| row.contains('X')).collect()
}

#[test]
fn undo_and_redo_go_all_the_way_and_the_replay_keeps_what_stands() {
    let mut player = Player::playing("practice");
    let stacks: Vec<_> = [", Space", ". Space", "x Space", "c Space"]
        .iter()
        .map(|keys| stack(player.keys(keys)))
        .collect();
    for expected in stacks.iter().rev().skip(1) {
        assert_eq!(stack(player.keys("u")), *expected);
    }
    assert!(stack(player.keys("u")).is_empty());
    player.keys("u").sees("Nothing to undo");
    for expected in &stacks {
        assert_eq!(stack(player.keys("y")), *expected);
    }
    player.keys("u u Space y").sees("Nothing to redo").keys("p q");
    assert_eq!(player.replays()[0].outcome().pieces, 3);
}

#[test]
fn gravity_is_off_until_it_is_switched_on() {
    let mut player = Player::playing("practice");
    assert_eq!(player.sees("gravity is off").wait(60_000).figure("PIECES"), "0");
    assert_ne!(player.keys("g").sees("gravity is on").wait(30_000).figure("PIECES"), "0");
}

#[test]
fn a_hint_marks_four_cells_until_the_piece_locks() {
    let mut player = Player::playing("practice");
    assert_eq!(player.keys("i").wait_for("╸").text().matches('╸').count(), 4);
    player.keys("Space").does_not_see("╸");
}

#[test]
fn a_board_is_painted_by_keys_and_mouse_saved_reopened_and_played() {
    let mouse = |kind, column| {
        Event::Mouse(MouseEvent { kind, column, row: 20, modifiers: KeyModifiers::NONE })
    };
    let mut player = Player::playing("practice");
    player
        .keys("e Left r")
        .send(mouse(MouseEventKind::Down(MouseButton::Left), 20))
        .send(mouse(MouseEventKind::Drag(MouseButton::Left), 22));
    player
        .keys("Up n")
        .types("io")
        .keys("Enter s")
        .types("My well")
        .keys("Enter")
        .sees("Saved as my-well");
    assert_eq!(stack(&player), ["XX........", "XXXXXXXXX."]);
    assert!(stack(player.keys("c")).is_empty());
    player.keys("p").sees("my-well").keys("Enter Enter x . Space");
    assert_eq!(player.figure("LINES"), "1");
    player.keys("p q");
    assert_eq!(player.replays()[0].outcome().lines, 1);
}

#[test]
fn a_pasted_fumen_opens_with_its_pages_and_a_bad_one_gets_a_message() {
    let mut player = Player::playing("practice");
    player.keys("e").send(Event::Paste("v115@!!".into())).sees("fumen");
    player
        .send(Event::Paste("https://example.org/?v115@vhBVQJ\nAgH".into()))
        .sees("Page 1 of 2")
        .keys("] Up Up Up");
    assert_eq!(stack(&player), ["....X.....", "...XXX...."]);
    assert!(stack(player.keys("Enter").sees("Page 2 of 2").keys("[")).is_empty());
}

#[test]
fn a_lesson_can_be_failed_watched_and_solved() {
    let mut player = Player::at_menu();
    player
        .keys("e Down Down Down Down Down Down Down Down Enter")
        .sees("READY")
        .keys("Space")
        .sees("NOT QUITE")
        .keys("i")
        .sees("THE SOLUTION")
        .keys("Esc Enter");
    player.keys("Left x v").wait(1500).keys("x Space").sees("SOLVED!").sees("T-SPIN");
    player.keys("Enter").sees("LESSON 4").keys("Esc").sees("★");
    assert!(player.file("progress.ron").contains("double"));
}

#[test]
fn a_drill_fault_shows_the_shortest_keys_and_they_work() {
    let mut player = Player::at_menu();
    player.keys("f Left Right Left Right Space").sees("The shortest way:");
    let text = player.text();
    let steps = text.lines().skip_while(|line| !line.contains("The shortest way:")).skip(2).take(5);
    let keys = steps.filter_map(|line| line.rsplit('┃').next()?.split_whitespace().next());
    let keys: Vec<_> = keys
        .map(|key| key.replace('←', "Left").replace('→', "Right").replace(['[', ']'], ""))
        .collect();
    assert_eq!(player.keys(&keys.join(" ")).does_not_see("shortest way").figure("CLEAN"), "1/2");
}

#[test]
fn a_review_leads_from_mistake_to_mistake_and_back_into_the_game() {
    let mut player = Player::playing("marathon");
    player.top_out().keys("b").wait_for("Accuracy").sees("Played");
    let first = player.figure("Piece");
    assert_ne!(player.keys("Right").figure("Piece"), first);
    let piece: u32 = player.figure("Piece").parse().unwrap();
    player.keys("t").wait(1600).keys("p q").sees("Played");
    assert_eq!(player.replays()[1].outcome().pieces, piece - 1);
}

#[test]
fn the_bot_can_be_watched_and_leaves_no_files() {
    let home = home_with(&[("modes/two.ron", "(based_on: \"sprint\", rules: (goal: Rows(2)))")]);
    let mut player = Player::in_home(home, TRUE_COLOUR, Destination::Menu);
    player
        .keys("w End Right Right Right Right")
        .sees("16×")
        .keys("Enter")
        .wait_for("THE END")
        .sees("2/2");
    assert!(player.keys("Esc Esc t").sees("No scores yet").replays().is_empty());
}

#[test]
fn the_watched_bot_shows_its_finesse_as_a_player_does() {
    let mode = "(based_on: \"sprint\")";
    let home = home_with(&[("modes/mine.ron", mode)]);
    let mut player = Player::in_home(home, TRUE_COLOUR, Destination::Menu);
    assert_eq!(player.keys("w End Enter").wait(3000).figure("FAULTS"), "0");
}

#[test]
fn a_watched_match_says_how_each_round_went() {
    let shallow = "(based_on: \"versus\", rules: (height: 5))";
    let home = home_with(&[("modes/shallow.ron", shallow)]);
    let mut player = Player::in_home(home, TRUE_COLOUR, Destination::Menu);
    player.keys("w End Enter").wait_for("ROUND ").wait(1000).sees("ROUND ");
    player.wait(1200).does_not_see("ROUND ");
}

#[test]
fn a_retry_in_practice_starts_from_the_board_that_was_set_up() {
    let mut player = Player::playing("practice");
    player.keys("e Left r Enter Space r");
    assert_eq!(stack(&player), ["XXXXXXXXX."]);
    assert_eq!(stack(player.keys("Space r")), ["XXXXXXXXX."]);
}

#[test]
fn ending_the_program_keeps_the_editors_board_and_what_can_be_undone() {
    let mut player = Player::playing("practice");
    let dropped = stack(player.keys("Space"));
    player.keys("e c Left r");
    let mut player = player.restart();
    assert_eq!(stack(player.keys("Enter Enter")), ["XXXXXXXXX."]);
    assert_eq!(stack(player.keys("u")), dropped);
    assert!(stack(player.keys("u")).is_empty());
}

#[test]
fn the_editor_undoes_and_its_positions_can_be_deleted() {
    let mut player = Player::playing("practice");
    assert_eq!(stack(player.keys("e Left r c u Up")), ["XXXXXXXXX."]);
    player.keys("s a Enter p d Esc").does_not_see("No saved");
    player.keys("d").sees("Delete the position a?").keys("y").sees("No saved positions");
    assert!(!player.home().join("positions/a.ron").exists());
}

#[test]
fn undoing_a_turn_of_the_page_turns_it_back() {
    let mut player = Player::playing("practice");
    player.keys("e").send(Event::Paste("v115@vhBVQJAgH".into())).keys("Enter ]");
    player.sees("Page 2 of 2").keys("u").sees("Page 1 of 2").keys("y").sees("Page 2 of 2");
}

#[test]
fn the_help_of_a_lesson_and_of_the_drill_names_the_keys_that_work_there() {
    let mut player = Player::at_menu();
    player
        .keys("e Down Down Down Down Down Down Enter ?")
        .sees("Watch the solution")
        .does_not_see("esc p")
        .keys("?");
    player.keys("Left").does_not_see("READY").keys("p").sees("READY");
    player.keys("Esc Esc f ?").sees("Show the shortest keys").does_not_see("Pause");
}

#[test]
fn a_review_from_the_viewer_opens_at_the_moment_that_was_in_view() {
    let mut player = Player::playing("marathon");
    player.top_out();
    let mut piece =
        |keys| -> u32 { player.keys(keys).wait_for("Accuracy").figure("Piece").parse().unwrap() };
    assert!(piece("w Space 0 b") < piece("Esc 6 b"));
}
