use wallkick::internal::analysis::Finesse;
use wallkick::internal::bot::rules;
use wallkick::internal::controls::Control::{self, *};
use wallkick::internal::practice::{Drill, DrillRecord};
use wallkick::{Mode, Rotation, Setup, Spin};

use crate::playing::fingers::{Fingers, leftmost, setup};

/// The fewest keys by leftmost column.
const COSTS: [(&str, Rotation, &[usize]); 9] = [
    ("O", Rotation::Spawn, &[1, 2, 2, 1, 0, 1, 2, 2, 1]),
    ("I", Rotation::Spawn, &[1, 2, 1, 0, 1, 2, 1]),
    ("I", Rotation::Right, &[2, 2, 2, 2, 1, 1, 2, 2, 2, 2]),
    ("SZ", Rotation::Spawn, &[1, 2, 1, 0, 1, 2, 2, 1]),
    ("SZ", Rotation::Right, &[2, 2, 2, 1, 1, 2, 3, 2, 2]),
    ("TJL", Rotation::Spawn, &[1, 2, 1, 0, 1, 2, 2, 1]),
    ("TJL", Rotation::Right, &[2, 2, 3, 2, 1, 2, 3, 3, 2]),
    ("TJL", Rotation::Reverse, &[3, 4, 3, 2, 3, 4, 4, 3]),
    ("TJL", Rotation::Left, &[2, 3, 2, 1, 2, 3, 3, 2, 2]),
];

fn faults(setup: &Setup, keys: &[Control]) -> u32 {
    let mut fingers = Fingers::on(setup);
    fingers.type_out(keys).until(|fingers| !fingers.locks.is_empty());
    fingers.stats.faults
}

#[test]
fn every_placement_has_its_published_cost_and_one_key_more_is_a_fault() {
    let finesse = Finesse::of(rules(&Mode::built_in("sprint").unwrap())).unwrap();
    for (kinds, rotation, costs) in COSTS {
        for (kind, (column, &cost)) in
            kinds.chars().flat_map(|kind| costs.iter().enumerate().map(move |cost| (kind, cost)))
        {
            let setup = setup("sprint", &kind.to_string());
            let mut fingers = Fingers::on(&setup);
            fingers
                .tap(&vec![Cw; rotation as usize])
                .tap(&[WallLeft])
                .tap(&vec![Right; column])
                .wait(1);
            let keys = finesse.keys(Rotation::Spawn, fingers.piece()).unwrap();
            assert_eq!(keys.len(), cost, "{kind} {rotation:?} at {column}");

            let mut replayed = Fingers::on(&setup);
            replayed.type_out(keys).type_out(&[Hard]);
            assert_eq!(
                (leftmost(replayed.locks[0].piece), replayed.stats.faults),
                (column as i8, 0)
            );
            assert_eq!(faults(&setup, &[&[Left, Right], keys, &[Hard]].concat()), 1);
        }
    }
}

#[test]
fn a_tuck_and_a_spin_are_no_faults() {
    let roof = setup("sprint", "I").with_board(&["XXX.......", ".........."]).unwrap();
    assert_eq!(faults(&roof, &[Right, Floor, Left, Left, Left, Left, Hard]), 0);

    let mut fingers = Fingers::on(
        &setup("sprint", "T").with_board(&["XXXX......", "XXX...XXXX", "XXXX.XXXXX"]).unwrap(),
    );
    fingers.type_out(&[Left, Right, Cw, Floor]).wait(50).type_out(&[Cw, Hard]);
    assert_eq!((fingers.locks[0].clear.spin, fingers.stats.faults), (Spin::Full, 0));
}

#[test]
fn keys_before_a_hold_do_not_count_against_the_next_piece() {
    assert_eq!(faults(&setup("sprint", "TO"), &[Left, Left, Cw, Hold, Hard]), 0);
}

#[test]
fn pieces_dropped_in_one_frame_each_have_their_own_keys() {
    let mut fingers = Fingers::new("sprint", "OO");
    fingers.tap(&[Hard, Left]).wait(1).tap(&[Hard]).wait(1);
    assert_eq!((fingers.locks.len(), fingers.stats.faults, fingers.stats.keys), (2, 0, 3));
}

#[test]
fn a_run_of_key_repeats_is_one_key() {
    let mut fingers = Fingers::new("sprint", "T");
    fingers.tap(&[Left]).wait(30);
    for _ in 0..6 {
        fingers.tap(&[Left]).wait(2);
    }
    fingers.type_out(&[Hard]);
    assert_eq!((fingers.stats.keys, fingers.stats.faults), (2, 0));
    assert_eq!(
        faults(&setup("sprint", "T"), &[Left, Left, Left, Hard]),
        1,
        "three taps are three keys"
    );
}

#[test]
fn each_quick_hard_drop_is_a_key() {
    let mut fingers = Fingers::new("sprint", "OOOO");
    for _ in 0..4 {
        fingers.tap(&[Hard]).wait(2);
    }
    assert_eq!((fingers.locks.len(), fingers.stats.keys), (4, 4));
}

#[test]
fn finesse_is_judged_only_with_srs_shapes_ten_wide_and_below_1g() {
    let judged = |mode: &str, rotation: &str| {
        Finesse::of(rules(&Mode::built_in(mode).unwrap().with_rotation(rotation).unwrap()))
            .is_some()
    };
    assert_eq!(
        [judged("sprint", "srs-plus"), judged("master", "srs"), judged("sprint", "tgm")],
        [true, true, false]
    );
    assert!(Finesse::of(rules(&Mode::built_in("wide").unwrap())).is_none());
    assert_eq!(faults(&setup("marathon", "O").with_level(15).unwrap(), &[Left, Right, Hard]), 0);
}

#[test]
fn the_drill_repeats_a_fault_and_comes_back_to_it_more_often() {
    let mut drill = Drill::new(DrillRecord::default(), &[], 7);
    let weak = drill.target();
    drill.record_try(true);
    assert_eq!(drill.target(), weak);

    let mut record = DrillRecord::default();
    for _ in 0..3 {
        record.add(weak.into(), true);
    }
    let offers = |record: &DrillRecord| {
        (0..600).filter(|&seed| Drill::new(record.clone(), &[], seed).target() == weak).count()
    };
    assert!(offers(&record) > 5 * offers(&DrillRecord::default()).max(4));
}
