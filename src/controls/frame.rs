//! Which of the waiting keys a frame takes, and what they become.

use super::assist::Drop;
use super::control::Control;
use super::pad::{Pad, Stroke};
use crate::engine::{Button, Direction, Drops, Frames, Game, Input};
use crate::replay::FrameInputs;

/// More turns than this between two pieces come from a key that is repeating.
const MAX_TURNS_KEPT: usize = 3;

pub(super) fn play_waiting_keys(pad: &mut Pad, game: &Game, inputs: &mut FrameInputs) {
    let mut frame = Frame { pad, game, inputs, parts: Vec::new(), tenth: 0 };
    if let Some(directions) = frame.pad.starting.take() {
        frame.start(&directions);
    }
    if frame.can_move() {
        frame.in_play()
    } else {
        frame.between_pieces()
    }
    frame.finish_charge();
}

/// The parts of a frame on a machine that takes one of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Turn,
    Shift,
    Drop,
}

impl Part {
    fn of(button: Button) -> Self {
        match (button.turn(), button.direction()) {
            (Some(_), _) => Self::Turn,
            (_, Some(_)) => Self::Shift,
            _ => Self::Drop,
        }
    }
}

/// One frame's inputs, as they are put together.
struct Frame<'a> {
    pad: &'a mut Pad,
    game: &'a Game,
    inputs: &'a mut FrameInputs,
    /// What has been pressed so far.
    parts: Vec<Part>,
    /// The tenth that the inputs have reached.
    tenth: u8,
}

