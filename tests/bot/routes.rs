//! The path finder: its keys do what they claim, and it finds nothing that timing forbids.

use wallkick::internal::Random;
use wallkick::internal::bot::{Fall, Field, Generator, Placement, Route, Routes, rules};
use wallkick::{Button, Game, Mode, Setup, Spin};

use crate::bot::scene::{built_in, cells, locks, rough_board, setup, spawned};
use crate::rules::generate::load;

fn route_to(game: &Game, target: [(i8, i8); 4]) -> Option<Route> {
    Routes::new(game, true).find(|route| route.choice.placement.cells == cells(target))
}

fn death_with(rules: &str) -> Mode {
    load(&format!(r#"(based_on: "death", rules: ({rules}))"#)).unwrap()
}

#[test]
fn every_route_locks_its_placement_on_its_last_frame() {
    let mut random = Random::new(3);
    let mut checked = 0;
    for (name, level) in [
        ("marathon", 1),
        ("marathon", 15),
        ("endless", 20),
        ("master", 0),
        ("master", 330),
        ("death", 500),
        ("nes", 19),
        ("wide", 31),
        ("wipe", 1),
        ("pivot", 10),
    ] {
        for seed in 0..6 {
            let mode = built_in(name);
            let rows = rough_board(&mut random, rules(&mode).width.into(), 10);
            let setup = Setup::new(mode, seed).with_level(level).unwrap();
            let game = spawned(
                &setup.with_board(&rows.iter().map(String::as_str).collect::<Vec<_>>()).unwrap(),
            );
            for Route { choice, keys } in Routes::new(&game, true) {
                let [(frame, lock)] = locks(&game, &keys)[..] else { panic!("{name}: {keys:?}") };
                assert_eq!(frame + 1, keys.len(), "{name}: {keys:?}");
                assert_eq!(Placement::new(lock.piece, lock.clear.spin), choice.placement, "{name}");
                assert_eq!(keys.contains(&Some(Button::Hold)), choice.uses_hold, "{name}");
                checked += 1;
            }
        }
    }
    assert!(checked > 1000, "only {checked} routes");
}

#[test]
fn with_time_to_spare_every_placement_has_a_route() {
    let mode = load(r#"(based_on: "sprint", rules: (hold: false))"#).unwrap();
    let generator = Generator::new(rules(&mode));
    let board = ["XX........", "X...XXXXXX", "XX.XXXXXXX"];
    for letter in ["I", "O", "T", "S", "Z", "J", "L"] {
        let game = spawned(&setup(mode.clone(), &board, letter));
        let mut placements = Vec::new();
        generator.list(
            &Field::from(game.board()),
            game.piece().unwrap().kind().into(),
            Fall::Free,
            &mut placements,
        );
        let routed: Vec<_> = Routes::new(&game, true).map(|route| route.choice.placement).collect();
        placements.retain(|placement| !routed.iter().any(|routed| routed.is_like(*placement)));
        assert!(placements.is_empty(), "no route to {placements:?}");
    }
}

#[test]
fn a_spin_ends_with_its_turn() {
    let board = ["XX........", "X...XXXXXX", "XX.XXXXXXX"];
    let game = spawned(&setup(built_in("marathon"), &board, "T"));
    let route = route_to(&game, [(1, 1), (2, 1), (3, 1), (2, 0)]).unwrap();
    let clear = locks(&game, &route.keys)[0].1.clear;
    assert_eq!((clear.lines, clear.spin), (2, Spin::Full));
}

#[test]
fn a_piece_is_tucked_into_a_cave_on_its_way_down() {
    let board =
        ["XXXX......", "XX........", "XX........", "XXXX......", "XXXX......", "XXXX......"];
    for name in ["nes", "master", "pivot"] {
        let game = spawned(&setup(built_in(name), &board, "O"));
        assert!(route_to(&game, [(2, 4), (3, 4), (2, 3), (3, 3)]).is_some(), "{name}");
    }
}

#[test]
fn at_20g_a_piece_cannot_climb() {
    let step = [".X........", ".X........"];
    let beyond = [(0, 3), (1, 3), (0, 2), (1, 2)];
    assert!(route_to(&spawned(&setup(built_in("master"), &step, "O")), beyond).is_some());
    assert!(route_to(&spawned(&setup(built_in("death"), &step, "O")), beyond).is_none());
}

#[test]
fn the_lock_delay_limits_how_far_a_piece_slides() {
    let in_the_corner = [(0, 1), (1, 1), (0, 0), (1, 0)];
    // Four taps take seven frames.
    for (delay, is_in_time) in [(7, true), (6, false)] {
        let game = spawned(&setup(death_with(&format!("lock_delay: {delay}")), &[], "O"));
        assert_eq!(route_to(&game, in_the_corner).is_some(), is_in_time, "lock delay {delay}");
    }
}

#[test]
fn irs_stands_up_an_i_that_could_not_turn_on_the_floor() {
    let upright = [(9, 3), (9, 2), (9, 1), (9, 0)];
    let setup = setup(built_in("death"), &[], "I");
    assert!(route_to(&spawned(&setup), upright).is_none());
    let keys = route_to(&Game::new(&setup), upright).unwrap().keys;
    assert!(matches!(keys[0], Some(Button::Cw | Button::Ccw)), "{keys:?}");
}
