//! PulseAudio's protocol, which PipeWire speaks too.
//!
//! The server asks for samples as it has room for them. Between sounds its requests are left
//! standing, so silence costs nothing and the next sound has none queued in front of it.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, Command, CommandReply, ProtocolError};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::error::{SoundError, refuse_over_ssh};
use crate::sound::{Cue, Mixer};

const SAMPLE_RATE: u32 = 48_000;
const SAMPLE_BYTES: usize = size_of::<f32>();
const BYTES_A_SECOND: usize = SAMPLE_RATE as usize * SAMPLE_BYTES;
/// From the mixer to the speakers. Less would drop out on a busy machine.
const LATENCY_MILLISECONDS: usize = 30;
/// Long enough for a wireless headset to wake up.
const PATIENCE: Duration = Duration::from_secs(2);
const MAX_MESSAGE_BYTES: u64 = 1 << 16;
/// PipeWire looks only at the cookie's length, and so does PulseAudio for its own user.
const BLANK_COOKIE: [u8; 256] = [0; 256];

/// A server's socket.
#[derive(Clone)]
pub struct Device(PathBuf);

impl Device {
    pub fn at(socket: impl Into<PathBuf>) -> Self {
        Self(socket.into())
    }

    /// The server need not be running. One that is named is never replaced by another.
    pub fn find() -> Result<Self, SoundError> {
        let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
        if let Some(server) = variable("PULSE_SERVER") {
            let socket = server.strip_prefix("unix:").unwrap_or(&server);
            let local = socket.starts_with('/').then(|| Self::at(socket));
            let cause = format!("PULSE_SERVER is {server}, and only unix:/PATH is supported");
            return local.ok_or(SoundError::NotFound(cause));
        }
        refuse_over_ssh()?;
        let cause = "neither PULSE_SERVER nor XDG_RUNTIME_DIR says where the sound server is";
        let folder = variable("XDG_RUNTIME_DIR").ok_or(SoundError::NotFound(cause.into()))?;
        Ok(Self::at(Path::new(&folder).join("pulse/native")))
    }

    pub fn describe(&self) -> Result<String, SoundError> {
        let sink = self.open()?.granted.sink_name.unwrap_or_default();
        Ok(format!("{}, through {}", sink.to_string_lossy(), self.0.display()))
    }

    pub fn open(&self) -> Result<Stream, SoundError> {
        let socket = UnixStream::connect(&self.0).map_err(|error| {
            let place = self.0.display();
            SoundError::NotFound(format!(
                "no PulseAudio or PipeWire server at {place}: {}",
                error.kind()
            ))
        })?;
        let mut server = Server::greet(socket)?;
        let granted: protocol::CreatePlaybackStreamReply =
            server.ask(&Command::CreatePlaybackStream(stream_parameters()))?;
        let requested = granted.requested_bytes as usize;
        Ok(Stream { server, granted, mixer: Mixer::new(SAMPLE_RATE), requested, padding: 0 })
    }
}

fn stream_parameters() -> protocol::PlaybackStreamParams {
    let format = protocol::SampleFormat::Float32Le;
    let target_length = (BYTES_A_SECOND * LATENCY_MILLISECONDS / 1000) as u32;
    protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec { format, channels: 1, sample_rate: SAMPLE_RATE },
        channel_map: protocol::ChannelMap::mono(),
        buffer_attr: BufferAttr { target_length, ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        props: properties(&[
            (protocol::Prop::MediaName, c"Sounds"),
            (protocol::Prop::MediaRole, c"game"),
        ]),
        ..Default::default()
    }
}

fn properties(values: &[(protocol::Prop, &std::ffi::CStr)]) -> protocol::Props {
    let mut properties = protocol::Props::new();
    for &(name, value) in values {
        properties.set(name, value);
    }
    properties
}

/// A playback stream on a server, and the mixer that feeds it.
pub struct Stream {
    server: Server,
    granted: protocol::CreatePlaybackStreamReply,
    mixer: Mixer,
    /// The bytes that the server has asked for and not yet been sent.
    requested: usize,
    /// The bytes of silence still to follow a sound. The server plays nothing until its buffer is
    /// full, which a short sound alone would not make it.
    padding: usize,
}

impl Stream {
    pub fn play(&mut self, cues: &[Cue], volume: u8) {
        for &cue in cues {
            self.mixer.play(cue, volume);
        }
        self.padding = self.granted.buffer_attr.target_length as usize;
    }

