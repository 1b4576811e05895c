//! A lobby and its clients with no socket between them: a clock, and lines that delay each message.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::task::Waker;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;
use wallkick::internal::bot::{BotPlayer, Skill, Strength};
use wallkick::internal::online::*;
use wallkick::internal::store::Fingerprint;
use wallkick::internal::{BUILT_IN_MODES, Random};
use wallkick::{Frames, Mode, Replay};

pub const FRAME: Duration = Duration::from_nanos(16_666_667);

/// It sends garbage, and slips often enough to lose before long.
pub fn scrapper(slips: u8) -> Skill {
    Skill { nodes: 30, pace: Frames(12), slips, ..Skill::of(Strength(3)) }
}

/// Changes a message on its way to the server, as the text that it is sent as.
pub type Tamper = Box<dyn FnMut(String) -> Vec<String>>;

pub struct World {
    pub lobby: Lobby,
    pub now: Instant,
    pub guests: Vec<Guest>,
    /// The matches that the lobby has asked to have kept.
    pub kept: Vec<(RoomId, RoomMatch)>,
    /// All that it has asked to have written, in order.
    pub written: Vec<Effect>,
    /// As they have last been saved.
    pub ratings: Standings,
    pub rooms: BTreeMap<RoomCode, KeptRoom>,
    /// Whether the server's process stands still.
    pub is_frozen: bool,
    pub is_disk_stuck: bool,
    /// The least and the most milliseconds that a message takes, each way.
    pub delays: (usize, usize),
    screens: Vec<(MemberId, FarEnd, Receiver<ToServer>)>,
    random: Random,
    next_tick: Instant,
}

pub struct Guest {
    /// Of its line, which at first is that of its member too.
    pub id: MemberId,
    pub bot: Headless,
    pub results: Vec<(Replay, usize)>,
    /// Each refusal and goodbye.
    pub told: Vec<String>,
    /// Whether its process stands still.
    pub is_frozen: bool,
    /// Whether its line holds back every message, each way.
    pub is_line_down: bool,
    /// All that it has asked to have written, in order.
    pub savings: Vec<Saving>,
    pub tamper: Tamper,
    /// Who logs in again, if it dials again.
    login: Option<(PlayerId, String)>,
    /// With the line that each is on.
    up: VecDeque<(Instant, (MemberId, String))>,
    down: VecDeque<(Instant, String)>,
    lines_arrived: Vec<MemberId>,
}

pub fn line_of(message: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    encode(message, &mut bytes);
    String::from_utf8(bytes).unwrap()
}

pub fn read<M: DeserializeOwned>(line: &str) -> Result<M, String> {
    let mut message = None;
    Lines::from_server().feed(line.as_bytes(), |read| message = Some(read))?;
    message.ok_or("no message".into())
}

/// The player who has the key called `key`.
pub fn key_of(key: &str) -> PlayerId {
    PlayerId::Key(Fingerprint(format!("SHA256:{key}").parse().unwrap()))
}

pub fn join(room: &str, mode: &str) -> ToServer {
    ToServer::Join { room: room.parse().unwrap(), mode: mode.parse().ok(), watch: false }
}

impl World {
    pub fn new(seed: u64, delays: (usize, usize)) -> Self {
        Self::with_thinking(seed, delays, 20)
    }

    pub fn with_thinking(seed: u64, delays: (usize, usize), units: usize) -> Self {
        let modes: Vec<_> =
            BUILT_IN_MODES.iter().map(|mode| Mode::built_in(mode.0).unwrap()).collect();
        let now = Instant::now();
        Self {
            lobby: Lobby::new(&modes, ThinkingBudget::new(units), seed, now),
            now,
            guests: Vec::new(),
            kept: Vec::new(),
            written: Vec::new(),
            ratings: Standings::default(),
            rooms: BTreeMap::new(),
            is_frozen: false,
            is_disk_stuck: false,
            delays,
            screens: Vec::new(),
            random: Random::new(seed),
            next_tick: now,
        }
    }

    /// A client that asks for `enter`, and is ready once `players` are seated. Returns its number.
    pub fn add(
        &mut self,
        name: &str,
        enter: Option<ToServer>,
        players: usize,
        skill: Skill,
    ) -> usize {
        let id = MemberId::fresh();
        self.lobby.arrive(id, key_of(name), name, self.now);
        self.seat(id, enter, players, skill)
    }

