//! What ends each guideline mode, and how its level rises.

use wallkick::internal::{Command, Position, Stack};
use wallkick::{Block, Event, Point, Setup};

use crate::rules::play::{Play, holes, mode, placed};

#[test]
fn levels_and_goals_by_rows() {
    // The start level, the last level, and the rows that win.
    let table = [
        ("marathon", 1, 15, Some(150)),
        ("marathon", 12, 15, Some(150)),
        ("sprint", 1, 1, Some(40)),
        ("endless", 1, 999, None),
        ("ultra", 1, 1, None),
        ("zen", 1, 1, None),
        ("versus", 1, 1, None),
        ("practice", 1, 1, None),
    ];
    for (mode, start, last, goal) in table {
        let mut play = Play::at_level(mode, start, "");
        for rows in 1..=goal.unwrap_or(300) {
            assert_eq!(play.clear(1).level(), (start + rows / 10).min(last), "{mode} {rows}");
            assert_eq!(play.status(), if Some(rows) == goal { "won" } else { "playing" }, "{mode}");
        }
        assert_eq!(play.game.is_over(), goal.is_some());
    }
}

#[test]
fn start_levels() {
    let table = [
        ("marathon", 1, 15),
        ("endless", 1, 20),
        ("sprint", 1, 1),
        ("master", 0, 998),
        ("master2", 0, 998),
        ("death", 0, 998),
        ("nes", 0, 19),
        ("wide", 1, 31),
        ("wipe", 1, 8),
        ("pivot", 1, 10),
    ];
    for (name, lowest, highest) in table {
        let setup = Setup::new(mode(name), 1);
        let allowed = (0..1001).filter(|&level| setup.clone().with_level(level).is_ok());
        assert!(allowed.eq(lowest..=highest) && setup.level() == lowest, "{name}");
    }
}

#[test]
fn ultra_lasts_two_minutes() {
    let mut play = Play::new("ultra");
    assert_eq!(play.send(Command::Gravity(false)).idle(7199).status(), "playing");
    let ended = play.idle(1).game.clone();
    assert_eq!((play.status().as_str(), ended.outcome().frames.0), ("won", 7200));
    assert_eq!(play.keys("hard").game, ended);
}

#[test]
fn zen_empties_the_well_instead_of_ending() {
    let mut blocked = Play::on_board("zen", &"....X..... ".repeat(21), "T");
    let mut locked_out = Play::new("zen");
    locked_out.set("O0", &("##........ ##........ ".to_owned() + &"X......... ".repeat(20)));
    for play in [blocked.idle(1), locked_out.keys("hard")] {
        assert_eq!((play.status().as_str(), play.game.board().stack_height()), ("playing", 0));
        assert!(play.game.piece().is_some() && play.events.contains(&(0, Event::WellEmptied)));
    }
}

/// Sweeps away all but the garbage, and clears its top row with an upright I.
fn dig_a_row(play: &mut Play) {
    let board = play.game.board();
    let garbage = |x, y| board.block(Point::new(x, y)).filter(|&block| block == Block::Garbage);
    let stack =
        Stack::from_floor((0..20).map(|y| (0..10).map(|x| garbage(x, y)).collect()).collect());
    let top = stack.rows().len() as i8 - 1;
    let hole = (0..10).find(|&x| garbage(x, top).is_none()).unwrap();
    let piece = Some(placed("IR", (top..top + 4).map(|y| Point::new(hole, y)).collect()));
    play.send(Command::Position(Position { board: Some(stack), piece, ..Position::default() }))
        .keys("hard");
}

#[test]
fn dig_deals_18_rows_10_at_a_time_with_no_hole_above_another() {
    let mut columns = [false; 10];
    for seed in 0..30 {
        let mut play = Play::of(&Setup::new(mode("dig"), seed));
        for left in (1..=18).rev() {
            let board = play.game.board();
            let rows: Vec<_> =
                (0..20).map(|y| holes(board, y)).filter(|holes| holes.len() == 1).collect();
            assert_eq!((rows.len(), play.status().as_str()), (left.min(10), "playing"));
            assert!(rows.windows(2).all(|pair| pair[0] != pair[1]), "seed {seed}: {rows:?}");
            columns[rows[0][0] as usize] = true;
            dig_a_row(&mut play);
        }
        assert_eq!(play.status(), "won");
    }
    assert_eq!(columns, [true; 10]);
}

#[test]
fn rows_of_the_players_own_do_not_count_in_dig() {
    let mut play = Play::new("dig");
    for _ in 0..20 {
        play.set("I0", "####LLLJJJ").keys("hard");
    }
    assert_eq!((play.game.outcome().lines, play.status().as_str()), (20, "playing"));
}
