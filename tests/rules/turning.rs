//! Every turn of every system, against the published tables, on boards that try each offset.

use wallkick::internal::{Command, Position, Random, Stack};
use wallkick::{Block, Point};

use crate::rules::play::{Play, placed, sorted};
use crate::rules::shapes::{ARS, NRS, SRS, Shapes, cells};

type Offsets = &'static [(i8, i8)];
/// The offsets tried after the turn in place.
type Kicks = &'static [(&'static str, Offsets)];

const JLSTZ: Kicks = &[
    ("0R", &[(-1, 0), (-1, 1), (0, -2), (-1, -2)]),
    ("R0", &[(1, 0), (1, -1), (0, 2), (1, 2)]),
    ("R2", &[(1, 0), (1, -1), (0, 2), (1, 2)]),
    ("2R", &[(-1, 0), (-1, 1), (0, -2), (-1, -2)]),
    ("2L", &[(1, 0), (1, 1), (0, -2), (1, -2)]),
    ("L2", &[(-1, 0), (-1, -1), (0, 2), (-1, 2)]),
    ("L0", &[(-1, 0), (-1, -1), (0, 2), (-1, 2)]),
    ("0L", &[(1, 0), (1, 1), (0, -2), (1, -2)]),
];

const I: Kicks = &[
    ("0R", &[(-2, 0), (1, 0), (-2, -1), (1, 2)]),
    ("R0", &[(2, 0), (-1, 0), (2, 1), (-1, -2)]),
    ("R2", &[(-1, 0), (2, 0), (-1, 2), (2, -1)]),
    ("2R", &[(1, 0), (-2, 0), (1, -2), (-2, 1)]),
    ("2L", &[(2, 0), (-1, 0), (2, 1), (-1, -2)]),
    ("L2", &[(-2, 0), (1, 0), (-2, -1), (1, 2)]),
    ("L0", &[(1, 0), (-2, 0), (1, -2), (-2, 1)]),
    ("0L", &[(-1, 0), (2, 0), (-1, 2), (2, -1)]),
];

const I_PLUS: Kicks = &[
    ("0R", &[(1, 0), (-2, 0), (-2, -1), (1, 2)]),
    ("R0", &[(-1, 0), (2, 0), (-1, -2), (2, 1)]),
    ("R2", &[(-1, 0), (2, 0), (-1, 2), (2, -1)]),
    ("2R", &[(-2, 0), (1, 0), (-2, 1), (1, -2)]),
    ("2L", &[(2, 0), (-1, 0), (2, 1), (-1, -2)]),
    ("L2", &[(1, 0), (-2, 0), (1, 2), (-2, -1)]),
    ("L0", &[(1, 0), (-2, 0), (1, -2), (-2, 1)]),
    ("0L", &[(-1, 0), (2, 0), (2, -1), (-1, 2)]),
];

const HALF: Kicks = &[
    ("02", &[(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)]),
    ("20", &[(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)]),
    ("RL", &[(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)]),
    ("LR", &[(-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)]),
];

const I_PLUS_HALF: Kicks =
    &[("02", &[(0, 1)]), ("20", &[(0, -1)]), ("RL", &[(1, 0)]), ("LR", &[(-1, 0)])];

const STATES: [char; 4] = ['0', 'R', '2', 'L'];
const CORNER: Point = Point::new(3, 7);
const ROWS: i8 = 12;

/// One turn of one piece, with its box at `CORNER`.
struct Case {
    letter: char,
    from: char,
    to: char,
    key: &'static str,
    before: Vec<Point>,
    /// The new state, unmoved, in reading order.
    after: Vec<Point>,
    filled: Vec<Point>,
}

impl Case {
    fn is_blocked(&self, cell: Point) -> bool {
        !(0..10).contains(&cell.x) || self.filled.contains(&cell)
    }

    fn moved(&self, offset: (i8, i8)) -> Vec<Point> {
        sorted(self.after.iter().map(|&cell| cell + offset.into()))
    }

    fn look_up(&self, tables: [Kicks; 2]) -> Offsets {
        let turn = String::from_iter([self.from, self.to]);
        tables.concat().into_iter().find(|row| row.0 == turn).unwrap().1
    }

    fn play(&self, fresh: &Play) -> (char, Vec<Point>) {
        let block = |x, y| self.filled.contains(&Point::new(x, y)).then_some(Block::Garbage);
        let rows = (0..ROWS).map(|y| (0..10).map(|x| block(x, y)).collect()).collect();
        let piece = placed(&String::from_iter([self.letter, self.from]), self.before.clone());
        let board = Some(Stack::from_floor(rows));
        let piece = Some(piece);
        let mut play = fresh.clone();
        play.send(Command::Position(Position { board, piece, ..Position::default() }))
            .keys(self.key);
        (play.state().parse().unwrap(), play.cells())
    }

