//! The list of openers: the built-in ones, and those of a fumen that has been pasted.

use std::time::Instant;

use crate::engine::{Board, Frames, Mode};
use crate::exchange::fumen;
use crate::practice::{Opener, openers, training_mode};
use crate::ui::canvas::{Area, Canvas};
use crate::ui::context::Context;
use crate::ui::keyboard::Nav;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::{Needs, Screen, UserInput};
use crate::ui::widgets::hints::KeyHint;
use crate::ui::widgets::notice::Toast;
use crate::ui::widgets::text_field::{TextField, Typed};
use crate::ui::widgets::well::Well;
use crate::ui::widgets::{list, mouse, page};

const KEYS: &[KeyHint] = &[
    ("↑↓", "choose"),
    ("←→", "mirror"),
    ("enter", "train"),
    ("v", "paste a fumen"),
    ("esc", "back"),
];
const MOST_FUMEN_CHARS: usize = 20_000;
const NO_PIECES: &str = "That fumen neither places pieces nor paints whole ones in their colours";

pub struct Openers {
    mode: Mode,
    /// Each with its mirror image.
    openers: Vec<[Opener; 2]>,
    cursor: list::Cursor,
    is_mirrored: bool,
    prompt: Option<TextField>,
    toast: Toast,
}

impl Openers {
    pub fn new() -> Self {
        Self {
            mode: training_mode("Opener"),
            openers: openers::built_in().to_vec(),
            cursor: list::Cursor::default(),
            is_mirrored: false,
            prompt: None,
            toast: Toast::default(),
        }
    }

    fn opener(&self, index: usize) -> &Opener {
        &self.openers[index][usize::from(self.is_mirrored)]
    }

    fn open_fumen(&mut self, text: &str, context: &Context) {
        self.prompt = None;
        match fumen::decode(text).map(|pages| openers::of_fumen(&pages)) {
            Err(error) => self.toast.show(error.to_string(), context.now),
            Ok(found) if found.is_empty() => self.toast.show(NO_PIECES, context.now),
            Ok(found) => {
                (self.cursor.index, self.is_mirrored) = (openers::built_in().len(), false);
                self.openers.truncate(self.cursor.index);
                self.openers.extend(found.into_iter().map(|it| [it.clone(), it.mirrored()]));
            }
        }
    }

    fn draw_card(&self, canvas: &mut Canvas, mut area: Area, context: &Context) {
        let (look, opener) = (canvas.look, self.opener(self.cursor.index));
        page::lead(canvas, &mut area, opener.title());
        list::choice(canvas, area.cut_top(1), opener.title());
        canvas.paragraph(&mut area.cut_top(4), opener.text(), look.text);
        let record = context.progress.record(opener.name());
        if area.height > 10 {
            super::draw_record(canvas, area.cut_bottom(4).cut_left(18), &record);
            area.cut_bottom(1);
        }
        let pictures: Vec<_> = (0..opener.stages().min(2)).map(|it| opener.picture(it)).collect();
        let rows = pictures.iter().map(|picture| picture.rows().len()).max().unwrap_or(0) as u8;
        for picture in pictures {
            let mut board = Board::new(fumen::WIDTH, rows, rows);
            board.set_stack(&picture, Frames::ZERO);
            let drawn = Well::of_board(&self.mode, &board).draw_to_fit(canvas, area);
            area.cut_left(drawn.map_or(0, |drawn| drawn.width + 1));
        }
    }
}

impl Screen for Openers {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let gesture = mouse::read(input, self, context);
        match (input, &mut self.prompt) {
            (UserInput::Paste(text), _) => self.open_fumen(text, context),
            (_, Some(field)) => match field.handle(input) {
                Typed::Still => {}
                Typed::Cancelled => self.prompt = None,
                Typed::Done(text) => self.open_fumen(&text, context),
            },
            (_, None) => match self.cursor.follow(gesture, self.openers.len()) {
                Some(Nav::Back) => return Request::back(),
                Some(Nav::Confirm) => {
                    return Request::open(Destination::Opener(
                        self.opener(self.cursor.index).clone(),
                    ));
                }
                Some(Nav::Left | Nav::Right) => self.is_mirrored = !self.is_mirrored,
                Some(Nav::Letter('v')) => self.prompt = Some(TextField::new("", MOST_FUMEN_CHARS)),
                _ => {}
            },
        }
        Request::Nothing
    }

    fn wake_at(&self, context: &Context) -> Option<Instant> {
        self.toast.wake_at(context.now)
    }

    fn needs(&self) -> Needs {
        mouse::needs(self.prompt.is_some())
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let look = canvas.look;
        let keys = if self.prompt.is_some() { &TextField::HINTS } else { KEYS };
        let mut area = page::draw(canvas, "Openers", keys);
        let last_row = area.cut_bottom(1).inset(2, 0);
        if let Some(field) = &self.prompt {
            let rest = canvas.text(last_row, "Paste a fumen: ", look.accent);
            field.draw(canvas, rest);
        } else if let Some(text) = self.toast.text(context.now) {
            canvas.text(last_row, text, look.bad);
        }
        let rows = area.cut_left((area.width / 2).min(26));
        self.cursor.draw(canvas, rows, self.openers.len(), |canvas, at, row, style| {
            let record = context.progress.record(self.opener(at).name());
            super::draw_row(canvas, row, self.openers[at][0].title(), &record, style);
        });
        canvas.fill(area.cut_left(1), '│', look.grid);
        self.draw_card(canvas, area.inset(2, 0), context);
    }
}
