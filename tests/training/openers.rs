use std::collections::HashSet;

use wallkick::internal::bot::{self, Fall, Field};
use wallkick::internal::fumen::{decode, encode_position, encode_replay};
use wallkick::internal::practice::{
    Builder, Guidance, Opener, Supply, TrainingRecord, openers, training_mode,
};
use wallkick::internal::{Position, Random, Stack};
use wallkick::{Block, Button, Frames, Game, Input, Mode, Point, Recorder, Setup, Spin};

/// Builds it from new bags. Returns those, the rows that each T-spin cleared, and the well.
fn build(opener: &Opener, random: &mut Random) -> (String, Vec<u8>, Field) {
    build_falling(opener, Fall::Free, random)
}

fn builder(opener: &Opener, fall: Fall) -> Option<Builder> {
    Builder::new(opener.clone(), bot::rules(&training_mode("Test")), fall)
}

fn build_falling(opener: &Opener, fall: Fall, random: &mut Random) -> (String, Vec<u8>, Field) {
    let mut builder = builder(opener, fall).unwrap();
    assert_eq!(builder.opener().pieces(), opener.pieces(), "{}", opener.name());
    let Position { board, queue, .. } = builder.deal(random);
    let mut field = Field::of_cells(10, 40, board.unwrap().rows());
    let mut supply = Supply::with_hold(None, &queue);
    let mut spins = Vec::new();
    while !builder.is_finished() {
        let placement = builder.next_with(supply).unwrap();
        supply = supply.choices().find(|choice| choice.0 == placement.kind).unwrap().1;
        builder.place(placement).unwrap();
        assert!(placement.cells.iter().all(|&cell| field.is_free(cell)));
        let rows = field.place(placement.cells);
        spins.extend((placement.spin == Spin::Full && rows > 0).then_some(rows));
    }
    (queue.to_string(), spins, field)
}

#[test]
fn each_opener_and_its_mirror_is_built_from_random_bags_with_its_spins() {
    let spins: [&[u8]; 8] = [&[2], &[2], &[], &[2], &[1, 3], &[2, 3], &[1, 3], &[]];
    assert_eq!(openers::built_in().len(), spins.len());
    let mut random = Random::new(1);
    for (pair, expected) in openers::built_in().iter().zip(spins) {
        for opener in pair {
            let mut queues = HashSet::new();
            for _ in 0..6 {
                let (queue, spins, _) = build(opener, &mut random);
                assert_eq!(spins, expected, "{}", opener.name());
                for bag in queue.as_bytes().chunks(7) {
                    assert_eq!(bag.iter().collect::<HashSet<_>>().len(), 7, "{queue}");
                }
                queues.insert(queue);
            }
            assert!(queues.len() >= 5, "{}", opener.name());
        }
    }
}

fn painted(rows: &[&str]) -> Vec<Opener> {
    let position = Position { board: Some(Stack::parse(rows).unwrap()), ..Position::default() };
    openers::of_fumen(&decode(&encode_position(&position, 10).unwrap()).unwrap())
}

#[test]
fn a_painted_fumen_is_cut_into_pieces() {
    let cases: [(&[&str], usize, u8); 2] = [
        (&["LLL.....SS", "LOO....SST", "JOO...ZZTT", "JJJ....ZZT"], 6, 4),
        (&["OOOOOOOOOO", "OOOOOOOOOO"], 5, 0),
    ];
    for (rows, pieces, height) in &cases {
        let opener = &painted(rows)[0];
        assert_eq!(opener.pieces(), *pieces);
        assert_eq!(build(opener, &mut Random::new(1)).2.height(), *height);
    }
    // The O is whole only once the row between its halves has cleared.
    let split = &painted(&["OO........", "IIIIXXXXXX", "OOXXXXXXX."])[0];
    assert_eq!(build(split, &mut Random::new(1)).2.rows(), [0b01_1111_1111, 0b11]);
    assert!(painted(&["TTT......."]).is_empty() && painted(&["XXXX......"]).is_empty());
    assert!(painted(&["IIII......", ".........."]).is_empty());
    assert!(builder(&painted(&["IIII......", ".........X"])[0], Fall::Free).is_none());
}

