//! TGM3's Master and Shirase, and TAP's TGM+: speeds, sections, torikans and grades.

use wallkick::internal::{Command, Position, Random, bones, fade_after};
use wallkick::{Event, Grade, PieceKind, Setup};

use crate::rules::arcade_grades::start;
use crate::rules::generate::load;
use crate::rules::play::{Play, kind, mode};

impl Play {
    fn count(&self, event: Event) -> usize {
        self.events.iter().filter(|seen| seen.1 == event).count()
    }

    /// Plays a section by spawns and one single, reaching x70 and its end after these times.
    fn section(&mut self, to_70: u32, whole: u32) -> &mut Self {
        let began = self.frame();
        let first = self.level() / 100 * 100;
        self.climb(first + 69).wait_until(began + to_70).climb(first + 70);
        self.climb((first + 99).min(998)).wait_until(began + whole).clear(1)
    }

    /// ARE, clear delay with line ARE, DAS and lock delay.
    fn delays(&self) -> [u32; 4] {
        let pause = |rows| {
            let mut play = self.clone();
            let lock = play.clear(rows).frame();
            play.until_spawn() - lock
        };
        let mut resting = self.clone();
        resting.send(Command::Gravity(true)).set("O0", "........## ........##");
        let das =
            self.clone().set("O0", "....##.... ....##....").idle(1).changes("+left", 17, Play::x)
                [1];
        [pause(0), pause(1), das, resting.until_lock() + 1 - self.frame()]
    }
}

#[test]
fn the_delays_by_level() {
    let table = [
        ("shirase", 0, [12, 6 + 8, 9, 18]),
        ("shirase", 100, [12, 5 + 7, 7, 18]),
        ("shirase", 200, [12, 4 + 6, 7, 17]),
        ("shirase", 300, [6, 4 + 6, 7, 15]),
        ("shirase", 500, [6, 3 + 5, 5, 13]),
        ("shirase", 600, [6, 3 + 5, 5, 12]),
        ("shirase", 1100, [6, 3 + 5, 5, 10]),
        ("shirase", 1200, [6, 3 + 5, 5, 8]),
        ("tgm-plus", 0, [27, 40 + 27, 15, 30]),
        ("tgm-plus", 900, [27, 40 + 27, 15, 30]),
    ];
    for (name, level, delays) in table {
        assert_eq!(start(name, level).delays(), delays, "{name} at {level}");
    }
}

#[test]
fn each_cool_takes_the_speed_a_section_further() {
    let mut play = start("master3", 0);
    // At speed levels 200, 400 and so on to 1200.
    let table = [
        [27, 67, 15, 30],
        [27, 67, 15, 30],
        [27, 34, 9, 30],
        [14, 14, 9, 30],
        [8, 14, 7, 17],
        [6, 12, 7, 15],
    ];
    for delays in table {
        assert_eq!(play.section(200, 400).delays(), delays, "at {}", play.level());
    }
    assert_eq!(start("master3", 600).section(9000, 9100).delays(), [18, 26, 9, 30]);
    let mut to_1100 = start("master3", 700);
    assert_eq!(to_1100.section(200, 400).section(200, 400).delays(), [7, 13, 7, 15]);
}

#[test]
fn clears_add_1_2_4_and_6_levels() {
    for name in ["master3", "shirase"] {
        assert_eq!(
            [1, 2, 3, 4].map(|rows| start(name, 99).clear(rows).level()),
            [100, 101, 103, 105]
        );
    }
    assert_eq!(start("shirase", 997).climb(999).clear(1).level(), 1000);
    assert_eq!(start("shirase", 1299).clear(4).level(), 1300);
}

#[test]
fn cool_and_regret_limits_by_section() {
    let cools = [52, 52, 49, 45, 45, 42, 42, 38, 38, 0];
    let regrets = [90, 75, 75, 68, 60, 60, 50, 50, 50, 50];
    for ((level, cool), regret) in (0..).step_by(100).zip(cools).zip(regrets) {
        for late in [0, 1] {
            let mut play = start("master3", level);
            play.section((cool * 60).max(200) + late, 6000);
            assert_eq!(play.count(Event::Cool), usize::from(late == 0 && cool > 0), "{level}");
            play = start("master3", level);
            assert_eq!(
                play.section(200, regret * 60 + late).count(Event::Regret),
                late as usize,
                "{level}"
            );
        }
    }
}

