//! Real keys, held in xterm on an X server that the test starts. Those that need these programs
//! run with `--ignored`, as `.ci/run` does.

use std::io::{BufRead, BufReader, ErrorKind};
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use wallkick::{Game, Point, Rotation};

use crate::files::home::{BINARY, Home};
use crate::terminal::game::{PAUSED, at_its_end, column, home, only_replay};
use crate::terminal::window::{LEFT, Window};

const PLAY: &str = "$GAME play still --seed 1";
/// The key that is marked Z on a US keyboard, and turns the piece to the left.
const Z_KEYCODE: u8 = 52;

/// An X server of the test's own. Its keys do not repeat, so only DAS can take a piece far.
struct Display {
    server: Child,
    name: String,
}

impl Display {
    fn start() -> Self {
        // The screen is so small that the pointer is over xterm, which gives that the keyboard.
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "400x300x24", "-nolisten", "tcp", "-noreset"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed");
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = Self { server, name: format!(":{}", number.trim().parse::<u16>().unwrap()) };
        display.run("xset r off");
        display
    }

    #[track_caller]
    fn run(&self, line: &str) {
        let words: Vec<&str> = line.split(' ').collect();
        let status = Command::new(words[0]).args(&words[1..]).env("DISPLAY", &self.name).status();
        assert!(status.is_ok_and(|status| status.success()), "{line}");
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.server), signal).unwrap();
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        self.signal(Signal::CONT);
        self.signal(Signal::TERM);
        self.server.wait().unwrap();
    }
}

/// An xterm with a game in it.
struct Xterm<'a> {
    display: &'a Display,
    /// Shows a copy of all that is written to xterm.
    mirror: Window,
}

impl<'a> Xterm<'a> {
    fn open(display: &'a Display, home: &Home, command: &str) -> Self {
        let path = std::env::var("PATH").unwrap();
        let variables = [("DISPLAY", &*display.name), ("PATH", &path), ("COMMAND", command)];
        let copying = r#"script --quiet --flush --command "$COMMAND" "$(tty)""#;
        // After a failed test, `script` would outlive xterm.
        let line = format!("exec xterm -e setpriv --pdeathsig KILL {copying}");
        Self { display, mirror: Window::running(home, &["/bin/sh", "-c", &line], &variables) }
    }

    fn keys(&mut self, steps: &str) -> &mut Self {
        self.display.run(&format!("xdotool {steps}"));
        self
    }

    /// Lets at least `tenths` of a second pass in the game, unless it pauses.
    fn linger(&mut self, tenths: usize) -> &mut Self {
        for _ in 0..=tenths {
            let mut first = None;
            self.mirror.wait("the clock", |window| {
                let time = window.figure("TIME");
                let has_moved = time.is_some_and(|time| *first.get_or_insert(time.clone()) != time);
                has_moved || window.shows(PAUSED)
            });
        }
        self
    }
}

/// Runs `command` in xterm, plays `script`, and returns the game as it was saved. A try in which a
/// busy machine made the game pause does not count.
fn played(display: &Display, command: &str, settings: &str, script: impl Fn(&mut Xterm)) -> Game {
    let tries = (0..30).find_map(|_| {
        let home = home();
        home.write("settings.ron", format!("(countdown: 15, effects: Off, {settings})"));
        let mut xterm = Xterm::open(display, &home, command);
        script(xterm.linger(0));
        xterm.linger(1).keys("key ctrl+c").mirror.exit();
        (!xterm.mirror.output().contains(PAUSED)).then(|| at_its_end(&only_replay(&home)))
    });
    tries.expect("the game stalled on every try")
}

fn hold_left(xterm: &mut Xterm) {
    xterm.keys("keydown Left").linger(6).keys("keyup Left");
}

#[test]
#[ignore = "needs Xvfb, xterm and xdotool"]
fn in_xterm_the_very_first_key_shifts_to_the_wall_unless_releases_are_off() {
    let display = Display::start();
    assert_eq!(column(&played(&display, PLAY, "", hold_left)), 0);
    assert_eq!(column(&played(&display, PLAY, "key_releases: Off", hold_left)), 2);
}

#[test]
#[ignore = "needs Xvfb, xterm, xdotool and tmux"]
fn in_tmux_a_held_key_shifts_to_the_wall_and_comes_up_again() {
    let options = "set status off \\; set destroy-unattached on";
    let in_tmux = format!("tmux -S socket -f /dev/null new-session {PLAY} \\; {options}");
    let game = played(&Display::start(), &in_tmux, "", |xterm| {
        hold_left(xterm);
        // A key that had stuck would take the next piece to the wall too.
        xterm.linger(1).keys("key space").linger(5);
    });
    assert_eq!(game.outcome().pieces, 1);
    assert!(
        game.board().block(Point { x: 0, y: 0 }).is_some(),
        "the first piece is not at the wall"
    );
    assert!(column(&game) >= 3, "the second piece went to column {}", column(&game));
}

#[test]
#[ignore = "needs Xvfb, xterm and xdotool"]
fn a_direction_stays_held_through_a_turn_on_any_layout() {
    let display = Display::start();
    for layout in ["us", "ru"] {
        let game = played(&display, PLAY, "", |xterm| {
            display.run(&format!("setxkbmap {layout}"));
            xterm.keys(&format!("keydown Left key {Z_KEYCODE}")).linger(6).keys("keyup Left");
            // On a Russian layout xterm leaves the Ctrl out of Ctrl+C.
            display.run("setxkbmap us");
        });
        assert_eq!(
            (column(&game), game.piece().unwrap().rotation()),
            (0, Rotation::Left),
            "{layout}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb, xterm and xdotool"]
fn a_hard_drop_that_the_desktop_repeats_drops_one_piece() {
    let display = Display::start();
    display.run("xset r on r rate 250 30");
    let game = played(&display, PLAY, "", |xterm| {
        xterm.keys("keydown space").linger(8).keys("keyup space");
    });
    assert_eq!(game.outcome().pieces, 1);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn with_a_frozen_display_the_game_goes_on_with_taps() {
    let display = Display::start();
    display.run("xdotool keydown Left");
    display.signal(Signal::STOP);
    assert_eq!(column(&after_one_left(&display.name)), 2);
}

#[test]
#[ignore = "needs Xvfb and xterm"]
fn doctor_names_the_display() {
    let display = Display::start();
    let home = home();
    let finding = format!("Key releases  yes, from the X11 display {}", display.name);
    let mut xterm = Xterm::open(&display, &home, "$GAME doctor");
    xterm.mirror.wait(&finding, |window| window.output().contains(&finding));
}

#[test]
fn a_display_over_the_network_is_never_called() {
    const FIRST_X11_PORT: u16 = 6000;
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let number = listener.local_addr().unwrap().port() - FIRST_X11_PORT;
    assert_eq!(column(&after_one_left(&format!("127.0.0.1:{number}"))), 2);
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

/// The game some time after a terminal that is not on `display` has sent one Left.
fn after_one_left(display: &str) -> Game {
    let tries = (0..30).find_map(|_| {
        let home = home();
        let program = [BINARY, "play", "still", "--seed", "1"];
        let mut window = Window::running(&home, &program, &[("DISPLAY", display)]);
        window.tick().send(LEFT).tick().tick().tick().tick().quit();
        (!window.output().contains(PAUSED)).then(|| at_its_end(&only_replay(&home)))
    });
    tries.expect("the game stalled on every try")
}
