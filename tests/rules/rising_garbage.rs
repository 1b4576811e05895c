//! The garbage of Shirase and TGM+.

use wallkick::{Event, Setup};

use crate::rules::arcade_grades::start;
use crate::rules::generate::load;
use crate::rules::play::{Play, holes};

fn has_just_risen(play: &Play) -> bool {
    play.events.contains(&(play.frame() - 1, Event::Garbage(1)))
}

/// Lets a piece spawn, and locks another that clears `rows` in its place.
fn spawn_and_clear(play: &mut Play, rows: u8) -> bool {
    play.until_spawn();
    has_just_risen(play.clear(rows))
}

#[test]
fn tgm_plus_raises_a_row_for_so_many_pieces_that_clear_nothing() {
    for section in 0..10 {
        let mut play = start("tgm-plus", section * 100);
        play.clear(0).clear(1);
        let misses = (2..20).find(|_| has_just_risen(play.clear(0)));
        assert_eq!(misses, Some(13 - section));
    }
}

#[test]
fn tgm_plus_goes_round_its_24_rows() {
    let mut play = start("tgm-plus", 900);
    let mut next_row = || {
        for _ in 0..4 {
            play.clear(0);
        }
        holes(play.game.board(), 0).iter().map(i8::to_string).collect::<String>()
    };
    let rows: Vec<_> = (0..25).map(|_| next_row()).collect();
    assert_eq!(rows.join(" "), "0 0 0 0 9 9 9 9 01 0 0 89 9 9 2 12 1 7 78 8 45 45 4 345 0");
}

#[test]
fn shirase_copies_the_bottom_row_for_so_many_spawns_less_the_rows_cleared() {
    let table = [
        (400, None),
        (500, Some(20)),
        (600, Some(18)),
        (700, Some(10)),
        (800, Some(9)),
        (900, Some(8)),
        (1000, None),
    ];
    for (level, spawns) in table {
        let mut play = start("shirase", level);
        assert_eq!((1..40).find(|_| spawn_and_clear(&mut play, 0)), spawns, "{level}");
        if spawns.is_some() {
            assert_eq!(
                [0, 1].map(|y| holes(play.game.board(), y)),
                [(); 2].map(|_| Vec::from_iter(1..9))
            );
        }
    }
    let mut play = start("shirase", 900);
    let risen = [0, 0, 0, 0, 0, 0, 0, 2, 0, 0].map(|rows| spawn_and_clear(&mut play, rows));
    assert_eq!(risen.iter().position(|&has_risen| has_risen), Some(9));
}

#[test]
fn any_mode_can_have_it_with_rows_that_fit_its_well() {
    let with = |row: &str| {
        let rule = format!("rising_garbage: (every: 1, counts: Misses, rows: Pattern([{row:?}]))");
        load(&format!("(based_on: \"sprint\", rules: ({rule}))"))
    };
    let mut play = Play::of(&Setup::new(with("XX.XXXXXXX").unwrap(), 1));
    assert_eq!(holes(play.keys("hard").game.board(), 0), [2]);
    for row in ["XX.X", "XXXXXXXXXX", ".........."] {
        assert!(with(row).unwrap_err().contains("`rising_garbage` needs a pattern"), "{row}");
    }
}
