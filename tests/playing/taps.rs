//! Play in a terminal that reports no key releases.

use wallkick::Rotation;
use wallkick::internal::controls::Control::{self, *};

use crate::playing::fingers::{Fingers, leftmost, setup};

const ONE_OF_EACH_MACHINE: [&str; 5] = ["marathon", "master", "nes", "wide", "pivot"];

#[test]
fn a_soft_drop_tap_is_one_row() {
    for mode in ONE_OF_EACH_MACHINE {
        let mut fingers = Fingers::new(mode, "T");
        let row = fingers.row();
        fingers.tap(&[Soft]).wait(10);
        assert_eq!(fingers.row(), row - 1, "{mode}");
    }
}

#[test]
fn a_burst_of_taps_is_played_whole_and_in_order() {
    for mode in ONE_OF_EACH_MACHINE {
        let mut burst = Fingers::new(mode, "T");
        let mut paced = Fingers::new(mode, "T");
        let keys = [Left, Left, Cw, Right, Cw, Ccw, Left];
        burst.tap(&keys).wait(14);
        for key in keys {
            paced.tap(&[key]).wait(2);
        }
        assert_eq!(burst.piece(), paced.piece(), "{mode}");
        assert_eq!(burst.piece().rotation(), Rotation::Right, "{mode}");
    }
}

#[test]
fn a_burst_of_soft_drops_is_as_many_rows() {
    for mode in ONE_OF_EACH_MACHINE {
        let mut fingers = Fingers::new(mode, "T");
        let row = fingers.row();
        fingers.tap(&[Soft; 5]).wait(18);
        assert_eq!(fingers.row(), row - 5, "{mode}");
    }
}

#[test]
fn a_repeating_soft_drop_stops_soon_after_its_key() {
    let mut fingers = Fingers::new("marathon", "T");
    for _ in 0..15 {
        fingers.tap(&[Soft]).wait(2);
    }
    let row = fingers.row();
    assert!((1..=2).contains(&(row - fingers.wait(20).row())));
}

#[test]
fn the_wall_key_is_instant_only_in_guideline_modes() {
    // The first shift, then DAS and the repeats for the columns that are left.
    for (mode, frames) in [
        ("marathon", 1),
        ("master", 1 + 15 + 1),
        ("nes", 1 + 16 + 2 * 6),
        ("pivot", 1 + 10 + 2 * 3),
    ] {
        let mut fingers = Fingers::new(mode, "T");
        assert_eq!(
            fingers.tap(&[WallLeft]).until(|fingers| fingers.column() == 0),
            frames,
            "{mode}"
        );
    }
}

#[test]
fn a_drop_typed_after_the_wall_key_waits_for_the_wall() {
    for (mode, drop) in
        [("marathon", Hard), ("master", Floor), ("nes", Floor), ("wide", Floor), ("wipe", Hard)]
    {
        let mut fingers = Fingers::new(mode, "TT");
        fingers.tap(&[WallLeft, drop]).until(|fingers| !fingers.locks.is_empty());
        assert_eq!(leftmost(fingers.locks[0].piece), 0, "{mode}");
        assert!(fingers.game.frame().0 < 100, "{mode} dropped the piece rather than let it fall");
    }
}

#[test]
fn an_assist_ends_with_its_piece() {
    for mode in ["master", "nes", "wide"] {
        let mut fingers = Fingers::new(mode, "TT");
        let column = fingers.column();
        let row = fingers.row();
        fingers
            .tap(&[WallRight, Floor])
            .until(|fingers| fingers.locks.len() == 1 && fingers.game.piece().is_some());
        fingers.wait(10);
        assert_eq!((fingers.column(), fingers.row()), (column, row), "{mode}");
    }
}

#[test]
fn the_floor_key_lands_without_locking_and_a_tuck_can_follow() {
    let mut fingers =
        Fingers::on(&setup("marathon", "I").with_board(&["XXX.......", ".........."]).unwrap());
    fingers.tap(&[Floor, WallLeft]).until(|fingers| fingers.column() == 0);
    assert_eq!((fingers.row(), fingers.locks.len()), (0, 0));
}

#[test]
fn a_turn_tapped_between_pieces_is_an_initial_rotation() {
    let mut fingers = Fingers::on(&setup("master", "OT").with_level(500).unwrap());
    fingers.tap(&[Soft]).wait(10).tap(&[Cw]).until(|fingers| fingers.game.piece().is_some());
    assert_eq!(fingers.piece().rotation(), Rotation::Right);
    assert_eq!(fingers.wait(3).piece().rotation(), Rotation::Right, "it turns once");
}

#[test]
fn a_move_tapped_between_pieces_is_made_on_the_first_frame_that_can_shift() {
    // The arcade keeps a piece still on its spawn frame, and the console does not.
    for (mode, frames_after_spawn) in [("master", 1), ("nes", 0)] {
        let mut fingers = Fingers::new(mode, "TT");
        let column = fingers.column();
        fingers.tap(&[Floor]).until(|fingers| !fingers.locks.is_empty());
        fingers.wait(3).tap(&[Left]).until(|fingers| fingers.game.piece().is_some());
        assert_eq!(
            fingers.until(|fingers| fingers.column() == column - 1),
            frames_after_spawn,
            "{mode}"
        );
    }
}

