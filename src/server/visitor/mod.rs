//! A visitor with plain `ssh`: the whole game, run by a thread of the server and drawn down the line.

mod display;
mod terminal;

use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyEventKind, MouseEventKind};

use self::display::Display;
pub use self::terminal::Terminal;
use super::Shared;
use super::hub::Presence;
use super::names::Named;
use crate::online::{self, Allowance};
use crate::store::{EffectsLevel, FileName, Settings, Store};
use crate::terminal::Decoder;
use crate::text::{Label, printable};
use crate::ui::{App, Destination, Host, HostRequest, Network};

const SLOW_KEYS: &str = "Your ssh may hold each key back for up to 20 ms. For quicker keys, connect with \
    -o ObscureKeystrokeTiming=no.";
const NO_ROOM: &str = "This server has no room for more files, so yours will not be kept.";
/// Pictures that no key asked for come at most this often, all visitors' together.
const PICTURES_A_SECOND: u32 = 1600;
/// With more visitors than this, effects are at most calm.
const CROWD: usize = 24;
/// A second, and at once. Any more are ignored.
const PRESSES: (u32, u32) = (100, 2000);
/// Games that cannot be saved stay in memory.
const MOST_UNSAVED: usize = 100;

pub struct Visitor {
    pub terminal: Terminal,
    pub named: Named,
    /// `None` for a guest.
    pub folder: Option<FileName>,
    pub presence: Presence,
    pub shared: Arc<Shared>,
}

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
    let (display, output) = Display::new(visitor.terminal.size.unwrap_or_default());
    let own_sender = sender.clone();
    std::thread::Builder::new().name("visitor".into()).spawn(move || {
        let shared = Arc::clone(&visitor.shared);
        shared.visitors.fetch_add(1, Ordering::Relaxed);
        // A panic ends this visit, and nothing else.
        let _ =
            panic::catch_unwind(AssertUnwindSafe(|| visit(visitor, display, &input, own_sender)));
        shared.visitors.fetch_sub(1, Ordering::Relaxed);
    })?;
    Ok((sender, output))
}

pub fn idle_too_long(limit: Duration) -> String {
    format!("You were idle for {} minutes, so the server has let you go.", limit.as_secs() / 60)
}

fn visit(
    Visitor { terminal, named, folder, presence, shared }: Visitor,
    display: Display,
    input: &Receiver<Input>,
    sender: Sender<Input>,
) {
    let store = shared.disk.store_of(folder.as_ref());
    let (is_new, is_guest) = (store.size() == 0, store.is_for_one_visit());
    let no_room = (is_guest && folder.is_some()).then(|| NO_ROOM.to_owned());
    if is_new {
        set_up(&store, &named.name);
    }
    let presence = Rc::new(presence);
    let (for_link, waker) =
        (Rc::clone(&presence), online::waker(move || _ = sender.send(Input::Woken)));
    let host = Host {
        network: Some(Network::Inside(Box::new(move || for_link.link(waker.clone())))),
        exports: false,
        thinking: Some(shared.budget.clone()),
    };
    let app = App::hosted(
        host,
        store,
        terminal.capabilities(),
        Destination::Menu,
        display.size(),
        Instant::now(),
    );
    let Ok(mut app) = app else { return };
    let slow_keys = terminal.delays_keys.then(|| SLOW_KEYS.to_owned());
    app.tell([named.why, no_room, slow_keys.clone().filter(|_| is_new)].into_iter().flatten());

    let presses = Allowance::new(PRESSES.0, PRESSES.1, Instant::now());
    let mut visit = Visit {
        app,
        display,
        decoder: Decoder::default(),
        presses,
        name: named.name,
        presence,
        shared,
    };
    let why = panic::catch_unwind(AssertUnwindSafe(|| visit.run(input)));
    let why = why.unwrap_or(Some("The game was stopped by an internal error.".into()));
    let problems = visit.app.shut_down();
    visit.carry_out_requests();
    let guest = folder.is_none().then(|| {
        "You played as a guest. With an SSH key, your settings and replays are kept.".into()
    });
    let lines = why.into_iter().chain(problems.into_iter().filter(|_| !is_guest)).chain(guest);
    visit.leave(input, lines.chain(slow_keys));
}

/// A newcomer's settings have their name, and effects that suit a line.
fn set_up(store: &Store, name: &Label) {
    let usual = Settings::default();
    let name = name.parse().unwrap_or_default();
    // If this cannot be written, the app finds that out and says so.
    let _ = store
        .change_settings(&usual, &Settings { name, effects: EffectsLevel::Calm, ..usual.clone() });
}

