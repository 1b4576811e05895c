//! Making a mode of one's own from the common rules.

mod rules;

use self::rules::RULES;
use crate::engine::{Goal, Mode, ModeFile, Ranking, RotationChoice, RuleSet, Scoring};
use crate::store::{FileName, RotationSetting};
use crate::text::Label;
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::nav::destination::{Destination, NewGame};
use crate::ui::nav::request::{Answer, Request, StoreRequest};
use crate::ui::old::canvas::Canvas;
use crate::ui::old::keyboard::Nav;
use crate::ui::old::list::{self, next_choice};
use crate::ui::old::screen::{Needs, Screen, UserInput};
use crate::ui::old::text_field::{TextField, Typed};
use crate::ui::old::{mouse, page};

const MAX_TITLE_CHARS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Name,
    Base,
    Rotation,
    Rule(usize),
    SaveAndPlay,
    Save,
}

fn rows(is_editing: bool) -> Vec<Row> {
    [Row::Name, Row::Base, Row::Rotation]
        .into_iter()
        .filter(|&row| !(is_editing && row == Row::Base))
        .chain((0..RULES.len()).map(Row::Rule))
        .chain([Row::SaveAndPlay, Row::Save])
        .collect()
}

fn pinned_system(mode: &Mode) -> RotationSetting {
    mode.rotation().parse().ok().filter(|_| mode.pins_rotation()).unwrap_or(RotationSetting::Auto)
}

pub struct CustomGame {
    /// Whether `base` is a mode of the player's that is being changed, and not copied.
    is_editing: bool,
    title: Label,
    base: Mode,
    rotation: RotationSetting,
    rules: RuleSet,
    cursor: list::Cursor,
    typing: Option<TextField>,
}

impl CustomGame {
    pub fn new(base: Mode, context: &Context) -> Self {
        let is_free = |title: &String| {
            FileName::plain(title).is_some_and(|name| context.catalog.find(&name).is_err())
        };
        let title = Label::lossy(
            &(1..).map(|number| format!("Custom {number}")).find(is_free).unwrap_or_default(),
        );
        Self {
            is_editing: false,
            title,
            rules: RuleSet::clone(base.rules()),
            base,
            rotation: RotationSetting::Auto,
            cursor: list::Cursor::at(1),
            typing: None,
        }
    }

    pub fn editing(mode: Mode) -> Self {
        Self {
            is_editing: true,
            title: mode.info().title.clone(),
            rules: RuleSet::clone(mode.rules()),
            rotation: pinned_system(&mode),
            base: mode,
            cursor: list::Cursor::at(1),
            typing: None,
        }
    }

    /// A mode that is edited keeps its file, and so its name, whatever its title becomes.
    fn file_name(&self, context: &Context) -> Result<FileName, String> {
        let plain = FileName::plain(&self.title).ok_or("The name needs a letter or a digit.")?;
        match context.catalog.find(&plain) {
            _ if self.is_editing => self.base.name().parse(),
            Ok(_) => Err(format!("There is already a mode called {plain}.")),
            Err(_) => Ok(plain),
        }
    }

    /// What the file would say beyond `base`, or what is wrong with it.
    fn file(&self, context: &Context) -> Result<(FileName, ModeFile), String> {
        let name = self.file_name(context)?;
        let system = if let RotationSetting::Always(name) = self.rotation {
            Some(Label::lossy(name))
        } else {
            None
        };
        let file = ModeFile {
            based_on: (!self.is_editing)
                .then(|| Label::lossy(&context.catalog.name_of(&self.base))),
            title: Some(self.title.clone()),
            ranking: self.new_ranking(),
            pin_rotation: system.as_ref().map(|_| true).or(self.unpins().then_some(false)),
            rotation: system.map(RotationChoice::Named),
            rules: self.rules.changes_from(self.base.rules()),
            ..ModeFile::default()
        };
        file.clone()
            .resolve(name.label().clone(), Some(&self.base))
            .map_err(|invalid| invalid.to_string())?;
        Ok((name, file))
    }

    fn unpins(&self) -> bool {
        self.is_editing
            && self.rotation == RotationSetting::Auto
            && pinned_system(&self.base) != RotationSetting::Auto
    }

    /// A race against the clock needs a finish line, and digging is such a race.
    fn new_ranking(&self) -> Option<Ranking> {
        match (self.base.info().ranking, self.rules.goal) {
            (_, goal) if goal == self.base.rules().goal => None,
            (Ranking::Time, Goal::Endless | Goal::Time(_))
                if self.rules.scoring != Scoring::None =>
            {
                Some(Ranking::Score)
            }
            (Ranking::Score, Goal::Dig { .. }) => Some(Ranking::Time),
            _ => None,
        }
    }

