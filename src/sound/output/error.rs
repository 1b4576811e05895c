//! The reasons for silence.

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
pub fn refuse_over_ssh() -> Result<(), SoundError> {
    let is_remote = std::env::var_os("SSH_CONNECTION").is_some_and(|value| !value.is_empty());
    if is_remote { Err(SoundError::OverSsh) } else { Ok(()) }
}
