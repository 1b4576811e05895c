//! The well that the trainers and the puzzles are played in.

use crossterm::event::KeyCode;
use ratatui::Frame;

use crate::engine::{Event, Frames, Game, Lock, Mode, Piece, Position, Setup};
use crate::live::{LiveGame, Policy};
use crate::practice::training_mode;
use crate::store::Action;
use crate::ui::context::Context;
use crate::ui::input::{Hint, KeyMap};
use crate::ui::nav::destination::{Destination, HelpTopic};
use crate::ui::nav::request::Request;
use crate::ui::play::PlayView;
use crate::ui::seating;
use crate::ui::widgets::Prose;
use crate::ui::widgets::stage::{Extras, Stage};
use crate::ui::widgets::well::Mark;

/// What a key asks of a trainer.
#[derive(Clone, Copy)]
pub enum Command {
    Hint,
    Deal,
    Undo,
    Help,
    Back,
}

/// The keys that are the same in every trainer.
pub fn keys(context: &Context) -> KeyMap<Command> {
    KeyMap::new().action(&context.settings.keys, Action::Help, "help", Command::Help).key(
        KeyCode::Esc,
        "back",
        Command::Back,
    )
}

/// How long a success stays in view before the next try.
pub const APPLAUSE: Frames = Frames(40);

/// Openers and perfect clears are made for SRS, so of the other systems only SRS+ is followed.
pub fn mode(title: &str, context: &Context) -> Mode {
    let mode = training_mode(title);
    Some(context.as_set(&mode)).filter(|set| set.rotation() == "srs-plus").unwrap_or(mode)
}

/// One game that every try is set up in, so that held keys and a charged DAS carry over.
pub struct TrainingWell {
    pub live: LiveGame,
    /// A try's time counts from its first key.
    first_key: Option<Frames>,
}

/// What a trainer shows in and around its well.
pub struct Scene<'a> {
    pub plan: &'a [Mark],
    pub target: Option<Piece>,
    pub banner: Option<&'a str>,
    /// The most previews, where the pieces after those are no part of the task.
    pub previews: Option<u8>,
    pub figures: Vec<(&'static str, String)>,
    pub words: Prose<'a>,
}

impl TrainingWell {
    pub fn new(mode: Mode, context: &Context) -> Self {
        let setup = Setup::new(mode, 0);
        let setup = setup.clone().with_handling(context.settings.handling).unwrap_or(setup);
        let mut live = seating::solo(setup, Policy::WATCHED, &context.settings);
        live.set_gravity(false);
        live.run(context.now);
        Self { live, first_key: None }
    }

    pub fn game(&self) -> &Game {
        self.live.game(0)
    }

    pub fn begin_try(&mut self, position: Position) {
        self.live.set_position(0, position);
        self.first_key = None;
    }

    pub fn time(&self) -> Frames {
        self.first_key.map_or(Frames::ZERO, |since| self.live.elapsed() - since + Frames::ONE)
    }

    /// The locks of the frame just played, and whether hold was used in it.
    pub fn follow_frame(&mut self) -> (Vec<Lock>, bool) {
        let events = self.live.seats()[0].events();
        if events.iter().any(|event| matches!(event, Event::Press(_))) {
            self.first_key.get_or_insert(self.live.elapsed());
        }
        let lock = |event: &Event| if let Event::Lock(lock) = event { Some(*lock) } else { None };
        let has_held = events.iter().any(|event| matches!(event, Event::Hold(_)));
        (events.iter().filter_map(lock).collect(), has_held)
    }

    pub fn help(&self, hints: Vec<Hint>) -> Request {
        Request::open(Destination::Help(HelpTopic::of_game(self.live.mode(), hints)))
    }

    /// Goes on after another screen, and leaves once the game has been as long as one can be.
    pub fn tick(&mut self, context: &Context) -> Request {
        if self.live.is_paused() {
            self.live.run(context.now);
        }
        if self.live.is_over() { Request::back() } else { Request::Nothing }
    }

    pub fn draw(&self, frame: &mut Frame, scene: Scene, hints: Vec<Hint>, context: &Context) {
        let stage = Stage {
            extras: Extras::SidebarAndFooter,
            previews: context.settings.previews.min(scene.previews.unwrap_or(u8::MAX)),
            figures: Vec::new(),
            more_figures: scene.figures,
            plan: scene.plan,
            target: scene.target,
            ..Stage::new(&self.live, &context.settings, &context.look)
        };
        let mut view = PlayView::new(&stage, hints, context).words(scene.words);
        if let Some(banner) = scene.banner {
            view = view.banner(banner, "");
        }
        view.draw(frame);
    }
}
