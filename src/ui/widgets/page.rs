//! The frame of every screen that is not a game: one centred panel, its title, and its keys.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};
use ratatui::symbols::merge::MergeStrategy;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Borders};

use super::big_text::BigText;
use super::hints::Footer;
use super::text::{self, Prose};
use super::well::WellPicture;
use crate::ui::context::Context;
use crate::ui::format::width_of;
use crate::ui::input::Hint;
use crate::ui::look::Look;

/// No screen is usable below this. A game may need more.
pub const MIN_SIZE: Size = Size::new(39, 11);
/// From this size on, the title is in block letters and the panel has margins.
const BIG: Size = Size::new(100, 34);
/// However big the window. It has room for a table beside a well of doubled cells.
const MAX_SIZE: Size = Size::new(160, 53);
/// The panel takes the whole of a window up to this width, and three quarters of what is beyond.
const FULL_WIDTH: u16 = 84;
/// With less than this left for it, the detail goes under the list.
const MIN_DETAIL_WIDTH: u16 = 22;
/// The columns for words beside a picture. Longer lines would be hard to read.
const MIN_WORDS_WIDTH: u16 = 26;
const MAX_WORDS_WIDTH: u16 = 64;
const MESSAGE_WIDTH: u16 = 52;

pub fn is_big(screen: Rect) -> bool {
    screen.width >= BIG.width && screen.height >= BIG.height
}

/// The most of the screen that a page takes.
pub fn bounds(screen: Rect) -> Rect {
    let width = screen.width - screen.width.saturating_sub(FULL_WIDTH) / 4;
    let height = screen.height - if is_big(screen) { 2 } else { 0 };
    screen.centered(Length(width.min(MAX_SIZE.width)), Length(height.min(MAX_SIZE.height)))
}

/// A panel with a title above it and a footer below.
///
/// ```text
/// let page = Page::new("Lessons", self.hints(context), context);
/// let [list, detail] = page.draw_split(frame, 30, lesson.title());
/// ```
pub struct Page<'a> {
    title: &'a str,
    hints: Vec<Hint>,
    context: &'a Context,
    remark: Option<Line<'a>>,
    /// The most that the inside of the panel can use.
    max_inside: Size,
    has_block_letters: bool,
}

impl<'a> Page<'a> {
    pub fn new(title: &'a str, hints: Vec<Hint>, context: &'a Context) -> Self {
        Self { title, hints, context, remark: None, max_inside: MAX_SIZE, has_block_letters: true }
    }

    /// A few words at the top right of the panel.
    pub fn remark(self, remark: impl Into<Line<'a>>) -> Self {
        Self { remark: Some(remark.into()), ..self }
    }

    /// For a page with little on it, so that the panel fits its content and is not left empty.
    pub fn at_most(self, columns: u16, rows: u16) -> Self {
        Self { max_inside: Size::new(columns, rows), ..self }
    }

    /// For a page that has its block letters elsewhere, or that needs every row.
    pub fn plain_title(self) -> Self {
        Self { has_block_letters: false, ..self }
    }

    /// Returns the inside of the panel.
    pub fn draw(self, frame: &mut Frame) -> Rect {
        let margin = padding(frame.area());
        let panel = self.draw_panel(frame);
        panel.inner(Margin::new(1, 1)).inner(margin)
    }

    /// Returns the room for a list of `list_width` columns, and for the picture or explanation of its
    /// chosen row, which is headed `detail_title`. A narrow window has a few rows for it under the list.
    pub fn draw_split(self, frame: &mut Frame, list_width: u16, detail_title: &str) -> [Rect; 2] {
        let look = &self.context.look;
        let margin = padding(frame.area());
        let panel = self.draw_panel(frame);
        split(frame, panel, margin, list_width, detail_title, look)
    }

    /// A page with nothing to show but why: an empty list, or a wait.
    pub fn draw_message(self, frame: &mut Frame, heading: &str, text: &str) {
        let look = &self.context.look;
        let inside = self.at_most(MESSAGE_WIDTH + 20, 11).draw(frame);
        draw_message(frame, inside, heading, text, look);
    }

    /// Returns the panel, with its border.
    fn draw_panel(self, frame: &mut Frame) -> Rect {
        let look = &self.context.look;
        let screen = frame.area();
        let title = self.title.to_uppercase();
        let block_letters = BigText::new(&title, look).embossed(look.accent);
        let has_block_letters = self.has_block_letters
            && is_big(screen)
            && block_letters.size_within(bounds(screen)).is_some();
        let title_rows = if has_block_letters { BigText::height(1) + 1 } else { 0 };
        let margin = padding(screen);
        let width = self.max_inside.width + 2 * (1 + margin.horizontal);
        let height = title_rows + self.max_inside.height + 2 * (1 + margin.vertical) + 1;
        let page = bounds(screen).centered(Length(width), Length(height));
        let [title_area, panel, footer] =
            page.layout(&Layout::vertical([Length(title_rows), Fill(1), Length(1)]));

        let mut block = panel_block(look);
        if has_block_letters {
            frame.render_widget(&block_letters, Rect { height: title_rows - 1, ..title_area });
        } else {
            block = block.title(border_title(&title, panel.width, look));
        }
        let room = panel.width.saturating_sub(width_of(&title) + 10);
        if let Some(mut remark) = self.remark.filter(|remark| remark.width() <= room.into()) {
            remark.spans.insert(0, " ".into());
            remark.push_span(" ");
            block = block.title(remark.style(look.faint).right_aligned());
        }
        frame.render_widget(block, panel);
        let footer = Rect { x: screen.x, width: screen.width, ..footer };
        frame.render_widget(Footer::new(&self.hints, self.context), footer);
        panel
    }
}

