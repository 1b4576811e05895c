//! The settings. Each change is saved, and takes hold, at once.
//!
//! `rows` lists them, `numbers` reads and steps those of handling, and `detail` explains the chosen one.
//! The keys have a screen of their own, in `bindings`.

pub mod bindings;
mod detail;
mod keyboard_picture;
mod numbers;
mod rows;

use crossterm::event::KeyCode::{Char, Enter, Esc, Left, Right, Tab};
use ratatui::Frame;

use self::detail::Detail;
use self::rows::{Edit, Picture, Row};
use crate::live::{LiveGame, Policy};
use crate::sound::Cue;
use crate::store::{PlayerName, Settings, Side};
use crate::text::Label;
use crate::ui::context::Context;
use crate::ui::input::{Hint, KeyMap, Move, UserInput};
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::{Request, StoreRequest};
use crate::ui::nav::screen::{Needs, Screen};
use crate::ui::widgets::{Cursor, Field, Form, Page, RowInput, RowTyping, TextField, page};
use crate::ui::{format, play, seating};

const LIST_WIDTH: u16 = 42;
const DETAIL_WIDTH: u16 = 60;

/// A form of settings, with an explanation and a little well beside it.
pub struct SettingsScreen {
    /// Whose settings they are, if not those of a player alone.
    side: Option<Side>,
    rows: Vec<&'static Row>,
    headings: Vec<(usize, &'static str)>,
    cursor: Cursor,
    typing: RowTyping,
    /// What was wrong with the number that was typed last.
    problem: Option<String>,
    /// The game in the little well, while the keys go to it.
    trial: Option<Box<LiveGame>>,
}

/// What a key asks of the settings.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    Step(i32),
    /// Does what the row is for: opens it, or lets it be typed or heard.
    Open,
    Try,
    StopTrying,
    Back,
}

impl SettingsScreen {
    pub fn new(side: Option<Side>) -> Self {
        let mut rows = Vec::new();
        let mut headings = Vec::new();
        for (heading, group) in rows::GROUPS {
            let first = rows.len();
            rows.extend(group.iter().filter(|row| side.is_none() || row.is_personal()));
            if rows.len() > first {
                headings.push((first, *heading));
            }
        }
        let typing = RowTyping::default();
        Self { side, rows, headings, cursor: Cursor::default(), typing, problem: None, trial: None }
    }

    fn row(&self) -> &'static Row {
        self.rows[self.cursor.index]
    }

    fn settings(&self, context: &Context) -> Settings {
        context.settings.as_seen_by(self.side)
    }

    fn change(&self, settings: Settings, context: &Context) -> Request {
        StoreRequest::change_settings(context.settings.changed_by(self.side, settings)).into()
    }

    fn keys(&self) -> KeyMap<Command> {
        if self.trial.is_some() {
            return KeyMap::new()
                .key(Esc, "done", Command::StopTrying)
                .unlisted(Enter, Command::StopTrying)
                .unlisted(Tab, Command::StopTrying);
        }
        let stepping = KeyMap::new()
            .keys([(Left, Command::Step(-1)), (Right, Command::Step(1))], "change")
            .unlisted(Char(' '), Command::Step(1));
        let opening =
            |label| KeyMap::new().key(Enter, label, Command::Open).unlisted(Right, Command::Open);
        let row_keys = match self.row().edit {
            Edit::Turn(_) | Edit::Rotation => stepping.unlisted(Enter, Command::Step(1)),
            Edit::Number(_) => stepping.key(Enter, "type", Command::Open),
            Edit::Volume => stepping.key(Enter, "test", Command::Open),
            Edit::Name => opening("type"),
            Edit::Try => opening("play"),
            Edit::Keys | Edit::Seat(_) => opening("open"),
        };
        KeyMap::new()
            .rows("choose", Command::Move)
            .then(row_keys)
            .key(Tab, "try it", Command::Try)
            .only_if(self.row().picture == Picture::TrialWell)
            .key(Esc, "back", Command::Back)
    }

    fn obey(&mut self, command: Command, context: &Context) -> Request {
        match command {
            Command::Move(step) => self.cursor.apply(step, self.rows.len()),
            Command::Step(by) => return self.step(by, context),
            Command::Open => return self.open(context),
            Command::Try => self.begin_trial(context),
            Command::StopTrying => self.trial = None,
            Command::Back => return Request::back(),
        }
        Request::Nothing
    }

    fn step(&self, by: i32, context: &Context) -> Request {
        let mut settings = self.settings(context);
        let mut then = Request::Nothing;
        match self.row().edit {
            Edit::Turn(turn) => turn(&mut settings, by, context),
            Edit::Number(number) => number.step(&mut settings.handling, by),
            Edit::Rotation => {
                rows::turn_rotation(&mut settings, by);
                let cleared = std::mem::take(&mut settings.mode_rotations).len() as u64;
                if cleared > 0 {
                    let modes = format::counted(cleared, "mode");
                    then = Request::say(format!("This replaces what you had chosen for {modes}"));
                }
            }
            Edit::Volume => {
                rows::step_volume(&mut settings, by);
                then = Request::Sound(Cue::Test);
            }
            Edit::Name | Edit::Keys | Edit::Try | Edit::Seat(_) => {}
        }
        self.change(settings, context).and(then)
    }

    fn open(&mut self, context: &Context) -> Request {
        match self.row().edit {
            Edit::Keys => return Request::open(Destination::Bindings(self.side)),
            Edit::Seat(side) => return Request::open(Destination::Settings(Some(side))),
            Edit::Volume => {
                let mut settings = self.settings(context);
                if settings.audible_volume() == 0 {
                    settings.switch_sound();
                }
                return self.change(settings, context).and(Request::Sound(Cue::Test));
            }
            Edit::Try => self.begin_trial(context),
            _ => {
                if let Some(field) = self.text_field(context) {
                    self.typing.open(field);
                }
            }
        }
        Request::Nothing
    }

    fn begin_trial(&mut self, context: &Context) {
        let mut live = LiveGame::new(detail::small_well(context), Policy::PLAYED);
        seating::sit(&mut live, 0, Label::default(), &context.settings, self.side);
        live.run(context.now);
        self.trial = Some(Box::new(live));
    }

    /// The field that the row under the cursor is typed in, if it takes text.
    fn text_field(&self, context: &Context) -> Option<TextField> {
        let settings = self.settings(context);
        match self.row().edit {
            Edit::Name => Some(TextField::new(&settings.name, PlayerName::MAX_CHARS)),
            Edit::Number(number) => Some(numbers::field(&number.text(settings.handling))),
            _ => None,
        }
    }

    /// A number that cannot be read stays open, to be typed again.
    fn take_text(&mut self, text: &str, context: &Context) -> Request {
        let mut settings = self.settings(context);
        if let Edit::Number(number) = self.row().edit {
            match number.typed(settings.handling, text) {
                Ok(handling) => settings.handling = handling,
                Err(cause) => {
                    self.problem = Some(cause);
                    self.typing.open(numbers::field(text));
                    return Request::Nothing;
                }
            }
        } else if let Ok(name) = text.parse() {
            settings.name = name;
        }
        self.change(settings, context)
    }

    fn fields(&self, settings: &Settings, context: &Context) -> Vec<Field<'_>> {
        let mut fields = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            let value = (row.value)(settings);
            let typed = self.typing.field().filter(|_| index == self.cursor.index);
            let field = match (typed, row.edit) {
                (Some(field), _) => Field::typing(row.label, field),
                (_, Edit::Try) => Field::button(row.label),
                (_, Edit::Name | Edit::Keys | Edit::Seat(_)) => Field::plain(row.label, value),
                _ => Field::choice(row.label, value),
            };
            let is_unused = row.why_unused(context).is_some();
            fields.push(field.dimmed(is_unused).remark(if is_unused { "unused" } else { "" }));
        }
        fields
    }
}

