//! The real server on loopback, and the clients that reach it.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::task::Waker;
use std::time::{Duration, Instant};

use russh::keys::PrivateKey;
use russh::{Channel, ChannelMsg, client};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;
use tokio::runtime::Runtime;
use wallkick::Frames;
use wallkick::internal::bot::{BotPlayer, Skill};
use wallkick::internal::online::ssh::{self, Connection};
use wallkick::internal::online::{
    Address, Client, Headless, Limits, Link, Log, Naming, Options, Plan, Server, ToServer,
};
use wallkick::internal::store::Store;

use crate::online::world::scrapper;

/// Only a test that fails waits this long.
pub const PATIENCE: Duration = Duration::from_secs(90);
/// A race that is over in a moment.
const DASH: &str = r#"(based_on: "sprint", title: "Dash", rules: (goal: Rows(2)))"#;

pub fn wallkick(home: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wallkick"));
    command.args(args).env("WALLKICK_HOME", home);
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn printed(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}

#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !is_so() {
        assert!(Instant::now() < deadline, "it never came to this: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// What a process has printed, once it has ended. That must fit in its pipes.
#[track_caller]
pub fn output_of(mut process: Child) -> Output {
    wait_until("the process ends", || process.try_wait().unwrap().is_some());
    process.wait_with_output().unwrap()
}

pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// `wallkick serve`, as a process.
pub struct Serving {
    pub address: Address,
    pub home: Arc<TempDir>,
    process: Child,
    output: Arc<Mutex<String>>,
}

impl Serving {
    pub fn start(args: &[&str]) -> Self {
        let home = TempDir::new().unwrap();
        std::fs::create_dir(home.path().join("modes")).unwrap();
        std::fs::write(home.path().join("modes/dash.ron"), DASH).unwrap();
        Self::in_home(Arc::new(home), "127.0.0.1:0", args)
    }

    pub fn in_home(home: Arc<TempDir>, listen: &str, args: &[&str]) -> Self {
        let mut process =
            wallkick(home.path(), &["serve", "--listen", listen]).args(args).spawn().unwrap();
        let mut lines =
            BufReader::new(process.stdout.take().unwrap()).lines().map_while(Result::ok);
        let address = lines.next().unwrap().rsplit(' ').next().unwrap().parse().unwrap();
        let output = Arc::new(Mutex::new(String::new()));
        let shared = Arc::clone(&output);
        std::thread::spawn(move || {
            for line in lines {
                *shared.lock().unwrap() += &(line + "\n");
            }
        });
        Self { address, home, process, output }
    }

    pub fn output(&self) -> String {
        self.output.lock().unwrap().clone()
    }

    #[track_caller]
    pub fn logs(&self, words: &str) {
        wait_until(words, || self.output().contains(words));
    }

    /// A headless bot in a race of the server's own mode.
    pub fn bot(&self, home: &Path, args: &[&str]) -> Child {
        let address = self.address.to_string();
        wallkick(home, &["join", &address, "--room", "r", "--mode", "dash", "--json"])
            .args(args)
            .spawn()
            .unwrap()
    }

    /// Returns its exit status.
    pub fn stop(&mut self, signal: Signal) -> Option<i32> {
        kill_process(Pid::from_child(&self.process), signal).unwrap();
        wait_until("the server ends", || self.process.try_wait().unwrap().is_some());
        self.process.wait().unwrap().code()
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// A server within the test, for limits that have no flag. It lasts as long as the result.
pub fn serve_within(limits: Limits) -> (Address, impl Sized) {
    let home = TempDir::new().unwrap();
    let runtime = Runtime::new().unwrap();
    let options =
        Options { listen: ([127, 0, 0, 1], 0).into(), allowed: None, limits, log: Log::new().0 };
    let server = Server::bind(&Store::at(home.path()), options).unwrap();
    let address = server.invitation().unwrap().address;
    runtime.spawn(server.run(std::future::pending()));
    (address, (runtime, home))
}

/// A native client that says that a person plays it. The bot does, for speed.
pub struct Person {
    pub bot: Headless,
    /// Every message from the server, with all that it holds.
    pub heard: String,
    pub results: usize,
    link: Link,
}

impl Person {
    /// Their key is in `home`. They are ready once two are seated.
    pub fn join(server: &Serving, home: &Path, naming: Naming) -> Self {
        let link =
            ssh::join(Store::at(home), server.address.clone(), naming, Waker::noop().clone());
        // Two that played alike would draw every round of a race.
        static NEXT_PACE: AtomicU32 = AtomicU32::new(0);
        let pace = Frames(8 + NEXT_PACE.fetch_add(1, Ordering::Relaxed) % 16);
        let skill = Skill { pace, ..scrapper(0) };
        let player = Box::new(move |setup: &_| BotPlayer::headless(setup, skill).into());
        let mut bot = Headless::new(Plan { enter: Vec::new(), players: 2, player });
        bot.client = Client::of_person();
        let mut person = Self { bot, heard: String::new(), results: 0, link };
        wait_until("a welcome", || person.run().bot.client.member.is_some());
        person
    }

    /// Reads what has come, plays what is due, and sends what there is to send.
    pub fn run(&mut self) -> &mut Self {
        while let Some(message) = self.link.receive() {
            self.heard += &format!("{message:?}\n");
            let result = self.bot.receive(&message, Instant::now());
            self.results += usize::from(matches!(result, Ok(Some(_))));
        }
        self.bot.advance(Instant::now());
        for message in self.bot.client.take_outbox() {
            self.link.send(message);
        }
        self
    }

    /// Sends `message`, and waits until something with `words` comes after that.
    #[track_caller]
    pub fn ask(&mut self, message: ToServer, words: &str) -> &mut Self {
        let before = self.heard.len();
        self.bot.client.send(message);
        wait_until(words, || self.run().heard[before..].contains(words));
        self
    }
}

/// A session with a terminal, as plain `ssh` has.
pub struct Visitor {
    pub runtime: Runtime,
    pub channel: Channel<client::Msg>,
    pub terminal: vt100::Parser,
    pub received: Vec<u8>,
    /// Whether its terminal answers status queries.
    pub answers: bool,
    _connection: Connection,
}

impl Visitor {
    /// Logged in, with a channel on which nothing has been asked for.
    pub fn connect(address: &Address, name: &str, key: &PrivateKey) -> anyhow::Result<Self> {
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let connection = runtime.block_on(ssh::dial(address, name, key.clone(), None))?;
        let channel = runtime.block_on(connection.open_session())?;
        let terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        Ok(Self {
            runtime,
            channel,
            terminal,
            received: Vec::new(),
            answers: true,
            _connection: connection,
        })
    }

    pub fn arrive(address: &Address, name: &str, key: &PrivateKey) -> Self {
        let mut visitor = Self::with_terminal(address, name, key);
        visitor.sees("Marathon");
        visitor
    }

    pub fn with_terminal(address: &Address, name: &str, key: &PrivateKey) -> Self {
        let visitor = Self::connect(address, name, key).unwrap();
        visitor.runtime.block_on(async {
            visitor.channel.request_pty(true, "xterm-256color", 80, 24, 0, 0, &[]).await.unwrap();
            visitor.channel.request_shell(true).await.unwrap();
        });
        visitor
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        let _ = self.runtime.block_on(self.channel.data_bytes(keys.to_owned()));
        self
    }

    /// Presses and releases keys as kitty reports them, so that none is taken for a repeat.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.send(
            &keys
                .chars()
                .map(|key| format!("\x1b[{0}u\x1b[{0};1:3u", key as u32))
                .collect::<String>(),
        )
    }

    pub fn text(&self) -> String {
        self.terminal.screen().contents()
    }

    /// Takes in what comes within a moment. Returns false once the session has ended.
    pub fn read(&mut self) -> bool {
        let next =
            async { tokio::time::timeout(Duration::from_millis(50), self.channel.wait()).await };
        match self.runtime.block_on(next) {
            Ok(None | Some(ChannelMsg::Close | ChannelMsg::Failure)) => return false,
            Ok(Some(ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. })) => {
                self.terminal.process(&data);
                self.received.extend_from_slice(&data);
                if self.answers && data.ends_with(b"\x1b[5n") {
                    self.send("\x1b[0n");
                }
            }
            _ => {}
        }
        true
    }

    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Self {
        self.press_until("", words)
    }

    /// Presses `keys` again and again.
    #[track_caller]
    pub fn press_until(&mut self, keys: &str, words: &str) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        let mut press_at = Instant::now();
        while !self.text().contains(words) {
            if Instant::now() >= press_at && !keys.is_empty() {
                press_at = Instant::now() + Duration::from_millis(60);
                self.press(keys);
            }
            assert!(self.read() && Instant::now() < deadline, "no {words:?} in\n{}", self.text());
        }
        self
    }

    /// Returns what is left on the terminal.
    pub fn wait_for_end(&mut self) -> String {
        let deadline = Instant::now() + PATIENCE;
        while self.read() {
            assert!(Instant::now() < deadline, "it goes on:\n{}", self.text());
        }
        assert!(
            !self.terminal.screen().alternate_screen() && !self.terminal.screen().hide_cursor()
        );
        self.text().replace('\n', " ")
    }
}
