//! The bot at play. Its games are not saved, unless the player takes over.

use crossterm::event::KeyCode::{Char, Down, Enter, Esc, Left, Right, Up};
use ratatui::Frame;

use crate::bot::{self, BotPlayer, Skill};
use crate::engine::{Mode, Setup};
use crate::live::{LiveGame, Policy, Speed};
use crate::replay::fresh_seed;
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::input::{Hint, KeyMap, UserInput};
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::Screen;
use crate::ui::play::PlayView;
use crate::ui::widgets::stage::{self, Stage};

/// A game of the bot's, with keys for its speed.
pub struct Watch {
    live: LiveGame,
}

/// What a key asks of this screen.
#[derive(Clone, Copy)]
enum Command {
    Faster,
    Slower,
    PauseOrPlay,
    TakeOver,
    NewGame,
    Back,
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

    fn keys(&self) -> KeyMap<Command> {
        KeyMap::new()
            .keys(
                [(Up, Command::Faster), (Down, Command::Slower)],
                format!("speed {}", self.live.speed()),
            )
            .also(Char('+'), Command::Faster)
            .also(Char('-'), Command::Slower)
            .unlisted(Char('='), Command::Faster)
            .unlisted(Right, Command::Faster)
            .unlisted(Left, Command::Slower)
            .key(
                Char(' '),
                if self.live.is_paused() { "play" } else { "pause" },
                Command::PauseOrPlay,
            )
            .also(Char('p'), Command::PauseOrPlay)
            .unlisted(Enter, Command::PauseOrPlay)
            .key(Char('t'), "take over", Command::TakeOver)
            .described("Play on from here yourself")
            .only_if(!self.live.is_over())
            .key(Char('r'), "new game", Command::NewGame)
            .key(Esc, "back", Command::Back)
    }
}

impl Screen for Watch {
    fn hints(&self, _: &Context) -> Vec<Hint> {
        self.keys().hints()
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let Some(command) = self.keys().command(input) else { return Request::Nothing };
        let live = &mut self.live;
        match command {
            Command::Back => return Request::back(),
            Command::NewGame => {
                return Request::replace(Destination::Watch(live.mode().clone(), live.speed()));
            }
            Command::TakeOver => {
                return Request::open(Destination::TakeOver(live.replay(), live.elapsed()));
            }
            Command::PauseOrPlay if live.is_paused() => live.run(context.now),
            Command::PauseOrPlay => {
                live.pause();
                live.settle_effects();
            }
            Command::Faster => live.set_speed(live.speed().faster(), context.now),
            Command::Slower => live.set_speed(live.speed().slower(), context.now),
        }
        Request::Nothing
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let stage = Stage {
            since_end: stage::since_end(&self.live, context.now),
            ..Stage::new(&self.live, &context.settings, &context.look)
        };
        let mut view = PlayView::new(&stage, self.hints(context), context);
        let round = self.live.round();
        if round.is_last_and_over() {
            view = view.banner(
                "THE END",
                format::result(self.live.mode().info().ranking, &round.outcome()),
            );
        }
        view.draw(frame);
    }

    fn live(&self) -> Option<&LiveGame> {
        Some(&self.live)
    }

    fn live_mut(&mut self) -> Option<&mut LiveGame> {
        Some(&mut self.live)
    }
}
