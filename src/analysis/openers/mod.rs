//! Openers: where each piece of the first bags goes. The built-in ones are in `config/openers/`.

mod diagram;
mod fumen;
mod stage;

use std::cmp::Ordering;
use std::sync::LazyLock;

use serde::Deserialize;

pub use self::fumen::of_fumen;
pub use self::stage::Place;
use self::stage::{Stage, mirror_of};
use crate::bot::{Field, Placement};
use crate::engine::{Block, Stack};
use crate::text::{Label, embed, ron};

const FILES: &[(&str, &str)] = &embed! { "openers":
    "tki-3", "dt-cannon", "pco", "mko", "hachispin", "albatross", "mr-t-spins-std", "gamushiro"
};

/// Each built-in opener, and its mirror image.
pub fn built_in() -> &'static [[Opener; 2]] {
    static OPENERS: LazyLock<Vec<[Opener; 2]>> = LazyLock::new(|| {
        let pair = |&(name, text)| {
            let file = ron::parse(text).expect("built-in openers parse");
            let opener = Opener::of_file(name, file).expect("built-in openers are valid");
            [opener.clone(), opener.mirrored()]
        };
        FILES.iter().map(pair).collect()
    });
    &OPENERS
}

/// A file of `config/openers/`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OpenerFile {
    title: Label,
    text: String,
    /// A picture of each bag, top row first. `X` is what earlier bags left, and `t` is a T-spin.
    bags: Vec<Vec<String>>,
}

impl ron::Document for OpenerFile {}

/// A way to place the first bags, as a run of pictures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opener {
    name: String,
    title: String,
    text: String,
    board: Stack,
    /// Each is finished before the next is begun.
    stages: Vec<Stage>,
}

/// How much of an opener stands in the well.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Built {
    pub stage: usize,
    /// A bit for each piece of that stage.
    placed: u32,
}

/// More built is greater.
impl Ord for Built {
    fn cmp(&self, other: &Self) -> Ordering {
        let progress = |it: &Self| (it.stage, it.placed.count_ones(), it.placed);
        progress(self).cmp(&progress(other))
    }
}

impl PartialOrd for Built {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Opener {
    fn of_file(name: &str, file: OpenerFile) -> Option<Self> {
        let mut stages: Vec<Stage> = Vec::new();
        for rows in &file.bags {
            let before = stages.last().map_or(Stage::empty_field(), Stage::result);
            let stage = diagram::read(&before, &Stack::parse(rows).ok()?)?;
            stages.push(stage.with_spin(rows.iter().any(|row| row.contains('t'))));
        }
        let name = name.into();
        let title = file.title.to_string();
        Some(Self { name, title, text: file.text, board: Stack::default(), stages })
    }

    /// The name that its results are kept under. It stays the same from release to release.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// What is in the well at its start.
    pub fn board(&self) -> &Stack {
        &self.board
    }

    pub fn stages(&self) -> usize {
        self.stages.len()
    }

    pub fn pieces(&self) -> usize {
        self.stages.iter().map(Stage::pieces).sum()
    }

    /// A stage with all its pieces in, and no row cleared.
    pub fn picture(&self, stage: usize) -> Stack {
        self.stages[stage].picture()
    }

    pub fn mirrored(&self) -> Self {
        let block = |block: &Option<Block>| match *block {
            Some(Block::Piece(kind)) => Some(Block::Piece(mirror_of(kind))),
            other => other,
        };
        let rows = self.board.rows().iter().map(|row| row.iter().rev().map(block).collect());
        let word = |word| match word {
            "J" => "L",
            "L" => "J",
            "S" => "Z",
            "Z" => "S",
            _ => word,
        };
        Self {
            name: format!("{}-mirrored", self.name),
            title: format!("{}, mirrored", self.title),
            text: self
                .text
                .split(' ')
                .map(word)
                .collect::<Vec<_>>()
                .join(" ")
                .replace("A S ", "An S "),
            board: Stack::from_floor(rows.collect()),
            stages: self.stages.iter().map(Stage::mirrored).collect(),
        }
    }

    /// The opener that is finished once so much of this one stands.
    pub fn as_far_as(&self, built: Built) -> Self {
        let mut stages = self.stages[..built.stage].to_vec();
        let last = self.stages.get(built.stage).filter(|_| built.placed != 0);
        stages.extend(last.map(|stage| stage.with_only(built.placed)));
        Self { stages, ..self.clone() }
    }

    pub fn is_finished(&self, built: Built) -> bool {
        built.stage == self.stages.len()
    }

    /// The well, until the opener is finished.
    pub fn field(&self, built: Built) -> Option<Field> {
        Some(self.stages.get(built.stage)?.field(built.placed))
    }

    /// The places that the stage in progress has yet to fill.
    pub fn places(&self, built: Built) -> Vec<Place> {
        self.stages.get(built.stage).map(|stage| stage.places(built.placed)).unwrap_or_default()
    }

    /// How much stands after `placement`, if that is a step of this opener.
    pub fn after(&self, built: Built, placement: Placement) -> Option<Built> {
        let stage = self.stages.get(built.stage)?;
        let placed = stage.after(built.placed, placement)?;
        Some(if placed.count_ones() as usize == stage.pieces() {
            Built { stage: built.stage + 1, placed: 0 }
        } else {
            Built { placed, ..built }
        })
    }
}
