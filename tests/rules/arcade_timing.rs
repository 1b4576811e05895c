//! The arcade modes frame by frame: gravity, delays, DAS, IRS and the drops.

use wallkick::Point;
use wallkick::internal::ghost;

use crate::rules::play::Play;

/// From a level on, in 256ths of a row each frame.
#[rustfmt::skip]
const GRAVITY: [(u32, u32); 30] = [
    (0, 4), (30, 6), (35, 8), (40, 10), (50, 12), (60, 16), (70, 32), (80, 48), (90, 64), (100, 80),
    (120, 96), (140, 112), (160, 128), (170, 144), (200, 4), (220, 32), (230, 64), (233, 96),
    (236, 128), (239, 160), (243, 192), (247, 224), (251, 256), (300, 512), (330, 768), (360, 1024),
    (400, 1280), (420, 1024), (450, 768), (500, 5120),
];

/// The first and last level, then ARE, line ARE, DAS, lock and clear.
const TIMINGS: [(&str, [u32; 2], [u32; 5]); 13] = [
    ("master", [0, 998], [30, 30, 15, 30, 41]),
    ("master2", [0, 499], [27, 27, 15, 30, 40]),
    ("master2", [500, 599], [27, 27, 9, 30, 25]),
    ("master2", [600, 699], [27, 18, 9, 30, 16]),
    ("master2", [700, 799], [18, 14, 9, 30, 12]),
    ("master2", [800, 899], [14, 8, 9, 30, 6]),
    ("master2", [900, 998], [14, 8, 7, 17, 6]),
    ("death", [0, 99], [18, 14, 11, 30, 12]),
    ("death", [100, 199], [14, 8, 11, 26, 6]),
    ("death", [200, 299], [14, 8, 10, 22, 6]),
    ("death", [300, 399], [8, 8, 9, 18, 6]),
    ("death", [400, 499], [7, 7, 7, 15, 5]),
    ("death", [500, 998], [6, 6, 7, 15, 4]),
];

const O_ON_THE_FLOOR: &str = "....##.... ....##....";

fn timings() -> impl Iterator<Item = (&'static str, u32, [u32; 5])> {
    TIMINGS.into_iter().flat_map(|(mode, levels, times)| levels.map(|level| (mode, level, times)))
}

/// A piece has just locked on frame 0, and cleared `rows` rows to leave the game at `level`.
fn after_lock(mode: &str, level: u32, rows: u8) -> Play {
    let mut play = Play::at_level(mode, level.saturating_sub(rows.into()), "");
    play.clear(rows);
    play
}

#[test]
fn gravity_by_level() {
    for mode in ["master", "master2"] {
        for level in 0..=998 {
            let gravity = GRAVITY.iter().rfind(|step| step.0 <= level).unwrap().1;
            let mut play = Play::at_level(mode, level, "I");
            for frames in 1..=(19 * 256_u32).div_ceil(gravity) {
                let skipped = u32::from(mode == "master2" && gravity < 256);
                let rows = ((frames - skipped) * gravity / 256).min(19) as i8;
                assert_eq!(play.idle(1).y(), 19 - rows, "{mode} {level}, after {frames} frames");
            }
        }
    }
    assert_eq!(Play::at_level("death", 0, "I").idle(1).y(), 0);
}

#[test]
fn the_gravity_counter_starts_afresh_with_each_piece() {
    let mut play = Play::new("master");
    let spawn = play.idle(40).lock().until_spawn();
    assert_eq!(play.until_change(Play::y), spawn + 63);
}

#[test]
fn entry_clear_and_lock_delays_by_level() {
    for (mode, level, [entry, line_entry, _, lock, clear]) in timings() {
        let gap = |rows| after_lock(mode, level, rows).until_spawn() - 1;
        let rest = Play::at_level(mode, level, "").set("O0", O_ON_THE_FLOOR).until_lock() + 1;
        assert_eq!([gap(0), gap(1), rest], [entry, clear + line_entry, lock], "{mode} {level}");
    }
}

#[test]
fn das_by_level() {
    for (mode, level, [_, _, das, ..]) in timings() {
        let shifts = Play::at_level(mode, level, "O").idle(1).changes("+left", das + 3, Play::x);
        assert_eq!(shifts, [0, das, das + 1, das + 2], "{mode} {level}");
    }
}

#[test]
fn das_charges_between_pieces_except_on_the_frozen_frames() {
    for (mode, level, [entry, line_entry, das, _, clear]) in timings() {
        for (rows, clear, entry) in [(0, 0, entry), (1, clear, line_entry)] {
            let spawn = clear + entry + 1;
            let is_frozen = |frame: u32| match mode {
                "master" => frame <= clear + 4 || frame == spawn - 1 || frame == spawn,
                _ => frame <= clear + 1 || frame == spawn - 2 || frame == spawn,
            };
            for pressed in 1..=spawn {
                let mut play = after_lock(mode, level, rows);
                play.idle(pressed - 1).keys("+right").idle(spawn - pressed);
                // TAP counts the frame of the press.
                let wait = das as usize - usize::from(mode != "master");
                let charged = (pressed..).filter(|&frame| !is_frozen(frame)).nth(wait);
                let expected = charged.unwrap().max(spawn + 1);
                assert_eq!(play.until_change(Play::x), expected, "{mode} {level} {rows} {pressed}");
            }
        }
    }
}

