//! What answers each action, what it may never do, and what it costs in bytes.

use std::time::{Duration, Instant};

use crossterm::event::Event;
use crossterm::event::KeyEventKind::{self, Press, Release};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier};
use wallkick::internal::bot::{self, BotPlayer, BotStyle, FrameInputs, Skill};
use wallkick::internal::ui::{Destination, Display, Modes, Painter};
use wallkick::{Button, Frames, Game, Input, Mode, PieceKind, Recorder, Replay, Setup};

use crate::screens::player::{Player, TRUE_COLOUR, fixture, home_with, seeded};

const LEVELS: [&str; 3] = ["Off", "Calm", "Full"];
const FRAME: Duration = Duration::from_nanos(16_666_667);

/// The far end of the line: it is sent what the event loop would send, and checks that what it
/// then shows is the picture.
struct Terminal {
    player: Player,
    display: Display,
    screen: vt100::Parser,
    bytes: usize,
    drawings: usize,
}

impl Terminal {
    /// A game with seed 1, at the moment that its countdown ends.
    fn playing(mode: &str, level: &str) -> Self {
        // This is the handling that the bot plays with.
        let settings = format!("(effects: {level}, handling: (das: 2, arr: 0, soft_drop: 0))");
        let mut player = Player::with_releases(&settings, seeded(mode));
        player.wait(1500);
        let mut terminal = Self {
            player,
            display: Display::new((80, 24).into(), Modes::enter(&mut String::new())),
            screen: emulator(80, 24),
            bytes: 0,
            drawings: 0,
        };
        terminal.draw();
        Self { bytes: 0, drawings: 0, ..terminal }
    }

    fn send(&mut self, bytes: &[u8]) {
        self.screen.process(bytes);
        self.bytes += bytes.len();
    }

    fn draw(&mut self) {
        let output = self.display.update(&self.player.app, &mut String::new());
        self.send(output.as_bytes());
        self.drawings += 1;
        if self.drawings.is_multiple_of(7) {
            assert_shows(self.screen.screen(), &self.player.picture());
        }
    }

    fn run_until(&mut self, end: Instant) {
        while let Some(now) = self.player.app.wake_at().filter(|&now| now <= end) {
            self.player.app.advance(now);
            self.player.app.finish_file_work();
            self.draw();
        }
        self.player.now = end;
    }

    fn run_for(&mut self, seconds: u64) {
        self.run_until(self.player.now + Duration::from_secs(seconds));
    }

    fn key(&mut self, name: &str, kind: KeyEventKind) {
        self.player.key(name, kind);
        self.draw();
    }

    /// Types what a bot would, for `seconds` at a piece every `pace` frames.
    fn play(&mut self, mode: &str, pace: u32, seconds: u32) {
        let setup = Setup::new(Mode::built_in(mode).unwrap(), 1);
        let start = self.player.now;
        let style = Some(BotStyle::Tetris);
        let pace = Frames(pace);
        let skill = Skill { style, pace, slips: 0, ..bot::opponents()[0].skill };
        let mut bot = BotPlayer::headless(&setup, skill);
        let mut game = Game::new(&setup);
        for frame in 0..60 * seconds {
            let mut inputs = FrameInputs::default();
            bot.press(&game, &mut inputs);
            game.step(&inputs, |_| {});
            self.run_until(start + FRAME * frame + FRAME / 20);
            for input in inputs.iter() {
                match *input {
                    Input::Press(button) => self.key(key_of(button), Press),
                    Input::Release(button) => self.key(key_of(button), Release),
                    _ => {}
                }
            }
        }
        self.run_until(start + FRAME * 60 * seconds + FRAME / 20);
        assert!(game.outcome().lines >= 8);
        assert_eq!(self.player.figure("LINES"), format!("{}/150", game.outcome().lines));
    }
}

fn emulator(columns: u16, rows: u16) -> vt100::Parser {
    vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0)
}

