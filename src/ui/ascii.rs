//! A last pass over a screen for terminals that cannot show Unicode.

use ratatui::buffer::Buffer;

/// Replaces every character that is not ASCII by the one that looks most like it.
pub fn reduce(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        let symbol = cell.symbol().chars().next().unwrap_or(' ');
        cell.set_char(stand_in(symbol));
    }
}

fn stand_in(symbol: char) -> char {
    match symbol {
        '─' | '−' => '-',
        '━' => '=',
        '│' | '┃' | '╎' | '▕' | '▏' | '▐' | '▌' => '|',
        '╭' | '╮' | '╰' | '╯' | '┗' | '┛' | '┬' | '┴' | '├' | '┤' | '└' | '┌' | '┐' | '┘' => {
            '+'
        }
        '█' | '▓' | '▅' | '▆' | '▇' => '#',
        '▀' => '"',
        '▄' | '▃' => 'o',
        '▁' | '▂' => '_',
        '░' | '▒' => ':',
        '·' | '…' => '.',
        '▸' | '→' | '›' => '>',
        '◂' | '←' | '‹' => '<',
        '↑' => '^',
        '↓' => 'v',
        '★' | '✦' | '●' | '◆' | '•' => '*',
        '○' => 'o',
        '×' => 'x',
        '⠀'..='⣿' => match (symbol as u8).count_ones() {
            0..=2 => '.',
            3..=5 => ':',
            _ => '#',
        },
        _ if symbol.is_ascii() => symbol,
        _ => '?',
    }
}
