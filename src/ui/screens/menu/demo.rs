//! The bot playing the chosen mode beside the menu.
//!
//! The menu advances this game itself, so that the app does not take it for the player's.

use std::time::{Duration, Instant};

use crate::bot::{self, BotPlayer};
use crate::engine::{Game, Mode, Setup};
use crate::live::{LiveGame, Policy, Speed};
use crate::replay::fresh_seed;
use crate::ui::context::Context;
use crate::ui::old::canvas::{Area, Canvas};
use crate::ui::old::stage::Stage;
use crate::ui::widgets::well::Well;
use crate::ui::widgets::well::tiles::Scale;

/// The cursor rests on a mode for this long before its game begins, so that keys come first.
const DELAY: Duration = Duration::from_millis(300);
/// Everything stands still this long after the last key.
const AWAKE_FOR: Duration = Duration::from_secs(20);
const PICTURE_EVERY: Duration = Duration::from_millis(40);
/// The strongest opponent that looks at no more positions a piece than this is the one that plays.
const MOST_NODES: usize = 3000;

pub struct Demo {
    seed: u64,
    live: Option<LiveGame>,
    /// The latest key. `None` until the menu is on top, at first or again.
    stirred_at: Option<Instant>,
    /// Whether there is room for it, and effects are full.
    is_shown: bool,
}

impl Demo {
    pub fn new() -> Self {
        Self { seed: fresh_seed(), live: None, stirred_at: None, is_shown: false }
    }

    pub fn stir(&mut self, now: Instant) {
        self.stirred_at = Some(now);
    }

    /// For when another screen covers the menu.
    pub fn stop(&mut self) {
        (self.live, self.stirred_at) = (None, None);
    }

    /// Catches up with `now`, in a game of `mode` if one is to be shown.
    pub fn tick(&mut self, mode: Option<Mode>, now: Instant) {
        let stirred_at = *self.stirred_at.get_or_insert(now);
        self.is_shown = mode.is_some();
        self.live.take_if(|live| Some(live.mode()) != mode.as_ref());
        if self.live.take_if(|live| live.is_over()).is_some() {
            self.seed = fresh_seed();
        }
        match (self.is_awake(now), &mut self.live, mode) {
            (false, Some(live), _) => {
                live.pause();
                live.settle_effects();
            }
            (true, Some(live), _) if live.is_paused() => live.run(now),
            (true, Some(live), _) => while live.advance(now) {},
            (true, None, Some(mode)) if now >= stirred_at + DELAY => {
                self.live = Some(begin(Setup::new(mode, self.seed), now))
            }
            _ => {}
        }
    }

    fn is_awake(&self, now: Instant) -> bool {
        self.is_shown && self.stirred_at.is_some_and(|at| now < at + AWAKE_FOR)
    }

    pub fn wake_at(&self, now: Instant) -> Option<Instant> {
        let stirred_at = self.stirred_at.filter(|_| self.is_awake(now))?;
        Some(if self.live.is_some() { now + PICTURE_EVERY } else { stirred_at + DELAY })
    }

    /// The game, while it moves.
    pub fn running(&self) -> Option<&LiveGame> {
        self.live.as_ref().filter(|live| !live.is_paused())
    }

    /// Draws the well at the foot of `area`, as large as fits.
    pub fn draw(&self, canvas: &mut Canvas, area: Area, mode: &Mode, context: &Context) {
        let (width, height) = (mode.rules().width.into(), mode.rules().height.into());
        let fits = |scale: &Scale| {
            scale.columns(width) + 2 <= area.width && scale.rows(height) < area.height
        };
        let Some(scale) = [Scale::Double, Scale::Normal, Scale::Half].into_iter().find(fits) else {
            return;
        };
        let mut cells = area.centred(scale.columns(width), area.height);
        cells.cut_bottom(1);
        let cells = cells.cut_bottom(scale.rows(height + 2));
        match &self.live {
            Some(live) => {
                let stage = Stage::new(live, &context.settings, &context.look);
                let well = Well { is_faded: live.is_paused(), ..stage.well(0, live.game(0)) };
                well.draw(canvas, cells, scale);
            }
            None => {
                let game = Game::new(&Setup::new(mode.clone(), self.seed));
                Well::of_board(mode, game.board()).draw(canvas, cells, scale);
            }
        }
    }
}

fn begin(setup: Setup, now: Instant) -> LiveGame {
    let mut live = LiveGame::new(setup.clone(), Policy::WATCHED);
    let cheap = bot::opponents().iter().rev().filter(|rival| rival.skill.nodes <= MOST_NODES);
    for (seat, rival) in cheap.take(setup.players()).enumerate() {
        let bot = BotPlayer::threaded(&setup, rival.skill);
        live.take_seat(seat, rival.title.clone(), bot.into());
    }
    live.set_speed(Speed::NORMAL.faster(), now);
    live.run(now);
    live
}
