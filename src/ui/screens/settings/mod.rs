//! The settings. Each change is saved, and takes hold, at once.

mod numbers;
mod pictures;
mod rows;

use self::numbers::Number;
use self::rows::{Edit, Picture, Row};
use crate::live::{LiveGame, Policy};
use crate::sound::Cue;
use crate::store::{Action, PlayerName, Settings, Side};
use crate::ui::context::Context;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::{Request, StoreRequest};
use crate::ui::old::canvas::{Area, Canvas};
use crate::ui::old::keyboard::Nav;
use crate::ui::old::screen::{Needs, Screen, UserInput};
use crate::ui::old::text_field::{TextField, Typed};
use crate::ui::old::{hints, list, mouse, page};
use crate::ui::seating;

pub struct SettingsScreen {
    /// Whose settings they are, if not those of a player alone.
    side: Option<Side>,
    rows: Vec<&'static Row>,
    cursor: list::Cursor,
    focus: Focus,
}

/// What the keys go to.
enum Focus {
    Rows,
    Name(TextField),
    /// With what was wrong with the last try.
    Number(Number, TextField, Option<String>),
    TrialWell(Box<LiveGame>),
}

impl SettingsScreen {
    pub fn new(side: Option<Side>, context: &Context) -> Self {
        Self {
            side,
            rows: rows::rows(side, context),
            cursor: list::Cursor::default(),
            focus: Focus::Rows,
        }
    }

    fn settings(&self, context: &Context) -> Settings {
        context.settings.as_seen_by(self.side)
    }

    fn change(&self, settings: Settings, context: &Context) -> Request {
        StoreRequest::change_settings(context.settings.changed_by(self.side, settings)).into()
    }

    fn navigate(&mut self, nav: Nav, context: &Context) -> Request {
        let row = self.rows[self.cursor.index];
        match (nav, row.edit) {
            (Nav::Back, _) => return Request::back(),
            (Nav::Left | Nav::Right | Nav::Confirm | Nav::Letter(' '), Edit::Turn(turn)) => {
                let mut settings = self.settings(context);
                turn(&mut settings, list::step_of(nav), context);
                return self.change(settings, context);
            }
            (Nav::Left | Nav::Right | Nav::Letter(' '), Edit::Number(number)) => {
                let mut settings = self.settings(context);
                number.step(&mut settings.handling, list::step_of(nav));
                return self.change(settings, context);
            }
            (Nav::Left | Nav::Right, Edit::Volume) => {
                let mut settings = self.settings(context);
                rows::step_volume(&mut settings, list::step_of(nav));
                return self.change(settings, context).and(Request::Sound(Cue::Test));
            }
            (Nav::Confirm | Nav::Letter(' '), Edit::Volume) => {
                let mut settings = self.settings(context);
                if settings.audible_volume() == 0 {
                    settings.switch_sound();
                }
                return self.change(settings, context).and(Request::Sound(Cue::Test));
            }
            (Nav::Confirm, Edit::Number(number)) => {
                let text = number.text(self.settings(context).handling);
                self.focus = Focus::Number(number, TextField::new(&text, Number::MAX_CHARS), None);
            }
            (Nav::Confirm | Nav::Right, Edit::Keys) => {
                return Request::open(Destination::Bindings(self.side));
            }
            (Nav::Confirm | Nav::Right, Edit::Seat(side)) => {
                return Request::open(Destination::Settings(Some(side)));
            }
            (Nav::Confirm | Nav::Right, Edit::Name) => {
                self.focus =
                    Focus::Name(TextField::new(&self.settings(context).name, PlayerName::MAX_CHARS))
            }
            (Nav::Confirm | Nav::Right, Edit::Try) | (Nav::Next, _)
                if row.picture == Picture::TrialWell =>
            {
                let mut live = seating::solo(
                    pictures::small_well(context),
                    Policy::PLAYED,
                    &self.settings(context),
                );
                live.run(context.now);
                self.focus = Focus::TrialWell(Box::new(live));
            }
            _ => {}
        }
        Request::Nothing
    }

    fn draw_picture(&self, canvas: &mut Canvas, mut area: Area, context: &Context) {
        let row = self.rows[self.cursor.index];
        if row.picture == Picture::Pieces {
            return pictures::draw_systems(canvas, area, context);
        }
        let about = if row.about.is_empty() { &context.look.theme.description } else { row.about };
        let (about, style) = match &self.focus {
            Focus::Number(.., Some(problem)) => (problem.as_str(), canvas.look.bad),
            _ => (about, canvas.look.text),
        };
        canvas.paragraph(
            &mut area.cut_top(if row.picture == Picture::None { area.height } else { 4 }),
            about,
            style,
        );
        match (&self.focus, row.picture) {
            (Focus::TrialWell(live), _) => {
                pictures::draw_well(canvas, area, live.mode(), &live.shown_game(0), context)
            }
            (_, Picture::TrialWell) => pictures::draw_sample_well(canvas, area, &[], context),
            (_, Picture::Theme) => {
                pictures::draw_sample_well(canvas, area, &pictures::EVERY_COLOUR, context)
            }
            _ => {}
        }
    }

