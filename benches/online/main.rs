//! What one machine carries: `cargo bench --bench online -- visitors|native|delay [SECONDS]`.
//!
//! The server is a process of its own on loopback, and this one makes the load. It reads `/proc`,
//! so it runs on Linux only.

mod delay;
mod greedy;
mod native;
mod visitors;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use wallkick::internal::online::Address;

/// What SSH adds to each piece of data that it sends, at most.
const SSH_OVERHEAD: usize = 48;

fn main() {
    let args: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).collect();
    let length = Duration::from_secs(args.get(1).map_or(600, |it| it.parse().expect("seconds")));
    let is_chosen = |part| args.first().is_none_or(|chosen| chosen == part);
    if is_chosen("delay") {
        delay::run();
    }
    if is_chosen("visitors") {
        under_load("ssh visitors, key to screen", 400, length, visitors::play);
    }
    if is_chosen("native") {
        under_load("native clients, round trip through the lobby", 1000, length, native::play);
    }
}

/// What the clients have seen.
#[derive(Default)]
struct Tally {
    playing: AtomicUsize,
    bytes: AtomicUsize,
    pieces: AtomicUsize,
    forfeits: AtomicUsize,
    reconnections: AtomicUsize,
    latencies: Mutex<Vec<Duration>>,
}

fn under_load<F>(
    title: &str,
    clients: usize,
    length: Duration,
    play: fn(Address, usize, &'static Tally) -> F,
) where
    F: Future<Output = anyhow::Result<()>> + Send + 'static,
{
    let server = Server::start();
    let tally: &'static Tally = Box::leak(Box::default());
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let empty = server.megabytes();
    for number in 0..clients {
        let client = play(server.address.clone(), number, tally);
        runtime.spawn(async move {
            tokio::time::sleep(Duration::from_millis(23) * number as u32).await;
            client.await.unwrap_or_else(|error| eprintln!("client {number}: {error:#}"));
            tally.playing.fetch_sub(1, Ordering::Relaxed);
        });
    }
    let patience = Instant::now() + Duration::from_secs(60);
    while tally.playing.load(Ordering::Relaxed) != clients {
        assert!(Instant::now() < patience, "only {:?} have begun to play", tally.playing);
        std::thread::sleep(Duration::from_millis(100));
    }
    let take = |count: &AtomicUsize| count.swap(0, Ordering::Relaxed) as f64;
    take(&tally.bytes);
    take(&tally.pieces);
    take(&tally.forfeits);
    take(&tally.reconnections);
    tally.latencies.lock().unwrap().clear();
    let processes = [server.process.id(), std::process::id()];
    let start = Instant::now();
    let cpu_before = processes.map(cpu_seconds);
    let memory: Vec<_> = (0..10)
        .map(|_| {
            std::thread::sleep(length / 10);
            server.megabytes()
        })
        .collect();
    let seconds = start.elapsed().as_secs_f64();
    let cpu = processes.map(cpu_seconds);
    let each = |total: f64| total / seconds / clients as f64;

    println!(
        "{clients} {title}: {}",
        percentiles(std::mem::take(&mut tally.latencies.lock().unwrap()))
    );
    println!(
        "  each: {:.2} pieces a second, {:.2} kB/s, {:.2} MB",
        each(take(&tally.pieces)),
        each(take(&tally.bytes)) / 1000.0,
        (memory[9] - empty) / clients as f64
    );
    println!("  server's MB: {empty:.0} when empty, then {memory:.0?} over {seconds:.0} s");
    println!(
        "  cores: {:.2} for the server, {:.2} for the load",
        (cpu[0] - cpu_before[0]) / seconds,
        (cpu[1] - cpu_before[1]) / seconds
    );
    println!(
        "  still playing: {}; reconnections: {}; forfeits: {}",
        tally.playing.load(Ordering::Relaxed),
        take(&tally.reconnections),
        take(&tally.forfeits)
    );
    let own = delay::time_keys_in_a_match(&server.address.to_string());
    println!("  one more player with `join`, key to screen: {}", percentiles(own));
    runtime.shutdown_background();
}

fn percentiles(mut times: Vec<Duration>) -> String {
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0;
    format!("median {:.2} ms, 99th percentile {:.2} ms, of {}", at(50), at(99), times.len())
}

/// The cells in these columns of the rows of a well.
fn picture(screen: &vt100::Screen, columns: std::ops::Range<u16>) -> Vec<Option<vt100::Cell>> {
    (2..21)
        .flat_map(|row| {
            columns.clone().step_by(2).map(move |column| screen.cell(row, column).cloned())
        })
        .collect()
}

fn cpu_seconds(process: u32) -> f64 {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
}

struct Server {
    process: Child,
    address: Address,
    _home: TempDir,
}

impl Server {
    fn start() -> Self {
        let home = TempDir::new().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_wallkick"));
        command
            .args(["serve", "--listen", "127.0.0.1:0", "--max-connections", "1200"])
            .env("WALLKICK_HOME", home.path());
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let address = lines.next().unwrap().unwrap().rsplit(' ').next().unwrap().parse().unwrap();
        std::thread::spawn(move || lines.count());
        Self { process, address, _home: home }
    }

    fn megabytes(&self) -> f64 {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("VmRSS")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
