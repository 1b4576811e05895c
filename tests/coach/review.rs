use std::ops::ControlFlow;

use serde_json::Value;
use wallkick::Button::{self, Ccw, Cw, Hard, Hold, Left, Right, Soft};
use wallkick::internal::bot::{self, BotPlayer, Routes, Skill};
use wallkick::internal::fumen::{decode, encode_replay};
use wallkick::internal::review::{Judgement, Reason, Review, Verdict, follow_up, review};
use wallkick::internal::{Command, ModeFile, Position, Stack, parse_typed};
use wallkick::{Event, Frames, Input, Mode, PieceKind, Recorder, Replay, Setup};

use crate::coach::{taps, wallkick};

const WELL: [&str; 4] = ["XXXXXXXXX."; 4];
const TO_THE_RIGHT_WALL: &[Button] = &[Right, Right, Right, Right, Hard];

fn setup(mode: &str, board: &[&str], queue: &str) -> Setup {
    setup_in(Mode::built_in(mode).unwrap(), board, queue)
}

fn setup_in(mode: Mode, board: &[&str], queue: &str) -> Setup {
    let queue = queue.chars().map(|letter| PieceKind::from_letter(letter).unwrap());
    Setup::new(mode, 1).with_board(board).unwrap().with_queue(queue)
}

/// Plays each piece's buttons a frame apart. A soft drop is held until the piece stops.
fn play(setup: Setup, pieces: &[&[Button]]) -> Replay {
    let mut recorder = Recorder::new(setup);
    for buttons in pieces {
        while recorder.game().piece().is_none() && !recorder.game().is_over() {
            recorder.step(&[], |_| {});
        }
        let locked = recorder.game().outcome().pieces;
        for &button in *buttons {
            recorder.step(&[Input::Press(button)], |_| {});
            let mut still = 0;
            while button == Soft && still < 5 && recorder.game().outcome().pieces == locked {
                let before = recorder.game().piece();
                recorder.step(&[], |_| {});
                still = if recorder.game().piece() == before { still + 1 } else { 0 };
            }
            recorder.step(&[Input::Release(button)], |_| {});
        }
    }
    recorder.replay()
}

fn reviewed(replay: &Replay) -> Review {
    review(replay, 0, |_, _| ControlFlow::Continue(())).unwrap()
}

fn first(setup: Setup, pieces: &[&[Button]]) -> Judgement {
    reviewed(&play(setup, pieces)).placements.remove(0)
}

fn by_bot(setup: Setup, slips: u8, pieces: u32) -> Replay {
    let skill = Skill { nodes: 200, slips, ..Skill::full() };
    let mut players = [(); 2].map(|()| BotPlayer::headless(&setup, skill));
    bot::play(setup, &mut players, Some(pieces), |_| {})
}

#[test]
fn covering_the_only_well_is_a_blunder_and_a_flat_placement_is_not_even_a_mistake() {
    for mode in ["marathon", "sprint", "ultra", "versus", "practice", "master", "nes", "wipe"] {
        let lock = if ["master", "nes"].contains(&mode) { Soft } else { Hard };
        let start = || setup(mode, &WELL, "OJLTSZI");
        let covering = first(start(), &[&[Right, Right, Right, Right, lock]]);
        assert_eq!(covering.verdict, Verdict::Blunder, "{mode}");
        assert_eq!(covering.reason.unwrap().to_string(), "covers the well", "{mode}");
        let better = covering.better.unwrap().cells();
        assert!(better.iter().all(|cell| cell.x < 9) || better.iter().any(|cell| cell.y < 4));

        let flat = first(start(), &[&[Left, Left, Left, Left, lock]]);
        assert!(flat.verdict < Verdict::Mistake, "{mode}: {:?}", flat.reason);
        assert!(flat.worth > covering.worth, "{mode}");
    }
}

#[test]
fn holes_are_counted_in_words() {
    let judgement = first(setup("sprint", &[], "LOJISZT"), &[&[Cw, Cw, Hard]]);
    assert_eq!(judgement.reason.unwrap().to_string(), "leaves two holes");
    assert!(judgement.verdict >= Verdict::Mistake);
}

