//! TETR.IO's league. A clear is its rows, after `T` for a full spin or `m` for a mini, and before
//! `g` if it holds garbage or `p` if it is perfect. A comma is a piece that clears nothing.

use wallkick::internal::{Command, Round};
use wallkick::{Event, Input, Mode, Setup, Spin};

use crate::rules::corrections::with;
use crate::rules::guideline_scoring::drill_among;
use crate::rules::play::{Play, holes, mode};

struct League(Round);

impl League {
    fn new() -> Self {
        Self::of(mode("league"))
    }

    fn of(mode: Mode) -> Self {
        let mut round = Round::first(&Setup::new(mode, 1));
        let still = [Input::from(Command::Gravity(false))];
        round.step(&[&still, &still], |_, _| {});
        Self(round)
    }

    fn idle(&mut self, frames: u32) -> &mut Self {
        for _ in 0..frames {
            self.0.step(&[[], []], |_, _| {});
        }
        self
    }

    /// The packets that reach the opponent, joined by `+`.
    fn lock(&mut self, player: usize, drill: &str, block: &str) -> String {
        let mut inputs = [vec![], vec![]];
        let mut packets = Vec::new();
        inputs[player] = drill_among(drill, block);
        self.0.step(&inputs, |_, event| {
            if let Event::GarbageQueued(rows) = event {
                packets.push(rows.to_string());
            }
        });
        if packets.is_empty() { "0".into() } else { packets.join("+") }
    }

    /// What each clear sends, with the commas in their places.
    fn play(&mut self, player: usize, clears: &str) -> String {
        let send = |clear: &str| {
            let rows = clear.trim_matches(|c: char| !c.is_ascii_digit());
            let drill = match (&clear[..1], clear.contains('p')) {
                ("T", _) => format!("spin{rows}"),
                ("m", _) => format!("mini{rows}"),
                (_, true) => format!("perfect{rows}"),
                _ => ["single", "double", "triple", "tetris"][rows.parse::<usize>().unwrap() - 1]
                    .into(),
            };
            let sent = self.lock(player, &drill, if clear.contains('g') { "X" } else { "L" });
            if !clear.ends_with(',') {
                return sent;
            }
            self.lock(player, "nothing", "L");
            sent + ","
        };
        clears.split(' ').map(send).collect::<Vec<_>>().join(" ")
    }

    fn pass(&mut self, pieces: u32) -> &mut Self {
        for _ in 0..pieces {
            self.lock(0, "nothing", "L");
        }
        self
    }

    /// The holes of the rows that enter under the first player's next piece, the first first.
    fn rise(&mut self) -> Vec<i8> {
        let board = self.idle(49).pass(1).0.game().board();
        (0..board.stack_height() - 2).rev().flat_map(|y| holes(board, y)).collect()
    }
}

#[test]
fn chains_surges_combos_and_bonuses() {
    let table = [
        ("T1, T2, T3, 4", "2, 5, 7, 5"),
        ("1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1", "0 0 1 1 1 1 2 2 2 2 2 2 2 2 2 2 3"),
        ("2 2 2 2 2", "1 1 1 1 2"),
        ("1 1 1 4", "0 0 1 7"),
        ("m1 m1 m2 m3 T2", "0 1 3 5 10"),
        ("4, 4, 4, 4, 1", "4, 5, 5, 5, 0"),
        ("4, 4, 4, 4, 4, 1", "4, 5, 5, 5, 5, 1+1+2"),
        ("m1, m1, m1, m1, m1, m1, m1, m1 2", "0, 1, 1, 1, 1, 1, 1, 1 2+2+3+1"),
        ("2p, 4p, 1p", "1+5, 5+5, 1+5"),
        ("4g, T2g, m1g, 3g", "5, 6, 2, 2"),
    ];
    for (clears, sent) in table {
        assert_eq!(League::new().play(0, clears), sent, "{clears}");
    }
}

#[test]
fn attacks_grow_in_margin_time() {
    assert_eq!(League::new().idle(180 * 60 - 10).play(0, "4, T2, 2p"), "4, 5, 2+5");
    assert_eq!(League::new().idle(245 * 60 - 1).play(0, "4, T2, 2p"), "6, 7, 3+7");
}

#[test]
fn an_opener_cancels_double() {
    // The piece, the opponent's clears, and then the rows sent and the rows left waiting.
    for (piece, received, sent, left) in
        [(14, "T3, 1, 4", "0", 2), (15, "T3, 1, 4", "0", 6), (7, "3, 2", "1", 0)]
    {
        let mut league = League::new();
        league.pass(piece - 1).play(1, received);
        assert_eq!((league.play(0, "T2"), league.rise().len()), (sent.into(), left), "{piece}");
    }
}

#[test]
fn an_opener_that_has_sent_more_than_is_waiting_does_not() {
    let mut league = League::new();
    assert_eq!(league.play(0, "T3, 2,"), "6, 1,");
    league.pass(9).idle(49).lock(1, "nothing", "L");
    assert_eq!(league.play(1, "T3"), "6");
    assert_eq!((league.play(0, "T2"), league.rise().len()), ("0".into(), 2));
}

