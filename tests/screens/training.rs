//! The trainers, a fumen as a tutorial, and the retry from a review.

use crossterm::event::{Event, KeyEventKind};
use wallkick::internal::fumen::{Pages, decode, encode_position, encode_replay};
use wallkick::internal::practice::Start;
use wallkick::internal::ui::{Destination, NewGame};
use wallkick::internal::{Position, Stack};
use wallkick::{Button, Frames, Input, Mode, PieceKind, Recorder, Replay, Setup};

use crate::screens::player::{Player, TRUE_COLOUR, home_with};

fn fumen_of(rows: &[&str]) -> String {
    let position = Position { board: Some(Stack::parse(rows).unwrap()), ..Position::default() };
    encode_position(&position, 10).unwrap()
}

/// A game in which each piece is dropped where it spawns.
fn dropped(pieces: &[PieceKind]) -> Replay {
    let setup = Setup::new(Mode::built_in("sprint").unwrap(), 1).with_queue(pieces.to_vec());
    let mut recorder = Recorder::new(setup);
    for _ in pieces {
        recorder.step(&[Input::Press(Button::Hard), Input::Release(Button::Hard)], |_| {});
    }
    recorder.replay()
}

fn practice_on(fumen: &str) -> Player {
    let pages = Pages::new(decode(fumen).unwrap());
    let game = NewGame { pages, ..NewGame::of(Mode::built_in("practice").unwrap()) };
    Player::at(Destination::Play(game))
}

/// Opens an opener of one O in the middle.
fn train_one_o(player: &mut Player) {
    player.send(Event::Paste(fumen_of(&["....OO....", "....OO...."]))).keys("Enter");
}

fn bring_the_o(player: &mut Player) -> &mut Player {
    if player.text().contains("Hold this piece") { player.keys("c") } else { player }
}

#[test]
fn an_opener_resets_on_a_wrong_piece_and_keeps_its_results() {
    let mut player = Player::at(Destination::Openers);
    player.sees("TKI-3").sees("Gamushiro").keys("Right").sees("TKI-3, mirrored");
    train_one_o(&mut player);
    bring_the_o(&mut player).keys("Left Space").sees("That was not its place");
    assert_eq!(player.figure("DONE"), "0/1");
    assert_eq!(bring_the_o(&mut player).keys("Space").sees("BUILT!").figure("RATE"), "50%");
    player.wait(1000).does_not_see("BUILT!").keys("Esc").sees("50%");
    assert!(player.file("progress.ron").contains("version: 2") && player.replays().is_empty());
}

#[test]
fn a_held_key_survives_the_reset() {
    let mut player = Player::with_releases("()", Destination::Openers);
    train_one_o(&mut player);
    let ghost_at_the_wall = "┃▛▔";
    player.does_not_see(ghost_at_the_wall).key("Left", KeyEventKind::Press).wait(600);
    player.key("Space", KeyEventKind::Press).wait(150).sees("That was not its place");
    player.sees(ghost_at_the_wall);
}

#[test]
fn stored_results_fade_the_guidance_and_a_key_brings_it_back() {
    let home = home_with(&[("progress.ron", include_str!("../fixtures/v2/home/progress.ron"))]);
    let mut player = Player::in_home(home, TRUE_COLOUR, Destination::Openers);
    player.keys("Down Down").sees("75%").keys("Enter").sees("only the shape");
    assert_eq!(player.text().matches('+').count(), 24);
    player.keys("i").does_not_see("+");
}

#[test]
fn a_fumen_without_pieces_says_so() {
    let mut player = Player::at(Destination::Openers);
    player.send(Event::Paste(fumen_of(&["XXX......."]))).sees("neither places pieces");
}

#[test]
fn a_dead_end_is_named_and_can_be_undone_or_solved() {
    let mut player = Player::at(Destination::PerfectClears);
    player.keys("Enter").wait_for("It can be done").keys(", Space").wait_for("No longer possible");
    assert_eq!(player.keys("u").wait_for("It can be done").figure("DONE"), "0/1");
    let threes = player.text().matches('3').count();
    assert_eq!(player.keys("i").wait_for("the numbers").text().matches('3').count(), threes + 4);
}

#[test]
fn a_perfect_clear_counts_and_another_problem_follows() {
    let board = Stack::parse(&["XXXX..XXXX", "XXXX..XXXX"]).unwrap();
    let mut player = Player::at(Destination::PerfectClear(Start::Board(board)));
    player.wait_for("It can be done");
    // The O is in play, or else it is the one piece to come.
    let is_next = player.text().lines().any(|line| line.trim_end().ends_with(" O"));
    player.keys(if is_next { "c Space" } else { "Space" }).sees("PERFECT CLEAR!");
    assert_eq!(player.wait(1000).wait_for("It can be done").figure("DONE"), "1/1");
}

#[test]
fn the_editor_sends_its_board_to_the_trainer() {
    Player::playing("practice").keys("e r a").wait_for("No perfect clear was found");
}

#[test]
fn practice_draws_a_pages_piece_and_turns_the_page_once_it_is_placed() {
    let tutorial =
        encode_replay(&dropped(&[PieceKind::I, PieceKind::O, PieceKind::T]), ..).unwrap();
    let mut player = practice_on(&tutorial);
    let marks = |player: &mut Player| player.wait(100).text().matches('╸').count();
    assert_eq!(marks(player.wait(100).sees("Page 1 of")), 4);
    assert_eq!(marks(player.keys("Space").sees("Page 2 of")), 4);
    assert_eq!(marks(player.keys(", Space").sees("Page 2 of")), 0);
    assert_eq!(marks(player.keys("u u").sees("Page 1 of")), 4);
}

#[test]
fn a_board_that_covers_the_spawn_is_kept() {
    let tower = fumen_of(&["...XXXX..."; 22]);
    let mut opened = practice_on(&tower);
    let mut pasted = Player::playing("practice");
    pasted.keys("e").send(Event::Paste(tower)).keys("Enter");
    for player in [&mut opened, &mut pasted] {
        player.wait(100).sees("covers").wait(10_000);
        assert!(player.text().matches("▂▟").count() >= 40, "{}", player.text());
    }
}

#[test]
fn practice_from_the_review_has_undo_and_no_clock_and_leaves_no_replay() {
    let game = dropped(&[PieceKind::S, PieceKind::O]);
    let mut player = Player::at(Destination::Review(game, Frames::ZERO));
    player.wait_for("Queue").keys("p").sees("gravity is off").does_not_see("TIME");
    assert_eq!(player.keys("Space Space u").figure("PIECES"), "1");
    player.keys("r Space p q").wait_for("Accuracy");
    assert!(player.replays().is_empty());
}
