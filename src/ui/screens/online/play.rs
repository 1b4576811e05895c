//! A room's match, as a player or a spectator sees it.

use crossterm::event::KeyCode::{Char, Esc, Left, Right, Tab};
use ratatui::Frame;

use super::typing::Typing;
use super::warm_up::warm_up;
use crate::engine::Status;
use crate::live::{LiveGame, Phase};
use crate::online::SharedGame;
use crate::store::Action;
use crate::ui::connection::{Connection, Order};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::input::{Hint, KeyMap, UserInput};
use crate::ui::nav::request::Request;
use crate::ui::play::{self, PlayView};
use crate::ui::widgets::hints::key_name;
use crate::ui::widgets::stage::{self, Stage};

/// What a key asks of this page. The keys for the piece go straight to the game.
#[derive(Clone, Copy)]
enum Command {
    Leave,
    Aim,
    WarmUp,
    FollowNext,
    FollowPrevious,
    Chat,
    ShowRoom,
}

fn keys(connection: &Connection, context: &Context) -> KeyMap<Command> {
    let bindings = &context.settings.keys;
    if let Some(live) = connection.live().filter(|_| connection.has_well_in_play()) {
        return play::hints::aim_key(live, Command::Aim)
            .action(bindings, Action::Quit, "leave", Command::Leave)
            .in_help_only()
            .action(bindings, Action::Pause, "leave", Command::Leave)
            .described("Forfeit the match and leave the room");
    }
    // A player who has just topped out is still pressing the arrows.
    let is_spectator = connection.client().match_in_play().and_then(SharedGame::seat).is_none();
    KeyMap::new()
        .keys([(Left, Command::FollowPrevious), (Right, Command::FollowNext)], "follow another")
        .also(Tab, Command::FollowNext)
        .only_if(is_spectator)
        .key(Tab, "follow another", Command::FollowNext)
        .only_if(!is_spectator)
        .key(Char('u'), "warm up", Command::WarmUp)
        .described("A well of your own, until you are called back")
        .key(Char('t'), "chat", Command::Chat)
        .key(Esc, "room", Command::ShowRoom)
}

pub fn hints(connection: &Connection, context: &Context) -> Vec<Hint> {
    keys(connection, context).hints()
}

pub fn handle(
    input: &UserInput,
    connection: &Connection,
    typing: &mut Typing,
    context: &Context,
) -> Request {
    let UserInput::Key(key) = input else { return Request::Nothing };
    let Some(live) = connection.live() else { return Request::Nothing };
    match keys(connection, context).command(input) {
        Some(Command::Leave) => {
            let key = key_name(key.key.code(), &context.look);
            let question = format!("Nothing pauses a shared game. Press {key} again to leave it.");
            Request::on_second_press(question, context, || Order::LeaveRoom.into())
        }
        Some(Command::Aim) => Order::ChangeAim.into(),
        Some(Command::WarmUp) => warm_up(connection.client()),
        Some(Command::FollowNext) => Order::Follow(live.main_seat() + 1).into(),
        Some(Command::FollowPrevious) => {
            Order::Follow(live.main_seat() + live.seats().len() - 1).into()
        }
        Some(Command::ShowRoom) => Order::ShowMatch(false).into(),
        Some(Command::Chat) => {
            typing.begin_chat();
            Request::Nothing
        }
        None => Request::Nothing,
    }
}

pub fn draw(frame: &mut Frame, connection: &Connection, context: &Context) {
    let Some(game) = connection.client().match_in_play() else { return };
    let live = &game.live;
    let stage = Stage {
        has_releases: context.has_releases,
        since_end: stage::since_end(live, context.now),
        ..Stage::new(live, &context.settings, &context.look)
    };
    let mut view = PlayView::new(&stage, hints(connection, context), context);
    if connection.has_well_in_play() {
        view = view.piece_hints();
    }
    let seat = live.main_seat();
    if live.game(seat).is_over() {
        let detail = match game.why_stopped().filter(|_| game.seat() == Some(seat)) {
            Some(why) => format!("Your game {why}"),
            None => awaited(live).unwrap_or_else(|| score(live, seat)),
        };
        view = view.banner(verdict(live, seat), detail);
    }
    view.draw(frame);
}

/// Whom the next round is waiting for.
fn awaited(live: &LiveGame) -> Option<String> {
    let is_between_rounds = is_round_over(live) && !live.round().is_last_and_over();
    let seat = live.seats().iter().find(|seat| seat.is_cut_off() && is_between_rounds)?;
    Some(if seat.has_keys() {
        "Reconnecting…".into()
    } else {
        format!("Waiting for {}", seat.name())
    })
}

fn is_round_over(live: &LiveGame) -> bool {
    matches!(live.phase(), Phase::RoundOver { .. })
}

/// How the round has ended for `seat`.
fn verdict(live: &LiveGame, seat: usize) -> String {
    let round = live.round();
    let is_over = is_round_over(live);
    let sides = round.sides().count();
    let words = match (live.game(seat).outcome().status, round.place_of(seat)) {
        _ if is_over && round.has_won(seat) => "MATCH WON",
        (Status::Quit, _) => "FORFEIT",
        (_, Some(1)) if is_over => "ROUND WON",
        _ if is_over && sides == 2 && round.is_last_and_over() => "MATCH LOST",
        _ if is_over && sides == 2 => "ROUND LOST",
        (_, Some(place)) => {
            return format!("{} OF {sides}", format::place(place).to_uppercase());
        }
        (Status::Won, None) => "FINISHED",
        _ => "TOPPED OUT",
    };
    words.into()
}

fn score(live: &LiveGame, seat: usize) -> String {
    let wins = live.round().wins();
    if live.mode().rules().versus.is_none() {
        format::result(live.mode().info().ranking, &live.game(seat).outcome())
    } else if wins.len() == 2 && is_round_over(live) {
        format!("{} - {}", wins[seat], wins[1 - seat])
    } else {
        format!("{} of {}", wins[seat], format::counted(live.setup().wins(), "win"))
    }
}
