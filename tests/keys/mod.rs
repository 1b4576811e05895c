//! From a terminal's bytes and a desktop's answers to keys, with neither a terminal nor a desktop.

mod decoder;
mod desktop;
mod key_records;
