//! The generator, against published counts and against a plain search through the engine's moves.

use std::collections::{BTreeMap, HashSet, VecDeque};

use wallkick::internal::bot::{Fall, Field, Generator, Turn, perft, rules};
use wallkick::internal::{Command, Position, Random, Stack};
use wallkick::{Button, Event, Game, Input, Mode, PieceKind, Point, Setup, Spin};

use crate::bot::scene::rough_board;
use crate::rules::generate::load;

const F1: &str = "XX________/X___XXXXXX/XX_XXXXXXX";
const F2: &str = "___XX_____/____X_____/XXX_XXXXXX/XX__XXXXXX/XXX_XXXXXX";
const F3: &str = "XX______XX/X___XX___X/X_X__X__XX/___XX___X_/XX_X__X___/X__XX_XX_X/XX_XXX_XXX";

/// The counts on an empty board are those of cobra-movegen.
#[test]
fn perft_gives_the_reference_counts() {
    let tower = format!("XX______XX/XX______XX/XXX_XX_XXX/XXX_XX_XXX{}", "/XXXXXX_XXX".repeat(16));
    let cases: [(&str, &str, &[u64]); 14] = [
        ("", "IOLJS", &[17, 153, 5266, 188_374, 3_497_187]),
        ("", "TIOLJ", &[34, 600, 5578, 201_082, 7_451_934]),
        ("", "ZTIOL", &[17, 591, 10_601, 100_077, 3_699_006]),
        ("", "SZTIO", &[17, 296, 10_620, 193_780, 1_863_501]),
        ("", "JSZT", &[34, 585, 10_599, 392_851]),
        ("", "LJSZ", &[34, 1176, 21_200, 391_681]),
        ("", "OLJSZ", &[9, 306, 10_722, 194_909, 3_646_593]),
        ("", "IIIII", &[17, 289, 5069, 92_025, 1_725_571]),
        ("", "IOLT", &[17, 153, 5266, 188_775]),
        (F1, "TSZL", &[37, 672, 12_125, 447_720]),
        (F2, "TLJT", &[36, 1293, 47_712, 1_824_470]),
        (F3, "TISZ", &[39, 684, 13_252, 262_264]),
        (F3, "JLTI", &[40, 1558, 60_145, 1_112_905]),
        (&tower, "ITOL", &[13, 229, 706, 13_005]),
    ];
    for (rows, letters, counts) in cases {
        let board = Stack::parse(&rows.split_terminator('/').collect::<Vec<_>>()).unwrap();
        let queue: Vec<_> = letters.chars().filter_map(PieceKind::from_letter).collect();
        let found: Vec<_> =
            (1..=queue.len()).map(|depth| perft(board.clone(), &queue[..depth]).unwrap()).collect();
        assert_eq!(found, counts, "{letters} on {rows}");
    }
}

const SYSTEMS: [&str; 10] = [
    r#"based_on: "srs""#,
    r#"based_on: "srs-plus""#,
    r#"based_on: "tgm""#,
    r#"based_on: "tgm3""#,
    r#"based_on: "nes""#,
    r#"based_on: "wide""#,
    r#"based_on: "pivot""#,
    r#"based_on: "srs", floor_kicks: 0"#,
    r#"based_on: "srs", kicks: [(pieces: "IOTSZJL", turns: ["0R", "R2", "2L", "L0"], offsets: [(-4, -4), (3, 0), (0, 4)])]"#,
    r#"based_on: "tgm", half_turn: true, pieces: {
        T: (colour: Grey, shapes: ["X..X/..../..../X..X"]),
        O: (colour: Grey, shapes: ["XXXX", "...X/..X/.X/X"])}"#,
];

type Landings = BTreeMap<[Point; 4], Spin>;

/// A mode in which each tap is one move, a tap of the soft drop one row, and time does not matter.
fn timeless(system: &str, fall: Fall, spins: &str, random: &mut Random) -> Option<Mode> {
    let (width, height) =
        random.pick(&[(10, 20), (10, 20), (10, 12), (4, 9), (5, 14), (16, 14), (13, 36)]);
    let gravity = if fall == Fall::Instant { 20 } else { 0 };
    let irs = random.below(2) == 0;
    let text = format!(
        r#"(based_on: "zen", rotation: (name: "own", lock_reset: Step, {system}), rules: (
            width: {width}, height: {height}, initial_rotation: {irs}, top_out_empties_well: false,
            machine: Home(das: 99, arr: 99, soft_drop_every: 99),
            gravity: RowsPerFrame({gravity}), lock_delay: 3600, spins: {spins}))"#
    );
    load(&text).ok()
}

fn tapped(game: &Game, button: Button, on_event: impl FnMut(Event)) -> Game {
    let mut game = game.clone();
    game.step(&[Input::Press(button), Input::Release(button)], on_event);
    game
}

