//! Pieces whose every cell is two cells wide and high.

use wallkick::{Point, Setup};

use crate::rules::generate::load;
use crate::rules::play::{Play, kind};

fn big(base: &str, board: &[&str], queue: &str) -> Play {
    let mode = load(&format!("(based_on: {base:?}, rules: (big_from: 0))")).unwrap();
    let setup = Setup::new(mode, 1).with_board(board).unwrap();
    let mut play = Play::of(&setup.with_queue(queue.chars().map(kind)));
    play.idle(1);
    play
}

/// The bottom-left and top-right corners of the piece in play.
fn corners(play: &Play) -> [(i8, i8); 2] {
    let cells: Vec<Point> = play.piece().covered_cells().collect();
    assert_eq!(cells.len(), 16);
    let each = |pick: fn(i8, i8) -> i8| {
        cells
            .iter()
            .map(|cell| (cell.x, cell.y))
            .reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1)))
            .unwrap()
    };
    [each(i8::min), each(i8::max)]
}

#[test]
fn the_box_spawns_at_column_2_with_the_piece_touching_the_top() {
    for (piece, expected) in
        [("I", [(2, 18), (9, 19)]), ("T", [(2, 16), (7, 19)]), ("O", [(4, 16), (7, 19)])]
    {
        assert_eq!(corners(&big("master2", &[], piece)), expected, "{piece}");
    }
}

#[test]
fn shifts_and_kicks_go_two_columns_and_gravity_one_row() {
    let mut play = big("master2", &[], "T");
    assert_eq!(corners(play.keys("soft"))[0], (2, 15));
    assert_eq!(corners(play.keys("ccw").keys("left"))[0].0, 2);
    assert_eq!(corners(play.keys("left").keys("left"))[0].0, 0);
    assert_eq!(corners(play.keys("cw")), [(0, 15), (5, 18)]);
}

#[test]
fn rows_count_half() {
    let mut play = big("master2", &["XXXXXX..XX"; 8], "I");
    play.keys("cw").lock();
    let outcome = play.game.outcome();
    assert_eq!((play.last_lock().clear.lines, outcome.lines, outcome.level), (4, 4, 4));
    assert_eq!(play.game.board().stack_height(), 0);

    let mut modern = big("sprint", &["XX........"; 2], "I");
    assert_eq!(modern.keys("hard").game.outcome().lines, 1);
}

#[test]
fn the_well_must_have_room_for_them() {
    for rules in ["width: 9", "width: 6"] {
        let error = load(&format!("(rules: (big_from: 0, {rules}))")).unwrap_err();
        assert!(error.contains("`big_from` needs a well of even width"), "{error}");
    }
}
