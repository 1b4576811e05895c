//! The bot playing the chosen mode beside the menu.

use std::time::{Duration, Instant};

use ratatui::Frame;
use ratatui::layout::Rect;

use crate::bot::{self, BotPlayer};
use crate::engine::{Game, Mode, Setup};
use crate::live::{LiveGame, Policy, Speed};
use crate::replay::fresh_seed;
use crate::ui::context::Context;
use crate::ui::widgets::stage::Stage;
use crate::ui::widgets::well::{Scale, Well, WellView};

/// The cursor rests on a mode for this long before its game begins, so that keys come first.
const DELAY: Duration = Duration::from_millis(300);
/// Everything stands still this long after the last key.
const AWAKE_FOR: Duration = Duration::from_secs(20);
/// The strongest opponent that looks at no more positions a piece than this is the one that plays.
const MAX_NODES: usize = 3000;

/// A game that is only there to be looked at. The app advances it like any other.
pub struct Demo {
    pub live: Option<LiveGame>,
    seed: u64,
    /// The time of the latest key. `None` until the menu is on top, at first or again.
    stirred_at: Option<Instant>,
    /// Whether there is room for it, and effects are full.
    is_shown: bool,
}

impl Demo {
    pub fn new() -> Self {
        Self { live: None, seed: fresh_seed(), stirred_at: None, is_shown: false }
    }

    pub fn stir(&mut self, now: Instant) {
        self.stirred_at = Some(now);
    }

    /// For when another screen covers the menu.
    pub fn stop(&mut self) {
        self.live = None;
        self.stirred_at = None;
    }

    /// Begins, pauses or drops its game, which is of `mode` if one is to be shown.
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
            (true, None, Some(mode)) if now >= stirred_at + DELAY => {
                self.live = Some(begin(Setup::new(mode, self.seed), now))
            }
            _ => {}
        }
    }

    fn is_awake(&self, now: Instant) -> bool {
        self.is_shown && self.stirred_at.is_some_and(|at| now < at + AWAKE_FOR)
    }

    /// When its game is to begin, or to come to rest.
    pub fn wake_at(&self, now: Instant) -> Option<Instant> {
        let stirred_at = self.stirred_at.filter(|_| self.is_awake(now))?;
        Some(stirred_at + if self.live.is_some() { AWAKE_FOR } else { DELAY })
    }

    /// Draws the well at the foot of `area`, as large as fits.
    pub fn draw(&self, frame: &mut Frame, area: Rect, mode: &Mode, context: &Context) {
        let look = &context.look;
        let columns = mode.rules().width.into();
        let rows = mode.rules().height.into();
        let fits = |scale: &Scale| {
            scale.width(columns) + 2 <= area.width && scale.height(rows) < area.height
        };
        let mut scales = Scale::allowed(context.settings.cell_size, look).iter().copied();
        let Some(scale) = scales.find(fits) else { return };
        let width = scale.width(columns);
        let height = scale.height(rows + 2).min(area.height - 1);
        let inside =
            Rect::new(area.x + (area.width - width) / 2, area.bottom() - 1 - height, width, height);

        let mut draw = |well: Well| {
            frame.render_widget(WellView { well: &well, scale, has_walls: true, look }, inside)
        };
        match &self.live {
            Some(live) => {
                let stage = Stage::new(live, &context.settings, look);
                draw(Well { is_faded: live.is_paused(), ..stage.well(0, live.game(0)) });
            }
            None => {
                draw(Well::of_board(mode, Game::new(&Setup::new(mode.clone(), self.seed)).board()))
            }
        }
    }
}

fn begin(setup: Setup, now: Instant) -> LiveGame {
    let mut live = LiveGame::new(setup.clone(), Policy::WATCHED);
    let cheap = bot::opponents().iter().rev().filter(|rival| rival.skill.nodes <= MAX_NODES);
    for (seat, rival) in cheap.take(setup.players()).enumerate() {
        let bot = BotPlayer::threaded(&setup, rival.skill);
        live.take_seat(seat, rival.title.clone(), bot.into());
    }
    live.set_speed(Speed::NORMAL.faster(), now);
    live.run(now);
    live
}
