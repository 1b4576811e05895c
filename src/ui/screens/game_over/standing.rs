//! Where a game stands in its table, or why it stands in none.

use crate::engine::{Frames, Outcome, Ranking};
use crate::replay::Origin;
use crate::store::SavedGame;
use crate::ui::context::Context;
use crate::ui::format;

/// A game's rank and its distance from the best, in a line.
pub struct Standing {
    pub text: String,
    pub is_best: bool,
}

impl Standing {
    pub fn of(saved: &SavedGame, context: &Context) -> Self {
        let ordinary = |text: String| Self { text, is_best: false };
        let details = saved.replay.details();
        let Some((table, rank)) = context.scores.place_of(&saved.name) else {
            return ordinary(why_unranked(saved).into());
        };
        if let Some(tally) = details.difficulty().and_then(|bot| table.matches.get(&bot)) {
            return ordinary(format!("In all: {tally}"));
        }
        let ranking = table.ranking;
        let mut place = format!("Rank {rank} of {}", table.entries.len());
        if details.origin == Origin::ChosenSeed {
            return ordinary(format!("{place}; a chosen seed sets no best"));
        }
        let mut others = table.entries.iter().filter(|entry| entry.replay != saved.name);
        let other = others.find(|entry| entry.can_be_best(ranking)).map(|entry| {
            let margin = margin(ranking, &saved.replay.outcome(), &entry.result);
            (format::result(ranking, &entry.result), margin)
        });
        let is_best = table.personal_best().is_some_and(|best| best.replay == saved.name);
        if is_best && rank > 1 {
            place += ", behind chosen seeds";
        }
        let text = match (is_best, other) {
            (true, Some((old, Some(margin)))) => format!("{margin} better than {old} · {place}"),
            (true, Some((old, None))) => format!("It was {old} · {place}"),
            (false, Some((best, Some(margin)))) => {
                format!("{place} · {margin} behind your best, {best}")
            }
            (false, Some((best, None))) => format!("{place} · your best is {best}"),
            (_, None) => place,
        };
        let from_level = saved.replay.setup().level();
        let is_best_from_level = saved.replay.setup().rules().has_console_look()
            && table.best_from(from_level).is_some_and(|best| best.replay == saved.name);
        let text = if !is_best && is_best_from_level {
            format!("Your best from level {from_level} · {text}")
        } else if is_best {
            format!("★ New personal best!  {text}")
        } else {
            text
        };
        Self { text, is_best }
    }
}

fn why_unranked(saved: &SavedGame) -> &'static str {
    let ranking = saved.replay.setup().mode().info().ranking;
    match saved.replay.details().origin {
        _ if ranking == Ranking::Unranked => "This mode is not ranked",
        Origin::SharedKeyboard => "A match of two people is not ranked",
        Origin::Uneven => "A match with teams or a handicap is not ranked",
        Origin::AgainstProgram => "A match against another program is not ranked",
        Origin::AgainstBot => "A race against the bot is not ranked",
        Origin::Online => "An online match is not ranked",
        Origin::TakeOver => "A take-over is not ranked",
        Origin::HigherStart => "A higher start is practice, and not ranked",
        Origin::Practice => "Practice is not ranked",
        _ if ranking.admits(&saved.replay.outcome()) => "Not among the best hundred",
        _ => "Only a finished run is ranked",
    }
}

/// How far apart two results are, in the first thing that ranks them. `None` if they are level.
fn margin(ranking: Ranking, a: &Outcome, b: &Outcome) -> Option<String> {
    let count = |a: u64, b: u64, noun| (a != b).then(|| format::counted(a.abs_diff(b), noun));
    let seconds = f64::from(a.frames.0.abs_diff(b.frames.0)) / f64::from(Frames::SECOND.0);
    let time = (a.frames != b.frames).then(|| format!("{seconds:.2} s"));
    let level = count(a.level.into(), b.level.into(), "level");
    let grade = |it: &Outcome| it.grade.map_or(0, |grade| u64::from(grade.rank()) + 1);
    let combo = |it: &Outcome| it.best_combo.unwrap_or(0).into();
    match ranking {
        Ranking::Score => count(a.score, b.score, "point"),
        Ranking::Time | Ranking::Survival => time,
        Ranking::Grade => count(grade(a), grade(b), "grade").or(level).or(time),
        Ranking::Level => level.or(time),
        Ranking::Combo => count(combo(a), combo(b), "clear"),
        Ranking::Wins | Ranking::Unranked => None,
    }
}