fn key_of(button: Button) -> &'static str {
    match button {
        Button::Left => "Left",
        Button::Right => "Right",
        Button::Soft => "Down",
        Button::Hard => "Space",
        Button::Cw => "x",
        Button::Ccw => "z",
        Button::Half => "a",
        _ => "c",
    }
}

#[track_caller]
fn assert_shows(screen: &vt100::Screen, picture: &Buffer) {
    let colour = |colour| match colour {
        vt100::Color::Default => Color::Reset,
        vt100::Color::Idx(index) => Color::Indexed(index),
        vt100::Color::Rgb(red, green, blue) => Color::Rgb(red, green, blue),
    };
    for at in picture.area.positions() {
        let wanted = &picture[at];
        let shown = screen.cell(at.y, at.x).unwrap();
        if shown.is_wide_continuation() {
            continue;
        }
        assert_eq!(shown.contents().trim(), wanted.symbol().trim(), "at {at}");
        assert_eq!(colour(shown.bgcolor()), wanted.bg, "at {at}");
        assert_eq!(shown.inverse(), wanted.modifier.contains(Modifier::REVERSED), "at {at}");
        if wanted.symbol() != " " {
            assert_eq!(colour(shown.fgcolor()), wanted.fg, "at {at}");
            assert_eq!(shown.bold(), wanted.modifier.contains(Modifier::BOLD), "at {at}");
        }
    }
}

/// `queue` on `board`, with a button tapped on each of those frames.
fn recorded(mode: &str, board: &[&str], queue: &[PieceKind], taps: &[(u32, Button)]) -> Replay {
    let setup = Setup::new(Mode::built_in(mode).unwrap(), 1).with_board(board).unwrap();
    let mut recorder = Recorder::new(setup.with_queue(queue.iter().copied()));
    for frame in 0..taps.last().unwrap().0 + 240 {
        let now = taps.iter().filter(|tap| tap.0 == frame);
        let inputs = now.flat_map(|tap| [Input::Press(tap.1), Input::Release(tap.1)]);
        recorder.step(&inputs.collect::<Vec<_>>(), |_| {});
    }
    recorder.replay()
}

/// Upright I pieces, one every `gap` frames, into a shaft of `4 * count` rows.
fn tetrises(count: u32, gap: u32) -> Replay {
    let board = vec!["XXXXX.XXXX"; 4 * count as usize];
    let taps = (1..=count).flat_map(|it| [(it * gap - 2, Button::Cw), (it * gap, Button::Hard)]);
    recorded("sprint", &board, &vec![PieceKind::I; count as usize], &taps.collect::<Vec<_>>())
}

fn watching(replay: Replay, level: &str) -> Player {
    let home = home_with(&[("settings.ron", &format!("(effects: {level})"))]);
    Player::in_home(home, TRUE_COLOUR, Destination::Viewer(replay))
}

fn after_frames(player: &mut Player, frames: u32) -> &mut Player {
    player.now += FRAME * frames;
    player.app.advance(player.now);
    player
}

#[test]
fn a_piece_falling_untouched_costs_little_and_a_pause_nothing() {
    let mut terminal = Terminal::playing("marathon", "Full");
    terminal.run_for(1);
    (terminal.bytes, terminal.drawings) = (0, 0);
    terminal.run_for(10);
    println!("untouched: {} B/s, {} drawings/s", terminal.bytes / 10, terminal.drawings / 10);
    assert!(terminal.bytes / 10 < 200, "{} bytes", terminal.bytes);
    assert!(terminal.drawings / 10 <= 2, "{} drawings", terminal.drawings);

    terminal.key("Space", Press);
    terminal.run_until(terminal.player.now + FRAME * 2);
    terminal.key("p", Press);
    terminal.run_for(1);
    let before = (terminal.bytes, terminal.drawings);
    terminal.run_for(5);
    assert_eq!((terminal.bytes, terminal.drawings), before);
}

