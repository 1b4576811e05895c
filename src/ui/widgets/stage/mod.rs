//! A game as it is played or watched: the wells, and the panels around them.

mod panels;

use self::panels::{Panels, next_box_height};
use super::layout::{Extras, Layout, Seat};
use super::preview::Previews;
use super::well::Well;
use super::{hints, page};
use crate::analysis::{Lead, ReplayState, Stats};
use crate::engine::{Figure, Game, Mode, Piece, Point, Round, Status};
use crate::exchange::fumen::Pages;
use crate::store::Settings;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::effects::Effects;
use crate::ui::format;
use crate::ui::live::LiveGame;

pub struct Stage<'a> {
    pub mode: &'a Mode,
    pub round: &'a Round,
    /// The first player's game, which may be ahead of `round` by the keys of this frame.
    pub shown: &'a Game,
    pub stats: &'a [Stats],
    pub effects: &'a [Effects; 2],
    pub settings: &'a Settings,
    /// The players of a match.
    pub names: [String; 2],
    pub lead: Option<Lead>,
    pub target: Option<Piece>,
    pub cursor: Option<Point>,
    pub shows_piece: bool,
    pub is_hidden: bool,
    /// How far the loser's stack has turned grey.
    pub grey_rows: i8,
    /// What `shown` is captioned with, in place of the mode's title.
    pub title: Option<&'a str>,
    pub figures: &'a [Figure],
}

impl<'a> Stage<'a> {
    pub fn new(
        mode: &'a Mode,
        round: &'a Round,
        stats: &'a [Stats],
        effects: &'a [Effects; 2],
        settings: &'a Settings,
    ) -> Self {
        let names = ["You".into(), "Bot".into()];
        Self {
            mode,
            round,
            shown: round.game(),
            stats,
            effects,
            settings,
            names,
            lead: None,
            target: None,
            cursor: None,
            shows_piece: true,
            is_hidden: false,
            grey_rows: 0,
            title: None,
            figures: &mode.info().panel,
        }
    }

    pub fn of_replay(
        state: &'a ReplayState,
        effects: &'a [Effects; 2],
        settings: &'a Settings,
    ) -> Self {
        let (replay, round) = (state.playback().replay(), state.playback().round());
        let names = [
            replay.details().name.to_string(),
            replay.details().opponent.map_or("Bot".into(), format::opponent),
        ];
        Self { names, ..Self::new(replay.setup().mode(), round, state.stats(), effects, settings) }
    }

    pub fn of_live(live: &'a LiveGame, settings: &'a Settings) -> Self {
        Self::new(
            live.recorder.setup().mode(),
            live.recorder.round(),
            &live.stats,
            &live.effects,
            settings,
        )
    }

    /// Returns where everything went, or says what size it needs and returns `None`.
    pub fn draw(&self, canvas: &mut Canvas, extras: Extras) -> Option<Layout> {
        let layout = Layout::fit(canvas.area(), self.mode.rules(), self.settings.cell_size, extras);
        let layout = layout.map_err(|needed| page::too_small(canvas, needed)).ok()?;
        for (player, &Seat { cells, mut right }) in layout.seats.iter().enumerate() {
            let game = if player == 0 { self.shown } else { &self.round.games()[player] };
            let well = self.well(player, game);
            well.draw(canvas, cells, layout.scale);

            let previews = Previews {
                system: self.mode.rules().system(),
                palette: well.palette(canvas.look),
                scale: layout.scale,
            };
            let panels = Panels { stage: self, player, game, previews };
            if player == 0 {
                panels.next(canvas, &mut right, self.settings.previews);
                panels.left(canvas, layout.left);
            } else {
                panels.next(canvas, &mut right, self.settings.previews.min(2));
                panels.left(canvas, right);
            }
        }
        Some(layout)
    }

    /// Names the keys in the footer or, where there is none, under the previews.
    pub fn draw_keys(
        &self,
        canvas: &mut Canvas,
        layout: &Layout,
        keys: &[(impl AsRef<str>, impl AsRef<str>)],
    ) {
        if let Some(footer) = layout.footer {
            return hints::row(canvas, footer, keys);
        }
        let mut right = layout.seats[0].right;
        let previews = self.shown.previews().take(self.settings.previews.into()).count();
        right.cut_top(next_box_height(self.mode, layout.scale, previews));
        right.cut_top(i32::from(right.height > keys.len() as i32));
        let room = layout.sidebar.map_or(canvas.area().right(), |sidebar| sidebar.x - 1) - right.x;
        right.width = if layout.seats.len() == 1 { room } else { right.width };
        hints::column(canvas, &mut right, keys);
    }

    pub fn well(&self, player: usize, game: &'a Game) -> Well<'a> {
        let has_lost = game.outcome().status == Status::Lost;
        Well {
            piece: game.piece().filter(|_| self.shows_piece),
            ghost: game.ghost().filter(|_| self.shows_piece && self.settings.ghost),
            target: self.target.filter(|_| player == 0),
            cursor: self.cursor,
            effects: self.settings.effects.then_some(&self.effects[player]),
            grey_rows: if has_lost { self.grey_rows } else { 0 },
            is_hidden: self.is_hidden,
            ..Well::of_game(self.mode, game)
        }
    }
}

/// Words across the middle of a well, on a clear strip.
pub fn banner(canvas: &mut Canvas, cells: Area, lines: &[&str]) {
    let mut strip = cells.centred(cells.width, lines.len() as i32 + 2);
    canvas.clear(strip);
    strip.cut_top(1);
    for (index, line) in lines.iter().enumerate() {
        canvas.centred(
            strip.cut_top(1),
            line,
            if index == 0 { canvas.look.accent } else { canvas.look.strong },
        );
    }
}

/// The number and the comment of the fumen's page that is open, if one is.
pub fn draw_page(canvas: &mut Canvas, mut area: Area, pages: &Pages) {
    let Some(page) = pages.current() else { return };
    area.cut_top(1);
    canvas.text(area.cut_top(1), &pages.title(), canvas.look.accent);
    canvas.paragraph(&mut area, page.comment(), canvas.look.text);
}
