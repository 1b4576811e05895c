//! The board editor: paint cells, set the queue, and open or share a fumen.

use std::time::Instant;

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};

use crate::engine::{Block, MAX_PREVIEWS, Mode, PieceKind, Point, Position, Setup, Stack};
use crate::exchange::fumen::{self, Pages};
use crate::live::{LiveGame, Policy};
use crate::practice::Start;
use crate::store::{FileName, Settings};
use crate::ui::context::Context;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::{Answer, Request, StoreRequest};
use crate::ui::old::canvas::{Area, Canvas};
use crate::ui::old::hints::{self, KeyHint};
use crate::ui::old::keyboard::Nav;
use crate::ui::old::notice::Toast;
use crate::ui::old::screen::{Needs, Screen, UserInput};
use crate::ui::old::stage::Extras;
use crate::ui::old::stage::{self, Stage};
use crate::ui::old::text_field::{TextField, Typed};
use crate::ui::old::{list, page};

const KEYS: &[KeyHint] = &[
    ("space", "paint or erase"),
    ("tab", "brush"),
    ("r", "fill the row"),
    ("c", "clear the board"),
    ("u", "undo"),
    ("n", "set the queue"),
    ("o", "set the hold"),
    ("s", "save"),
    ("p", "open a saved one"),
    ("f", "share as fumen"),
    ("v", "paste a fumen"),
    ("a", "train all clears"),
    ("[ ]", "turn its pages"),
];
const MOST_QUEUED: usize = 1000;
const MOST_FUMEN_CHARS: usize = 20_000;

#[derive(Clone, Copy)]
enum Prompt {
    Queue,
    Name,
    Fumen,
}

pub struct Editor {
    /// It holds the position, which is so always one that fits the well.
    setup: Setup,
    opened_with: Position,
    /// What the position was before each change, the latest last.
    earlier: Vec<Setup>,
    pages: Pages,
    cursor: Point,
    brush: Block,
    /// What a drag of the mouse paints, or erases.
    stroke: Option<Block>,
    prompt: Option<(Prompt, TextField)>,
    toast: Toast,
}

impl Editor {
    pub fn new(mode: Mode, position: Position, pages: Pages) -> Self {
        let empty = Setup::new(mode, 0);
        let setup = empty.clone().with_position(position.clone()).unwrap_or(empty);
        Self {
            setup,
            opened_with: position,
            earlier: Vec::new(),
            pages,
            cursor: Point::default(),
            brush: Block::Garbage,
            stroke: None,
            prompt: None,
            toast: Toast::default(),
        }
    }

    fn position(&self) -> Position {
        self.setup.position().clone()
    }

    /// The position as a game that never runs, to be drawn.
    fn still_game(&self) -> LiveGame {
        LiveGame::new(self.setup.clone(), Policy::WATCHED)
    }

    /// The game below follows each change, and keeps it safe in its journal.
    fn passing_on_changes(&mut self, change: impl FnOnce(&mut Self) -> Request) -> Request {
        let before = self.position();
        let request = change(self);
        if *self.setup.position() == before {
            return request;
        }
        let edited = Some(self.position()).filter(|position| *position != self.opened_with);
        Request::TellBelow(Answer::Edited(edited, self.pages.clone())).and(request)
    }

    fn set(&mut self, position: Position, context: &Context) {
        match self.setup.clone().with_position(Position { piece: None, ..position }) {
            Ok(setup) if setup.position() == self.setup.position() => {}
            Ok(setup) => self.earlier.push(std::mem::replace(&mut self.setup, setup)),
            Err(invalid) => self.toast.show(format!("That does not fit: {invalid}"), context.now),
        }
    }

    fn block(&self, at: Point) -> Option<Block> {
        *self.setup.position().board.as_ref()?.rows().get(at.y as usize)?.get(at.x as usize)?
    }

    /// `edit` gets the cursor's row and its column.
    fn edit_row(&mut self, context: &Context, edit: impl FnOnce(&mut Vec<Option<Block>>, usize)) {
        let mut rows = self.position().board.map_or_else(Vec::new, |stack| stack.rows().to_vec());
        rows.resize(
            rows.len().max(self.cursor.y as usize + 1),
            vec![None; self.setup.rules().width.into()],
        );
        edit(&mut rows[self.cursor.y as usize], self.cursor.x as usize);
        self.set(Position { board: Some(Stack::from_floor(rows)), ..self.position() }, context);
    }

    /// Painting a cell with what it already holds erases it.
    fn stroke_at_cursor(&self) -> Option<Block> {
        Some(self.brush).filter(|&brush| self.block(self.cursor) != Some(brush))
    }

