//! The finesse drill: put each piece on its target with the fewest keys.

use crate::controls::Control;
use crate::engine::{Event, Piece};
use crate::live::{LiveGame, Policy};
use crate::practice::Drill;
use crate::store::Action;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::context::Context;
use crate::ui::keyboard::Nav;
use crate::ui::nav::destination::{Activity, Destination};
use crate::ui::nav::request::{Request, StoreRequest};
use crate::ui::nav::screen::{Screen, UserInput};
use crate::ui::seating;
use crate::ui::widgets::layout::Extras;
use crate::ui::widgets::stage::Stage;
use crate::ui::widgets::{hints, page};

const TASK: &str = "Drop the piece on the target with the fewest keys. A tap, a turn and a move all the way to the wall each count as one.";

pub struct DrillScreen {
    drill: Drill,
    live: LiveGame,
    /// The piece that has locked and is yet to be judged.
    placed: Option<Piece>,
    /// What went wrong with the latest try of this target.
    fault: Option<&'static str>,
    shows_keys: bool,
    tries: u32,
    clean: u32,
    streak: u32,
}

fn game_for(drill: &Drill, context: &Context) -> LiveGame {
    let mut live = seating::solo(drill.setup(), Policy::WATCHED, &context.settings);
    live.set_gravity(false);
    live.run(context.now);
    live
}

impl DrillScreen {
    pub fn new(context: &Context) -> Self {
        let drill = Drill::new(context.progress.drill.clone(), rand::random());
        Self {
            live: game_for(&drill, context),
            drill,
            placed: None,
            fault: None,
            shows_keys: false,
            tries: 0,
            clean: 0,
            streak: 0,
        }
    }

    fn judge(&mut self, placed: Piece, context: &Context) -> Request {
        let target = self.drill.target();
        self.fault = match self.live.seats()[0].stats().faults {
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
        let UserInput::Key(key) = input else { return Request::Nothing };
        match context.settings.keys.action(key.key) {
            Some(Action::Play(control)) => self.live.key(key.stroke(), Some((0, control))),
            Some(Action::Hint) => self.shows_keys = true,
            Some(Action::Help) if key.is_fresh() => {
                return Request::open(Destination::Help(self.live.mode().clone(), Activity::Drill));
            }
            _ if key.nav() == Some(Nav::Back) => return Request::back(),
            _ => {}
        }
        Request::Nothing
    }

    fn live(&self) -> Option<&LiveGame> {
        Some(&self.live)
    }

    fn live_mut(&mut self) -> Option<&mut LiveGame> {
        Some(&mut self.live)
    }

    fn after_frame(&mut self) -> Option<StoreRequest> {
        let locked =
            |event: &Event| if let Event::Lock(lock) = event { Some(lock.piece) } else { None };
        self.placed = self.live.seats()[0].events().iter().find_map(locked);
        if self.placed.is_some() {
            self.live.pause();
            self.live.settle_effects();
        }
        None
    }

    fn tick(&mut self, context: &Context) -> Request {
        if self.live.is_paused() {
            self.live.run(context.now);
        }
        self.placed.take().map_or(Request::Nothing, |placed| self.judge(placed, context))
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let stage = Stage::new(&self.live, &context.settings);
        let stage = Stage { target: Some(self.drill.target()), figures: &[], ..stage };
        let Some(layout) = stage.draw(canvas, Extras::SidebarAndFooter) else { return };
        let mut figures = layout.seats[0].left;
        figures.cut_top(3);
        page::figure(canvas, &mut figures, "CLEAN", &format!("{}/{}", self.clean, self.tries));
        page::figure(canvas, &mut figures, "STREAK", &self.streak.to_string());
        if let Some(sidebar) = layout.sidebar {
            self.draw_advice(canvas, sidebar, context);
        }

        let mut keys =
            hints::for_play(self.live.mode().rules(), &context.settings.keys, context.has_releases);
        keys.extend([
            (hints::keys_of(&context.settings.keys, &[Action::Hint]), "hint"),
            ("esc".into(), "back"),
        ]);
        stage.draw_keys(canvas, &layout, &keys);
    }
}
