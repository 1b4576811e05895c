//! A room between matches, drawn: the form and the chat on the left, the members on the right.

use super::Online;
use super::room::Row;
use crate::bot;
use crate::online::{MemberView, RoomView, SharedGame};
use crate::ui::format;
use crate::ui::old::canvas::{Area, Canvas, wrap};
use crate::ui::old::text_field::TextField;
use crate::ui::old::{list, page, pixel_font};

const LABEL_WIDTH: i32 = 11;

impl Online {
    pub(super) fn draw_room(&self, canvas: &mut Canvas) {
        let (look, Some(room)) = (canvas.look, &self.client.room) else { return };
        let mut keys = vec![("↑↓", "choose"), ("←→", "change"), ("enter", "go"), ("t", "chat")];
        keys.extend(self.client.invitation.as_ref().map(|_| ("c", "copy ssh line")));
        keys.push(("esc", "leave"));
        let mut area = page::draw(
            canvas,
            &room.name,
            if self.typing.is_some() { &TextField::HINTS } else { &keys },
        );
        if area.width >= 64 {
            let mut right = area.cut_right(area.width / 2 + 2);
            canvas.fill(right.cut_left(1), '│', look.grid);
            self.draw_members(canvas, right.inset(1, 0), room);
            area.cut_right(1);
        }
        page::lead(canvas, &mut area, room.code.as_deref().unwrap_or(&room.mode.title));
        if let Some(code) = &room.code {
            let rest = canvas.text(area.cut_top(2).inset(2, 0), "Friends enter code ", look.faint);
            canvas.text(rest, code, look.strong);
        }
        let rows = self.rows();
        let pitch = if page::is_big(canvas.area()) { 2 } else { 1 };
        let form = area.cut_top(pitch * rows.len() as i32);
        self.form.cursor.draw(canvas, form, rows.len(), |canvas, index, mut line, style| {
            let (label, value, can_turn) = self.row_text(rows[index], room);
            let Some(value) = value else {
                canvas.text(line, label, style);
                return;
            };
            canvas.text(line.cut_left(LABEL_WIDTH), label, style);
            if can_turn && style == look.accent {
                list::choice(canvas, line, &value);
            } else {
                canvas.text(line.inset(2, 0), &value, look.strong);
            }
        });
        canvas.fill(area.cut_top(i32::from(area.height > 2)), '─', look.grid);
        self.draw_chat(canvas, area);
    }

    /// A row's label, its value, and whether this player can change that.
    fn row_text(&self, row: Row, room: &RoomView) -> (&'static str, Option<String>, bool) {
        let (own, is_host) = (self.client.own_view(), self.client.is_host());
        let (is_seated, is_ready) = own.map_or((false, false), |own| (own.seated, own.ready));
        match row {
            Row::Go if self.live_game().is_some() => ("Watch the match", None, false),
            Row::Go if !is_seated => ("Take a seat", None, false),
            Row::Go if is_ready => ("Ready; Enter takes it back", None, false),
            Row::Go if self.client.game.is_some() => ("Rematch", None, false),
            Row::Go => ("I am ready", None, false),
            Row::Mode => (
                if room.mode.race { "Race" } else { "Battle" },
                Some(room.mode.title.to_string()),
                is_host,
            ),
            Row::Wins => ("First to", Some(format::counted(room.wins, "win")), is_host),
            Row::AddBot => {
                ("Add a bot", Some(bot::opponents()[self.form.bot].title.to_string()), true)
            }
            Row::Remove => {
                ("Remove", self.other_member().map(|other| other.name.to_string()), true)
            }
            Row::Seat => ("You", Some(if is_seated { "play" } else { "watch" }.into()), true),
            Row::Chat => ("Say something", None, false),
            Row::Replay => ("Watch the replay", None, false),
        }
    }

    fn draw_chat(&self, canvas: &mut Canvas, mut area: Area) {
        let look = canvas.look;
        if let Some(field) = &self.typing {
            let row = if area.height > 0 {
                area.cut_bottom(1)
            } else {
                page::inside(canvas.area()).last_row()
            };
            canvas.clear(row);
            let rest = canvas.text(row, "> ", look.accent);
            field.draw(canvas, rest);
        }
        for line in self.client.chat.iter().rev().take(area.height.max(0) as usize) {
            let name = line.from.as_ref().map_or(String::new(), |name| format!("{name}: "));
            let text = format!("{name}{}", line.text);
            // Later rows are indented, so that none can pass for another's line.
            for (index, part) in wrap(&text, area.width - 2).into_iter().enumerate().rev() {
                let mut row = area.cut_bottom(1);
                row.cut_left(if index > 0 { 2 } else { 0 });
                canvas.text(row, part, if line.from.is_some() { look.text } else { look.faint });
                canvas.text(row, if index == 0 { name.trim_end() } else { "" }, look.accent);
            }
        }
    }

