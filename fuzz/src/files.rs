//! The files of the config directory, read through a store in a scratch folder.

use std::fs;
use std::path::PathBuf;

use wallkick::internal::online::{KeptRoom, Standings};
use wallkick::internal::store::{
    Fingerprint, KnownServer, OwnSeat, Puzzles, SavedGame, Settings, Store, TakenOver, Theme, today,
};
use wallkick::internal::tetrio::{self, Contents, Viewpoint};
use wallkick::internal::ui::CastRenderer;
use wallkick::{Mode, Replay, Setup};

use crate::games::{LONGEST_PLAYED, THEMES, mash};

thread_local! {
    static GAME: Replay = mash(Setup::new(Mode::built_in("marathon").unwrap(), 1), 300);
}

/// A config directory that holds one file.
struct Home {
    store: Store,
    file: PathBuf,
    _folder: tempfile::TempDir,
}

impl Home {
    fn with(name: &str, content: &[u8]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, content).unwrap();
        Self { store: Store::at(folder.path()), file, _folder: folder }
    }
}

pub fn theme(input: &[u8]) -> Option<()> {
    let name = "wallkick".parse().ok()?;
    let text = str::from_utf8(input).ok()?;
    let theme = THEMES.with(|themes| Theme::parse(name, text, themes)).ok()?;
    GAME.with(|game| {
        CastRenderer::new(game, Settings::default(), &[theme]).first_picture().map(drop)
    })
}

/// Any file that loads can have its fields changed in place, and then holds the new values.
pub fn settings(input: &[u8]) -> Option<()> {
    let old = Settings::parse(str::from_utf8(input).ok()?).ok()?;
    let mut new =
        Settings { ghost: !old.ghost, name: "A \"b\" (c".parse().unwrap(), ..old.clone() };
    new.handling.das = wallkick::internal::Tenths(old.handling.das.0 % 290 + 10);
    if input.len().is_multiple_of(2) {
        new.keys = Settings::default().keys;
    }
    let home = Home::with("settings.ron", input);
    home.store.change_settings(&old, &new).unwrap();
    assert_eq!(Settings::parse(&fs::read_to_string(&home.file).unwrap()), Ok(new));
    Some(())
}

/// A table that loads takes a new game, and can be read again.
pub fn scores(input: &[u8]) -> Option<()> {
    let home = Home::with("scores.ron", input);
    let mut problems = Vec::new();
    let scores = home.store.scores(&mut problems);
    problems.is_empty().then_some(())?;
    for table in scores.tables() {
        table.personal_best();
        for entry in table.entries.iter() {
            drop(table.summary(entry).to_string());
        }
    }
    let saved = home.store.save_game(&RANKED.with(SavedGame::clone), &mut problems).unwrap();
    assert_eq!(home.store.scores(&mut problems), saved);
    assert!(problems.is_empty(), "{problems:?}");
    Some(())
}

thread_local! {
    static RANKED: SavedGame = {
        let lost = mash(Setup::new(Mode::built_in("marathon").unwrap(), 1), 5000).to_string();
        SavedGame::new(lost.replace("origin: Sim", "origin: Player").parse().unwrap())
    };
}

fn is_short(journal: &[u8]) -> bool {
    let text = String::from_utf8_lossy(journal);
    let is_long = |rest: &str| {
        let digits = rest.trim_start().split(|c: char| !c.is_ascii_digit()).next();
        digits.and_then(|digits| digits.parse().ok()).is_some_and(|n: u32| n > LONGEST_PLAYED.0)
    };
    !text.split("frames:").any(is_long)
}

/// What is offered for resuming is a sound replay.
pub fn journal(input: &[u8]) -> Option<()> {
    is_short(input).then_some(())?;
    let home = Home::with("journals/game.journal", input);
    let interrupted = home.store.interrupted_game(&mut Vec::new())?;
    let replay = &interrupted.game.replay;
    assert_eq!(replay.to_string().parse().as_ref(), Ok(replay));
    assert_eq!(replay.verify(), Ok(()));
    Some(())
}

