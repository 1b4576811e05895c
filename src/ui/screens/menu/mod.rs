//! The first screen: the modes, and the way to everything else.
//!
//! `pages` says what is listed under each tab. Beside the list, `card` describes the row under the
//! cursor: a mode with its `choices`, or one of the other `entries` with a few `facts`. In `demo`
//! the bot plays that mode.

mod card;
mod choices;
mod demo;
mod draw;
mod entries;
mod facts;
mod layout;
mod pages;

use crossterm::event::KeyCode::{self, Char, Delete, Enter, Esc, Left, Right, Tab};
use ratatui::Frame;

use self::card::Card;
use self::choices::{Choice, ModeRow};
use self::demo::Demo;
use self::draw::MenuView;
use self::entries::Entry;
use self::layout::MenuLayout;
use self::pages::{Item, Pages};
use crate::live::LiveGame;
use crate::ui::context::Context;
use crate::ui::input::{Hint, Hotspot, KeyMap, Move, UserInput};
use crate::ui::nav::destination::{Destination, HelpTopic};
use crate::ui::nav::request::{Answer, Request, StoreRequest};
use crate::ui::nav::screen::{Needs, Screen};
use crate::ui::widgets::Cursor;
use crate::ui::widgets::hints::HELP_KEY;

/// The tabs, the list and the card.
pub struct Menu {
    item: Item,
    rows: Vec<ModeRow>,
    /// The row of modes that the cursor was last on.
    row: usize,
    /// The place of `item` on its page.
    list_cursor: Cursor,
    /// Among the choices of the card, while the keys go there and not to the list.
    card_cursor: Option<Cursor>,
    demo: Demo,
}

/// What a key asks of the menu.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    TurnPage(isize),
    OpenPage(usize),
    /// Plays, resumes or opens the row under the cursor.
    Start,
    Open(&'static Entry),
    EnterCard,
    LeaveCard,
    Turn(Choice, i32),
    EditMode,
    DeleteMode,
    GiveUp,
    Help,
    Quit,
    /// Esc is also the way back from every other screen, so one too many must not quit.
    AskToQuit,
}

impl Menu {
    /// Opens on the game that can be resumed, or else on the mode that was played last.
    pub fn new(context: &Context) -> Self {
        let mut menu = Self {
            item: Item::Mode(0),
            rows: ModeRow::all(context),
            row: 0,
            list_cursor: Cursor::default(),
            card_cursor: None,
            demo: Demo::new(),
        };
        if let Some(mode) = &context.last_mode {
            menu.select_mode(&context.catalog.name_of(mode), context);
        }
        if let [only] = entries::online(context) {
            menu.item = Item::Entry(only);
        }
        if context.interrupted.is_some() {
            menu.item = Item::Resume;
        }
        menu.select(menu.item, context);
        menu
    }

    fn pages(&self, context: &Context) -> Pages {
        Pages::new(&self.rows, context)
    }

    fn row(&self) -> &ModeRow {
        &self.rows[self.row]
    }

    /// An item that has been taken away, as a resumed game is, gives way to the latest mode.
    fn select(&mut self, item: Item, context: &Context) {
        let pages = self.pages(context);
        self.item = if pages.find(item).is_some() { item } else { Item::Mode(self.row) };
        self.list_cursor.index = pages.find(self.item).unwrap_or_default().row;
        if let Item::Mode(index) = self.item {
            self.row = index;
        }
    }

    fn select_mode(&mut self, name: &str, context: &Context) {
        let row = self.rows.iter_mut().position(|row| row.turn_to(name, context));
        self.select(Item::Mode(row.unwrap_or(0)), context);
    }

    /// The choice that left and right turn just now.
    fn turned_choice(&self, context: &Context) -> Option<Choice> {
        match &self.card_cursor {
            Some(cursor) => self.row().choices(context).get(cursor.index).copied(),
            None => self.row().main_choice(),
        }
    }

