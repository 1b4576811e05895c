//! What NES and TGM players practise with: tournament rules, drills, credit rolls and medals.

use wallkick::internal::analysis::{Medal, Metal, Stats, medals};
use wallkick::internal::{roll_remaining, rules_hash};
use wallkick::{Event, Frames, PieceKind, Setup};

use crate::rules::corrections::with;
use crate::rules::play::{Play, holes, mode};

/// Clears `rows` with the next piece, once it has come.
fn clear(play: &mut Play, rows: u8) -> &mut Play {
    if play.game.piece().is_none() {
        play.until_spawn();
    }
    play.clear(rows)
}

#[test]
fn a_tournament_start_first_rises_where_the_console_does() {
    for (start, rows) in
        [(9, 100), (18, 130), (19, 140), (24, 190), (25, 200), (26, 200), (29, 200)]
    {
        let mut play = Play::at_level("nes-tournament", start, "");
        while play.level() == start {
            clear(&mut play, 2);
        }
        assert_eq!(play.game.outcome().lines, rows, "from {start}");
    }
}

#[test]
fn a_tournament_score_passes_a_million_and_the_pieces_fall_twice_as_fast_from_39() {
    let mut play = Play::at_level("nes-tournament", 29, "");
    let rows_in_a_frame = |play: &mut Play| {
        play.until_spawn();
        let before = play.y();
        before - play.idle(1).y()
    };
    while play.level() < 38 {
        clear(&mut play, 4);
    }
    assert_eq!(rows_in_a_frame(&mut play), 1);
    while play.level() < 39 {
        clear(&mut play, 4);
    }
    assert_eq!((play.game.outcome().lines, rows_in_a_frame(&mut play)), (292, 2));
    assert!(play.score() > 2_000_000);
}

#[test]
fn the_transition_drill_begins_ten_rows_short_of_the_first_rise() {
    let mut play = Play::at_level("nes-transition", 18, "");
    assert_eq!((play.game.outcome().lines, play.score()), (120, 500_000));
    assert_eq!([4, 4, 2].map(|rows| clear(&mut play, rows).level()), [18, 18, 19]);
}

#[test]
fn in_the_tap_drill_a_clear_moves_the_gap_and_a_miss_takes_the_score() {
    let mut play = Play::at_level("nes-taps", 5, "");
    let gap = |play: &Play| holes(play.game.board(), 0);
    let first = gap(play.idle(1));
    assert_eq!(
        (play.piece().kind(), first.len(), play.game.board().stack_height()),
        (PieceKind::I, 1, 4)
    );
    clear(&mut play, 1).until_spawn();
    let second = gap(&play);
    assert!(second.len() == 1 && second != first);
    assert_eq!(play.score(), 1200 * 6);
    play.lock().until_spawn();
    assert_eq!((gap(&play), play.score(), play.game.board().stack_height()), (second, 0, 4));
}

#[test]
fn the_drought_drill_takes_out_as_many_i_pieces_as_it_is_set_to() {
    let dealt = |redraws: u8| {
        let rules = format!("i_redraws: {redraws}");
        let mut play = Play::of(&Setup::new(with("nes-drought", &rules), 1));
        let is_i = |_: &u32| {
            clear(&mut play, 0).until_spawn();
            play.piece().kind() == PieceKind::I
        };
        (0..350).filter(is_i).count()
    };
    assert!((35..65).contains(&dealt(0)) && (5..25).contains(&dealt(12)));
    assert_eq!(dealt(16), 0);
}

#[test]
fn a_pause_comes_before_the_rolls_of_tgm3_with_their_clock_stopped() {
    for (name, level, rules, pause) in [
        ("master3", 998, "time_limit: None", 135),
        ("shirase", 1299, "torikans: []", 135),
        ("shirase", 1299, "roll_pause: 0", 12),
    ] {
        let mut play = Play::of(&Setup::new(with(name, rules), 1).with_level(level).unwrap());
        let locked = play.idle(1).clear(1).frame() - 1;
        let spawned = play.until_spawn();
        assert_eq!(spawned - locked - 1, pause, "{name}");
        let used = Frames(3238) - roll_remaining(&play.game).unwrap();
        assert_eq!(used.0 <= 1, pause == 135, "{name}: {used}");
    }
}

