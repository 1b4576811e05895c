//! The messages of online play, fed to a lobby and to a client that are in the middle of a match.

use std::time::{Duration, Instant};

use wallkick::Mode;
use wallkick::internal::online::*;

/// A lobby in which two members have just begun a match, and what the first has been told.
fn in_a_match() -> (Lobby, [MemberId; 2], Client, Instant) {
    let modes = ["versus", "league", "sprint"].map(|name| Mode::built_in(name).unwrap());
    let now = Instant::now();
    let members = [MemberId::fresh(), MemberId::fresh()];
    let mut lobby = Lobby::new(&modes, ThinkingBudget::new(40), 1, now);
    for member in members {
        lobby.arrive(member, PlayerId::Guest(member), "p", now);
        lobby.receive(
            member,
            ToServer::Hello { protocol: PROTOCOL, bot: false, revision: REVISION, session: None },
            now,
        );
        lobby.receive(member, ToServer::QuickPlay, now);
    }
    lobby.tick(now);
    let mut client = Client::of_person();
    relay(&mut lobby, members[0], &mut client, now);
    assert!(client.game.is_some());
    (lobby, members, client, now + Duration::from_secs(3))
}

/// An honest client must be able to read, and go along with, all that it is sent.
fn relay(lobby: &mut Lobby, member: MemberId, client: &mut Client, now: Instant) {
    for effect in lobby.take_effects() {
        match effect {
            Effect::Send(to, message) if to == member => {
                let mut bytes = Vec::new();
                encode(&*message, &mut bytes);
                let take = |message| {
                    let news = client.receive(&message, now, |_| Source::Replay);
                    assert!(!matches!(news, Some(News::Closed(_))));
                };
                Lines::from_server().feed(&bytes, take).unwrap();
            }
            Effect::SaveMatch(_, played) => assert_sound(&played.streams.replay(0)),
            _ => {}
        }
    }
}

fn assert_sound(replay: &wallkick::Replay) {
    assert_eq!(replay.to_string().parse::<wallkick::Replay>().unwrap().verify(), Ok(()));
}

pub fn to_server(input: &[u8]) -> Option<()> {
    let (mut lobby, [honest, other], mut client, mut now) = in_a_match();
    let result = Lines::from_client().feed(input, |message| {
        now += Lobby::TICK;
        lobby.receive(other, message, now);
        lobby.tick(now);
        relay(&mut lobby, honest, &mut client, now);
    });
    lobby.depart(other, now);
    relay(&mut lobby, honest, &mut client, now);
    result.ok()
}

pub fn to_client(input: &[u8]) -> Option<()> {
    let (_, _, mut client, mut now) = in_a_match();
    let result = Lines::from_server().feed(input, |message| {
        client.receive(&message, now, |_| Source::Replay);
        now += Lobby::TICK;
        while client.game.as_mut().is_some_and(|game| game.live.advance(now)) {
            client.after_frame();
        }
    });
    client.break_off_match();
    for saving in client.take_savings() {
        if let Saving::SoFar(played) | Saving::Last(played) = saving {
            for game in played.games() {
                assert_sound(&game.replay);
            }
        }
    }
    result.ok()
}

pub fn allowed_keys(input: &[u8]) -> Option<()> {
    let text = str::from_utf8(input).ok()?;
    if let Ok(address) = text.parse::<Address>() {
        assert_eq!(address.to_string().parse(), Ok(address));
    }
    text.parse::<AllowedKeys>().ok().map(drop)
}
