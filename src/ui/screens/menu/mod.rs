//! The first screen: the modes, and the way to everything else.

mod card;
mod choices;
mod draw;
mod shortcuts;

use self::choices::ModeRow;
use self::shortcuts::{SHORTCUT_ROWS, SHORTCUTS, Shortcut};
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::keyboard::Nav;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::{Answer, Request, StoreRequest};
use crate::ui::nav::screen::{Screen, UserInput};
use crate::ui::widgets::list;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Resume,
    Mode(usize),
    Shortcut(usize),
}

pub struct Menu {
    item: Item,
    rows: Vec<ModeRow>,
    /// The row of modes that the cursor was last on.
    row: usize,
    asked: Option<Question>,
}

/// What takes a second press, so that a stray key cannot do it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    /// By Esc, which is also the way back from every other screen.
    Quit,
    GiveUp,
    DeleteMode,
}

impl Menu {
    /// Opens on the game that can be resumed, or else on the mode that was played last.
    pub fn new(context: &Context) -> Self {
        let mut menu =
            Self { item: Item::Mode(0), rows: ModeRow::all(context), row: 0, asked: None };
        if let Some(mode) = &context.last_mode {
            menu.select_mode(&context.catalog.name_of(mode), context);
        }
        if context.interrupted.is_some() {
            menu.item = Item::Resume;
        }
        menu
    }

    fn items(&self, context: &Context) -> Vec<Item> {
        let resume = context.interrupted.as_ref().map(|_| Item::Resume);
        let modes = (0..self.rows.len()).map(Item::Mode);
        resume.into_iter().chain(modes).chain((0..SHORTCUTS.len()).map(Item::Shortcut)).collect()
    }

    fn item(&self, context: &Context) -> Item {
        if self.items(context).contains(&self.item) { self.item } else { Item::Mode(self.row) }
    }

    fn row(&self) -> &ModeRow {
        &self.rows[self.row]
    }

    fn is_on_own_mode(&self, context: &Context) -> bool {
        matches!(self.item(context), Item::Mode(_)) && context.catalog.is_own(self.row().mode())
    }

    fn select(&mut self, item: Item) {
        self.item = item;
        if let Item::Mode(index) = item {
            self.row = index;
        }
    }

    fn select_mode(&mut self, name: &str, context: &Context) {
        let row = self.rows.iter_mut().position(|row| row.turn_to(name, context));
        self.select(Item::Mode(row.unwrap_or(0)));
    }

    /// The keys that do something to the mode under the cursor.
    fn act_on_mode(&mut self, nav: Nav, context: &Context) -> Option<Request> {
        let (mode, is_own) = (self.row().mode(), self.is_on_own_mode(context));
        Some(match nav {
            Nav::Confirm => Request::open(Destination::Play(self.row().new_game())),
            Nav::Letter('x') => {
                StoreRequest::change_settings(choices::with_next_rotation(mode, context)).into()
            }
            Nav::Letter('m') if is_own => Request::open(Destination::EditMode(mode.clone())),
            Nav::Delete | Nav::Letter('d') if is_own => {
                StoreRequest::DeleteMode(mode.name().parse().ok()?).into()
            }
            // `=` is the key of `+` without Shift.
            Nav::Letter(sign @ ('-' | '+' | '=')) => {
                self.rows[self.row].change_wins(if sign == '-' { -1 } else { 1 });
                Request::Nothing
            }
            Nav::Left | Nav::Right if self.row().has_choice() => {
                self.rows[self.row].turn(list::step_of(nav));
                Request::Nothing
            }
            _ => return None,
        })
    }

    fn move_cursor(&mut self, nav: Nav, context: &Context) {
        let (items, item) = (self.items(context), self.item(context));
        self.select(match (nav, item) {
            (Nav::Left, Item::Shortcut(..SHORTCUT_ROWS)) | (Nav::Next, Item::Shortcut(_)) => {
                Item::Mode(self.row)
            }
            (Nav::Left | Nav::Right, Item::Shortcut(index)) => {
                Item::Shortcut((index + SHORTCUT_ROWS) % SHORTCUTS.len())
            }
            (Nav::Right | Nav::Next, _) => Item::Shortcut(0),
            _ => {
                let index = items.iter().position(|&known| known == item).unwrap_or(0);
                items[list::moved(index, nav, items.len())]
            }
        });
    }
}

impl Screen for Menu {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let (Some(nav), item) = (input.nav(), self.item(context)) else { return Request::Nothing };
        let is_escape =
            nav == Nav::Back && matches!(input, UserInput::Key(key) if key.text.is_none());
        let question = match (nav, item) {
            (Nav::Delete | Nav::Letter('d'), Item::Resume) => Some(Question::GiveUp),
            (Nav::Delete | Nav::Letter('d'), _) => {
                self.is_on_own_mode(context).then_some(Question::DeleteMode)
            }
            _ => is_escape.then_some(Question::Quit),
        };
        // A held key must not answer its own question.
        if question.is_some() && matches!(input, UserInput::Key(key) if key.is_repeat) {
            return Request::Nothing;
        }
        self.asked = question.filter(|_| self.asked != question);
        if self.asked.is_some() {
            return Request::Nothing;
        }
        if let Item::Mode(_) = item
            && let Some(request) = self.act_on_mode(nav, context)
        {
            return request;
        }
        let open = |shortcut: &Shortcut| (shortcut.open)(self.row().mode().clone(), context);
        match (nav, item, &context.interrupted) {
            (Nav::Back, ..) => Request::back(),
            (Nav::Confirm, Item::Resume, Some(game)) => {
                Request::open(Destination::Resume(game.name.clone()))
            }
            (Nav::Delete | Nav::Letter('d'), Item::Resume, _) => {
                StoreRequest::GiveUpInterrupted.into()
            }
            (Nav::Confirm, Item::Shortcut(index), _) => open(&SHORTCUTS[index]),
            (Nav::Letter(letter), ..) => {
                SHORTCUTS.iter().find(|it| it.key == letter).map_or(Request::Nothing, open)
            }
            _ => {
                self.move_cursor(nav, context);
                Request::Nothing
            }
        }
    }

    fn answer(&mut self, answer: Answer, context: &Context) -> Request {
        if matches!(answer, Answer::Saved(_) | Answer::Deleted) {
            self.rows = ModeRow::all(context);
            self.select(Item::Mode(self.row.min(self.rows.len() - 1)));
        }
        if let Answer::Saved(name) = answer {
            self.select_mode(&name, context);
        }
        Request::Nothing
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        self.draw_menu(canvas, context);
    }
}
