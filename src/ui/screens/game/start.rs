//! The three ways into a game: afresh, from a moment of a replay, and from where it was cut short.

use super::sandbox::Sandbox;
use super::{GameScreen, Phase};
use crate::analysis::Pace;
use crate::bot::{self, BotPlayer};
use crate::engine::{Frames, Invalid, Setup};
use crate::exchange::fumen::Pages;
use crate::replay::{Details, Origin, Recorder, Replay, fresh_seed};
use crate::store::SavedGame;
use crate::ui::context::Context;
use crate::ui::live::LiveGame;
use crate::ui::nav::destination::{NewGame, Retry};
use crate::ui::widgets::notice::Toast;

/// Fails if the mode cannot start from this level or this fumen.
fn setup(game: &NewGame, context: &Context) -> Result<Setup, Invalid> {
    let mode = if game.follows_setting { context.as_set(&game.mode) } else { game.mode.clone() };
    let setup = Setup::new(mode, game.seed.unwrap_or_else(fresh_seed));
    let level = game.level.unwrap_or(setup.level());
    let page = || game.pages.current().map(|page| page.position());
    let position = game.position.clone().or_else(page).unwrap_or_default();
    setup.with_level(level)?.with_handling(context.settings.handling)?.with_position(position)
}

fn origin(game: &NewGame, setup: &Setup) -> Origin {
    let info = game.mode.info();
    if info.sandbox || game.pages.current().is_some() {
        Origin::Practice
    } else if info.higher_start_is_practice && setup.level() > setup.rules().start_levels.0 {
        Origin::HigherStart
    } else if game.seed.is_some() {
        Origin::ChosenSeed
    } else {
        Origin::Player
    }
}

impl GameScreen {
    pub fn new_game(game: NewGame, context: &Context) -> Result<Self, Invalid> {
        let setup = setup(&game, context)?;
        let mut details = Details::now((*context.settings.name).clone(), origin(&game, &setup));
        details.opponent = setup
            .rules()
            .versus
            .as_ref()
            .map(|_| game.opponent.unwrap_or(bot::opponents()[0].strength));
        let start = SavedGame::new(Recorder::new(setup).replay().with_details(details));
        let mut screen =
            Self::from_moment(start, Frames::ZERO, game.pages.clone(), Retry::Play(game), context);
        screen.live.has_gravity = screen.sandbox.is_none();
        screen.count_in(context);
        Ok(screen)
    }

    pub fn take_over(replay: Replay, at: Frames, context: &Context) -> Self {
        let opponent = replay.details().opponent.unwrap_or_else(bot::strongest);
        let opponent = (replay.setup().players() > 1).then_some(opponent);
        let details = Details {
            opponent,
            ..Details::now((*context.settings.name).clone(), Origin::TakeOver)
        };
        let start = SavedGame::new(replay.clone().with_details(details));
        let mut screen =
            Self::from_moment(start, at, Pages::default(), Retry::TakeOver(replay, at), context);
        screen.count_in(context);
        screen
    }

    pub fn resume(game: SavedGame, context: &Context) -> Self {
        let (setup, details) = (game.replay.setup(), game.replay.details());
        let mode = context.catalog.find(setup.mode().name()).unwrap_or(setup.mode()).clone();
        let retry = Retry::Play(NewGame {
            level: (mode.rules().start_levels == setup.rules().start_levels)
                .then_some(setup.level()),
            seed: (details.origin == Origin::ChosenSeed).then_some(setup.seed()),
            opponent: details.opponent,
            ..NewGame::of(mode)
        });
        let length = game.replay.length();
        let mut screen = Self::from_moment(game, length, Pages::default(), retry, context);
        screen.details.resumed = true;
        screen
    }

    fn from_moment(
        game: SavedGame,
        at: Frames,
        pages: Pages,
        retry: Retry,
        context: &Context,
    ) -> Self {
        let SavedGame { name, replay } = game;
        let mut live = LiveGame::new(replay.setup().clone(), context.now);
        let mut pace = Pace::new(live.game());
        let is_sandbox = replay.setup().mode().info().sandbox;
        // A take-over may be of a stranger's game, whose history could fill the memory.
        let keeps_history = is_sandbox && matches!(retry, Retry::Play(_));
        let mut history = keeps_history.then(|| Sandbox::new(&live, pages.clone()));
        live.catch_up(&replay, at, |live| {
            pace.observe(live.last_frame().1, live.game());
            history.iter_mut().for_each(|sandbox| sandbox.after_frame(live));
        });
        let opponent = replay.details().opponent.filter(|_| replay.setup().players() > 1);
        live.bots[1] = opponent.map(|strength| BotPlayer::threaded(replay.setup(), Some(strength)));
        Self {
            name,
            details: replay.details().clone(),
            retry,
            phase: Phase::Resumed,
            pace,
            best: None,
            sandbox: history.or_else(|| is_sandbox.then(|| Sandbox::new(&live, pages))),
            toast: Toast::default(),
            awaits_confirmation: None,
            journaled: Frames::ZERO,
            live,
        }
    }
}
