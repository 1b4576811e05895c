//! What is shown beside a setting.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::rows::{Picture, Row};
use crate::engine::{Game, Mode, ModeFile, PieceKind, RotationSystem, RulePatch, Setup};
use crate::live::LiveGame;
use crate::store::RotationSetting;
use crate::text::Label;
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::look::Look;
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
        let is_roomy = rows_each > about.height(rest.width) + 6;
        rest = draw_words(frame, rest, &about);
        let scale = if is_roomy { Scale::Normal } else { Scale::Half };
        rest = draw_pieces(frame, rest, &system, scale, look);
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

/// The seven pieces as they spawn. Returns what is left of `area` under them.
fn draw_pieces(
    frame: &mut Frame,
    area: Rect,
    system: &RotationSystem,
    scale: Scale,
    look: &Look,
) -> Rect {
    let height = scale.height(2);
    let mut slot = Rect { height, ..area };
    for kind in PieceKind::ALL {
        let piece = PieceView::new(kind.into(), system, scale, look);
        slot.width = piece.size().width;
        if slot.right() > area.right() {
            slot = Rect { x: area.x, y: slot.bottom() + 1, ..slot };
        }
        if slot.bottom() <= area.bottom() {
            frame.render_widget(piece, slot);
        }
        slot.x = slot.right() + 2;
    }
    area.intersection(Rect { y: slot.bottom() + 1, ..area })
}