#[test]
fn a_set_up_is_forgiven_once_it_is_cashed_in() {
    let board = ["XXX...XXXX", "XXXX.XXXXX"];
    let start = || setup("sprint", &board, "OIIIIIIT");
    let roof: &[Button] = &[Left, Left, Hard];
    let aside: &[Button] = &[Right, Right, Right, Hard];
    let spin: &[Button] = &[Cw, Soft, Cw, Hard];
    let unfinished = first(start(), &[roof]);
    assert!(unfinished.verdict > Verdict::Good);

    let cashed = first(start(), &[roof, aside, aside, aside, aside, aside, aside, spin]);
    assert_eq!((cashed.verdict, cashed.reason), (Verdict::Good, Some(Reason::PaidOff)));
}

#[test]
fn holes_that_a_t_spin_only_digs_out_are_no_set_up() {
    let start = || setup("sprint", &["XX........", "X...XXX...", "XX.XXXX..."], "LOOOOOOT");
    let mess: &[Button] = &[Cw, Cw, Right, Right, Right, Right, Hard];
    let aside: &[Button] = &[Left, Left, Left, Left, Hard];
    let spin: &[Button] = &[Cw, Left, Left, Soft, Cw, Hard];
    let rescued = play(start(), &[mess, aside, aside, aside, aside, aside, aside, spin]);
    assert_eq!(rescued.outcome().lines, 1);

    let alone = first(start(), &[mess]);
    let judged = reviewed(&rescued).placements.remove(0);
    assert_eq!(alone.reason, Some(Reason::LeavesHoles(2)));
    assert_eq!((judged.verdict, judged.reason), (alone.verdict, alone.reason));
}

#[test]
fn later_play_never_hardens_a_verdict() {
    let start = || Setup::new(Mode::built_in("marathon").unwrap(), 4);
    let whole = reviewed(&by_bot(start(), 40, 16));
    for pieces in [3, 8] {
        let part = reviewed(&by_bot(start(), 40, pieces));
        for (early, late) in part.placements.iter().zip(&whole.placements) {
            assert_eq!(early.played, late.played);
            assert!(late.verdict <= early.verdict);
        }
    }
}

#[test]
fn pieces_beyond_the_previews_make_no_difference() {
    for (mode, seen, lock) in [("marathon", "OJLTSZ", Hard), ("master", "OJ", Soft)] {
        let judged = |unseen: &str| {
            first(
                setup(mode, &WELL, &format!("{seen}{unseen}")),
                &[&[Right, Right, Right, Right, lock]],
            )
        };
        assert_eq!(judged("IIIIII"), judged("SZSZSZ"), "{mode}");
    }
}

#[test]
fn only_a_mode_that_pays_for_t_spins_minds_a_spoiled_slot() {
    let board = ["XXX.......", "XX...XXXXX", "XXX.XXXXXX"];
    let wasted = |mode| first(setup(mode, &board, "TOIJLSZ"), &[TO_THE_RIGHT_WALL]).reason;
    assert_eq!(wasted("marathon"), Some(Reason::WastesT));

    let sprint = reviewed(&by_bot(Setup::new(Mode::built_in("sprint").unwrap(), 2), 100, 25));
    let advice: Vec<_> = sprint.placements.iter().filter(|piece| piece.better.is_some()).collect();
    assert!(advice.len() > 3);
    for judgement in advice {
        let holes = |piece: wallkick::Piece| {
            let mut field = bot::Field::from(&judgement.board);
            field.place(piece.cells());
            field.holes()
        };
        assert!(holes(judgement.better.unwrap()) <= holes(judgement.played));
        assert!(!judgement.reason.unwrap().to_string().contains("T-spin"));
    }
}