    /// As `add`, for a client that says that a person plays it. `key` is `None` for a guest.
    pub fn add_person(
        &mut self,
        (name, key): (&str, Option<&str>),
        enter: Option<ToServer>,
        players: usize,
        skill: Skill,
    ) -> usize {
        let id = MemberId::fresh();
        self.lobby.arrive(id, key.map_or(PlayerId::Guest(id), key_of), name, self.now);
        let guest = self.seat(id, enter, players, skill);
        self.guests[guest].bot.client = Client::of_person();
        guest
    }

    /// As `add_person`, for someone with a key whose client dials again when its line fails.
    pub fn add_native(&mut self, name: &str, room: ToServer, players: usize, slips: u8) -> usize {
        let guest = self.add_person((name, Some(name)), Some(room), players, scrapper(slips));
        self.guests[guest].bot.client = Client::of_person().redialling();
        self.guests[guest].login = Some((key_of(name), name.into()));
        guest
    }

    /// Someone in `room` who is never ready by themselves.
    pub fn onlooker(&mut self, name: &str, room: &str) -> usize {
        let guest = self.add(name, Some(join(room, "versus")), usize::MAX, scrapper(50));
        self.pass(0.3);
        guest
    }

    /// The line of an `App`, which has no delay.
    pub fn link(&mut self, name: &str) -> Link {
        let id = MemberId::fresh();
        let (sender, messages) = mpsc::channel();
        let (link, far_end) =
            Link::new(move |message| _ = sender.send(message), Waker::noop().clone());
        self.lobby.arrive(id, key_of(name), name, self.now);
        self.screens.push((id, far_end, messages));
        link
    }

    pub fn client(&self, guest: usize) -> &Client {
        &self.guests[guest].bot.client
    }

    pub fn room(&self, guest: usize) -> &RoomView {
        self.client(guest).room.as_ref().expect("the guest is in a room")
    }

    pub fn names(&self, guest: usize) -> Vec<String> {
        self.room(guest).members.iter().map(|member| member.name.to_string()).collect()
    }

    pub fn streams(&self, guest: usize) -> Option<&Streams> {
        self.client(guest).game.as_ref().map(SharedGame::streams)
    }

    pub fn chat(&self, guest: usize) -> String {
        self.client(guest).chat.iter().map(|line| format!("{}\n", line.text)).collect()
    }

    /// Sends a message, and waits for the answer.
    pub fn ask(&mut self, guest: usize, message: ToServer) -> &mut Self {
        self.guests[guest].bot.client.send(message);
        self.pass(0.2 + 2.0 * self.delays.1 as f64 / 1000.0)
    }

    /// The guest's program is killed, and its connection ends.
    pub fn drop_guest(&mut self, guest: usize) {
        self.guests[guest].is_frozen = true;
        self.lobby.depart(self.guests[guest].id, self.now);
    }

    /// The guest quits, so that no seat is held for them.
    pub fn quit(&mut self, guest: usize) {
        self.lobby.receive(self.guests[guest].id, ToServer::Bye, self.now);
        self.drop_guest(guest);
    }

    /// Both ends learn that the guest's line has ended. What was on its way is lost.
    pub fn cut_line(&mut self, guest: usize) {
        let guest = &mut self.guests[guest];
        guest.up.clear();
        guest.down.clear();
        self.lobby.depart(guest.id, self.now);
        let _ = guest.bot.receive(&ToClient::Failed("It is cut.".into()), self.now);
    }

