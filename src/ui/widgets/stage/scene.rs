use std::time::Instant;

use ratatui::layout::{Rect, Size};

use super::layout::{Arrangement, Extras, SeatAreas, StageLayout};
use crate::analysis::{Fault, Lead, Pace};
use crate::engine::{Figure, Frames, Game, Mode, Piece, Point, Status};
use crate::live::{self, ENDING, LiveGame, Phase};
use crate::store::{EffectsLevel, Settings};
use crate::ui::look::Look;
use crate::ui::widgets::well::{Mark, Scale, Well, slot_height};

const FAULT_FLASH: Frames = Frames(18);
const EXPERT_FIGURES: &[Figure] = &[Figure::PiecesPerSecond, Figure::KeysPerPiece, Figure::Faults];
const EXPERT_MATCH_FIGURES: &[Figure] = &[
    Figure::AttackPerMinute,
    Figure::AttackPerPiece,
    Figure::PiecesPerSecond,
    Figure::VersusScore,
    Figure::BackToBack,
    Figure::Received,
    Figure::Cancelled,
];

/// A live game, and how it is to be shown. Start from [`Stage::new`], and change what differs.
pub struct Stage<'a> {
    pub live: &'a LiveGame,
    pub settings: &'a Settings,
    pub look: &'a Look,
    pub extras: Extras,
    /// What is drawn in place of the main seat's game.
    pub stand_in: Option<&'a Game>,
    pub lead: Option<Lead>,
    /// The game whose sections are to be beaten for a medal.
    pub best: Option<&'a Pace>,
    /// A place to put the piece.
    pub target: Option<Piece>,
    /// The places of pieces to come.
    pub plan: &'a [Mark],
    pub cursor: Option<Point>,
    pub shows_piece: bool,
    /// The most previews that are shown.
    pub previews: u8,
    /// Whether the wells are drawn empty, so that a pause gives no time to think.
    pub is_hidden: bool,
    /// Whether a finesse fault flashes, with its shortest keys.
    pub shows_faults: bool,
    /// Whether keys can be held, which changes the advice on a finesse fault.
    pub has_releases: bool,
    /// The time since the round ended, if the ending is to be played out. See [`since_end`].
    pub since_end: Option<Frames>,
    /// In place of the mode's title.
    pub title: Option<&'a str>,
    pub figures: Vec<Figure>,
    /// Labels and values of the screen's own, which follow those.
    pub more_figures: Vec<(&'static str, String)>,
}

impl<'a> Stage<'a> {
    pub fn new(live: &'a LiveGame, settings: &'a Settings, look: &'a Look) -> Self {
        Self {
            live,
            settings,
            look,
            extras: Extras::None,
            stand_in: None,
            lead: None,
            best: None,
            target: None,
            plan: &[],
            cursor: None,
            shows_piece: true,
            previews: settings.previews,
            is_hidden: false,
            shows_faults: false,
            has_releases: true,
            since_end: None,
            title: None,
            figures: panel(live.mode(), settings),
            more_figures: Vec::new(),
        }
    }

    /// The layout, or else the smallest size that would hold one.
    pub fn layout(&self, screen: Rect) -> Result<StageLayout, Size> {
        let arrangement = Arrangement::of(self.live, self.extras);
        let scales = Scale::allowed(self.settings.cell_size, self.look);
        StageLayout::fit(screen, self.live.mode().rules(), scales, arrangement)
    }

    /// The seats in the order of a layout: the main one, and then round the table.
    pub fn seats(&self) -> impl Iterator<Item = usize> + use<> {
        let main = self.live.main_seat();
        (main..self.live.seats().len()).chain(0..main)
    }

