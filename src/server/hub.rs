//! The thread that runs the lobby: it gives it the messages and the time, and carries out its effects.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::task::Waker;
use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use super::archive::{Archive, Task};
use super::{Log, STOPPING};
use crate::bot::{BotPlayer, Skill};
use crate::engine::Mode;
use crate::online::{
    self, Effect, FarEnd, Headless, Link, Lobby, MemberId, Plan, RoomId, ThinkingBudget, ToClient,
    ToServer,
};
use crate::replay::{Replay, Strength};
use crate::text::Label;

#[derive(Clone)]
pub struct Hub(Sender<Event>);

pub(super) enum Event {
    Arrive(MemberId, Label),
    Connect(MemberId, Line),
    Message(MemberId, ToServer),
    Ping(MemberId, Duration),
    Dismiss(MemberId, String),
    Depart(MemberId),
    Archive(Task),
    /// The archive's answers.
    Kept(RoomId),
    Answer(MemberId, ToClient),
    CloseLobby,
    Stop,
}

/// Where a member's messages go.
pub enum Line {
    /// To a client in this process.
    Local(FarEnd),
    /// To a connection's task.
    Remote(tokio::sync::mpsc::Sender<Arc<ToClient>>),
}

/// Someone is on for as long as this lasts.
pub struct Presence {
    hub: Hub,
    member: MemberId,
}

impl Hub {
    /// The receiver hears once the archive has saved all after `stop`, and fails if the thread panics.
    pub fn start(
        modes: Vec<Mode>,
        archive: Archive,
        budget: ThinkingBudget,
        log: Log,
    ) -> (Self, oneshot::Receiver<()>) {
        let (sender, events) = mpsc::channel();
        let hub = Self(sender);
        let (archive, archive_thread) = archive.start(hub.clone());
        let lobby = Lobby::new(&modes, budget, rand::random(), Instant::now());
        let runner = Runner { lobby, lines: BTreeMap::new(), hub: hub.clone(), archive, log };
        let (tell, stopped) = oneshot::channel();
        thread::spawn(move || {
            runner.run(&events);
            let _ = archive_thread.join();
            tell.send(())
        });
        (hub, stopped)
    }

    pub fn arrive(&self, name: Label) -> Presence {
        let member = MemberId::fresh();
        self.send(Event::Arrive(member, name));
        Presence { hub: self.clone(), member }
    }

    /// A game that a visitor has played alone, for the server's tables.
    pub fn enter_game(&self, replay: Replay, name: Label) {
        self.send(Event::Archive(Task::Enter(replay, name)));
    }

    /// Tells everyone, and keeps the matches as they stand.
    pub fn close_lobby(&self) {
        self.send(Event::CloseLobby);
    }

    pub fn stop(&self) {
        self.send(Event::Stop);
    }

    pub(super) fn send(&self, event: Event) {
        let _ = self.0.send(event);
    }

    fn link(&self, member: MemberId, waker: Waker) -> (Link, FarEnd) {
        let hub = self.clone();
        Link::new(move |message| hub.send(Event::Message(member, message)), waker)
    }
}

impl Presence {
    pub fn connect(&self, line: Line) {
        self.hub.send(Event::Connect(self.member, line));
    }

    /// A line for a client in this process, in place of any earlier one.
    pub fn link(&self, waker: Waker) -> Link {
        let (link, far_end) = self.hub.link(self.member, waker);
        self.connect(Line::Local(far_end));
        link
    }

    pub fn pass_on(&self, message: ToServer) {
        self.hub.send(Event::Message(self.member, message));
    }

    pub fn set_ping(&self, ping: Duration) {
        self.hub.send(Event::Ping(self.member, ping));
    }

    pub fn dismiss(&self, why: String) {
        self.hub.send(Event::Dismiss(self.member, why));
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        self.hub.send(Event::Depart(self.member));
    }
}

struct Runner {
    lobby: Lobby,
    lines: BTreeMap<MemberId, Line>,
    hub: Hub,
    archive: Sender<Task>,
    log: Log,
}

