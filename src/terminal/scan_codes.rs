//! The places of keys, which stay the same whatever the layout.

/// The rows of a US keyboard, each with the scan code of its first key.
const US_ROWS: [(u16, &str); 4] = [
    (0x02, "1234567890-="),
    (0x10, "qwertyuiop[]"),
    (0x1e, "asdfghjkl;'`"),
    (0x2b, "\\zxcvbnm,./"),
];

/// What the key with this scan code types on a US keyboard. Windows and Linux number these keys alike.
pub fn us_character(scan_code: u16) -> Option<char> {
    US_ROWS.iter().find_map(|&(first, row)| row.chars().nth(scan_code.checked_sub(first)?.into()))
}
