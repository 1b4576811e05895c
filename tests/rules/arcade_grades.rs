//! The arcade modes' levels, scores, grades, time limits and credit rolls.
//!
//! These games have gravity off and a position set for each clear, which gives a test the level,
//! the score and the clock to the unit.

use wallkick::internal::{Command, Position, Random, fade_after};
use wallkick::{Event, Frames};

use crate::rules::play::Play;

const GRADES: [&str; 18] = [
    "9", "8", "7", "6", "5", "4", "3", "2", "1", "S1", "S2", "S3", "S4", "S5", "S6", "S7", "S8",
    "S9",
];

pub fn start(mode: &str, level: u32) -> Play {
    let mut play = Play::at_level(mode, level, "");
    play.send(Command::Gravity(false));
    play
}

impl Play {
    /// Keeps a piece in play until the next frame is the one that takes the clock to `time`.
    pub fn wait_until(&mut self, time: u32) -> &mut Self {
        let frames = time - 1 - self.frame();
        self.set_clear(0, false, 5).idle(frames)
    }

    /// Rises to `level` by spawns, with a single at each level stop.
    pub fn climb(&mut self, level: u32) -> &mut Self {
        while self.level() < level {
            if self.level() % 100 == 99 || self.pieces() == 0 {
                self.clear(u8::from(self.pieces() > 0));
            } else {
                self.send(Command::Position(Position::default())).idle(1);
            }
        }
        self
    }

    /// Scores exactly `points` in TGM, by choosing how long the soft drop is held for each clear.
    fn earn(&mut self, points: u64) -> &mut Self {
        const LONGEST: u64 = 50;
        let target = self.score() + points;
        while self.score() < target {
            let left = target - self.score();
            let level = u64::from(self.level());
            let base = |rows: u8| (level + u64::from(rows)).div_ceil(4);
            let leaves_enough = |&(rows, _, factor): &(u8, bool, u64)| {
                factor * (base(rows) + LONGEST) + 300 + 4 * base(rows) <= left
            };
            let big =
                [(4, true, 112), (4, false, 28), (2, false, 6)].into_iter().find(leaves_enough);
            let single = || (1, false, left / left.div_ceil(base(1) + LONGEST) - base(1));
            let (rows, is_perfect, soft) = big.map_or_else(single, |big| (big.0, big.1, LONGEST));
            self.set_clear(rows, is_perfect, soft as i8).lock().clear(0);
        }
        assert_eq!(self.score(), target);
        self
    }

    fn reach(&mut self, [level, score, time]: [u32; 3]) -> &mut Self {
        let with_the_climb = self.clone().climb(level - 1).clear(1).score();
        self.earn(u64::from(score) - with_the_climb).climb(level - 1).wait_until(time).clear(1);
        let outcome = self.game.outcome();
        assert_eq!((outcome.level, outcome.score, outcome.frames.0), (level, score.into(), time));
        self
    }

    /// Plays TAP to 999 with these section times and tetrises, and clears of `filler` rows.
    fn play_sections(&mut self, times: [u32; 10], tetrises: [u32; 10], filler: u8) -> &mut Self {
        for ((section, time), tetrises) in (1..).zip(times).zip(tetrises) {
            let end = self.frame() + time;
            for _ in 0..tetrises {
                self.clear(4);
            }
            while self.level() + u32::from(filler) < (section * 100).min(999) {
                self.clear(filler);
            }
            self.wait_until(end).clear(filler);
        }
        self
    }
}

#[test]
fn a_piece_raises_the_level_except_at_a_stop() {
    for mode in ["master", "master2", "death"] {
        for (level, next) in
            [(0, 1), (98, 99), (99, 99), (100, 101), (899, 899), (997, 998), (998, 998)]
        {
            let mut play = Play::at_level(mode, level, "");
            assert_eq!(play.idle(1).level(), level, "the first piece adds nothing");
            play.lock().until_spawn();
            assert_eq!(play.level(), next, "{mode}");
        }
        for (level, rows, next) in [(10, 4, 14), (99, 1, 100), (198, 4, 202), (997, 4, 999)] {
            assert_eq!(start(mode, level).clear(rows).level(), next, "{mode}");
        }
    }
}

#[test]
fn the_tgm_score() {
    // The level, then each clear's rows, and the last one's soft-drop frames and bravo.
    let table: [(u32, &[u8], i8, bool, u64); 8] = [
        (0, &[1], 1, false, 1 + 1),
        (3, &[1], 1, false, 1 + 1),
        (4, &[1], 1, false, 2 + 1),
        (100, &[2], 9, false, (26 + 9) * 2 * 3),
        (100, &[4], 1, true, (26 + 1) * 4 * 7 * 4),
        (100, &[2, 3], 1, false, (27 + 1) * 3 * 7),
        (100, &[4, 1, 1], 1, false, (27 + 1) * 7),
        (100, &[4, 0, 2], 1, false, (27 + 1) * 2 * 3),
    ];
    for (level, clears, soft, is_perfect, points) in table {
        let mut play = start("master", level);
        let (last, earlier) = clears.split_last().unwrap();
        let before = earlier.iter().fold(&mut play, |play, &rows| play.clear(rows)).score();
        let after = play.set_clear(*last, is_perfect, soft).lock().score();
        assert_eq!(after - before, points, "{level} {clears:?}");
    }
}

