//! Spins, points and attack. The clears are pictures, so that the match's tests can use them too.

use wallkick::{Input, Spin};

use crate::rules::play::{Play, position};

/// A piece, its picture, and the keys that turn and lock it.
type Drill = (&'static str, &'static str, &'static str);

#[rustfmt::skip]
const DRILLS: [(&str, Drill); 18] = [
    ("nothing", ("O0", "##........ ##........", "hard")),
    ("single", ("IR", "#......... #......... #......... #XXXXXXXXX", "hard")),
    ("double", ("IR", "#......... #......... #XXXXXXXXX #XXXXXXXXX", "hard")),
    ("triple", ("IR", "#......... #XXXXXXXXX #XXXXXXXXX #XXXXXXXXX", "hard")),
    ("tetris", ("IR", ".X........ #XXXXXXXXX #XXXXXXXXX #XXXXXXXXX #XXXXXXXXX", "hard")),
    ("mini0", ("T0", ".#........ ###....... .XXXXXXXX.", "cw hard")),
    ("mini1", ("T0", ".#........ ###....... .XXXXXXXXX", "cw hard")),
    ("mini2", ("T2", "XX........ ###....... X#.XXXXXXX X..XXXXXXX X.XXXXXXXX", "ccw hard")),
    ("mini3", ("Z0", "X##X...... XX##...... XX.XXXXXXX X..XXXXXXX X.XXXXXXXX", "cw hard")),
    ("spin0", ("TR", "XX#....... X.##XXXXX. XX#XXXXXX.", "cw hard")),
    ("spin1", ("TR", "XX#....... X.##XXXXX. XX#XXXXXXX", "cw hard")),
    ("spin2", ("TR", "XX#....... X.##XXXXXX XX#XXXXXXX", "cw hard")),
    ("spin3", ("T0", "XX#....... X###...... X.XXXXXXXX X..XXXXXXX X.XXXXXXXX", "cw hard")),
    ("perfect1", ("I0", "####XXXXXX", "hard")),
    ("perfect2", ("O0", "##XXXXXXXX ##XXXXXXXX", "hard")),
    ("perfect3", ("JR", "##XXXXXXXX #XXXXXXXXX #XXXXXXXXX", "hard")),
    ("perfect4", ("IR", "#XXXXXXXXX #XXXXXXXXX #XXXXXXXXX #XXXXXXXXX", "hard")),
    ("fifth", ("T0", "XX#....... X###...... X.XXXXXXX. X..XXXXXX. X..XXXXXX.", "cw hard")),
];

/// The one frame that makes the clear called `name`.
pub fn drill(name: &str) -> Vec<Input> {
    drill_among(name, "X")
}

/// The same on a stack of `block`, which is garbage if it is `X`.
pub fn drill_among(name: &str, block: &str) -> Vec<Input> {
    let (piece, picture, keys) = DRILLS.iter().find(|drill| drill.0 == name).unwrap().1;
    [vec![position(piece, &picture.replace('X', block))], crate::rules::play::inputs(keys)].concat()
}

fn perform<'a>(play: &'a mut Play, name: &str) -> &'a mut Play {
    drill(name).into_iter().fold(play, Play::send).keys("")
}

/// What the last of these clears earns at `level`.
fn points(level: u32, clears: &str) -> u64 {
    let mut play = Play::at_level("marathon", level, "");
    let earned = clears.split(' ').map(|name| {
        let before = play.score();
        perform(&mut play, name).score() - before
    });
    *earned.collect::<Vec<_>>().last().unwrap()
}

#[test]
fn clears_earn_their_points_times_the_level() {
    let table = [
        ("nothing", 0),
        ("single", 100),
        ("double", 300),
        ("triple", 500),
        ("tetris", 800),
        ("mini0", 100),
        ("mini1", 200),
        ("mini2", 400),
        ("spin0", 400),
        ("spin1", 800),
        ("spin2", 1200),
        ("spin3", 1600),
        ("perfect1", 100 + 800),
        ("perfect2", 300 + 1200),
        ("perfect3", 500 + 1800),
        ("perfect4", 800 + 2000),
        ("tetris nothing tetris", 1200),
        ("tetris nothing spin2", 1800),
        ("mini1 nothing mini1", 300),
        ("spin1 spin0 tetris", 1200),
        ("tetris spin0", 400),
        ("spin0 tetris", 800),
        ("tetris single nothing tetris", 800),
        ("tetris triple nothing tetris", 800),
        ("tetris nothing perfect4", 1200 + 3200),
        ("single single", 100 + 50),
        ("single single single double", 300 + 150),
        ("single single nothing single", 100),
        ("single spin0 single", 100),
        ("tetris tetris", 1200 + 50),
    ];
    for (clears, expected) in table {
        for level in [1, 7] {
            assert_eq!(points(level, clears), expected * u64::from(level), "{clears}");
        }
    }
}

#[test]
fn a_clear_is_scored_at_the_level_before_it() {
    assert_eq!(points(1, "triple triple triple nothing single"), 100);
    assert_eq!(points(1, "triple triple triple single nothing single"), 200);
}

#[test]
fn drops_are_not_multiplied_by_the_level() {
    assert_eq!(Play::at_level("marathon", 7, "T").keys("hard").score(), 2 * 19);
    assert_eq!(Play::at_level("marathon", 7, "T").keys("+soft").idle(15).score(), 19);
}

#[test]
fn the_fifth_offset_makes_a_mini_a_full_spin() {
    assert_eq!(perform(&mut Play::new("marathon"), "fifth").last_lock().clear.spin, Spin::Full);
}

#[test]
fn a_spin_needs_a_t_three_corners_and_a_turn_as_its_last_movement() {
    let slot = "XX#....... X.##XXXXX. XX#XXXXXX.";
    let table = [
        ("marathon", "TR", slot, "cw hard", Spin::Full),
        ("marathon", "TR", slot, "cw left right hard", Spin::Full),
        ("marathon", "TR", slot, "hard", Spin::None),
        ("marathon", "TR", "X.#....... X.##XXXXX. XX#XXXXXX.", "cw hard", Spin::None),
        ("marathon", "T0", "X.#....... X###XXXXX. XX.XXXXXX.", "half hard", Spin::None),
        ("marathon", "T0", "XX#....... X###XXXXX. XX.XXXXXX.", "half hard", Spin::Full),
        (
            "marathon",
            "T0",
            ".#........ ###....... .......... .XXXXXXXX.",
            "cw left hard",
            Spin::None,
        ),
        ("marathon", "T0", "..#....... .###...... .XXXXXXXX.", "left cw hard", Spin::Mini),
        ("marathon", "SR", "X#.X...... X##....... ..#X......", "cw hard", Spin::None),
        ("marathon/tgm", "TL", slot, "cw hard", Spin::Full),
        ("marathon/nes", "TL", slot, "cw hard", Spin::Full),
    ];
    for (mode, piece, picture, keys, spin) in table {
        let lock = Play::new(mode).set(piece, picture).keys(keys).last_lock();
        assert_eq!(lock.clear.spin, spin, "{mode} {picture} {keys}");
    }
}
