//! Writing a saved game in another program's format.

use super::files::{Files, Finish};
use crate::exchange::fumen;
use crate::store::{FileName, Settings, Theme};
use crate::text::printable;
use crate::ui::cast::CastRenderer;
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
        ExportFormat::Fumen => fumen::encode_replay(&replay).map(|text| ("fumen.txt", text + "\n")),
        ExportFormat::Cast => {
            let renderer = CastRenderer::new(&replay, settings, &themes);
            let mut bytes = Vec::new();
            let flow = renderer.write(&mut bytes, &mut |done, total| reporter.report(done, total));
            flow.ok()?.continue_value()?;
            Ok(("cast", String::from_utf8(bytes).ok()?))
        }
    };
    let message = match converted {
        Ok((extension, text)) => {
            let path = files.note(files.store.export(name, extension, &text))?;
            let warning =
                if replay.verify().is_ok() { "" } else { "This replay does not verify. " };
            format!("{warning}Written to {}", path.display())
        }
        Err(error) => format!("Not exported: {error}"),
    };
    Some(Box::new(move |_| Request::Tell(Answer::Message(printable(&message))).into()))
}
