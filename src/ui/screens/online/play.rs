//! A room's match, as a player or a spectator sees it.

use super::Online;
use crate::engine::Status;
use crate::live::{LiveGame, Phase};
use crate::online::{SharedGame, ToServer};
use crate::store::Action;
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::old::canvas::{Area, Canvas, wrap};
use crate::ui::old::hints;
use crate::ui::old::keyboard::Nav;
use crate::ui::old::screen::{Screen, UserInput};
use crate::ui::old::stage::{self, Stage};

impl Online {
    /// The match that is being played, if one is.
    pub(super) fn live_game(&self) -> Option<&SharedGame> {
        self.client.game.as_ref().filter(|game| game.places().is_none())
    }

    /// Between rounds too, so that the keys of the last piece do nothing else.
    pub(super) fn has_well_in_play(&self) -> bool {
        let Some((live, seat)) = self.live_game().and_then(|game| Some((&game.live, game.seat()?)))
        else {
            return false;
        };
        !self.is_match_hidden && (!live.game(seat).is_over() || !live.is_running())
    }

    pub(super) fn handle_in_match(&mut self, input: &UserInput, context: &Context) {
        let UserInput::Key(key) = input else { return };
        let (is_playing, action) = (self.has_well_in_play(), context.settings.keys.action(key.key));
        let own_seat = self.live_game().and_then(SharedGame::seat);
        let Some(live) = self.live_mut() else { return };
        match (action, key.nav()) {
            _ if !key.is_fresh() => {}
            (_, Some(Nav::Next)) if !is_playing => live.follow(live.main_seat() + 1),
            // A player who has just topped out is still pressing the arrows.
            (_, Some(Nav::Right)) if own_seat.is_none() => live.follow(live.main_seat() + 1),
            (_, Some(Nav::Left)) if own_seat.is_none() => {
                live.follow(live.main_seat() + live.seats().len() - 1)
            }
            (_, Some(Nav::Back)) if !is_playing => self.is_match_hidden = true,
            (Some(Action::Pause | Action::Quit), _) if is_playing => {
                let name = hints::spelled(&hints::key_name(key.key), &context.look);
                let question =
                    format!("Nothing pauses a shared game. Press {name} again to leave it.");
                if self.toast.confirms(&question, context.now) {
                    self.send(ToServer::Leave);
                }
            }
            _ => {}
        }
    }

    pub(super) fn draw_match(&self, canvas: &mut Canvas, context: &Context) {
        let Some(game) = self.live_game() else { return };
        let live = &game.live;
        let stage = Stage {
            has_releases: context.has_releases,
            since_end: stage::since_end(live, context.now),
            ..Stage::new(live, &context.settings, &context.look)
        };
        let Some(layout) = stage.draw(canvas) else { return };
        let cells = layout.seats[0].cells;
        match live.phase() {
            phase @ Phase::Countdown { .. } => {
                stage::countdown(canvas, cells, phase.beat(context.now))
            }
            _ => draw_verdict(canvas, cells, game),
        }
        let keys = if self.has_well_in_play() {
            let mut keys =
                hints::for_play(live.mode().rules(), &context.settings.keys, context.has_releases);
            keys.push((hints::keys_of(&context.settings.keys, &[Action::Pause]), "leave"));
            keys
        } else {
            let follow = if game.seat().is_none() { "←→" } else { "tab" };
            vec![(follow.into(), "follow another"), ("esc".into(), "room and chat")]
        };
        stage.draw_keys(canvas, &layout, &keys);
        let toast =
            if self.toast.text(context.now).is_some() { &self.toast } else { &self.chat_toast };
        match (layout.footer, toast.text(context.now)) {
            (Some(footer), _) => toast.draw(canvas, footer, context.now),
            // Without a row of its own, it keeps clear of the player's well.
            (None, Some(text)) => {
                let mut row = canvas.area().last_row();
                row.cut_left(cells.right() + 1);
                canvas.clear(row);
                canvas.right_aligned(row, text, canvas.look.accent);
            }
            (None, None) => {}
        }
    }
}

/// How the round has ended for the well that is followed, once it has.
fn draw_verdict(canvas: &mut Canvas, cells: Area, game: &SharedGame) {
    let (live, seat) = (&game.live, game.live.main_seat());
    if !live.game(seat).is_over() {
        return;
    }
    let (place, is_over) =
        (live.round().place_of(seat), matches!(live.phase(), Phase::RoundOver { .. }));
    let heading = match (live.game(seat).outcome().status, place) {
        _ if is_over && live.round().winner() == Some(seat) => "MATCH WON".into(),
        (Status::Quit, _) => "FORFEIT".into(),
        (_, Some(1)) if is_over => "ROUND WON".into(),
        _ if is_over && live.seats().len() == 2 => {
            if live.round().is_last_and_over() { "MATCH LOST" } else { "ROUND LOST" }.into()
        }
        (_, Some(place)) => {
            format!("{} OF {}", format::place(place).to_uppercase(), live.seats().len())
        }
        (Status::Won, None) => "FINISHED".into(),
        _ => "TOPPED OUT".into(),
    };
    let detail = match game.why_stopped().filter(|_| game.seat() == Some(seat)) {
        Some(why) => format!("Your game {why}"),
        None => score(live, seat, is_over),
    };
    let lines: Vec<_> = std::iter::once(&*heading).chain(wrap(&detail, cells.width - 2)).collect();
    stage::banner(canvas, cells, &lines);
}

fn score(live: &LiveGame, seat: usize, is_round_over: bool) -> String {
    let wins = live.round().wins();
    match wins.len() {
        _ if live.mode().rules().versus.is_none() => {
            format::result(live.mode().info().ranking, &live.game(seat).outcome())
        }
        2 if is_round_over => format!("{} - {}", wins[seat], wins[1 - seat]),
        _ => format!("{} of {}", wins[seat], format::counted(live.setup().wins(), "win")),
    }
}