/// A position that loads can be saved again, and plays in any mode that accepts it.
pub fn position(input: &[u8]) -> Option<()> {
    let home = Home::with("positions/first.ron", input);
    let (name, position) = home.store.positions(&mut Vec::new()).pop()?;
    home.store.save_position(&name, position.clone()).unwrap();
    assert!(home.store.positions(&mut Vec::new()).iter().map(|it| &it.1).eq([&position; 2]));
    for mode in ["practice", "master", "wide"] {
        let setup = Setup::new(Mode::built_in(mode).unwrap(), 1);
        if let Ok(setup) = wallkick::internal::with_position(setup, position.clone()) {
            assert_eq!(mash(setup, 100).verify(), Ok(()));
        }
    }
    Some(())
}

/// Progress that loads takes another try, and can be read again.
pub fn progress(input: &[u8]) -> Option<()> {
    let home = Home::with("progress.ron", input);
    let mut expected = home.store.progress().ok()?;
    expected.add_try("tki", Some(wallkick::Frames(100)));
    home.store
        .change_progress(|progress| progress.add_try("tki", Some(wallkick::Frames(100))))
        .unwrap();
    assert_eq!(home.store.progress().unwrap(), expected);
    Some(())
}

/// The known servers, or a server's names. Either is written as it was read.
pub fn servers(input: &[u8]) -> Option<()> {
    let home = Home::with("names.ron", input);
    if let Ok(names) = home.store.names() {
        home.store.save_names(&names).unwrap();
        assert_eq!(home.store.names().unwrap(), names);
    }
    let home = Home::with("servers.ron", input);
    home.store.known_servers().ok()?;
    let fingerprint = Fingerprint("SHA256:x".parse().ok()?);
    let server = KnownServer { address: "new:1".parse().ok()?, fingerprint, name: None };
    home.store.remember_server(server).unwrap();
    assert_eq!(&*home.store.known_servers().unwrap()[0].address, "new:1");
    Some(())
}

/// A TETR.IO config that loads gives settings that can be saved and read again.
pub fn tetrio_config(input: &[u8]) -> Option<()> {
    let contents = tetrio::read(str::from_utf8(input).ok()?, Viewpoint::Preferring("")).ok()?;
    let Contents::Config(config) = contents else { return None };
    let old = Settings::default();
    let taken = TakenOver::new(config, &old);
    taken.report();
    let home = Home::with("settings.ron", b"");
    home.store.change_settings(&old, &taken.settings).unwrap();
    assert_eq!(Settings::parse(&fs::read_to_string(&home.file).unwrap()), Ok(taken.settings));
    Some(())
}

/// What is recovered of an online match is sound.
pub fn match_journal(input: &[u8]) -> Option<()> {
    is_short(input).then_some(())?;
    let home = Home::with("journals/game.match", input);
    let (shared, _journal) = home.store.interrupted_matches::<OwnSeat>(&mut Vec::new()).pop()?;
    for game in shared.games() {
        assert_eq!(game.replay.to_string().parse::<Replay>().unwrap().verify(), Ok(()));
    }
    Some(())
}

/// Ratings, a kept room or puzzles. Whichever it is can be listed, and written again.
pub fn evening(input: &[u8]) -> Option<()> {
    let home = Home::with("puzzles.ron", input);
    let room = home.store.document::<KeptRoom>("puzzles.ron").ok().flatten();
    let ratings = home.store.document::<Standings>("puzzles.ron").ok().flatten();
    if let Some(standings) = room.map(|room| room.standings).or(ratings) {
        home.store.save_document("ratings.ron", &standings).unwrap();
        let read: Standings = home.store.document("ratings.ron").unwrap().unwrap();
        assert_eq!(read.table(None).len(), standings.table(None).len());
    }
    let due = home.store.puzzles().ok()?.due(today());
    let solve = |puzzles: &mut Puzzles| puzzles.record(&due[0], true, today());
    let changed = (!due.is_empty()).then(|| home.store.change_puzzles(solve).unwrap())?;
    assert_eq!(home.store.puzzles().unwrap(), changed);
    Some(())
}
