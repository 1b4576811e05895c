//! A game in the hands of one person or two, from its countdown to its end.

mod draw;
mod keys;
mod sandbox;
mod start;

use std::time::Instant;

use self::sandbox::Sandbox;
pub use self::start::{CaughtUp, bot_for_take_over};
use crate::analysis::Pace;
use crate::engine::{Frames, Game, Mode, Setup, Status};
use crate::live::{self, ENDING, LiveGame, Phase, Seat};
use crate::replay::{Details, JournalEntry, Origin};
use crate::store::{Action, FileName, Key, SavedGame};
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::nav::destination::{
    Activity, Destination, Finished, PausedGame, Retry, RoundResult,
};
use crate::ui::nav::request::{Answer, Request, StoreRequest};
use crate::ui::nav::screen::{Needs, Screen, UserInput};
use crate::ui::widgets::layout::{Arrangement, Extras, Layout};
use crate::ui::widgets::notice::Toast;

/// How often the journal is written while there are inputs to lose, and while there are none.
const JOURNAL_EVERY: Frames = Frames(30);
const IDLE_JOURNAL_EVERY: Frames = Frames(300);
/// From this many pieces on, a slip of the finger should not end the game.
const LATE_IN_A_RUN: u32 = 25;

pub struct GameScreen {
    live: LiveGame,
    name: FileName,
    details: Details,
    retry: Retry,
    pace: Pace,
    best: Option<Pace>,
    sandbox: Option<Sandbox>,
    toast: Toast,
    /// How long the game was when its journal was last written.
    journaled: Frames,
    has_unjournaled_inputs: bool,
    is_saved: bool,
    /// The frame at which these players came in.
    began_at: Frames,
    after_end: AfterEnd,
    /// Of each round that is over, by seat.
    rounds: Vec<Vec<RoundResult>>,
}

/// Where the player goes once the game is over and saved.
#[derive(Clone, Copy, PartialEq, Eq)]
enum AfterEnd {
    Result,
    Back,
    Retry,
}

impl GameScreen {
    pub fn setup(&self) -> &Setup {
        self.live.setup()
    }

    pub fn saved(&self) -> SavedGame {
        let mut details = self.details.clone();
        // By now the program has said what it is called.
        if details.origin == Origin::AgainstProgram {
            details.other_names = vec![self.live.seats()[1].name().clone()];
        }
        SavedGame { name: self.name.clone(), replay: self.live.replay().with_details(details) }
    }

    /// Shows the pace against another game.
    pub fn race_against(&mut self, best: Option<Pace>) {
        self.best = best;
    }

    fn mode(&self) -> &Mode {
        self.live.mode()
    }

    fn activity(&self) -> Activity {
        if self.details.origin == Origin::SharedKeyboard {
            Activity::TwoPlayers
        } else {
            Activity::Game
        }
    }

    /// Practice names its own keys beside the well.
    fn extras(&self) -> Extras {
        if self.sandbox.is_some() { Extras::Sidebar } else { Extras::None }
    }

    fn restarts_for_a_fault(&self, context: &Context) -> bool {
        let fault = self.live.seats()[self.live.main_seat()].stats().latest_fault;
        let is_new = fault.is_some_and(|fault| fault.at > self.began_at);
        is_new && context.settings.restart_on_fault && self.mode().rules().is_short()
    }

    /// Whether retrying or quitting takes a second press.
    fn needs_confirmation(&self, action: Action, context: &Context) -> bool {
        // A slip of one person's finger would end the other's game too.
        if self.activity() == Activity::TwoPlayers {
            return self.has_begun();
        }
        let retries_at_once = self.mode().rules().is_short() || !context.settings.confirm_retry;
        self.live.round().outcome().pieces >= LATE_IN_A_RUN
            && !(action == Action::Retry && retries_at_once)
    }

    fn has_begun(&self) -> bool {
        self.live.elapsed() > Frames::ZERO
    }

    /// The settings may have changed during a pause.
    fn count_in(&mut self, context: &Context) {
        self.seat_people(context);
        self.live.settle_effects();
        self.live.count_in(context.settings.countdown, context.now);
    }

    /// Stops the game under another screen.
    fn stop_for(&mut self, destination: Destination) -> Request {
        self.journal().map_or(Request::Nothing, Request::from).and(Request::open(destination))
    }

    pub fn pause(&mut self, context: &Context) -> Request {
        self.stop_for(Destination::Pause(PausedGame {
            mode: self.mode().clone(),
            activity: self.activity(),
            arrangement: Arrangement::of(&self.live, self.extras()),
            confirms_retry: self.needs_confirmation(Action::Retry, context),
            confirms_quit: self.needs_confirmation(Action::Quit, context),
        }))
    }

    fn journal(&mut self) -> Option<StoreRequest> {
        self.has_unjournaled_inputs = false;
        let had_begun = std::mem::replace(&mut self.journaled, self.live.elapsed()) > Frames::ZERO;
        (had_begun || self.has_begun())
            .then(|| StoreRequest::Journal(self.live.take_journal_entries()))
    }

    /// Saves the game as it stands, unless it never began.
    fn save(&mut self) -> Request {
        let is_due = !std::mem::replace(&mut self.is_saved, true) && self.has_begun();
        let journal = self.journal().filter(|_| is_due);
        journal.map_or(Request::Nothing, |it| {
            Request::from(it).and(StoreRequest::SaveGame(self.saved()))
        })
    }

