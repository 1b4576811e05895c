//! The review of a match, the habits of many games, and the puzzles that come of them.

use std::ops::ControlFlow;
use std::process::Command;

use jiff::ToSpan;
use serde_json::Value;
use tempfile::TempDir;
use wallkick::Button::{self, Cw, Hard, Left, Right};
use wallkick::internal::bot::FrameInputs;
use wallkick::internal::online::{Ruling, refereed};
use wallkick::internal::practice::{Drill, DrillRecord};
use wallkick::internal::recording;
use wallkick::internal::review::*;
use wallkick::internal::store::{Details, Origin, PuzzleId, Puzzles, Store, signed, today};
use wallkick::{Input, Mode, PieceKind, Recorder, Replay, Setup, Status};

use crate::screens::player::{Player, TRUE_COLOUR};
use wallkick::internal::ui::Destination;

fn tapped(buttons: &[Button]) -> Vec<Input> {
    buttons.iter().flat_map(|&it| [Input::Press(it), Input::Release(it)]).collect()
}

fn setup(mode: &str, board: &[&str], queue: &str) -> Setup {
    let queue = queue.chars().filter_map(PieceKind::from_letter);
    Setup::new(Mode::built_in(mode).unwrap(), 1).with_board(board).unwrap().with_queue(queue)
}

/// An online round in which the first seat makes these inputs, a frame apart.
fn round_of(setup: Setup, frames: Vec<Vec<Input>>) -> Replay {
    let mut recorder = Recorder::new(refereed(setup));
    for inputs in frames {
        recording::step(&mut recorder, &[inputs.into_iter().collect(), FrameInputs::default()]);
    }
    recording::final_replay(&recorder)
}

fn attack(rows: u8) -> Vec<Input> {
    vec![Input::Ruling(Ruling::Garbage(rows))]
}

fn reviewed(replay: &Replay, seat: usize) -> Review {
    review(replay, seat, |_, _| ControlFlow::Continue(())).unwrap()
}

#[test]
fn taking_garbage_with_a_tetris_in_hand_is_a_mistake_and_a_puzzle_with_that_garbage() {
    let start = setup("league", &["XXXXXXXXX."; 8], "IOSZOSZ");
    let replay =
        round_of(start.clone(), vec![attack(6), vec![], tapped(&[Left, Left, Left, Hard])]);
    let judgement = &reviewed(&replay, 0).placements[0];
    assert_eq!(
        (judgement.reason, judgement.verdict),
        (Some(Reason::MissesCancel), Verdict::Mistake)
    );
    assert_eq!((judgement.incoming, judgement.position.queue.len()), (6, 6));
    assert!(reviewed(&replay, 1).placements.is_empty());

    let puzzle = Puzzle::of(&replay, 0, 0).unwrap();
    let check = |buttons: &[Button]| {
        let mut game = puzzle.game().clone();
        let mut answer = None;
        game.step(&tapped(buttons), |event| {
            if let wallkick::Event::Lock(lock) = event {
                answer = Some(lock);
            }
        });
        puzzle.check(answer.unwrap(), false).map_err(|judgement| judgement.reason)
    };
    assert_eq!(check(&[Cw, Right, Right, Right, Right, Hard]), Ok(()));
    assert_eq!(check(&[Hard]), Err(Some(Reason::MissesCancel)));
    assert_eq!(puzzle.solution()[0].cells().map(|cell| cell.x), [9; 4]);
}

#[test]
fn a_lost_round_is_put_down_to_what_came_in_its_last_seconds() {
    let defeat = |board: &[&str], attacks: &[(usize, u8)]| {
        let mut frames = vec![Vec::new(); 700];
        for &(frame, rows) in attacks {
            frames[frame] = attack(rows);
        }
        frames.push(vec![Input::Ruling(Ruling::End(Status::Lost))]);
        match_report(&round_of(setup("league", board, ""), frames), 0)[0].defeat
    };
    let clean = ["X.XXXXXXXX"; 15];
    let cheese = ["X.XXXXXXXX", "XXXXXXX.XX"].repeat(7);
    assert_eq!(defeat(&clean, &[(600, 4), (605, 5)]), Defeat::Spike(9));
    assert_eq!(defeat(&clean, &[(590, 4), (605, 5)]), Defeat::Pressure(9));
    assert_eq!(defeat(&clean, &[]), Defeat::OwnStack);
    assert_eq!(defeat(&cheese, &[(600, 1)]), Defeat::Cheese);
    assert_eq!(defeat(&cheese, &[(600, 8)]), Defeat::SpikeOnCheese(8));
}

#[test]
fn the_figures_follow_their_definitions() {
    let figures = RoundFigures {
        time: wallkick::Frames(3600),
        pieces: 90,
        attack: 60,
        dug: 18,
        ..Default::default()
    };
    let shown: Vec<_> = MATCH_FIGURES[..6].iter().map(|figure| figure.text(&figures)).collect();
    assert_eq!(shown, ["60.0", "0.67", "130.0", "1.50", "0.20", "0.27"]);
}

