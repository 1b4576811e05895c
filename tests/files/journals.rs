use std::fs;

use wallkick::internal::store::{Interrupted, Journal, Origin, SavedGame, append};
use wallkick::{Recorder, Status};

use crate::files::games::{drop_piece, played, recorder, save};
use crate::files::home::Home;
use crate::files::{assert_mentions, complaining, quietly};

/// The name has letters of several bytes, so that a cut can fall inside one.
fn begin(home: &Home, minute: i64) -> (SavedGame, Recorder, Journal) {
    let recorder = recorder("marathon", 7);
    let game = played(recorder.replay(), "名前", Origin::Player, minute);
    let journal = home.store().begin_journal(&game);
    (game, recorder, journal)
}

/// Writes an entry for each piece.
fn play(journal: &mut Journal, recorder: &mut Recorder, pieces: u32) {
    for _ in 0..pieces {
        drop_piece(recorder);
        append(journal, recorder).unwrap();
    }
}

/// Returns the game, and its journal's place.
fn crashed(home: &Home, pieces: u32, minute: i64) -> (SavedGame, String) {
    let (game, mut recorder, mut journal) = begin(home, minute);
    play(&mut journal, &mut recorder, pieces);
    journal.keep();
    let file = format!("journals/{}.journal", game.name);
    (SavedGame { replay: recorder.replay(), ..game }, file)
}

fn offered(home: &Home) -> Option<Interrupted> {
    quietly(|problems| home.store().interrupted_game(problems))
}

fn offered_pieces(home: &Home) -> Option<u32> {
    let replay = offered(home)?.game.replay;
    replay.verify().unwrap();
    Some(replay.outcome().pieces)
}

#[test]
fn a_journal_cut_at_any_byte_gives_its_whole_lines() {
    let home = Home::new();
    let (_, file) = crashed(&home, 3, 0);
    let whole = home.read(&file).into_bytes();
    for length in 0..=whole.len() {
        let lines = whole[..length].iter().filter(|&&byte| byte == b'\n').count() as u32;
        let pieces = lines.checked_sub(1).filter(|&pieces| pieces > 0);
        assert_eq!(offered_pieces(home.write(&file, &whole[..length])), pieces, "{length}");
        assert_eq!(home.path(&file).exists(), pieces.is_some() || length == 0);
    }
}

#[test]
fn a_resumed_journal_goes_on_over_its_broken_last_line() {
    let home = Home::new();
    let (_, file) = crashed(&home, 2, 0);
    home.write(&file, home.read(&file) + "(frames: 6, players: [(keep: (" + &"9".repeat(500));
    let (_, mut journal) = offered(&home).unwrap().resume(&home.store());
    play(&mut journal, &mut recorder("marathon", 7), 4);
    journal.keep();
    assert_eq!(offered_pieces(&home), Some(4));
    assert!(home.read(&file).ends_with('\n'));
}

#[test]
fn one_game_is_offered_to_one_window_and_the_others_become_replays() {
    for (pieces, expected) in [([1, 2, 3], 3), ([5, 6, 2], 6), ([6, 5, 1], 5)] {
        let home = Home::new();
        for (minute, pieces) in (0..).zip(pieces) {
            crashed(&home, pieces, minute);
        }
        let offers = [(); 2].map(|()| offered(&home));
        let pieces = offers.each_ref().map(|it| Some(it.as_ref()?.game.replay.outcome().pieces));
        assert_eq!(pieces, [Some(expected), None]);
        assert_eq!((home.names("journals").len(), home.names("replays").len()), (1, 2));
    }
}

#[test]
fn the_journal_of_a_game_that_is_over_becomes_its_replay_and_score() {
    let home = Home::new();
    let (game, _) = crashed(&home, 20, 0);
    assert_eq!(offered_pieces(&home), None);
    let scores = quietly(|problems| home.store().scores(problems));
    let entry = &scores.tables()[0].entries[0];
    assert_eq!((&*entry.details.name, entry.result.status), ("名前", Status::Lost));
    assert_eq!(home.store().replay(&game.name).unwrap().replay.outcome(), game.replay.outcome());
    assert_eq!(home.names("journals"), [""; 0]);
}

#[test]
fn a_replay_that_goes_further_than_its_journal_is_what_is_resumed() {
    let home = Home::new();
    let (game, file) = crashed(&home, 3, 0);
    save(&home, &game);
    home.write(&file, home.read(&file).split_inclusive('\n').take(2).collect::<String>());
    assert_eq!(offered_pieces(&home), Some(3));
}

#[test]
fn a_journal_that_could_not_be_written_says_so_and_catches_up() {
    let home = Home::new();
    let (_, mut recorder, mut journal) = begin(home.write("journals", "a file in the way"), 0);
    drop_piece(&mut recorder);
    let mut tries = (0..60_000).map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(1));
        append(&mut journal, &mut recorder)
    });
    assert_mentions(tries.find_map(Result::err).unwrap(), &["cannot save", "journals"]);
    fs::remove_file(home.path("journals")).unwrap();
    play(&mut journal, &mut recorder, 1);
    journal.keep();
    assert_eq!(offered_pieces(&home), Some(2));
}

#[test]
fn a_damaged_journal_is_kept_aside_and_a_newer_one_is_left_in_place() {
    let home = Home::new();
    let (_, file) = crashed(&home, 2, 0);
    let whole = home.read(&file);
    let look = |words| complaining(words, |problems| home.store().interrupted_game(problems));

    let newer = whole.replace("version: 2", "version: 99");
    home.write(&file, &newer);
    assert!(look(&["upgrade"]).is_none() && home.read(&file) == newer);

    let damaged = whole.replace("(frames: 4", "(frames: four");
    home.write(&file, &damaged);
    assert!(look(&["line 3", ".damaged"]).is_none() && offered(&home).is_none());
    assert_eq!(home.read(&file.replace(".journal", ".damaged")), damaged);
}

#[test]
fn a_resumed_game_that_ends_in_its_journal_keeps_its_mark() {
    let home = Home::new();
    let (game, _) = crashed(&home, 2, 0);
    let (_, mut journal) = offered(&home).unwrap().resume(&home.store());
    play(&mut journal, &mut recorder("marathon", 7), 20);
    journal.keep();
    assert_eq!(offered_pieces(&home), None);
    assert!(home.read(&format!("replays/{}.ron", game.name)).contains("resumed: true"));
}
