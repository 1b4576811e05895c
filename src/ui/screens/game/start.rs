//! The three ways into a game: afresh, from a moment of a replay, and from where it was cut short.

use super::sandbox::Sandbox;
use super::{AfterEnd, GameScreen, round_results};
use crate::analysis::{Pace, RoundResult};
use crate::bot::tbp::Guest;
use crate::bot::{self, BotPlayer, Skill};
use crate::engine::{Frames, Invalid, Setup};
use crate::exchange::fumen::Pages;
use crate::live::{LiveGame, Policy, Source};
use crate::practice;
use crate::replay::{Details, Difficulty, Origin, Replay, fresh_seed};
use crate::store::{SavedGame, Side};
use crate::text::Label;
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::nav::destination::{NewGame, Opponent, Retry};
use crate::ui::nav::exercise::Exercise;
use crate::ui::nav::sides::{Partner, Sides};

/// A game played as far as where its people come in. For a long one that takes a while.
pub struct CaughtUp {
    live: LiveGame,
    pace: Pace,
    rounds: Vec<Vec<RoundResult>>,
    sandbox: Option<Sandbox>,
}

impl CaughtUp {
    pub fn for_resuming(replay: &Replay) -> Self {
        let mut game = Self::at_start(replay.setup().clone(), Pages::default());
        game.play(replay, replay.length());
        game
    }

    /// The game may be a stranger's, whose history could fill the memory, so undo begins here.
    pub fn for_take_over(replay: &Replay, at: Frames) -> Self {
        let mut game = Self::at_start(replay.setup().clone(), Pages::default());
        let is_sandbox = game.sandbox.take().is_some();
        game.play(replay, at);
        game.sandbox = is_sandbox.then(|| Sandbox::new(&game.live, Pages::default()));
        game
    }

    fn at_start(setup: Setup, pages: Pages) -> Self {
        let live = LiveGame::new(setup, Policy::PLAYED);
        let sandbox = live.mode().info().sandbox.then(|| Sandbox::new(&live, pages));
        Self { pace: Pace::new(live.game(live.main_seat())), rounds: Vec::new(), live, sandbox }
    }

    fn play(&mut self, replay: &Replay, length: Frames) {
        self.live.catch_up(replay, length, |live| {
            let seat = live.main_seat();
            self.pace.observe(live.seats()[seat].events(), live.game(seat));
            self.rounds.extend(round_results(live));
            if let Some(sandbox) = &mut self.sandbox {
                sandbox.after_frame(live);
            }
        });
    }
}

/// Fails if the mode cannot start from this level or this fumen.
fn setup(game: &NewGame, context: &Context) -> Result<Setup, Invalid> {
    let mode = if game.follows_setting { context.as_set(&game.mode) } else { game.mode.clone() };
    let level = game.exercise.level(&mode, game.level.unwrap_or(mode.rules().start_levels.0));
    let mode = game.exercise.apply(mode, level)?;
    let mut setup = game.sides.seat(Setup::new(mode, game.seed.unwrap_or_else(fresh_seed)))?;
    if game.opponent.is_some() {
        setup = setup.with_opponent()?;
    }
    if let Some(wins) = game.wins {
        setup = setup.with_wins(wins)?;
    }
    let page = || game.pages.current().map(|page| page.position());
    let position = game.position.clone().or_else(page).unwrap_or_default();
    setup.with_level(level)?.with_handling(context.settings.handling)?.with_position(position)
}

fn origin(game: &NewGame, setup: &Setup) -> Origin {
    let info = game.mode.info();
    let is_exercise = game.is_practice || game.exercise != Exercise::default();
    if setup.is_local_race() {
        Origin::AgainstBot
    } else if info.sandbox || game.pages.current().is_some() || is_exercise {
        Origin::Practice
    } else if info.higher_start_is_practice && setup.level() > setup.rules().start_levels.0 {
        Origin::HigherStart
    } else if game.sides != Sides::DUEL {
        Origin::Uneven
    } else if game.seed.is_some() {
        Origin::ChosenSeed
    } else {
        Origin::Player
    }
}

fn details(game: &NewGame, setup: &Setup, context: &Context) -> Details {
    let settings = &context.settings;
    let alone = Details::now((*settings.name).clone(), origin(game, setup));
    let [name, other] = Side::BOTH.map(|side| (*settings.two_players.side(side).name).clone());
    let shared =
        Details { name, other_names: vec![other], origin: Origin::SharedKeyboard, ..alone.clone() };
    match &game.opponent {
        _ if setup.players() == 1 => alone,
        _ if game.sides.partner == Some(Partner::Human) => shared.against(game.bot()),
        None | Some(Opponent::Bot(_)) => alone.against(game.bot()),
        Some(Opponent::Program(launch)) => Details {
            other_names: vec![launch.file_name()],
            origin: Origin::AgainstProgram,
            ..alone
        },
        Some(Opponent::Human) => shared,
    }
}

/// Where the bot did not play the other wells, its strongest takes them.
pub fn bot_for_take_over(replay: &Replay) -> Option<Difficulty> {
    let bot = replay.details().difficulty().unwrap_or_else(|| bot::strongest().into());
    (replay.setup().players() > 1).then_some(bot)
}

