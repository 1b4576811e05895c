//! The list of openers: the built-in ones, and those of a fumen that has been pasted.

use crossterm::event::KeyCode::{Char, Enter, Esc, Left, Right};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

use super::record;
use crate::engine::{Board, Frames, Mode};
use crate::exchange::fumen;
use crate::practice::{Opener, openers, training_mode};
use crate::ui::context::Context;
use crate::ui::input::{Hint, KeyMap, Move, UserInput};
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::{Needs, Screen};
use crate::ui::widgets::well::{Well, WellPicture};
use crate::ui::widgets::{Cursor, Page, Picker, Prose, TextField, Typed, dialog};

const LIST_WIDTH: u16 = 26;
const MAX_FUMEN_CHARS: usize = 20_000;
const MAX_PICTURES: usize = 2;
const NO_PIECES: &str = "That fumen neither places pieces nor paints whole ones in their colours";

/// The openers, beside pictures of the chosen one.
pub struct Openers {
    mode: Mode,
    /// Each with its mirror image.
    openers: Vec<[Opener; 2]>,
    cursor: Cursor,
    is_mirrored: bool,
    prompt: Option<TextField>,
}

/// What a key asks of this screen.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    Mirror,
    Train,
    AskForFumen,
    Back,
}

fn keys() -> KeyMap<Command> {
    KeyMap::new()
        .rows("choose", Command::Move)
        .keys([(Left, Command::Mirror), (Right, Command::Mirror)], "mirror")
        .key(Enter, "train", Command::Train)
        .key(Char('v'), "paste a fumen", Command::AskForFumen)
        .described("Train an opener from a fumen, the text in which players share boards")
        .key(Esc, "back", Command::Back)
}

impl Openers {
    pub fn new() -> Self {
        Self {
            mode: training_mode("Opener"),
            openers: openers::built_in().to_vec(),
            cursor: Cursor::default(),
            is_mirrored: false,
            prompt: None,
        }
    }

    fn opener(&self, index: usize) -> &Opener {
        &self.openers[index][usize::from(self.is_mirrored)]
    }

    fn open_fumen(&mut self, text: &str) -> Request {
        self.prompt = None;
        let found = match fumen::decode(text).map(|pages| openers::of_fumen(&pages)) {
            Err(error) => return Request::say(error.to_string()),
            Ok(found) if found.is_empty() => return Request::say(NO_PIECES),
            Ok(found) => found,
        };
        self.cursor.index = openers::built_in().len();
        self.is_mirrored = false;
        self.openers.truncate(self.cursor.index);
        self.openers.extend(found.into_iter().map(|opener| [opener.clone(), opener.mirrored()]));
        Request::Nothing
    }

    /// The first steps of the chosen opener, side by side.
    fn draw_steps(&self, frame: &mut Frame, area: Rect, context: &Context) {
        let look = &context.look;
        let opener = self.opener(self.cursor.index);
        let stacks: Vec<_> =
            (0..opener.stages().min(MAX_PICTURES)).map(|stage| opener.picture(stage)).collect();
        let rows = stacks.iter().map(|stack| stack.rows().len()).max().unwrap_or(0) as u8;
        let columns = Layout::horizontal(vec![Fill(1); stacks.len()]).spacing(1).split(area);
        for ((stack, &column), step) in stacks.iter().zip(columns.iter()).zip(1..) {
            let mut board = Board::new(fumen::WIDTH, rows, rows);
            board.set_stack(stack, Frames::ZERO);
            let [caption, below] = column.layout(&Layout::vertical([Length(1), Fill(1)]));
            let picture = WellPicture::new(Well::of_board(&self.mode, &board), context);
            if stacks.len() > 1 && picture.place_within(below).is_some() {
                frame.render_widget(
                    Line::styled(format!("Step {step}"), look.faint).centered(),
                    caption,
                );
            }
            frame.render_widget(&picture, below);
        }
    }
}

impl Screen for Openers {
    fn hints(&self, _: &Context) -> Vec<Hint> {
        if self.prompt.is_some() { TextField::hints() } else { keys().hints() }
    }

    fn handle(&mut self, input: &UserInput, _: &Context) -> Request {
        if let UserInput::Paste(text) = input {
            return self.open_fumen(text);
        }
        if let Some(field) = &mut self.prompt {
            match field.handle(input) {
                Typed::Done(text) => return self.open_fumen(&text),
                Typed::Cancelled => self.prompt = None,
                Typed::Edited | Typed::Unused => {}
            }
            return Request::Nothing;
        }
        match keys().command(input) {
            Some(Command::Move(step)) => self.cursor.apply(step, self.openers.len()),
            Some(Command::Mirror) => self.is_mirrored = !self.is_mirrored,
            Some(Command::Train) => {
                return Request::open(Destination::Opener(self.opener(self.cursor.index).clone()));
            }
            Some(Command::AskForFumen) => self.prompt = Some(TextField::new("", MAX_FUMEN_CHARS)),
            Some(Command::Back) => return Request::back(),
            None => {}
        }
        Request::Nothing
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs { text: self.prompt.is_some(), ..Needs::PAGE }
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let look = &context.look;
        let opener = self.opener(self.cursor.index);
        let page = Page::new("Openers", self.hints(context), context).at_most(130, 30);
        let [list, detail] = page.draw_split(frame, LIST_WIDTH, opener.title());
        let picker = Picker::new(&self.cursor, self.openers.len(), context).widths(record::WIDTHS);
        picker.header(record::header("Opener")).draw(frame, list, |index| {
            record::row(
                self.openers[index][0].title(),
                &context.progress.record(self.opener(index).name()),
                look,
            )
        });

        let words = Prose::new()
            .paragraph(opener.text(), look.text)
            .gap()
            .paragraph(record::sentence(&context.progress.record(opener.name())), look.faint);
        let [above, below] = detail
            .layout(&Layout::vertical([Length(words.height(detail.width)), Fill(1)]).spacing(1));
        frame.render_widget(&words, above);
        self.draw_steps(frame, below, context);
        if let Some(field) = &self.prompt {
            dialog::draw_prompt(frame, "Paste a fumen", field, context);
        }
    }
}
