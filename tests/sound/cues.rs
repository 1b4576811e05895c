//! What the app gives its host to play.

use wallkick::internal::sound::Cue::{self, *};
use wallkick::internal::ui::Destination;
use wallkick::{Button, Event, Game, Input, Mode, Setup};

use crate::screens::player::{Player, TRUE_COLOUR, fixture, home_with, seeded};

fn listening(settings: &str, first: Destination) -> Player {
    let mut player = Player::in_home(home_with(&[("settings.ron", settings)]), TRUE_COLOUR, first);
    player.app.attach_speaker();
    player
}

/// After the countdown.
fn playing(mode: &str) -> Player {
    let mut player = listening("(volume: 50)", seeded(mode));
    player.hears_within(1550);
    player
}

impl Player {
    /// Takes the cues after each frame, as a host does.
    fn hears_within(&mut self, milliseconds: u64) -> Vec<Cue> {
        (0..milliseconds / 10).flat_map(|_| self.wait(10).app.take_cues()).collect()
    }

    fn hears_after(&mut self, keys: &str) -> Vec<Cue> {
        keys.split(' ').flat_map(|key| self.keys_at(0, key).hears_within(150)).collect()
    }
}

#[test]
fn a_countdown_has_three_beats_or_if_it_is_short_one() {
    let heard = |settings| listening(settings, seeded("marathon")).hears_within(1600);
    assert_eq!(heard("(volume: 50)"), [Count, Count, Count, Go]);
    assert_eq!(heard("(volume: 50, countdown: 15)"), [Count, Go]);
    assert_eq!(listening("(volume: 50)", seeded("practice")).hears_within(1600), []);
}

#[test]
fn each_action_makes_one_sound_and_one_that_fails_makes_none() {
    let mut player = playing("marathon");
    let table: [(&str, &[Cue]); _] = [
        ("Right", &[Move]),
        ("x", &[Turn]),
        (",", &[Move]),
        ("Left", &[]),
        ("c", &[Hold]),
        ("c", &[]),
        ("Space", &[Drop]),
    ];
    for (key, cues) in table {
        assert_eq!(player.hears_after(key), cues, "{key}");
    }
    assert_eq!(player.keys_at(0, "v").hears_within(2000), [Land, Lock]);
}

#[test]
fn danger_sounds_once_on_the_way_to_the_end() {
    let mut heard = playing("marathon").hears_after(&["Space v"; 15].join(" "));
    heard.retain(|cue| ![Drop, Land, Lock].contains(cue));
    assert_eq!(heard, [Danger, Lost]);
}

#[test]
fn a_fault_sounds_in_a_race_and_not_in_a_marathon() {
    let heard = |mode, keys| playing(mode).hears_after(keys);
    assert_eq!(heard("sprint", "Left Right Space"), [Move, Move, Drop, Fault]);
    assert_eq!(heard("sprint", "Left Space"), [Move, Drop]);
    assert_eq!(heard("marathon", "Left Right Space"), [Move, Move, Drop]);
}

#[test]
fn an_arcade_mode_has_a_note_for_the_next_piece_and_a_modern_one_has_not() {
    for (mode, has_note) in [("master", true), ("marathon", false)] {
        let mut game = Game::new(&Setup::new(Mode::built_in(mode).unwrap(), 1));
        let mut events = vec![];
        game.step(&[], |event| events.push(event));
        let note = Vec::from_iter(game.next().next().filter(|_| has_note).map(Next));
        assert_eq!(Cue::of_frame(&events, &game), note);
    }
}

#[test]
fn a_turn_against_the_wall_is_a_kick() {
    let mut game = Game::new(&Setup::new(Mode::built_in("marathon").unwrap(), 1));
    let mut tap = |button| {
        let mut events = Vec::new();
        game.step(&[Input::Press(button), Input::Release(button)], |event| events.push(event));
        Cue::of_frame(&events, &game)
    };
    assert_eq!(tap(Button::Cw), [Turn]);
    while tap(Button::Left) == [Move] {}
    assert_eq!(tap(Button::Cw), [Kick]);
}