#[test]
fn a_cool_shows_at_x82_and_after_one_the_next_has_two_seconds_of_slack() {
    let mut play = start("master3", 0);
    assert_eq!((play.climb(81).count(Event::Cool), play.climb(82).count(Event::Cool)), (0, 1));
    for (first, second, cools) in [(1000, 1120, 2), (1000, 1121, 1), (3121, 3120, 1)] {
        let mut play = start("master3", 0);
        assert_eq!(play.section(first, 3500).section(second, 3500).count(Event::Cool), cools);
    }
    assert_eq!(start("master3", 1).climb(90).count(Event::Cool), 0, "a part of a section");
}

#[test]
fn the_torikans() {
    let table = [
        ("master3", 500, 25_200),
        ("shirase", 500, 8880),
        ("shirase", 1000, 17_760),
        ("shirase/srs", 500, 10_980),
        ("shirase/srs-plus", 1000, 21_960),
    ];
    for (name, level, time) in table {
        let reach = |time| {
            let mut play = start(name, level - 1);
            (play.wait_until(time).clear(4).status(), play.level())
        };
        assert_eq!(
            [reach(time), reach(time + 1)],
            [("playing".into(), level + 5), ("lost".into(), level)]
        );
    }
}

#[test]
fn master_adds_cools_takes_off_regrets_and_tells_its_grade_only_at_the_end() {
    let mut play = start("master3", 0);
    assert_eq!(play.section(200, 400).section(200, 400).grade(), "7");
    assert_eq!(play.section(5000, 6000).grade(), "8");
    assert_eq!(play.section(5000, 6000).section(9000, 20_000).status(), "lost");
    let is_grade =
        |event: &&(u32, Event)| matches!(event.1, Event::GradeUp(_) | Event::GradeDown(_));
    let told: Vec<_> = play.events.iter().filter(is_grade).collect();
    assert_eq!(told, [&(play.frame() - 1, Event::GradeUp("9".parse().unwrap()))]);
}

