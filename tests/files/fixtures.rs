//! A config directory in each format. Its files are never written again: a change that breaks one
//! would break the players' files too.

use std::fs;
use std::path::Path;

use wallkick::internal::Tenths;
use wallkick::internal::practice::lessons;
use wallkick::internal::store::{Action, ColourDepth, Entry, Origin, Side, TableKey, Theme};
use wallkick::{Frames, Mode, PieceKind, Status};

use crate::files::home::Home;
use crate::files::quietly;

fn frozen() -> Home {
    frozen_in("v1/home")
}

fn frozen_in(fixture: &str) -> Home {
    fn copy(folder: &Path, prefix: &str, home: &Home) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let entry = format!("{prefix}{}", path.file_name().unwrap().display());
            match fs::read(&path) {
                Ok(bytes) => _ = home.write(&entry, bytes),
                Err(_) => copy(&path, &(entry + "/"), home),
            }
        }
    }
    let home = Home::new();
    let folder = format!("{}/tests/fixtures/{fixture}", env!("CARGO_MANIFEST_DIR"));
    copy(Path::new(&folder), "", &home);
    home
}

#[test]
fn settings_and_theme() {
    let home = frozen();
    let settings = quietly(|problems| home.store().settings(problems));
    assert_eq!((&*settings.rotation.to_string(), &**settings.name), ("tgm", "Zoë"));
    assert_eq!((settings.handling.das, settings.colours), (Tenths::frames(7), ColourDepth::True));
    assert_eq!(
        settings.keys.action("Shift".parse().unwrap()),
        settings.keys.action("c".parse().unwrap())
    );
    assert_eq!(settings.keys.action("p".parse().unwrap()), Some(Action::Pause));

    let themes = quietly(|problems| home.store().themes(problems));
    let theme = Theme::find(&themes, &settings.theme).unwrap();
    assert_eq!(theme.background.unwrap().to_string(), "#101828");
}

#[test]
fn settings_of_format_2() {
    let settings = quietly(|problems| frozen_in("v2/home").store().settings(problems));
    let handling = settings.handling;
    let left = settings.two_players.side(Side::Left);
    assert_eq!((handling.das, handling.cancel_das), (Tenths(55), true));
    assert_eq!((&**left.name, left.handling.das), ("Ann", Tenths(99)));
    assert_eq!(settings.mode_rotations[&"sprint".parse().unwrap()].to_string(), "srs-plus");
    assert!(settings.restart_on_fault && !settings.confirm_retry && !settings.hard_drop_guard);
}

#[test]
fn a_match_of_two_people_to_one_win() {
    let home = frozen_in("v2/home");
    let listing = quietly(|problems| home.store().list_replays(problems)).remove(0);
    let replay = home.store().replay(&listing.entry.replay).unwrap().replay;
    replay.verify().unwrap();
    let outcome = replay.outcome();
    assert_eq!((outcome.status, outcome.frames), (Status::Won, Frames(231)));
    assert_eq!(&*listing.entry.details.other_names[0], "Player 2");
}

#[test]
fn sound_a_bot_at_a_chosen_speed_and_another_program() {
    let home = frozen_in("v2/opponents");
    let settings = quietly(|problems| home.store().settings(problems));
    assert_eq!((settings.volume.to_string(), settings.muted), ("60".into(), true));

    let scores = quietly(|problems| home.store().scores(problems));
    let (bot, tally) = scores.tables()[0].matches.first_key_value().unwrap();
    assert_eq!(
        (bot.strength.0, bot.speed, tally.wins, tally.losses),
        (3, "0.8".parse().ok(), 0, 1)
    );
    fs::remove_file(home.path("scores.ron")).unwrap();
    assert_eq!(quietly(|problems| home.store().scores(problems)), scores);

    let latest = quietly(|problems| home.store().list_replays(problems)).remove(0);
    let replay = home.store().replay(&latest.entry.replay).unwrap().replay;
    replay.verify().unwrap();
    assert_eq!(latest.entry.details.origin, Origin::AgainstProgram);
}

#[test]
fn scores_and_their_replay() {
    let home = frozen();
    let scores = quietly(|problems| home.store().scores(problems));
    let table = scores.table(&TableKey::of(&Mode::built_in("marathon").unwrap())).unwrap();
    let best = table.personal_best().unwrap();
    assert_eq!((&*best.details.name, best.result.score, best.seed), ("Zoë", 156, 956_165_847));
    fs::remove_file(home.path("scores.ron")).unwrap();
    let rebuilt = quietly(|problems| home.store().scores(problems));
    let with_its_level = Entry { start_level: Some(1), ..best.clone() };
    assert_eq!(rebuilt.table(&table.key).unwrap().entries, [with_its_level]);
    assert_eq!(rebuilt.tables().len(), scores.tables().len());
}

#[test]
fn modes() {
    let catalog = quietly(|problems| frozen().store().catalog(problems));
    let rules = |name| TableKey::of(catalog.find(name).unwrap()).rules;
    assert_eq!(rules("whole"), rules("master2"));
    assert_ne!(rules("fast"), rules("sprint"));
}

#[test]
fn journal() {
    let home = frozen();
    let replay = quietly(|problems| home.store().interrupted_game(problems)).unwrap().game.replay;
    let outcome = replay.outcome();
    assert_eq!(
        (replay.setup().mode().name(), outcome.frames, outcome.pieces),
        ("master", Frames(267), 1)
    );
}

#[test]
fn progress_and_position() {
    let home = frozen();
    let progress = home.store().progress().unwrap();
    let solved = lessons().iter().filter(|lesson| progress.has_solved(lesson));
    assert_eq!(solved.map(|lesson| lesson.name()).collect::<Vec<_>>(), ["tuck"]);
    assert_ne!(progress.drill, Default::default());

    let (_, position) = quietly(|problems| home.store().positions(problems)).remove(0);
    assert_eq!(position.board.unwrap().lines(), [".XXXXXXXXX"; 2]);
    assert_eq!(position.hold, Some(PieceKind::I));
}

#[test]
fn what_release_0_3_first_stored() {
    let home = frozen_in("v2/evening");
    assert_eq!(home.store().puzzles().unwrap().len(), 5);
    let scores = quietly(|problems| home.store().scores(problems));
    assert_eq!(scores.tables()[0].best_from(5).unwrap().result.score, 75);

    // The journal of a match becomes a replay as the game looks for one to resume.
    assert!(quietly(|problems| home.store().interrupted_game(problems)).is_none());
    let listings = quietly(|problems| home.store().list_replays(problems));
    assert_eq!(listings.len(), 7);
    for listing in listings {
        assert_eq!(home.store().replay(&listing.entry.replay).unwrap().replay.verify(), Ok(()));
    }
}
