//! The thread that runs the lobby: it gives it the messages and the time, and carries out its effects.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::task::Waker;
use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use super::archive::{Answer, Archive, Task};
use super::log::Log;
use crate::bot::{BotPlayer, Skill};
use crate::online::{
    self, Effect, FarEnd, Headless, Link, Lobby, MemberId, Plan, PlayerId, RoomId, RoomMatch,
    ToClient, ToServer,
};
use crate::replay::{Details, Replay, Strength};
use crate::store::{Entry, Fingerprint, Journal, SavedGame, Store};
use crate::text::Label;

/// The way to the lobby's thread.
#[derive(Clone)]
pub struct Hub(Sender<Event>);

/// What the lobby's thread is told.
enum Event {
    Arrive(MemberId, PlayerId, Label),
    Connect(MemberId, Line),
    Message(MemberId, ToServer),
    Ping(MemberId, Duration),
    Frozen(MemberId, bool),
    AskForSeat(MemberId, Sender<bool>),
    Dismiss(MemberId, String),
    HangUp(MemberId),
    Depart(MemberId),
    ToArchive(Task),
    FromArchive(Answer),
    CloseLobby(&'static str),
    Stop,
}

/// Where a member's messages go.
pub enum Line {
    /// To a client in this process.
    Local(FarEnd),
    /// To a connection's task.
    Remote(tokio::sync::mpsc::Sender<Arc<ToClient>>),
}

/// A member's place in the lobby. They are on for as long as this lasts.
pub struct Presence {
    hub: Hub,
    member: MemberId,
    player: PlayerId,
    name: Label,
}

impl Hub {
    /// The matches' journals go to `store`. The receiver hears once the archive has saved all
    /// after `stop`, and fails if the thread panics.
    pub fn start(
        lobby: Lobby,
        archive: Archive,
        store: Store,
        log: Log,
    ) -> (Self, oneshot::Receiver<()>) {
        let (sender, events) = mpsc::channel();
        let hub = Self(sender);
        let for_answers = hub.clone();
        let (archive, archive_thread) =
            archive.start(move |answer| for_answers.send(Event::FromArchive(answer)));
        let runner = Runner {
            lobby,
            lines: BTreeMap::new(),
            journals: BTreeMap::new(),
            store,
            hub: hub.clone(),
            archive,
            log,
        };
        let (tell, stopped) = oneshot::channel();
        thread::spawn(move || {
            runner.run(&events);
            let _ = archive_thread.join();
            tell.send(())
        });
        (hub, stopped)
    }

    /// `key` is `None` for a guest.
    pub fn arrive(&self, name: Label, key: Option<Fingerprint>) -> Presence {
        let member = MemberId::fresh();
        let player = key.map_or(PlayerId::Guest(member), PlayerId::Key);
        self.send(Event::Arrive(member, player.clone(), name.clone()));
        Presence { hub: self.clone(), member, player, name }
    }

    /// Tells everyone `why`, and keeps the matches as they stand.
    pub fn close_lobby(&self, why: &'static str) {
        self.send(Event::CloseLobby(why));
    }

    pub fn stop(&self) {
        self.send(Event::Stop);
    }

    fn send(&self, event: Event) {
        let _ = self.0.send(event);
    }

    fn link(&self, member: MemberId, waker: Waker) -> (Link, FarEnd) {
        let hub = self.clone();
        Link::new(move |message| hub.send(Event::Message(member, message)), waker)
    }
}

impl Presence {
    pub fn player(&self) -> &PlayerId {
        &self.player
    }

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

    /// Says whether a visitor's terminal has stopped answering.
    pub fn set_frozen(&self, is_frozen: bool) {
        self.hub.send(Event::Frozen(self.member, is_frozen));
    }

    /// Whether a seat is being held for this person. It waits for the lobby's thread.
    pub fn has_held_seat(&self) -> bool {
        let (sender, answer) = mpsc::channel();
        self.hub.send(Event::AskForSeat(self.member, sender));
        answer.recv().unwrap_or(false)
    }

    /// The line has ended without a goodbye, so any seat is held.
    pub fn hang_up(&self) {
        self.hub.send(Event::HangUp(self.member));
    }

    pub fn dismiss(&self, why: String) {
        self.hub.send(Event::Dismiss(self.member, why));
    }

    /// Offers a game that a visitor has played alone to the server's tables.
    pub fn enter_game(&self, replay: Replay) {
        let details = Details { name: self.name.clone(), ..replay.details().clone() };
        let game = SavedGame::new(replay.with_details(details));
        self.hub.send(Event::ToArchive(Task::KeepSolo(self.player.clone(), game)));
    }

