//! A game in the player's hands, from its countdown to its end.

mod draw;
mod sandbox;
mod start;

use std::time::{Duration, Instant};

use self::sandbox::Sandbox;
use crate::analysis::Pace;
use crate::controls::Control;
use crate::engine::{Button, Command, Frames, Mode, Position};
use crate::replay::{Details, JournalEntry};
use crate::store::{Action, CellSize, FileName, SavedGame};
use crate::ui::canvas::{Area, Canvas};
use crate::ui::clock::{self, Speed};
use crate::ui::context::Context;
use crate::ui::keyboard::{KeyInput, Motion};
use crate::ui::live::LiveGame;
use crate::ui::nav::destination::{Activity, Destination, Finished, Retry};
use crate::ui::nav::request::{Answer, Request, StoreRequest};
use crate::ui::nav::screen::{Needs, Screen, UserInput};
use crate::ui::widgets::hints;
use crate::ui::widgets::layout::{Extras, Layout};
use crate::ui::widgets::notice::Toast;

/// The most play that a crash can lose.
const JOURNAL_EVERY: Frames = Frames(30);
/// From this many pieces on, a slip of the finger should not end the game.
const LATE_IN_A_RUN: u32 = 25;
const BETWEEN_ROUNDS: Duration = Duration::from_secs(2);
/// The time in which a lost well turns grey.
const ENDING: Duration = Duration::from_millis(700);

pub struct GameScreen {
    live: LiveGame,
    name: FileName,
    details: Details,
    retry: Retry,
    phase: Phase,
    pace: Pace,
    best: Option<Pace>,
    sandbox: Option<Sandbox>,
    toast: Toast,
    /// The action that the toast has asked to have pressed again.
    awaits_confirmation: Option<Action>,
    journaled: Frames,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Countdown {
        since: Instant,
        until: Instant,
    },
    Playing,
    /// Taken up again after an interruption, and about to pause.
    Resumed,
    /// Another screen is on top.
    Paused,
    RoundOver {
        since: Instant,
    },
    /// The game is over and saved.
    Ending {
        since: Instant,
    },
}

impl GameScreen {
    pub fn mode(&self) -> &Mode {
        self.live.recorder.setup().mode()
    }

    pub fn start_level(&self) -> u32 {
        self.live.recorder.setup().level()
    }

    pub fn saved(&self) -> SavedGame {
        SavedGame {
            name: self.name.clone(),
            replay: self.live.recorder.final_replay().with_details(self.details.clone()),
        }
    }

    /// Shows the pace against another game.
    pub fn race_against(&mut self, best: Pace) {
        self.best = Some(best);
    }

    fn extras(&self) -> Extras {
        Extras::of_game(self.mode())
    }

    fn count_in(&mut self, context: &Context) {
        self.live.recorder.begin_next_round();
        self.live.handling = context.settings.handling;
        // Without gravity there is nothing to get ready for.
        let length = if self.live.has_gravity {
            clock::duration(context.settings.countdown)
        } else {
            Duration::ZERO
        };
        self.phase = Phase::Countdown { since: context.now, until: context.now + length };
    }

    /// Stops the game under another screen.
    fn stop_for(&mut self, destination: Destination) -> Request {
        if matches!(self.phase, Phase::Paused | Phase::Ending { .. }) {
            return Request::Nothing;
        }
        self.phase = Phase::Paused;
        self.live.let_go();
        self.journal().and(Request::open(destination))
    }

    fn pause(&mut self) -> Request {
        self.stop_for(Destination::Pause(self.mode().clone()))
    }

    fn has_begun(&self) -> bool {
        self.live.recorder.elapsed() > Frames::ZERO
    }

    fn journal(&mut self) -> Request {
        self.journaled = self.live.recorder.elapsed();
        if self.has_begun() {
            StoreRequest::Journal(self.live.recorder.take_journal_entries()).into()
        } else {
            Request::Nothing
        }
    }

