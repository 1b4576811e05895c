//! The server's own bots in a room: those that the host adds, and quick play's stand-in.

use std::time::{Duration, Instant};

use super::{Refusal, Room};
use crate::bot;
use crate::online::limits::MAX_PLAYERS;
use crate::online::lobby::effect::{Effect, Effects};
use crate::online::lobby::identity::Occupant;
use crate::online::lobby::members::Member;
use crate::online::lobby::thinking::Permit;
use crate::online::message::{MemberId, PROTOCOL, REVISION, ToClient};
use crate::replay::Strength;
use crate::text::Label;

/// The opponent of someone who asks for a quick game and finds nobody.
const STAND_IN: Strength = Strength(2);
/// In a room where nothing happens for this long, the bots give their thinking back to the server.
const BOTS_WAIT: Duration = Duration::from_secs(5 * 60);

impl Room {
    /// `thinking` is asked only once the bot is known to have a seat.
    pub fn add_bot(
        &mut self,
        strength: Strength,
        thinking: impl FnOnce() -> Result<Option<Permit>, &'static str>,
        now: Instant,
        effects: &mut Effects,
    ) -> Result<(), Refusal> {
        let opponent = bot::opponents().iter().find(|opponent| opponent.strength == strength);
        let title = &opponent.ok_or("The bot has no such strength.")?.title;
        if !self.members.has_free_seat() {
            return Err(format!("A room has {MAX_PLAYERS} seats."));
        }
        let thinking = thinking()?;
        let name = self.name_for_bot(title);
        let member = MemberId::fresh();
        effects.push(Effect::StartBot(member, strength));
        effects.send(
            member,
            ToClient::Welcome {
                protocol: PROTOCOL,
                member,
                name: name.clone(),
                modes: Vec::new(),
                revision: REVISION,
            },
        );
        let bot = Member { thinking, ..Member::new(member, name, Occupant::Bot, true, now) };
        self.enter(bot, now, effects);
        Ok(())
    }

    /// `Novice bot`, and then `Novice 2` and so on, whose numbers show on the narrowest cards. A
    /// person's name has no space, so nobody can pass for a bot.
    fn name_for_bot(&self, title: &str) -> Label {
        let mut name = format!("{title} bot");
        let mut number = 1;
        while self.members.iter().any(|member| *member.name == name) {
            number += 1;
            name = format!("{title} {number}");
        }
        Label::lossy(&name)
    }

    pub(super) fn send_away_idle_bot(&mut self, now: Instant, effects: &mut Effects) {
        let bot = self.members.iter().find(|member| member.thinking.is_some()).map(|bot| bot.id);
        if let Some(bot) = bot
            && now > self.active_at + BOTS_WAIT
        {
            self.leave(bot, "left, as nobody was playing", now, effects);
        }
    }

    pub(super) fn add_or_remove_stand_in(&mut self, now: Instant, effects: &mut Effects) {
        let stand_in = self.members.iter().find(|member| member.is_stand_in()).map(|bot| bot.id);
        match (stand_in, self.members.seated().count()) {
            (Some(id), 3..) => self.leave(id, "made room", now, effects),
            (None, 1) if self.is_quick && self.members.seated().all(Member::is_ready) => {
                // In a room that is full of spectators, the player waits for one of them.
                let _ = self.add_bot(STAND_IN, || Ok(None), now, effects);
            }
            _ => {}
        }
    }
}
