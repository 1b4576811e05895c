//! Lists of keys: those of a game, from the live bindings, or those of another screen.

use crossterm::event::KeyCode;

use crate::controls::Control;
use crate::engine::{Button, Drops, Figure, Mode};
use crate::store::{Action, Key, Side};
use crate::ui::canvas::{Area, Canvas, width_of};
use crate::ui::context::Context;
use crate::ui::keyboard::Nav;
use crate::ui::nav::destination::{Activity, Destination};
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::{Needs, Screen, UserInput};
use crate::ui::widgets::hints::{self, KeyHint};
use crate::ui::widgets::{mouse, page, shade};

pub enum Help {
    Game(Mode, Activity),
    Screen(&'static str, &'static [KeyHint<'static>]),
}

fn game_keys(mode: &Mode, activity: Activity, context: &Context) -> Vec<(String, String)> {
    if activity == Activity::TwoPlayers {
        return keys_of_two(mode, context);
    }
    let rules = mode.rules();
    let line = |&(action, title): &(Action, &'static str)| {
        let title = match (action, activity) {
            (Action::Play(Control::Hard), _) if rules.drops == Drops::Sonic => {
                "Sonic drop: does not lock"
            }
            (Action::Play(control), _) => rules.has(control.button()).then_some(title)?,
            (Action::Mute, _) => context.has_speaker.then_some(title)?,
            (Action::Hint, Activity::Lesson) => "Watch the solution",
            (Action::Hint, Activity::Drill) => "Show the shortest keys",
            (Action::Hint, Activity::Trainer) => "Show where the pieces go",
            (Action::Retry, Activity::Trainer) => "Deal new pieces",
            (Action::Undo, Activity::Trainer) => "Go back",
            (Action::Help, _)
            | (Action::Retry | Action::Pause, Activity::Lesson)
            | (Action::Pause | Action::Retry | Action::Quit, Activity::Game) => title,
            _ => (activity == Activity::Game && mode.info().sandbox).then_some(title)?,
        };
        // Outside a game, Esc goes back.
        let works = |key: &&Key| activity == Activity::Game || key.code() != KeyCode::Esc;
        let bindings = hints::sendable(&context.settings.keys, context.has_releases);
        let keys = bindings.keys(action).iter().filter(works);
        let keys: Vec<_> = keys.map(|&key| hints::key_name(key)).collect();
        (!keys.is_empty()).then(|| (keys.join(" "), title))
    };
    let way_out = match activity {
        Activity::Game => ("ctrl+c".into(), "Save and exit"),
        _ => ("esc".into(), "Back"),
    };
    Action::ALL
        .iter()
        .filter_map(line)
        .chain([way_out])
        .map(|(keys, title)| (keys, title.into()))
        .collect()
}

/// Each one's keys, as a column under their name.
fn keys_of_two(mode: &Mode, context: &Context) -> Vec<(String, String)> {
    let column = |side| {
        let profile = context.settings.two_players.side(side);
        let line = |&(action, title): &(Action, &str)| {
            let Action::Play(control) = action else { return None };
            let keys: Vec<_> = hints::sendable(&profile.keys, context.has_releases)
                .keys(action)
                .iter()
                .map(|&key| hints::key_name(key))
                .collect();
            let keys = if keys.is_empty() { "none".into() } else { keys.join(" ") };
            mode.rules().has(control.button()).then(|| (keys, title.to_owned()))
        };
        let heading = (" ".into(), profile.name.to_uppercase());
        // Pause and retry are shared, and each column has room for one.
        let (action, title) =
            if side == Side::Left { (Action::Pause, "Pause") } else { (Action::Retry, "Retry") };
        let shared =
            (hints::keys_of(&context.settings.keys, &[action]), format!("{title}, for both"));
        [heading].into_iter().chain(Action::ALL.iter().filter_map(line)).chain([shared])
    };
    Side::BOTH.into_iter().flat_map(column).collect()
}

fn advice(mode: &Mode, activity: Activity, context: &Context) -> Vec<&'static str> {
    let rules = mode.rules();
    let is_game = matches!(activity, Activity::Game | Activity::TwoPlayers);
    let shows = |figure| is_game && mode.info().panel.contains(&figure);
    let lines = [
        (is_game, "Fill a row from wall to wall to clear it, and keep the stack from the top."),
        (!rules.has(Button::Hard), "This mode has no hard drop."),
        (rules.soft_drop_locks(), "The soft drop locks a piece that has landed."),
        (
            rules.initial_rotation,
            "A turn held, or tapped, before a piece appears turns it at once.",
        ),
        (
            !context.has_releases,
            "This terminal does not say when a key is let go, so each press is a tap: use the keys to the wall and to the floor.",
        ),
        (shows(Figure::PiecesPerSecond), "PPS is pieces a second."),
        (shows(Figure::KeysPerPiece), "KPP is keys a piece."),
        (shows(Figure::Faults), "FAULTS counts the pieces that took more keys than they needed."),
    ];
    lines.into_iter().filter(|line| line.0).map(|line| line.1).collect()
}

/// Each key as a cap of its own, with `pitch` rows for each line.
fn draw_caps(canvas: &mut Canvas, mut area: Area, pitch: i32, keys: &[(String, String)]) {
    let (look, is_tall) = (canvas.look, pitch > 3);
    for (keys, label) in keys {
        let mut line = area.cut_top(pitch).cut_top(if is_tall { 3 } else { 1 });
        let mut caps = line.cut_left(line.width * 2 / 5);
        for key in hints::spelled(keys, look).split_whitespace() {
            let cap = caps.cut_left(width_of(key) + if is_tall { 6 } else { 2 });
            canvas.centred(cap.row(cap.height / 2), key, look.strong);
            shade::highlight(canvas, cap, look.faint);
            caps.cut_left(1);
        }
        canvas.text(line.row(line.height / 2), label, look.text);
    }
}

impl Screen for Help {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        match mouse::read(input, self, context).nav() {
            Some(Nav::Letter('b')) if matches!(self, Self::Game(..)) => {
                let is_for_two = matches!(self, Self::Game(_, Activity::TwoPlayers));
                Request::open(if is_for_two {
                    Destination::Settings(None)
                } else {
                    Destination::Bindings(None)
                })
            }
            Some(Nav::Back | Nav::Confirm) => Request::back(),
            Some(Nav::Letter('?')) if matches!(input, UserInput::Key(key) if key.is_fresh()) => {
                Request::back()
            }
            _ => Request::Nothing,
        }
    }

