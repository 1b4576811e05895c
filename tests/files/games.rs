//! Short games to put on disk.

use wallkick::internal::store::{Details, Origin, SavedGame, Scores, signed};
use wallkick::{Button, Input, Mode, Recorder, Replay, Setup, Status};

use crate::files::home::Home;
use crate::files::quietly;

pub fn recorder(mode: &str, seed: u64) -> Recorder {
    Recorder::new(Setup::new(Mode::built_in(mode).unwrap(), seed))
}

/// Two frames.
pub fn drop_piece(recorder: &mut Recorder) {
    recorder.step(&[Input::Press(Button::Hard)], |_| {});
    recorder.step(&[Input::Release(Button::Hard)], |_| {});
}

pub fn topped_out(mode: &Mode, seed: u64) -> Replay {
    let mut recorder = Recorder::new(Setup::new(mode.clone(), seed));
    while recorder.game().outcome().status == Status::Playing {
        drop_piece(&mut recorder);
    }
    recorder.replay()
}

/// `replay` as played by `name`, so many minutes into the year.
pub fn played(replay: Replay, name: &str, origin: Origin, minute: i64) -> SavedGame {
    let date = jiff::Timestamp::from_second(1_767_225_600 + minute * 60).unwrap();
    signed(replay, Details { name: name.parse().unwrap(), date, origin, ..Details::default() })
}

/// A real game of Marathon, which ranks.
pub fn marathon(name: &str, seed: u64) -> SavedGame {
    let replay = topped_out(&Mode::built_in("marathon").unwrap(), seed);
    played(replay, name, Origin::Player, seed as i64)
}

/// A game that claims a result. It ranks like any other, but does not verify.
pub fn claiming(mode: &str, status: &str, [frames, score, level]: [u32; 3], grade: &str) -> Replay {
    let text = recorder(mode, 1).replay().to_string();
    let line = text.lines().find(|line| line.contains("result:")).unwrap();
    let result = format!(
        "result: (status: {status}, frames: {frames}, score: {score}, lines: 0, level: {level}, pieces: 9, grade: {grade}),"
    );
    text.replace(line, &result).parse().unwrap()
}

pub fn save(home: &Home, game: &SavedGame) -> Scores {
    quietly(|problems| home.store().save_game(game, problems)).unwrap()
}

pub fn replay_file(game: &SavedGame) -> String {
    format!("replays/{}.ron", game.name)
}
