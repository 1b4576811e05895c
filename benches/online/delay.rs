//! Key to screen in the real binary: in a match through a slow line, and in a game alone.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use tempfile::TempDir;

use crate::{Server, percentiles, picture};

const ONE_WAY: Duration = Duration::from_millis(75);
const KEYS: usize = 100;

pub fn run() {
    let server = Server::start();
    let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
    let through = proxy.local_addr().unwrap().to_string();
    let direct = server.address.to_string();
    thread::spawn(move || {
        for near in proxy.incoming().flatten() {
            let far = TcpStream::connect(&direct).unwrap();
            pass_on_late(near.try_clone().unwrap(), far.try_clone().unwrap());
            pass_on_late(far, near);
        }
    });
    let mut alone = Vec::new();
    let mut online = Vec::new();
    for _ in 0..3 {
        alone.extend(time_keys(&["play", "marathon"], None, 30..50));
        online.extend(time_keys_in_a_match(&through));
    }
    println!("key to screen, alone: {}", percentiles(alone));
    println!("key to screen, in a match at 150 ms of ping: {}", percentiles(online));
}

pub fn time_keys_in_a_match(address: &str) -> Vec<Duration> {
    time_keys(&["join", address], Some("Quick play"), 16..32)
}

fn pass_on_late(mut from: TcpStream, mut to: TcpStream) {
    to.set_nodelay(true).unwrap();
    let (sender, pieces) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = [0; 16_384];
        while let Ok(length @ 1..) = from.read(&mut bytes) {
            let _ = sender.send((Instant::now() + ONE_WAY, bytes[..length].to_vec()));
        }
    });
    thread::spawn(move || {
        for (due, bytes) in pieces {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            let _ = to.write_all(&bytes);
        }
        to.shutdown(std::net::Shutdown::Both)
    });
}

/// Presses Enter once `menu` is shown, and then times left and right until the well's picture changes.
fn time_keys(args: &[&str], menu: Option<&str>, well: std::ops::Range<u16>) -> Vec<Duration> {
    let home = TempDir::new().unwrap();
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_wallkick"));
    command.args(args);
    command.env("WALLKICK_HOME", home.path());
    command.env("TERM", "xterm-256color");
    command.env("LC_ALL", "C.UTF-8");
    let mut game = pty.slave.spawn_command(command).unwrap();
    let mut reader = pty.master.try_clone_reader().unwrap();
    let mut keys = pty.master.take_writer().unwrap();
    let (sender, output) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = [0; 16_384];
        while let Ok(length @ 1..) = reader.read(&mut bytes) {
            let _ = sender.send((Instant::now(), bytes[..length].to_vec()));
        }
    });
    let mut terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
    // Returns when `is_so` came to hold, or the screen as it is after `patience`.
    let mut watch = |patience: u64, is_so: &dyn Fn(&vt100::Screen) -> bool| {
        let end = Instant::now() + Duration::from_millis(patience);
        while let Ok((at, bytes)) =
            output.recv_timeout(end.saturating_duration_since(Instant::now()))
        {
            terminal.process(&bytes);
            if is_so(terminal.screen()) {
                return Ok(at);
            }
        }
        Err(picture(terminal.screen(), well.clone()))
    };
    if let Some(menu) = menu {
        watch(20_000, &|screen| screen.contents().contains(menu)).expect("the lobby");
        keys.write_all(b"\r").unwrap();
    }
    watch(20_000, &|screen| screen.contents().contains("HOLD")).expect("the game");
    let _ = watch(2500, &|_| false);
    let times = (0..KEYS).map(|count| {
        let before = watch(61, &|_| false).unwrap_err();
        let since = Instant::now();
        keys.write_all([b"\x1b[D", b"\x1b[C"][count % 2]).unwrap();
        watch(2000, &|screen| picture(screen, well.clone()) != before)
            .expect("the piece moves")
            .saturating_duration_since(since)
    });
    let times = times.collect();
    game.kill().unwrap();
    times
}
