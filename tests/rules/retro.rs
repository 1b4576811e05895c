//! The home-computer modes: wide, wipe and pivot.

use crate::rules::play::Play;

#[test]
fn the_wells() {
    for (mode, size) in [("wide", (14, 24)), ("wipe", (10, 20)), ("pivot", (10, 20))] {
        let game = Play::new(mode).game;
        assert_eq!((game.board().width(), game.board().height()), size);
    }
}

#[test]
fn score_level_and_speed_follow_the_rows() {
    // Points a row, rows a level, and frames a row as `from - each * level`, at least `least`.
    let table =
        [("wide", 1, 5, [32, 1, 1]), ("wipe", 10, 40, [54, 6, 6]), ("pivot", 100, 10, [33, 3, 3])];
    for (mode, points, rows_a_level, [from, each, least]) in table {
        let mut play = Play::new(mode);
        for rows in 1..=400_u32 {
            let level = 1 + rows / rows_a_level;
            assert_eq!((play.clear(1).score(), play.level()), (points * u64::from(rows), level));
            let first = play.until_change(Play::y);
            let expected = u32::saturating_sub(from, each * level).max(least);
            assert_eq!(play.until_change(Play::y) - first, expected, "{mode} {level}");
        }
        assert_eq!(Play::new(mode).clear(4).score(), 4 * points);
    }
}

#[test]
fn held_keys_repeat_at_the_modes_own_rates() {
    for (mode, shifts) in [("wide", [0, 15, 17]), ("wipe", [0, 15, 17]), ("pivot", [0, 10, 13])] {
        let mut play = Play::on_board(mode, "", "O");
        assert_eq!(play.idle(1).changes("+left", shifts[2] + 1, Play::x), shifts, "{mode}");
    }
    for (mode, rows) in [("wide", [0, 2, 4]), ("pivot", [0, 3, 6])] {
        let mut play = Play::on_board(mode, "", "O");
        assert_eq!(play.idle(1).changes("+soft", rows[2] + 1, Play::y), rows, "{mode}");
        assert_eq!(play.changes("-soft hard", 5, Play::y).len(), 0, "{mode} has no hard drop");
    }
}

#[test]
fn a_blocked_step_locks_and_the_next_piece_comes_at_once() {
    for (mode, blocked_on) in [("wide", 30), ("wipe", 47), ("pivot", 29)] {
        let mut play = Play::new(mode);
        play.set_clear(1, false, 0);
        assert_eq!(play.clone().keys("soft").pieces(), 1, "{mode}");
        assert_eq!(play.until_lock(), blocked_on, "{mode}");
        assert!(play.game.piece().is_some());
    }
}

#[test]
fn wide_and_pivot_refuse_a_blocked_turn() {
    for (mode, state) in [("wide", "R"), ("pivot", "0")] {
        let mut play = Play::new(mode);
        assert_eq!(play.set_clear(0, false, 5).keys("cw").state(), state);
        assert_eq!(play.keys("ccw").keys("half").state(), state);
    }
}

#[test]
fn both_of_wipes_drops_lock() {
    for key in ["+soft", "+hard"] {
        let mut play = Play::on_board("wipe", "", "OO");
        assert_eq!(play.keys(key).idle(20).game.board().stack_height(), 2);
        assert_eq!((play.pieces(), play.y()), (1, 18), "holding {key} does nothing more");
    }
}

#[test]
fn each_level_of_wipe_empties_the_well() {
    let mut play = Play::new("wipe");
    for rows in 1..=81 {
        assert_eq!(play.clear(1).game.board().stack_height() == 0, rows % 40 == 0);
    }
}

#[test]
fn how_each_mode_ends() {
    // The lowest tower under the O that ends the game, and whether the O has to lock for that.
    let table = [
        ("wide", "......X....... ", 22, 0),
        ("wipe", ".....X.... ", 19, 0),
        ("wipe", ".....X.... ", 18, 1),
        ("pivot", ".....X.... ", 19, 1),
    ];
    for (mode, row, tower, locks) in table {
        let mut play = Play::on_board(mode, &row.repeat(tower), "O");
        assert_eq!(play.clone().idle(1).game.is_over(), locks == 0, "{mode} {tower}");
        assert_eq!((play.keys("soft").status().as_str(), play.pieces()), ("lost", locks));
    }
    for (mode, tower) in [("wipe", 17), ("pivot", 18)] {
        let picture = "##........ ##........ ".to_owned() + &"X......... ".repeat(tower);
        assert_eq!(Play::new(mode).set("O0", &picture).keys("soft").status(), "playing", "{mode}");
    }
    let picture = "##........ ##........ ".to_owned() + &"X......... ".repeat(18);
    assert_eq!(Play::new("wipe").set("O0", &picture).keys("soft").status(), "lost");
    assert_eq!(
        Play::new("pivot").set("O0", &(picture + "X.........")).keys("soft").status(),
        "lost"
    );
}
