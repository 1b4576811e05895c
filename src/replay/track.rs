//! One player's inputs for a round, kept as the text that the file holds.
//!
//! An input is the frames since the one before (left out if none), `*` if the controls added it,
//! and a symbol. `12L3lHh` presses Left on frame 12, and on frame 15 lets go and taps the hard drop.
//! A point and a digit give the tenth of the frame at which its later inputs came: `12.7L`.
//! Online, `+04` is an attack of four rows, and `=W`, `=L` or `=Q` is the referee ending the round.
//! `@00` to `@02` aim evenly, at attackers and at the leader, and `@13` at the third seat from here.
//! An imported game has `#0407012`, four rows with their hole in column 7 that are on their way for
//! 12 frames, and `^05`, which puts the piece in row 5.

use std::fmt::{self, Write};
use std::ops::Deref;
use std::sync::Arc;

use super::limits::MAX_FRAME_INPUTS;
use crate::engine::{Aim, Button, Command, Direction, Frames, Input, Ruling, Status};
use crate::text::Tenths;

/// In the order of `Button::ALL`. A capital is a press, and a small letter a release.
const LETTERS: &[u8; 8] = b"LRSHXZAC";
/// The button of each capital, to look up without a search.
const BUTTONS: [Option<Button>; 256] = {
    let mut buttons = [None; 256];
    let mut index = 0;
    while index < LETTERS.len() {
        buttons[LETTERS[index] as usize] = Some(Button::ALL[index]);
        index += 1;
    }
    buttons
};
const ASSISTED: u8 = b'*';
const COMMAND: u8 = b'!';
const TENTH: u8 = b'.';
const GARBAGE: u8 = b'+';
const PACKET: u8 = b'#';
const ROW: u8 = b'^';
const AIM: u8 = b'@';
/// The aims that have a number of their own. Those at a seat count on from `SEAT_AIMS`.
const AIMS: [Aim; 3] = [Aim::Evenly, Aim::Attackers, Aim::Leader];
const SEAT_AIMS: u8 = 10;
const END: u8 = b'=';
const ENDS: [(u8, Status); 3] = [(b'W', Status::Won), (b'L', Status::Lost), (b'Q', Status::Quit)];

/// One player's inputs for one frame, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FrameInputs {
    inputs: Vec<Input>,
    assisted: Vec<bool>,
}

impl FrameInputs {
    /// Adds an input that a key of the player's made.
    pub fn push(&mut self, input: Input) {
        self.push_marked(input, false);
    }

    /// An assisted input is one that the controls added to carry out a key, and counts as no key.
    #[inline]
    pub fn push_marked(&mut self, input: Input, is_assisted: bool) {
        self.inputs.push(input);
        self.assisted.push(is_assisted);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.inputs.clear();
        self.assisted.clear();
    }

    /// Each input, and whether it was assisted.
    pub fn marked(&self) -> impl Iterator<Item = (&Input, bool)> {
        self.inputs.iter().zip(self.assisted.iter().copied())
    }
}

impl Deref for FrameInputs {
    type Target = [Input];

    fn deref(&self) -> &[Input] {
        &self.inputs
    }
}

impl AsRef<[Input]> for FrameInputs {
    fn as_ref(&self) -> &[Input] {
        self
    }
}

impl FromIterator<Input> for FrameInputs {
    fn from_iter<I: IntoIterator<Item = Input>>(inputs: I) -> Self {
        let inputs: Vec<_> = inputs.into_iter().collect();
        Self { assisted: vec![false; inputs.len()], inputs }
    }
}

/// A place in a track, between two inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cursor {
    pub bytes: usize,
    pub commands: usize,
    /// The frame of the input before this place.
    frame: Frames,
}

/// The text of one player's inputs for a round, and the commands that it refers to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Track {
    text: String,
    /// One for each `!` of the text.
    commands: Vec<Arc<Command>>,
    last_frame: Frames,
}

/// An input as it is spelled, and the text that it takes up.
struct Token<'a> {
    wait: Frames,
    is_assisted: bool,
    symbol: u8,
    /// The digits or the letter that follow some symbols.
    argument: &'a [u8],
    length: usize,
}

