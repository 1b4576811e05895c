//! Online play: rooms as values under any delay, their screens, and the real server on loopback.

mod archive;
mod cheating;
mod evening;
mod fixtures;
mod losses;
mod matches;
mod outages;
mod players;
mod protocol;
mod rooms;
mod screens;
mod teams;
mod world;

#[cfg(unix)]
mod guards;
#[cfg(unix)]
mod joining;
#[cfg(unix)]
mod openssh;
#[cfg(unix)]
mod privacy;
#[cfg(unix)]
mod returning;
#[cfg(unix)]
mod running;
#[cfg(unix)]
mod visiting;
