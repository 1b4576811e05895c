//! The settings. Each change is saved, and takes hold, at once.

mod pictures;
mod rows;

use std::time::Instant;

use self::rows::{Edit, Picture, ROWS};
use crate::store::{Action, PlayerName, Settings};
use crate::ui::canvas::{Area, Canvas};
use crate::ui::destination::Destination;
use crate::ui::keyboard::Nav;
use crate::ui::live::LiveGame;
use crate::ui::request::{Errand, Request};
use crate::ui::screen::{Screen, UserInput, Wants};
use crate::ui::widgets::text_field::{TextField, Typed};
use crate::ui::widgets::{hints, list, page};
use crate::ui::world::World;

#[derive(Default)]
pub struct SettingsScreen {
    selected: usize,
    focus: Focus,
}

/// What the keys go to.
#[derive(Default)]
enum Focus {
    #[default]
    Rows,
    Name(TextField),
    TrialWell(Box<LiveGame>),
}

impl SettingsScreen {
    fn navigate(&mut self, nav: Nav, world: &World) -> Request {
        let row = &ROWS[self.selected];
        match (nav, row.edit) {
            (Nav::Back, _) => return Request::back(),
            (Nav::Left | Nav::Right | Nav::Confirm | Nav::Letter(' '), Edit::Turn(turn)) => {
                let mut settings = world.settings.clone();
                turn(&mut settings, list::step_of(nav), world);
                return Errand::change_settings(settings).into();
            }
            (Nav::Confirm | Nav::Right, Edit::Keys) => return Request::open(Destination::Bindings),
            (Nav::Confirm | Nav::Right, Edit::Name) => {
                self.focus =
                    Focus::Name(TextField::new(&world.settings.name, PlayerName::MAX_CHARS))
            }
            (Nav::Confirm | Nav::Right, Edit::Try) | (Nav::Next, _)
                if row.picture == Picture::TrialWell =>
            {
                let mut live = LiveGame::new(pictures::small_well(world), world.now);
                live.handling = world.settings.handling;
                self.focus = Focus::TrialWell(Box::new(live));
            }
            _ => self.selected = list::moved(self.selected, nav, ROWS.len()),
        }
        Request::Nothing
    }

    fn draw_picture(&self, canvas: &mut Canvas, mut area: Area, world: &World) {
        let row = &ROWS[self.selected];
        if row.picture == Picture::Pieces {
            return pictures::draw_systems(canvas, area, world);
        }
        let about = if row.about.is_empty() { &world.look.theme.description } else { row.about };
        canvas.paragraph(
            &mut area.cut_top(if row.picture == Picture::None { area.height } else { 4 }),
            about,
            canvas.look.text,
        );
        match (&self.focus, row.picture) {
            (Focus::TrialWell(live), _) => pictures::draw_well(
                canvas,
                area,
                live.recorder.setup().mode(),
                &live.shown_game(),
                world,
            ),
            (_, Picture::TrialWell) => pictures::draw_still_life(canvas, area, &[], world),
            (_, Picture::Theme) => {
                pictures::draw_still_life(canvas, area, &pictures::EVERY_COLOUR, world)
            }
            _ => {}
        }
    }

    fn keys(&self, world: &World) -> Vec<(String, &'static str)> {
        let row = &ROWS[self.selected];
        let owned = |keys: &[(&str, &'static str)]| {
            keys.iter().map(|&(keys, label)| (keys.to_owned(), label)).collect()
        };
        match &self.focus {
            Focus::Name(_) => owned(&TextField::HINTS),
            Focus::TrialWell(live) => [
                hints::for_play(live.game().rules(), &world.settings.keys, true),
                owned(&[("esc", "done")]),
            ]
            .concat(),
            Focus::Rows => {
                let change = if matches!(row.edit, Edit::Turn(_)) {
                    ("←→", "change")
                } else {
                    ("enter", "open")
                };
                owned(&[
                    ("↑↓", "choose"),
                    change,
                    (if row.picture == Picture::TrialWell { "tab" } else { "" }, "try it"),
                    ("esc", "back"),
                ])
            }
        }
    }
}

impl Screen for SettingsScreen {
    fn handle(&mut self, input: &UserInput, world: &World) -> Request {
        match (&mut self.focus, input) {
            (Focus::Rows, _) => {
                return input.nav().map_or(Request::Nothing, |nav| self.navigate(nav, world));
            }
            (Focus::Name(field), _) => match field.handle(input) {
                Typed::Still => {}
                Typed::Cancelled => self.focus = Focus::Rows,
                Typed::Done(name) => {
                    self.focus = Focus::Rows;
                    let change = |name| {
                        Errand::change_settings(Settings { name, ..world.settings.clone() }).into()
                    };
                    return name.parse().map_or(Request::Nothing, change);
                }
            },
            (Focus::TrialWell(live), UserInput::Key(key)) => {
                match world.settings.keys.action(key.key) {
                    Some(Action::Play(control)) => live.key(key, Some(control)),
                    _ if matches!(key.nav(), Some(Nav::Back | Nav::Confirm | Nav::Next)) => {
                        self.focus = Focus::Rows
                    }
                    _ => {}
                }
            }
            (Focus::TrialWell(_), UserInput::FocusLost | UserInput::Stalled) => {
                self.focus = Focus::Rows
            }
            (Focus::TrialWell(_), _) => {}
        }
        Request::Nothing
    }

    fn tick(&mut self, world: &World) -> Request {
        if let Focus::TrialWell(live) = &mut self.focus {
            while live.step_if_due(world.now) {}
        }
        Request::Nothing
    }

    fn wake_at(&self, _: &World) -> Option<Instant> {
        if let Focus::TrialWell(live) = &self.focus { live.wake_at() } else { None }
    }

    fn draw(&self, canvas: &mut Canvas, world: &World) {
        let keys = self.keys(world);
        let keys: Vec<_> = keys.iter().map(|(keys, label)| (keys.as_str(), *label)).collect();
        let mut area = page::draw(canvas, "Settings", &keys);
        let terminal = if world.has_releases {
            "This terminal reports key releases, so keys are held and DAS and ARR apply."
        } else {
            "No key releases in this terminal: each press is a tap, without DAS or ARR."
        };
        canvas.centred(area.cut_bottom(1), terminal, canvas.look.faint);
        area.cut_bottom(i32::from(area.height > 10));

        let is_trying = matches!(self.focus, Focus::TrialWell(_));
        if area.width >= 68 || !is_trying {
            list::draw(
                canvas,
                area.cut_left(38),
                ROWS.len(),
                Some(self.selected),
                |canvas, index, line, style| {
                    let row = &ROWS[index];
                    match (&self.focus, row.edit) {
                        (Focus::Name(field), Edit::Name) => {
                            field.draw_in_form(canvas, line, row.label)
                        }
                        _ => list::field(
                            canvas,
                            line,
                            row.label,
                            &(row.value)(&world.settings),
                            style,
                            matches!(row.edit, Edit::Turn(_)) && !is_trying,
                        ),
                    }
                },
            );
            canvas.fill(area.cut_left(i32::from(area.width >= 30)), '│', canvas.look.grid);
        }
        if area.width >= 29 {
            self.draw_picture(canvas, area.inset(2, 0), world);
        }
    }

    fn wants(&self) -> Wants {
        Wants { text: matches!(self.focus, Focus::Name(_)), ..Wants::default() }
    }
}
