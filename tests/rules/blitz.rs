//! Blitz: its levels, gravity and scoring.

use crate::rules::guideline_scoring::drill;
use crate::rules::play::Play;

/// What each of these clears earns.
fn points(clears: &str) -> Vec<u64> {
    let mut play = Play::new("blitz");
    let earned = |name| {
        let before = play.score();
        drill(name).into_iter().fold(&mut play, Play::send).keys("").score() - before
    };
    clears.split(' ').map(earned).collect()
}

#[test]
fn each_level_lasts_longer_than_the_one_before() {
    let mut play = Play::new("blitz");
    for (level, rows) in (1..).zip([3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 24, 26, 28, 30]) {
        for _ in 0..rows {
            assert_eq!(play.level(), level);
            play.clear(1);
        }
    }
    assert_eq!(play.level(), 15);
}

#[test]
fn a_clear_is_scored_at_the_level_that_it_reaches() {
    assert_eq!(points("tetris nothing tetris"), [800 * 2, 0, 1200 * 3]);
}

#[test]
fn every_perfect_clear_adds_3500_and_keeps_no_chain_alive() {
    assert_eq!(points("perfect1"), [3600]);
    assert_eq!(points("tetris nothing perfect4")[2], (1200 + 3500) * 3);
    assert_eq!(points("tetris nothing perfect1 nothing tetris")[4], 800 * 3);
}