impl Screen for SettingsScreen {
    fn hints(&self, context: &Context) -> Vec<Hint> {
        if self.typing.field().is_some() {
            return TextField::hints();
        }
        let mut hints = Vec::new();
        if let Some(live) = &self.trial {
            let bindings = context.settings.keys_of(self.side);
            hints = play::hints::for_piece(live.mode().rules(), bindings, context.has_releases);
        }
        hints.extend(self.keys().hints());
        hints
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let highlighted = self.text_field(context).filter(|_| self.trial.is_none());
        let request = match self.typing.handle(input, highlighted) {
            RowInput::Taken => Request::Nothing,
            RowInput::Done(text) => self.take_text(&text, context),
            RowInput::DoneAndDeclined(text) => {
                let change = self.take_text(&text, context);
                match self.keys().command(input).filter(|_| self.typing.field().is_none()) {
                    Some(command) => change.and(self.obey(command, context)),
                    None => change,
                }
            }
            RowInput::Declined => match self.keys().command(input) {
                Some(command) => self.obey(command, context),
                None => Request::Nothing,
            },
        };
        self.problem.take_if(|_| self.typing.field().is_none());
        request
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let settings = self.settings(context);
        let title = match self.side {
            None => "Settings",
            Some(Side::Left) => "Left player",
            Some(Side::Right) => "Right player",
        };
        let rows = (self.rows.len() + 2 * self.headings.len() - 1) as u16;
        let page = Page::new(title, self.hints(context), context)
            .at_most(LIST_WIDTH + DETAIL_WIDTH + 5, rows.max(detail::MIN_ROWS));
        let detail = Detail {
            row: self.row(),
            problem: self.problem.as_deref(),
            trial: self.trial.as_deref(),
        };
        // In a narrow window the well that is being played has the page to itself.
        if self.trial.is_some() && !page::has_room_beside(frame.area(), LIST_WIDTH) {
            let inside = page.draw(frame);
            return detail.draw(frame, inside, context);
        }
        let [list, beside] = page.draw_split(frame, LIST_WIDTH, self.row().label);
        Form::new(self.fields(&settings, context), &self.cursor, context)
            .headings(self.headings.clone())
            .arrows(self.trial.is_none())
            .draw(frame, list);
        detail.draw(frame, beside, context);
    }

    fn needs(&self, _: &Context) -> Needs {
        let text = self.typing.field().is_some();
        Needs { text, piece_keys: self.trial.is_some(), ..Needs::PAGE }
    }

    fn tick(&mut self, _: &Context) -> Request {
        self.trial.take_if(|live| live.is_paused());
        Request::Nothing
    }

    fn live(&self) -> Option<&LiveGame> {
        self.trial.as_deref()
    }

    fn live_mut(&mut self) -> Option<&mut LiveGame> {
        self.trial.as_deref_mut()
    }
}
