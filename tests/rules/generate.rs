//! Seeded modes and inputs for the property tests.

use wallkick::internal::{
    BUILT_IN_MODES, Command, Handling, ModeFile, Position, Random, SELECTABLE_ROTATIONS, Stack,
    Tenths, parse_typed,
};
use wallkick::{Block, Board, Button, Direction, Input, Mode, PieceKind};

/// Each rule's forms. `<a b>` stands for a number from `a` to `b`.
const RULES: &[(&str, &[&str])] = &[
    ("width", &["<4 16>", "<4 5>"]),
    ("height", &["<4 38>", "<4 8>"]),
    ("hidden_rows", &["<0 3>", "<0 40>"]),
    (
        "goal",
        &[
            "Endless",
            "Rows(<1 9>)",
            "Time(<1 500>)",
            "Level(<1 20>)",
            "Dig(rows: <1 9>, at_once: <1 2>)",
        ],
    ),
    ("time_limit", &["None", "(level: <0 20>, time: <0 300>)"]),
    (
        "credit_roll",
        &[
            "None",
            "(length: <1 200>, empties_well: true, fade_after: <0 9>)",
            "(length: <1 200>, empties_well: false)",
        ],
    ),
    (
        "versus",
        &[
            "None",
            "(wins: <1 3>, clears: (<0 255>, 1, 2, 4), minis: (0, 1), spins: (2, 4, 6), back_to_back: <0 255>, combo: <0 255>, perfect: <0 255>, delay: <0 9>, most_at_once: <1 40>)",
        ],
    ),
    (
        "randomizer",
        &[
            "Bag",
            "Uniform",
            "UniformByState",
            "Console",
            r#"Only("I")"#,
            r#"History(rolls: <1 100>, first: "O", history: "")"#,
            r#"Pool(rolls: <1 100>, first: "O", history: "")"#,
        ],
    ),
    ("big_from", &["None", "None", "<0 9>"]),
    ("roll_pause", &["<0 200>"]),
    ("roll_keeps_stack", &["true", "false"]),
    ("start_in_roll", &["None", "None", "Usual", "Invisible"]),
    ("gap_rows", &["None", "None", "None", "<1 4>"]),
    ("i_redraws", &["<0 16>"]),
    ("fade_after", &["<0 9>"]),
    ("late_level_ups", &["true", "false"]),
    ("start_before_rise", &["None", "<0 300>"]),
    ("double_speed_from", &["<0 9>"]),
    ("speed_bonus", &["<0 2000>"]),
    ("start_score", &["<0 999>"]),
    ("shifts_multipliers", &["true", "false"]),
    ("bones_from", &["<0 9>"]),
    ("initial_hold", &["true", "false"]),
    ("quirks", &["None", "Nes", "Tap"]),
    ("gravity_at_rest", &["true", "false"]),
    ("last_level", &["<999 2000>", "<10 30>"]),
    ("clear_levels", &["(<1 50>, 2, 4, <1 50>)"]),
    ("torikans", &["[(level: <0 20>, time: <0 300>, world_time: <0 300>)]"]),
    ("regret", &["<0 99>"]),
    (
        "cool",
        &[
            "(times: <0 999>, judged_at: <1 5>, shown_at: <5 9>, slack: <0 9>, speed_levels: <0 1000>)",
        ],
    ),
    ("overtime", &["(after: <0 99>, lock_delay: <0 9>, entry_delay: <0 9>, clear_delay: <0 9>)"]),
    (
        "section_grading",
        &[
            "None",
            r#"(higher_grades: ["MM"], is_hidden: false, roll: (cools: <0 1>, hidden_grade: <0 1>,
            fading: (clears: (<0 999>, 1, 1, 1), surviving: <0 999>), invisible: (clears: (1, <0 999>, 1, 1), surviving: 1)))"#,
        ],
    ),
    (
        "rising_garbage",
        &[
            "None",
            "(every: <0 3>, counts: Spawns, rows: BottomRow)",
            r#"(every: <0 3>, counts: Misses, rows: Pattern(["X.XXXXXX.X"]))"#,
        ],
    ),
    ("random_state", &["true", "false"]),
    ("previews", &["<0 6>"]),
    ("hold", &["true", "false"]),
    ("ghost_below", &["<0 9>"]),
    (
        "machine",
        &[
            "Modern",
            "Home(das: <1 9>, arr: <1 9>, soft_drop_every: <1 9>)",
            "Arcade(das: <1 9>, frozen_first: <0 9>, frozen_from_end: <0 9>, lock_protection_from: <0 9>)",
            "Console(das: <1 9>, arr: <1 9>, first_piece_wait: <0 9>, clear_beat: <1 60>)",
        ],
    ),
    ("drops", &["SoftOnly", "Hard", "Sonic", "BothHard"]),
    ("spawn", &["None", "(x: -<1 2>, y: <0 2>, step_down: true)", "(x: -2, y: -<0 2>)"]),
    ("spins", &["None", "TCorners", "AllMini"]),
    (
        "league",
        &[
            "(surge_from: <1 3>, special_bonus: <0 255>, opener_pieces: <0 20>, margin_time: <0 99>, margin_per_second: <0 1000>)",
        ],
    ),
    ("timed_garbage", &["None", "(every: <1 60>, messiness: <0 100>)"]),
    ("rising_gravity", &["(after: <0 99>, per_second: <0 999999>)"]),
    ("clutch_clears", &["true", "false"]),
    ("kicks", &["true", "false"]),
    ("half_turn", &["true", "false"]),
    ("initial_rotation", &["true", "false"]),
    ("start_levels", &["(<0 5>, <5 9>)", "(<990 998>, 998)"]),
    (
        "leveling",
        &["Fixed", "Console", "Arcade", "Growing(<1 300>)", "Rows(every: <1 3>, last: <0 999>)"],
    ),
    ("level_empties_well", &["true", "false"]),
    (
        "gravity",
        &[
            "RowsPerFrame(<0 40>)",
            "FramesPerRow(<1 9>)",
            "Per256([(0, <0 300>), (<1 9>, <0 10240>)])",
            "MicrosPerRow(<1 99999>)",
        ],
    ),
    ("lock_delay", &["<0 2>", "[(<0 3>, <0 40>), (<4 9>, <0 40>)]"]),
    ("entry_delay", &["<0 9>"]),
    ("line_entry_delay", &["None", "<0 9>"]),
    ("entry_delay_by_height", &["[(0, <0 3>), (<1 40>, <0 9>)]"]),
    ("clear_delay", &["<0 9>"]),
    ("block_out", &["true", "false"]),
    ("lock_out", &["Never", "AllAbove", "AnyAbove", "SpawnRow"]),
    ("top_out_empties_well", &["true", "false"]),
    (
        "scoring",
        &[
            "None",
            "Arcade",
            "PerRow(<0 1000000>)",
            "Console(clears: (1, 2, 3, <0 1000000>), most: <0 99>)",
        ],
    ),
    (
        "grading",
        &[
            "None",
            r#"Level([(0, None), (<1 9>, "M")])"#,
            r#"Score(grades: [(0, "9"), (<1 99>, "S1")], grand_master: [(level: <0 9>, score: <0 9>, time: <0 999>)])"#,
            r#"Points(points: [(0, (<0 65535>, 9, 9, 9))], multipliers: [(0, (<0 255>, 9, 9, 9))], decay: <0 9>, grades: [(0, "9"), (<1 3>, "S9")],
            master_roll: (grade: "9", time: <0 999>, early_section: <0 99>, slack: <0 99>, tetrises: <0 1>, orange_rows: <0 9>))"#,
        ],
    ),
];

