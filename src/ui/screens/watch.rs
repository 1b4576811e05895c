//! The bot at play. Its games are not saved, unless the player takes over.

use std::time::{Duration, Instant};

use crate::bot::{self, BotPlayer, Opponent};
use crate::engine::{Figure, Mode, Setup};
use crate::replay::fresh_seed;
use crate::ui::canvas::Canvas;
use crate::ui::clock::Speed;
use crate::ui::context::Context;
use crate::ui::effects::Effects;
use crate::ui::format;
use crate::ui::keyboard::Nav;
use crate::ui::live::LiveGame;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::{Screen, UserInput};
use crate::ui::widgets::layout::Extras;
use crate::ui::widgets::stage::{self, Stage};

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
    pub fn new(mode: Mode, speed: Speed, context: &Context) -> Self {
        let setup = Setup::new(mode, fresh_seed());
        let mut live = LiveGame::new(setup.clone(), context.now);
        live.bots = match setup.rules().versus {
            Some(_) => {
                rivals().map(|rival| Some(BotPlayer::threaded(&setup, Some(rival.strength))))
            }
            None => [Some(BotPlayer::threaded(&setup, None)), None],
        };
        live.run_from(context.now, speed);
        Self { live, speed, is_paused: false }
    }

    fn is_thinking(&self) -> bool {
        self.live.bots.iter().flatten().any(BotPlayer::is_thinking)
    }
}

impl Screen for Watch {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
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
        self.live.run_from(context.now, self.speed);
        Request::Nothing
    }

    /// The game waits for the bot, so that it plays as well at any speed.
    fn tick(&mut self, context: &Context) -> Request {
        while !self.is_paused && !self.is_thinking() && self.live.step_if_due(context.now) {
            self.live.recorder.begin_next_round();
        }
        if self.is_thinking() {
            self.live.run_from(context.now, self.speed);
        }
        Request::Nothing
    }

    fn wake_at(&self, context: &Context) -> Option<Instant> {
        let next_frame = self.live.wake_at().filter(|_| !self.is_paused)?;
        Some(if self.is_thinking() { context.now + WHILE_THINKING } else { next_frame })
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        // The bot taps faster than any auto-shift, so finesse says nothing of its play.
        let mut figures = self.live.recorder.setup().mode().info().panel.clone();
        figures.retain(|&figure| figure != Figure::Faults);
        let stage = Stage {
            figures: &figures,
            names: rivals().map(|rival| rival.title.to_string()),
            ..Stage::of_live(&self.live, &context.settings)
        };
        let Some(layout) = stage.draw(canvas, Extras::None) else { return };
        let round = self.live.recorder.round();
        if round.is_last_and_over() {
            stage::banner(
                canvas,
                layout.seats[0].cells,
                &["THE END", &format::result(stage.mode.info().ranking, &round.outcome())],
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
