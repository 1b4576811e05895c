//! The board editor: paint cells, set the queue, and open or share a fumen.
//!
//! The position is a `draft`. `positions` lists those that are saved, and `share` shows one as a fumen.

mod draft;
pub mod positions;
pub mod share;

use crossterm::event::KeyCode::{
    Char, Delete, Down, Enter, Esc, Left, PageDown, PageUp, Right, Tab, Up,
};
use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use self::draft::Draft;
use crate::engine::{Block, Invalid, MAX_PREVIEWS, Mode, PieceKind, Point, Position, Stack};
use crate::exchange::fumen::{self, Pages};
use crate::live::{LiveGame, Policy};
use crate::practice::Start;
use crate::store::FileName;
use crate::ui::context::Context;
use crate::ui::input::{Hint, KeyMap, UserInput};
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::{Answer, Request, StoreRequest};
use crate::ui::nav::screen::{Needs, Screen};
use crate::ui::play::PlayView;
use crate::ui::widgets::hints::HintColumn;
use crate::ui::widgets::stage::{Extras, Stage};
use crate::ui::widgets::{Prose, TextField, Typed, dialog, next_choice};

const MAX_QUEUED: usize = 1000;
const MAX_NAME_CHARS: usize = 32;
const MAX_FUMEN_CHARS: usize = 20_000;

/// A well that is painted with the keys or the mouse.
pub struct Editor {
    draft: Draft,
    opened_with: Position,
    pages: Pages,
    brush: Block,
    /// What a drag of the mouse paints, or erases.
    stroke: Option<Block>,
    prompt: Option<(Prompt, TextField)>,
}

/// What a line of text is asked for.
#[derive(Clone, Copy)]
enum Prompt {
    Queue,
    Name,
    Fumen,
}

/// What a key asks of the editor.
#[derive(Clone, Copy)]
enum Command {
    Move(Point),
    Paint,
    Erase,
    NextBrush,
    FillRow,
    Clear,
    Undo,
    NextHold,
    Ask(Prompt),
    OpenSaved,
    Share,
    TrainPerfectClears,
    TurnPage(isize),
    Play,
}

impl Editor {
    pub fn new(mode: Mode, position: Position, pages: Pages) -> Self {
        Self {
            draft: Draft::new(mode, position.clone()),
            opened_with: position,
            pages,
            brush: Block::Garbage,
            stroke: None,
            prompt: None,
        }
    }

    fn keys(&self) -> KeyMap<Command> {
        let moves = [(Left, -1, 0), (Right, 1, 0), (Up, 0, 1), (Down, 0, -1)];
        let mut keys = KeyMap::new()
            .keys(moves.map(|(key, x, y)| (key, Command::Move(Point::new(x, y)))), "move")
            .key(Char(' '), "paint or erase", Command::Paint)
            .described("Paint or erase; the mouse does too")
            .unlisted(Delete, Command::Erase)
            .key(Tab, "brush", Command::NextBrush);
        for (key, label, command) in [
            ('r', "fill the row", Command::FillRow),
            ('c', "clear the board", Command::Clear),
            ('u', "undo", Command::Undo),
            ('n', "set the queue", Command::Ask(Prompt::Queue)),
            ('o', "set the hold", Command::NextHold),
            ('s', "save", Command::Ask(Prompt::Name)),
            ('p', "open a saved one", Command::OpenSaved),
            ('f', "share as fumen", Command::Share),
            ('v', "paste a fumen", Command::Ask(Prompt::Fumen)),
            ('a', "train all clears", Command::TrainPerfectClears),
        ] {
            keys = keys.key(Char(key), label, command).in_help_only();
        }
        keys.keys(
            [(Char('['), Command::TurnPage(-1)), (Char(']'), Command::TurnPage(1))],
            "turn its pages",
        )
        .unlisted(PageUp, Command::TurnPage(-1))
        .unlisted(PageDown, Command::TurnPage(1))
        .in_help_only()
        .only_if(self.pages.current().is_some())
        // Leaving never throws the work away; undo in the game does that.
        .key(Enter, "play", Command::Play)
        .also(Esc, Command::Play)
    }

