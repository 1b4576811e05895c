//! From a destination to its screen. This is the only place that knows every screen.

use std::time::Instant;

use super::coaching;
use crate::analysis::{self, Pace, Timeline};
use crate::engine::{Frames, Goal, Invalid, Setup};
use crate::online::ToServer;
use crate::replay::Replay;
use crate::store::{FileName, Problems, TableKey};
use crate::ui::connection::Order;
use crate::ui::context::Context;
use crate::ui::job::Reporter;
use crate::ui::nav::destination::{Destination, NewGame};
use crate::ui::nav::request::{Request, StoreRequest};
use crate::ui::nav::screen::FollowUp;
use crate::ui::persistence::{Files, Finish, Persistence};
use crate::ui::screens::editor::{positions, share};
use crate::ui::screens::game::{CaughtUp, GameScreen};
use crate::ui::screens::online::{Online, host_choice, records, server_choice};
use crate::ui::screens::records::{high_scores, replays, statistics};
use crate::ui::screens::settings::bindings;
use crate::ui::screens::training::{opener, openers, perfect_clear, perfect_clears, puzzles};
use crate::ui::screens::{
    custom_game, drill, editor, game_over, help, lesson, lessons, menu, pause, review, settings,
    viewer, watch, watch_choice,
};

const OPENING: &str = "Opening the game";

/// A screen that has to load something first comes at the end of a wait instead.
pub fn open(
    destination: Destination,
    persistence: &mut Persistence,
    context: &Context,
) -> Result<FollowUp, Invalid> {
    let now = context.now;
    let whereabouts = context.whereabouts;
    Ok(match destination {
        Destination::Menu => FollowUp::show(menu::Menu::new(context)),
        Destination::Play(game) => play(game, persistence, context)?,
        Destination::Pause(game) => FollowUp::show(pause::Pause::new(game)),
        Destination::GameOver(game) => FollowUp::show(game_over::GameOver::new(*game, context)),
        Destination::Settings(side) => FollowUp::show(settings::SettingsScreen::new(side)),
        Destination::Bindings(side) => FollowUp::show(bindings::BindingsScreen::new(side, context)),
        Destination::CustomGame(mode) => {
            FollowUp::show(custom_game::CustomGame::new(mode, context))
        }
        Destination::EditMode(mode) => FollowUp::show(custom_game::CustomGame::editing(mode)),
        Destination::Help(topic) => FollowUp::show(help::Help::new(topic)),
        Destination::ChooseWatch(mode) => {
            FollowUp::show(watch_choice::WatchChoice::new(&mode, context))
        }
        Destination::Watch(mode, speed) => FollowUp::show(watch::Watch::new(mode, speed, context)),
        Destination::Editor(mode, position, pages) => {
            FollowUp::show(editor::Editor::new(mode, position, pages))
        }
        Destination::Share(position, width) => FollowUp::show(share::Share::new(&position, width)),
        Destination::Lessons => FollowUp::show(lessons::Lessons::new(context)),
        Destination::Lesson(index) => FollowUp::show(lesson::LessonScreen::new(index, context)),
        Destination::Solution(lesson) => {
            FollowUp::show(viewer::Viewer::of_solution(lesson, context))
        }
        Destination::Puzzle(puzzle, id) => {
            FollowUp::show(puzzles::PuzzleSet::of_one(*puzzle, id, context))
        }
        Destination::Openers => FollowUp::show(openers::Openers::new()),
        Destination::Opener(it) => FollowUp::show(opener::OpenerScreen::new(it, context)?),
        Destination::PerfectClears => FollowUp::show(perfect_clears::PerfectClears::default()),
        Destination::PerfectClear(start) => {
            FollowUp::show(perfect_clear::PerfectClearScreen::new(start, context))
        }
        Destination::Host => FollowUp::show(host_choice::HostChoice::default()),
        Destination::Online(entrance) => {
            FollowUp::show(Online::default()).and(Request::Connect(Box::new(entrance)))
        }
        Destination::ServerRecords => {
            FollowUp::show(records::ServerRecords::default()).and(Order::Send(ToServer::Records))
        }

        Destination::Join => load(persistence, "Reading the servers", now, |files, _| {
            let known = files.note(files.store.known_servers()).unwrap_or_default();
            Some(Box::new(|_| FollowUp::show(server_choice::ServerChoice::new(known))))
        }),
        Destination::HighScores => {
            load(persistence, "Reading the high scores", now, |files, reporter| {
                let scores = files.read_scores(reporter)?;
                let listings = files.list_replays(reporter)?;
                Some(Box::new(|context| {
                    context.set_listings(listings);
                    context.set_scores(scores);
                    FollowUp::show(high_scores::HighScores::new(context))
                }))
            })
        }
        Destination::Replays => load(persistence, "Listing the replays", now, |files, reporter| {
            let listings = files.list_replays(reporter)?;
            Some(Box::new(|context| {
                context.set_listings(listings);
                FollowUp::show(replays::Replays::default())
            }))
        }),
        Destination::Statistics(mode) => {
            load(persistence, "Listing the replays", now, |files, reporter| {
                let mut listings = files.list_replays(reporter)?;
                let progress = &mut |done, total| reporter.report(done, total);
                files.store.count_faults(&mut listings, progress).continue_value()?;
                Some(Box::new(move |context| {
                    context.set_listings(listings);
                    FollowUp::show(statistics::Statistics::new(&mode, context))
                }))
            })
        }
        Destination::Drill => load(persistence, coaching::LABEL, now, |files, reporter| {
            let listings = files.list_replays(reporter)?;
            let faults = files.store.finesse_faults(&listings);
            Some(Box::new(move |context| FollowUp::show(drill::DrillScreen::new(&faults, context))))
        }),
        Destination::Coach => load(persistence, coaching::LABEL, now, move |files, reporter| {
            coaching::coach(files, reporter, whereabouts)
        }),
        Destination::Puzzles(habit) => {
            load(persistence, coaching::LABEL, now, move |files, reporter| {
                coaching::puzzles(habit, files, reporter, whereabouts)
            })
        }
        Destination::MatchReport(replay, seat) => load(persistence, OPENING, now, move |_, _| {
            let rounds = analysis::match_report(&replay, seat);
            let details = replay.details().clone();
            Some(Box::new(move |_| FollowUp::show(review::MatchReport::new(details, seat, rounds))))
        }),
        Destination::Positions(mode) => {
            load(persistence, "Reading the positions", now, |files, _| {
                let saved = files.store.positions(&mut files.problems);
                Some(Box::new(|_| FollowUp::show(positions::Positions::new(mode, saved))))
            })
        }
        Destination::Viewer(replay) => {
            load(persistence, OPENING, now, |files, _| Some(view(replay, files)))
        }
        Destination::SavedReplay(name) => load(persistence, OPENING, now, move |files, _| {
            Some(view(files.replay(&name)?.replay, files))
        }),
        Destination::Review(replay, from) => load(persistence, OPENING, now, move |files, _| {
            let name = files.store.name_of(&replay, &mut Problems::new());
            Some(review(replay, name, from))
        }),
        Destination::SavedReview(name) => load(persistence, OPENING, now, move |files, _| {
            Some(review(files.replay(&name)?.replay, Some(name), Frames::ZERO))
        }),
        Destination::TakeOver(replay, _) if replay.setup().is_refereed() => {
            return Err(played_online());
        }
        Destination::TakeOver(replay, at) => load(persistence, OPENING, now, move |_, _| {
            let game = CaughtUp::for_take_over(&replay, at);
            Some(Box::new(move |context| begin(GameScreen::take_over(game, replay, at, context))))
        }),
        Destination::Resume(name) => resume(name, persistence, context)?,
    })
}

