//! The system's sound. Each kind of system has a `Device` that opens a `Stream`, with the same methods.

mod error;
#[cfg_attr(all(feature = "sound", any(target_os = "macos", windows)), path = "native.rs")]
#[cfg_attr(all(feature = "sound", unix, not(target_os = "macos")), path = "pulse.rs")]
#[cfg_attr(not(feature = "sound"), path = "absent.rs")]
mod system;

pub use error::SoundError;
pub use system::{Device, Stream};