#[test]
fn letting_go_empties_the_charge_unless_das_is_frozen() {
    // Charged on frames 5 to 20; the last frame of the entry delay is 30.
    for (released, first_shift) in [(25, 43), (29, 47), (30, 32)] {
        let mut play = after_lock("master", 0, 0);
        play.keys("+right").idle(released - 2).keys("-right").keys("+right");
        play.idle(32 - play.frame());
        assert_eq!(play.until_change(Play::x), first_shift, "let go on {released}");
    }
}

#[test]
fn reversing_empties_the_charge() {
    let mut play = Play::at_level("master", 0, "O");
    play.idle(1).keys("+left").idle(20);
    assert_eq!(play.changes("+right", 17, Play::x), [0, 15, 16]);
}

#[test]
fn a_held_turn_turns_the_new_piece_once() {
    let table = [("master", "+cw", "R"), ("master", "+ccw", "L"), ("death", "+cw", "R")];
    for (mode, key, state) in
        table.into_iter().chain([("master/srs", "+cw", "R"), ("nes", "+cw", "0")])
    {
        let mut play = Play::new(mode);
        play.clear(0).keys(key).until_spawn();
        assert_eq!(play.idle(3).state(), state, "{mode} {key}");
    }
    assert_eq!(Play::new("marathon").keys("+cw hard").state(), "0");
}

#[test]
fn irs_never_kicks_and_can_save_the_game() {
    let spawn = |top: &str, keys| {
        let mut play = Play::on_board("master", &(top.to_owned() + &" X.........".repeat(19)), "T");
        play.keys(keys).game.piece().map(|piece| piece.rotation().to_string())
    };
    assert_eq!(spawn("....X..... ..........", "+cw").as_deref(), Some("0"));
    assert_eq!(spawn(".....X....", "+cw").as_deref(), Some("R"));
    assert_eq!(spawn(".....X....", ""), None);
}

#[test]
fn the_spawn_frame_takes_no_shift_drop_or_lock() {
    let mut play = Play::at_level("master2", 0, "O");
    assert_eq!((play.clone().keys("left").x(), play.keys("hard soft").y()), (4, 18));
    let mut play = Play::at_level("master", 500, "O");
    assert_eq!((play.clone().until_lock(), play.keys("+soft").until_lock()), (30, 1));
}

#[test]
fn a_frame_takes_one_turn_and_one_shift() {
    let mut play = Play::at_level("master", 0, "T");
    play.idle(1).keys("cw cw left left");
    assert_eq!((play.state().as_str(), play.x()), ("R", 2));
}

#[test]
fn a_turn_and_a_shift_together_cross_a_hole_at_20g() {
    let picture = "......#... ......#... ......#... ......#... XXXXXXX.XX XXXXXXX.XX";
    let play = |keys| Play::at_level("master", 500, "").set("IR", picture).keys(keys).cells();
    assert_eq!(play("right")[0], Point::new(7, 0));
    // The turn comes first, whatever the order of the keys, and gravity last.
    assert_eq!(play("right cw")[0], Point::new(5, 2));
}

#[test]
fn only_falling_restarts_the_lock_delay() {
    let mut play = Play::at_level("master", 500, "");
    play.set("O0", "...##..... ...##..... XXXX......").idle(20);
    assert_eq!(play.clone().keys("left").keys("cw").until_lock(), 29);
    assert_eq!(play.keys("right").until_lock(), 20 + 29);
}

#[test]
fn down_is_at_least_1g_and_locks_on_landing() {
    for (level, locks_on) in [(0, 19), (247, 19), (300, 9)] {
        let mut play = Play::at_level("master", level, "I");
        assert_eq!(play.idle(1).keys("+soft").until_lock(), locks_on, "{level}");
    }
}

#[test]
fn only_tap_has_the_sonic_drop_and_it_does_not_lock() {
    assert_eq!(Play::at_level("master", 0, "I").idle(1).keys("hard").y(), 19);
    let mut play = Play::at_level("master2", 0, "I");
    assert_eq!((play.idle(1).keys("hard").y(), play.until_lock()), (0, 30));
}

#[test]
fn a_diagonal_is_no_drop() {
    for keys in ["+left +soft", "+right +hard"] {
        assert_eq!(Play::at_level("master2", 0, "I").idle(1).keys(keys).idle(5).y(), 19, "{keys}");
    }
}

#[test]
fn lock_protection_waits_for_down_to_be_let_go() {
    let table = [
        ("master", 950, false),
        ("master2", 899, false),
        ("master2", 900, true),
        ("death", 0, true),
    ];
    for (mode, level, is_protected) in table {
        let mut play = Play::at_level(mode, level, "OO");
        play.keys("+soft").until_lock();
        play.set("O0", O_ON_THE_FLOOR);
        assert_eq!(
            play.clone().idle(1).pieces(),
            if is_protected { 1 } else { 2 },
            "{mode} {level}"
        );
        assert_eq!(play.keys("-soft +soft").pieces(), 2);
    }
}

#[test]
fn one_hidden_row_keeps_cells_and_locking_there_does_not_lose() {
    let picture = "#......... ".repeat(4) + &"X......... ".repeat(20);
    let mut play = Play::new("master");
    play.set("IR", &picture).lock().until_spawn();
    assert_eq!((play.game.board().stack_height(), play.status().as_str()), (21, "playing"));
}

#[test]
fn the_ghost_goes_at_level_100() {
    for mode in ["master", "master2"] {
        let lowest =
            |level| ghost(&Play::at_level(mode, level, "O").idle(1).game).map(|o| o.cells()[3].y);
        assert_eq!([lowest(99), lowest(100)], [Some(0), None]);
    }
}
