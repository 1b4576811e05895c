//! The bot's keys, as the game's own finesse counter judges them.

use wallkick::internal::analysis::Stats;
use wallkick::internal::bot::{BotPlayer, FrameInputs, Skill, opponents};
use wallkick::{Game, Setup};

use crate::bot::scene::{built_in, quick};

const PIECES: u32 = 40;

fn stats(setup: &Setup, skill: Skill) -> Stats {
    let mut player = BotPlayer::headless(setup, Skill { nodes: skill.nodes.min(300), ..skill });
    let mut game = Game::new(setup);
    let mut stats = Stats::new(&game);
    while !game.is_over() && game.outcome().pieces < PIECES {
        let mut inputs = FrameInputs::default();
        let mut events = Vec::new();
        player.press(&game, &mut inputs);
        game.step(&inputs, |event| events.push(event));
        stats.observe(&inputs, &events, &game);
    }
    stats
}

fn assert_faultless(setup: &Setup, skill: Skill, case: &str) {
    let Stats { judged, faults, .. } = stats(setup, skill);
    assert!(faults == 0 && judged > PIECES / 2, "{case}: {faults} faults in {judged} pieces");
}

#[test]
fn the_watched_bot_makes_no_faults() {
    for (name, rotation, level) in [
        ("sprint", "srs", 1),
        ("marathon", "srs", 9),
        ("marathon", "srs", 12),
        ("dig", "srs-plus", 1),
        ("master", "srs", 0),
    ] {
        let mode = built_in(name).with_rotation(rotation).unwrap();
        let setup = Setup::new(mode, 1).with_level(level).unwrap();
        assert_faultless(&setup, Skill::watched(), &format!("{name} from level {level}"));
    }
}

#[test]
fn no_opponent_makes_faults() {
    for (opponent, name) in opponents().iter().zip(["versus", "league"].into_iter().cycle()) {
        assert_faultless(&Setup::new(built_in(name), 2), opponent.skill, &opponent.title);
    }
}

#[test]
fn at_full_speed_it_taps_only_where_das_is_slower() {
    assert_faultless(&Setup::new(built_in("sprint"), 3), quick(), "sprint");
    let master = Setup::new(built_in("master").with_rotation("srs").unwrap(), 3);
    assert!(stats(&master, quick()).faults > 0);
}
