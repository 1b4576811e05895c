//! What a result leads with: the figure that counts, and where it stands.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::widgets::Widget;

use super::matches;
use super::standing::Standing;
use crate::engine::{Frames, Goal, Outcome, Ranking, Status};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::look::Look;
use crate::ui::nav::destination::Finished;
use crate::ui::widgets::{BigText, Prose, shade};

/// The figure counts up to its value for this long.
pub const COUNT_UP: Duration = Duration::from_millis(700);
const GLINT: Duration = Duration::from_millis(1500);
const MAX_SCALE: u16 = 4;

pub fn title(finished: &Finished, standing: &Standing) -> String {
    let replay = &finished.saved.replay;
    let is_named = |&winner: &usize| {
        finished.is_duel() || (winner != Finished::OWN_SEAT && finished.round.games().len() > 2)
    };
    if let Some(winner) = finished.round.winner().filter(is_named) {
        return format!("Game over: {} wins", format::player_name(replay.details(), winner));
    }
    match (replay.outcome().status, replay.setup().rules()) {
        (Status::Won, _) if standing.is_best => "New best!",
        _ if standing.is_best => "Game over: new best!",
        _ if finished.is_won_match() => "You win",
        _ if replay.setup().is_local_race() && finished.round.winner().is_none() => "A draw",
        (Status::Won, rules) if matches!(rules.goal, Goal::Time(_)) => "Time is up",
        (Status::Won, _) => "Finished",
        (Status::Quit, rules) if rules.top_out_empties_well => "Your game",
        _ => "Game over",
    }
    .into()
}

/// The figure in large letters, counted up to `share` of its value, and what it is if that needs saying.
fn figure(finished: &Finished, share: f64) -> (String, Option<String>) {
    if !finished.rounds.is_empty() {
        let (figure, caption) = matches::result(finished);
        return (figure, Some(caption));
    }
    let whole = finished.saved.replay.outcome();
    let ranking = finished.saved.replay.setup().mode().info().ranking;
    if let (Ranking::Grade | Ranking::Level, Some(grade)) = (ranking, whole.grade) {
        return (grade.to_string(), Some(format!("Grade {}", format::result(ranking, &whole))));
    }
    let part = |value: u32| (f64::from(value) * share) as u32;
    let counted = Outcome {
        score: if share < 1.0 { (whole.score as f64 * share) as u64 } else { whole.score },
        frames: Frames(part(whole.frames.0)),
        lines: part(whole.lines),
        level: part(whole.level),
        ..whole
    };
    (format::result(ranking, &counted).to_uppercase(), None)
}

/// The figure in block letters, over a few words on it.
pub struct Headline<'a> {
    finished: &'a Finished,
    words: Prose<'a>,
    is_celebrated: bool,
    /// How long the screen has been open, while it still moves.
    age: Option<Duration>,
    look: &'a Look,
}

impl<'a> Headline<'a> {
    pub fn new(
        finished: &'a Finished,
        standing: Standing,
        is_celebrated: bool,
        age: Option<Duration>,
        context: &'a Context,
    ) -> Self {
        let look = &context.look;
        let text = match figure(finished, 1.0) {
            (_, Some(caption)) => format!("{caption} · {}", standing.text),
            (_, None) => standing.text,
        };
        let mut words = Prose::new()
            .centered()
            .paragraph(text, if standing.is_best { look.good.bold() } else { look.text })
            .paragraph(finished.forfeit.as_deref().unwrap_or_default(), look.bad);
        if context.has_failed_to_save
            && context.unsaved.iter().any(|game| game.name == finished.saved.name)
        {
            words = words.paragraph("Not saved. Ctrl+S or Ctrl+W tries again.", look.bad);
        }
        Self { finished, words, is_celebrated, age, look }
    }

    /// The rows that it takes of `area`. Beyond the smallest letters, it leaves `other_rows` alone.
    pub fn height(&self, area: Rect, other_rows: u16) -> u16 {
        let words = self.words.height(area.width);
        let spare = area.height.saturating_sub(words + other_rows + 1).min(area.height / 4);
        let least = if area.height >= 16 { BigText::height(1) } else { 1 };
        let room = Rect { height: spare.max(least), ..area };
        let (whole, _) = figure(self.finished, 1.0);
        let size = BigText::new(&whole, self.look).max_scale(MAX_SCALE).size_within(room);
        words + size.map_or(1, |size| size.height) + u16::from(area.height >= 16)
    }
}

impl Widget for &Headline<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let look = self.look;
        let rows = Layout::vertical([Fill(1), Length(self.words.height(area.width))]);
        let rows = rows.spacing(u16::from(area.height > self.words.height(area.width) + 1));
        let [letters, words] = area.layout(&rows);
        self.words.render(words, buffer);

        // While it counts up, the figure keeps the size of its whole value.
        let (whole, _) = figure(self.finished, 1.0);
        let size = BigText::new(&whole, look).max_scale(MAX_SCALE).size_within(letters);
        let scale = size.map_or(0, |size| size.width / BigText::width(&whole, 1));
        let time = self.age.map_or(1.0, |age| age.div_duration_f64(COUNT_UP).min(1.0));
        let (text, _) = figure(self.finished, 1.0 - (1.0 - time).powi(3));
        let text = BigText::new(&text, look).max_scale(scale);
        if !self.is_celebrated {
            return text.embossed(look.accent).render(letters, buffer);
        }
        // Each letter has a colour, and a glint passes over them as it goes from 0 to 100.
        let since_counted = self.age.and_then(|age| age.checked_sub(COUNT_UP));
        let glint = since_counted.map(|time| (100.0 * time.div_duration_f64(GLINT)) as i32);
        let rainbow = text.styled_by(|spot| {
            let place = 15 + 8 * spot.letter as i32 + i32::from(6 * spot.row / spot.rows);
            let shine = glint.map_or(0, |glint| (60 - 5 * (glint - place).abs()).max(0));
            let colour = shade::embossed(shade::spectrum(look, spot.letter), spot.row, spot.rows);
            shade::lit(colour, shine).bold()
        });
        rainbow.render(letters, buffer);
    }
}