#[test]
fn play_keeps_to_its_budget_and_is_the_same_game_at_every_level() {
    const SECONDS: usize = 20;
    for (level, pace, most) in [("Full", 20, 20_000), ("Calm", 30, 4_000), ("Off", 30, 4_000)] {
        let mut terminal = Terminal::playing("marathon", level);
        terminal.play("marathon", pace, SECONDS as u32);
        let bytes = terminal.bytes / SECONDS;
        let drawings = terminal.drawings / SECONDS;
        println!("{level}, {} pieces/s: {bytes} B/s, {drawings} drawings/s", 60 / pace);
        assert!(bytes < most, "{level}: {bytes} B/s");
    }
}

#[test]
fn the_bytes_for_a_move_are_all_that_it_changes() {
    for (mode, size) in [("zen", (80, 24)), ("dig", (40, 13)), ("master", (140, 50))] {
        let mut player = Player::playing(mode);
        player.send(Event::Resize(size.0, size.1)).wait(1000);
        let mut display = Display::new(size.into(), Modes::enter(&mut String::new()));
        let mut screen = emulator(size.0, size.1);
        for name in ["Left", "x", "Right", "z"] {
            player.wait(200).key(name, Press);
            screen.process(display.update(&player.app, &mut String::new()).as_bytes());
            assert_shows(screen.screen(), &player.picture());
        }
    }
}

#[test]
fn wide_and_joined_characters_come_and_go() {
    let Ok(mut terminal) = ratatui::Terminal::new(Painter::new((10, 1).into()));
    let mut screen = emulator(10, 1);
    let joined = ["ab漢e\u{301}字", "ab漢e\u{300}字"];
    for line in ["a漢字b", "a字漢b", joined[0], joined[1], "漢c字", "abcdefgh", " 字 "] {
        let Ok(_) = terminal.draw(|frame| {
            frame.render_widget(line, frame.area());
            for (cell, colour) in frame.buffer_mut().content.iter_mut().zip((190..200).rev()) {
                cell.fg = Color::Indexed(colour);
            }
        });
        screen.process(terminal.backend_mut().take_output().as_bytes());
        assert_eq!(screen.screen().contents().trim_end(), line.trim_end());
    }
}

#[test]
fn only_the_full_level_wakes_the_loop() {
    let [off, calm, full] = LEVELS.map(|level| {
        let mut terminal = Terminal::playing("marathon", level);
        terminal.run_for(1);
        terminal.key("Space", Press);
        terminal.key("Space", Release);
        terminal.run_for(1);
        terminal.drawings
    });
    assert!(off == calm && calm + 8 < full, "{off}, {calm}, {full}");
}

#[test]
fn a_drop_leaves_more_light_at_each_level_and_all_of_it_goes() {
    let changed = LEVELS.map(|level| {
        let replay = recorded("zen", &[], &[PieceKind::O], &[(1, Button::Hard)]);
        let mut player = watching(replay, level);
        let lit = after_frames(&mut player, 3).picture();
        let at_rest = after_frames(&mut player, 20).picture();
        let well = (4..22).flat_map(|y| (20..40).map(move |x| (x, y)));
        well.filter(|&at| lit[at] != at_rest[at]).count()
    });
    assert!(changed[0] == 0 && changed[1] == 8 && changed[2] > 40, "{changed:?}");
}

#[test]
fn nothing_hides_the_piece_or_its_ghost() {
    for size in [(80, 24), (200, 55)] {
        let [mut off, mut full] = ["Off", "Full"].map(|level| watching(tetrises(2, 10), level));
        let mut seen = 0;
        for _ in 0..130 {
            let [plain, lively] = [&mut off, &mut full].map(|player| {
                after_frames(player.send(Event::Resize(size.0, size.1)), 1).picture()
            });
            // Garbage is grey, and so whatever else has a background is a piece or its ghost.
            let is_piece =
                |colour| matches!(colour, Color::Rgb(red, _, blue) if red.abs_diff(blue) > 25);
            for at in plain.area.positions().filter(|&at| is_piece(plain[at].bg)) {
                assert_eq!(plain[at], lively[at], "at {at} of\n{}", full.text());
                seen += 1;
            }
        }
        assert!(seen > 130 * 16);
    }
}

