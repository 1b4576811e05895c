//! The system's sound. Each kind of system has a `Device` that opens a `Stream`, with the same methods.

#[cfg_attr(all(feature = "sound", any(target_os = "macos", windows)), path = "native.rs")]
#[cfg_attr(all(feature = "sound", unix, not(target_os = "macos")), path = "pulse.rs")]
#[cfg_attr(not(feature = "sound"), path = "absent.rs")]
mod system;

pub use system::{Device, Stream};

/// Why there is no sound, for the player to read.
#[derive(Debug, thiserror::Error)]
pub enum SoundError {
    #[error("this build was made without the `sound` feature")]
    NotBuiltIn,
    #[error("over SSH it would come out of the other machine's speakers")]
    OverSsh,
    #[error("{0}")]
    NotFound(String),
    #[error("the sound server does not answer")]
    NoAnswer,
    #[error("the sound system failed: {0}")]
    Failed(String),
}

#[cfg(feature = "sound")]
fn refuse_over_ssh() -> Result<(), SoundError> {
    let is_remote = std::env::var_os("SSH_CONNECTION").is_some_and(|value| !value.is_empty());
    if is_remote { Err(SoundError::OverSsh) } else { Ok(()) }
}
