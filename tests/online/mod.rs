//! Online play: rooms as values under any delay, their screens, and the real server on loopback.

mod cheating;
mod fixtures;
mod matches;
mod protocol;
mod rooms;
mod screens;
mod world;

#[cfg(unix)]
mod guards;
#[cfg(unix)]
mod joining;
#[cfg(unix)]
mod openssh;
#[cfg(unix)]
mod running;
#[cfg(unix)]
mod visiting;
