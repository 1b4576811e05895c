//! Making a mode of one's own from the common rules.

mod draft;
mod rules;

use crossterm::event::KeyCode::{Enter, Esc, Left, Right};
use ratatui::Frame;
use ratatui::layout::Rect;

use self::draft::{Draft, Outcome};
use self::rules::RULES;
use crate::engine::{Game, Mode, RuleSet, Setup};
use crate::store::RotationSetting;
use crate::text::Label;
use crate::ui::context::Context;
use crate::ui::input::{Hint, KeyMap, Move, UserInput};
use crate::ui::nav::destination::{Destination, NewGame};
use crate::ui::nav::request::{Answer, Request, StoreRequest};
use crate::ui::nav::screen::{Needs, Screen};
use crate::ui::widgets::well::{Well, WellPicture};
use crate::ui::widgets::{
    Cursor, Field, Form, Page, Prose, RowInput, RowTyping, TextField, next_choice, page,
};

const MAX_TITLE_CHARS: usize = 16;
const LIST_WIDTH: u16 = 40;
const DETAIL_WIDTH: u16 = 72;
const MAX_ROWS: u16 = 34;

/// A form of rules, with the well that they make beside it.
pub struct CustomGame {
    draft: Draft,
    rows: Vec<Row>,
    cursor: Cursor,
    typing: RowTyping,
}

/// A row of the form.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Name,
    Base,
    Rotation,
    /// By its place in [`RULES`].
    Rule(usize),
    SaveAndPlay,
    Save,
}

/// What a key asks of the form.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    Turn(i32),
    TypeName,
    Save,
    Back,
}

impl Row {
    fn label(self) -> &'static str {
        match self {
            Self::Name => "Name",
            Self::Base => "Start from",
            Self::Rotation => "Rotation system",
            Self::Rule(index) => RULES[index].label,
            Self::SaveAndPlay => "Save and play",
            Self::Save => "Save",
        }
    }
}

impl CustomGame {
    pub fn new(base: Mode, context: &Context) -> Self {
        Self::of(Draft::copy_of(base, context))
    }

    pub fn editing(mode: Mode) -> Self {
        Self::of(Draft::editing(mode))
    }

    fn of(draft: Draft) -> Self {
        let mut rows = vec![Row::Name];
        rows.extend((!draft.is_editing).then_some(Row::Base));
        rows.push(Row::Rotation);
        rows.extend((0..RULES.len()).map(Row::Rule));
        rows.extend([Row::SaveAndPlay, Row::Save]);
        Self { draft, rows, cursor: Cursor::at(1), typing: RowTyping::default() }
    }

    fn row(&self) -> Row {
        self.rows[self.cursor.index]
    }

    fn name_field(&self) -> TextField {
        TextField::new(&self.draft.title, MAX_TITLE_CHARS)
    }

    fn keys(&self) -> KeyMap<Command> {
        let keys = KeyMap::new().rows("choose", Command::Move);
        let keys = match self.row() {
            Row::Name => {
                keys.key(Enter, "type", Command::TypeName).unlisted(Right, Command::TypeName)
            }
            Row::Save | Row::SaveAndPlay => keys.key(Enter, "save", Command::Save),
            Row::Base | Row::Rotation | Row::Rule(_) => keys
                .keys([(Left, Command::Turn(-1)), (Right, Command::Turn(1))], "change")
                .unlisted(Enter, Command::Turn(1)),
        };
        keys.key(Esc, "back", Command::Back)
    }

    fn turn(&mut self, by: i32, context: &Context) {
        let row = self.row();
        let draft = &mut self.draft;
        match row {
            Row::Base => {
                draft.base = next_choice(context.catalog.modes(), &draft.base, by);
                draft.rules = RuleSet::clone(draft.base.rules());
            }
            Row::Rotation => {
                let systems = Vec::from_iter(RotationSetting::all());
                draft.rotation = next_choice(&systems, &draft.rotation, by);
            }
            Row::Rule(index) => (RULES[index].turn)(&mut draft.rules, by, draft.base.rules()),
            Row::Name | Row::Save | Row::SaveAndPlay => {}
        }
    }

    fn save(&self, context: &Context) -> Request {
        match self.draft.outcome(context) {
            Ok(Outcome { name, file, .. }) if self.draft.is_editing => {
                StoreRequest::ChangeMode(name, Box::new(file)).into()
            }
            Ok(Outcome { name, file, .. }) => StoreRequest::SaveMode(name, Box::new(file)).into(),
            Err(problem) => Request::Say(problem),
        }
    }

