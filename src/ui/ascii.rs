//! A last pass over a screen for terminals that cannot show Unicode.

use super::picture::Picture;

pub fn reduce(picture: &mut Picture) {
    for at in 0..picture.symbols.len() {
        if picture.symbols[at] > 0x7f {
            picture.symbols[at] = stand_in(picture.character(at)).into();
        }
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