#[test]
fn tgm_plus_keeps_its_stack_for_the_roll() {
    for (name, keeps) in [("tgm-plus", true), ("master2", false)] {
        let mut play = Play::at_level(name, 998, "");
        play.idle(1).clear(1).until_spawn();
        assert!(play.events.iter().any(|(_, event)| *event == Event::CreditRoll));
        assert_eq!(play.game.board().stack_height() > 0, keeps, "{name}");
    }
}

#[test]
fn a_shirase_practice_is_graded_for_the_sections_that_it_played() {
    let mut play = Play::at_level("shirase", 1299, "");
    assert_eq!(play.idle(1).grade(), "");
    assert_eq!(play.clear(1).grade(), "S1");
}

#[test]
fn the_corrections_start_no_new_score_table() {
    for (name, as_before) in [
        ("master3", "roll_pause: 0, shifts_multipliers: false"),
        ("shirase", "roll_pause: 0, grades_skipped_sections: true"),
        ("tgm-plus", "roll_keeps_stack: false"),
        ("nes", "late_level_ups: false"),
    ] {
        assert_eq!(rules_hash(&mode(name)), rules_hash(&with(name, as_before)), "{name}");
    }
}

/// The figures after clears of these sizes.
fn figures(name: &str, level: u32, clears: &[u8]) -> (Stats, Play) {
    let mut play = Play::at_level(name, level, "");
    play.stats = Some(Stats::new(&play.game));
    for &rows in clears {
        clear(&mut play, rows);
    }
    (play.stats.take().unwrap(), play)
}

#[test]
fn burn_counts_from_the_last_tetris_and_the_transition_is_the_score_at_the_first_rise() {
    let (stats, play) = figures("nes", 0, &[1, 4, 2, 0, 1]);
    assert_eq!((stats.console.burn, stats.console.transition_score), (3, None));
    assert_eq!(stats.console.pieces.iter().sum::<u32>(), play.pieces());
    let (at_rise, play) = figures("nes", 0, &[4, 4, 4]);
    let (later, _) = figures("nes", 0, &[4, 4, 4, 4, 4, 4]);
    assert_eq!([at_rise, later].map(|it| it.console.transition_score), [Some(play.score()); 2]);
}

#[test]
fn five_taps_three_frames_apart_are_twenty_a_second() {
    let (stats, mut play) = figures("nes", 0, &[]);
    play.stats = Some(stats);
    play.idle(1);
    for _ in 0..5 {
        play.keys("+left").keys("-left").idle(1);
    }
    let rate = play.stats.unwrap().console.tap_rate().unwrap();
    assert_eq!(format!("{rate:.2}"), "20.03");
}

#[test]
fn medals_go_by_the_arcades_counts() {
    let tetrises = |count| [4, 0].repeat(count);
    for (name, clears, medal, metal) in [
        ("master2", tetrises(9), Medal::Skill, None),
        ("master2", tetrises(10), Medal::Skill, Some(Metal::Bronze)),
        ("death", tetrises(10), Medal::Skill, Some(Metal::Silver)),
        ("master3", tetrises(20), Medal::Skill, Some(Metal::Silver)),
        ("master", tetrises(10), Medal::Skill, None),
        ("master2", vec![2, 2, 1, 2, 2], Medal::Combo, Some(Metal::Bronze)),
        ("master2", vec![2, 2, 0, 2, 2], Medal::Combo, None),
        ("master2", vec![2; 7], Medal::Combo, Some(Metal::Gold)),
        ("master2", tetrises(17), Medal::SectionTime, Some(Metal::Gold)),
    ] {
        let (stats, play) = figures(name, 0, &clears);
        let earned = medals(&stats, &play.game);
        let found = earned.iter().find(|(it, _)| *it == medal).map(|&(_, metal)| metal);
        assert_eq!(found, metal, "{name}, {clears:?}");
    }
}
