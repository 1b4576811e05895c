//! The hints for the keys that move a piece, and the keys that every game has besides.

use crossterm::event::KeyCode;

use crate::controls::Control;
use crate::engine::{Button, Drops, Rules};
use crate::live::LiveGame;
use crate::store::{Action, Bindings};
use crate::ui::input::{Hint, KeyMap, Shown};

/// The keys of a game that move no piece.
pub fn game_keys(bindings: &Bindings) -> KeyMap<Action> {
    KeyMap::new()
        .action(bindings, Action::Retry, "retry", Action::Retry)
        .in_help_only()
        .action(bindings, Action::Quit, "quit the game", Action::Quit)
        .in_help_only()
        .action(bindings, Action::Pause, "pause", Action::Pause)
        .action(bindings, Action::Help, "help", Action::Help)
}

/// The key that chooses whom to attack, while there is a choice.
pub fn aim_key<C: Copy>(live: &LiveGame, command: C) -> KeyMap<C> {
    KeyMap::new()
        .key(KeyCode::Tab, "aim", command)
        .described("Attack evenly, your attackers, the leader, or one seat")
        .only_if(live.can_aim())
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

/// The keys of `action` that this terminal can send. Shift, Ctrl and Alt come only with releases.
pub fn sendable_keys(bindings: &Bindings, action: Action, has_releases: bool) -> Vec<KeyCode> {
    let keys = bindings.keys(action).iter().map(|key| key.code());
    keys.filter(|key| has_releases || !matches!(key, KeyCode::Modifier(_))).collect()
}

/// The keys that move a piece, for a footer, the most needed first.
pub fn for_piece(rules: &Rules, bindings: &Bindings, has_releases: bool) -> Vec<Hint> {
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
    let mut hints = Vec::new();
    for (controls, _) in groups.into_iter().filter(|(_, applies)| *applies) {
        let Some(word) = word_for(controls[0], rules) else { continue };
        let bound = controls
            .iter()
            .map(|&control| sendable_keys(bindings, Action::Play(control), has_releases));
        let mut keys = Vec::new();
        for bound in bound {
            keys.extend(bound.first());
            // Up is the key that a newcomer tries first.
            if bound.iter().skip(1).any(|&key| key == KeyCode::Up) {
                keys.insert(0, KeyCode::Up);
            }
        }
        if !keys.is_empty() {
            hints.push(Hint { shown: Shown::InFooter, ..Hint::new(keys, word) });
        }
    }
    hints
}

/// What an action does, in a sentence or two.
pub fn about(action: Action) -> &'static str {
    match action {
        Action::Play(Control::Left | Control::Right) => {
            "One column. Where keys can be held, it repeats."
        }
        Action::Play(Control::Soft) => "The piece falls faster, and can still be moved.",
        Action::Play(Control::Hard) => "The piece drops to where its ghost is, and locks.",
        Action::Play(Control::Cw | Control::Ccw) => {
            "A quarter turn. A second key is a fresh press, as TGM's third button is."
        }
        Action::Play(Control::Half) => "Upside down in one press, in the modes that have it.",
        Action::Play(Control::Hold) => {
            "Puts the piece aside for later, or swaps it for the one that is there."
        }
        Action::Play(Control::WallLeft | Control::WallRight) => {
            "All the way in one press. It is for terminals in which keys cannot be held."
        }
        Action::Play(Control::Floor) => "A soft drop all the way down in one press.",
        Action::Pause => "Esc pauses too, unless it has another use.",
        Action::Retry => "Starts the game again.",
        Action::Quit => "Leaves the game without going through the pause menu.",
        Action::Help => "Pauses, and lists the keys.",
        Action::Mute => "It works on every screen.",
        _ => "It works in Practice. Undo and hints work in the trainers too.",
    }
}
