//! Whose key it is, and what it does to the game.

use std::borrow::Cow;

use super::GameScreen;
use crate::controls::Control;
use crate::engine::Button;
use crate::live::Motion;
use crate::store::{Action, Key, Settings, Side};
use crate::text::Label;
use crate::ui::context::Context;
use crate::ui::keyboard::KeyInput;
use crate::ui::nav::destination::{Activity, Destination};
use crate::ui::nav::request::Request;
use crate::ui::widgets::hints;
use crate::ui::{format, seating};

impl GameScreen {
    /// The settings of each person at the keyboard, by seat.
    pub(super) fn people<'a>(&self, context: &'a Context) -> Vec<Cow<'a, Settings>> {
        match self.activity() {
            Activity::TwoPlayers => {
                Side::BOTH.map(|side| Cow::Owned(context.settings.as_seen_by(Some(side)))).into()
            }
            _ => vec![Cow::Borrowed(&context.settings)],
        }
    }

    pub(super) fn seat_people(&mut self, context: &Context) {
        let people = self.people(context);
        for (seat, settings) in people.iter().enumerate().take(self.live.seats().len()) {
            let name = match people.len() {
                1 => Label::lossy("You"),
                _ => format::player_name(&self.details, seat),
            };
            self.live.take_seat(seat, name, seating::keys(settings));
        }
    }

    pub(super) fn key(&mut self, input: &KeyInput, context: &Context) -> Request {
        let (seat, action) = self.binding(input.key, context).unzip();
        let control = if let Some(Action::Play(control)) = action { Some(control) } else { None };
        let lack = control.and_then(|control| self.lack(control, context));
        self.live.key(input.stroke(), seat.zip(control).filter(|_| lack.is_none()));
        if let Some(lack) = lack.filter(|_| input.is_fresh()) {
            self.say(lack, context);
        }

        let may_repeat =
            matches!(action, Some(Action::Undo | Action::Redo)) && input.motion != Motion::Up;
        match action.filter(|_| input.is_fresh() || may_repeat) {
            None | Some(Action::Play(_)) => Request::Nothing,
            Some(Action::Pause) => self.pause(context),
            Some(Action::Help) => {
                self.stop_for(Destination::Help(self.mode().clone(), self.activity()))
            }
            Some(action @ (Action::Retry | Action::Quit)) => {
                self.leave_if_sure(action, input.key, context)
            }
            Some(action) => self.sandbox_action(action, context),
        }
    }

    pub(super) fn say(&mut self, text: impl Into<String>, context: &Context) {
        self.toast.show(text, context.now);
    }

    /// Two people have their own keys for their pieces, and share those that pause, retry and help.
    fn binding(&self, key: Key, context: &Context) -> Option<(usize, Action)> {
        let usual = context.settings.keys.action(key).map(|action| (self.live.main_seat(), action));
        if self.activity() != Activity::TwoPlayers {
            return usual;
        }
        let own = context.settings.two_players.action(key).map(|(side, it)| (side as usize, it));
        let is_shared =
            |action| matches!(action, Action::Pause | Action::Retry | Action::Quit | Action::Help);
        own.or(usual.filter(|&(_, action)| is_shared(action)))
    }

    /// A word on a key that this mode lacks.
    fn lack(&self, control: Control, context: &Context) -> Option<String> {
        let title = &self.mode().info().title;
        match control.button() {
            button if self.mode().rules().has(button) => None,
            Button::Hard => {
                let drop = if context.has_releases { Control::Soft } else { Control::Floor };
                let key = hints::keys_of(&context.settings.keys, &[Action::Play(drop)]);
                let key = hints::spelled(&key, &context.look);
                Some(format!("{title} has no hard drop: {key} drops the piece and locks it"))
            }
            Button::Hold => Some(format!("{title} has no hold")),
            _ => Some("These rules have no half turn".into()),
        }
    }

    fn leave_if_sure(&mut self, action: Action, key: Key, context: &Context) -> Request {
        let key = hints::spelled(&hints::key_name(key), &context.look);
        let purpose = if action == Action::Retry { "start over" } else { "quit this game" };
        let is_sure = !self.needs_confirmation(action, context)
            || self.toast.confirms(&format!("Press {key} again to {purpose}"), context.now);
        if is_sure { self.leave(action, context) } else { Request::Nothing }
    }
}
