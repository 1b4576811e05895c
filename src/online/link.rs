//! A client's line to a server, whether that is across a network or in the same process.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError, TrySendError};
use std::task::Waker;

use super::message::{Backlog, ToClient, ToServer};

/// A session's whole backlog can come at once. A client that leaves more unread has stopped.
pub const MAX_UNREAD: usize = Backlog::<ToServer>::MAX_MESSAGES + 100;

/// A client's end of its line. Neither sending nor receiving ever waits. Dropping it says goodbye.
pub struct Link {
    send: Box<dyn Fn(ToServer) + Send>,
    inbox: Option<Receiver<Arc<ToClient>>>,
    dial: Option<Box<dyn Fn() -> Link + Send>>,
}

/// Where a link's messages come from. Dropping it ends the link.
pub struct FarEnd {
    inbox: Option<SyncSender<Arc<ToClient>>>,
    waker: Waker,
}

impl Link {
    /// `waker` is woken by each message that arrives.
    pub fn new(send: impl Fn(ToServer) + Send + 'static, waker: Waker) -> (Self, FarEnd) {
        let (sender, inbox) = mpsc::sync_channel(MAX_UNREAD);
        let link = Self { send: Box::new(send), inbox: Some(inbox), dial: None };
        (link, FarEnd { inbox: Some(sender), waker })
    }

    /// `dial` gives another line to the same server.
    pub fn redialled_by(mut self, dial: impl Fn() -> Self + Send + 'static) -> Self {
        self.dial = Some(Box::new(dial));
        self
    }

    pub fn can_redial(&self) -> bool {
        self.dial.is_some()
    }

    /// Gives up its line without a goodbye, and takes another.
    pub fn redial(&mut self) {
        let Some(dial) = self.dial.take() else { return };
        self.send = Box::new(drop);
        *self = dial();
        self.dial = Some(dial);
    }

    pub fn send(&self, message: ToServer) {
        (self.send)(message);
    }

    /// The next message that has arrived. However the link ends, the last says why.
    pub fn receive(&mut self) -> Option<Arc<ToClient>> {
        let message = match self.inbox.as_ref()?.try_recv() {
            Ok(message) => message,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => {
                Arc::new(ToClient::Failed("The connection to the server was lost.".into()))
            }
        };
        if matches!(*message, ToClient::Bye { .. } | ToClient::Failed(_)) {
            self.inbox = None;
        }
        Some(message)
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.send(ToServer::Bye);
    }
}

impl FarEnd {
    /// Returns false if the client has stopped reading.
    pub fn deliver(&self, message: Arc<ToClient>) -> bool {
        let result = self.inbox.as_ref().map(|inbox| inbox.try_send(message));
        self.waker.wake_by_ref();
        !matches!(result, Some(Err(TrySendError::Full(_))))
    }
}

impl Drop for FarEnd {
    fn drop(&mut self) {
        self.inbox = None;
        self.waker.wake_by_ref();
    }
}

/// A waker that calls `wake`.
pub fn waker(wake: impl Fn() + Send + Sync + 'static) -> Waker {
    struct Call<F>(F);
    impl<F: Fn()> std::task::Wake for Call<F> {
        fn wake(self: Arc<Self>) {
            self.0();
        }
    }
    Arc::new(Call(wake)).into()
}
