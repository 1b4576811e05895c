//! The boxes that open over the list of replays.

use crossterm::event::KeyCode::{Char, Enter, Esc};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Size};

use crate::store::FileName;
use crate::ui::context::Context;
use crate::ui::input::{Hint, KeyMap, UserInput};
use crate::ui::nav::request::{ExportFormat, Request, StoreRequest};
use crate::ui::widgets::hints::{HintColumn, HintRow};
use crate::ui::widgets::{Dialog, Prose, TextField, Typed, dialog};

const MAX_PATH_CHARS: usize = 4096;
const MAX_REPORT_WIDTH: u16 = 72;

/// A box that takes the keys until it is closed.
pub enum Popup {
    Delete {
        replays: Vec<FileName>,
        question: String,
    },
    Export(FileName),
    Import(TextField),
    /// How an export or an import went.
    Report(String),
}

fn export_keys() -> KeyMap<Option<ExportFormat>> {
    KeyMap::new()
        .key(Char('c'), "an asciinema recording", Some(ExportFormat::Cast))
        .key(Char('f'), "a fumen, a page for each piece", Some(ExportFormat::Fumen))
        .key(Esc, "cancel", None)
}

fn report_keys() -> KeyMap<()> {
    KeyMap::new().key(Esc, "close", ()).unlisted(Enter, ())
}

impl Popup {
    pub fn import() -> Self {
        Self::Import(TextField::new("", MAX_PATH_CHARS))
    }

    pub fn hints(&self) -> Vec<Hint> {
        match self {
            Self::Delete { .. } => dialog::question_keys("delete").hints(),
            Self::Export(_) => export_keys().hints(),
            Self::Import(_) => TextField::hints(),
            Self::Report(_) => report_keys().hints(),
        }
    }

    /// Returns what follows, if `input` closes it.
    pub fn handle(&mut self, input: &UserInput) -> Option<Request> {
        let request = match self {
            Self::Delete { replays, .. } => {
                let goes_ahead = dialog::question_keys("delete").command(input)?;
                goes_ahead.then(|| StoreRequest::DeleteReplays(replays.clone()))
            }
            Self::Export(replay) => {
                let format = export_keys().command(input)?;
                format.map(|format| StoreRequest::ExportReplay(replay.clone(), format))
            }
            Self::Import(field) => match field.handle(input) {
                Typed::Done(paths) => (!paths.is_empty()).then_some(StoreRequest::Import(paths)),
                Typed::Cancelled => None,
                Typed::Edited | Typed::Unused => return None,
            },
            Self::Report(_) => report_keys().command(input).map(|()| None)?,
        };
        Some(request.into())
    }

    pub fn draw(&self, frame: &mut Frame, context: &Context) {
        let screen = frame.area();
        let hints = self.hints();
        match self {
            Self::Delete { question, .. } => {
                dialog::draw_question(frame, question, &hints, context);
            }
            Self::Export(_) => {
                let inside =
                    Dialog::new("Export as", Size::new(35, 3), context).draw(frame, screen);
                frame.render_widget(HintColumn::new(&hints, context), inside);
            }
            Self::Import(field) => {
                dialog::draw_prompt(
                    frame,
                    "Drop a TETR.IO file here, or type its path",
                    field,
                    context,
                );
            }
            Self::Report(text) => {
                let words = Prose::new().paragraph(text, context.look.text);
                let width = screen.width.saturating_sub(6).min(MAX_REPORT_WIDTH);
                let size = Size::new(width, words.height(width).min(screen.height) + 2);
                let inside = Dialog::new("", size, context).draw(frame, screen);
                let [above, keys] = inside.layout(&Layout::vertical([Fill(1), Length(1)]));
                frame.render_widget(&words, above);
                frame.render_widget(HintRow(&hints, context), keys);
            }
        }
    }
}
