//! Three to sixteen wells on one screen.

use crossterm::event::Event;
use wallkick::internal::bot::{self, BotPlayer, Skill};
use wallkick::internal::store::{Details, Origin, signed};
use wallkick::internal::ui::Destination;
use wallkick::internal::{with_players, with_wins};
use wallkick::{Mode, Replay, Setup};

use crate::screens::player::Player;

/// Bots that do not search, each at its own pace, named `P1` and so on.
pub fn played_by(seats: usize, mode: &str, pieces: u32) -> Replay {
    let setup = with_players(Setup::new(Mode::built_in(mode).unwrap(), 1), seats).unwrap();
    let setup = with_wins(setup.clone(), 1).unwrap_or(setup);
    let bot = |seat: u32| {
        let pace = wallkick::Frames(14 + 2 * seat);
        let slips = if seat % 4 == 3 { 100 } else { 0 };
        BotPlayer::headless(&setup, Skill { pace, slips, ..bot::opponents()[0].skill })
    };
    let mut bots: Vec<_> = (0..seats as u32).map(bot).collect();
    let replay = bot::play(setup.clone(), &mut bots, Some(pieces), |_| {});
    let name = |seat: usize| format!("P{seat}").parse().unwrap();
    let details = Details {
        other_names: (2..=seats).map(name).collect(),
        date: Default::default(),
        ..Details::now(name(1), Origin::Bot)
    };
    signed(replay, details).replay
}

fn viewing(replay: Replay) -> Player {
    let mut player = Player::at(Destination::Viewer(replay));
    player.keys("Space 9");
    player
}

#[test]
fn sixteen_fit_the_usual_terminal() {
    insta::assert_snapshot!(viewing(played_by(16, "versus", 120)).text());
}

#[test]
fn a_race_shows_how_far_each_has_come() {
    insta::assert_snapshot!(viewing(played_by(6, "sprint-20", 70)).text());
}

#[test]
fn everyone_is_named_at_every_size_that_holds_the_game() {
    for seats in [2, 3, 4, 7, 8, 11, 16] {
        let mut player = viewing(played_by(seats, "versus", 3));
        for (width, height) in [(200, 55), (160, 48), (120, 36), (100, 30), (80, 24), (72, 14)] {
            let text = player.send(Event::Resize(width, height)).text();
            let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).collect();
            for name in (1..=seats).map(|seat| format!("P{seat}")) {
                assert!(words.contains(&&*name), "no {name} of {seats}:\n{text}");
            }
            assert!(height < 24 || text.contains(&"━".repeat(20)), "a small well:\n{text}");
        }
    }
}

#[test]
fn tab_follows_each_player_with_their_target_and_attacker() {
    let mut player = viewing(played_by(3, "versus", 3));
    player.sees("▸ P2").sees("◂P3").sees("TARGET");
    player.keys("Tab").sees("▸ P3").sees("◂P1");
    player.keys("Tab Tab").sees("▸ P2").keys("?").sees("Next player");
}
