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
