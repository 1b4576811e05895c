//! Hints, and the worths that the review stands on.

use wallkick::internal::bot::{Appraiser, BotStyle, Choice, LOST, Memory, Placement, hint, rules};
use wallkick::{Game, PieceKind, Spin};

use crate::bot::scene::{built_in, cells, setup, spawned};

const TETRIS_READY: [&str; 4] = ["XXXXXXXXX."; 4];
const IN_THE_WELL: [(i8, i8); 4] = [(9, 3), (9, 2), (9, 1), (9, 0)];

#[test]
fn a_hint_takes_the_perfect_clear_even_through_hold() {
    for (queue, uses_hold) in [("ISZSZS", false), ("SIZSZS", true)] {
        let game = spawned(&setup(built_in("practice"), &TETRIS_READY, queue));
        let hint = hint(&game, BotStyle::Attack).unwrap();
        assert_eq!((hint.piece.cells(), hint.uses_hold), (cells(IN_THE_WELL), uses_hold));
    }
}

#[test]
fn there_is_no_hint_without_a_piece() {
    assert_eq!(hint(&Game::new(&setup(built_in("master"), &[], "T")), BotStyle::Tetris), None);
}

#[test]
fn a_slot_is_worth_more_than_the_same_overhang_without_one() {
    let mode = built_in("marathon");
    let worth = |board: &[&str], style| {
        let game = spawned(&setup(mode.clone(), board, "OOOOOO"));
        let appraisals =
            Appraiser::new(rules(&mode), style).appraise(&game, &Memory::default(), 0, None);
        appraisals.iter().map(|appraisal| appraisal.worth_at_once).max().unwrap()
    };
    let pairs: [[&[&str]; 2]; 3] = [
        [&["XX........", "X...XXXXXX", "XX.XXXXXXX"], &["XX........", "X...XXXXXX", "XXX.XXXXXX"]],
        [&["........XX", "XXXXXX...X", "XXXXXXX.XX"], &["........XX", "XXXXXX...X", "XXXXXX.XXX"]],
        [
            &["XX........", "X.........", "X.XXXXXXXX", "X..XXXXXXX", "X.XXXXXXXX"],
            &["XX........", "X.........", "X.XXXXXXXX", "X.XXXXXXXX", "X..XXXXXXX"],
        ],
    ];
    for [slot, no_slot] in pairs {
        let gain = |style| worth(slot, style) - worth(no_slot, style);
        assert!(gain(BotStyle::Attack) > gain(BotStyle::Survival).max(0) + 300, "{slot:?}");
    }
}

#[test]
fn every_placement_is_appraised_and_covering_the_well_is_among_the_worst() {
    let mode = built_in("master");
    let game = spawned(&setup(mode.clone(), &TETRIS_READY, "OI"));
    let appraisals = Appraiser::new(rules(&mode), BotStyle::Tetris).appraise(
        &game,
        &Memory::default(),
        20_000,
        None,
    );
    assert_eq!(appraisals.len(), 9);
    assert!(appraisals.is_sorted_by(|a, b| a.worth >= b.worth));
    let worst = appraisals[8];
    assert_eq!(
        (worst.piece.cells(), worst.field.holes()),
        (cells([(8, 5), (9, 5), (8, 4), (9, 4)]), 4)
    );
}

#[test]
fn at_20g_only_what_is_reachable_is_appraised_besides_what_was_played() {
    let board = [".X........", ".X........"];
    let beyond = cells([(0, 3), (1, 3), (0, 2), (1, 2)]);
    let mode = built_in("death");
    let game = spawned(&setup(mode.clone(), &board, "OT"));
    let appraiser = Appraiser::new(rules(&mode), BotStyle::Tetris);
    assert_eq!(appraiser.appraise(&game, &Memory::default(), 1000, None).len(), 7);

    let placement = Placement {
        kind: PieceKind::O,
        rotation: Default::default(),
        cells: beyond,
        spin: Spin::None,
    };
    let appraisals = appraiser.appraise(
        &game,
        &Memory::default(),
        1000,
        Some(Choice { placement, uses_hold: false }),
    );
    let played: Vec<_> = appraisals
        .iter()
        .filter(|found| found.was_played)
        .map(|found| found.piece.cells())
        .collect();
    assert_eq!((appraisals.len(), played), (8, vec![beyond]));
}

#[test]
fn a_placement_that_blocks_the_next_piece_is_lost() {
    let mode = built_in("master");
    let game = spawned(&setup(mode.clone(), &["...XXXX..."; 18], "OO"));
    let appraisals = Appraiser::new(rules(&mode), BotStyle::Tetris).appraise(
        &game,
        &Memory::default(),
        1000,
        None,
    );
    for appraisal in &appraisals {
        let blocks = appraisal.piece.cells().iter().any(|cell| (4..=5).contains(&cell.x));
        assert_eq!(appraisal.worth == LOST, blocks, "{:?}", appraisal.piece);
    }
    assert_eq!(appraisals.len(), 9);
}

#[test]
fn a_piece_that_spawned_into_the_stack_is_lost() {
    let mode = built_in("nes");
    let game = spawned(&setup(mode.clone(), &[".XXXXXXXX."; 20], "OO"));
    let placement = Placement::new(game.piece().unwrap(), Spin::None);
    let played = Some(Choice { placement, uses_hold: false });
    let appraisals = Appraiser::new(rules(&mode), BotStyle::Tetris).appraise(
        &game,
        &Memory::default(),
        1000,
        played,
    );
    assert_eq!((appraisals.len(), appraisals[0].worth, appraisals[0].field.holes()), (1, LOST, 0));
    assert_eq!(hint(&game, BotStyle::Tetris).unwrap().piece.cells(), placement.cells);
}