    /// Saves the game as it stands, unless it never began.
    fn save(&mut self) -> Request {
        self.journal().and(if self.has_begun() {
            StoreRequest::SaveGame(self.saved()).into()
        } else {
            Request::Nothing
        })
    }

    fn key(&mut self, input: &KeyInput, context: &Context) -> Request {
        let action = context.settings.keys.action(input.key);
        let control = if let Some(Action::Play(control)) = action { Some(control) } else { None };
        let lack = control.and_then(|control| self.lack(control, context));
        self.live.key(input, control.filter(|_| lack.is_none()));
        if let Some(lack) = lack.filter(|_| input.is_fresh()) {
            self.say(lack, context);
        }

        let may_repeat =
            matches!(action, Some(Action::Undo | Action::Redo)) && input.motion != Motion::Up;
        match action.filter(|_| input.is_fresh() || may_repeat) {
            None | Some(Action::Play(_)) => Request::Nothing,
            Some(Action::Pause) => self.pause(),
            Some(Action::Help) => {
                self.stop_for(Destination::Help(self.mode().clone(), Activity::Game))
            }
            Some(action @ (Action::Retry | Action::Quit)) => self.leave_if_sure(action, context),
            Some(action) => self.sandbox_action(action, context),
        }
    }

    /// A word on a key that this mode lacks.
    fn lack(&self, control: Control, context: &Context) -> Option<String> {
        let title = &self.mode().info().title;
        match control.button() {
            button if self.mode().rules().has(button) => None,
            Button::Hard => {
                let drop = if context.has_releases { Control::Soft } else { Control::Floor };
                let key = hints::keys_of(&context.settings.keys, &[Action::Play(drop)]);
                Some(format!(
                    "{title} has no hard drop: {} drops the piece and locks it",
                    hints::spelled(&key, &context.look)
                ))
            }
            Button::Hold => Some(format!("{title} has no hold")),
            _ => Some("These rules have no half turn".into()),
        }
    }

    fn say(&mut self, text: impl Into<String>, context: &Context) {
        self.awaits_confirmation = None;
        self.toast.show(text, context.now);
    }

    fn leave_if_sure(&mut self, action: Action, context: &Context) -> Request {
        let is_asked =
            self.awaits_confirmation == Some(action) && self.toast.text(context.now).is_some();
        if is_asked || self.live.recorder.round().outcome().pieces < LATE_IN_A_RUN {
            return self.answer(
                if action == Action::Retry { Answer::Retry } else { Answer::Leave },
                context,
            );
        }
        let key = hints::keys_of(&context.settings.keys, &[action]);
        self.say(
            format!(
                "Press {key} again to {}",
                if action == Action::Retry { "start over" } else { "quit this game" }
            ),
            context,
        );
        self.awaits_confirmation = Some(action);
        Request::Nothing
    }

    fn play(&mut self, context: &Context) -> Request {
        while self.live.step_if_due(context.now) {
            self.pace.observe(self.live.last_frame().1, self.live.game());
            if let Some(sandbox) = &mut self.sandbox {
                sandbox.after_frame(&self.live);
            }
        }
        let recorder = &self.live.recorder;
        if recorder.round().is_last_and_over() || recorder.is_full() {
            self.phase = Phase::Ending { since: context.now };
            return self.save();
        }
        if recorder.round().is_over() {
            self.phase = Phase::RoundOver { since: context.now };
            return self.journal();
        }
        if recorder.elapsed().0.abs_diff(self.journaled.0) >= JOURNAL_EVERY.0 {
            self.journal()
        } else {
            Request::Nothing
        }
    }

    fn finished(&self) -> Finished {
        Finished {
            saved: self.saved(),
            game: self.live.game().clone(),
            wins: self.live.recorder.round().wins(),
            stats: self.live.stats[0].clone(),
            pace: self.pace.clone(),
            best: self.best.clone(),
            retry: self.retry.clone(),
        }
    }
}