/// Between a panel's border and its content.
pub fn padding(screen: Rect) -> Margin {
    if is_big(screen) { Margin::new(2, 1) } else { Margin::new(1, 0) }
}

pub fn panel_block(look: &Look) -> Block<'static> {
    Block::bordered().border_type(BorderType::Rounded).border_style(look.frame)
}

fn border_title(title: &str, border_width: u16, look: &Look) -> Line<'static> {
    let title = text::shortened(title, border_width.saturating_sub(4));
    let title = if title.is_empty() { String::new() } else { format!(" {title} ") };
    Span::styled(title, look.accent).into()
}

/// Whether a page has room for the detail beside a list of `list_width` columns.
pub fn has_room_beside(screen: Rect, list_width: u16) -> bool {
    split_width(list_width, padding(screen)) <= bounds(screen).width
}

/// The narrowest panel that has its detail beside its list.
fn split_width(list_width: u16, margin: Margin) -> u16 {
    list_width + MIN_DETAIL_WIDTH + 3 + 4 * margin.horizontal
}

/// Draws the line that parts a `panel` in two, and returns the inside of each part.
pub fn split(
    frame: &mut Frame,
    panel: Rect,
    margin: Margin,
    list_width: u16,
    detail_title: &str,
    look: &Look,
) -> [Rect; 2] {
    let list_columns = list_width + 1 + 2 * margin.horizontal;
    let inside = panel.inner(Margin::new(1, 1));
    if split_width(list_width, margin) > panel.width {
        let detail_rows = if inside.height >= 12 { inside.height / 3 } else { 0 };
        let [list, detail] = inside.layout(&Layout::vertical([Fill(1), Length(detail_rows)]));
        let divider = Block::new().borders(Borders::TOP).border_style(look.frame);
        let detail_inside = divider.inner(detail);
        frame.render_widget(divider.title(border_title(detail_title, detail.width, look)), detail);
        return [list.inner(margin), detail_inside.inner(margin)];
    }
    let [list, detail] = panel.layout(&Layout::horizontal([Length(list_columns), Fill(1)]));
    let divider = Block::new()
        .borders(Borders::LEFT | Borders::TOP | Borders::BOTTOM)
        .border_style(look.frame)
        .merge_borders(MergeStrategy::Fuzzy);
    frame.render_widget(divider, Rect { width: 1, ..detail });
    let top_border = Rect { x: detail.x + 1, height: 1, ..detail };
    frame.render_widget(border_title(detail_title, detail.width, look), top_border);
    let list = Rect { width: list.width + 1, ..list };
    [list, detail].map(|part| part.inner(Margin::new(1, 1)).inner(margin))
}

/// Words with a well: beside them where there is room, or else under them, cut down to its stack.
pub fn draw_illustrated(frame: &mut Frame, area: Rect, words: &Prose, picture: WellPicture) {
    let beside = Rect { width: area.width.saturating_sub(MIN_WORDS_WIDTH + 2), ..area };
    match picture.place_within(beside).filter(|place| place.height * 3 > area.height * 2) {
        Some(place) => {
            let [left, right] =
                area.layout(&Layout::horizontal([Fill(1), Length(place.width)]).spacing(2));
            frame.render_widget(words, Rect { width: left.width.min(MAX_WORDS_WIDTH), ..left });
            frame.render_widget(&picture, right);
        }
        None => {
            let rows = Layout::vertical([Length(words.height(area.width)), Fill(1)]).spacing(1);
            let [above, below] = area.layout(&rows);
            frame.render_widget(words, above);
            frame.render_widget(&picture.cropped(), below);
        }
    }
}

/// A heading and a few sentences in the middle of `area`.
pub fn draw_message(frame: &mut Frame, area: Rect, heading: &str, text: &str, look: &Look) {
    let message =
        Prose::new().paragraph(heading, look.strong).paragraph(text, look.faint).centered();
    let width = area.width.min(MESSAGE_WIDTH);
    frame.render_widget(&message, area.centered(Length(width), Length(message.height(width))));
}

/// Fills the screen with the size that it would have to be.
pub fn draw_too_small(frame: &mut Frame, needed: Size, look: &Look) {
    let screen = frame.area();
    text::clear(screen, frame.buffer_mut(), look);
    let needs = format!(
        "It needs {}×{}, and is {}×{}.",
        needed.width.max(MIN_SIZE.width),
        needed.height.max(MIN_SIZE.height),
        screen.width,
        screen.height
    );
    draw_message(frame, screen, "Window too small", &needs, look);
}