    fn move_cursor(&mut self, x: i8, y: i8) {
        let rules = self.setup.rules();
        self.cursor = Point::new(
            (self.cursor.x + x).rem_euclid(rules.width as i8),
            (self.cursor.y + y).clamp(0, rules.height as i8 - 1),
        );
    }

    fn open_fumen(&mut self, text: &str, context: &Context) {
        match fumen::decode(text) {
            Ok(pages) => {
                self.pages = Pages::new(pages);
                self.turn_page(0, context);
            }
            Err(error) => self.toast.show(error.to_string(), context.now),
        }
    }

    fn turn_page(&mut self, by: isize, context: &Context) {
        if let Some(position) = self.pages.turn(by).map(|page| page.position()) {
            self.set(position, context);
        }
    }

    fn key(&mut self, nav: Nav, context: &Context) -> Request {
        let (position, brush, stroke) = (self.position(), self.brush, self.stroke_at_cursor());
        match nav {
            // Leaving never throws the work away; undo in the game does that.
            Nav::Back | Nav::Confirm => return Request::back(),
            Nav::Letter('p') => {
                return Request::open(Destination::Positions(self.setup.mode().clone()));
            }
            Nav::Letter('f') => {
                return Request::open(Destination::Share(position, self.setup.rules().width));
            }
            Nav::Letter('a') if self.setup.rules().width != fumen::WIDTH => {
                self.toast.show("Perfect clears are trained in a well ten wide", context.now)
            }
            Nav::Letter('a') => {
                let start = Start::Board(position.board.unwrap_or_default());
                return Request::open(Destination::PerfectClear(start));
            }
            Nav::Letter('?') => return Request::open(crate::ui::old::screen::keys_page(KEYS)),
            Nav::Left => self.move_cursor(-1, 0),
            Nav::Right => self.move_cursor(1, 0),
            Nav::Up => self.move_cursor(0, 1),
            Nav::Down => self.move_cursor(0, -1),
            Nav::Letter(' ') => self.edit_row(context, |row, x| row[x] = stroke),
            Nav::Delete => self.edit_row(context, |row, x| row[x] = None),
            Nav::Letter('r') => self.edit_row(context, |row, hole| {
                row.fill(Some(brush));
                row[hole] = None;
            }),
            Nav::Letter('u') => match self.earlier.pop() {
                Some(setup) => self.setup = setup,
                None => self.toast.show("Nothing to undo", context.now),
            },
            Nav::Letter('c') => {
                self.set(Position { board: Some(Stack::default()), ..position }, context)
            }
            Nav::Next => {
                self.brush = list::next_choice(
                    &[&[Block::Garbage][..], &PieceKind::ALL.map(Block::Piece)].concat(),
                    &brush,
                    1,
                )
            }
            Nav::Letter('o') => {
                let hold = list::next_choice(
                    &[&[None][..], &PieceKind::ALL.map(Some)].concat(),
                    &position.hold,
                    1,
                );
                self.set(Position { hold, ..position }, context);
            }
            Nav::Letter('n') => {
                self.prompt = Some((
                    Prompt::Queue,
                    TextField::new(&position.queue.to_string(), MOST_QUEUED)
                        .only(|c| PieceKind::from_letter(c).is_some()),
                ))
            }
            Nav::Letter('s') => self.prompt = Some((Prompt::Name, TextField::new("", 32))),
            Nav::Letter('v') => {
                self.prompt = Some((Prompt::Fumen, TextField::new("", MOST_FUMEN_CHARS)))
            }
            Nav::Letter('[') | Nav::PageUp => self.turn_page(-1, context),
            Nav::Letter(']') | Nav::PageDown => self.turn_page(1, context),
            _ => {}
        }
        Request::Nothing
    }

    fn answer_prompt(&mut self, prompt: Prompt, text: &str, context: &Context) -> Request {
        match prompt {
            Prompt::Fumen => self.open_fumen(text, context),
            Prompt::Queue => match text.parse() {
                Ok(queue) => self.set(Position { queue, ..self.position() }, context),
                Err(cause) => self.toast.show(cause, context.now),
            },
            Prompt::Name => match FileName::plain(text) {
                Some(name) => return StoreRequest::SavePosition(name, self.position()).into(),
                None => {
                    self.toast.show("Not saved: the name needs a letter or a digit", context.now)
                }
            },
        }
        Request::Nothing
    }

