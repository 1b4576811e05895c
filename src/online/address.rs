use std::fmt;
use std::str::FromStr;

use crate::text::serde_as_string;

const LONGEST_HOST: usize = 253;

/// Where a server is: `host`, `host:port`, or `[host]:port` for IPv6.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub host: String,
    pub port: u16,
}

impl Address {
    pub const USUAL_PORT: u16 = 2323;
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
        if host.is_empty() || host.len() > LONGEST_HOST || !host.chars().all(is_allowed) {
            return Err("an address is HOST or HOST:PORT, such as 192.168.1.20:2323".into());
        }
        let port = port.map_or(Some(Self::USUAL_PORT), |port| port.parse().ok());
        let port = port.filter(|&port| port > 0).ok_or("a port is a number from 1 to 65535")?;
        Ok(Self { host: host.into(), port })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}

serde_as_string!(Address);
