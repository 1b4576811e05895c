//! A client that the bot plays, with no screen: `join --bot`, and the bots of a server's rooms.

use std::time::Instant;

use super::client::{Client, News, Saving};
use super::link::Link;
use super::message::{ToClient, ToServer};
use crate::engine::Setup;
use crate::live::Source;
use crate::replay::Replay;
use crate::store::{EffectsLevel, OwnSeat, SharedMatch};
use crate::text::Label;

/// What a headless client is to do.
pub struct Plan {
    /// The requests that take it to its room. The server seats its own bots itself.
    pub enter: Vec<ToServer>,
    /// It is ready while this many are seated.
    pub players: usize,
    pub player: Box<dyn FnMut(&Setup) -> Source + Send>,
}

/// A client that follows a [`Plan`].
pub struct Headless {
    pub client: Client,
    /// What the server has said for the bot's owner to read.
    pub notices: Vec<Label>,
    pub plan: Plan,
}

/// Something on the way to a match's result that the bot's owner may want.
pub enum Report {
    Notice(Label),
    /// The match so far, after a run or a round, or when it is broken off.
    Played(Box<SharedMatch<OwnSeat>>),
}

impl Headless {
    pub fn new(plan: Plan) -> Self {
        Self { client: Client::of_program(), notices: Vec::new(), plan }
    }

    /// For a link that can be dialled again.
    pub fn redialling(self) -> Self {
        Self { client: self.client.redialling(), ..self }
    }

    /// Returns a match that has just been played to its end and the client's place in it, or why
    /// the client cannot go on.
    pub fn receive(
        &mut self,
        message: &ToClient,
        now: Instant,
    ) -> Result<Option<(Replay, usize)>, String> {
        match self.client.receive(message, now, &mut self.plan.player) {
            Some(News::Welcome) => {
                for request in self.plan.enter.drain(..) {
                    self.client.send(request);
                }
            }
            Some(News::MatchOver) => return Ok(self.result()),
            Some(News::Notice(text)) => self.notices.push(text),
            Some(News::Refused(why)) => return Err(why.to_string()),
            Some(News::Closed(why)) => return Err(why),
            Some(News::Replay(_)) | None => {}
        }
        if matches!(message, ToClient::Room(_)) {
            self.say_if_ready();
        }
        Ok(None)
    }

    /// Plays the frames that are due. Returns when the next one is.
    pub fn advance(&mut self, now: Instant) -> Option<Instant> {
        while self.client.game.as_mut()?.live.advance(now) {
            self.client.after_frame();
        }
        self.client.game.as_ref()?.live.wake_at(now, EffectsLevel::Off)
    }

    /// Runs on this thread, which `link` must wake, until a match has been played.
    pub fn play_match(
        &mut self,
        link: &mut Link,
        mut report: impl FnMut(Report),
    ) -> Result<(Replay, usize), String> {
        loop {
            let end = self.read(link).transpose();
            let now = Instant::now();
            if self.client.check_line(now) {
                link.redial();
            }
            let end = end.or(self.client.closed.clone().map(Err));
            let wake_at = self.advance(now).into_iter().chain(self.client.wake_at(now)).min();
            for notice in self.notices.drain(..) {
                report(Report::Notice(notice));
            }
            for saving in self.client.take_savings() {
                if let Saving::SoFar(played) | Saving::Last(played) = saving {
                    report(Report::Played(played));
                }
            }
            if let Some(end) = end {
                return end;
            }
            for message in self.client.take_outbox() {
                link.send(message);
            }
            match wake_at {
                Some(at) => std::thread::park_timeout(at.saturating_duration_since(Instant::now())),
                None => std::thread::park(),
            }
        }
    }

    /// Takes the messages that have come, as far as the end of a match.
    fn read(&mut self, link: &mut Link) -> Result<Option<(Replay, usize)>, String> {
        while let Some(message) = link.receive() {
            if let Some(result) = self.receive(&message, Instant::now())? {
                return Ok(Some(result));
            }
        }
        Ok(None)
    }

    /// `None` if the client has only watched.
    fn result(&self) -> Option<(Replay, usize)> {
        let game = self.client.game.as_ref()?;
        let place = game.places()?[game.seat()?];
        Some((game.replay(), place))
    }

    fn say_if_ready(&mut self) {
        let Some((room, own)) = self.client.room.as_ref().zip(self.client.own_view()) else {
            return;
        };
        let ready = room.members.iter().filter(|member| member.seated).count() >= self.plan.players;
        if !room.playing && own.seated && own.ready != ready {
            self.client.send(ToServer::Ready { ready });
        }
    }
}
