use std::collections::HashSet;

use wallkick::internal::bot::{self, Field};
use wallkick::internal::fumen::{decode, encode_position, encode_replay};
use wallkick::internal::practice::{
    Builder, Guidance, Opener, Supply, TrainingRecord, openers, training_mode,
};
use wallkick::internal::{Position, Random, Stack};
use wallkick::{Button, Frames, Input, Mode, Recorder, Setup, Spin};

/// Builds it from new bags. Returns those, the rows that each T-spin cleared, and the well.
fn build(opener: &Opener, random: &mut Random) -> (String, Vec<u8>, Field) {
    let mut builder = Builder::new(opener.clone(), bot::rules(&training_mode("Test"))).unwrap();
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
    let floating = painted(&["IIII......", ".........."]).remove(0);
    assert!(Builder::new(floating, bot::rules(&training_mode("Test"))).is_none());
}

#[test]
fn a_fumen_with_a_piece_on_each_page_is_built_to_the_same_end() {
    let mut recorder = Recorder::new(Setup::new(Mode::built_in("sprint").unwrap(), 3));
    for side in [Button::Left, Button::Right].repeat(5) {
        let taps = [side, side, side, Button::Hard];
        let inputs = taps.map(|button| [Input::Press(button), Input::Release(button)]);
        recorder.step(inputs.as_flattened(), |_| {});
    }
    let found = openers::of_fumen(&decode(&encode_replay(&recorder.replay()).unwrap()).unwrap());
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