fn load(
    persistence: &mut Persistence,
    label: &'static str,
    now: Instant,
    task: impl FnOnce(&mut Files, &Reporter) -> Option<Finish> + Send + 'static,
) -> FollowUp {
    persistence.wait_for(label, now, task);
    Request::Nothing.into()
}

fn view(replay: Replay, files: &mut Files) -> Finish {
    let timeline = Timeline::of(&replay);
    let mismatch = replay.verify().err();
    let best = replay.setup().rules().has_sections().then(|| {
        let scores = files.store.scores(&mut Problems::new());
        let best = scores.table(&TableKey::of(replay.setup().mode()))?.personal_best()?;
        let best = files.store.replay(&best.replay).ok().filter(|best| best.replay != replay)?;
        Some(Pace::of(&best.replay))
    });
    Box::new(move |context| {
        FollowUp::show(
            viewer::Viewer::new(replay, timeline, mismatch, context).compared_with(best.flatten()),
        )
    })
}

fn review(replay: Replay, name: Option<FileName>, from: Frames) -> Finish {
    let timeline = Timeline::of(&replay);
    Box::new(move |_| FollowUp::show(review::ReviewScreen::new(replay, name, timeline, from)))
}

fn play(game: NewGame, persistence: &Persistence, context: &Context) -> Result<FollowUp, Invalid> {
    let is_kept = game.is_kept;
    let mut screen = GameScreen::new_game(game, context)?;
    if !is_kept {
        return Ok(FollowUp::show(screen).and(StoreRequest::BeginWithoutJournal));
    }
    screen.race_against(best_pace(screen.setup(), persistence, context));
    Ok(begin(screen))
}

/// The game that the menu offers may go further than its replay on disk.
fn resume(
    name: FileName,
    persistence: &mut Persistence,
    context: &Context,
) -> Result<FollowUp, Invalid> {
    let offered = context.interrupted.clone().filter(|game| game.name == name);
    let Some(saved) = offered.or_else(|| persistence.read_replay(&name, context)) else {
        return Ok(Request::Nothing.into());
    };
    if saved.replay.setup().is_refereed() {
        return Err(played_online());
    }
    let best = best_pace(saved.replay.setup(), persistence, context);
    Ok(load(persistence, OPENING, context.now, move |_, _| {
        let game = CaughtUp::for_resuming(&saved.replay);
        Some(Box::new(move |context| {
            let mut screen = GameScreen::resume(game, saved, context);
            screen.race_against(best);
            let pause = screen.pause(context);
            begin(screen).and(pause)
        }))
    }))
}

fn played_online() -> Invalid {
    Invalid::new("replay", "is of an online match, which cannot go on without the others")
}

fn begin(screen: GameScreen) -> FollowUp {
    let journal = StoreRequest::BeginJournal(screen.saved());
    FollowUp::show(screen).and(journal)
}

/// The personal best, if a game from `setup` can be compared with it along the way.
fn best_pace(setup: &Setup, persistence: &Persistence, context: &Context) -> Option<Pace> {
    let best =
        context.personal_best(setup.mode()).filter(|_| setup.rules().goal != Goal::Endless)?;
    let best = persistence.read_replay(&best.replay, context)?.replay;
    // A section's time can be compared wherever the two games began.
    let is_comparable = best.setup().level() == setup.level() || setup.rules().has_sections();
    is_comparable.then(|| Pace::of(&best))
}
