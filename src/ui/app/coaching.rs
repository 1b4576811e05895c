//! What the worker fetches before the coach or a set of puzzles opens.

use crate::analysis::{Habit, HabitReport, MAX_REVIEWED, Puzzle};
use crate::store::{Coaching, PuzzleId, today};
use crate::ui::host::Whereabouts;
use crate::ui::job::{self, Reporter};
use crate::ui::nav::screen::FollowUp;
use crate::ui::persistence::{Files, Finish};
use crate::ui::screens::training::coach::{Coach, Example};
use crate::ui::screens::training::puzzles::PuzzleSet;

pub const LABEL: &str = "Going through your games";

pub fn coach(files: &mut Files, reporter: &Reporter, whereabouts: Whereabouts) -> Option<Finish> {
    let coaching = study(files, reporter, whereabouts)?;
    let example = |report: &HabitReport| {
        let (game, lapse) = report.example;
        let replay = files.replay(&coaching.games[game])?.replay;
        let puzzle = Puzzle::of(&replay, 0, lapse.number)?;
        let date = replay.details().date;
        Some(Example { judgement: puzzle.original(), date, puzzle })
    };
    let examples = coaching.worst_habits().iter().map(example).collect();
    Some(Box::new(|context| {
        context.puzzles.clone_from(&coaching.puzzles);
        FollowUp::show(Coach::new(coaching, examples))
    }))
}

pub fn puzzles(
    habit: Option<Habit>,
    files: &mut Files,
    reporter: &Reporter,
    whereabouts: Whereabouts,
) -> Option<Finish> {
    let Coaching { puzzles, .. } = study(files, reporter, whereabouts)?;
    let ids = habit.map_or_else(|| puzzles.due(today()), |habit| puzzles.of_habit(habit, today()));
    let with_puzzle = |id: PuzzleId| {
        let puzzle = Puzzle::of(&files.replay(&id.replay)?.replay, 0, id.piece)?;
        Some((puzzle, Some(id)))
    };
    let set = ids.into_iter().filter_map(with_puzzle).collect();
    Some(Box::new(|context| {
        context.puzzles = puzzles;
        FollowUp::show(PuzzleSet::new(set, context))
    }))
}

/// On a server each opening does about as much as one review, and the rest waits for the next.
fn study(files: &mut Files, reporter: &Reporter, whereabouts: Whereabouts) -> Option<Coaching> {
    let max_new_pieces =
        if whereabouts == Whereabouts::Visiting { MAX_REVIEWED } else { usize::MAX };
    let listings = files.list_replays(reporter)?;
    let Files { store, problems, .. } = files;
    job::at_low_priority(|| {
        let progress = &mut |done, total| reporter.report(done, total);
        store.coach(&listings, max_new_pieces, progress, problems)
    })
}