    pub fn pass(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds * 60.0) as u32 {
            self.step();
        }
        self
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..20 * 60 * 60 {
            if is_so(self) {
                return self;
            }
            self.step();
        }
        panic!("in twenty minutes it never came to this: {what}");
    }

    pub fn until_frame(&mut self, guest: usize, frame: u32) -> &mut Self {
        self.until("play", |it| it.streams(guest).is_some_and(|it| it.round().frame().0 >= frame))
    }

    pub fn step(&mut self) {
        self.now += FRAME;
        let now = self.now;
        let (least, most) = self.delays;
        let mut due =
            || now + Duration::from_millis((least + self.random.below(most - least + 1)) as u64);
        for guest in &mut self.guests {
            guest.run(now, &mut due);
            while !(guest.is_line_down || self.is_frozen)
                && let Some((line, text)) = take_due(&mut guest.up, now)
            {
                if let Some((player, name)) = &guest.login
                    && !guest.lines_arrived.contains(&line)
                {
                    guest.lines_arrived.push(line);
                    self.lobby.arrive(line, player.clone(), name, now);
                }
                match read(&text) {
                    Ok(message) => self.lobby.receive(line, message, now),
                    Err(cause) => self.lobby.dismiss(line, &cause, now),
                }
            }
        }
        for (id, _, messages) in &self.screens {
            for message in messages.try_iter() {
                self.lobby.receive(*id, message, now);
            }
        }
        if now >= self.next_tick && !self.is_frozen {
            self.lobby.tick(now);
            self.next_tick = now + Lobby::TICK - FRAME / 2;
        }
        for effect in self.lobby.take_effects() {
            self.carry_out(effect);
        }
    }

    pub fn deliver(&mut self, id: MemberId, message: Arc<ToClient>) {
        let delay = self.delays.0 + self.random.below(self.delays.1 - self.delays.0 + 1);
        if let Some(guest) = self.guests.iter_mut().find(|guest| guest.id == id) {
            guest
                .down
                .push_back((self.now + Duration::from_millis(delay as u64), line_of(&*message)));
        } else if let Some((_, far_end, _)) = self.screens.iter().find(|screen| screen.0 == id) {
            far_end.deliver(message);
        }
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Send(id, message) => self.deliver(id, message),
            Effect::StartBot(id, _) => _ = self.seat(id, None, 0, scrapper(40)),
            Effect::SaveMatch(room, ref played) => {
                if !self.is_disk_stuck {
                    self.lobby.match_saved(room);
                }
                self.kept.push((room, (**played).clone()));
                self.written.push(effect);
            }
            Effect::BeginJournal(..) | Effect::Journal(..) | Effect::KeepRun(..) => {
                self.written.push(effect);
            }
            Effect::SendRecords(id, _) => {
                self.deliver(id, Arc::new(ToClient::Records { tables: Vec::new() }))
            }
            Effect::SaveRatings(ratings) => self.ratings = ratings,
            Effect::SaveRoom(room) => _ = self.rooms.insert(room.code.clone(), *room),
            Effect::DeleteRoom(code) => _ = self.rooms.remove(&code),
            Effect::SendReplay(..) | Effect::Log(_) => {}
        }
    }

    fn seat(
        &mut self,
        id: MemberId,
        enter: Option<ToServer>,
        players: usize,
        skill: Skill,
    ) -> usize {
        let player = Box::new(move |setup: &_| BotPlayer::headless(setup, skill).into());
        self.guests.push(Guest {
            id,
            bot: Headless::new(Plan { enter: Vec::from_iter(enter), players, player }),
            results: Vec::new(),
            told: Vec::new(),
            is_frozen: false,
            is_line_down: false,
            savings: Vec::new(),
            tamper: Box::new(|line| vec![line]),
            login: None,
            lines_arrived: vec![id],
            up: VecDeque::new(),
            down: VecDeque::new(),
        });
        self.guests.len() - 1
    }
}

impl Guest {
    fn run(&mut self, now: Instant, due: &mut impl FnMut() -> Instant) {
        if self.is_frozen {
            return;
        }
        while !self.is_line_down
            && let Some(line) = take_due(&mut self.down, now)
        {
            match self.bot.receive(&read(&line).unwrap(), now) {
                Ok(result) => self.results.extend(result),
                Err(why) => self.told.push(why),
            }
        }
        if self.bot.client.check_line(now) {
            self.id = MemberId::fresh();
            self.down.clear();
        }
        self.bot.advance(now);
        self.savings.extend(self.bot.client.take_savings());
        for message in self.bot.client.take_outbox() {
            self.up.extend(
                (self.tamper)(line_of(&message)).into_iter().map(|line| (due(), (self.id, line))),
            );
        }
    }
}

/// A line keeps its order, so a slow message holds up those behind it.
fn take_due<T>(line: &mut VecDeque<(Instant, T)>, now: Instant) -> Option<T> {
    line.front().filter(|(due, _)| *due <= now)?;
    line.pop_front().map(|(_, text)| text)
}
