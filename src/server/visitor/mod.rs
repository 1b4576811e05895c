//! A visitor with plain `ssh`: the whole game, run by a thread of the server and drawn down the line.

mod line;
mod terminal;

use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyEventKind, MouseEventKind};

use self::line::Line;
pub use self::terminal::Terminal;
use super::hub::Presence;
use super::names::Named;
use super::shared::Shared;
use super::thinking::VisitorsShare;
use crate::online::{self, Address, Allowance, ToServer};
use crate::store::{EffectsLevel, FileName, PlayerName, Settings, Store};
use crate::terminal::Decoder;
use crate::terminal::driver::{self, Arrival, Display, Link};
use crate::text::{Label, printable};
use crate::ui::{App, Destination, Entrance, Host, HostRequest, Network};

const SLOW_KEYS: &str = "Your ssh may hold each key back for up to 20 ms. For quicker keys, connect with \
    -o ObscureKeystrokeTiming=no.";
const NO_ROOM: &str = "This server has no room for more files, so yours will not be kept.";
/// Pictures that no key asked for come at most this often, all visitors' together.
const PICTURES_A_SECOND: u32 = 1600;
/// With more visitors than this, effects are at most calm.
const CROWD: usize = 24;
/// Any more key presses than these are ignored.
const PRESSES_A_SECOND: u32 = 100;
const PRESSES_AT_ONCE: u32 = 2000;
/// Games that cannot be saved stay in memory.
const MAX_UNSAVED: usize = 100;

/// All that a visit begins with.
pub struct Visitor {
    pub terminal: Terminal,
    pub named: Named,
    /// `None` for a guest.
    pub folder: Option<FileName>,
    /// The room that they have asked for with `NAME+ROOM`.
    pub room: Option<Label>,
    /// Of the server, as they have reached it.
    pub address: Option<Address>,
    pub presence: Presence,
    pub shared: Arc<Shared>,
}

/// What reaches a visitor's thread.
pub enum Input {
    /// With the time at which they were read.
    Bytes(Vec<u8>, Instant),
    Resize(u32, u32),
    /// A message has come from the hub.
    Woken,
    /// With the reason, if the visitor is still there to read it.
    End(Option<String>),
}

/// Returns where their input goes and their output comes from. The output ends once all is saved.
pub fn start(
    visitor: Visitor,
) -> std::io::Result<(Sender<Input>, tokio::sync::mpsc::Receiver<Vec<u8>>)> {
    let (sender, input) = mpsc::channel();
    let (line, output) = Line::new();
    let own_sender = sender.clone();
    std::thread::Builder::new().name("visitor".into()).spawn(move || {
        let shared = Arc::clone(&visitor.shared);
        shared.visitors.fetch_add(1, Ordering::Relaxed);
        // A panic ends this visit, and nothing else.
        let _ = panic::catch_unwind(AssertUnwindSafe(|| visit(visitor, line, &input, own_sender)));
        shared.visitors.fetch_sub(1, Ordering::Relaxed);
    })?;
    Ok((sender, output))
}

fn visit(
    Visitor { terminal, named, folder, room, address, presence, shared }: Visitor,
    mut line: Line,
    input: &Receiver<Input>,
    sender: Sender<Input>,
) {
    let store = Store::of_visitor(&shared.disk, folder.as_ref());
    let is_new = store.size() == 0;
    let is_guest = store.is_for_one_visit();
    let no_room = (is_guest && folder.is_some()).then(|| NO_ROOM.to_owned());
    if is_new {
        set_up(&store, &named.name);
    }
    let presence = Rc::new(presence);
    let for_link = Rc::clone(&presence);
    let waker = online::waker(move || _ = sender.send(Input::Woken));
    let share = VisitorsShare { budget: shared.budget.clone(), player: presence.player().clone() };
    let host = Host {
        network: Some(Network::Inside(Box::new(move || for_link.link(waker.clone())))),
        address,
        has_local_files: false,
        thinking: Some(Box::new(share)),
    };
    let size = terminal.size.unwrap_or_default();
    let first = match room {
        None if !presence.has_held_seat() => Destination::Menu,
        room => {
            let first = Vec::from_iter(room.map(|room| ToServer::join(room, None)));
            Destination::Online(Entrance { first, ..Entrance::default() })
        }
    };
    let app = App::hosted(host, store, terminal.capabilities(), first, size, Instant::now());
    let Ok(mut app) = app else { return };
    let slow_keys = terminal.delays_keys.then(|| SLOW_KEYS.to_owned());
    app.tell([named.why, no_room, slow_keys.clone().filter(|_| is_new)].into_iter().flatten());

    let presses = Allowance::new(PRESSES_A_SECOND, PRESSES_AT_ONCE, Instant::now());
    let mut display = line.open_display(size);
    let mut visit = Visit {
        input,
        line,
        decoder: Decoder::default(),
        presses,
        active_at: Instant::now(),
        has_key: true,
        is_silent: false,
        why_ended: None,
        presence,
        shared,
    };
    let outcome =
        panic::catch_unwind(AssertUnwindSafe(|| driver::drive(&mut app, &mut display, &mut visit)));
    let why = match outcome {
        Ok(()) => visit.why_ended.take(),
        Err(_) => Some("The game was stopped by an internal error.".into()),
    };
    let problems = app.shut_down();
    for request in app.take_host_requests() {
        visit.carry_out(request, &mut app);
    }
    let guest = folder.is_none().then(|| {
        "You played as a guest. With an SSH key, your settings and replays are kept.".into()
    });
    let lines = why.into_iter().chain(problems.into_iter().filter(|_| !is_guest)).chain(guest);
    visit.leave(lines.chain(slow_keys));
}

