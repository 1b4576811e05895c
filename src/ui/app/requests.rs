//! Carrying out what screens ask for.

use super::{App, HostRequest};
use crate::live::{Interruption, Phase};
use crate::ui::Whereabouts;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::{Answer, Request, StoreRequest};
use crate::ui::nav::router;
use crate::ui::nav::screen::UserInput;

impl App {
    pub(super) fn carry_out(&mut self, request: Request) {
        match request {
            Request::Nothing => {}
            Request::Both(requests) => (*requests).into_iter().for_each(|it| self.carry_out(it)),
            Request::Open(destination) => self.open(*destination),
            Request::Replace(destination) => {
                self.screens.pop();
                self.open(*destination);
            }
            Request::Show(screen) => {
                self.interrupt(Interruption::Covered);
                self.screens.push(screen);
                self.hand_over_held_keys();
            }
            Request::Close(answer) => {
                self.screens.pop();
                self.answer(0, answer);
                self.hand_over_held_keys();
            }
            Request::Tell(answer) => self.answer(0, answer),
            Request::TellBelow(answer) => self.answer(1, answer),
            Request::Menu if self.starts_at_menu => self.screens.truncate(1),
            Request::Menu => {
                (self.screens, self.starts_at_menu) = (Vec::new(), true);
                self.open(Destination::Menu);
            }
            Request::Copy(text) => self.host_requests.push(HostRequest::Copy(text)),
            Request::SwitchSound => self.switch_sound(),
            Request::Sound(cue) => self.cues.add([cue], &self.context),
            Request::Store(request) => {
                self.cues.follow_request(&request, &self.context);
                if let StoreRequest::SaveGame(game) = &*request
                    && self.context.whereabouts == Whereabouts::Visiting
                {
                    self.host_requests.push(HostRequest::GameEnded(game.replay.clone()));
                }
                self.persistence.carry_out(*request, &mut self.context)
            }
        }
    }

    fn open(&mut self, destination: Destination) {
        if let Err(why) = self.lease_for(&destination) {
            return self.notices.add([why]);
        }
        match router::open(destination, &self.host, &mut self.persistence, &self.context) {
            Ok(request) => self.carry_out(request),
            Err(invalid) => self.notices.add([invalid]),
        }
    }

    /// `depth` counts the screens above the one that is answered.
    fn answer(&mut self, depth: usize, answer: Answer) {
        if let Some(screen) = self.screens.iter_mut().nth_back(depth) {
            let request = screen.answer(answer, &self.context);
            self.carry_out(request);
        }
    }

    /// A key that is held into a countdown counts, whichever screen it went down on.
    fn hand_over_held_keys(&mut self) {
        let phase = self.screens.last().and_then(|screen| Some(screen.live()?.phase()));
        if matches!(phase, Some(Phase::Countdown { .. })) {
            self.key_guard = None;
            self.keyboard.held_keys().into_iter().for_each(|key| self.send(UserInput::Key(key)));
        }
    }
}