    /// Solid boards with room for each offset near by, then for each two that are `listed`, so that
    /// their order shows, and then loose boards.
    fn boards(&self, listed: Offsets, random: &mut Random) -> Vec<Vec<Point>> {
        let well = || (0..ROWS).flat_map(|y| (0..10).map(move |x| Point::new(x, y)));
        let free = || well().filter(|cell| !self.before.contains(cell));
        let near = (-2..=2).flat_map(|x| (-2..=2).map(move |y| [(x, y); 2]));
        let pairs = listed.iter().flat_map(|&a| listed.iter().map(move |&b| [a, b]));
        let solid = |pair: [(i8, i8); 2]| {
            let room = pair.map(|offset| self.moved(offset)).concat();
            free().filter(|cell| !room.contains(cell)).collect()
        };
        let loose = |_| free().filter(|_| random.below(4) == 0).collect();
        near.chain(pairs).map(solid).chain((0..60).map(loose)).collect()
    }
}

/// `offsets` gives what a case tries after the turn in place, or `None` if there is no such turn.
fn check(mode: &str, shapes: Shapes, offsets: fn(&Case) -> Option<Offsets>) {
    let fresh = Play::new(mode);
    let mut random = Random::new(1);
    let turns =
        (0..4).flat_map(|from| [("cw", 1), ("half", 2), ("ccw", 3)].map(|turn| (from, turn)));
    for (from, (key, quarters)) in turns {
        for (letter, states) in shapes {
            let to = (from + quarters) % 4;
            let [before, after] =
                [from, to].map(|s| cells(states.split(' ').nth(s).unwrap(), CORNER));
            let from = STATES[from];
            let to = STATES[to];
            let mut case = Case { letter, from, to, key, before, after, filled: Vec::new() };
            for filled in case.boards(offsets(&case).unwrap_or_default(), &mut random) {
                case.filled = filled;
                let tried = offsets(&case).map_or(vec![], |kicks| [&[(0, 0)], kicks].concat());
                let fits = |cells: &Vec<Point>| !cells.iter().any(|&cell| case.is_blocked(cell));
                let turned = tried.into_iter().map(|offset| case.moved(offset)).find(fits);
                let expected =
                    turned.map_or((from, sorted(case.before.clone())), |cells| (to, cells));
                assert_eq!(
                    case.play(&fresh),
                    expected,
                    "{mode} {letter}{from} {key} {:?}",
                    case.filled
                );
            }
        }
    }
}

fn srs(case: &Case) -> Option<Offsets> {
    Some(case.look_up([if case.letter == 'I' { I } else { JLSTZ }, HALF]))
}

fn tgm(case: &Case) -> Option<Offsets> {
    let first_blocked = case.after.iter().find(|&&cell| case.is_blocked(cell));
    let is_centre_blocked = first_blocked.is_some_and(|cell| cell.x == CORNER.x + 1);
    match (case.key, case.letter, case.from) {
        ("half", ..) => None,
        (_, 'I', _) => Some(&[]),
        (_, 'J' | 'L' | 'T', '0' | '2') if is_centre_blocked => Some(&[]),
        _ => Some(&[(1, 0), (-1, 0)]),
    }
}

fn without_kicks(case: &Case) -> Option<Offsets> {
    (case.key != "half").then_some(&[])
}

#[test]
fn srs_kicks() {
    check("marathon", SRS, srs);
}

#[test]
fn srs_plus_kicks() {
    check("marathon/srs-plus", SRS, |case| match case.letter {
        'I' => Some(case.look_up([I_PLUS, I_PLUS_HALF])),
        _ => srs(case),
    });
}

#[test]
fn tgm_kicks() {
    check("master", ARS, tgm);
}

#[test]
fn tgm3_kicks() {
    check("master/tgm3", ARS, |case| {
        let is_grounded = case.before.iter().any(|&cell| case.is_blocked(cell + Point::new(0, -1)));
        match (case.key, case.letter, case.to) {
            ("half", ..) => None,
            (_, 'I', '0' | '2') => Some(&[(1, 0), (2, 0), (-1, 0)]),
            (_, 'I', _) if is_grounded => Some(&[(0, 1), (0, 2)]),
            (_, 'T', '2') => Some(&[(1, 0), (-1, 0), (0, 1)]),
            _ => tgm(case),
        }
    });
}

#[test]
fn nes_and_wipe_never_kick() {
    check("nes", NRS, without_kicks);
    check("wipe", SRS, without_kicks);
    check("wipe/tgm3", ARS, without_kicks);
}

#[test]
fn tgm3_gives_each_piece_one_floor_kick() {
    let mut play = Play::at_level("master/tgm3", 500, "II");
    for _ in 0..2 {
        play.until_spawn();
        assert_eq!(play.keys("cw").state(), "R");
        assert_eq!(play.keys("cw").state(), "2");
        assert_eq!(play.keys("cw").state(), "2");
        play.lock();
    }
}

#[test]
fn the_centre_column_rule_reads_the_first_blocked_cell() {
    let turned = |picture| Play::new("master").set("L0", picture).keys("cw").state();
    assert_eq!(turned(".......... ...###.... ...#X....."), "0");
    assert_eq!(turned("...X...... ...###.... ...#X....."), "R");
}