#[test]
fn tgm_grades_by_score() {
    let scores = [
        400, 800, 1400, 2000, 3500, 5500, 8000, 12000, 16000, 22000, 30000, 40000, 52000, 66000,
        82000, 100000, 120000,
    ];
    for (score, grades) in scores.into_iter().zip(GRADES.windows(2)) {
        assert_eq!([score - 1, score].map(|score| start("master", 0).earn(score).grade()), grades);
    }
}

#[test]
fn tgm_gives_gm_for_all_three_checkpoints() {
    const CHECKPOINTS: [[u32; 3]; 3] =
        [[300, 12000, 15300], [500, 40000, 27000], [999, 126000, 48600]];
    let grade =
        |plan: [[u32; 3]; 3]| plan.into_iter().fold(&mut start("master", 0), Play::reach).grade();
    assert_eq!(grade(CHECKPOINTS), "GM");
    for checkpoint in 0..3 {
        let mut poorer = CHECKPOINTS;
        let mut later = CHECKPOINTS;
        poorer[checkpoint][1] -= 1;
        later[checkpoint][2] += 1;
        assert_eq!([grade(poorer), grade(later)], ["S9"; 2], "checkpoint {checkpoint}");
    }
}

#[test]
fn the_credit_roll_has_its_length_and_cannot_change_the_result() {
    for (mode, length, is_emptied, fade) in
        [("master", 2968, false, None), ("master2", 3701, true, Some(300))]
    {
        let mut play = start(mode, 998);
        let won = play.clear(1).game.outcome();
        assert_eq!((play.status().as_str(), won.frames, won.level), ("won", Frames(1), 999));
        assert_eq!(play.game.board().stack_height() == 0, is_emptied);
        assert_eq!(fade_after(&play.game), fade.map(Frames));

        let mut buried = play.clone();
        buried.send(Command::Gravity(true)).until_spawn();
        assert!(buried.y() < 4, "the roll is played at 20G");
        assert!(buried.until_change(|play| play.game.is_over()) < length);
        assert_eq!(play.clear(4).until_change(|play| play.game.is_over()), length);
        for mut outcome in [play.game.outcome(), buried.game.outcome()] {
            outcome.pieces = won.pieces;
            assert_eq!(outcome, won, "{mode}");
        }
    }
}

/// TAP's hidden grade, as published.
#[derive(Default)]
struct Tap {
    grade: usize,
    points: u32,
    decay: u32,
    combo: usize,
}

impl Tap {
    /// For 1 to 4 rows, by hidden grade.
    const POINTS: [[u32; 11]; 4] = [
        [10, 10, 10, 10, 10, 5, 5, 5, 5, 5, 2],
        [20, 20, 20, 15, 15, 15, 10, 10, 10, 10, 12],
        [40, 30, 30, 30, 20, 20, 20, 15, 15, 15, 13],
        [50, 40, 40, 40, 40, 30, 30, 30, 30, 30, 30],
    ];
    /// In tenths, by combo.
    const MULTIPLIERS: [[u32; 10]; 4] = [
        [10, 12, 12, 14, 14, 14, 14, 15, 15, 20],
        [10, 14, 15, 16, 17, 18, 19, 20, 21, 25],
        [10, 15, 18, 20, 22, 23, 24, 25, 26, 30],
        [10; 10],
    ];
    const DECAY: [(usize, u32); 9] =
        [(0, 125), (1, 80), (3, 50), (4, 45), (7, 40), (12, 30), (15, 20), (20, 15), (30, 10)];
    const SHOWN_FROM: [usize; 18] =
        [0, 1, 2, 3, 4, 5, 7, 9, 12, 15, 18, 19, 20, 23, 25, 27, 29, 31];

    fn frame(&mut self) {
        self.decay += u32::from(self.combo == 0 && self.points > 0);
        if self.decay == Self::DECAY.iter().rfind(|step| step.0 <= self.grade).unwrap().1 {
            (self.decay, self.points) = (0, self.points - 1);
        }
    }

    fn lock(&mut self, rows: usize, level_after: u32) {
        if rows == 0 {
            return self.combo = 0;
        }
        let tenths = Self::POINTS[rows - 1][self.grade.min(10)]
            * Self::MULTIPLIERS[rows - 1][self.combo.min(9)];
        self.points += tenths.div_ceil(10) * (1 + level_after / 250);
        self.combo += usize::from(rows >= 2);
        if self.points >= 100 {
            (self.grade, self.points, self.decay) = (self.grade + 1, 0, 0);
        }
    }

    fn shown(&self) -> &'static str {
        GRADES[Self::SHOWN_FROM.iter().rposition(|&from| from <= self.grade).unwrap()]
    }
}

