//! The first screen: the modes, and the way to everything else.

mod card;
mod choices;
mod demo;
mod draw;
mod entries;
mod layout;
mod list;
mod pages;

use std::time::Instant;

use self::choices::ModeRow;
use self::demo::Demo;
use self::layout::Layout;
use self::pages::{Item, Page};
use crate::ui::context::Context;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::{Answer, Request, StoreRequest};
use crate::ui::old::canvas::{Canvas, Gesture};
use crate::ui::old::keyboard::Nav;
use crate::ui::old::list::{Cursor, cycled, step_of};
use crate::ui::old::mouse;
use crate::ui::old::screen::{Needs, Screen, UserInput};

/// What a click on the hint for sound stands for. The key itself is the app's, on every screen.
const SOUND_BUTTON: Nav = Nav::Letter('♪');

pub struct Menu {
    item: Item,
    rows: Vec<ModeRow>,
    /// The row of modes that the cursor was last on.
    row: usize,
    asked: Option<Question>,
    demo: Demo,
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
        let rows = ModeRow::all(context);
        let mut menu = Self { item: Item::Mode(0), rows, row: 0, asked: None, demo: Demo::new() };
        if let Some(mode) = &context.last_mode {
            menu.select_mode(&context.catalog.name_of(mode), context);
        }
        if let [only] = entries::online(context) {
            menu.item = Item::Entry(only);
        }
        if context.interrupted.is_some() {
            menu.item = Item::Resume;
        }
        menu
    }

    fn pages(&self, context: &Context) -> [Page; 5] {
        pages::pages(&self.rows, context)
    }

    /// The item under the cursor, which may have been taken away since it was chosen.
    fn item(&self, pages: &[Page]) -> Item {
        let is_listed = pages.iter().flat_map(Page::items).any(|item| item == self.item);
        if is_listed { self.item } else { Item::Mode(self.row) }
    }

    /// The open page is the one that the cursor is on.
    fn page(&self, pages: &[Page]) -> usize {
        let chosen = self.item(pages);
        pages.iter().position(|page| page.items().any(|item| item == chosen)).unwrap_or(0)
    }

    fn row(&self) -> &ModeRow {
        &self.rows[self.row]
    }

    fn is_own_mode(&self, item: Item, context: &Context) -> bool {
        matches!(item, Item::Mode(_)) && context.catalog.is_own(self.row().mode())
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
        let (mode, is_own) = (self.row().mode(), context.catalog.is_own(self.row().mode()));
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
            Nav::Letter(key @ (',' | '<' | '.' | '>')) => {
                self.rows[self.row].change_speed(matches!(key, '.' | '>'));
                Request::Nothing
            }
            Nav::Left | Nav::Right if self.row().has_choice() => {
                self.rows[self.row].turn(step_of(nav));
                Request::Nothing
            }
            _ => return None,
        })
    }

    /// The cursor runs on from one page into the next. Returns the key if it is not one that moves.
    fn move_cursor(&mut self, gesture: Gesture, pages: &[Page]) -> Option<Nav> {
        let items: Vec<_> = pages.iter().flat_map(Page::items).collect();
        let (open, chosen) = (self.page(pages), self.item(pages));
        let start_of = |page: usize| pages[..page].iter().flat_map(Page::items).count();
        let mut cursor = Cursor::at(items.iter().position(|&item| item == chosen).unwrap_or(0));
        let tab = match gesture {
            Gesture::Tab(page) => Some(page),
            Gesture::Key(Nav::Next | Nav::PageDown) => Some(cycled(open, 1, pages.len())),
            Gesture::Key(Nav::PageUp) => Some(cycled(open, -1, pages.len())),
            Gesture::Key(Nav::Letter(digit @ '1'..='9')) => Some(digit as usize - '1' as usize),
            _ => None,
        };
        let nav = match (tab.filter(|&page| page < pages.len()), gesture) {
            (Some(page), _) => {
                cursor.index = start_of(page);
                None
            }
            (_, Gesture::Row(row)) => {
                cursor.follow(Gesture::Row(start_of(open) + row), items.len())
            }
            _ => cursor.follow(gesture, items.len()),
        };
        self.select(items[cursor.index]);
        nav
    }

    fn act(&mut self, nav: Nav, pages: &[Page], context: &Context) -> Request {
        if let Item::Mode(_) = self.item
            && let Some(request) = self.act_on_mode(nav, context)
        {
            return request;
        }
        let has_key = |item: &Item| matches!(item, Item::Entry(it) if nav == Nav::Letter(it.key));
        let keyed = pages.iter().flat_map(Page::items).find(has_key);
        match (keyed.map_or((nav, self.item), |item| (Nav::Confirm, item)), &context.interrupted) {
            ((Nav::Back | Nav::Letter('q'), _), _) => Request::back(),
            ((SOUND_BUTTON, _), _) => Request::SwitchSound,
            ((Nav::Confirm, Item::Resume), Some(game)) => {
                Request::open(Destination::Resume(game.name.clone()))
            }
            ((Nav::Delete | Nav::Letter('d'), Item::Resume), _) => {
                StoreRequest::GiveUpInterrupted.into()
            }
            ((Nav::Confirm, Item::Entry(entry)), _) => {
                Request::open((entry.destination)(self.row().mode().clone(), context))
            }
            _ => Request::Nothing,
        }
    }
}

impl Screen for Menu {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let (gesture, pages) = (mouse::read(input, self, context), self.pages(context));
        if gesture == Gesture::Nothing {
            return Request::Nothing;
        }
        self.demo.stir(context.now);
        let nav = self.move_cursor(gesture, &pages);
        let is_typed = matches!(input, UserInput::Key(key) if key.text.is_some() || key.key.code() == crossterm::event::KeyCode::Char('q'));
        let question = match (nav, self.item) {
            (Some(Nav::Delete | Nav::Letter('d')), Item::Resume) => Some(Question::GiveUp),
            (Some(Nav::Delete | Nav::Letter('d')), item) => {
                self.is_own_mode(item, context).then_some(Question::DeleteMode)
            }
            _ => (nav == Some(Nav::Back) && !is_typed).then_some(Question::Quit),
        };
        // A held key must not answer its own question.
        if question.is_some() && matches!(input, UserInput::Key(key) if key.is_repeat) {
            return Request::Nothing;
        }
        self.asked = question.filter(|_| self.asked != question);
        let Some(nav) = nav.filter(|_| self.asked.is_none()) else { return Request::Nothing };
        let request = self.act(nav, &pages, context);
        if request.leaves_screen() {
            self.demo.stop();
        }
        request
    }

    fn tick(&mut self, context: &Context) -> Request {
        let well = Layout::of(context.screen.into(), context).well;
        self.demo.tick(well.map(|_| context.as_set(self.row().mode())), context.now);
        Request::Nothing
    }

    fn wake_at(&self, context: &Context) -> Option<Instant> {
        self.demo.wake_at(context.now)
    }

    fn needs(&self) -> Needs {
        mouse::needs(false)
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
