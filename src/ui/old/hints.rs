//! Telling the player which keys work.

use crossterm::event::KeyCode;

use crate::controls::Control;
use crate::engine::{Button, Drops, Rules};
use crate::store::{Action, Bindings, Key};
use crate::ui::Look;
use crate::ui::old::canvas::{Area, Canvas, width_of};

/// Keys, and what they do.
pub type KeyHint<'a> = (&'a str, &'a str);

const GAP: i32 = 2;

/// One row of hints. What does not fit is left out from the end, but the last, the way out, stays.
pub fn row(canvas: &mut Canvas, area: Area, hints: &[(impl AsRef<str>, impl AsRef<str>)]) {
    draw_row(
        canvas,
        area,
        hints.iter().map(|(keys, label)| (keys.as_ref(), label.as_ref())).collect(),
        1,
    );
}

/// As many of the first hints as fit one row.
pub fn row_of_leading(canvas: &mut Canvas, area: Area, hints: &[(String, &str)]) {
    draw_row(canvas, area, hints.iter().map(|(keys, label)| (keys.as_str(), *label)).collect(), 0);
}

/// The last `kept` of the hints are never left out.
fn draw_row(canvas: &mut Canvas, area: Area, hints: Vec<KeyHint>, kept: usize) {
    let look = canvas.look;
    let bound = hints.into_iter().filter(|(keys, _)| !keys.is_empty());
    let mut hints: Vec<_> = bound.map(|(keys, label)| (spelled(keys, look), label)).collect();
    let width = |hints: &[(String, &str)]| {
        hints.iter().map(|(keys, label)| width_of(keys) + 1 + width_of(label) + GAP).sum::<i32>()
            - GAP
    };
    while width(&hints) > area.width && hints.len() > 1 {
        hints.remove(hints.len() - 1 - kept);
    }
    let mut row = area.centred(width(&hints), 1);
    for (keys, label) in hints {
        row = canvas.text(row, &keys, look.strong);
        row.cut_left(1);
        row = canvas.text(row, label, look.faint);
        row.cut_left(GAP);
    }
}

/// A hint on each row, taken off the top of `area`. As in a row, the last is the one that stays.
pub fn column(canvas: &mut Canvas, area: &mut Area, hints: &[(impl AsRef<str>, impl AsRef<str>)]) {
    let look = canvas.look;
    let mut bound: Vec<_> = hints.iter().filter(|(keys, _)| !keys.as_ref().is_empty()).collect();
    while bound.len() as i32 > area.height.max(1) {
        bound.remove(bound.len() - 2);
    }
    let keys_width =
        bound.iter().map(|(keys, _)| width_of(&spelled(keys.as_ref(), look))).max().unwrap_or(0);
    let labels_width = bound.iter().map(|(_, label)| width_of(label.as_ref())).max().unwrap_or(0);
    // Rather than cut the labels short, the longest keys push theirs out of line.
    let keys_width = keys_width.min(area.width - labels_width - 1);
    for (keys, label) in bound {
        let (mut row, keys) = (area.cut_top(1), spelled(keys.as_ref(), look));
        canvas.text(row.cut_left(keys_width.max(width_of(&keys)) + 1), &keys, look.strong);
        canvas.text(row, label.as_ref(), look.faint);
    }
}

/// In ASCII a down arrow would read as the V key.
pub fn spelled(keys: &str, look: &Look) -> String {
    const ARROWS: [(&str, &str); 7] = [
        ("←→↑↓", "arrows"),
        ("←→", "left/right"),
        ("↑↓", "up/down"),
        ("←", "left"),
        ("→", "right"),
        ("↑", "up"),
        ("↓", "down"),
    ];
    ARROWS
        .iter()
        .filter(|_| look.is_ascii)
        .fold(keys.to_owned(), |keys, (arrow, name)| keys.replace(arrow, name))
}

pub fn key_name(key: Key) -> String {
    match key.code() {
        KeyCode::Left => "←".into(),
        KeyCode::Right => "→".into(),
        KeyCode::Up => "↑".into(),
        KeyCode::Down => "↓".into(),
        _ => key.to_string().to_lowercase(),
    }
}

/// The first key of each action. It is empty if none is bound.
pub fn keys_of(bindings: &Bindings, actions: &[Action]) -> String {
    names(actions.iter().filter_map(|&action| bindings.keys(action).first().copied()))
}

