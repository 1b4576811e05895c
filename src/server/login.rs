//! Logging in, as far as the request for the game. Whatever SSH offers and is not handled here,
//! such as forwarding, russh refuses.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use russh::keys::{Certificate, PrivateKey, PublicKey};
use russh::server::{
    Auth, ChannelOpenHandle, Config, Handler, Msg, PublicKeyOffer, Response, Session,
    VerifiedPublicKey,
};
use russh::{Channel, ChannelId, MethodKind, MethodSet, Preferred, Pty, SshId, cipher, kex, mac};
use tokio::sync::oneshot;

use super::shared::Shared;
use super::visitor::Terminal;
use crate::online::ssh::SUBSYSTEM;

/// How the server introduces itself.
pub const ID: &str = concat!("SSH-2.0-Wallkick_", env!("CARGO_PKG_VERSION"));

pub fn config(host_keys: Vec<PrivateKey>, needs_key: bool) -> Config {
    let mut config = Config::default();
    config.server_id = SshId::Standard(Cow::Borrowed(ID));
    config.keys = host_keys;
    config.methods = methods(needs_key);
    config.preferred = algorithms();
    // No secret can be guessed here, and every client begins with a try that is refused.
    config.auth_rejection_time = Duration::ZERO;
    config.auth_rejection_time_initial = Some(Duration::ZERO);
    config.max_auth_attempts = 20;
    config.max_channels = 2;
    config.window_size = 64 << 10;
    // Each variable that a client sends waits here until its game begins.
    config.channel_buffer_size = 256;
    // The session watches the line itself, once the client has logged in.
    config.keepalive_interval = None;
    config.inactivity_timeout = None;
    config
}

/// russh's own choice, and what OpenSSH's server offers by default besides.
fn algorithms() -> Preferred {
    let usual = Preferred::DEFAULT;
    let kex = [
        kex::ECDH_SHA2_NISTP256,
        kex::ECDH_SHA2_NISTP384,
        kex::ECDH_SHA2_NISTP521,
        kex::DH_G16_SHA512,
    ];
    Preferred {
        kex: [&usual.kex[..], &kex].concat().into(),
        cipher: [&usual.cipher[..], &[cipher::AES_128_GCM]].concat().into(),
        mac: [&usual.mac[..], &[mac::HMAC_SHA1_ETM, mac::HMAC_SHA1]].concat().into(),
        ..usual
    }
}

/// Keyboard-interactive lets in those without a key, and asks them nothing.
fn methods(needs_key: bool) -> MethodSet {
    if needs_key {
        MethodSet::from(&[MethodKind::PublicKey][..])
    } else {
        MethodSet::from(&[MethodKind::PublicKey, MethodKind::KeyboardInteractive][..])
    }
}

/// Someone who has logged in, and what they have asked for.
pub struct Arrival {
    pub user: String,
    /// `None` for a guest.
    pub key: Option<PublicKey>,
    pub channel: Channel<Msg>,
    pub service: Service,
}

/// What a client has asked for.
pub enum Service {
    /// The game, drawn by the server.
    Screen(Terminal),
    /// The native client's messages.
    Messages,
    /// Something that is not offered, with what to tell them.
    Refused(&'static str),
}

/// A connection on its way in. It answers what the client asks before the game begins.
pub struct Login {
    shared: Arc<Shared>,
    /// Once it has logged in: the user, and the key unless it is a guest.
    identity: Option<(String, Option<PublicKey>)>,
    channel: Option<Channel<Msg>>,
    terminal: Terminal,
    /// A connection has one session.
    arrival: Option<oneshot::Sender<Arrival>>,
}

impl Login {
    pub fn new(shared: Arc<Shared>) -> (Self, oneshot::Receiver<Arrival>) {
        let (sender, arrival) = oneshot::channel();
        let terminal = Terminal::default();
        let login = Self { shared, identity: None, channel: None, terminal, arrival: Some(sender) };
        (login, arrival)
    }

