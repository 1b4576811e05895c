use wallkick::internal::fumen::{FumenError, Page, decode, encode_position, encode_replay};
use wallkick::internal::{Position, Stack};
use wallkick::{Board, Button, Event, Game, Mode, Piece, PieceKind, Recorder, Replay, Setup};

use crate::coach::taps;

fn position(rows: &[&str], queue: &str, hold: Option<PieceKind>) -> Position {
    let board = Some(Stack::parse(rows).unwrap());
    Position { board, queue: queue.parse().unwrap(), hold, piece: None }
}

#[test]
fn a_position_comes_back_whole() {
    let rows = ["IOTSZJLX..", "..........", "X.X.X.X.X."].repeat(7);
    for (queue, hold) in
        [("TSZ", Some(PieceKind::I)), ("T", None), ("", Some(PieceKind::O)), ("", None)]
    {
        let position = position(&rows, queue, hold);
        let text = encode_position(&position, 10).unwrap();
        assert_eq!(text.find('?'), Some("v115@".len() + 42));
        assert_eq!(
            decode(&text).unwrap().iter().map(Page::position).collect::<Vec<_>>(),
            [position]
        );
    }
}

#[test]
fn an_endless_queue_is_cut_to_what_a_comment_holds() {
    let text = encode_position(&position(&[], &"T".repeat(9000), Some(PieceKind::I)), 10).unwrap();
    assert_eq!(decode(&text).unwrap()[0].position().queue.len(), 4000);
}

#[test]
fn a_well_that_does_not_fit_is_refused() {
    let tower = |rows| encode_position(&position(&vec!["X........."; rows], "", None), 10);
    assert!(tower(23).is_ok());
    assert_eq!(tower(24), Err(FumenError::Height(24)));
    assert_eq!(encode_position(&Position::default(), 4), Err(FumenError::Width(4)));
    let wide = Recorder::new(Setup::new(Mode::built_in("wide").unwrap(), 1)).replay();
    assert_eq!(encode_replay(&wide, ..), Err(FumenError::Width(14)));
}

fn rows_of(board: &Board) -> Vec<String> {
    let letter = |x: i8, y: i8| match board.block((x, y).into()) {
        Some(wallkick::Block::Piece(kind)) => kind.letter(),
        Some(_) => 'X',
        None => '.',
    };
    (0..board.stack_height() as i8).rev().map(|y| (0..10).map(|x| letter(x, y)).collect()).collect()
}

/// Plays one frame for each list of buttons. Returns each piece that locked, with its board.
fn play(setup: Setup, frames: &[Vec<Button>]) -> (Replay, Vec<(Vec<String>, Piece)>) {
    let mut recorder = Recorder::new(setup);
    let mut locks = Vec::new();
    for buttons in frames {
        let rows = rows_of(recorder.game().board());
        recorder.step(&taps(buttons), |event| {
            if let Event::Lock(lock) = event {
                locks.push((rows.clone(), lock.piece));
            }
        });
    }
    (recorder.replay(), locks)
}

fn pages_of(replay: &Replay) -> Vec<Page> {
    decode(&encode_replay(replay, ..).unwrap()).unwrap()
}

#[test]
fn every_page_has_the_cells_of_its_board_and_piece_in_every_rotation_system() {
    use Button::{Ccw, Cw, Hard, Left, Right, Soft};
    let buttons = [Cw, Left, Left, Left, Ccw, Right, Right, Right, Cw, Hard, Soft];
    let frames: Vec<_> = (0..4000_usize).map(|n| vec![buttons[n * n / 7 % 11]]).collect();
    let zen = Mode::built_in("zen").unwrap();
    let systems = ["srs", "srs-plus", "tgm", "tgm3", "nes"].map(|name| zen.with_rotation(name));
    let others = ["pivot", "wipe", "master", "nes", "dig"].map(Mode::built_in);
    for mode in systems.into_iter().chain(others).map(Result::unwrap) {
        let name = format!("{} with {}", mode.name(), mode.rotation());
        let (replay, locks) = play(Setup::new(mode, 3), &frames);
        let pages = pages_of(&replay);
        assert!(locks.len() > 2, "{name}");
        assert_eq!(pages.len(), locks.len(), "{name}");
        for (page, (rows, piece)) in pages.iter().zip(locks) {
            let mut cells = piece.cells();
            cells.sort();
            if rows.len() <= 23 && cells.iter().all(|cell| cell.y < 23) {
                let shown = page.piece().map(|piece| (piece.kind, piece.cells()));
                assert_eq!(shown, Some((piece.kind(), cells)), "{name}");
                assert_eq!(page.stack().lines(), rows, "{name}");
            }
        }
    }
}

#[test]
fn pieces_that_lock_in_one_frame_see_the_garbage_that_rose_between_them() {
    let setup = Setup::new(Mode::built_in("dig").unwrap(), 5).with_queue([PieceKind::I; 3]);
    let top_row = rows_of(Game::new(&setup).board()).remove(0);
    let to_the_hole = vec![Button::Right; top_row.find('.').unwrap()];
    let dig = [&[Button::Cw][..], &[Button::Left; 5], &to_the_hole, &[Button::Hard]].concat();
    let frames = [dig, vec![Button::Hard], vec![Button::Hard]];

    let (slowly, locks) = play(setup.clone(), &frames);
    assert_ne!(locks[0].0.last(), locks[1].0.last(), "no garbage rose");
    assert_eq!(pages_of(&play(setup, &[frames.concat()]).0), pages_of(&slowly));
}

#[test]
fn cells_above_the_field_are_left_out_with_a_note() {
    let setup = Setup::new(Mode::built_in("sprint").unwrap(), 1);
    let setup = setup.with_board(&["X........."; 25]).unwrap();
    let pages = pages_of(&play(setup, &[vec![Button::Hard]]).0);
    assert_eq!(pages[0].stack().rows().len(), 23);
    assert!(pages[0].comment().contains("left out"));
}

#[test]
fn a_game_without_a_lock_is_its_starting_board() {
    let setup = Setup::new(Mode::built_in("sprint").unwrap(), 1).with_board(&["XX.XXXXXXX"]);
    let pages = pages_of(&play(setup.unwrap(), &[]).0);
    assert_eq!((pages.len(), pages[0].stack().lines()), (1, vec!["XX.XXXXXXX".into()]));
}