    fn mouse(&mut self, mouse: &MouseEvent, context: &Context) {
        let (MouseEventKind::Down(button) | MouseEventKind::Drag(button)) = mouse.kind else {
            return;
        };
        let rules = self.setup.rules();
        let layout = Stage {
            extras: Extras::SidebarAndFooter,
            ..Stage::new(&self.still_game(), &context.settings, &context.look)
        }
        .layout(context.screen)
        .ok();
        let cell = layout.and_then(|layout| {
            layout.scale.cell_at(layout.seats[0].cells, (mouse.column, mouse.row).into())
        });
        let Some(cell) = cell.filter(|cell| cell.y < rules.height as i8) else { return };
        self.cursor = cell;
        if mouse.kind == MouseEventKind::Down(button) {
            self.stroke = self.stroke_at_cursor().filter(|_| button == MouseButton::Left);
        }
        let stroke = self.stroke;
        self.edit_row(context, |row, x| row[x] = stroke);
    }

    fn draw_footer(&self, canvas: &mut Canvas, footer: Area, context: &Context) {
        let Some((prompt, field)) = &self.prompt else {
            hints::row(
                canvas,
                footer,
                &[
                    ("←→↑↓", "move"),
                    ("space", "paint"),
                    ("mouse", "paints too"),
                    ("?", "keys"),
                    ("enter esc", "play"),
                ],
            );
            return self.toast.draw(canvas, footer, context.now);
        };
        let mut row = footer.centred(footer.width.min(80) - 2, 1);
        hints::row(canvas, row.cut_right(if row.width > 60 { 24 } else { 0 }), &TextField::HINTS);
        let label = match prompt {
            Prompt::Queue => "Queue, as letters: ",
            Prompt::Name => "Save as: ",
            Prompt::Fumen => "Paste a fumen: ",
        };
        let rest = canvas.text(row, label, canvas.look.accent);
        field.draw(canvas, rest);
    }

    fn take_input(&mut self, input: &UserInput, context: &Context) -> Request {
        match (&mut self.prompt, input) {
            (None | Some((Prompt::Fumen, _)), UserInput::Paste(text)) => {
                self.prompt = None;
                self.open_fumen(text, context);
            }
            (Some((prompt, field)), _) => match (*prompt, field.handle(input)) {
                (_, Typed::Still) => {}
                (_, Typed::Cancelled) => self.prompt = None,
                (prompt, Typed::Done(text)) => {
                    self.prompt = None;
                    return self.answer_prompt(prompt, &text, context);
                }
            },
            (None, UserInput::Mouse(mouse)) => self.mouse(mouse, context),
            (None, _) => return input.nav().map_or(Request::Nothing, |nav| self.key(nav, context)),
        }
        Request::Nothing
    }
}

impl Screen for Editor {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        self.passing_on_changes(|editor| editor.take_input(input, context))
    }

    fn answer(&mut self, answer: Answer, context: &Context) -> Request {
        match answer {
            Answer::Position(position) => {
                return self.passing_on_changes(|editor| {
                    editor.pages = Pages::default();
                    editor.set(position, context);
                    Request::Nothing
                });
            }
            Answer::Saved(name) => self.toast.show(format!("Saved as {name}"), context.now),
            _ => {}
        }
        Request::Nothing
    }

    fn wake_at(&self, context: &Context) -> Option<Instant> {
        self.toast.wake_at(context.now)
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let (live, queued) = (self.still_game(), self.setup.position().queue.len());
        // Beyond the queue the pieces are random, and not yet known.
        let settings = Settings {
            previews: queued.min(MAX_PREVIEWS.into()) as u8,
            ..context.settings.clone()
        };
        let stage = Stage::new(&live, &settings, &context.look);
        let stage = Stage {
            cursor: Some(self.cursor),
            title: Some("Editor"),
            figures: Vec::new(),
            extras: Extras::SidebarAndFooter,
            ..stage
        };
        let Some(layout) = stage.draw(canvas) else { return };
        if let Some(mut sidebar) = layout.sidebar {
            hints::column(canvas, &mut sidebar, KEYS);
            stage::draw_page(canvas, sidebar, &self.pages);
        }

        let mut facts =
            Area { y: layout.seats[0].left.bottom() - 3, height: 2, ..layout.seats[0].left };
        let brush = if let Block::Piece(kind) = self.brush {
            kind.letter().to_string()
        } else {
            "grey".into()
        };
        page::figure(canvas, &mut facts, "BRUSH", &brush);
        page::figure(canvas, &mut facts, "QUEUED", &queued.to_string());
        layout.footer.into_iter().for_each(|footer| self.draw_footer(canvas, footer, context));
    }

    fn needs(&self) -> Needs {
        Needs { mouse: true, pointer: true, text: self.prompt.is_some(), ..Needs::NOTHING }
    }
}