    /// Takes a game that a visitor has deleted out of the server's tables.
    pub fn withdraw_game(&self, deleted: Entry) {
        let task = Task::Withdraw(self.player.clone(), Some(Box::new(deleted)));
        self.hub.send(Event::ToArchive(task));
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        self.hub.send(Event::Depart(self.member));
        if self.player.key().is_none() {
            self.hub.send(Event::ToArchive(Task::Withdraw(self.player.clone(), None)));
        }
    }
}

/// What the lobby's thread owns.
struct Runner {
    lobby: Lobby,
    lines: BTreeMap<MemberId, Line>,
    /// Of the matches in play. Each has its own thread, so neither the lobby nor a busy archive
    /// holds one up.
    journals: BTreeMap<RoomId, Journal>,
    store: Store,
    hub: Hub,
    archive: Sender<Task>,
    log: Log,
}

impl Runner {
    fn run(mut self, events: &Receiver<Event>) {
        let mut next_tick = Instant::now();
        loop {
            let event = if self.lobby.is_at_rest() {
                events.recv().ok()
            } else {
                events.recv_timeout(next_tick.saturating_duration_since(Instant::now())).ok()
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
            for effect in self.lobby.take_effects() {
                self.carry_out(effect);
            }
        }
    }

    fn take(&mut self, event: Event) {
        let now = Instant::now();
        match event {
            Event::Arrive(member, player, name) => self.lobby.arrive(member, player, &name, now),
            Event::Connect(member, line) => _ = self.lines.insert(member, line),
            Event::Message(member, message) => {
                // The referee plays whatever inputs come. If some should break the engine, only
                // their sender is lost.
                let receive = AssertUnwindSafe(|| self.lobby.receive(member, message, now));
                if panic::catch_unwind(receive).is_err() {
                    self.lobby.dismiss(member, "The server could not handle your message.", now);
                }
            }
            Event::Ping(member, ping) => self.lobby.set_ping(member, ping),
            Event::Frozen(member, is_frozen) => self.lobby.set_frozen(member, is_frozen),
            Event::AskForSeat(member, answer) => _ = answer.send(self.lobby.has_seat_for(member)),
            Event::HangUp(member) => {
                self.deliver(member, Arc::new(ToClient::bye("Goodbye.")));
                self.lobby.depart(member, now);
            }
            Event::Dismiss(member, why) => self.lobby.dismiss(member, &why, now),
            Event::Depart(member) => {
                self.lines.remove(&member);
                self.lobby.depart(member, now);
            }
            Event::ToArchive(task) => self.ask_archive(task),
            Event::FromArchive(Answer::Saved(room)) => self.lobby.match_saved(room),
            Event::FromArchive(Answer::Announce(room, text)) => self.lobby.announce(room, text),
            Event::FromArchive(Answer::Send(member, message)) => {
                self.deliver(member, Arc::new(message));
            }
            Event::CloseLobby(why) => self.lobby.close(why),
            Event::Stop => {}
        }
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Send(member, message) => self.deliver(member, message),
            Effect::StartBot(member, strength) => self.start_bot(member, strength),
            Effect::BeginJournal(room, played) => {
                self.journals.insert(room, self.store.begin_match_journal(&played));
            }
            Effect::Journal(room, entries) => {
                if let Some(journal) = self.journals.get_mut(&room)
                    && let Err(error) = journal.append(entries)
                {
                    self.log.line(error.so("A crash would lose this match."));
                }
            }
            Effect::KeepRun(room, played, seat) => {
                self.ask_archive(Task::KeepRun(room, played, seat));
            }
            Effect::SaveMatch(room, played) => self.keep(room, played),
            Effect::SendRecords(line, room) => self.ask_archive(Task::SendRecords(line, room)),
            Effect::SendReplay(line, room, name) => {
                self.ask_archive(Task::SendReplay(line, room, name))
            }
            Effect::SaveRatings(ratings) => self.ask_archive(Task::SaveRatings(ratings)),
            Effect::SaveRoom(room) => {
                self.ask_archive(Task::SaveRoom(room.code.clone(), Some(room)))
            }
            Effect::DeleteRoom(code) => self.ask_archive(Task::SaveRoom(code, None)),
            Effect::Log(line) => self.log.line(line),
        }
    }

    fn keep(&mut self, room: RoomId, played: Box<RoomMatch>) {
        let owner = played.seating.sole_player().cloned();
        let journal = self.journals.remove(&room);
        self.ask_archive(Task::KeepMatch(room, played, journal));
        // A guest's match against bots may have gone on after they left.
        if let Some(guest @ PlayerId::Guest(member)) = owner
            && !self.lobby.is_on(member)
        {
            self.ask_archive(Task::Withdraw(guest, None));
        }
    }

    fn ask_archive(&self, task: Task) {
        let _ = self.archive.send(task);
    }

    /// A line that is full is cut, and never waited for.
    fn deliver(&mut self, member: MemberId, message: Arc<ToClient>) {
        let is_last = matches!(*message, ToClient::Bye { .. });
        let is_taken = match self.lines.get(&member) {
            Some(Line::Local(far_end)) => far_end.deliver(message),
            Some(Line::Remote(sender)) => sender.try_send(message).is_ok(),
            None => return,
        };
        let line = if is_last || !is_taken { self.lines.remove(&member) } else { None };
        // A connection ends with its line, but a visitor stays on.
        if !is_last && matches!(line, Some(Line::Local(_))) {
            self.hub.send(Event::Dismiss(member, String::new()));
        }
    }

    /// A room's bot is a client like any other, on a thread of its own.
    fn start_bot(&mut self, member: MemberId, strength: Strength) {
        let departure = BotDeparture(self.hub.clone(), member);
        let (give_link, link) = mpsc::channel::<Link>();
        let play = move || {
            let player =
                Box::new(move |setup: &_| BotPlayer::threaded(setup, Skill::of(strength)).into());
            let mut bot = Headless::new(Plan { enter: Vec::new(), players: 0, player });
            if let Ok(mut link) = link.recv() {
                while bot.play_match(&mut link, drop).is_ok() {}
            }
            drop(departure);
        };
        if let Ok(thread) = thread::Builder::new().name("room bot".into()).spawn(play) {
            let waker = online::waker(move || thread.thread().unpark());
            let (link, far_end) = self.hub.link(member, waker);
            self.lines.insert(member, Line::Local(far_end));
            let _ = give_link.send(link);
        }
    }
}

/// Takes a bot out of its room when it is dropped, however the bot's thread has ended.
struct BotDeparture(Hub, MemberId);

impl Drop for BotDeparture {
    fn drop(&mut self) {
        self.0.send(Event::Depart(self.1));
    }
}
