//! Random keys, clicks, pastes and resizes, through every screen.

use std::collections::BTreeSet;

use crossterm::event::KeyEventKind::{Press, Release, Repeat};
use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use wallkick::internal::Random;
use wallkick::internal::ui::Destination;

use crate::screens::player::{Player, fixture, seeded};

const KEYS: &str = "Enter Enter Enter Esc Up Down Down Down Left Right Space Space Space Tab Backspace Delete Home End PageUp PageDown \
    Shift F5 a b c d e f g i n o p r s t u v w x y z 0 5 , . [ ] ? + - я 語";
const PASTES: [&str; 5] = [
    "v115@vhBVQJAgH",
    "v115@",
    "\x1b[2J\u{202e}\n",
    "語語語語語語語語語語語語語語語語語語語語",
    "",
];

/// Where a monkey starts: the menu's row, the keys from there, and a word that shows that it arrived.
const STARTS: &[(&str, &str, &str)] = &[
    ("Marathon", "", "1 PLAY"),
    ("Marathon", "Enter", "MARATHON"),
    ("League", "Enter", "APM"),
    ("Practice", "Enter", "undo"),
    ("Practice", "Enter e", "BRUSH"),
    ("Versus", "Left Enter", "PLAYER 2"),
    ("Shirase", "Enter", "SHIRASE"),
    ("Master 3", "Space Down Down Right", "One section"),
    ("NES", "Space Down Left Left Left", "Transition"),
    ("NES", "Space Down Down Right Enter", "PLAYER 2"),
    ("Marathon", "s", "SETTINGS"),
    ("Marathon", "s End Enter", "RIGHT PLAYER"),
    ("Marathon", "? b", "Preset"),
    ("Marathon", "c", "CUSTOM GAME"),
    ("Marathon", "e Enter", "Move, turn and drop"),
    ("Marathon", "e PageDown Enter", "LESSON"),
    ("Marathon", "b", "COACH"),
    ("Marathon", "u", "PUZZLE"),
    ("Marathon", "f", "FINESSE"),
    ("Marathon", "o", "OPENERS"),
    ("Marathon", "o Enter", "TKI-3"),
    ("Marathon", "a Enter", "undo"),
    ("Marathon", "w Enter", "take over"),
    ("Marathon", "t", "HIGH SCORES"),
    ("Marathon", "r", "REPLAYS"),
    ("Marathon", "g", "STATISTICS"),
];

fn mischief(player: &mut Player, random: &mut Random) {
    let keys: Vec<_> = KEYS.split_whitespace().collect();
    let column = random.below(90) as u16;
    let row = random.below(30) as u16;
    let button = random.pick(&[MouseButton::Left, MouseButton::Right]);
    match random.below(100) {
        0..3 => player.send(Event::Resize(
            random.pick(&[0, 1, 39, 45, 60, 80, 80, 140]),
            random.pick(&[0, 1, 11, 14, 24, 24, 50]),
        )),
        3..5 => player.send(Event::Paste(random.pick(&PASTES).into())),
        5 => player.send(Event::FocusLost),
        6..12 => {
            let kind = random.pick(&[
                MouseEventKind::Down(button),
                MouseEventKind::Drag(button),
                MouseEventKind::ScrollUp,
            ]);
            player.send(Event::Mouse(MouseEvent {
                kind,
                column,
                row,
                modifiers: KeyModifiers::NONE,
            }))
        }
        12..20 => player.key(random.pick(&keys), random.pick(&[Release, Repeat])),
        _ => player.key(random.pick(&keys), Press),
    };
    player.wait(random.pick(&[0, 10, 60, 200, 900])).picture();
}

/// Whatever the monkey did to the keys, Esc and the pause menu's Quit lead all the way out.
fn find_the_way_out(player: &mut Player) {
    player.send(Event::Resize(80, 24));
    for _ in 0..100 {
        if player.app.is_done() {
            return;
        }
        let is_paused = player.wait(800).text().contains("PAUSED");
        player.taps(if is_paused { "End Enter" } else { "Esc" });
    }
    panic!("stuck:\n{}", player.text());
}

fn run(mut player: Player, seed: u64, seen: &mut BTreeSet<String>) {
    let mut random = Random::new(seed);
    for _ in 0..150 {
        if !player.app.is_done() {
            mischief(&mut player, &mut random);
            seen.extend(
                player
                    .text()
                    .lines()
                    .next()
                    .filter(|line| line.contains("──"))
                    .map(|line| line.replace(['─', ' '], "")),
            );
        }
    }
    find_the_way_out(&mut player);
    assert_eq!(player.app.shut_down(), [""; 0], "seed {seed}");
    player.replays();
}

#[test]
fn nothing_panics_sticks_or_spoils_a_replay() {
    let rounds = std::env::var("MONKEY_ROUNDS").map_or(2, |rounds| rounds.parse().unwrap());
    let mut seen = BTreeSet::new();
    for round in 0..rounds {
        for (index, (mode, keys, word)) in (0..).zip(STARTS) {
            let mut player = Player::at(seeded("marathon"));
            player.wait(1550).top_out().keys("q").choose_mode(mode).keys(keys).wait_for(word);
            run(player, round * 100 + index, &mut seen);
        }
        for (index, mode) in (50..).zip(["master", "wide", "versus", "practice"]) {
            run(Player::at(Destination::Viewer(fixture(mode))), round * 100 + index, &mut seen);
        }
        let mut player = Player::at(Destination::MatchReport(fixture("versus"), 0));
        player.sees("ROUNDS");
        run(player, round * 100 + 98, &mut seen);
        let mut player = Player::playing("nes");
        player.top_out();
        run(player, round * 100 + 99, &mut seen);
    }
    assert!(seen.len() >= 10, "the monkeys saw only {seen:?}");
}
