//! Sound: which cues the app gives, their samples, and the way to a server that the test starts.

mod cues;
mod samples;

#[cfg(all(feature = "sound", target_os = "linux"))]
mod pulse;