/// Every lock that taps lead to from `position`, with its best spin.
fn plain_search(mode: &Mode, position: &Position, fall: Fall) -> Landings {
    let system = rules(mode).system();
    let mut agenda = VecDeque::new();
    for held in [Button::Hold, Button::Cw, Button::Ccw] {
        let mut game = Game::new(&Setup::new(mode.clone(), 1));
        let start = Command::Position(position.clone()).into();
        game.step(&[Input::Press(held), start, Input::Release(held)], |_| {});
        agenda.push_back((game, 0));
    }
    let mut seen = HashSet::new();
    let mut landings = Landings::new();
    while let Some((game, floor_kicks)) = agenda.pop_front() {
        let Some(piece) = game.piece() else { continue };
        let is_new = seen.insert((piece, floor_kicks));
        if is_new || piece.kind() == PieceKind::T {
            tapped(&game, Button::Hard, |event| {
                if let Event::Lock(lock) = event {
                    let best = landings.entry(lock.piece.cells()).or_default();
                    *best = lock.clear.spin.max(*best);
                }
            });
        }
        if !is_new {
            continue;
        }
        for button in [Button::Left, Button::Right] {
            agenda.push_back((tapped(&game, button, |_| {}), floor_kicks));
        }
        let mut lowered = tapped(&game, Button::Soft, |_| {});
        for _ in 0..if fall == Fall::Sonic { 40 } else { 0 } {
            lowered = tapped(&lowered, Button::Soft, |_| {});
        }
        agenda.push_back((lowered, floor_kicks));
        for (button, turn) in [Button::Cw, Button::Half, Button::Ccw].into_iter().zip(Turn::ALL) {
            let may_rise = system.floor_kicks().is_none_or(|limit| floor_kicks < limit);
            if let Some((_, kick)) = rules(mode).turn(game.board(), piece, turn, may_rise) {
                let is_counted = kick.offset.y > 0 && system.floor_kicks().is_some();
                agenda
                    .push_back((tapped(&game, button, |_| {}), floor_kicks + u8::from(is_counted)));
            }
        }
    }
    landings
}

fn agrees_with_the_engine(fall: Fall, spin_rule: &str, boards: usize) {
    let mut random = Random::new(6);
    let mut placements = 0;
    let mut spins = 0;
    for system in SYSTEMS.into_iter().cycle().take(boards * SYSTEMS.len()) {
        let Some(mode) = timeless(system, fall, spin_rule, &mut random) else { continue };
        let width = rules(&mode).width.into();
        let height = rules(&mode).height.into();
        let most = random.pick(&[8, height]);
        let rows = rough_board(&mut random, width, most);
        let setup = Setup::new(mode.clone(), 1)
            .with_board(&rows.iter().map(String::as_str).collect::<Vec<_>>());
        let field = Field::from(Game::new(&setup.unwrap()).board());
        let generator = Generator::new(rules(&mode));
        for kind in PieceKind::ALL {
            let board = Some(Stack::parse(&rows).unwrap());
            let position =
                Position { board, queue: [kind].into_iter().collect(), ..Position::default() };
            let mut found = Vec::new();
            generator.list(&field, kind.into(), fall, &mut found);
            let landings: Landings = found.iter().map(|found| (found.cells, found.spin)).collect();
            let case = format!("{kind:?}, {system}, {height} high, on\n{}", rows.join("\n"));
            assert_eq!(landings, plain_search(&mode, &position, fall), "{case}");
            assert_eq!(landings.len(), found.len(), "a placement is listed twice for {case}");
            placements += found.len();
            spins += found.iter().filter(|found| found.spin != Spin::None).count();
        }
    }
    assert!(placements > 300 * boards && spins > boards, "{placements} placements, {spins} spins");
}

#[test]
fn in_free_fall_the_generator_finds_what_the_engine_reaches() {
    agrees_with_the_engine(Fall::Free, "TCorners", 8);
    agrees_with_the_engine(Fall::Free, "AllMini", 4);
}

#[test]
fn with_an_instant_soft_drop_the_generator_finds_what_the_engine_reaches() {
    agrees_with_the_engine(Fall::Sonic, "TCorners", 4);
}

#[test]
fn at_20g_the_generator_finds_what_the_engine_reaches() {
    agrees_with_the_engine(Fall::Instant, "TCorners", 40);
    agrees_with_the_engine(Fall::Instant, "AllMini", 10);
}

#[test]
fn a_field_knows_its_heights_holes_and_well() {
    let mut field = Field::new(4, 6, [0b1011, 0b1011, 0b0010, 0b0011]);
    assert_eq!((field.heights(), field.holes()), (&[4, 4, 0, 2][..], 1));
    assert_eq!((field.well().column, field.well().ready_rows), (2, 2));

    assert_eq!(field.place([3, 2, 1, 0].map(|y| Point::new(2, y))), 2);
    assert_eq!(field, Field::new(4, 6, [0b0110, 0b0111]));

    assert_eq!(field.place([7, 6, 5, 4].map(|y| Point::new(3, y))), 0);
    assert_eq!(field, Field::new(4, 6, [0b0110, 0b0111, 0, 0, 0b1000, 0b1000]));

    assert_eq!(field.place([3, 2, 1, 0].map(|y| Point::new(1, y))), 0);
    assert_eq!(field, Field::new(4, 6, [0b0110, 0b0111, 0b0010, 0b0010, 0b1000, 0b1000]));
}