    fn turn(&mut self, row: Row, by: i32, context: &Context) {
        match row {
            Row::Base => {
                self.base = next_choice(context.catalog.modes(), &self.base, by);
                self.rules = RuleSet::clone(self.base.rules());
            }
            Row::Rotation => {
                self.rotation =
                    next_choice(&RotationSetting::all().collect::<Vec<_>>(), &self.rotation, by)
            }
            Row::Rule(index) => (RULES[index].turn)(&mut self.rules, by, self.base.rules()),
            Row::Name | Row::Save | Row::SaveAndPlay => {}
        }
    }
}

impl Screen for CustomGame {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let gesture = mouse::read(input, self, context);
        if let Some(field) = &mut self.typing {
            match field.follow(input, gesture) {
                Typed::Still => return Request::Nothing,
                Typed::Done(title) => self.title = Label::lossy(&title),
                Typed::Cancelled => {}
            }
            self.typing = None;
            return Request::Nothing;
        }
        let Some(nav) = self.cursor.follow(gesture, rows(self.is_editing).len()) else {
            return Request::Nothing;
        };
        match (nav, rows(self.is_editing)[self.cursor.index]) {
            (Nav::Back, _) => return Request::back(),
            (Nav::Confirm, Row::Save | Row::SaveAndPlay) => {
                return self.file(context).map_or(Request::Nothing, |(name, file)| {
                    let save = if self.is_editing {
                        StoreRequest::ChangeMode
                    } else {
                        StoreRequest::SaveMode
                    };
                    save(name, Box::new(file)).into()
                });
            }
            (Nav::Confirm | Nav::Right, Row::Name) => {
                self.typing = Some(TextField::new(&self.title, MAX_TITLE_CHARS))
            }
            (Nav::Left | Nav::Right | Nav::Confirm, row) => {
                self.turn(row, list::step_of(nav), context)
            }
            _ => {}
        }
        Request::Nothing
    }

    fn answer(&mut self, answer: Answer, context: &Context) -> Request {
        let Answer::Saved(name) = answer else { return Request::Nothing };
        let mode = context
            .catalog
            .find(&name)
            .ok()
            .filter(|_| rows(self.is_editing)[self.cursor.index] == Row::SaveAndPlay);
        let play = mode.map_or(Request::Nothing, |mode| {
            Request::open(Destination::Play(NewGame::of(mode.clone())))
        });
        Request::Close(Answer::Saved(name)).and(play)
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let keys: &[_] = match self.typing {
            Some(_) => &TextField::HINTS,
            None => &[("↑↓", "choose"), ("←→", "change"), ("enter", "select"), ("esc", "back")],
        };
        let (look, rows) = (canvas.look, rows(self.is_editing));
        let mut area =
            page::draw(canvas, if self.is_editing { "Edit mode" } else { "Custom game" }, keys);
        let (remark, style) = match self.file(context) {
            Ok((name, _)) if self.is_editing => (
                format!(
                    "It is kept in modes/{name}.ron. Other rules start another score table; the old scores stay."
                ),
                look.faint,
            ),
            Ok((name, _)) => (
                format!("It is saved as modes/{name}.ron, where every other rule can be set too."),
                look.faint,
            ),
            Err(problem) => (problem, look.bad),
        };
        canvas.paragraph(&mut area.cut_bottom(2).inset(2, 0), &remark, style);

        self.cursor.draw(canvas, area, rows.len(), |canvas, index, line, style| {
            let (label, value) = match (rows[index], &self.typing) {
                (Row::Name, Some(field)) => return field.draw_in_form(canvas, line, "Name"),
                (Row::Name, None) => ("Name", self.title.to_string()),
                (Row::Base, _) => ("Start from", self.base.info().title.to_string()),
                (Row::Rotation, _) if self.unpins() => ("Rotation system", "as in Settings".into()),
                (Row::Rotation, _) if self.rotation == RotationSetting::Auto => {
                    ("Rotation system", "unchanged".into())
                }
                (Row::Rotation, _) => {
                    ("Rotation system", format::system(&self.rotation.to_string()))
                }
                (Row::Rule(index), _) => (RULES[index].label, (RULES[index].value)(&self.rules)),
                (Row::SaveAndPlay, _) => ("Save and play", String::new()),
                (Row::Save, _) => ("Save", String::new()),
            };
            list::field(
                canvas,
                line,
                label,
                &value,
                style,
                matches!(rows[index], Row::Base | Row::Rotation | Row::Rule(_)),
            );
        });
    }

    fn needs(&self) -> Needs {
        mouse::needs(self.typing.is_some())
    }
}
