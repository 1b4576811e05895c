//! The speaker and the real binary, with a server that works, is absent, freezes or is killed.

mod mock;

use std::io::Write;
use std::os::unix::net::UnixListener;
use std::task::Waker;
use std::thread;
use std::time::{Duration, Instant};

use wallkick::internal::sound::{Cue, Device, Speaker};

use self::mock::Mock;
use crate::files::home::{BINARY, Home};
use crate::sound::samples::rendered;
use crate::terminal::window::{CTRL_C, Window};

const F8: &str = "\x1b[19~";

#[track_caller]
fn wait(mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !is_so() {
        assert!(Instant::now() < deadline, "it never came about");
        thread::sleep(Duration::from_millis(5));
    }
}

/// A cue is dropped if the machine is too busy to play it in time, so it is given until it is heard.
#[track_caller]
fn play_until(speaker: &mut Speaker, mut is_so: impl FnMut() -> bool) {
    wait(|| {
        speaker.play(vec![Cue::Move], 100);
        is_so()
    });
}

fn speaker_at(home: &Home) -> Speaker {
    Speaker::new(Device::at(home.path("pulse")), Waker::noop().clone())
}

#[test]
fn the_server_gets_the_mixers_samples_and_enough_silence_to_play_them() {
    let home = Home::new();
    let server = Mock::start(&home.path("pulse"));
    let mut speaker = speaker_at(&home);
    let mut expected = rendered(&[Cue::Move, Cue::Test], 70, 48_000);
    expected.resize(expected.len() + 48 * 30, 0.0);
    let mut next_try = Instant::now();
    wait(|| {
        if Instant::now() >= next_try && !server.has_sounded() {
            speaker.play(vec![Cue::Move, Cue::Test], 70);
            next_try = Instant::now() + Duration::from_secs(5);
        }
        server.state().samples.len() >= expected.len()
    });
    speaker.play(Vec::new(), 0);
    wait(|| server.state().hang_ups == 1);

    // This server would take any amount, so the sending has stopped by itself.
    let state = server.state();
    assert!(state.samples.starts_with(&expected));
    assert!(state.samples.len() <= expected.len() + 48 * 30);
}

#[test]
fn sound_comes_when_an_absent_or_killed_server_does() {
    let home = Home::new();
    let mut speaker = speaker_at(&home);
    for _ in 0..2 {
        for _ in 0..100 {
            speaker.play(vec![Cue::Won], 100);
        }
        let server = Mock::start(&home.path("pulse"));
        play_until(&mut speaker, || server.has_sounded());
        server.kill();
    }
}

#[test]
fn a_server_that_freezes_in_mid_sound_holds_up_no_caller_and_is_tried_again() {
    let home = Home::new();
    let server = Mock::start(&home.path("pulse"));
    let mut speaker = speaker_at(&home);
    play_until(&mut speaker, || server.has_sounded());
    server.state().is_frozen = true;
    for _ in 0..100_000 {
        speaker.play(vec![Cue::Move], 100);
    }
    play_until(&mut speaker, || server.state().hang_ups > 0);
    server.state().samples.clear();
    server.state().is_frozen = false;
    play_until(&mut speaker, || server.has_sounded());
}

#[test]
fn the_game_connects_only_while_sound_is_on() {
    let home = Home::new();
    let server = Mock::start(&home.path("pulse"));
    let mut window = Window::open(&home, &["play", "practice"]);
    window.expect("NEXT").send(" ?").expect("change the keys");
    assert!(server.state().connections.is_empty());
    window.send(F8).expect("Sound on, volume 60");
    wait(|| !server.state().connections.is_empty());
    window.send("\r").try_until("a sound", |it| _ = it.send("xz"), |_| server.has_sounded());
    window.send(F8).expect("Sound off");
    wait(|| server.state().hang_ups == 1);
}

#[test]
fn the_key_does_not_say_that_sound_is_on_where_there_is_none() {
    for fate in ["absent", "frozen", "nowhere"] {
        let home = Home::new();
        if fate == "frozen" {
            Mock::start(&home.path("pulse")).state().is_frozen = true;
        }
        let server = if fate == "nowhere" { String::new() } else { home.sound_server() };
        let mut window = Window::running(&home, &[BINARY], &[("PULSE_SERVER", &server)]);
        window.expect_the_interface().send(F8).expect("No sound output was found");
        assert!(!window.output().contains("volume 60"), "{fate}");
    }
}

#[test]
fn the_game_goes_on_and_prints_nothing_whatever_the_server_does() {
    for fate in ["absent", "frozen", "killed"] {
        let home = Home::new();
        home.write("settings.ron", "(volume: 50)");
        let mut server = (fate != "absent").then(|| Mock::start(&home.path("pulse")));
        if let Some(server) = &server {
            server.state().is_frozen = fate == "frozen";
        }
        let command = ["/bin/sh", "-c", "exec $GAME play practice 2>errors"];
        let mut window = Window::running(&home, &command, &[]);
        window.expect("NEXT");
        if let Some(server) = server.take_if(|_| fate == "killed") {
            window.try_until("a sound", |it| _ = it.send("xz"), |_| server.has_sounded());
            server.kill();
        }
        window.send("xz ?").expect("change the keys");
        assert_eq!(window.send(CTRL_C).exit(), Some(0), "{fate}");
        assert!(!home.read("errors").to_lowercase().contains("sound"), "{fate}");
        assert!(home.read("errors").lines().all(|line| line.contains("saved")), "{fate}");
    }
}

#[track_caller]
fn assert_doctor_says(home: &Home, variables: &[(&str, &str)], words: &str) {
    let output = home.command(&["doctor"]).envs(variables.iter().copied()).output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
    assert!(report.contains(words), "{words:?} is not in:\n{report}");
}

#[test]
fn doctor_says_why_there_is_no_sound() {
    let home = Home::new();
    let socket = home.path("pulse");
    assert_doctor_says(
        &home,
        &[],
        &format!("no PulseAudio or PipeWire server at {}", socket.display()),
    );
    assert_doctor_says(&home, &[("PULSE_SERVER", "nonsense")], "only unix:/PATH is supported");

    let server = Mock::start(&socket);
    assert_doctor_says(&home, &[], "0: sound is off");
    assert_doctor_says(&home, &[("PULSE_SERVER", socket.to_str().unwrap())], "mock-sink");
    assert_doctor_says(home.write("settings.ron", "(volume: 5, muted: true)"), &[], "5, but muted");
    assert!(server.state().samples.is_empty());
    server.state().is_frozen = true;
    assert_doctor_says(&home, &[], "does not answer");
    server.kill();

    let stranger = UnixListener::bind(&socket).unwrap();
    let babble = thread::spawn(move || {
        let mut client = stranger.accept().unwrap().0;
        client.write_all(b"This is some other program's socket.\n").map(|()| client)
    });
    assert_doctor_says(&home, &[], "not PulseAudio's protocol");
    babble.join().unwrap().unwrap();
}

#[test]
fn over_ssh_the_machines_own_server_is_left_alone() {
    let home = Home::new();
    let server = Mock::start(&home.write("run/pulse/pid", "").path("run/pulse/native"));
    let folder = home.path("run");
    let local = [("PULSE_SERVER", ""), ("XDG_RUNTIME_DIR", folder.to_str().unwrap())];
    assert_doctor_says(&home, &[local[0], local[1], ("SSH_CONNECTION", "set")], "over SSH");
    assert!(server.state().connections.is_empty());
    assert_doctor_says(&home, &local, "mock-sink");
}
