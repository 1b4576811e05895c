//! An outside program as a child process, with a thread for each of its pipes so that nothing
//! that it does can hold up the game.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicIsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender, TryRecvError};
use std::thread;

use super::{Reply, Request};
use crate::text::{Label, printable, without_bom};

/// The most that a program may print from one message that the game knows to the next.
const MAX_BYTES: u64 = 1 << 20;
/// How much of a bad line a failure quotes.
const QUOTED_CHARS: usize = 40;

/// Why an outside program cannot play, or play on. Each message follows the program's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("cannot play this mode: the protocol is for SRS with hold, in a well ten wide")]
    OtherRules,
    #[error("could not be started: {0}")]
    NotStarted(Label),
    #[error("refused the rules")]
    RefusedRules,
    #[error("gave no answer for {seconds} seconds")]
    Silent { seconds: u32 },
    #[error("ended{}", .code.map(|code| format!(" with exit code {code}")).unwrap_or_default())]
    Ended { code: Option<i32> },
    #[error("printed a line that is not a message of the protocol: {0}")]
    Rubbish(String),
    #[error("printed over {} KiB without an answer", MAX_BYTES >> 10)]
    Flood,
    #[error("sent a message that was not asked for")]
    OutOfTurn,
    #[error("found no move")]
    NoMove,
    #[error("played {played}, but {cause}")]
    Illegal { played: String, cause: super::Refusal },
    #[error("played {played}, where the piece cannot get to and rest")]
    Unreachable { played: String },
}

/// A running program, and the channels to the threads at its pipes.
pub(super) struct Program {
    child: Child,
    requests: Sender<Request>,
    replies: Receiver<Result<Reply, Failure>>,
    /// How many of `replies` are there to be taken.
    unread: Arc<AtomicIsize>,
    has_ended: bool,
}

impl Program {
    pub fn start(program: &OsStr, arguments: &[impl AsRef<OsStr>]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // In a group of its own, whatever a wrapper script has started can be ended with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (requests, inbox) = mpsc::channel::<Request>();
        // A program that answers without being asked fills this, and then has to wait.
        let (outbox, replies) = mpsc::sync_channel(4);
        let unread = Arc::<AtomicIsize>::default();
        let started =
            Self { child, requests, replies, unread: Arc::clone(&unread), has_ended: false };

        let (mut input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        thread::Builder::new().name("tbp requests".into()).spawn(move || -> io::Result<()> {
            for request in inbox {
                input.write_all((serde_json::to_string(&request)? + "\n").as_bytes())?;
            }
            Ok(())
        })?;
        thread::Builder::new()
            .name("tbp replies".into())
            .spawn(move || forward(BufReader::new(output), &outbox, &unread))?;
        Ok(started)
    }

    pub fn send(&self, request: Request) {
        // If the program has closed its input, that shows later as a timeout or as its exit.
        let _ = self.requests.send(request);
    }

    pub fn has_reply(&self) -> bool {
        self.unread.load(Ordering::Acquire) > 0
    }

    /// The next message, if one has come.
    pub fn reply(&mut self) -> Result<Option<Reply>, Failure> {
        match self.replies.try_recv() {
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) | Ok(Err(Failure::Ended { .. })) => {
                self.kill();
                Err(Failure::Ended { code: self.child.wait().ok().and_then(|end| end.code()) })
            }
            Ok(reply) => {
                self.unread.fetch_sub(1, Ordering::AcqRel);
                reply.map(Some)
            }
        }
    }

    /// Only the first call does anything: once the child has been waited for, its id may be another's.
    pub fn kill(&mut self) {
        if self.has_ended {
            return;
        }
        self.has_ended = true;
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        let _ = self.child.kill();
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.kill();
        let _ = self.child.wait();
    }
}

/// Passes on each message of `output`, and last of all the reason that there are no more.
fn forward(
    mut output: impl BufRead,
    outbox: &SyncSender<Result<Reply, Failure>>,
    unread: &AtomicIsize,
) {
    loop {
        let reply = read_reply(&mut output);
        let is_last = reply.is_err();
        let is_heard = outbox.send(reply).is_ok();
        unread.fetch_add(1, Ordering::AcqRel);
        if is_last || !is_heard {
            return;
        }
    }
}

/// Skips blank lines and, as the protocol asks, messages of types that it does not know.
fn read_reply(output: &mut impl BufRead) -> Result<Reply, Failure> {
    let mut output = output.take(MAX_BYTES);
    let mut line = Vec::new();
    loop {
        line.clear();
        let length = output.read_until(b'\n', &mut line).unwrap_or(0);
        if output.limit() == 0 {
            return Err(Failure::Flood);
        } else if length == 0 {
            return Err(Failure::Ended { code: None });
        }
        let text = String::from_utf8_lossy(&line);
        let text = without_bom(&text).trim();
        if text.is_empty() {
            continue;
        }
        match serde_json::from_str(text) {
            Ok(Reply::Unknown) => {}
            Ok(reply) => return Ok(reply),
            Err(error) => {
                let quote = shortened(text);
                let cause = shortened(&error.to_string());
                return Err(Failure::Rubbish(format!("{quote} ({cause})")));
            }
        }
    }
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}
