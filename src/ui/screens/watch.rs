//! The bot at play. Its games are not saved, unless the player takes over.

use crate::bot::{self, BotPlayer, Skill};
use crate::engine::{Mode, Setup};
use crate::live::{LiveGame, Policy, Speed};
use crate::replay::fresh_seed;
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::keyboard::Nav;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::{Screen, UserInput};
use crate::ui::widgets::layout::Extras;
use crate::ui::widgets::stage::{self, Stage};

pub struct Watch {
    live: LiveGame,
}

impl Watch {
    pub fn new(mode: Mode, speed: Speed, context: &Context) -> Self {
        let setup = Setup::new(mode, fresh_seed());
        let mut live = LiveGame::new(setup.clone(), Policy::WATCHED);
        // A match is between the strongest. Equals, dealt the same pieces, would mirror each other.
        for (seat, rival) in bot::opponents().iter().rev().take(setup.players()).enumerate() {
            let skill = if setup.players() > 1 { rival.skill } else { Skill::watched() };
            let bot = BotPlayer::threaded(&setup, skill);
            live.take_seat(seat, rival.title.clone(), bot.into());
        }
        live.set_speed(speed, context.now);
        live.run(context.now);
        Self { live }
    }
}

impl Screen for Watch {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let (live, now) = (&mut self.live, context.now);
        match input.nav() {
            Some(Nav::Back) => return Request::back(),
            Some(Nav::Letter('r')) => {
                return Request::replace(Destination::Watch(live.mode().clone(), live.speed()));
            }
            Some(Nav::Letter('t')) if !live.is_over() => {
                return Request::open(Destination::TakeOver(live.replay(), live.elapsed()));
            }
            Some(Nav::Letter(' ' | 'p') | Nav::Confirm) if live.is_paused() => live.run(now),
            Some(Nav::Letter(' ' | 'p') | Nav::Confirm) => {
                live.pause();
                live.settle_effects();
            }
            Some(Nav::Up | Nav::Right | Nav::Letter('+' | '=')) => {
                live.set_speed(live.speed().faster(), now)
            }
            Some(Nav::Down | Nav::Left | Nav::Letter('-')) => {
                live.set_speed(live.speed().slower(), now)
            }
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

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let stage = Stage {
            since_end: stage::since_end(&self.live, context.now),
            ..Stage::new(&self.live, &context.settings)
        };
        let Some(layout) = stage.draw(canvas, Extras::None) else { return };
        stage::round_result(canvas, layout.seats[0].cells, &self.live, 0);
        let round = self.live.round();
        if round.is_last_and_over() {
            stage::banner(
                canvas,
                layout.seats[0].cells,
                &["THE END", &format::result(self.live.mode().info().ranking, &round.outcome())],
            );
        }
        let speed = format!("speed {}", self.live.speed());
        let pause = if self.live.is_paused() { "play" } else { "pause" };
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
