//! Lists of keys: those of a game, from the live bindings, or those of another screen.

use crate::controls::Control;
use crate::engine::{Button, Drops, Machine, Mode};
use crate::store::Action;
use crate::ui::canvas::Canvas;
use crate::ui::keyboard::Nav;
use crate::ui::request::{Destination, Request};
use crate::ui::screen::{Screen, UserInput};
use crate::ui::widgets::hints::{self, Hint};
use crate::ui::widgets::page;
use crate::ui::world::World;

pub enum Help {
    Game(Mode),
    Screen(&'static str, &'static [Hint<'static>]),
}

fn game_keys(mode: &Mode, world: &World) -> Vec<(String, &'static str)> {
    let rules = mode.rules();
    let line = |&(action, title): &(Action, &'static str)| {
        let keys: Vec<_> =
            world.settings.keys.keys(action).iter().map(|&key| hints::key_name(key)).collect();
        let title = match action {
            Action::Play(Control::Hard) if rules.drops == Drops::Sonic => {
                "Sonic drop: does not lock"
            }
            Action::Play(control) => rules.has(control.button()).then_some(title)?,
            Action::Pause | Action::Retry | Action::Quit | Action::Help => title,
            _ => mode.card().sandbox.then_some(title)?,
        };
        (!keys.is_empty()).then(|| (keys.join(" "), title))
    };
    Action::ALL.iter().filter_map(line).chain([("ctrl+c".into(), "Save and quit")]).collect()
}

fn advice(mode: &Mode, world: &World) -> Vec<&'static str> {
    let rules = mode.rules();
    let lines = [
        (true, "Fill a row from wall to wall to clear it, and keep the stack from the top."),
        (!rules.has(Button::Hard), "This mode has no hard drop."),
        (
            matches!(rules.machine, Machine::Arcade { .. }),
            "The soft drop locks a piece that has landed.",
        ),
        (
            rules.initial_rotation,
            "A turn held, or tapped, before a piece appears turns it at once.",
        ),
        (
            !world.has_releases,
            "This terminal does not say when a key is let go, so each press is a tap: use the keys to the wall and to the floor.",
        ),
    ];
    lines.into_iter().filter(|line| line.0).map(|line| line.1).collect()
}

impl Screen for Help {
    fn handle(&mut self, input: &UserInput, _: &World) -> Request {
        match input.nav() {
            Some(Nav::Letter('b')) if matches!(self, Self::Game(_)) => {
                Request::open(Destination::Bindings)
            }
            Some(Nav::Back | Nav::Confirm) => Request::back(),
            _ => Request::Nothing,
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &World) {
        let (title, keys, advice, change) = match self {
            Self::Game(mode) => (
                format!("Help: {}", mode.card().title),
                game_keys(mode, world),
                advice(mode, world),
                "b",
            ),
            Self::Screen(title, keys) => (
                format!("Keys: {title}"),
                keys.iter().map(|&(keys, label)| (keys.into(), label)).collect(),
                Vec::new(),
                "",
            ),
        };
        let mut area =
            page::draw(canvas, &title, &[(change, "change the keys"), ("esc", "back")]).inset(2, 0);
        let rows = keys.len().div_ceil(2);
        let mut columns = area.cut_top(rows as i32);
        for part in keys.chunks(rows) {
            hints::column(canvas, &mut columns.cut_left(area.width / 2), part);
        }
        area.cut_top(1);
        canvas.paragraph(&mut area, &advice.join(" "), canvas.look.text);
    }
}
