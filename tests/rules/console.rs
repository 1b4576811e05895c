//! The NES.

use crate::rules::play::Play;

const O_ON_THE_FLOOR: &str = "....##.... ....##....";

/// The second piece, an O, on its spawn frame. The first one's wait is out of the way.
fn second_piece(level: u32) -> Play {
    let mut play = Play::at_level("nes", level, "IO");
    play.idle(1).lock().until_spawn();
    play
}

#[test]
fn frames_per_row_by_level() {
    let frames_per_row = |level: u32| match level {
        0..=9 => [48, 43, 38, 33, 28, 23, 18, 13, 8, 6][level as usize],
        10..=12 => 5,
        13..=15 => 4,
        16..=18 => 3,
        19..=28 => 2,
        _ => 1,
    };
    let mut play = Play::at_level("nes", 0, "");
    for level in 0..=31 {
        assert_eq!(play.clear(0).level(), level);
        play.until_spawn();
        let first = play.until_change(Play::y);
        assert_eq!(play.until_change(Play::y) - first, frames_per_row(level), "level {level}");
        play.clear(4).clear(4).clear(2);
    }
}

#[test]
fn the_first_piece_hangs_until_frame_96_or_down() {
    for level in [0, 19] {
        assert_eq!(Play::at_level("nes", level, "O").idle(1).until_change(Play::y), 96);
    }
    let mut play = Play::at_level("nes", 19, "O");
    assert_eq!(play.idle(10).changes("soft", 5, Play::y), [0, 2, 4]);
}

#[test]
fn a_piece_locks_when_a_step_down_is_blocked() {
    let mut play = second_piece(0);
    let from = play.frame();
    assert_eq!(play.set("O0", O_ON_THE_FLOOR).idle(20).keys("left").until_lock(), from + 47);
}

#[test]
fn the_entry_delay_grows_with_the_height_of_the_lock() {
    for pivot in 0..=19 {
        let expected = match pivot {
            0..=1 => 10,
            2..=5 => 12,
            6..=9 => 14,
            10..=13 => 16,
            _ => 18,
        };
        let tower = "X......... ".repeat(pivot);
        let pictures = [("T2", ".#........ ###....... "), ("I0", "####...... ")];
        for (piece, picture) in pictures {
            let mut play = Play::new("nes");
            let after_lock = play.set(piece, &(picture.to_owned() + &tower)).lock().frame();
            assert_eq!(play.until_spawn() - after_lock, expected, "{piece} at {pivot}");
        }
    }
}

#[test]
fn the_clear_delay_ends_on_a_multiple_of_four() {
    for (wait, lock, clear) in [(2, 4, 20), (3, 5, 19), (4, 6, 18), (5, 7, 17)] {
        let mut play = Play::new("nes");
        assert_eq!(play.idle(wait).clear(4).frame(), lock + 1);
        assert_eq!(play.until_spawn() - lock - 1, clear + 10);
    }
}

#[test]
fn das_is_16_then_6() {
    assert_eq!(second_piece(0).changes("+left", 30, Play::x), [0, 16, 22, 28]);
}

#[test]
fn a_blocked_shift_charges_das_fully() {
    let mut play = second_piece(0);
    play.set("TR", ".#........ ##........ .#........ ..........").keys("+left").idle(3);
    // Two turns leave a column free, and the held key takes it on the next frame.
    play.keys("cw").keys("cw");
    assert_eq!((play.x(), play.idle(1).x()), (1, 0));
}

#[test]
fn das_keeps_its_charge_between_pieces() {
    // The piece locks with the counter at 7, and the key is even changed in the entry delay.
    let mut play = second_piece(8);
    play.set("O0", O_ON_THE_FLOOR).keys("+left").until_lock();
    let spawn = play.keys("-left").keys("+right").until_spawn();
    assert_eq!(play.until_change(Play::x), spawn + 8);
}

#[test]
fn down_freezes_das_and_a_direction_stops_the_soft_drop() {
    let mut play = second_piece(0);
    let x = play.keys("+left").idle(9).x();
    let y = play.y();
    assert_eq!((play.keys("+soft").idle(20).x(), play.y()), (x, y));
    assert_eq!(play.changes("-soft", 8, Play::x), [6]);
}

#[test]
fn the_soft_drop_starts_on_the_third_frame_and_afresh_for_each_piece() {
    let mut play = second_piece(0);
    assert_eq!(play.changes("+soft", 7, Play::y), [2, 4, 6]);
    play.until_lock();
    let spawn = play.until_spawn();
    assert_eq!(play.until_change(Play::y), spawn + 47);
}

#[test]
fn a_frame_shifts_before_it_turns() {
    let mut play = second_piece(0);
    play.set("TL", "#......... ##........ #......... ..........");
    assert_eq!(play.clone().keys("cw").state(), "L");
    assert_eq!(play.keys("cw right").state(), "0");
}

#[test]
fn there_is_no_hard_drop() {
    assert_eq!(second_piece(0).keys("hard").y(), 18);
}

#[test]
fn only_locking_while_overlapping_loses() {
    let mut play = Play::on_board("nes", &"....X..... ".repeat(20), "O");
    assert_eq!(play.idle(1).status(), "playing");
    assert_eq!(play.clone().lock().status(), "lost");
    assert_eq!(play.keys("right").lock().status(), "playing");
}

#[test]
fn clears_are_scored_at_the_level_after_them() {
    for (rows, points) in [(1, 40), (2, 100), (3, 300), (4, 1200)] {
        assert_eq!(Play::at_level("nes", 0, "").clear(rows).score(), points);
        assert_eq!(Play::at_level("nes", 18, "").clear(rows).score(), points * 19);
    }
    assert_eq!(Play::new("nes").clear(4).clear(4).clear(4).score(), 1200 + 1200 + 2400);
}

#[test]
fn the_score_stops_at_999999() {
    let mut play = Play::at_level("nes", 19, "");
    for _ in 0..45 {
        play.clear(4);
    }
    assert_eq!(play.score(), 999_999);
}

#[test]
fn only_the_soft_drop_that_ends_in_the_lock_earns_points() {
    let mut play = Play::at_level("nes", 0, "O");
    assert_eq!(play.clone().lock().score(), 12, "18, added in binary");
    assert_eq!(play.keys("+soft").idle(10).keys("-soft").lock().score(), 13);
}

#[test]
fn the_first_level_up_depends_on_the_start() {
    let first_rises =
        [10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 100, 100, 100, 100, 100, 100, 110, 120, 130, 140];
    for (start, first_rise) in (0..).zip(first_rises) {
        let mut play = Play::at_level("nes", start, "");
        for rows in 1..=first_rise + 10 {
            let risen = u32::from(rows >= first_rise) + u32::from(rows >= first_rise + 10);
            assert_eq!(play.clear(1).level(), start + risen, "from {start}, {rows} rows");
        }
    }
}
