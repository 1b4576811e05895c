//! Inputs that define a game. Whatever is accepted must also play, draw and save.

use wallkick::internal::analysis::{ReplayState, Timeline};
use wallkick::internal::bot::{self, BotPlayer, Skill};
use wallkick::internal::fumen::{decode, encode_position, encode_replay};
use wallkick::internal::store::{Settings, Theme};
use wallkick::internal::ui::CastRenderer;
use wallkick::internal::{Command, ModeFile, parse_typed};
use wallkick::{Button, Frames, Game, Input, Mode, Recorder, Replay, Setup};

/// Longer games are allowed, but the fuzzer would spend all its time on them.
pub const LONGEST_PLAYED: Frames = Frames(5000);

thread_local! {
    pub static THEMES: Vec<Theme> = Theme::built_in();
}

pub fn replay(input: &[u8]) -> Option<()> {
    let replay: Replay = str::from_utf8(input).ok()?.parse().ok()?;
    assert_eq!(replay.to_string().parse().as_ref(), Ok(&replay));
    (replay.length() <= LONGEST_PLAYED).then_some(())?;
    let _ = replay.verify().map_err(|mismatch| mismatch.to_string());
    let timeline = Timeline::of(&replay);
    timeline.seek(Frames(timeline.length().0 / 2));
    draw(&replay);
    encode_replay(&replay, ..).ok().map(drop)
}

pub fn mode(input: &[u8]) -> Option<()> {
    let file: ModeFile = parse_typed(str::from_utf8(input).ok()?).ok()?;
    let base = file.based_on.as_ref().map(|base| Mode::built_in(base)).transpose().ok()?;
    let mode = file.resolve("fuzz".parse().ok()?, base.as_ref()).ok()?;
    let setup = Setup::new(mode, input.len() as u64);
    let replay = mash(setup.clone(), 400);
    assert_eq!(replay.to_string().parse().as_ref(), Ok(&replay));
    assert_eq!(replay.verify(), Ok(()));
    ReplayState::start(&replay).advanced_to(replay.length());
    draw(&replay);

    // The bot takes ten times as long as all the rest.
    input.len().is_multiple_of(8).then_some(())?;
    let mut game = Game::new(&setup);
    let mut player = BotPlayer::headless(&setup, Skill { nodes: 1, ..Skill::full() });
    for _ in 0..20 {
        let mut inputs = bot::FrameInputs::default();
        player.press(&game, &mut inputs);
        game.step(&inputs, |_| {});
    }
    Some(())
}

pub fn fumen(input: &[u8]) -> Option<()> {
    let pages = decode(str::from_utf8(input).ok()?).ok()?;
    for page in pages.iter().take(3).chain(pages.last()) {
        page.piece().map(|piece| piece.cells());
        let position = page.position();
        if let Ok(written) = encode_position(&position, 10) {
            assert_eq!(decode(&written).expect("our own fumen reads")[0].stack(), page.stack());
        }
        let mode = Mode::built_in("practice").ok()?;
        if position.check(bot::rules(&mode)).is_ok() {
            let inputs = [Command::Position(position).into(), Input::Press(Button::Hard)];
            Game::new(&Setup::new(mode, 1)).step(&inputs, |_| {});
        }
    }
    Some(())
}

pub fn ttr(input: &[u8]) -> Option<()> {
    use wallkick::internal::tetrio::{self, Contents, Viewpoint};
    let contents = tetrio::read(str::from_utf8(input).ok()?, Viewpoint::Preferring("")).ok()?;
    let Contents::Game(imported) = contents else { return Some(()) };
    let replay: Replay = imported.replay.to_string().parse().expect("an imported game reads back");
    replay.verify().expect("an imported game verifies");
    Some(())
}

/// Presses and releases buttons in an order that depends only on the seed.
pub fn mash(setup: Setup, frames: u32) -> Replay {
    use Button::*;
    let mut state = setup.seed();
    let mut recorder = Recorder::new(setup);
    for _ in 0..frames {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let button = [Left, Right, Soft, Hard, Cw, Ccw, Half, Hold][(state >> 61) as usize];
        let change = if state >> 60 & 1 == 0 { Input::Press } else { Input::Release };
        recorder.step(&[change(button)], |_| {});
    }
    recorder.replay()
}

fn draw(replay: &Replay) {
    THEMES.with(|themes| {
        CastRenderer::new(replay, Settings::default(), themes).first_picture().map(drop)
    });
}
