//! The options of a match: which can be followed, and what they are in our engine.

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;

use super::garbage::GarbageRules;
use super::handling::{Handling, as_number};
use super::options::Options;
use super::recording::{Body, Recording};
use super::refusal::{json_error, missing, refusal};
use crate::engine::{
    Frames, GravityCurve, Invalid, League, LeagueRoom, MAX_PREVIEWS, Mode, RisingGravity,
    RotationSystem, RuleSet, Rules, Spins, Steps, Versus,
};
use crate::text::{Label, ParseError};

/// From these days on, version 19 had its present opener phase, and moved the hole on a cancel.
const LONGER_OPENER: Timestamp = Timestamp::constant(1_739_664_000, 0);
const CANCELLING_MOVES_HOLE: Timestamp = Timestamp::constant(1_746_489_600, 0);
/// The surge of a match that has none. No chain is this long.
const NO_SURGE: u32 = 1000;

/// The options that must be absent, or have this number.
const NUMBERS: [(f64, &str); 6] = [
    (10.0, "boardwidth"),
    (20.0, "boardheight"),
    (30.0, "locktime"),
    (15.0, "lockresets"),
    (
        1.0,
        "messiness_change garbageholesize receivemultiplier cancelmultiplier allow180 \
         allow_harddrop display_hold allclears hasgarbage",
    ),
    (
        0.0,
        "are lineclear_are stock map levels usebombs shielded room_handling infinite_hold \
         infinite_movement infinitemovement garbagephase garbagequeue garbagefavor \
         garbagecapincrease garbageabsolutecap garbageattackcap messiness_inner messiness_nosame \
         messiness_center messiness_timeout b2bextras allclear_charges zenith",
    ),
];

/// The options that must be absent, or have one of these words.
const WORDS: [(&str, &[&str]); 10] = [
    ("bagtype", &["7-bag"]),
    ("kickset", &["SRS+"]),
    ("combotable", &["multiplier"]),
    ("roundmode", &["down"]),
    ("garbageentry", &["instant"]),
    ("garbageblocking", &["combo blocking"]),
    ("garbagetargetbonus", &["none"]),
    ("survivalmode", &["none"]),
    ("spinbonuses", &["T-spins", "all-mini", "all-mini+"]),
    ("passthrough", &["zero"]),
];

/// The options that decide the play. Newer files leave out whatever has its default.
#[derive(Deserialize)]
struct MatchOptions {
    version: u32,
    seed: u64,
    handling: Handling,
    spinbonuses: Option<String>,
    passthrough: Option<Value>,
    g: Option<Number>,
    gmargin: Option<Number>,
    gincrease: Option<Number>,
    garbagemultiplier: Option<Number>,
    garbagemargin: Option<Number>,
    garbageincrease: Option<Number>,
    garbagespeed: Option<Number>,
    garbagecap: Option<Number>,
    b2bchaining: Option<Number>,
    b2bcharging: Option<Number>,
    b2bcharge_at: Option<Number>,
    b2bcharge_base: Option<Number>,
    allclear_garbage: Option<Number>,
    allclear_b2b: Option<Number>,
    garbagespecialbonus: Option<Number>,
    openerphase: Option<Number>,
    nolockout: Option<Number>,
    clutch: Option<Number>,
    nextcount: Option<Number>,
}

