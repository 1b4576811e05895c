//! The thread that talks to the system, so that the game never waits for it.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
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
    /// There is a thread only while the volume is above 0. It ends when this is dropped.
    orders: Option<SyncSender<Order>>,
}

impl Speaker {
    pub fn new(device: Device) -> Self {
        Self { device, orders: None }
    }

    /// Never blocks, and never fails: what cannot be played now is left out.
    pub fn play(&mut self, cues: Vec<Cue>, volume: u8) {
        if volume == 0 {
            self.orders = None;
            return;
        }
        let orders = self.orders.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::sync_channel(MAX_WAITING);
            let device = self.device.clone();
            let _ = thread::Builder::new()
                .name("sound".into())
                .spawn(move || serve(&device, &receiver));
            sender
        });
        if !cues.is_empty() {
            let _ = orders.try_send(Order { cues, volume, at: Instant::now() });
        }
    }

    /// Says where sound would come out, or why it would not, without making any.
    pub fn check(self) -> Result<String, SoundError> {
        // Even connecting can block for good.
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || sender.send(self.device.describe()));
        receiver.recv_timeout(MAX_CHECK_TIME).unwrap_or(Err(SoundError::NoAnswer))
    }
}

fn serve(device: &Device, orders: &Receiver<Order>) {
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
            }
            Err(RecvTimeoutError::Timeout) if wants_samples => {
                stream.take_if(|stream| stream.send_samples().is_err());
            }
            Err(RecvTimeoutError::Timeout) => stream = None,
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