impl Screen for GameScreen {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        match input {
            _ if matches!(self.phase, Phase::Ending { .. }) => Request::Nothing,
            UserInput::Key(key) => self.key(key, context),
            UserInput::FocusLost | UserInput::Stalled => self.pause(),
            _ => Request::Nothing,
        }
    }

    fn tick(&mut self, context: &Context) -> Request {
        let fits = Layout::fit(
            context.screen,
            self.mode().rules(),
            context.settings.cell_size,
            self.extras(),
        )
        .is_ok();
        if let Some(word) = self.sandbox.as_mut().and_then(Sandbox::take_hint) {
            self.say(word, context);
        }
        match self.phase {
            Phase::Ending { since }
                if context.now >= since + ENDING || !context.settings.effects =>
            {
                Request::replace(Destination::GameOver(Box::new(self.finished())))
            }
            phase if !fits || phase == Phase::Resumed => self.pause(),
            Phase::Countdown { until, .. } if context.now >= until => {
                self.phase = Phase::Playing;
                self.live.end_countdown();
                self.live.run_from(until, Speed::NORMAL);
                self.play(context)
            }
            Phase::RoundOver { since } if context.now >= since + BETWEEN_ROUNDS => {
                self.count_in(context);
                Request::Nothing
            }
            Phase::Playing => self.play(context),
            _ => Request::Nothing,
        }
    }

    fn wake_at(&self, context: &Context) -> Option<Instant> {
        let soon = context.now + clock::duration(Frames(2));
        match self.phase {
            Phase::Playing => self.live.wake_at(),
            Phase::Paused => None,
            Phase::Countdown { until, .. } => Some(until.min(soon)),
            Phase::Resumed | Phase::RoundOver { .. } | Phase::Ending { .. } => Some(soon),
        }
    }

    fn answer(&mut self, answer: Answer, context: &Context) -> Request {
        // A retry starts from the board that was last set up.
        if let (Retry::Play(game), Some(sandbox)) = (&mut self.retry, &self.sandbox) {
            game.pages = sandbox.pages.clone();
            game.position = sandbox.position().or(game.position.take());
        }
        // Leaving is the only end that such a game has, so it gets its summary.
        let has_no_other_end =
            self.mode().rules().top_out_empties_well && self.live.game().outcome().pieces > 0;
        match (answer, &mut self.sandbox) {
            (Answer::Leave, None) if has_no_other_end => {
                return self
                    .save()
                    .and(Request::replace(Destination::GameOver(Box::new(self.finished()))));
            }
            (Answer::Retry, _) => {
                return self.save().and(Request::replace(self.retry.clone().into()));
            }
            (Answer::Leave, _) => return self.save().and(Request::back()),
            (Answer::Position(position, pages), Some(sandbox)) => {
                sandbox.pages = pages;
                let position = self.live.game().without_random_previews(position);
                self.live.command(Command::Position(position));
            }
            _ => {}
        }
        self.count_in(context);
        Request::Nothing
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        self.draw_game(canvas, context);
    }

    fn draw_first(&self, canvas: &mut Canvas, context: &Context) -> Vec<i32> {
        self.draw_moved_piece(canvas, context).unwrap_or_default()
    }

    fn needs(&self) -> Needs {
        Needs { clear_view: !matches!(self.phase, Phase::Countdown { .. }), ..Needs::default() }
    }

    fn smallest_size(&self) -> Option<(i32, i32)> {
        Layout::fit(Area::default(), self.mode().rules(), CellSize::Half, self.extras()).err()
    }

    fn game_in_progress(
        &mut self,
        edited: Option<&Position>,
    ) -> Option<(SavedGame, Vec<JournalEntry>)> {
        if let Some(position) = edited {
            self.live.command(Command::Position(position.clone()));
            self.live.step();
        }
        let is_in_progress = self.has_begun() && !matches!(self.phase, Phase::Ending { .. });
        is_in_progress.then(|| (self.saved(), self.live.recorder.take_journal_entries()))
    }
}