    fn keys(&self, context: &Context) -> KeyMap<Command> {
        let mut keys = KeyMap::new().rows("choose", Command::Move).then(self.item_keys(context));
        keys = keys
            .key(Tab, "next page", Command::TurnPage(1))
            .described("The next page; 1 to 5 open one")
            .unlisted(KeyCode::BackTab, Command::TurnPage(-1));
        for (page, digit) in ('1'..='5').enumerate() {
            keys = keys.unlisted(Char(digit), Command::OpenPage(page));
        }
        for item in self.pages(context).items() {
            if let Item::Entry(entry) = item
                && Char(entry.key) != HELP_KEY
            {
                keys = keys.key(Char(entry.key), entry.title, Command::Open(entry)).in_help_only();
            }
        }
        keys = keys.key(HELP_KEY, "help", Command::Help);
        if self.card_cursor.is_some() {
            keys.key(Esc, "back to the list", Command::LeaveCard)
                .unlisted(Char(' '), Command::LeaveCard)
        } else {
            keys.key(Char('q'), "quit", Command::Quit).unlisted(Esc, Command::AskToQuit)
        }
    }

    fn item_keys(&self, context: &Context) -> KeyMap<Command> {
        match self.item {
            Item::Mode(_) => self.mode_keys(context),
            Item::Entry(_) => KeyMap::new().key(Enter, "open", Command::Start),
            Item::Resume => KeyMap::new()
                .key(Enter, "resume", Command::Start)
                .key(Char('d'), "give it up", Command::GiveUp)
                .unlisted(Delete, Command::GiveUp),
        }
    }

    fn mode_keys(&self, context: &Context) -> KeyMap<Command> {
        let choices = self.row().choices(context);
        let turned = self.turned_choice(context);
        let is_own = context.catalog.is_own(self.row().mode());
        let turning = |choice, less, more| {
            [(less, Command::Turn(choice, -1)), (more, Command::Turn(choice, 1))]
        };
        let mut keys = KeyMap::new()
            .key(Enter, "play", Command::Start)
            .key(Char('m'), "edit", Command::EditMode)
            .only_if(is_own)
            .key(Char('d'), "delete", Command::DeleteMode)
            .unlisted(Delete, Command::DeleteMode)
            .only_if(is_own);
        if let Some(choice) = turned {
            keys = keys.keys(turning(choice, Left, Right), choice.word());
        }
        keys.key(Char(' '), "options", Command::EnterCard)
            .described("Go to the mode's options")
            .unlisted(Right, Command::EnterCard)
            .only_if(self.card_cursor.is_none() && !choices.is_empty())
            // The unlisted keys are the same ones without Shift.
            .keys(turning(Choice::Wins, Char('-'), Char('+')), "wins")
            .unlisted(Char('='), Command::Turn(Choice::Wins, 1))
            .in_help_only()
            .only_if(choices.contains(&Choice::Wins))
            .keys(turning(Choice::Speed, Char('<'), Char('>')), "the bot's speed")
            .unlisted(Char(','), Command::Turn(Choice::Speed, -1))
            .unlisted(Char('.'), Command::Turn(Choice::Speed, 1))
            .in_help_only()
            .only_if(choices.contains(&Choice::Speed))
    }

    fn obey(&mut self, command: Command, context: &Context) -> Request {
        let mode = self.row().mode().clone();
        match command {
            Command::Move(step) => self.move_cursor(step, context),
            Command::TurnPage(by) => self.turn_page(by, context),
            Command::OpenPage(page) => self.go_to(page, 0, context),
            Command::EnterCard => self.card_cursor = Some(Cursor::default()),
            Command::LeaveCard => self.card_cursor = None,
            Command::Turn(choice, by) => return self.turn(choice, by, context),
            Command::Start => return self.start(context),
            Command::Open(entry) => return Request::open((entry.destination)(mode, context)),
            Command::EditMode => return Request::open(Destination::EditMode(mode)),
            Command::Help => return Request::open(Destination::Help(self.help(context))),
            Command::Quit => return Request::back(),
            Command::AskToQuit => {
                let question = "Press esc again to quit".into();
                return Request::on_second_press(question, context, Request::back);
            }
            Command::GiveUp => {
                let question = "Press d again to give it up".into();
                let give_up = || StoreRequest::GiveUpInterrupted.into();
                return Request::on_second_press(question, context, give_up);
            }
            Command::DeleteMode => {
                let title = &mode.info().title;
                let question = format!("Press d again to delete {title}; its scores stay");
                let delete = || mode.name().parse().ok().map(StoreRequest::DeleteMode).into();
                return Request::on_second_press(question, context, delete);
            }
        }
        Request::say("")
    }

