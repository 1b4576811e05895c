//! Which server a player joins, and under what name.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use crate::text::{Label, serde_as_string};

const MAX_HOST_BYTES: usize = 253;

/// Where a server is: `host`, `host:port`, or `[host]:port` for IPv6.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub host: String,
    pub port: u16,
}

/// The name that a client asks a server for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Naming {
    /// Given for this server, and remembered with it.
    Chosen(Label),
    /// The player's usual name, unless they have chosen one for this server before.
    Usual(Label),
    /// A bot's, which has no bearing on its owner's.
    Bot(Label),
}

impl Naming {
    pub fn name(&self) -> &Label {
        let (Self::Chosen(name) | Self::Usual(name) | Self::Bot(name)) = self;
        name
    }
}

impl Address {
    pub const USUAL_PORT: u16 = 2323;

    /// What a friend types to come in, or to come straight into a room.
    pub fn ssh_command(&self, room: Option<&str>) -> String {
        // A shell needs no quotes for what is left, and the server finds the room by it.
        let is_plain = |c: &char| c.is_alphanumeric() || *c == '-';
        let plain =
            |room: &str| room.replace(' ', "-").chars().filter(is_plain).collect::<String>();
        let room = room.map(|room| format!("+{}", plain(room))).unwrap_or_default();
        format!("ssh -p {} NAME{room}@{}", self.port, self.host)
    }

    /// Reads an address that may have `NAME@` before it.
    pub fn parse_with_name(text: &str) -> Result<(Option<Label>, Self), String> {
        match text.trim().rsplit_once('@') {
            Some((name, address)) => Ok((Some(name.parse()?), address.parse()?)),
            None => Ok((None, text.parse()?)),
        }
    }

    /// The same, or either of the commands that a host gives out, pasted whole.
    pub fn parse_invitation(text: &str) -> Result<(Option<Label>, Self), String> {
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["wallkick", "join", address] => Self::parse_with_name(address),
            ["ssh", "-p", port, login] => {
                let (name, address) = Self::parse_with_name(login)?;
                let name = name.and_then(|login| match login.strip_prefix("NAME") {
                    Some("") => None,
                    Some(room) if room.starts_with('+') => Some(Label::lossy(room)),
                    _ => Some(login),
                });
                Ok((name, Self { port: parse_port(port)?, ..address }))
            }
            _ => Self::parse_with_name(text),
        }
    }
}

/// The two parts of `NAME+ROOM`. Either may be missing.
pub fn name_and_room(login: &str) -> [Option<Label>; 2] {
    let (name, room) = login.split_once('+').unwrap_or((login, ""));
    [name, room].map(|part| Some(Label::lossy(part.trim())).filter(|part| !part.is_empty()))
}

impl From<SocketAddr> for Address {
    fn from(socket: SocketAddr) -> Self {
        Self { host: socket.ip().to_canonical().to_string(), port: socket.port() }
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_lowercase();
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) if host.ends_with(']') || !host.contains(':') => (host, Some(port)),
            _ => (&*text, None),
        };
        let host = host.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(host);
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-._:%".contains(c);
        if host.is_empty() || host.len() > MAX_HOST_BYTES || !host.chars().all(is_allowed) {
            return Err("an address is HOST or HOST:PORT, such as 192.168.1.20:2323".into());
        }
        let port = port.map_or(Ok(Self::USUAL_PORT), parse_port)?;
        Ok(Self { host: host.into(), port })
    }
}

fn parse_port(text: &str) -> Result<u16, &'static str> {
    text.parse().ok().filter(|&port| port > 0).ok_or("a port is a number from 1 to 65535")
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}

serde_as_string!(Address);