#[test]
fn habits_rank_by_what_they_cost_and_a_trend_must_be_more_than_chance() {
    let game = |holes: usize, rough: usize| {
        let lapse = |habit, verdict| Lapse { number: 0, habit, verdict, is_desperate: false };
        let holes = vec![lapse(Habit::LeavingHoles, Verdict::Blunder); holes];
        Study {
            pieces: 200,
            lapses: [holes, vec![lapse(Habit::RoughStack, Verdict::Inaccuracy); rough]].concat(),
        }
    };
    let found = habits(&[game(2, 22), game(12, 20)]);
    let found: Vec<_> =
        found.iter().map(|it| (it.habit, it.per_100_pieces, it.trend.unwrap().direction)).collect();
    assert_eq!(
        found,
        [
            (Habit::LeavingHoles, 3.5, Direction::Better),
            (Habit::RoughStack, 10.5, Direction::Steady)
        ]
    );
    assert!(habits(&[game(2, 0)])[0].trend.is_none());
}

#[test]
fn a_missed_puzzle_returns_tomorrow_and_a_solved_one_later_and_later() {
    let id = |piece| PuzzleId { replay: "game".parse().unwrap(), piece };
    let day = |days: i32| today().saturating_add(days.days());
    let mut puzzles = Puzzles::default();
    puzzles.record(&id(0), false, day(0));
    puzzles.record(&id(0), true, day(0));
    puzzles.record(&id(1), true, day(0));
    assert_eq!([0, 1, 3].map(|days| puzzles.due(day(days)).len()), [0, 1, 2]);
    puzzles.record(&id(1), true, day(3));
    assert_eq!([11, 12].map(|days| puzzles.due(day(days)).contains(&id(1))), [false, true]);
    for piece in 2..50 {
        puzzles.add(id(piece), None);
    }
    assert_eq!((puzzles.due(day(3)).len(), &puzzles.due(day(3))[0]), (19, &id(0)));
}

/// A home with one game, in which an O covers the well after five taps where four would do.
fn home_with_a_blunder(origin: Origin) -> TempDir {
    let mut recorder = Recorder::new(setup("marathon", &["XXXXXXXXX."; 4], "OJLTSZI"));
    recorder.step(&tapped(&[Left, Right, Right, Right, Right, Right, Hard]), |_| {});
    let game =
        signed(recording::final_replay(&recorder), Details::now("ann".parse().unwrap(), origin));
    let home = TempDir::new().unwrap();
    Store::at(home.path()).save_game(&game, &mut Vec::new()).unwrap();
    home
}

fn coach(home: &TempDir) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wallkick"));
    command.env("WALLKICK_HOME", home.path()).args(["coach", "--json"]);
    serde_json::from_slice(&command.output().unwrap().stdout).unwrap()
}

#[test]
fn the_coach_reads_the_players_own_games_and_a_deleted_one_takes_its_puzzles_with_it() {
    assert_eq!(coach(&home_with_a_blunder(Origin::Bot))["games"], 0);
    let home = home_with_a_blunder(Origin::Imported);
    let first = coach(&home);
    assert_eq!(
        (&first["habits"][0]["kind"], &first["puzzles_due"]),
        (&"leaving_holes".into(), &1.into())
    );
    assert_eq!(coach(&home), first);
    std::fs::write(home.path().join("review-cache.json"), "{").unwrap();
    assert_eq!(coach(&home), first);

    let store = Store::at(home.path());
    let name = store.list_replays(&mut Vec::new()).remove(0).entry.replay;
    store.delete_replays(&[name], &mut Vec::new()).unwrap();
    assert!(store.puzzles().unwrap().is_empty());
}

#[test]
fn a_puzzle_file_that_does_not_load_is_left_alone() {
    let home = home_with_a_blunder(Origin::Player);
    let path = home.path().join("puzzles.ron");
    std::fs::write(&path, "(puzzles: [oops").unwrap();
    assert_eq!(coach(&home)["puzzles_due"], 1);
    assert_eq!(std::fs::read_to_string(path).unwrap(), "(puzzles: [oops");
}

#[test]
fn a_fault_from_a_game_comes_up_often_in_the_drill() {
    let home = home_with_a_blunder(Origin::Player);
    let store = Store::at(home.path());
    let faults = store.finesse_faults(&store.list_replays(&mut Vec::new()));
    let drills = (0..200).map(|seed| Drill::new(DrillRecord::default(), &faults, seed));
    let asked = drills.filter(Drill::is_from_a_game).count();
    assert!(faults.len() == 1 && asked > 5, "{asked} times");
}

#[test]
fn the_coach_leads_to_a_puzzle_which_is_judged_at_once_and_returns_if_missed() {
    let mut player =
        Player::in_home(home_with_a_blunder(Origin::Player), TRUE_COLOUR, Destination::Menu);
    player.keys("b").sees("Leaving holes").sees("covers the well").sees("Better");
    player.keys("Esc 4").sees("Puzzles (1)").keys("u").sees("Find a good");
    player.keys(". Space").wait_for("Not that");
    player.keys("i").wait_for("marked 1").keys(", Space").wait_for("RIGHT!").wait(1000);
    player.does_not_see("Not that").keys(", Space").wait_for("0 of 1 right");
    player.wait(500).keys("Esc").does_not_see("Puzzles (1)");
    assert!(player.file("puzzles.ron").contains("rest: 1"));
}

#[test]
fn puzzles_outlast_a_folder_of_replays_that_is_away() {
    let home = home_with_a_blunder(Origin::Player);
    let due = coach(&home)["puzzles_due"].clone();
    std::fs::rename(home.path().join("replays"), home.path().join("away")).unwrap();
    assert!(due != 0 && coach(&home)["puzzles_due"] == due);
}