    /// Each seat that has panels, with its place.
    pub fn places<'l>(
        &self,
        layout: &'l StageLayout,
    ) -> impl Iterator<Item = (usize, SeatAreas)> + use<'l> {
        self.seats().zip(layout.seats.iter().copied())
    }

    /// The free part of the first seat's right column, as far as the sidebar or the screen's edge.
    pub fn under_previews(&self, layout: &StageLayout) -> Rect {
        let SeatAreas { mut right, next_above, .. } = layout.seats[0];
        if next_above.is_none() {
            let game = self.live.game(self.live.main_seat());
            let previews = game.previews().take(self.previews.into()).count();
            let taken = self.box_height(layout.scale, previews as u16).min(right.height);
            right.y += taken;
            right.height -= taken;
        }
        if self.live.seats().len() == 1 {
            right.width =
                layout.sidebar.map_or(layout.screen.right(), |sidebar| sidebar.x - 1) - right.x;
        } else if layout.cards.is_empty() {
            // The gap before the other seat.
            right.width += 1;
        }
        right
    }

    /// The rows of a box for the hold or the previews.
    pub(super) fn box_height(&self, scale: Scale, pieces: u16) -> u16 {
        let slot = scale.height(slot_height(self.live.mode().rules()));
        if pieces == 0 { 0 } else { pieces * (slot + 1) + 1 }
    }

    /// Whom a seat attacks, while it plays.
    pub(super) fn target_of(&self, seat: usize) -> Option<usize> {
        self.live.round().target_of(seat).filter(|_| !self.live.game(seat).is_over())
    }

    /// A seat's finesse fault, if it is younger than `length` and this mode counts faults.
    pub(super) fn fault(&self, seat: usize, length: Frames) -> Option<Fault> {
        let fault = self.live.seats()[seat].stats().latest_fault?;
        let is_shown = self.shows_faults && !self.is_hidden;
        (is_shown && self.live.game(seat).frame() - fault.at < length).then_some(fault)
    }

    /// A seat's well, with `game` in it.
    pub fn well<'g>(&'g self, seat: usize, game: &'g Game) -> Well<'g> {
        let round = self.live.round();
        // Sped up, effects would flash too often.
        let is_hurried = self.live.speed().frames_a_drawing() > Frames::ONE;
        let level =
            if is_hurried { self.look.effects.min(EffectsLevel::Calm) } else { self.look.effects };
        let after_end = match self.since_end {
            _ if !game.is_over() => Some(Frames::ZERO),
            None if round.is_over() => None,
            since_end => Some(round.frame() - game.frame() + since_end.unwrap_or_default()),
        };
        let greying = after_end.filter(|_| level.is_on() && game.outcome().status == Status::Lost);
        let rows = u32::from(game.rules().spawn_rows()) + 4;
        let fault = self.fault(seat, FAULT_FLASH).filter(|_| level.is_on());
        Well {
            piece: game.piece().filter(|_| self.shows_piece),
            ghost: game.ghost().filter(|_| self.shows_piece && self.settings.ghost),
            target: self.target.filter(|_| seat == self.live.main_seat()),
            plan: self.plan,
            cursor: self.cursor.or(game.next_gap()),
            faulted_at: fault.map(|fault| fault.at),
            effects: Some(self.live.seats()[seat].effects()),
            level,
            after_end: after_end.unwrap_or(live::MAX_EFFECT_LENGTH),
            has_lettering: true,
            grey_rows: greying.map_or(0, |time| (time.min(ENDING).0 * rows / ENDING.0) as i8),
            is_hidden: self.is_hidden,
            ..Well::of_game(self.live.mode(), game)
        }
    }
}

/// The figures beside the well: the mode's own, and those for experts if the player wants them.
pub fn panel(mode: &Mode, settings: &Settings) -> Vec<Figure> {
    let mut figures = mode.info().panel.clone();
    if settings.expert_figures {
        let more = match mode.rules() {
            rules if rules.versus.is_some() => EXPERT_MATCH_FIGURES,
            rules if rules.has_console_look() => &[],
            _ => EXPERT_FIGURES,
        };
        figures.extend(more.iter().filter(|figure| !mode.info().panel.contains(figure)));
    }
    figures
}

/// Game time stands still once a round is over, so its ending goes by the clock.
pub fn since_end(live: &LiveGame, now: Instant) -> Option<Frames> {
    let (Phase::RoundOver { since } | Phase::Over { since }) = live.phase() else { return None };
    let frames = (now - since).div_duration_f32(live::duration(Frames::ONE)) as u32;
    // What is still moving when the picture comes to rest must not hang in the air.
    Some(if frames < ENDING.0 { Frames(frames) } else { live::MAX_EFFECT_LENGTH })
}