const ROTATIONS: &[&str] = &[
    r#""srs""#,
    r#""tgm3""#,
    r#""pivot""#,
    r#"(name: "own", based_on: "srs", lock_reset: Move(<1 255>), floor_kicks: <0 255>,
        kicks: [(pieces: "IOTSZJL", turns: ["0R", "R2", "2L", "L0", "02"], offsets: [(0, <0 4>), (-<0 4>, -<0 4>), (<0 4>, 4)])])"#,
    r#"(name: "own", based_on: "tgm", half_turn: true, pieces: {
        T: (colour: Grey, shapes: ["X..X/..../..../X..X"]),
        O: (colour: Grey, shapes: ["XXXX", "...X/..X/.X/X"], spawn: (x: -2, y: <0 2>))})"#,
];

/// The edges of every range and of every type.
const WILD_NUMBERS: [u64; 16] = [
    0,
    1,
    4,
    8,
    16,
    40,
    127,
    128,
    255,
    999,
    3600,
    65535,
    1_000_000,
    0x7fff_ffff,
    0xffff_ffff,
    u64::MAX,
];

/// A mode file's text as a mode, or the message that a player would get.
pub fn load(text: &str) -> Result<Mode, String> {
    let file: ModeFile = parse_typed(text).map_err(|error| error.to_string())?;
    let base = file.based_on.as_ref().map(|name| Mode::built_in(name).unwrap());
    file.resolve("own".parse().unwrap(), base.as_ref()).map_err(|error| error.to_string())
}