#[test]
fn in_every_mode_the_better_placement_can_be_played_from_the_retry() {
    let modes = ["marathon", "dig", "versus", "master", "death", "nes", "wide", "pivot"];
    let fast = [("wipe", 8), ("marathon", 15), ("master", 300), ("master2", 900), ("nes", 19)];
    let start = |mode| Setup::new(Mode::built_in(mode).unwrap(), 9);
    let fast = fast.map(|(mode, level)| start(mode).with_level(level).unwrap());
    for setup in modes.map(start).into_iter().chain(fast) {
        let name = format!("{} at level {}", setup.mode().name(), setup.level());
        let replay = by_bot(setup, 100, 10);
        let review = reviewed(&replay);
        let mut playback = replay.playback();
        assert_eq!(review.placements.len(), 10, "{name}");
        assert!(review.placements.iter().any(|piece| piece.better.is_some()), "{name}");
        for judgement in review.placements {
            while playback.elapsed() < judgement.retry_from && playback.step(|_| {}) {}
            let mut game = playback.game().clone();
            assert_eq!(game.board(), &judgement.board, "{name}");
            if judgement.better_uses_hold {
                game.step(&taps(&[Hold]), |_| {});
            }
            if let Some(better) = judgement.better {
                let reaches = |route: bot::Route| route.choice.placement.cells == better.cells();
                assert!(Routes::new(&game, false).any(reaches), "{name}: {better:?}");
                assert!(judgement.reason.unwrap().to_string().len() <= 44);
            }
            let mut locked = None;
            while playback.elapsed() <= judgement.frame {
                playback.step(|event| {
                    if let Event::Lock(lock) = event {
                        locked = Some(lock.piece);
                    }
                });
            }
            assert_eq!(locked, Some(judgement.played), "{name}");
        }
    }
}

#[test]
fn pieces_that_are_held_and_locked_within_one_frame_are_judged_the_same() {
    let pieces: [&[Button]; 3] = [&[Hold, Left, Hard], TO_THE_RIGHT_WALL, &[Hold, Ccw, Hard]];
    let mut at_once = Recorder::new(setup("sprint", &WELL, "SJOTZLI"));
    at_once.step(&taps(&pieces.concat()), |_| {});
    let verdicts = |replay: &Replay| {
        let placements = reviewed(replay).placements.into_iter();
        placements.map(|it| (it.played, it.verdict, it.reason, it.better)).collect::<Vec<_>>()
    };
    let slowly = verdicts(&play(setup("sprint", &WELL, "SJOTZLI"), &pieces));
    assert_eq!(slowly.len(), 3);
    assert_eq!(verdicts(&at_once.replay()), slowly);
}

#[test]
fn the_piece_that_wins_is_best_and_passing_up_the_win_is_a_mistake() {
    // Full rows vanish with the first piece, which leaves four to go.
    let board = [&WELL[..], &["XXXXXXXXXX"; 12]].concat();
    let into_the_well: &[Button] = &[Cw, Right, Right, Right, Right, Hard];
    let last = |buttons: &[Button]| {
        let mut recorder = Recorder::new(setup("sprint", &[], ""));
        for _ in 0..3 {
            recorder.step(&[edit(&board, "OI")], |_| {});
            recorder.step(&taps(&[Hard]), |_| {});
        }
        assert_eq!(recorder.game().outcome().lines, 36);
        recorder.step(&taps(buttons), |_| {});
        reviewed(&recorder.replay()).placements.remove(3)
    };
    assert_eq!(last(into_the_well).verdict, Verdict::Best);
    let missed = last(&[Hard]);
    assert_eq!((missed.verdict, missed.reason), (Verdict::Mistake, Some(Reason::MissesFinish)));
}

fn edit(board: &[&str], queue: &str) -> Input {
    let board = Some(Stack::parse(board).unwrap());
    let queue = queue.parse().unwrap();
    Command::Position(Position { board, queue, ..Position::default() }).into()
}

#[test]
fn an_edited_board_is_judged_as_edited_and_retried_from_the_edit() {
    let mut recorder = Recorder::new(setup("practice", &[], "T"));
    for _ in 0..5 {
        recorder.step(&[], |_| {});
    }
    recorder.step(&[edit(&WELL, "OJLTSZ")], |_| {});
    recorder.step(&taps(TO_THE_RIGHT_WALL), |_| {});
    let judgement = reviewed(&recorder.replay()).placements.remove(0);
    assert_eq!((judgement.reason, judgement.retry_from), (Some(Reason::CoversWell), Frames(6)));
}

