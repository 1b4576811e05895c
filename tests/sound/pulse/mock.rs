//! A sound server that keeps what it is sent, and asks for more at once.

use std::io::{BufReader, Read};
use std::net::Shutdown;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::{fs, thread};

use pulseaudio::protocol::{self, Command, MAX_VERSION, ProtocolError};

/// As a descriptor's channel, it marks a command.
const CONTROL: u32 = u32::MAX;

#[derive(Default)]
pub struct State {
    /// While it is, the server reads on and answers nothing.
    pub is_frozen: bool,
    pub samples: Vec<f32>,
    pub connections: Vec<UnixStream>,
    pub hang_ups: usize,
}

pub struct Mock {
    socket: PathBuf,
    state: Arc<Mutex<State>>,
}

impl Mock {
    pub fn start(socket: &Path) -> Self {
        let listener = UnixListener::bind(socket).unwrap();
        let state = Arc::<Mutex<State>>::default();
        let shared = Arc::clone(&state);
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let state = Arc::clone(&shared);
                state.lock().unwrap().connections.push(client.try_clone().unwrap());
                thread::spawn(move || {
                    let _ = serve(client, &state);
                    state.lock().unwrap().hang_ups += 1;
                });
            }
        });
        Self { socket: socket.into(), state }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub fn has_sounded(&self) -> bool {
        self.state().samples.iter().any(|&sample| sample != 0.0)
    }

    pub fn kill(self) {
        fs::remove_file(&self.socket).unwrap();
        for client in &self.state().connections {
            let _ = client.shutdown(Shutdown::Both);
        }
    }
}

fn serve(mut client: UnixStream, state: &Mutex<State>) -> Result<(), ProtocolError> {
    let mut reader = BufReader::new(client.try_clone()?);
    loop {
        let descriptor = protocol::read_descriptor(&mut reader)?;
        let mut body = vec![0; descriptor.length as usize];
        reader.read_exact(&mut body)?;
        if state.lock().unwrap().is_frozen {
            continue;
        }
        if descriptor.channel == CONTROL {
            let (tag, command) = Command::read_tag_prefixed(&mut &body[..], MAX_VERSION)?;
            answer(&mut client, tag, command)?;
        } else {
            let samples = body.chunks(4).map(|bytes| f32::from_le_bytes(bytes.try_into().unwrap()));
            state.lock().unwrap().samples.extend(samples);
            let request = protocol::Request { channel: 0, length: descriptor.length };
            for command in [Command::Started(0), Command::Request(request)] {
                protocol::write_command_message(&mut client, CONTROL, &command, MAX_VERSION)?;
            }
        }
    }
}

fn answer(client: &mut UnixStream, tag: u32, command: Command) -> Result<(), ProtocolError> {
    match command {
        // As PipeWire does.
        Command::Auth(auth) if auth.cookie.len() != 256 => {
            protocol::write_error(client, tag, &protocol::PulseError::Invalid)
        }
        Command::Auth(_) => {
            let reply =
                protocol::AuthReply { version: MAX_VERSION, use_memfd: false, use_shm: false };
            protocol::write_reply_message(client, tag, &reply, MAX_VERSION)
        }
        Command::SetClientName(_) => {
            let reply = protocol::SetClientNameReply { client_id: 1 };
            protocol::write_reply_message(client, tag, &reply, MAX_VERSION)
        }
        Command::CreatePlaybackStream(wish) => {
            let reply = protocol::CreatePlaybackStreamReply {
                requested_bytes: wish.buffer_attr.target_length,
                buffer_attr: wish.buffer_attr,
                sample_spec: wish.sample_spec,
                channel_map: wish.channel_map,
                sink_name: Some(c"mock-sink".into()),
                ..Default::default()
            };
            protocol::write_reply_message(client, tag, &reply, MAX_VERSION)
        }
        _ => protocol::write_error(client, tag, &protocol::PulseError::NotSupported),
    }
}
