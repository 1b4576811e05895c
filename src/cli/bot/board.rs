//! The `--board` option.

use crate::engine::Stack;

/// Reads the value of `--board`.
pub fn board(rows: &str) -> Result<Stack, String> {
    Stack::parse(&rows.trim().split('/').collect::<Vec<_>>())
}