struct Visit {
    app: App,
    display: Display,
    decoder: Decoder,
    presses: Allowance,
    name: Label,
    presence: Rc<Presence>,
    shared: Arc<Shared>,
}

impl Visit {
    /// Returns why the visit ended, unless that was the visitor's choice.
    fn run(&mut self, input: &Receiver<Input>) -> Option<String> {
        let (mut active_at, mut has_key) = (Instant::now(), true);
        while !self.app.is_done() {
            let idle_at = active_at + self.shared.limits.idle;
            let next_picture = self.show(std::mem::take(&mut has_key));
            let wake_at =
                next_picture.into_iter().chain(self.decoder.deadline()).fold(idle_at, Instant::min);
            let first = input.recv_timeout(wake_at.saturating_duration_since(Instant::now())).ok();
            self.app.wake(Instant::now());
            // No bytes tell the decoder that the line has been silent.
            let silence = first.is_none().then(|| Input::Bytes(Vec::new(), Instant::now()));
            for message in first.into_iter().chain(silence).chain(input.try_iter()) {
                match message {
                    Input::Bytes(bytes, at) => has_key |= self.take_bytes(&bytes, at),
                    Input::Resize(columns, rows) => {
                        self.start_afresh(terminal::within_limits(columns, rows))
                    }
                    Input::Woken => {}
                    Input::End(why) => return why,
                }
            }
            let now = Instant::now();
            if has_key {
                active_at = now;
            } else if now >= idle_at {
                return Some(idle_too_long(self.shared.limits.idle));
            }
            self.app.advance(now);
            self.carry_out_requests();
            if self.app.unsaved_games() > MOST_UNSAVED {
                return Some(format!("More than {MOST_UNSAVED} of your games could not be saved."));
            }
        }
        None
    }

    /// Draws if the line and the server have room for it. Returns when to look again.
    fn show(&mut self, has_key: bool) -> Option<Instant> {
        let (now, visitors) = (Instant::now(), self.shared.visitors.load(Ordering::Relaxed));
        if self.display.has_just_frozen(now) {
            self.app.stall();
        }
        self.app.limit_effects(match visitors {
            _ if self.display.is_slow(now) => EffectsLevel::Off,
            ..=CROWD => EffectsLevel::Full,
            _ => EffectsLevel::Calm,
        });
        let gap = Duration::from_secs(visitors as u64) / PICTURES_A_SECOND;
        let gap = gap.clamp(display::SHORTEST_GAP, display::LONGEST_GAP);
        match self.display.show(&self.app, if has_key { Duration::ZERO } else { gap }, now) {
            Ok(()) => self.app.wake_at().map(|at| at.max(now + gap)),
            Err(later) => Some(later),
        }
    }

    /// Returns whether they held a key or the like, which is to show at once.
    fn take_bytes(&mut self, bytes: &[u8], at: Instant) -> bool {
        let events = self.decoder.feed(bytes, at);
        if let Some(ping) =
            self.decoder.take_status_report().then(|| self.display.answered(at)).flatten()
        {
            self.presence.set_ping(ping);
        }
        let mut has_key = false;
        for received in events {
            let is_press = match received.event {
                Event::Key(key) => key.kind != KeyEventKind::Release,
                Event::Mouse(mouse) => mouse.kind != MouseEventKind::Moved,
                _ => true,
            };
            if !is_press || self.presses.try_spend(1, at) {
                has_key |= is_press;
                self.app.handle_reported(received, at);
            }
        }
        has_key
    }

    fn start_afresh(&mut self, size: (u16, u16)) {
        self.display.start_afresh(size);
        self.app.handle(Event::Resize(size.0, size.1), Instant::now());
    }

    fn carry_out_requests(&mut self) {
        for request in self.app.take_host_requests() {
            match request {
                HostRequest::Redraw => self.start_afresh(self.display.size()),
                HostRequest::Copy(text) => self.display.copy(&text),
                HostRequest::GameEnded(replay) => {
                    self.shared.hub.enter_game(replay, self.name.clone())
                }
                // A visitor has no process to suspend, and no speaker.
                _ => {}
            }
        }
    }

    /// Gives the terminal back, and takes in what it still sends, which would otherwise reach a shell.
    fn leave(mut self, input: &Receiver<Input>, lines: impl Iterator<Item = String>) {
        let text: String =
            lines.map(|line| format!("wallkick: {}\r\n", printable(&line))).collect();
        let until = Instant::now() + self.display.restore(&text);
        while let Ok(message) = input.recv_timeout(until.saturating_duration_since(Instant::now()))
        {
            match message {
                Input::Bytes(bytes, at) => drop(self.decoder.feed(&bytes, at)),
                Input::End(_) => break,
                _ => {}
            }
        }
    }
}
