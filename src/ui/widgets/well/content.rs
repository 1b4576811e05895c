//! What there is to be seen in a well.

use super::plan::Mark;
use crate::engine::{Board, Frames, Game, Hue, Mode, Piece, Point};
use crate::live::{self, Effect, Effects};
use crate::store::EffectsLevel;
use crate::ui::look::{Look, Palette};

/// A board, and all that is shown in and on it at one moment.
#[derive(Clone, Copy)]
pub struct Well<'a> {
    pub mode: &'a Mode,
    pub board: &'a Board,
    /// For what only a game in progress has: its level's colours, its pauses and its garbage.
    pub game: Option<&'a Game>,
    pub piece: Option<Piece>,
    pub ghost: Option<Piece>,
    /// A place to put the piece: a hint, or a drill's target.
    pub target: Option<Piece>,
    /// The places of pieces to come.
    pub plan: &'a [Mark],
    pub cursor: Option<Point>,
    /// The cells that locked just before this frame are marked as a finesse fault.
    pub faulted_at: Option<Frames>,
    pub effects: Option<&'a Effects>,
    pub level: EffectsLevel,
    /// The time that has passed since the game ended, in which its last effects play out.
    pub after_end: Frames,
    /// Whether it has words at the back: the rows that are left, or a cheer.
    pub has_lettering: bool,
    /// The rows, from the floor, that have turned grey at the end of a game.
    pub grey_rows: i8,
    /// Whether the stack is dimmed, so that a piece at rest stands out from it.
    pub is_faded: bool,
    pub is_hidden: bool,
}

impl<'a> Well<'a> {
    pub fn of_board(mode: &'a Mode, board: &'a Board) -> Self {
        Self {
            mode,
            board,
            game: None,
            piece: None,
            ghost: None,
            target: None,
            plan: &[],
            cursor: None,
            faulted_at: None,
            effects: None,
            level: EffectsLevel::Off,
            after_end: Frames::ZERO,
            has_lettering: false,
            grey_rows: 0,
            is_faded: false,
            is_hidden: false,
        }
    }

    pub fn of_game(mode: &'a Mode, game: &'a Game) -> Self {
        Self { game: Some(game), piece: game.piece(), ..Self::of_board(mode, game.board()) }
    }

    pub fn palette(&self, look: &Look) -> Palette {
        let by_level = &self.mode.info().level_colours;
        let level = self.game.map_or(0, Game::level) as usize;
        level
            .checked_rem(by_level.len())
            .map_or(look.palette, |index| look.palette_with(&by_level[index]))
    }

    /// A stack that fades must not give its height away.
    pub fn is_in_danger(&self) -> bool {
        let is_fading = self.game.and_then(Game::fade_after).is_some();
        !self.is_hidden && !is_fading && live::is_near_the_top(self.board)
    }

    /// Whether it has the effects of the full level.
    pub fn is_lively(&self) -> bool {
        self.level == EffectsLevel::Full
    }

    /// What has happened lately, from the latest. It is named at every level.
    pub fn recent(&self) -> impl Iterator<Item = Effect> {
        let effects = self.effects.filter(|_| !self.is_hidden);
        effects.into_iter().flat_map(|effects| effects.recent(self.now()))
    }

    pub fn moving(&self) -> impl Iterator<Item = Effect> {
        let effects = self.effects.filter(|_| !self.is_hidden && self.level.is_on());
        effects.into_iter().flat_map(|effects| effects.moving(self.now() + self.after_end))
    }

    pub(super) fn now(&self) -> Frames {
        self.game.map_or(Frames::ZERO, Game::frame)
    }

    pub fn hue(&self, piece: Piece) -> Hue {
        if piece.is_bone() { Hue::White } else { self.mode.rules().system().hue(piece.kind()) }
    }
}
