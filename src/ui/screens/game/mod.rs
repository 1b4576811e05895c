//! A game in the hands of one person or two, from its countdown to its end.

mod draw;
mod sandbox;
mod start;

use std::time::Duration;

use ratatui::Frame;

use self::sandbox::Sandbox;
pub use self::start::{CaughtUp, bot_for_take_over};
use crate::analysis::{Lead, Pace, RoundResult};
use crate::engine::{Frames, Mode, Setup, Status};
use crate::live::{self, ENDING, LiveGame, Phase, Seat};
use crate::replay::{Details, Origin};
use crate::store::{Action, FileName, JOURNAL_EVERY, SavedGame, Side};
use crate::text::Label;
use crate::ui::context::Context;
use crate::ui::input::{Hint, KeyMap, UserInput};
use crate::ui::nav::destination::{Destination, Finished, HelpTopic, PausedGame, Retry};
use crate::ui::nav::request::{Answer, Request, StoreRequest};
use crate::ui::nav::screen::{Needs, Screen};
use crate::ui::widgets::hints::key_name;
use crate::ui::widgets::stage::{Arrangement, Extras, StageLayout};
use crate::ui::{format, play, seating};

/// How often the journal is written while there are inputs to lose, and while there are none.
const IDLE_JOURNAL_EVERY: Frames = Frames(300);
/// A save that keeps the player waiting this long says so.
const SLOW_SAVE: Duration = Duration::from_millis(150);
const BETWEEN_TRIES: Duration = Duration::from_millis(1500);
/// From this many pieces on, a slip of the finger should not end the game.
const LATE_IN_A_RUN: u32 = 25;

/// A game in play, with all that it takes to save, retry and sum it up.
pub struct GameScreen {
    live: LiveGame,
    name: FileName,
    details: Details,
    retry: Retry,
    pace: Pace,
    best: Option<Pace>,
    /// The name of the tries at the section that is played again and again, if one is.
    section: Option<String>,
    sandbox: Option<Sandbox>,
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
    /// At a section, once this try has been shown: its time if it got through, and its lead over the best.
    NextTry {
        time: Option<Frames>,
        lead: Option<Lead>,
    },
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

    fn is_for_two(&self) -> bool {
        self.details.origin == Origin::SharedKeyboard
    }

    fn seat_people(&mut self, context: &Context) {
        if !self.is_for_two() {
            return self.live.take_seat(0, Label::lossy("You"), seating::keys(&context.settings));
        }
        for (seat, side) in Side::BOTH.into_iter().enumerate().take(self.live.seats().len()) {
            let name = format::player_name(&self.details, seat);
            seating::sit(&mut self.live, seat, name, &context.settings, Some(side));
        }
    }

    /// Those that move no piece. Two people share them.
    fn keys(&self, context: &Context) -> KeyMap<Action> {
        let bindings = &context.settings.keys;
        let own = play::hints::game_keys(bindings);
        if self.sandbox.is_some() {
            sandbox::keys(bindings, Some(&self.live)).then(own)
        } else {
            own
        }
    }