    /// The game below follows each change, and keeps it safe in its journal.
    fn passing_on_changes(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<Request, Invalid>,
    ) -> Request {
        let before = self.draft.position();
        let request = change(self)
            .unwrap_or_else(|invalid| Request::say(format!("That does not fit: {invalid}")));
        let after = self.draft.position();
        if after == before {
            return request;
        }
        let edited = Some(after).filter(|position| *position != self.opened_with);
        Request::TellBelow(Answer::Edited(edited, self.pages.clone())).and(request)
    }

    fn take_input(&mut self, input: &UserInput, context: &Context) -> Result<Request, Invalid> {
        match (&mut self.prompt, input) {
            (None | Some((Prompt::Fumen, _)), UserInput::Paste(text)) => {
                self.prompt = None;
                return self.answer_prompt(Prompt::Fumen, text);
            }
            (Some((prompt, field)), _) => match (*prompt, field.handle(input)) {
                (_, Typed::Edited | Typed::Unused) => {}
                (_, Typed::Cancelled) => self.prompt = None,
                (prompt, Typed::Done(text)) => {
                    self.prompt = None;
                    return self.answer_prompt(prompt, &text);
                }
            },
            (None, UserInput::Mouse(mouse)) => self.follow_mouse(mouse, context)?,
            (None, _) => {
                if let Some(command) = self.keys().command(input) {
                    return self.obey(command);
                }
            }
        }
        Ok(Request::Nothing)
    }

    fn obey(&mut self, command: Command) -> Result<Request, Invalid> {
        let position = self.draft.position();
        let mode = self.draft.setup().mode().clone();
        let width = mode.rules().width;
        match command {
            Command::Move(by) => self.draft.move_cursor(by),
            Command::Paint => self.draft.paint(self.stroke_at_cursor())?,
            Command::Erase => self.draft.paint(None)?,
            Command::FillRow => self.draft.fill_row(self.brush)?,
            Command::Clear => {
                self.draft.set(Position { board: Some(Stack::default()), ..position })?
            }
            Command::Undo if self.draft.undo() => {}
            Command::Undo => return Ok(Request::say("Nothing to undo")),
            Command::NextBrush => {
                let brushes = [&[Block::Garbage][..], &PieceKind::ALL.map(Block::Piece)].concat();
                self.brush = next_choice(&brushes, &self.brush, 1);
            }
            Command::NextHold => {
                let holds = [&[None][..], &PieceKind::ALL.map(Some)].concat();
                self.draft
                    .set(Position { hold: next_choice(&holds, &position.hold, 1), ..position })?;
            }
            Command::Ask(prompt) => self.prompt = Some((prompt, prompt.field(&position))),
            Command::TurnPage(by) => self.turn_page(by)?,
            Command::OpenSaved => return Ok(Request::open(Destination::Positions(mode))),
            Command::Share => return Ok(Request::open(Destination::Share(position, width))),
            Command::TrainPerfectClears if width != fumen::WIDTH => {
                return Ok(Request::say("Perfect clears are trained in a well ten wide"));
            }
            Command::TrainPerfectClears => {
                let start = Start::Board(position.board.unwrap_or_default());
                return Ok(Request::open(Destination::PerfectClear(start)));
            }
            Command::Play => return Ok(Request::back()),
        }
        Ok(Request::Nothing)
    }

    fn answer_prompt(&mut self, prompt: Prompt, text: &str) -> Result<Request, Invalid> {
        match prompt {
            Prompt::Fumen => match fumen::decode(text) {
                Ok(pages) => {
                    self.pages = Pages::new(pages);
                    self.turn_page(0)?;
                }
                Err(error) => return Ok(Request::say(error.to_string())),
            },
            Prompt::Queue => match text.parse() {
                Ok(queue) => self.draft.set(Position { queue, ..self.draft.position() })?,
                Err(cause) => return Ok(Request::say(cause)),
            },
            Prompt::Name => {
                return Ok(match FileName::plain(text) {
                    Some(name) => StoreRequest::SavePosition(name, self.draft.position()).into(),
                    None => Request::say("Not saved: the name needs a letter or a digit"),
                });
            }
        }
        Ok(Request::Nothing)
    }

    fn turn_page(&mut self, by: isize) -> Result<(), Invalid> {
        self.pages.turn(by).map_or(Ok(()), |page| self.draft.set(page.position()))
    }

    /// Painting a cell with what it already holds erases it.
    fn stroke_at_cursor(&self) -> Option<Block> {
        Some(self.brush).filter(|&brush| self.draft.block_at_cursor() != Some(brush))
    }

