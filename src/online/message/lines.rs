//! Messages as bytes: one JSON object a line.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Adds `message` to `bytes`, as a line.
pub fn encode(message: &impl Serialize, bytes: &mut Vec<u8>) {
    serde_json::to_writer(&mut *bytes, message).expect("every message can be written as JSON");
    bytes.push(b'\n');
}

/// Gathers bytes into lines, and reads a message from each.
pub struct Lines {
    pending: Vec<u8>,
    max_bytes: usize,
}

impl Lines {
    pub fn from_client() -> Self {
        Self { pending: Vec::new(), max_bytes: 16 << 10 }
    }

    /// A line may hold a whole replay.
    pub fn from_server() -> Self {
        Self { pending: Vec::new(), max_bytes: 20 << 20 }
    }

    /// Passes on each message that `bytes` complete, as far as the first fault.
    pub fn feed<M: DeserializeOwned>(
        &mut self,
        bytes: &[u8],
        mut take: impl FnMut(M),
    ) -> Result<(), String> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.pending.len() + piece.len() > self.max_bytes {
                return Err(format!("a message is at most {} KiB", self.max_bytes >> 10));
            }
            self.pending.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                let line = std::mem::take(&mut self.pending);
                if !line.trim_ascii().is_empty() {
                    let message = serde_json::from_slice(&line);
                    take(message.map_err(|error| format!("a message cannot be read: {error}"))?);
                }
            }
        }
        Ok(())
    }
}
