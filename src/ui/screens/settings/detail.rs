//! What is shown beside a setting.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use super::rows::{Picture, Row};
use crate::engine::{Game, Mode, ModeFile, PieceKind, RotationSystem, RulePatch, Setup};
use crate::live::LiveGame;
use crate::store::{CellSize, RotationSetting};
use crate::text::Label;
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::widgets::Prose;
use crate::ui::widgets::well::{PieceView, Scale, Well, WellPicture};

/// Enough for an explanation above the little well.
pub const MIN_ROWS: u16 = 22;
const WELL_ROWS: u8 = 10;
/// A stack with every colour in it.
const EVERY_COLOUR: [&str; 5] =
    ["I.......OO", "IL.....SOO", "ILZZ..TSSJ", "ILLZZ.TTSJ", "XXXXX.XXXX"];

/// The explanation of a row, and a picture under it.
pub struct Detail<'a> {
    pub row: &'a Row,
    pub problem: Option<&'a str>,
    pub trial: Option<&'a LiveGame>,
}

impl Detail<'_> {
    pub fn draw(&self, frame: &mut Frame, area: Rect, context: &Context) {
        if self.row.picture == Picture::Systems {
            return draw_systems(frame, area, context);
        }
        if let Some(live) = self.trial {
            return draw_well(frame, area, live.mode(), &live.shown_game(0), context);
        }
        let look = &context.look;
        let mut words = Prose::new();
        if let Some(problem) = self.problem {
            words = words.paragraph(problem, look.bad).gap();
        } else if let Some(reason) = self.row.why_unused(context) {
            words = words.paragraph(reason, look.accent).gap();
        }
        words = words.paragraph((self.row.about)(context), look.text);
        let below = draw_words(frame, area, &words);

        let stack = if self.row.picture == Picture::TrialWell { &[][..] } else { &EVERY_COLOUR };
        if let Ok(setup) = small_well(context).with_queue([PieceKind::T]).with_board(stack) {
            let mut game = Game::new(&setup);
            game.step(&[], |_| {});
            draw_well(frame, below, setup.mode(), &game, context);
        }
    }
}

/// A low well that cannot be lost, with the chosen rotation system.
pub fn small_well(context: &Context) -> Setup {
    let file = ModeFile {
        rules: RulePatch { height: Some(WELL_ROWS), ..RulePatch::default() },
        ..ModeFile::default()
    };
    let mode = Mode::built_in("zen")
        .and_then(|zen| file.resolve(Label::default(), Some(&zen)))
        .expect("zen fits a low well");
    Setup::new(context.as_set(&mode), rand::random())
}

/// Returns what is left of `area` under them.
fn draw_words(frame: &mut Frame, area: Rect, words: &Prose) -> Rect {
    let rows = Layout::vertical([Length(words.height(area.width)), Fill(1)]).spacing(1);
    let [above, below] = area.layout(&rows);
    frame.render_widget(words, above);
    below
}

/// At the foot of `area`, so that it stands still while the words above it change.
fn draw_well(frame: &mut Frame, area: Rect, mode: &Mode, game: &Game, context: &Context) {
    let ghost = game.ghost().filter(|_| context.settings.ghost);
    let picture =
        WellPicture::new(Well { ghost, ..Well::of_game(mode, game) }, context).headroom(2);
    if let Some(place) = picture.place_within(area) {
        frame.render_widget(&picture, Rect { y: area.bottom() - place.height, ..place });
    }
}

fn draw_systems(frame: &mut Frame, area: Rect, context: &Context) {
    let look = &context.look;
    let (names, scope) = match &context.settings.rotation {
        RotationSetting::Auto => (
            &["srs", "tgm"][..],
            "Each mode uses its own: SRS in the modern ones, TGM in the arcade.",
        ),
        RotationSetting::Always(name) => (
            std::slice::from_ref(name),
            "From the next game on, in every mode that lets you choose.",
        ),
    };
    let words =
        Prose::new().paragraph(scope, look.text).paragraph(exceptions(context), look.accent);
    let mut rest = draw_words(frame, area, &words);
    let rows_each = rest.height / names.len() as u16;
    for system in names.iter().flat_map(|name| RotationSystem::built_in(name)) {
        let about = format!("{}. {}", format::system(system.name()), system.description());
        let about = Prose::new().paragraph(about, look.faint);
        let room = Size::new(rest.width, rows_each.saturating_sub(about.height(rest.width) + 2));
        rest = draw_words(frame, rest, &about);
        rest = draw_pieces(frame, rest, room, &system, context);
    }
}

/// The modes for which another system has been chosen on their cards.
fn exceptions(context: &Context) -> String {
    let mut modes = Vec::new();
    for (name, setting) in &context.settings.mode_rotations {
        if let Ok(mode) = context.catalog.find(name) {
            let system = format::system(setting.apply(mode).rotation());
            modes.push(format!("{} has {system}", mode.info().title));
        }
    }
    if modes.is_empty() {
        return String::new();
    }
    format!("But {}, until you choose here.", modes.join(", "))
}

/// The seven pieces as they spawn, as large as fits `room`. Returns what is left of `area`.
fn draw_pieces(
    frame: &mut Frame,
    area: Rect,
    room: Size,
    system: &RotationSystem,
    context: &Context,
) -> Rect {
    let look = &context.look;
    let pieces =
        |scale| PieceKind::ALL.map(|kind| PieceView::new(kind.into(), system, scale, look));
    let height = |scale| {
        flow(pieces(scale), scale, area).last().map_or(0, |(_, slot)| slot.bottom() - area.y)
    };
    let mut scales = Scale::allowed(CellSize::Double, look).iter().copied();
    let scale = scales.find(|&scale| height(scale) <= room.height).unwrap_or(Scale::Half);
    for (piece, slot) in flow(pieces(scale), scale, area) {
        if slot.bottom() <= area.bottom() {
            frame.render_widget(piece, slot);
        }
    }
    area.intersection(Rect { y: area.y + height(scale) + 1, ..area })
}

/// Places the pieces from left to right, in as many rows as they need.
fn flow(pieces: [PieceView; 7], scale: Scale, area: Rect) -> Vec<(PieceView, Rect)> {
    let mut placed = Vec::new();
    let mut slot = Rect { height: scale.height(2), ..area };
    for piece in pieces {
        slot.width = piece.size().width;
        if slot.right() > area.right() {
            slot = Rect { x: area.x, y: slot.bottom() + 1, ..slot };
        }
        placed.push((piece, slot));
        slot.x = slot.right() + scale.width(1);
    }
    placed
}
