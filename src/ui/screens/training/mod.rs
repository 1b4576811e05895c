//! The trainers for openers and perfect clears: a list and a well for each, and what they share.

pub mod opener;
pub mod openers;
pub mod perfect_clear;
pub mod perfect_clears;

use ratatui::style::Style;

use crate::engine::{Event, Frames, Game, Lock, Mode, Piece, Position, Setup};
use crate::live::{LiveGame, Policy};
use crate::practice::{TrainingRecord, training_mode};
use crate::store::{Action, Settings};
use crate::ui::canvas::{Area, Canvas};
use crate::ui::context::Context;
use crate::ui::keyboard::Nav;
use crate::ui::nav::destination::{Activity, Destination};
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::UserInput;
use crate::ui::widgets::layout::Extras;
use crate::ui::widgets::stage::{self, Stage};
use crate::ui::widgets::well::Mark;
use crate::ui::widgets::{hints, page};
use crate::ui::{format, seating};

/// How long a success stays in view before the next try.
const APPLAUSE: Frames = Frames(40);

/// Openers and perfect clears are made for SRS, so of the other systems only SRS+ is followed.
fn mode(title: &str, context: &Context) -> Mode {
    let mode = training_mode(title);
    Some(context.as_set(&mode)).filter(|set| set.rotation() == "srs-plus").unwrap_or(mode)
}

/// One game that every try is set up in, so that held keys and a charged DAS carry over.
struct TrainingWell {
    live: LiveGame,
    /// A try's time counts from its first key.
    first_key: Option<Frames>,
}

/// What a trainer shows in and around its well.
#[derive(Default)]
struct Scene<'a> {
    plan: &'a [Mark],
    target: Option<Piece>,
    banner: Option<&'a str>,
    /// The most previews, where the pieces after those are no part of the task.
    previews: Option<u8>,
    record: TrainingRecord,
    keys: &'a [(Action, &'static str)],
}

impl TrainingWell {
    fn new(mode: Mode, context: &Context) -> Self {
        let mut live = seating::solo(Setup::new(mode, 0), Policy::WATCHED, &context.settings);
        live.run(context.now);
        Self { live, first_key: None }
    }

    fn game(&self) -> &Game {
        self.live.game(0)
    }

    fn begin_try(&mut self, position: Position) {
        self.live.set_position(0, position);
        self.first_key = None;
    }

    fn time(&self) -> Frames {
        self.first_key.map_or(Frames::ZERO, |since| self.live.elapsed() - since + Frames::ONE)
    }

    /// The locks of the frame just played, and whether hold was used in it.
    fn follow_frame(&mut self) -> (Vec<Lock>, bool) {
        let events = self.live.seats()[0].events();
        if events.iter().any(|event| matches!(event, Event::Press(_))) {
            self.first_key.get_or_insert(self.live.elapsed());
        }
        let lock = |event: &Event| if let Event::Lock(lock) = event { Some(*lock) } else { None };
        let has_held = events.iter().any(|event| matches!(event, Event::Hold(_)));
        (events.iter().filter_map(lock).collect(), has_held)
    }

    /// Deals with the keys that both trainers have. Any other action is handed back.
    fn handle(&mut self, input: &UserInput, context: &Context) -> Result<Request, Action> {
        let UserInput::Key(key) = input else { return Ok(Request::Nothing) };
        match context.settings.keys.action(key.key) {
            Some(Action::Play(control)) => self.live.key(key.stroke(), Some((0, control))),
            _ if !key.is_fresh() => {}
            _ if key.nav() == Some(Nav::Back) => return Ok(Request::back()),
            Some(Action::Help) => {
                let help = Destination::Help(self.live.mode().clone(), Activity::Trainer);
                return Ok(Request::open(help));
            }
            Some(action) => return Err(action),
            None => {}
        }
        Ok(Request::Nothing)
    }

    /// Goes on after another screen, and leaves once the game has been as long as one can be.
    fn tick(&mut self, context: &Context) -> Request {
        if self.live.is_paused() {
            self.live.run(context.now);
        }
        if self.live.is_over() { Request::back() } else { Request::Nothing }
    }

    /// Returns the room for words: the sidebar or, in a narrow window, the top of the well.
    fn draw(&self, canvas: &mut Canvas, scene: &Scene, context: &Context) -> Option<Area> {
        let previews = context.settings.previews.min(scene.previews.unwrap_or(u8::MAX));
        let settings = Settings { previews, ..context.settings.clone() };
        let stage = Stage {
            figures: &[],
            plan: scene.plan,
            target: scene.target,
            ..Stage::new(&self.live, &settings)
        };
        let layout = stage.draw(canvas, Extras::SidebarAndFooter)?;
        let mut cells = layout.seats[0].cells;
        draw_record(canvas, layout.seats[0].left.clone().cut_bottom(5), &scene.record);
        let upper = cells.cut_top(cells.height * 2 / 3);
        scene.banner.into_iter().for_each(|banner| stage::banner(canvas, upper, &[banner]));

        let key = |&(action, label)| (hints::keys_of(&context.settings.keys, &[action]), label);
        let mut keys: Vec<_> = scene.keys.iter().map(key).collect();
        keys.extend([key(&(Action::Help, "keys")), ("esc".into(), "back")]);
        stage.draw_keys(canvas, &layout, &keys);
        Some(layout.sidebar.unwrap_or_else(|| {
            // Words in the terminal's own colour need its own background.
            let words = upper.inset(0, 3);
            let look = canvas.look;
            canvas.restyle(words, |cell| {
                if Some(cell.bg) == look.backdrop() {
                    cell.bg = look.text.bg.unwrap_or_default();
                }
            });
            words
        }))
    }
}

fn draw_record(canvas: &mut Canvas, mut area: Area, record: &TrainingRecord) {
    let or_dash = |value: Option<String>| value.unwrap_or("-".into());
    let figures = [
        ("DONE", format!("{}/{}", record.successes, record.tries)),
        ("RATE", or_dash(record.percent().map(|percent| format!("{percent}%")))),
        ("BEST", or_dash(record.best.map(format::clock))),
        ("MEAN", or_dash(record.mean_time().map(format::clock))),
    ];
    figures.iter().for_each(|(label, value)| page::figure(canvas, &mut area, label, value));
}

/// A row of a trainer's list, with the rate of success.
fn draw_row(
    canvas: &mut Canvas,
    mut row: Area,
    title: &str,
    record: &TrainingRecord,
    style: Style,
) {
    let rate = record.percent().map(|percent| format!("{percent}% ")).unwrap_or_default();
    canvas.right_aligned(row.cut_right(5), &rate, canvas.look.faint);
    canvas.text(row, title, style);
}
