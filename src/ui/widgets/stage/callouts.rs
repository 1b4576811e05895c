//! The names of the latest clear and promotion, and the chains that are alive.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Alignment, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::engine::{Frames, Game, Hue, Lock, PieceKind, Spin};
use crate::live::{Effect, Moment, Promotion};
use crate::ui::format::width_of;
use crate::ui::look::Look;
use crate::ui::widgets::big_text::BigText;
use crate::ui::widgets::shade;
use crate::ui::widgets::well::{Well, hue_of};

/// How long a rare thing stands in large letters.
const HEADLINE: Frames = Frames(90);
/// From this age on, a callout is faint.
const STALE: Frames = Frames(120);
const RARE_COMBO: u32 = 5;

/// Words that stay together, on a line or at the start of the next.
type Phrase = (String, Style);

/// The words under a seat's figures.
#[derive(Default)]
pub struct Callouts {
    headline: Option<Headline>,
    lines: Vec<Line<'static>>,
}

/// The one word of the callouts that stands in block letters.
struct Headline {
    word: String,
    hue: Hue,
    /// The letter that a glint is passing over.
    glint: Option<usize>,
}

impl Callouts {
    /// With lines of at most `width` columns.
    pub fn new(well: &Well, game: &Game, look: &Look, width: u16) -> Self {
        let mut callouts = Self::default();
        // Combos and back-to-back are named only where they earn something.
        let chains =
            Some(game.chains()).filter(|_| game.rules().rewards_chains() && !well.is_hidden);
        let chain = chains.map_or(0, |chains| chains.back_to_back());
        let combo = chains.map_or(0, |chains| chains.clearing_run.saturating_sub(1));
        let mut name = Vec::from_iter((chain > 0).then(|| (format!("B2B ×{chain}"), look.accent)));
        let clear = well.recent().find_map(|effect| match effect.moment {
            Moment::Clear { lock, .. } => Some((effect, lock)),
            _ => None,
        });
        if let Some((effect, lock)) = clear {
            let style = if effect.age < STALE { look.hued(hue_of(lock.clear)) } else { look.faint };
            // A spin that clears nothing leaves the chain as it was, and is no part of it.
            if !lock.clear.back_to_back {
                callouts.add(std::mem::take(&mut name), width);
            }
            name.extend(words(lock).map(|word| (word, style)));
            if lock.clear.perfect {
                callouts.add(std::mem::take(&mut name), width);
                name.extend(["PERFECT", "CLEAR"].map(|word| (word.into(), style)));
            }
            callouts.lead_with(well, effect, headline(lock, combo));
        }
        callouts.add(name, width);
        if combo > 0 {
            callouts.add([(format!("COMBO {combo}"), look.hued(Hue::Orange))], width);
        }
        let promotion = well.recent().find_map(|effect| match effect.moment {
            Moment::Promotion(promotion) => Some((effect, promotion)),
            _ => None,
        });
        if let Some((effect, promotion)) = promotion {
            let (name, short, hue) = match promotion {
                Promotion::Level(level) => {
                    (format!("LEVEL {level}"), format!("LV {level}"), Hue::Green)
                }
                Promotion::Grade(grade) => {
                    (format!("GRADE {grade}"), grade.to_string(), Hue::Yellow)
                }
                Promotion::Cool => ("COOL!!".into(), "COOL!".into(), Hue::Cyan),
                Promotion::Regret => ("REGRET!".into(), "REGRET".into(), Hue::Red),
                Promotion::CreditRoll => ("CREDIT ROLL".into(), "ROLL".into(), Hue::Yellow),
            };
            callouts.add([(name, look.hued(hue))], width);
            callouts.lead_with(well, effect, Some((short, hue)));
        }
        callouts
    }

    fn add(&mut self, phrases: impl IntoIterator<Item = Phrase>, width: u16) {
        for (index, (text, style)) in phrases.into_iter().enumerate() {
            let has_room =
                |line: &&mut Line| line.width() + 1 + usize::from(width_of(&text)) <= width.into();
            match self.lines.last_mut().filter(|_| index > 0).filter(has_room) {
                Some(line) => line.extend([Span::raw(" "), Span::styled(text, style)]),
                None => self.lines.push(Span::styled(text, style).into()),
            }
        }
    }

    fn lead_with(&mut self, well: &Well, effect: Effect, headline: Option<(String, Hue)>) {
        if self.headline.is_none() && well.level.is_on() && effect.age < HEADLINE {
            let is_moving = well.is_lively() && well.moving().any(|moving| moving.at == effect.at);
            let glint = is_moving.then_some(effect.age.0 as usize / 3);
            self.headline = headline.map(|(word, hue)| Headline { word, hue, glint });
        }
    }

    /// The rows that the lines take, without the headline.
    pub fn rows(&self) -> u16 {
        self.lines.len() as u16
    }

    /// At the top right of `area`, with the headline at no more than `scale`, if there is room for it.
    pub fn render(self, scale: u16, look: &Look, area: Rect, buffer: &mut Buffer) {
        let mut headline_rows = 0;
        if let Some(Headline { word, hue, glint }) = &self.headline {
            let swatch = look.palette.of(*hue);
            let letters = BigText::new(word, look)
                .max_scale(scale)
                .alignment(Alignment::Right)
                .styled_by(|spot| {
                    let colour =
                        if *glint == Some(spot.letter) { swatch.bright } else { swatch.plain };
                    shade::embossed(Style::new().fg(colour), spot.row, spot.rows)
                });
            let spare = Rect { height: area.height.saturating_sub(self.rows()), ..area };
            if let Some(size) = letters.size_within(spare) {
                headline_rows = size.height;
                letters.render(Rect { height: size.height, ..area }, buffer);
            }
        }
        let [_, below] = area.layout(&Layout::vertical([Length(headline_rows), Fill(1)]));
        Text::from(self.lines).right_aligned().render(below, buffer);
    }
}

fn words(Lock { piece, clear, .. }: Lock) -> impl Iterator<Item = String> {
    let rows = ["", "SINGLE", "DOUBLE", "TRIPLE", "TETRIS"][usize::from(clear.lines.min(4))];
    let spin = match (clear.spin, piece.kind()) {
        (Spin::None, _) => String::new(),
        (Spin::Mini, PieceKind::T) => "MINI T-SPIN".into(),
        (_, kind) => format!("{kind:?}-SPIN"),
    };
    [spin, rows.into()].into_iter().filter(|word| !word.is_empty())
}

/// A perfect clear has its words in the well.
fn headline(Lock { clear, .. }: Lock, combo: u32) -> Option<(String, Hue)> {
    match clear.lines {
        _ if clear.perfect => None,
        2.. if clear.spin == Spin::Full => Some(("T-SPIN".into(), hue_of(clear))),
        4.. => Some(("TETRIS".into(), hue_of(clear))),
        _ => (combo >= RARE_COMBO).then(|| (format!("×{combo}"), Hue::Orange)),
    }
}