fn names(keys: impl Iterator<Item = Key>) -> String {
    keys.map(key_name).collect::<Vec<_>>().join(" ").replace("← →", "←→")
}

/// What `control` does under `rules`, in a word. `None` if they lack it.
pub fn word_for(control: Control, rules: &Rules) -> Option<&'static str> {
    let soft_drop_locks = rules.soft_drop_locks();
    rules.has(control.button()).then_some(match (control, rules.drops) {
        (Control::Left | Control::Right, _) => "move",
        (Control::WallLeft | Control::WallRight, _) => "wall",
        (Control::Cw | Control::Ccw, _) => "turn",
        (Control::Half, _) => "flip",
        (Control::Hold, _) => "hold",
        (Control::Hard, Drops::Sonic) => "sonic drop",
        (Control::Hard, _) | (_, Drops::BothHard) => "drop",
        (Control::Soft, _) if soft_drop_locks => "drop, locks",
        (Control::Soft, _) => "soft",
        (Control::Floor, _) if soft_drop_locks => "floor, locks",
        (Control::Floor, _) => "floor",
    })
}

/// The keys of a game, the most needed first.
pub fn for_play(
    rules: &Rules,
    bindings: &Bindings,
    has_releases: bool,
) -> Vec<(String, &'static str)> {
    use Control::{Ccw, Cw, Floor, Hard, Hold, Left, Right, Soft, WallLeft, WallRight};
    let needs_floor = !has_releases && !rules.has(Button::Hard);
    let has_soft = rules.drops != Drops::BothHard;
    // A tap of soft drop moves one row, so it is the first to go where room is short.
    let groups: [(&[Control], bool); 8] = [
        (&[Left, Right], true),
        (&[Soft], has_soft && has_releases),
        (&[Hard], true),
        (&[Floor], needs_floor),
        (&[Ccw, Cw], true),
        (&[Hold], true),
        (&[WallLeft, WallRight], !has_releases),
        (&[Soft], has_soft && !has_releases),
    ];
    let first_key = |&control: &Control| {
        let mut keys = bindings.keys(Action::Play(control)).iter().copied();
        keys.find(|&key| can_send(key, has_releases))
    };
    groups
        .into_iter()
        .filter(|group| group.1)
        .filter_map(|(controls, _)| {
            let word = word_for(controls[0], rules)?;
            Some((names(controls.iter().filter_map(first_key)), word))
        })
        .collect()
}

/// Shift, Ctrl and Alt come only with releases, and never on Windows.
fn can_send(key: Key, has_releases: bool) -> bool {
    (has_releases && !cfg!(windows)) || !matches!(key.code(), KeyCode::Modifier(_))
}

/// `bindings` less the keys that this terminal cannot send.
pub fn sendable(bindings: &Bindings, has_releases: bool) -> Bindings {
    let mut sendable = bindings.clone();
    for &(action, _) in Action::ALL {
        let mut keys = bindings.keys(action).to_vec();
        keys.retain(|&key| can_send(key, has_releases));
        sendable.set(action, &keys);
    }
    sendable
}

/// The keys of a game one by one, for a player who is told which way to turn.
pub fn for_lessons(rules: &Rules, bindings: &Bindings) -> Vec<(String, &'static str)> {
    use Control::{Ccw, Cw, Floor, Hard, Left, Right, Soft, WallLeft, WallRight};
    let groups: [(&[Control], _); 7] = [
        (&[Left, Right], None),
        (&[WallLeft, WallRight], None),
        (&[Cw], Some("clockwise")),
        (&[Ccw], Some("anticlock.")),
        (&[Soft], None),
        (&[Floor], None),
        (&[Hard], None),
    ];
    groups
        .into_iter()
        .filter_map(|(controls, word)| {
            hint_for(controls, rules, bindings).map(|(keys, usual)| (keys, word.unwrap_or(usual)))
        })
        .collect()
}

fn hint_for(
    controls: &[Control],
    rules: &Rules,
    bindings: &Bindings,
) -> Option<(String, &'static str)> {
    let actions: Vec<_> = controls.iter().copied().map(Action::Play).collect();
    Some((keys_of(bindings, &actions), word_for(controls[0], rules)?))
}
