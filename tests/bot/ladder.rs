//! Speed as a choice apart from skill, and the ladder that is made of the two.

use wallkick::internal::bot::{BotPlayer, Skill, Speed, Strength, ladder, opponents, tally};
use wallkick::{Frames, Replay, Setup};

use crate::bot::scene::built_in;
use crate::replays::command::Folder;

#[test]
fn a_speed_is_read_to_two_decimals_and_written_briefly() {
    for (typed, written, pace) in
        [("0.25", "0.25", 240), (" 1.50 ", "1.5", 40), ("2.149", "2.15", 28), ("5", "5", 12)]
    {
        let speed: Speed = typed.parse().unwrap();
        assert_eq!((speed.to_string().as_str(), speed.pace()), (written, Frames(pace)));
    }
    for typed in ["", "0", "0.24", "5.01", "-1", "NaN", "inf", "1e99", "fast", "1,5"] {
        let error = typed.parse::<Speed>().unwrap_err();
        assert_eq!(error, "a speed is from 0.25 to 5 pieces a second", "{typed}");
    }
}

#[test]
fn any_strength_keeps_a_chosen_speed() {
    for (strength, speed, pace) in [(1, "4", 15), (3, "0.25", 240), (6, "1.25", 48)] {
        let skill = Skill::of(Strength(strength)).at(speed.parse().ok());
        let setup = Setup::new(built_in("versus"), 1);
        let player = BotPlayer::headless(&setup, Skill { nodes: 300, is_uneven: false, ..skill });
        let frames = tally(&setup, player, 20).outcome.frames.0;
        assert!((20 * pace..20 * pace + 20).contains(&frames), "{speed}: {frames} frames");
    }
}

#[test]
fn the_ladder_holds_every_plain_strength_and_climbs_in_small_steps() {
    let plain = ladder().iter().filter(|step| step.speed.is_none());
    let plain: Vec<_> = plain.map(|step| (step.strength, &step.title)).collect();
    assert_eq!(plain, opponents().iter().map(|it| (it.strength, &it.title)).collect::<Vec<_>>());
    for [below, above] in ladder().windows(2).map(|pair| [&pair[0], &pair[1]]) {
        let from = below.attack_per_minute;
        let to = above.attack_per_minute;
        assert!(from < to && to <= (from * 7 / 5).max(from + 7), "{}", above.title);
        assert_ne!(above.speed, Some(Skill::of(above.strength).speed()), "{}", above.title);
    }
}

#[test]
fn a_replay_records_a_speed_that_is_not_the_strengths_own() {
    let folder = Folder::new();
    let record = |flags: &str| {
        let line = format!(
            "bot play versus --pieces 4 --strength 1 --opponent 2 --seed 1 --record a.ron{flags}"
        );
        let run = folder.run(&line.split(' ').collect::<Vec<_>>(), "");
        assert_eq!((run.code, run.errors.as_str()), (0, ""));
        let text = std::fs::read_to_string(folder.path("a.ron")).unwrap();
        let replay: Replay = text.parse().unwrap();
        replay.verify().unwrap();
        assert_eq!(replay.to_string(), text);
        (text.contains("opponent_speed: \"1.25\""), replay.length().0 > 4 * 60)
    };
    assert_eq!(record(""), (false, true));
    assert_eq!(record(" --opponent-speed 0.75 --speed 2"), (false, false));
    assert_eq!(record(" --opponent-speed 1.25"), (true, true));
}
