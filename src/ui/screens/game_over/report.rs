//! A finished game in words and figures.

use crate::engine::{Game, Goal, Leveling, Ranking, Scoring, Status};
use crate::replay::Origin;
use crate::store::SavedGame;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::nav::destination::Finished;
use crate::ui::widgets::page;
use crate::ui::widgets::tally::{self, Splits};

fn is_shared(finished: &Finished) -> bool {
    finished.saved.replay.details().origin == Origin::SharedKeyboard
}

/// The player's own well or, of two people's, the winner's.
pub fn shown_game(finished: &Finished) -> &Game {
    let winner = finished.round.winner().filter(|_| is_shared(finished));
    &finished.round.games()[winner.unwrap_or(0)]
}

pub fn heading(finished: &Finished) -> String {
    let replay = &finished.saved.replay;
    if let Some(winner) = finished.round.winner().filter(|_| is_shared(finished)) {
        return format!("Game over: {} wins", format::player_name(replay.details(), winner));
    }
    match (replay.outcome().status, replay.setup().rules()) {
        (Status::Won, rules) if rules.versus.is_some() => "Game over: you win",
        (Status::Won, rules) if matches!(rules.goal, Goal::Time(_)) => "Game over: time is up",
        (Status::Won, _) => "Game over: finished",
        _ => "Game over",
    }
    .into()
}

/// Where the game stands in its table, or why it stands in none, and whether it is a new best.
fn standing(saved: &SavedGame, context: &Context) -> (String, bool) {
    let (details, ranking) = (saved.replay.details(), saved.replay.setup().mode().info().ranking);
    let Some((table, rank)) = context.scores.place_of(&saved.name) else {
        let reason = match details.origin {
            _ if ranking == Ranking::Unranked => "This mode is not ranked",
            Origin::SharedKeyboard => "A match between two people is not ranked",
            Origin::TakeOver => "A take-over is not ranked",
            Origin::HigherStart => "A higher start is practice, and not ranked",
            Origin::Practice => "A game from a set position is not ranked",
            _ if ranking.admits(&saved.replay.outcome()) => "Not among the best hundred",
            _ => "Only a finished run is ranked",
        };
        return (reason.into(), false);
    };
    let place = format!("Rank {rank} of {}", table.entries.len());
    match (
        details.opponent.and_then(|strength| table.matches.get(&strength)),
        table.personal_best(),
    ) {
        (Some(tally), _) => (format!("Against this bot: {tally}"), false),
        _ if details.origin == Origin::ChosenSeed => {
            (format!("{place}; a chosen seed sets no best"), false)
        }
        (_, Some(best)) if best.replay != saved.name => {
            (format!("{place}; your best is {}", format::result(ranking, &best.result)), false)
        }
        _ => (format!("★ New personal best!  {place}"), true),
    }
}

pub fn draw_result(canvas: &mut Canvas, area: &mut Area, finished: &Finished, context: &Context) {
    let (look, replay) = (canvas.look, &finished.saved.replay);
    let mode = replay.setup().mode();
    let wins: Vec<_> = finished.round.wins().iter().map(u8::to_string).collect();
    let name = |seat| format::player_name(replay.details(), seat);
    let result = match replay.details().opponent {
        _ if is_shared(finished) => format!("{} {} {}", name(0), wins.join(" - "), name(1)),
        Some(bot) => format!("{} against {}", wins.join(" - "), format::opponent(bot)),
        None if replay.outcome().grade.is_some()
            && matches!(mode.info().ranking, Ranking::Grade | Ranking::Level) =>
        {
            format!("Grade {}", format::result(mode.info().ranking, &replay.outcome()))
        }
        None => format::result(mode.info().ranking, &replay.outcome()),
    };
    let rest = canvas.text(area.cut_top(1), &result, look.accent);
    canvas.right_aligned(
        rest,
        &format!("{} · {}", mode.info().title, format::system(mode.rotation())),
        look.faint,
    );
    let (standing, is_best) = standing(&finished.saved, context);
    canvas.text(area.cut_top(1), &standing, if is_best { look.good.bold() } else { look.text });
    let is_unsaved = context.has_failed_to_save
        && context.unsaved.iter().any(|game| game.name == finished.saved.name);
    canvas.text(
        area.cut_top(1),
        if is_unsaved { "Not saved. Ctrl+S or Ctrl+W tries again." } else { "" },
        look.bad,
    );
}

pub fn draw_figures(canvas: &mut Canvas, mut area: Area, finished: &Finished) {
    let (saved, stats) = (&finished.saved, &finished.stats[0]);
    let (outcome, rules) = (saved.replay.outcome(), saved.replay.setup().rules());
    let play = [
        Some(("Time", outcome.frames.to_string())),
        (rules.scoring != Scoring::None).then(|| ("Score", format::grouped(outcome.score))),
        (rules.leveling != Leveling::Fixed).then(|| ("Level", outcome.level.to_string())),
        Some(("Lines", outcome.lines.to_string())),
        Some(("Pieces", outcome.pieces.to_string())),
        Some(("PPS", format::pieces_per_second(outcome.pieces, saved.replay.length()))),
        Some(("KPP", format::ratio(stats.keys.into(), outcome.pieces.into()))),
        stats.judges_finesse().then(|| ("Faults", stats.faults.to_string())),
        stats.judges_finesse().then(|| ("Finesse", format::finesse(stats.faults, stats.judged))),
    ];
    let mut column = area.cut_left(18).cut_left(15);
    play.iter()
        .flatten()
        .for_each(|(label, value)| page::figure(canvas, &mut column, label, value));
    // The section table counts the tetrises, and needs the room.
    if stats.sections.is_empty() {
        tally::draw_clears(canvas, &mut area.cut_left(tally::WIDTH + 3), stats, rules);
    }
    if area.width >= tally::WIDTH {
        let Finished { pace, best, .. } = finished;
        Splits { pace, best: best.as_ref(), stats, goal: rules.goal, now: outcome.frames }
            .draw(canvas, area);
    }
}
