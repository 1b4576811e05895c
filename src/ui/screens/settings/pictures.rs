//! What is shown beside a setting.

use crate::engine::{Game, Mode, ModeFile, PieceKind, RotationSystem, RulePatch, Setup};
use crate::store::{CellSize, RotationSetting};
use crate::text::Label;
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::old::canvas::{Area, Canvas};
use crate::ui::old::preview::Previews;
use crate::ui::widgets::well::Well;
use crate::ui::widgets::well::tiles::Scale;

const WELL_ROWS: u8 = 10;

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

pub fn draw_well(canvas: &mut Canvas, area: Area, mode: &Mode, game: &Game, context: &Context) {
    let rows = i32::from(WELL_ROWS) + 2;
    let scale = if context.settings.cell_size == CellSize::Half || area.height <= rows {
        Scale::Half
    } else {
        Scale::Normal
    };
    if area.height > scale.rows(rows) {
        let cells =
            Area { height: scale.rows(rows), ..area }.centred(scale.columns(10), scale.rows(rows));
        Well {
            ghost: game.ghost().filter(|_| context.settings.ghost),
            ..Well::of_game(mode, game)
        }
        .draw(canvas, cells, scale);
    }
}

/// A well with a piece and its ghost over `stack`.
pub fn draw_sample_well(canvas: &mut Canvas, area: Area, stack: &[&str], context: &Context) {
    let Ok(setup) = small_well(context).with_queue([PieceKind::T]).with_board(stack) else {
        return;
    };
    let mut game = Game::new(&setup);
    game.step(&[], |_| {});
    draw_well(canvas, area, setup.mode(), &game, context);
}

/// A stack with every colour in it.
pub const EVERY_COLOUR: [&str; 5] =
    ["I.......OO", "IL.....SOO", "ILZZ..TSSJ", "ILLZZ.TTSJ", "XXXXX.XXXX"];

pub fn draw_systems(canvas: &mut Canvas, mut area: Area, context: &Context) {
    let look = canvas.look;
    let (names, intro) = match &context.settings.rotation {
        RotationSetting::Auto => (
            &["srs", "tgm"][..],
            "Each mode uses its own: SRS in the modern ones, TGM in the arcade.",
        ),
        RotationSetting::Always(name) => (
            std::slice::from_ref(name),
            "From the next game on, in every mode that lets you choose.",
        ),
    };
    canvas.paragraph(&mut area, intro, look.text);
    for system in names.iter().flat_map(|name| RotationSystem::built_in(name)) {
        area.cut_top(1);
        canvas.paragraph(
            &mut area,
            &format!("{}. {}", format::system(system.name()), system.description()),
            look.faint,
        );
        let scale = if names.len() == 1 { Scale::Normal } else { Scale::Half };
        area.cut_top(1);
        Previews { system: &system, palette: look.palette, scale }.all(canvas, &mut area);
    }
}
