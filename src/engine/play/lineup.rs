//! Who plays with whom in a match, and on what terms.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::Handicap;
use crate::text::{Label, is_default};

/// One seat's team and handicap. A seat without a team plays for itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Footing {
    #[serde(skip_serializing_if = "is_default")]
    pub team: Option<Label>,
    #[serde(skip_serializing_if = "is_default")]
    pub handicap: Handicap,
}

/// The footing of each seat. It is empty where all play for themselves, on equal terms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Lineup(Arc<[Footing]>);

impl Lineup {
    pub fn of(&self, seat: usize) -> Footing {
        self.0.get(seat).cloned().unwrap_or_default()
    }

    /// The seats that it lists.
    pub fn seats(&self) -> usize {
        self.0.len()
    }

    pub fn has_handicaps(&self) -> bool {
        self.0.iter().any(|footing| footing.handicap != Handicap::NONE)
    }

    /// A seat is its own ally.
    pub fn are_allies(&self, a: usize, b: usize) -> bool {
        let team = |seat: usize| self.0.get(seat)?.team.as_ref();
        a == b || (team(a).is_some() && team(a) == team(b))
    }

    /// What stands for a seat's side: the first seat of its team, or else itself.
    pub fn side_of(&self, seat: usize) -> usize {
        (0..seat).find(|&other| self.are_allies(other, seat)).unwrap_or(seat)
    }

    /// Whether there are no opponents among `seats`.
    pub fn is_one_side(&self, seats: impl IntoIterator<Item = usize>) -> bool {
        let mut seats = seats.into_iter();
        seats.next().is_none_or(|first| seats.all(|other| self.are_allies(first, other)))
    }

    /// With the seats turned, so that `first` comes first.
    pub fn starting_from(&self, first: usize) -> Self {
        self.0.iter().cycle().skip(first).take(self.0.len()).cloned().collect()
    }
}

impl FromIterator<Footing> for Lineup {
    fn from_iter<I: IntoIterator<Item = Footing>>(footings: I) -> Self {
        let footings: Arc<[Footing]> = footings.into_iter().collect();
        if footings.iter().all(is_default) { Self::default() } else { Self(footings) }
    }
}
