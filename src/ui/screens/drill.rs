//! The finesse drill: put each piece on its target with the fewest keys.

use crossterm::event::KeyCode;
use ratatui::Frame;

use crate::controls::Control;
use crate::engine::{Event, Piece};
use crate::live::{LiveGame, Policy};
use crate::practice::Drill;
use crate::store::Action;
use crate::ui::context::Context;
use crate::ui::input::{Hint, KeyMap, UserInput};
use crate::ui::nav::destination::{Destination, HelpTopic};
use crate::ui::nav::request::{Request, StoreRequest};
use crate::ui::nav::screen::{Needs, Screen};
use crate::ui::play::{self, PlayView};
use crate::ui::seating;
use crate::ui::widgets::stage::{Extras, Stage};
use crate::ui::widgets::{Prose, hints};

const TASK: &str = "Drop the piece on the target with the fewest keys. A tap, a turn and a move all the way to the wall each count as one.";

/// One target after another, in a well without gravity.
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

/// What a key asks of the drill.
#[derive(Clone, Copy)]
enum Command {
    ShowKeys,
    Help,
    Back,
}

fn keys(context: &Context) -> KeyMap<Command> {
    let bindings = &context.settings.keys;
    KeyMap::new()
        .action(bindings, Action::Hint, "hint", Command::ShowKeys)
        .described("Show the shortest keys")
        .action(bindings, Action::Help, "help", Command::Help)
        .key(KeyCode::Esc, "back", Command::Back)
}

fn game_for(drill: &Drill, context: &Context) -> LiveGame {
    let mut live = seating::solo(drill.setup(), Policy::WATCHED, &context.settings);
    live.set_gravity(false);
    live.run(context.now);
    live
}

impl DrillScreen {
    pub fn new(game_faults: &[Piece], context: &Context) -> Self {
        let drill = Drill::new(context.progress.drill.clone(), game_faults, rand::random());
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
        self.clean += u32::from(!is_fault);
        self.streak = if is_fault { 0 } else { self.streak + 1 };
        self.drill.record_try(is_fault);
        self.live = game_for(&self.drill, context);
        StoreRequest::DrillTry(target.into(), is_fault).into()
    }

    fn advice(&self, context: &Context) -> Prose<'static> {
        let look = &context.look;
        if !self.shows_keys {
            let why = if self.drill.is_from_a_game() {
                "You waste keys on this one in play."
            } else {
                ""
            };
            return Prose::new().paragraph(TASK, look.text).gap().paragraph(why, look.accent);
        }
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
            let keys = play::hints::sendable_keys(
                &context.settings.keys,
                Action::Play(key),
                context.has_releases,
            );
            Hint::new(&keys[..keys.len().min(1)], words)
        };
        let steps: Vec<_> =
            self.drill.shortest_keys().iter().chain([&Control::Hard]).map(step).collect();
        Prose::new()
            .paragraph(self.fault.unwrap_or_default(), look.bad)
            .paragraph("The shortest way:", look.text)
            .gap()
            .lines(hints::lines(&Vec::from_iter(&steps), u16::MAX, look))
    }
}

impl Screen for DrillScreen {
    fn hints(&self, context: &Context) -> Vec<Hint> {
        keys(context).hints()
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        match keys(context).command(input) {
            Some(Command::ShowKeys) => self.shows_keys = true,
            Some(Command::Help) => {
                return Request::open(Destination::Help(HelpTopic::of_game(
                    self.live.mode(),
                    self.hints(context),
                )));
            }
            Some(Command::Back) => return Request::back(),
            None => {}
        }
        Request::Nothing
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs::PLAY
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

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let stage = Stage {
            extras: Extras::SidebarAndFooter,
            target: Some(self.drill.target()),
            figures: Vec::new(),
            more_figures: vec![
                ("CLEAN", format!("{}/{}", self.clean, self.tries)),
                ("STREAK", self.streak.to_string()),
            ],
            ..Stage::new(&self.live, &context.settings, &context.look)
        };
        PlayView::new(&stage, self.hints(context), context)
            .piece_hints()
            .words(self.advice(context))
            .draw(frame);
    }
}