    fn help(&self, context: &Context) -> HelpTopic {
        HelpTopic {
            is_for_two: self.is_for_two(),
            ..HelpTopic::of_game(self.mode(), self.hints(context))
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
        if self.is_for_two() {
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
        Request::from(self.journal()).and(Request::open(destination))
    }

    pub fn pause(&mut self, context: &Context) -> Request {
        self.stop_for(Destination::Pause(PausedGame {
            mode: self.mode().clone(),
            help: self.help(context),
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
        match self.journal().filter(|_| is_due) {
            Some(journal) => Request::from(journal).and(StoreRequest::SaveGame(self.saved())),
            None => Request::Nothing,
        }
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
            && !self.is_saved
            && self.live.round().pieces() > 0;
        self.after_end = if has_no_other_end { AfterEnd::Result } else { AfterEnd::Back };
        self.live.end(context.now.checked_sub(live::duration(ENDING)).unwrap_or(context.now));
        match self.after_end {
            AfterEnd::Back => self.save().and(StoreRequest::CloseWhenSaved),
            _ => self.save(),
        }
    }

    /// Enters a try at a section, and has the next one follow.
    fn count_section_try(&mut self, context: &Context) -> Request {
        let Some(name) = self.section.clone() else { return Request::Nothing };
        let outcome = self.live.game(0).outcome();
        let time = (outcome.status == Status::Won).then_some(outcome.frames);
        let lead = time.zip(context.progress.record(&name).best);
        let lead = lead.map(|(time, best)| Lead::Frames(i64::from(best.0) - i64::from(time.0)));
        self.after_end = AfterEnd::NextTry { time, lead };
        StoreRequest::TrainingTry(name, time).into()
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
    let result = |(index, seat): (usize, &Seat)| RoundResult {
        has_won: live.round().is_won_by(index),
        figures: seat.stats().round,
    };
    let results = live.seats().iter().enumerate().map(result);
    (live.round().is_over() && live.seats().len() > 1).then(|| results.collect())
}

impl Screen for GameScreen {
    fn hints(&self, context: &Context) -> Vec<Hint> {
        let mut hints = play::hints::aim_key(&self.live, ()).hints();
        hints.extend(self.keys(context).hints());
        hints
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let UserInput::Key(key) = input else { return Request::Nothing };
        if self.live.is_over() {
            let is_between_tries = matches!(self.after_end, AfterEnd::NextTry { .. });
            let leaves =
                matches!(self.keys(context).command(input), Some(Action::Pause | Action::Quit));
            return if is_between_tries && leaves { Request::back() } else { Request::Nothing };
        }
        match self.keys(context).command(input) {
            Some(Action::Pause) => self.pause(context),
            Some(Action::Help) => self.stop_for(Destination::Help(self.help(context))),
            Some(action @ (Action::Retry | Action::Quit))
                if self.needs_confirmation(action, context) =>
            {
                let purpose = if action == Action::Retry { "start over" } else { "quit this game" };
                let question =
                    format!("Press {} again to {purpose}", key_name(key.key.code(), &context.look));
                Request::on_second_press(question, context, || self.leave(action, context))
            }
            Some(action @ (Action::Retry | Action::Quit)) => self.leave(action, context),
            Some(action) => self.sandbox_action(action),
            None if play::hints::aim_key(&self.live, ()).command(input).is_some() => {
                self.live.change_aim();
                Request::Nothing
            }
            None if self.is_for_two() => Request::Nothing,
            None => match sandbox::keys(&context.settings.keys, None).command(input) {
                Some(_) => Request::say("That key works in Practice"),
                None => Request::Nothing,
            },
        }
    }

    fn live(&self) -> Option<&LiveGame> {
        Some(&self.live)
    }

    fn live_mut(&mut self) -> Option<&mut LiveGame> {
        Some(&mut self.live)
    }

    fn after_frame(&mut self) -> Option<StoreRequest> {
        let seat = self.live.main_seat();
        self.pace.observe(self.live.seats()[seat].events(), self.live.game(seat));
        if let Some(sandbox) = &mut self.sandbox {
            sandbox.after_frame(&self.live);
        }
        self.rounds.extend(round_results(&self.live));
        let mut seats = 0..self.live.seats().len();
        self.has_unjournaled_inputs |= seats.any(|seat| !self.live.inputs(seat).is_empty());
        let every = if self.has_unjournaled_inputs { JOURNAL_EVERY } else { IDLE_JOURNAL_EVERY };
        let is_due = self.live.elapsed().0.abs_diff(self.journaled.0) >= every.0;
        if is_due || !self.live.is_running() { self.journal() } else { None }
    }

    fn tick(&mut self, context: &Context) -> Request {
        if let Some(word) = self.sandbox.as_mut().and_then(Sandbox::take_hint) {
            return Request::say(word);
        }
        match self.live.phase() {
            Phase::Paused => self.pause(context),
            Phase::Running(_) if self.restarts_for_a_fault(context) => {
                self.after_end = AfterEnd::Retry;
                self.live.end(context.now);
                self.save()
            }
            Phase::Over { .. } if !self.is_saved => {
                self.save().and(self.count_section_try(context))
            }
            // The result is on disk before the player is asked anything.
            Phase::Over { since } if context.is_saving => {
                let is_slow = context.now > since + live::duration(ENDING) + SLOW_SAVE;
                if is_slow { Request::say("Saving…") } else { Request::Nothing }
            }
            Phase::Over { .. } if self.after_end == AfterEnd::Back => Request::back(),
            // The fault stays in view for a moment.
            Phase::Over { since } if self.after_end == AfterEnd::Retry => {
                let has_been_seen = context.now >= since + live::duration(ENDING);
                if has_been_seen {
                    Request::replace(self.retry.clone().into())
                } else {
                    Request::Nothing
                }
            }
            Phase::Over { since } if matches!(self.after_end, AfterEnd::NextTry { .. }) => {
                match context.now >= since + BETWEEN_TRIES {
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

    fn answer(&mut self, answer: Answer, context: &Context) -> Request {
        match answer {
            Answer::Retry => self.leave(Action::Retry, context),
            Answer::Leave => self.leave(Action::Quit, context),
            Answer::Exit if self.has_begun() && !self.is_saved => {
                StoreRequest::SaveInterrupted(self.saved(), self.live.take_journal_entries()).into()
            }
            Answer::Exit => Request::Nothing,
            Answer::Edited(position, pages) => self.edit(position, pages),
            _ => {
                self.count_in(context);
                Request::Nothing
            }
        }
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        self.draw_game(frame, context);
    }

    fn needs(&self, context: &Context) -> Needs {
        let arrangement = Arrangement::of(&self.live, self.extras());
        let is_thinking = self.sandbox.as_ref().is_some_and(Sandbox::is_thinking);
        let is_waiting = self.live.is_over() || self.live.is_paused() || is_thinking;
        Needs {
            // Whoever has left the game is no longer playing it.
            piece_keys: self.after_end != AfterEnd::Back,
            min_size: Some(StageLayout::min_size(self.mode().rules(), arrangement)),
            wake_at: is_waiting.then(|| context.now + live::duration(Frames(2))),
            ..Needs::PLAY
        }
    }
}
