//! A game to script: keys by name, and positions as pictures.

use wallkick::internal::analysis::Stats;
use wallkick::internal::{Command, PlacedPiece, Position, Stack};
use wallkick::{Board, Button, Event, Game, Input, Lock, Mode, Piece, PieceKind, Point, Setup};

/// `"marathon"`, or `"marathon/tgm"` for another rotation system.
pub fn mode(name: &str) -> Mode {
    match name.split_once('/') {
        Some((name, rotation)) => mode(name).with_rotation(rotation).unwrap(),
        None => Mode::built_in(name).unwrap(),
    }
}

/// `+left` presses, `-left` releases, and a bare `left` does both.
pub fn inputs(keys: &str) -> Vec<Input> {
    let button = |name: &str| serde_json::from_value::<Button>(name.into()).unwrap();
    let key = |key: &str| match key.split_at(1) {
        ("+", name) => vec![Input::Press(button(name))],
        ("-", name) => vec![Input::Release(button(name))],
        _ => vec![Input::Press(button(key)), Input::Release(button(key))],
    };
    keys.split_whitespace().flat_map(key).collect()
}

pub fn kind(letter: char) -> PieceKind {
    PieceKind::from_letter(letter).unwrap()
}

pub fn sorted(cells: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let mut cells: Vec<_> = cells.into_iter().collect();
    cells.sort();
    cells
}

/// `piece` is a kind and a state, such as `"TR"`.
pub fn placed(piece: &str, cells: Vec<Point>) -> PlacedPiece {
    let kind = kind(piece.chars().next().unwrap());
    PlacedPiece { kind, state: piece[1..].parse().unwrap(), cells: cells.try_into().unwrap() }
}

/// A picture's rows are split by spaces, top first. `#` marks the cells of `piece`.
pub fn position(piece: &str, picture: &str) -> Input {
    let rows: Vec<_> = picture.split_whitespace().collect();
    let cells = rows
        .iter()
        .rev()
        .zip(0..)
        .flat_map(|(row, y)| row.match_indices('#').map(move |(x, _)| Point::new(x as i8, y)));
    let piece = Some(placed(piece, cells.collect()));
    let rows: Vec<_> = rows.iter().map(|row| row.replace('#', ".")).collect();
    let board = Some(Stack::parse(&rows).unwrap());
    Command::Position(Position { board, piece, ..Position::default() }).into()
}

/// An I that stands against the right wall, `gap` rows above the place where it fills `rows` rows.
pub fn clearing_position(mode: &Mode, width: u8, rows: u8, is_perfect: bool, gap: i8) -> Input {
    let last = usize::from(width) - 1;
    let mut stack = vec!["X".repeat(last) + "."; rows.into()];
    if !is_perfect {
        stack.insert(0, "X".to_owned() + &".".repeat(last));
    }
    let upright = if mode.rotation() == "pivot" { "I0" } else { "IR" };
    let piece = placed(upright, (gap..gap + 4).map(|y| Point::new(last as i8, y)).collect());
    let board = Some(Stack::parse(&stack).unwrap());
    Command::Position(Position { board, piece: Some(piece), ..Position::default() }).into()
}

/// The columns that are open in row `y`.
pub fn holes(board: &Board, y: u8) -> Vec<i8> {
    (0..board.width() as i8).filter(|&x| board.block(Point::new(x, y as i8)).is_none()).collect()
}

#[derive(Clone)]
pub struct Play {
    pub game: Game,
    /// Each with its frame.
    pub events: Vec<(u32, Event)>,
    /// Counted from when a test sets them.
    pub stats: Option<Stats>,
    mode: Mode,
    /// Sent ahead of the next frame's keys.
    waiting: Vec<Input>,
}

impl Play {
    pub fn of(setup: &Setup) -> Self {
        let mode = setup.mode().clone();
        Self { game: Game::new(setup), events: Vec::new(), stats: None, mode, waiting: Vec::new() }
    }

    pub fn new(name: &str) -> Self {
        Self::of(&Setup::new(mode(name), 1))
    }

    pub fn at_level(name: &str, level: u32, queue: &str) -> Self {
        let setup = Setup::new(mode(name), 1).with_level(level).unwrap();
        Self::of(&setup.with_queue(queue.chars().map(kind)))
    }

    pub fn on_board(name: &str, board: &str, queue: &str) -> Self {
        let rows: Vec<_> = board.split_whitespace().collect();
        let setup = Setup::new(mode(name), 1).with_board(&rows).unwrap();
        Self::of(&setup.with_queue(queue.chars().map(kind)))
    }