#[test]
fn a_fumen_is_trained_as_far_as_it_stands_on_the_floor_and_can_be_built() {
    let with_others_above = &painted(&["TTT...SS..", ".T...SS...", "..........", "IIII......"])[0];
    assert_eq!(with_others_above.pieces(), 1);
    let partly_afloat = &painted(&["......IIII", "OO........", "OO........"])[0];
    assert_eq!(builder(partly_afloat, Fall::Free).unwrap().opener().pieces(), 1);

    let published = "v115@9gQ4FewhBeR4DewwwhBeg0Q4AeBtxwwhRpi0AeBtwwwhRpJeAgH9gwhFeQ4BexhDeQpQ4BeglwhAeBtRpQ4xw\
        ilAeBtQpQ4xwJeAAAXfhlHehlHehlHehlHeRpHeRpJewhGeRpwhGeRpwhh0Eehlwhg0DeR4hlAeg0AeBtR4AehlDeBtBehldeAAA";
    let found = openers::of_fumen(&decode(published).unwrap());
    assert!(builder(&found[0], Fall::Free).unwrap().opener().pieces() >= 6);
}

#[test]
fn a_painted_stack_of_four_bags_that_plain_drops_build_is_built() {
    let mut built = 0;
    for seed in 0..32 {
        let setup = Setup::new(Mode::built_in("sprint").unwrap(), seed);
        let mut game = Game::new(&setup);
        let mut random = Random::new(seed);
        game.step(&[], |_| {});
        // The lowest of some random drops, with the last column left open so that no row clears.
        while game.outcome().pieces < 28 && !game.is_over() {
            let drop = |_| {
                let side = random.pick(&[Button::Left, Button::Right]);
                let taps = [
                    vec![Button::Cw; random.below(4)],
                    vec![side; random.below(6)],
                    vec![Button::Hard],
                ];
                let inputs =
                    taps.concat().into_iter().flat_map(|it| [Input::Press(it), Input::Release(it)]);
                let mut after = game.clone();
                after.step(&inputs.collect::<Vec<_>>(), |_| {});
                after
            };
            let mess = |game: &Game| {
                let field = Field::from(game.board());
                let bulk: u16 = field.heights().iter().map(|&it| u16::from(it).pow(2)).sum();
                (field.heights()[9], 20 * field.holes() + bulk)
            };
            game = (0..40).map(drop).min_by_key(mess).unwrap();
        }
        let letter = |x, y| match game.board().block(Point::new(x, y)) {
            Some(Block::Piece(kind)) => kind.letter(),
            _ => '.',
        };
        let rows: Vec<String> =
            (0..20).rev().map(|y| (0..10).map(|x| letter(x, y)).collect()).collect();
        if game.outcome().lines == 0 && game.board().stack_height() <= 18 {
            let opener = &painted(&rows.iter().map(String::as_str).collect::<Vec<_>>())[0];
            assert_eq!(build(opener, &mut random).2.rows(), Field::from(game.board()).rows());
            built += 1;
        }
    }
    assert!(built >= 8, "only {built} stacks were tried");
}

#[test]
fn with_an_instant_soft_drop_no_piece_is_asked_to_stop_in_the_air() {
    for opener in openers::built_in().as_flattened() {
        build_falling(opener, Fall::Sonic, &mut Random::new(1));
    }
    // The O must slide in half way down the shaft.
    let shelf = &painted(&["XXXXXXXX..", "XXXXXXOO..", "XXXXXXOO..", "XXXXXXXX.."])[0];
    assert!(builder(shelf, Fall::Free).is_some() && builder(shelf, Fall::Sonic).is_none());
}

#[test]
fn a_fumen_with_a_piece_on_each_page_is_built_to_the_same_end() {
    let mut recorder = Recorder::new(Setup::new(Mode::built_in("sprint").unwrap(), 3));
    for side in [Button::Left, Button::Right].repeat(5) {
        let taps = [side, side, side, Button::Hard];
        let inputs = taps.map(|button| [Input::Press(button), Input::Release(button)]);
        recorder.step(inputs.as_flattened(), |_| {});
    }
    let found =
        openers::of_fumen(&decode(&encode_replay(&recorder.replay(), ..).unwrap()).unwrap());
    assert_eq!((found.len(), found[0].pieces()), (1, 10));
    let built = build(&found[0], &mut Random::new(1)).2;
    assert_eq!(built.rows(), Field::from(recorder.game().board()).rows());
}

#[test]
fn guidance_fades_with_successes_and_returns_with_failures() {
    let mut record = TrainingRecord::default();
    let mut after = |successes, failures| {
        for slower in 0..successes {
            record.add(Some(Frames(300 + slower)));
        }
        for _ in 0..failures {
            record.add(None);
        }
        record.guidance()
    };
    let seen = [after(2, 0), after(1, 0), after(3, 0), after(30, 0), after(0, 2), after(0, 10)];
    use Guidance::{NextPiece, Nothing, Outline, Pieces};
    assert_eq!(seen, [NextPiece, Pieces, Outline, Nothing, Outline, NextPiece]);
    assert_eq!((record.percent(), record.best), (Some(75), Some(Frames(300))));
}
