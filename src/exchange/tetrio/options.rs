//! A solo game's options: which can be followed, and what they are in our engine.

use serde::Deserialize;

use super::handling::Handling;
use super::refusal::refuse_any;
use crate::engine::{
    self, Frames, Goal, GravityCurve, Invalid, Leveling, LockOut, Mode, ModeInfo, RotationSystem,
    RuleSet, Rules, Spawn, Spins, Steps,
};
use crate::text::{Label, ParseError};

const LAST_LEVEL: u32 = 30;

/// The options of a solo game. Newer files leave out whatever has its default.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Options {
    pub seed: Option<u64>,
    pub no_szo: bool,
    pub handling: Option<Handling>,
    boardwidth: Option<u32>,
    boardheight: Option<u32>,
    bagtype: Option<String>,
    kickset: Option<String>,
    spinbonuses: Option<String>,
    survivalmode: Option<String>,
    map: Option<String>,
    allow180: Option<bool>,
    allow_harddrop: Option<bool>,
    display_hold: Option<bool>,
    #[serde(alias = "infinite_movement")]
    infinitemovement: bool,
    infinite_hold: bool,
    are: f64,
    lineclear_are: f64,
    locktime: Option<f64>,
    g: Option<f64>,
    gincrease: f64,
    levels: bool,
    masterlevels: bool,
    startinglevel: Option<u32>,
    levelspeed: Option<f64>,
    levelstatic: bool,
    levelstaticspeed: Option<u32>,
    gbase: Option<f64>,
    levelgbase: Option<f64>,
    #[serde(alias = "levelgspeed")]
    gspeed: Option<f64>,
    objective: Option<Objective>,
    objective_type: Option<String>,
    objective_count: Option<u32>,
    objective_time: Option<u32>,
}

/// A game's goal, in the old layout.
#[derive(Deserialize)]
struct Objective {
    #[serde(rename = "type")]
    kind: Option<String>,
    count: Option<u32>,
    time: Option<u32>,
}

impl Options {
    /// Those of a match, which has one level and so only its gravity to give.
    pub fn with_gravity(rows_a_frame: f64) -> Self {
        Self { g: Some(rows_a_frame), ..Self::default() }
    }

    pub fn check(&self) -> Result<(), ParseError> {
        let differs = |option: &Option<String>, usual: &[&str]| {
            option.as_deref().is_some_and(|value| !usual.contains(&value))
        };
        let width = self.boardwidth.unwrap_or(10);
        let height = self.boardheight.unwrap_or(20);
        let size = format!("a board size of {width}x{height}, not 10x20,");
        let spins = ["none", "T-spins", "all-mini", "all-mini+"];
        refuse_any(&[
            ((width, height) != (10, 20), &size),
            (differs(&self.survivalmode, &["none"]), "garbage"),
            (self.objective().0 == Some("garbage"), "garbage"),
            (differs(&self.map, &[""]), "a starting map"),
            (differs(&self.bagtype, &["7bag", "7-bag"]), "a bag other than the 7-bag"),
            (differs(&self.kickset, &["SRS+"]), "a kick set other than SRS+"),
            (differs(&self.spinbonuses, &spins), "spins other than T-spins or all-mini"),
            (self.gincrease != 0.0, "rising gravity (gincrease)"),
            (self.g.is_some_and(|g| g < 0.0), "negative gravity"),
            (self.are != 0.0 || self.lineclear_are != 0.0, "an entry or line-clear delay"),
            (self.locktime.is_some_and(|time| time != 30.0), "a lock delay other than 30"),
            (self.infinitemovement, "infinite movement"),
            (self.infinite_hold, "infinite hold"),
            (self.allow_harddrop == Some(false), "no hard drop"),
            (self.levels && self.masterlevels, "master levels"),
            (self.levels && self.startinglevel.unwrap_or(1) != 1, "a higher starting level"),
            (!(0.01..=100.0).contains(&self.level_speed()), "this level speed"),
        ])
    }

    /// Rows a frame.
    pub fn gravity(&self, level: u32) -> f64 {
        if !self.levels {
            return self.g.unwrap_or(0.02);
        }
        let base = self.gbase.or(self.levelgbase).unwrap_or(0.65);
        let above = f64::from(level - 1);
        1.0 / (60.0 * (base - self.gspeed.unwrap_or(0.007) * above).max(0.0).powf(above))
    }

    pub fn rows_in_level(&self, level: u32) -> u32 {
        if self.levelstatic {
            self.levelstaticspeed.unwrap_or(10).max(1)
        } else {
            (f64::from(level) * self.level_speed() * 5.0).ceil() as u32
        }
    }

    fn level_speed(&self) -> f64 {
        self.levelspeed.unwrap_or(1.0)
    }

    /// Its kind, rows and milliseconds.
    fn objective(&self) -> (Option<&str>, Option<u32>, Option<u32>) {
        match &self.objective {
            Some(Objective { kind, count, time }) => (kind.as_deref(), *count, *time),
            None => (self.objective_type.as_deref(), self.objective_count, self.objective_time),
        }
    }

    /// The mode `name`, which is `sprint`, `blitz` or `custom`, with this game's rules.
    pub fn mode(&self, name: &str) -> Result<Mode, Invalid> {
        let is_custom = name == "custom";
        let base = Mode::built_in(if is_custom { "sprint" } else { name })?;
        let mut rules = RuleSet::clone(base.rules());
        let mut info = ModeInfo::clone(base.info());
        rules.goal = match self.objective() {
            (Some("lines"), Some(rows), _) => Goal::Rows(rows),
            (Some("timed"), _, Some(time)) => Goal::Time(Frames((u64::from(time) * 3 / 50) as u32)),
            _ if is_custom => Goal::Endless,
            _ => rules.goal,
        };
        if is_custom {
            info.title = Label::lossy("Custom");
            info.description = Label::lossy("A custom game from TETR.IO.");
            info.ranking = engine::Ranking::Unranked;
        }
        if name != "blitz" {
            (rules.leveling, rules.gravity) = self.speed();
        }
        rules.spins = match self.spinbonuses.as_deref() {
            Some("none") => Spins::None,
            Some("all-mini") => Spins::AllMiniButT,
            Some("all-mini+") => Spins::AllMini,
            _ => Spins::TCorners,
        };
        rules.spawn = Some(Spawn { x: -2, y: 2, step_down: true });
        rules.lock_out = LockOut::Never;
        rules.clutch_clears = true;
        rules.half_turn = self.allow180.unwrap_or(true);
        rules.hold = self.display_hold.unwrap_or(true);
        let rules = Rules::new(rules, RotationSystem::built_in("srs-plus")?)?;
        Mode::new(Label::lossy(name), info, rules, false)
    }

    fn speed(&self) -> (Leveling, GravityCurve) {
        let micros = |level| (1e6 / 60.0 / self.gravity(level)).round().clamp(1.0, 6e7) as u32;
        if !self.levels {
            return (Leveling::Fixed, GravityCurve::MicrosPerRow(Steps::constant(micros(1))));
        }
        let leveling = if self.levelstatic {
            Leveling::Rows { every: self.rows_in_level(1), last: LAST_LEVEL }
        } else {
            Leveling::Growing((self.level_speed() * 500.0).round() as u32)
        };
        (leveling, GravityCurve::MicrosPerRow(Steps::each(1..=LAST_LEVEL, micros)))
    }
}
