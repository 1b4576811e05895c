//! A position as a fumen, shown and copied.

use crossterm::event::KeyCode::{Char, Enter, Esc};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::text::Line;
use ratatui::widgets::{Borders, Padding};

use crate::engine::Position;
use crate::exchange::fumen::{self, FumenError};
use crate::ui::context::Context;
use crate::ui::input::{Hint, KeyMap, UserInput};
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::{Needs, Screen};
use crate::ui::widgets::hints::Footer;
use crate::ui::widgets::{Page, Prose, page};

const VIEWER: &str = "https://fumen.zui.jp/?";
const ADVICE: &str = "Your terminal was asked to copy this fumen. Some refuse, as tmux does by default: then select it \
    with the mouse; line breaks in it do no harm. Paste it into the Practice editor, or send a friend this link:";
const WIDTH: u16 = 76;

/// The text of a fumen, with nothing beside it that a selection would take in.
pub struct Share {
    fumen: Result<String, FumenError>,
    is_copied: bool,
}

impl Share {
    pub fn new(position: &Position, width: u8) -> Self {
        Self { fumen: fumen::encode_position(position, width), is_copied: false }
    }
}

/// What a key asks of this screen.
#[derive(Clone, Copy)]
enum Command {
    CopyLink,
    Back,
}

fn keys(has_fumen: bool) -> KeyMap<Command> {
    KeyMap::new()
        .key(Char('c'), "copy the link", Command::CopyLink)
        .only_if(has_fumen)
        .key(Esc, "back", Command::Back)
        .unlisted(Enter, Command::Back)
}

impl Screen for Share {
    fn hints(&self, _: &Context) -> Vec<Hint> {
        keys(self.fumen.is_ok()).hints()
    }

    fn handle(&mut self, input: &UserInput, _: &Context) -> Request {
        match (keys(self.fumen.is_ok()).command(input), &self.fumen) {
            (Some(Command::CopyLink), Ok(fumen)) => {
                Request::say("Link copied").and(Request::Copy(format!("{VIEWER}{fumen}")))
            }
            (Some(Command::Back), _) => Request::back(),
            _ => Request::Nothing,
        }
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let look = &context.look;
        let hints = self.hints(context);
        let fumen = match &self.fumen {
            Ok(fumen) => fumen,
            Err(error) => {
                let page = Page::new("Share", hints, context);
                return page.draw_message(frame, "This board cannot be shared", &error.to_string());
            }
        };
        let words = Prose::new().paragraph(fumen, look.strong).gap().paragraph(ADVICE, look.faint);
        let words = words.gap().paragraph(format!("{VIEWER}{fumen}"), look.text);
        let block = page::panel_block(look)
            .borders(Borders::TOP | Borders::BOTTOM)
            .title(Line::styled("SHARE ", look.accent))
            .padding(Padding::vertical(1));
        let width = WIDTH.min(frame.area().width);
        let area =
            frame.area().centered(Length(width), Length(words.height(width).saturating_add(5)));
        let [panel, footer] = area.layout(&Layout::vertical([Fill(1), Length(1)]));
        frame.render_widget(&words, block.inner(panel));
        frame.render_widget(block, panel);
        frame.render_widget(Footer::new(&hints, context), footer);
    }

    /// The mouse is left to the terminal, so that the text can be selected.
    fn needs(&self, _: &Context) -> Needs {
        Needs::NOTHING
    }

    fn tick(&mut self, _: &Context) -> Request {
        match &self.fumen {
            Ok(fumen) if !self.is_copied => {
                self.is_copied = true;
                Request::Copy(fumen.clone())
            }
            _ => Request::Nothing,
        }
    }
}
