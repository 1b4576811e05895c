//! The finesse drill: put each piece on its target with the fewest keys.

use std::time::Instant;

use crate::controls::Control;
use crate::engine::{Event, Piece};
use crate::practice::Drill;
use crate::store::Action;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::clock::Speed;
use crate::ui::context::Context;
use crate::ui::keyboard::Nav;
use crate::ui::live::LiveGame;
use crate::ui::nav::destination::{Activity, Destination};
use crate::ui::nav::request::{Answer, Request, StoreRequest};
use crate::ui::nav::screen::{Screen, UserInput};
use crate::ui::widgets::layout::Extras;
use crate::ui::widgets::stage::Stage;
use crate::ui::widgets::{hints, page};

const TASK: &str = "Drop the piece on the target with the fewest keys. A tap, a turn and a move all the way to the wall each count as one.";

pub struct DrillScreen {
    drill: Drill,
    live: LiveGame,
    /// What went wrong with the latest try of this target.
    fault: Option<&'static str>,
    shows_keys: bool,
    tries: u32,
    clean: u32,
    streak: u32,
}

fn game_for(drill: &Drill, context: &Context) -> LiveGame {
    let mut live = LiveGame::new(drill.setup(), context.now);
    (live.handling, live.has_gravity) = (context.settings.handling, false);
    live
}

impl DrillScreen {
    pub fn new(context: &Context) -> Self {
        let drill = Drill::new(context.progress.drill.clone(), rand::random());
        Self {
            live: game_for(&drill, context),
            drill,
            fault: None,
            shows_keys: false,
            tries: 0,
            clean: 0,
            streak: 0,
        }
    }

    fn judge(&mut self, placed: Piece, context: &Context) -> Request {
        let target = self.drill.target();
        self.fault = match self.live.stats[0].faults {
            _ if placed.cells() != target.cells() => Some("Not on the target."),
            0 => None,
            _ => Some("Too many keys."),
        };
        let is_fault = self.fault.is_some();
        self.shows_keys = is_fault;
        self.tries += 1;
        (self.clean, self.streak) =
            if is_fault { (self.clean, 0) } else { (self.clean + 1, self.streak + 1) };
        self.drill.record_try(is_fault);
        self.live = game_for(&self.drill, context);
        StoreRequest::DrillTry(target.into(), is_fault).into()
    }

    fn draw_advice(&self, canvas: &mut Canvas, mut area: Area, context: &Context) {
        let look = canvas.look;
        if !self.shows_keys {
            return canvas.paragraph(&mut area, TASK, look.text);
        }
        canvas.text(area.cut_top(1), self.fault.unwrap_or_default(), look.bad);
        canvas.text(area.cut_top(2), "The shortest way:", look.text);
        let step = |&control: &Control| {
            // Where keys can be held, the way to the wall is to hold one.
            let (key, words) = match control {
                Control::WallLeft if context.has_releases => (Control::Left, "hold to the wall"),
                Control::WallRight if context.has_releases => (Control::Right, "hold to the wall"),
                Control::WallLeft | Control::WallRight => (control, "to the wall"),
                Control::Left | Control::Right => (control, "tap"),
                Control::Cw => (control, "clockwise"),
                Control::Ccw => (control, "anticlockwise"),
                _ => (control, "drop"),
            };
            (hints::keys_of(&context.settings.keys, &[Action::Play(key)]), words)
        };
        let steps: Vec<_> =
            self.drill.shortest_keys().iter().chain([&Control::Hard]).map(step).collect();
        hints::column(canvas, &mut area, &steps);
    }
}

impl Screen for DrillScreen {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        match input {
            UserInput::Key(key) => match context.settings.keys.action(key.key) {
                Some(Action::Play(control)) => self.live.key(key, Some(control)),
                Some(Action::Hint) => self.shows_keys = true,
                Some(Action::Help) if key.is_fresh() => {
                    self.live.let_go();
                    return Request::open(Destination::Help(
                        self.live.recorder.setup().mode().clone(),
                        Activity::Drill,
                    ));
                }
                _ if key.nav() == Some(Nav::Back) => return Request::back(),
                _ => {}
            },
            UserInput::FocusLost | UserInput::Stalled => {
                self.live.let_go();
                self.live.run_from(context.now, Speed::NORMAL);
            }
            _ => {}
        }
        Request::Nothing
    }

    fn tick(&mut self, context: &Context) -> Request {
        while self.live.step_if_due(context.now) {
            let locked =
                |event: &Event| if let Event::Lock(lock) = event { Some(lock.piece) } else { None };
            if let Some(placed) = self.live.last_frame().1.iter().find_map(locked) {
                return self.judge(placed, context);
            }
        }
        Request::Nothing
    }

    fn answer(&mut self, _: Answer, context: &Context) -> Request {
        self.live.run_from(context.now, Speed::NORMAL);
        Request::Nothing
    }

    fn wake_at(&self, _: &Context) -> Option<Instant> {
        self.live.wake_at()
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let (shown, stage) =
            (self.live.shown_game(), Stage::of_live(&self.live, &context.settings));
        let stage =
            Stage { shown: &shown, target: Some(self.drill.target()), figures: &[], ..stage };
        let Some(layout) = stage.draw(canvas, Extras::SidebarAndFooter) else { return };
        let mut figures = layout.left;
        figures.cut_top(3);
        page::figure(canvas, &mut figures, "CLEAN", &format!("{}/{}", self.clean, self.tries));
        page::figure(canvas, &mut figures, "STREAK", &self.streak.to_string());
        if let Some(sidebar) = layout.sidebar {
            self.draw_advice(canvas, sidebar, context);
        }

        let mut keys =
            hints::for_play(self.live.game().rules(), &context.settings.keys, context.has_releases);
        keys.extend([
            (hints::keys_of(&context.settings.keys, &[Action::Hint]), "hint"),
            ("esc".into(), "back"),
        ]);
        stage.draw_keys(canvas, &layout, &keys);
    }
}