impl Frame<'_> {
    /// Puts down the buttons that were held through a countdown.
    fn start(&mut self, directions: &[Direction]) {
        let rules = self.game.rules();
        for button in Button::ALL.into_iter().filter(|&button| self.pad.holds(button)) {
            let is_initial_turn =
                button.turn().is_some() && rules.initial_rotation && self.game.piece().is_none();
            if is_initial_turn || (button == Button::Soft && rules.drops != Drops::BothHard) {
                self.inputs.push(Input::Press(button));
            }
        }
        for &direction in directions {
            let is_charging = self.pad.charged_at.is_some_and(|(late, _)| late == direction);
            self.inputs.push(if is_charging {
                Input::Press(direction.button())
            } else {
                Input::Charge(direction)
            });
        }
    }

    /// The game counts DAS from its first frame. So for a direction that was pressed late in the
    /// countdown, it is told when the key has really been held for long enough.
    fn finish_charge(&mut self) {
        let Some((direction, due)) = self.pad.charged_at else { return };
        if !self.pad.holds(direction.button()) || self.parts.contains(&Part::Shift) {
            self.pad.charged_at = None;
        } else if self.game.frame() >= due {
            self.inputs.push_marked(Input::Charge(direction), true);
            self.pad.charged_at = None;
        }
    }

    fn can_move(&self) -> bool {
        self.game.delay().is_none_or(|delay| {
            delay.remaining() == Frames::ZERO && self.game.rules().moves_on_spawn_frame()
        })
    }

    /// Keeps the taps that the next piece can use, and drops the others.
    fn between_pieces(&mut self) {
        let rules = self.game.rules();
        let charges_das = rules.charges_das_between_pieces() && !rules.takes_every_tap();
        let mut turns = 0;
        let mut shifts = 0;
        for key in std::mem::take(&mut self.pad.waiting) {
            let Stroke::Tap(control) = key else {
                self.play(key);
                continue;
            };
            let button = control.button();
            let is_kept = match Part::of(button) {
                Part::Turn
                    if rules.initial_rotation
                        && button != Button::Half
                        && turns == 0
                        && self.pad.assists.initial_turn.is_none() =>
                {
                    self.pad.assists.initial_turn = Some(button);
                    self.press(button);
                    false
                }
                // A wall key that is carried out by auto-shift can charge it meanwhile.
                Part::Shift if control.is_wall() && charges_das && shifts == 0 => {
                    self.tap(control);
                    false
                }
                Part::Turn => {
                    turns += 1;
                    turns <= MAX_TURNS_KEPT
                }
                Part::Shift => {
                    shifts += 1;
                    shifts <= rules.width
                }
                Part::Drop if button == Button::Hold && rules.initial_hold => {
                    self.pad.assists.initial_hold = true;
                    false
                }
                // A drop that came a moment late would throw the next piece away.
                Part::Drop => button == Button::Hold,
            };
            if is_kept {
                self.pad.waiting.push_back(key);
            }
        }
        let is_down =
            self.game.is_held(Button::Hold) || self.inputs.contains(&Input::Press(Button::Hold));
        if rules.initial_hold && self.pad.holds(Button::Hold) && !is_down {
            self.press(Button::Hold);
        }
    }

    fn in_play(&mut self) {
        while let Some(&key) = self.pad.waiting.front()
            && self.has_room_for(key)
        {
            self.pad.waiting.pop_front();
            self.play(key);
        }
    }

    /// Whether this frame can take `key`, or it has to wait for the next.
    fn has_room_for(&self, key: Stroke) -> bool {
        let (button, is_tap) = match key {
            Stroke::Tap(control) => (control.button(), true),
            Stroke::Down(button, _) => (button, false),
            Stroke::Up(..) => return true,
        };
        let part = Part::of(button);
        let is_drop = part == Part::Drop && button != Button::Hold;
        if is_tap && is_drop && self.pad.assists.wall.is_some() {
            false
        } else if self.game.rules().takes_every_tap() {
            let waits_for_piece = is_tap && self.waits_for_new_piece(button);
            !waits_for_piece && !self.waits_for_floor(part)
        } else if is_tap {
            self.can_join_frame(button)
        } else {
            part == Part::Drop || !self.parts.contains(&part)
        }
    }

    /// Whether a tap is meant for a piece that this frame brings, and must see that piece first.
    fn waits_for_new_piece(&self, button: Button) -> bool {
        let rules = self.game.rules();
        let changes_piece =
            |input: &Input| matches!(input, Input::Press(Button::Hard | Button::Hold));
        let level = self.game.speed_level();
        let may_pause = rules.entry_delay.at(level) + rules.clear_delay.at(level) > Frames::ZERO;
        let is_assist = button == Button::Soft
            || (Part::of(button) == Part::Shift && !rules.uses_player_handling());
        (is_assist || may_pause) && self.inputs.iter().any(changes_piece)
    }

    /// Whether a turn or a shift is meant for where a long soft drop will end.
    fn waits_for_floor(&self, part: Part) -> bool {
        self.game.rules().soft_drop_only_speeds_gravity()
            && part != Part::Drop
            && self.pad.assists.is_dropping_far()
    }

    /// Whether a tap fits into this frame on a machine that takes one turn, shift and drop in each.
    fn can_join_frame(&self, button: Button) -> bool {
        let rules = self.game.rules();
        let assists = &self.pad.assists;
        let part = Part::of(button);
        // Taps keep their order, so one may only join those that the machine plays before it.
        let first = if rules.turns_before_shifting() { Part::Turn } else { Part::Shift };
        match (part, &self.parts[..]) {
            (Part::Shift, _) if matches!(assists.drop, Some(Drop::Rows { .. })) => false,
            (_, []) => true,
            (Part::Drop, [Part::Turn]) => true,
            (Part::Drop, [.., Part::Drop]) => button == Button::Soft && assists.drop.is_some(),
            (Part::Turn | Part::Shift, [earlier]) => *earlier == first && part != first,
            _ => false,
        }
    }

    fn play(&mut self, key: Stroke) {
        match key {
            Stroke::Tap(control) => self.tap(control),
            Stroke::Down(button, tenth) => {
                self.reach(tenth);
                self.end_assists_against(button);
                self.pad.set_down(button, true);
                self.press(button);
            }
            // The key went down before this game had it, or a pause has let go of it since.
            Stroke::Up(button, _) if !self.pad.is_down(button) => {}
            Stroke::Up(button, tenth) => {
                self.pad.set_down(button, false);
                if !self.pad.holds(button) {
                    // When a turn, a hold or a hard drop is let go changes nothing.
                    if button == Button::Soft || button.direction().is_some() {
                        self.reach(tenth);
                    }
                    self.inputs.push(Input::Release(button));
                }
            }
        }
    }

    /// Moves the inputs on to `tenth`, under rules that time keys within a frame.
    fn reach(&mut self, tenth: u8) {
        if tenth > self.tenth && self.game.rules().times_keys_in_tenths() {
            self.tenth = tenth;
            self.inputs.push(Input::Tenth(tenth));
        }
    }

    fn tap(&mut self, control: Control) {
        let button = control.button();
        let rules = self.game.rules();
        self.end_assists_against(button);
        // Another press would restart a soft drop that moves in steps.
        if !self.pad.assists.holds(button) {
            self.press(button);
        }
        match (control, button.direction()) {
            (Control::Soft | Control::Floor, _) if rules.drops == Drops::BothHard => {}
            (Control::Soft, _) => self.pad.assists.owe_a_row(self.game),
            (Control::Floor, _) => self.pad.assists.drop = Some(Drop::Floor),
            (Control::Left | Control::Right, Some(direction)) => {
                self.skip_blocked_taps(control, direction)
            }
            (_, Some(direction)) if rules.uses_player_handling() => self.shift_to_wall(direction),
            (_, direction @ Some(_)) => self.pad.assists.wall = direction,
            _ => {}
        }
        self.release_if_free(button);
    }

    fn end_assists_against(&mut self, button: Button) {
        let assists = &mut self.pad.assists;
        let is_new_piece = matches!(button, Button::Hard | Button::Hold);
        let is_shift = button.direction().is_some();
        // The arcade's stick and the console's pad cannot drop and shift at once.
        let ends_drop = is_new_piece || (is_shift && !self.game.rules().takes_every_tap());
        let wall =
            assists.wall.take_if(|wall| is_new_piece || (is_shift && wall.button() != button));
        let drop = assists.drop.take_if(|_| ends_drop);
        if let Some(direction) = wall {
            self.release_if_free(direction.button());
        }
        if drop.is_some() {
            self.release_if_free(Button::Soft);
        }
    }

    /// Adds as many shifts as can be needed. The first has been pressed already.
    fn shift_to_wall(&mut self, direction: Direction) {
        let last_column = self.game.board().width() as i8 - 1;
        let distance = |x: i8| if direction == Direction::Left { x } else { last_column - x };
        let unmoved = self.game.piece().filter(|_| self.parts.len() == 1);
        let shifts =
            unmoved.and_then(|piece| piece.cells().into_iter().map(|cell| distance(cell.x)).min());
        for _ in 1..shifts.unwrap_or(last_column) {
            self.inputs.push_marked(Input::Press(direction.button()), true);
        }
    }

    /// Taps that would each spend a frame against the wall must not hold up the keys behind them.
    fn skip_blocked_taps(&mut self, control: Control, direction: Direction) {
        let is_blocked = self
            .game
            .piece()
            .is_some_and(|piece| !self.game.board().fits(piece.shifted(direction)));
        if is_blocked && self.parts.len() == 1 && !self.game.rules().takes_every_tap() {
            while self.pad.waiting.front() == Some(&Stroke::Tap(control)) {
                self.pad.waiting.pop_front();
            }
        }
    }

    fn press(&mut self, button: Button) {
        self.inputs.push(Input::Press(button));
        self.parts.push(Part::of(button));
    }

    fn release_if_free(&mut self, button: Button) {
        if !self.pad.holds(button) {
            self.inputs.push_marked(Input::Release(button), true);
        }
    }
}