/// A number, or a switch as 0 or 1.
#[derive(Clone, Copy, Deserialize)]
struct Number(#[serde(deserialize_with = "super::handling::number")] f64);

fn or(option: Option<Number>, default: f64) -> f64 {
    option.map_or(default, |Number(number)| number)
}

fn is_on(option: Option<Number>) -> bool {
    or(option, 0.0) != 0.0
}

/// One player's round of a match that was played on `date`.
pub fn recording(body: &Body, date: Option<Timestamp>) -> Result<Recording, ParseError> {
    let last_frame = body.last_frame()?;
    check(body.options()?)?;
    let options = MatchOptions::deserialize(body.options()?).map_err(json_error)?;
    if !(15..=19).contains(&options.version) {
        let version = options.version;
        return Err(refusal(format_args!("its options are of version {version}, not 15 to 19")));
    }
    options.handling.check()?;
    let garbage = options.garbage(date.unwrap_or(Timestamp::MAX));
    Ok(Recording {
        mode: options.mode(garbage).map_err(refusal)?,
        is_blitz: false,
        seed: options.seed,
        options: Options::with_gravity(options.gravity()),
        gravity_growth: (or(options.gmargin, 0.0) as u32, or(options.gincrease, 0.0)),
        garbage: Some(garbage),
        handling: options.handling,
        happenings: body.happenings()?,
        last_frame,
        ends_in_top_out: matches!(body.ending(), Some("topout" | "garbagesmash")),
        totals: body.totals().ok_or_else(|| missing("totals to check it by"))?,
    })
}

fn check(options: &Value) -> Result<(), ParseError> {
    let refuse = |name: &str| {
        let value: String = options[name].to_string().chars().take(40).collect();
        let value = Label::lossy(&value);
        Err(refusal(format_args!("matches with `{name}` set to {value} cannot be imported")))
    };
    for (wanted, names) in NUMBERS {
        for name in names.split_whitespace() {
            let value = &options[name];
            let number = if value == "" { Some(0.0) } else { as_number(value) };
            if !value.is_null() && number != Some(wanted) {
                return refuse(name);
            }
        }
    }
    for (name, wanted) in WORDS {
        let value = &options[name];
        let is_off = name == "passthrough" && value == false;
        if !value.is_null() && !is_off && !wanted.iter().any(|word| value == word) {
            return refuse(name);
        }
    }
    for name in ["g", "gincrease"] {
        if as_number(&options[name]).is_some_and(|number| !(0.0..=40.0).contains(&number)) {
            return refuse(name);
        }
    }
    Ok(())
}

impl MatchOptions {
    fn gravity(&self) -> f64 {
        or(self.g, 0.02)
    }

    fn garbage(&self, date: Timestamp) -> GarbageRules {
        let is_current = self.version == 19;
        let opener_pieces = or(self.openerphase, 0.0) as u32;
        GarbageRules {
            delay: or(self.garbagespeed, 20.0).min(3600.0) as u32,
            cap: or(self.garbagecap, 8.0).min(40.0) as u8,
            opener_pieces: opener_pieces.saturating_sub((date < LONGER_OPENER).into()),
            has_crossing: self.passthrough.as_ref().is_none_or(|value| value == "zero"),
            cancelling_moves_hole: is_current && date >= CANCELLING_MOVES_HOLE,
            has_lock_out: !is_on(self.nolockout),
            has_clutch: or(self.clutch, 1.0) != 0.0,
        }
    }

    /// League, with this match's rules.
    fn mode(&self, garbage: GarbageRules) -> Result<Mode, Invalid> {
        let base = Mode::built_in("league")?;
        let mut rules = RuleSet::clone(base.rules());
        rules.versus = rules.versus.map(|versus| Versus {
            perfect: or(self.allclear_garbage, 10.0) as u8,
            delay: Frames(garbage.delay),
            most_at_once: garbage.cap,
            ..versus
        });
        rules.league = Some(self.league(garbage));
        rules.spins = match self.spinbonuses.as_deref() {
            Some("all-mini+") => Spins::AllMini,
            Some("all-mini") => Spins::AllMiniButT,
            _ => Spins::TCorners,
        };
        rules.gravity = match self.gravity() {
            0.02 => rules.gravity,
            0.0 => GravityCurve::RowsPerFrame(Steps::constant(0)),
            rows => {
                let micros = (1e6 / 60.0 / rows).round().clamp(1.0, 6e7);
                GravityCurve::MicrosPerRow(Steps::constant(micros as u32))
            }
        };
        rules.rising_gravity = is_on(self.gincrease).then(|| RisingGravity {
            after: Frames(or(self.gmargin, 0.0) as u32),
            per_second: (1e6 * or(self.gincrease, 0.0)).round() as u32,
        });
        rules.clutch_clears = garbage.has_clutch && self.version == 19;
        rules.previews = (or(self.nextcount, 5.0) as u8).min(MAX_PREVIEWS);
        let rules = Rules::new(rules, RotationSystem::built_in("srs-plus")?)?;
        Mode::new(Label::lossy(base.name()), base.info().clone(), rules, false)
    }

    fn league(&self, garbage: GarbageRules) -> League {
        let thousandths = |number: f64| (1000.0 * number).round() as u32;
        let has_surge = is_on(self.b2bcharging);
        let surge_from = (or(self.b2bcharge_at, 4.0) as u32).saturating_add(1);
        let room = LeagueRoom {
            chain_levels: is_on(self.b2bchaining),
            perfect_chains: is_on(self.allclear_b2b),
            least_surge: (or(self.b2bcharge_base, 0.0) as u32).saturating_add(1),
            multiplier: thousandths(or(self.garbagemultiplier, 1.0)),
        };
        let league = League {
            surge_from: if has_surge { surge_from } else { NO_SURGE },
            special_bonus: is_on(self.garbagespecialbonus).into(),
            opener_pieces: garbage.opener_pieces,
            margin_time: Frames(or(self.garbagemargin, 0.0) as u32),
            margin_per_second: thousandths(or(self.garbageincrease, 0.0)),
            room: None,
        };
        League { room: (room != league.room()).then_some(room), ..league }
    }
}