/// The points are hidden, so a wrong figure shows only as a grade that comes at the wrong clear.
#[test]
fn tap_grades_follow_points_multipliers_and_decay() {
    let mut masters = 0;
    for seed in 0..400 {
        let mut random = Random::new(seed);
        let mut play = start("master2", random.pick(&[0, 0, 200, 450, 700]));
        let mut tap = Tap::default();
        let longest_run = random.pick(&[2, 6, 25]);
        while play.level() < 990 && tap.grade < 32 {
            let rows = if random.below(longest_run) == 0 {
                0
            } else {
                random.pick(&[1, 1, 2, 2, 3, 3, 4])
            };
            let wait =
                if tap.combo == 0 { random.below(90) as u32 } else { random.pick(&[0, 0, 20]) };
            play.set_clear(0, false, 5).idle(wait).clear(rows);
            for _ in 0..=wait {
                tap.frame();
            }
            tap.lock(rows.into(), play.level());
            assert_eq!(play.grade(), tap.shown(), "seed {seed}, level {}", play.level());
        }
        masters += u32::from(play.grade() == "S9");
    }
    assert!(masters > 100, "only {masters} games went through every grade");
}

#[test]
fn tap_points_decay_to_the_frame_and_only_with_a_piece_in_play() {
    // After some tetrises, the last clear brings a grade unless this many frames have been played.
    let table = [(1, 4, 125, ["8", "9"]), (4, 2, 80, ["7", "8"]), (10, 3, 11 * 50, ["5", "6"])];
    for (tetrises, rows, too_late, grades) in table {
        let grade = |in_play: u32| {
            let mut play = start("master2", 0);
            for _ in 0..tetrises {
                play.clear(4);
            }
            play.clear(0).until_spawn();
            // The spawn frame does not count.
            play.idle(in_play - 1).clear(rows).grade()
        };
        assert_eq!([grade(too_late - 1), grade(too_late)], grades);
    }
}

const TETRISES: [u32; 10] = [2, 2, 2, 2, 2, 1, 1, 1, 1, 0];

#[test]
fn the_invisible_roll_needs_every_section_in_time() {
    let grade = |times| start("master2", 0).play_sections(times, TETRISES, 3).grade();
    // The times that just pass, and the sections that are at their limit.
    let table: [([u32; 10], &[usize]); 4] = [
        ([3900, 3900, 3900, 3900, 3900, 1000, 1000, 1000, 1000, 1000], &[0, 1, 2, 3, 4]),
        ([1000, 2000, 3000, 1500, 2500, 2120, 2000, 2000, 2000, 2000], &[5]),
        ([2000, 2000, 2000, 2000, 2000, 1000, 1120, 1240, 1360, 1480], &[6, 7, 8, 9]),
        ([3150; 10], &[9]),
    ];
    for (times, at_limit) in table {
        assert_eq!(grade(times), "M", "{times:?}");
        for &section in at_limit {
            let mut slower = times;
            slower[section] += 1;
            assert_eq!(grade(slower), "S9", "{slower:?}");
        }
    }
}

#[test]
fn the_invisible_roll_needs_the_tetrises_and_s9() {
    for section in 0..9 {
        let mut fewer = TETRISES;
        fewer[section] -= 1;
        assert_eq!(
            start("master2", 0).play_sections([3000; 10], fewer, 3).grade(),
            "S9",
            "{fewer:?}"
        );
    }
    // Singles, with the combo broken, are worth too little.
    let mut play = start("master2", 0);
    for section in 1..=10 {
        play.clear(4).clear(4).clear(0).climb((section * 100 - 1).min(998));
        play.wait_until(section * 1000).clear(1);
    }
    assert!(GRADES[..17].contains(&play.grade().as_str()) && play.status() == "won");
}

#[test]
fn the_invisible_roll_gives_m_or_if_survived_gm() {
    let mut play = start("master2", 0);
    play.play_sections([3000; 10], TETRISES, 3);
    assert_eq!(fade_after(&play.game), Some(Frames(3)));
    let sections = play.events.iter().filter(|event| event.1 == Event::Section(Frames(3000)));
    assert_eq!(sections.count(), 10);

    let end = |play: &mut Play| {
        play.until_change(|play| play.game.is_over());
        (play.status(), play.grade(), play.game.outcome().orange_line)
    };
    assert_eq!(end(play.clone().send(Command::Gravity(true))), ("won".into(), "M".into(), false));
    for _ in 0..7 {
        play.clear(4);
    }
    assert_eq!(end(play.clone().clear(3)), ("won".into(), "GM".into(), false));
    assert_eq!(end(play.clear(4)), ("won".into(), "GM".into(), true));
}

#[test]
fn death_ends_at_500_unless_it_is_reached_in_time() {
    let at = |time, rows| {
        let mut play = start("death", 0);
        play.climb(499).wait_until(time).clear(rows);
        play
    };
    let state = |play: &Play| (play.status(), play.level(), play.grade(), play.game.is_over());
    assert_eq!(state(&at(12301, 3)), ("lost".into(), 500, String::new(), true));
    let mut play = at(12300, 1);
    assert_eq!(state(&play), ("playing".into(), 500, "M".into(), false));
    assert_eq!(state(play.climb(998).clear(1)), ("won".into(), 999, "GM".into(), true));
    assert_eq!(play.score(), 0);
}
