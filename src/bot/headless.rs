//! Whole games by the bot, as fast as it can think, recorded like any other.

use super::BotPlayer;
use super::tree::USUAL_ATTACK;
use crate::engine::{Event, Game, Outcome, Setup};
use crate::replay::{Details, FrameInputs, Origin, Recorder, Replay};
use crate::text::Label;

/// Plays `setup` with a bot for each well, until it ends or the first has locked `pieces`.
///
/// `on_lock` is called after each of the first well's pieces.
pub fn play(
    setup: Setup,
    bots: &mut [BotPlayer],
    pieces: Option<u32>,
    mut on_lock: impl FnMut(&Recorder),
) -> Replay {
    let mut recorder = Recorder::new(setup);
    let mut inputs = vec![FrameInputs::default(); bots.len()];
    let mut locked = 0;
    while pieces.is_none_or(|limit| locked < limit) && !recorder.is_full() {
        if recorder.round().is_over() && !recorder.begin_next_round() {
            break;
        }
        for ((bot, game), inputs) in bots.iter_mut().zip(recorder.round().games()).zip(&mut inputs)
        {
            inputs.clear();
            bot.press(game, inputs);
        }
        recorder.step_players(&inputs, |_, _| {});
        let now = recorder.round().outcome().pieces;
        if now != locked {
            locked = now;
            on_lock(&recorder);
        }
    }
    recorder.final_replay().with_details(Details::now(Label::lossy("Bot"), Origin::Bot))
}

/// How a game went, for the tuner and the benchmarks.
#[derive(Clone, Copy, Debug)]
pub struct Performance {
    pub outcome: Outcome,
    /// The rows of garbage that its clears would have sent in a match.
    pub attack: u32,
    pub tetrises: u32,
}

/// Plays one well without recording it, until the game ends or `pieces` have locked.
pub fn tally(setup: &Setup, mut bot: BotPlayer, pieces: u32) -> Performance {
    let mut game = Game::new(setup);
    let mut inputs = FrameInputs::default();
    let mut attack = 0;
    let mut tetrises = 0;
    while !game.is_over() && game.outcome().pieces < pieces {
        inputs.clear();
        bot.press(&game, &mut inputs);
        game.step(&inputs, |event| {
            if let Event::Lock(lock) = event
                && let Some(versus) = &*USUAL_ATTACK
            {
                attack += u32::from(versus.attack(lock.clear));
                tetrises += u32::from(lock.clear.lines >= 4);
            }
        });
    }
    Performance { outcome: game.outcome(), attack, tetrises }
}
