//! The randomizers: known answers, which every replay depends on, and their published odds.

use std::collections::BTreeMap;

use wallkick::internal::{Command, Position, Random};
use wallkick::{Piece, PieceKind, Setup};

use crate::rules::play::{Play, kind, mode};

fn deal(name: &str, seed: u64, count: usize) -> Vec<Piece> {
    let mut play = Play::of(&Setup::new(mode(name), seed));
    let mut pieces = vec![play.idle(1).piece()];
    // A position without a piece makes the next one spawn.
    let skip = || Command::Position(Position::default());
    pieces.extend((1..count).map(|_| play.send(skip()).idle(1).piece()));
    pieces
}

fn letters(name: &str, seed: u64, count: usize) -> Vec<char> {
    deal(name, seed, count).iter().map(|piece| piece.kind().letter()).collect()
}

/// Four standard deviations either way.
fn assert_share(count: usize, total: usize, share: f64, what: impl std::fmt::Debug) {
    let expected = total as f64 * share;
    let allowed = 4.0 * (expected * (1.0 - share)).sqrt();
    assert!((count as f64 - expected).abs() <= allowed, "{what:?}: {count}, not about {expected}");
}

fn tally<T: Ord>(items: impl IntoIterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    for item in items.into_iter() {
        *counts.entry(item).or_default() += 1;
    }
    counts
}

#[test]
fn the_generator_is_splitmix64() {
    let mut random = Random::new(0);
    let numbers = [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4, 0x06c4_5d18_8009_454f];
    assert_eq!(numbers.map(|_| random.next_u64()), numbers);
}

/// The answers come from a separate program that follows docs/replay-format.md.
#[test]
fn known_answers() {
    let table = [
        ("marathon", "ZITOLJSZOSTLJIOJLTZISZOSJLITOTZSJILLZTOSJI"),
        ("master", "LITJSZOTJZLSOJTLZOITSZJITLZOIJJTSLZITOJZTL"),
        ("master2", "LITJSZOTJLSZOJLTZOILTSZJITLZOIJTSLZITOJZLS"),
        ("nes", "STZTISJSJOZILJLZIOSLZOLZZJSZZTTOTISTZLZLTJ"),
        ("wide", "J0T0L2O0TRSRL2O0LRLRZRTRJLTLT0JRT0IRJRSRL2"),
        ("wipe", "Z0T0J2I2ORSLJ2O2LRJRS2ORJLTLO0ZRT0ILZRS2J2"),
        ("pivot", "Z0O0L2IRTRSRJ2O0LRJRSRI0ZRTLO0Z0T0IRLRSRJ2"),
    ];
    for (mode, expected) in table {
        let has_states = expected.contains('0');
        let name = |piece: &Piece| match has_states {
            true => format!("{:?}{}", piece.kind(), piece.rotation()),
            false => format!("{:?}", piece.kind()),
        };
        assert!(
            deal(mode, 2024, 42).iter().map(name).collect::<String>().starts_with(expected),
            "{mode}"
        );
    }
    assert_eq!(letters("death", 2024, 42), letters("master2", 2024, 42));
}

#[test]
fn the_rotation_system_does_not_change_the_pieces() {
    assert_eq!(letters("marathon/tgm", 5, 50), letters("sprint", 5, 50));
    assert_eq!(letters("master/srs", 5, 50), letters("master", 5, 50));
}

#[test]
fn the_previews_are_the_pieces_that_come() {
    let mut play = Play::of(&Setup::new(mode("marathon"), 5).with_queue([PieceKind::O; 3]));
    let coming = ['O', 'O'].into_iter().chain(letters("marathon", 5, 3)).map(kind);
    assert!(play.idle(1).game.next().eq(coming));
}

#[test]
fn a_bag_holds_all_seven_in_any_order() {
    for mode in ["marathon", "pivot"] {
        let pieces = letters(mode, 1, 7 * 2000);
        assert!(pieces.chunks(7).all(|bag| tally(bag).len() == 7));
        let places = tally(pieces.iter().zip((0..7).cycle()));
        assert_eq!(places.len(), 49);
        for (place, count) in places.into_iter() {
            assert_share(count, 2000, 1.0 / 7.0, place);
        }
    }
}

#[test]
fn a_history_piece_comes_only_when_every_roll_hits_the_history() {
    for (mode, rolls, history) in [("master", 4, "ZZZ"), ("master2", 6, "SSZ")] {
        let games = (0..3000).map(|seed| history.chars().chain(letters(mode, seed, 5)).collect());
        let games: Vec<Vec<char>> = games.collect();
        let firsts = tally(games.iter().map(|game| game[3]));
        assert_eq!(String::from_iter(firsts.keys()), "IJLT");
        for (first, count) in firsts.into_iter() {
            assert_share(count, 3000, 0.25, first);
        }

        let windows = games.iter().flat_map(|game| game.windows(5));
        let hits = tally(
            windows.map(|window| (tally(&window[..4]).len(), window[..4].contains(&window[4]))),
        );
        for kinds in [3, 4] {
            let hit = hits[&(kinds, true)];
            let missed = hits[&(kinds, false)];
            assert_share(hit, hit + missed, (kinds as f64 / 7.0).powi(rolls), (mode, kinds));
        }
    }
}

#[test]
fn the_nes_rolls_again_on_a_repeat_and_favours_one_piece() {
    let order = [('T', 2), ('J', 7), ('Z', 8), ('O', 10), ('S', 11), ('L', 14), ('I', 18)];
    let pairs = tally(letters("nes", 1, 50_000).windows(2).map(|pair| (pair[0], pair[1])));
    for (previous, id) in order {
        let total = order.iter().map(|(next, _)| pairs[&(previous, *next)]).sum();
        for (index, (next, _)) in order.into_iter().enumerate() {
            let second_rolls = (0..8).filter(|roll| (roll + id) % 7 == index).count() as f64;
            let share = f64::from(next != previous) / 8.0 + 2.0 / 8.0 * second_rolls / 8.0;
            assert_share(pairs[&(previous, next)], total, share, (previous, next));
        }
    }
}

#[test]
fn the_retro_modes_deal_every_state() {
    for (mode, states) in [("wide", 19), ("wipe", 28), ("pivot", 19)] {
        let dealt =
            tally(deal(mode, 1, 21_000).iter().map(|piece| (piece.kind(), piece.rotation())));
        assert_eq!(dealt.len(), states, "{mode}");
        for (state, &count) in &dealt {
            let of_this_kind = dealt.keys().filter(|other| other.0 == state.0).count();
            let one_in = if mode == "wide" { 19 } else { 7 * of_this_kind };
            assert_share(count, 21_000, 1.0 / one_in as f64, (mode, state));
        }
    }
}
