//! Numbers, results and names as the player reads them.

use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use unicode_width::UnicodeWidthStr;

use crate::analysis::{Direction, HabitReport, Lead, RoundReport, Trend};
use crate::bot;
use crate::engine::{Aim, Footing, Frames, Game, Goal, Handicap, Mode, Outcome, Ranking, Status};
use crate::replay::{Details, Difficulty, Origin};
use crate::text::Label;

/// From an eighth of a row to the whole.
pub const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// `1,234,567`
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// `1 piece`, `2 pieces`
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A running clock, in tenths: hundredths would be unreadable, and would be redrawn on every frame.
pub fn clock(time: Frames) -> String {
    let mut text = time.to_string();
    text.pop();
    text
}

/// `1:05`
pub fn whole_seconds(time: Frames) -> String {
    let mut text = time.to_string();
    text.truncate(text.len() - ".00".len());
    text
}

/// `1.25`, or a dash when there is nothing to divide by.
pub fn ratio(amount: u64, per: u64) -> String {
    if per == 0 { "-".into() } else { format!("{:.2}", amount as f64 / per as f64) }
}

/// `time` must include any credit roll, in which pieces count and the game's clock does not.
pub fn pieces_per_second(pieces: u32, time: Frames) -> String {
    ratio(u64::from(pieces) * u64::from(Frames::SECOND.0), time.0.into())
}

/// The share of the `judged` pieces that were placed without a fault.
pub fn finesse(faults: u32, judged: u32) -> String {
    match judged {
        0 => "-".into(),
        _ => format!("{:.1}%", 100.0 * f64::from(judged - faults) / f64::from(judged)),
    }
}

/// As runners write it: less time, or more points, is better.
pub fn lead(lead: Lead) -> String {
    match lead {
        Lead::Frames(frames) => format!("{:+.2}", (-frames) as f64 / f64::from(Frames::SECOND.0)),
        Lead::Points(points) => {
            format!("{}{}", if points < 0 { '-' } else { '+' }, grouped(points.unsigned_abs()))
        }
    }
}

pub fn date(date: Timestamp) -> String {
    date.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
}

/// A [`date`] without its time of day.
pub fn day(date: Timestamp) -> String {
    date.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d").to_string()
}

/// How often a habit shows, and whether that is getting better.
pub fn habit_rate(report: &HabitReport) -> String {
    let often = format!("{:.1} times in 100 pieces.", report.per_100_pieces);
    let Some(Trend { before, now, direction }) = report.trend else {
        return format!("{often} More games will show which way it is going.");
    };
    let way = match direction {
        Direction::Better => "It is getting better",
        Direction::Steady => "It is about the same",
        Direction::Worse => "It is getting worse",
    };
    format!("{often} {way}: {before:.1} earlier, {now:.1} lately.")
}

/// Who lost a round of the match from `seat`'s side, and how.
pub fn defeat(details: &Details, seat: usize, round: &RoundReport) -> String {
    let loser = if round.has_won { round.rival_seat } else { seat };
    format!("{} {}.", player_name(details, loser), round.defeat)
}

/// A rotation system as players write it.
pub fn system(name: &str) -> String {
    name.replace("-plus", "+").to_uppercase()
}

/// Its title on the ladder or, off the ladder, its strength's title and its speed.
pub fn opponent(bot: Difficulty) -> String {
    if let Some(step) = bot::ladder().iter().find(|step| step.difficulty() == bot) {
        return step.title.to_string();
    }
    let known = bot::opponents().iter().find(|opponent| opponent.strength == bot.strength);
    let title =
        known.map_or_else(|| format!("Bot {}", bot.strength.0), |known| known.title.to_string());
    bot.speed.map_or(title.clone(), |speed| format!("{title} at {speed}"))
}

/// Who played in `seat` of a recorded game.
pub fn player_name(details: &Details, seat: usize) -> Label {
    let bot = || Label::lossy(&details.difficulty().map_or("Bot".into(), opponent));
    details.names().nth(seat).cloned().unwrap_or_else(bot)
}

/// In place of the ping of a player whose line is in trouble.
pub const NO_LINE: &str = "NO LINE";

/// `Red +2`. It is empty for a seat without a team or a handicap.
pub fn footing(Footing { team, handicap }: &Footing) -> String {
    let handicap = (*handicap != Handicap::NONE).then(|| handicap.to_string());
    team.iter().map(ToString::to_string).chain(handicap).collect::<Vec<_>>().join(" ")
}

/// What a handicap does.
pub fn handicap(handicap: Handicap) -> String {
    let [sent, taken] = handicap.percentages();
    format!("Sends {sent}% of the usual garbage, and takes {taken}%.")
}

/// `Sprint · SRS`. A mode that is named after its system says so once.
pub fn mode_and_system(mode: &Mode) -> String {
    let title = &mode.info().title;
    let system = system(mode.rotation());
    if title.starts_with(&system) { title.to_string() } else { format!("{title} · {system}") }
}

pub fn tap_rate(taps_a_second: Option<f64>) -> String {
    taps_a_second.map_or("-".into(), |rate| format!("{rate:.1} Hz"))
}

pub fn aim(aim: Aim) -> &'static str {
    match aim {
        Aim::Evenly => "evenly",
        Aim::Attackers => "attackers",
        Aim::Leader => "the leader",
        Aim::Seat(_) => "one seat",
    }
}