    fn judge(&self, key: Option<&PublicKey>) -> Auth {
        match &self.shared.allowed {
            Some(allowed) if !key.is_some_and(|key| allowed.contains(key)) => self.try_another(),
            _ => Auth::Accept,
        }
    }

    fn try_another(&self) -> Auth {
        Auth::Reject {
            proceed_with_methods: Some(methods(self.shared.allowed.is_some())),
            partial_success: false,
        }
    }

    fn admit(&mut self, user: &str, key: Option<&PublicKey>) -> Auth {
        let verdict = self.judge(key);
        self.identity = (verdict == Auth::Accept).then(|| (user.to_owned(), key.cloned()));
        verdict
    }

    fn begin(
        &mut self,
        id: ChannelId,
        service: Service,
        session: &mut Session,
    ) -> Result<(), russh::Error> {
        let Some((channel, (user, key))) = self.channel.take().zip(self.identity.clone()) else {
            return session.channel_failure(id);
        };
        if let Some(arrival) = self.arrival.take() {
            let _ = arrival.send(Arrival { user, key, channel, service });
        }
        session.channel_success(id)
    }
}

impl Handler for Login {
    type Error = russh::Error;

    async fn authentication_banner(&mut self) -> Result<Option<String>, Self::Error> {
        Ok(self
            .shared
            .allowed
            .as_ref()
            .map(|_| "This Wallkick server admits only listed keys.\r\n".into()))
    }

    /// To accept this would be never to see the client's key.
    async fn auth_none(&mut self, _: &str) -> Result<Auth, Self::Error> {
        Ok(self.try_another())
    }

    async fn auth_publickey_offered(
        &mut self,
        _: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Result<Auth, Self::Error> {
        Ok(self.judge(Some(offer.public_key)))
    }

    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Self::Error> {
        Ok(self.admit(user, Some(key.public_key)))
    }

    /// The client has proved that it holds the certified key. Who signed that is of no concern here.
    async fn auth_openssh_certificate(
        &mut self,
        user: &str,
        certificate: &Certificate,
    ) -> Result<Auth, Self::Error> {
        Ok(self.admit(user, Some(&certificate.public_key().clone().into())))
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Self::Error> {
        Ok(self.admit(user, None))
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        // Dropping the reply refuses.
        if self.arrival.is_some() && self.channel.is_none() {
            self.channel = Some(channel);
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        self.terminal.set_variable("TERM", term);
        self.terminal.set_size(columns, rows);
        session.channel_success(id)
    }

    async fn env_request(
        &mut self,
        id: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        self.terminal.set_variable(name, value);
        session.channel_success(id)
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        session.channel_failure(id)
    }

    async fn shell_request(
        &mut self,
        id: ChannelId,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        let mut terminal = std::mem::take(&mut self.terminal);
        terminal.delays_keys = delays_keys(session.remote_sshid());
        let service = match terminal.size {
            Some(_) => Service::Screen(terminal),
            None => Service::Refused("Wallkick needs a terminal. Run ssh in one, or add -tt."),
        };
        self.begin(id, service, session)
    }

    async fn exec_request(
        &mut self,
        id: ChannelId,
        _: &[u8],
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        self.begin(
            id,
            Service::Refused(
                "This server offers Wallkick and nothing else. Run ssh without a command.",
            ),
            session,
        )
    }

    async fn subsystem_request(
        &mut self,
        id: ChannelId,
        name: &str,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        if name == SUBSYSTEM {
            self.begin(id, Service::Messages, session)
        } else {
            session.channel_failure(id)
        }
    }
}

/// From 9.5 on, OpenSSH sends keys on a 20 ms grid unless it is told not to.
fn delays_keys(client: &[u8]) -> bool {
    let client = String::from_utf8_lossy(client);
    let Some((_, version)) = client.split_once("OpenSSH_") else { return false };
    let numbers = version
        .split(|c: char| !c.is_ascii_digit())
        .filter_map(|number| number.parse::<u32>().ok());
    numbers.take(2).ge([9, 5])
}