#[test]
fn every_clear_of_a_whole_game_is_heard_as_what_it_is() {
    let mut playback = fixture("versus").playback();
    let mut events = vec![];
    let mut heard = vec![];
    let mut rows = 0;
    while playback.step(|event| events.push(event)) {
        rows += events
            .iter()
            .map(|it| if let Event::Lock(lock) = it { lock.clear.lines.into() } else { 0 })
            .sum::<u32>();
        heard.extend(Cue::of_frame(&std::mem::take(&mut events), playback.game()));
    }
    let cleared = |cue: &Cue| if let Clear(rows) | Spin(rows) = cue { u32::from(*rows) } else { 0 };
    assert_eq!(heard.iter().map(cleared).sum::<u32>(), rows);
    for cue in [Clear(1), Combo(1), GarbageQueued, GarbageRose] {
        assert!(heard.contains(&cue), "{cue:?}");
    }
}

#[test]
fn a_replay_is_heard_but_not_when_it_is_sped_up_or_skipped_through() {
    let mut player = listening("(volume: 50)", Destination::Viewer(fixture("sprint")));
    assert!(player.hears_within(2000).contains(&Drop));
    player.keys("Up").app.take_cues();
    assert_eq!(player.hears_within(1000), []);
    player.keys("Down Space").app.take_cues();
    assert_eq!(player.hears_after("5 Right Right Left 2"), []);
}

#[test]
fn an_opponents_moves_and_the_menu_are_not_heard() {
    let mut player = playing("versus");
    for cue in player.wait_for("0:04").hears_within(10).iter() {
        assert_eq!(*cue, GarbageQueued);
    }
    assert_eq!(listening("(volume: 50)", Destination::Menu).hears_within(3000), []);
}

#[test]
fn there_are_no_cues_without_a_volume_or_a_speaker() {
    for settings in ["()", "(volume: 50, muted: true)"] {
        let mut player = listening(settings, seeded("marathon"));
        assert_eq!(player.wait(1550).keys("Left Space").app.take_cues(), []);
    }
    let home = home_with(&[("settings.ron", "(volume: 50)")]);
    let mut player = Player::in_home(home, TRUE_COLOUR, seeded("marathon"));
    assert_eq!(player.wait(1550).keys("Left Space").app.take_cues(), []);
    assert_eq!(player.keys("F8").sees("There is no sound here").app.volume(), 0);
    assert_eq!(player.file("settings.ron"), "(volume: 50)");
    Player::at_menu().keys("s").choose_row("Volume").sees("Unused");
}

#[test]
fn one_key_turns_the_sound_on_and_then_mutes_it_on_any_screen_and_for_the_next_start() {
    for first in [Destination::Menu, seeded("marathon"), Destination::Viewer(fixture("sprint"))] {
        let mut player = listening("()", first);
        assert!(player.hears_after("F8").contains(&Test));
        player.does_not_see("Sound on").app.report_test_sound(true);
        assert_eq!(player.sees("Sound on, volume 60").app.volume(), 60);
        player.wait(3000).does_not_see("Sound on").keys("F8").sees("Sound off");
        let mut player = player.restart();
        player.app.attach_speaker();
        assert_eq!(player.app.volume(), 0);
        assert_eq!(player.keys("F8").app.volume(), 60);
    }
}

#[test]
fn the_key_gives_way_to_text_to_a_binding_and_to_the_keys_of_a_menu() {
    let settings = r#"(volume: 50, keys: (mute: ["m", "Down"]))"#;
    let mut player = listening(settings, Destination::Settings(None));
    player.keys("Down Down Down Enter").types("Sam").keys("Enter").sees("Sam");
    player.keys("Down Enter Down Enter m").sees("m is also Sound on or off");
    assert_eq!(player.app.volume(), 50);
    assert_eq!(player.keys("Backspace m").app.volume(), 0);
}

#[test]
fn the_settings_have_the_volume_and_a_test_sound() {
    let mut player = listening("()", Destination::Menu);
    player.keys("s");
    for _ in 0..40 {
        if !player.text().contains("▸ Volume") {
            player.keys("Down");
        }
    }
    assert_eq!(player.sees("F8").hears_after("Right"), [Test]);
    assert_eq!(player.sees("◂ 5 ▸").hears_after("Enter"), [Test]);
    assert_eq!(player.hears_after("F8"), []);
    assert_eq!(player.sees("5 (muted)").hears_after("Right"), [Test]);
    assert!(player.file("settings.ron").contains("volume: 10"));
}