#[test]
fn a_grade_that_is_shown_is_reported_as_it_falls() {
    let own =
        load(r#"(based_on: "master3", rules: (section_grading: (is_hidden: false)))"#).unwrap();
    let mut play = Play::of(&Setup::new(own, 1));
    play.send(Command::Gravity(false)).section(200, 400).section(5000, 6000);
    assert_eq!(play.count(Event::GradeDown("9".parse().ok())), 1);
}

#[test]
fn the_fading_roll_earns_a_grade_for_each_hundred_points() {
    let mut play = start("master3", 998);
    let began = play.clear(1).frame();
    assert_eq!(fade_after(&play.game).map(|time| time.0), Some(300));
    assert_eq!(play.clear(4).clear(4).clear(4).clear(3).clear(2).grade(), "9", "98 points");
    assert_eq!(play.clear(1).clear(4).clear(4).grade(), "8", "154 points");
    assert_eq!(
        (play.until_change(|play| play.game.is_over()) + 1 - began, play.grade()),
        (135 + 3238, "7".into())
    );
}

#[test]
fn nine_cools_and_s7_earn_the_invisible_roll_which_leads_to_gm() {
    let to_the_roll = |late_section| {
        let mut play = start("master3", 0);
        while play.status() == "playing" {
            if play.level() / 100 == late_section && play.level() % 100 < 6 {
                play.set_clear(0, false, 5).idle(200);
            }
            play.clear(4);
        }
        play
    };
    let mut all = to_the_roll(99);
    let eight = to_the_roll(8);
    let fades = [&all, &eight].map(|play| fade_after(&play.game).unwrap().0);
    assert_eq!((fades, all.grade(), eight.grade()), ([3, 300], "m9".into(), "m8".into()));
    assert_eq!(all.clone().clear(3).clear(3).clear(2).clear(1).grade(), "m9");
    assert_eq!([(); 7].map(|_| all.clear(4).grade()), ["M", "MK", "MV", "MO", "MM", "GM", "GM"]);
}

#[test]
fn shirase_gives_a_grade_for_each_section_that_is_no_regret() {
    let mut play = start("shirase", 0);
    assert_eq!(play.clone().section(200, 3601).grade(), "");
    assert_eq!(play.section(200, 3600).grade(), "S1");
    assert_eq!(play.clone().section(200, 3600).section(200, 3001).grade(), "S2");
    play.section(200, 2000).section(200, 2000).section(200, 2000).section(200, 2000);
    assert_eq!((play.status(), play.grade()), ("lost".into(), "S5".into()));

    let mut fast = start("shirase", 0);
    for _ in 0..217 {
        fast.clear(4);
    }
    assert_eq!((fast.level(), fast.grade(), fast.status()), (1300, "S13".into(), "won".into()));
    let began = fast.frame();
    fast.until_spawn();
    assert_eq!((fast.piece().covered_cells().count(), fade_after(&fast.game)), (16, None));
    assert_eq!(fast.until_change(|play| play.game.is_over()) + 1 - began, 135 + 3238);
}

#[test]
fn the_new_grades_stand_among_the_old_ones_in_order() {
    let names = ["9", "1", "S1", "S9", "S10", "S13", "m1", "m9", "M", "MK", "MV", "MO", "MM", "GM"];
    let grades = names.map(|name| name.parse::<Grade>().unwrap());
    assert!(grades.is_sorted());
    assert_eq!(grades.map(|grade| grade.to_string()), names);
}

#[test]
fn ihs_swaps_before_the_piece_appears_and_irs_turns_the_one_that_comes_out() {
    let mut play = Play::at_level("master3", 0, "OTLI");
    play.idle(1).lock().keys("+hold +cw").until_spawn();
    assert_eq!((play.game.hold(), play.piece().kind()), (Some(PieceKind::T), PieceKind::L));
    assert_eq!((play.state().as_str(), play.level()), ("R", 1));
    assert_eq!(play.keys("-hold").keys("hold").piece().kind(), PieceKind::L, "the hold is spent");

    let mut without = Play::of(&Setup::new(mode("sprint"), 1));
    assert_eq!(without.keys("+hold").keys("hard").game.hold(), without.keys("hard").game.hold());
}

#[test]
fn the_pool_deals_by_its_published_steps() {
    let order = "IZSJLOT".chars().map(kind).collect::<Vec<_>>();
    let neediest = |droughts: &[u32; 7]| (0..7).rev().max_by_key(|&piece| droughts[piece]).unwrap();
    let mut random = Random::new(1);
    let mut droughts = [0; 7];
    let mut slots: Vec<usize> = (0..35).map(|slot| slot / 5).collect();
    // S, S and Z, and then one of I, J, L and T.
    let mut dealt = vec![2, 2, 1, random.pick(&[0, 3, 4, 6])];
    for _ in 0..2000 {
        let mut slot = random.below(35);
        for _ in 0..6 {
            if dealt[dealt.len() - 4..].contains(&slots[slot]) {
                slots[slot] = neediest(&droughts);
                slot = random.below(35);
            }
        }
        dealt.push(slots[slot]);
        droughts = droughts.map(|drought| drought + 1);
        droughts[slots[slot]] = 0;
        slots[slot] = neediest(&droughts);
    }
    let mut play = start("master3", 0);
    for &piece in &dealt[3..] {
        assert_eq!(
            play.send(Command::Position(Position::default())).idle(1).piece().kind(),
            order[piece]
        );
    }
}

#[test]
fn from_1000_the_pieces_that_enter_the_previews_are_bones() {
    let mut play = start("shirase", 999);
    assert_eq!(bones(&play.idle(1).game), [false; 4]);
    play.clear(1).until_spawn();
    assert_eq!(bones(&play.game), [false, false, false, true]);
    assert_eq!(bones(&play.keys("hold").game), [false, false, true, true]);
    for _ in 0..2 {
        play.lock().until_spawn();
    }
    assert_eq!(bones(&play.game), [true; 4]);
    assert_eq!(bones(&play.keys("hold").game), [false, true, true, true], "hold keeps the colour");
    assert_eq!(bones(&start("shirase", 1100).idle(1).game), [true; 4]);
}