/// The frames on which a sixth of the well or more turns much brighter.
fn flashes(mut player: Player) -> Vec<u32> {
    let brightness = |colour| match colour {
        Color::Rgb(red, green, blue) => i32::from(red) + i32::from(green) + i32::from(blue),
        _ => 0,
    };
    let mut before = player.picture();
    let is_flash = |_: &u32| {
        let now = after_frames(&mut player, 1).picture();
        let before = std::mem::replace(&mut before, now.clone());
        let well = (2..22).flat_map(|y| (20..40).map(move |x| (x, y)));
        well.filter(|&at| brightness(now[at].bg) - brightness(before[at].bg) > 120).count()
            > 400 / 6
    };
    (0..100).filter(is_flash).collect()
}

#[test]
fn nothing_large_flashes_more_than_three_times_a_second() {
    let hurried = flashes(watching(tetrises(4, 10), "Full"));
    assert!(hurried.len() >= 2 && hurried.windows(2).all(|it| it[1] - it[0] > 20), "{hurried:?}");
    assert_eq!(flashes(watching(tetrises(4, 24), "Full")).len(), 4);
    assert_eq!(flashes(watching(tetrises(4, 24), "Calm")).len(), 0);
    let mut sped_up = watching(tetrises(4, 24), "Full");
    sped_up.keys_at(1, "Up");
    assert_eq!(flashes(sped_up).len(), 0);
}

#[test]
fn clears_are_named_and_chains_and_the_rows_left_stay_in_view() {
    for level in LEVELS {
        let mut player = watching(tetrises(3, 10), level);
        after_frames(&mut player, 22).sees("B2B ×1 TETRIS").sees("COMBO 1");
        after_frames(&mut player, 10).sees("B2B ×2 TETRIS").sees("PERFECT CLEAR");
        after_frames(&mut player, 200).does_not_see("TETRIS").sees("B2B ×2").sees("COMBO 2");
        assert_eq!(player.figure("LEFT"), "28");
    }
}

#[test]
fn a_perfect_clear_is_cheered() {
    let mut player = watching(tetrises(1, 10), "Calm");
    insta::assert_snapshot!(after_frames(&mut player, 40).text().replace(char::is_numeric, "0"));
}

#[test]
fn an_attack_is_told_at_both_meters() {
    let mut player = watching(fixture("versus"), "Calm");
    after_frames(&mut player, 925).sees("┗ sent 5 ━").sees("┗ +5 ━");
    // Half way is frame 2320, in the second round.
    after_frames(player.keys_at(0, "5"), 3245 - 2320).sees("┗ cancelled 4 ━").sees("┗ +1 ━");
}

#[test]
fn a_high_stack_is_warned_of_unless_effects_are_off() {
    let warns = LEVELS.map(|level| {
        let replay = recorded("zen", &["X........."; 17], &[], &[(1, Button::Cw)]);
        after_frames(&mut watching(replay, level), 5).text().contains('!')
    });
    assert_eq!(warns, [false, true, true]);
}

#[test]
fn only_a_mode_that_scores_counts_its_kinds_of_clear() {
    let expert = |mode| Player::with_releases("(expert_figures: true)", seeded(mode));
    expert("marathon").sees("Singles").sees("SCORE");
    expert("sprint").does_not_see("Singles").does_not_see("SCORE");
    Player::playing("marathon").does_not_see("Singles");
}

#[test]
fn a_well_brings_its_own_background_only_where_the_terminals_is_unknown() {
    let behind_a_cell = |theme: &str| {
        let home = home_with(&[("settings.ron", &format!("(theme: \"{theme}\")"))]);
        let picture = Player::in_home(home, TRUE_COLOUR, seeded("marathon")).picture();
        picture[(30, 20)].bg == picture[(0, 0)].bg
    };
    assert_eq!(["wallkick", "light", "mono"].map(behind_a_cell), [false, true, true]);
}
