//! A turn's choices in order, on a scale that does not depend on the size of the bot's weights:
//! 1 is the gap between the best choice and the median one.

use std::cmp::Reverse;

use crate::bot::{Appraisal, LOSING_WORTH};

/// A turn's choices, best first, with the scale on which they are compared.
pub struct Merits<'a> {
    choices: Vec<&'a Appraisal>,
    /// If every choice loses, the search cannot rank them.
    can_survive: bool,
    unit: f64,
}

impl<'a> Merits<'a> {
    /// There must be at least one choice.
    pub fn new(choices: &'a [Appraisal]) -> Self {
        let safe = choices.iter().filter(|choice| choice.worth > LOSING_WORTH).count();
        let can_survive = safe > 0;
        let mut choices: Vec<_> = choices.iter().collect();
        choices.sort_by_key(|choice| Reverse(merit(choice, can_survive)));
        let median = choices[if can_survive { safe } else { choices.len() } / 2];
        let unit = (merit(choices[0], can_survive) - merit(median, can_survive)).max(1).into();
        Self { choices, can_survive, unit }
    }

    pub fn best_first(&self) -> impl Iterator<Item = &'a Appraisal> {
        self.choices.iter().copied()
    }

    /// How much better `one` is than `other`.
    pub fn gap(&self, one: &Appraisal, other: &Appraisal) -> f64 {
        f64::from(merit(one, self.can_survive) - merit(other, self.can_survive)) / self.unit
    }

    /// How many choices are better by the search alone.
    pub fn searched_rank(&self, choice: &Appraisal) -> Option<usize> {
        let better = self.best_first().filter(|other| other.worth > choice.worth);
        self.can_survive.then(|| better.count())
    }
}

/// The search overlooks any mess that the bot itself could repair, so the stack as it is left
/// counts as much as the best line from it.
fn merit(choice: &Appraisal, can_survive: bool) -> i32 {
    choice.worth_at_once + if can_survive { choice.worth } else { choice.worth_at_once }
}