#[test]
fn packets_enter_eight_rows_at_a_time_and_keep_their_holes() {
    let mut league = League::new();
    assert_eq!(league.play(1, "4g, 1, T3"), "5, 0, 6");
    assert_eq!(league.idle(49).play(0, "1"), "0");
    assert_eq!(league.0.game().board().stack_height(), 3);
    let first = league.rise();
    let second = league.rise();
    assert_eq!(first, [&[first[0]; 5][..], &[first[5]; 3]].concat());
    assert_eq!(second, [first[5]; 3]);
}

#[test]
fn any_piece_that_is_stuck_after_a_turn_is_a_mini() {
    let spin = |name: &str, piece, picture| {
        Play::new(name).set(piece, picture).keys("cw hard").last_lock().clear.spin
    };
    let z_triple = "X##X...... XX##...... XX.XXXXXXX X..XXXXXXX X.XXXXXXXX";
    assert_eq!(
        (spin("league", "Z0", z_triple), spin("blitz", "Z0", z_triple)),
        (Spin::Mini, Spin::None)
    );
    assert_eq!(spin("league", "O0", "X......... ##XXXXXXXX ##XXXXXXXX"), Spin::Mini);
    assert_eq!(spin("league", "O0", "##XXXXXXXX ##XXXXXXXX"), Spin::None);
}

#[test]
fn gravity_rises_from_two_minutes_to_1g_at_six_forty() {
    for (seconds, frames, rows) in [(60, 100, 2), (400, 10, 10)] {
        let mut play = Play::new("league");
        play.send(Command::Gravity(false)).idle(seconds * 60);
        let top = play.y();
        assert_eq!(top - play.send(Command::Gravity(true)).idle(frames).y(), rows, "{seconds}");
    }
}

#[test]
fn after_a_clear_a_piece_that_overlaps_moves_up() {
    for name in ["league", "blitz"] {
        for (floor, status) in [("#XXXXXXXXX", "playing"), ("#XXXXXXXX.", "lost")] {
            let picture = "...XXXX... ".repeat(20) + &"#..XXXX... ".repeat(3) + floor;
            let mut play = Play::new(name);
            assert_eq!(play.set("IR", &picture).keys("hard").status(), status);
            assert!(play.game.piece().is_none() || play.y() == 23);
        }
    }
}

#[test]
fn a_stack_of_21_under_the_spawn_is_survived() {
    for (name, rows, survives) in
        [("league", 21, true), ("league", 22, false), ("blitz", 21, true), ("versus", 21, false)]
    {
        let setup = Setup::new(mode(name), 1).with_board(&vec!["....X....."; rows]).unwrap();
        let mut game = wallkick::Game::new(&setup.with_queue([wallkick::PieceKind::T]));
        game.step(&[], |_| {});
        assert_eq!(!game.is_over(), survives, "{name} {rows}");
    }
}

#[test]
fn garbage_is_ready_49_frames_after_the_lock_that_sent_it() {
    for (frames, height) in [(48, 2), (49, 6)] {
        let mut league = League::new();
        league.lock(1, "tetris", "L");
        assert_eq!(league.idle(frames - 1).pass(1).0.game().board().stack_height(), height);
    }
}

#[test]
fn attacks_made_on_the_same_frame_cancel() {
    for (name, received) in [("league", vec![(1, 2)]), ("versus", vec![(1, 4), (0, 2)])] {
        let mut queued = Vec::new();
        let inputs = [drill_among("tetris", "L"), drill_among("triple", "L")];
        League::of(mode(name)).0.step(&inputs, |player, event| {
            if let Event::GarbageQueued(rows) = event {
                queued.push((player, rows));
            }
        });
        assert_eq!(queued, received, "{name}");
    }
}

#[test]
fn a_stuck_t_without_its_corners_is_a_mini_only_under_all_mini_plus() {
    // The T turns from pointing up to pointing right, and only one of its corners is filled.
    let picture = ".X........ .#........ ###X...... X.........";
    let spin = |spins: &str| {
        let mut play = Play::of(&Setup::new(with("league", &format!("spins: {spins}")), 1));
        play.set("T0", picture).keys("cw hard").last_lock().clear.spin
    };
    assert_eq!([spin("AllMini"), spin("AllMiniButT")], [Spin::Mini, Spin::None]);
}

#[test]
fn a_room_may_level_its_chains_and_change_its_surge_and_multiplier() {
    let room = |chain_levels, least_surge, multiplier| {
        let fields = format!("chain_levels: {chain_levels}, perfect_chains: false");
        let room = format!("{fields}, least_surge: {least_surge}, multiplier: {multiplier}");
        League::of(with("league", &format!("league: (room: ({room}))")))
    };
    // The bonus is 1, 1.652 and 2.408, and a combo multiplies it before it is rounded down.
    assert_eq!(room(true, 4, 1000).play(0, "4, 4, 4, 4"), "4, 5, 5, 6");
    assert_eq!(room(true, 4, 1000).play(0, "4 4 4 4"), "4 6 8 11");
    assert_eq!(room(true, 4, 1000).play(0, "4, 2p, 4"), "4, 1+5, 4");
    assert_eq!(room(false, 1, 1000).play(0, "4, 4, 4, 4, 4, 4, 1"), "4, 5, 5, 5, 5, 5, 1+1");
    assert_eq!(room(false, 4, 1500).play(0, "4, 3"), "6, 3");
}
