//! Carrying out what screens ask for.

use super::{App, HostRequest, router};
use crate::live::{Interruption, Phase};
use crate::ui::host::Whereabouts;
use crate::ui::input::UserInput;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::{Answer, Request, StoreRequest};
use crate::ui::nav::screen::FollowUp;

impl App {
    pub(super) fn follow_up(&mut self, follow_up: FollowUp) {
        if let Some(screen) = follow_up.screen {
            self.interrupt(Interruption::Covered);
            self.screens.push(screen);
            self.forget_picture();
            self.hand_over_held_keys();
        }
        self.carry_out(follow_up.request);
    }

    pub(super) fn carry_out(&mut self, request: Request) {
        match request {
            Request::Nothing => {}
            Request::Both(requests) => {
                for request in *requests {
                    self.carry_out(request);
                }
            }
            Request::Open(destination) => self.open(*destination),
            Request::Replace(destination) => {
                self.screens.pop();
                self.open(*destination);
            }
            Request::Close(answer) => {
                self.screens.pop();
                self.forget_picture();
                self.answer(0, answer);
                self.hand_over_held_keys();
            }
            Request::Tell(answer) => self.answer(0, answer),
            Request::TellBelow(answer) => self.answer(1, answer),
            // A warm-up ends in the room, and does not give up the seat.
            Request::Menu if self.return_to_server() => {}
            Request::Menu if self.starts_at_menu => {
                self.screens.truncate(1);
                self.forget_picture();
            }
            Request::Menu => {
                self.screens.clear();
                self.starts_at_menu = true;
                self.open(Destination::Menu);
            }
            Request::Say(text) => self.context.show_toast(text),
            Request::Copy(text) => self.host_requests.push(HostRequest::Copy(text)),
            Request::Connect(entrance) => self.connect(*entrance),
            Request::Online(order) => self.order(*order),
            Request::Sound(cue) => self.cues.add([cue], &self.context),
            Request::Store(request) => {
                self.cues.follow_request(&request, &self.context);
                if self.context.whereabouts == Whereabouts::Visiting {
                    self.tell_host_of(&request);
                }
                self.persistence.carry_out(*request, &mut self.context)
            }
        }
    }

    /// A server's tables follow the games that its visitors save and delete.
    fn tell_host_of(&mut self, request: &StoreRequest) {
        match request {
            StoreRequest::SaveGame(game) => {
                self.host_requests.push(HostRequest::GameEnded(game.replay.clone()));
            }
            StoreRequest::DeleteReplays(names) => {
                let listed = self.context.listings.iter().map(|listing| &listing.entry);
                let ranked = self.context.scores.tables().iter().flat_map(|table| &table.entries);
                for name in names {
                    let entry = listed.clone().chain(ranked.clone()).find(|it| it.replay == *name);
                    let deleted = entry.map(|it| HostRequest::GameDeleted(Box::new(it.clone())));
                    self.host_requests.extend(deleted);
                }
            }
            _ => {}
        }
    }

    fn open(&mut self, destination: Destination) {
        self.disconnect_if_left();
        if let Err(why) = self.lease_for(&destination) {
            return self.notices.add([why]);
        }
        match router::open(destination, &mut self.persistence, &self.context) {
            Ok(follow_up) => self.follow_up(follow_up),
            Err(invalid) => self.notices.add([invalid]),
        }
    }

    /// The toast and the hotspots of one screen mean nothing on the next.
    fn forget_picture(&mut self) {
        self.context.show_toast("");
        self.context.hotspots.clear();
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
            for key in self.keyboard.held_keys() {
                self.send(UserInput::Key(key));
            }
        }
    }
}