    fn leave(&mut self, action: Action, context: &Context) -> Request {
        // A retry starts from the board that was last set up.
        if let (Retry::Play(game), Some(sandbox)) = (&mut self.retry, &self.sandbox) {
            game.pages = sandbox.pages.clone();
            game.position = sandbox.position().or(game.position.take());
        }
        if action == Action::Retry {
            return self.save().and(Request::replace(self.retry.clone().into()));
        }
        // Where leaving is the only end that a game has, it gets its summary.
        let has_no_other_end = self.mode().rules().top_out_empties_well
            && self.sandbox.is_none()
            && self.live.round().pieces() > 0;
        self.after_end = if has_no_other_end { AfterEnd::Result } else { AfterEnd::Back };
        self.live.end(context.now.checked_sub(live::duration(ENDING)).unwrap_or(context.now));
        match self.after_end {
            AfterEnd::Back => self.save().and(StoreRequest::CloseWhenSaved),
            _ => self.save(),
        }
    }

    fn finished(&self) -> Finished {
        Finished {
            saved: self.saved(),
            round: self.live.round().clone(),
            stats: self.live.seats().iter().map(|seat| seat.stats().clone()).collect(),
            rounds: self.rounds.clone(),
            pace: self.pace.clone(),
            best: self.best.clone(),
            retry: self.retry.clone(),
            forfeit: (self.live.seats().iter())
                .find_map(|seat| Some(format!("{} forfeits: it {}", seat.name(), seat.failure()?))),
        }
    }
}

/// Each seat's result, if a round of a match has just ended.
fn round_results(live: &LiveGame) -> Option<Vec<RoundResult>> {
    let result = |(seat, game): (&Seat, &Game)| RoundResult {
        has_won: game.outcome().status == Status::Won,
        figures: seat.stats().round,
    };
    let results = live.seats().iter().zip(live.round().games()).map(result);
    (live.round().is_over() && live.seats().len() > 1).then(|| results.collect())
}

impl Screen for GameScreen {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        match input {
            UserInput::Key(key) if !self.live.is_over() => self.key(key, context),
            _ => Request::Nothing,
        }
    }

    fn live(&self) -> Option<&LiveGame> {
        Some(&self.live)
    }

    fn live_mut(&mut self) -> Option<&mut LiveGame> {
        Some(&mut self.live)
    }

    fn play_keys(&self, context: &Context) -> Vec<Key> {
        // Whoever has left the game is no longer playing it.
        let people =
            if self.after_end == AfterEnd::Back { Vec::new() } else { self.people(context) };
        people.iter().flat_map(|settings| settings.keys.play_keys()).collect()
    }

    fn after_frame(&mut self) -> Option<StoreRequest> {
        let seat = self.live.main_seat();
        self.pace.observe(self.live.seats()[seat].events(), self.live.game(seat));
        self.sandbox.iter_mut().for_each(|sandbox| sandbox.after_frame(&self.live));
        self.rounds.extend(round_results(&self.live));
        let mut seats = 0..self.live.seats().len();
        self.has_unjournaled_inputs |= seats.any(|seat| !self.live.inputs(seat).is_empty());
        let every = if self.has_unjournaled_inputs { JOURNAL_EVERY } else { IDLE_JOURNAL_EVERY };
        let is_due = self.live.elapsed().0.abs_diff(self.journaled.0) >= every.0;
        if is_due || !self.live.is_running() { self.journal() } else { None }
    }

    fn tick(&mut self, context: &Context) -> Request {
        if let Some(word) = self.sandbox.as_mut().and_then(Sandbox::take_hint) {
            self.say(word, context);
        }
        match self.live.phase() {
            Phase::Paused => self.pause(context),
            Phase::Running(_) if self.restarts_for_a_fault(context) => {
                self.after_end = AfterEnd::Retry;
                self.live.end(context.now);
                self.save()
            }
            Phase::Over { .. } if !self.is_saved => self.save(),
            // The result is on disk before the player is asked anything.
            Phase::Over { .. } if context.is_saving => Request::Nothing,
            Phase::Over { .. } if self.after_end == AfterEnd::Back => Request::back(),
            // The fault stays in view for a moment.
            Phase::Over { since } if self.after_end == AfterEnd::Retry => {
                match context.now >= since + live::duration(ENDING) {
                    true => Request::replace(self.retry.clone().into()),
                    false => Request::Nothing,
                }
            }
            Phase::Over { since }
                if context.now >= since + live::duration(ENDING)
                    || !context.look.effects.is_on() =>
            {
                Request::replace(Destination::GameOver(Box::new(self.finished())))
            }
            _ => Request::Nothing,
        }
    }

    fn wake_at(&self, context: &Context) -> Option<Instant> {
        let is_between = self.live.is_over() || self.live.is_paused();
        is_between.then(|| context.now + live::duration(Frames(2)))
    }

    fn answer(&mut self, answer: Answer, context: &Context) -> Request {
        match answer {
            Answer::Retry => self.leave(Action::Retry, context),
            Answer::Leave => self.leave(Action::Quit, context),
            Answer::Edited(position, pages) => self.edit(position, pages),
            _ => {
                self.count_in(context);
                Request::Nothing
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        self.draw_game(canvas, context);
    }

    fn needs(&self) -> Needs {
        let clear_view = !matches!(self.live.phase(), Phase::Countdown { .. });
        let is_plain = self.live.is_running() && self.sandbox.is_none();
        Needs { clear_view, plain_well: is_plain.then(|| self.extras()), ..Needs::default() }
    }

    fn smallest_size(&self) -> Option<(i32, i32)> {
        let arrangement = Arrangement::of(&self.live, self.extras());
        Some(Layout::smallest_size(self.mode().rules(), arrangement))
    }

    fn game_in_progress(&mut self) -> Option<(SavedGame, Vec<JournalEntry>)> {
        (self.has_begun() && !self.is_saved)
            .then(|| (self.saved(), self.live.take_journal_entries()))
    }
}
