//! Writing a saved game in another program's format.

use super::files::{Files, Finish};
use crate::engine::Frames;
use crate::exchange::fumen;
use crate::replay::Replay;
use crate::store::{FileName, SavedGame, Settings, Theme};
use crate::text::printable;
use crate::ui::cast::CastRenderer;
use crate::ui::clip;
use crate::ui::job::Reporter;
use crate::ui::nav::request::{Answer, ExportFormat, Request};

pub fn export(
    files: &mut Files,
    reporter: &Reporter,
    name: &FileName,
    format: ExportFormat,
    (settings, themes): (Settings, Vec<Theme>),
) -> Option<Finish> {
    let replay = files.replay(name)?.replay;
    let converted = match format {
        ExportFormat::Fumen => {
            fumen::encode_replay(&replay, ..).map(|text| ("fumen.txt", (text + "\n").into_bytes()))
        }
        ExportFormat::Cast => {
            let renderer = CastRenderer::new(&replay, settings, &themes);
            let mut bytes = Vec::new();
            let flow = renderer.write(&mut bytes, &mut |done, total| reporter.report(done, total));
            flow.ok()?.continue_value()?;
            Ok(("cast", bytes))
        }
    };
    let message = match converted {
        Ok((extension, bytes)) => {
            let path = files.note(files.store.export(name, extension, &bytes))?;
            let warning =
                if replay.verify().is_ok() { "" } else { "This replay does not verify. " };
            format!("{warning}Written to {}", path.display())
        }
        Err(error) => format!("Not exported: {error}"),
    };
    Some(Box::new(move |_| Request::Tell(Answer::Message(printable(&message))).into()))
}

/// Saves the seconds before `end` as a GIF, named after the game and the second.
pub fn save_clip(
    files: &mut Files,
    reporter: &Reporter,
    (replay, end): (Replay, Frames),
    (settings, themes): (Settings, Vec<Theme>),
) -> Option<Finish> {
    let mut bytes = Vec::new();
    let span = end - clip::USUAL_LENGTH..end;
    let progress = &mut |done, total| reporter.report(done, total);
    clip::write(&replay, span, (&settings, &themes), &mut bytes, progress)
        .ok()?
        .continue_value()?;
    let ending = format!("{}s.gif", end.0 / Frames::SECOND.0);
    let path = files.note(files.store.export(&SavedGame::new(replay).name, &ending, &bytes))?;
    let message = printable(&format!("Written to {}", path.display()));
    Some(Box::new(move |_| Request::Tell(Answer::Message(message)).into()))
}
