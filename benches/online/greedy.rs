//! A player that looks one piece ahead. Five hundred of the real bot would take both cores.

use wallkick::internal::Random;
use wallkick::internal::controls::Control;
use wallkick::{Board, Button, Game, Input, Point};

/// The taps that place the piece in play. Chance keeps the wells of a room from being alike.
pub fn taps(game: &Game, random: &mut Random) -> Vec<Control> {
    let way = |turns: usize, shift: i32| {
        let side = match shift {
            ..0 => (Control::Left, Button::Left),
            _ => (Control::Right, Button::Right),
        };
        std::iter::repeat_n((Control::Cw, Button::Cw), turns)
            .chain(std::iter::repeat_n(side, shift.unsigned_abs() as usize))
            .chain([(Control::Hard, Button::Hard)])
    };
    let ways = (0..4).flat_map(|turns| (-5..=5).map(move |shift| way(turns, shift)));
    let best = ways.min_by_key(|way| {
        let inputs = way.clone().flat_map(|(_, it)| [Input::Press(it), Input::Release(it)]);
        let mut after = game.clone();
        after.step(&inputs.collect::<Vec<_>>(), |_| {});
        untidiness(after.board()) + random.below(6)
    });
    best.into_iter().flatten().map(|(control, _)| control).collect()
}

fn untidiness(board: &Board) -> usize {
    let mut sum = 0;
    let mut previous = None;
    let top = board.stack_height() as i8;
    for x in 0..board.width() as i8 {
        let filled = || (0..top).filter(|&y| board.block(Point::new(x, y)).is_some());
        let height = filled().next_back().map_or(0, |y| y as usize + 1);
        let step = previous.replace(height).map_or(0, |it: usize| it.abs_diff(height));
        sum += 5 * height + 8 * (height - filled().count()) + 2 * step;
    }
    sum
}
