//! A client that the bot plays, with no screen: `join --bot`, and the bots of a server's rooms.

use std::time::Instant;

use super::{Client, Link, News, ToClient, ToServer};
use crate::engine::Setup;
use crate::live::Source;
use crate::replay::Replay;
use crate::store::EffectsLevel;

/// What a headless client is to do.
pub struct Plan {
    /// The request that takes it to its room. The server seats its own bots itself.
    pub enter: Option<ToServer>,
    /// It is ready while this many are seated.
    pub players: usize,
    pub player: Box<dyn FnMut(&Setup) -> Source + Send>,
}

pub struct Headless {
    pub client: Client,
    plan: Plan,
}

impl Headless {
    pub fn new(plan: Plan) -> Self {
        Self { client: Client::new(true), plan }
    }

    /// Returns a match that has just been played to its end and the client's place in it, or why
    /// the client cannot go on.
    pub fn receive(
        &mut self,
        message: &ToClient,
        now: Instant,
    ) -> Result<Option<(Replay, usize)>, String> {
        let mut played = None;
        for news in self.client.receive(message, now, &mut self.plan.player) {
            match news {
                News::Welcome => {
                    self.plan.enter.take().into_iter().for_each(|it| self.client.send(it))
                }
                News::Played(replay) => played = Some(replay),
                News::Refused(why) => return Err(why.to_string()),
                News::Closed(why) => return Err(why),
                News::Replay(_) | News::Notice(_) => {}
            }
        }
        if matches!(message, ToClient::Room(_)) {
            self.say_if_ready();
        }
        let game = self.client.game.as_ref();
        Ok(played.zip(game.and_then(|game| Some(game.places()?[game.seat()?]))))
    }

    /// Plays the frames that are due. Returns when the next one is.
    pub fn advance(&mut self, now: Instant) -> Option<Instant> {
        while self.client.game.as_mut()?.live.advance(now) {
            self.client.after_frame();
        }
        self.client.game.as_ref()?.live.wake_at(now, EffectsLevel::Off)
    }

    /// Runs on this thread, which `link` must wake, until a match has been played.
    pub fn play_match(&mut self, link: &mut Link) -> Result<(Replay, usize), String> {
        loop {
            while let Some(message) = link.receive() {
                if let Some(played) = self.receive(&message, Instant::now())? {
                    return Ok(played);
                }
            }
            let wake_at = self.advance(Instant::now());
            self.client.take_outbox().into_iter().for_each(|message| link.send(message));
            match wake_at {
                Some(at) => std::thread::park_timeout(at.saturating_duration_since(Instant::now())),
                None => std::thread::park(),
            }
        }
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