fn start_program(game: &NewGame, setup: &Setup) -> Result<Option<Guest>, Invalid> {
    let Some(Opponent::Program(launch)) = &game.opponent else { return Ok(None) };
    let blame =
        |failure| Invalid::new("opponent", format_args!("{} {failure}", launch.file_name()));
    Guest::start(setup, launch).map(Some).map_err(blame)
}

impl GameScreen {
    pub fn new_game(new: NewGame, context: &Context) -> Result<Self, Invalid> {
        let mut setup = setup(&new, context)?;
        // Where a top-out empties the well, a covered spawn would cost the board before it is seen.
        let moved = practice::beside_covered_spawn(setup.position(), setup.rules())
            .filter(|_| setup.rules().top_out_empties_well);
        let has_covered_spawn = moved.is_some();
        if let Some(position) = moved {
            setup = setup.with_position(position)?;
        }
        let is_kept = new.is_kept;
        let details = details(&new, &setup, context);
        let guest = start_program(&new, &setup)?;
        let mut game = CaughtUp::at_start(setup, new.pages.clone());
        if let Some(sandbox) = &mut game.sandbox {
            sandbox.has_covered_spawn = has_covered_spawn;
        }
        game.live.set_gravity(game.sandbox.is_none());
        let saved = SavedGame::new(game.live.replay().with_details(details));
        let section = new.exercise.section_name(game.live.mode(), game.live.setup().level());
        let mut screen = Self::new(game, saved, Retry::Play(new), context);
        screen.section = section.filter(|_| screen.live.seats().len() == 1);
        if let Some(guest) = guest {
            screen.live.take_seat(1, Label::default(), Source::Program(Box::new(guest)));
        }
        screen.is_saved = !is_kept;
        screen.count_in(context);
        Ok(screen)
    }

    pub fn take_over(game: CaughtUp, replay: Replay, at: Frames, context: &Context) -> Self {
        let details = Details::now((*context.settings.name).clone(), Origin::TakeOver)
            .against(bot_for_take_over(&replay));
        let saved = SavedGame::new(replay.clone().with_details(details));
        let mut screen = Self::new(game, saved, Retry::TakeOver(replay, at), context);
        screen.count_in(context);
        screen
    }

    /// It opens paused.
    pub fn resume(game: CaughtUp, mut saved: SavedGame, context: &Context) -> Self {
        // No file names a program to start, so the bot takes its seat.
        if let Details { origin: Origin::AgainstProgram, name, date, .. } = saved.replay.details() {
            let details = Details { date: *date, ..Details::now(name.clone(), Origin::TakeOver) }
                .against(bot_for_take_over(&saved.replay));
            saved.replay = saved.replay.with_details(details);
        }
        let setup = saved.replay.setup();
        let details = saved.replay.details();
        // An exercise is in the replay's own rules, and in no mode of the catalogue.
        let current = context.catalog.find(&context.catalog.name_of(setup.mode())).ok();
        let is_exercise = details.origin == Origin::Practice && !setup.mode().info().sandbox;
        let mode = current.filter(|_| !is_exercise).unwrap_or(setup.mode()).clone();
        let has_same_levels = mode.rules().start_levels == setup.rules().start_levels;
        let friend = (details.origin == Origin::SharedKeyboard).then_some(Opponent::Human);
        let retry = Retry::Play(NewGame {
            level: has_same_levels.then_some(setup.level()),
            seed: (details.origin == Origin::ChosenSeed).then_some(setup.seed()),
            opponent: details.difficulty().map(Opponent::Bot).or(friend),
            sides: Sides::of(&saved.replay),
            is_practice: is_exercise,
            wins: setup.chosen_wins().filter(|_| mode.rules().versus.is_some()),
            ..NewGame::of(mode)
        });
        let mut screen = Self::new(game, saved, retry, context);
        screen.details.resumed = true;
        screen
    }

    fn new(game: CaughtUp, saved: SavedGame, retry: Retry, context: &Context) -> Self {
        let CaughtUp { live, pace, rounds, sandbox } = game;
        let mut screen = Self {
            began_at: live.round().frame(),
            live,
            name: saved.name,
            details: saved.replay.details().clone(),
            retry,
            pace,
            best: None,
            section: None,
            sandbox,
            journaled: Frames::ZERO,
            has_unjournaled_inputs: false,
            is_saved: false,
            after_end: AfterEnd::Result,
            rounds,
        };
        screen.seat_people(context);
        if let Some(difficulty) = screen.details.difficulty() {
            for (number, seat) in (0..).zip(screen.live.people()..screen.live.seats().len()) {
                // Bots take their chance choices from the seed, and with the same would play alike.
                let apart = screen.setup().clone().with_seed(screen.setup().seed() ^ number);
                let bot = BotPlayer::threaded(&apart, Skill::of(difficulty));
                screen.live.take_seat(seat, format::player_name(&screen.details, seat), bot.into());
            }
        }
        screen
    }
}
