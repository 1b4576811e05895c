//! Taking in TETR.IO's files, whose paths the player has dropped, pasted or typed.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

use super::files::{Files, Finish};
use crate::exchange::tetrio::{self, Contents, Imported, Viewpoint};
use crate::store::{FileName, Settings, TakenOver, file};
use crate::text::printable;
use crate::ui::job::Reporter;
use crate::ui::nav::request::{Answer, Request, StoreRequest};

const MAX_FILES: usize = 100;

/// What has come of the files so far.
struct Report {
    lines: Vec<String>,
    /// The last game that was imported.
    game: Option<FileName>,
    /// As any configs among the files have left them.
    settings: Settings,
}

pub fn import(
    files: &mut Files,
    reporter: &Reporter,
    dropped: &str,
    settings: Settings,
) -> Option<Finish> {
    let mut paths = dropped_paths(dropped);
    let mut report = Report { lines: Vec::new(), game: None, settings };
    if paths.is_empty() || paths.len() > MAX_FILES {
        report.lines.push(format!("Drop between one and {MAX_FILES} TETR.IO files here."));
        paths.clear();
    }
    for (index, path) in paths.iter().enumerate() {
        if reporter.report(index, paths.len()).is_break() {
            break;
        }
        if let Err(cause) = import_file(files, path, &mut report) {
            report.lines.push(format!("Not imported: {cause}"));
        }
    }
    let listings = files.store.list_replays(&mut files.problems);
    Some(Box::new(move |context| {
        context.set_listings(listings);
        let Report { lines, game, settings } = report;
        let lines: Vec<_> = lines.iter().map(|line| printable(line)).collect();
        let changed =
            (settings != context.settings).then(|| StoreRequest::change_settings(settings));
        Request::from(changed)
            .and(game.map_or(Request::Nothing, |name| Request::Tell(Answer::Saved(name))))
            .and(Request::Tell(Answer::Message(lines.join("\n"))))
            .into()
    }))
}

fn import_file(files: &mut Files, path: &Path, report: &mut Report) -> Result<(), String> {
    // Reading a pipe or a device could block the saving of games for ever.
    if !path.is_file() {
        return Err(format!("there is no file at {}", path.display()));
    }
    let viewpoint = Viewpoint::Preferring(&report.settings.name);
    let contents = file::read(path, tetrio::MAX_BYTES, |text| tetrio::read(text, viewpoint));
    match contents.map_err(|error| error.to_string())? {
        Contents::Game(Imported { replay, left_out, .. }) => {
            let added = files.store.add_replay_once(&replay, &mut files.problems);
            let (name, is_new) = added.map_err(|error| files.store.describe(&error))?;
            let file = path.file_name().map(OsStr::to_string_lossy).unwrap_or_default();
            let word =
                if is_new { "added to your replays" } else { "is already among your replays" };
            let owner = match replay.details() {
                details if details.other_names.is_empty() => String::new(),
                details => format!(", as {}'s match", details.name),
            };
            report.lines.push(format!("{file} {word}{owner}."));
            report.lines.extend(left_out.iter().map(|round| format!("Its {round}.")));
            report.game = Some(name);
        }
        Contents::Config(config) => {
            let taken = TakenOver::new(config, &report.settings);
            report.lines.extend(taken.report());
            report.settings = taken.settings;
        }
    }
    Ok(())
}

/// Terminals drop a path bare, quoted or escaped for a shell, or as a `file://` URL. Several come
/// on a line each, or on one line with spaces between them.
fn dropped_paths(text: &str) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for line in text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty()) {
        let whole = path_of(line);
        // On Windows a backslash parts folders, and escapes nothing.
        let words =
            shlex::split(&if cfg!(windows) { line.replace('\\', "/") } else { line.into() });
        let words: Vec<_> = words.unwrap_or_default().iter().map(|word| path_of(word)).collect();
        let is_one_word_or_list = words.len() == 1 || words.iter().any(|path| path.is_file());
        if whole.is_file() || !is_one_word_or_list {
            paths.push(whole);
        } else {
            paths.extend(words);
        }
    }
    paths
}

fn path_of(word: &str) -> PathBuf {
    if let Some(url) = word.strip_prefix("file://") {
        // The name of this machine may stand before the path, and on Windows a slash before the drive.
        let path = &url[url.find('/').map_or(0, |slash| slash + usize::from(cfg!(windows)))..];
        return percent_decode_str(path).decode_utf8_lossy().into_owned().into();
    }
    match word.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => word.into(),
    }
}