#[test]
fn a_drop_tapped_between_pieces_does_not_lock_the_next() {
    let mut fingers = Fingers::on(&setup("master", "OT").with_level(500).unwrap());
    fingers
        .tap(&[Soft])
        .wait(10)
        .tap(&[Soft, Floor])
        .until(|fingers| fingers.game.piece().is_some());
    assert_eq!(fingers.wait(20).locks.len(), 1);
}

#[test]
fn the_wall_key_charges_das_between_arcade_pieces() {
    let mut fingers = Fingers::on(&setup("master", "OT").with_level(500).unwrap());
    fingers
        .tap(&[WallRight])
        .wait(20)
        .tap(&[Soft])
        .wait(6)
        .tap(&[WallLeft])
        .until(|fingers| fingers.game.piece().is_some());
    assert_eq!(fingers.until(|fingers| fingers.column() == 0), 3);
}

#[test]
fn a_second_key_for_a_turn_is_a_fresh_press() {
    let mut fingers = Fingers::new("master", "T");
    for _ in 0..2 {
        fingers.controls.press(Cw);
        fingers.wait(2);
    }
    assert_eq!(fingers.piece().rotation(), Rotation::Reverse);
}

#[test]
fn a_hold_tapped_between_pieces_is_held_through_the_spawn() {
    let mut fingers = Fingers::new("shirase", "OTLI");
    fingers.until(|fingers| !fingers.locks.is_empty());
    fingers.tap(&[Hold, Cw]).until(|fingers| fingers.game.piece().is_some());
    let piece = fingers.piece();
    assert_eq!((piece.kind().letter(), piece.rotation()), ('L', wallkick::Rotation::Right));
    fingers.until(|fingers| fingers.locks.len() == 2);
    fingers.wait(14);
    assert_eq!((fingers.piece().kind().letter(), fingers.stats.keys), ('I', 2));
}

/// Holds a key as a desktop does: a tap, a wait of `delay` frames, and a repeat every second frame.
/// The first repeat cannot be told from a tap. Stops early once `is_done`.
fn hold(fingers: &mut Fingers, control: Control, delay: u32, is_done: impl Fn(&Fingers) -> bool) {
    fingers.controls.tap_or_repeat(control, false, &fingers.game);
    fingers.wait(delay);
    for repeat in 0..75 {
        if is_done(fingers) {
            break;
        }
        fingers.controls.tap_or_repeat(control, repeat > 0, &fingers.game);
        fingers.wait(2);
    }
}

/// A tall stack, on which a piece soon lands.
fn near_the_stack(mode: &str) -> Fingers {
    Fingers::on(&setup(mode, "TOO").with_board(&["XXXXXX...."; 12]).unwrap())
}

#[test]
fn a_held_drop_key_never_carries_into_the_next_piece() {
    for mode in ["marathon", "master", "nes"] {
        // The key to the floor locks its piece before the longer delay is over.
        for (control, delay) in [(Soft, 15), (Soft, 66), (Floor, 15), (Floor, 66)] {
            let mut held = near_the_stack(mode);
            hold(&mut held, control, delay, |_| false);
            let mut let_go = near_the_stack(mode);
            hold(&mut let_go, control, delay, |fingers| !fingers.locks.is_empty());
            let_go.wait(held.game.frame().0 - let_go.game.frame().0);
            let case = format!("{mode} {control:?} {delay}");
            assert!(!held.locks.is_empty(), "{case}");
            assert_eq!(held.locks.len(), let_go.locks.len(), "{case}");
            assert_eq!(held.game.piece(), let_go.game.piece(), "{case}");
        }
    }
}

#[test]
fn a_drop_key_that_is_pressed_again_acts_on_the_next_piece() {
    let mut fingers = near_the_stack("marathon");
    hold(&mut fingers, Soft, 15, |fingers| !fingers.locks.is_empty());
    let row = fingers.wait(12).row();
    fingers.controls.tap_or_repeat(Soft, false, &fingers.game);
    assert_eq!(fingers.wait(12).row(), row - 1);
    hold(&mut fingers, Soft, 15, |fingers| fingers.locks.len() == 2);
    assert_eq!(fingers.locks.len(), 2);
}

#[test]
fn a_drop_key_that_was_held_back_is_played_before_the_key_that_follows_it() {
    let mut fingers =
        Fingers::on(&setup("marathon", "OO").with_board(&["XXX......."; 15]).unwrap());
    hold(&mut fingers, Floor, 15, |fingers| !fingers.locks.is_empty());
    for control in [Floor, WallLeft] {
        fingers.controls.tap_or_repeat(control, false, &fingers.game);
    }
    fingers.until(|fingers| fingers.locks.len() == 2);
    assert_eq!(leftmost(fingers.locks[1].piece), 3, "it dropped before it slid");
}