#[test]
fn dropping_every_piece_in_the_middle_is_reviewed_to_the_top_out() {
    for mode in ["sprint", "master", "nes", "wide", "wipe", "pivot"] {
        let mut recorder = Recorder::new(Setup::new(Mode::built_in(mode).unwrap(), 1));
        while !recorder.game().is_over() {
            recorder.step(&[], |_| {});
        }
        let review = reviewed(&recorder.replay());
        assert_eq!(review.placements.len(), recorder.game().outcome().pieces as usize, "{mode}");
        assert_eq!(review.placements.last().unwrap().worth, 0, "{mode}");
        assert!(review.accuracy < 50, "{mode}: {}", review.accuracy);
    }
}

#[test]
fn progress_counts_up_and_a_break_cancels() {
    let replay = play(setup("sprint", &[], ""), &[&[Hard][..]; 3]);
    let mut told = Vec::new();
    let review = review(&replay, 0, |done, total| {
        told.push((done, total));
        if done < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!((review, told), (None, vec![(0, 3), (1, 3), (2, 3)]));
}

#[test]
fn the_command_prints_the_same_review() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    let run = |replay: &str, options: &[&str]| {
        std::fs::write(&path, replay).unwrap();
        wallkick(&[&["review", path.to_str().unwrap()], options].concat())
    };
    let replay = play(setup("sprint", &WELL, "OJLTSZI"), &[TO_THE_RIGHT_WALL]);
    let review = reviewed(&replay);
    let text = replay.to_string();

    let json: Value = serde_json::from_slice(&run(&text, &["--json"]).stdout).unwrap();
    assert_eq!(json["accuracy"], review.accuracy);
    assert_eq!(json["placements"][0]["frame"], review.placements[0].frame.0);
    assert_eq!(json["placements"][0]["verdict"], "blunder");

    let output = run(&text, &[]);
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(printed.contains("blunder: the O covers the well"), "{printed}");
    assert!(printed.contains("| . . . . . . . .####|"), "{printed}");
    assert_eq!(output.stderr, b"", "a progress bar belongs on a terminal");

    let unplayed = run(&play(setup("sprint", &[], ""), &[]).to_string(), &[]).stdout;
    assert!(String::from_utf8(unplayed).unwrap().contains("nothing to review"));
    let damaged = run(&text[..text.len() / 2], &[]);
    assert_eq!(damaged.status.code(), Some(1));
    assert!(String::from_utf8(damaged.stderr).unwrap().contains("game.ron"));
}

#[test]
fn a_match_is_reviewed_and_exported_through_all_its_rounds() {
    let setup = Setup::new(Mode::built_in("versus").unwrap(), 1);
    // With no bots nobody moves, so both wells fill and the round is drawn.
    let replay = bot::play(setup, &mut [], Some(25), |_| {});
    let placements = reviewed(&replay).placements;
    let pages = decode(&encode_replay(&replay, ..).unwrap()).unwrap();
    assert_eq!((placements.len(), pages.len()), (25, 25));
    let fresh: Vec<_> = (1..25).filter(|&n| placements[n].board.stack_height() == 0).collect();
    assert!(!fresh.is_empty());
    for number in fresh {
        assert_eq!(placements[number - 1].worth, 0);
        assert!(pages[number].stack().rows().is_empty());
    }
}

#[test]
fn only_the_first_pieces_of_a_very_long_game_are_taken_on() {
    let mut recorder = Recorder::new(setup("zen", &[], ""));
    for _ in 0..2003 {
        recorder.step(&taps(&[Hard]), |_| {});
    }
    let mut totals = Vec::new();
    review(&recorder.replay(), 0, |done, total| {
        totals.push(total);
        if done == 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(totals, [2000, 2000]);
}

/// Sprint without previews, where the search cannot know what is coming to mend a placement.
fn blind(board: &[&str], queue: &str) -> Setup {
    let file = "(based_on: \"sprint\", rules: (previews: 0, hold: false))";
    let file: ModeFile = parse_typed(file).unwrap();
    let mode = file.resolve("blind".parse().unwrap(), Mode::built_in("sprint").ok().as_ref());
    setup_in(mode.unwrap(), board, queue)
}

#[test]
fn a_tuck_takes_a_step_off_the_verdict_but_two_holes_stay_a_mistake() {
    use Verdict::{Blunder, Inaccuracy, Mistake};
    let tuck: &[Button] = &[Soft, Left, Left, Hard];
    let cases: [(&[&str], &str, &[Button], _); 3] = [
        (&["X........."], "OI", &[Left, Left, Left, Left, Hard], [Mistake, Inaccuracy]),
        (&["X........."], "JI", &[Left, Left, Left, Hard], [Mistake, Mistake]),
        (&[], "LI", &[Cw, Cw, Left, Left, Left, Hard], [Blunder, Mistake]),
    ];
    for (board, queue, roof, expected) in cases {
        let verdict = |next| first(blind(board, queue), &[roof, next]).verdict;
        assert_eq!([&[Hard], tuck].map(verdict), expected, "{queue}");
    }
}

#[test]
fn holes_that_other_pieces_had_to_plug_before_the_t_spin_are_no_set_up() {
    let start = setup("sprint", &["....XX...X", "XXXXXXX.XX"], "IJITOOO");
    let plug: &[Button] = &[Left, Left, Left, Soft, Right, Hard];
    let fill: &[Button] = &[Ccw, Left, Left, Left, Left, Hard];
    let spin: &[Button] = &[Cw, Right, Right, Right, Soft, Cw, Hard];
    let rescued = play(start, &[&[Hard], plug, fill, spin]);
    assert_eq!(rescued.outcome().lines, 2);

    let judged = reviewed(&rescued).placements.remove(0);
    assert_eq!((judged.verdict, judged.reason), (Verdict::Mistake, Some(Reason::LeavesHoles(2))));
}

#[test]
fn a_known_opener_is_no_mistake_but_its_overhang_alone_is() {
    let z: &[Button] = &[Right, Right, Right, Hard];
    let pco: [&[Button]; 6] = [
        z,
        &[Left, Left, Left, Hard],
        &[Left, Left, Left, Hard],
        &[Cw, Cw, Left, Left, Left, Hard],
        &[Ccw, Right, Right, Right, Right, Right, Hard],
        TO_THE_RIGHT_WALL,
    ];
    let start = || setup("sprint", &[], "ZJOLTSI");
    let built = reviewed(&play(start(), &pco)).placements;
    assert!(built.iter().all(|placement| placement.verdict <= Verdict::Good));
    assert_eq!(built[0].reason, Some(Reason::KnownOpener));
    assert!(first(start(), &[z]).verdict > Verdict::Good);
}

#[test]
fn a_roof_is_no_mistake_if_the_pieces_in_sight_make_a_t_spin_of_it() {
    let roof = |queue| {
        let start = setup("marathon", &["XX...XXX..", "XXX.XXXX.."], queue);
        first(start, &[&[Left, Left, Left, Hard]])
    };
    assert!(roof("OOTIIII").verdict <= Verdict::Good);
    assert!(roof("OIIIIII").verdict > Verdict::Good);
}

#[test]
fn the_follow_up_begins_with_the_better_placement_and_keeps_to_the_pieces_in_sight() {
    let mode = Mode::built_in("marathon").unwrap();
    let covering = first(setup("marathon", &WELL, "OJLTSZI"), &[TO_THE_RIGHT_WALL]);
    let line = |queue: &str| {
        let position = Position { queue: queue.parse().unwrap(), ..Position::default() };
        follow_up(&mode, &Judgement { position, ..covering.clone() }, covering.better.unwrap())
    };
    let long = line("OJLTSZ");
    assert_eq!((long.len(), Some(long[0])), (4, covering.better));
    assert!(line("OJ").len() <= 2);
}

#[test]
fn the_bots_own_arcade_game_has_no_mistake() {
    use wallkick::internal::bot::{BotPlayer, Skill, play};
    for seed in 1001..1004 {
        let setup = wallkick::Setup::new(wallkick::Mode::built_in("master").unwrap(), seed);
        let bot = BotPlayer::headless(&setup, Skill::full());
        let replay = play(setup, &mut [bot], Some(60), |_| {});
        let review = review(&replay, 0, |_, _| std::ops::ControlFlow::Continue(())).unwrap();
        assert_eq!(
            review.count(Verdict::Mistake) + review.count(Verdict::Blunder),
            0,
            "seed {seed}"
        );
    }
}
