//! From a destination to its screen. This is the only place that knows every screen.

use anyhow::{Context, Result};

use super::destination::Destination;
use super::errands::Errands;
use super::screen::Screen;
use super::screens::{
    bindings, custom_game, drill, editor, game, game_over, help, high_scores, lesson, lessons,
    menu, pause, positions, replays, review, settings, share, statistics, viewer, watch,
    watch_choice,
};
use super::world::World;
use crate::analysis::Trail;
use crate::engine::{Frames, Goal};

pub fn open(
    destination: Destination,
    errands: &mut Errands,
    world: &mut World,
) -> Result<Box<dyn Screen>> {
    Ok(match destination {
        Destination::Menu => Box::new(menu::Menu::new(world)),
        Destination::Play(new) => begin(game::GameScreen::new_game(new, world)?, errands, world),
        Destination::TakeOver(replay, at) => {
            begin(game::GameScreen::take_over(replay, at, world), errands, world)
        }
        Destination::Resume => {
            let saved = errands.resume(world).context("there is no game to resume")?;
            with_pace(game::GameScreen::resume(saved, world), errands, world)
        }
        Destination::Pause(mode) => Box::new(pause::Pause::new(mode)),
        Destination::GameOver(finished) => Box::new(game_over::GameOver::new(*finished, world)),
        Destination::HighScores => {
            errands.read_scores(world);
            Box::new(high_scores::HighScores::new(world))
        }
        Destination::Replays => {
            errands.list_replays(world);
            Box::new(replays::Replays::default())
        }
        Destination::Statistics => {
            errands.list_replays(world);
            Box::new(statistics::Statistics::default())
        }
        Destination::Settings => Box::new(settings::SettingsScreen::default()),
        Destination::Bindings => Box::new(bindings::BindingsScreen::new(world)),
        Destination::CustomGame(mode) => Box::new(custom_game::CustomGame::new(mode, world)),
        Destination::Help(mode, activity) => Box::new(help::Help::Game(mode, activity)),
        Destination::Keys(title, keys) => Box::new(help::Help::Screen(title, keys)),
        Destination::Viewer(replay) => Box::new(viewer::Viewer::new(&replay, world)),
        Destination::SavedReplay(name) => {
            Box::new(viewer::Viewer::new(&errands.replay(&name, world)?.replay, world))
        }
        Destination::Review(replay, from) => Box::new(review::ReviewScreen::new(replay, from)),
        Destination::SavedReview(name) => {
            Box::new(review::ReviewScreen::new(errands.replay(&name, world)?.replay, Frames::ZERO))
        }
        Destination::ChooseWatch(mode) => Box::new(watch_choice::WatchChoice::new(&mode, world)),
        Destination::Watch(mode, speed) => Box::new(watch::Watch::new(mode, speed, world)),
        Destination::Editor(mode, position, pages) => {
            Box::new(editor::Editor::new(mode, position, pages))
        }
        Destination::Positions(mode) => Box::new(positions::Positions::new(
            mode,
            errands.store.positions(&mut errands.problems),
        )),
        Destination::Share(position, width) => Box::new(share::Share::new(&position, width)),
        Destination::Lessons => Box::new(lessons::Lessons::default()),
        Destination::Lesson(index) => Box::new(lesson::LessonScreen::new(index, world)),
        Destination::Solution(lesson) => Box::new(viewer::Viewer::of_solution(lesson, world)),
        Destination::Drill => Box::new(drill::DrillScreen::new(world)),
    })
}

fn begin(game: game::GameScreen, errands: &mut Errands, world: &World) -> Box<dyn Screen> {
    errands.begin_journal(&game.saved(), world);
    with_pace(game, errands, world)
}

fn with_pace(mut game: game::GameScreen, errands: &Errands, world: &World) -> Box<dyn Screen> {
    let best =
        world.personal_best(game.mode()).filter(|_| game.mode().rules().goal != Goal::Endless);
    let best = best.and_then(|best| errands.replay(&best.replay, world).ok());
    if let Some(best) = best.filter(|best| best.replay.setup().level() == game.start_level()) {
        game.race_against(Trail::of(&best.replay));
    }
    Box::new(game)
}
