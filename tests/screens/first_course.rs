//! The lessons for someone who has never played, in a terminal where keys are taps.

use wallkick::internal::store::Store;
use wallkick::internal::ui::Destination;

use crate::screens::player::{Player, TRUE_COLOUR, home_with};

/// Each lesson's title, and the keys for each of its pieces.
const COURSE: [(&str, &[&str]); 6] = [
    ("Move, turn and drop", &["Left Left Left Left", "Right Right Right", "Up Left Left", "z"]),
    ("Clear a row", &["Left Left", "Right", "Right Right"]),
    ("Hold a piece", &["c Right Right Right Right", "c Right Right Right"]),
    ("Keep the stack flat", &["Up Up Left", "Right Right", "Left Left Left", "Left"]),
    ("A tetris", &["x x Left Left Left", "Right", "z Right Right Right Right Right"]),
    ("Mend a hole", &["Right Right Right Right", "Right Right", "Up Up Left Left"]),
];

fn next_in_first_course(player: &Player) -> Option<usize> {
    Store::at(player.home()).progress().unwrap().next_in_first_course()
}

#[test]
fn the_course_forgives_a_slip_with_every_piece_and_leads_to_marathon() {
    let mut player = Player::at_menu();
    player.keys("e Enter");
    for (index, (title, pieces)) in COURSE.into_iter().enumerate() {
        assert_eq!(next_in_first_course(player.sees(title)), Some(index));
        for keys in pieces {
            player.does_not_see("{").does_not_see("again.").does_not_see("SOLVED!");
            player.keys("Space").sees("again.").does_not_see("{").wait(600);
            player.keys(keys).keys("Space").wait(600);
        }
        player.sees("SOLVED!").keys("Enter");
    }
    assert_eq!(next_in_first_course(&player), None);
    player.wait(1600).sees("MARATHON").sees("SCORE");
}

#[test]
fn the_instructions_name_the_players_own_keys() {
    let home = home_with(&[("settings.ron", r#"(keys: (left: ["j"], hard: ["m", "n"]))"#)]);
    let mut player = Player::in_home(home, TRUE_COLOUR, Destination::Lesson(0));
    player.sees("Press j until").sees("m or n").keys("j j j j m").sees("ghost");
}

#[test]
fn whoever_has_solved_a_technique_is_not_sent_back_to_the_first_course() {
    let home = home_with(&[("progress.ron", r#"(version: 2, lessons: ["tuck"])"#)]);
    let mut player = Player::in_home(home, TRUE_COLOUR, Destination::Menu);
    player.keys("e").sees("1 of 22 solved").sees("▸ T-spin single").keys("Enter").sees("LESSON 2");
}