    fn draw_members(&self, canvas: &mut Canvas, mut area: Area, room: &RoomView) {
        let look = canvas.look;
        let (mut players, watching): (Vec<_>, Vec<_>) =
            room.members.iter().partition(|member| member.seated);
        let last = self.client.game.as_ref().filter(|game| game.places().is_some());
        players.sort_by_key(|player| {
            last.and_then(|game| game.place_of(player.member)).unwrap_or(usize::MAX)
        });
        if let Some(place) = last.zip(self.client.member).and_then(|(game, own)| game.place_of(own))
        {
            let (text, style) = if place == 1 {
                ("YOU WIN".into(), look.good)
            } else {
                (format::place(place).to_uppercase(), look.accent)
            };
            let room = Area { height: area.height - players.len() as i32 - 4, ..area };
            let taken = pixel_font::headline(canvas, room, &text, 2, style)
                .map_or(0, |taken| taken.height + 1);
            area.cut_top(taken);
        }
        canvas.text(area.cut_top(1), &status(room, &players), look.accent);
        area.cut_top(i32::from(area.height > players.len() as i32 + 2));
        let tall = pixel_font::HEIGHT + 1;
        let for_name = area.width - if last.is_some() { 23 } else { 9 };
        let fits = |it: &&MemberView| pixel_font::width(&it.name.to_uppercase(), 1) <= for_name;
        let is_roomy = page::is_big(canvas.area())
            && !look.is_ascii
            && tall * (players.len() as i32 + 1) < area.height
            && players.iter().all(fits);
        for player in players {
            let place = area.cut_top(if is_roomy { tall } else { 1 });
            self.draw_player(canvas, place, player, room, last);
        }
        if !watching.is_empty() {
            let names: Vec<_> = watching.iter().map(|member| &*member.name).collect();
            area.cut_top(i32::from(area.height > 2));
            canvas.paragraph(&mut area, &format!("Watching: {}", names.join(", ")), look.faint);
        }
        if let Some(invitation) = self.client.invitation.as_ref().filter(|_| area.height > 2) {
            canvas.text(area.cut_bottom(1), &invitation.ssh_command(), look.text);
            canvas.text(area.cut_bottom(1), "Friends type", look.faint);
        }
    }

    fn draw_player(
        &self,
        canvas: &mut Canvas,
        place: Area,
        player: &MemberView,
        room: &RoomView,
        last: Option<&SharedGame>,
    ) {
        let (look, mut row) = (canvas.look, place.row(place.height / 2));
        let (mark, style) = if player.ready { ("●", look.good) } else { ("○", look.faint) };
        canvas.text(row.cut_left(2), mark, style);
        let ping = self.client.pings.get(&player.member).map(|&ping| format::ping(ping));
        canvas.right_aligned(row.cut_right(7), &ping.unwrap_or_default(), look.faint);
        if let Some(game) = last {
            let place = game.place_of(player.member).map(format::place).unwrap_or_default();
            canvas.text(row.cut_left(5), &place, look.strong);
            let result =
                game.seat_of(player.member).map(|seat| match game.live.mode().rules().versus {
                    Some(_) => {
                        format::wins(game.live.round().wins()[seat], game.live.setup().wins())
                    }
                    None => format::standing(game.live.mode().info().ranking, game.live.game(seat)),
                });
            canvas.right_aligned(row.cut_right(9), &result.unwrap_or_default(), look.strong);
        }
        let is_own = Some(player.member) == self.client.member;
        let style = if is_own { look.accent } else { look.text };
        let large = Area { y: place.y, height: place.height, ..row };
        let mut rest = row;
        match pixel_font::headline(canvas, large, &player.name.to_uppercase(), 1, style) {
            Some(taken) => _ = rest.cut_left(taken.width + 1),
            None => rest = canvas.text(row, &player.name, style),
        }
        let won = (player.wins > 0).then(|| (format!(" ★{}", player.wins), look.good));
        for (text, style) in won
            .into_iter()
            .chain((player.member == room.host).then(|| (" host".into(), look.faint)))
        {
            rest = if rest.width >= text.chars().count() as i32 {
                canvas.text(rest, &text, style)
            } else {
                rest
            };
        }
    }
}

/// What the room is waiting for.
fn status(room: &RoomView, players: &[&MemberView]) -> String {
    let unready: Vec<_> = players.iter().filter(|player| !player.ready).collect();
    match unready[..] {
        _ if room.playing => "A match is being played".into(),
        _ if players.len() < 2 => "Waiting for a second player".into(),
        [] => "Everyone is ready".into(),
        [last] => format!("Waiting for {}", last.name),
        _ => format!("{} of {} are ready", players.len() - unready.len(), players.len()),
    }
}
