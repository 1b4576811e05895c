//! Each system's shapes, and where they spawn.

use wallkick::Point;

use crate::rules::play::{Play, sorted};

/// Each piece's box in the states 0, R, 2 and L.
pub type Shapes = [(char, &'static str); 7];

pub const SRS: Shapes = [
    ('I', "..../XXXX/..../.... ..X./..X./..X./..X. ..../..../XXXX/.... .X../.X../.X../.X.."),
    ('O', ".XX/.XX/... .XX/.XX/... .XX/.XX/... .XX/.XX/..."),
    ('T', ".X./XXX/... .X./.XX/.X. .../XXX/.X. .X./XX./.X."),
    ('S', ".XX/XX./... .X./.XX/..X .../.XX/XX. X../XX./.X."),
    ('Z', "XX./.XX/... ..X/.XX/.X. .../XX./.XX .X./XX./X.."),
    ('J', "X../XXX/... .XX/.X./.X. .../XXX/..X .X./.X./XX."),
    ('L', "..X/XXX/... .X./.X./.XX .../XXX/X.. XX./.X./.X."),
];

pub const ARS: Shapes = [
    ('I', "..../XXXX/..../.... ..X./..X./..X./..X. ..../XXXX/..../.... ..X./..X./..X./..X."),
    ('O', ".../.XX/.XX .../.XX/.XX .../.XX/.XX .../.XX/.XX"),
    ('T', ".../XXX/.X. .X./XX./.X. .../.X./XXX .X./.XX/.X."),
    ('S', ".../.XX/XX. X../XX./.X. .../.XX/XX. X../XX./.X."),
    ('Z', ".../XX./.XX ..X/.XX/.X. .../XX./.XX ..X/.XX/.X."),
    ('J', ".../XXX/..X .X./.X./XX. .../X../XXX .XX/.X./.X."),
    ('L', ".../XXX/X.. XX./.X./.X. .../..X/XXX .X./.X./.XX"),
];

pub const NRS: Shapes = [
    ('I', "..../..../XXXX/.... ..X./..X./..X./..X. ..../..../XXXX/.... ..X./..X./..X./..X."),
    ('O', ".../XX./XX. .../XX./XX. .../XX./XX. .../XX./XX."),
    ('T', ".../XXX/.X. .X./XX./.X. .X./XXX/... .X./.XX/.X."),
    ('S', ".../.XX/XX. .X./.XX/..X .../.XX/XX. .X./.XX/..X"),
    ('Z', ".../XX./.XX ..X/.XX/.X. .../XX./.XX ..X/.XX/.X."),
    ('J', ".../XXX/..X .X./.X./XX. X../XXX/... .XX/.X./.X."),
    ('L', ".../XXX/X.. XX./.X./.X. ..X/XXX/... .X./.X./.XX"),
];

pub const WIDE: Shapes = [
    ('I', "XXXX/..../..../.... X.../X.../X.../X..."),
    ('O', "XX/XX"),
    ('T', ".../.X./XXX X../XX./X.. XXX/.X./... ..X/.XX/..X"),
    ('S', "X../XX./.X. .XX/XX./..."),
    ('Z', "XX./.XX/... .X./XX./X.."),
    ('J', "..X/..X/.XX .../X../XXX XX./X../X.. XXX/..X/..."),
    ('L', "X../X../XX. XXX/X../... .XX/..X/..X .../..X/XXX"),
];

/// The cells of `shape` in reading order, with the top-left corner of its box at `corner`.
pub fn cells(shape: &str, corner: Point) -> Vec<Point> {
    let rows = shape.split('/').zip(0..);
    rows.flat_map(|(row, down): (_, i8)| {
        row.match_indices('X').map(move |(x, _)| corner + Point::new(x as i8, -down))
    })
    .collect()
}

#[test]
fn pieces_spawn_where_their_system_puts_them_in_any_mode() {
    // The box's corner for the I and for the rest. SRS has already taken its step down.
    let table = [
        ("marathon", SRS, (3, 20), (3, 20)),
        ("marathon/srs-plus", SRS, (3, 20), (3, 20)),
        ("marathon/tgm", ARS, (3, 20), (3, 20)),
        ("marathon/tgm3", ARS, (3, 20), (3, 20)),
        ("marathon/nes", NRS, (3, 21), (4, 20)),
        ("master", ARS, (3, 20), (3, 20)),
        ("master/srs", SRS, (3, 20), (3, 20)),
        ("master2", ARS, (3, 20), (3, 20)),
        ("nes", NRS, (3, 21), (4, 20)),
        ("wipe", SRS, (3, 19), (3, 19)),
        ("wipe/tgm", ARS, (3, 19), (3, 19)),
        ("wide", WIDE, (6, 22), (6, 22)),
    ];
    for (mode, shapes, for_i, for_others) in table {
        for (letter, states) in shapes {
            let corner = if letter == 'I' { for_i } else { for_others };
            let shape = states.split(' ').next().unwrap();
            let mut play = Play::on_board(mode, "", &letter.to_string());
            assert_eq!(
                play.idle(1).cells(),
                sorted(cells(shape, corner.into())),
                "{mode} {letter}"
            );
        }
    }
}

#[test]
fn srs_stays_above_the_well_when_it_cannot_step_down() {
    let mut play = Play::on_board("marathon", &"....X..... ".repeat(20), "T");
    assert_eq!(play.idle(1).cells(), sorted(cells(".X./XXX", Point::new(3, 21))));
}

#[test]
fn wide_turns_through_its_nineteen_states_both_ways() {
    for (letter, states) in WIDE {
        let states: Vec<_> = states.split(' ').collect();
        for (key, step) in [("cw", 1), ("ccw", 3)] {
            let mut play = Play::on_board("wide", "", &letter.to_string());
            for turns in 1..=4 {
                let expected = cells(states[turns * step % states.len()], Point::new(6, 22));
                assert_eq!(play.keys(key).cells(), sorted(expected), "{letter} {key} {turns}");
            }
        }
    }
}

#[test]
fn pivot_swings_each_piece_about_its_pivot() {
    let table = [
        ('I', 2, [(0, -1), (0, 0), (0, 1), (0, 2)]),
        ('O', 1, [(0, 0), (1, 0), (0, -1), (1, -1)]),
        ('T', 4, [(-1, 0), (0, 0), (1, 0), (0, 1)]),
        ('S', 2, [(0, 1), (0, 0), (1, 0), (1, -1)]),
        ('Z', 2, [(-1, 0), (0, 0), (0, -1), (1, -1)]),
        ('J', 4, [(-1, 0), (-1, -1), (0, -1), (1, -1)]),
        ('L', 4, [(1, 0), (-1, -1), (0, -1), (1, -1)]),
    ];
    for (letter, states, offsets) in table {
        for (key, step) in [("cw", 1), ("ccw", 3)] {
            let mut play = Play::on_board("pivot", "", &letter.to_string());
            play.idle(1);
            for turns in 0..=4 {
                let swing =
                    |cell| (0..turns * step % states).fold(cell, |(a, b): (i8, i8), _| (b, -a));
                let expected = offsets.map(|cell| Point::new(5, 20) + swing(cell).into());
                assert_eq!(play.cells(), sorted(expected), "{letter} {key} {turns}");
                play.keys(key);
            }
        }
    }
}
