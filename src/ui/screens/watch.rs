//! The bot at play. Its games are not saved, unless the player takes over.

use std::time::{Duration, Instant};

use crate::bot::{self, Opponent, Pilot};
use crate::engine::{Figure, Mode, Setup};
use crate::replay::fresh_seed;
use crate::ui::canvas::Canvas;
use crate::ui::clock::Speed;
use crate::ui::destination::Destination;
use crate::ui::effects::Effects;
use crate::ui::keyboard::Nav;
use crate::ui::live::LiveGame;
use crate::ui::request::Request;
use crate::ui::screen::{Screen, UserInput};
use crate::ui::widgets::layout::Extras;
use crate::ui::widgets::stage::{self, Stage};
use crate::ui::words;
use crate::ui::world::World;

/// How soon to look again whether the bot has an answer.
const WHILE_THINKING: Duration = Duration::from_millis(4);

pub struct Watch {
    live: LiveGame,
    speed: Speed,
    is_paused: bool,
}

/// The two strongest. Equals, dealt the same pieces, would mirror each other for ever.
fn rivals() -> [&'static Opponent; 2] {
    let opponents = bot::opponents();
    [1, 2].map(|from_top| &opponents[opponents.len() - from_top])
}

impl Watch {
    pub fn new(mode: Mode, speed: Speed, world: &World) -> Self {
        let setup = Setup::new(mode, fresh_seed());
        let mut live = LiveGame::new(setup.clone(), world.now);
        live.pilots = match setup.rules().versus {
            Some(_) => rivals().map(|rival| Some(Pilot::threaded(&setup, Some(rival.strength)))),
            None => [Some(Pilot::threaded(&setup, None)), None],
        };
        live.run_from(world.now, speed);
        Self { live, speed, is_paused: false }
    }

    fn is_thinking(&self) -> bool {
        self.live.pilots.iter().flatten().any(Pilot::is_thinking)
    }
}

impl Screen for Watch {
    fn handle(&mut self, input: &UserInput, world: &World) -> Request {
        let recorder = &self.live.recorder;
        match input.nav() {
            Some(Nav::Back) => return Request::back(),
            Some(Nav::Letter('r')) => {
                return Request::replace(Destination::Watch(
                    recorder.setup().mode().clone(),
                    self.speed,
                ));
            }
            Some(Nav::Letter('t')) if !recorder.round().is_last_and_over() => {
                self.is_paused = true;
                return Request::open(Destination::TakeOver(recorder.replay(), recorder.elapsed()));
            }
            Some(Nav::Letter(' ' | 'p') | Nav::Confirm) => {
                self.is_paused = !self.is_paused;
                self.live.effects.iter_mut().for_each(Effects::settle);
            }
            Some(Nav::Up | Nav::Right | Nav::Letter('+' | '=')) => self.speed = self.speed.faster(),
            Some(Nav::Down | Nav::Left | Nav::Letter('-')) => self.speed = self.speed.slower(),
            _ if *input == UserInput::Stalled => {}
            _ => return Request::Nothing,
        }
        self.live.run_from(world.now, self.speed);
        Request::Nothing
    }

    /// The game waits for the bot, so that it plays as well at any speed.
    fn tick(&mut self, world: &World) -> Request {
        while !self.is_paused && !self.is_thinking() && self.live.step_if_due(world.now) {
            self.live.recorder.begin_next_round();
        }
        if self.is_thinking() {
            self.live.run_from(world.now, self.speed);
        }
        Request::Nothing
    }

    fn wake_at(&self, world: &World) -> Option<Instant> {
        let next_frame = self.live.wake_at().filter(|_| !self.is_paused)?;
        Some(if self.is_thinking() { world.now + WHILE_THINKING } else { next_frame })
    }

    fn draw(&self, canvas: &mut Canvas, world: &World) {
        // The bot taps faster than any auto-shift, so finesse says nothing of its play.
        let mut figures = self.live.recorder.setup().mode().card().panel.clone();
        figures.retain(|&figure| figure != Figure::Faults);
        let stage = Stage {
            figures: &figures,
            names: rivals().map(|rival| rival.title.to_string()),
            ..Stage::of_live(&self.live, &world.settings)
        };
        let Some(layout) = stage.draw(canvas, Extras::None) else { return };
        let round = self.live.recorder.round();
        if round.is_last_and_over() {
            stage::banner(
                canvas,
                layout.seats[0].cells,
                &["THE END", &words::result(stage.mode.card().ranking, &round.outcome())],
            );
        }
        let speed = format!("speed {}", self.speed);
        let pause = if self.is_paused { "play" } else { "pause" };
        stage.draw_keys(
            canvas,
            &layout,
            &[
                ("↑↓", speed.as_str()),
                ("space", pause),
                ("t", "take over"),
                ("r", "new game"),
                ("esc", "back"),
            ],
        );
    }
}