    /// Whether the server has hung up.
    pub fn is_broken(&self) -> bool {
        let mut socket = [PollFd::new(self.server.socket.get_ref(), PollFlags::empty())];
        poll(&mut socket, Some(&Timespec::default())).is_ok_and(|ready| ready > 0)
    }

    pub fn wants_samples(&self) -> bool {
        !self.mixer.is_silent() || self.padding > 0
    }

    /// Sends what has been asked for or, if nothing has, waits for the server's next message.
    pub fn send_samples(&mut self) -> Result<(), SoundError> {
        let mut samples = vec![0.0; self.requested.min(BYTES_A_SECOND) / SAMPLE_BYTES];
        if samples.is_empty() {
            return self.listen();
        }
        let length = samples.len() * SAMPLE_BYTES;
        self.requested -= length;
        if self.mixer.is_silent() {
            self.padding = self.padding.saturating_sub(length);
        }
        self.mixer.fill(&mut samples);
        let bytes: Vec<u8> = samples.into_iter().flat_map(f32::to_le_bytes).collect();
        let mut message = Vec::new();
        protocol::write_memblock(&mut message, self.granted.channel, &bytes, 0)?;
        Ok(self.server.socket.get_mut().write_all(&message)?)
    }

    fn listen(&mut self) -> Result<(), SoundError> {
        let message = self.server.receive()?;
        match protocol::read_command_message(&mut &message[..], self.server.version) {
            Ok((_, Command::Request(request))) => {
                self.requested = self.requested.saturating_add(request.length as usize)
            }
            Ok((_, Command::PlaybackBufferAttrChanged(change))) => {
                self.granted.buffer_attr = change.buffer_attr
            }
            Ok((_, Command::PlaybackStreamKilled(_))) => {
                return Err(SoundError::Failed("the stream was closed".into()));
            }
            _ => {}
        }
        Ok(())
    }
}

/// A connection to a server that has accepted us.
struct Server {
    socket: BufReader<UnixStream>,
    /// Of the protocol.
    version: u16,
}

impl Server {
    fn greet(socket: UnixStream) -> Result<Self, SoundError> {
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        let mut server = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION };
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| fs::read(path).ok());
        let reply: protocol::AuthReply = server.ask(&Command::Auth(protocol::AuthParams {
            version: server.version,
            supports_shm: false,
            supports_memfd: false,
            cookie: cookie
                .filter(|cookie| cookie.len() == BLANK_COOKIE.len())
                .unwrap_or(BLANK_COOKIE.into()),
        }))?;
        server.version = server.version.min(reply.version);
        let name = properties(&[(protocol::Prop::ApplicationName, c"Wallkick")]);
        server.ask::<protocol::SetClientNameReply>(&Command::SetClientName(name))?;
        Ok(server)
    }

    /// Only one question is ever open, so they need no numbers to tell their replies apart.
    fn ask<Reply: CommandReply>(&mut self, command: &Command) -> Result<Reply, SoundError> {
        let mut message = Vec::new();
        protocol::write_command_message(&mut message, 0, command, self.version)?;
        self.socket.get_mut().write_all(&message)?;
        Ok(protocol::read_reply_message(&mut &self.receive()?[..], self.version)?.1)
    }

    /// A whole message, so that one that is not understood does not spoil the next.
    fn receive(&mut self) -> Result<Vec<u8>, SoundError> {
        let mut message = vec![0; protocol::DESCRIPTOR_SIZE];
        self.socket.read_exact(&mut message)?;
        let length = u64::from(protocol::read_descriptor(&mut &message[..])?.length);
        if length > MAX_MESSAGE_BYTES {
            return Err(SoundError::Failed("that is not PulseAudio's protocol".into()));
        }
        self.socket.by_ref().take(length).read_to_end(&mut message)?;
        Ok(message)
    }
}

impl From<io::Error> for SoundError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::TimedOut => Self::NoAnswer,
            ErrorKind::UnexpectedEof | ErrorKind::BrokenPipe | ErrorKind::ConnectionReset => {
                Self::Failed("the server hung up".into())
            }
            _ => Self::Failed(error.to_string()),
        }
    }
}

impl From<ProtocolError> for SoundError {
    fn from(error: ProtocolError) -> Self {
        Self::Failed(error.to_string())
    }
}
