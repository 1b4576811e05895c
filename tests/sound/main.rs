//! Sound: which cues the app gives, their samples, and the way to a server that the test starts.

#![cfg(feature = "app")]

mod cues;
#[allow(dead_code)]
#[path = "../screens/player.rs"]
mod player;
mod samples;

#[cfg(all(feature = "sound", target_os = "linux"))]
#[allow(dead_code)]
#[path = "../files/home.rs"]
mod home;
#[cfg(all(feature = "sound", target_os = "linux"))]
mod pulse;
#[cfg(all(feature = "sound", target_os = "linux"))]
#[allow(dead_code)]
#[path = "../terminal/window.rs"]
mod window;