    fn keys(&self, context: &Context) -> Vec<(String, &'static str)> {
        let row = self.rows[self.cursor.index];
        let owned = |keys: &[(&str, &'static str)]| {
            keys.iter().map(|&(keys, label)| (keys.to_owned(), label)).collect()
        };
        match &self.focus {
            Focus::Name(_) | Focus::Number(..) => owned(&TextField::HINTS),
            Focus::TrialWell(live) => [
                hints::for_play(live.mode().rules(), &self.settings(context).keys, true),
                owned(&[("esc", "done")]),
            ]
            .concat(),
            Focus::Rows => {
                let change =
                    if row.edit.is_stepped() { ("←→", "change") } else { ("enter", "open") };
                let is_volume = matches!(row.edit, Edit::Volume);
                let mute = hints::keys_of(&context.settings.keys, &[Action::Mute]);
                owned(&[
                    ("↑↓", "choose"),
                    change,
                    (if is_volume { "enter" } else { "" }, "test"),
                    (if is_volume { &mute } else { "" }, "on or off"),
                    (if matches!(row.edit, Edit::Number(_)) { "enter" } else { "" }, "type"),
                    (if row.picture == Picture::TrialWell { "tab" } else { "" }, "try it"),
                    ("esc", "back"),
                ])
            }
        }
    }
}

impl Screen for SettingsScreen {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let (settings, gesture) = (self.settings(context), mouse::read(input, self, context));
        match (&mut self.focus, input) {
            (Focus::Rows, _) => {
                let nav = self.cursor.follow(gesture, self.rows.len());
                return nav.map_or(Request::Nothing, |nav| self.navigate(nav, context));
            }
            (Focus::Name(field), _) => match field.follow(input, gesture) {
                Typed::Still => {}
                Typed::Cancelled => self.focus = Focus::Rows,
                Typed::Done(name) => {
                    self.focus = Focus::Rows;
                    let change = |name| self.change(Settings { name, ..settings }, context);
                    return name.parse().map_or(Request::Nothing, change);
                }
            },
            (Focus::Number(number, field, problem), _) => match field.follow(input, gesture) {
                Typed::Still => {}
                Typed::Cancelled => self.focus = Focus::Rows,
                Typed::Done(text) => match number.typed(settings.handling, &text) {
                    Ok(handling) => {
                        self.focus = Focus::Rows;
                        return self.change(Settings { handling, ..settings }, context);
                    }
                    Err(cause) => {
                        (*field, *problem) = (TextField::new(&text, Number::MAX_CHARS), Some(cause))
                    }
                },
            },
            (Focus::TrialWell(live), UserInput::Key(key)) => match settings.keys.action(key.key) {
                Some(Action::Play(control)) => crate::ui::play::keys::play(live, 0, control, key),
                _ if matches!(key.nav(), Some(Nav::Back | Nav::Confirm | Nav::Next)) => {
                    self.focus = Focus::Rows
                }
                _ => {}
            },
            (Focus::TrialWell(_), _) if gesture.nav() == Some(Nav::Back) => {
                self.focus = Focus::Rows
            }
            (Focus::TrialWell(_), _) => {}
        }
        Request::Nothing
    }

    fn live(&self) -> Option<&LiveGame> {
        if let Focus::TrialWell(live) = &self.focus { Some(live) } else { None }
    }

    fn live_mut(&mut self) -> Option<&mut LiveGame> {
        if let Focus::TrialWell(live) = &mut self.focus { Some(live) } else { None }
    }

    fn tick(&mut self, _: &Context) -> Request {
        if self.live().is_some_and(LiveGame::is_paused) {
            self.focus = Focus::Rows;
        }
        Request::Nothing
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let keys = self.keys(context);
        let keys: Vec<_> = keys.iter().map(|(keys, label)| (keys.as_str(), *label)).collect();
        let title = match self.side {
            None => "Settings",
            Some(Side::Left) => "Settings: left player",
            Some(Side::Right) => "Settings: right player",
        };
        let (mut area, settings) = (page::draw(canvas, title, &keys), self.settings(context));
        let terminal = if context.has_releases {
            "This terminal reports key releases, so keys are held and DAS and ARR apply."
        } else {
            "No key releases in this terminal: each press is a tap, without DAS or ARR."
        };
        canvas.centred(area.cut_bottom(1), terminal, canvas.look.faint);
        area.cut_bottom(i32::from(area.height > 10));

        let is_trying = matches!(self.focus, Focus::TrialWell(_));
        if area.width >= 68 || !is_trying {
            self.cursor.draw(
                canvas,
                area.cut_left(38.max(area.width * 2 / 5)),
                self.rows.len(),
                |canvas, index, line, style| {
                    let row = self.rows[index];
                    match &self.focus {
                        Focus::Name(field) | Focus::Number(_, field, _)
                            if index == self.cursor.index =>
                        {
                            field.draw_in_form(canvas, line, row.label)
                        }
                        _ => list::field(
                            canvas,
                            line,
                            row.label,
                            &(row.value)(&settings),
                            style,
                            row.edit.is_stepped() && !is_trying,
                        ),
                    }
                },
            );
            canvas.fill(area.cut_left(i32::from(area.width >= 30)), '│', canvas.look.grid);
        }
        if area.width >= 29 {
            self.draw_picture(canvas, area.inset(2, 0), context);
        }
    }

    fn needs(&self) -> Needs {
        Needs {
            text: matches!(self.focus, Focus::Name(_) | Focus::Number(..)),
            ..mouse::needs(false)
        }
    }
}