/// A newcomer's settings have their name, and effects that suit a line.
fn set_up(store: &Store, name: &Label) {
    let usual = Settings::default();
    let name: String = name.chars().take(PlayerName::MAX_CHARS).collect();
    let name = name.parse().unwrap_or_default();
    // If this cannot be written, the app finds that out and says so.
    let _ = store
        .change_settings(&usual, &Settings { name, effects: EffectsLevel::Calm, ..usual.clone() });
}

/// The link to one visitor's terminal.
struct Visit<'a> {
    input: &'a Receiver<Input>,
    line: Line,
    decoder: Decoder,
    presses: Allowance,
    /// When they last pressed a key.
    active_at: Instant,
    /// Whether a key or the like has come since the last picture, and so is to show at once.
    has_key: bool,
    /// As the lobby has last been told.
    is_silent: bool,
    /// Unless that was the visitor's choice.
    why_ended: Option<String>,
    presence: Rc<Presence>,
    shared: Arc<Shared>,
}

impl Link for Visit<'_> {
    fn show_and_wait(&mut self, app: &mut App, display: &mut Display) -> Vec<Arrival> {
        if app.unsaved_games() > MAX_UNSAVED {
            return self.end(format!("More than {MAX_UNSAVED} of your games could not be saved."));
        }
        let idle_at = self.active_at + self.shared.limits.idle;
        if Instant::now() >= idle_at {
            return self.end(self.shared.limits.idle_too_long());
        }
        let next_picture = self.show(app, display);
        let wake_at =
            next_picture.into_iter().chain(self.decoder.deadline()).fold(idle_at, Instant::min);
        let first = self.input.recv_timeout(wake_at.saturating_duration_since(Instant::now()));
        // No bytes tell the decoder that the line has been silent.
        let first = first.unwrap_or_else(|_| Input::Bytes(Vec::new(), Instant::now()));
        let mut arrivals = Vec::new();
        for input in std::iter::once(first).chain(self.input.try_iter()) {
            match input {
                Input::Bytes(bytes, at) => self.decode(&bytes, at, &mut arrivals),
                Input::Resize(columns, rows) => {
                    arrivals.push(Arrival::Resized(terminal::within_limits(columns, rows)))
                }
                Input::Woken => {}
                Input::End(why) => {
                    if why.is_none() {
                        self.presence.hang_up();
                    }
                    self.why_ended = why;
                    arrivals.push(Arrival::End);
                    break;
                }
            }
        }
        arrivals
    }

    /// A visitor has no process to suspend.
    fn carry_out(&mut self, request: HostRequest, _: &mut App) {
        match request {
            HostRequest::GameEnded(replay) => self.presence.enter_game(replay),
            HostRequest::GameDeleted(entry) => self.presence.withdraw_game(*entry),
            _ => {}
        }
    }
}

impl Visit<'_> {
    fn end(&mut self, why: String) -> Vec<Arrival> {
        self.why_ended = Some(why);
        vec![Arrival::End]
    }

    /// Draws if the line and the server have room for it. Returns when to look again.
    fn show(&mut self, app: &mut App, display: &mut Display) -> Option<Instant> {
        let now = Instant::now();
        let visitors = self.shared.visitors.load(Ordering::Relaxed);
        if self.line.has_just_frozen(now) {
            app.stall();
        }
        let is_silent = self.line.is_silent(now);
        if std::mem::replace(&mut self.is_silent, is_silent) != is_silent {
            self.presence.set_frozen(is_silent);
        }
        app.limit_effects(match visitors {
            _ if self.line.is_slow(now) => EffectsLevel::Off,
            ..=CROWD => EffectsLevel::Full,
            _ => EffectsLevel::Calm,
        });
        let gap = Duration::from_secs(visitors as u64) / PICTURES_A_SECOND;
        let gap = gap.clamp(line::SHORTEST_GAP, line::LONGEST_GAP);
        let has_key = std::mem::take(&mut self.has_key);
        match self.line.show(app, display, if has_key { Duration::ZERO } else { gap }, now) {
            Ok(()) => app.wake_at().map(|at| at.max(now + gap)),
            Err(later) => Some(later),
        }
    }

    fn decode(&mut self, bytes: &[u8], at: Instant, arrivals: &mut Vec<Arrival>) {
        let events = self.decoder.feed(bytes, at);
        if self.decoder.take_status_report()
            && let Some(ping) = self.line.answered(at)
        {
            self.presence.set_ping(ping);
        }
        for received in events {
            let is_press = match received.event {
                Event::Key(key) => key.kind != KeyEventKind::Release,
                Event::Mouse(mouse) => mouse.kind != MouseEventKind::Moved,
                _ => true,
            };
            if is_press && !self.presses.try_spend(1, at) {
                continue;
            }
            if is_press {
                self.has_key = true;
                self.active_at = at;
            }
            arrivals.push(Arrival::Event(received, at));
        }
    }

    /// Gives the terminal back, and takes in what it still sends, which would otherwise reach a shell.
    fn leave(mut self, lines: impl Iterator<Item = String>) {
        let text: String =
            lines.map(|line| format!("wallkick: {}\r\n", printable(&line))).collect();
        let until = Instant::now() + self.line.restore(&text);
        while let Ok(message) =
            self.input.recv_timeout(until.saturating_duration_since(Instant::now()))
        {
            match message {
                Input::Bytes(bytes, at) => drop(self.decoder.feed(&bytes, at)),
                Input::End(_) => break,
                _ => {}
            }
        }
    }
}
