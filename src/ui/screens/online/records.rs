//! The server's high scores and latest matches.

use super::Online;
use crate::engine::Ranking;
use crate::online::ToServer;
use crate::ui::format;
use crate::ui::old::canvas::{Canvas, Gesture};
use crate::ui::old::keyboard::Nav;
use crate::ui::old::{list, page};

const TITLE: &str = "Server scores";
const CAVEAT: &str = "The server re-runs each game, but cannot tell a person from a program.";

impl Online {
    pub(super) fn handle_in_records(&mut self, gesture: Gesture) {
        let Some((index, cursor)) = &mut self.records else { return };
        let tables = self.client.records.as_deref().unwrap_or_default();
        let entries = tables.get(*index).map_or(&[][..], |table| &table.entries);
        match cursor.follow(gesture, entries.len()) {
            Some(Nav::Back) => self.records = None,
            Some(nav @ (Nav::Left | Nav::Right | Nav::Next)) => {
                (*index, cursor.index) =
                    (list::cycled(*index, list::step_of(nav), tables.len()), 0);
            }
            Some(Nav::Confirm) => {
                let replay = entries.get(cursor.index).map(|entry| entry.replay.clone());
                replay.into_iter().for_each(|replay| self.send(ToServer::Fetch { replay }));
            }
            _ => {}
        }
    }

    pub(super) fn draw_records(&self, canvas: &mut Canvas) {
        let (look, Some((index, cursor))) = (canvas.look, &self.records) else { return };
        let Some(tables) = &self.client.records else {
            return page::empty(canvas, TITLE, "Asking the server…", "");
        };
        let Some(table) =
            tables.get(*index).filter(|_| tables.iter().any(|it| !it.entries.is_empty()))
        else {
            let advice = "Finish a race in a room, or any game over ssh, and it is entered.";
            return page::empty(canvas, TITLE, "No game has been played here yet", advice);
        };
        let mut area = page::draw(
            canvas,
            TITLE,
            &[("←→", "table"), ("↑↓", "choose"), ("enter", "watch"), ("esc", "back")],
        );
        page::tabs(canvas, &mut area, &table.title, &format!("{} of {}", index + 1, tables.len()));
        canvas.centred(area.cut_bottom(i32::from(area.height > 10)), CAVEAT, look.faint);
        if table.entries.is_empty() {
            return page::message(
                canvas,
                area,
                "No match has been played here yet",
                "Those of public rooms are listed.",
            );
        }
        cursor.draw(canvas, area, table.entries.len(), |canvas, index, mut row, style| {
            let entry = &table.entries[index];
            canvas.right_aligned(
                row.cut_right(if row.width > 56 { 18 } else { 0 }),
                &format::date(entry.date),
                look.faint,
            );
            if table.ranking != Ranking::Wins {
                canvas.text(row.cut_left(6), &format::place(index + 1), look.faint);
                canvas.right_aligned(
                    row.cut_right(row.width / 2),
                    &format::result(table.ranking, &entry.result),
                    look.strong,
                );
            }
            canvas.text(row, &entry.name, style);
        });
    }
}