    pub fn send(&mut self, input: impl Into<Input>) -> &mut Self {
        self.waiting.push(input.into());
        self
    }

    /// Sets the board and the piece in play as the next frame begins.
    pub fn set(&mut self, piece: &str, picture: &str) -> &mut Self {
        self.send(position(piece, picture))
    }

    /// Plays one frame.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        let frame = self.frame();
        let inputs: Vec<_> = self.waiting.drain(..).chain(inputs(keys)).collect();
        let mut events = Vec::new();
        self.game.step(&inputs, |event| events.push(event));
        if let Some(stats) = &mut self.stats {
            stats.observe(&inputs.into_iter().collect(), &events, &self.game);
        }
        self.events.extend(events.into_iter().map(|event| (frame, event)));
        self
    }

    pub fn idle(&mut self, frames: u32) -> &mut Self {
        (0..frames).fold(self, |play, _| play.keys(""))
    }

    /// Plays on until a frame changes `measure`, and returns that frame.
    pub fn until_change<T: PartialEq>(&mut self, measure: impl Fn(&Self) -> T) -> u32 {
        let before = measure(self);
        let has_changed = (0..20_000).any(|_| measure(self.keys("")) != before);
        assert!(has_changed, "nothing changed");
        self.frame() - 1
    }

    pub fn until_lock(&mut self) -> u32 {
        self.until_change(Self::pieces)
    }

    /// From between two pieces.
    pub fn until_spawn(&mut self) -> u32 {
        self.until_change(|play| play.game.piece().is_some())
    }

    /// The frames, out of the next `frames`, on which `measure` changes. The first has `keys`.
    pub fn changes(&mut self, keys: &str, frames: u32, measure: fn(&Self) -> i8) -> Vec<u32> {
        let changes = |&index: &u32| {
            let before = measure(self);
            measure(self.keys(if index == 0 { keys } else { "" })) != before
        };
        (0..frames).filter(changes).collect()
    }

    /// Locks the piece: with the hard drop where that locks, and else by holding the soft drop.
    pub fn lock(&mut self) -> &mut Self {
        let pieces = self.pieces();
        let mut probe = self.game.clone();
        probe.step(&[self.waiting.clone(), inputs("hard")].concat(), |_| {});
        if probe.outcome().pieces > pieces {
            return self.keys("hard");
        }
        if self.keys("+soft").pieces() == pieces {
            self.until_lock();
        }
        self.send(Input::Release(Button::Soft))
    }

    /// Locks a piece that clears `rows` rows, which may be none, and leaves cells behind.
    pub fn clear(&mut self, rows: u8) -> &mut Self {
        self.set_clear(rows, false, 0).lock()
    }

    pub fn set_clear(&mut self, rows: u8, is_perfect: bool, gap: i8) -> &mut Self {
        self.send(clearing_position(&self.mode, self.game.board().width(), rows, is_perfect, gap))
    }

    /// The number of the next frame.
    pub fn frame(&self) -> u32 {
        self.game.frame().0
    }

    pub fn piece(&self) -> Piece {
        self.game.piece().expect("a piece is in play")
    }

    pub fn cells(&self) -> Vec<Point> {
        sorted(self.piece().cells())
    }

    pub fn state(&self) -> String {
        self.piece().rotation().to_string()
    }

    /// The piece's leftmost column.
    pub fn x(&self) -> i8 {
        self.cells()[0].x
    }

    /// The piece's lowest row.
    pub fn y(&self) -> i8 {
        self.piece().cells()[3].y
    }

    pub fn pieces(&self) -> u32 {
        self.game.outcome().pieces
    }

    pub fn score(&self) -> u64 {
        self.game.outcome().score
    }

    pub fn level(&self) -> u32 {
        self.game.outcome().level
    }

    pub fn status(&self) -> String {
        self.game.outcome().status.to_string()
    }

    /// Empty without a grade.
    pub fn grade(&self) -> String {
        self.game.outcome().grade.map(|grade| grade.to_string()).unwrap_or_default()
    }

    pub fn last_lock(&self) -> Lock {
        let lock = |(_, event): &(u32, Event)| match event {
            Event::Lock(lock) => Some(*lock),
            _ => None,
        };
        self.events.iter().rev().find_map(lock).expect("a piece has locked")
    }
}