impl<'a> Token<'a> {
    /// The wait that begins `text`, and its number of digits.
    #[inline]
    fn read_wait(text: &[u8]) -> Option<(Frames, usize)> {
        let mut digits = 0;
        let mut wait = 0_u32;
        while let digit @ b'0'..=b'9' = *text.get(digits)? {
            wait = wait.saturating_mul(10).saturating_add((digit - b'0').into());
            digits += 1;
        }
        Some((Frames(wait), digits))
    }

    #[inline]
    fn read(text: &'a [u8]) -> Option<Self> {
        let (wait, digits) = Self::read_wait(text)?;
        let is_assisted = text.get(digits) == Some(&ASSISTED);
        let after_symbol = digits + usize::from(is_assisted) + 1;
        let symbol = *text.get(after_symbol - 1)?;
        let length = match symbol {
            TENTH | END => after_symbol + 1,
            GARBAGE | ROW | AIM => after_symbol + 2,
            PACKET => after_symbol + 7,
            _ => after_symbol,
        };
        let argument = text.get(after_symbol..length)?;
        Some(Self { wait, is_assisted, symbol, argument, length })
    }

    /// `None` for a command, and for a symbol that means nothing.
    #[inline]
    fn input(&self) -> Option<Input> {
        match BUTTONS[usize::from(self.symbol.to_ascii_uppercase())] {
            Some(button) if self.symbol.is_ascii_uppercase() => Some(Input::Press(button)),
            Some(button) => Some(Input::Release(button)),
            None => self.other_input(),
        }
    }

    fn other_input(&self) -> Option<Input> {
        let digits = |digits: &[u8]| {
            let add = |number: u16, digit: &u8| {
                digit.is_ascii_digit().then(|| number * 10 + u16::from(digit - b'0'))
            };
            digits.iter().try_fold(0, add)
        };
        let number = || digits(self.argument).map(|number| number as u8);
        match self.symbol {
            TENTH => number().map(Input::Tenth),
            GARBAGE => number().map(|rows| Input::Ruling(Ruling::Garbage(rows))),
            ROW => number().map(Input::Row),
            AIM => {
                let at_seat = number()?.checked_sub(SEAT_AIMS).map(Aim::Seat);
                at_seat.or(AIMS.get(usize::from(number()?)).copied()).map(Input::Aim)
            }
            PACKET => Some(Input::Ruling(Ruling::Packet {
                rows: digits(&self.argument[..2])? as u8,
                hole: digits(&self.argument[2..4])? as u8,
                travel: digits(&self.argument[4..])?,
            })),
            END => {
                let (_, status) =
                    ENDS.into_iter().find(|(letter, _)| self.argument == [*letter])?;
                Some(Input::Ruling(Ruling::End(status)))
            }
            b'<' => Some(Input::Charge(Direction::Left)),
            b'>' => Some(Input::Charge(Direction::Right)),
            _ => None,
        }
    }
}

