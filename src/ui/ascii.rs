//! A last pass over a screen for terminals that cannot show Unicode.

use ratatui_core::buffer::Buffer;

pub fn reduce(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        cell.set_char(cell.symbol().chars().next().map_or('?', stand_in));
    }
}

fn stand_in(symbol: char) -> char {
    match symbol {
        '─' | '−' => '-',
        '━' => '=',
        '│' | '┃' | '╎' | '▕' | '▏' | '▐' | '▌' => '|',
        '╭' | '╮' | '╰' | '╯' | '┗' | '┛' => '+',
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
        _ => '?',
    }
}