    fn follow_mouse(&mut self, mouse: &MouseEvent, context: &Context) -> Result<(), Invalid> {
        let (MouseEventKind::Down(button) | MouseEventKind::Drag(button)) = mouse.kind else {
            return Ok(());
        };
        let live = self.still_game();
        let Ok(layout) = self.stage(&live, context).layout(context.screen) else { return Ok(()) };
        let cell = layout.scale.cell_at(layout.seats[0].cells, (mouse.column, mouse.row).into());
        let Some(cell) = cell.filter(|cell| cell.y < live.mode().rules().height as i8) else {
            return Ok(());
        };
        self.draft.cursor = cell;
        if mouse.kind == MouseEventKind::Down(button) {
            self.stroke = self.stroke_at_cursor().filter(|_| button == MouseButton::Left);
        }
        self.draft.paint(self.stroke)
    }

    /// The position as a game that never runs, to be drawn.
    fn still_game(&self) -> LiveGame {
        LiveGame::new(self.draft.setup().clone(), Policy::WATCHED)
    }

    fn stage<'a>(&self, live: &'a LiveGame, context: &'a Context) -> Stage<'a> {
        let queued = self.draft.setup().position().queue.len();
        let brush = match self.brush {
            Block::Piece(kind) => kind.letter().to_string(),
            _ => "grey".into(),
        };
        Stage {
            cursor: Some(self.draft.cursor),
            title: Some("Editor"),
            // Beyond the queue the pieces are random, and not yet known.
            previews: queued.min(MAX_PREVIEWS.into()) as u8,
            figures: Vec::new(),
            more_figures: vec![("BRUSH", brush), ("QUEUED", queued.to_string())],
            extras: Extras::SidebarAndFooter,
            ..Stage::new(live, &context.settings, &context.look)
        }
    }

    /// The keys that the footer has no room for, and the comment of a fumen's page.
    fn draw_sidebar(&self, frame: &mut Frame, area: Rect, context: &Context) {
        let hints = self.keys().hints();
        let keys = HintColumn::of_the_rest(&hints, context);
        let [keys_area, below] =
            area.layout(&Layout::vertical([Length(keys.height() + 1), Fill(1)]));
        frame.render_widget(keys, keys_area);
        if let Some(page) = self.pages.current() {
            let words = Prose::new()
                .paragraph(self.pages.title(), context.look.accent)
                .paragraph(page.comment(), context.look.text);
            frame.render_widget(&words, below);
        }
    }
}

impl Prompt {
    fn title(self) -> &'static str {
        match self {
            Self::Queue => "Queue, as letters",
            Self::Name => "Save as",
            Self::Fumen => "Paste a fumen",
        }
    }

    fn field(self, position: &Position) -> TextField {
        match self {
            Self::Queue => TextField::new(&position.queue.to_string(), MAX_QUEUED)
                .only(|letter| PieceKind::from_letter(letter).is_some()),
            Self::Name => TextField::new("", MAX_NAME_CHARS),
            Self::Fumen => TextField::new("", MAX_FUMEN_CHARS),
        }
    }
}

impl Screen for Editor {
    fn hints(&self, _: &Context) -> Vec<Hint> {
        if self.prompt.is_some() { TextField::hints() } else { self.keys().hints() }
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        self.passing_on_changes(|editor| editor.take_input(input, context))
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let live = self.still_game();
        let stage = self.stage(&live, context);
        let Some(layout) = PlayView::new(&stage, self.hints(context), context).draw(frame) else {
            return;
        };
        if let Some(sidebar) = layout.sidebar {
            self.draw_sidebar(frame, sidebar, context);
        }
        if let Some((prompt, field)) = &self.prompt {
            dialog::draw_prompt(frame, prompt.title(), field, context);
        }
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs { pointer: true, text: self.prompt.is_some(), ..Needs::PAGE }
    }

    fn answer(&mut self, answer: Answer, _: &Context) -> Request {
        match answer {
            Answer::Position(position) => self.passing_on_changes(|editor| {
                editor.pages = Pages::default();
                editor.draft.set(position)?;
                Ok(Request::Nothing)
            }),
            Answer::Saved(name) => Request::say(format!("Saved as {name}")),
            _ => Request::Nothing,
        }
    }
}