/// One number in `wild_one_in` is taken from the edges, in place of its valid range.
fn mode_file(random: &mut Random, wild_one_in: usize) -> String {
    let mut text = format!("(based_on: {:?},\n", random.pick(BUILT_IN_MODES).0);
    if random.below(2) == 0 {
        text += &format!("rotation: {},\n", random.pick(ROTATIONS));
    }
    text += "rules: (\n";
    for (field, forms) in RULES {
        if random.below(3) == 0 {
            text += &format!("{field}: {},\n", random.pick(forms));
        }
    }
    let fill = |(index, part): (usize, &str)| match part.split_once(' ').filter(|_| index % 2 == 1)
    {
        None => part.to_owned(),
        Some(_) if random.below(wild_one_in) == 0 => random.pick(&WILD_NUMBERS).to_string(),
        Some((low, high)) => {
            let [low, high] = [low, high].map(|end| end.parse::<usize>().unwrap());
            (low + random.below(high - low + 1)).to_string()
        }
    };
    text.split(['<', '>']).enumerate().map(fill).collect::<String>() + "))"
}

/// Every built-in mode with every system that it allows, then `files` random files that load, half
/// of them with wild numbers. Each comes with what to print if it fails.
pub fn modes(files: usize) -> Vec<(Mode, String)> {
    let built_in = BUILT_IN_MODES.iter().flat_map(|(name, _)| {
        let mode = Mode::built_in(name).unwrap();
        let others = SELECTABLE_ROTATIONS.iter().filter(|&&system| system != mode.rotation());
        let others: Vec<_> = others.filter_map(|system| mode.with_rotation(system).ok()).collect();
        others
            .into_iter()
            .chain([mode])
            .map(move |mode| (format!("{name}/{}", mode.rotation()), mode))
    });
    let mut random = Random::new(7);
    let mut next_file = |index: usize| loop {
        let text = mode_file(&mut random, [usize::MAX, 4][index % 2]);
        if let Ok(mode) = load(&text) {
            return (text, mode);
        }
    };
    built_in.chain((0..files).map(&mut next_file)).map(|(text, mode)| (mode, text)).collect()
}

/// A frame of mashing. Now and then a command comes too, most often a board that is easy to clear.
pub fn frame(random: &mut Random, board: &Board) -> Vec<Input> {
    use Button::{Ccw, Cw, Half, Hard, Hold, Left, Right, Soft};
    let input = |random: &mut Random| {
        let button =
            random.pick(&[Left, Left, Right, Right, Soft, Soft, Hard, Cw, Ccw, Half, Hold]);
        match random.below(100) {
            0..2 => Command::Position(nearly_full(random, board)).into(),
            2 => Command::Gravity(random.below(4) > 0).into(),
            3 => {
                let [das, arr, das_cut] =
                    [1, 0, 0].map(|low| Tenths(10 * low + random.below(40) as u32));
                let soft_drop = random.pick(&[0, 1, 20, 60]);
                let cancel_das = random.below(2) == 0;
                Command::Handling(Handling { das, arr, das_cut, soft_drop, cancel_das }).into()
            }
            4 => Input::Charge(random.pick(&[Direction::Left, Direction::Right])),
            40..50 => Input::Tenth(random.below(12) as u8),
            50 => Command::Garbage(random.below(4) > 0).into(),
            5..40 => Input::Press(button),
            _ => Input::Release(button),
        }
    };
    (0..random.pick(&[0, 0, 0, 1, 1, 2, 6])).map(|_| input(random)).collect()
}

/// Two rows with a gap for an O, near the middle.
fn nearly_full(random: &mut Random, board: &Board) -> Position {
    let gap = board.width() / 2 - random.below(2) as u8;
    let row = (0..board.width()).map(|x| (x != gap && x != gap + 1).then_some(Block::Garbage));
    let board = Some(Stack::from_floor(vec![row.collect(); 2]));
    Position { board, queue: [PieceKind::O].into_iter().collect(), ..Position::default() }
}