    fn field(&self, row: Row) -> Field<'_> {
        let draft = &self.draft;
        let label = row.label();
        match (row, self.typing.field()) {
            (Row::Name, Some(field)) => Field::typing(label, field),
            (Row::Name, None) => Field::plain(label, &*draft.title),
            (Row::Base, _) => Field::choice(label, &*draft.base.info().title),
            (Row::Rotation, _) => Field::choice(label, draft.rotation_name()),
            (Row::Rule(index), _) => Field::choice(label, (RULES[index].value)(&draft.rules)),
            (Row::SaveAndPlay | Row::Save, _) => Field::button(label),
        }
    }

    fn headings(&self) -> Vec<(usize, &'static str)> {
        let row_of = |first| self.rows.iter().position(|&row| row == first).unwrap_or(0);
        vec![(0, "MODE"), (row_of(Row::Rule(0)), "RULES"), (row_of(Row::SaveAndPlay), "DONE")]
    }

    fn about(&self, outcome: &Outcome) -> String {
        let name = &outcome.name;
        match self.row() {
            Row::Base => self.draft.base.info().description.to_string(),
            Row::Rotation => "A system chosen here holds whatever the setting.".into(),
            Row::Rule(index) => RULES[index].about.into(),
            _ if self.draft.is_editing => format!(
                "It is kept in modes/{name}.ron. Other rules start another score table; the old scores stay."
            ),
            _ => format!("It is saved as modes/{name}.ron, where every other rule can be set too."),
        }
    }

    fn draw_detail(&self, frame: &mut Frame, area: Rect, context: &Context) {
        let look = &context.look;
        let outcome = match self.draft.outcome(context) {
            Ok(outcome) => outcome,
            Err(problem) => {
                return frame.render_widget(&Prose::new().paragraph(problem, look.bad), area);
            }
        };
        let mode = context.as_set(&outcome.mode);
        let mut game = Game::new(&Setup::new(mode.clone(), 0));
        game.step(&[], |_| {});
        let well = Well { ghost: game.ghost(), ..Well::of_game(&mode, &game) };
        let mut words = Prose::new().paragraph(self.about(&outcome), look.text);
        let changes = self.draft.changes();
        if !changes.is_empty() {
            let heading = format!("UNLIKE {}", self.draft.base.info().title.to_uppercase());
            words =
                words.gap().paragraph(heading, look.faint).paragraph(changes.join("\n"), look.text);
        }
        page::draw_illustrated(frame, area, &words, WellPicture::new(well, context).headroom(2));
    }
}

impl Screen for CustomGame {
    fn hints(&self, _: &Context) -> Vec<Hint> {
        if self.typing.field().is_some() { TextField::hints() } else { self.keys().hints() }
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let highlighted = (self.row() == Row::Name).then(|| self.name_field());
        match self.typing.handle(input, highlighted) {
            RowInput::Taken => return Request::Nothing,
            RowInput::Done(title) => {
                self.draft.title = Label::lossy(&title);
                return Request::Nothing;
            }
            RowInput::DoneAndDeclined(title) => self.draft.title = Label::lossy(&title),
            RowInput::Declined => {}
        }
        match self.keys().command(input) {
            Some(Command::Move(step)) => self.cursor.apply(step, self.rows.len()),
            Some(Command::Turn(by)) => self.turn(by, context),
            Some(Command::TypeName) => self.typing.open(self.name_field()),
            Some(Command::Save) => return self.save(context),
            Some(Command::Back) => return Request::back(),
            None => {}
        }
        Request::Nothing
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let title = if self.draft.is_editing { "Edit mode" } else { "Custom game" };
        let [list, detail] = Page::new(title, self.hints(context), context)
            .at_most(LIST_WIDTH + DETAIL_WIDTH + 5, MAX_ROWS)
            .draw_split(frame, LIST_WIDTH, self.row().label());
        let fields = self.rows.iter().map(|&row| self.field(row)).collect();
        Form::new(fields, &self.cursor, context).headings(self.headings()).draw(frame, list);
        self.draw_detail(frame, detail, context);
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs { text: self.typing.field().is_some(), ..Needs::PAGE }
    }

    fn answer(&mut self, answer: Answer, context: &Context) -> Request {
        let Answer::Saved(name) = answer else { return Request::Nothing };
        let play = match context.catalog.find(&name) {
            Ok(mode) if self.row() == Row::SaveAndPlay => {
                Request::open(Destination::Play(NewGame::of(mode.clone())))
            }
            _ => Request::Nothing,
        };
        Request::Close(Answer::Saved(name)).and(play)
    }
}