    /// The cursor runs on from one page into the next.
    fn move_cursor(&mut self, step: Move, context: &Context) {
        let choices = self.row().choices(context).len();
        if let Some(cursor) = &mut self.card_cursor {
            return cursor.apply(step, choices);
        }
        let items: Vec<_> = self.pages(context).items().collect();
        let mut cursor = Cursor::at(items.iter().position(|&item| item == self.item).unwrap_or(0));
        cursor.apply(step, items.len());
        self.select(items[cursor.index], context);
    }

    fn open_page(&self, context: &Context) -> usize {
        self.pages(context).find(self.item).unwrap_or_default().page
    }

    fn turn_page(&mut self, by: isize, context: &Context) {
        let page = (self.open_page(context) as isize + by).rem_euclid(Pages::COUNT as isize);
        self.go_to(page as usize, 0, context);
    }

    fn go_to(&mut self, page: usize, row: usize, context: &Context) {
        if let Some(&item) = self.pages(context).page(page).items.get(row) {
            self.card_cursor = None;
            self.select(item, context);
        }
    }

    fn turn(&mut self, choice: Choice, by: i32, context: &Context) -> Request {
        let settings = self.rows[self.row].turn(choice, by, context);
        let has_changed = settings != context.settings;
        Request::say("").and(has_changed.then(|| StoreRequest::change_settings(settings)))
    }

    fn start(&self, context: &Context) -> Request {
        match (self.item, &context.interrupted) {
            (Item::Resume, Some(game)) => Request::open(Destination::Resume(game.name.clone())),
            (Item::Resume, None) => Request::Nothing,
            (Item::Mode(_), _) => Request::open(Destination::Play(self.row().new_game())),
            (Item::Entry(entry), _) => {
                Request::open((entry.destination)(self.row().mode().clone(), context))
            }
        }
    }

    /// The keys of the mode under the cursor or, where there is none, of the first mode.
    fn help(&self, context: &Context) -> HelpTopic {
        let row = if let Item::Mode(_) = self.item { self.row() } else { &self.rows[0] };
        HelpTopic { menu_hints: self.hints(context), ..entries::help(row.mode(), context) }
    }
}

impl Screen for Menu {
    fn hints(&self, context: &Context) -> Vec<Hint> {
        self.keys(context).hints()
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        self.demo.stir(context.now);
        match *input {
            UserInput::Click(Hotspot::Tab(page)) => self.go_to(page, 0, context),
            UserInput::Click(Hotspot::Row(row)) => {
                self.go_to(self.open_page(context), row, context)
            }
            UserInput::Click(Hotspot::Field(row)) => self.card_cursor = Some(Cursor::at(row)),
            _ => {
                let command = self.keys(context).command(input);
                let request = command.map_or(Request::Nothing, |it| self.obey(it, context));
                if request.leaves_screen() {
                    self.card_cursor = None;
                    self.demo.stop();
                }
                return request;
            }
        }
        Request::Nothing
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let card = Card { item: self.item, row: self.row(), cursor: self.card_cursor.as_ref() };
        let view = MenuView {
            pages: &self.pages(context),
            rows: &self.rows,
            cursor: &self.list_cursor,
            card,
            demo: &self.demo,
            hints: &self.hints(context),
        };
        view.draw(frame, context);
    }

    fn needs(&self, context: &Context) -> Needs {
        Needs { wake_at: self.demo.wake_at(context.now), ..Needs::PAGE }
    }

    fn tick(&mut self, context: &Context) -> Request {
        self.select(self.item, context);
        let well = MenuLayout::of(context.screen, context).well;
        self.demo.tick(well.map(|_| context.as_set(self.row().mode())), context.now);
        Request::Nothing
    }

    fn answer(&mut self, answer: Answer, context: &Context) -> Request {
        // They say which opponent is next, and no key has been taken before they came.
        if let Answer::Scores = answer {
            *self = Self::new(context);
        }
        if matches!(answer, Answer::Saved(_) | Answer::Deleted) {
            self.rows = ModeRow::all(context);
            self.card_cursor = None;
            self.row = self.row.min(self.rows.len() - 1);
            self.select(Item::Mode(self.row), context);
        }
        if let Answer::Saved(name) = answer {
            self.select_mode(&name, context);
        }
        Request::Nothing
    }

    fn live(&self) -> Option<&LiveGame> {
        self.demo.live.as_ref()
    }

    fn live_mut(&mut self) -> Option<&mut LiveGame> {
        self.demo.live.as_mut()
    }
}