    fn needs(&self) -> Needs {
        mouse::needs(false)
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let (title, keys, advice, change) = match self {
            Self::Game(mode, activity) => (
                format!("Help: {}", mode.info().title),
                game_keys(mode, *activity, context),
                advice(mode, *activity, context),
                "b",
            ),
            Self::Screen(title, keys) => (
                format!("Keys: {title}"),
                keys.iter().map(|&(keys, label)| (keys.into(), label.into())).collect(),
                Vec::new(),
                "",
            ),
        };
        let mut area =
            page::draw(canvas, &title, &[(change, "change the keys"), ("esc", "back")]).inset(2, 0);
        let rows = keys.len().div_ceil(2);
        let pitch = ((area.height - 4) / rows as i32).clamp(1, 4);
        let has_caps = page::is_big(canvas.area()) && pitch > 1;
        if has_caps {
            area = area.centred(120, rows as i32 * pitch + 4);
        }
        let mut columns = area.cut_top(rows as i32 * if has_caps { pitch } else { 1 });
        for part in keys.chunks(rows) {
            let mut column = columns.cut_left(area.width / 2);
            if has_caps {
                draw_caps(canvas, column, pitch, part);
            } else {
                hints::column(canvas, &mut column, part);
            }
        }
        area.cut_top(1);
        canvas.paragraph(&mut area, &advice.join(" "), canvas.look.text);
    }
}
