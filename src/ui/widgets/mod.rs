//! The parts that screens are drawn from, besides ratatui's own.
//!
//! A page is a [`Page`] with a [`Picker`] or a [`Form`] on its left, and [`Prose`], a
//! [`FigureList`] or a `well` on its right. A game is a `stage`.

mod big_text;
pub mod chart;
mod columns;
pub mod comparison;
pub mod dialog;
mod figure_list;
mod form;
pub mod hints;
pub mod page;
mod picker;
mod row_typing;
pub mod shade;
pub mod stage;
mod tab_bar;
pub mod tally;
pub mod text;
mod text_field;
pub mod well;

pub use self::big_text::BigText;
pub use self::columns::{Column, Columns};
pub use self::dialog::Dialog;
pub use self::figure_list::FigureList;
pub use self::form::{Field, Form};
pub use self::page::Page;
pub use self::picker::{Cursor, Picker, next_choice};
pub use self::row_typing::{RowInput, RowTyping};
pub use self::tab_bar::TabBar;
pub use self::text::Prose;
pub use self::text_field::{TextField, Typed};
