//! From a destination to its screen. This is the only place that knows every screen.

use anyhow::{Context as _, Result};

use super::destination::Destination;
use super::screen::Screen;
use crate::analysis::Pace;
use crate::engine::{Frames, Goal};
use crate::ui::context::Context;
use crate::ui::persistence::Persistence;
use crate::ui::screens::{
    bindings, custom_game, drill, editor, game, game_over, help, high_scores, lesson, lessons,
    menu, pause, positions, replays, review, settings, share, statistics, viewer, watch,
    watch_choice,
};

pub fn open(
    destination: Destination,
    persistence: &mut Persistence,
    context: &mut Context,
) -> Result<Box<dyn Screen>> {
    Ok(match destination {
        Destination::Menu => Box::new(menu::Menu::new(context)),
        Destination::Play(new) => {
            begin(game::GameScreen::new_game(new, context)?, persistence, context)
        }
        Destination::TakeOver(replay, at) => {
            begin(game::GameScreen::take_over(replay, at, context), persistence, context)
        }
        Destination::Resume => {
            let saved = persistence.resume(context).context("there is no game to resume")?;
            with_pace(game::GameScreen::resume(saved, context), persistence, context)
        }
        Destination::Pause(mode) => Box::new(pause::Pause::new(mode)),
        Destination::GameOver(finished) => Box::new(game_over::GameOver::new(*finished, context)),
        Destination::HighScores => {
            persistence.read_scores(context);
            Box::new(high_scores::HighScores::new(context))
        }
        Destination::Replays => {
            persistence.list_replays(context);
            Box::new(replays::Replays::default())
        }
        Destination::Statistics => {
            persistence.list_replays(context);
            Box::new(statistics::Statistics::default())
        }
        Destination::Settings => Box::new(settings::SettingsScreen::default()),
        Destination::Bindings => Box::new(bindings::BindingsScreen::new(context)),
        Destination::CustomGame(mode) => Box::new(custom_game::CustomGame::new(mode, context)),
        Destination::Help(mode, activity) => Box::new(help::Help::Game(mode, activity)),
        Destination::Keys(title, keys) => Box::new(help::Help::Screen(title, keys)),
        Destination::Viewer(replay) => Box::new(viewer::Viewer::new(&replay, context)),
        Destination::SavedReplay(name) => {
            Box::new(viewer::Viewer::new(&persistence.replay(&name, context)?.replay, context))
        }
        Destination::Review(replay, from) => Box::new(review::ReviewScreen::new(replay, from)),
        Destination::SavedReview(name) => Box::new(review::ReviewScreen::new(
            persistence.replay(&name, context)?.replay,
            Frames::ZERO,
        )),
        Destination::ChooseWatch(mode) => Box::new(watch_choice::WatchChoice::new(&mode, context)),
        Destination::Watch(mode, speed) => Box::new(watch::Watch::new(mode, speed, context)),
        Destination::Editor(mode, position, pages) => {
            Box::new(editor::Editor::new(mode, position, pages))
        }
        Destination::Positions(mode) => Box::new(positions::Positions::new(
            mode,
            persistence.store.positions(&mut persistence.problems),
        )),
        Destination::Share(position, width) => Box::new(share::Share::new(&position, width)),
        Destination::Lessons => Box::new(lessons::Lessons::default()),
        Destination::Lesson(index) => Box::new(lesson::LessonScreen::new(index, context)),
        Destination::Solution(lesson) => Box::new(viewer::Viewer::of_solution(lesson, context)),
        Destination::Drill => Box::new(drill::DrillScreen::new(context)),
    })
}

fn begin(
    game: game::GameScreen,
    persistence: &mut Persistence,
    context: &Context,
) -> Box<dyn Screen> {
    persistence.begin_journal(&game.saved(), context);
    with_pace(game, persistence, context)
}

fn with_pace(
    mut game: game::GameScreen,
    persistence: &Persistence,
    context: &Context,
) -> Box<dyn Screen> {
    let best =
        context.personal_best(game.mode()).filter(|_| game.mode().rules().goal != Goal::Endless);
    let best = best.and_then(|best| persistence.replay(&best.replay, context).ok());
    if let Some(best) = best.filter(|best| best.replay.setup().level() == game.start_level()) {
        game.race_against(Pace::of(&best.replay));
    }
    Box::new(game)
}