impl Track {
    /// Checks the text of a round that lasts `frames`. White space in it is dropped.
    pub fn parse(
        mut text: String,
        commands: Vec<Arc<Command>>,
        frames: Frames,
    ) -> Result<Self, String> {
        if text.bytes().any(|byte| byte.is_ascii_whitespace()) {
            text.retain(|c| !c.is_ascii_whitespace());
        }
        let mut at = Cursor::default();
        let mut in_frame = 0;
        while at.bytes < text.len() {
            let token = Token::read(&text.as_bytes()[at.bytes..])
                .ok_or("the inputs end in the middle of one")?;
            // A wait has one spelling, so that the same game always has the same checkpoints.
            let is_padded = text.as_bytes()[at.bytes] == b'0';
            if is_padded || (token.symbol != COMMAND && token.input().is_none()) {
                return Err(format!("no input begins at character {}", at.bytes + 1));
            }
            in_frame = if token.wait == Frames::ZERO { in_frame + 1 } else { 1 };
            if in_frame > MAX_FRAME_INPUTS {
                return Err(format!("a frame holds at most {MAX_FRAME_INPUTS} inputs"));
            }
            at.pass(&token);
            if at.frame >= frames {
                return Err(format!(
                    "an input comes on frame {}, after the round's {} frames",
                    at.frame.0, frames.0
                ));
            }
        }
        if at.commands != commands.len() {
            return Err(format!(
                "the inputs call for {} commands, but there are {}",
                at.commands,
                commands.len()
            ));
        }
        Ok(Self { text, commands, last_frame: at.frame })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn commands(&self) -> &[Arc<Command>] {
        &self.commands
    }

    /// Whether it has any ruling but a forfeit, which a player can give itself.
    pub fn needs_referee(&self) -> bool {
        let is_forfeit = |rest: &str| {
            ENDS.iter().any(|&(letter, status)| {
                status == Status::Quit && rest.starts_with(char::from(letter))
            })
        };
        [GARBAGE, PACKET].iter().any(|symbol| self.text.as_bytes().contains(symbol))
            || !self.text.split(char::from(END)).skip(1).all(is_forfeit)
    }

    pub fn end(&self) -> Cursor {
        Cursor { bytes: self.text.len(), commands: self.commands.len(), frame: self.last_frame }
    }

    pub fn write(&mut self, frame: Frames, inputs: &FrameInputs) {
        for (input, is_assisted) in inputs.marked() {
            if frame > self.last_frame {
                write!(self.text, "{}", (frame - self.last_frame).0)
                    .expect("a string takes any text");
                self.last_frame = frame;
            }
            if is_assisted {
                self.text.push(ASSISTED.into());
            }
            self.spell(input).expect("a string takes any text");
        }
    }

    fn spell(&mut self, input: &Input) -> fmt::Result {
        let text = &mut self.text;
        let mut with_digits =
            |symbol: u8, number: u8| write!(text, "{}{:02}", char::from(symbol), number.min(99));
        let symbol = match *input {
            Input::Press(button) => LETTERS[button as usize],
            Input::Release(button) => LETTERS[button as usize].to_ascii_lowercase(),
            Input::Charge(Direction::Left) => b'<',
            Input::Charge(Direction::Right) => b'>',
            Input::Tenth(tenth) => {
                text.push(TENTH.into());
                b'0' + tenth.min(Tenths::IN_A_FRAME - 1)
            }
            Input::Aim(Aim::Seat(step)) => return with_digits(AIM, SEAT_AIMS.saturating_add(step)),
            Input::Aim(aim) => {
                return with_digits(AIM, AIMS.iter().position(|&it| it == aim).unwrap_or(0) as u8);
            }
            Input::Row(row) => return with_digits(ROW, row),
            Input::Ruling(Ruling::Garbage(rows)) => return with_digits(GARBAGE, rows),
            Input::Ruling(Ruling::Packet { rows, hole, travel }) => {
                with_digits(PACKET, rows)?;
                return write!(text, "{:02}{:03}", hole.min(99), travel.min(Ruling::MAX_TRAVEL));
            }
            Input::Ruling(Ruling::End(status)) => {
                text.push(END.into());
                ENDS.iter().find(|(_, end)| *end == status).map_or(b'Q', |&(letter, _)| letter)
            }
            Input::Command(ref command) => {
                self.commands.push(Arc::clone(command));
                COMMAND
            }
        };
        text.write_char(symbol.into())
    }

    /// Adds the inputs of `frame` to `inputs`, and moves `at` past them. Returns the frame of the
    /// next input, if there is one.
    pub fn read(&self, at: &mut Cursor, frame: Frames, inputs: &mut FrameInputs) -> Option<Frames> {
        loop {
            let rest = &self.text.as_bytes()[at.bytes..];
            let (wait, _) = Token::read_wait(rest)?;
            if at.frame + wait > frame {
                return Some(at.frame + wait);
            }
            let token = Token::read(rest)?;
            let input = token.input();
            let input =
                input.unwrap_or_else(|| Input::Command(Arc::clone(&self.commands[at.commands])));
            inputs.push_marked(input, token.is_assisted);
            at.pass(&token);
        }
    }

    pub fn truncate(&mut self, at: Cursor) {
        self.text.truncate(at.bytes);
        self.commands.truncate(at.commands);
        self.last_frame = at.frame;
    }
}

impl Cursor {
    fn pass(&mut self, token: &Token) {
        self.bytes += token.length;
        self.commands += usize::from(token.symbol == COMMAND);
        self.frame += token.wait;
    }
}
