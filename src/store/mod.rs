//! The player's files. Nothing above this module touches the disk.

mod error;
pub mod file;

pub use error::StoreError;
