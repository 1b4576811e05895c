//! Whole games by the bot, as fast as it can think, recorded like any other.

use super::Pilot;
use crate::engine::Setup;
use crate::replay::{Details, FrameInputs, Origin, Recorder, Replay};
use crate::text::Label;

/// Plays `setup` with a pilot for each well, until it ends or the first has locked `pieces`.
///
/// `on_lock` is called after each of the first well's pieces.
pub fn play(
    setup: Setup,
    pilots: &mut [Pilot],
    pieces: Option<u32>,
    mut on_lock: impl FnMut(&Recorder),
) -> Replay {
    let mut recorder = Recorder::new(setup);
    let mut inputs = [FrameInputs::default(), FrameInputs::default()];
    let mut locked = 0;
    while pieces.is_none_or(|most| locked < most) && !recorder.is_full() {
        if recorder.round().is_over() && !recorder.begin_next_round() {
            break;
        }
        for ((pilot, game), inputs) in
            pilots.iter_mut().zip(recorder.round().games()).zip(&mut inputs)
        {
            inputs.clear();
            pilot.press(game, inputs);
        }
        recorder.step_players(inputs.each_ref(), |_, _| {});
        let now = recorder.round().outcome().pieces;
        if std::mem::replace(&mut locked, now) != now {
            on_lock(&recorder);
        }
    }
    recorder.final_replay().with_details(Details::now(Label::lossy("Bot"), Origin::Bot))
}
