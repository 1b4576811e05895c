//! Whose key it is, and what it does to their piece.

use crate::controls::Control;
use crate::engine::{Button, Mode};
use crate::live::LiveGame;
use crate::store::{Action, Bindings, Key, KeyReleases, Settings};
use crate::ui::context::Context;
use crate::ui::host::Whereabouts;
use crate::ui::input::{KeyInput, Keyboard, Motion};
use crate::ui::widgets::hints::key_name;

/// What has become of a key that was offered to a game.
pub enum Offer {
    Taken,
    /// It is bound to something that this mode lacks. With a word on that for the player.
    Lacking(String),
    /// It moves no piece, so it is the screen's.
    Declined,
}

/// Each seat that is played at this keyboard, with its keys.
pub fn seats<'a>(live: &LiveGame, settings: &'a Settings) -> Vec<(usize, &'a Bindings)> {
    let played = live.seats().iter().enumerate().filter(|(_, seat)| seat.has_keys());
    played.map(|(index, seat)| (index, settings.keys_of(seat.side()))).collect()
}

/// The keys that move a piece in `live`.
pub fn piece_keys(live: &LiveGame, settings: &Settings) -> Vec<Key> {
    seats(live, settings).into_iter().flat_map(|(_, bindings)| bindings.play_keys()).collect()
}

/// `keyboard` has read `input` already.
pub fn offer(
    live: &mut LiveGame,
    input: &KeyInput,
    keyboard: &Keyboard,
    context: &Context,
) -> Offer {
    let binding = binding_of(input.key, live, &context.settings);
    let Some((seat, control)) = binding else { return Offer::Declined };
    if !live.mode().rules().has(control.button()) {
        let is_worth_a_word = input.is_fresh() && !live.is_over();
        return if is_worth_a_word {
            Offer::Lacking(lack(control, live.mode(), context))
        } else {
            Offer::Taken
        };
    }
    if input.is_fresh() {
        live.start_on_key(context.now);
    }
    // Of two keys for one control, the last to come up lets go of it.
    let is_bound_alike = |held: &KeyInput| binding_of(held.key, live, &context.settings) == binding;
    if input.motion != Motion::Up || !keyboard.held_keys().iter().any(is_bound_alike) {
        play(live, seat, control, input);
    }
    Offer::Taken
}

/// Gives a seat a key that is bound to `control`.
fn play(live: &mut LiveGame, seat: usize, control: Control, input: &KeyInput) {
    match input.motion {
        Motion::Tap => live.tap(seat, control, input.is_repeat),
        Motion::Down => live.press(seat, control, input.since),
        Motion::StillDown => {}
        Motion::Up => live.release(seat, control),
    }
}

/// The seat whose piece `key` moves, and how.
fn binding_of(key: Key, live: &LiveGame, settings: &Settings) -> Option<(usize, Control)> {
    seats(live, settings).into_iter().find_map(|(seat, bindings)| match bindings.action(key)? {
        Action::Play(control) => Some((seat, control)),
        _ => None,
    })
}

/// One line for a player who holds `key` where each press is a tap.
pub fn advice_on_taps(live: &LiveGame, key: Key, context: &Context) -> String {
    let remedy = if context.settings.key_releases == KeyReleases::Off {
        "turn on Key releases"
    } else if context.whereabouts == Whereabouts::Visiting {
        "play with wallkick join"
    } else {
        "run wallkick doctor"
    };
    let mut all_bindings = seats(live, &context.settings).into_iter().map(|(_, bindings)| bindings);
    let bindings = all_bindings.find(|bindings| bindings.action(key).is_some());
    let name_of = |control| {
        let key = bindings?.keys(Action::Play(control)).first()?;
        Some(key_name(key.code(), &context.look))
    };
    match (name_of(Control::WallLeft), name_of(Control::WallRight)) {
        (Some(left), Some(right)) => {
            format!("Taps only: {left} and {right} go to the wall. For held keys, {remedy}")
        }
        _ => format!("Each press is a tap here. For held keys, {remedy}"),
    }
}

fn lack(control: Control, mode: &Mode, context: &Context) -> String {
    let title = &mode.info().title;
    match control.button() {
        Button::Hard => {
            let drop = if context.has_releases { Control::Soft } else { Control::Floor };
            match context.settings.keys.keys(Action::Play(drop)).first() {
                Some(key) => {
                    let key = key_name(key.code(), &context.look);
                    format!("{title} has no hard drop: {key} drops the piece and locks it")
                }
                None => format!("{title} has no hard drop"),
            }
        }
        Button::Hold => format!("{title} has no hold"),
        _ => "These rules have no half turn".into(),
    }
}
