//! The thread that talks to the system, so that the game never waits for it.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::task::Waker;
use std::thread;
use std::time::{Duration, Instant};

use super::output::Stream;
use super::{Cue, Device, SoundError};

/// While the thread is held up, it keeps no more orders than this.
const MAX_WAITING: usize = 32;
/// A cue that has waited this long would only confuse.
const TOO_LATE: Duration = Duration::from_millis(300);
const BETWEEN_TRIES: Duration = Duration::from_secs(1);
/// After this long without a cue the stream is closed, so that the sound card may sleep.
const MAX_IDLE: Duration = Duration::from_secs(60);
const MAX_CHECK_TIME: Duration = Duration::from_secs(3);

/// Cues that begin together.
struct Order {
    cues: Vec<Cue>,
    volume: u8,
    at: Instant,
}

/// The event loop's end of the sound thread.
pub struct Speaker {
    device: Device,
    waker: Waker,
    /// There is a thread only while the volume is above 0.
    thread: Option<Channels>,
}

/// The ways to and from the sound thread, which ends when they are dropped.
struct Channels {
    orders: SyncSender<Order>,
    /// For each [`Cue::Test`], whether there was an output to play it on.
    test_results: Receiver<bool>,
}

impl Speaker {
    /// `waker` is woken when [`Self::take_test_result`] has something new.
    pub fn new(device: Device, waker: Waker) -> Self {
        Self { device, waker, thread: None }
    }

    /// Never blocks, and never fails: what cannot be played now is left out.
    pub fn play(&mut self, cues: Vec<Cue>, volume: u8) {
        if volume == 0 {
            self.thread = None;
            return;
        }
        let thread =
            self.thread.get_or_insert_with(|| start(self.device.clone(), self.waker.clone()));
        if !cues.is_empty() {
            let _ = thread.orders.try_send(Order { cues, volume, at: Instant::now() });
        }
    }

    /// Whether the latest test sound found an output, once that is known.
    pub fn take_test_result(&mut self) -> Option<bool> {
        self.thread.as_ref()?.test_results.try_iter().last()
    }

    /// Says where sound would come out, or why it would not, without making any.
    pub fn check(device: Device) -> Result<String, SoundError> {
        // Even connecting can block for good.
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || sender.send(device.describe()));
        receiver.recv_timeout(MAX_CHECK_TIME).unwrap_or(Err(SoundError::NoAnswer))
    }
}

fn start(device: Device, waker: Waker) -> Channels {
    let (orders, order_receiver) = mpsc::sync_channel(MAX_WAITING);
    let (result_sender, test_results) = mpsc::channel();
    let _ = thread::Builder::new()
        .name("sound".into())
        .spawn(move || serve(&device, &order_receiver, &result_sender, &waker));
    Channels { orders, test_results }
}

fn serve(device: &Device, orders: &Receiver<Order>, test_results: &Sender<bool>, waker: &Waker) {
    let mut stream = device.open().ok();
    let mut next_try = Instant::now();
    loop {
        let wants_samples = stream.as_ref().is_some_and(Stream::wants_samples);
        match orders.recv_timeout(if wants_samples { Duration::ZERO } else { MAX_IDLE }) {
            Ok(order) => {
                let is_in_time = || order.at.elapsed() < TOO_LATE;
                stream.take_if(|stream| stream.is_broken());
                if stream.is_none() && is_in_time() && Instant::now() >= next_try {
                    next_try = Instant::now() + BETWEEN_TRIES;
                    stream = device.open().ok();
                }
                if let Some(stream) = stream.as_mut().filter(|_| is_in_time()) {
                    stream.play(&order.cues, order.volume);
                }
                if order.cues.contains(&Cue::Test) && test_results.send(stream.is_some()).is_ok() {
                    waker.wake_by_ref();
                }
            }
            Err(RecvTimeoutError::Timeout) if wants_samples => {
                stream.take_if(|stream| stream.send_samples().is_err());
            }
            Err(RecvTimeoutError::Timeout) => stream = None,
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