impl Runner {
    fn run(mut self, events: &Receiver<Event>) {
        let mut next_tick = Instant::now();
        loop {
            let event = match self.lobby.is_at_rest() {
                true => events.recv().ok(),
                false => {
                    events.recv_timeout(next_tick.saturating_duration_since(Instant::now())).ok()
                }
            };
            match event {
                Some(Event::Stop) => break,
                Some(event) => self.take(event),
                None => {}
            }
            let now = Instant::now();
            if now >= next_tick {
                self.lobby.tick(now);
                next_tick = now + Lobby::TICK;
            }
            self.carry_out_effects();
        }
    }

    fn take(&mut self, event: Event) {
        let now = Instant::now();
        match event {
            Event::Arrive(member, name) => self.lobby.arrive(member, &name, now),
            Event::Connect(member, line) => _ = self.lines.insert(member, line),
            Event::Message(member, message) => {
                // The referee plays whatever inputs come. If some should break the engine, only their sender is lost.
                if panic::catch_unwind(AssertUnwindSafe(|| {
                    self.lobby.receive(member, message, now)
                }))
                .is_err()
                {
                    self.lobby.dismiss(member, "The server could not handle your message.", now);
                }
            }
            Event::Ping(member, ping) => self.lobby.set_ping(member, ping),
            Event::Dismiss(member, why) => self.lobby.dismiss(member, &why, now),
            Event::Depart(member) => {
                self.lines.remove(&member);
                self.lobby.depart(member, now);
            }
            Event::Archive(task) => _ = self.archive.send(task),
            Event::Kept(room) => self.lobby.kept(room),
            Event::Answer(member, message) => self.deliver(member, Arc::new(message)),
            Event::CloseLobby => self.lobby.close(STOPPING),
            Event::Stop => {}
        }
    }

    fn carry_out_effects(&mut self) {
        for effect in self.lobby.take_effects() {
            match effect {
                Effect::Send(member, message) => self.deliver(member, message),
                Effect::StartBot(member, strength) => self.start_bot(member, strength),
                Effect::Keep(finished) => _ = self.archive.send(Task::Keep(finished)),
                Effect::SendRecords(member) => _ = self.archive.send(Task::SendRecords(member)),
                Effect::SendReplay(member, name) => {
                    _ = self.archive.send(Task::SendReplay(member, name))
                }
                Effect::Log(line) => self.log.line(line),
            }
        }
    }

    /// A line that is full is cut, and never waited for.
    fn deliver(&mut self, member: MemberId, message: Arc<ToClient>) {
        let is_last = matches!(*message, ToClient::Bye { .. });
        let is_taken = match self.lines.get(&member) {
            Some(Line::Local(far_end)) => far_end.deliver(message),
            Some(Line::Remote(sender)) => sender.try_send(message).is_ok(),
            None => return,
        };
        if is_last || !is_taken {
            self.lines.remove(&member);
        }
        if !is_last && !is_taken {
            self.hub.send(Event::Dismiss(member, String::new()));
        }
    }

    /// A room's bot is a client like any other, on a thread of its own.
    fn start_bot(&mut self, member: MemberId, strength: Strength) {
        let presence = Presence { hub: self.hub.clone(), member };
        let (give_link, link) = mpsc::channel::<Link>();
        let play = move || {
            let player =
                Box::new(move |setup: &_| BotPlayer::threaded(setup, Skill::of(strength)).into());
            let mut bot = Headless::new(Plan { enter: None, players: 0, player });
            link.recv().into_iter().for_each(|mut link| while bot.play_match(&mut link).is_ok() {});
            drop(presence);
        };
        if let Ok(thread) = thread::Builder::new().name("room bot".into()).spawn(play) {
            let (link, far_end) =
                self.hub.link(member, online::waker(move || thread.thread().unpark()));
            self.lines.insert(member, Line::Local(far_end));
            let _ = give_link.send(link);
        }
    }
}