/// The figure that a game is ranked by.
pub fn result(ranking: Ranking, outcome: &Outcome) -> String {
    match (ranking, outcome.grade) {
        (Ranking::Score, _) => grouped(outcome.score),
        (Ranking::Time, _) if outcome.status == Status::Won => outcome.frames.to_string(),
        (Ranking::Time | Ranking::Unranked, _) => counted(outcome.lines, "line"),
        (Ranking::Grade | Ranking::Level, Some(grade)) => {
            format!("{grade}, level {}", outcome.level)
        }
        (Ranking::Grade | Ranking::Level, None) => format!("level {}", outcome.level),
        (Ranking::Survival, _) => outcome.frames.to_string(),
        (Ranking::Combo, _) => format!("combo {}", outcome.best_combo.unwrap_or(0)),
        (Ranking::Wins, _) => outcome.status.to_string(),
    }
}

/// How a game in progress stands in a race, in a few columns.
pub fn standing(ranking: Ranking, game: &Game) -> String {
    let outcome = game.outcome();
    match (ranking, game.rules().goal, outcome.grade) {
        (Ranking::Score, ..) => grouped(outcome.score),
        (Ranking::Time, ..) if outcome.status == Status::Won => outcome.frames.to_string(),
        (Ranking::Survival, ..) => clock(outcome.frames),
        (Ranking::Combo, ..) => format!("×{}", outcome.best_combo.unwrap_or(0)),
        (Ranking::Grade, _, Some(grade)) if !game.rules().hides_grade() => {
            format!("{grade} {}", outcome.level)
        }
        (Ranking::Grade | Ranking::Level, ..) | (_, Goal::Level(_), _) => {
            format!("Lv {}", outcome.level)
        }
        (_, Goal::Rows(rows), _) => format!("{}/{rows}", outcome.lines),
        (_, Goal::Dig { rows, .. }, _) => format!("{}/{rows}", game.garbage_cleared()),
        _ => outcome.lines.to_string(),
    }
}

/// `1st`, `12th`
pub fn place(place: usize) -> String {
    let ending = match (place % 100, place % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}

/// `● ○`, or `2/7` in a long match.
pub fn wins(wins: u8, needed: u8) -> String {
    const MAX_DOTS: u8 = 3;
    if needed > MAX_DOTS {
        return format!("{wins}/{needed}");
    }
    (0..needed).map(|round| if round < wins { "●" } else { "○" }).collect::<Vec<_>>().join(" ")
}

pub fn ping(ping: Duration) -> String {
    format!("{}ms", ping.as_millis())
}

/// The columns that `text` takes.
pub fn width_of(text: &str) -> u16 {
    text.width().try_into().unwrap_or(u16::MAX)
}

/// As much of `text` as fits in `width` columns, where there is none to spare for an ellipsis.
pub fn leading(text: &str, width: u16) -> &str {
    if width_of(text) <= width {
        return text;
    }
    let ends = text.char_indices().map(|(at, c)| at + c.len_utf8());
    &text[..ends.take_while(|&end| width_of(&text[..end]) <= width).last().unwrap_or(0)]
}

/// The braille pattern, two dots across and four down, that has those dots. `None` if it has none.
pub fn braille(has_dot: impl Fn(i32, i32) -> bool) -> Option<char> {
    const DOTS: [(i32, i32); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
    let bits = DOTS.iter().rev().fold(0, |bits, &(x, y)| bits << 1 | u32::from(has_dot(x, y)));
    char::from_u32(0x2800 + bits).filter(|_| bits > 0)
}

/// What a table shows beside the result.
pub fn detail(ranking: Ranking, outcome: &Outcome, details: &Details) -> String {
    match ranking {
        Ranking::Score | Ranking::Survival | Ranking::Combo => counted(outcome.lines, "line"),
        Ranking::Time => format!("{} pps", pieces_per_second(outcome.pieces, outcome.frames)),
        // "Won" and "lost" are said of the first player.
        Ranking::Wins if details.origin == Origin::SharedKeyboard => format!("by {}", details.name),
        Ranking::Wins => match (details.place(), details.names().count()) {
            (_, ..=2) => player_name(details, 1).to_string(),
            (Some((own, seats)), _) => format!("{} of {seats}", place(own)),
            (None, seats) => format!("{seats} players"),
        },
        Ranking::Grade | Ranking::Level | Ranking::Unranked => outcome.frames.to_string(),
    }
}

/// What sets a game apart from an ordinary one, in a word.
pub fn mark(details: &Details, outcome: &Outcome) -> &'static str {
    match details.origin {
        Origin::ChosenSeed => "seed",
        Origin::HigherStart | Origin::Practice => "practice",
        Origin::TakeOver => "take-over",
        Origin::SharedKeyboard => "two people",
        Origin::AgainstProgram => "program",
        Origin::Uneven => "uneven",
        Origin::AgainstBot => "race",
        Origin::Online | Origin::Race => "online",
        Origin::Imported => "imported",
        Origin::Bot => "bot",
        Origin::Sim => "sim",
        Origin::Player if outcome.status == Status::Quit => "abandoned",
        Origin::Player if details.resumed => "resumed",
        Origin::Player if outcome.orange_line => "orange",
        Origin::Player => "",
    }
}

pub fn on_off(is_on: bool) -> String {
    if is_on { "on" } else { "off" }.into()
}
